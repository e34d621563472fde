"""Every action, called directly: by someone who may, by those who may not, and with bad values."""

from dataclasses import dataclass, field, replace
from datetime import time, timedelta
from fractions import Fraction
from math import inf, nan
from zoneinfo import ZoneInfo

import pytest

from bot import bank
from bot.core.bank_loading import as_question
from bot.features.accounts.actions import configuring, linking
from bot.features.ai import actions as ai
from bot.features.ai import queries as ai_queries
from bot.features.ai.model.audit_plan import Size
from bot.features.baseline import actions as baseline
from bot.features.course import actions as course
from bot.features.daily import actions as daily
from bot.features.drills import actions as drills
from bot.features.files import actions as files
from bot.features.forecasts.actions import (
    answering,
    asking,
    editing,
    moderating,
    nudging,
    resolving,
    revealing,
    reviewing,
)
from bot.features.groups.actions import linking as groups
from bot.features.groups.actions import repeating
from bot.features.markets import actions as markets
from bot.features.training import actions as training
from bot.features.web import actions as web
from domain.ai import TaskKind
from domain.answers import Points, Probabilities
from domain.errors import DomainError
from domain.groups import Lattice
from domain.proposals import Proposal
from domain.questions import Kind, Reference
from domain.resolutions import Outcome, Ruling
from tests.bot.world import (
    ANA,
    ANAS_OWN,
    ANSWERS,
    BO,
    EVE,
    NO,
    NUMBER,
    OPEN,
    PRIVATE,
    PUBLIC,
    QUESTIONS,
    QUIZ,
    RAIN,
    RAJ,
    RAJS,
    REPORT,
    RESOLUTION,
    RESOLVED,
    REWORDING,
    ROOT,
    SUGGESTION,
    TEAM,
    UNPOSTED,
    YES,
    account,
    chance,
    stored,
    use_cases,
)
from tests.support.driving import MONDAY

LONG, PAST, BERLIN = "x" * 5000, MONDAY - timedelta(days=1), ZoneInfo("Europe/Berlin")
MISSING = Reference(99)
OUTSIDER = {EVE: "not_found"}
MODERATORS = {BO: "forbidden", **OUTSIDER}
OWNERS = {RAJ: "not_found", **OUTSIDER}
NOT_THEIR_REVIEW = {RAJ: "forbidden", BO: "not_found", **OUTSIDER}


def between(*values, levels=(1, 5, 9)):
    return Points(tuple(Fraction(each, 10) for each in levels), values)


def ticket(actor):
    return ai_queries.audit_offer(actor, Size.SMALL)[1]


@dataclass
class Case:
    who: int
    arguments: tuple
    wrong_people: dict = field(default_factory=dict)  # empty if it touches only the actor's own
    invalid: list = field(default_factory=list)
    refused: dict = field(default_factory=dict)  # other codes, each with its arguments
    after: tuple = ()  # what the same person does first


def with_a_bank_question(actor):
    actor.tx.training.load_bank([as_question(bank.by_number(1), PUBLIC)])


CASES = {
    answering.give_answer: Case(
        BO,
        (OPEN, chance(70)),
        OUTSIDER,
        [
            (OPEN, chance(170)),
            (OPEN, Probabilities((Fraction(7, 10), Fraction(7, 10)))),
            (OPEN, Probabilities((Fraction(1), None))),
            (OPEN, Probabilities((Fraction(1),))),
            (OPEN, between(1, 2, 3)),
            (OPEN, chance(70), LONG),
            (OPEN, chance(70), None, chance(170)),
            (NUMBER, chance(70)),
            (NUMBER, between(3, 2, 1)),
            (NUMBER, between(1, 2, 101)),
            (NUMBER, between(1, nan, 3)),
            (NUMBER, between(1, 2)),
            (NUMBER, between(1, 2, 3, levels=(1, 5, 10))),
            (NUMBER, between(1, 2, 3, levels=(5, 1, 9))),
        ],
        {"conflict": (RESOLVED, chance(70)), "not_found": (PRIVATE, chance(70))},
    ),
    answering.undo: Case(
        RAJ, (OPEN,), {BO: "not_found", **OUTSIDER}, refused={"conflict": (OPEN, 99)}
    ),
    answering.peek: Case(RAJ, (OPEN,), OUTSIDER, refused={"conflict": (QUIZ,)}),
    asking.ask: Case(
        BO,
        (TEAM, RAIN),
        OUTSIDER,
        [
            (TEAM, replace(RAIN, **changes))
            for changes in (
                {"text": " "},
                {"text": LONG},
                {"details": LONG},
                {"options": ("Maybe", "Never")},
                {"kind": Kind.CHOICE, "options": ("One",)},
                {"kind": Kind.CHOICE, "options": ("One", "one")},
                {"kind": Kind.NUMBER, "options": (), "minimum": 2, "maximum": 1},
                {"kind": Kind.NUMBER, "options": (), "maximum": inf},
                {"kind": Kind.MULTI, "truth": YES.outcomes},
                {"unit": "km"},
                {"tags": ("a,b",)},
                {"closes_at": PAST},
                {"truth": (Outcome(2),)},
                {"truth": YES.outcomes, "closes_at": MONDAY + timedelta(days=1)},
            )
        ],
        {"forbidden": (PUBLIC, RAIN), "not_found": (ANAS_OWN, RAIN)},
    ),
    groups.ask_branches: Case(
        BO,
        (TEAM, RAIN, OPEN),
        OUTSIDER,
        [(TEAM, RAIN, NUMBER), (TEAM, RAIN, QUIZ), (TEAM, replace(RAIN, text=LONG), OPEN)],
        {"conflict": (TEAM, RAIN, RESOLVED), "not_found": (TEAM, RAIN, PRIVATE)},
    ),
    groups.add_condition: Case(
        ANA,
        (OPEN, RAIN, "Will it?"),
        MODERATORS,
        [(OPEN, RAIN, LONG)],
        {"conflict": (RESOLVED, RAIN, "Will it?")},
    ),
    groups.ask_lattice: Case(
        BO,
        (TEAM, RAIN, Lattice(("1", "2"), ("",), -1, 0), ("1", "2")),
        OUTSIDER,
        [(TEAM, RAIN, Lattice(("1",) * 5, ("a",) * 5, -1, 1), ())],
    ),
    groups.set_indicator: Case(
        ANA,
        (UNPOSTED, OPEN),
        MODERATORS,
        [(NUMBER, OPEN), (OPEN, NUMBER)],
        {"conflict": (PRIVATE, OPEN)},
    ),
    groups.space_to_ask_in: Case(BO, (TEAM, RAIN), OUTSIDER, refused={"forbidden": (PUBLIC, RAIN)}),
    repeating.start: Case(
        BO,
        (TEAM, RAIN, "week"),
        OUTSIDER,
        [(TEAM, RAIN, "often"), (TEAM, RAIN, "week", timedelta(-1))],
    ),
    repeating.repeat: Case(
        ANA,
        (OPEN, "week"),
        MODERATORS,
        [(OPEN, "often"), (QUIZ, "week")],
        {"conflict": (OPEN, None)},
    ),
    markets.follow: Case(
        BO, (TEAM, "slug", RAIN), OUTSIDER, refused={"forbidden": (PUBLIC, "slug", RAIN)}
    ),
    resolving.propose: Case(
        ANA, (OPEN, NO), OUTSIDER, [(OPEN, Ruling(()))], {"conflict": (QUIZ, NO)}
    ),
    web.new_link: Case(BO, ()),
    web.new_token: Case(
        BO, ("job", TEAM), OUTSIDER, [(LONG, TEAM)], {"not_found": ("job", ANAS_OWN)}
    ),
    web.revoke_token: Case(ANA, (1,), OWNERS, after=(web.new_token, "job")),
    web.sign_out: Case(BO, ()),
    web.share_summary: Case(ANA, (TEAM, 7), MODERATORS, [(TEAM, 0), (TEAM, 91)]),
    web.revoke_share: Case(
        ANA,
        (TEAM, 1),
        MODERATORS,
        refused={"not_found": (ANAS_OWN, 1)},
        after=(web.share_summary, TEAM, 7),
    ),
    baseline.give_history: Case(
        ANA,
        (NUMBER, [1, 2, 3]),
        MODERATORS,
        [(NUMBER, [1, 2]), (NUMBER, [1, 2, nan]), (OPEN, [1, 2, 3])],
    ),
    ai.say_still_open: Case(ANA, (OPEN,), MODERATORS),
    asking.repost: Case(ANA, (UNPOSTED,), MODERATORS, refused={"conflict": (PRIVATE,)}),
    editing.edit: Case(
        ANA,
        (NUMBER, {"text": "How few?"}),
        MODERATORS,
        [
            (NUMBER, changes)
            for changes in (
                {"text": ""},
                {"minimum": 200},
                {"closes_at": PAST},
                {"space_id": PUBLIC},
                {"truth": YES.outcomes},
            )
        ],
        {"conflict": (OPEN, {"kind": Kind.CHOICE}), "ambiguous": (OPEN, {"text": "Will it pour?"})},
    ),
    editing.close: Case(ANA, (OPEN,), MODERATORS, [(OPEN, LONG)], {"conflict": (RESOLVED,)}),
    editing.delete: Case(ANA, (NUMBER,), MODERATORS, [(NUMBER, LONG)], {"conflict": (OPEN,)}),
    resolving.resolve: Case(
        ANA,
        (OPEN, NO),
        OUTSIDER,
        [
            (OPEN, Ruling((Outcome(2),))),
            (OPEN, Ruling((Outcome(0), Outcome(1)))),
            (OPEN, Ruling(())),
            (OPEN, Ruling((Outcome(value=1),))),
            (OPEN, replace(NO, known_at=MONDAY + timedelta(days=1))),
            (OPEN, replace(NO, details=LONG)),
            (NUMBER, Ruling((Outcome(value=101),))),
            (NUMBER, Ruling((Outcome(value=nan),))),
        ],
        {"conflict": (RESOLVED, NO)},
    ),
    resolving.correct: Case(
        ANA,
        (RESOLVED, NO),
        MODERATORS,
        [(RESOLVED, Ruling((Outcome(2),)))],
        {"conflict": (OPEN, NO)},
    ),
    resolving.void: Case(ANA, (RAJS,), {RAJ: "forbidden", **MODERATORS}, [(RAJS, LONG)]),
    resolving.announce_here: Case(ANA, (stored(RESOLVED),), MODERATORS),
    revealing.reveal: Case(ANA, ([OPEN],), MODERATORS, [], {"conflict": ([RESOLVED, QUIZ],)}),
    revealing.start_round: Case(ANA, (OPEN,), MODERATORS, [], {"conflict": (QUIZ,)}),
    revealing.ask_as_round: Case(BO, (TEAM, RAIN), OUTSIDER, [(TEAM, replace(RAIN, text=LONG))]),
    nudging.nudge: Case(ANA, ([OPEN],), MODERATORS, [], {"conflict": ([RESOLVED, PRIVATE],)}),
    answering.explain: Case(
        RAJ, (OPEN, "clouds"), {BO: "conflict", **OUTSIDER}, [(OPEN, LONG), (OPEN, " ")]
    ),
    editing.hand_over: Case(
        ANA,
        (OPEN, account(BO)),
        MODERATORS,
        [(OPEN, account(EVE))],
        {"conflict": (QUIZ, account(BO))},
    ),
    resolving.unresolve: Case(
        ANA, (RESOLVED,), MODERATORS, [(RESOLVED, LONG)], {"conflict": (OPEN,)}
    ),
    resolving.reopen: Case(
        ANA, (RESOLVED, 2), MODERATORS, [(RESOLVED, 2, LONG)], {"conflict": (RESOLVED, 1)}
    ),
    reviewing.suggest: Case(
        BO,
        (TEAM, {"text": "Will it?"}),
        OUTSIDER,
        [(TEAM, {}), (TEAM, {"text": "Will it?", "details": LONG})],
    ),
    reviewing.send_feedback: Case(
        BO, (TEAM, "idea", "More"), OUTSIDER, [(TEAM, "rant", "More"), (TEAM, "bug", " ")]
    ),
    reviewing.report: Case(BO, (OPEN, "Vague"), OUTSIDER, [(OPEN, ""), (OPEN, LONG)]),
    reviewing.reject: Case(
        ANA, (REPORT,), NOT_THEIR_REVIEW, [(REPORT, LONG)], {"not_found": (99,)}
    ),
    reviewing.approve_question: Case(
        ANA,
        (SUGGESTION, RAIN),
        NOT_THEIR_REVIEW,
        [(SUGGESTION, replace(RAIN, text="")), (REPORT, RAIN)],
    ),
    reviewing.approve_resolution: Case(
        ANA, (RESOLUTION,), NOT_THEIR_REVIEW, [(RESOLUTION, MONDAY + timedelta(days=1)), (REPORT,)]
    ),
    reviewing.approve_rewording: Case(ANA, (REWORDING,), NOT_THEIR_REVIEW, [(REPORT,)]),
    reviewing.approve_note: Case(ANA, (REPORT,), NOT_THEIR_REVIEW, [(REPORT, LONG), (RESOLUTION,)]),
    moderating.appoint: Case(
        ANA,
        (TEAM, account(BO)),
        MODERATORS,
        [(TEAM, account(EVE))],
        {"conflict": (TEAM, account(ANA))},
    ),
    moderating.dismiss: Case(
        ANA,
        (TEAM, account(RAJ)),
        MODERATORS,
        [(TEAM, account(BO))],
        after=(moderating.appoint, TEAM, account(RAJ)),
    ),
    training.assign: Case(
        ANA,
        (TEAM, "Quiz"),
        MODERATORS,
        [(TEAM, "Quiz", PAST), (PUBLIC, "Quiz")],
        {"not_found": (TEAM, "Exam")},
    ),
    training.begin: Case(BO, (1,), OUTSIDER, refused={"not_found": (99,)}),
    training.take_hint: Case(BO, (QUIZ,), OUTSIDER, refused={"conflict": (OPEN,)}),
    training.want_less: Case(
        BO, (Reference(1, bank=True),), invalid=[(QUIZ,)], after=(with_a_bank_question,)
    ),
    course.begin: Case(BO, (3,), refused={"not_found": (15,)}),
    course.answer: Case(RAJ, (1, 0, 4), {BO: "conflict"}, refused={"conflict": (1, 2, 4)}),
    drills.begin: Case(RAJ, (None,), after=(drills.finish,)),
    drills.answer: Case(
        RAJ, (1, (0.3,)), {BO: "not_found"}, [(1, (1.7,)), (1, ())], {"not_found": (2, (0.3,))}
    ),
    drills.due: Case(RAJ, ()),
    drills.under_way: Case(RAJ, ()),
    drills.finish: Case(RAJ, ()),
    drills.continue_in_private: Case(RAJ, ()),
    files.receive: Case(
        RAJ, ("past.csv", 10, "reference"), invalid=[("past.csv", 1 << 30, "reference")]
    ),
    files.settle: Case(BO, (ANSWERS, "dates", "dmy"), OWNERS, [(ANSWERS, "dates", "sideways")]),
    files.start: Case(BO, (ANSWERS,), OWNERS, refused={"not_found": (QUESTIONS,)}),
    files.cancel: Case(BO, (ANSWERS,), OWNERS, refused={"not_found": (99,)}),
    files.add_questions: Case(
        ANA, (QUESTIONS, TEAM), OWNERS, refused={"forbidden": (QUESTIONS, PUBLIC)}
    ),
    files.undo: Case(
        ANA,
        (QUESTIONS,),
        OWNERS,
        refused={"not_found": (ANSWERS,)},
        after=(files.add_questions, QUESTIONS, TEAM),
    ),
    ai.request: Case(
        RAJ,
        (TaskKind.FORECAST, OPEN),
        {BO: "forbidden", **OUTSIDER},
        [(TaskKind.FORECAST, None), (TaskKind.DRAFT, None, ""), (TaskKind.RESOLVE, OPEN, LONG)],
        {
            "conflict": (TaskKind.FORECAST, RESOLVED),
            "forbidden": (TaskKind.FORECAST, OPEN, "My evidence"),
        },
    ),
    ai.start_audit: Case(ROOT, (Size.SMALL, "an old ticket"), {ANA: "forbidden"}),
    ai.stop_audit: Case(ROOT, (), {ANA: "forbidden"}, after=(ai.start_audit, Size.SMALL, ticket)),
    daily.set_prompt: Case(BO, (time(9), 3), invalid=[(time(9), 0), (time(9), 21)]),
    daily.set_digest: Case(ANA, (TEAM, time(9)), MODERATORS, [(PUBLIC, time(9))]),
    configuring.set_own: Case(BO, ("weekly", "off"), invalid=[("weekly", "often"), ("hide", "no")]),
    configuring.set_own_zone: Case(BO, (BERLIN,)),
    configuring.set_for_space: Case(
        ANA, (TEAM, "hide", "no"), MODERATORS, [(TEAM, "hide", "well"), (ANAS_OWN, "hide", "no")]
    ),
    configuring.set_space_zone: Case(ANA, (TEAM, BERLIN), MODERATORS, [(ANAS_OWN, BERLIN)]),
    linking.new_code: Case(BO, ()),
    linking.use_code: Case(
        ANA,
        (lambda actor: linking.new_code(replace(actor, identity=account(EVE)(actor))),),
        invalid=[(linking.new_code,)],
        refused={"not_found": ("GUESSING",)},
    ),
    linking.burn_code: Case(BO, ("SEEN",)),
    linking.confirm: Case(BO, (1,), {ANA: "not_found"}, refused={"not_found": (99,)}),
    linking.cancel: Case(BO, (1,), {ANA: "not_found"}, refused={"not_found": (99,)}),
    linking.erase: Case(BO, ()),
}


def code_of(world, who, action, arguments):
    try:
        world.do(who, action, *arguments)
    except DomainError as error:
        return error.code
    return None


def test_no_action_is_left_out():
    assert CASES.keys() == use_cases("actions")


@pytest.mark.parametrize(
    "action", CASES, ids=lambda each: f"{each.__module__[13:]}.{each.__name__}"
)
def test_an_action_refuses_the_wrong_person_and_bad_values(world, action):
    case = CASES[action]
    if case.after:
        world.do(case.who, *case.after)
    refusals = [
        *((who, case.arguments, code) for who, code in case.wrong_people.items()),
        *((case.who, arguments, "invalid") for arguments in case.invalid),
        *((case.who, arguments, code) for code, arguments in case.refused.items()),
    ]
    for who, arguments, code in [*refusals, (case.who, case.arguments, None)]:
        assert code_of(world, who, action, arguments) == code, (who, arguments)


def test_a_members_outcome_only_goes_to_review(world):
    assert isinstance(world.do(BO, resolving.resolve, OPEN, NO), Proposal)
    assert not world.see(ANA, lambda actor: stored(OPEN)(actor).resolved)
    assert code_of(world, BO, resolving.resolve, (QUIZ, NO)) == "forbidden"


def test_an_audit_starts_only_with_the_ticket_of_its_cost(world):
    assert world.do(ROOT, ai.start_audit, Size.SMALL, "an old ticket") == (None, False)
    assert world.do(ROOT, ai.start_audit, Size.SMALL, ticket)[1]
