"""Fills the templates. Everything is escaped, so users' text stays text."""

from collections.abc import Mapping
from typing import Any
from uuid import uuid4

from fastapi import Request
from fastapi.responses import HTMLResponse
from jinja2 import Environment, PackageLoader, select_autoescape

from adapters.http import problems
from adapters.http.site import site_of

_TEMPLATES = Environment(
    loader=PackageLoader("adapters.http.web"),
    autoescape=select_autoescape(),
    trim_blocks=True,
    lstrip_blocks=True,
)
_TEMPLATES.globals["new_key"] = lambda: uuid4().hex
_HEADINGS = {401: "Sign in", 403: "Not allowed", 404: "Not found", 429: "Too fast"}


def page(
    request: Request, name: str, content: Mapping[str, Any], status: int = 200
) -> HTMLResponse:
    around: dict[str, Any] = {
        "demo": site_of(request).demo,
        "path": request.url.path,
        "typed": {},
        "query": request.query_params,
    }
    return HTMLResponse(
        _TEMPLATES.get_template(f"{name}.html").render(around | dict(content)), status
    )


def refusal(request: Request, error: Exception) -> HTMLResponse:
    problem = problems.of(error)
    heading = _HEADINGS.get(problem.status, "That did not work")
    response = page(request, "refusal", {"heading": heading, "problem": problem}, problem.status)
    response.headers.update(problems.headers_for(problem, error))
    return response
