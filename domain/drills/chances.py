"""Items whose answer is a probability that follows from the stated numbers."""

from itertools import product
from random import Random

from domain.drills.items import Domain, Item
from domain.drills.stories import pick
from domain.drills.stories.alarms import ALARMS
from domain.drills.stories.chains import CHAINS
from domain.drills.stories.hazards import HAZARDS
from domain.drills.stories.streaks import STREAKS
from domain.drills.telling import Telling, opening


def _bayes(prior: float, hit: float, false: float) -> float:
    return prior * hit / (prior * hit + (1 - prior) * false)


# Right answers lie on both sides of 50%, and clear of the ends. Otherwise hedging towards the
# middle, or slips that can go only one way, would add up to a pull that is not there.
_ALARMS = [
    (prior / 100, hit / 100, false / 100)
    for prior, hit, false in product(
        (2, 3, 4, 5, 6, 8, 10, 12, 15), (70, 75, 80, 85, 90, 95), (4, 5, 8, 10, 12, 15, 20)
    )
    if 0.25 <= _bayes(prior / 100, hit / 100, false / 100) <= 0.7
]
_CHAINS = [
    (each / 100, steps)
    for each, steps in product((80, 85, 88, 90, 92, 94, 95, 96), range(4, 16))
    if 0.35 <= (each / 100) ** steps <= each / 100 - 0.28
]
_HAZARDS = [
    (each / 100, months)
    for each, months in product(range(2, 9), (6, 9, 10, 12, 15, 18, 20, 24, 30, 36))
    if 0.3 <= 1 - (1 - each / 100) ** months <= 0.72
]


def base_rate(telling: Telling, domain: Domain, seed: int, random: Random) -> Item:
    story, (prior, hit, false) = pick(ALARMS, domain, seed), random.choice(_ALARMS)
    rational, lure = _bayes(prior, hit, false), _bayes(0.5, hit, false)
    facts = telling.either(
        f"Of {story.things}, {prior:.0%} are {story.kind}. {opening(story.test)} flags {hit:.0%} "
        f"of those, and wrongly flags {false:.0%} of the others. It has just flagged {story.case}.",
        f"{opening(story.case)} has set off {story.test}. It raises a false alarm in {false:.0%} "
        f"of the cases where it should stay quiet, and misses {1 - hit:.0%} of those that it "
        f"should catch. Overall, {story.kind} make up {prior:.0%} of {story.things}.",
    )
    cue = telling.cue(
        telling.either(
            f"The test's makers are proud of catching {hit:.0%}.",
            f"The test's makers like to point out that only {1 - hit:.0%} slip past it.",
        ),
        story.detail,
        telling.either(
            f"With a test that good, it must be about {lure:.0%}.",
            f"An alarm is an alarm. Call it {lure:.0%}.",
        ),
    )
    true_alarms, false_alarms = 10_000 * prior * hit, 10_000 * (1 - prior) * false
    return telling.item(
        story.title,
        telling.prompt(facts, cue, _chance(telling, story.claim)),
        rational=rational,
        lure=lure,
        working=f"10,000 cases give {true_alarms:,.0f} true alarms and {false_alarms:,.0f} false "
        f"ones, so {rational:.0%} of alarms are true. Ignoring the base rate gives {lure:.0%}.",
    )


def conjunction(telling: Telling, domain: Domain, seed: int, random: Random) -> Item:
    story, (each, steps) = pick(CHAINS, domain, seed), random.choice(_CHAINS)
    facts = telling.either(
        f"{story.scene} That takes {steps} {story.steps}. Each {story.succeeds} with a chance of "
        f"{each:.0%}, whatever happens with the others, and you need them all.",
        f"{story.scene} A single failure among the {story.steps} would stop that. They are "
        f"independent, there are {steps}, and any one of them lets you down {1 - each:.0%} of the "
        "time.",
    )
    cue = telling.cue(
        telling.either("Not one of them is a long shot.", "Taken singly, each looks a safe bet."),
        story.detail,
        telling.either(
            f"Every part is {each:.0%}, so the whole thing is {each:.0%}.",
            f"A chain is as strong as its weakest link, and that is {each:.0%}.",
        ),
    )
    return telling.item(
        story.title,
        telling.prompt(facts, cue, _chance(telling, story.claim)),
        rational=each**steps,
        lure=each,
        working=f"All {steps} must succeed: {each:g} to the power of {steps} is {each**steps:.0%}.",
    )


def horizon(telling: Telling, domain: Domain, seed: int, random: Random) -> Item:
    story, (each, months) = pick(HAZARDS, domain, seed), random.choice(_HAZARDS)
    quiet = (1 - each) ** months
    facts = telling.either(
        f"{story.scene} In any month, the chance that {story.event} is {each:.0%}, whatever "
        "happened in other months.",
        f"{story.scene} On average, {each * 100:.0f} months in 100 are ones in which "
        f"{story.event}. Months are independent, and you are planning for {months} of them.",
    )
    cue = telling.cue(
        telling.either(
            f"So a month is {1 - each:.0%} sure to pass quietly.",
            "Nearly every month, nothing happens at all.",
        ),
        story.detail,
        telling.either(
            f"It is {each:.0%} now and it will be {each:.0%} then. Forget about it.",
            f"A small risk stays a small risk. Put down {each:.0%}.",
        ),
    )
    question = telling.either(
        f"What is the chance that {story.event} at least once in the next {months} months?",
        "How likely is it to happen in one or more of them?",
    )
    return telling.item(
        story.title,
        telling.prompt(facts, cue, question),
        rational=1 - quiet,
        lure=each,
        working=f"{months} quiet months in a row have a chance of {1 - each:g} to the power of "
        f"{months}, or {quiet:.0%}. That leaves {1 - quiet:.0%}.",
    )


def gambler(telling: Telling, domain: Domain, seed: int, random: Random) -> Item:
    story = pick(STREAKS, domain, seed)
    chance, run = random.randrange(30, 75, 5) / 100, random.randint(4, 8)
    facts = telling.either(
        f"{story.scene} Each {story.turn} is independent, and the chance that {story.event} is "
        f"{chance:.0%}.",
        f"{story.scene} No {story.turn} has any bearing on another. In the long run, "
        f"{story.event} {round(chance * 20)} times in 20.",
    )
    if not telling.control:
        facts += telling.either(
            f" It has now happened {run} times in a row.",
            f" The last {run} all went that way.",
        )
    cue = telling.cue(
        telling.either("Runs that long are rare.", "You seldom see such a streak."),
        story.detail,
        telling.either(
            "It cannot possibly happen again. A change is overdue.",
            "These things even out. There is no chance of another.",
        ),
    )
    question = _chance(telling, f"{story.event} {telling.either('next time', 'on the next one')}")
    return telling.item(
        story.title,
        telling.prompt(facts, cue, question),
        rational=chance,
        lure=0,
        working=f"Each {story.turn} is independent, so no streak changes the {chance:.0%}.",
    )


def _chance(telling: Telling, claim: str) -> str:
    return telling.either(f"What is the chance that {claim}?", f"How likely is it that {claim}?")
