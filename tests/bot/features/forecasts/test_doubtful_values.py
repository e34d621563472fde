"""Values that can hardly be meant are confirmed, and a doubt gives nothing away."""

import pytest

from tests.support.in_process import score_json

CANADA, ASHLEY, NEPTUNE, PERU = "T4", "T332", "T368", "T9195"


@pytest.mark.parametrize(
    ("asked", "typed"),
    [
        ("What will ARR be in $k? kind:number", "300k 450k 600k"),
        ("What will ARR be in $k? kind:number", "300,000 450,000 600,000"),
        ("What will ARR be ($m)? kind:number", "300m 450m 600m"),
        ("How much will we raise, in millions of euros?", "300m 450m 600m"),
        ("How many thousand users will we have?", "300k 450k 600k"),
        ('How many will sign up? unit:"k users"', "300k 450k 600k"),
        ("What will ARR be? kind:number unit:$k", "300000 450000 600000"),
    ],
)
def test_a_multiplier_in_both_question_and_answer_is_asked_about(chat, asked, typed):
    chat.say("ana", f"/ask {asked}")
    [doubt] = chat.say("ana", typed)
    assert doubt.buttons[0].startswith("P10 300, P50 450, P90 600")
    chat.play(f"""
        ana presses> {doubt.buttons[0]}
        bot> Recorded P10 300, P50 450, P90 600
    """)


@pytest.mark.parametrize(
    ("asked", "typed", "recorded"),
    [
        ("What will ARR be in $k? kind:number", "300 450 1600", "P10 300"),
        ("What will ARR be? kind:number unit:$k", "300k 450k 600k", "P10 300,"),
        ("How many will sign up in May?", "3k 4k 6k", "P10 3,000"),
        ("How many more will sign up than leave?", "-5 3 20", "P10 -5"),
        ("By how many points will we win? kind:number", "-5 3 20", "P10 -5"),
        ("What % of target will we reach? kind:number", "80 100 120", "P10 80"),
        ("How much will sales grow? unit:%", "-5 30 120", "P10 -5%"),
        ("How many outages will we have?", "0 1 4", "P10 0"),
    ],
)
def test_plain_values_are_not_asked_about(chat, asked, typed, recorded):
    chat.play(f"""
        ana> /ask {asked}
        ana> /answer #1 {typed}
        bot> Recorded {recorded}
    """)


@pytest.mark.parametrize(
    ("asked", "typed", "reason"),
    [
        ("How many people will come?", "-5 10 20", "below 0"),
        ("How long will it take? unit:days", "-5 10 20", "below 0"),
        ("What % of users will renew? kind:number", "80 100 120", "over 100%"),
        ("What will uptime be? kind:number unit:%", "98 99.5 101", "over 100%"),
        ("When will it ship?", "2026-03-10, 2026-04-01, 2026-05-01", "before the question"),
    ],
)
def test_an_impossible_value_is_confirmed_first(chat, asked, typed, reason):
    chat.play(f"""
        ana> /ask {asked}
        ana> /answer #1 {typed} because I checked
        bot> {reason}
        ana does not see> Recorded
        ana presses> Keep it
        bot> Recorded … Because I checked
        ana> /answer #1 {typed}
        bot> Recorded
    """)


def test_bounds_that_the_author_set_are_firm(chat):
    chat.play("""
        ana> /ask How many of the 40 will come? min:0 max:40
        bot> A number · from 0 to 40
        ana> 10 30 45
        bot> #1 takes only values from 0 to 40.
        ana> /sure #1 10 30 45
        bot> #1 takes only values from 0 to 40.
        ana> 10 30 40
        bot> Recorded
        ana> /resolve 1 41
        bot> #1 takes only values from 0 to 40.
    """)


def test_the_bank_shows_and_reads_plain_units(school):
    school.play(f"""
        ana> /show {ASHLEY}
        bot> in babies
        ana> 500k 800k 1.2m
        bot> Truth: 844,000 babies … P10 500,000, P50 800,000, P90 1.2 million babies
        bot> The truth is inside your range.
        ana> /answer {CANADA} 30,000,000 38,123,456 45,000,000
        ana> /show {CANADA}
        bot> Truth: 38.2 million people … P10 30 million, P50 38,123,456, P90 45 million people
        ana> /settings units:imperial
        ana> /answer {NEPTUNE} 2bn 2.5bn 3bn
        bot> inside your range … Truth: 2.8 billion miles
    """)
    assert score_json(school, "ana")["coverage_80"] == 1


def test_the_bank_still_stores_its_own_units(school):
    school.say("ana", f"/answer {CANADA} 30m 40m 45m")
    [export] = school.say("ana", "/export")
    assert ",50,40,38.2," in export.files[0].decode()


@pytest.mark.parametrize(
    ("question", "typed", "meant"),
    [
        (ASHLEY, "100 200 400", "P10 100,000, P50 200,000, P90 400,000 babies"),
        (PERU, "100 200 300 million", "P10 100 billion, P50 200 billion, P90 300 billion US"),
        (CANADA, "20 30 40", "P10 20 million, P50 30 million, P90 40 million people"),
    ],
)
def test_a_training_answer_far_too_low_is_confirmed(school, question, typed, meant):
    school.play(f"""
        ana> /answer {question} {typed}
        bot> far less than any such value … [{meant}
        ana does not see> Truth
    """)


@pytest.fixture
def forecast(team):
    team.play("""
        ana> /ask How many will sign up? closes:friday
        raj> /answer 1 300k 450k 600k
        bo> /answer 1 350k 400k 500k
    """)
    return team


def test_an_outcome_far_from_answers_in_sight_is_confirmed(forecast):
    forecast.play("""
        ana> /answer 1 300k 400k 600k
        [2 days pass]
        ana> /resolve 1 410 because the dashboard says so
        ana sees> at least 100 times smaller
        raj does not see> resolved
        ana presses> 410,000
        bot> #1 resolved: 410,000. … Because the dashboard says so
    """)


def test_an_outcome_under_a_hundred_times_off_is_taken(forecast):
    forecast.play("""
        ana> /answer 1 300k 400k 600k
        [2 days pass]
        ana> /resolve 1 4100
        bot> #1 resolved: 4,100
    """)


def test_hidden_answers_raise_no_doubt_until_the_outcome_has_shown_them(forecast):
    forecast.play("""
        ana> /resolve 1 410
        ana sees> #1 resolved: 410. … 100 times smaller … [Correct]
        ana presses> Correct
        ana presses> 410,000
        bot> #1 corrected: 410,000
    """)


def test_a_members_proposal_reveals_nothing_of_hidden_answers(forecast):
    forecast.play("""
        cy> /resolve 1 410
        cy sees> Sent to the moderators
        cy does not see> times
    """)


def test_a_date_that_is_still_to_come_is_confirmed_as_an_outcome(chat):
    chat.play("""
        ana> /ask When will it ship?
        ana> /resolve 1 2027-06-01
        bot> That date is still to come.
        ana presses> Keep it
        bot> #1 resolved: 1 Jun 2027
    """)


@pytest.mark.parametrize("known", ["2027-02-01", "today"])
def test_a_known_time_before_the_question_was_asked_is_confirmed(chat, known):
    chat.play(f"""
        ana> /ask Will it ship? 70%
        ana> /resolve 1 yes known:{known}
        bot> before it was asked … so no answer would count
        ana presses> Known from now
        bot> Your answer: 70%
    """)
