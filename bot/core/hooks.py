"""How a feature hears of what a lower one does, inside the same transaction."""

from collections.abc import Callable
from typing import Generic, ParamSpec, TypeVar

from bot.core.context import Actor, UnitOfWork
from domain.people import Person
from domain.proposals import Proposal
from domain.questions import Question
from domain.resolutions import Ruling
from domain.spaces import Space

P = ParamSpec("P")
T = TypeVar("T")


class Hook(Generic[P, T]):
    """Connect to one in a feature's `hooks.py`, which the registry imports."""

    def __init__(self) -> None:
        self._listeners: list[Callable[P, T]] = []

    def connect(self, listener: Callable[P, T]) -> Callable[P, T]:
        self._listeners.append(listener)
        return listener

    def __call__(self, *args: P.args, **kwargs: P.kwargs) -> list[T]:
        return [listener(*args, **kwargs) for listener in self._listeners]


question_changed = Hook[[UnitOfWork, Question], None]()  # asked, reworded or moved
question_asked = Hook[[UnitOfWork, Question], None]()  # or moved into its space
before_edit = Hook[[Actor, Question, Question | None], None]()  # as it is to be; None is deleted
# True takes the matter over: the outcome must wait, or was one that waited.
before_outcome = Hook[[Actor, Question, Ruling], bool]()
before_reversal = Hook[[Actor, Question], bool]()
outcome_changed = Hook[[UnitOfWork, Question, str], None]()  # resolved, reversed or voided
proposal_rejected = Hook[[Actor, Proposal, str | None], None]()
crowd_moved = Hook[[UnitOfWork, Question], None]()
settings_changed = Hook[[UnitOfWork, Space], None]()
before_answer = Hook[[Actor, Question], None]()
zone_changed = Hook[[UnitOfWork, Person], None]()
presence_changed = Hook[[UnitOfWork, Space, int, bool], None]()  # a person left, or came back
