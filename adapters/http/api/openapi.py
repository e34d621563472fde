"""Describes the errors in the OpenAPI document, which FastAPI would give in a shape of its own."""

from functools import cache
from http import HTTPStatus
from typing import Any

from fastapi import FastAPI

from adapters.http.problems import MEDIA_TYPE, Problem

_STATUSES = (400, 401, 403, 404, 409, 413, 422, 429, 503)


def add_problems(app: FastAPI) -> None:
    generate = app.openapi

    @cache
    def document() -> dict[str, Any]:
        found = generate()
        schemas = found["components"]["schemas"]
        del schemas["HTTPValidationError"], schemas["ValidationError"]
        schemas["Problem"] = Problem.model_json_schema()
        content = {MEDIA_TYPE: {"schema": {"$ref": "#/components/schemas/Problem"}}}
        for operation in (each for path in found["paths"].values() for each in path.values()):
            operation["responses"] |= {
                str(each): {"description": HTTPStatus(each).phrase, "content": content}
                for each in _STATUSES
            }
        return found

    app.openapi = document  # type: ignore[method-assign]
