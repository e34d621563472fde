"""`likelier audit`. The result goes to standard output, and everything else to standard error."""

import asyncio
import json
import logging
import os
import signal
import sys
from contextlib import closing, suppress
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import NoReturn

from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn

from adapters.cli import ai
from adapters.cli.logs import start_logging
from adapters.cli.settings import Settings
from bot.core.transactions import Transactions
from bot.features.ai.audit_worker import AuditWorker
from bot.features.ai.internal import audits
from bot.features.ai.model.audit_plan import Size
from bot.features.ai.views import audit as view
from bot.messages import Table
from bot.ports.errors import SetupError
from bot.store.database import Store
from bot.store.engine.errors import UnavailableError
from domain.ai import Audit
from domain.errors import DomainError

REST_SECONDS = 0.25
LONGEST_WAIT = timedelta(minutes=2)


@dataclass(frozen=True)
class Order:
    size: str
    yes: bool
    again: bool
    last: bool
    as_json: bool
    chart: Path | None
    at_once: int


def run(settings: Settings, order: Order) -> None:
    start_logging(settings.secrets, logging.WARNING)
    if order.last and order.again:
        raise DomainError("Give --last or --again, not both.")
    if not settings.ai_model and not order.last:
        raise SetupError("The AI is off. Name a model in LIKELIER_AI_MODEL.")
    if order.chart:
        _check_chart(order.chart)
    with closing(Store(settings.database_url.get_secret_value())) as store:
        if not order.last:
            store.require_writable()
        transactions = Transactions(store, {}, settings.policy, _now)
        try:
            audit = (
                _last_result(transactions)
                if order.last
                else _get_result(settings, transactions, order)
            )
            stale = asyncio.run(transactions.read(lambda work: audits.is_stale(work, audit)))
        except UnavailableError:
            _stop("The database is full, locked or out of reach. Run it again to go on.")
    if order.chart:
        _save_chart(audit, order.chart)
    _print(audit, stale=stale, as_json=order.as_json)


def _last_result(transactions: Transactions) -> Audit:
    if found := asyncio.run(transactions.read(audits.last_result)):
        return found
    raise DomainError("No audit has finished yet. Run: likelier audit")


def _get_result(settings: Settings, transactions: Transactions, order: Order) -> Audit:
    size = Size(order.size)
    known, cost = asyncio.run(
        transactions.read(lambda work: (audits.current(work, size), audits.cost(work, size)))
    )
    if known and known.finished_at and not order.again:
        _say("This model and prompt have a result already. --again runs the audit anew.")
        return known
    teammate = ai.connect(settings)
    assert teammate is not None
    confirm(" ".join(view.price(settings.ai_model, cost)), yes=order.yes)
    audit = asyncio.run(
        _AuditRun(transactions, AuditWorker(transactions, teammate)).run(size, order.at_once)
    )
    if not audit.finished_at:
        why = f": {audit.hitch}" if audit.hitch else ""
        _stop(f"Stopped at {audit.done:,} of {audit.calls:,} calls{why}. Run it again to go on.")
    return audit


def confirm(cost: str, *, yes: bool) -> None:
    if yes:
        _say(cost)
        return
    by_hand = sys.stdin is not None and sys.stdin.isatty()
    if by_hand:
        print(cost, "Go ahead? [y/N] ", sep="\n", end="", file=sys.stderr, flush=True)
    said = sys.stdin.buffer.readline().strip().lower() if sys.stdin else b""
    if not by_hand and not said:
        raise DomainError(f"{cost} Add --yes to go ahead.")
    if not by_hand:
        _say(cost)
    if said not in (b"y", b"yes"):
        _stop("No call was made.")


class _AuditRun:
    """Works on one audit until it ends, must wait long, or is interrupted."""

    def __init__(self, transactions: Transactions, worker: AuditWorker) -> None:
        self._transactions = transactions
        self._worker = worker
        self._workers: list[asyncio.Task[None]] = []
        self._stopping = False
        self._console = Console(stderr=True, highlight=False, markup=False)
        columns = BarColumn(), MofNCompleteColumn(), TimeRemainingColumn()
        shown = self._console.is_terminal
        self._bar = Progress(*columns, console=self._console, transient=True, disable=not shown)

    async def run(self, size: Size, at_once: int) -> Audit:
        for number in (signal.SIGINT, signal.SIGTERM):
            with suppress(NotImplementedError):  # Windows, where asyncio.run handles Ctrl-C
                asyncio.get_running_loop().add_signal_handler(number, self._interrupt)
        self._seen = await self._transactions.write(lambda it: audits.start(it, size, None))
        self._task = self._bar.add_task("", total=self._seen.calls, completed=self._seen.done)
        self._workers = [asyncio.create_task(self._work()) for _ in range(at_once)]
        with self._bar:
            ends = await asyncio.gather(*self._workers, return_exceptions=True)
        if faults := [each for each in ends if isinstance(each, Exception)]:
            raise faults[0]
        return await self._look()

    def _interrupt(self) -> None:
        if self._stopping:
            for worker in self._workers:
                worker.cancel()
        else:
            self._console.out("Stopping after the calls under way. Ctrl-C again gives them up.")
        self._stopping = True

    async def _work(self) -> None:
        while not self._stopping:
            worked = await self._worker.step(self._seen.id)
            due_at = (await self._look()).due_at
            if due_at is None or due_at > _now() + LONGEST_WAIT:
                return
            if not worked:
                await asyncio.sleep(REST_SECONDS)

    async def _look(self) -> Audit:
        now = await self._transactions.read(lambda work: work.tx.audits.get(self._seen.id))
        before = self._seen
        if now.done < before.done:  # another worker has shown a later state
            return now
        self._seen = now
        self._bar.update(self._task, completed=now.done)
        if self._bar.disable and 10 * now.done // now.calls > 10 * before.done // now.calls:
            self._console.out(f"{now.done:,} of {now.calls:,} calls")
        if now.due_at and now.faults_in_a_row > before.faults_in_a_row:
            self._console.out(f"Trying again shortly: {now.hitch}.")
        return now


def _print(audit: Audit, *, stale: bool, as_json: bool) -> None:
    if as_json:
        text = json.dumps(view.as_json(audit, stale=stale), indent=2, allow_nan=False)
    else:
        blocks = [each for reply in view.result(audit, stale=stale) for each in reply.body]
        text = "\n".join(f"\n{it.text}\n" if isinstance(it, Table) else it.text for it in blocks)
    encoding = sys.stdout.encoding or "utf-8"
    print(text.encode(encoding, "replace").decode(encoding), flush=True)


def _check_chart(path: Path) -> None:
    """Before any call is paid for."""
    if path.suffix.lower() != ".png":
        raise DomainError("The chart is a PNG. Try --chart audit.png.")
    if os.path.isdir(path) or not os.access(path.parent, os.W_OK):  # noqa: PTH112 (never raises)
        raise DomainError(f"Cannot write {path}. Check that its folder exists.")


def _save_chart(audit: Audit, path: Path) -> None:
    from scoring.charts import caption, draw

    chart = view.chart(audit)
    try:
        path.write_bytes(draw(chart.kind, chart.data))
    except OSError as error:
        raise DomainError(f"Cannot write {path}: {error.strerror}. The result is kept.") from None
    _say(f"Saved {path}. {caption(chart.data)}".strip())


def _say(text: str) -> None:
    print(text, file=sys.stderr, flush=True)


def _stop(why: str) -> NoReturn:
    _say(why)
    sys.exit(1)


def _now() -> datetime:
    return datetime.now(UTC)
