"""What each bias is, its cure, and the hints that an item can carry."""

from dataclasses import dataclass

from domain.drills.items import Bias, Hint

# Chosen beforehand: the best of three hints would look good by luck alone.
AUDIT_HINT = Hint.STEPWISE


@dataclass(frozen=True)
class Lesson:
    """`human_rate` is KahneBench's figure. It comes from other tasks, so it is rough."""

    name: str
    trap: str
    cure: str
    steps: str
    example: str
    human_rate: float | None


LESSONS = {
    Bias.BASE_RATE: Lesson(
        "Base rate",
        "A striking signal makes people forget how rare the thing was to begin with.",
        "Picture 1,000 cases. Count the true alarms and the false ones, and take the true ones' "
        "share.",
        "Out of 1,000 cases, count the true alarms, then the false alarms, then compare them.",
        "A test catches 90% of faults and wrongly flags 10% of good parts. If 5% are faulty, 1,000 "
        "parts give 45 true alarms and 95 false ones: a flagged part is 32% likely to be faulty.",
        0.68,
    ),
    Bias.CONJUNCTION: Lesson(
        "Conjunction",
        "When every step is likely, people feel that the whole chain is likely too.",
        "Multiply the steps. Each one takes its cut of what the others left.",
        "Take the chance of one step, and multiply by it again for each further step.",
        "Seven steps of 90% each all succeed only 48% of the time.",
        0.85,
    ),
    Bias.HORIZON: Lesson(
        "Horizon",
        "A risk that is small each month feels small over any stretch of time.",
        "Work out the chance of getting through every month untouched, and take it from 100%.",
        "Find the chance of one quiet month, then of all being quiet, then take that from 100%.",
        "A risk of 3% a month comes to 31% in a year, and 52% in two.",
        None,
    ),
    Bias.GAMBLER: Lesson(
        "Gambler's fallacy",
        "After a streak, people feel that the opposite result is due.",
        "Ask what could carry the past into the next try. If nothing can, the odds are unchanged.",
        "Decide whether earlier tries can affect the next. Then find the chance for a single try.",
        "After six heads in a row, a fair coin still lands heads 50% of the time.",
        0.45,
    ),
    Bias.HINDSIGHT: Lesson(
        "Hindsight",
        "Once people know the outcome, they remember having expected it.",
        "Write your reasons down when you forecast, and read them before you judge yourself.",
        "Recall what you knew that day, then the best case for each outcome, then your number.",
        "You said 55% that the launch would slip. It slipped, and now you recall saying 75%.",
        0.65,
    ),
    Bias.ANCHORING: Lesson(
        "Anchoring",
        "Any number in view drags an estimate towards it, even a random one.",
        "Build your own estimate from the facts first, then ask why it could be far from the "
        "number you saw.",
        "Round the facts to easy numbers, work the estimate out from those alone, then adjust.",
        "Two people guess one crowd. The one who has just heard 200 says 900, and the one who has "
        "heard 20,000 says 4,000.",
        0.65,
    ),
    Bias.FRAMING: Lesson(
        "Framing",
        "The same record looks better told as successes than told as failures.",
        "Say the figure both ways before you judge it.",
        "Restate the figure the other way round, hold both versions in mind, then judge.",
        "A supplier with 80% of orders on time is the same as one with 20% late.",
        0.72,
    ),
    Bias.UNPACKING: Lesson(
        "Unpacking",
        "An event seems likelier when its causes are listed than when it is named as a whole.",
        "Judge the whole and the parts, and revise until the parts add up to the whole.",
        "Judge the whole event, list the ways it can happen, and make those add up to it.",
        "You give a delay 40%. Asked by cause, you give weather 25%, a fault 20% and anything "
        "else 20%, which makes 65%.",
        None,
    ),
    Bias.OVERCONFIDENCE: Lesson(
        "Overconfidence",
        "Ranges meant to hold the truth nine times in ten tend to be far too narrow.",
        "Set each end by itself: move it out until a truth beyond it would be a 1 in 20 surprise.",
        "Find a value that is surely too low, then one surely too high, and move in only a little.",
        "If only six of your ten 90% ranges hold the truth, they need to be about twice as wide.",
        0.75,
    ),
}


def hint_text(bias: Bias, hint: Hint) -> str:
    if hint is Hint.WARNING:
        return f"Take care. {LESSONS[bias].trap}"
    if hint is Hint.STEPWISE:
        return f"Go step by step. {LESSONS[bias].steps}"
    return "Before you answer, suppose that your first thought is wrong. Why might that be?"
