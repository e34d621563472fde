from tests.support.in_process import answer_any, asked, chart_of, score_json


def test_a_teacher_follows_a_set_from_the_bank(school):
    school.channel = "team"
    school.play("""
        raj> /assign Starter
        bot to raj> Only a moderator
        ana> /assign startr
        ana presses> Starter
        ana> /assign Starter due:friday
        bot> Training: Starter (10 questions) Due: end of Fri 5 Mar 2027
        bot> moderators here see your answers
        raj presses> Start
        bot to raj> The moderators of team see your answer.
    """)
    for _ in range(10):
        answer_any(school, "raj", asked(school.last))
        school.press("raj", "Next")
    school.play("""
        bo> /answer T1 200 300 400
        bo presses> Progress
        bot to bo> Only a moderator
        ana presses> Progress
        bot to ana> 2 started, 1 finished.
        bot to ana> raj 10/10
    """)
    assert chart_of(school.last)["subtitle"] == "11 answers to 10 questions by 2 forecasters"
    assert [score_json(school, each, "who:team")["answers"] for each in ("ana", "bo")] == [11, 0]


def test_private_practice_stays_private_until_one_presses_start(school):
    school.play("""
        raj> /answer T1 200 300 400
        eve> /answer T2 200 300 400
        [1 hour passes]
        ana> /progress Starter
        bot> has not been assigned in team
        ana> /assign Starter
        eve> /answer T1 200 300 400
        eve> /begin 1
        bot> I can't find that assignment.
        zed> /answer T1 200 300 400
        [in #team]
        zed> /whoami
        [in dm]
        raj> /train set:Starter
        raj does not see> moderators
        raj> 200 300 400
        ana> /progress Starter
        bot> 0 started … Yet to start: bo, raj, zed.
        raj presses> Start
        ana> /progress Starter
        bot> 1 started … raj 2/10
    """)


def test_a_teachers_own_set_is_scored_against_the_group_and_leaves_its_author_out(team):
    # Their median answer is 880/1050/1220, so c is 1050 and w 85. By the formula, the two ranges
    # earn 40(1 - .222) + 10(1 - .110) = 40.0, and 40(1 - .820) + 10(1 - .228) = 14.9.
    team.play("""
        [in dm]
        ana> /ask How far is it? truth:1034 set:"Week 1"
        ana> /ask Is it so? truth:yes set:"Week 1"
        ana> /answer 2 100
        ana> /assign Week 1
        raj sees> Training: Week 1 (2 questions)
        raj presses> Start
        raj> /answer 1 960 1000 1040
        raj does not see> Points
        raj> /answer 2 80
        bot> You have finished Week 1. Points: +42.
        bo> /answer 1 800 1100 1400
        ana> /progress "week 1"
        bot> 2 started, 1 finished. … 1 raj 2/2 +82 2 bo 1/2 +15
        ana does not see> ana
    """)
