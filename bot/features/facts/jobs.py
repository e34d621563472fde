"""Each week, the few most doubted truths go to review. Nothing is voided, and nobody is named."""

from collections import defaultdict, deque
from collections.abc import Sequence
from datetime import UTC, datetime, time, timedelta
from functools import partial
from itertools import islice, zip_longest

import numpy as np

from bot.core.context import UnitOfWork
from bot.core.jobs import Step, before, job
from bot.features.forecasts.internal import queue
from bot.store.repositories.jobs import Job
from domain.answers import Points, Probabilities, Values
from domain.people import Guest
from domain.proposals import Content, ProposalKind
from scoring import label_weights
from scoring.arrays import Floats

SEARCH, REPORT = "doubt-facts", "doubted-fact"
ANSWERS_READ = 200_000
FEWEST_PEOPLE, A_WEEK = 5, 3
RIGHT_UNDER = 0.5
# Most people's ranges are too narrow, so it takes nearly all of them, on one side.
FEWEST_RANGES, MISSED_BY = 10, 0.9
Doubts = list[tuple[int, str]]  # a question's id, and why


def plan(work: UnitOfWork) -> None:
    today = work.now.astimezone(UTC).date()
    monday = today + timedelta(7 - today.weekday())
    work.tx.jobs.add(SEARCH, 0, str(monday), datetime.combine(monday, time(9), UTC))


@before(SEARCH, needed=lambda *_: True)
def search(work: UnitOfWork, due: Job) -> Sequence[Step]:
    return [partial(_keep, due=due, doubts=doubted(work))]


@job(SEARCH)
def searched(work: UnitOfWork, _due: Job) -> None:
    plan(work)


@job(REPORT, keep_key=True)
def report(work: UnitOfWork, due: Job) -> None:
    """Its key is kept, so a truth that a moderator has looked at is never sent again."""
    sender = work.tx.people.enrol_guest(Guest.BASELINE, work.now)
    content = Content(f"Its truth may be wrong, so please check its source. {due.details['why']}")
    queue.submit(
        work, sender.id, work.tx.spaces.public(), ProposalKind.REPORT, content, due.subject_id
    )


def doubted(work: UnitOfWork) -> Doubts:
    """The worst first, taking choices and ranges in turn."""
    given: dict[int, list[Values]] = defaultdict(list)
    for each in work.tx.training.latest_bank_answers(ANSWERS_READ):
        given[each.question_id].append(each.values)
    on_truth, missed = dict[int, Floats](), list[tuple[float, int, str]]()
    for question in work.tx.questions.many(
        [key for key, said in given.items() if len(said) >= FEWEST_PEOPLE]
    ):
        said, truth = given[question.id], question.outcomes[0]
        if truth.value is None:
            on_truth[question.id] = np.array(
                [
                    float(each.each[truth.option or 0] or 0)
                    for each in said
                    if isinstance(each, Probabilities)
                ]
            )
            continue
        ranges = [each.values for each in said if isinstance(each, Points) and len(each.values) > 1]
        count = max(
            sum(each[-1] < truth.value for each in ranges),
            sum(each[0] > truth.value for each in ranges),
        )
        if len(ranges) >= FEWEST_RANGES and count >= MISSED_BY * len(ranges):
            missed.append(
                (
                    -count / len(ranges),
                    question.id,
                    f"{count} of {len(ranges)} ranges missed it on the same side.",
                )
            )
    chances = label_weights.chances_right(list(on_truth.values())) if on_truth else np.zeros(0)
    choices = [
        (key, f"{on_truth[key].size} people gave it {on_truth[key].mean():.0%} on average.")
        for chance, key in sorted(zip(chances, on_truth, strict=True))
        if chance < RIGHT_UNDER
    ]
    return [
        each
        for pair in zip_longest(choices, [it[1:] for it in sorted(missed)])
        for each in pair
        if each
    ]


def _keep(work: UnitOfWork, due: Job, doubts: Doubts) -> None:
    # A step may be run again, and must not then send three more.
    if doubts and work.tx.receipts.add(f"{SEARCH}:{due.id}", work.now):
        new = (key for key, why in doubts if work.tx.jobs.add(REPORT, key, "", work.now, why=why))
        deque(islice(new, A_WEEK), maxlen=0)
