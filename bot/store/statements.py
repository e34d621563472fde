"""Runs the commonest statements straight on the driver, and remembers what they found.

SQLAlchemy still writes the SQL and converts the values. Its work around each execution, which
costs ten times what SQLite's does, is done once.
"""

from collections import namedtuple
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any, cast
from weakref import WeakKeyDictionary

import sqlalchemy as sa
from sqlalchemy.exc import DBAPIError
from sqlalchemy.sql.compiler import SQLCompiler

Convert = Callable[[Any], Any] | None
MOST_REMEMBERED = 100  # so that a walk over thousands of people does not keep them all
MOST_ROWS_KEPT = 20  # a cursor with a longer result is let go
_memories = WeakKeyDictionary[sa.Connection, dict[frozenset[str], dict[Any, Any]]]()


class Statement:
    """Make one at import, or behind a cache. It takes no list as a parameter.

    After a lock everything is read afresh, unless it is said to guard only one table.
    """

    def __init__(self, clause: Any, *, guards: sa.Table | None = None) -> None:
        self._clause = clause
        self._guards = guards
        self._plans: dict[tuple[str, ...], _Plan] = {}

    def run(self, connection: sa.Connection, values: Mapping[str, Any]) -> Sequence[Any]:
        """Return the rows, which act like SQLAlchemy's. Their values must not be changed."""
        shape = (connection.dialect.name, *values)
        if (plan := self._plans.get(shape)) is None:
            plan = self._plans[shape] = _Plan(
                self._clause, connection.dialect, list(values), self._guards
            )
        return plan.run(connection, values)


class _Plan:
    def __init__(
        self, clause: Any, dialect: sa.Dialect, names: list[str], guards: sa.Table | None
    ) -> None:
        compiled = cast(SQLCompiler, clause.compile(dialect=dialect, column_keys=names))
        self._dialect = dialect
        self._sql = compiled.string
        self._fixed = {
            name: bind.effective_value
            for bind, name in compiled.bind_names.items()
            if not bind.required
        }
        self._fixed |= {each.name: cast(Any, each.default).arg for each in compiled.insert_prefetch}
        self._binds: list[tuple[str, Convert]] = [
            (name, compiled.binds[name].type.dialect_impl(dialect).bind_processor(dialect))
            for name in compiled.positiontup or compiled.bind_names.values()
        ]
        self._columns = list(clause.exported_columns)
        self._row: Any = None
        self._converts: list[tuple[int, Callable[[Any], Any]]] = []
        self._only_reads = _only_reads(self._sql)
        # A lock may have waited for somebody's changes, and a deletion may cascade.
        changes = clause.table if clause.is_insert or clause.is_update else guards
        self._changes = None if changes is None else changes.name
        tables = sa.sql.util.find_tables(clause, include_crud=True)
        self._rests_on = frozenset(each.name for each in tables)
        # A cursor holds its last values and result, which must not be somebody's file.
        files = any(isinstance(each.type, sa.LargeBinary) for table in tables for each in table.c)
        self._keeps_cursor = dialect.name == "postgresql" and not files

    def run(self, connection: sa.Connection, values: Mapping[str, Any]) -> Sequence[Any]:
        if not self._only_reads:
            forget(connection, self._changes)
            return self._execute(connection, values)
        found, asked = memory(connection, self._rests_on), (self, *values.values())
        if (rows := found.get(asked)) is None:
            rows = found[asked] = self._execute(connection, values)
        return cast(Sequence[Any], rows)

    def _execute(self, connection: sa.Connection, values: Mapping[str, Any]) -> Sequence[Any]:
        given = {**self._fixed, **values}
        bound: Any = [
            convert(given[name]) if convert else given[name] for name, convert in self._binds
        ]
        if not self._dialect.positional:
            bound = {name: value for (name, _), value in zip(self._binds, bound, strict=True)}
        cursor = run_on_driver(connection, self._sql, bound, keep=self._keeps_cursor)
        if not self._columns:
            return ()
        if self._row is None:
            self._describe(cursor.description)
        try:
            return tuple(map(self._converted if self._converts else self._row, cursor.fetchall()))
        except self._dialect.loaded_dbapi.Error as error:
            raise _wrapped(connection, self._sql, error) from error

    def _converted(self, raw: Sequence[Any]) -> Any:
        cells = list(raw)
        for at, convert in self._converts:
            cells[at] = convert(cells[at])
        return self._row(cells)

    def _describe(self, description: Sequence[Any]) -> None:
        dialect = self._dialect
        converts = [
            column.type.dialect_impl(dialect).result_processor(dialect, described[1])
            for column, described in zip(self._columns, description, strict=True)
        ]
        self._converts = [(at, each) for at, each in enumerate(converts) if each]
        fields = namedtuple("Row", [each[0] for each in description], rename=True)  # type: ignore[misc]
        row = type("Row", (fields,), {"__slots__": (), "_mapping": property(fields._asdict)})
        self._row = partial(tuple.__new__, row)


def run_on_driver(
    connection: sa.Connection, sql: str, values: Any = (), *, keep: bool = False
) -> Any:
    """Return the cursor, which with `keep` is used again. Errors are SQLAlchemy's."""
    pooled = connection.connection
    driver: Any = pooled.dbapi_connection
    try:
        if not keep:
            return driver.execute(sql, values)
        # psycopg works out its conversions once for each cursor, if its statement stays the same.
        cursors = pooled.info.setdefault("cursors", {})
        cursor = cursors.pop(sql, None) or driver.cursor()
        cursor.execute(sql, values)
        if cursor.rowcount <= MOST_ROWS_KEPT:
            cursors[sql] = cursor
        return cursor
    except connection.dialect.loaded_dbapi.Error as error:
        raise _wrapped(connection, sql, error) from error


def memory(connection: sa.Connection, tables: frozenset[str]) -> dict[Any, Any]:
    """Where to keep what was read from those tables, until the transaction changes one."""
    if (remembered := _memories.get(connection)) is None:
        remembered = _memories[connection] = {}
    if (found := remembered.get(tables)) is None or len(found) > MOST_REMEMBERED:
        found = remembered[tables] = {}
    return found


def forget(connection: sa.Connection, table: str | None = None) -> None:
    """Drop what rests on that table, or with None everything."""
    if table is None:
        _memories.pop(connection, None)
    elif remembered := _memories.get(connection):
        for tables in [each for each in remembered if table in each]:
            del remembered[tables]


def forget_on_changes(engine: sa.Engine) -> None:
    @sa.event.listens_for(engine, "before_cursor_execute")
    def _seen(connection: sa.Connection, _cursor: Any, sql: str, *_: Any) -> None:
        if not _only_reads(sql):
            forget(connection)


def _only_reads(sql: str) -> bool:
    return sql.startswith("SELECT") and " FOR " not in sql and "advisory" not in sql


def _wrapped(connection: sa.Connection, sql: str, error: Any) -> Exception:
    dialect = connection.dialect
    if dialect.is_disconnect(error, connection.connection, None):
        connection.invalidate(error)
    kind = dialect.loaded_dbapi.Error
    return cast(Exception, DBAPIError.instance(sql, None, error, kind, hide_parameters=True))
