"""Base rates: a fallible test flags a case of something rare."""

from typing import NamedTuple

from domain.drills.items import Domain


class Alarm(NamedTuple):
    title: str
    things: str
    kind: str
    test: str
    case: str
    claim: str
    detail: str


ALARMS = {
    Domain.INDIVIDUAL: (
        Alarm(
            "The scam filter",
            "the emails that you get",
            "scams",
            "your mail filter",
            "a new email",
            "this email is a scam",
            "The warning fills your screen in red, as its warnings always do.",
        ),
        Alarm(
            "The houseplant app",
            "the plants in your local shop",
            "carriers of root rot",
            "a plant-care app",
            "the fern that you bought there",
            "the fern has root rot",
            "You imagine the rot creeping along your whole windowsill.",
        ),
        Alarm(
            "The coin dealer",
            "the old coins at a flea market",
            "fakes",
            "your pocket scanner",
            "a coin on the first stall",
            "the coin is a fake",
            "You can already hear your family laughing at you for buying it.",
        ),
    ),
    Domain.PROFESSIONAL: (
        Alarm(
            "The code scanner",
            "the changes that your team submits",
            "security risks",
            "the code scanner",
            "this morning's change",
            "the change is a security risk",
            "A breach would put the company on the front page.",
        ),
        Alarm(
            "The expense audit",
            "the expense claims at your firm",
            "fraudulent claims",
            "the audit software",
            "a claim from the sales team",
            "the claim is fraudulent",
            "As with every alert, the report is stamped URGENT.",
        ),
        Alarm(
            "The production line",
            "the circuit boards from your factory",
            "faulty boards",
            "the inspection camera",
            "a board on the line",
            "the board is faulty",
            "The siren is so loud that the whole floor turns to look.",
        ),
    ),
    Domain.SOCIAL: (
        Alarm(
            "The glowing review",
            "the reviews on a restaurant site",
            "paid-for reviews",
            "the site's detector",
            "a review of your local bistro",
            "the review was paid for",
            "Nothing annoys you more than being taken in by a stranger.",
        ),
        Alarm(
            "The school essay",
            "the essays at a school",
            "copied essays",
            "the plagiarism checker",
            "one pupil's essay",
            "the essay was copied",
            "The head teacher has just given a fiery speech about cheating.",
        ),
        Alarm(
            "The new member",
            "the people who join your town's forum",
            "spammers",
            "the sign-up check",
            "today's newest member",
            "the member is a spammer",
            "You remember the miserable weekend that you once spent deleting spam.",
        ),
    ),
    Domain.TEMPORAL: (
        Alarm(
            "The late parcel",
            "the parcels that a courier carries",
            "late arrivals",
            "the courier's delay predictor",
            "your parcel",
            "your parcel will be late",
            "It holds a birthday present, and the party is tomorrow.",
        ),
        Alarm(
            "The frost warning",
            "the spring nights in your valley",
            "frosty nights",
            "the garden's frost alarm",
            "the coming night",
            "there will be a frost",
            "One frost would blacken every seedling that you have raised.",
        ),
        Alarm(
            "The slipping project",
            "the jobs that a builder takes on",
            "jobs that overrun by a year",
            "the bank's early-warning model",
            "your extension",
            "your extension will overrun by a year",
            "You picture another winter under a flapping tarpaulin.",
        ),
    ),
    Domain.RISK: (
        Alarm(
            "The airport scanner",
            "the bags at an airport",
            "bags with a banned item",
            "the scanner",
            "a grey suitcase",
            "the suitcase holds a banned item",
            "The belt stops, as it does at every alert, and the queue falls silent.",
        ),
        Alarm(
            "The cracked weld",
            "the welds on a pipeline",
            "cracked welds",
            "the ultrasound probe",
            "a weld by the river",
            "the weld is cracked",
            "A leak there would poison the water for miles.",
        ),
        Alarm(
            "The loan application",
            "a lender's applicants",
            "future defaulters",
            "the credit model",
            "a new applicant",
            "the applicant will default",
            "You would have to explain a bad loan to the board in person.",
        ),
    ),
}
