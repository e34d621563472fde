"""Who forecasts best in a space, or across a workspace's public channels."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from operator import attrgetter

from bot.core import access
from bot.core.context import Actor
from bot.features.forecasts.internal import crowds, scores
from bot.features.reports.queries import selection
from domain.filters import Filters
from domain.naming import name_of
from domain.scores import Score
from domain.spaces import Space
from scoring.leaderboard import Standing, standings

WORKSPACE = "workspace"


@dataclass(frozen=True)
class Board:
    name: str
    spaces: list[Space]
    standings: list[Standing[int]]
    questions: int
    crowd: Standing[int] | None  # of someone who always held the crowd's figure


def board(actor: Actor, filters: Filters, *, blind: bool = False) -> Board:
    """Rank over resolved forecasts by two or more people.

    Guests are ranked with them, but never make a question count. With `blind`, each person is held
    to their last answer from before they could see others'.
    """
    if (filters.space or "").casefold() == WORKSPACE:
        spaces, name = access.workspace(actor), "this workspace's public channels"
    else:
        spaces = [selection.shared_space(actor, filters)]
        name = spaces[0].name
    found = actor.tx.search.resolved([each.id for each in spaces], filters, actor.now)
    of_crowd: list[Score | None] = []

    def contested() -> Iterator[dict[int, Score]]:
        for question in actor.tx.questions.many(found[::-1]):
            of_one, crowd = (
                scores.blind(actor, question) if blind else (scores.of(actor, question), None)
            )
            if of_one and (of_one[0].ranked or 0) > 1:
                of_crowd.append(crowd if blind else crowds.score(actor, question))
                yield {each.person_id: each for each in of_one}

    ranking = sorted(
        standings(islice(contested(), filters.last)), key=attrgetter("rank", "forecaster")
    )
    together = standings(({0: each} for each in of_crowd if each), fewest_forecasters=1)
    return Board(name, spaces, ranking, len(of_crowd), together[0] if together else None)


def names(
    actor: Actor, of: Board, some: Sequence[Standing[int]], *, shared: bool = False
) -> dict[int, str]:
    """With `shared`, others will read it, so nobody is "You"."""
    people = actor.tx.people.many(each.forecaster for each in some)
    me = None if shared else actor.person.id
    return {key: name_of(person, of.spaces[0], me) for key, person in people.items()}
