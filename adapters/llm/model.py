"""The `Model` port, through pydantic-ai. Importing this needs the extra `ai`."""

import asyncio
import logging
from typing import Any

import pydantic_ai
from pydantic_ai import Agent, NativeOutput, models
from pydantic_ai.capabilities import WebSearch
from pydantic_ai.native_tools import WebSearchTool
from pydantic_ai.settings import ModelSettings
from pydantic_ai.usage import RunUsage, UsageLimits

from adapters.llm.faults import explain
from adapters.llm.providers import Address, open_model
from bot.ai_ports import Request, Response, Shape
from bot.ports import SetupError

log = logging.getLogger(__name__)

pydantic_ai.BANNER_ENABLED = False
logging.getLogger("httpx2").setLevel(logging.WARNING)  # or it logs every call's URL


class LanguageModel:
    """Each call opens and closes its own client, so none outlives a call or belongs to a loop."""

    def __init__(
        self, address: Address, seconds: float, *, search: bool = False, thinking_tokens: int = 0
    ) -> None:
        self._address = address
        self._seconds = seconds
        self._search = search
        self._thinking_tokens = thinking_tokens
        model = open_model(address)  # so that a wrong setting is found at the start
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
                value = await self._run(request, usage)
        except Exception as error:
            # Only its kind is kept: a server's message can quote the key or the prompt.
            fault = explain(error, self._seconds, usage.total_tokens or None)
            log.info("A call to the model failed: %s (%s)", fault, type(error).__name__)
        else:
            return Response(value, usage.total_tokens or None)
        raise fault

    async def _run(self, request: Request[Shape], usage: RunUsage) -> Shape:
        # On a thread, because a new client reads the system's certificates.
        model = await asyncio.to_thread(open_model, self._address)
        # Small local models fail at tool calls. Some hosted ones have nothing else.
        native = model.profile.get("supports_json_schema_output")
        output: Any = NativeOutput(request.shape) if native else request.shape
        agent: Agent[None, Shape] = Agent(
            model,
            name="likelier",
            output_type=output,
            instructions=request.instructions,
            retries=0,
            capabilities=[WebSearch()] if self._search and request.may_search else [],
        )
        settings = ModelSettings(
            max_tokens=request.most_tokens + self._thinking_tokens,
            temperature=request.temperature,
            timeout=self._seconds,
            max_retries=0,
        )
        if not self._thinking_tokens:
            settings["thinking"] = False  # or it would use up the room that is for the answer
        async with model:
            result = await agent.run(
                request.prompt,
                model_settings=settings,
                usage=usage,
                usage_limits=UsageLimits(request_limit=1),
            )
        return result.output


def _can_search(model: models.Model) -> bool:
    offered = model.profile.get("supported_native_tools", frozenset())
    return WebSearchTool in offered and WebSearchTool in model.supported_native_tools()
