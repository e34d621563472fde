from contextlib import closing

from scheduler.process_pool import ProcessPool
from tests.adapters.terminal.driver import TerminalDriver
from tests.support.chatting import chatting


def test_a_name_that_no_font_can_draw_is_given_beside_the_chart(database_url, monkeypatch):
    monkeypatch.setenv("MPL_IGNORE_SYSTEM_FONTS", "1")
    with (
        closing(ProcessPool()) as charts,
        chatting(database_url, TerminalDriver, charts=charts) as chat,
    ):
        chat.play("""
            王伟> /ask Will it rain? 70%
            王伟> /resolve 1 yes
            王伟> /score full
            bot> [1] in the chart is 王伟
        """)
