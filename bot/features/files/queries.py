"""What a person may export, and their own uploads."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from datetime import datetime

from bot.core import access, roles
from bot.core.context import Actor
from bot.features.forecasts.queries import positions
from bot.store.records import from_json
from domain.answers import Answer, Probabilities, standing
from domain.drafts import Draft
from domain.errors import Conflict, Invalid, NotFound
from domain.filters import Filters, Who
from domain.hiding import Sight
from domain.imported import FileAnswer, FileQuestion, Moment, Timed
from domain.naming import shown_name
from domain.people import Person
from domain.questions import Kind, Question
from domain.spaces import Space, SpaceKind
from domain.uploads import Stage, Upload


@dataclass(frozen=True)
class Export:
    questions: Callable[[], Iterable[Timed]]  # read as they are walked, within the transaction
    space: Space | None  # if it holds everyone's answers there


def export(actor: Actor, filters: Filters, who: Who | None = None) -> Export:
    """Without `who`, a moderator gets the space's answers, and anyone else their own."""
    if who is Who.AI:
        raise Invalid(
            "The AI's answers are exported with everyone's, by a moderator.",
            example="/export who:team",
        )
    named = None if filters.space is None else access.space_named(actor, filters.space)
    space = named or actor.here
    shared = space.kind is not SpaceKind.DIRECT
    if who is Who.TEAM:
        if not shared:
            raise Invalid("Name the space to export.", example="/export who:team in:public")
        roles.require_moderator(actor, space, "export everyone's answers")
    if who is not Who.ME and shared and roles.moderates(actor, space):
        return Export(_of_space(actor, space, filters), space)
    return Export(_own(actor, named, filters), None)


def pending_upload(actor: Actor, upload_id: int, *, lock: bool = False) -> Upload:
    upload = actor.tx.uploads.get(upload_id, lock=lock)
    if upload is None or upload.person_id != actor.person.id or upload.stage is Stage.DISCARDED:
        raise NotFound("That file is no longer waiting. Send it again to import it.")
    if upload.stage is Stage.IMPORTED:
        raise Conflict(f"{upload.name} has been imported.", example="/undo import")
    return upload


def spaces_for_questions(actor: Actor) -> list[Space]:
    return [*roles.moderated(actor), actor.tx.spaces.direct(actor.person.id)]


def new_questions(actor: Actor, upload_id: int, space_id: int) -> list[Draft]:
    """Those in a file of questions that the space does not have yet."""
    upload, space = pending_upload(actor, upload_id), access.require_space(actor, space_id)
    upload.require_stage(Stage.PREVIEWED)
    if "drafts" not in upload.details:
        raise Invalid(f"{upload.name} holds answers, not questions.", field="upload")
    roles.require_moderator(actor, space, "add a file of questions")
    access.require_postable(actor, space)
    had = actor.tx.questions.many(actor.tx.search.questions([space.id], Filters(), None, actor.now))
    seen = {_likeness(each) for each in had}
    drafts = (from_json(Draft, each) for each in upload.details["drafts"])
    fresh = {_likeness(each): each for each in drafts if _likeness(each) not in seen}
    return [each for each in fresh.values() if not each.closes_at or each.closes_at > actor.now]


def _own(actor: Actor, space: Space | None, filters: Filters) -> Callable[[], Iterable[Timed]]:
    """People keep their own after leaving a space."""
    tx, me = actor.tx, actor.person
    spaces = None if space is None else [space.id]
    ids = tx.search.answered(me.id, filters, actor.now, spaces)
    answers = tx.answers.by(me.id, ids)
    given = [(each, standing(each, answers[each.id])) for each in tx.questions.many(ids)]
    # Importing keeps the file's order, which settles ties in time as they were settled here.
    given.sort(key=lambda pair: [(each.given_at, each.id) for each in pair[1]])

    def everything() -> Iterator[Timed]:
        yield from tx.imported.every(me.id, filters, spaces, me.name)
        yield from (_timed(question, said, {me.id: me.name}) for question, said in given)

    return everything


def _of_space(actor: Actor, space: Space, filters: Filters) -> Callable[[], Iterable[Timed]]:
    """Hiding binds a moderator like anyone else."""
    tx = actor.tx
    questions = tx.questions.many(
        tx.search.questions([space.id], filters, actor.person.id, actor.now)
    )
    given = [(each, _visible(actor, space, each)) for each in questions]
    people = tx.people.many({answer.person_id for _, answers in given for answer in answers})
    unnamed = {
        person.id
        for person in people.values()
        if space.kind is SpaceKind.PUBLIC
        and not (person.preferences.public_name or person.is_guest)
    } - {actor.person.id}
    names = _distinct(person for person in people.values() if person.id not in unnamed)
    timed = []
    for question, answers in given:
        # Numbered afresh on each question, so that nobody can be followed from one to the next.
        strangers = dict.fromkeys(each.person_id for each in answers if each.person_id in unnamed)
        masks = {who: f"Someone {n} on {question.reference}" for n, who in enumerate(strangers, 1)}
        said = [replace(a, rationale=None) if a.person_id in masks else a for a in answers]
        timed.append(_timed(question, said, names | masks))
    return lambda: timed


def _visible(actor: Actor, space: Space, question: Question) -> list[Answer]:
    me = actor.person.id
    answers = standing(question, actor.tx.answers.to(question.id))
    mine = [each for each in answers if each.person_id == me]
    if question.training:
        # Only a channel's own training is shared, and its rows would give the truth away.
        knows_truth = bool(mine) or question.author_id == me
        return answers if space.is_channel and knows_truth else mine
    if positions.of(actor, question).sight() is Sight.OPEN:
        return answers
    shown = (each if each.person_id == me else _settled_part(question, each) for each in answers)
    return [each for each in shown if each is not None]


def _settled_part(question: Question, answer: Answer) -> Answer | None:
    """Settling an option lifts its hiding. A rationale may speak of the others, so it stays."""
    if not question.settled or not isinstance(answer.values, Probabilities):
        return None
    each = tuple(p if n in question.settled else None for n, p in enumerate(answer.values.each))
    if all(p is None for p in each):
        return None
    return replace(answer, values=Probabilities(each), rationale=None)


def _distinct(people: Iterable[Person]) -> dict[int, str]:
    seen: Counter[str] = Counter()
    names = {}
    for person in sorted(people, key=lambda each: each.id):
        name = shown_name(person)
        seen[name] += 1
        names[person.id] = name + f" ({seen[name]})" * (seen[name] > 1)
    return names


def _timed(question: Question, answers: list[Answer], names: dict[int, str]) -> Timed:
    def moment(at: datetime) -> Moment:
        return Moment(question.day(at), at.astimezone(question.zone))

    options = range(len(question.options))
    first = question.outcomes[0] if question.outcomes and not question.voided else None
    if question.kind is Kind.MULTI:
        settled = tuple(question.settled.get(option) for option in options)
        times = [question.known_at(option) for option in options]
    else:
        settled = tuple(first.option == option if first else None for option in options)
        times = [question.known_at()]
    exported = FileQuestion(
        question.text,
        question.kind,
        question.options,
        tuple(
            FileAnswer(names[each.person_id], moment(each.given_at), each.values, each.rationale)
            for each in answers
        ),
        settled,
        value=first.value if first else None,
        bound=first.bound if first else None,
        # A training question's truth was known before every answer, and they count all the same.
        known=tuple(moment(at) if at and not question.training else None for at in times),
        void=question.voided,
        stake=question.stake,
        number=str(question.reference),
        tags=question.tags,
        set_name=question.set_name,
        training=question.training,
        unit=question.unit,
    )
    return exported, [each.given_at for each in answers]


def _likeness(each: Draft | Question) -> tuple[object, ...]:
    return each.text.casefold(), each.kind, each.options, each.set_name
