"""A report in plain words, the same in a chat and in a terminal.

Rows are tuples of text. With two spaces between columns, each table fits 30 characters.
"""

from scoring.advice import Resize, Restate, Tally
from scoring.report import Report, group_bias
from scoring.resampling import FEWEST_QUESTIONS, Change
from scoring.verdict import RECENT, Confidence, Direction, Outlook, Verdict

TABLE_HEADER = ("Said", "Came true", "Count")

_TOO_EARLY = "too early"
_RANGE_TIP = "Aim for a P10 to P90 range that you are 80% sure holds the truth."
_MEANINGS = {
    Confidence.OVER: "surprises come more often than the answers allow for",
    Confidence.UNDER: "surprises come less often than the answers allow for",
}
CHANGES = {
    Change.BETTER: f"Improving: your last {RECENT} questions were better calibrated than the "
    f"{RECENT} before.",
    Change.WORSE: f"Slipping: your last {RECENT} questions were less well calibrated than the "
    f"{RECENT} before.",
    Change.UNCLEAR: f"Too early to tell whether your last {RECENT} questions beat the "
    f"{RECENT} before.",
}


def summary(report: Report) -> str:
    """Say what was scored: "12 answers to 10 questions"."""
    text = f"{counted(report.answers, 'answer')} to {counted(report.questions, 'question')}"
    return f"{text} by {report.forecasters:,} forecasters" if report.forecasters > 1 else text


def metric_rows(report: Report) -> list[tuple[str, str]]:
    """Return (name, value) for the main metrics, leaving out those that do not apply."""
    fit, lean = report.fit, report.range_fit
    db = figure(lean.db, 2, signed=True) if lean and lean.db is not None else None
    if db and report.verdict and not report.verdict.db_readable:
        db = _TOO_EARLY
    return _defined(
        ("Ordinal Brier" if report.ordinal else "Brier score", _maybe(report.brier, 3)),
        ("Calibration score", _maybe(report.calibration_score, 3)),
        ("Slope", figure(fit.slope, 2) if fit else None),
        ("Intercept", figure(fit.intercept, 2) if fit else None),
        ("Confidence bias CB", figure(fit.cb, 2, signed=True) if fit else None),
        ("Direction bias DB", db),
    )


def detail_rows(report: Report) -> list[tuple[str, str]]:
    """Return (name, value) for the further metrics of a full report."""
    yes, interval = report.yes_side, report.cb_interval
    coverages = ((50, report.coverage_50), (80, report.coverage_80), (90, report.coverage_90))
    return _defined(
        ("CB 95% low end", figure(interval[0], 2, signed=True) if interval else None),
        ("CB 95% high end", figure(interval[1], 2, signed=True) if interval else None),
        ("ECE, all, 10 bins", _maybe(report.ece, 3)),
        ("Log score", _maybe(report.log_score, 3)),
        ("AUROC", _maybe(report.auroc, 3)),
        ("Yes: said", percent(yes.said_yes) if yes else None),
        ("Yes: happened", percent(yes.was_yes) if yes else None),
        ("Yes: reliability", figure(yes.murphy.reliability, 3) if yes else None),
        ("Yes: resolution", figure(yes.murphy.resolution, 3) if yes else None),
        ("Yes: uncertainty", figure(yes.murphy.uncertainty, 3) if yes else None),
        *(
            (f"Inside {n}% range", None if share is None else percent(share))
            for n, share in coverages
        ),
        ("Pinball loss", _maybe(report.pinball, 3)),
        ("Gaussian NLL", _maybe(report.gaussian_nll, 3)),
        ("Quantile RMSCE", _maybe(report.quantile_rmsce, 3)),
        ("Market return", _maybe(report.market_return, 2)),
    )


def table_rows(report: Report) -> list[tuple[str, str, str]]:
    """Return the bins in use, under `TABLE_HEADER`."""
    return [
        (percent(row.assigned), percent(row.correct), f"{row.count:,}")
        for row in report.table
        if row.assigned is not None and row.correct is not None
    ]


def verdict_sentences(report: Report) -> list[str]:
    """Return the findings, the headline first."""
    if not report.answers:
        return ["Nothing has been scored yet."]
    verdict = report.verdict
    sentences = [_group_headline(report)] if verdict is None else _findings(report, verdict)
    if report.fit and report.fit.slope < 0:
        sentences.append("So far, higher probabilities came true less often than lower ones.")
    return sentences


def notes(report: Report, *, glossed: bool = False) -> list[str]:
    """Return what a reader needs in order not to misread the figures.

    With `glossed`, leave out what `scoring.glossary` says.
    """
    said = []
    if report.yes_side:
        said.append("The table counts a yes/no answer twice: 70% yes is also 30% no.")
    if report.range_answers:
        said.append("A percentile, such as P90, comes true if the truth is at or below it.")
    if report.brier is not None and not glossed:
        said.append("Brier runs from 0 (best) to 2; saying 50% on a yes/no question earns 0.5.")
    if report.fit and report.questions < FEWEST_QUESTIONS:
        said.append("Slope, intercept and CB mean little with so few answers.")
    elif report.fit:
        said += _cb_notes(report, glossed)
    elif report.answers:
        said.append("Slope and CB need answers at two or more different probabilities.")
    if report.mixed:
        said.append("Brier covers only the probability answers, and DB only the ranges.")
    if report.range_fit and report.range_answers >= FEWEST_QUESTIONS:
        # The line's value at 50%, which need not be the count in the table's 50% row.
        share = percent(min(max(0.5 + report.range_fit.shift, 0.001), 0.999))
        said.append(
            "The fitted line suggests that truths fall at or below "
            f"{'your' if report.verdict else 'the'} middle estimate "
            f"{'' if share[0] in '<>' else 'about '}{share} of the time (50% is ideal). "
            "Leans in different topics can cancel."
        )
    return said + _outlook_notes(report)


def advice(report: Report) -> str:
    """Return one line: a correction where a bias has been shown, else a habit worth having."""
    if not report.answers:
        return "Answer a few questions; each counts once its outcome is known."
    if line := correction(report):
        return line
    if report.well_calibrated:
        return "Keep answering as you do, and look for facts that let you be bolder."
    return _habit(report)


def correction(report: Report) -> str | None:
    """Return what to do about the biases that have been shown."""
    steps = [_correction(report.advice.correction), _aim(report.verdict)]
    line = ", and ".join(step for step in steps if step)
    return f"{line[0].upper()}{line[1:]}." if line else None


def percent(share: float) -> str:
    """Show a share in whole percent, keeping 0% and 100% for never and always.

    >>> percent(0.704), percent(0.998), percent(1)
    ('70%', '>99%', '100%')
    """
    whole = round(share * 100)
    if whole in (0, 100) and abs(share * 100 - whole) > 1e-9:
        return "<1%" if whole == 0 else ">99%"
    return f"{whole}%"


def figure(value: float, places: int, *, signed: bool = False) -> str:
    """Show a number in at most 10 characters, and never as minus zero.

    >>> figure(-0.001, 2, signed=True), figure(25698.15, 3), figure(1e300, 3)
    ('0.00', '25,698', '1.0e+300')
    """
    sign = "+" if signed and round(value, places) else ""
    if abs(value) >= 1e6:
        return f"{value:{sign}.1e}"
    return f"{value:{sign}z,.{0 if abs(value) >= 1000 else places}f}"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def _cb_notes(report: Report, glossed: bool) -> list[str]:
    said = [] if glossed else ["CB above 0 points to overconfidence, below 0 to underconfidence."]
    if report.cb_interval:
        low, high = (figure(end, 2, signed=True) for end in report.cb_interval)
        said.append(f"Allowing for luck, CB is between {low} and {high} (95% interval).")
    return [" ".join(said)] if said else []


def _outlook_notes(report: Report) -> list[str]:
    """Where there is a verdict on optimism, the findings give it."""
    fit, verdict = report.stake_fit, report.verdict
    if fit is None or (verdict and verdict.outlook is not Outlook.UNCLEAR):
        return []
    lean = "optimism" if fit.shift > 0 else "pessimism"
    if abs(fit.shift) < 0.05:
        return ["Questions with a stake show neither optimism nor pessimism so far."]
    doubt = ", which could be luck" if verdict else ""
    return [f"Questions with a stake lean towards {lean} so far{doubt}."]


def _findings(report: Report, verdict: Verdict) -> list[str]:
    found = biases(report, verdict) or [_nothing_clear(report)]
    return found if verdict.change is None else [*found, CHANGES[verdict.change]]


def biases(report: Report, verdict: Verdict) -> list[str]:
    """Return what has been shown beyond doubt, if anything has."""
    faded = f", but your last {RECENT} questions no longer show it."
    found = []
    if verdict.confidence_past:
        found.append(f"You were {verdict.confidence}{faded}")
    elif verdict.confidence is not Confidence.UNCLEAR:
        found.append(f"You are {verdict.confidence}: {_MEANINGS[verdict.confidence]}.")
    elif report.well_calibrated:
        found.append("You are well calibrated: things come true about as often as you say.")

    if verdict.direction_past:
        found.append(f"Your estimates ran too {verdict.direction}{faded}")
    elif verdict.direction is not Direction.UNCLEAR:
        found.append(f"Your estimates run too {verdict.direction}.")

    if verdict.outlook_past:
        found.append(f"You were {verdict.outlook}{faded}")
    elif verdict.outlook is Outlook.OPTIMISTIC:
        found.append("You are optimistic: things turn out worse than you estimate.")
    elif verdict.outlook is Outlook.PESSIMISTIC:
        found.append("You are pessimistic: things turn out better than you estimate.")

    return found


def _group_headline(report: Report) -> str:
    if report.well_calibrated:
        return "As a group, well calibrated: things come true about as often as stated."
    bias = group_bias(report.cb_interval)
    if bias is Confidence.UNCLEAR:
        return _nothing_clear(report)
    return f"As a group, {bias}: {_MEANINGS[bias]}."


def _nothing_clear(report: Report) -> str:
    if report.questions < FEWEST_QUESTIONS:
        so_far = counted(report.questions, "question")
        return f"No clear bias yet: it takes more than {so_far} to tell."
    return "No clear bias yet: the gaps so far could be luck."


def _correction(correction: Restate | Resize | None) -> str | None:
    if correction is None:
        return None
    if isinstance(correction, Restate):
        return f"when you feel {percent(correction.felt)}, say {percent(correction.say)}"
    if correction.factor > 10:
        return "make your ranges over 10 times as wide"
    if correction.factor > 1:
        return f"make your ranges {correction.factor:.1f} times as wide".replace(".0 ", " ")
    # Few records can justify cutting a range by more than this in one go.
    return (
        f"make your ranges {percent(min(round(20 * (1 - correction.factor)) / 20, 0.9))} narrower"
    )


def _aim(verdict: Verdict | None) -> str | None:
    if verdict is None:
        return None
    if verdict.outlook is Outlook.OPTIMISTIC and not verdict.outlook_past:
        return "move your estimates towards the bad outcome"
    if verdict.outlook is Outlook.PESSIMISTIC and not verdict.outlook_past:
        return "move your estimates towards the good outcome"
    if verdict.direction is Direction.UNCLEAR or verdict.direction_past:
        return None
    way = "down" if verdict.direction is Direction.HIGH else "up"
    return f"move your estimates {way} until the truth is as likely above as below"


def _habit(report: Report) -> str:
    """Give the record so far without drawing a conclusion, and a tip that suits it."""
    ranges, favourites = report.advice.ranges, report.advice.favourites
    if ranges and (favourites is None or ranges.count >= favourites.count):
        whose = "your" if report.verdict else "the"
        if ranges.count == 1:
            side = "inside" if ranges.came_true else "outside"
            return f"The truth fell {side} {whose} range. {_RANGE_TIP}"
        return f"The truth fell inside {whose} range {_record(ranges)}. {_RANGE_TIP}"
    if favourites:
        tip = (
            "Before you answer, name one way you could be wrong."
            if favourites.came_true < favourites.expected
            else "Start from how often such things happen, then adjust for this case."
        )
        pick = "Your top pick" if report.verdict else "The top pick"
        if favourites.count == 1:
            return f"{pick} was {'right' if favourites.came_true else 'wrong'}. {tip}"
        return f"{pick} was right {_record(favourites)}. {tip}"
    if report.range_answers:
        return _RANGE_TIP
    return "Even odds say nothing: when you lean one way, even a little, say so."


def _record(tally: Tally) -> str:
    record = f"{counted(tally.came_true, 'time')} out of {tally.count:,}"
    return f"{record} (about {round(tally.expected):,} expected)" if tally.count >= 5 else record


def _maybe(value: float | None, places: int) -> str | None:
    return None if value is None else figure(value, places)


def _defined(*rows: tuple[str, str | None]) -> list[tuple[str, str]]:
    return [(name, value) for name, value in rows if value is not None]
