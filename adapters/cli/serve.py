"""Wires up `likelier serve`: the configured adapters, one HTTP server and the scheduler."""

import asyncio
import logging
import signal
from collections.abc import Callable
from contextlib import AsyncExitStack, closing, suppress
from datetime import UTC, datetime

from aiohttp import web
from pydantic import SecretStr

from adapters.cli import ai
from adapters.cli.feeds import run_feeds
from adapters.cli.listening import listening
from adapters.cli.logs import start_logging
from adapters.cli.settings import Settings
from bot.ports import Adapter, SetupError
from bot.services.stocking import stock_bank
from bot.store.database import Store
from scheduler.health import Health
from scheduler.office import Office
from scheduler.painter import WorkerPainter
from scheduler.tick import keep_ticking

log = logging.getLogger("likelier")


def serve(settings: Settings) -> None:
    if not settings.has_platform:
        raise SetupError(
            "Set LIKELIER_TELEGRAM_TOKEN or LIKELIER_SLACK_BOT_TOKEN to serve, "
            "or try the bot with: likelier chat"
        )
    start_logging(settings.secrets, logging.INFO)
    asyncio.run(_until_signalled(settings))


async def _until_signalled(settings: Settings) -> None:
    serving = asyncio.create_task(_serve(settings))
    for number in (signal.SIGTERM, signal.SIGINT):
        with suppress(NotImplementedError):  # Windows, where asyncio.run handles Ctrl-C
            asyncio.get_running_loop().add_signal_handler(number, serving.cancel)
    with suppress(asyncio.CancelledError):
        await serving
    log.info("Stopped")


async def _serve(settings: Settings) -> None:
    adapters, routes = _adapters(settings)
    async with AsyncExitStack() as stack:
        health = Health([adapter.name for adapter in adapters], _now)
        wanted = [route for of_adapter in routes for route in of_adapter()]
        unheard = await stack.enter_async_context(listening(settings, wanted, health))
        health.store = store = stack.enter_context(
            closing(Store(settings.database_url.get_secret_value()))
        )
        stock_bank(store)
        painter = stack.enter_context(closing(WorkerPainter()))
        platforms = {adapter.name: adapter for adapter in adapters}
        office = Office(store, platforms, settings.policy, painter, _now, ai=ai.connect(settings))
        stack.push_async_callback(office.courier.hand_back)
        for adapter in adapters:
            stack.push_async_callback(adapter.stop)
            await adapter.start(office)
            health.platforms[adapter.name] = "ready"
        if unheard:
            log.warning("There is no /healthz or /metrics. %s", unheard)
        log.info("Serving %s", " and ".join(platforms))
        try:
            async with asyncio.TaskGroup() as group:
                group.create_task(keep_ticking(office, pulse=health.pulse))
                group.create_task(run_feeds(settings, store, platforms, _now))
                for adapter in adapters:
                    group.create_task(adapter.run())
        except* SetupError as refused:
            raise refused.exceptions[0] from None


def _adapters(settings: Settings) -> tuple[list[Adapter], list[Callable[[], list[web.RouteDef]]]]:
    """Each library is imported only if its platform is configured."""
    adapters: list[Adapter] = []
    routes: list[Callable[[], list[web.RouteDef]]] = []
    if token := _revealed(settings.telegram_token):
        from adapters.telegram.adapter import TelegramAdapter

        telegram = TelegramAdapter(
            token, settings.telegram_api_url, _now, settings.telegram_webhook_url
        )
        adapters.append(telegram)
        routes.append(telegram.routes)
    if settings.has_slack:
        from adapters.slack.adapter import SlackAdapter
        from adapters.slack.oauth import Credentials

        oauth = None
        if settings.has_slack_oauth:
            oauth = Credentials(
                settings.slack_client_id or "",
                _revealed(settings.slack_client_secret) or "",
                _revealed(settings.secret_key) or "",
            )
        slack = SlackAdapter(
            _revealed(settings.slack_bot_token),
            _revealed(settings.slack_app_token),
            _revealed(settings.slack_signing_secret),
            settings.slack_api_url,
            _now,
            settings.slack_command,
            oauth,
        )
        adapters.append(slack)
        routes.append(slack.routes)
    return adapters, routes


def _revealed(secret: SecretStr | None) -> str | None:
    return secret.get_secret_value().strip() if secret else None


def _now() -> datetime:
    return datetime.now(UTC)
