"""Answers. Their values never change, and which of them stand is derived."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from datetime import date, datetime
from fractions import Fraction
from functools import lru_cache
from typing import Any

import sqlalchemy as sa

from bot.store.repositories.base import CHUNK, Repository, chunks
from bot.store.repositories.people import GUEST_IDS
from bot.store.schema.tables import answer, peek, person
from domain.answers import Answer, Points, Probabilities, Values
from domain.questions import Question

_FORECASTERS = (
    sa.select(answer.c.person_id)
    .join(person)
    .where(answer.c.question_id == sa.bindparam("id"), answer.c.undone_at.is_(None))
    .where(~person.c.is_ai)
    .distinct()
)


_GUESTS = (
    sa.select(person.c.name)
    .where(person.c.id.in_(GUEST_IDS))
    .where(
        sa.exists().where(
            answer.c.question_id == sa.bindparam("id"), answer.c.person_id == person.c.id
        )
    )
    .order_by(person.c.id)
)
_STAYING = _FORECASTERS.where(answer.c.left_on.is_(None))


class Answers(Repository):
    def add(
        self,
        person_id: int,
        question: Question,
        values: Values,
        at: datetime,
        rationale: str | None = None,
        day: date | None = None,
        first_said: Values | None = None,
        **marks: Any,
    ) -> Answer:
        """`day` is the question's unless given: training keeps the person's, for streaks.

        `marks` are further fields of `Answer`.
        """
        day = day or question.day(at)
        answer_id = self._insert(
            answer,
            person_id=person_id,
            question_id=question.id,
            given_at=at,
            day=day,
            stated=write_values(values),
            rationale=rationale,
            training=question.training or None,
            first_said=first_said and write_values(first_said),
            **marks,
        )
        return Answer(
            answer_id, person_id, question.id, at, day, values, rationale, None, first_said, **marks
        )

    def undo(self, answer_id: int, at: datetime) -> None:
        self._update(answer, answer_id, undone_at=at)

    def to(self, question_id: int, person_id: int | None = None) -> list[Answer]:
        """Every answer to a question, or one person's, undone ones included."""
        if person_id is None:
            return self._where(question_id=question_id)
        return self._where(question_id=question_id, person_id=person_id)

    def each_to(self, question_id: int) -> Iterator[Answer]:
        """Like `to`, without holding every row at once."""
        query = answer.select().where(answer.c.question_id == question_id)
        with self._run(query, execution_options={"yield_per": CHUNK}) as rows:
            yield from map(answer_from, rows)

    def of_people(self, question_id: int, people: list[int]) -> list[Answer]:
        return self._where(question_id=question_id, person_id=people)

    def by(self, person_id: int, question_ids: Iterable[int]) -> dict[int, list[Answer]]:
        """One person's answers, by question."""
        found = defaultdict(list)
        for chunk in chunks(question_ids):
            for each in self._where(person_id=person_id, question_id=chunk):
                found[each.question_id].append(each)
        return found

    def get(self, answer_id: int) -> Answer | None:
        return next(iter(self._where(id=answer_id)), None)

    def last(self, person_id: int, question_id: int | None = None) -> Answer | None:
        query = answer.select().where(
            answer.c.person_id == person_id,
            answer.c.undone_at.is_(None),
            *([] if question_id is None else [answer.c.question_id == question_id]),
        )
        newest_first = query.order_by(answer.c.given_at.desc(), answer.c.id.desc())
        row = self._run(newest_first.limit(1)).first()
        return answer_from(row) if row else None

    def forecasters(self, question_id: int) -> list[int]:
        """Every person with an answer that is not undone, late ones included, but no guest."""
        return sorted(row.person_id for row in self._run(_FORECASTERS, {"id": question_id}).all())

    def guests(self, question_id: int) -> list[str]:
        """The names of the guests that have answered."""
        return list(self._run(_GUESTS, {"id": question_id}).scalars())

    def explain(self, answer_id: int, rationale: str) -> None:
        self._update(answer, answer_id, rationale=rationale)

    def mark_left(self, question_id: int, person_id: int, day: date | None) -> bool:
        """None marks a return. True if that changed anything."""
        unmarked = answer.c.left_on.is_(None)
        theirs = answer.update().filter_by(question_id=question_id, person_id=person_id)
        changed = theirs.where(unmarked if day else ~unmarked).values(left_on=day)
        return bool(self._run(changed).rowcount)

    def turnout(self, question_id: int, round_number: int | None = None) -> int:
        """How many forecasters have not left, or how many of them answered in one round."""
        query = _STAYING
        if round_number:
            query = query.where(answer.c.round_number == round_number)
        return len(self._run(query, {"id": question_id}).all())

    def note_peek(self, question_id: int, person_id: int, day: date) -> None:
        self._insert_new(peek, question_id=question_id, person_id=person_id, day=day)

    def _where(self, **equal: Any) -> list[Answer]:
        return [answer_from(row) for row in self._select(answer, **equal)]


def write_values(values: Values) -> dict[str, Any]:
    """Probabilities and levels are kept as fractions, so a third is a third."""
    if isinstance(values, Points):
        return {"levels": [str(level) for level in values.levels], "values": list(values.values)}
    return {"probabilities": [None if p is None else str(p) for p in values.each]}


def read_values(stated: dict[str, Any]) -> Values:
    if "levels" in stated:
        return Points(_levels(*stated["levels"]), tuple(stated["values"]))
    return _probabilities(*stated["probabilities"])


# People give the same few figures, and reading a fraction is most of what an answer costs.
@lru_cache(maxsize=256)
def _levels(*spelt: str) -> tuple[Fraction, ...]:
    return tuple(map(Fraction, spelt))


@lru_cache(maxsize=1024)
def _probabilities(*spelt: str | None) -> Probabilities:
    return Probabilities(tuple(None if p is None else Fraction(p) for p in spelt))


def answer_from(row: Sequence[Any]) -> Answer:
    """`row` starts with the table's columns."""
    key, person_id, question_id, given_at, day, stated, rationale, undone_at, _, first = row[:10]
    values, first_said = read_values(stated), first and read_values(first)
    return Answer(
        key,
        person_id,
        question_id,
        given_at,
        day,
        values,
        rationale,
        undone_at,
        first_said,
        *row[10:15],
    )
