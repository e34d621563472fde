"""The routes under /api/v1."""

import json
from collections.abc import Callable
from functools import partial
from typing import Annotated, Any

from fastapi import APIRouter, Depends, Header, Path, Query, Request, Response
from fastapi.responses import JSONResponse
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer

from adapters.http.api import models
from adapters.http.site import web_of
from bot.core.context import Actor
from bot.features.web import changes, reads
from bot.features.web.done import Done
from domain.credentials import Credential, CredentialKind
from domain.errors import Unauthorised
from domain.filters import Who

PREFIX = "/api/v1"
SCHEME = HTTPBearer(auto_error=False, description="A token from /token")
router = APIRouter(prefix=PREFIX, generate_unique_id_function=lambda route: route.name)


async def bearer(
    request: Request, offered: Annotated[HTTPAuthorizationCredentials | None, Depends(SCHEME)]
) -> Credential:
    if offered is None:
        raise Unauthorised("Send a token as Authorization: Bearer. /token in the chat makes one.")
    return await web_of(request).admit(offered.credentials, CredentialKind.TOKEN)


Held = Annotated[Credential, Depends(bearer)]
Number = Annotated[int, Path(ge=0, le=10**9)]
Key = Annotated[str | None, Header(alias="Idempotency-Key", max_length=255)]
_REVIEW: dict[int | str, dict[str, Any]] = {
    202: {"model": models.InReview, "description": "It went to review"}
}


@router.get("/me", response_model=models.Me)
async def me(request: Request, held: Held) -> Response:
    return await _read(request, held, reads.me)


@router.get("/spaces", response_model=models.Spaces)
async def spaces(request: Request, held: Held) -> Response:
    return await _read(request, held, reads.spaces)


@router.get("/questions", response_model=models.Questions)
async def list_questions(
    request: Request, held: Held, wanted: Annotated[models.Listing, Query()]
) -> Response:
    """The open ones, oldest first, unless `status` says otherwise."""
    query = partial(
        reads.questions,
        given=wanted.given(),
        after=int(wanted.cursor),
        limit=wanted.limit,
        mine=wanted.mine,
    )
    return await _read(request, held, query)


@router.post("/questions", status_code=201, response_model=models.Asked, responses=_REVIEW)
async def ask(request: Request, held: Held, body: models.Ask, key: Key = None) -> Response:
    """It is private without `space`."""
    return await _change(request, held, key, partial(changes.ask, keys=body.given()), 201)


@router.get("/questions/{number}", response_model=models.Question)
async def get_question(request: Request, held: Held, number: Number) -> Response:
    return await _read(request, held, partial(reads.question, number=number))


@router.patch("/questions/{number}", response_model=models.Question, responses=_REVIEW)
async def edit(
    request: Request, held: Held, number: Number, body: models.Edit, key: Key = None
) -> Response:
    return await _change(
        request, held, key, partial(changes.edit, number=number, keys=body.given())
    )


@router.get("/questions/{number}/history", response_model=models.History)
async def history(request: Request, held: Held, number: Number) -> Response:
    """While others' answers are hidden from you, it has only your own."""
    return await _read(request, held, partial(reads.history, number=number))


@router.post("/questions/{number}/answers", status_code=201, response_model=models.Question)
async def answer(
    request: Request, held: Held, number: Number, body: models.Answer, key: Key = None
) -> Response:
    return await _change(
        request, held, key, partial(changes.answer, number=number, given=body.given()), 201
    )


@router.post("/questions/{number}/peek", response_model=models.Question)
async def peek(request: Request, held: Held, number: Number, key: Key = None) -> Response:
    """See the crowd on the day of your first answer, which makes that day's answer final."""
    return await _change(request, held, key, partial(changes.peek, number=number))


@router.post("/questions/{number}/resolution", response_model=models.Question, responses=_REVIEW)
async def resolve(
    request: Request, held: Held, number: Number, body: models.Resolution, key: Key = None
) -> Response:
    return await _change(
        request, held, key, partial(changes.resolve, number=number, given=body.given())
    )


@router.get("/score", response_model=dict[str, Any])
async def score(request: Request, held: Held, wanted: Annotated[models.Whose, Query()]) -> Response:
    """The keys of /score json."""
    return await _read(
        request, held, partial(reads.score, given=wanted.given(), who=Who(wanted.who)), heavy=True
    )


@router.get("/leaderboard", response_model=list[dict[str, Any]])
async def leaderboard(
    request: Request, held: Held, wanted: Annotated[models.Ranking, Query()]
) -> Response:
    """The rows of /leaderboard json."""
    return await _read(
        request,
        held,
        partial(reads.leaderboard, given=wanted.given(), blind=wanted.blind),
        heavy=True,
    )


@router.get(
    "/export",
    response_class=Response,
    responses={200: {"content": {"text/csv": {}, "application/zip": {}}}},
)
async def export(
    request: Request, held: Held, wanted: Annotated[models.Whose, Query()]
) -> Response:
    """The file of /export. A large one is zipped."""
    who = Who(wanted.who) if "who" in request.query_params else None
    file = await web_of(request).read(
        held, partial(reads.export, given=wanted.given(), who=who), heavy=True
    )
    kind = "application/zip" if file.name.endswith(".zip") else "text/csv"
    return Response(
        file.content,
        media_type=kind,
        headers={"Content-Disposition": f'attachment; filename="{file.name}"'},
    )


async def _read(
    request: Request, held: Credential, query: Callable[[Actor], object], *, heavy: bool = False
) -> Response:
    return JSONResponse(await web_of(request).read(held, query, heavy=heavy))


async def _change(
    request: Request, held: Credential, key: str | None, action: "partial[Done]", status: int = 200
) -> Response:
    fingerprint = json.dumps([request.url.path, action.keywords], sort_keys=True)
    result = await web_of(request).change(held, action, reads.result, key or None, fingerprint)
    return JSONResponse(result, 202 if "review" in result else status)
