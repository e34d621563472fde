"""Answers a second through the API beside Slack's, and a long board at ten times the people."""

import asyncio
import socket
import statistics
import time
from contextlib import closing, suppress
from dataclasses import replace
from datetime import UTC, datetime, timedelta

import aiohttp

from adapters.terminal.screen import Screen
from benchmarks import answers
from benchmarks.result import Result
from benchmarks.stage import CHANNEL_SIZE, database, running
from bot.core import enrolment
from bot.core.context import Actor, Policy, UnitOfWork
from bot.features.web import actions, changes
from bot.features.web.pages import space as pages
from bot.messages import Channel, Sender
from bot.store.database import Store, Transaction

BOARD, FEW, MANY, ROUNDS = 200, 8, 80, 5
NOW = datetime.now(UTC)


def _team(
    tx: Transaction, name: str, people: int, questions: int, at: datetime
) -> tuple[list[Actor], int, list[int]]:
    work, channel = (
        UnitOfWork(tx, at, Policy(), {Screen.name: Screen.traits}),
        Channel(Screen.name, "", name, name),
    )
    space = enrolment.record_channel(work, channel)
    work.post_checks = {space.id: None}
    senders = [
        Sender(Screen.name, "", f"{name}-{each}", f"Person {each}") for each in range(people)
    ]
    for each in senders:
        enrolment.admit(work, each, channel, spoke=True)
    actors = [work.actor(enrolment.enrol(work, each).id) for each in senders]
    asked = (
        changes.ask(actors[0], {"text": f"Will launch {each} be on time?", "space": space.id})
        for each in range(questions)
    )
    return actors, space.id, [each.numbers[0] for each in asked]


def _tokens(tx: Transaction) -> list[tuple[str, list[int]]]:
    teams = (
        _team(tx, f"team{each}", CHANNEL_SIZE, answers.QUESTIONS + 1, NOW)
        for each in range(answers.PEOPLE // CHANNEL_SIZE)
    )
    return [
        (actions.new_token(each, "")[0], numbers) for actors, _, numbers in teams for each in actors
    ]


async def _answer_all(root: str, people: list[tuple[str, list[int]]]) -> float:
    async with aiohttp.ClientSession(
        root, connector=aiohttp.TCPConnector(limit=answers.IN_FLIGHT)
    ) as http:

        async def answer(token: str, number: int) -> None:
            headers, path = (
                {"Authorization": f"Bearer {token}"},
                f"/api/v1/questions/{number}/answers",
            )
            async with http.post(path, json={"probability": 0.7}, headers=headers) as reply:
                reply.raise_for_status()

        while True:
            await asyncio.sleep(0.2)
            with suppress(aiohttp.ClientError):
                await answer(people[0][0], people[0][1][0])
                break
        await asyncio.gather(*(answer(token, numbers[0]) for token, numbers in people))
        began = time.perf_counter()
        await asyncio.gather(
            *(
                answer(token, numbers[at + 1])
                for at in range(answers.QUESTIONS)
                for token, numbers in people
            )
        )
        return len(people) * answers.QUESTIONS / (time.perf_counter() - began)


def _through_the_api() -> float:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        address = f"127.0.0.1:{probe.getsockname()[1]}"
    with database() as url:
        with closing(Store(url)) as store:
            people = store.write(_tokens)
        with running({"LISTEN": address}, "adapters.cli", "serve", url=url):
            return asyncio.run(_answer_all(f"http://{address}", people))


def _board_milliseconds(people: int) -> float:
    """Everyone has answered every question, over ten days."""

    def fill(tx: Transaction) -> tuple[int, int]:
        actors, space_id, numbers = _team(tx, "team", people, BOARD, NOW - timedelta(12))
        for at, actor in enumerate(actors):
            then = replace(actor, now=NOW - timedelta(11 - 10 * at / people))
            for number in numbers:
                changes.answer(then, number, {"probability": (at * number % 19 + 1) / 20})
        return actors[0].identity.id, space_id

    with database() as url, closing(Store(url)) as store:
        identity_id, space_id = store.write(fill)

        def draw(tx: Transaction) -> float:
            actor, began = (
                UnitOfWork(tx, NOW, Policy(), {Screen.name: Screen.traits}).actor(identity_id),
                time.perf_counter(),
            )
            if (
                sum(
                    bool(each["spark"])
                    for each in pages.board(actor, space_id, "", "available", "move", 1)["rows"]
                )
                != BOARD
            ):
                raise RuntimeError("the board lacks a history")
            return 1000 * (time.perf_counter() - began)

        return statistics.median(store.read(draw) for _ in range(ROUNDS))


def measure() -> list[Result]:
    return [
        Result(
            "Answers through the API, against Slack",
            "a second",
            _through_the_api(),
            answers.likelier("Slack", database)[0],
            1,
        ),
        Result(
            f"A board of {BOARD} questions, with {MANY} people against {FEW}",
            "ms",
            _board_milliseconds(MANY),
            _board_milliseconds(FEW),
            at_most=1.5,
        ),
    ]
