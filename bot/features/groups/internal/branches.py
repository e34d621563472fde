"""Keeping a conditional's branches in step with its condition. Only the true one is scored."""

from dataclasses import replace
from typing import Any

from bot.core.context import Actor, UnitOfWork
from bot.features.groups.internal.members import Consequences
from domain.groups import Held, Members
from domain.questions import Kind
from domain.resolutions import Ruling


def settle(work: UnitOfWork, found: Members) -> None:
    """Work out afresh what follows from the condition as it now stands."""
    condition, terms, changes = found.condition, found.group.terms, Consequences(work)
    assert condition is not None
    true = condition.outcomes[0].option if condition.resolved else None
    held, voided, name = list(terms.held), set(terms.voided), condition.reference
    for place, branch in found.at.items():
        if place != true and branch.outcomes:
            held += (
                Held(each.outcomes, each.known_at, each.details, each.resolver_id)
                for each in branch.standing_resolutions
            )
            branch = changes.reverse(branch, f"the outcome of {name} changed")
        lost = condition.voided or true not in (None, place)
        if lost and not branch.voided:
            voided.add(branch.id)
            how = "was voided" if condition.voided else "went the other way"
            changes.void(branch, f"its condition, {name}, {how}")
        elif not lost and branch.id in voided:
            voided.remove(branch.id)
            found.at[place] = changes.restore(branch, f"the outcome of {name} changed")
    if true is not None and (winner := found.at.get(true)) and not winner.voided:
        for each in held:
            # Whoever gave it may have left since.
            known = work.tx.people.many([each.resolver_id or 0])
            changes.resolve(winner, replace(each, resolver_id=next(iter(known), None)))
        held = []
    _save(work, found, held=tuple(held), voided=tuple(sorted(voided)))
    changes.announce()


def hold(actor: Actor, found: Members, ruling: Ruling) -> None:
    """Keep an outcome until the condition says whose it is, in place of any that clashes."""
    options = {each.option for each in ruling.outcomes}
    multi = found.questions[0].kind is Kind.MULTI
    earlier = (
        replace(
            each, outcomes=tuple(it for it in each.outcomes if multi and it.option not in options)
        )
        for each in found.group.terms.held
    )
    new = Held(ruling.outcomes, ruling.known_at or actor.now, ruling.details, actor.person.id)
    _save(actor, found, held=(*(each for each in earlier if each.outcomes), new))


def drop_held(work: UnitOfWork, found: Members) -> None:
    _save(work, found, held=())


def _save(work: UnitOfWork, found: Members, **terms: Any) -> None:
    work.tx.groups.save(replace(found.group, terms=replace(found.group.terms, **terms)))
