"""The settings of a person and of a space, by the words that people type."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from domain.questions import Hide
from domain.spaces import AiUse

SWITCH = {"on": True, "off": False}


@dataclass(frozen=True)
class Setting:
    field: str
    values: Mapping[str, Any]  # the first stands where none is set
    meaning: str


OWN = {
    "units": Setting("imperial", {"metric": False, "imperial": True}, "of training questions"),
    "weekly": Setting("weekly", SWITCH, "a summary with Sunday's daily prompt"),
    "percentiles": Setting(
        "high_first",
        {"low-first": False, "high-first": True},
        "whether P10 is your low or your high estimate",
    ),
    "reminders": Setting("reminders", SWITCH, "of closing questions and old forecasts"),
    "drills": Setting(
        "drills", {"off": False, "on": True}, "follow-ups to bias drills, with the daily prompt"
    ),
    "lessons": Setting("course", SWITCH, "the course's next lesson, with the daily prompt"),
    "public-name": Setting("public_name", SWITCH, "your name and reasons on public questions"),
}
SPACE = {
    "hide": Setting(
        "hide", {each.value: each for each in Hide}, "for new questions; also 3d or friday"
    ),
    "alerts": Setting("alerts", SWITCH, "when a crowd moves far"),
    "askers": Setting(
        "everyone_asks", {"everyone": True, "moderators": False}, "others' questions go to review"
    ),
    "resolvers": Setting(
        "authors_resolve",
        {"moderators": False, "authors": True},
        "others' resolutions go to review",
    ),
    "sync": Setting(
        "sync",
        {"off": False, "on": True},
        "on sends questions, crowds and outcomes to the operator's site",
    ),
    "ai": Setting(
        "ai",
        {each.value: each for each in AiUse},
        "on lets text from here go to a model; auto also has it answer every new question",
    ),
}
