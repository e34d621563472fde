"""When the AI may propose an outcome, by how its earlier sweeps were decided."""

import re
from collections.abc import Collection, Sequence
from dataclasses import replace
from datetime import timedelta

from bot.core import notify, roles
from bot.core.context import UnitOfWork
from bot.store.repositories.outbox import Notice
from domain.ai import Verdict
from domain.characters import plain
from domain.questions import YES_NO, Question
from scoring.correcting import conformal

HELP = "ai-help"
MISS = 0.1
FEWEST, LATEST = 20, 500  # decisions
# How long an outcome still counts as the decision on a sweep.
WAITS, WAITS_ONCE_REJECTED = timedelta(days=30), timedelta(hours=1)
_STILL_OPEN = re.compile(r"\b(?:still open|too (?:early|soon)|not yet)\b|^open$")


def threshold(work: UnitOfWork, model: str) -> float | None:
    """None while it is uncalibrated."""
    scores = [
        1 - each.chances[each.decided]
        for each in work.tx.ai.verdicts(model=model)
        if each.decided is not None
    ]
    return conformal.threshold(scores[-LATEST:], MISS) if len(scores) >= FEWEST else None


def keep(
    work: UnitOfWork,
    question: Question,
    model: str,
    verdicts: Sequence[Verdict],
    proposed: Collection[int | None],
) -> None:
    """Only what reaches a moderator can be decided, and only the newest sweep of it."""
    shown = {each.option for each in verdicts if each.asks_for_help or each.option in proposed}
    for earlier in _waiting(work, question, shown):
        work.tx.ai.change_verdict(earlier.id, open_until=None)
    for each in verdicts:
        until = work.now + WAITS if each.option in shown else None
        work.tx.ai.add_verdict(
            replace(each, question_id=question.id, model=model, open_until=until)
        )
    if unsure := [[each.option, candidates(each)] for each in verdicts if each.asks_for_help]:
        space, notice = (
            work.tx.spaces.get(question.space_id),
            Notice(HELP, {"question": question.id, "unsure": unsure}),
        )
        for person_id in roles.moderators(work, space):
            notify.to_person(
                work,
                person_id,
                space,
                notice,
                f"{HELP}:{question.id}:{question.day(work.now)}:{unsure}",
            )


def candidates(verdict: Verdict) -> list[int]:
    """An empty set means that nothing was likely enough, so the two likeliest stand for it."""
    return (
        list(verdict.kept)
        or sorted(range(len(verdict.chances)), key=lambda at: -verdict.chances[at])[:2]
    )


def note_outcome(work: UnitOfWork, question: Question) -> None:
    """A correction or a reversal changes the decision too."""
    for each in work.tx.ai.verdicts(question_id=question.id):
        waits = each.open_until is not None and work.now < each.open_until
        if each.decided == each.still_open or (each.decided is None and not waits):
            continue
        decided = None
        if each.option is not None and each.option in question.settled and not question.voided:
            decided = int(not question.settled[each.option])
        elif each.option is None and question.resolved and len(question.options) == each.still_open:
            decided = question.outcomes[0].option
        work.tx.ai.change_verdict(each.id, decided=decided)


def note_rejection(
    work: UnitOfWork, question: Question, options: Collection[int | None], why: str | None
) -> None:
    """One that names no outcome is left out, unless the moderator then gives one."""
    said = plain(why or "").strip(". ")
    for each in _waiting(work, question, options):
        names = [plain(it) for it in (question.options if each.option is None else YES_NO)]
        named = (
            names.index(said)
            if said in names
            else each.still_open
            if _STILL_OPEN.search(said)
            else None
        )
        work.tx.ai.change_verdict(each.id, decided=named, open_until=work.now + WAITS_ONCE_REJECTED)


def _waiting(
    work: UnitOfWork, question: Question, options: Collection[int | None]
) -> list[Verdict]:
    found = work.tx.ai.verdicts(question_id=question.id)
    return [
        each
        for each in found
        if each.option in options
        and each.decided is None
        and each.open_until
        and work.now < each.open_until
    ]
