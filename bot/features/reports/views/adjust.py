"""A corrected answer, and what it rests on."""

from collections.abc import Iterator
from fractions import Fraction

from bot.chat.context import Viewer
from bot.chat.parts import say, title
from bot.features.reports.grammar.adjusting import NO_QUESTION, Typed
from bot.features.reports.queries.correcting import CorrectedProbabilities, CorrectedRange
from bot.messages import Block, Bold, Button, Reply, line
from bot.text.compact import answer_command
from bot.text.echo import show_values
from domain.answers import Probabilities, Values
from domain.characters import listed, shorten
from domain.display.values import show_value
from domain.questions import Kind
from scoring.advice import favourites
from scoring.assessments import Options
from scoring.correcting.choosing import FEWEST, ProbabilityCorrection
from scoring.correcting.probabilities import Temperature
from scoring.correcting.records import Method, RangeRecord
from scoring.wording import counted, percent

METHOD_NAMES = {
    Method.PLATT: "Platt scaling",
    Method.BETA: "beta calibration",
    Method.ISOTONIC: "isotonic regression",
}
FEW_ANSWERS = 30
FEWEST_RANGES = 3  # with fewer, a widening says more about people in general
ROUGH = "With so few answers it is rough."


def corrected(
    viewer: Viewer, typed: Typed, result: CorrectedProbabilities, filters: str, *, answerable: bool
) -> Reply:
    record = _record(result.usable, "probability answer", filters)
    outcome = _outcome(viewer, typed, result.values)
    buttons = _buttons(viewer, typed, result.values) if answerable else []
    if (correction := result.correction) is None:
        return say(
            *outcome,
            f"Your history is too short. A correction needs {FEWEST}, and you have {record}.",
            buttons=[*buttons, Button("Train", "/train kind:discrete")],
        )
    changed = result.values != typed.reading.values
    return say(
        *outcome,
        None if changed else "By your record, the correction to this answer is negligible.",
        _not_ruled_out(typed, correction),
        f"It rests on your last {record}. {_top_picks(correction)}".strip(),
        _in_words(correction) if changed else None,
        ROUGH if changed and result.usable < FEW_ANSWERS else None,
        buttons=[*buttons, Button("My score", f"/score {filters}".strip())],
    )


def widened(
    viewer: Viewer, typed: Typed, result: CorrectedRange, filters: str, *, answerable: bool
) -> Reply:
    count, values = len(result.answers), result.values.values
    record, wide = _record(count, "range", filters), _how_wide(result.factor)
    ends = [end for end in (result.bounds.low, result.bounds.high) if end in values]
    stops = " and ".join(show_value(end, typed.question) for end in ends)
    blocks = [
        *_outcome(viewer, typed, result.values),
        f"I went no further than {stops}." if ends else None,
    ]
    buttons = _buttons(viewer, typed, result.values) if answerable else []
    if count < FEWEST_RANGES:
        return say(
            *blocks,
            f"This is what most people need: ranges {wide}. You have {record}, and from "
            f"{FEWEST_RANGES} on it follows your own record more and more.",
            buttons=[*buttons, Button("Train", "/train kind:continuous")],
        )
    past = RangeRecord.of(result.answers)
    inside = float(((past.table[:, 0] <= past.truths) & (past.truths <= past.table[:, -1])).mean())
    return say(
        *blocks,
        f"It rests on your last {record}. Your ranges caught the truth {percent(inside)} of the "
        f"time, where 80% is right, and it makes them {wide}.",
        "With so few answers it also leans on what others need." if count < FEW_ANSWERS else None,
        buttons=[*buttons, Button("My score", f"/score {filters}".strip())],
    )


def _how_wide(factor: float) -> str:
    if factor < 0.95:
        return f"{percent(round(20 * (1 - factor)) / 20)} narrower"
    return "about as wide as they are" if factor < 1.05 else f"{round(factor, 1):g} times as wide"


def _record(count: int, sort: str, filters: str) -> str:
    return counted(count, f"resolved {sort}") + (f" ({filters})" if filters else "")


def _outcome(viewer: Viewer, typed: Typed, values: Values) -> Iterator[Block | str]:
    question, said = typed.question, typed.reading.values

    def shown(each: Values) -> str:
        return show_values(each, question, viewer.speaker)

    if question.reference != NO_QUESTION:
        yield title(question, 120)
    if typed.held is not None:
        yield (
            f"Your answer, {shown(typed.held)}, is already corrected, so I start from what you "
            "first said."
        )
    if values == said:
        yield line("No change: ", Bold(shown(said)))
    else:
        yield f"You said: {shown(said)}"
        yield line("Corrected: ", Bold(shown(values)))
    yield from typed.reading.notes


def _buttons(viewer: Viewer, typed: Typed, values: Values) -> list[Button]:
    question, reading = typed.question, typed.reading
    if values == reading.values:
        offers = {f"Answer {question.reference} with it": values}
    else:
        mine = "Use mine as it is" if typed.held is None else "Use what I first said"
        offers = {"Use the corrected answer": values, mine: reading.values}
    return [
        Button(label, answer_command(each, question, viewer.speaker, reading.rationale))
        for label, each in offers.items()
        if each != typed.held
    ]


def _not_ruled_out(typed: Typed, correction: ProbabilityCorrection) -> str | None:
    said, question = typed.reading.values, typed.question
    if question.kind not in (Kind.CHOICE, Kind.ORDERED) or not isinstance(said, Probabilities):
        return None
    kept = correction.possible([p or Fraction(0) for p in said.each])
    names = listed((shorten(question.options[each]) for each in kept), "and")
    return f"Cannot be ruled out, if you want to be right 9 times in 10: {names}."


def _top_picks(correction: ProbabilityCorrection) -> str:
    picks = favourites(Options.of(correction.answers))
    if picks is None:
        return ""
    sure, right = (percent(each / picks.count) for each in (picks.expected, picks.came_true))
    return f"On average you gave your top pick {sure}, and it was right {right} of the time."


def _in_words(correction: ProbabilityCorrection) -> str:
    if isinstance(curve := correction.curve, Temperature):
        way = "towards" if curve.temperature > 1 else "away from"
        return f"So I moved it {way} even odds."
    return (
        f"I used a closer fit than usual ({METHOD_NAMES[correction.method]}), since it did clearly "
        "better on the later half of those answers."
    )
