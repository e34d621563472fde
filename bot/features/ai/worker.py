"""Does what the AI was asked to, with no transaction open while the model thinks."""

import logging
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from functools import partial
from operator import attrgetter
from typing import TypeVar

from bot.chat import offers
from bot.core import access, faults
from bot.core.context import UnitOfWork
from bot.core.leases import LEASE, MOST_ATTEMPTS, RETRY, LeaseLostError, leased
from bot.core.transactions import BACKGROUND_LOOKUP_SECONDS, Mode, Transactions
from bot.features.ai.errors import SpentError
from bot.features.ai.internal import budget, correction, gating, results, tasks
from bot.features.ai.internal.budget import Payer
from bot.features.ai.model import drafting, evidence, forecasting, judging, reading
from bot.features.ai.model.prompts import MOST_TOKENS
from bot.features.ai.views import teammate as view
from bot.messages import Reply
from bot.ports.ai import Ai, ModelError, Request, Shape, UnreadableError
from bot.ports.errors import TransientError
from bot.store.engine.errors import UnavailableError
from bot.store.repositories.outbox import Notice
from domain.ai import Task, TaskKind
from domain.display.speaker import Speaker
from domain.errors import DomainError
from domain.people import AI_NAME, UTC_ZONE
from domain.questions import Lock, Question
from domain.spaces import Space

log = logging.getLogger(__name__)

T = TypeVar("T")
Finish = Callable[[UnitOfWork], Reply | Notice]

UNASKED_RETRY = timedelta(minutes=30)


class ChangedError(Exception):
    """What the model was told no longer holds, so the task starts again."""


@dataclass(frozen=True)
class TaskInputs:
    question: Question | None
    speaker: Speaker
    payer: Payer
    scored: bool = True  # or else a forecast is only shown to its asker


class AiWorker:
    def __init__(self, transactions: Transactions, ai: Ai) -> None:
        self._transactions = transactions
        self._clock = transactions.clock
        self._ai = ai

    async def do_next(self) -> bool:
        """Do one piece of work that is due. False if there is none."""
        now, names = self._clock(), list(self._transactions.platforms)
        if not await self._transactions.read(lambda work: work.tx.ai.any_due(names, now)):
            return False
        task = await self._transactions.write(
            lambda work: work.tx.ai.claim(names, now, now + LEASE)
        )
        if task is None:
            return False
        async with leased(self._transactions, attrgetter("ai"), task, attempts=task.attempts - 1):
            await self._attempt(task)
        return True

    async def _attempt(self, task: Task) -> None:
        """Nobody waits for a task that nobody asked for, so it is put off, and fails silently."""
        unasked = task.identity_id is None
        try:
            if task.attempts > MOST_ATTEMPTS:
                log.warning("AI task %s was given up", task.id)
                raise DomainError("It kept being interrupted. Please ask again.")
            await self._do(task)
        except (LeaseLostError, UnavailableError):
            raise  # if the database is away, the lease runs out and the task is taken again
        except ChangedError:
            await self._hand_back(task, self._clock())
        except TransientError:
            await self._hand_back(task, self._clock() + RETRY * task.attempts)
        except ModelError as error:
            log.warning("AI task %s failed: %s", task.id, error)
            if unasked:
                await self._hand_back(task, self._clock() + UNASKED_RETRY * task.attempts)
            else:
                await self._fail(task, f"The model failed: {error}. You can ask again.")
        except DomainError as error:
            if unasked and isinstance(error, SpentError):
                await self._hand_back(task, budget.renews_at(self._clock()), counts=False)
            else:
                await self._fail(task, error.message)
        except Exception:
            await self._fail(task, f"Sorry, something went wrong. Reference: {faults.reference()}")

    async def _do(self, task: Task) -> None:
        inputs = await self._looking(partial(_inputs, task=task), writes=False)
        store = await self._think(task, inputs)

        def finish(work: UnitOfWork) -> None:
            # In the order of a command: the question's lock comes first.
            lock = Lock.EXCLUSIVE if task.kind is TaskKind.RESOLVE else Lock.SHARED
            _require_same(inputs, _inputs(work, task, lock))
            if not work.tx.ai.finish(task):
                raise LeaseLostError
            results.tell(work, task, told := store(work))
            if isinstance(told, Reply) and task.identity_id and task.space_id is None:
                offers.note_later(work, task.identity_id, told)

        await self._looking(finish, writes=True)

    async def _think(self, task: Task, inputs: TaskInputs) -> Finish:
        question, now, model = inputs.question, self._clock(), self._ai.model
        ask = partial(self._ask, task, inputs)
        # Before a page is fetched for nothing.
        await self._transactions.read(lambda w: budget.require_room(w, inputs.payer, MOST_TOKENS))
        if task.kind is TaskKind.READ:
            line = await reading.read(ask, task.words, inputs.speaker)
            return lambda _: view.reading(line, inputs.speaker)
        if question is None:
            keys = await drafting.draft(ask, task.words, inputs.speaker)
            link = drafting.split_link(task.words)[0]
            return lambda work: view.drafted(_space_for(work, task), keys, inputs.speaker, link)
        asker_id = inputs.payer.person_id
        read = await evidence.gather(self._ai.pages, task, asker_id, question, now)
        if task.kind is TaskKind.RESOLVE:
            threshold = await self._transactions.read(partial(gating.threshold, model=model.name))
            swept = await judging.sweep(ask, question, read, now, threshold)
            return lambda work: results.sweep(work, question, model.name, swept, read, asker_id)
        if model.searches:
            read = await forecasting.search(ask, question, read, now)
        made = await forecasting.forecast(ask, question, read, now)
        if not inputs.scored:
            return lambda _: view.unscored(question, made, read.notes, inputs.speaker)
        given = made.values
        may_apply = partial(correction.may_apply, model=model.name, question=question)
        if given is not None and await self._transactions.read(may_apply):
            fit = partial(correction.corrected, model=model.name, question=question, raw=given)
            given = await self._transactions.run(Mode.WORKER, fit, owner=AI_NAME)
        return lambda work: results.forecast(work, question, model.name, made, given, read)

    async def _ask(self, task: Task, inputs: TaskInputs, request: Request[Shape]) -> Shape:
        """A space can withdraw its consent between two calls. Babble gets one more try."""

        async def call() -> Shape:
            _require_same(inputs, await self._looking(partial(_inputs, task=task), writes=False))
            return await budget.ask(self._transactions.write, self._ai, inputs.payer, request)

        with suppress(UnreadableError):
            return await call()
        return await call()

    async def _fail(self, task: Task, why: str) -> None:
        def fail(work: UnitOfWork) -> None:
            if work.tx.ai.finish(task):
                about = work.tx.questions.find(task.question_id) if task.question_id else None
                results.tell(work, task, view.failed(task, about, why))

        await self._transactions.write(fail)

    async def _hand_back(self, task: Task, due_at: datetime, *, counts: bool = True) -> None:
        attempts = task.attempts if counts else task.attempts - 1
        await self._transactions.write(
            lambda work: work.tx.ai.hand_back(task, due_at, attempts=attempts)
        )

    async def _looking(self, body: Callable[[UnitOfWork], T], *, writes: bool) -> T:
        mode = Mode.WRITE if writes else Mode.READ
        return await self._transactions.run(mode, body, seconds=BACKGROUND_LOOKUP_SECONDS)


def _inputs(work: UnitOfWork, task: Task, lock: Lock | None = None) -> TaskInputs:
    """Check again all that was checked when the task was given."""
    tx = work.tx
    if not tx.ai.tasks(id=task.id, turn=task.turn):
        raise LeaseLostError
    asker = None if task.identity_id is None else work.actor(task.identity_id, task.space_id)
    question = None
    if task.question_id is not None:
        seen = access.find(asker, task.question_id) if asker else True
        question = tx.questions.find(task.question_id, lock) if seen else None
        if question is None:
            raise DomainError("That question has gone, or you can no longer see it.")
        tasks.require_fit(work, task.kind, question)
    spaces = tasks.spaces_of(work, task, question, asker.person.id if asker else None)
    tasks.require_allowed(spaces, unasked=asker is None)
    if asker:
        budget.require(asker, spaces)
        scored = question is None or tasks.is_scored(asker, task, question)
        if question and not scored:
            tasks.require_sight(asker, question)
        return TaskInputs(
            question,
            Speaker(work.now, asker.zone, bool(asker.person.preferences.high_first)),
            tasks.payer(spaces[0], asker.identity),
            scored,
        )
    if question is None or not budget.answers_unasked(work, question, spaces[0]):
        raise DomainError("The AI is not open to that space, or to the question's author.")
    payer = tasks.unasked_payer(work, question, spaces[0])
    return TaskInputs(question, Speaker(work.now, UTC_ZONE), payer)


def _space_for(work: UnitOfWork, task: Task) -> Space | None:
    """A draft's buttons may be pressed in the direct chat, though it is for a channel."""
    space_id = drafting.split_space(task.words)[0] or task.space_id or 0
    return work.tx.spaces.many([space_id]).get(space_id)


def _require_same(before: TaskInputs, now: TaskInputs) -> None:
    if replace(before, speaker=now.speaker) != now:
        raise ChangedError
