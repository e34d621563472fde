"""Reads each followed market once a day, with no transaction open while it waits."""

import logging
from datetime import timedelta
from functools import partial

from bot.chat.parts import say
from bot.core import notify
from bot.core.context import UnitOfWork
from bot.core.leases import LEASE
from bot.core.retry import BackOff
from bot.core.transactions import Transactions
from bot.features.markets import internal
from bot.ports.errors import TransientError
from bot.ports.outside import Market, Markets, UnusableMarketError
from bot.store.repositories.groups import Followed
from domain.errors import DomainError

log = logging.getLogger(__name__)

DAY = timedelta(days=1)
FIRST_TRIES = 3  # while somebody waits
BACK_OFF = BackOff(10, 6 * 3600)
LONGEST_WAIT = timedelta(minutes=2)  # that a person is kept in, whatever the service asks for


class MarketWorker:
    def __init__(self, transactions: Transactions, markets: Markets) -> None:
        self._transactions, self._markets = transactions, markets

    async def do_next(self) -> bool:
        """Read one market that is due. False if there is none."""
        read, write = self._transactions.read, self._transactions.write
        if not await read(lambda work: work.tx.markets.any_due(work.now)):
            return False
        followed = await write(lambda work: work.tx.markets.claim(work.now, work.now + LEASE))
        if followed is None:
            return False
        try:
            market = await self._markets.read(followed.terms.slug)
            await write(partial(_store, followed=followed, market=market))
        except (TransientError, UnusableMarketError, DomainError) as error:
            log.warning("The market of row %s was not read: %s", followed.id, error)
            await write(partial(_failed, followed=followed, error=error))
        return True


def _store(work: UnitOfWork, followed: Followed, market: Market) -> None:
    if not work.tx.markets.hand_back(followed, work.now + DAY, attempts=0):
        return
    if followed.question_id is None:
        followed = internal.ask(work, followed, market)
    if not internal.record(work, followed, market):
        work.tx.markets.remove(followed)


def _failed(work: UnitOfWork, followed: Followed, error: Exception) -> None:
    passing = isinstance(error, TransientError)
    asked = (
        min(error.retry_after or 0, DAY.total_seconds()) if isinstance(error, TransientError) else 0
    )
    wait = timedelta(seconds=max(BACK_OFF.after(followed.attempts - 1), asked)) if passing else DAY
    if not work.tx.markets.hand_back(followed, work.now + wait):
        return
    if followed.question_id is not None:
        question = work.tx.questions.find(followed.question_id)
        if question is None or question.resolved or question.voided:
            work.tx.markets.remove(followed)
    elif followed.attempts >= FIRST_TRIES or wait > LONGEST_WAIT:
        work.tx.markets.remove(followed)
        why = f"Manifold did not answer ({error}). Try again later." if passing else str(error)
        if followed.asker_id is not None:
            notify.to_identity(
                work,
                work.tx.people.identity(followed.asker_id),
                say(f"{why} Nothing was asked.", ok=False),
            )
