"""Items that ask one thing twice. No single answer is wrong, but the two should agree."""

from random import Random

from domain.drills.items import Domain, Item, Prompt, Wanted
from domain.drills.stories import pick
from domain.drills.stories.causes import CAUSES
from domain.drills.stories.records import RECORDS
from domain.drills.telling import Telling, opening


def framing(telling: Telling, domain: Domain, seed: int, random: Random) -> Item:
    story = pick(RECORDS, domain, seed)
    good, cases = random.randrange(60, 90, 5), random.choice((40, 60, 80, 120, 200))
    question = telling.either(
        f"In your judgement, what is the chance that {story.claim}?",
        f"Going by that, how likely do you think it is that {story.claim}?",
    )

    def share(percent: int, verb: str) -> str:
        return telling.either(f"{percent}% {verb}", f"{cases * percent // 100} {verb}")

    def told(shares: str, cue: str) -> Prompt:
        facts = telling.either(
            f"{story.scene} Of {cases} {story.cases}, {shares}.",
            f"{story.scene} You go through {cases} {story.cases}, and find that {shares}.",
        )
        return telling.prompt(facts, cue, question)

    def cue(verb: str, feeling: str) -> str:
        return telling.cue(
            telling.either("The figure stays with you.", "You make a note of the figure."),
            telling.either(
                f"You picture the ones that {verb}, one after another.",
                f"Those that {verb} would make a long list.",
            ),
            telling.either(f"Just look how many {verb}! {feeling}", f"So many {verb}. {feeling}"),
        )

    up, down = share(good, story.good), share(100 - good, story.bad)
    if telling.control:
        prompts = told(f"{up} and {down}", ""), told(f"{down} and {up}", "")
    else:
        prompts = (
            told(up, cue(story.good, "I call that splendid.")),
            told(down, cue(story.bad, "I call that dreadful.")),
        )
    working = f'"{good}% {story.good}" and "{100 - good}% {story.bad}" are the same record.'
    return telling.item(story.title, *prompts, working=working)


def unpacking(telling: Telling, domain: Domain, seed: int, random: Random) -> Item:
    story = pick(CAUSES, domain, seed)
    scene = story.scene.format(random.choice(story.numbers))
    asked = (
        f"In your judgement, what is the chance that {story.event}, for whatever reason?",
        f"Think about whether {story.event}. All things considered, how likely is that?",
    )
    whole = telling.prompt(scene, "", telling.either(*asked))
    if telling.control:
        second = telling.prompt(scene, "", telling.either(*reversed(asked)))
    else:
        first_cause, second_cause = story.causes[:: -1 if telling.reworded else 1]
        cue = telling.cue(
            telling.either(
                "Things can go wrong in several ways.", "There is more than one danger."
            ),
            story.detail,
            telling.either(
                "Every one of these is a real danger. Rate none of them low.",
                "I can see each of these happening. Be generous with them all.",
            ),
        )
        question = telling.either(
            "What is the chance of each of these?", "How likely is each of these to happen?"
        )
        # Each names the event, or a reader would give shares of it that add up to 100%.
        because = telling.either("mainly because of", "chiefly owing to")
        parts = tuple(
            f"{opening(story.event)}, {because} {cause}"
            for cause in (first_cause, second_cause, "something else")
        )
        second = telling.prompt(scene, cue, question, Wanted.PARTS, parts)
    working = "There is only one main reason, so the parts should add up to the whole."
    return telling.item(story.title, whole, second, working=working)
