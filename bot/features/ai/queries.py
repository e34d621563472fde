"""What the AI has said and spent, and how its audits stand."""

from dataclasses import dataclass

from bot.core import access, roles
from bot.core.context import Actor
from bot.features.ai.internal import audits, budget, gating, tasks
from bot.features.ai.model.audit_plan import Cost, Size, plan
from bot.features.forecasts.queries import positions
from domain.ai import Audit, Task
from domain.answers import Answer, Values
from domain.errors import Forbidden
from domain.hiding import Sight
from domain.questions import Question
from domain.spaces import AiUse, Space, SpaceKind

ADMIN = "an admin of this installation (LIKELIER_ADMINS)"


@dataclass(frozen=True)
class AiForecast:
    knows: int | None  # P(IK), in percent
    declined: bool
    answer: Answer | None = None  # unless it is hidden
    raw: Values | None = None  # if its record corrected it


@dataclass(frozen=True)
class AuditState:
    last: Audit | None
    stale: bool
    running: Audit | None
    begun: Size | None  # paused part of the way


def refusal(actor: Actor, space: Space | None = None) -> str | None:
    """Why this person may not use the AI, here or on that space's questions."""
    return budget.refusal(actor, [access.require_space(actor, space.id)] if space else [])


def is_on_here(actor: Actor) -> bool:
    allowed = actor.policy.ai_model is not None and actor.here.settings.ai is not AiUse.OFF
    return allowed and refusal(actor) is None


def serves_everyone(actor: Actor, space: Space) -> bool:
    return budget.covers(actor, access.require_space(actor, space.id))


def tokens_left(actor: Actor) -> int:
    return budget.left(actor)


def may_be_quoted(actor: Actor, task: Task, question: Question) -> bool:
    """Whether what they pasted may reach whoever can see the question."""
    shared = access.require_space(actor, question.space_id).kind is not SpaceKind.DIRECT
    return bool(task.words) and shared and tasks.is_scored(actor, task, question)


def forecast(actor: Actor, question: Question, opinion_id: int) -> AiForecast | None:
    is_open = positions.of(actor, question).sight() is Sight.OPEN
    for opinion in actor.tx.ai.opinions(id=opinion_id, question_id=question.id):
        answer = actor.tx.answers.get(opinion.answer_id) if opinion.answer_id else None
        if answer is None or not is_open:
            return AiForecast(None if answer else opinion.confidence, declined=answer is None)
        raw = opinion.raw if opinion.raw != answer.values else None
        return AiForecast(opinion.confidence, False, answer, raw)
    return None


def audit_state(actor: Actor) -> AuditState:
    last = audits.last_result(actor)
    begun = (
        [size for size in Size if (it := audits.current(actor, size)) and not it.finished_at]
        if roles.is_admin(actor)
        else []
    )
    stale = last is not None and audits.is_stale(actor, last)
    return AuditState(last, stale, audits.running(actor), begun[-1] if begun else None)


def audit_offer(actor: Actor, size: Size) -> tuple[Cost, str]:
    """What an audit would cost, and the ticket that starts it at that cost."""
    require_admin(actor, "start")
    finished = sum(bool(each.finished_at) for each in actor.tx.audits.all())
    fingerprint = plan(size).fingerprint(actor.policy.ai_model or "")
    return audits.cost(actor, size), f"{fingerprint[:6]}{finished}"


def require_admin(actor: Actor, deed: str) -> None:
    if not roles.is_admin(actor):
        raise Forbidden(f"Only {ADMIN} can {deed} an audit.")


@dataclass(frozen=True)
class SweepRecord:
    decisions: int
    calibrated: bool
    gated: int
    asked: int  # for help
    proposed: int  # and decided
    right: int


def sweep_record(actor: Actor) -> SweepRecord:
    """Counts over the whole installation, for the present model."""
    every = actor.tx.ai.verdicts(model=actor.policy.ai_model or "")
    decided, gated = (
        [each for each in every if each.decided is not None],
        [each for each in every if each.gated],
    )
    proposed = [each for each in decided if not each.asks_for_help]
    asked, right = (
        sum(each.asks_for_help for each in gated),
        sum(each.kept[0] == each.decided for each in proposed),
    )
    return SweepRecord(
        len(decided), len(decided) >= gating.FEWEST, len(gated), asked, len(proposed), right
    )
