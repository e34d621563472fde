"""The two pages of "Add to Slack"."""

import hmac
import logging
import secrets
from base64 import b64encode
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import timedelta
from html import escape
from urllib.parse import urlencode

from starlette.requests import Request
from starlette.responses import HTMLResponse, Response

from adapters.slack import tokens
from adapters.slack.api import FAILURES, Api
from adapters.slack.installations import Installations
from adapters.slack.manifest import SCOPES
from adapters.slack.sealing import Seal
from bot.ports.chat import Clock
from bot.ports.errors import RejectedError, SetupError

log = logging.getLogger(__name__)

AUTHORIZE = "https://slack.com/oauth/v2/authorize"
COOKIE = "likelier_install"
STATE_AGE = timedelta(minutes=10)
SHORTEST_KEY = 16

_AGAIN = ("install", "Start again")  # relative, since a proxy may put a prefix before our paths
_HEADERS = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": "default-src 'none'; frame-ancestors 'none'",
    "Referrer-Policy": "no-referrer",
}
_SETTINGS = {"invalid_client_id": tokens.CLIENT_ID, "bad_client_secret": tokens.CLIENT_SECRET}


@dataclass(frozen=True)
class Credentials:
    client_id: str
    client_secret: str = field(repr=False)
    secret_key: str = field(repr=False)

    def __post_init__(self) -> None:
        for setting, value in [
            (tokens.CLIENT_ID, self.client_id),
            (tokens.CLIENT_SECRET, self.client_secret),
        ]:
            tokens.well_formed(setting, value)
        if len(self.secret_key) < SHORTEST_KEY:
            raise SetupError(
                f'"Add to Slack" needs {tokens.SECRET_KEY}, of {SHORTEST_KEY} characters or more. '
                "Make one with: openssl rand -hex 32"
            )


class AddToSlack:
    """The state is the browser's cookie, sealed, so that any process can check it."""

    def __init__(
        self,
        credentials: Credentials,
        installations: Installations,
        connect: Callable[[str | None], Api],
        clock: Clock,
    ) -> None:
        self._credentials = credentials
        self._installations = installations
        self._connect = connect
        self._clock = clock
        self._seal = Seal(credentials.secret_key, "install state")

    async def begin(self, request: Request) -> Response:
        browser = secrets.token_urlsafe(24)
        # With no redirect_uri Slack uses the manifest's, so we need not know our own address.
        query = {
            "client_id": self._credentials.client_id,
            "scope": ",".join(SCOPES),
            "state": self._seal.close(browser, self._clock()),
        }
        where = f"{AUTHORIZE}?{urlencode(query)}"
        response = Response(status_code=302, headers={**_HEADERS, "Location": where})
        response.set_cookie(
            COOKIE,
            browser,
            max_age=int(STATE_AGE.total_seconds()),
            httponly=True,
            samesite="lax",
            secure=not request.url.netloc.startswith(("localhost:", "127.0.0.1:", "[::1]:")),
        )
        return response

    async def finish(self, request: Request) -> Response:
        if "error" in request.query_params:
            return _page(400, "The installation was cancelled, and nothing was changed.", _AGAIN)
        if not self._began_here(request) or not request.query_params.get("code"):
            return _page(400, "This link has expired, or was opened in another browser.", _AGAIN)
        try:
            response = await self._install(request.query_params["code"])
        except FAILURES as error:
            cure = f" Check {_SETTINGS[str(error)]}." if str(error) in _SETTINGS else ""
            log.warning("A Slack workspace could not add the app (%s).%s", error, cure)
            status = 400 if isinstance(error, RejectedError) else 502
            response = _page(status, "Slack did not complete the installation.", _AGAIN)
        response.delete_cookie(COOKIE)
        return response

    def _began_here(self, request: Request) -> bool:
        browser = self._seal.open_fresh(
            request.query_params.get("state", ""), self._clock(), STATE_AGE
        )
        cookie = request.cookies.get(COOKIE, "")
        return browser is not None and cookie.isascii() and hmac.compare_digest(browser, cookie)

    async def _install(self, code: str) -> Response:
        api, ours = self._connect(None), self._credentials
        # Not `oauth_v2_access`, which signs in by a class that aiohttp is about to remove.
        client = b64encode(f"{ours.client_id}:{ours.client_secret}".encode()).decode()
        headers = {"Authorization": f"Basic {client}"}
        granted = await api.call(
            api.client.api_call("oauth.v2.access", data={"code": code}, headers=headers)
        )
        if not granted.get("team") or not granted.get("access_token"):
            return _page(400, "Add Likelier to one workspace, not to an organization.", _AGAIN)
        if granted.get("refresh_token"):
            raise RejectedError("token rotation is on, and Likelier does not renew tokens")
        bot = await tokens.whose(self._connect(granted["access_token"]))
        await self._installations.add(granted["access_token"], bot)
        app = urlencode({"app": granted["app_id"], "team": bot.tenant})
        return _page(
            200,
            f"Likelier is now in {granted['team'].get('name') or 'your workspace'}. "
            f"In a channel, send /invite @{bot.handle}, then /ask.",
            (f"https://slack.com/app_redirect?{app}", "Open Slack"),
        )


def _page(status: int, text: str, link: tuple[str, str]) -> Response:
    html = (
        '<!doctype html><html lang="en"><meta name="viewport" content="width=device-width">'
        f"<title>Likelier</title><h1>Likelier</h1><p>{escape(text)}</p>"
        f'<p><a href="{escape(link[0])}">{link[1]}</a></p></html>'
    )
    return HTMLResponse(html, status, _HEADERS)
