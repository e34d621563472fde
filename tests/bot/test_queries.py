"""Every query, called directly: by someone who may see, and by someone who may not."""

from fractions import Fraction

import pytest

from bot.features.accounts import queries as accounts
from bot.features.ai import queries as ai
from bot.features.ai.model.audit_plan import Size
from bot.features.course import queries as course
from bot.features.drills import queries as drills
from bot.features.files import queries as files
from bot.features.forecasts.actions import answering
from bot.features.forecasts.queries import (
    listing,
    moderation,
    positions,
    results,
    reviews,
    rights,
    rounds,
    status,
)
from bot.features.groups.queries import beliefs, links
from bot.features.reports.queries import (
    boards,
    correcting,
    deciding,
    grouping,
    selection,
    summaries,
)
from bot.features.training.queries import practice, sets, streaks
from bot.features.web import queries as web
from domain.ai import Task, TaskKind
from domain.answers import Points
from domain.bounds import Bounds
from domain.drafts import Draft
from domain.drills.items import Bias
from domain.errors import DomainError
from domain.filters import By, Filters, Who
from domain.questions import YES_NO, Kind
from tests.bot.world import (
    ANA,
    ANSWERS,
    BO,
    EVE,
    NUMBER,
    OPEN,
    PRIVATE,
    PUBLIC,
    QUESTIONS,
    QUIZ,
    RAJ,
    RAJS,
    REPORT,
    RESOLVED,
    ROOT,
    TEAM,
    YES,
    chance,
    stored,
    use_cases,
)
from tests.support.driving import MONDAY

ALL, IN_TEAM = Filters(), Filters(space="team")
TASK = Task(0, TaskKind.RESOLVE, MONDAY, words="evidence")
RANGE = Points((Fraction(1, 10), Fraction(9, 10)), (1, 2))


def position(reference):
    return lambda actor: positions.require(actor, reference)


def team(actor):
    return actor.tx.spaces.get(TEAM)


def numbers(questions):
    return [each.reference.number for each in questions]


def exported(export):
    return sum(len(each.answers) for each, _ in export.questions())


def same(found):
    return found


# The arguments; what to look at in the result; and by person, its value or the refusal's code.
CASES = {
    positions.find: (
        (QUIZ,),
        lambda it: it and (it.question.outcomes, it.question.source),
        {RAJ: (YES.outcomes, "an atlas"), BO: ((), None), EVE: None},
    ),
    positions.require: (
        (PRIVATE,),
        lambda it: it.question.text,
        {ANA: "Will I quit?", RAJ: "not_found"},
    ),
    positions.of: ((stored(OPEN),), lambda it: len(it.own), {RAJ: 1, BO: 0, EVE: "not_found"}),
    positions.crowd: (
        (position(OPEN),),
        lambda it: (it.people, it.figure, it.named),
        {RAJ: (1, None, ()), ANA: (1, None, ()), EVE: "not_found"},
    ),
    positions.crowd_by_day: ((stored(OPEN), 0), same, {ANA: [], EVE: "not_found"}),
    results.turnout: ((stored(OPEN),), same, {BO: (1, ["The AI"])}),
    # With links, they are covered by the groups' own tests and the leak sweep.
    links.group_of: ((stored(OPEN),), same, {BO: None}),
    links.conditionals: ((stored(OPEN),), same, {BO: []}),
    links.splits: ((stored(OPEN),), same, {BO: []}),
    links.bigger: ((stored(RAJS),), lambda it: it.reference, {BO: OPEN}),
    links.signs: ((stored(OPEN),), numbers, {BO: [6]}),
    links.series_of: ((stored(OPEN),), same, {BO: None}),
    links.settled_by: ((stored(RESOLVED),), same, {BO: []}),
    beliefs.tree: (
        (stored(OPEN),),
        lambda it: (len(it.signs), it.index),
        {ANA: (1, None), EVE: "not_found"},
    ),
    beliefs.periods: ((stored(OPEN),), same, {BO: []}),
    beliefs.repair: ((stored(OPEN),), same, {RAJ: None}),
    positions.crowd_days: ((stored(OPEN),), same, {RAJ: [], EVE: "not_found"}),
    positions.history: ((stored(OPEN),), len, {RAJ: 1, ANA: 0, EVE: "not_found"}),
    web.tokens: ((), same, {BO: []}),
    web.shares: ((TEAM,), same, {ANA: [], BO: "forbidden", EVE: "not_found"}),
    results.results: ((stored(OPEN),), same, {BO: None}),
    results.interested_resolver: (
        (stored(RESOLVED), lambda actor: stored(RESOLVED)(actor).resolutions[0]),
        same,
        {BO: None},
    ),
    listing.matching: ((IN_TEAM,), len, {BO: 6, EVE: "not_found"}),
    listing.load: (
        ([1, 3, 5],),
        lambda it: [(each.id, each.outcomes) for each in it],
        {BO: [(1, ()), (3, ())], EVE: []},
    ),
    listing.same_as: ((Draft("Will I quit?", Kind.YESNO, YES_NO),), bool, {ANA: True, RAJ: False}),
    positions.last_answered: ((), lambda it: it and it[0].id, {RAJ: 4, EVE: None}),
    ai.is_on_here: ((), same, {BO: False, EVE: False}),
    status.of: ((stored(OPEN),), lambda it: it.crowd, {BO: None, RAJ: None, EVE: "not_found"}),
    status.for_all: ((stored(OPEN),), lambda it: (it.crowd, it.mine), {RAJ: (None, None)}),
    status.in_channel: (
        (lambda actor: actor.tx.spaces.get(TEAM),),
        lambda it: {each.crowd for each in it},
        {RAJ: {None}},
    ),
    rounds.turnout: ((stored(OPEN),), same, {BO: 1}),
    rounds.result: ((stored(OPEN),), same, {ANA: None}),
    results.crowd_in_the_end: ((stored(OPEN),), same, {ANA: None}),
    listing.from_teams: ((), lambda it: [each.id for each in it], {ANA: [1, 2, 6, 7], EVE: []}),
    summaries.of: (
        (IN_TEAM,),
        lambda it: [each.question.id for each in it.results],
        {BO: [4], EVE: "not_found"},
    ),
    status.standings: (
        (IN_TEAM,),
        lambda it: [each.question.id for each in it if each.crowd],
        {BO: [4], EVE: "not_found"},
    ),
    listing.unanswered: ((), len, {ANA: 6, EVE: 0}),
    listing.awaiting: ((), numbers, {BO: [1, 2, 7], EVE: []}),
    listing.answered: ((), numbers, {RAJ: [1], ANA: []}),
    listing.unresolved: ((), numbers, {BO: [1, 2, 6, 7], EVE: []}),
    listing.overdue: ((), numbers, {EVE: []}),
    moderation.moderators: ((TEAM,), same, {BO: ["Ana"], EVE: "not_found"}),
    moderation.log: ((PUBLIC,), same, {ROOT: ([], {}), ANA: "forbidden"}),
    results.own_score: ((stored(RESOLVED),), bool, {RAJ: True, ANA: False, EVE: "not_found"}),
    results.own_points: (
        (stored(QUIZ),),
        lambda it: it[1] > 0,
        {RAJ: True, BO: "forbidden", EVE: "forbidden"},
    ),
    results.late_forecasters: ((stored(RESOLVED),), same, {ANA: 0, EVE: "not_found"}),
    reviews.pending: (("team",), len, {ANA: 4, RAJ: "forbidden", EVE: "not_found"}),
    reviews.numbered: (
        (REPORT,),
        lambda it: it.content.words,
        {ANA: "it is vague", BO: "not_found"},
    ),
    reviews.find: (
        (REPORT,),
        lambda it: it and it.sender,
        {ANA: "Raj", RAJ: "Raj", BO: None, EVE: None},
    ),
    reviews.require: ((REPORT,), lambda it: it.sender, {ANA: "Raj", BO: "not_found"}),
    rights.needs_review: (
        (lambda actor: actor.tx.spaces.public(),),
        same,
        {ROOT: False, ANA: True},
    ),
    rights.may_resolve: ((stored(RAJS),), same, {ANA: True, RAJ: False, EVE: False}),
    rights.may_void: ((stored(RAJS),), same, {ANA: True, RAJ: False, EVE: False}),
    rights.require_resolver: ((stored(OPEN),), same, {ANA: None, RAJ: "forbidden"}),
    rights.require_truth_known: ((stored(QUIZ),), same, {RAJ: None, BO: "forbidden"}),
    practice.next_question: (
        (ALL,),
        lambda it: it and (it.reference, it.outcomes),
        {BO: (QUIZ, ()), EVE: None},
    ),
    sets.progress_in: ((stored(QUIZ),), lambda it: it and it.answered, {RAJ: 1, BO: 0, EVE: None}),
    sets.own_result: ((TEAM, "Quiz"), lambda it: it[0].answers, {RAJ: 1, BO: 0, EVE: "not_found"}),
    sets.find: ((TEAM, "Quiz"), lambda it: it.total, {BO: 1, EVE: "not_found"}),
    sets.in_reach: ((), len, {BO: 1, EVE: 0}),
    sets.tags: ((), lambda it: [each.name for each in it], {BO: ["maps", "secret"], EVE: []}),
    sets.training_tags: ((), same, {BO: {"maps"}, EVE: set()}),
    sets.assigned_in: ((TEAM,), len, {BO: 1, EVE: "not_found"}),
    sets.watchers: ((stored(QUIZ),), len, {BO: 1, EVE: "not_found"}),
    sets.class_result: (
        (TEAM, "Quiz"),
        lambda it: [each.name for each in it.pupils],
        {ANA: ["Raj"], BO: "forbidden", EVE: "not_found"},
    ),
    streaks.today: ((), same, {EVE: MONDAY.date()}),
    streaks.marked_today: ((), len, {RAJ: 1, BO: 0}),
    course.progress: ((), lambda it: len(it.tries), {RAJ: 1, BO: 0}),
    course.due: ((), same, {BO: [1]}),
    results.private_result: ((stored(RESOLVED),), same, {RAJ: None, EVE: "not_found"}),
    streaks.streak: ((), lambda it: it.days, {RAJ: 1, EVE: 0}),
    streaks.trained_today: ((), same, {RAJ: 1, BO: 0}),
    # A channel's training answers count only for its moderators.
    selection.of: (
        (Who.TEAM, IN_TEAM),
        lambda it: len(it.record),
        {ANA: 3, BO: 2, EVE: "not_found"},
    ),
    selection.own_report: ((ALL,), lambda it: it.answers, {RAJ: 2, EVE: 0}),
    selection.imported_count: ((), same, {EVE: 0}),
    selection.shared_space: ((ALL,), lambda it: it.id, {BO: TEAM, EVE: PUBLIC}),
    grouping.split: (
        (lambda actor: selection.of(actor, Who.TEAM, ALL), By.PERSON),
        lambda it: [each.name for each in it],
        {BO: ["Bo", "Raj"], EVE: []},
    ),
    boards.board: ((IN_TEAM,), lambda it: len(it.standings), {BO: 2, EVE: "not_found"}),
    boards.names: (
        (lambda actor: boards.board(actor, ALL), lambda actor: boards.board(actor, ALL).standings),
        same,
        {BO: {RAJ: "Raj", BO: "Bo"}, EVE: {}},
    ),
    correcting.correct_probabilities: (
        (stored(OPEN), chance(70), IN_TEAM),
        lambda it: it.usable,
        {RAJ: 2, ANA: 0, EVE: "not_found"},
    ),
    correcting.correct_range: (
        (stored(NUMBER), RANGE, Bounds(), IN_TEAM),
        lambda it: it.answers,
        {RAJ: [], EVE: "not_found"},
    ),
    deciding.beliefs: (
        (stored(RAJS),),
        lambda it: (it.own, it.crowd),
        {BO: ((0.7, 0.3), None), ANA: (None, None), EVE: "not_found"},
    ),
    drills.run: ((), len, {RAJ: 5, ANA: 0}),
    drills.waiting: ((), len, {ANA: 0}),
    drills.answered: ((Bias,), len, {ANA: 0}),
    drills.profile: (("team",), same, {ANA: None, EVE: "not_found"}),
    # Of the six answers there, a moderator sees the resolved two and her own quiz's one.
    files.export: ((IN_TEAM, Who.TEAM), exported, {ANA: 3, RAJ: "forbidden", EVE: "not_found"}),
    files.pending_upload: ((ANSWERS,), lambda it: it.name, {BO: "past.csv", ANA: "not_found"}),
    files.spaces_for_questions: (
        (),
        lambda it: TEAM in [each.id for each in it],
        {ANA: True, BO: False},
    ),
    files.new_questions: ((QUESTIONS, TEAM), len, {ANA: 1, BO: "not_found"}),
    ai.refusal: ((team,), bool, {RAJ: False, BO: True, EVE: "not_found"}),
    ai.serves_everyone: ((team,), same, {BO: False, EVE: "not_found"}),
    ai.sweep_record: ((), lambda it: it.calibrated, {EVE: False}),
    ai.tokens_left: ((), same, {EVE: 2_000_000}),
    ai.may_be_quoted: ((TASK, stored(OPEN)), same, {RAJ: True, EVE: "not_found"}),
    ai.forecast: (
        (stored(OPEN), 1),
        lambda it: (it.answer, it.raw, it.knows),
        {BO: (None, None, None), EVE: "not_found"},
    ),
    ai.audit_state: ((), lambda it: it.begun, {ANA: None}),
    ai.audit_offer: ((Size.SMALL,), lambda it: it[0].done, {ROOT: 0, ANA: "forbidden"}),
    ai.require_admin: (("start",), same, {ROOT: None, ANA: "forbidden"}),
    accounts.accounts: ((), lambda it: [each.id for each in it], {BO: [BO]}),
    accounts.other_side: ((1,), lambda it: it[0], {BO: "Raj", ANA: "not_found"}),
    accounts.is_scrubbed: ((), same, {}),  # says nothing of anyone; /forgetme's tests cover it
}


def test_no_query_is_left_out():
    assert CASES.keys() == use_cases("queries")


@pytest.mark.parametrize("query", CASES, ids=lambda each: f"{each.__module__[13:]}.{each.__name__}")
def test_a_query_gives_each_person_only_what_they_may_see(world, query):
    arguments, part, expected = CASES[query]

    def seen_by(who):
        try:
            return world.see(who, lambda actor, *given: part(query(actor, *given)), *arguments)
        except DomainError as error:
            return error.code

    assert {who: seen_by(who) for who in expected} == expected


def test_what_was_hidden_is_given_once_it_may_be_seen(world):
    world.do(BO, answering.give_answer, OPEN, chance(30))
    world.do(BO, answering.peek, OPEN)
    crowd = world.see(BO, positions.crowd, position(OPEN))
    assert (crowd.figure, [each.name for each in crowd.named]) == (chance(50), ["The AI", "Raj"])
    assert world.see(BO, positions.crowd_by_day, stored(OPEN), 0) == [(MONDAY.date(), [0.5])]
    assert world.see(BO, ai.forecast, stored(OPEN), 1).answer.values == chance(20)
    theirs = world.see(BO, positions.require, OPEN)
    assert world.see(ANA, positions.crowd, theirs).figure is None
