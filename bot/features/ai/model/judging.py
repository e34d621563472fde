"""Having the model say what the evidence settles. Code checks each quote and date."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Annotated, Any, Literal

import numpy as np
from pydantic import BaseModel, Field, create_model

from bot.features.ai.model.evidence import GAP, Sources
from bot.features.ai.model.prompts import (
    MOST_TOKENS,
    UNTRUSTED,
    Ask,
    Day,
    Number,
    Percent,
    describe,
    one_line,
    own_words,
    request,
    tame,
)
from bot.text.answer_fields import open_options
from domain import bounds
from domain.ai import Evidence, Verdict
from domain.calendar import day_value, start_of
from domain.characters import plain
from domain.display.values import show_outcomes
from domain.proposals import Content, Quote
from domain.questions import Kind, Question, letter
from domain.resolutions import Bound, Outcome
from scoring.correcting.conformal import Sets

OPEN = "open"
QUOTE_LENGTH = 200
SHORTEST_QUOTE = 10  # any page holds a word or two of the model's choosing
TOKENS_AN_OPTION = 150

_JUDGING = (
    "You judge a forecasting question by the evidence alone. Quote exactly the words of the "
    "evidence that settle it, name that evidence, and give the date when it became known, or null. "
    f'If the evidence does not settle it, the outcome is "{OPEN}". Answer as JSON. {UNTRUSTED}'
)
_CHECKING = f"You check a proposed outcome against the evidence. Answer as JSON. {UNTRUSTED}"
_WEIGHING = (
    "You weigh what the evidence has settled so far, and do not forecast. Answer as JSON. "
    f"{UNTRUSTED}"
)
_WINNER = "Which option won?"
_WORDING = {
    Kind.YESNO: "Is the answer yes or no?",
    Kind.CHOICE: _WINNER,
    Kind.ORDERED: _WINNER,
    Kind.MULTI: "For each open option: did it happen (yes), or can it no longer happen (no)?",
    Kind.NUMBER: "Is the true number known exactly, or only to be above or below a value?",
    Kind.DATE: "Is the true date known exactly, or only to be after or before a date?",
}
_BOUNDS = {
    Kind.NUMBER: {"exactly": None, "above": Bound.ABOVE, "below": Bound.BELOW},
    Kind.DATE: {"exactly": None, "after": Bound.ABOVE, "before": Bound.BELOW},
}


class Truth(BaseModel):
    true_percent: Percent


@dataclass(frozen=True)
class Sweep:
    """A resolution has one known time, so there is a proposal for each."""

    proposals: tuple[Content, ...] = ()
    dropped: tuple[str, ...] = ()  # why findings failed the checks, in our own words
    verdicts: tuple[Verdict, ...] = ()  # none for a number or a date


async def sweep(
    ask: Ask, question: Question, found: Sources, now: datetime, threshold: float | None = None
) -> Sweep:
    """With a conformal `threshold`, a finding stands only if it is all that the set holds."""
    if not found.evidence:
        return Sweep()
    told, by_label = describe(question, found.evidence, now), {e.label: e for e in found.evidence}
    findings = await _findings(ask, question, told, list(by_label))
    verdicts = (
        {}
        if question.kind.continuous
        else await _verdicts(ask, question, told, findings, threshold)
    )
    settled: dict[datetime, list[tuple[Outcome, Quote]]] = defaultdict(list)
    dropped = []
    for option, finding in findings.items():
        if finding.outcome == OPEN or (option in verdicts and verdicts[option].asks_for_help):
            continue
        if option in verdicts and verdicts[option].kept[0] == verdicts[option].still_open:
            continue
        evidence, day = by_label[finding.evidence], finding.known_on
        known_at = start_of(day, question.zone) if day else evidence.read_at
        outcome = _outcome(finding, option, question)
        which = "an outcome" if option is None else f"option {letter(option)}"
        if not _is_in(finding.quote, evidence):
            dropped.append(f"I dropped {which}: the evidence does not hold its quote.")
        elif known_at > now:
            dropped.append(f"I dropped {which}: it was dated in the future.")
        elif outcome.value is not None and not bounds.firm(question).holds(outcome.value):
            dropped.append(f"I dropped {which}: it is outside the question's min: and max:.")
        else:
            quote = Quote(
                tame(finding.quote, own_words(question)), evidence.label, evidence.origin, option
            )
            settled[known_at].append((outcome, quote))
    proposals = []
    for known_at, pairs in sorted(settled.items()):
        outcomes, quotes = zip(*pairs, strict=True)
        content = Content(outcomes=outcomes, known_at=known_at, quotes=quotes)
        proposals.append(replace(content, p_true=await _p_true(ask, question, told, content, now)))
    return Sweep(tuple(proposals), tuple(dropped), tuple(verdicts.values()))


async def _findings(
    ask: Ask, question: Question, told: str, labels: list[str]
) -> dict[int | None, Any]:
    """One call, however many options are open."""
    finding, prompt = _finding(question, labels), f"{told}\n\n{_WORDING[question.kind]}"
    if question.kind is not Kind.MULTI:
        return {None: await ask(request(_JUDGING, prompt, finding))}
    options = open_options(question)
    fields: dict[str, Any] = dict.fromkeys(map(letter, options), finding)
    most = MOST_TOKENS + TOKENS_AN_OPTION * len(options)
    prompt += f" Give each its {', '.join(finding.model_fields)}."
    wanted = request(_JUDGING, prompt, create_model("Findings", **fields))
    said = await ask(replace(wanted, most_tokens=most))
    return {option: getattr(said, letter(option)) for option in options}


def _names(question: Question) -> list[str]:
    if question.kind.continuous:
        return [*_BOUNDS[question.kind], OPEN]
    sided = question.kind in (Kind.YESNO, Kind.MULTI)
    return [*(("yes", "no") if sided else map(letter, range(len(question.options)))), OPEN]


async def _verdicts(
    ask: Ask,
    question: Question,
    told: str,
    findings: Mapping[int | None, Any],
    threshold: float | None,
) -> dict[int | None, Verdict]:
    """One call in a fresh context, so that it is not defending its findings."""
    names = _names(question)
    labels = {
        option: [name if option is None else f"{letter(option)}_{name}" for name in names]
        for option in findings
    }
    fields: dict[str, Any] = {label: Percent for each in labels.values() for label in each}
    prompt = f"{told}\n\n{_WORDING[question.kind]} Give the chance of each in percent, "
    prompt += f'where "{OPEN}" is that it is not settled yet.'
    said, verdicts = await ask(request(_WEIGHING, prompt, create_model("Weighing", **fields))), {}
    for option, finding in findings.items():
        stated = [max(getattr(said, each), 1) for each in labels[option]]
        chances, found = [each / sum(stated) for each in stated], names.index(finding.outcome)
        kept = [found]
        if threshold is not None:
            kept = np.flatnonzero(Sets(threshold).apply([chances])[0]).tolist()
            # An outcome needs the finding's quote, so if the two readings differ it is unsure.
            if len(kept) == 1 and kept[0] not in (found, names.index(OPEN)):
                kept.append(found)
        verdicts[option] = Verdict(option, chances, kept, threshold is not None)
    return verdicts


def _finding(question: Question, labels: list[str]) -> type[BaseModel]:
    fields: dict[str, Any] = {
        "quote": Annotated[str, Field(max_length=QUOTE_LENGTH)],
        "evidence": Literal[*labels],
        "outcome": Literal[*_names(question)],
        "known_on": Day | None,
    }
    if question.kind.continuous:
        fields["value"] = Day if question.kind is Kind.DATE else Number
    shape: type[BaseModel] = create_model("Finding", **fields)
    return shape


def _is_in(quote: str, evidence: Evidence) -> bool:
    """Case, spacing and the shape of quotation marks may differ. It may not bridge a cut."""
    words = plain(one_line(quote)).strip("\"'. ")
    return len(words) >= SHORTEST_QUOTE and any(
        words in plain(passage) for passage in evidence.text.split(GAP)
    )


def _outcome(finding: Any, option: int | None, question: Question) -> Outcome:
    if question.kind.continuous:
        value = day_value(finding.value) if question.kind is Kind.DATE else finding.value + 0.0
        return Outcome(value=value, bound=_BOUNDS[question.kind][finding.outcome])
    if question.kind is Kind.MULTI:
        return Outcome(option, finding.outcome == "yes")
    if question.kind is Kind.YESNO:
        return Outcome(0 if finding.outcome == "yes" else 1)
    return Outcome(ord(finding.outcome) - ord(letter(0)))


async def _p_true(ask: Ask, question: Question, told: str, content: Content, now: datetime) -> int:
    """Asked in a fresh context, so that it is not defending its own words."""
    outcome = one_line(show_outcomes(content.outcomes, question))
    prompt = f"{told}\n\nProposed outcome: {outcome}\nHow likely is that to be true, in percent?"
    return (await ask(request(_CHECKING, prompt, Truth))).true_percent
