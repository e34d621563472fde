"""Everything about one person and one question, in one query."""

from dataclasses import dataclass
from datetime import date

import sqlalchemy as sa

from bot.store.repositories.answers import answer_from
from bot.store.repositories.base import Repository, by_table
from bot.store.repositories.people import GUEST_IDS
from bot.store.repositories.spaces import space_from
from bot.store.schema.columns import Id
from bot.store.schema.tables import answer, crowd, peek, space
from domain.answers import Answer
from domain.questions import Question
from domain.spaces import Space

_ID, _PERSON = sa.bindparam("question", type_=Id), sa.bindparam("person", type_=Id)
_OTHER = answer.alias("other")
_TO_IT = _OTHER.c.question_id == _ID
_GUESTS = GUEST_IDS.subquery()
_PEOPLE = (
    sa.select(sa.func.count(_OTHER.c.person_id.distinct()))
    .where(_TO_IT, _OTHER.c.undone_at.is_(None), _OTHER.c.person_id.not_in(GUEST_IDS))
    .where(_OTHER.c.left_on.is_(None))
    .scalar_subquery()
)
_FACTS = (
    sa.select(peek.c.day)
    .where(peek.c.question_id == _ID, peek.c.person_id == _PERSON)
    .scalar_subquery(),
    sa.select(sa.func.aggregate_strings(sa.cast(_GUESTS.c.value, sa.Text), ","))
    .where(sa.exists().where(_TO_IT, _OTHER.c.person_id == _GUESTS.c.value))
    .scalar_subquery(),
    sa.select(_OTHER.c.question_id)
    .where(_TO_IT)
    .limit(1)
    .offset(sa.bindparam("many"))
    .scalar_subquery(),
    crowd.c.summary,
    # A summarised question has too many answers to count while somebody waits.
    sa.case(
        (crowd.c.question_id.is_(None) & sa.bindparam("counted", type_=sa.Boolean), _PEOPLE),
        else_=0,
    ),
)


_WITH_ANSWERS = (answer.c.question_id == _ID) & (answer.c.person_id == _PERSON)
_HOME = space.outerjoin(answer, _WITH_ANSWERS).outerjoin(crowd, crowd.c.question_id == _ID)
_POSITION = sa.select(answer, *_FACTS).select_from(_HOME).where(space.c.id == sa.bindparam("space"))
_WITH_SPACE = _POSITION.with_only_columns(answer, space, *_FACTS)


@dataclass(frozen=True)
class Facts:
    space: Space
    answers: list[Answer]  # the person's, undone ones included
    peek_day: date | None
    guests: tuple[int, ...]  # those that have answered
    forecasters: int
    summarised: bool
    has_many: bool


class Positions(Repository):
    def of(self, question: Question, person_id: int, many: int, known: Space) -> Facts:
        """`many` answers set `has_many`. The `known` space is not read again."""
        given = {"question": question.id, "space": question.space_id, "person": person_id}
        here = known.id == question.space_id
        rows = self._run(
            _POSITION if here else _WITH_SPACE,
            {**given, "many": many - 1, "counted": not question.training},
        ).all()
        peek_day, guests, nth, summary, people = rows[0][-len(_FACTS) :]
        return Facts(
            space=known if here else space_from(by_table(rows[0], answer, space)[1]),
            answers=[answer_from(row) for row in rows if row[0]],
            peek_day=peek_day,
            guests=tuple(sorted(map(int, guests.split(",")))) if guests else (),
            forecasters=summary[0] if summary else people,
            summarised=bool(summary),
            has_many=nth is not None,
        )
