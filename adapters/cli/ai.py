"""Wires up the language model, whose libraries are imported only if one is named."""

from adapters.cli.settings import Settings
from bot.ai_ports import Ai


def connect(settings: Settings) -> Ai | None:
    """Make no request yet. Raises `SetupError` if the extra is missing or a setting is wrong."""
    return None


async def check(settings: Settings) -> str | None:
    """Make one tiny call. Return what is wrong, with its cure, or None if it works."""
    raise NotImplementedError
