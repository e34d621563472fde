"""What every route shares."""

from dataclasses import dataclass

from fastapi import Request

from bot.ports.errors import TransientError
from bot.web import Web


@dataclass
class Site:
    """`web` is None until the database is open, which /healthz need not wait for."""

    web: Web | None = None
    telegram_token: str | None = None  # which signs what a Mini App is opened with
    demo: str | None = None  # its welcome


def site_of(request: Request) -> Site:
    site: Site = request.app.state.site
    return site


def web_of(request: Request) -> Web:
    if (web := site_of(request).web) is None:
        raise TransientError("it is starting")
    return web
