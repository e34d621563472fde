"""Conjunctions: a plan needs every one of several likely steps."""

from typing import NamedTuple

from domain.drills.items import Domain


class Chain(NamedTuple):
    title: str
    scene: str
    steps: str
    succeeds: str
    claim: str
    detail: str


CHAINS = {
    Domain.INDIVIDUAL: (
        Chain(
            "The dinner party",
            "You want to serve a flawless tasting menu.",
            "dishes",
            "turns out well",
            "the menu is flawless",
            "You can already see the candles and hear the compliments.",
        ),
        Chain(
            "The old motorbike",
            "You hope to get an old motorbike running.",
            "second-hand parts",
            "works",
            "the motorbike runs",
            "You have polished the tank and picked the road for the first ride.",
        ),
        Chain(
            "The visa",
            "You want your visa granted at the first attempt.",
            "documents",
            "is accepted",
            "the visa is granted at the first attempt",
            "The guidebook is by your bed, full of bookmarks.",
        ),
    ),
    Domain.PROFESSIONAL: (
        Chain(
            "The product launch",
            "Your team wants to launch on the announced day.",
            "suppliers",
            "delivers on time",
            "you launch on the day",
            "The press release is written and the cake is ordered.",
        ),
        Chain(
            "The big contract",
            "You are trying to get a contract signed.",
            "separate approvals",
            "comes through",
            "the contract is signed",
            "It would be the largest deal of your career.",
        ),
        Chain(
            "The live demo",
            "You want a live demo to run without a hitch.",
            "online services",
            "stays up",
            "the demo runs without a hitch",
            "You can picture the applause at the final slide.",
        ),
    ),
    Domain.SOCIAL: (
        Chain(
            "The reunion",
            "You want your old band complete for one night.",
            "former members",
            "turns up",
            "the band is complete",
            "The poster, with all of you on it, looks wonderful.",
        ),
        Chain(
            "The street party",
            "You want to close your street for a party.",
            "households",
            "agrees",
            "the street is closed for the party",
            "The children have started painting the bunting.",
        ),
        Chain(
            "The quiz team",
            "Your quiz team is after a perfect round.",
            "questions",
            "is answered correctly",
            "the round is perfect",
            "The trophy gleams on the bar, just out of reach.",
        ),
    ),
    Domain.TEMPORAL: (
        Chain(
            "The long rail trip",
            "You plan to cross the continent by rail, on schedule.",
            "connections",
            "is made",
            "you arrive on schedule",
            "On the timetable, it all fits together beautifully.",
        ),
        Chain(
            "The renovation",
            "You want to move into a renovated flat by spring.",
            "jobs by different trades",
            "ends on time",
            "you move in by spring",
            "You have already chosen where the sofa will go.",
        ),
        Chain(
            "The thesis",
            "You mean to hand in a thesis without an extension.",
            "experiments",
            "is done on schedule",
            "you need no extension",
            "Your wall chart shows a tidy march to graduation day.",
        ),
    ),
    Domain.RISK: (
        Chain(
            "The small satellite",
            "A student team wants its satellite to send a signal home.",
            "mechanisms",
            "works in orbit",
            "the signal arrives",
            "The whole university will be watching the live stream.",
        ),
        Chain(
            "The flood wall",
            "A town wants to stay dry through a storm surge.",
            "flood gates",
            "holds",
            "the town stays dry",
            "The freshly painted gates look magnificent from the quay.",
        ),
        Chain(
            "The cold chain",
            "A clinic needs a box of vaccine to arrive unspoilt.",
            "legs of a journey",
            "keeps it cold",
            "the vaccine arrives unspoilt",
            "The nurses have a room ready and a welcome sign on the door.",
        ),
    ),
}
