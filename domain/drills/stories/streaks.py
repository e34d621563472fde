"""The gambler's fallacy: a process with no memory has had a run."""

from typing import NamedTuple

from domain.drills.items import Domain


class Streak(NamedTuple):
    title: str
    scene: str
    turn: str
    event: str
    detail: str


STREAKS = {
    Domain.INDIVIDUAL: (
        Streak(
            "The shuffled playlist",
            "Your music player picks each track at random, and repeats are allowed.",
            "pick",
            "it plays jazz",
            "You are getting heartily sick of saxophones.",
        ),
        Streak(
            "The cereal box",
            "A machine drops a random toy into each box of cereal.",
            "box",
            "you get a dinosaur",
            "The dinosaurs stand in a row on your shelf, staring at you.",
        ),
        Streak(
            "The treasure chest",
            "In a video game, the contents of each chest are drawn at random.",
            "chest",
            "the chest is empty",
            "You feel that the game owes you something by now.",
        ),
    ),
    Domain.PROFESSIONAL: (
        Streak(
            "The support queue",
            "Software sends each support ticket to a random desk.",
            "ticket",
            "it lands on your desk",
            "The other desks are chatting over coffee while you type.",
        ),
        Streak(
            "The split test",
            "Your site shows each visitor one of two pages, at random.",
            "visit",
            "the visitor gets the old page",
            "The designer of the new page is pacing behind you.",
        ),
        Streak(
            "The spot check",
            "A computer picks shipments at random for a customs check.",
            "shipment",
            "yours is checked",
            "Your driver says that it is getting ridiculous.",
        ),
    ),
    Domain.SOCIAL: (
        Streak(
            "The washing-up",
            "Your household spins a wheel to see who washes up.",
            "spin",
            "the wheel picks you",
            "Everyone agrees that it has been terribly unfair.",
        ),
        Streak(
            "The village tombola",
            "Tickets are drawn from a drum, and put back each time.",
            "draw",
            "a blue ticket comes out",
            "The holders of the other colours have started booing.",
        ),
        Streak(
            "The kick-off",
            "An app decides at random which side kicks off in your weekly match.",
            "decision",
            "the other side kicks off",
            "Your captain is muttering about a curse.",
        ),
    ),
    Domain.TEMPORAL: (
        Streak(
            "The morning bus",
            "Each morning a depot sends a bus to your stop, picked at random.",
            "morning",
            "you get an old bus",
            "You watch a gleaming new one glide past in the other direction.",
        ),
        Streak(
            "The yearly ballot",
            "Places in a marathon are drawn by lot each year, with no credit for past entries.",
            "year's draw",
            "you miss out",
            "You have kept every rejection letter in a drawer.",
        ),
        Streak(
            "The weekend shift",
            "Each week, a program draws the weekend rota afresh.",
            "draw",
            "you are on duty",
            "You can hardly remember what a free Saturday is like.",
        ),
    ),
    Domain.RISK: (
        Streak(
            "The prize wheel",
            "A fairground wheel is well balanced and honestly run.",
            "spin",
            "it stops on red",
            "The crowd is piling its money on the other colours.",
        ),
        Streak(
            "The trading game",
            "In a trading game, a random generator moves the price each round.",
            "round",
            "the price falls",
            "The chart looks like a spring pressed flat.",
        ),
        Streak(
            "The storm model",
            "An insurer's simulator draws each year's weather at random.",
            "simulated year",
            "the year ends in a loss",
            "The column of red figures is painful to look at.",
        ),
    ),
}
