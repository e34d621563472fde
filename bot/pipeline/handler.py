"""Admits a message, runs it, and turns whatever goes wrong into a reply."""

import logging
import re
from contextlib import suppress
from dataclasses import replace
from functools import partial

from bot.background import late_presses
from bot.chat import audience
from bot.chat.command import DECLARED
from bot.chat.parts import Rows, say
from bot.core import faults
from bot.core.context import UnitOfWork
from bot.core.transactions import Mode, Transactions
from bot.messages import (
    Address,
    Audience,
    Button,
    Delivery,
    Handled,
    Incoming,
    Outgoing,
    Via,
)
from bot.pipeline import kept, stages
from bot.pipeline.admission import Admission
from bot.pipeline.deliver import deliver, form_errors
from bot.pipeline.full_disk import ReadOnlyFallback
from bot.pipeline.rate_limit import RateLimitError
from bot.pipeline.run_command import REPEATED, Request, load_context
from bot.ports.errors import TransientError
from bot.store.engine.errors import CommitUnknownError, UnavailableError
from bot.text.exposure import holds_a_forecast
from bot.text.lines import split_command
from domain import limits

log = logging.getLogger(__name__)

NOT_SAVED = "I can't use my database just now, so that was not saved. Please try again shortly."
UNCHECKED = "I can't reach my database, so I can't tell whether that is stored. Press again soon."
UNSURE = (
    "I lost my database in the middle of saving that, so I can't tell whether it was stored. "
    "Please check in a minute, and send it again if it is missing."
)
# PostgreSQL stores no NUL, and no platform takes half of a surrogate pair.
_UNSTORABLE = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f\ud800-\udfff]")


class Pipeline:
    def __init__(self, transactions: Transactions) -> None:
        self._transactions = transactions
        self.admission = Admission(transactions.policy)
        self._fallback = ReadOnlyFallback(transactions)
        self._running: set[str] = set()  # keys
        self._kept: dict[str, int] = {}  # the job of each key that this process has kept

    async def handle(self, incoming: Incoming) -> Handled:
        """Run one message. By the time this returns, what it changed is committed."""
        wording = incoming.wording
        if incoming.via is Via.EDIT and wording and not await self._is_reworded(wording):
            return Handled(incoming)  # a reaction
        handled = await self._handle(_cleaned(incoming))
        if incoming.via is not Via.EDIT and wording and not (handled.command or handled.failed):
            with suppress(UnavailableError):  # any command has kept it with its own key
                await self._transactions.write(lambda work: work.tx.receipts.add(wording, work.now))
        return handled

    async def _handle(self, incoming: Incoming) -> Handled:
        if self.admission.ignores(incoming):
            return Handled(incoming)
        if objection := self.admission.objection(incoming):
            return self._in_place(incoming, objection)
        self._running.add(incoming.key)
        try:
            if incoming.anonymous:
                return await self._ask_who(incoming)
            return await self._fallback.process(incoming)
        except RateLimitError:
            self.admission.uncount(incoming)
            return self._in_place(incoming, self.admission.over_the_limit)
        except TransientError as error:
            log.warning("A look-up on %s failed: %s", incoming.sender.platform, error)
            news = "I could not check this with the chat service, so nothing was saved. Try again."
            return self._fail(incoming, news)
        except CommitUnknownError as error:
            log.error("The database was lost during a commit: %s", error)
            return self._fail(incoming, UNSURE)
        except UnavailableError as error:
            log.error("The database cannot be used, so commands are refused: %s", error)
            return self._fail(incoming, UNCHECKED if await self._in_doubt(incoming) else NOT_SAVED)
        except Exception:
            news = "Sorry, something went wrong, and that was not saved."
            return self._fail(incoming, f"{news} Reference: {faults.reference()}")
        except BaseException:
            self.admission.forget(incoming)
            raise
        finally:
            self._running.discard(incoming.key)

    async def keep(self, incoming: Incoming) -> bool:
        """Store a message that will be acknowledged before it has been run. False if it cannot be.

        If this process then dies, a job runs it.
        """
        if not self.admission.allows(incoming):
            return True  # nothing is stored for those who are not let in
        try:
            storable = _cleaned(incoming)
            job_id = await self._transactions.write(
                lambda work: kept.keep(work, storable), incoming.at
            )
        except UnavailableError:
            return False
        answered = self.admission.has_seen(incoming) and incoming.key not in self._running
        if job_id is not None and not answered:
            self._kept[incoming.key] = job_id
        return True

    async def resume(self, incoming: Incoming) -> Handled | None:
        """Run a kept message. None if it is running here already, or its platform is not ours."""
        if (
            incoming.key in self._running | self._kept.keys()
            or incoming.sender.platform not in self._transactions.platforms
        ):
            return None
        handled = await self.handle(incoming)
        if text := _left_unsaid(handled):
            await self._transactions.write(
                lambda work: late_presses.confirm(work, incoming, text), incoming.at
            )
        return handled

    async def warn_of_exposure(self, incoming: Incoming) -> Handled:
        """Tell someone, once per channel, that the answer they typed can be read by all."""
        if incoming.anonymous or not self.admission.allows(incoming):
            return Handled(incoming)
        return await self._transactions.write(partial(_warn_of_exposure, incoming), incoming.at)

    async def note_answered(self, handled: Handled) -> None:
        """A message that has been answered need no longer be kept."""
        if job_id := self._kept.pop(handled.incoming.key, None):
            with suppress(UnavailableError):
                await self._transactions.write(lambda work: work.tx.jobs.remove(job_id))

    async def _is_reworded(self, wording: str) -> bool:
        with suppress(UnavailableError):
            return await self._transactions.write(
                lambda work: work.tx.receipts.reword(wording, work.now)
            )
        return True  # a needless word about an edit does less harm than a missing one

    async def _ask_who(self, incoming: Incoming) -> Handled:
        """An anonymous admin has no record or rights, but a button press always says who it is."""
        refusal = "You are posting as the group, so I can't tell who you are."
        typed = split_command(incoming.text)
        if not typed.slashed or typed.name not in DECLARED or _exposes(incoming):
            news = f"{refusal} Use the card's buttons, or turn off Remain anonymous."
            return self._in_place(incoming, news)
        if len(incoming.text) > limits.COMMAND:
            return self._in_place(incoming, refusal)
        offer = say(refusal, buttons=[Button("Do it as myself", incoming.text)], ok=False)
        fitted = await self._transactions.write(
            lambda work: audience.fit_buttons(work, offer, None)
        )
        return self._in_place(incoming, refusal, fitted.buttons)

    async def _in_doubt(self, incoming: Incoming) -> bool:
        """Whether a process that died may have saved this, with no reply left to say so.

        Any other reply is in the outbox, and will put a wrong "not saved" right.
        """
        if not self._by_popup(incoming):
            return False
        with suppress(UnavailableError):
            return await self._transactions.read(lambda work: work.tx.receipts.has(incoming.key))
        return True

    def _by_popup(self, incoming: Incoming) -> bool:
        whispers = self._transactions.platforms[incoming.sender.platform].traits.whispers
        return incoming.channel is not None and not whispers and incoming.via is Via.BUTTON

    def _fail(self, incoming: Incoming, news: str) -> Handled:
        self.admission.forget(incoming)  # if it is delivered again, it deserves another try
        return replace(self._in_place(incoming, news), failed=True)

    def _in_place(self, incoming: Incoming, text: str, buttons: Rows = ()) -> Handled:
        """Refuse without the database, which may be the very thing at fault."""
        sender, channel = incoming.sender, incoming.channel
        reply = replace(say(text, audience=Audience.QUIET, ok=False), buttons=buttons)
        if incoming.via is Via.HOME:
            return Handled(incoming, home=(reply,))
        if errors := form_errors(incoming, None, text):
            return Handled(incoming, errors=errors)
        if self._by_popup(incoming):
            return Handled(incoming, popup=text)
        whispers = self._transactions.platforms[sender.platform].traits.whispers
        to = Address(
            platform=sender.platform,
            tenant=sender.tenant,
            channel=channel.id if channel else None,
            user=sender.id if whispers or not channel else None,
            thread=incoming.thread,
        )
        delivery = Delivery(Outgoing(to, reply, respond_to=incoming.respond_to), "")
        return Handled(incoming, (delivery,), exposed=_exposes(incoming))


def _warn_of_exposure(incoming: Incoming, work: UnitOfWork) -> Handled:
    request = Request(incoming)
    ctx = load_context(work, request, Mode.WRITE) or load_context(
        work, Request(incoming, stages.admit(incoming, work)), Mode.WRITE
    )
    if ctx is None or ctx.member is None or ctx.member.warned:
        return Handled(incoming)
    ctx.tx.spaces.mark_member(ctx.here.id, ctx.identity.id, warned=True)
    warning = (
        f"{ctx.person.name}, everyone here can read what you type, and it may sway them. "
        "Next time use the card's buttons, or answer in our direct chat."
    )
    return deliver(ctx, [say(warning, audience=Audience.QUIET)], "")


def _exposes(incoming: Incoming) -> bool:
    return incoming.visible and holds_a_forecast(incoming.text)


def _left_unsaid(handled: Handled) -> str | None:
    """What a pop-up or a form would have shown, had the moment for it not passed."""
    if handled.errors:
        return f"Nothing was saved. {' '.join(handled.errors.values())}"
    if handled.form:
        return "I was restarted while you had a form open. Please open it again."
    return None if handled.popup == REPEATED else handled.popup


def _cleaned(incoming: Incoming) -> Incoming:
    sender = replace(incoming.sender, name=_clean(incoming.sender.name))
    fields = {name: _clean(value).strip() for name, value in incoming.fields.items()}
    return replace(incoming, text=_clean(incoming.text), sender=sender, fields=fields)


def _clean(text: str) -> str:
    return _UNSTORABLE.sub("", text)
