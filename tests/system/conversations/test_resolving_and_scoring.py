PNG = b"\x89PNG\r\n\x1a\n"


def test_a_resolution_reaches_the_channel_and_each_forecaster(chat):
    chat.play("""
        [in #team]
        ana> /ask Will the beta ship?
        ana> /answer 1 90
        raj> /answer 1 60
        [2 days pass]
        ana> /resolve 1 yes
        bot> #1 resolved: Happened. … Crowd of 2: 80%
        bot to ana> Your answer: 90% … Your score: 0.02 … Your rank: 1 of 2
        bot to raj> Your answer: 60% … Your score: 0.32 … Your rank: 2 of 2
    """)


def test_an_answer_after_the_close_is_refused(chat):
    chat.play("""
        [in #team]
        ana> /ask Will the beta ship? closes:tomorrow
        raj> /answer 1 70
        [3 days pass]
        bot> #1 has closed.
        bot to ana> What happened? … [Happened] [Did not happen]
        raj> /answer 1 99
        bot to raj> #1 is closed. Earlier forecasts still count.
        ana presses> Did not happen
        bot to raj> Your score: 0.98
    """)


def test_the_crowd_is_hidden_until_one_has_answered_and_looked(chat):
    chat.play("""
        [in #team]
        ana> /ask Will the beta ship?
        ana> /answer 1 83
        raj> /show 1
        raj does not see> 83
        raj> /answer 1 41
        raj does not see> 83
        raj presses> Show the crowd
        bot to raj> Crowd: 65% … ana: 83%
        ana does not see> 41
        raj> /answer 1 80
        bot to raj> today's answer is final
    """)


def test_a_channels_question_is_reached_from_a_direct_chat_by_members_alone(chat):
    chat.play("""
        [in #team]
        ana> /ask Will the merger go through?
        raj> /whoami
        [in dm]
        [1 hour passes]
        raj> /answer 1 70
        bot> Recorded 70% on #1.
        eve> /show 1
        bot> I can't find #1.
        eve> /questions
        eve does not see> merger
    """)


def test_a_training_question_shows_its_truth_at_once(chat):
    chat.play("""
        ana> /ask Is Lisbon west of Dublin? truth:yes source:"An atlas"
        ana does not see> atlas
        ana> /answer 1 80
        bot> Hit. … Truth: Yes … Points: +42 … Source: An atlas
    """)


def test_the_daily_prompt_comes_at_the_local_time(chat):
    chat.play("""
        ana> /timezone Tokyo
        ana> /ask Will it rain?
        ana> /daily 08:00
        [at 2027-03-01T22:59]
        silence
        [at 2027-03-01T23:00]
        bot> Your daily questions. #1 Will it rain?
        ana> 20
        bot> Recorded 20% on #1.
    """)


def test_score_sends_a_chart_and_tables_privately(chat):
    chat.play("""
        [in #team]
        ana> /ask Will the beta ship?
        raj> /score
        bot to raj> You have no score yet.
        raj> /answer 1 70
        ana> /resolve 1 yes
        raj> /score
        bot to raj> Too few to judge: it takes 9 more percentages.
        raj presses> More figures
        bot to raj> No clear bias yet … Advice: … Brier score 0.180 … 70% 100% 1
    """)
    assert [file[:8] for each in chat.seen_by("raj") for file in each.files] == [PNG]
    assert not chat.seen_by("ana")
