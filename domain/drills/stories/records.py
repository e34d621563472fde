"""Framing: one track record, which can be told by its successes or its failures."""

from typing import NamedTuple

from domain.drills.items import Domain


class Record(NamedTuple):
    title: str
    scene: str
    cases: str
    good: str
    bad: str
    claim: str


RECORDS = {
    Domain.INDIVIDUAL: (
        Record(
            "The driving school",
            "You are thinking of booking a driving school.",
            "recent first attempts by its pupils",
            "ended in a pass",
            "ended in a fail",
            "you would be glad you chose the school",
        ),
        Record(
            "The repair shop",
            "Your laptop needs a tricky repair, and there is a shop nearby.",
            "similar repairs there",
            "worked",
            "failed",
            "you would recommend the shop afterwards",
        ),
        Record(
            "The seed packet",
            "A nursery offers you seeds of a rare tomato.",
            "seeds in a trial",
            "sprouted",
            "never sprouted",
            "you would buy from the nursery a second time",
        ),
    ),
    Domain.PROFESSIONAL: (
        Record(
            "The supplier",
            "A supplier's contract is up for renewal.",
            "recent orders",
            "came on time",
            "came late",
            "your firm renews the contract",
        ),
        Record(
            "The project lead",
            "A project lead has applied for promotion.",
            "milestones in their care",
            "were met",
            "were missed",
            "the project lead is promoted this year",
        ),
        Record(
            "The prototype",
            "Your team is about to show a prototype to investors.",
            "test runs",
            "succeeded",
            "failed",
            "the investors fund the next stage",
        ),
    ),
    Domain.SOCIAL: (
        Record(
            "The mayor",
            "A town's mayor is standing for another term.",
            "campaign promises",
            "were kept",
            "were broken",
            "the mayor is re-elected",
        ),
        Record(
            "The youth coach",
            "A youth team is reviewing its coach.",
            "matches, none of them drawn",
            "were won",
            "were lost",
            "the parents ask the coach to stay",
        ),
        Record(
            "The charity",
            "A local charity is applying for a large grant.",
            "projects that it has run",
            "reached their goal",
            "missed their goal",
            "the charity gets the grant",
        ),
    ),
    Domain.TEMPORAL: (
        Record(
            "The commuter line",
            "A colleague is trying out a new train line to work.",
            "recent trains",
            "ran on time",
            "ran late",
            "your colleague still uses the line in a year",
        ),
        Record(
            "The evening course",
            "A friend has signed up for a two-year evening course.",
            "earlier enrolments",
            "ended in a diploma",
            "ended without a diploma",
            "your friend later calls it time well spent",
        ),
        Record(
            "The young orchard",
            "A farmer planted a new kind of pear five years ago.",
            "saplings",
            "survived",
            "died",
            "the farmer plants that kind again",
        ),
    ),
    Domain.RISK: (
        Record(
            "The knee operation",
            "A keen walker is offered a knee operation.",
            "such operations",
            "relieved the pain",
            "did not relieve the pain",
            "the walker decides to have the operation",
        ),
        Record(
            "The start-up fund",
            "A fund is asking its backers for more money.",
            "past investments",
            "paid back their cost",
            "failed to pay back their cost",
            "the fund raises all that it asks for",
        ),
        Record(
            "The fire drill",
            "An insurer is reviewing a hotel chain.",
            "surprise fire drills",
            "met the standard",
            "fell short of the standard",
            "the insurer renews the cover at the same price",
        ),
    ),
}
