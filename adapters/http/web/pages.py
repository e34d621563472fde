"""The pages' routes. A form that is refused comes back as it was typed, with the reason."""

import json
from collections.abc import Callable, Mapping
from functools import partial
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Path, Query, Request, Response
from fastapi.responses import RedirectResponse

from adapters.http import problems
from adapters.http.site import web_of
from adapters.http.web import rendering
from adapters.http.web.sessions import Held, Posted
from bot.core.context import Actor
from bot.features.web import actions, changes
from bot.features.web.done import Done
from bot.features.web.pages import question, record, space
from bot.features.web.pages.frame import Page
from bot.text.lines import whole_number
from domain.credentials import Credential, CredentialKind
from domain.errors import DomainError, Forbidden, Invalid, NotFound, Unauthorised

router = APIRouter()
Id = Annotated[int, Path(ge=0, le=10**9)]
Count = Annotated[int | None, Query(ge=0, le=10**6)]
Read = Callable[[Actor], Page]
_ASKED = ("text", "kind", "closes", "unit", "details", "tag", "hide")


@router.get("/")
async def home(request: Request, held: Held) -> Response:
    frame = await web_of(request).read(held, space.plain)
    return RedirectResponse(f"/s/{frame['spaces'][0][0]}", 303)


@router.get("/s/{space_id}")
async def board(
    request: Request,
    held: Held,
    space_id: Id,
    q: str = "",
    status: Literal["available", "unanswered", "closed", "resolved", "all"] = "available",
    sort: Literal["move", "close", "new", "answers"] = "move",
    page: Count = None,
) -> Response:
    query = partial(
        space.board, space_id=space_id, typed=q, shown=status, sort=sort, page=page or 1
    )
    return await _searched(request, held, "board", query, space_id)


@router.get("/s/{space_id}/ask")
async def ask_form(request: Request, held: Held, space_id: Id) -> Response:
    return await _show(request, held, "ask", partial(space.plain, space_id=space_id))


@router.post("/s/{space_id}/ask")
async def ask(request: Request, form: Posted, held: Held, space_id: Id) -> Response:
    keys: dict[str, Any] = {name: form.get(name, "").strip() or None for name in _ASKED}
    keys |= {
        "space": space_id,
        "options": [each.strip() for each in form.get("options", "").splitlines() if each.strip()]
        or None,
    }
    again = ("ask", partial(space.plain, space_id=space_id))
    return await _post(
        request, held, form, partial(changes.ask, keys=keys), again, "asked", f"/s/{space_id}"
    )


@router.get("/s/{space_id}/leaderboard")
async def leaderboard(
    request: Request, held: Held, space_id: Id, q: str = "", blind: bool = False
) -> Response:
    return await _searched(
        request,
        held,
        "leaderboard",
        partial(space.leaderboard, space_id=space_id, typed=q, blind=blind),
        space_id,
    )


@router.get("/s/{space_id}/summary")
async def summary(request: Request, held: Held, space_id: Id, q: str = "") -> Response:
    return await _searched(
        request, held, "summary", partial(space.summary, space_id=space_id, typed=q), space_id
    )


@router.post("/s/{space_id}/summary")
async def share(request: Request, form: Posted, held: Held, space_id: Id) -> Response:
    web, typed, days = (
        web_of(request),
        form.get("q", ""),
        whole_number(form.get("days", ""), 4) or 0,
    )

    def make(actor: Actor) -> str:
        filters = space.pinned_filters(actor, space_id, typed)
        return actions.share_summary(actor, space_id, days, filters, names="names" in form)

    root = web.policy.web_url if web.policy.public else str(request.base_url).rstrip("/")
    link = f"{root}/shared/{await web.write(held, make)}"
    return await _show(
        request,
        held,
        "summary",
        partial(space.summary, space_id=space_id, typed=typed),
        heavy=True,
        link=link,
    )


@router.post("/s/{space_id}/shares/{share_id}/revoke")
async def revoke(request: Request, _: Posted, held: Held, space_id: Id, share_id: Id) -> Response:
    await web_of(request).write(
        held, partial(actions.revoke_share, space_id=space_id, share_id=share_id)
    )
    return RedirectResponse(f"/s/{space_id}/summary?done=revoked", 303)


@router.get("/shared/{secret}")
async def shared(request: Request, secret: str) -> Response:
    try:
        link = await web_of(request).admit(secret, CredentialKind.SHARE, apart=True)
        return await _show(
            request, link, "summary", partial(space.shared_summary, link=link), heavy=True
        )
    except (Unauthorised, Forbidden, NotFound):
        raise NotFound("This link has expired or been revoked.") from None


@router.get("/s/{space_id}/review")
async def review(request: Request, held: Held, space_id: Id) -> Response:
    return await _show(request, held, "review", partial(space.queue, space_id=space_id))


@router.post("/s/{space_id}/review/{proposal_id}")
async def decide(
    request: Request, form: Posted, held: Held, space_id: Id, proposal_id: Id
) -> Response:
    if (verdict := form.get("verdict")) not in ("approve", "void", "reject"):
        raise Invalid("Approve it or reject it.")
    action = partial(
        space.decide, proposal_id=proposal_id, verdict=verdict, why=form.get("why", "")
    )
    return await _post(
        request,
        held,
        form,
        action,
        ("review", partial(space.queue, space_id=space_id)),
        "decided",
        f"/s/{space_id}/review",
    )


@router.get("/q/{number}")
async def show(request: Request, held: Held, number: Id) -> Response:
    return await _show(request, held, "question", partial(question.page, number=number))


@router.post("/q/{number}/{deed}")
async def act(
    request: Request,
    form: Posted,
    held: Held,
    number: Id,
    deed: Literal["answer", "peek", "resolve", "round", "reveal"],
) -> Response:
    if deed in ("round", "reveal"):
        await web_of(request).write(
            held, partial(question.run_round, number=number, start=deed == "round")
        )
        return RedirectResponse(f"/q/{number}/round", 303)
    action = {
        "answer": partial(question.answer, number=number, fields=form),
        "peek": partial(changes.peek, number=number),
        "resolve": partial(changes.resolve, number=number, given={"outcome": "", **form}),
    }[deed]
    return await _post(
        request,
        held,
        form,
        action,
        ("question", partial(question.page, number=number)),
        deed,
        f"/q/{number}",
    )


@router.get("/q/{number}/round")
async def present(request: Request, held: Held, number: Id) -> Response:
    return await _show(request, held, "round", partial(question.presenter, number=number))


@router.get("/q/{number}/round/live")
async def live(request: Request, held: Held, number: Id) -> Response:
    return await _show(request, held, "round_live", partial(question.presenter, number=number))


@router.get("/me")
async def my_record(request: Request, held: Held, q: str = "") -> Response:
    return await _searched(request, held, "record", partial(record.page, typed=q), None)


@router.get("/me/answers")
async def my_answers(
    request: Request,
    held: Held,
    q: str = "",
    band: Count = None,
    period: Count = None,
    one: Annotated[int | None, Query(alias="range", ge=0, le=10**6)] = None,
) -> Response:
    named = {"band": band, "period": period, "range": one}
    which, at = next(((name, at) for name, at in named.items() if at is not None), (None, 0))
    return await _show(
        request, held, "answers", partial(record.answers, typed=q, which=which, at=at), heavy=True
    )


async def _show(
    request: Request,
    held: Credential,
    name: str,
    query: Read,
    *,
    heavy: bool = False,
    status: int = 200,
    **more: Any,
) -> Response:
    return rendering.page(
        request, name, await web_of(request).read(held, query, heavy=heavy) | more, status
    )


async def _searched(
    request: Request, held: Credential, name: str, query: Read, space_id: int | None
) -> Response:
    try:
        return await _show(request, held, name, query, heavy=True)
    except DomainError as error:
        if (problem := problems.of(error)).status != 422:
            raise
        return await _show(
            request,
            held,
            "search_again",
            partial(space.plain, space_id=space_id),
            status=422,
            problem=problem,
        )


async def _post(
    request: Request,
    held: Credential,
    form: Mapping[str, str],
    action: Callable[[Actor], Done],
    again: tuple[str, Read],
    deed: str,
    then: str,
) -> Response:
    """The form's key makes a second press of its button change nothing."""
    # The Back button brings an old key with new values, which is a new request.
    key = "key" in form and json.dumps([request.url.path, form], sort_keys=True)
    try:
        done = await web_of(request).change(held, action, lambda _, done: done, key or None)
    except DomainError as error:
        problem = problems.of(error)
        return await _show(
            request, held, *again, status=problem.status, problem=problem, typed=form, deed=deed
        )
    where = f"/q/{done.numbers[0]}" if done.numbers else then
    return RedirectResponse(f"{where}?done={deed if done.review is None else 'review'}", 303)
