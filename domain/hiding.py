"""Who may see other people's answers, and when."""

import re
from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime, timedelta
from enum import Enum, auto
from zoneinfo import ZoneInfo

from domain.answers import UNDO_WINDOW, Answer
from domain.calendar import start_of, weekday_named
from domain.errors import Conflict
from domain.questions import Hide, Question


class Sight(Enum):
    OPEN = auto()
    BEHIND_BUTTON = auto()  # looking makes the day's answer final
    UNTIL_ANSWERED = auto()
    UNTIL_CLOSE = auto()  # or its `hidden_until`
    UNTIL_REVEAL = auto()  # of the round that is under way
    NEVER = auto()


def sight(
    question: Question,
    own: Sequence[Answer],
    at: datetime,
    *,
    peeked: bool = False,
    option: int | None = None,
) -> Sight:
    """Say what a person sees of others' answers, given their own standing answers.

    With `option`, say it for that option of a multi question.
    """
    if question.training:
        return Sight.NEVER
    if question.in_round and option not in shown_options(question):
        return Sight.NEVER if question.voided else Sight.UNTIL_REVEAL
    if question.hide is Hide.NO or shown_since(question, at) or option in shown_options(question):
        return Sight.OPEN
    if question.hide is Hide.CLOSE:
        return Sight.NEVER if question.voided else Sight.UNTIL_CLOSE
    if not own:
        return Sight.NEVER if question.voided else Sight.UNTIL_ANSWERED
    # An answer given just before midnight can still be undone just after it.
    revocable = question.day(at) <= own[0].day or at - own[0].given_at <= UNDO_WINDOW
    return Sight.BEHIND_BUTTON if revocable and not peeked and not question.voided else Sight.OPEN


def shown_since(question: Question, at: datetime) -> datetime | None:
    """Say when a time, a reveal or its outcome lifted the hiding, if any has."""
    if question.training or question.revealed_at:
        return question.revealed_at
    if question.hide is Hide.CLOSE:
        lifted = min(filter(None, (question.closes_at, question.hidden_until)), default=None)
        if lifted and lifted <= (question.voided_at or at):
            return lifted
    return question.standing_resolutions[-1].entered_at if question.resolved else None


def shown_options(question: Question) -> frozenset[int]:
    """Settling a multi option lifts its hiding, and taking that back does not restore it."""
    return question.revealed_options.union(question.settled)


def require_no_looser(question: Question, wanted: Question) -> None:
    """People answered on the promise of the hiding that the question had then."""
    order, ends_at = list(Hide), wanted.hidden_until
    sooner = ends_at and (question.hidden_until is None or ends_at < question.hidden_until)
    if order.index(wanted.hide) < order.index(question.hide) or (
        sooner and question.hide is not Hide.NO
    ):
        stays = "as it is" if question.hidden_until else f"hide:{question.hide}"
        raise Conflict(
            f"{question.reference} has answers, so its hiding cannot be loosened. It stays {stays}."
        )


def ends(word: str | None, at: datetime, zone: ZoneInfo) -> datetime | None:
    """Say when hiding for `3d`, `12h` or `2w`, or until `friday`, ends. None for other words.

    >>> monday = datetime.fromisoformat("2027-03-01T09:00Z")
    >>> [f"{ends(each, monday, ZoneInfo('UTC')):%a %d %H:%M}" for each in ("3d", "fri", "monday")]
    ['Thu 04 09:00', 'Fri 05 00:00', 'Mon 08 00:00']
    """
    if span := re.fullmatch(r"([1-9][0-9]{0,2}) ?(h|hours?|d|days?|w|weeks?)", word or ""):
        return at + timedelta(hours=int(span[1]) * {"h": 1, "d": 24, "w": 168}[span[2][0]])
    if (wanted := weekday_named(word or "")) is None:
        return None
    today = at.astimezone(zone).date()
    return start_of(today + timedelta((wanted - today.weekday() - 1) % 7 + 1), zone)


def blind_only(question: Question, standing_answers: Sequence[Answer]) -> list[Answer]:
    """Keep the answers that were given before their people could see others'."""
    first_days = {each.person_id: each.day for each in reversed(standing_answers)}

    def is_blind(answer: Answer) -> bool:
        if answer.blind is not None:
            return answer.blind
        if question.hide is Hide.NO or (question.revealed_at or answer.given_at) < answer.given_at:
            return False
        return question.hide is Hide.CLOSE or answer.day == first_days[answer.person_id]

    return list(filter(is_blind, standing_answers))


def without_truth(question: Question) -> Question:
    """A training question for someone who has yet to answer it. Its source would tell too."""
    return replace(question, resolutions=(), source=None, explanation=None)
