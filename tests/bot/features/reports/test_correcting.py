def bold_record(chat, keys=""):
    """Ana says 90% ten times and is right six times. With its penalty, T = 1.75 fits best."""
    for number in range(1, 11):
        chat.say("ana", f"/ask Will it happen? {keys} 90%")
        chat.say("ana", f"/resolve {number} {'yes' if number <= 6 else 'no'}")


def test_a_probability_is_corrected_and_a_decision_flips(chat):
    bold_record(chat, "tag:work")
    chat.play("""
        ana> /adjust 90
        bot> You said: 90% Corrected: 78% It rests on your last 10 resolved probability answers.
        bot> you gave your top pick 90%, and it was right 60% of the time
        ana does not see> [Use the corrected answer]
        ana> /adjust 50
        bot> No change: 50% … negligible
        ana> /adjust 90 tag:home
        bot> No change: 90% Your history is too short. … 0 resolved probability answers (tag:home)
        ana> /adjust tag:work 20% 50% 30%
        bot> Corrected: A 25%, B 43%, C 32% Cannot be ruled out … A, B and C.
        ana> /adjust 960 1000 1040
        bot> Corrected: P10 922, P50 1,000, P90 1,080 This is what most people need
        ana> /ask Will the well hit oil?
        ana> /adjust 90 because of the survey
        ana presses> Use the corrected answer
        bot> Recorded 78% on #11.
        ana> /answer 11 40
        ana> /decide 11 Drill: 900, -700 | Pass: 0, 0
        bot> Best by your answer: Pass. Your bias flips this decision: corrected, it is Drill.
        bot> Yours (40%), … Drill -60 Pass 0 Corrected (44%) … Drill +4 Pass
        bot> Break-even: 43.75% on yes. Above that, Drill; below it, Pass.
        ana> /ask Which go live? | EU | US | Asia kind:multi
        ana> /adjust 12 90 _ 10
        bot> Corrected: EU 78%, Asia 22%
        raj> /adjust 90
        bot> too short
    """)


def test_ranges_and_dates_are_widened_about_their_middle(chat):
    for number in range(1, 11):
        chat.say("ana", f"/ask How many? truth:{81 if number % 2 else 120}")
        chat.say("ana", f"/answer {number} 90 100 110")
    chat.play("""
        ana> /adjust 960 1000 1040
        bot> Corrected: P10 922, P50 1,000, P90 1,080 … caught the truth 0% … 2 times as wide
        ana> /adjust 10 30 60
        ana presses> A range
        bot> Corrected: P10 3.33, P50 30, P90 90 It rests on your last 10 resolved ranges.
        ana> /ask When will it ship?
        ana> /adjust 10 June, 15 June, 22 June
        ana presses> Use the corrected answer
        bot> Recorded P10 5 Jun 2027, P50 15 Jun 2027, P90 29 Jun 2027 on #11.
    """)


def test_doubtful_values_are_asked_about_and_never_recorded(chat):
    chat.play("""
        ana> /ask Will it rain?
        ana> /adjust 0.7
        ana presses> 70%
        bot> #1 Will it rain? No change: 70%
        ana> /adjust 20 50 40
        ana presses> Rescale
        bot> No change: A 18.2%
        ana> /adjust 5 5 5
        bot> no width
        ana> /adjust
        bot> What would you answer?
        ana> 80
        bot> No change: 80%
        ana> /undo
        bot> You have no forecast to take back.
    """)


def test_hiding_binds_a_decision(team):
    team.play("""
        ana> /ask Will the well hit oil?
        raj> /answer 1 90
        ana> /decide 1 Drill: 900, -700
        bot to ana> Break-even: 43.75% … You have not answered #1 … hidden until you give yours
        ana does not see> +740
        ana> /answer 1 40
        ana> /decide 1 Drill: 900, -700
        bot to ana> Drill -60 Do nothing 0 … too short … makes today's answer final
        ana does not see> 68%
        ana presses> Show the crowd
        ana> /decide 1 Drill: 900, -700
        bot to ana> By the crowd it is Drill. … Crowd (68%), what each pays on average: Drill +394.9
        raj does not see> Drill
    """)


def test_payoffs_are_read_as_people_write_them(chat):
    chat.play("""
        ana> /ask Who wins? | Acme | Globex | Neither kind:choice
        ana> 20 50 30
        ana> /decide 1 Bid $1,000 -$200 0 | Wait: 1k,-1e3,0
        bot> Bid +100 Wait -300
        ana> /decide 1 Bid: 60, -8, -8
        bot> Bid +5.6 … Break-even: 11.76% on Acme
        ana> /decide 1 Bid: 900, -700
        bot> needs 3 payoffs … /decide 1 Drill: 900, -700, -700 | Pass: 0, 0, 0
        ana> /ask How many?
        ana> /decide 2 Bid: 1, 2
        bot> Say which value matters
    """)


def test_a_private_decision_has_no_crowd_to_hide(chat):
    chat.play("""
        ana> /ask Will the well hit oil? 40%
        ana> /decide 1 Drill: 900, -700
        bot> Drill -60
        ana does not see> crowd
    """)


def test_a_decision_can_hang_on_a_number_or_a_date(chat):
    # 1,040 is P90. Widened twice over, as for anyone new, it is 0.64 deviations up: 26%.
    chat.play("""
        ana> /ask How many sign-ups?
        ana> 960 1000 1040
        ana> /decide 1 over 1040 | Hire: 900, -200 | Wait: 0, 0
        bot> Best by your answer: Wait. Your bias flips this decision: corrected, it is Hire.
        bot> Yours (10% over 1,040) … Hire -90 … Corrected (26% over 1,040)
        bot> Break-even: 18.18% on over 1,040.
        ana> /decide 1 if under 1k Cut: 10, -10
        bot> Yours (50% under 1,000)
        ana> /ask When will it ship?
        ana> 1 June, 10 June, 20 June
        ana> /decide 2 by 20 June
        ana> Announce: 100, -400
        bot> Yours (90% by 20 Jun 2027) … Announce +50
    """)
