"""One GET at a time, with its limits, and what each kind of failure means."""

import asyncio
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from importlib.metadata import version

import httpx

from bot.ports.chat import Clock
from bot.ports.errors import TransientError
from bot.ports.feeds import NoFigureError

# For the whole exchange: httpx's own limits are per read, which a trickle never trips.
TIMEOUT_SECONDS = 30.0
MOST_BYTES = 10_000_000
MOST_REDIRECTS = 3
# Wikimedia turns clients away with 403 as well as 429.
BACK_OFF_ON = (403, 408, 429)


class Web:
    """`root` replaces every feed's own host. `contact` tells the services who runs this bot."""

    def __init__(
        self,
        root: str | None,
        contact: str | None,
        clock: Clock,
        seconds: float = TIMEOUT_SECONDS,
        *,
        redirects: bool = True,
    ) -> None:
        self._redirects = redirects
        self._root = root and root.rstrip("/")
        self.contact = contact
        self._clock = clock
        self._seconds = seconds
        self._client: httpx.AsyncClient | None = None

    async def get(self, host: str, request: str) -> str:
        try:
            async with (
                asyncio.timeout(self._seconds),
                self._opened().stream("GET", (self._root or host) + request) as response,
            ):
                self._require_success(response)
                return await _text(response)
        except (TimeoutError, httpx.TimeoutException):
            raise TransientError(f"no reply within {self._seconds:g} seconds") from None
        except httpx.HTTPError as error:
            raise TransientError(f"the connection failed ({type(error).__name__})") from None

    async def aclose(self) -> None:
        if self._client:
            await self._client.aclose()

    def _opened(self) -> httpx.AsyncClient:
        # Made at first use, so that a bad proxy setting fails a feed and not the start.
        if self._client is None:
            who = self.contact or "a self-hosted forecasting bot"
            agent = f"likelier/{version('likelier')} ({who}) httpx/{httpx.__version__}"
            self._client = httpx.AsyncClient(
                headers={"User-Agent": agent, "Accept": "application/json"},
                timeout=self._seconds,
                follow_redirects=self._redirects,
                max_redirects=MOST_REDIRECTS,
            )
        return self._client

    def _require_success(self, response: httpx.Response) -> None:
        status = response.status_code
        if status in BACK_OFF_ON or response.is_server_error:
            raise TransientError(f"HTTP {status}", wait_asked(response, self._clock()))
        if status != httpx.codes.OK:
            raise NoFigureError(f"HTTP {status}")


def wait_asked(response: httpx.Response, now: datetime) -> float | None:
    """Retry-After holds either seconds or a date."""
    retry_after = response.headers.get("Retry-After", "")
    if retry_after.isdecimal():
        return float(retry_after)
    try:
        until = parsedate_to_datetime(retry_after)
    except ValueError:
        return None
    return max((until.replace(tzinfo=until.tzinfo or UTC) - now).total_seconds(), 0)


async def _text(response: httpx.Response) -> str:
    body = bytearray()
    async for chunk in response.aiter_bytes():
        body += chunk
        if len(body) > MOST_BYTES:
            raise NoFigureError(f"the reply is over {MOST_BYTES:,} bytes")
    try:
        return body.decode()
    except UnicodeDecodeError:
        raise NoFigureError("the reply is not UTF-8") from None
