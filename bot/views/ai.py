"""What is said about the AI's work."""

from bot.messages import Audience, Reply
from bot.views.parts import say


def off() -> Reply:
    return say(
        "The AI is off. To turn it on, whoever runs me installs the extra ai, names a model in "
        "LIKELIER_AI_MODEL and restarts me. Everything else works without it.",
        audience=Audience.QUIET,
    )
