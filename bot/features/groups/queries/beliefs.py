"""Figures on linked questions, as far as hiding lets the asker see each of them."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.core.context import Actor
from bot.features.forecasts.queries import positions, status
from bot.features.forecasts.queries.status import Standing
from bot.features.groups.queries import links
from domain.answers import yes_chance
from domain.groups import Members
from domain.questions import Kind, Question
from scoring import coherence
from scoring.coherence import Conditional

MOST_PERIODS = 60


@dataclass(frozen=True)
class Sign:
    standing: Standing
    below: tuple["Sign", ...]
    worth: float | None  # its value of information
    by_crowd: bool  # or else `worth` is by the asker's own answers


@dataclass(frozen=True)
class Tree:
    signs: tuple[Sign, ...]
    index: float | None
    counted: int  # the signs in the index


@dataclass(frozen=True)
class Repair:
    """Answers of the asker's that cannot all be true, and the nearest that can."""

    questions: tuple[Question, ...]
    chances: tuple[float, ...]
    clash: tuple[Question, Question] | None = None  # of a lattice: the first cannot be likelier
    implied: float | None = None  # of a conditional: what its parts make the whole


def tree(actor: Actor, question: Question) -> Tree:
    signs = _signs(actor, question)
    known = [
        (chance, each.standing.question.against)
        for each in signs
        if (chance := _known(each.standing)) is not None
    ]
    return Tree(signs, coherence.index(known), len(known))


def periods(actor: Actor, question: Question) -> list[Standing]:
    asked = actor.tx.questions.linked("series_id", question.series_id) if question.series_id else []
    alike = [each for each in asked if each.kind is question.kind and not each.voided]
    return [status.of(actor, each) for each in alike[-MOST_PERIODS:]]


def repair(actor: Actor, question: Question) -> Repair | None:
    own = links.group_of(actor, question)
    if own and own.group.terms.lattice:
        return _in_order(actor, own)
    pairs = [
        *filter(None, [own]),
        *links.conditionals(actor, question),
        *links.splits(actor, question),
    ]
    return next(filter(None, (_adding_up(actor, each) for each in pairs)), None)


def _signs(actor: Actor, big: Question) -> tuple[Sign, ...]:
    pairs = {each.group.condition_id: each for each in links.splits(actor, big) if _is_pair(each)}
    found = []
    for sign in links.signs(actor, big):
        standing, worth, by_crowd = status.of(actor, sign), None, False
        if (pair := pairs.get(sign.id)) and not (sign.resolved or sign.voided):
            parts = [standing, *(status.of(actor, each) for each in pair.questions)]
            by_crowd = all(each.crowd for each in parts)
            chances = [yes_chance(each.crowd if by_crowd else each.mine) for each in parts]
            if len(stated := [each for each in chances if each is not None]) == 3:
                worth = Conditional(*stated).value_of_information
        found.append(Sign(standing, _signs(actor, sign), worth, by_crowd))
    return tuple(sorted(found, key=lambda each: 1 if each.worth is None else -each.worth))


def _known(standing: Standing) -> float | None:
    question = standing.question
    if question.voided:
        return None
    return (
        float(question.outcomes[0].option == 0) if question.resolved else yes_chance(standing.crowd)
    )


def _held(actor: Actor, questions: Sequence[Question]) -> list[tuple[Question, float]]:
    held = ((each, positions.of(actor, each).held) for each in questions if each.is_open(actor.now))
    return [(each, p) for each, own in held if own and (p := yes_chance(own.values)) is not None]


def _in_order(actor: Actor, found: Members) -> Repair | None:
    held, lattice = _held(actor, found.questions), found.group.terms.lattice
    assert lattice is not None
    orders, chances = lattice.orders([found.place(each) for each, _ in held]), [p for _, p in held]
    low, high = max(orders, key=lambda pair: chances[pair[0]] - chances[pair[1]], default=(0, 0))
    if not orders or chances[low] <= chances[high]:
        return None
    nearest = coherence.nearest_in_order(chances, orders)
    return Repair(tuple(each for each, _ in held), tuple(nearest), (held[low][0], held[high][0]))


def _adding_up(actor: Actor, pair: Members) -> Repair | None:
    whole = actor.tx.questions.find(pair.group.about_id) if pair.group.about_id else None
    if whole is None or pair.condition is None or not _is_pair(pair):
        return None
    held = _held(actor, [pair.condition, *pair.questions, whole])
    if len(held) < 4:
        return None
    parts, stated = Conditional(*(p for _, p in held[:3])), held[3][1]
    if not parts.contradicts(stated):
        return None
    met = parts.towards(stated)
    return Repair(
        (*pair.questions, whole), (met.if_so, met.if_not, met.implied), implied=parts.implied
    )


def _is_pair(found: Members) -> bool:
    both = [*filter(None, [found.condition]), *found.questions]
    return len(both) == 3 and all(each.kind is Kind.YESNO for each in both)
