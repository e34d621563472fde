"""Horizons: a small monthly chance, run for a long time."""

from typing import NamedTuple

from domain.drills.items import Domain


class Hazard(NamedTuple):
    title: str
    scene: str
    event: str
    detail: str


HAZARDS = {
    Domain.INDIVIDUAL: (
        Hazard(
            "The phone screen",
            "You carry your phone without a case.",
            "you crack the screen",
            "It lies in your hand, smooth and spotless.",
        ),
        Hazard(
            "The bicycle",
            "You ride to work along a gravel towpath.",
            "you get a puncture",
            "This morning's ride was sunny and effortless.",
        ),
        Hazard(
            "The keys",
            "You have no spare key to your flat.",
            "you lock yourself out",
            "The keys make a comforting weight in your pocket.",
        ),
    ),
    Domain.PROFESSIONAL: (
        Hazard(
            "The outage",
            "Your shop runs on a single server.",
            "the server goes down",
            "Right now, every light on the dashboard is green.",
        ),
        Hazard(
            "The resignation",
            "You lead a small team of specialists.",
            "somebody resigns",
            "The photo of the team's picnic hangs above your desk.",
        ),
        Hazard(
            "The surprise inspection",
            "You manage a busy canteen.",
            "an inspector calls unannounced",
            "Today the lunch rush is humming along as usual.",
        ),
    ),
    Domain.SOCIAL: (
        Hazard(
            "The noise complaint",
            "Your choir rehearses in a block of flats.",
            "a neighbour complains",
            "The harmonies sounded lovely this evening.",
        ),
        Hazard(
            "The double booking",
            "Your club meets in a shared village hall.",
            "the hall is double-booked",
            "The hall feels like a second home.",
        ),
        Hazard(
            "The group chat",
            "You run a large chat group for parents.",
            "a serious row breaks out",
            "Today it is all cake recipes and lost jumpers.",
        ),
    ),
    Domain.TEMPORAL: (
        Hazard(
            "The long lease",
            "You have signed a long lease on a house with an old boiler.",
            "the boiler breaks down",
            "The radiators are ticking cosily as you read this.",
        ),
        Hazard(
            "The island posting",
            "You are starting a long posting on an island.",
            "a storm cuts off the ferry",
            "Today the sea is as flat as glass.",
        ),
        Hazard(
            "The slow restoration",
            "You are restoring a church organ, which takes years.",
            "a missing part halts the work",
            "The workshop is calm and smells of beeswax.",
        ),
    ),
    Domain.RISK: (
        Hazard(
            "The cellar",
            "You store your books in a cellar by a stream.",
            "water gets into the cellar",
            "Today the stream is a pretty trickle.",
        ),
        Hazard(
            "The mountain road",
            "A village depends on one mountain road.",
            "a rockfall closes the road",
            "On the postcards, the cliffs look eternal.",
        ),
        Hazard(
            "The freezer",
            "A laboratory keeps its samples in a freezer with no backup.",
            "a power cut thaws the samples",
            "The freezer purrs away in its corner.",
        ),
    ),
}
