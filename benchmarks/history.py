"""Made-up use of the bot, from a seed, written straight into SQLite.

A person gives 20 answers on average: about 12 in training, 5 in channels and 3 in public. Half
the people are on Telegram and half in five Slack workspaces. Channels multiply with the people,
and the 120 public questions draw larger crowds. `TEAM` and its member `ME` never differ.
"""

import json
import sqlite3
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from functools import lru_cache
from itertools import chain
from random import Random
from typing import Any, NamedTuple

from bot.messages import Channel, Sender

NOW = datetime(2026, 6, 1, 12, tzinfo=UTC)
DAY = 86_400  # times here are ages: seconds before `NOW`
KEPT = 30 * DAY  # jobs, receipts and letters of this age are still stored
TEAM_SIZE, WORKSPACES, PUBLIC_QUESTIONS = 20, 5, 120

ME = Sender("slack", "T0", "U1", "Person 1", "UTC")
TEAM = Channel("slack", "T0", "C0", "team-0", False)
# The numbers of two open yes/no questions, and of a resolved one with a large crowd.
POPULAR, OURS, RESOLVED = 1, PUBLIC_QUESTIONS + 1, 2

_KINDS = ("yesno", "yesno", "yesno", "number", "choice")
_OPTIONS = {"yesno": ("Yes", "No"), "choice": ("Red", "Green", "Blue"), "number": ()}
_OWN_DIRECT_CHAT = 1_000_000  # plus the person's id is that space's


@dataclass(frozen=True)
class Asked:
    id: int
    kind: str
    opened: int
    ended: int  # 0 while it is open


class Given(NamedTuple):
    age: int
    person: int
    question: int
    stated: str
    training: bool | None


class History:
    def __init__(self, db: sqlite3.Connection, people: int) -> None:
        self._db, self._people, self._chance = db, people, Random(1)
        self._bank = db.execute(
            "SELECT id, (SELECT count(*) FROM option WHERE question_id = question.id) "
            "FROM question WHERE NOT retired ORDER BY id"
        ).fetchall()
        [(self._public, self._bank_ends)] = db.execute("SELECT space_id, max(id) FROM question")
        self._number = 0
        self._answers: list[Given] = []

    def write(self) -> list[int]:
        """Return the public and the team's questions, which are left for the real code to score."""
        public = [self._ask(self._public, n, 1, n % 6 == 0) for n in range(PUBLIC_QUESTIONS)]
        team = range(1, TEAM_SIZE + 1)
        ours = self._channel(0, team, questions=60, turnout=1.0)
        for asked in public[::3] + public[1:12:3]:
            self._forecast(asked, [1])
        self._train(1, 300)

        others = range(TEAM_SIZE + 1, self._people + 1)
        self._enrol()
        shares = [1 / (rank + 1.5) for rank in range(PUBLIC_QUESTIONS)]
        for asked, share in zip(public, shares, strict=True):
            crowd = round(2.4 * self._people * share / sum(shares))
            self._forecast(asked, self._chance.sample(others, crowd))
        for number in range(1, self._people * 6 // 100):
            colleagues = others[number % (2 * WORKSPACES) :: 2 * WORKSPACES]
            self._channel(number, self._chance.sample(colleagues, TEAM_SIZE), 6, 0.55)
        keenness = [self._chance.expovariate(1) for _ in others]
        left = 20 * self._people - len(self._answers)
        for person, count in Counter(self._chance.choices(others, keenness, k=left)).items():
            self._train(person, count)
        self._write_answers()
        self._stand_in_scores(after=ours[-1].id)
        self._add("counter", name="question", value=self._number)
        return [each.id for each in public + ours]

    def _enrol(self) -> None:
        for person in range(1, self._people + 1):
            platform, tenant = _home(person)
            daily = {"at": "09:00:00", "count": 5, "identity_id": person}
            settings = json.dumps({"daily": daily} if person % 7 == 1 else {})
            named = {"name": f"Person {person}", "zone": "UTC", "settings": settings}
            self._add("person", id=person, **named, is_ai=False, created_at=_at(120 * DAY))
            account = f"U{person}" if tenant else str(5_000_000 + person)
            self._add(
                "identity",
                id=person,
                person_id=person,
                has_direct_chat=True,
                paused=False,
                platform=platform,
                tenant=tenant,
                external_id=account,
            )
            chat = _OWN_DIRECT_CHAT + person
            self._space(chat, "direct", "private", ("", "", str(person)), person)
            talk = {"identity_id": person, "space_id": chat, "updated_at": _at(DAY)}
            self._add("conversation", **talk, state="{}")
            for days_ago in range(-1, 7) if person % 7 == 1 else ():
                age = days_ago * DAY + 3 * 3600
                day = _at(age)[:10]
                self._insert("job", [_job("prompt", person, day, age, day=day)])

    def _channel(
        self, number: int, members: Sequence[int], questions: int, turnout: float
    ) -> list[Asked]:
        (platform, tenant), space = _home(members[0]), 100 + number
        chat = (platform, tenant, f"C{number}" if tenant else str(-1_000_000 - number))
        asked = [self._ask(space, n, members[0], n % 6 == 0) for n in range(questions)]
        self._space(space, "channel", f"team-{number}", chat, members[0], asked[-1].id)
        self._add("role", space_id=space, person_id=members[0], granted_at=_at(120 * DAY))
        flags = {"present": True, "admin": False, "warned": False, "greeted": True}
        for person in members:
            self._add("member", space_id=space, identity_id=person, seen_at=_at(DAY), **flags)
        for each in asked:
            card = {"place": f"{space}/", "message_id": str(each.id), "live": True}
            self._add("card", **card, question_id=each.id)
            self._forecast(each, self._chance.sample(members, round(turnout * len(members))))
        return asked

    def _space(
        self,
        space: int,
        kind: str,
        name: str,
        chat: tuple[str, str, str],
        founder: int,
        last_card: int | None = None,
    ) -> None:
        self._add(
            "space",
            **dict(zip(("platform", "tenant", "external_id"), chat, strict=True)),
            id=space,
            kind=kind,
            name=name,
            settings="{}",
            paused=False,
            founder_id=founder,
            private=not chat[1],
            last_card_id=last_card,
        )

    def _ask(self, space: int, nth: int, author: int, is_open: bool) -> Asked:
        self._number += 1
        opened = self._chance.randrange(30 * DAY, 120 * DAY)
        ended = 0 if is_open else opened - self._chance.randrange(3 * DAY, 29 * DAY)
        asked = Asked(self._bank_ends + self._number, _KINDS[nth % len(_KINDS)], opened, ended)
        text, known = f"What becomes of project {self._number}?", _at(ended) if ended else None
        self._add(
            "question",
            id=asked.id,
            number=self._number,
            space_id=space,
            author_id=author,
            text=text,
            folded_text=text.casefold(),
            kind=asked.kind,
            zone="UTC",
            training=False,
            retired=False,
            hide="answered",
            revision=1,
            opened_at=_at(opened),
            resolved_at=known,
        )
        self._add("tag", question_id=asked.id, name=f"topic{nth % 4}")
        for position, option in enumerate(_OPTIONS[asked.kind]):
            self._add("option", question_id=asked.id, position=position, text=option)
        self._insert("job", [_job("chase", asked.id, "", ended or -3 * DAY)])
        if ended:
            times = {"known_at": known, "entered_at": known}
            self._add("resolution", id=asked.id, question_id=asked.id, resolver_id=author, **times)
            truth = (None, 100.0) if asked.kind == "number" else (self._chance.randrange(2), None)
            outcome = dict(zip(("option", "value"), truth, strict=True))
            self._add("outcome", resolution_id=asked.id, occurred=True, **outcome)
            self._add("act", space_id=space, question_id=asked.id, at=known, what="resolved")
        return asked

    def _forecast(self, asked: Asked, people: Iterable[int]) -> None:
        """One in four comes back to change their mind."""
        for person in people:
            for _ in range(1 + (self._chance.random() < 0.25)):
                age = self._chance.randrange(asked.ended + DAY, asked.opened)
                stated = _stated(len(_OPTIONS[asked.kind]), self._chance.randrange(1, 100))
                self._answers.append(Given(age, person, asked.id, stated, None))

    def _train(self, person: int, count: int) -> None:
        for question, options in self._chance.sample(self._bank, count):
            age, said = self._chance.randrange(DAY, 120 * DAY), self._chance.randrange(1, 100)
            self._answers.append(Given(age, person, question, _stated(options, said), True))

    def _write_answers(self) -> None:
        """In order of time, so that one person's rows lie as far apart as they really would."""
        self._answers.sort(key=lambda each: -each.age)
        self._db.executemany(
            "INSERT INTO answer (given_at, day, person_id, question_id, stated, training) "
            "VALUES (?1, substr(?1, 1, 10), ?2, ?3, ?4, ?5)",
            ((_at(each.age), *each[1:]) for each in self._answers),
        )
        recent = [(n, each) for n, each in enumerate(self._answers, 1) if each.age < KEPT]
        forecasts = ((n, each.age) for n, each in recent if not each.training)
        self._insert("job", (_job("stale", n, "", age - 14 * DAY) for n, age in forecasts))
        keys = ((f"{self._chance.getrandbits(64):x}", each.age) for _, each in recent)
        self._insert("receipt", ({"key": key, "received_at": _at(age)} for key, age in keys))
        self._insert("outbox", (_sent(each) for _, each in recent))

    def _stand_in_scores(self, after: int) -> None:
        """Other channels' scores are only there to fill the table: nothing reads their figures."""
        self._db.execute(
            "INSERT INTO score (question_id, person_id, revision, score, relative, days, "
            "participation, runs) SELECT question_id, person_id, 1, 0.5, 0, 7, 1, "
            "json_array(json_array(json(stated), day, 7, 0.5, 0.5)) FROM answer "
            "WHERE question_id IN (SELECT question_id FROM resolution WHERE question_id > ?) "
            "GROUP BY question_id, person_id",
            [after],
        )

    def _add(self, table: str, **row: Any) -> None:
        self._insert(table, [row])

    def _insert(self, table: str, rows: Iterable[dict[str, Any]]) -> None:
        first = next(rest := iter(rows))
        sql = f"INSERT INTO {table} ({', '.join(first)}) VALUES (:{', :'.join(first)})"
        self._db.executemany(sql, chain([first], rest))


def _home(person: int) -> tuple[str, str]:
    nth = 0 if person <= TEAM_SIZE else person % (2 * WORKSPACES)
    return ("slack", f"T{nth}") if nth < WORKSPACES else ("telegram", "")


@lru_cache(maxsize=16)
def _at(age: int) -> str:
    return f"{(NOW - timedelta(seconds=age)).isoformat(' ')[:19]}.000000"


@lru_cache(maxsize=1024)
def _stated(options: int, percent: int) -> str:
    if not options:
        values = [50.0 + percent * step for step in (0.5, 1, 1.5)]
        return json.dumps({"levels": ["1/10", "1/2", "9/10"], "values": values})
    rest = [f"{100 - percent}/{100 * (options - 1)}"] * (options - 1)
    return json.dumps({"probabilities": [f"{percent}/100", *rest]})


def _job(kind: str, subject: int, when: str, age: int, **details: str) -> dict[str, Any]:
    return {
        "key": f"{kind}:{subject}:{when}",
        "kind": kind,
        "subject_id": subject,
        "due_at": _at(age),
        "done_at": _at(age) if age >= 0 else None,
        "attempts": age >= 0,
        "payload": json.dumps({"version": 1, "details": details}),
    }


def _sent(answer: Given) -> dict[str, Any]:
    person, times = answer.person, ("created_at", "due_at", "expires_at")
    return {
        "platform": _home(person)[0],
        "place": f"/{person}",
        "identity_id": person,
        "state": "sent",
        "payload": '{"version": 1}',
        "attempts": 0,
        "parts_sent": 0,
        **dict.fromkeys(times, _at(answer.age)),
    }
