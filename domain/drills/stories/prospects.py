"""Coherence checks: events with no computable chance, and their opposites."""

from typing import NamedTuple

from domain.drills.items import Domain


class Prospect(NamedTuple):
    scene: str
    event: str
    opposite: str


PROSPECTS = {
    Domain.INDIVIDUAL: (
        Prospect(
            "A nurse with ten years' experience has started to look for a job in another city.",
            "they get an offer",
            "they get no offer",
        ),
        Prospect(
            "A couple have put their two-bedroom flat on the market at the going price.",
            "they find a buyer",
            "they find no buyer",
        ),
    ),
    Domain.PROFESSIONAL: (
        Prospect(
            "A start-up with a working product and a few customers has begun to seek investors.",
            "it raises money",
            "it raises no money",
        ),
        Prospect(
            "Two mid-sized firms have confirmed that they are in merger talks.",
            "they sign a deal",
            "they sign no deal",
        ),
    ),
    Domain.SOCIAL: (
        Prospect(
            "A petition for a new pedestrian crossing has 800 signatures.",
            "the council approves a crossing",
            "the council approves no crossing",
        ),
        Prospect(
            "A village choir has advertised for a new conductor.",
            "it appoints one",
            "it appoints nobody",
        ),
    ),
    Domain.TEMPORAL: (
        Prospect(
            "A novelist says that the manuscript is four-fifths done.",
            "the publisher receives it",
            "the publisher does not receive it",
        ),
        Prospect(
            "A new tram line is built, and has begun its safety trials.",
            "it opens to passengers",
            "it does not open to passengers",
        ),
    ),
    Domain.RISK: (
        Prospect(
            "A volcano that last erupted 30 years ago has begun to swell and tremble.",
            "it erupts",
            "it does not erupt",
        ),
        Prospect(
            "A retail chain has missed a payment to its lenders.",
            "it files for bankruptcy",
            "it does not file for bankruptcy",
        ),
    ),
}
