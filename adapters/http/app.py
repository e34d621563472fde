"""Puts the routes together, with the headers and limits that all of them have."""

import asyncio
import hmac
from collections.abc import Sequence
from importlib import import_module
from importlib.util import find_spec

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from fastapi.staticfiles import StaticFiles
from prometheus_client import CONTENT_TYPE_LATEST, disable_created_metrics, generate_latest
from starlette.datastructures import Headers, MutableHeaders
from starlette.exceptions import HTTPException
from starlette.middleware.body_limit import RequestBodyLimitMiddleware
from starlette.requests import ClientDisconnect
from starlette.routing import Route
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from adapters.http import problems
from adapters.http.api import openapi
from adapters.http.api import routes as api
from adapters.http.site import Site, web_of
from adapters.http.web import pages, rendering, sessions
from bot.ports.errors import TransientError
from bot.store.engine.errors import CommitUnknownError, UnavailableError
from domain.errors import DomainError, NotFound, Unauthorised
from scheduler.health import Health

MOST_BYTES = 1 << 20
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "form-action 'self'; base-uri 'none'; frame-ancestors {}"
)
_MACHINES = ("/api/", "/mcp", "/metrics", "/slack/", "/telegram", "/.well-known/")


def build(
    site: Site,
    health: Health,
    routes: Sequence[Route] = (),
    *,
    public: bool = False,
    metrics_token: str | None = None,
) -> ASGIApp:
    """`routes` are the platforms'. On a `public` address /metrics is closed without its token."""

    async def healthz(_: Request) -> Response:
        report = await health.report()
        return JSONResponse(report, 200 if report["ok"] else 503)

    async def metrics(request: Request) -> Response:
        offered = request.headers.get("authorization", "").encode()
        if (public or metrics_token) and not (
            metrics_token and hmac.compare_digest(offered, f"Bearer {metrics_token}".encode())
        ):
            raise Unauthorised("This needs LIKELIER_METRICS_TOKEN, as a bearer token.")
        await health.refresh_metrics()
        return Response(generate_latest(), headers={"Content-Type": CONTENT_TYPE_LATEST})

    disable_created_metrics()  # type: ignore[no-untyped-call]
    app = FastAPI(
        routes=[
            *routes,
            Route("/healthz", healthz),
            Route("/metrics", metrics),
            Route("/mcp", _Mcp()),
        ],
        title="Likelier",
        version="1",
        openapi_url=f"{api.PREFIX}/openapi.json",
        docs_url=None,
        redoc_url=None,
    )
    app.state.site = site
    app.include_router(api.router)
    for router in (sessions.router, pages.router):
        app.include_router(router, include_in_schema=False)
    app.mount("/static", StaticFiles(packages=[("adapters.http.web", "static")]))
    for kind in (
        DomainError,
        RequestValidationError,
        HTTPException,
        UnavailableError,
        TransientError,
        CommitUnknownError,
    ):
        app.add_exception_handler(kind, _refusal)
    app.add_middleware(_Faults)
    openapi.add_problems(app)
    # Telegram's own web client shows a Mini App in a frame.
    framing = "https://web.telegram.org" if site.telegram_token and public else "'none'"
    return _Guard(RequestBodyLimitMiddleware(app, MOST_BYTES), _POLICY.format(framing))


async def _refusal(request: Request, error: Exception) -> Response:
    if request.url.path.startswith(_MACHINES):
        return problems.response(error)
    return rendering.refusal(request, error)


class _Faults:
    """A fault is logged once, with a reference, and not again by the server."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        try:
            await self._app(scope, receive, send)
        except ClientDisconnect:
            pass
        except Exception as error:
            await (await _refusal(Request(scope), error))(scope, receive, send)


class _Guard:
    def __init__(self, app: ASGIApp, policy: str) -> None:
        self._app = app
        self._headers = {
            "Content-Security-Policy": policy,
            "X-Content-Type-Options": "nosniff",
            "Referrer-Policy": "same-origin",
            "X-Robots-Tag": "noindex",
        }

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                caching = "no-cache" if scope["path"].startswith("/static/") else "no-store"
                for name, value in {**self._headers, "Cache-Control": caching}.items():
                    headers.setdefault(name, value)
            await send(message)

        # The limit's own refusal is plain text, and comes only once the body is read.
        length = Headers(scope=scope).get("content-length", "")
        too_large = length.isdecimal() and int(length) > MOST_BYTES
        app = (
            problems.response(HTTPException(413, "A request can have at most 1 MB"))
            if too_large
            else self._app
        )
        await app(scope, receive, with_headers)


class _Mcp:
    """Its library is an extra, and is loaded only once somebody with a token calls."""

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if find_spec("mcp") is None:
            raise NotFound("MCP is not installed here. It is the extra mcp.")
        request = Request(scope)
        request.state.held = await api.bearer(request, await api.SCHEME(request))
        if request.method != "POST":
            raise HTTPException(405, headers={"Allow": "POST"})
        tools = await asyncio.to_thread(import_module, "adapters.http.mcp_tools")
        request.state.web = web_of(request)
        await tools.serve(scope, receive, send)
