"""Wires up the one HTTP server."""

from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager

from starlette.routing import Route

from adapters.cli.settings import Settings
from adapters.http import app, server
from adapters.http.site import Site
from adapters.terminal.screen import Screen
from bot.app import Application
from bot.ports.chat import Platform
from bot.ports.errors import SetupError
from bot.web import Web
from scheduler.health import Health
from scheduler.service import Service


@asynccontextmanager
async def listening(
    settings: Settings, routes: Sequence[Route], health: Health, site: Site
) -> AsyncIterator[str | None]:
    """Yield why it is not listening, if it can do without: a platform runs, and nothing asks."""
    try:
        listener = server.bound(*settings.host_and_port)
    except OSError as error:
        trouble = f"LIKELIER_LISTEN cannot be used: {error.strerror}."
        if (
            routes
            or not settings.has_platform
            or settings.model_fields_set & {"listen", "public_url"}
        ):
            raise SetupError(trouble) from None
        yield trouble
        return
    token = settings.metrics_token and settings.metrics_token.get_secret_value().strip()
    served = app.build(
        site, health, routes, public=bool(settings.public_url), metrics_token=token or None
    )
    async with server.serving(served, listener):
        yield None


def web_for(service: Service) -> Web:
    """The terminal's people and channels count here, but their messages wait for the terminal."""
    chat = service.app.transactions
    platforms: dict[str, Platform] = {Screen.name: Screen(lambda _: None), **chat.platforms}
    application = Application(chat.store, platforms, chat.policy, chat.clock, chat.pool)
    return Web(application, service.app.chat.admission, service.wake)
