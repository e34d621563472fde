"""A webhook that acknowledges an update only once it has been dealt with.

The library's own server answers as it queues, so a crash loses its queue.
"""

import asyncio
import hashlib
import hmac
import json
import logging
from collections.abc import Awaitable, Callable
from urllib.parse import urlsplit

from starlette.requests import Request
from starlette.responses import Response
from telegram import Bot, Update

from adapters.telegram import api
from adapters.telegram.api import FAULTS, TokenError, call, read_update
from adapters.telegram.updates import WANTED
from bot.core.retry import retrying
from bot.ports.errors import RejectedError, SetupError

log = logging.getLogger(__name__)

PATH = "/telegram"
SECRET_HEADER = "X-Telegram-Bot-Api-Secret-Token"
CONNECTIONS = 40
# Past this we ask Telegram to come again, rather than hold one of its few connections.
REPLY_SECONDS = 20.0
CHECK_SECONDS = 300.0


class Webhook:
    def __init__(self, bot: Bot, url: str, take: Callable[[Update], asyncio.Future[None]]) -> None:
        self._bot = bot
        self._url = url if urlsplit(url).path.strip("/") else url.rstrip("/") + PATH
        self._take = take
        # From the token, so that every process arrives at the same one.
        self._secret = hmac.new(bot.token.encode(), b"webhook", hashlib.sha256).hexdigest()
        self._under_way: dict[int, asyncio.Future[None]] = {}

    async def run(self) -> None:
        """Register, then report what Telegram says of us. Raises `TokenError` as polling does."""
        await self._register()
        log.info("Telegram sends its updates to the webhook")
        last_error = None
        while True:
            await asyncio.sleep(CHECK_SECONDS)
            try:
                info = await call(self._bot.get_webhook_info())
            except TokenError:
                raise
            except FAULTS:
                continue
            if info.url != self._url:
                log.error(
                    "Another program has changed this Telegram bot's webhook, and gets its "
                    "messages. Restart Likelier to take them back"
                )
            elif info.pending_update_count and info.last_error_date != last_error:
                last_error = info.last_error_date
                log.warning("Telegram cannot reach the webhook: %s", info.last_error_message)

    async def receive(self, request: Request) -> Response:
        offered = request.headers.get(SECRET_HEADER, "").encode(errors="replace")
        if not hmac.compare_digest(offered, self._secret.encode()):
            return Response(status_code=403)
        try:
            body = json.loads(await request.body())
        except (ValueError, RecursionError):
            body = None
        if not isinstance(body, dict) or type(update_id := body.get("update_id")) is not int:
            return Response(status_code=400)
        update = read_update(body, self._bot)
        if (task := self._under_way.get(update_id)) is None:
            task = self._under_way[update_id] = self._take(update)
            task.add_done_callback(lambda _: self._under_way.pop(update_id))
        await asyncio.wait([task], timeout=REPLY_SECONDS)
        dealt_with = task.done() and not task.cancelled()
        return Response(status_code=200 if dealt_with else 503)

    async def _register(self) -> None:
        def note(fault: Exception) -> None:
            if isinstance(fault, TokenError):
                raise fault
            if isinstance(fault, RejectedError):
                raise SetupError(
                    f"Telegram refused LIKELIER_TELEGRAM_WEBHOOK_URL ({fault}). "
                    "It must be a public https:// address, on port 443, 80, 88 or 8443."
                ) from None
            log.warning("The webhook is not yet set (%s). Trying again", fault)

        def register() -> Awaitable[object]:
            return call(
                self._bot.set_webhook(
                    self._url,
                    max_connections=CONNECTIONS,
                    allowed_updates=WANTED,
                    secret_token=self._secret,
                )
            )

        await retrying(register, FAULTS, api.BACK_OFF, notify=note)
