"""Does what the AI was asked to, with no transaction open while the model thinks."""

from bot.ai_ports import Ai
from bot.ports import Clock
from bot.runner import Runner


class AiDesk:
    def __init__(self, runner: Runner, clock: Clock, ai: Ai) -> None:
        self._runner = runner
        self._clock = clock
        self._ai = ai

    async def do_next(self) -> bool:
        """Do one piece of work that is due. False if there is none."""
        return False
