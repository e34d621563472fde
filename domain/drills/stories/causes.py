"""Unpacking: an event with several causes. Each is fairly likely, so its parts are not tiny."""

from typing import NamedTuple

from domain.drills.items import Domain


class Causes(NamedTuple):
    title: str
    scene: str
    numbers: range
    event: str
    causes: tuple[str, str]
    detail: str


CAUSES = {
    Domain.INDIVIDUAL: (
        Causes(
            "The running plan",
            "A cousin who seldom exercises vows to run three times a week for {} weeks.",
            range(8, 21),
            "the cousin misses a whole week",
            ("illness or injury", "pressure of work"),
            "Picture the swollen ankle, and the laptop still open at midnight.",
        ),
        Causes(
            "The holiday budget",
            "A couple set a tight budget for a trip of {} days.",
            range(7, 22),
            "the couple overspend",
            ("eating out", "the cost of getting around"),
            "Picture the harbour restaurant, and the taxi meter ticking in the rain.",
        ),
        Causes(
            "The long novel",
            "You start a classic novel of {} pages.",
            range(700, 1300, 50),
            "you leave it unfinished",
            ("boredom with the story", "a lack of time"),
            "Picture the chapter on farming methods, and your crowded diary.",
        ),
    ),
    Domain.PROFESSIONAL: (
        Causes(
            "The software release",
            "A team of six promises a new app in {} weeks.",
            range(10, 31),
            "the app ships late",
            ("changed requirements", "technical trouble"),
            "Picture the client's new idea, and the bug that nobody can reproduce.",
        ),
        Causes(
            "The sales lead",
            "A promising customer says that they will decide within {} weeks.",
            range(3, 13),
            "the sale falls through",
            ("a rival's offer", "a cut in their budget"),
            "Picture the rival's smiling rep, and the memo freezing all spending.",
        ),
        Causes(
            "The new hire",
            "A start-up hires a graduate and hopes to keep them for {} years.",
            range(3, 7),
            "the graduate leaves sooner",
            ("better pay elsewhere", "a poor fit with the job"),
            "Picture the recruiter's message, and the sighs on Monday mornings.",
        ),
    ),
    Domain.SOCIAL: (
        Causes(
            "The book club",
            "A group of {} acquaintances starts a monthly book club.",
            range(5, 11),
            "the club folds within two years",
            ("clashing diaries", "fading interest"),
            "Picture the endless polls for a date, and the unread books.",
        ),
        Causes(
            "The shared house",
            "Four students take a house together for {} months.",
            range(18, 37, 3),
            "somebody moves out early",
            ("a quarrel", "money trouble"),
            "Picture the notes on the fridge, and the unpaid bill on the mat.",
        ),
        Causes(
            "The wedding",
            "A couple plan an outdoor wedding for {} guests.",
            range(80, 220, 20),
            "the meal starts over 20 minutes late",
            ("the photographs", "trouble in the kitchen"),
            "Picture the hunt for a missing uncle, and the oven that will not light.",
        ),
    ),
    Domain.TEMPORAL: (
        Causes(
            "The kitchen",
            "A builder says that a new kitchen will take {} working days.",
            range(10, 26),
            "the job overruns",
            ("late materials", "a hidden defect in the house"),
            "Picture the worktop stuck in a depot, and the damp behind the cupboards.",
        ),
        Causes(
            "The road trip",
            "A family allows no slack for a holiday drive of {} hours.",
            range(5, 12),
            "the family arrives over half an hour late",
            ("traffic", "a late start"),
            "Picture the miles of brake lights, and the search for a child's shoe.",
        ),
        Causes(
            "The new bridge",
            "A city says that a new bridge will open in {} months.",
            range(18, 49, 6),
            "the bridge opens late",
            ("engineering problems", "disputes over money"),
            "Picture the flooded foundations, and the lawyers round the table.",
        ),
    ),
    Domain.RISK: (
        Causes(
            "The new restaurant",
            "A first-time owner opens a restaurant with {} seats.",
            range(30, 100, 10),
            "the restaurant closes within five years",
            ("too few customers", "rising costs"),
            "Picture the empty tables, and the landlord's letter.",
        ),
        Causes(
            "The summit attempt",
            "Amateur climbers have {} days to try a high, remote peak.",
            range(4, 10),
            "the climbers miss the summit",
            ("bad weather", "sickness or exhaustion"),
            "Picture the wall of cloud, and the pounding headache at the top camp.",
        ),
        Causes(
            "The old van",
            "You buy a van that is {} years old, to drive every day.",
            range(12, 21),
            "the van strands you within two years",
            ("an electrical fault", "engine trouble"),
            "Picture the dead click of the key, and the steam on the hard shoulder.",
        ),
    ),
}
