"""Answers a second, committed durably, beside a bare echo bot on the same library."""

import statistics
import time
from contextlib import closing

import psutil

from benchmarks.result import Result
from benchmarks.stage import STAGES, Stage, database, running, until
from bot.store.database import Store
from domain.questions import Reference

PEOPLE = 200
QUESTIONS = 10  # and one more, on which the bot meets everybody before the clock starts
IN_FLIGHT = 32
ROUNDS = 3


def _answer_all(stage: Stage, questions: range) -> list[str]:
    """Keep the bot busy until everyone has answered those questions. Return the replies."""
    before, sent = len(stage.replies), 0
    for question in questions:
        for person in range(PEOPLE):
            if sent - (len(stage.replies) - before) >= IN_FLIGHT:
                until(lambda sent=sent: sent - (len(stage.replies) - before) < IN_FLIGHT)
            stage.say(person, f"/answer {stage.number(person, question)} {person % 98 + 1}")
            sent += 1
    until(lambda: len(stage.replies) - before >= sent)
    return stage.replies[before:]


def _timed(stage: Stage, pid: int) -> tuple[float, float, list[str]]:
    """Return commands a second, the bot's CPU milliseconds for each, and its replies."""
    _answer_all(stage, range(1))
    time.sleep(1)  # for the greetings that follow first words
    cpu, began = sum(psutil.Process(pid).cpu_times()[:2]), time.perf_counter()
    replies = _answer_all(stage, range(1, QUESTIONS + 1))
    seconds, cpu = time.perf_counter() - began, sum(psutil.Process(pid).cpu_times()[:2]) - cpu
    return PEOPLE * QUESTIONS / seconds, 1000 * cpu / (PEOPLE * QUESTIONS), replies


def _echo(name: str) -> tuple[float, float]:
    with STAGES[name](PEOPLE) as stage, running(stage, "benchmarks.echo", stage.platform) as bot:
        return _timed(stage, bot.pid)[:2]


def _likelier(name: str) -> tuple[float, float]:
    with STAGES[name](PEOPLE) as stage, database() as url:
        with running(stage, "benchmarks.unpaced", url=url) as bot:
            stage.ask(QUESTIONS + 1)
            rate, cpu, replies = _timed(stage, bot.pid)
        numbers = {stage.number(n, q) for n in range(PEOPLE) for q in range(1, QUESTIONS + 1)}
        confirmed, stored = sum("Recorded" in each for each in replies), _stored(url, numbers)
        if not confirmed == stored == PEOPLE * QUESTIONS:
            raise RuntimeError(f"{confirmed} answers were confirmed, and {stored} stored")
    return rate, cpu


def _stored(url: str, numbers: set[int]) -> int:
    with closing(Store(url)) as store:
        found = store.read(lambda tx: [tx.questions.locate(Reference(n)) for n in numbers])
        return store.read(lambda tx: sum(len(tx.answers.to(each[0])) for each in found if each))


def measure() -> list[Result]:
    results = []
    for name in STAGES:
        rounds = [(*_likelier(name), *_echo(name)) for _ in range(ROUNDS)]
        ours, our_cpu, theirs, their_cpu = map(statistics.median, zip(*rounds, strict=True))
        note = f"CPU for each: {our_cpu:.2f} against {their_cpu:.2f} ms"
        results.append(Result(f"/answer on {name}", "a second", ours, theirs, 0.6, note=note))
    return results
