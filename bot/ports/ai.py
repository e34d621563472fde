"""What the bot needs from a language model, and from the web on its behalf."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Generic, Protocol, TypeVar

from pydantic import BaseModel

Shape = TypeVar("Shape", bound=BaseModel)

# What a server adds around the words: roles, and its own preamble to the schema.
FRAMING_TOKENS = 100
# What one web search may give the model to read. OpenAI limits its search's context to this.
SEARCH_TOKENS = 128_000


@lru_cache  # making one takes longer than the rest of a call's bookkeeping
def schema_of(shape: type[BaseModel]) -> str:
    return str(shape.model_json_schema())


@dataclass(frozen=True)
class Request(Generic[Shape]):
    """One call, in a fresh context. It is never retried behind the caller's back."""

    instructions: str  # ours
    prompt: str  # may hold untrusted text
    shape: type[Shape]  # servers enforce integer bounds, enums and lengths, but no float bounds
    most_tokens: int  # in the answer
    temperature: float = 0.7
    may_search: bool = False  # use the provider's web search, if the operator has turned it on

    @property
    def worst_case(self) -> int:
        """The most for its words and its answer. No tokenizer makes two tokens of one byte."""
        sent = f"{self.instructions}{self.prompt}{schema_of(self.shape)}"
        return len(sent.encode()) + FRAMING_TOKENS + self.most_tokens


@dataclass(frozen=True)
class Response(Generic[Shape]):
    value: Shape
    tokens: int | None  # sent and received; None if the server did not say


class FirstToken(BaseModel):
    """As a request's shape, it asks for the likeliest first tokens in place of an answer."""

    log_probabilities: dict[str, float]  # empty if the server gives none


class ModelError(Exception):
    """A call gave nothing usable. Its message is a clause for the user, in our own words."""

    def __init__(self, reason: str, tokens: int | None = None) -> None:
        super().__init__(reason)
        self.tokens = tokens  # None if nobody knows what the call cost


class UnreadableError(ModelError):
    """The model answered, but not in the shape that was asked for."""


class PageError(Exception):
    """A source was not read. The message is a clause for the user."""


class Model(Protocol):
    @property
    def name(self) -> str: ...

    @property
    def searches(self) -> bool:
        """Whether the operator has turned the provider's web search on."""

    async def ask(self, request: Request[Shape]) -> Response[Shape]:
        """Raises only `ModelError`, and does so when the time allowed is up."""


class Pages(Protocol):
    async def read(self, url: str) -> str:
        """Return a public page's text, within caps on size and time. Raises only `PageError`."""


@dataclass(frozen=True)
class Ai:
    model: Model
    pages: Pages
    thinking_tokens: int = 0  # the most that the model is let spend on reasoning, in one call

    def worst_case(self, request: Request[Shape]) -> int:
        """The tokens to reserve."""
        alone = request.worst_case + self.thinking_tokens
        # After a search, the model reads everything again with the results.
        return 2 * alone + SEARCH_TOKENS if request.may_search else alone
