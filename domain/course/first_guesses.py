"""Lessons 1 to 5: getting to a first estimate."""

import random

from domain.course.exercises import Exercise, Lesson, Prediction, amount, chance, pick
from domain.drills.items import Bias


def _ranges(dice: random.Random) -> list[Exercise]:
    total, high = dice.choice((20, 30, 40, 50, 60)), dice.randrange(35, 80, 5)
    caught, low = round(total * dice.choice((0.4, 0.5))), dice.randrange(10, 30, 5)
    return [
        amount(
            f"You give {total} ranges, each meant to catch the truth 8 times in 10. About how many "
            "should miss?",
            total / 5,
            f"2 in 10 should miss, and a fifth of {total} is {total // 5}. Some misses are part of "
            "doing it right.",
        ),
        chance(
            f"For a journey you give a low of {low} minutes and a high of {high}. What chance are "
            f"you giving to it taking over {high} minutes?",
            10,
            f"The range holds 80%. The other 20% is split between the ends: 10% under {low}, and "
            f"10% over {high}.",
            within=0,
        ),
        pick(
            dice,
            f"Your ranges caught {caught} of the last {total} truths. What should you do?",
            "Make them wider",
            "Make them narrower",
            "Nothing: that is about right",
            why=f"About {total * 4 // 5} should have been caught. With {caught}, the truth "
            "surprises you far more often than you allow for, so the ends must move out.",
        ),
    ]


def _bets(dice: random.Random) -> list[Exercise]:
    said, red = dice.choice((80, 90, 95)), dice.choice((55, 60, 70))
    beats, loses = (low := dice.randrange(20, 70, 10)), low + 20
    prize = dice.randrange(100, 1000, 100)
    return [
        pick(
            dice,
            f"You say that a parcel is {said}% sure to come today. Yet for a prize you would "
            f"rather spin a wheel that wins {red}% of the time than bet on the parcel. How sure "
            "are you really?",
            f"Under {red}%",
            f"Between {red}% and {said}%",
            f"Over {said}%",
            why=f"You take whichever you think likelier to win. You took a {red}% wheel, so you "
            f"put the parcel below {red}%, whatever you said.",
        ),
        chance(
            f"You would rather bet on your team than on a {beats}% wheel, but rather on a "
            f"{loses}% wheel than on your team. What is a fair figure for your team?",
            beats + 10,
            f"It is above {beats}% and below {loses}%, so about {beats + 10}%. Keep moving the "
            "wheel until you cannot choose.",
            within=9,
        ),
        pick(
            dice,
            f"You win ${prize} if the truth is inside your range, or else if an 80% wheel comes "
            "up. You clearly prefer your range. What does that say about it?",
            "It is too wide",
            "It is too narrow",
            "It is just right",
            why="You think that it wins more than 80% of the time, so it is wider than an 80% "
            "range. Bring the ends in until the two bets feel the same.",
        ),
    ]


def _base_rates(dice: random.Random) -> list[Exercise]:
    total, rate = dice.choice((20, 40, 60, 80)), dice.choice((15, 20, 25, 30, 35))
    months, years = dice.choice((6, 9, 12)), 5
    usual = dice.choice((5, 10))
    return [
        chance(
            f"Of your firm's last {total} bids, {total * rate // 100} won. You know nothing yet "
            "about the next. How likely is it to win?",
            rate,
            f"{total * rate // 100} of {total} is {rate}%. With nothing else to go on, that is the "
            "forecast. Not knowing does not make it 50%.",
        ),
        chance(
            f"In the last {years} years, a supplier was late in {months} of the months. How likely "
            "is it to be late next month?",
            100 * months / 60,
            f"{years} years are 60 months, and {months} of 60 is {100 * months / 60:.0f}%. Count "
            "the chances that it had, as well as the times that it happened.",
        ),
        pick(
            dice,
            f"{usual}% of applicants get a grant. Your friend's application reads well, as about "
            "half of them do. How likely is it to succeed?",
            f"About {2 * usual - 2}%",
            "About 50%",
            "About 75%",
            why=f"Even if every grant went to the half that read well, their chance would be only "
            f"{2 * usual}%. A good story moves you from the base rate; it does not replace it.",
        ),
    ]


def _classes(dice: random.Random) -> list[Exercise]:
    near, few = dice.randrange(30, 90, 5), dice.choice((2, 3))
    one, gap = dice.randrange(20, 50, 5), dice.choice((20, 30))
    return [
        pick(
            dice,
            f"Will a new café on your street last {dice.randrange(2, 6)} years? Which record is "
            "the "
            "best start?",
            f"{near} cafés that opened in towns like yours",
            f"The {few} cafés that you liked most",
            f"{dice.randrange(2, 9)} million businesses of every kind",
            why=f"{near} similar cafés are alike enough to matter and many enough to count. {few} "
            "are too few, and were picked by taste. All businesses are too unlike.",
        ),
        chance(
            f"Among your team's projects, {one}% ran late. Among projects with this supplier, "
            f"{one + gap}% did. Both records seem equally fitting. Where do you start?",
            one + gap / 2,
            f"When two classes fit equally, start between them: about {one + gap // 2}%. Their "
            "gap also shows how unsure to be.",
            within=gap / 4,
        ),
        pick(
            dice,
            f"A magazine studies {dice.randrange(20, 60, 5)} famous founders. Most took a huge "
            "risk. What does that say about your odds if you take one?",
            "Very little",
            "They are better than even",
            "They are about the same as theirs",
            why="The class was chosen by how things turned out. Those who took the risk and "
            "failed are missing. Choose a class by what was known beforehand.",
        ),
    ]


def _breaking_down(dice: random.Random) -> list[Exercise]:
    people, every, visits = dice.choice((20, 30, 60, 90)) * 1000, 10, dice.choice((2, 3))
    staff, cups = dice.choice((40, 50, 200, 300)), dice.choice((2, 3))
    step, steps = dice.choice((70, 80)), dice.choice((3, 4))
    whole = 100 * (step / 100) ** steps
    return [
        amount(
            f"An office has {staff} people. Each drinks about {cups} coffees a day, on about 200 "
            "days a year. About how many coffees is that in a year?",
            staff * cups * 200,
            f"{staff} × {cups} is {staff * cups:,} a day, and × 200 is {staff * cups * 200:,}.",
            share=0.2,
        ),
        amount(
            f"A town has {people:,} people, and a dog for every {every}. A dog sees a vet "
            f"{visits} times a year, and a vet manages 3,000 visits. About how many vets are "
            "there?",
            people / every * visits / 3000,
            f"{people // every:,} dogs make {people // every * visits:,} visits. At 3,000 each, "
            f"that takes about {people / every * visits / 3000:.2g} vets.",
            share=0.3,
        ),
        chance(
            f"A launch needs {steps} separate things to go right. Each is {step}% likely. How "
            "likely is the launch?",
            whole,
            f"Chances break down too: {' × '.join([f'{step}%'] * steps)} is {whole:.0f}%. Each "
            "step takes its cut of what the others left.",
            within=6,
        ),
    ]


LESSONS = (
    Lesson(
        "Ranges",
        "One number hides how unsure you are. Give three: low, best guess, high. Set each end by "
        "itself, so that a truth beyond it would be a 1 in 10 surprise. The range then catches "
        "the truth 8 times in 10.",
        "How tall is a giraffe? Under 3 m would surprise you, as that is a ceiling. So would over "
        "7 m, a house. Best guess: 5 m. So you send 3 5 7.",
        _ranges,
        Bias.OVERCONFIDENCE,
    ),
    Lesson(
        "The equivalent bet",
        "To find out how sure you are, imagine a choice of bets with the same prize: on being "
        "right, or on a wheel that wins a known share of spins. When you cannot choose between "
        "them, the wheel shows your real figure.",
        "You say 90% that you locked the door. But offered $1,000 on the door or on a 90% wheel, "
        "you take the wheel. At a 75% wheel you hesitate. So say 75%.",
        _bets,
        Bias.FRAMING,
    ),
    Lesson(
        "Base rates first",
        "The base rate is how often such things happen. Find it before you look at the details, "
        "and move from it only as far as they justify. Details make a good story, and a story "
        "makes anything feel likely.",
        "Will this trial customer pay? The call went well, and it feels like 70%. But 12 of the "
        "last 80 paid, which is 15%, and most calls go well. Say 20%.",
        _base_rates,
        Bias.BASE_RATE,
        "base-rate",
        Prediction(
            "Pick something that you mean to do this week. In how many of the last ten weeks did "
            "you do it? Start from that.",
            "I go running three times by Sunday, 30%",
        ),
    ),
    Lesson(
        "Choosing a comparison class",
        "A base rate comes from a group of similar cases: the comparison class. It should be "
        "alike in the ways that matter, large enough to count, and chosen without knowing how "
        "the cases ended. If two fit, use both.",
        "Will your flight be late? Of all flights, say 20% are. Your last two both were, but two "
        "is too few. Of 60 evening flights on this route, 21 were. Start from that: 35%.",
        _classes,
        practice="base-rate",
    ),
    Lesson(
        "Breaking a number down",
        "When a number feels unknowable, split it into two or three that you can guess, and "
        "multiply. Some guesses will be high and some low, so the errors partly cancel.",
        "How many haircuts a year in a city of a million? Each person has about 5, so 5 million. "
        "A hairdresser does 10 a day on 250 days, or 2,500. So there are about 2,000 of them.",
        _breaking_down,
        Bias.CONJUNCTION,
        "fermi",
    ),
)
