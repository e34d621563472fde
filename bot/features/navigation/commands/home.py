"""The Home tab."""

from collections.abc import Sequence

from bot.chat import lists
from bot.chat.command import InWorker, command
from bot.chat.context import ChatContext
from bot.chat.parts import say
from bot.features.forecasts.queries import listing, reviews, rights
from bot.features.forecasts.queries.status import standings
from bot.features.forecasts.views import review, status
from bot.features.reports.queries import selection
from bot.features.training.views import day
from bot.messages import Bold, Button, Reply, line
from domain.filters import OPEN_FORECASTS, Filters
from domain.questions import Question, closing_soonest
from scoring import wording

SHOWN = 5
QUICK_IMPORTS = 1000  # with more imported answers, the worker process makes the tab


@command("home", writes=False, heavy=True, asks_first=True, secret=True)
def home(ctx: ChatContext, _arguments: str) -> list[Reply] | InWorker:
    """What awaits my answer, what I must resolve or review, and my record."""
    if not ctx.in_worker and selection.imported_count(ctx) > QUICK_IMPORTS:
        return InWorker()
    return [_to_answer(ctx), *_expected(ctx), *_to_resolve(ctx), *_to_review(ctx), _record(ctx)]


def _to_answer(ctx: ChatContext) -> Reply:
    waiting = listing.awaiting(ctx)
    buttons = [
        Button(f"Answer {each.reference}", f"/form {each.reference}") for each in waiting[:SHOWN]
    ]
    buttons += [Button("Ask a question", "/ask"), Button("All open questions", "/questions")]
    return _section(ctx, "Awaiting your answer", waiting, buttons)


def _expected(ctx: ChatContext) -> list[Reply]:
    seen = [each for each in standings(ctx, OPEN_FORECASTS) if each.crowd and each.forecasters > 1]
    heading = line(Bold("What your teams expect"), ", biggest move first")
    entries = status.entries(ctx, ctx.speaker, seen[:SHOWN])
    return [say(heading, *entries, buttons=[Button("See them all", "/status")])] if seen else []


def _to_resolve(ctx: ChatContext) -> list[Reply]:
    mine = [
        each
        for each in closing_soonest(listing.overdue(ctx))
        if each.author_id == ctx.person.id or rights.may_resolve(ctx, each)
    ]
    buttons = [
        Button(f"Resolve {each.reference}", f"/resolve {each.reference}") for each in mine[:SHOWN]
    ]
    return [_section(ctx, "For you to resolve", mine, buttons)] if mine else []


def _to_review(ctx: ChatContext) -> list[Reply]:
    waiting = reviews.pending(ctx)
    heading = [say(line(Bold(f"For you to review ({len(waiting):,})")))] if waiting else []
    return [*heading, *(review.for_moderator(ctx, each) for each in waiting[:SHOWN])]


def _record(ctx: ChatContext) -> Reply:
    record = selection.own_report(ctx, Filters())
    heading = line(Bold("Your record"), f" · {streak}" if (streak := day.streak_line(ctx)) else "")
    train = Button("Train", "/train")
    if not record.answers:
        return say(
            heading,
            "Nothing is scored yet. An answer counts once its question is resolved.",
            buttons=[train],
        )
    return say(
        heading,
        f"{wording.summary(record)}.",
        *wording.verdict_sentences(record),
        f"Advice: {wording.advice(record)}",
        buttons=[Button("My score", "/score"), Button("Leaderboard", "/leaderboard"), train],
    )


def _section(
    ctx: ChatContext, name: str, questions: Sequence[Question], buttons: list[Button]
) -> Reply:
    entries = [lists.entry(ctx, each) for each in questions[:SHOWN]] or [line("Nothing right now.")]
    return say(line(Bold(f"{name} ({len(questions):,})")), *entries, buttons=buttons)
