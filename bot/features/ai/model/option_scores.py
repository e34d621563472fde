"""Three ways to have a model answer the bank's choice questions, and how each did."""

import random
from collections.abc import Mapping, Sequence
from contextlib import suppress
from statistics import fmean
from typing import Any

import numpy as np
from pydantic import create_model

from bot.bank import shipped
from bot.bank.records import BankQuestion
from bot.features.ai.model.prompts import Ask, Percent, request
from bot.ports.ai import FirstToken, ModelError, Request, UnreadableError
from domain.errors import Invalid
from domain.questions import Kind, letter
from scoring import option_scores
from scoring.accuracy import choice_brier_scores
from scoring.arrays import Floats
from scoring.calibration import ece

METHODS = ("stated", "option_scores", "pmi")
_STATING = "You are well calibrated. Give each option's chance of being right, in percent, as JSON."
_PICKING = "You answer quiz questions with the letter of one option, and nothing else."
_NO_QUESTION = "Which of these is it?"
_TOKENS = 16  # the fewest that some servers allow


def sample(count: int) -> list[BankQuestion]:
    """The same ones each time, so that models can be compared."""
    every = [each for each in shipped.questions() if each.kind is Kind.CHOICE and not each.retired]
    if count > len(every):
        raise Invalid(f"The bank has {len(every):,} choice questions.")
    random.Random(0).shuffle(every)
    return every[:count]


def requests(
    question: BankQuestion,
) -> tuple[Request[Any], Request[FirstToken], Request[FirstToken]]:
    options = "\n".join(f"{letter(at)}. {each}" for at, each in enumerate(question.options))
    fields: dict[str, Any] = dict.fromkeys(map(letter, range(len(question.options))), Percent)

    def picking(text: str) -> Request[FirstToken]:
        return Request(
            _PICKING, f"{text}\n{options}\nAnswer with one letter.", FirstToken, _TOKENS, 0
        )

    return (
        request(_STATING, f"{question.text}\n{options}", create_model("Stated", **fields)),
        picking(question.text),
        picking(_NO_QUESTION),
    )


class Trial:
    def __init__(self, ask: Ask) -> None:
        self._ask = ask
        self.has_scores: bool | None = None  # not known until the first question
        self._answers: dict[str, list[tuple[Floats, int]]] = {each: [] for each in METHODS}

    async def put(self, question: BankQuestion) -> None:
        (stating, *picking), truth, count = (
            requests(question),
            int(question.truth),
            len(question.options),
        )
        with suppress(UnreadableError):
            said = np.maximum(list((await self._ask(stating)).model_dump().values()), 1)
            self._answers["stated"].append((said / said.sum(), truth))
        if self.has_scores is False:
            return
        try:
            tokens = (await self._ask(picking[0])).log_probabilities
        except ModelError:
            if self.has_scores:
                raise
            tokens = {}  # it has just answered a call that did not ask for them
        self.has_scores = self.has_scores or bool(tokens)
        if (given := _by_letter(tokens, count)) is None:
            return
        self._answers["option_scores"].append((option_scores.normalised(given), truth))
        if (
            without := _by_letter((await self._ask(picking[1])).log_probabilities, count)
        ) is not None:
            self._answers["pmi"].append((option_scores.pmi(given, without), truth))

    def results(self) -> dict[str, dict[str, float | None]]:
        return {name: _scored(answers) for name, answers in self._answers.items() if answers}


def _by_letter(tokens: Mapping[str, float], count: int) -> list[float] | None:
    """A letter that is not among the likeliest tokens is taken to be as unlikely as the last."""
    found = [
        [each for token, each in tokens.items() if token.strip(" .*(") == letter(at)]
        for at in range(count)
    ]
    return (
        [float(np.logaddexp.reduce(each or [min(tokens.values())])) for each in found]
        if any(found)
        else None
    )


def _scored(answers: Sequence[tuple[Floats, int]]) -> dict[str, float | None]:
    """Options that tie for first share the credit. ECE is over every option's probability."""
    tops = [np.isclose(said, said.max()) for said, _ in answers]
    came_true = np.concatenate([np.arange(said.size) == truth for said, truth in answers])
    return {
        "answered": len(answers),
        "accuracy": fmean(
            top[truth] / top.sum() for top, (_, truth) in zip(tops, answers, strict=True)
        ),
        "brier": fmean(choice_brier_scores([said.tolist()], [truth])[0] for said, truth in answers),
        "ece": ece(np.concatenate([said for said, _ in answers]), came_true),
    }
