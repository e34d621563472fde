"""Signing in and out, and telling our own forms from another site's."""

import hmac
import json
from datetime import datetime
from functools import partial
from typing import Annotated
from urllib.parse import parse_qsl

from fastapi import APIRouter, Depends, Request, Response
from fastapi.responses import RedirectResponse

from adapters.http.site import site_of, web_of
from adapters.http.web import rendering
from bot.features.web import actions
from domain.credentials import LASTS, Credential, CredentialKind
from domain.errors import Forbidden, Unauthorised

COOKIE = "likelier"
router = APIRouter()


async def own_form(request: Request) -> dict[str, str]:
    """Browsers say where a form was posted from, and another site cannot make them lie."""
    origin, site = (
        request.headers.get("origin"),
        request.headers.get("sec-fetch-site", "same-origin"),
    )
    ours = (web_of(request).policy.web_url, f"{request.url.scheme}://{request.url.netloc}")
    if site not in ("same-origin", "none") or (origin is not None and origin not in ours):
        raise Forbidden("That form came from another site, so nothing was saved.")
    return {name: value for name, value in (await request.form()).items() if isinstance(value, str)}


async def session(request: Request) -> Credential:
    if (secret := request.cookies.get(COOKIE)) is None:
        raise Unauthorised("You are not signed in.")
    polled = request.url.path.endswith("/live")
    return await web_of(request).admit(secret, CredentialKind.SESSION, apart=polled)


Posted = Annotated[dict[str, str], Depends(own_form)]
Held = Annotated[Credential, Depends(session)]


@router.get("/signin/{code}")
async def offer_sign_in(request: Request) -> Response:
    """Only the button uses the link up, so a preview cannot."""
    return rendering.page(request, "signin", {})


@router.post("/signin/{code}")
async def sign_in(request: Request, _: Posted, code: str) -> Response:
    return _signed_in(request, await web_of(request).sign_in(code), framed=False)


@router.get("/app")
async def open_mini_app(request: Request) -> Response:
    return rendering.page(request, "mini_app", {})


@router.post("/app")
async def sign_in_from_telegram(request: Request, form: Posted) -> Response:
    web, token = web_of(request), site_of(request).telegram_token
    user = token and telegram_user(form.get("init_data", ""), token, web.clock())
    if not user:
        raise Unauthorised("Telegram did not vouch for that. Close this, and open it again.")
    return _signed_in(request, await web.sign_in_as("telegram", user), framed=True)


@router.post("/signout")
async def sign_out(request: Request, _: Posted, held: Held) -> Response:
    await web_of(request).write(held, partial(actions.sign_out, session_id=held.id))
    response = rendering.page(
        request, "refusal", {"heading": "Signed out", "problem": {"status": 401}}
    )
    response.delete_cookie(COOKIE)
    return response


def telegram_user(init_data: str, token: str, now: datetime) -> str | None:
    """Say whose initData it is, checked as core.telegram.org/bots/webapps describes."""
    pairs = dict(parse_qsl(init_data, keep_blank_values=True))
    offered = pairs.pop("hash", "").encode()
    signed = "\n".join(f"{name}={value}" for name, value in sorted(pairs.items()))
    key = hmac.digest(b"WebAppData", token.encode(), "sha256")
    if not hmac.compare_digest(offered, hmac.digest(key, signed.encode(), "sha256").hex().encode()):
        return None
    fresh = (
        now.timestamp() - int(pairs.get("auth_date", 0))
        < LASTS[CredentialKind.LINK].total_seconds()
    )
    return str(json.loads(pairs["user"])["id"]) if fresh and "user" in pairs else None


def _signed_in(request: Request, secret: str, *, framed: bool) -> Response:
    """In Telegram's web client the page is in a frame, where only a partitioned cookie is kept."""
    response, secure = (
        RedirectResponse("/", 303),
        web_of(request).policy.web_url.startswith("https://"),
    )
    age = int(LASTS[CredentialKind.SESSION].total_seconds())
    reach = "SameSite=None; Partitioned" if framed and secure else "SameSite=Lax"
    # By hand, since Python's own cookies know Partitioned only from 3.14.
    response.headers["Set-Cookie"] = (
        f"{COOKIE}={secret}; Path=/; Max-Age={age}; HttpOnly; {reach}" + "; Secure" * secure
    )
    return response
