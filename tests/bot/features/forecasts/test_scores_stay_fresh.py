"""Whatever is done, in whatever order, the stored scores equal a fresh computation."""

from contextlib import ExitStack

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule, run_state_machine_as_test

from bot.core.context import Policy, UnitOfWork
from tests.support.in_process import in_process
from tests.support.stored_scores import checked_scores

YESNO, MULTI, NUMBER = 1, 2, 3
QUESTIONS = st.sampled_from([YESNO, MULTI, MULTI, NUMBER])
PERCENT = st.integers(0, 100)
OUTCOMES = {
    YESNO: ["yes", "no"],
    MULTI: ["a yes", "a no", "b yes", "b no", "a yes b no"],
    NUMBER: ["10", "60", "above 50"],
}


@pytest.mark.simulation
def test_stored_scores_always_equal_a_fresh_computation(database_url, databases):
    scored = set()

    class Team(RuleBasedStateMachine):
        def __init__(self):
            super().__init__()
            self.stack = ExitStack()
            self.chat = self.stack.enter_context(in_process(databases.copy(database_url)))
            self.chat.play("""
                [in #team]
                ana> /ask Will it rain? 70%
                ana> /ask Which? | EU | US kind:multi
                ana> /ask How many? closes:1w
                ana> /answer 2 60 40
                ana> /answer 3 10 20 30
            """)

        @rule(
            person=st.sampled_from(["ana", "raj", "bo"]),
            question=QUESTIONS,
            p=PERCENT,
            blank=st.booleans(),
        )
        def answer(self, person, question, p, blank):
            values = {
                YESNO: f"{p}%",
                MULTI: f"_ {p}" if blank else f"{p} 50",
                NUMBER: f"{p} {p + 5} {p + 20}",
            }
            self.chat.say(person, f"/answer #{question} {values[question]}")

        @rule(
            question=QUESTIONS, data=st.data(), known=st.sampled_from(["", "", "known:yesterday"])
        )
        def settle(self, question, data, known):
            outcome = data.draw(st.sampled_from(OUTCOMES[question]))
            said = self.chat.say("ana", f"/resolve {question} {outcome} {known}")
            if "Correct" in said[0].buttons:
                self.chat.press("ana", "Correct")

        @rule(question=QUESTIONS, command=st.sampled_from(["reopen", "unresolve", "void", "close"]))
        def take_back(self, question, command):
            self.chat.say("ana", f"/{command} {question}")

        @rule(hours=st.sampled_from([1, 24, 60]))
        def advance(self, hours):
            self.chat.wait(hours=hours)

        @invariant()
        def stored_equals_fresh(self):
            def compare(tx):
                work = UnitOfWork(tx, self.chat.rig.clock.now, Policy(), {})
                for question in tx.questions.many(list(OUTCOMES)):
                    if checked_scores(work, question):
                        scored.add(question.id)

            self.chat.rig.store.read(compare)

        def teardown(self):
            self.stack.close()

    run_state_machine_as_test(Team, settings=settings(max_examples=12, stateful_step_count=30))
    assert scored == set(OUTCOMES), "the runs never reached a score for every kind"
