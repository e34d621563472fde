"""How long each kind of bookkeeping is kept, and the daily round that removes the rest."""

from collections.abc import Callable
from datetime import UTC, datetime, timedelta
from itertools import dropwhile

from bot.core.context import UnitOfWork
from bot.core.jobs import PRUNED, job, successor
from bot.features.ai.internal import budget
from bot.features.facts import jobs as facts
from bot.features.forecasts.internal.outcomes import RESOLVED
from bot.store.database import Transaction
from bot.store.repositories.jobs import Job
from bot.store.repositories.pruning import Key
from domain.uploads import Stage

PRUNE = "prune"
DAY = timedelta(days=1)

# Telegram and Slack deliver again for a day at most. After an idle week Telegram's ids start
# anew, so an older key could be taken for a new message's.
RECEIPTS = 3 * DAY
# The keys of jobs and notices name a day, a week or a revision, which is past by then.
KEYS = 7 * DAY
# Long enough to come back from a holiday to one's question and its buttons.
CONVERSATIONS = TOKENS = 90 * DAY
SHARED_TOKENS = 365 * DAY  # under a channel's notice, which may be pinned
# An upload normally sees to its own end, but only while its platform is being served.
UPLOADS = 30 * DAY

# That a result never reached someone is remembered, so that they are not told of its reversal.
UNTOLD = f"{RESOLVED}:"


def plan(tx: Transaction, at: datetime) -> None:
    """Plan the round of that day, unless it has been planned. Each round plans the next."""
    tx.jobs.add(PRUNE, 0, str(at.astimezone(UTC).date()), at)


def _uploads(tx: Transaction, _after: Key | None, now: datetime) -> Key | None:
    upload = tx.uploads.get(tx.pruning.abandoned_upload(now - UPLOADS) or 0)
    if upload is None:
        return None
    # Discarded first, so that no worker can reveal a batch that is partly deleted.
    tx.uploads.move(upload, Stage.DISCARDED, upload.due_at)
    if not tx.imported.clear_some(upload.id):
        tx.uploads.remove(upload.id)
    return upload.id


def _ai_calls(tx: Transaction, _after: Key | None, now: datetime) -> None:
    budget.prune(tx, now)


# Each takes one short step from a key, and returns the key to go on from, or None at the end.
STEPS: dict[str, Callable[[Transaction, Key | None, datetime], Key | None]] = {
    "receipts": lambda tx, after, now: tx.pruning.receipts(after, now - RECEIPTS),
    "letters": lambda tx, after, now: tx.pruning.entries(after, now - DAY, now - KEYS, UNTOLD),
    "jobs": lambda tx, after, now: tx.pruning.jobs(after, now - KEYS, PRUNED),
    "tokens": lambda tx, after, now: tx.pruning.tokens(after, now - TOKENS, now - SHARED_TOKENS),
    "conversations": lambda tx, after, now: tx.pruning.conversations(after, now - CONVERSATIONS),
    "links": lambda tx, after, now: tx.pruning.links(after, now - DAY),
    "credentials": lambda tx, after, now: tx.pruning.credentials(after, now),
    "requests": lambda tx, after, now: tx.pruning.requests(after, now - RECEIPTS),
    "uploads": _uploads,
    "ai calls": _ai_calls,
    "rates": lambda tx, after, now: tx.pruning.rates(after, now - timedelta(minutes=1)),
}


REST = timedelta(seconds=0.5)  # between steps, for everyone else's writes


@job(PRUNE)
def prune(work: UnitOfWork, due: Job) -> None:
    after = due.details.get("after")
    first = due.details.get("step", next(iter(STEPS)))
    for step in dropwhile(lambda name: name != first, STEPS):
        after = STEPS[step](work.tx, after, work.now)
        if after is not None:
            work.tx.jobs.add(PRUNE, 0, f"after-{due.id}", work.now + REST, step=step, after=after)
            return
    plan(work.tx, work.now + DAY)
    facts.plan(work)  # here, since this is the one job that every installation has


@successor(PRUNE)
def next_pruning(work: UnitOfWork, _due: Job) -> None:
    plan(work.tx, work.now + DAY)
