"""What a team believes: as a list with a chart of the movers, and as JSON."""

from collections.abc import Callable, Iterable, Iterator, Sequence

from bot.chat import lists
from bot.chat.parts import body, rows, say, title
from bot.core.context import UnitOfWork
from bot.features.forecasts import arrays
from bot.features.forecasts.queries.status import Standing
from bot.features.forecasts.views import crowd
from bot.messages import Bold, Button, Chart, Line, Reply, line
from domain.answers import Probabilities, Values
from domain.characters import shorten
from domain.display.speaker import Speaker
from domain.display.values import show_outcomes, show_summary
from domain.hiding import Sight
from domain.questions import Kind, Question
from scoring import chart_data
from scoring.wording import counted

REASON_SHOWN = 140
MOVERS = 6
_LEAST_MOVE = 0.005
_HIDDEN = {
    Sight.BEHIND_BUTTON: "The crowd shows tomorrow, or once you look",
    Sight.UNTIL_ANSWERED: "Hidden until you answer",
    Sight.UNTIL_REVEAL: "Hidden until its round is revealed",
    Sight.NEVER: "Hidden",
}


def entries(work: UnitOfWork, speaker: Speaker, found: Sequence[Standing]) -> Iterator[Line]:
    for each in found:
        yield lists.entry(work, each.question)
        facts = "".join(f" · {fact}" for fact in _facts(speaker, each))
        yield line(*belief(speaker, each), facts)
        yield from _reason(each)


def digest(
    work: UnitOfWork, speaker: Speaker, heading: str, found: Sequence[Standing], *more: Button
) -> Reply:
    shown = found[: lists.PAGE]
    return Reply(
        body(
            line(Bold(heading), ", biggest move first:"),
            *entries(work, speaker, shown),
            f"…and {len(found) - len(shown):,} more." if len(found) > len(shown) else None,
        ),
        rows(lists.show_buttons([each.question for each in shown])) + rows(more),
        chart=chart(found),
    )


def alert(moved: Standing, speaker: Speaker, more: Iterable[Button]) -> Reply:
    question, name = moved.question, moved.question.reference
    before, now = (
        show_summary(each, question, speaker) if each else ""
        for each in (moved.before, moved.crowd)
    )
    return say(
        line(Bold(f"The crowd on {name} has moved.")),
        question.text,
        line("Now ", Bold(now), f", {_direction(moved)} {before}."),
        *_reason(moved),
        buttons=[Button("Details", f"/show {name}"), *more],
    )


def chart(found: Sequence[Standing]) -> Chart | None:
    """Probabilities only, since numbers and dates share no axis."""
    rows = []
    for each in found:
        now, then = each.crowd, each.before
        if (
            each.move >= _LEAST_MOVE
            and isinstance(now, Probabilities)
            and isinstance(then, Probabilities)
        ):
            question, pairs = each.question, enumerate(zip(then.each, now.each, strict=True))
            stated = [
                (at, float(a), float(b)) for at, (a, b) in pairs if a is not None and b is not None
            ]
            at, old, new = max(stated, key=lambda pair: round(abs(pair[1] - pair[2]), 9))
            option = "" if question.kind is Kind.YESNO else f" {question.options[at]}:"
            rows.append((f"{question.reference}{option} {question.text}", old, new))
    if not rows:
        return None
    return Chart("moves", chart_data.moves(rows[:MOVERS]), "moves.png", "The week's biggest moves")


def revealed(questions: Sequence[Question]) -> Reply:
    shown = questions[: lists.PAGE]
    return say(
        line(Bold("These answers are now open to everyone:")),
        *(title(each, lists.TEXT_SHOWN) for each in shown),
        f"…and {len(questions) - len(shown):,} more." if len(questions) > len(shown) else None,
        buttons=lists.show_buttons(shown),
    )


def _reason(each: Standing) -> list[Line]:
    return (
        [line(f"{each.reason[0]}: “{shorten(each.reason[1], REASON_SHOWN)}”")]
        if each.reason
        else []
    )


def belief(
    speaker: Speaker,
    each: Standing,
    show: Callable[[Values, Question, Speaker], str] = show_summary,
) -> list[str | Bold]:
    question = each.question
    if not each.forecasters:
        return ["Nobody has answered"]
    if each.sight is Sight.UNTIL_CLOSE:
        return [f"Hidden until {crowd.until(question)}"]
    if each.crowd is None:
        return [_HIDDEN.get(each.sight, "No figure")]
    figure = Bold(show(each.crowd, question, speaker))
    if each.before is None:
        return [figure]
    then = f"{each.since.day} {each.since:%b}" if each.since else None
    if each.move < _LEAST_MOVE:
        return [figure, f", steady since {then}" if then else ", steady this week"]
    old = show(each.before, question, speaker)
    ago = f"on {then}" if then else "a week ago"
    return [figure, f", {_direction(each)} {old} {ago}"]


def _direction(each: Standing) -> str:
    now, then, kind = each.crowd, each.before, each.question.kind
    if kind is Kind.YESNO and isinstance(now, Probabilities) and isinstance(then, Probabilities):
        return "up from" if (now.each[0] or 0) > (then.each[0] or 0) else "down from"
    new, old = (values and arrays.three_points(values) for values in (now, then))
    if not new or not old:
        return "from"
    words = ("later than", "earlier than") if kind is Kind.DATE else ("up from", "down from")
    return words[new[1] < old[1]]


def _facts(speaker: Speaker, each: Standing) -> Iterator[str]:
    question = each.question
    if each.forecasters:
        days = (question.day(speaker.now) - question.day(each.newest)).days if each.newest else None
        last = (
            ""
            if days is None
            else f", last {counted(days, 'day')} ago"
            if days > 0
            else ", last today"
        )
        yield f"{each.forecasters:,} answered{last}"
    if each.mine and each.mine != each.crowd:
        yield f"you: {show_summary(each.mine, question, speaker)}"
    if question.resolved:
        yield f"outcome: {show_outcomes(question.outcomes, question)}"
