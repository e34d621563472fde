"""The day so far, and its summary."""

from collections.abc import Sequence
from datetime import date

from bot.chat.context import Viewer
from bot.features.training.queries import streaks
from bot.messages import Block, Bold, line
from domain.streaks import DAY
from scoring.answers import DiscreteAnswer, RangeAnswer
from scoring.training import is_hit
from scoring.wording import counted

USUAL_COUNT = 5
WORTH_A_WORD = 2  # days, for a streak that has ended
SURE = 0.85
_HABITS = (
    "Before you think about this case, ask how often such things happen.",
    "Set the low and high ends first, and your best guess last.",
    "When a number feels unknowable, split it into two that you can guess.",
    "Before you send an answer, name one way that it could be wrong.",
    "When a chart rises steeply, ask what would have to stay true for that to go on.",
)


def streak_line(viewer: Viewer) -> str | None:
    found, today = streaks.streak(viewer), streaks.today(viewer)
    begun_today = found.days == 1 and streaks.trained_today(viewer)
    if found.ended >= WORTH_A_WORD and (begun_today or found.ended_on == today - DAY):
        then = "Day 1 of a new one." if found.days else "One answer starts a new one."
        return f"Your streak of {found.ended:,} days has ended. {then}"
    if not found.days:
        return None
    kept = " You missed yesterday, but one day off a week is free."
    return f"Streak: {counted(found.days, 'day')}.{kept * (found.forgiven == today - DAY)}"


def so_far(viewer: Viewer) -> tuple[list[str | Block], bool]:
    """Return what to say of the day, and whether that was the day's last question."""
    done, daily = streaks.trained_today(viewer), viewer.person.preferences.daily
    count = daily.count if daily else USUAL_COUNT
    if done == count:
        return [line(), *_summary(viewer, count)], True
    tally = f"{done} of {count} today." if daily and done < count else None
    said = " ".join(filter(None, [tally, streak_line(viewer) if done == 1 else None]))
    return [said] if said else [], False


def _summary(viewer: Viewer, count: int) -> list[str | Block]:
    marked = streaks.marked_today(viewer)
    hits = sum(bool(is_hit(each.scored)) for each in marked)
    points = [round(each.points) for each in marked if each.points is not None]
    helped = sum(each.helped for each in marked)
    result = f" {counted(hits, 'hit')} of {len(marked)}"
    result += f" ({helped} answered with a hint)" if helped else ""
    result += f", {sum(points):+} points." if points else "."
    return [
        line(Bold(f"That is today's {count} done."), result),
        *filter(None, [streak_line(viewer)]),
        line("One thing to try: ", _one_thing(marked, streaks.today(viewer))),
    ]


def _one_thing(marked: Sequence[streaks.Marked], today: date) -> str:
    """One day shows no bias, so this is only a habit that suits what went wrong."""
    missed = [each.scored for each in marked if is_hit(each.scored) is False]
    if sum(isinstance(each, RangeAnswer) for each in missed) > 1:
        return "Push each end of a range out until you would bet 9 to 1 on it."
    if any(
        isinstance(each, DiscreteAnswer) and max(p or 0 for p in each.probabilities) >= SURE
        for each in missed
    ):
        return "Before you go over 80%, name one way that you could be wrong."
    return _HABITS[today.toordinal() % len(_HABITS)]
