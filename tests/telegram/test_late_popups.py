"""A press can be answered once, and not for long, yet its pop-up may be the only confirmation."""

import pytest

from tests.telegram.test_incoming import card


@pytest.mark.parametrize(
    ("result", "direct"),
    [
        ({"popup": "Recorded 70% on <#1>."}, ["Recorded 70% on <#1>."]),
        ({"popup": "Already handled."}, []),
        ({"popup": "That was not saved.", "failed": True}, []),
    ],
)
def test_news_of_a_save_goes_to_the_direct_chat_instead(telegram, started, ana, bo, result, direct):
    started.desk.result = result
    team = telegram.group("Team", ana, bo)
    del telegram.presses[telegram.press(bo, card(telegram, team), "70%")]
    started.poll().settle()
    telegram.refused("query is too old")
    assert [message.text for message in telegram.sent_to(bo)] == direct
