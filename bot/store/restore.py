"""Loads a backup at its own schema and upgrades it, all in one transaction."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import sqlalchemy as sa

from bot.ports import SetupError
from bot.store import visiting
from bot.store.backup import file_engine, refuse_live_file
from bot.store.copying import VERSION_TABLE, copy_all, tables_in
from bot.store.engines import SETTING, connect
from bot.store.migrate import changing_schema, revision_of, revisions, upgrade, use_wal
from bot.store.questions import BANK_KEY
from bot.store.tables import metadata
from bot.store.visiting import Contents, count

SQLITE_HEADER = b"SQLite format 3\0"
LOCK_WAIT = "15s"
# What a start fills before anybody has spoken: the bank, the feeds' questions and their jobs.
FILLED_BY_A_START = {
    *("counter", "feed_question", "job", "option", "outcome"),
    *("question", "resolution", "space", "tag"),
}


def restore(url: str, path: Path) -> Contents:
    """Fill an empty database, or raise `SetupError` and leave it as it was."""
    live = visiting.file_of(url)
    refuse_live_file(live, path)
    with (
        _opened(path) as (source, revision),
        visiting.connected(_target(url, live), f"Nothing was restored into {SETTING}") as target,
    ):
        if live:
            _require_empty(target)  # before its journal's mode is touched
            target.rollback()
            use_wal(target)
        with changing_schema(target):
            _clear(target)
            upgrade(target, revision)
            if _layout(source) != _layout(target):
                raise _foreign(path)
            copy_all(source, target)
            upgrade(target)
            if not live:
                _analyse(target)
            return visiting.contents(target, revisions()[-1])


@contextmanager
def _opened(path: Path) -> Iterator[tuple[sa.Connection, str]]:
    try:
        with path.open("rb") as file:
            header, size = file.read(len(SQLITE_HEADER)), path.stat().st_size
    except OSError as error:
        raise SetupError(f"{path} cannot be read: {error.strerror}.") from None
    if header != SQLITE_HEADER:
        raise _foreign(path)
    damaged = f"{path} is cut short or damaged, so nothing was restored"
    with visiting.connected(file_engine(path), damaged) as source:
        visiting.freeze(source)
        # SQLite itself would read the missing end of a last page as zeros.
        whole = size % source.exec_driver_sql("PRAGMA page_size").scalar_one() == 0
        if not whole or source.exec_driver_sql("PRAGMA quick_check(1)").scalar() != "ok":
            raise SetupError(f"{damaged}.")
        ours = {VERSION_TABLE, "answer"} <= set(sa.inspect(source).get_table_names())
        revision = revision_of(source) if ours and count(source, VERSION_TABLE) == 1 else None
        if revision is None:
            raise _foreign(path)
        if revision not in revisions():
            raise SetupError(
                f"{path} was made by a newer Likelier (schema {revision}). Upgrade Likelier first."
            )
        yield source, revision


def _target(url: str, live: Path | None) -> sa.Engine:
    try:
        if live and not live.exists():
            live.touch(0o600)
    except OSError as error:
        raise SetupError(f"The database in {SETTING} cannot be made: {error.strerror}.") from None
    return connect(url)


def _clear(target: sa.Connection) -> None:
    """Drop what a first start has made."""
    tables = sa.MetaData()
    tables.reflect(target)
    if target.dialect.name != "sqlite" and tables.tables:
        # Once without locks, which would hold up a bot that is running on it.
        _require_empty(target)
        target.exec_driver_sql(f"SET LOCAL lock_timeout = '{LOCK_WAIT}'")
        target.exec_driver_sql(f"LOCK TABLE {_listed(target)}")
    _require_empty(target)
    tables.drop_all(target)


def _require_empty(target: sa.Connection) -> None:
    if not _is_empty(target):
        raise SetupError(
            f"The database in {SETTING} is not empty, so nothing was restored. "
            "Point that setting at a new database."
        )


def _is_empty(target: sa.Connection) -> bool:
    names = set(sa.inspect(target).get_table_names()) - {VERSION_TABLE}
    if not names:
        return True
    if revision_of(target) not in revisions() or not {"space", "question"} <= names:
        return False
    if not names <= metadata.tables.keys():
        return False
    for name in names - FILLED_BY_A_START:
        if target.execute(sa.select(1).select_from(sa.table(name)).limit(1)).first():
            return False
    # People who have been forgotten leave their channels and questions behind.
    asked = [~sa.func.coalesce(sa.column("source_key"), "").startswith(BANK_KEY)]
    if "feed_question" in names:
        from_feeds = sa.table("feed_question", sa.column("question_id"))
        asked.append(sa.column("id").not_in(from_feeds.select()))
    return count(target, "space") <= 1 and not count(target, "question", *asked)


def _analyse(target: sa.Connection) -> None:
    """Until PostgreSQL has looked at the new rows, it plans every query for empty tables."""
    target.exec_driver_sql(f"ANALYZE {_listed(target)}")


def _listed(target: sa.Connection) -> str:
    quote = target.dialect.identifier_preparer.quote
    return ", ".join(map(quote, sa.inspect(target).get_table_names()))


def _layout(connection: sa.Connection) -> dict[str, set[str]]:
    return {table.name: set(table.c.keys()) for table in tables_in(connection)}


def _foreign(path: Path) -> SetupError:
    return SetupError(f"{path} is not a backup of Likelier, so nothing was restored.")
