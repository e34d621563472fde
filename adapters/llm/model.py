"""The `Model` port, through pydantic-ai. Importing this needs the extra `ai`."""

import asyncio
import logging
from dataclasses import replace
from typing import Any

import pydantic_ai
from pydantic_ai import Agent, NativeOutput, models
from pydantic_ai.capabilities import WebSearch
from pydantic_ai.direct import model_request
from pydantic_ai.exceptions import ModelHTTPError
from pydantic_ai.messages import ModelRequest
from pydantic_ai.models.openai import OpenAIResponsesModel
from pydantic_ai.native_tools import WebSearchTool
from pydantic_ai.usage import RunUsage, UsageLimits

from adapters.llm.dialect import Dialect
from adapters.llm.faults import explain
from adapters.llm.providers import Address, open_model
from bot.ports.ai import FirstToken, Request, Response, Shape
from bot.ports.errors import SetupError

log = logging.getLogger(__name__)

pydantic_ai.BANNER_ENABLED = False
logging.getLogger("httpx2").setLevel(logging.WARNING)  # or it logs every call's URL


class LanguageModel:
    """Each call opens and closes its own client, so none outlives a call or belongs to a loop."""

    def __init__(
        self,
        address: Address,
        seconds: float,
        *,
        search: bool = False,
        thinking_tokens: int = 0,
        may_think: bool = False,
    ) -> None:
        """`thinking_tokens` is room for reasoning, which is asked to be off unless `may_think`."""
        self._address = address
        self._seconds = seconds
        self._search = search
        off = not may_think
        self._dialect = Dialect(thinking_tokens, off, template_off=off and bool(address.url))
        model = open_model(address)  # so that a wrong setting is found at the start
        self._deprecation = model.profile.get("deprecation")
        if search and not _can_search(model):
            raise SetupError(
                "LIKELIER_AI_SEARCH is on, but this model has no web search of its own. "
                "Turn it off, or name a hosted model that has."
            )

    @property
    def name(self) -> str:
        return self._address.name

    @property
    def searches(self) -> bool:
        return self._search

    async def ask(self, request: Request[Shape]) -> Response[Shape]:
        usage = RunUsage()
        try:
            async with asyncio.timeout(self._seconds):
                value = await self._run_as_accepted(request, usage)
        except Exception as error:
            # Only its kind is kept: a server's message can quote the key or the prompt.
            fault = explain(error, self._seconds, usage.total_tokens or None, self._deprecation)
            log.info("A call to the model failed: %s (%s)", fault, type(error).__name__)
        else:
            return Response(value, usage.total_tokens or None)
        raise fault

    async def _run_as_accepted(self, request: Request[Shape], usage: RunUsage) -> Shape:
        """A refused request costs nothing, so sending it again stays within what was reserved."""
        dialect = self._dialect
        while True:
            try:
                value = await self._run(request, dialect, usage)
            except ModelHTTPError as refusal:
                if (plainer := dialect.after(refusal)) is None:
                    raise
                dialect = plainer
            else:
                # How much room fits depends on the prompt, so that alone is not remembered.
                self._dialect = replace(dialect, room=self._dialect.room)
                return value

    async def _run(self, request: Request[Shape], dialect: Dialect, usage: RunUsage) -> Shape:
        # On a thread, because a new client reads the system's certificates.
        model = await asyncio.to_thread(open_model, self._address, newer_limit=dialect.newer_limit)
        if request.shape is FirstToken:
            return request.shape(
                log_probabilities=await self._first_token(model, request, dialect, usage)
            )
        searching = self._search and request.may_search
        # Small local models fail at tool calls. Some hosted ones have nothing else.
        native = model.profile.get("supports_json_schema_output")
        output: Any = NativeOutput(request.shape) if native else request.shape
        agent: Agent[None, Shape] = Agent(
            model,
            name="likelier",
            output_type=output,
            instructions=request.instructions,
            retries=0,
            capabilities=[_one_search(model)] if searching else [],
        )
        settings = dialect.settings(request, model.profile, server=bool(self._address.url))
        settings["timeout"], settings["max_retries"] = self._seconds, 0
        if searching and isinstance(model, OpenAIResponsesModel):
            settings["extra_body"] = {"max_tool_calls": 1}  # its name for `max_uses`
        async with model:
            result = await agent.run(
                request.prompt,
                model_settings=settings,
                usage=usage,
                usage_limits=UsageLimits(request_limit=1),
            )
        return result.output

    async def _first_token(
        self, model: models.Model, request: Request[Shape], dialect: Dialect, usage: RunUsage
    ) -> dict[str, float]:
        settings: Any = replace(dialect, room=0).settings(
            request, model.profile, server=bool(self._address.url)
        )
        settings |= {
            "timeout": self._seconds,
            "max_retries": 0,
            "openai_logprobs": True,
            "openai_top_logprobs": 20,
        }
        sent = ModelRequest.user_text_prompt(request.prompt, instructions=request.instructions)
        async with model:
            response = await model_request(model, [sent], model_settings=settings)
        usage.incr(response.usage)
        # Chat completions have them on the response, and the Responses API on its text.
        details = [
            response.provider_details,
            *(getattr(each, "provider_details", None) for each in response.parts),
        ]
        tokens: list[Any] = next(
            (each["logprobs"] for each in details if each and each.get("logprobs")), []
        )
        return {
            each["token"]: each["logprob"]
            for first in tokens[:1]
            for each in first.get("top_logprobs") or ()
        }


def _one_search(model: models.Model) -> WebSearch[None]:
    """What a search reads is paid for, and the budget reserves for one."""
    limits = not model.unsupported_native_tool_settings(WebSearchTool(max_uses=1))
    return WebSearch(max_uses=1 if limits else None)


def _can_search(model: models.Model) -> bool:
    offered = model.profile.get("supported_native_tools", frozenset())
    return WebSearchTool in offered and WebSearchTool in model.supported_native_tools()
