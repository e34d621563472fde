"""A report for someone who is no statistician: counts, one finding and one thing to try."""

from scoring import wording
from scoring.advice import Tally
from scoring.report import Report, group_bias
from scoring.resampling import Change
from scoring.tallies import FEWEST
from scoring.verdict import Confidence
from scoring.wording import counted, percent

TABLE_HEADER = ("You said", "It happened", "How many")
LUCK = "It may still be luck, as it is for about 1 in 8 people whose answers are just right."
_SMALL_GAP = 0.1


def table_rows(report: Report) -> list[tuple[str, str, str]]:
    found = report.tallies
    shown = [
        *((each, "sure") for each in found.by_confidence),
        *((each, "range") for each in found.by_width),
    ]
    return [
        (
            f"{percent(each.expected / each.count)} {word}",
            percent(each.came_true / each.count),
            f"{each.count:,}",
        )
        for each, word in shown
    ]


def counts(report: Report) -> list[str]:
    ranges, picks = report.tallies.ranges, report.tallies.picks
    said = [f"Your ranges caught {_of(ranges)}."] if ranges else []
    return said + ([f"What you thought likelier happened in {_of(picks)}."] if picks else [])


def findings(report: Report) -> list[str]:
    """Return the headline first. Nothing in it may seem to go against `counts`."""
    verdict = report.verdict
    if verdict is None:
        clear = report.well_calibrated or group_bias(report.cb_interval) is not Confidence.UNCLEAR
        return wording.verdict_sentences(report)[:1] if clear else [_nothing_clear(report)]
    found = wording.biases(report, verdict)
    if sign := early_sign(report):
        found = [sign, LUCK, *found]
    found = found or [_nothing_clear(report)]
    if verdict.change is None or verdict.change is Change.UNCLEAR:
        return found
    return [*found, wording.CHANGES[verdict.change]]


def early_sign(report: Report) -> str | None:
    """Only overconfidence has one, and only until there is a verdict."""
    found, verdict = report.tallies, report.verdict
    if verdict is None or verdict.confidence is not Confidence.UNCLEAR or report.well_calibrated:
        return None
    signs = ["too narrow"] * found.too_narrow + ["too sure"] * found.too_sure
    return f"Early sign: {', and '.join(signs)}." if signs else None


def advice(report: Report) -> str:
    """An early sign leads only to what costs a calibrated person little."""
    if correction := wording.correction(report):
        return correction
    if early_sign(report):
        if report.tallies.too_narrow:
            return "Try half as wide again: where you would say 40 to 60, say 35 to 65."
        return "Try one step less sure: where you would say 90%, say 80%."
    ranges, picks = report.tallies.ranges, report.tallies.picks
    if report.well_calibrated:
        return "Keep answering as you do, and look for facts that let you be bolder."
    if ranges and (picks is None or ranges.count >= picks.count):
        return "Set each end of a range by itself, so that a truth beyond it would surprise you."
    return "Start from how often such things happen, then adjust for this case."


def _enough(tally: Tally | None) -> bool:
    return tally is not None and tally.count >= FEWEST


def _of(tally: Tally) -> str:
    record = f"{tally.came_true:,} of {tally.count:,}"
    return f"{record}; about {round(tally.expected):,} is right" if _enough(tally) else record


def _nothing_clear(report: Report) -> str:
    sorts = {"range": report.tallies.ranges, "percentage": report.tallies.picks}
    judged = [each for each in sorts.values() if each and _enough(each)]
    if not judged:
        sizes = {name: each.count if each else 0 for name, each in sorts.items()}
        most = "range" if sizes["range"] > sizes["percentage"] else "percentage"
        needed = counted(FEWEST - sizes[most], f"more {most}")
        return f"Too few to judge: it takes {needed}{'' if sizes[most] else ' other than 50%'}."
    if all(abs(each.came_true - each.expected) <= _SMALL_GAP * each.count for each in judged):
        return "That is close so far."
    return "A gap of that size can still be luck, so there is no clear bias yet."
