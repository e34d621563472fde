"""Has the AI answer new questions where a space wants that, and notes how its sweeps end."""

from bot.core import roles
from bot.core.context import Actor, UnitOfWork
from bot.core.hooks import outcome_changed, proposal_rejected, question_changed
from bot.features.ai.internal import budget, gating
from domain.ai import Task, TaskKind
from domain.proposals import Proposal
from domain.questions import Question
from domain.spaces import AiUse, Space, SpaceKind


@question_changed.connect
def offer(work: UnitOfWork, question: Question) -> None:
    """Have a new or changed question answered, if its space wants every one."""
    if work.policy.ai_model is None or question.training or not question.is_open(work.now):
        return
    space = work.tx.spaces.get(question.space_id)
    if space.settings.ai is not AiUse.AUTO or not budget.answers_unasked(work, question, space):
        return
    if isinstance(work, Actor) and not _may_set_off(work, space):
        return
    if all(each.identity_id for each in work.tx.ai.tasks(question_id=question.id)):
        work.tx.ai.add_task(Task(0, TaskKind.FORECAST, work.now, question_id=question.id))


@outcome_changed.connect
def learn_from_outcome(work: UnitOfWork, question: Question, _news: str) -> None:
    if question.options and not question.training:
        gating.note_outcome(work, question)


@proposal_rejected.connect
def learn_from_rejection(actor: Actor, proposal: Proposal, why: str | None) -> None:
    if proposal.content.quotes and (question := actor.tx.questions.find(proposal.question_id or 0)):
        gating.note_rejection(
            actor, question, {each.option for each in proposal.content.quotes}, why
        )


def _may_set_off(actor: Actor, space: Space) -> bool:
    """Otherwise anyone who can reword a question could spend tokens again and again."""
    if space.kind is SpaceKind.PUBLIC:
        trusted = actor.person.id in roles.moderators(actor, space)
    else:
        trusted = budget.covers(actor, space)
    return trusted or budget.allows(actor, actor.person.id)
