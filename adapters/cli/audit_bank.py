"""`likelier audit --bank N`. It stores nothing but the tokens that it spends."""

import asyncio
import json
import logging
import sys
from collections.abc import Sequence
from contextlib import closing
from datetime import UTC, datetime
from functools import partial

from rich.console import Console

from adapters.cli import ai
from adapters.cli.audit_run import confirm
from adapters.cli.logs import start_logging
from adapters.cli.score_output import table
from adapters.cli.settings import Settings
from bot.bank.records import BankQuestion
from bot.core.transactions import Transactions
from bot.features.ai.internal import budget
from bot.features.ai.model import option_scores
from bot.ports.ai import ModelError
from bot.ports.errors import SetupError
from bot.store.database import Store
from domain.errors import DomainError
from scoring.wording import counted, figure, percent


def run(settings: Settings, count: int, *, yes: bool, as_json: bool) -> None:
    start_logging(settings.secrets, logging.WARNING)
    if (teammate := ai.connect(settings)) is None:
        raise SetupError("The AI is off. Name a model in LIKELIER_AI_MODEL.")
    questions = option_scores.sample(count)
    worst = sum(
        teammate.worst_case(it) for each in questions for it in option_scores.requests(each)
    )
    confirm(
        f"This makes up to {3 * count:,} calls to {settings.ai_model}, of at most {worst:,} "
        "tokens.",
        yes=yes,
    )
    with closing(Store(settings.database_url.get_secret_value())) as store:
        transactions = Transactions(store, {}, settings.policy, lambda: datetime.now(UTC))
        trial = option_scores.Trial(
            partial(budget.ask, transactions.write, teammate, budget.Payer())
        )
        stopped = asyncio.run(_put_all(trial, questions))
    results, notes = trial.results(), [stopped] if stopped else []
    if trial.has_scores is False:
        notes.append(
            "This server gives no log-probabilities, so only stated probabilities were tried."
        )
    if as_json:
        print(
            json.dumps(
                {
                    "model": settings.ai_model,
                    "questions": count,
                    "methods": results,
                    "notes": notes,
                },
                indent=2,
            )
        )
    else:
        rows = [
            (
                name,
                f"{each['answered']:,}",
                percent(each["accuracy"] or 0),
                figure(each["brier"] or 0, 3),
                figure(each["ece"] or 0, 3),
            )
            for name, each in results.items()
        ]
        console = Console(markup=False, highlight=False)
        console.print(f"{settings.ai_model}, on {counted(count, 'choice question')} of the bank:")
        console.print(
            table(("Method", "Answered", "Accuracy", "Brier", "ECE"), rows, words=0),
            *notes,
            sep="\n",
        )
    if stopped:
        sys.exit(1)


async def _put_all(trial: option_scores.Trial, questions: Sequence[BankQuestion]) -> str | None:
    """Return why it stopped early, if it did. What has been paid for is still reported."""
    for done, each in enumerate(questions):
        try:
            await trial.put(each)
        except (ModelError, DomainError) as error:
            return f"Stopped after {counted(done, 'question')}: {str(error).rstrip('.')}."
        if 10 * (done + 1) // len(questions) > 10 * done // len(questions):
            print(f"{done + 1:,} of {len(questions):,} questions", file=sys.stderr, flush=True)
    return None
