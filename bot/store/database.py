"""Transactions, on SQLite or PostgreSQL."""

import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from functools import partial
from typing import Any, Generic, TypeVar, cast

import sqlalchemy as sa
from sqlalchemy.exc import SQLAlchemyError

from bot.ports.errors import SetupError
from bot.store.engine.connections import CONNECTIONS, SETTING, connect
from bot.store.engine.errors import (
    ReadOnlyError,
    RolledBackError,
    UnavailableError,
    first_line,
    translated,
)
from bot.store.engine.group_commit import GroupCommit, Rollback
from bot.store.maintenance.scrubbing import scrub
from bot.store.repositories.ai import AiWork
from bot.store.repositories.answers import Answers
from bot.store.repositories.assignments import Assignments
from bot.store.repositories.audits import Audits
from bot.store.repositories.base import Table
from bot.store.repositories.callers import Callers
from bot.store.repositories.cards import Cards
from bot.store.repositories.conversations import Conversations
from bot.store.repositories.course import Course
from bot.store.repositories.credentials import Credentials
from bot.store.repositories.crowds import Crowds
from bot.store.repositories.drills import Drills
from bot.store.repositories.feeds import Feeds
from bot.store.repositories.groups import AllSeries, Groups, Markets
from bot.store.repositories.imported import Imported
from bot.store.repositories.installations import Installations
from bot.store.repositories.jobs import Jobs
from bot.store.repositories.moderation import Acts, Proposals
from bot.store.repositories.outbox import OutboxEntries
from bot.store.repositories.people import People
from bot.store.repositories.person_data import PersonData
from bot.store.repositories.positions import Positions
from bot.store.repositories.pruning import Pruning
from bot.store.repositories.questions import Questions
from bot.store.repositories.rates import Rates
from bot.store.repositories.receipts import Receipts
from bot.store.repositories.reported import Reported
from bot.store.repositories.scores import Scores
from bot.store.repositories.search import Search
from bot.store.repositories.spaces import Spaces
from bot.store.repositories.training import Training
from bot.store.repositories.uploads import Uploads

T = TypeVar("T")
TRIES = 4
WRITERS = 4  # on PostgreSQL. More threads spend their time passing the interpreter around.


class _Lazy(Generic[T]):
    """Made when it is first used, since most transactions need few."""

    def __init__(self, make: Callable[[sa.Connection], T]) -> None:
        self._make = make

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name

    def __get__(self, tx: "Transaction", owner: type) -> T:
        part = vars(tx)[self._name] = self._make(tx._connection)
        return part


class Transaction:
    people = _Lazy(People)
    credentials = _Lazy(Credentials)
    spaces = _Lazy(Spaces)
    questions = _Lazy(Questions)
    search = _Lazy(Search)
    answers = _Lazy(Answers)
    crowds = _Lazy(Crowds)
    reported = _Lazy(Reported)
    scores = _Lazy(Scores)
    acts = _Lazy(Acts)
    conversations = _Lazy(Conversations)
    cards = _Lazy(Cards)
    proposals = _Lazy(Proposals)
    training = _Lazy(Training)
    assignments = _Lazy(Assignments)
    callers = _Lazy(Callers)
    receipts = _Lazy(Receipts)
    positions = _Lazy(Positions)
    person_data = _Lazy(PersonData)
    installations = _Lazy(Installations)
    feeds = _Lazy(Feeds)
    uploads = _Lazy(Uploads)
    imported = _Lazy(Imported)
    drills = _Lazy(Drills)
    course = _Lazy(Course)
    groups = _Lazy(Groups)
    series = _Lazy(AllSeries)
    markets = _Lazy(Markets)
    ai = _Lazy(AiWork)
    audits = _Lazy(Audits)
    pruning = _Lazy(Pruning)
    rates = _Lazy(Rates)
    jobs = _Lazy(Jobs)
    outbox = _Lazy(OutboxEntries)

    def __init__(self, connection: sa.Connection, *, unsaved: bool = False) -> None:
        self._connection = connection
        self.is_sqlite = connection.dialect.name == "sqlite"
        # Writes are failing, so a command that only shows something must do without them.
        self.unsaved = unsaved
        self.discarded = False

    def table(self, table: sa.Table) -> Table:
        return Table(self._connection, table)

    def discard(self) -> None:
        """Roll back at the end, and return the result all the same."""
        self.discarded = True


class Store:
    """Opens a database and brings its schema up to date, or raises `SetupError`.

    A transaction raises `UnavailableError` while the database cannot work. Its `work` may be run
    more than once, so it must have no effect elsewhere.
    """

    def __init__(self, url: str, *, upgrade: bool = True) -> None:
        self.url = url
        self._engine = connect(url)
        self._reader = connect(url, only_reads=True)
        self._sqlite = self._engine.dialect.name == "sqlite"
        # SQLite has one writer, and waiting on a lock is fairer than its sleep-and-retry.
        self._write_lock: AbstractContextManager[Any] = (
            threading.Lock() if self._sqlite else nullcontext()
        )
        self._group_commit = GroupCommit(self._writing)
        # Separate pools, so that writers waiting for a lock cannot keep the readers out.
        self._readers = ThreadPoolExecutor(CONNECTIONS, "reader")
        self._writers = ThreadPoolExecutor(WRITERS, "writer")
        try:
            if upgrade:
                from bot.store.maintenance.migrate import (
                    migrate,  # the worker process needs no Alembic
                )

                migrate(self._engine)
        except SQLAlchemyError as error:
            self.close()
            cause = first_line(error)
            raise SetupError(f"The database in {SETTING} cannot be opened: {cause}") from None
        except SetupError:
            self.close()
            raise

    @property
    def is_shared(self) -> bool:
        """Whether several servers may be using it, and so its writers have no one lock."""
        return not self._sqlite

    def read(self, work: Callable[[Transaction], T]) -> T:
        """Run `work` on one consistent view of the data, taking no write lock."""
        return self._transact(work, partial(self._begin, writes=False))

    def write(self, work: Callable[[Transaction], T]) -> T:
        """Run `work` and commit. Any exception rolls it back."""
        return self._transact(work, self._writing)

    def _transact(
        self,
        work: Callable[[Transaction], T],
        begin: Callable[[], AbstractContextManager[sa.Connection]],
    ) -> T:
        for _ in range(TRIES):
            try:
                with suppress(RolledBackError), begin() as connection:
                    return _apply(work, connection)
            except Rollback as rollback:
                return cast(T, rollback.result)
        raise UnavailableError("the transaction kept being rolled back")

    def read_unsaved(
        self, supposing: Sequence[Callable[[Transaction], object]], work: Callable[[Transaction], T]
    ) -> T:
        """Read as if those writes had been made. Any write by `work` raises `ReadOnlyError`.

        They are rolled back, and a full disk is seldom felt before the commit.
        """
        with self._translating():
            if not supposing:
                with self._begin(writes=False) as connection:
                    return work(Transaction(connection, unsaved=True))
            with self._writing() as connection:
                for write in supposing:
                    write(Transaction(connection))
                with self._refusing_writes(connection):
                    result = work(Transaction(connection, unsaved=True))
                connection.rollback()
                return result

    def require_writable(self) -> None:
        """Raise `SetupError` if it is read-only. Any other trouble may pass."""
        try:
            self.write(lambda tx: tx.jobs.remove(0))  # there is no such job
        except ReadOnlyError:
            cure = "Check who owns the file and its folder" if self._sqlite else "Name the primary"
            raise SetupError(f"The database in {SETTING} is read-only. {cure}.") from None
        except UnavailableError:
            pass

    def scrub(self) -> None:
        """Leave nothing that was deleted in SQLite's files. Writers wait meanwhile."""
        if self._sqlite:
            with self._write_lock, self._translating(), self._engine.connect() as connection:
                scrub(connection)

    def read_soon(self, work: Callable[[Transaction], T]) -> Future[T]:
        """`read`, on another thread."""
        return self._readers.submit(self.read, work)

    def write_soon(self, work: Callable[[Transaction], T]) -> Future[T]:
        """`write`, on another thread. PostgreSQL shares commits by itself."""
        if self._sqlite:
            return self._group_commit.submit(partial(_apply, work))
        return self._writers.submit(self.write, work)

    def close(self) -> None:
        self._group_commit.close()
        for threads, engine in ((self._readers, self._reader), (self._writers, self._engine)):
            threads.shutdown(cancel_futures=True)
            engine.dispose()

    @contextmanager
    def _refusing_writes(self, connection: sa.Connection) -> Iterator[None]:
        connection.exec_driver_sql(
            "PRAGMA query_only=1" if self._sqlite else "SET TRANSACTION READ ONLY"
        )
        try:
            yield
        finally:
            if self._sqlite:
                connection.exec_driver_sql("PRAGMA query_only=0")

    @contextmanager
    def _translating(self) -> Iterator[None]:
        try:
            yield
        except SQLAlchemyError as error:
            if ours := translated(error, writes=True, committing=False):
                raise ours from None
            raise

    @contextmanager
    def _writing(self) -> Iterator[sa.Connection]:
        with self._write_lock, self._begin(writes=True) as connection:
            yield connection

    @contextmanager
    def _begin(self, *, writes: bool) -> Iterator[sa.Connection]:
        committing = False
        try:
            with (self._engine if writes else self._reader).connect() as connection:
                connection.begin()
                if self._sqlite:
                    connection.exec_driver_sql("BEGIN IMMEDIATE" if writes else "BEGIN")
                yield connection
                committing = True
                connection.commit()
        except SQLAlchemyError as error:
            if ours := translated(error, writes=writes, committing=committing):
                raise ours from None
            raise


def _apply(work: Callable[[Transaction], T], connection: sa.Connection) -> T:
    result = work(tx := Transaction(connection))
    if tx.discarded:
        raise Rollback(result)
    return result
