"""Sends what waits for the operator's site: at least once, and in order for each space."""

import logging
from datetime import timedelta

from bot.core.context import UnitOfWork
from bot.core.leases import LEASE
from bot.core.retry import BackOff
from bot.core.transactions import Transactions
from bot.features.sync import internal
from bot.features.sync.internal import PLATFORM
from bot.ports.errors import TransientError
from bot.ports.outside import SyncTarget
from bot.store.repositories.outbox import Notice, OutboxEntry, State

log = logging.getLogger(__name__)

BACK_OFF = BackOff(5, 3600)
LONGEST_RETRY_AFTER = 24 * 3600


class SyncWorker:
    def __init__(self, transactions: Transactions, target: SyncTarget) -> None:
        self._transactions, self._target = transactions, target

    async def do_next(self) -> bool:
        """Send one message that is due. False if there is none."""
        read, write = self._transactions.read, self._transactions.write
        if not await read(lambda work: work.tx.outbox.any_due(PLATFORM, work.now)):
            return False
        if (claimed := await write(_claim)) is None:
            return False
        entry, wanted = claimed
        row_id, content = entry.id or 0, entry.content
        try:
            if wanted and isinstance(content, Notice):
                await self._target.post(content.details["id"], content.details["message"])
        except TransientError as error:
            log.warning("The sync failed, and will be tried again: %s", error)
            wait = timedelta(
                seconds=max(
                    BACK_OFF.after(entry.attempts), min(error.retry_after or 0, LONGEST_RETRY_AFTER)
                )
            )
            await write(
                lambda work: work.tx.outbox.put_off(row_id, work.now + wait, entry.attempts + 1, 0)
            )
        else:
            await write(
                lambda work: work.tx.outbox.finish(
                    [row_id], State.SENT if wanted else State.DROPPED
                )
            )
        return True


def _claim(work: UnitOfWork) -> tuple[OutboxEntry, bool] | None:
    """A space that has opted out since sends nothing more."""
    for entry in work.tx.outbox.claim([PLATFORM], work.now, work.now + LEASE, 1):
        if expired := entry.expires_at <= work.now:
            log.error(
                "A sync message was dropped after %s days of failures", internal.KEPT_FOR.days
            )
        return entry, not expired and internal.is_on(work, work.tx.spaces.get(entry.space_id or 0))
    return None
