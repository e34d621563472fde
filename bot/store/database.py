"""Connections and transactions, on SQLite or PostgreSQL."""

import threading
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from pathlib import Path
from typing import Any, TypeVar

import sqlalchemy as sa
from sqlalchemy.exc import ArgumentError, DBAPIError, SQLAlchemyError

from bot.ports import SetupError
from bot.store.acts import Acts
from bot.store.ai import AiWork
from bot.store.answers import Answers
from bot.store.assignments import Assignments
from bot.store.audits import Audits
from bot.store.belongings import Belongings
from bot.store.cards import Cards
from bot.store.conversations import Conversations
from bot.store.drills import Drills
from bot.store.feeds import Feeds
from bot.store.imported import Imported
from bot.store.installations import Installations
from bot.store.jobs import Jobs
from bot.store.links import Links
from bot.store.migrate import migrate
from bot.store.outbox import Outbox
from bot.store.people import People
from bot.store.proposals import Proposals
from bot.store.pruning import Pruning
from bot.store.questions import Questions
from bot.store.scores import Scores
from bot.store.search import Search
from bot.store.spaces import Spaces
from bot.store.training import Training
from bot.store.uploads import Uploads

T = TypeVar("T")
SETTING = "LIKELIER_DATABASE_URL"
BUSY_SECONDS = 15
DEADLOCK = "40P01"
TRIES = 4


class Transaction:
    def __init__(self, connection: sa.Connection) -> None:
        self.people = People(connection)
        self.spaces = Spaces(connection)
        self.questions = Questions(connection)
        self.search = Search(connection)
        self.answers = Answers(connection)
        self.scores = Scores(connection)
        self.acts = Acts(connection)
        self.conversations = Conversations(connection)
        self.cards = Cards(connection)
        self.proposals = Proposals(connection)
        self.training = Training(connection)
        self.assignments = Assignments(connection)
        self.links = Links(connection)
        self.belongings = Belongings(connection)
        self.installations = Installations(connection)
        self.feeds = Feeds(connection)
        self.uploads = Uploads(connection)
        self.imported = Imported(connection)
        self.drills = Drills(connection)
        self.ai = AiWork(connection)
        self.audits = Audits(connection)
        self.pruning = Pruning(connection)
        self.jobs = Jobs(connection)
        self.outbox = Outbox(connection)


class Store:
    """Opens a database and brings its schema up to date, or raises `SetupError`."""

    def __init__(self, url: str) -> None:
        self._engine = _engine(url)
        # SQLite has one writer, and waiting on a lock is fairer than its sleep-and-retry.
        sqlite = self._engine.dialect.name == "sqlite"
        self._writer: AbstractContextManager[Any] = threading.Lock() if sqlite else nullcontext()
        try:
            migrate(self._engine)
        except SQLAlchemyError as error:
            self.close()
            cause = str(getattr(error, "orig", error)).strip().splitlines()[0]
            raise SetupError(f"The database in {SETTING} cannot be opened: {cause}") from None
        except SetupError:
            self.close()
            raise

    def read(self, work: Callable[[Transaction], T]) -> T:
        """Run `work` on one consistent view of the data, taking no write lock."""
        with self._begin(writes=False) as tx:
            return work(tx)

    def write(self, work: Callable[[Transaction], T]) -> T:
        """Run `work` and commit. Any exception rolls it back; a deadlock runs it again."""
        tries = 1
        while True:
            try:
                with self._writer, self._begin(writes=True) as tx:
                    return work(tx)
            except DBAPIError as error:
                if getattr(error.orig, "sqlstate", None) != DEADLOCK or tries == TRIES:
                    raise
                tries += 1

    def close(self) -> None:
        self._engine.dispose()

    @contextmanager
    def _begin(self, *, writes: bool) -> Iterator[Transaction]:
        with self._engine.connect() as connection:
            if connection.dialect.name == "sqlite":
                connection.exec_driver_sql(f"PRAGMA query_only={int(not writes)}")
                connection.exec_driver_sql("BEGIN IMMEDIATE" if writes else "BEGIN")
            elif not writes:
                connection.execution_options(
                    isolation_level="REPEATABLE READ", postgresql_readonly=True
                )
            yield Transaction(connection)
            connection.commit()


def _engine(text: str) -> sa.Engine:
    try:
        url = sa.make_url(text)
    except (ArgumentError, ValueError):
        raise SetupError(f"{SETTING} is not a URL such as sqlite:///likelier.db.") from None
    # Parameters are hidden from error texts, because logs must hold no answers.
    options: dict[str, Any] = {"hide_parameters": True, "pool_size": 8, "max_overflow": 24}
    backend = url.get_backend_name()
    if backend in ("postgres", "postgresql"):
        url = url.set(drivername="postgresql+psycopg")
        try:
            return sa.create_engine(url, pool_pre_ping=True, **options)
        except ImportError:
            raise SetupError(
                f'{SETTING} names PostgreSQL: install the extra with pip install ".[postgres]".'
            ) from None
    if backend != "sqlite":
        raise SetupError(f"{SETTING} must name an SQLite or a PostgreSQL database.")
    if not url.database or url.database == ":memory:":
        raise SetupError(f"{SETTING} must name a file, such as sqlite:///likelier.db.")
    try:
        Path(url.database).parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise SetupError(f"The folder in {SETTING} cannot be made: {error.strerror}.") from None
    # With no isolation level the driver starts no transactions, so ours can be IMMEDIATE.
    driver = {"timeout": BUSY_SECONDS, "isolation_level": None}
    engine = sa.create_engine(url.set(drivername="sqlite"), connect_args=driver, **options)
    sa.event.listen(engine, "connect", _configure_sqlite)
    return engine


def _configure_sqlite(connection: Any, _record: Any) -> None:
    connection.execute("PRAGMA synchronous=FULL")
    connection.execute("PRAGMA foreign_keys=ON")
    connection.execute("PRAGMA secure_delete=ON")  # what /forgetme deletes leaves the file
