"""Which training question a person gets next, and what an answer earns."""

from collections.abc import Sequence
from dataclasses import replace

from bot import bank
from bot.core import access
from bot.core.context import Actor
from bot.features.forecasts.queries import listing
from bot.features.training.queries import streaks
from domain.filters import Filters, Status, Type
from domain.questions import Question, Reference
from domain.spaces import SpaceKind

STARTER = "Starter"
OPENERS = 3  # of the starter set: plain ranges, before anything with a chart
SKIPS_KEPT = 200


def next_question(actor: Actor, typed: Filters, skipped: Sequence[int] = ()) -> Question | None:
    """What people wrote comes before the bank, which opens with a few from the starter set."""
    wanted = replace(typed, type=Type.TRAINING, status=Status.UNANSWERED)
    for question_id in listing.matching(actor, wanted):
        found = None if question_id in skipped else access.find(actor, question_id)
        if found and (typed != Filters() or not _wrote_it_for_others(actor, found)):
            return found
    if (
        typed.space is not None
        and access.space_named(actor, typed.space).kind is not SpaceKind.PUBLIC
    ):
        return None
    passed = {
        each.reference.number for each in actor.tx.questions.many(skipped) if each.reference.bank
    }
    number = _from_bank(actor, wanted, passed, unfiltered=replace(typed, space=None) == Filters())
    return None if number is None else access.find(actor, Reference(number, bank=True))


def _wrote_it_for_others(actor: Actor, question: Question) -> bool:
    space = access.space_of(actor, question)
    return question.author_id == actor.person.id and space.kind is not SpaceKind.DIRECT


def _from_bank(actor: Actor, wanted: Filters, passed: set[int], *, unfiltered: bool) -> int | None:
    training, me = actor.tx.training, actor.person.id
    if not training.has_edition(bank.fingerprint()):
        return None
    history, less = training.history(me), actor.person.preferences.less if unfiltered else ()
    # A skip draws afresh, or the next question would be from the same shelf.
    seed = me * (SKIPS_KEPT + 1) + len(passed)

    def choose(allowed: set[int] | None) -> int | None:
        entry = bank.choose(allowed, history, streaks.today(actor), seed, less)
        return entry.number if entry else None

    if not unfiltered:
        return choose(training.bank_numbers(wanted, me, actor.now) - passed)
    barred = training.withdrawn() | passed
    starter = {each.number for each in bank.questions()[:OPENERS]}
    if left := starter - barred - {number for number, _ in history}:
        return choose(left) or choose({each.number for each in bank.questions()} - barred)
    return choose({each.number for each in bank.questions()} - barred if barred else None)
