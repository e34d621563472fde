"""Splitting scored answers by tag, kind, person or month."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass
from datetime import date

from bot.parsing.date_display import show_day
from bot.parsing.scoring_keys import By
from bot.services.context import Viewer
from bot.services.scores import Given
from bot.services.selection import Selection
from domain.naming import shown_name
from domain.spaces import SpaceKind

NO_TAG, UNNAMED = "(no tag)", "(unnamed)"

# What tells a group apart, and its name: two people can share one.
Label = tuple[Hashable, str]


@dataclass(frozen=True)
class Group:
    name: str
    places: list[int]  # of its answers in the selection
    is_person: bool = False


def split(viewer: Viewer, chosen: Selection, by: By) -> list[Group]:
    """Return the groups, the largest first; months come the latest first.

    An answer to a question with several tags is in each tag's group.
    """
    labels = _labeller(viewer, chosen, by)
    places: dict[Label, list[int]] = defaultdict(list)
    for place, each in enumerate(chosen.given):
        for label in labels(each):
            places[label].append(place)
    groups = [
        Group(name, found, is_person=by is By.PERSON and key is not None)
        for (key, name), found in places.items()
    ]
    if by is By.MONTH:
        return groups[::-1]
    return sorted(groups, key=lambda each: (-len(each.places), each.name))


def _labeller(viewer: Viewer, chosen: Selection, by: By) -> Callable[[Given], Iterable[Label]]:
    match by:
        case By.TAG:
            return lambda given: [(tag, tag) for tag in given[0].tags] or [(None, NO_TAG)]
        case By.KIND:
            return lambda given: [(given[0].kind, given[0].kind.value)]
        case By.MONTH:
            return lambda given: [_month(given[1].given_at.astimezone(viewer.zone).date())]
        case By.PERSON:
            people = _people(viewer, chosen)
            return lambda given: [people[given[1].person_id]]


def _month(day: date) -> Label:
    return (day.year, day.month), show_day(day).partition(" ")[2]


def _people(viewer: Viewer, chosen: Selection) -> dict[int, Label]:
    """In the public space, those who have not chosen to be named make one group."""
    public = chosen.team is not None and chosen.team.kind is SpaceKind.PUBLIC
    people = viewer.tx.people.many({answer.person_id for _, answer in chosen.given})
    labels: dict[int, Label] = {}
    for key, person in people.items():
        if not public or person.preferences.public_name or person.is_ai:
            labels[key] = key, shown_name(person)
        else:
            labels[key] = (key, "You") if key == viewer.person.id else (None, UNNAMED)
    return labels
