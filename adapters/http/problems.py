"""Errors as RFC 9457 problems."""

from http import HTTPStatus

from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from pydantic import BaseModel
from starlette.exceptions import HTTPException

from bot.core import faults
from bot.ports.errors import TransientError
from bot.store.engine.errors import CommitUnknownError, UnavailableError
from domain.characters import storable
from domain.errors import DomainError

MEDIA_TYPE = "application/problem+json"
_STATUS = {
    "unauthorised": 401,
    "forbidden": 403,
    "not_found": 404,
    "conflict": 409,
    "too_fast": 429,
}
_HEADERS = {
    401: {"WWW-Authenticate": "Bearer"},
    429: {"Retry-After": "60"},
    503: {"Retry-After": "5"},
}


class Problem(BaseModel):
    type: str = "about:blank"
    title: str
    status: int
    detail: str
    field: str | None = None


def of(error: Exception) -> Problem:
    field = None
    if isinstance(error, DomainError):
        status, field = _STATUS.get(error.code, 422), error.field
        readings = (
            " / ".join(each.label for each in error.choices) if error.code == "ambiguous" else ""
        )
        detail = error.message + (f" ({readings})" if readings else "")
    elif isinstance(error, RequestValidationError):
        first = error.errors()[0]
        field = next((each for each in first["loc"][1:] if isinstance(each, str)), "body")
        status, detail = 422, f"{field}: {first['msg']}."
    elif isinstance(error, HTTPException):
        status, detail = error.status_code, f"{error.detail}."
    elif isinstance(error, CommitUnknownError):
        status, detail = (
            503,
            "It may or may not have been saved. Repeat it with the same Idempotency-Key, or check.",
        )
    elif isinstance(error, UnavailableError | TransientError):
        status, detail = (
            503,
            "That cannot be done just now, and nothing was saved. Try again shortly.",
        )
    else:
        status, detail = (
            500,
            f"Something went wrong, and nothing was saved. Reference: {faults.reference()}",
        )
    # What is echoed may hold half a surrogate pair, which cannot be sent.
    detail, field = storable(detail), field and storable(field)
    return Problem(title=HTTPStatus(status).phrase, status=status, detail=detail, field=field)


def headers_for(problem: Problem, error: Exception) -> dict[str, str]:
    return {**_HEADERS.get(problem.status, {}), **(getattr(error, "headers", None) or {})}


def response(error: Exception) -> JSONResponse:
    problem = of(error)
    return JSONResponse(
        problem.model_dump(exclude_none=True),
        problem.status,
        headers_for(problem, error),
        MEDIA_TYPE,
    )
