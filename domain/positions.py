"""Where one person stands on one question."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date, datetime

from domain.answers import Answer, latest
from domain.errors import Choice, Conflict
from domain.hiding import Sight, sight
from domain.questions import Question
from domain.spaces import Space, SpaceKind


@dataclass(frozen=True)
class Position:
    """It holds nothing of other people's answers but their number."""

    question: Question
    space: Space
    person_id: int
    at: datetime
    counts_from: datetime | None  # when an answer given now counts from; None if it is too late
    own: Sequence[Answer]  # those that stand, oldest first
    peek_day: date | None  # of the answer that a look at the crowd made final
    guests: tuple[int, ...]  # those that have answered
    forecasters: int
    summarised: bool  # a job keeps a summary of its crowd
    popular: bool  # it has such a summary, or needs one
    locked: bool  # against a resolution, until the transaction ends
    hinted: bool = False  # they have taken a training question's hint

    @property
    def held(self) -> Answer | None:
        return latest(self.own).get(self.person_id)

    @property
    def can_answer(self) -> bool:
        return self.counts_from is not None and not (self.question.training and self.own)

    @property
    def alone(self) -> bool:
        """Nobody else can have answered, so there is nothing to hide."""
        return self.space.kind is SpaceKind.DIRECT and not self.guests

    @property
    def is_final(self) -> bool:
        """They have seen the crowd today, and have answered today. A round takes another answer."""
        question, today = self.question, self.question.day(self.at)
        revealed = question.revealed_on(today) and any(each.day == today for each in self.own)
        return (revealed or self.peek_day == today) and not question.in_round

    @property
    def is_blind(self) -> bool:
        """They have not been able to see others' answers."""
        question = self.question
        if not question.in_round:
            return self.sight() is not Sight.OPEN
        before = replace(self, question=replace(question, round_started_at=None))
        return before.is_blind or (question.asked_as_round and question.round_number == 1)

    def sight(self, option: int | None = None) -> Sight:
        if self.alone and not self.question.training:
            return Sight.OPEN
        peeked = self.peek_day is not None
        return sight(self.question, self.own, self.at, peeked=peeked, option=option)

    def require_answerable(self) -> None:
        question, name = self.question, self.question.reference
        if self.counts_from is None:
            question.require_open(self.at)
        if question.training and self.own:
            raise Conflict(
                f"You have answered {name}, and a training question is answered once.",
                choices=[Choice("See it again", f"/show {name}"), Choice("Next", "/more")],
            )
        if self.is_final:
            raise Conflict(
                f"You have seen the crowd on {name}, so today's answer is final. "
                "You can change it tomorrow."
            )
