"""Posts to the operator's site, signed as Standard Webhooks (standardwebhooks.com)."""

import asyncio
import hmac
import json
from base64 import b64decode, b64encode
from collections.abc import Mapping
from functools import cache
from typing import Any

import httpx

from adapters.feeds.web import wait_asked
from bot.ports.chat import Clock
from bot.ports.errors import TransientError


def signing_key(secret: str) -> bytes:
    """Raises `ValueError` unless it is base64, with or without `whsec_` in front."""
    return b64decode(secret.removeprefix("whsec_"), validate=True)


class Webhook:
    def __init__(self, url: str, secret: str, clock: Clock, seconds: float = 15) -> None:
        self._url, self._key, self._clock, self._seconds = url, signing_key(secret), clock, seconds
        self._tls = cache(httpx.create_ssl_context)

    async def post(self, message_id: str, message: Mapping[str, Any]) -> None:
        content, at = json.dumps(message, allow_nan=False), int(self._clock().timestamp())
        signature = hmac.digest(self._key, f"{message_id}.{at}.{content}".encode(), "sha256")
        headers = {
            "content-type": "application/json",
            "webhook-id": message_id,
            "webhook-timestamp": str(at),
            "webhook-signature": f"v1,{b64encode(signature).decode()}",
        }
        try:
            # Streamed, so that the reply's body is never read.
            async with (
                asyncio.timeout(self._seconds),
                httpx.AsyncClient(timeout=None, verify=self._tls()) as client,
                client.stream("POST", self._url, content=content, headers=headers) as response,
            ):
                if not response.is_success:
                    raise TransientError(
                        f"HTTP {response.status_code}", wait_asked(response, self._clock())
                    )
        except TimeoutError:
            raise TransientError(f"no reply within {self._seconds:g} seconds") from None
        except httpx.HTTPError as error:
            raise TransientError(f"the connection failed ({type(error).__name__})") from None
