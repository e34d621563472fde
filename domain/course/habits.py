"""Lessons 11 to 14: habits around a forecast."""

import random

from domain.course.exercises import Exercise, Lesson, Prediction, amount, chance, pick
from domain.drills.items import Bias


def _opposite(dice: random.Random) -> list[Exercise]:
    sure = dice.choice((90, 95))
    ways = [dice.choice((5, 10, 15)) for _ in range(3)]
    asking = dice.randrange(300, 900, 50)
    return [
        pick(
            dice,
            f"You are {sure}% sure that a client will renew. Which question tests that best?",
            "Suppose that they left. Why did they?",
            "Why are they so happy with us?",
            "Who else agrees with me?",
            why="The other two collect more support for what you think already. Taking the "
            "opposite as a fact makes you search where you have not looked.",
        ),
        chance(
            f"You said {sure}%. Then you find three ways to lose them, of which only one can "
            "happen: "
            f"a sale of their firm ({ways[0]}%), a cheaper rival ({ways[1]}%) and a budget cut "
            f"({ways[2]}%). What is the most that you can say now?",
            100 - sum(ways),
            f"Those add up to {sum(ways)}%, which leaves {100 - sum(ways)}% at most. There are "
            "also the ways that you have not thought of.",
            within=2,
        ),
        pick(
            dice,
            f"A seller asks ${asking} for a used bike, and your guess at its worth is "
            f"${asking - 50}. What should you do first?",
            "List reasons why it could be worth far less",
            "Take 10% off the guess",
            "Look for bikes on sale at that price",
            why=f"Your guess began at ${asking} and did not get far. Arguing against that figure "
            "loosens its hold; a small step from it does not.",
        ),
    ]


def _resolvable(dice: random.Random) -> list[Exercise]:
    users, day = dice.randrange(200, 900, 100), dice.randrange(10, 29)
    price, rise = dice.randrange(2, 6), dice.choice((5, 10, 15))
    return [
        pick(
            dice,
            f"You hope for {users} users. Which question about that could a stranger settle?",
            f"Will the dashboard show over {users} paying users on {day} June?",
            f"Will the app be a success by {day} June?",
            f"Will we reach {users} users?",
            why="It has a figure, a date and a place to look. Success means different things to "
            "different people, and with no date the answer can never be no.",
        ),
        pick(
            dice,
            f"“Will a coffee at the station kiosk cost over ${price}, by its price list?” What is "
            "missing?",
            "A date",
            "A figure",
            "A place to look",
            why=f"It has the ${price} and the price list. Without a date it stays open for ever.",
        ),
        pick(
            dice,
            f"“Will the May report show sales up {rise}% and staff happier?” What is the best fix?",
            "Split it in two, and measure each",
            "Add “roughly”",
            "Let the author decide later",
            why="If one half comes true, people will argue. One question should hold one claim, "
            "and “happier” needs a measure of its own.",
        ),
    ]


def _crowds(dice: random.Random) -> list[Exercise]:
    middle = dice.randrange(30, 80, 5)
    guesses = [middle - 12, middle - 4, middle, middle + 7, middle * 20]
    agreed, size = dice.choice((65, 70, 75)), dice.choice((4, 5, 6))
    return [
        amount(
            f"Five people guess the days that a job will take: "
            f"{', '.join(map(str, dice.sample(guesses, 5)))}. What single figure do you take?",
            middle,
            f"Put them in order and take the middle one: {middle}. The average, "
            f"{sum(guesses) / 5:.0f}, is dragged off by one wild guess.",
            share=0.12,
        ),
        pick(
            dice,
            f"You want an estimate from {size} colleagues. How do you ask?",
            "Each writes one down, then all are shown",
            "The expert speaks first",
            "Talk until everyone agrees",
            why="Errors cancel only if they are made separately. Once one figure is heard, the "
            f"rest lean towards it, and you have one opinion said {size} times.",
        ),
        pick(
            dice,
            f"{size} people each say {agreed}%, each from different evidence. What should the "
            "group say?",
            f"More than {agreed}%",
            f"Exactly {agreed}%",
            f"Less than {agreed}%",
            why=f"Each reached {agreed}% with only part of the evidence. Someone who saw it all "
            f"would be surer. Had they all read the same report, {agreed}% would stand.",
        ),
    ]


def _misses(dice: random.Random) -> list[Exercise]:
    said, count = dice.choice((70, 80, 90)), dice.choice((20, 30, 50))
    wrote, ranges = dice.choice((30, 35, 40)), dice.choice((9, 10, 12))
    return [
        amount(
            f"You make {count} forecasts at {said}%, and your figures are just right. About how "
            "many go the other way?",
            count * (100 - said) / 100,
            f"{100 - said}% of {count} is {count * (100 - said) // 100}. One miss, by itself, "
            "does not show a mistake.",
            share=0.15,
        ),
        pick(
            dice,
            f"Of your last 20 ranges for costs, {ranges} missed, and each time the cost was over "
            "your high. What is the lesson?",
            "Move the whole range up, and the high end most",
            "Widen both ends equally",
            "It was bad luck",
            why=f"About 4 should miss, 2 on each side. {ranges} on one side is a pattern: your "
            "guesses run low.",
        ),
        pick(
            dice,
            f"A launch slipped. You feel that you saw it coming, but your note says {wrote}%. "
            "What do you learn from?",
            f"The {wrote}%, and the reasons in the note",
            "The feeling, since it proved right",
            "Neither, since it is over",
            why="Memory shifts towards what happened. Only what you wrote shows what you knew, "
            "and what you overlooked.",
        ),
    ]


LESSONS = (
    Lesson(
        "Considering the opposite",
        "Once you have an answer, your mind gathers reasons for it. So turn it round: suppose "
        "that you were wrong, and explain why. If the explanations come easily, be less sure.",
        "You are 95% sure of making the 9:00 train. Suppose that you missed it: the bus was late "
        "(10%), or you overslept (5%). That is 15% already. Say 80%.",
        _opposite,
        Bias.ANCHORING,
        prediction=Prediction(
            "Take something that you feel sure of this week. Name two ways that it could fail, "
            "and then give your figure.",
            "The client signs by Friday, 75%",
        ),
    ),
    Lesson(
        "Writing a question that can be resolved",
        "To resolve a question is to say how it turned out. A stranger should be able to do that "
        "without asking what you meant. So give it one claim, a figure, a date and a place to "
        "look.",
        "“Will I get fit?” can never be settled. “Will my watch show a 5 km run in under 30 "
        "minutes by 1 June?” can.",
        _resolvable,
        prediction=Prediction(
            "Take a vague hope or worry of yours. Give it a figure and a date.",
            "Will my bank app show under $80 spent on lunches by Sunday? 60%",
        ),
    ),
    Lesson(
        "Using a crowd",
        "People err in different directions, so the middle of several estimates usually beats "
        "most of them. That works only if each is made before hearing the others. Then discuss "
        "the reasons, and estimate again.",
        "Five people guess the sweets in a jar: 200, 350, 480, 600 and 2,000. The middle guess is "
        "480. There are 520, and nobody came closer than that.",
        _crowds,
    ),
    Lesson(
        "Learning from a miss",
        "A good forecast can miss, and a bad one can hit. After a miss, read what you wrote and "
        "ask: could I have known? Change your habits for a pattern, and not for one surprise.",
        "You gave a delay 20%, and it came. One in five such calls should. But your note never "
        "mentions the supplier, who was late twice last year. That is the part to learn from.",
        _misses,
        Bias.HINDSIGHT,
        prediction=Prediction(
            "Make one that you will know within a week, and add “because” and your reason. Read "
            "it again when you know.",
            "The parcel comes by Thursday, 70% because it has left the depot",
        ),
    ),
)
