"""A calibration report: a person's, a team's, or several groups' side by side."""

import re
from collections.abc import Callable, Sequence

from bot.chat.parts import body, rows, say
from bot.features.training.views.record import in_plain_words
from bot.messages import Bold, Button, Chart, Command, Line, Reply, Table, line
from domain.characters import shorten
from domain.filters import By, Who
from scoring import chart_data, glossary, wording
from scoring.report import Report, group_bias
from scoring.resampling import FEWEST_QUESTIONS
from scoring.verdict import Confidence, Direction, Outlook
from scoring.wording import counted, figure

_THIRD_PERSON = {
    "You are": "The AI is",
    "You were": "The AI was",
    "Your": "The AI's",
    "your": "its",
    "you say": "it says",
    "you estimate": "it estimates",
    "you thought": "it thought",
    "You said": "It said",
}
_ADDRESS = re.compile(rf"\b({'|'.join(_THIRD_PERSON)})\b")

PAGE = 6  # as many charts as can be read on a phone
NAME_WIDTH = 10
LEGEND = (
    "N counts answers. Brier runs from 0 (best) to 2, and leaves out ranges. CB above 0 points to "
    "overconfidence; its 95% interval needs ten questions. Groups whose intervals overlap widely "
    "may differ only by luck."
)


def report(record: Report, name: str, filters: str, *, full: bool, who: Who = Who.ME) -> Reply:
    """`name` is the person's, the space's or the AI's."""
    voice: Callable[[str], str] = _about_the_ai if who is Who.AI else str
    heading = f"{whose(name, who, 'calibration' if full else 'score')}: {wording.summary(record)}"
    heading += f" ({filters})" if filters else ""
    buttons = _next_steps(record, filters, full=full, who=who)
    if not full:
        plain = _about_the_team if who is Who.TEAM else voice
        return in_plain_words(
            record,
            f"Score: {name}",
            f"{heading}.",
            buttons=buttons,
            voice=plain,
            advise=who is not Who.AI,
        )
    headline, *findings = map(voice, wording.verdict_sentences(record))
    metrics = wording.metric_rows(record) + wording.detail_rows(record)
    chart = chart_data.calibration(record, f"Calibration: {name}")
    meanings = glossary.meanings(record)
    return Reply(
        body(
            f"{heading}.",
            line(Bold(headline)),
            *findings,
            line(Bold("Advice: "), wording.advice(record)) if who is not Who.AI else None,
            Table((), tuple(metrics)),
            Table(wording.TABLE_HEADER, tuple(wording.table_rows(record))),
            *(line(Bold(metric), f": {voice(meaning)}") for metric, meaning in meanings),
            *map(voice, wording.notes(record, glossed=True)),
        ),
        rows(buttons),
        chart=Chart("calibration", chart, description=f"Calibration chart. {headline}"),
    )


def whose(name: str, who: Who, what: str = "calibration") -> str:
    if who is Who.TEAM:
        return f"{what.capitalize()} of {name}"
    return f"Your {what}" if who is Who.ME else f"{name}'s {what}"


def with_who(who: Who, filters: str) -> str:
    return filters if who is Who.ME else f"who:{who} {filters}".strip()


def no_ai_score(filters: str) -> Reply:
    return say(
        "The AI has no resolved forecast here" + (f" ({filters})." if filters else " yet."),
        "It is scored like anyone else, once a question that it forecast is resolved.",
        buttons=[Button("Open questions", "/questions"), Button("My own score", "/score")],
    )


def no_team_score(name: str, filters: str) -> Reply:
    return say(
        f"No resolved answers in {name}" + (f" match ({filters})." if filters else " yet."),
        "A team's score covers the forecasts asked in its space, once they are resolved.",
        buttons=[Button("Open questions", "/questions"), Button("My own score", "/score")],
    )


def nothing_yet(waiting: int, filters: str) -> Reply:
    heading = f"No resolved answers match ({filters})." if filters else "You have no score yet."
    how: list[str | Line]
    if waiting:
        how = [
            f"You have answered {wording.counted(waiting, 'open question')}. "
            "An answer is scored once its question is resolved."
        ]
    else:
        how = [
            "A score needs an answer to a question that has been resolved:",
            line("1. ", Command("/ask Will it rain here tomorrow? 70%")),
            line("2. Once you know, ", Command("/resolve")),
            line("3. ", Command("/score")),
        ]
    buttons = [Button("Open questions", "/questions")]
    return say(
        heading, *how, buttons=buttons + [Button("All my answers", "/score")] * bool(filters)
    )


def side_by_side(
    groups: Sequence[tuple[str, Report]],
    by: By,
    *,
    whose: str,
    subject: str,
    filters: str,
    again: str,
    page: int,
    total: int,
) -> Reply:
    """`groups` are those of one page, out of `total`. `again` is the command, less its page."""
    pages = -(-total // PAGE)
    count = counted(total, by.value).replace("persons", "people")
    about = count + (f", page {page} of {pages}" if pages > 1 else "")
    heading = f"{whose} by {by}: {about}" + (f" ({filters})" if filters else "")
    table = Table((by.capitalize(), "N", "Brier", "CB"), tuple(_row(*each) for each in groups))
    sides = (("Previous page", page - 1), ("Next page", page + 1))
    buttons = [Button(label, f"{again} page:{to}") for label, to in sides if 1 <= to <= pages]
    chart = chart_data.comparison(groups, f"{subject}, by {by}", about)
    return Reply(
        body(f"{heading}.", table, *(_finding(*each) for each in groups), LEGEND),
        rows(buttons),
        chart=Chart("comparison", chart, description=f"A calibration chart for each {by}"),
    )


def _about_the_ai(sentence: str) -> str:
    return _ADDRESS.sub(lambda found: _THIRD_PERSON[found[0]], sentence)


def _about_the_team(sentence: str) -> str:
    for own, theirs in (("Your", "The team's"), ("you thought", "people thought"), ("You ", "We ")):
        sentence = sentence.replace(own, theirs)
    return sentence


def _next_steps(record: Report, filters: str, *, full: bool, who: Who) -> list[Button]:
    same = with_who(who, filters)
    buttons = [] if full else [Button("More figures", f"/score {same} full")]
    if record.mixed and "kind:" not in filters:
        buttons += [
            Button("Probabilities only", f"/score {same} kind:discrete"),
            Button("Ranges only", f"/score {same} kind:continuous"),
        ]
    if who is Who.TEAM:
        buttons.append(Button("By person", f"/score {filters} by:person"))
    if record.questions >= FEWEST_QUESTIONS:
        buttons += [
            Button("By tag", f"/score {same} by:tag"),
            Button("Over time", f"/trend {same}"),
        ]
    return [*buttons, Button("What do these mean?", "/help calibration")]


def _row(name: str, report: Report) -> tuple[str, ...]:
    return (
        shorten(name, NAME_WIDTH),
        f"{report.answers:,}",
        "-" if report.brier is None else figure(report.brier, 3),
        figure(report.fit.cb, 2, signed=True) if report.fit else "-",
    )


def _finding(name: str, report: Report) -> Line:
    found = ", ".join(_biases(report))
    found = found or ("well calibrated" if report.well_calibrated else "no clear bias yet")
    if report.cb_interval:
        low, high = (figure(end, 2, signed=True) for end in report.cb_interval)
        found += f" (CB {low} to {high})"
    return line("• ", Bold(shorten(name)), f": {found}")


def _biases(report: Report) -> list[str]:
    verdict = report.verdict
    if verdict is None:
        bias = group_bias(report.cb_interval)
        return [] if bias is Confidence.UNCLEAR or report.well_calibrated else [bias.value]
    found = (
        (verdict.confidence, Confidence.UNCLEAR, "{}", verdict.confidence_past),
        (verdict.direction, Direction.UNCLEAR, "too {}", verdict.direction_past),
        (verdict.outlook or Outlook.UNCLEAR, Outlook.UNCLEAR, "{}", verdict.outlook_past),
    )
    return [
        ("was " if past else "") + shape.format(bias)
        for bias, unclear, shape, past in found
        if bias is not unclear
    ]
