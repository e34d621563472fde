"""Quantities to estimate. Each has two wordings."""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

from domain.drills.items import Domain


class Quantity(NamedTuple):
    title: str
    wordings: tuple[str, str]
    numbers: tuple[Sequence[int], ...]
    truth: Callable[..., float]
    working: str
    unit: str | None = None


QUANTITIES = {
    Domain.INDIVIDUAL: (
        Quantity(
            "The savings account",
            (
                "You put ${0} into an account that pays {1}% a year, and leave it and its "
                "interest for {2} years. How many dollars is it then?",
                "For {2} years, a forgotten deposit has compounded at {1}% a year. It began as "
                "${0}. What is the balance, in dollars?",
            ),
            (range(150, 950, 25), range(4, 12), range(18, 46)),
            lambda start, rate, years: start * (1 + rate / 100) ** years,
            "{0}, grown by {1}% {2} times over",
            "$",
        ),
        Quantity(
            "The mosaic table",
            (
                "You cover a round table, {0} cm across, with square tiles {1} mm wide and no "
                "gaps. How many tiles' worth is that?",
                "Mosaic squares measure {1} mm a side. A circular top with a diameter of {0} cm "
                "is to be filled with them. Its area equals how many squares?",
            ),
            (range(65, 165, 5), range(7, 28)),
            lambda across, tile: math.pi * (5 * across / tile) ** 2,
            "the circle's area divided by a tile's",
            "tiles",
        ),
        Quantity(
            "The paddling pool",
            (
                "A round pool is {0} cm across, and you fill it {1} cm deep. How many litres is "
                "that?",
                "The water stands {1} cm high in a circular pool with a diameter of {0} cm. What "
                "is its volume in litres?",
            ),
            (range(170, 560, 10), range(25, 95, 5)),
            lambda across, deep: math.pi * (across / 2) ** 2 * deep / 1000,
            "π times the radius squared, times the depth",
            "litres",
        ),
    ),
    Domain.PROFESSIONAL: (
        Quantity(
            "The growing app",
            (
                "An app has {0} users, and grows by {1}% a month. How many has it after {2} "
                "months?",
                "Every month for {2} months, a customer list gets {1}% longer. It starts with {0} "
                "names. How long does it end up?",
            ),
            (range(40, 400, 10), range(7, 19), range(14, 37)),
            lambda start, rate, months: start * (1 + rate / 100) ** months,
            "{0}, grown by {1}% {2} times over",
            "users",
        ),
        Quantity(
            "The interview panel",
            (
                "You must pick a panel of {1} from {0} colleagues. How many different panels are "
                "possible?",
                "A department of {0} sends {1} people to a conference, in no particular order. In "
                "how many ways can they be chosen?",
            ),
            (range(11, 28), range(3, 7)),
            math.comb,
            "the ways to choose {1} from {0}",
            "panels",
        ),
        Quantity(
            "The shrinking backlog",
            (
                "An archive holds {0},000 unsorted files, and each week a team clears {1}% of "
                "what is left. How many remain after {2} weeks?",
                "For {2} weeks running, a backlog shrinks by {1}% a week. It began at {0},000 "
                "tickets. How many are left?",
            ),
            (range(20, 95, 5), range(6, 17), range(12, 33)),
            lambda start, rate, weeks: 1000 * start * (1 - rate / 100) ** weeks,
            "{0},000, cut by {1}% {2} times over",
            "files",
        ),
    ),
    Domain.SOCIAL: (
        Quantity(
            "The toast",
            (
                "At each of {1} toasts, all {0} guests clink glasses with each other once. How "
                "many clinks is that?",
                "A club of {0} meets {1} times, and every time each pair of members shakes hands. "
                "What is the total of handshakes?",
            ),
            (range(17, 90), range(3, 9)),
            lambda people, times: math.comb(people, 2) * times,
            "{0} people make {0} × ({0} − 1) / 2 pairs, {1} times over",
            "clinks",
        ),
        Quantity(
            "The rumour",
            (
                "At first, {0} people know a rumour. Their number grows by {1}% a day. How many "
                "know it after {2} days?",
                "A video's audience swells by {1}% daily for {2} days. It set out with {0} "
                "viewers. How many has it at the end?",
            ),
            (range(3, 13), range(25, 70, 5), range(10, 25)),
            lambda start, rate, days: start * (1 + rate / 100) ** days,
            "{0}, grown by {1}% {2} times over",
            "people",
        ),
        Quantity(
            "The packed square",
            (
                "A crowd fills a round plaza {0} metres across, with {1} people to every 10 "
                "square metres. How many people are there?",
                "At a concert, each 10 square metres hold {1} fans. The field is a full circle "
                "with a diameter of {0} metres. How big is the audience?",
            ),
            (range(35, 165, 5), range(12, 34)),
            lambda across, packed: math.pi * (across / 2) ** 2 * packed / 10,
            "the circle's area times the density",
            "people",
        ),
    ),
    Domain.TEMPORAL: (
        Quantity(
            "The commute",
            (
                "You travel {0} minutes a day, {1} days a year, for {2} years. How many hours is "
                "that?",
                "A career lasts {2} years of {1} working days, each with {0} minutes on a train. "
                "What does that come to in hours?",
            ),
            (range(35, 135, 5), range(185, 240, 5), range(13, 42)),
            lambda minutes, days, years: minutes * days * years / 60,
            "{0} × {1} × {2} / 60",
            "hours",
        ),
        Quantity(
            "The piano practice",
            (
                "You practise for {0} minutes today, and {1} minutes longer each day than the day "
                "before. How many minutes in all over {2} days?",
                "A training plan runs for {2} days. Its first session takes {0} minutes, and each "
                "later one adds {1} more. What is the plan's total in minutes?",
            ),
            (range(7, 28), range(2, 6), range(23, 75)),
            lambda first, more, days: days * (first + more * (days - 1) / 2),
            "{2} days times the mean of the first and the last",
            "minutes",
        ),
        Quantity(
            "The dripping tap",
            (
                "A tap loses {0} millilitres a minute. How many litres is that in {1} weeks?",
                "For {1} weeks, nobody notices a leak of {0} millilitres every minute. How much "
                "water is gone, in litres?",
            ),
            (range(7, 48), range(9, 60)),
            lambda rate, weeks: rate * weeks * 10.08,
            "{0} / 1,000 litres × 10,080 minutes a week × {1}",
            "litres",
        ),
    ),
    Domain.RISK: (
        Quantity(
            "The unpaid card",
            (
                "A debt of ${0} grows by {1}% a month, and nothing is repaid. How many dollars is "
                "it after {2} months?",
                "A lender adds {1}% to a balance monthly. A borrower ignores a bill of ${0} for "
                "{2} months. What do they owe, in dollars?",
            ),
            (range(250, 950, 50), range(2, 7), range(24, 73, 6)),
            lambda start, rate, months: start * (1 + rate / 100) ** months,
            "{0}, grown by {1}% {2} times over",
            "$",
        ),
        Quantity(
            "The warm buffet",
            (
                "A dish holds {0} bacteria, which double every {1} minutes. How many are there "
                "after {2} hours?",
                "Milk is left out for {2} hours. Its {0} germs multiply twofold each {1} minutes. "
                "What is the final count?",
            ),
            (range(3, 30), range(22, 58), range(3, 8)),
            lambda start, gap, hours: start * 2 ** (60 * hours / gap),
            "{0}, doubled every {1} minutes for {2} hours",
            "bacteria",
        ),
        Quantity(
            "The long shot",
            (
                "A bet wins only if {1} independent picks all come good, each with a chance of "
                "{0}%. It wins one time in how many?",
                "An accident needs {1} independent safeguards to fail at once, and each is down "
                "{0}% of the time. The odds are one in what?",
            ),
            (range(15, 60, 5), range(4, 12)),
            lambda each, picks: (100 / each) ** picks,
            "(100 / {0}) to the power of {1}",
        ),
    ),
}
