"""Who is typing, and where. Lines that start with a colon stand for what a chat app does."""

import asyncio
import re
from collections.abc import Awaitable, Callable
from contextlib import suppress
from pathlib import Path
from uuid import uuid4

from adapters.terminal.clock import StillClock, read_time
from adapters.terminal.screen import NAME, Screen, Shown
from bot.messages import (
    Attachment,
    Button,
    Channel,
    Incoming,
    Joined,
    Left,
    Reply,
    Sender,
    Via,
    line,
)
from bot.ports.chat import Clock
from bot.store.engine.errors import UnavailableError
from domain.errors import DomainError
from scheduler.service import Service

FIRST_PERSON = "you"
DIRECTIVES = ":as NAME, :in #CHANNEL, :in dm, :leave, :press LABEL, :send FILE, :at TIME and :quit"
JOIN_SECONDS = 5
_NAME = re.compile(r"\w[\w .'-]{0,59}")


class User:
    def __init__(self, service: Service, screen: Screen, clock: Clock, zone: str) -> None:
        self.person = FIRST_PERSON
        self.channel: str | None = None
        self._service = service
        self._screen = screen
        self._clock = clock
        self._zone = zone

    async def enter(self, typed: str) -> None:
        """Take one line, and show everything that follows from it."""
        text = typed.strip()
        try:
            if text.startswith(":"):
                await self._directive(*text[1:].partition(" ")[::2])
            elif text:
                await self._send(text, self.channel)
        except DomainError as error:
            refusal = Reply((line(error.message),), ok=False)
            self._screen.show(Shown("", self.person, self.channel, refusal))
        with suppress(UnavailableError):  # what is due can wait for room on the disk
            await self._service.catch_up()

    def labels(self) -> list[str]:
        return [button.label for _, button in self._screen.buttons_for(self.person)]

    async def _directive(self, word: str, rest: str) -> None:
        known: dict[str, Callable[[str], Awaitable[None]]] = {
            "as": self._as,
            "in": self._in,
            "leave": self._leave,
            "press": self._press,
            "send": self._send_file,
            "at": self._at,
        }
        if word.casefold() not in known:
            raise DomainError(f"After a colon I know {DIRECTIVES}.")
        await known[word.casefold()](rest.strip())

    async def _as(self, name: str) -> None:
        self.person = _named(name.removeprefix("@"), "Give a name, as in :as ana")

    async def _in(self, where: str) -> None:
        if where.casefold() == "dm":
            self.channel = None
            return
        self.channel = _named(where.removeprefix("#"), "Give a place, as in :in #team or :in dm")
        self._screen.enter(self.person, self.channel)
        # The service would wait out a full disk. Typing there makes one a member in any case.
        with suppress(TimeoutError):
            async with asyncio.timeout(JOIN_SECONDS):
                await self._service.note(Joined(self._sender(), _channel(self.channel)))

    async def _leave(self, where: str) -> None:
        hint = "Give a channel, as in :leave #team"
        channel = _named(where.removeprefix("#") or self.channel or "", hint)
        self._screen.leave(self.person, channel)
        with suppress(TimeoutError):
            async with asyncio.timeout(JOIN_SECONDS):
                await self._service.note(Left(_channel(channel), self.person))

    async def _press(self, label: str) -> None:
        # Pressing where one stands makes one a member there, as speaking does.
        if self.channel is not None:
            await self._in(f"#{self.channel}")
        message, button = self._button(label)
        if button.url:
            raise DomainError(f"That button opens {button.url}")
        await self._send(button.command, message.channel, Via.BUTTON, message.id)

    async def _send_file(self, path: str) -> None:
        await self._send("", self.channel, attachment=_attachment(path))

    async def _at(self, text: str) -> None:
        if not isinstance(self._clock, StillClock):
            raise DomainError(
                "To move the time, start with: likelier chat --clock 2027-03-01T09:00"
            )
        moment = read_time(text)
        if moment < self._clock.now:
            raise DomainError(f"Time only moves on, and it is {self._clock.now:%Y-%m-%dT%H:%M:%S}.")
        self._clock.now = moment

    async def _send(
        self,
        text: str,
        channel: str | None,
        via: Via = Via.TYPED,
        message_id: str | None = None,
        attachment: Attachment | None = None,
    ) -> None:
        if channel is not None:
            self._screen.enter(self.person, channel)
        incoming = Incoming(
            key=f"{NAME}:{uuid4()}",
            sender=self._sender(),
            channel=None if channel is None else _channel(channel),
            at=self._clock(),
            text=text,
            via=via,
            message_id=message_id,
            attachment=attachment,
        )
        await self._service.deliver(await self._service.handle(incoming))

    def _button(self, label: str) -> tuple[Shown, Button]:
        seen = self._screen.buttons_for(self.person)
        wanted = label.casefold()
        for message, button in seen:
            if button.label.casefold() == wanted:
                return message, button
        # By hand, the start of a label on the newest message will do.
        newest = [pair for pair in seen if pair[0] is seen[0][0]]
        begun = [pair for pair in newest if pair[1].label.casefold().startswith(wanted)]
        if wanted and len(begun) == 1:
            return begun[0]
        labels = ", ".join(button.label for _, button in newest)
        hint = f" The newest are: {labels}." if labels else ""
        raise DomainError(f"You can see no button called {label!r}.{hint}")

    def _sender(self) -> Sender:
        return Sender(NAME, "", self.person, self.person, self._zone, self.person)


def _attachment(typed: str) -> Attachment:
    if not typed:
        raise DomainError("Give a file, as in :send forecasts.csv")
    # A terminal quotes, or escapes the spaces of, a file that is dragged into it.
    for spelling in (typed, typed.strip("'\""), typed.replace("\\ ", " ")):
        with suppress(OSError, ValueError, RuntimeError):
            path = Path(spelling).expanduser().resolve()
            if path.is_file():
                return Attachment(Path(spelling).name, path.stat().st_size, str(path))
    raise DomainError(f"There is no file called {typed!r}.")


def _named(name: str, hint: str) -> str:
    if not _NAME.fullmatch(name):
        raise DomainError(hint)
    return name


def _channel(name: str) -> Channel:
    return Channel(NAME, "", name, name, private=False)
