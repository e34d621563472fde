"""Asking the AI for something."""

from bot.declaration import Replies, Topic, command
from bot.services.context import Context
from bot.views import ai
from domain.errors import DomainError


@command("ai", topic=Topic.ASKING, usage="audit", examples=("/ai audit",))
def ask_ai(ctx: Context, arguments: str) -> Replies:
    """Put the AI to work."""
    if ctx.policy.ai_model is None:
        return ai.off()
    raise DomainError("Say what the AI should do.", example="/ai audit")
