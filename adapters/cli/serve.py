"""Wires up `likelier serve`: the configured adapters, one HTTP server and the scheduler."""

import asyncio
import logging
import signal
from collections.abc import Callable
from contextlib import AsyncExitStack, closing, suppress
from datetime import UTC, datetime
from functools import partial

from pydantic import SecretStr
from starlette.routing import Route

from adapters.cli import ai, starting
from adapters.cli.feeds import outside, run_feeds
from adapters.cli.listening import listening, web_for
from adapters.cli.logs import Repeats, start_logging
from adapters.cli.settings import Settings
from adapters.http.site import Site
from bot.background import pruning
from bot.core.retry import until_stored
from bot.ports.chat import Adapter, Lead
from bot.ports.errors import SetupError
from bot.store.database import Store
from bot.store.engine.advisory_locks import AdvisoryLock, FileLock, is_shared
from scheduler import metrics
from scheduler.health import Health
from scheduler.leadership import Leadership
from scheduler.process_pool import ProcessPool
from scheduler.service import Service
from scheduler.tick import keep_ticking

log = logging.getLogger("likelier")


def serve(settings: Settings, *, demo: str | None = None) -> None:
    """`demo` is printed once the pages work, and has them marked as a demo."""
    start_logging(settings.secrets, logging.WARNING if demo else logging.INFO)
    for handler in logging.getLogger().handlers:
        handler.addFilter(Repeats())
    site = Site(telegram_token=_revealed(settings.telegram_token), demo=demo)
    asyncio.run(_until_signalled(settings, site))


async def _until_signalled(settings: Settings, site: Site) -> None:
    serving = asyncio.create_task(_serve(settings, site))
    for number in (signal.SIGTERM, signal.SIGINT):
        with suppress(NotImplementedError):  # Windows, where asyncio.run handles Ctrl-C
            asyncio.get_running_loop().add_signal_handler(number, serving.cancel)
    with suppress(asyncio.CancelledError):
        await serving
    log.info("Stopped")


async def _serve(settings: Settings, site: Site) -> None:
    leaderships = {
        "telegram": Leadership("telegram", spreads=bool(settings.telegram_webhook_url)),
        "slack": Leadership("slack", spreads=True),
    }
    adapters, routes = _adapters(settings, leaderships["telegram"])
    platforms = {adapter.name: adapter for adapter in adapters}
    health = Health(list(platforms), _now)
    url = settings.database_url.get_secret_value()
    async with AsyncExitStack() as stack:
        wanted = [route for of_adapter in routes for route in of_adapter()]
        unheard = await stack.enter_async_context(listening(settings, wanted, health, site))
        store = stack.enter_context(closing(await starting.open_store(url)))
        await starting.ensure_bank(store)
        if not is_shared(url):
            for name in platforms:
                stack.enter_context(closing(FileLock(url, name)))
        pool = stack.enter_context(closing(ProcessPool()))
        service = Service(
            store,
            platforms,
            settings.policy,
            pool,
            _now,
            ai=ai.connect(settings),
            pool=pool,
            leaderships=leaderships,
            outside=outside(settings, _now),
        )
        health.store, health.heartbeats = store, service.heartbeats
        site.web = web_for(service)
        stack.callback(setattr, site, "web", None)
        stack.push_async_callback(service.dispatcher.hand_back)
        for adapter in adapters:
            stack.push_async_callback(adapter.stop)
        await starting.free_leases(store, list(platforms))
        try:
            async with asyncio.TaskGroup() as group:
                started = asyncio.Event()
                for adapter in adapters:
                    group.create_task(_run(adapter, service, health, url, started))
                if adapters:
                    await started.wait()  # a wrong token ends it before anything is done
                else:
                    log.info(
                        "Serving the web view and the API alone, at %s", settings.policy.web_url
                    )
                if site.demo:
                    print(site.demo, flush=True)
                if unheard:
                    log.warning("There is no web view, API, /healthz or /metrics. %s", unheard)
                group.create_task(keep_ticking(service))
                group.create_task(run_feeds(settings, store, platforms, _now))
                group.create_task(until_stored(partial(_plan_pruning, store)))
        except* SetupError as refused:
            first: BaseException = refused
            while isinstance(first, BaseExceptionGroup):
                first = first.exceptions[0]
            raise first from None


async def _run(
    adapter: Adapter, service: Service, health: Health, url: str, started: asyncio.Event
) -> None:
    """A process stands for the lead only on a platform that it has reached."""

    def report(state: str) -> None:
        health.platforms[adapter.name] = state
        started.set()

    await starting.start(adapter, service, partial(report, "unreachable"))
    leadership = service.leaderships[adapter.name]
    metrics.LEADER.labels(adapter.name).set_function(lambda: leadership.leads)
    async with asyncio.TaskGroup() as group:
        if is_shared(url):
            group.create_task(leadership.keep_standing(AdvisoryLock(url, adapter.name)))
        else:
            leadership.take()
        log.info("Serving %s", adapter.name)
        report("ready")
        await adapter.run()


async def _plan_pruning(store: Store) -> None:
    await asyncio.wrap_future(store.write_soon(lambda tx: pruning.plan(tx, _now())))


def _adapters(
    settings: Settings, lead: Lead | None = None
) -> tuple[list[Adapter], list[Callable[[], list[Route]]]]:
    """Each library is imported only if its platform is configured."""
    adapters: list[Adapter] = []
    routes: list[Callable[[], list[Route]]] = []
    if token := _revealed(settings.telegram_token):
        from adapters.telegram.adapter import TelegramAdapter

        telegram = TelegramAdapter(
            token, settings.telegram_api_url, _now, settings.telegram_webhook_url, lead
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
