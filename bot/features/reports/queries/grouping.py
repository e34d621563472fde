"""Splitting scored answers by tag, kind, person or month."""

from collections import defaultdict
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from datetime import date, datetime, time

import numpy as np

from bot.core.context import Actor
from bot.features.reports.queries.selection import Selection
from bot.features.reports.record import Record
from domain.display.dates import show_day
from domain.figures import KINDS, microseconds
from domain.filters import By
from domain.naming import shown_name
from domain.spaces import SpaceKind
from scoring.arrays import Integers, changes

NO_TAG, UNNAMED = "(no tag)", "(unnamed)"

# What tells a group apart, and its name: two people can share one.
Label = tuple[Hashable, str]
# For each answer a number, and for each number the groups that it stands for.
Labelled = tuple[Integers, Sequence[Sequence[Label]]]


@dataclass(frozen=True)
class Group:
    name: str
    places: Integers  # of its answers in the selection
    is_person: bool = False


def split(actor: Actor, chosen: Selection, by: By) -> list[Group]:
    """Return the groups, the largest first; months come the latest first.

    An answer to a question with several tags is in each tag's group.
    """
    numbers, labels = _labelled(actor, chosen, by)
    order = np.argsort(numbers, kind="stable")
    places: dict[Label, list[Integers]] = defaultdict(list)
    for run in np.split(order, changes(numbers[order]))[1:]:
        for label in labels[numbers[run[0]]]:
            places[label].append(run)
    groups = [
        Group(name, np.sort(np.concatenate(runs)), is_person=by is By.PERSON and key is not None)
        for (key, name), runs in places.items()
    ]
    if by is By.MONTH:
        return groups[::-1]
    return sorted(groups, key=lambda each: (-len(each.places), each.name))


def _labelled(actor: Actor, chosen: Selection, by: By) -> Labelled:
    match by:
        case By.TAG:
            return _tags(actor, chosen.record)
        case By.KIND:
            return chosen.record.kinds.astype(np.intp), [[(kind, kind.value)] for kind in KINDS]
        case By.MONTH:
            return _months(actor, chosen.record)
        case By.PERSON:
            return _people(actor, chosen)


def _tags(actor: Actor, record: Record) -> Labelled:
    tagged = [(tags, np.array([key])) for key, tags in record.tags.items()]
    if (record.answers.question < 0).any():
        tagged += [(tags, -ids) for tags, ids in actor.tx.imported.by_tags(actor.person.id)]
    ids = np.concatenate([np.zeros(0, np.intp), *(each for _, each in tagged)])
    numbers = np.repeat(np.arange(len(tagged)), [each.size for _, each in tagged])
    order = np.argsort(ids)
    found = order[np.searchsorted(ids[order], record.answers.question)]
    return numbers[found], [[(tag, tag) for tag in tags] or [(None, NO_TAG)] for tags, _ in tagged]


def _months(actor: Actor, record: Record) -> Labelled:
    # In the viewer's zone an answer falls in its month in UTC, or in one beside it.
    in_utc = np.unique(record.given_at.astype("datetime64[us]").astype("datetime64[M]"))
    months: list[date] = np.unique([in_utc - 1, in_utc, in_utc + 1]).tolist()
    starts = [microseconds(datetime.combine(each, time(), actor.zone)) for each in months]
    labels = [[(each, show_day(each).partition(" ")[2])] for each in months]
    return np.searchsorted(starts, record.given_at, "right") - 1, labels


def _people(actor: Actor, chosen: Selection) -> Labelled:
    """In the public space, those who have not chosen to be named make one group."""
    public = chosen.team is not None and chosen.team.kind is SpaceKind.PUBLIC
    ids, numbers = np.unique(chosen.record.answers.forecaster, return_inverse=True)
    labels: dict[int, Label] = {}
    for key, person in actor.tx.people.many(ids.tolist()).items():
        if not public or person.preferences.public_name or person.is_guest:
            labels[key] = key, shown_name(person)
        else:
            labels[key] = (key, "You") if key == actor.person.id else (None, UNNAMED)
    return numbers, [[labels[key]] for key in ids.tolist()]
