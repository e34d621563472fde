"""What is turned away before the database is touched."""

from collections import OrderedDict, deque
from datetime import datetime

from bot.chat.command import DECLARED
from bot.core.context import Policy
from bot.messages import Incoming, Via
from bot.pipeline.rate_limit import MINUTE
from bot.text.lines import split_command

KEYS_KEPT = 10_000


class Admission:
    def __init__(self, policy: Policy) -> None:
        self._policy = policy
        self._keys: OrderedDict[str, None] = OrderedDict()
        self._recent: OrderedDict[tuple[str, ...], deque[datetime]] = OrderedDict()

    @property
    def over_the_limit(self) -> str:
        return (
            f"That is over the limit of {self._policy.rate_limit} commands a minute, "
            "so it was not saved. Try again shortly."
        )

    def ignores(self, incoming: Incoming) -> bool:
        """Say whether this is another bot's command, or a delivery that was just handled.

        The receipt in the database is what keeps a repeat from changing anything. This only
        spares a person a second reply to a read or a refusal, whose receipt may come late or never.
        """
        if not incoming.addressed and split_command(incoming.text).name not in DECLARED:
            return True
        if incoming.key in self._keys:
            return True
        self._keys[incoming.key] = None
        if len(self._keys) > KEYS_KEPT:
            self._keys.popitem(last=False)
        return False

    def has_seen(self, incoming: Incoming) -> bool:
        return incoming.key in self._keys

    def forget(self, incoming: Incoming) -> None:
        """Let a delivery be tried again, since handling it was cut short."""
        self._keys.pop(incoming.key, None)

    def uncount(self, incoming: Incoming) -> None:
        """A command that is refused as too fast, here or by the shared count, uses up nothing."""
        times = self._recent.get(who := _who(incoming))
        if times and incoming.at in times:
            times.remove(incoming.at)
            if not times:
                del self._recent[who]

    def objection(self, incoming: Incoming) -> str | None:
        if not self.allows(incoming):
            sender, channel = incoming.sender, incoming.channel
            # Nothing else tells the operator a chat's id.
            here = f", or this chat: {sender.platform}:{channel.id}" if channel else ""
            name = f"{sender.platform}:{sender.id}"
            return f"This bot is private. Its operator can let in {name}{here}."
        if incoming.via is not Via.HOME and self.too_fast(_who(incoming), incoming.at):
            return self.over_the_limit
        if incoming.via is Via.EDIT:
            return "Editing a message changes nothing here. Send it again as a new message."
        return None

    def allows(self, incoming: Incoming) -> bool:
        sender, channel = incoming.sender, incoming.channel
        ids = [sender.id, sender.tenant, *([channel.id] if channel else [])]
        names = {f"{sender.platform}:{each}".casefold() for each in ids}
        return not self._policy.allow or bool(names & self._policy.allow)

    def too_fast(self, who: tuple[str, ...], at: datetime) -> bool:
        """Count a request, unless it is over the limit."""
        if not self._policy.rate_limit:
            return False
        since = at - MINUTE
        # The least recent speaker is first, so idle people are forgotten as we go.
        while self._recent and next(iter(self._recent.values()))[-1] <= since:
            self._recent.popitem(last=False)
        times = self._recent.setdefault(who, deque(maxlen=self._policy.rate_limit))
        if len(times) == times.maxlen and times[0] > since:
            return True
        times.append(at)
        self._recent.move_to_end(who)
        return False


def _who(incoming: Incoming) -> tuple[str, str, str]:
    return incoming.sender.platform, incoming.sender.tenant, incoming.sender.id
