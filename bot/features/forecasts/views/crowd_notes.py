"""What /show adds about the crowd: its plain average, and answers that need a second look."""

from collections.abc import Sequence

from bot.chat.context import Viewer
from bot.chat.parts import body
from bot.features.forecasts import arrays
from bot.features.forecasts.queries import positions
from bot.features.forecasts.queries.positions import VisibleCrowd
from bot.messages import Block, Chart
from domain.answers import Points
from domain.calendar import day_and_time
from domain.characters import listed
from domain.display.numbers import significant
from domain.display.values import show_summary
from domain.positions import Position
from domain.questions import Kind, Question
from scoring import chart_data

FAR_APART = 100  # times
Range = tuple[str, list[float]]  # a name, and P10, P50 and P90


def lines(viewer: Viewer, question: Question) -> list[Block]:
    position = positions.of(viewer, question)
    if question.training or position.alone:
        return []
    crowd = positions.crowd(viewer, position)
    if crowd.plain is None or crowd.figure is None or crowd.people < 2:
        return []
    plain, figure = (
        show_summary(each, question, viewer.speaker) for each in (crowd.plain, crowd.figure)
    )
    ranges = _ranges(position, crowd)
    return [
        *body(
            f"Plain average: {plain}." + f" {_why(question, crowd)}" * (plain != figure),
            _far_apart(question, ranges),
            _overtaken(viewer, question, ranges),
        )
    ]


def chart(viewer: Viewer, question: Question) -> Chart | None:
    """Each person's range. None unless there are two that this person may see."""
    position = positions.of(viewer, question)
    if question.training or not question.kind.continuous:
        return None
    crowd = positions.crowd(viewer, position)
    ranges = _ranges(position, crowd)
    if len(ranges) < 2 or not isinstance(crowd.figure, Points):
        return None
    exact = question.resolved and not question.outcomes[0].bound
    data = chart_data.ranges(
        title=f"{question.reference} {question.text}",
        scale="date" if question.kind is Kind.DATE else "number",
        people=ranges,
        crowd=crowd.figure.values,
        truth=question.outcomes[0].value if exact else None,
        unit=question.unit,
    )
    return Chart("ranges", data, "ranges.png", f"Each person's range on {question.reference}")


def _why(question: Question, crowd: VisibleCrowd) -> str:
    causes = [] if crowd.of_one_day else ["counts fresh answers more"]
    if question.kind.continuous:
        causes.append("takes in how far people disagree")
    elif question.kind is Kind.MULTI or len(question.options) == 2:
        causes.append("leans further, since each person knows something that the others do not")
    return f"The crowd's figure {', and '.join(causes)}."


def _ranges(position: Position, crowd: VisibleCrowd) -> list[Range]:
    held = [(each.name, each.answer) for each in crowd.named if not each.is_guest]
    held += [("You", position.held)] if position.held else []
    read = ((name, arrays.three_points(answer.values)) for name, answer in held)
    return sorted(((name, points) for name, points in read if points), key=lambda each: each[1][1])


def _far_apart(question: Question, ranges: Sequence[Range]) -> str | None:
    positive = [(name, points[1]) for name, points in ranges if points[1] > 0]
    if question.kind is not Kind.NUMBER or len(positive) < 2:
        return None
    (lowest, low), (highest, high) = positive[0], positive[-1]
    if high < FAR_APART * low:
        return None
    return (
        f"{lowest} and {highest} are {significant(high / low, 2):,.0f} times apart. "
        "Check that both mean the same unit."
    )


def _overtaken(viewer: Viewer, question: Question, ranges: Sequence[Range]) -> str | None:
    if question.kind is not Kind.DATE or not question.is_open(viewer.now):
        return None
    today = question.day(viewer.now)
    late = [name for name, points in ranges if day_and_time(points[1])[0] < today]
    return f"A middle date that has already passed: {listed(late, 'and')}." if late else None
