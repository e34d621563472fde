"""What a resolver, a channel and each forecaster are told about an outcome."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date
from itertools import chain

from bot.chat.context import Viewer
from bot.chat.parts import body, rows, say, title, when
from bot.core.context import UnitOfWork
from bot.features.forecasts import typo_checks
from bot.features.forecasts.queries import positions, results, rights
from bot.features.forecasts.queries.results import Results
from bot.features.forecasts.views import extensions, reveal
from bot.features.forecasts.views.doubts import open_condition, unmet_condition
from bot.features.forecasts.views.own_score import figure, own_score, signed
from bot.messages import Audience, Block, Bold, Button, Line, Reply, line
from bot.text.compact import outcome_words
from bot.text.echo import show_values
from domain.calendar import day_and_time
from domain.characters import shorten
from domain.display.speaker import Speaker
from domain.display.values import show_outcomes, show_summary
from domain.errors import Assent
from domain.questions import Kind, Question, letter
from domain.resolutions import Resolution
from domain.scores import Score
from scoring.answers import DiscreteAnswer, RangeAnswer
from scoring.wording import counted


@dataclass(frozen=True)
class Asking:
    words: str
    buttons: list[Button]


def ask_outcome(viewer: Viewer, question: Question, *, met: bool = False) -> Asking:
    """A conditional question is scored only if its condition was met, so that is asked first."""
    if met or not (condition := open_condition(question)):
        words = "What is the truth?" if question.training else "What happened?"
        return Asking(words, outcome_buttons(question, "/met" if met else "/resolve"))
    unmet = unmet_condition(viewer, question)
    return Asking(
        f"It has a condition: “{condition}”. Was that met?",
        [
            Button("Condition met", f"/met {question.reference}", assent=Assent.YES),
            Button(unmet.label, unmet.command, assent=Assent.NO),
        ],
    )


def likelier_outcomes(viewer: Viewer, question: Question, command: str) -> list[Button]:
    """The outcome with another multiplier, where it is far from the answers."""
    doubt = _far_outcome(viewer, question)
    outcomes = [
        (replace(question.outcomes[0], value=value),) for (value,) in (doubt.meant if doubt else ())
    ]
    return [
        Button(
            show_outcomes(each, question),
            f"{command} {outcome_words(each, question, viewer.speaker)}",
        )
        for each in outcomes
    ]


def _far_outcome(viewer: Viewer, question: Question) -> typo_checks.Doubt | None:
    value = question.outcomes[0].value if question.resolved else None
    return None if value is None else typo_checks.far_from_the_answers(viewer, question, value)


def outcome_buttons(question: Question, name: str = "/resolve") -> list[Button]:
    """They say what happened, never who was right: 1% on what did not happen is a fine forecast."""
    command = f"{name} {question.reference}"
    if question.kind is Kind.YESNO:
        labels = ("Yes", "No") if question.training else ("Happened", "Did not happen")
        return [Button(labels[0], f"{command} yes"), Button(labels[1], f"{command} no")]
    if question.kind is Kind.MULTI:
        return [
            Button(f"{letter(option)} {label}", f"{command} {letter(option)} {word}")
            for option in range(len(question.options))
            if option not in question.settled
            for label, word in (("occurred", "yes"), ("did not", "no"))
        ]
    return [
        Button(shorten(text), f"{command} {letter(option)}")
        for option, text in enumerate(question.options)
    ]


def done(viewer: Viewer, question: Question, *, corrected: bool, news: bool = False) -> Reply:
    """The resolver's own confirmation. With `news`, it stands for this chat's notice too."""
    if not question.outcomes:
        waits = chain(*extensions.outcome_notes(viewer, question))
        back = Button("Take it back", f"/unresolve {question.reference}")
        return say(title(question), *waits, buttons=[back], audience=Audience.QUIET)
    resolution, name = question.resolutions[-1], question.reference
    headline = _headline(question, resolution, viewer.speaker, corrected)
    if question.training:
        return say(headline, question.text, "Everyone's answers to it are rescored.")
    since = _earlier_event(question, resolution)
    late = results.late_forecasters(viewer, question)
    # The answers may have been hidden until now, so this can be the first chance to say so.
    far = _far_outcome(viewer, question)
    checks = body(
        f"Later answers, from {_people(late)}, do not count." if late else None,
        f"{far.reason} If it is a slip, correct it." if far else None,
        "That date is past. Was it known then? If so, later answers should not count."
        if since
        else None,
    )
    buttons = [
        *([Button("Correct", f"/correct {name}")] if far else []),
        *(
            [Button(f"Known since {since.day} {since:%b}", f"/known {name} {since}")]
            if since
            else []
        ),
        Button("Change known time", f"/known {name}"),
        Button("Take it back", f"/reopen {name} {len(question.resolutions)}"),
    ]
    if news and (viewer.here.is_channel or positions.of(viewer, question).own):
        word = for_channel if viewer.here.is_channel else for_forecaster
        notice = word(viewer, question, resolution, corrected=corrected)
        return replace(notice, body=notice.body + checks, buttons=notice.buttons + rows(buttons))
    # In a group everyone reads this, and the notice that follows says the rest.
    echoed = viewer.in_group and viewer.here.id == question.space_id
    return say(
        *([f"Saved the outcome of {name}."] if echoed else [headline, question.text]),
        line("Known since ", when(resolution.known_at, viewer.zone), "."),
        _still_open(question),
        *([] if echoed else chain(*extensions.outcome_notes(viewer, question))),
        *checks,
        buttons=buttons,
        audience=Audience.QUIET,
    )


def for_channel(
    work: UnitOfWork, question: Question, resolution: Resolution, *, corrected: bool
) -> Reply:
    speaker = Speaker(work.now, question.zone)
    blocks = [*_news(work, question, resolution, speaker, corrected)]
    if found := results.results(work, question):
        blocks += _results(work, found, question, speaker)
    buttons = [
        Button("Details", f"/show {question.reference}"),
        Button("Leaderboard", "/leaderboard"),
    ]
    return Reply(tuple(blocks), rows(buttons), audience=Audience.EVERYONE)


def for_forecaster(
    viewer: Viewer, question: Question, resolution: Resolution, *, corrected: bool
) -> Reply:
    blocks = [*_news(viewer, question, resolution, viewer.speaker, corrected)]
    own = positions.of(viewer, question).held
    if own and question.training:
        blocks += reveal.reveal(viewer, question, own)
    elif own:
        values = show_values(own.values, question, viewer.speaker)
        blocks.append(line("Your answer: ", Bold(values)))
        private = results.private_result(viewer, question)
        blocks += _in_words(question, *private) if private else own_score(viewer, question)
        if figures := results.crowd_in_the_end(viewer, question):
            last, held = (show_summary(each, question, viewer.speaker) for each in figures)
            blocks.append(line(f"The crowd ended at {last}. Held over time: {held}"))
    else:
        blocks.append(line("You answered after the outcome was known, so it does not count."))
    buttons = [Button("My score", "/score"), Button("Details", f"/show {question.reference}")]
    return Reply(tuple(blocks), rows(buttons))


def state(work: UnitOfWork, question: Question) -> str:
    """How a question stands after a reversal."""
    if question.resolved and not question.training:
        return "resolved as before"
    return "open again" if question.is_open(work.now) else "closed, and awaits its outcome"


def reversal(
    work: UnitOfWork, question: Question, reversed_ids: Sequence[int], why: str | None
) -> Reply:
    name = question.reference
    wrong = [
        outcome
        for each in question.resolutions
        if each.id in reversed_ids
        for outcome in each.outcomes
    ]
    what = show_outcomes(tuple(wrong), question) if wrong else None
    notes = [*chain(*extensions.outcome_notes(work, question))]
    # By now it may have been resolved or voided afresh, which has a notice of its own.
    overtaken = question.voided or (question.resolved and wrong)
    return say(
        line(
            Bold(f"The result of {name} was taken back." if wrong else f"{name} is no longer void.")
        ),
        question.text,
        why and f"Because {why}",
        what and f"This no longer stands: {what}.",
        *(() if overtaken else notes or [line(f"It is {state(work, question)}.")]),
        buttons=[Button("Details", f"/show {name}")],
    )


def voiding(question: Question, why: str | None) -> Reply:
    headline = line(Bold(f"{question.reference} was voided."), " It is not scored.")
    return say(headline, question.text, why and f"Because {why}")


def request(viewer: Viewer, question: Question, reason: str) -> Reply:
    """Ask someone for the outcome."""
    name = question.reference
    asking = ask_outcome(viewer, question)
    buttons = asking.buttons or [Button("Resolve", f"/resolve {name}")]
    others = [
        Button("Change close", f"/closes {name}"),
    ]
    others += [Button("Void", f"/void {name}")] if rights.may_void(viewer, question) else []
    options = [f"{letter(at)}. {text}" for at, text in enumerate(question.options)]
    words = f"{reason} {asking.words}"
    return Reply(
        body(title(question), *(options if question.kind is Kind.MULTI else ()), words),
        rows(buttons) + rows(others),
    )


def _in_words(
    question: Question, scored: DiscreteAnswer | RangeAnswer, earned: float | None, changed: bool
) -> Iterator[Block]:
    yield reveal.hit_or_miss(scored, question)
    if earned is not None:
        yield reveal.points(earned, question)
        if changed:
            yield line("The points are an average over the days, since your answer changed.")


def _results(
    work: UnitOfWork, found: Results, question: Question, speaker: Speaker
) -> Iterator[Block]:
    crowd, podium = found.crowd, found.podium
    if crowd.figure:
        yield line(
            f"Crowd of {crowd.people:,}: ", Bold(show_summary(crowd.figure, question, speaker))
        )
    if figures := results.crowd_in_the_end(work, question):
        yield line("Held over time: ", Bold(show_summary(figures[1], question, speaker)))
    if len(podium) > 1:
        yield line("Best against each day's median (lower is better):")
    for rank, name, each in podium:
        yield _result(f"{rank}. {name}", each, contested=len(podium) > 1)
    for name, each in found.guests:
        yield _result(name, each, contested=bool(podium))


def _result(name: str, score: Score, *, contested: bool) -> Line:
    return line(
        f"{name}: {figure(score.score)} over {counted(score.days, 'day')}",
        f" ({signed(score.relative)} against the median)" if contested else "",
    )


def _headline(
    question: Question, resolution: Resolution, speaker: Speaker, corrected: bool
) -> Line:
    last = resolution == question.standing_resolutions[-1]
    whole = last and (question.resolved or corrected)
    decided = question.outcomes if whole else resolution.outcomes
    verb = "corrected" if corrected else "resolved" if whole else "partly settled"
    outcomes = tuple(sorted(decided, key=lambda each: each.option or 0))
    return line(Bold(f"{question.reference} {verb}: {show_outcomes(outcomes, question)}."))


def _news(
    work: UnitOfWork, question: Question, resolution: Resolution, speaker: Speaker, corrected: bool
) -> Iterator[Block]:
    yield _headline(question, resolution, speaker, corrected)
    yield line(question.text)
    if resolution.details:
        yield line(f"Because {resolution.details}")
    if resolution.known_at != resolution.entered_at:
        yield line("Known since ", when(resolution.known_at, speaker.zone), ".")
    if still_open := _still_open(question):
        yield line(still_open)
    yield from chain(*extensions.outcome_notes(work, question))
    if name := results.interested_resolver(work, question, resolution):
        yield line(f"Resolved by {name}, who also forecast it.")


def _earlier_event(question: Question, resolution: Resolution) -> date | None:
    """The day of a date question's event, if the question stayed open after it."""
    outcome = resolution.outcomes[0]
    if question.kind is not Kind.DATE or outcome.bound or outcome.value is None:
        return None
    day = day_and_time(outcome.value)[0]
    return (
        day if question.day(question.opened_at) <= day < question.day(resolution.known_at) else None
    )


def _still_open(question: Question) -> str | None:
    if question.resolved:
        return None
    left = len(question.options) - len(question.settled)
    return f"Still open: {counted(left, 'option')}. It is scored when the last is settled."


def _people(count: int) -> str:
    return "1 person" if count == 1 else f"{count:,} people"
