"""One message's way through the database: usually one transaction, and more only if it must."""

import asyncio
from contextlib import suppress
from dataclasses import replace

from bot.attempt import Attempt, Redirect, Stranger, Way, context_of
from bot.catalogue import DECLARED
from bot.messages import Audience, Handled, Incoming, Via
from bot.parsing.lines import split_command
from bot.ports import PassingError
from bot.replying import hand_over
from bot.runner import Runner
from bot.services import arrival
from bot.services.arrival import Arrival
from bot.services.context import Work
from bot.store.faults import UnavailableError, UnsureError
from bot.views.parts import say

# After a commit whose fate is unknown, seconds between tries: enough for a database to restart.
PAUSES_WHEN_UNSURE = (0.1, 0.4, 1, 1.5, 2, 3, 4)
MOST_REDIRECTS = 8


class Turn:
    def __init__(self, runner: Runner, incoming: Incoming) -> None:
        self._runner = runner
        self._incoming = incoming
        self._post_checks: dict[int, str | None] = {}
        self._attempt = Attempt(
            incoming, self._likely_way(), self._post_checks, runner.store.is_shared
        )

    async def take(self) -> Handled:
        """Trying again settles an unknown commit: the delivery key shows if it happened."""
        try:
            return await self._follow()
        except UnsureError as unsure:
            for pause in PAUSES_WHEN_UNSURE:
                await asyncio.sleep(pause)
                with suppress(UnavailableError, PassingError):
                    return await self._follow()
            raise unsure from None

    async def warn_of_exposure(self) -> Handled:
        def warn(work: Work) -> Handled:
            ctx = context_of(work, self._incoming, arrived, {}, lock=True)
            if ctx.tx.spaces.member(ctx.here.id, ctx.identity.id).warned:
                return Handled(self._incoming)
            ctx.tx.spaces.mark_member(ctx.here.id, ctx.identity.id, warned=True)
            warning = (
                f"{ctx.person.name}, everyone here can read what you type, and it may sway them. "
                "Next time use the card's buttons, or answer in our direct chat."
            )
            replies = [say(warning, audience=Audience.QUIET)]
            return hand_over(ctx, replies, ctx.conversation, stored=True)

        arrived = await self._admit()
        return await self._runner.write(self._incoming.at, warn)

    def _likely_way(self) -> Way:
        """A wrong guess costs only another transaction."""
        incoming, typed = self._incoming, split_command(self._incoming.text)
        if typed.name in DECLARED:
            return Way.of(DECLARED[typed.name])
        # Most of what is said in a channel is not for us, and should take no write lock.
        chatter = incoming.channel is not None and incoming.via is Via.TYPED
        return Way.READ if chatter else Way.WRITE

    async def _admit(self) -> Arrival:
        incoming = self._incoming
        who = (incoming.sender, incoming.channel, incoming.via is Via.TYPED)
        try:
            return await self._runner.write(incoming.at, lambda work: arrival.admit(work, *who))
        except UnsureError as error:
            raise UnavailableError(str(error)) from None  # the command itself has not run

    async def _follow(self) -> Handled:
        for _ in range(MOST_REDIRECTS):
            try:
                return await self._run(self._attempt)
            except Stranger:
                self._attempt = replace(self._attempt, admitted=await self._admit())
            except Redirect as redirect:
                self._attempt = replace(self._attempt, way=redirect.way, said=redirect.said)
            except UnavailableError as error:
                attempt = self._attempt
                if isinstance(error, UnsureError) or not (attempt.shared and attempt.said):
                    raise
                # A full disk need not keep a read from being answered.
                self._attempt = replace(attempt, way=Way.READ, shared=False)
        raise RuntimeError("a message could not settle on one meaning")

    async def _run(self, attempt: Attempt) -> Handled:
        incoming = self._incoming
        return await self._runner.with_lookups(
            incoming.at,
            attempt,
            writes=attempt.way is Way.WRITE,
            heavy=attempt.way is Way.WORKER,
            post_checks=self._post_checks,
            pressed_in=incoming.channel if incoming.via in (Via.BUTTON, Via.FORM) else None,
        )
