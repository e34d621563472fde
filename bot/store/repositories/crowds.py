"""Reading about a question's forecasters without reading them all."""

from collections.abc import Sequence
from dataclasses import astuple
from datetime import datetime

import sqlalchemy as sa

from bot.store.records import from_json, to_json
from bot.store.repositories.answers import read_values, write_values
from bot.store.repositories.base import Repository
from bot.store.repositories.people import GUEST_IDS
from bot.store.schema.columns import Id
from bot.store.schema.tables import answer, crowd
from domain.crowds import Crowd, Day, Spread
from domain.scores import Score

_ID, _MOST = sa.bindparam("id", type_=Id), sa.bindparam("most", type_=sa.Integer)
_STORED = sa.select(*crowd.c["summary", "taken_at", "revision"]).where(crowd.c.question_id == _ID)
_NTH = (
    sa.select(answer.c.question_id)
    .where(answer.c.question_id == _ID)
    .limit(sa.literal_column("1"))
    .offset(_MOST)
)
_GIVEN = (answer.c.question_id == _ID, answer.c.undone_at.is_(None))
_FORECASTERS = (
    sa.select(answer.c.person_id)
    .where(*_GIVEN, answer.c.person_id > sa.bindparam("after"))
    .distinct()
    .order_by(answer.c.person_id)
    .limit(_MOST)
)


class Crowds(Repository):
    def stored(self, question_id: int) -> Crowd | None:
        if not (rows := self._run(_STORED, {"id": question_id}).all()):
            return None
        row = rows[0]
        people, figure, recent, spread, *more = row.summary
        plain, of_one_day, score = more or (None, False, None)  # schema 0009 stored none of these
        return Crowd(
            people,
            figure and read_values(figure),
            tuple(recent),
            spread and Spread(*spread),
            row.taken_at,
            row.revision,
            plain and read_values(plain),
            of_one_day,
            score and Score(*score),
        )

    def stored_days(self, question_id: int) -> list[Day] | None:
        query = sa.select(crowd.c.days).where(crowd.c.question_id == question_id)
        days = self._run(query).scalar()
        return None if days is None else [from_json(Day, each) for each in days]

    def store(self, question_id: int, taken: Crowd, days: Sequence[Day]) -> None:
        figure, spread = taken.figure, taken.spread
        self._upsert(
            crowd,
            {"question_id": question_id},
            revision=taken.revision,
            taken_at=taken.taken_at,
            summary=[
                taken.people,
                figure and write_values(figure),
                taken.recent,
                spread and [spread.admitted, spread.disputed, spread.gap],
                taken.plain and write_values(taken.plain),
                taken.of_one_day,
                taken.score and astuple(taken.score),
            ],
            days=[to_json(each) for each in days],
        )

    def has_over(self, question_id: int, answers: int) -> bool:
        return bool(self._run(_NTH, {"id": question_id, "most": answers}).all())

    def forecasters(self, question_id: int, most: int, after: int = 0) -> list[int]:
        """Some of those with an answer that is not undone, by rising id. Guests are among them."""
        given = {"id": question_id, "most": most, "after": after}
        return list(self._run(_FORECASTERS, given).scalars())

    def late(self, question_id: int, known_at: datetime) -> int:
        """How many people answered after that time."""
        query = sa.select(sa.func.count(answer.c.person_id.distinct())).where(
            *_GIVEN, answer.c.given_at > known_at, answer.c.person_id.not_in(GUEST_IDS)
        )
        return self._run(query, {"id": question_id}).scalar_one()
