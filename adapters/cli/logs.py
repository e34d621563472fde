"""Logging to standard error, with no tokens and none of what people have typed."""

import logging
import re
import sys
import threading
import traceback
from collections.abc import Iterable, Iterator
from copy import copy
from dataclasses import dataclass
from types import TracebackType
from typing import Any
from urllib.parse import parse_qs, unquote

# Shapes as well as known values, for tokens that reach us some other way than the settings.
_SHAPES = (
    r"\d{5,}(?::|%3A)[\w-]{30,}",
    r"x(?:ox[a-z]|app)-[\w-]+",
    r"https://hooks\.slack\.com/\S+",
    r"\bsk-[\w-]{16,}",
    r"\blk_\w{16,}",
    r"(?<=Bearer )[\w.~+/=-]{8,}",
    r"(?i:(?<=secret-token: )|(?<=password=)|(?<=ticket=)|(?<=client_secret=))[^\s&'\"]+",
    r"(?<=://)[^\s/:@]*:\S+(?=@)",  # a user and password in a URL
    r"(?<= exception=).*",  # asyncio quotes the fault of a task that nobody waited for
)
SHORTEST_SECRET = 6
CHATTY = ("alembic", "apscheduler", "httpx", "httpcore", "uvicorn", "mcp", "openai")

# Any other fault may quote the text that it choked on, so only its kind and place are logged.
_TELLING_KINDS = (AttributeError, ImportError, NameError, OSError, RecursionError)
_TELLING_MODULES = ("bot.ports", "bot.store.engine.errors", "psycopg", "sqlalchemy", "sqlite3")
_QUOTED_VALUE = re.compile(r"(?<=: )[\"'].*")
_FRAME = re.compile(r'^  File ".*", line \d+, in .*$', re.MULTILINE)

IN_FULL = 3  # lines of one kind, before the rest are counted
EVERY_SECONDS = 60.0
FORGET_SECONDS = 600.0


class Redacting(logging.Formatter):
    def __init__(self, secrets: Iterable[str]) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")
        known = {part for each in secrets for part in _parts(each) if len(part) >= SHORTEST_SECRET}
        longest_first = sorted(known, key=len, reverse=True)
        self._secret = re.compile("|".join([*map(re.escape, longest_first), *_SHAPES]))

    def blot(self, text: str) -> str:
        return self._secret.sub("[secret]", text)

    def format(self, record: logging.LogRecord) -> str:
        record = copy(record)
        record.exc_text = None  # another handler may have left its own wording
        return self.blot(super().format(record))

    def formatException(self, ei: Any) -> str:
        return "\n".join(_traced(ei[1], set()))


def start_logging(secrets: Iterable[str], level: int) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(Redacting(secrets))
    logging.basicConfig(level=level, handlers=[handler], force=True)
    for name in CHATTY:
        logging.getLogger(name).setLevel(logging.WARNING)
    # These would otherwise be printed as they are.
    sys.excepthook = _log_uncaught
    threading.excepthook = lambda hook: _log_uncaught(hook.exc_type, hook.exc_value, None)


@dataclass
class _Run:
    shown_at: float
    shown: int = 0
    left_out: int = 0


class Repeats(logging.Filter):
    """Lets a warning or an error that keeps coming through once a minute, with its count."""

    def __init__(self) -> None:
        super().__init__()
        self._runs: dict[tuple[str, int], _Run] = {}

    def filter(self, record: logging.LogRecord) -> bool:
        # Somebody has been given a fault's reference, and it must be there to look up.
        if record.levelno < logging.WARNING or str(record.msg).startswith("Fault "):
            return True
        now, kind = record.created, (record.pathname, record.lineno)
        run = self._runs.setdefault(kind, _Run(now))
        if now - run.shown_at > FORGET_SECONDS:
            run.shown = 0
        if run.shown >= IN_FULL and now - run.shown_at < EVERY_SECONDS:
            run.left_out += 1
            return False
        if run.left_out:
            record.msg = f"{record.msg} ({run.left_out} more like it were left out)"
        run.shown, run.shown_at, run.left_out = run.shown + 1, now, 0
        return True


def _log_uncaught(
    _kind: type[BaseException], error: BaseException | None, _trace: TracebackType | None
) -> None:
    logging.getLogger("likelier").critical("An unexpected fault", exc_info=error)


def _parts(secret: str) -> Iterator[str]:
    """A secret; and if it is a URL, its password as typed and as meant."""
    yield secret.strip()
    passwords = parse_qs(secret.partition("?")[2]).get("password", [])
    if found := re.search(r"://[^:/@]*:(.*)@", secret):
        # After a bare @ in it, the driver takes the rest for the host, and names that.
        passwords += [found[1], unquote(found[1]), *found[1].split("@")]
    # The usual name of the user and of the database is no secret, even as the password too.
    yield from (each for each in passwords if each not in ("likelier", "postgres"))


def _traced(error: BaseException | None, seen: set[int]) -> Iterator[str]:
    if error is None or id(error) in seen:
        return
    seen.add(id(error))
    if type(error).__name__ == "_RemoteTraceback":  # the worker process's, as one text
        yield from _FRAME.findall(str(error))
        return
    earlier = error.__cause__ if error.__suppress_context__ else error.__context__
    for each in (earlier, *(error.exceptions if isinstance(error, BaseExceptionGroup) else ())):
        yield from _traced(each, seen)
    yield "Traceback (most recent call last):"
    yield from (frame.rstrip() for frame in traceback.format_tb(error.__traceback__))
    name = type(error).__qualname__
    if isinstance(error, _TELLING_KINDS) or type(error).__module__.startswith(_TELLING_MODULES):
        name += ": " + _QUOTED_VALUE.sub("…", str(error).strip().partition("\n")[0])
    yield name
