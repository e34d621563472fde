"""Adds the forecasting questions that a bank lacks."""

import random
from typing import Any

import numpy as np

from bot.bank.records import TAGS
from bot.bank.shipped import parse
from tools.bank.forecasting import base_rates, fermi, updates, what_next
from tools.bank.forecasting.indicators import DEGREES, PRICES, Made
from tools.bank.release import short


def add_to(document: dict[str, Any]) -> None:
    rows, released = document["questions"], parse(document).questions
    reserved = {value for each in released if each.set_name for value in each.values}
    made = {
        each.text: each
        for form in (what_next, base_rates, updates, fermi)
        for each in form.questions(random.Random(form.__name__))
        if reserved.isdisjoint(each.more.get("shows", ()))
    }
    for sort in dict.fromkeys(each.sort for each in made.values()):
        document["sorts"][sort] = _sort(sort, list(made.values()))
    asked = {each.text for each in released}
    new = [each for text, each in made.items() if text not in asked]
    # Shuffled, so that a question's number says nothing about its answer.
    for each in random.Random(len(rows)).sample(new, len(new)):
        tags = " ".join([each.indicator.topic, TAGS[each.form], *each.tags])
        more = {key: value for key, value in each.more.items() if value}
        about = [each.sort, each.form, None, each.subject, each.year, tags]
        rows.append(
            [len(rows) + 1, *about, each.text, [], short(each.truth), each.explanation, more]
        )


def _sort(name: str, made: list[Made]) -> dict[str, Any]:
    first = next(each for each in made if each.sort == name)
    indicator, unit = first.indicator, first.indicator.unit
    if first.form == "what-next":
        peers = what_next.changes(indicator, int(name.split("-")[1]))
    elif first.form == "fermi":
        peers = sorted(each.truth for each in made if each.sort == name)
    else:
        shares = [each.truth for each in made if each.form == "share"]
        unit, peers = "%", np.percentile(shares, range(101)).round(1).tolist()
    family = "population" if first.form == "fermi" else indicator.column
    table = "countries" if first.form == "fermi" else "histories"
    column = name if first.form == "fermi" else indicator.column
    return {
        "sort": [table, column, family, False, indicator in (*PRICES, DEGREES)],
        "topic": indicator.topic,
        "source": indicator.source,
        "unit": unit,
        "imperial": None,
        "is_year": False,
        "peers": [] if first.form == "update" else [*map(short, peers)],
    }
