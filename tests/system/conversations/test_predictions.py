"""Predictions in a person's own words, through each adapter."""


def test_a_prediction_is_previewed_saved_and_resolved(chat):
    chat.play("""
        ana> 70% I finish <b>the</b> thesis & rest by June
        ana sees> I finish <b>the</b> thesis & rest by June Your answer: 70%. … 30 Jun 2027
        ana presses> Save
        ana sees> Recorded 70% on #1.
        ana> /resolve 1 yes
        ana sees> #1 resolved: Happened. … Hit. You gave 70% to what happened. Points: +32
    """)


def test_forty_long_lines_fit_a_preview_and_are_saved_together(chat):
    lines = [f"- Number {n} of my {'very ' * 10}long list is done by June: 60%" for n in range(40)]
    chat.say("ana", "\n".join(lines))
    chat.play("""
        ana sees> these 40 predictions
        ana> yes
        ana sees> Saved 40 predictions.
    """)
