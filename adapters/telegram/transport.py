"""How the library reaches the Bot API: aiohttp, at a fraction of the cost of its own httpx."""

import json
from typing import Any
from urllib.parse import urlencode, urlsplit
from urllib.request import getproxies, proxy_bypass

import aiohttp
import httpx
from telegram import error
from telegram.request import BaseRequest, RequestData

CONNECTIONS = 64
CONNECT_SECONDS = 10
# A send that times out may have arrived, and its retry would show twice.
READ_SECONDS = 20
UPLOAD_SECONDS = 120


class Transport(BaseRequest):
    def __init__(self, root: str) -> None:
        self._root = urlsplit(root)
        proxies = {} if proxy_bypass(self._root.hostname or "") else getproxies()
        self._proxy = proxies.get(self._root.scheme) or proxies.get("all")
        self._session: aiohttp.ClientSession | None = None

    @property
    def read_timeout(self) -> float:
        return READ_SECONDS

    async def initialize(self) -> None:
        if self._session is None:
            # These certificates come with Python's packages, so they work where it has no others.
            trust = httpx.create_ssl_context() if self._root.scheme == "https" else True
            connector = aiohttp.TCPConnector(limit=CONNECTIONS, ssl=trust)
            self._session = aiohttp.ClientSession(
                connector=connector, cookie_jar=aiohttp.DummyCookieJar()
            )

    async def shutdown(self) -> None:
        session, self._session = self._session, None
        if session:
            await session.close()

    async def do_request(
        self,
        url: str,
        method: str,
        request_data: RequestData | None = None,
        read_timeout: Any = None,
        write_timeout: Any = None,
        connect_timeout: Any = None,
        pool_timeout: Any = None,
    ) -> tuple[int, bytes]:
        if self._session is None:
            raise error.NetworkError("The connection is closed")
        reading = read_timeout if isinstance(read_timeout, int | float) else READ_SECONDS
        uploading = UPLOAD_SECONDS if request_data and request_data.contains_files else 0
        timeout = aiohttp.ClientTimeout(
            total=CONNECT_SECONDS + reading + uploading, connect=CONNECT_SECONDS
        )
        try:
            async with self._session.request(
                method,
                url,
                data=_body(request_data) if request_data else None,
                timeout=timeout,
                proxy=self._proxy,
                allow_redirects=False,
            ) as response:
                return response.status, await response.read()
        except TimeoutError:
            raise error.TimedOut from None
        except (aiohttp.ClientError, OSError) as fault:
            # Its own text may hold the address, and so the token.
            raise error.NetworkError(type(fault).__name__) from None

    @staticmethod
    def parse_json_payload(payload: bytes) -> dict[str, Any]:
        """Unlike the library's own, this logs no payload."""
        try:
            answer = json.loads(payload.decode("utf-8", "replace"))
        except ValueError:
            answer = None
        if not isinstance(answer, dict):
            raise error.TelegramError("The answer is not from a Bot API server")
        return answer


def _body(request: RequestData) -> aiohttp.FormData | aiohttp.Payload:
    if not request.contains_files:
        fields = urlencode(request.json_parameters).encode()
        return aiohttp.BytesPayload(fields, content_type="application/x-www-form-urlencoded")
    form = aiohttp.FormData(request.json_parameters, quote_fields=False)
    for name, (filename, content, kind) in request.multipart_data.items():
        form.add_field(name, content, filename=filename, content_type=kind)
    return form
