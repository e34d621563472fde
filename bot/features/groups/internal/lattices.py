"""Keeping a lattice's outcomes consistent: one that a person gave settles those that it implies."""

from dataclasses import replace

from bot.core.context import UnitOfWork
from bot.features.groups.internal.members import Consequences
from domain.display.values import show_outcomes
from domain.errors import Choice, Conflict
from domain.groups import Held, Members
from domain.questions import Question
from domain.resolutions import Outcome


def settle(work: UnitOfWork, found: Members) -> None:
    """Work out afresh what follows from the outcomes that people have given."""
    terms, changes, implied = found.group.terms, Consequences(work), []
    for question in found.questions:
        standing = question.standing_resolutions
        if standing and standing[0].id not in terms.implied:
            continue
        wanted = None if question.voided else _implied(found, question)
        now = (
            Held(standing[0].outcomes, standing[0].known_at, standing[0].details)
            if standing
            else None
        )
        if wanted != now and not question.voided:
            was = standing[0].id if standing else None
            if wanted is None:
                question = changes.reverse(question, "the outcome that implied it was taken back")
            else:
                work.tx.questions.reverse(question.id, [was] if was else [], work.now)
                question = changes.resolve(question, wanted, was)
        implied += [each.id for each in question.standing_resolutions]
    work.tx.groups.save(replace(found.group, terms=replace(terms, implied=tuple(implied))))
    changes.announce()


def require_consistent(found: Members, question: Question, outcome: Outcome) -> None:
    for source in sources(found, question):
        if source.outcomes[0] != outcome:
            name = source.reference
            raise Conflict(
                f"That cannot be true together with {name} ({found.label(source)}), which is "
                f"resolved {show_outcomes(source.outcomes, source)}. If that is wrong, correct "
                "it first.",
                choices=[Choice(f"Correct {name}", f"/resolve {name}")],
            )


def sources(found: Members, question: Question) -> list[Question]:
    """The positions whose outcome, given by a person, decides this one. The first known leads."""
    lattice, here = found.group.terms.lattice, found.place(question)
    assert lattice is not None
    deciding = (
        each
        for place, each in found.at.items()
        if each.resolved and not is_implied(found, each)
        if lattice.follows(place, each.outcomes[0].option == 0, here)
    )
    return sorted(deciding, key=lambda each: each.standing_resolutions[0].known_at)


def is_implied(found: Members, question: Question) -> bool:
    return any(each.id in found.group.terms.implied for each in question.standing_resolutions)


def _implied(found: Members, question: Question) -> Held | None:
    for source in sources(found, question):
        known_at = source.standing_resolutions[0].known_at
        return Held(source.outcomes, known_at, f"it follows from {source.reference}")
    return None
