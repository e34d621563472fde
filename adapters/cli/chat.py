"""Wires up `likelier chat`."""

import logging
from contextlib import closing, suppress
from dataclasses import replace
from datetime import UTC, datetime

from tzlocal import get_localzone_name

from adapters.cli import ai
from adapters.cli.feeds import outside
from adapters.cli.logs import start_logging
from adapters.cli.settings import Settings
from adapters.terminal.chat import Chat
from adapters.terminal.clock import StillClock, read_time
from adapters.terminal.screen import NAME, Screen
from bot.background import pruning
from bot.core.bank_loading import load_bank
from bot.features.accounts.internal import scrubbing
from bot.ports.chat import Clock
from bot.ports.errors import SetupError
from bot.store.database import Store
from bot.store.engine.errors import UnavailableError
from scheduler.process_pool import ProcessPool
from scheduler.service import Service


def chat(settings: Settings, *, as_json: bool, still_at: str | None) -> None:
    start_logging(settings.secrets, logging.WARNING)
    clock: Clock = (
        (lambda: datetime.now(UTC)) if still_at is None else StillClock(read_time(still_at))
    )
    # Whoever is at the terminal has the database itself, so ALLOW and the rate limit are moot.
    policy = replace(settings.policy, allow=frozenset(), rate_limit=0)
    teammate = ai.connect(settings)
    store = Store(settings.database_url.get_secret_value())
    with closing(store), closing(ProcessPool()) as pool:
        store.require_writable()
        if still_at is not None and store.read(lambda tx: tx.people.platforms()) - {NAME}:
            raise SetupError(
                "--clock is refused: this database has Slack or Telegram people in it. "
                "Point LIKELIER_DATABASE_URL at another."
            )

        load_bank(store)
        with suppress(UnavailableError):  # on a full disk, reads are still answered
            store.write(lambda tx: pruning.plan(tx, clock()))

        def open_service(screen: Screen) -> Service:
            return Service(
                store,
                {NAME: screen},
                policy,
                pool,
                clock,
                at_once=1,
                ai=teammate,
                outside=outside(settings, clock),
            )

        Chat(
            open_service, clock, _local_zone() if still_at is None else "UTC", as_json=as_json
        ).run()
        # Nothing runs from now on, and what /forgetme promised must not wait for the next start.
        if store.read(lambda tx: tx.jobs.any_waiting(scrubbing.SCRUB)):
            store.scrub()


def _local_zone() -> str:
    try:
        return get_localzone_name() or "UTC"
    except (LookupError, ValueError, OSError):
        return "UTC"
