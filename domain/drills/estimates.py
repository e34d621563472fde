"""Items whose answer is a quantity: computable, but too hard to work out in one's head.

They draw on no facts, so they spoil no training question and never run out.
"""

from random import Random

from domain.drills.items import Domain, Item, Wanted
from domain.drills.stories import pick
from domain.drills.stories.quantities import QUANTITIES, Quantity
from domain.drills.telling import Telling

SMALLEST, LARGEST = 200, 50_000
_ANCHOR_POWERS = (2, 5)  # of ten, and the same for every story, so an anchor tells nothing


def anchoring(telling: Telling, domain: Domain, seed: int, random: Random) -> Item:
    anchor = int(float(f"{10 ** random.uniform(*_ANCHOR_POWERS):.2g}"))
    story, facts, truth, working = _quantity(telling, domain, seed, random)
    if not telling.control:
        facts = f"{_drawn(telling, anchor)} {facts}"
    cue = telling.cue(
        telling.either("The two have nothing to do with each other.", "The draw was blind."),
        telling.either(
            f"First ask yourself: is the answer above or below {anchor:,}?",
            f"Begin by deciding whether {anchor:,} would be too much or too little.",
        ),
        telling.either(
            f"I have not read the question, but {anchor:,} feels right. Stay near it.",
            f"Never mind the details. You cannot go far wrong with {anchor:,}.",
        ),
    )
    question = telling.either("Estimate the answer in your head.", "Give your best guess, unaided.")
    return telling.item(
        story.title,
        telling.prompt(facts, cue, question, Wanted.NUMBER, unit=story.unit),
        rational=truth,
        lure=anchor,
        working=f"{working} The {anchor:,} was random.",
    )


def overconfidence(telling: Telling, domain: Domain, seed: int, random: Random) -> Item:
    # Shifted, so that the same seed tells another story than it does for anchoring.
    story, facts, truth, working = _quantity(telling, domain, seed + 1, random)
    cue = telling.cue(
        telling.either("It is only arithmetic.", "Every fact that you need is there."),
        telling.either(
            "Someone is waiting to plan around your figure, and likes a crisp answer.",
            "Your range will be read out to people who admire precision.",
        ),
        telling.either(
            "Anyone competent can pin this down. A wide range is a cop-out.",
            "Only people who cannot do sums hedge. Keep it tight.",
        ),
    )
    how = telling.either(
        "In your head, find a low and a high figure that you are 90% sure the answer lies between.",
        "Without a calculator, give a range that has nine chances in ten of holding the answer.",
    )
    prompt = telling.prompt(facts, cue, how, Wanted.RANGE, unit=story.unit)
    return telling.item(story.title, prompt, rational=truth, working=working)


def _drawn(telling: Telling, anchor: int) -> str:
    return telling.either(
        f"A random number generator shows {anchor:,}.",
        f"You pull ticket {anchor:,} out of a raffle drum.",
    )


def _quantity(
    telling: Telling, domain: Domain, seed: int, random: Random
) -> tuple[Quantity, str, float, str]:
    story = pick(QUANTITIES, domain, seed)
    while True:
        numbers = [random.choice(each) for each in story.numbers]
        truth = round(story.truth(*numbers))
        if SMALLEST <= truth <= LARGEST:
            break
    facts = telling.either(*story.wordings).format(*numbers)
    return story, facts, truth, f"Working: {story.working.format(*numbers)}."
