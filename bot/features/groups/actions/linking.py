"""Asking several questions as a group, and making one question a sign for another.

Links stay inside one space, so whoever sees one end may see the other.
"""

from collections.abc import Sequence
from dataclasses import replace

from bot.core import access, log, roles
from bot.core.context import Actor
from bot.features.forecasts import changes
from bot.features.forecasts.internal import cards, opening
from bot.features.forecasts.queries import rights
from bot.features.groups.internal import members
from domain.characters import plain
from domain.drafts import Draft
from domain.errors import Choice, Conflict, Forbidden, Invalid
from domain.filters import OPEN_FORECASTS
from domain.groups import (
    DEEPEST,
    MOST_POSITIONS,
    Group,
    Lattice,
    Members,
    Terms,
    branch_text,
    if_labels,
)
from domain.questions import Kind, Lock, Question, Reference
from domain.spaces import Space


def ask_branches(
    actor: Actor, space_id: int, draft: Draft, condition: Reference, *, post: bool = True
) -> Members:
    """One question for each outcome of the condition."""
    space, on = space_to_ask_in(actor, space_id, draft), _linkable(actor, condition, space_id)
    if on.kind not in (Kind.YESNO, Kind.CHOICE, Kind.ORDERED):
        raise Invalid(
            f"A condition is a yes/no or a choice question, and {condition} is not.", field="if"
        )
    if on.resolved or on.voided:
        raise Conflict(f"{condition} has ended, so there is nothing left to depend on.", field="if")
    drafts = [replace(draft, text=branch_text(draft.text, on, at)) for at in range(len(on.options))]
    group = Group(
        0, space.id, Terms(draft.text, labels=if_labels(on)), on.id, _about(actor, space, draft, on)
    )
    actor.tx.questions.link(on.id, depended_on=True)
    return _open(actor, space, group, drafts, post=post)


def add_condition(actor: Actor, reference: Reference, condition: Draft, text: str) -> Members:
    """Ask the condition in a question's wording, and its other branch. `text` has no condition."""
    yes = access.require(actor, reference, Lock.EXCLUSIVE)
    roles.require_author_or_moderator(actor, yes, "change")
    if yes.group_id or yes.series_id or yes.training or yes.outcomes or not yes.is_open(actor.now):
        raise Conflict(f"{reference} can no longer be given a condition of its own.")
    draft = Draft(**{name: getattr(yes, name) for name in changes.FIELDS.values()})
    space = space_to_ask_in(actor, yes.space_id, draft)
    on = opening.open_question(
        actor, condition, space, actor.person.id, actor.zone, depended_on=True
    )
    about = _about(actor, space, replace(draft, text=text), on)
    group = Group(0, space.id, Terms(text, labels=if_labels(on)), on.id, about)
    cards.post(actor, on, space)
    found = _open(
        actor, space, group, [replace(draft, text=branch_text(text, on, 1))], first=yes, post=False
    )
    cards.refresh(actor, yes.id)
    return found


def ask_lattice(
    actor: Actor,
    space_id: int,
    draft: Draft,
    lattice: Lattice,
    labels: Sequence[str],
    *,
    post: bool = True,
) -> Members:
    """One yes/no question for each level and date."""
    space = space_to_ask_in(actor, space_id, draft)
    if draft.kind is not Kind.YESNO:
        raise Invalid("levels: and dates: make yes/no questions.", field="kind")
    if not 2 <= len(lattice) <= MOST_POSITIONS:
        raise Invalid(
            f"That makes {len(lattice)}, and a group has 2 to {MOST_POSITIONS} questions.",
            field="levels",
        )
    closes = lattice.closes or (draft.closes_at,)
    drafts = [
        replace(draft, text=lattice.fill(draft.text, place), closes_at=closes[place % len(closes)])
        for place in range(len(lattice))
    ]
    terms = Terms(draft.text, lattice=lattice, labels=tuple(labels))
    return _open(actor, space, Group(0, space.id, terms), drafts, post=post)


def set_indicator(
    actor: Actor, reference: Reference, bigger: Reference | None, *, against: bool = False
) -> Question:
    """With no `bigger`, it stops being a sign for anything."""
    sign = access.require(actor, reference, Lock.EXCLUSIVE)
    roles.require_author_or_moderator(actor, sign, "change")
    big = None
    if bigger is not None:
        # Two links made at once could close a circle that neither sees.
        actor.tx.spaces.get(sign.space_id, lock=True)
        big = _linkable(actor, bigger, sign.space_id)
        _require_fit(actor, sign, big)
        actor.tx.questions.link(big.id, depended_on=True)
    what = f"linked {'against' if against else 'for'} {bigger}" if big else "unlinked"
    log.record(actor, sign, what)
    cards.refresh(actor, sign.id)
    return actor.tx.questions.link(sign.id, indicates_id=big.id if big else None, against=against)


def space_to_ask_in(actor: Actor, space_id: int, draft: Draft) -> Space:
    space = access.require_space(actor, space_id)
    if draft.truth is not None:
        raise Invalid("A training question stands alone, and is asked once.", field="truth")
    if rights.needs_review(actor, space):
        raise Forbidden(f"In {space.name}, only a moderator can ask linked or repeating questions.")
    access.require_postable(actor, space)
    return space


def _linkable(actor: Actor, reference: Reference, space_id: int) -> Question:
    question = access.require(actor, reference, Lock.EXCLUSIVE)
    if question.training:
        raise Invalid(f"{reference} is a training question, so nothing can be linked to it.")
    if question.space_id != space_id:
        there = access.space_of(actor, question)
        raise Conflict(
            f"{reference} is in {there.name}. Linked questions are in one space, so that the "
            "same people see them.",
            choices=[Choice("Ask it there", f"in:{access.handle(there)}")],
        )
    return question


def _require_fit(actor: Actor, sign: Question, big: Question) -> None:
    for each in (sign, big):
        if each.kind is not Kind.YESNO or each.training:
            name = "that" if each is sign else big.reference
            raise Invalid(
                f"for: and against: link yes/no forecasts, and {name} is not one.", field="for"
            )
    above: list[Question] = [big]
    while (up := above[-1].indicates_id) and (found := actor.tx.questions.find(up)):
        above.append(found)
    if sign.id in (each.id for each in above):
        raise Conflict(f"That would make {sign.reference} a sign for itself.", field="for")
    depth, level = len(above), [sign]
    while level := [
        it for each in level for it in actor.tx.questions.linked("indicates_id", each.id)
    ]:
        depth += 1
    if depth > DEEPEST:
        raise Conflict(f"Signs go at most {DEEPEST} deep, and that would be {depth}.", field="for")


def _about(actor: Actor, space: Space, draft: Draft, condition: Question) -> int | None:
    """The same question with no condition, if that is open too."""
    ids = actor.tx.search.questions([space.id], OPEN_FORECASTS, None, actor.now)
    for each in actor.tx.questions.many(ids):
        same = (plain(each.text), each.kind) == (plain(draft.text), draft.kind)
        if same and each.id != condition.id:
            return actor.tx.questions.link(each.id, depended_on=True).id
    return None


def _open(
    actor: Actor,
    space: Space,
    group: Group,
    drafts: Sequence[Draft],
    *,
    post: bool,
    first: Question | None = None,
) -> Members:
    group = actor.tx.groups.add(group)
    asked = [actor.tx.questions.link(first.id, group_id=group.id)] if first else []
    asked += (
        opening.open_question(actor, each, space, actor.person.id, actor.zone, group_id=group.id)
        for each in drafts
    )
    ids, texts = tuple(each.id for each in asked), tuple(each.text for each in asked)
    group = replace(group, terms=replace(group.terms, members=ids, texts=texts))
    actor.tx.groups.save(group)
    if post:
        cards.post(actor, asked[0], space)
    return members.load(actor, group)
