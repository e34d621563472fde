"""Lessons 6 to 10: how things change, and how far to move."""

import random

from domain.course.exercises import Exercise, Lesson, Prediction, amount, chance, pick
from domain.drills.items import Bias


def _trends(dice: random.Random) -> list[Exercise]:
    now, step, years = dice.randrange(200, 900, 100), dice.choice((20, 30, 40)), dice.choice((3, 5))
    share, gain = dice.choice((76, 80, 84)), dice.choice((7, 8))
    swing = dice.randrange(20, 50, 5)
    return [
        amount(
            f"A club has gained about {step} members a year for ten years, and now has {now}. If "
            f"that goes on, how many will it have in {years} years?",
            now + step * years,
            f"{years} × {step} is {step * years} more, so {now + step * years}. That is a start. "
            "The next question is what could stop it.",
            share=0.04,
        ),
        pick(
            dice,
            f"{share}% of homes have fast internet, up {gain} points a year lately. What is the "
            "best guess for five years on?",
            "About 95%",
            f"About {share + 5 * gain}%",
            f"About {share}%",
            why=f"The straight line gives {share + 5 * gain}%, which cannot be. Growth slows near "
            "a ceiling, since the last homes are the hardest to reach.",
        ),
        pick(
            dice,
            f"A fuel's price has swung up and down for decades. Last year it rose {swing}%. What "
            "is the best guess for next year?",
            "About the same, with a wide range",
            f"Up another {swing}%",
            "About the same, with a narrow range",
            why="One move in a jumpy series is no trend. It says little about direction, but it "
            f"shows that a {swing}% move can happen, so the range must allow for one.",
        ),
    ]


def _updating(dice: random.Random) -> list[Exercise]:
    weak, times = dice.choice((70, 80, 90)), dice.choice((2, 3, 4))
    against, strength = dice.choice(((4, 4), (9, 3), (4, 2), (9, 6), (3, 6)))
    prior, after = 100 // (against + 1), 100 * strength / (strength + against)
    return [
        amount(
            f"A warning light shows on {times * 20}% of faulty machines and on 20% of sound ones. "
            "How many times likelier is the light when there is a fault?",
            times,
            f"{times * 20}% against 20% is {times} times. That ratio is the clue's strength.",
        ),
        chance(
            f"You put a deal at {prior}%: odds of 1 to {against}. Then they ask for a contract, "
            f"which is {strength} times likelier when a deal is coming. How likely is it now?",
            after,
            f"Multiply the odds: 1 to {against} becomes {strength} to {against}. That is "
            f"{strength} in {strength + against}, or {after:.0f}%.",
            within=5,
        ),
        pick(
            dice,
            f"{weak}% of the candidates who accept a job say that they loved the interview. So do "
            f"{weak - 5}% of those who decline. Yours says so. How far should you move?",
            "Hardly at all",
            f"Up to about {weak}%",
            "Down a lot",
            why=f"{weak}% against {weak - 5}% is almost 1 to 1. A clue that turns up either way "
            "tells you almost nothing, however good it sounds.",
        ),
    ]


def _regression(dice: random.Random) -> list[Exercise]:
    usual, above = dice.randrange(100, 500, 50), dice.choice((80, 120, 160))
    mean, below = dice.choice((60, 70)), dice.choice((20, 28, 32))
    worst = dice.choice((5, 10, 20))
    return [
        amount(
            f"Shops in a chain sell {usual} a week on average. One sold {usual + above}. About "
            "half of such a lead usually lasts. What do you expect of it next week?",
            usual + above / 2,
            f"Its lead is {above}. Keep half, {above // 2}, and add the average: "
            f"{usual + above // 2}.",
            share=0.05,
        ),
        amount(
            f"A short quiz is mostly luck: only a quarter of a gap from the average lasts. The "
            f"average is {mean}, and Sam scored {mean - below}. What do you expect next time?",
            mean - below / 4,
            f"The gap is {below}. Keep a quarter, {below // 4}, so expect {mean - below // 4}. "
            "The more luck there is, the nearer the average you go.",
            share=0.05,
        ),
        pick(
            dice,
            f"A city put up signs at its {worst} worst junctions of last year. This year they had "
            "fewer crashes. What does that show?",
            "Little: they would probably have improved anyway",
            "The signs work",
            "Other junctions must have got worse",
            why="They were picked for a bad year, and part of that was bad luck, which does not "
            "repeat. To judge the signs, compare with equally bad junctions that had none.",
        ),
    ]


def _horizons(dice: random.Random) -> list[Exercise]:
    risk, years = dice.choice((10, 20, 30)), dice.choice((3, 4))
    quiet = 100 * (1 - risk / 100) ** years
    yearly, left = dice.choice((12, 16, 20, 24)), dice.choice((3, 6))
    said = dice.choice((40, 50, 60))
    return [
        chance(
            f"A cellar has a {risk}% chance of flooding in any year. How likely is at least one "
            f"flood in {years} years?",
            100 - quiet,
            f"A dry year is {100 - risk}% likely, and {years} in a row are {quiet:.0f}%. The rest "
            f"is {100 - quiet:.0f}%.",
            within=5,
        ),
        chance(
            f"You give a minister a {yearly}% chance of resigning within a year. About how likely "
            f"is it within {left} months?",
            yearly * left / 12,
            f"A small chance shrinks roughly in step with the time: {left} twelfths of {yearly}% "
            f"is about {yearly * left // 12}%.",
            within=2,
        ),
        pick(
            dice,
            f"In January you gave {said}% to a strike this year. It is now November, and there has "
            "been no news at all. What do you say?",
            f"About {said // 5}%",
            f"Still {said}%",
            f"About {said + 20}%, as it is due",
            why="Ten of the twelve months in which it could happen have gone. When time passes "
            "and nothing happens, that is news, and the figure should fall.",
        ),
    ]


def _planning(dice: random.Random) -> list[Exercise]:
    planned, times = dice.choice((4, 6, 8, 10)), dice.choice((1.5, 2, 2.5))
    weeks, met = dice.choice((6, 12, 14, 20)), dice.choice((2, 3, 4))
    return [
        amount(
            f"Jobs that you planned at 10 days have taken about {10 * times:g}. You plan the next "
            f"at {planned} days. What should you forecast?",
            planned * times,
            f"Your jobs take {times:g} times the plan, so {planned} × {times:g} is "
            f"{planned * times:g} days. Each of the others felt different too.",
        ),
        chance(
            f"Your team met {met} of its last 10 deadlines, and felt sure of each. It feels sure "
            "again. How likely is it to meet this one?",
            10 * met,
            f"Feeling sure came before the misses too, so it is no clue. Start from {met} in 10, "
            f"or {10 * met}%.",
            within=10,
        ),
        pick(
            dice,
            f"Your best guess for a move of office is {weeks} weeks. Which low and high fit best?",
            f"{weeks * 2 // 3} and {weeks * 2} weeks",
            f"{weeks - 1} and {weeks + 1} weeks",
            f"{weeks // 3} and {weeks + 2} weeks",
            why="Work can be only a little early, but very late. So the high end belongs much "
            "further from the best guess than the low end.",
        ),
    ]


LESSONS = (
    Lesson(
        "Trends and their limits",
        "Make two guesses: that nothing changes, and that the trend goes on. Lean to the trend "
        "if it has been long and steady, and to no change if the line jumps about. Then ask what "
        "would stop it. The further ahead, the wider your range.",
        "Sales rose from 100 to 150 in five years. No change says 150 in five more, and the trend "
        "says 200. Rivals are arriving, so you guess 180, with a low of 130 and a high of 230.",
        _trends,
        Bias.GAMBLER,
        "what-next",
    ),
    Lesson(
        "Updating by the strength of evidence",
        "Ask of any clue: how many times likelier is this if the answer is yes than if it is no? "
        "Then multiply your odds by that. Odds are yes against no, so 20% is 1 to 4.",
        "Rain is 20% likely: 1 to 4. Dark clouds come on 60% of wet days and 20% of dry ones, so "
        "they are worth 3. The odds become 3 to 4, which is 3 in 7, or 43%.",
        _updating,
        Bias.BASE_RATE,
        "update",
    ),
    Lesson(
        "Regression to the mean",
        "An extreme result is part skill and part luck, and the luck does not come back. So "
        "expect the next one to lie between that result and the average. This drift back is "
        "called regression to the mean.",
        "Strikers average 10 goals a season, and one scores 24. If half of such a lead lasts, "
        "expect 10 + 7 = 17 next season. Nothing will have gone wrong.",
        _regression,
        practice="what-next",
    ),
    Lesson(
        "Time horizons",
        "A chance belongs to a stretch of time, yet people give much the same figure for a month "
        "as for a year. Find the chance that one period passes quietly, multiply it by itself "
        "for each period, and take that from 100%.",
        "An outage is 10% likely in any month. Six quiet months are 90% multiplied six times "
        "over, or 53%. So an outage within six months is 47% likely.",
        _horizons,
        Bias.HORIZON,
        prediction=Prediction(
            "Think of something that could happen any day. How likely is it within two weeks?",
            "I get a reply about the flat within two weeks, 45%",
        ),
    ),
    Lesson(
        "The planning fallacy",
        "A plan lists the steps that you can foresee, and delays come from those that you "
        "cannot. So plans run late far more often than early. Ask how your past plans turned "
        "out, and stretch this one by as much.",
        "You plan a report at 4 days. Your last three took 1.5, 2 and 3 times their plan. So "
        "forecast 8 days, with a low of 5 and a high of 14.",
        _planning,
        Bias.UNPACKING,
        prediction=Prediction(
            "Take a job that you plan to finish this week. How likely is that, by your record?",
            "I finish the report by Friday, 40%",
        ),
    ),
)
