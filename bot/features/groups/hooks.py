"""What links mean for answering, editing and resolving, and what they add to the chat."""

from dataclasses import replace

from bot.core import access, hooks, notify, roles
from bot.core.context import Actor, UnitOfWork
from bot.features.forecasts import changes
from bot.features.forecasts.internal import crowds, outcomes
from bot.features.forecasts.views import extensions
from bot.features.groups import commands
from bot.features.groups.internal import branches, lattices, members
from bot.features.groups.jobs import SIGN
from bot.features.groups.views import beliefs, card
from bot.messages import Reply
from bot.store.repositories.outbox import Notice
from domain.characters import plain
from domain.errors import Choice, Conflict
from domain.questions import Kind, Question
from domain.resolutions import Ruling

extensions.asking.connect(commands.ask)
extensions.asked.connect(commands.offer_branches)
extensions.editing.connect(commands.edit)
extensions.answering.connect(commands.answer)
extensions.link_notes.connect(card.notes)
extensions.outcome_notes.connect(card.consequences)
extensions.after_answer.connect(beliefs.contradiction)
extensions.shown.connect(beliefs.shown)
extensions.after_status.connect(beliefs.after_status)


@extensions.group_card.connect
def one_card(work: UnitOfWork, question: Question) -> Reply | None:
    """A round is for one question, so that has its own card meanwhile."""
    found = None if question.in_round else members.of(work, question)
    return card.together(work, found) if found else None


@extensions.branches.connect
def labelled_branches(work: UnitOfWork, question: Question) -> list[tuple[str, Question]] | None:
    found = members.of(work, question)
    if found is None or found.condition is None or found.condition.resolved:
        return None
    return [(found.label(each), each) for each in found.questions]


@hooks.question_asked.connect
def adopt_branches(work: UnitOfWork, question: Question) -> None:
    """A question may be asked outright after its branches were."""
    if question.group_id or question.training or question.kind is not Kind.YESNO:
        return
    for group in work.tx.groups.where(space_id=question.space_id):
        if (
            group.condition_id
            and not group.about_id
            and plain(group.terms.text) == plain(question.text)
        ):
            (locked,) = work.tx.groups.where(id=group.id, lock=True)
            work.tx.groups.save(replace(locked, about_id=question.id))
            work.tx.questions.link(question.id, depended_on=True)


@hooks.before_answer.connect
def refuse_once_known(actor: Actor, question: Question) -> None:
    if (found := members.of(actor, question)) and found.has_outcome:
        raise Conflict(f"{question.reference} takes no more answers. {card.waits(found)}")


@hooks.before_edit.connect
def keep_links_whole(actor: Actor, old: Question, new: Question | None) -> None:
    name, depending = old.reference, members.depending_on(actor, old)
    if new is None:
        if depending:
            raise Conflict(
                f"Other questions depend on {name}, so it cannot be deleted.",
                example=f"/void {name.number}",
            )
        return
    signs = old.indicates_id or (
        old.depended_on and actor.tx.questions.linked("indicates_id", old.id)
    )
    linked = (
        old.group_id
        or depending
        or signs
        or (old.depended_on and actor.tx.groups.where(about_id=old.id))
    )
    if new.space_id != old.space_id and (linked or old.series_id):
        raise Conflict(f"{name} is linked to other questions, so it stays where it is.")
    if linked and (fixed := changes.between(old, new).keys() & {"kind", "options", "unit"}):
        raise Conflict(f"{name} is linked to other questions, so its {min(fixed)} cannot change.")


@hooks.before_outcome.connect
def hold_or_check(actor: Actor, question: Question, ruling: Ruling) -> bool:
    if question.outcomes:
        _require_may_undo(actor, question)
    found = members.of(actor, question, lock=True)
    if found and found.group.terms.lattice:
        lattices.require_consistent(found, question, ruling.outcomes[0])
    elif found and found.condition and not found.condition.resolved:
        branches.hold(actor, found, ruling)
        return True
    return False


@hooks.before_reversal.connect
def reverse_only_causes(actor: Actor, question: Question) -> bool:
    found, cause = members.of(actor, question, lock=True), None
    if found and found.condition and question.id in found.group.terms.voided:
        cause = found.condition
    elif found and found.group.terms.held and not question.voided:
        branches.drop_held(actor, found)
        return True
    elif found and found.group.terms.lattice and question.outcomes:
        if not lattices.is_implied(found, question):
            if question.voided:
                lattices.require_consistent(found, question, question.outcomes[0])
        elif not question.voided:
            cause = lattices.sources(found, question)[0]
    if cause:
        name = cause.reference
        raise Conflict(
            f"{question.reference} follows from {name}. If that is wrong, reverse {name}.",
            choices=[Choice(f"Reverse {name}", f"/unresolve {name}")],
        )
    _require_may_undo(actor, question)
    return False


@hooks.outcome_changed.connect
def follow_outcome(work: UnitOfWork, question: Question, news: str) -> None:
    if found := members.of(work, question, lock=True):
        (lattices if found.group.terms.lattice else branches).settle(work, found)
    for each in members.depending_on(work, question):
        # Afresh, since settling one can change the next.
        if found := members.of(work, each.questions[0], lock=True):
            branches.settle(work, found)
    if news == outcomes.RESOLVED:
        _ask_again(work, question, f"resolved:{question.revision}", moved=False)


@hooks.crowd_moved.connect
def follow_move(work: UnitOfWork, question: Question) -> None:
    _ask_again(work, question, f"moved:{question.day(work.now)}", moved=True)


def _ask_again(work: UnitOfWork, sign: Question, key: str, *, moved: bool) -> None:
    big = work.tx.questions.find(sign.indicates_id) if sign.indicates_id else None
    if big and big.is_open(work.now):
        notice = Notice(SIGN, {"question": big.id, "sign": sign.id, "moved": moved})
        notify.to_forecasters(
            work, big.id, work.tx.spaces.get(big.space_id), notice, f"{SIGN}:{sign.id}:{key}"
        )


def _require_may_undo(actor: Actor, question: Question) -> None:
    """Otherwise an author could end linked questions, read their answers and open them again."""
    groups = members.depending_on(actor, question)
    if (own := members.of(actor, question)) and own.group.terms.lattice:
        groups.append(own)
    ended = (
        it
        for each in groups
        for it in each.questions
        if (it.voided or it.resolved) and it.id != question.id
    )
    if any(crowds.has_others(actor, each, actor.person.id) for each in ended):
        roles.require_moderator(
            actor, access.space_of(actor, question), "undo an outcome that settled other questions"
        )
