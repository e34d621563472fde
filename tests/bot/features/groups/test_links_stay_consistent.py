"""Whatever is done to linked questions, in whatever order, their outcomes and scores agree."""

from contextlib import ExitStack

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule, run_state_machine_as_test

from bot.core.context import Policy, UnitOfWork
from tests.support.in_process import in_process
from tests.support.stored_scores import checked_scores

# 1-4 are a lattice, 5-6 depend on 2, and 7-8 on the branch 5.
QUESTIONS = st.integers(1, 8)
IMPLIES = [(1, 2), (3, 1), (3, 2), (3, 4), (4, 2)]  # over 100 or 500, by March or June
BRANCHES = {2: (5, 6), 5: (7, 8)}


@pytest.mark.simulation
def test_no_order_of_events_breaks_a_link(database_url, databases):
    scored = set()

    class Team(RuleBasedStateMachine):
        def __init__(self):
            super().__init__()
            self.stack = ExitStack()
            self.chat = self.stack.enter_context(in_process(databases.copy(database_url)))
            self.chat.play("""
                [in #team]
                ana> /ask Will it be over {level} by {date}? levels:100, 500 dates:31 Mar, 30 Jun
                ana> /ask Will we hire? if:#2
                ana> /ask Will we move? if:#5
                raj> /answer 1-8 10 20 30 40 50 60 70 80
                [2 days pass]
            """)

        @rule(question=QUESTIONS, p=st.integers(2, 99))
        def answer(self, question, p):
            self.chat.say("bo", f"/answer #{question} {p}%")

        @rule(question=QUESTIONS, outcome=st.sampled_from(["yes", "no", "yes known:yesterday"]))
        def settle(self, question, outcome):
            if "Correct" in self.chat.say("ana", f"/resolve {question} {outcome}")[0].buttons:
                self.chat.press("ana", "Correct")

        @rule(question=QUESTIONS, command=st.sampled_from(["unresolve", "unresolve", "void"]))
        def take_back(self, question, command):
            self.chat.say("ana", f"/{command} {question}")

        @rule()
        def advance(self):
            self.chat.wait(days=1)

        @invariant()
        def links_hold(self):
            self.chat.rig.store.read(self.compare)

        def compare(self, tx):
            work = UnitOfWork(tx, self.chat.rig.clock.now, Policy(), {})
            found = {each.id: each for each in tx.questions.many(range(1, 9))}
            yes = {
                number: each.outcomes[0].option == 0
                for number, each in found.items()
                if each.resolved
            }
            for one, other in IMPLIES:
                if not (found[one].voided or found[other].voided):
                    assert yes.get(other) is True or yes.get(one) is not True
                    assert yes.get(one) is False or yes.get(other) is not False
            for condition, (if_so, if_not) in BRANCHES.items():
                true = {True: if_so, False: if_not}.get(yes.get(condition))
                assert {if_so, if_not} & yes.keys() <= {true}
                assert true is None or found[if_so + if_not - true].voided
            for question in found.values():
                if checked_scores(work, question):
                    scored.add(question.id)

        def teardown(self):
            self.stack.close()

    run_state_machine_as_test(Team, settings=settings(max_examples=15, stateful_step_count=30))
    assert scored & {5, 6, 7, 8}, "the runs never scored a branch"
