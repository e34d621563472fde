"""A small team, set up and driven through the application alone: no chat is involved."""

import asyncio
from contextlib import closing, contextmanager
from dataclasses import replace
from fractions import Fraction
from importlib import import_module
from inspect import getmembers, isfunction
from pkgutil import walk_packages
from uuid import uuid4

from bot import features
from bot.app import Application
from bot.core import enrolment
from bot.core.context import Policy
from bot.features.accounts.actions import configuring, linking
from bot.features.course import actions as course
from bot.features.drills import actions as drills
from bot.features.files import actions as files
from bot.features.forecasts.actions import (
    answering,
    asking,
    editing,
    moderating,
    resolving,
    reviewing,
)
from bot.features.groups.actions import linking as groups
from bot.features.training import actions as training
from bot.messages import Channel, Sender
from bot.ports.chat import Traits
from bot.store.database import Store
from bot.store.records import to_json
from domain.ai import Opinion, TaskKind
from domain.answers import Probabilities
from domain.drafts import Draft, Meaning
from domain.drills.items import Bias
from domain.people import Guest
from domain.questions import YES_NO, Kind, Reference
from domain.resolutions import Outcome, Ruling
from domain.uploads import Stage
from tests.support.driving import MONDAY

# Ana moderates the team, and Raj and Bo are in it. Eve is not, and Root runs the installation.
ANA, RAJ, BO, EVE, ROOT = range(1, 6)  # the ids of their accounts, and of themselves
PUBLIC, TEAM, ANAS_OWN = 1, 2, 3
OPEN, NUMBER, QUIZ, RESOLVED, PRIVATE, RAJS, UNPOSTED = map(Reference, range(1, 8))
RESOLUTION, SUGGESTION, REPORT, REWORDING = range(1, 5)  # reviews, all from Raj
ANSWERS, QUESTIONS = 1, 2  # uploads that await Bo's word and Ana's
YES, NO = Ruling((Outcome(0),)), Ruling((Outcome(1),))
RAIN = Draft("Will it rain?", Kind.YESNO, YES_NO)


def chance(percent):
    return Probabilities((Fraction(percent, 100), 1 - Fraction(percent, 100)))


class Platform:
    name = "test"
    traits = Traits(checks_members=False)

    async def why_cannot_post(self, channel):
        return None


class World:
    def __init__(self, store):
        self.store, self.now = store, MONDAY
        policy = Policy(
            admins=frozenset({"test:root"}),
            ai_model="model",
            ai_allow=frozenset({"test:ana", "test:raj"}),
        )
        self.app = Application(store, {"test": Platform()}, policy, lambda: self.now)

    def do(self, who, action, *arguments, key=None, **options):
        """An argument that is a function is first called with the actor."""

        def act(actor):
            return action(actor, *_given(actor, arguments), **options)

        return asyncio.run(self.app.execute(who, key or str(uuid4()), act))

    def see(self, who, query, *arguments, **options):
        return asyncio.run(
            self.app.query(who, lambda actor: query(actor, *_given(actor, arguments), **options))
        )


def _given(actor, arguments):
    return [each(actor) if isfunction(each) else each for each in arguments]


@contextmanager
def opened(url):
    with closing(Store(url)) as store:
        yield World(store)


def fill(url):
    with opened(url) as world:
        asyncio.run(world.app.transactions.write(_enrol))
        do = world.do
        do(ANA, asking.ask, TEAM, RAIN)
        do(
            ANA,
            asking.ask,
            TEAM,
            Draft("How many?", Kind.NUMBER, minimum=0, maximum=100, tags=("secret",)),
        )
        do(
            ANA,
            asking.ask,
            TEAM,
            replace(
                RAIN,
                truth=YES.outcomes,
                set_name="Quiz",
                source="an atlas",
                hint="Look west",
                tags=("maps",),
            ),
        )
        do(ANA, asking.ask, TEAM, replace(RAIN, text="Did it snow?"))
        do(ANA, asking.ask, ANAS_OWN, replace(RAIN, text="Will I quit?"))
        do(RAJ, asking.ask, TEAM, replace(RAIN, text="Will it hail?"))
        do(ANA, asking.ask, TEAM, replace(RAIN, text="Will it post?"), post=False)
        for who, question in (
            (RAJ, OPEN),
            (RAJ, QUIZ),
            (RAJ, RESOLVED),
            (BO, RESOLVED),
            (BO, RAJS),
        ):
            do(who, answering.give_answer, question, chance(70), "my reason")
        do(ANA, resolving.resolve, RESOLVED, YES)
        do(RAJ, resolving.resolve, OPEN, YES)
        do(RAJ, reviewing.suggest, TEAM, {"text": "Will it thaw?"})
        do(RAJ, reviewing.report, OPEN, "it is vague")
        do(RAJ, editing.edit, RAJS, {"text": "Will it sleet?"}, Meaning.CHANGED)
        do(ANA, training.assign, TEAM, "Quiz")
        do(ANA, configuring.set_for_space, TEAM, "ai", "on")
        do(RAJ, course.begin, 1)
        do(RAJ, drills.begin, Bias.BASE_RATE)
        do(ANA, moderating.appoint, TEAM, account(BO))
        do(ANA, moderating.dismiss, TEAM, account(BO))
        do(BO, linking.use_code, do(RAJ, linking.new_code))
        for who, details in ((BO, {}), (ANA, {"drafts": [to_json(replace(RAIN, text="New?"))]})):
            do(who, files.receive, "past.csv", 10, "reference")
            do(who, _preview, details)
        do(ANA, _ai_answers)
        do(RAJ, groups.set_indicator, RAJS, OPEN)


def account(identity_id):
    return lambda actor: actor.tx.people.identity(identity_id)


def stored(reference):
    """The question as nobody is given it, to see what a query makes of that."""
    return lambda actor: actor.tx.questions.find(reference)


def _enrol(work):
    people = [
        Sender("test", "", name, name.title()) for name in ("ana", "raj", "bo", "eve", "root")
    ]
    enrolment.record_channel(work, team := Channel("test", "", "team", "team"))
    for sender in people:
        enrolment.admit(work, sender, None, spoke=True)
    for sender in people[:3]:
        enrolment.admit(work, sender, team, spoke=True)


def _preview(actor, details):
    [upload] = actor.tx.uploads.of(actor.person.id)
    actor.tx.uploads.move(upload, Stage.PREVIEWED, None, **details)


def _ai_answers(actor):
    tx, question = actor.tx, actor.tx.questions.find(OPEN)
    answer = tx.answers.add(
        tx.people.enrol_guest(Guest.AI, actor.now).id, question, chance(20), actor.now
    )
    opinion = Opinion(
        question.id, -1, TaskKind.FORECAST, "model", actor.now, False, 80, answer.id, chance(20)
    )
    tx.ai.add_opinion(opinion, ())


def use_cases(kind):
    """Every public function in the features' modules of that kind: actions, or queries."""
    names = (each.name for each in walk_packages(features.__path__, "bot.features."))
    modules = [import_module(name) for name in names if name.split(".")[3:4] == [kind]]
    return {
        function
        for module in modules
        for name, function in getmembers(module, isfunction)
        if function.__module__ == module.__name__ and not name.startswith("_")
    }
