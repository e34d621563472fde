"""The running bot: the application, with the outbox, the jobs and the workers around it."""

import asyncio
import logging
import time
from collections.abc import Mapping
from contextlib import suppress
from functools import partial

from bot.app import Application
from bot.background import events
from bot.background.outbox import Outbox
from bot.core.context import Policy, UnitOfWork
from bot.core.retry import note_outage, until_stored
from bot.core.transactions import Pool
from bot.features.ai.audit_worker import AuditWorker
from bot.features.ai.worker import AiWorker
from bot.features.files.worker import ImportWorker
from bot.features.markets.worker import MarketWorker
from bot.features.sync.worker import SyncWorker
from bot.messages import Address, Event, Handled, Incoming
from bot.ports.ai import Ai
from bot.ports.chat import Charts, Clock, Platform
from bot.ports.errors import TransientError
from bot.ports.outside import Outside
from bot.store.database import Store
from bot.store.engine.errors import UnavailableError
from scheduler import metrics
from scheduler.health import Heartbeats
from scheduler.jobs import JobRunner
from scheduler.leadership import Leadership
from scheduler.outbox.dispatcher import Dispatcher
from scheduler.process_pool import Streamer

log = logging.getLogger(__name__)

UPLOADS_AT_A_TIME = 3  # so that a short file need not wait for a long one
AI_AT_A_TIME = 2
DIRECT_CHAT_SECONDS = 1.0  # the platform can be asked instead, and "not saved" must get through


class Service:
    """The `Backend` that adapters are given. With `at_once` 1, messages leave in a fixed order."""

    def __init__(
        self,
        store: Store,
        platforms: Mapping[str, Platform],
        policy: Policy,
        charts: Charts,
        clock: Clock,
        at_once: int = 32,
        ai: Ai | None = None,
        pool: Pool | None = None,
        leaderships: Mapping[str, Leadership] | None = None,
        outside: Outside | None = None,
    ) -> None:
        self.leaderships = leaderships or {name: Leadership(name).take() for name in platforms}
        self.heartbeats = Heartbeats()
        self._noting = asyncio.Lock()
        self.app = Application(store, platforms, policy, clock, pool)
        self._transactions = transactions = self.app.transactions
        self._jobs = JobRunner(transactions, self.heartbeats, self._resume)
        self._imports = ImportWorker(transactions, Streamer())
        self._ai: list[AiWorker | AuditWorker] = (
            [AiWorker(transactions, ai), AuditWorker(transactions, ai)] if ai else []
        )
        self._outside: list[MarketWorker | SyncWorker] = []
        if outside and outside.markets:
            self._outside.append(MarketWorker(transactions, outside.markets))
        if outside and outside.sync:
            self._outside.append(SyncWorker(transactions, outside.sync))
        self.dispatcher = Dispatcher(
            Outbox(transactions),
            platforms,
            charts,
            at_once,
            clock,
            self.leaderships,
            self.heartbeats,
        )
        # Set when there may be work, so that it need not wait for the next tick.
        self.jobs_may_be_due = asyncio.Event()
        self.outbox_may_be_due = asyncio.Event()
        self.uploads_may_be_due = asyncio.Event()
        self.ai_may_be_due = asyncio.Event()
        self.outside_may_be_due = asyncio.Event()

    async def handle(self, incoming: Incoming) -> Handled:
        began = time.perf_counter()
        handled = await self.app.handle(incoming)
        metrics.note_command(handled, time.perf_counter() - began)
        return handled

    async def keep(self, incoming: Incoming) -> bool:
        return await self.app.chat.keep(incoming)

    async def deliver(self, handled: Handled) -> None:
        sending = self.dispatcher.deliver(handled.deliveries)
        # Removing a typed answer must not wait for the replies' pacing, nor they for it.
        await (
            asyncio.gather(sending, self._remove_exposed(handled.incoming))
            if handled.exposed
            else sending
        )
        await self.app.chat.note_answered(handled)
        self.wake()

    async def note(self, event: Event) -> None:
        async with self._noting:  # so that those which wait out an outage keep their order
            await until_stored(lambda: self._transactions.write(partial(events.note, event=event)))
        self.wake()

    async def direct_chat(self, person: Address) -> str | None:
        def read(work: UnitOfWork) -> str | None:
            account = work.tx.people.find(person.platform, person.tenant, person.user or "")
            return account.direct_chat if account else None

        with suppress(UnavailableError, TimeoutError):
            return await asyncio.wait_for(
                asyncio.shield(self._transactions.read(read)), DIRECT_CHAT_SECONDS
            )
        return None

    async def note_direct_chat(self, person: Address, chat: str) -> None:
        def write(work: UnitOfWork) -> None:
            account = work.tx.people.find(person.platform, person.tenant, person.user or "")
            if account and account.direct_chat != chat:
                work.tx.people.set_direct_chat(account.id, chat)

        with suppress(UnavailableError, TimeoutError):
            await asyncio.wait_for(
                asyncio.shield(self._transactions.write(write)), DIRECT_CHAT_SECONDS
            )

    async def installation(self, platform: str, tenant: str) -> str | None:
        try:
            return await self._transactions.read(
                lambda work: work.tx.installations.get(platform, tenant)
            )
        except UnavailableError as error:
            raise TransientError(f"the database cannot be used: {error}") from None

    async def install(self, platform: str, tenant: str, sealed: str | None) -> None:
        def store(work: UnitOfWork) -> None:
            if sealed is None:
                work.tx.installations.remove(platform, tenant)
            else:
                work.tx.installations.put(platform, tenant, sealed, work.now)

        await until_stored(lambda: self._transactions.write(store))
        self.wake()

    def wake(self) -> None:
        self.jobs_may_be_due.set()
        self.outbox_may_be_due.set()
        self.uploads_may_be_due.set()
        self.ai_may_be_due.set()
        self.outside_may_be_due.set()

    async def run_uploads(self) -> int:
        """Work on sent files until none is due. Several of these can run side by side."""
        count = 0
        while await self._imports.do_next():
            count += 1
            self.outbox_may_be_due.set()
        return count

    async def run_ai(self) -> int:
        """Work with the model until nothing is due. An audit takes turns with people's requests."""
        count = 0
        while done := sum([await worker.do_next() for worker in self._ai]):
            count += done
            self.outbox_may_be_due.set()
        return count

    async def run_outside(self) -> int:
        """Read markets and sync until nothing is due."""
        count = 0
        while done := sum([await worker.do_next() for worker in self._outside]):
            count += done
            self.outbox_may_be_due.set()
        return count

    def hand_over_audits(self) -> AuditWorker | None:
        """Leave audits to the caller, so that `catch_up` need not wait an hour for one."""
        worker = next((each for each in self._ai if isinstance(each, AuditWorker)), None)
        self._ai = [each for each in self._ai if each is not worker]
        return worker

    async def run_jobs(self) -> int:
        """Run jobs until none is due. Return how many there were."""
        return await self._jobs.run_due(self.outbox_may_be_due.set)

    async def catch_up(self) -> None:
        """Do everything that is due now, and return. The terminal does this in place of a tick."""
        await self.run_jobs()
        await self.run_uploads()
        if await self.run_ai():
            await self.run_jobs()
        await self.run_outside()
        await self.dispatcher.flush()

    async def _resume(self, incoming: Incoming) -> bool:
        if handled := await self.app.chat.resume(incoming):
            await self.deliver(handled)
        return handled is not None

    async def _remove_exposed(self, incoming: Incoming) -> None:
        platform, channel = self._transactions.platforms[incoming.sender.platform], incoming.channel
        try:
            if (
                channel
                and incoming.message_id
                and await platform.remove(channel, incoming.message_id)
            ):
                return
            await self.dispatcher.deliver(
                (await self.app.chat.warn_of_exposure(incoming)).deliveries
            )
        except UnavailableError as error:
            note_outage(error)
        except Exception:
            log.exception("A typed answer could not be covered")
