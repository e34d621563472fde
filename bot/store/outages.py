"""Tells a database that is away or full, which time may mend, from a fault of our own."""

from sqlalchemy import exc

_SQLITE = ("BUSY", "LOCKED", "FULL", "IOERR", "CANTOPEN", "READONLY", "NOMEM", "PROTOCOL")
# Connections, a read-only standby, clashing writers, resources, locks, shutdowns, the disk.
_POSTGRES = ("08", "25006", "40", "53", "55P03", "57", "58")


def is_outage(error: BaseException) -> bool:
    if isinstance(error, exc.TimeoutError):  # no connection was free
        return True
    if not isinstance(error, exc.DBAPIError):
        return False
    if name := getattr(error.orig, "sqlite_errorname", None):
        return bool(name.removeprefix("SQLITE_").startswith(_SQLITE))
    if state := getattr(error.orig, "sqlstate", None):
        return error.connection_invalidated or bool(state.startswith(_POSTGRES))
    return error.connection_invalidated or isinstance(error, exc.OperationalError)


def cause(error: BaseException) -> str:
    """The driver's first line, which holds no statement and no parameters."""
    lines = str(getattr(error, "orig", error)).strip().splitlines()
    return lines[0] if lines else type(error).__name__
