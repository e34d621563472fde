"""Conditionals and signs. The figures are the check values of the scoring design, section 12."""

import pytest


@pytest.fixture
def pair(chat):
    chat.play("""
        [in #team]
        ana> /ask Will we hire by 31 March?
        ana> /ask Will we have under 3 outages in Q2? if:#1
        bot> #2-3 Will we have under 3 outages in Q2? #2 if we hire #3 if not
        raj> /answer 1 40
        raj> /answer 2-3 80 30
        raj sees> Recorded 80% on #2 (if we hire). Recorded 30% on #3 (if not).
        [1 day passes]
    """)
    return chat


def test_branches_stand_side_by_side_for_those_who_may_see_them(pair):
    pair.play("""
        raj> /show 3
        raj sees> 80% if we hire, 30% if not
        raj> /status
        raj sees> 80% if we hire, 30% if not
        bo> /show 1
        bo does not see> 80%
        bo> /status
        bo does not see> 80%
        bo> /decide 2 1, 0
        bo does not see> 80%
    """)


def test_decide_weighs_each_choice_by_its_own_branch(pair):
    pair.play("""
        raj> /decide 2 Hire: 900, -700 | Pass: 1000, -600
        raj sees> Best by your answer: Hire (if we hire). … 80% +580 … 30% -120
        raj> /decide 3 100, 0
        raj sees> if we hire 80% +80 if not 30% +30
    """)


def test_answers_that_contradict_are_met_half_way(pair):
    pair.play("""
        ana> /ask Will we have under 3 outages in Q2?
        raj> /answer 4 60
        raj does not see> cannot all be true
        raj> /answer 4 70
        raj sees> cannot all be true: … make #4 50% … #2 90%, #3 40%, #4 60%
        raj presses> Use the nearest
        raj sees> Recorded 90% on #2 … 40% on #3 … 60% on #4
        raj does not see> cannot all be true
    """)


def test_signs_are_ranked_by_value_of_information_and_give_an_index(pair):
    pair.play("""
        ana> /ask Will we have under 3 outages in Q2?
        ana> /ask Will the old cluster fail? against:#4
        ana> /edit 1 for:#4
        raj> /answer 4 50
        raj> /answer 5 20
        [1 day passes]
        raj> /show 4
        raj sees> most telling first: For: #1 … 40% … remove 24% of the doubt Against: #5
        raj sees> Index: 60 of 100
        bo> /show 4
        bo sees> Against: #5 … Hidden until you answer
        bo does not see> Index
        ana> /resolve 5 yes
        raj sees> That is a sign against #4 … You said 50%. Does this change your view?
        raj> /show 4
        raj sees> Index: 20 of 100
    """)


def test_only_those_who_see_a_signs_crowd_hear_that_it_moved(chat):
    chat.play("""
        [in #team]
        ana> /ask Will we win?
        ana> /ask Will they call back? for:#1
        raj> /answer 1-2 50 20
        bo> /answer 2 20
        cy> /answer 2 20
        dee> /answer 1 50
        [1 day passes]
        raj> /answer 2 90
        bo> /answer 2 90
        cy> /answer 2 90
        [1 hour passes]
        raj sees> The crowd has moved … Does this change your view?
        dee does not see> moved
    """)


def test_an_outcome_waits_for_its_condition_and_follows_its_reversal(pair):
    pair.play("""
        ana> /resolve 3 yes
        ana sees> It waits for #1
        bo> /answer 2 99
        bo sees> #2 takes no more answers
        ana> /resolve 1 yes
        bot> #2 (if we hire) counts. Voided: #3 (if not).
        raj sees> #2 resolved: Happened. … Your score: 0.08
        ana> /unresolve 3
        ana sees> #3 follows from #1
        ana> /unresolve 1
        raj sees> #3 is no longer void … It waits for #1
        ana> /resolve 1 no
        raj sees> #3 resolved: Happened. … Your score: 0.98
    """)


def test_a_waiting_outcome_can_be_taken_back(pair):
    pair.play("""
        ana> /resolve 2 yes
        ana presses> Take it back
        bo> /answer 2 60
        bo sees> Recorded 60%
        ana> /resolve 1 yes
        raj does not see> #2 resolved
    """)


def test_a_choice_condition_has_a_branch_for_each_option_of_any_kind(chat):
    chat.play("""
        ana> /ask Who wins? | Acme | Globex | Neither kind:choice
        ana> /ask How many orders? unit:orders if: #1
        bot> #2-4 How many orders? … #2 if Acme #3 if Globex #4 if Neither
        ana presses> Answer
        ana> 10 20 30
        ana> 1 2 3
        ana> 4 5 6
        bot> on #2 (if Acme) … on #4 (if Neither)
    """)


def test_an_if_in_the_wording_offers_the_condition_and_the_pair(chat):
    chat.play("""
        ana> /ask If we hire by 31 March, will we ship? 79%
        ana presses> Ask it both ways
        bot> #1,3 Will we ship? #1 if we hire #3 if not It depends on #2 Will we hire by 31 March?
        ana> /answer 1,3 79 45
        ana> /show 1
        bot> 79% if we hire, 45% if not
        ana> /resolve 2 no
        bot> Voided: #1 (if we hire)
    """)


@pytest.mark.parametrize(
    ("typed", "refusal"),
    [
        ("/ask Will it? if:#9", "can't find #9"),
        ("/ask Will it? if:soon", "takes a question's number"),
        ("/ask How many? for:#1", "link yes/no forecasts"),
        ("/ask Will it? if:#1 every:week", "cannot be given together"),
        ("/edit 1 for:#1", "a sign for itself"),
        ("/edit 2 kind:number", "cannot change"),
        ("/answer 2-3 10 20 30", "takes 2 percentages"),
        ("/answer 2-3 10 120", "120"),
    ],
)
def test_refusals_change_nothing(pair, typed, refusal):
    said = pair.say("ana", typed)
    assert refusal in said[0].text
    pair.play("ana> /status\nana sees> 3 open questions\nana does not see> you:")


def test_signs_go_three_deep_and_never_in_a_circle(chat):
    chat.play("""
        ana> /ask Will A?
        ana> /ask Will B? for:#1
        ana> /ask Will C? for:#2
        ana> /ask Will D? against:#3
        ana> /ask Will E? for:#4
        bot> at most 3 deep
        ana> /edit 1 for:#3
        bot> a sign for itself
        ana> /show 1
        bot> For: #2 … ↳ For: #3 … ↳ Against: #4
        ana> /ask Will F? if:#4
        ana> /delete 4
        bot> depend on #4
        ana> /edit 2 for:none
        ana> /show 1
        ana does not see> #2
    """)


def test_a_link_never_crosses_spaces(chat):
    chat.play("""
        ana> /ask Will I abdicate?
        [in #team]
        raj> /ask Will it rain? if:#1
        raj sees> I can't find #1
        ana> /ask Will it rain? for:#1
        ana sees> Linked questions are in one space
        raj does not see> #1
        ana presses> Ask it there
        ana sees> A sign for #1 Will I abdicate?
        raj does not see> abdicate
        ana> /edit 2 in:team
        ana sees> stays where it is
    """)


def test_an_author_cannot_read_a_voided_branch_and_bring_it_back(chat):
    chat.play("""
        [in #team]
        ana> /settings resolvers:authors
        raj> /ask Will we hire?
        ana> /ask Will we ship? if:#1
        bo> /answer 2-3 80 30
        raj> /resolve 1 yes
        raj> /unresolve 1
        raj sees> can undo an outcome that settled other
    """)
