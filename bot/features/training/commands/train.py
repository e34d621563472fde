"""Training, and what there is to train on."""

from collections.abc import Callable, Sequence

from bot.chat import lists
from bot.chat.arguments import question_in
from bot.chat.command import Menu, Topic, command
from bot.chat.context import ChatContext
from bot.chat.parts import body, rows
from bot.features.training import runs
from bot.features.training.queries import practice, sets
from bot.features.training.views import cards as view
from bot.messages import Bold, Button, Manner, Reply, line
from bot.text.filters import read_filters
from bot.text.keys import quote
from domain.characters import shorten
from domain.errors import DomainError
from domain.filters import Filters, Type
from domain.training import Progress


@command(
    "train",
    topic=Topic.ANSWERING,
    usage="[words] [key:value ...]",
    examples=("/train", "/train kind:number tag:history", "/train set:Starter"),
    menu=Menu.DIRECT,
    slack=("train",),
    secret=True,
)
def train(ctx: ChatContext, arguments: str) -> Reply:
    """Answer a training question, and see its truth at once.

    Answer from your head: a question that you look up teaches you nothing about how far to
    trust yourself. It takes the filters of /questions, which hold until your next /train.
    """
    filters = read_filters(arguments, ctx.speaker, "/train", dated=False).filters
    if filters.type is Type.FORECAST:
        raise DomainError("/train is for questions with a known truth.", example="/next")
    runs.begin(ctx, arguments)
    return view.next_card(ctx)


@command("more", secret=True)
def more(ctx: ChatContext, _arguments: str) -> Reply:
    """Go on with the training that one was doing."""
    return view.next_card(ctx)


@command("practise", secret=True)
def practise(ctx: ChatContext, arguments: str) -> Reply:
    """Show one question with a tag, and leave the run as it was."""
    question = practice.next_question(ctx, Filters(tags=(arguments,)))
    return view.shown(ctx, question) if question else view.next_card(ctx)


@command("units", secret=True)
def switch_units(ctx: ChatContext, arguments: str) -> Reply:
    """Switch between metric and imperial, and show a question again."""
    ctx.prefer(imperial=arguments.endswith("imperial"))
    question, _ = question_in(ctx, "/show", arguments, like="/settings units:imperial")
    return view.shown(ctx, question)


@command("tags", topic=Topic.ANSWERING, examples=("/tags",), writes=False, secret=True)
def tags(ctx: ChatContext, arguments: str) -> Reply:
    """List the topics, with how many of each you have answered."""
    page = _page(ctx, "/tags", arguments)
    found, trainable = sets.tags(ctx), sets.training_tags(ctx)

    def opens(tag: Progress) -> str:
        return f"/{'train' if tag.name in trainable else 'questions'} tag:{quote(tag.name)}"

    return _list("Tags", "/tags", found, page, opens)


@command("sets", topic=Topic.ANSWERING, examples=("/sets",), writes=False, secret=True)
def list_sets(ctx: ChatContext, arguments: str) -> Reply:
    """List the training sets, with how far you are through each."""
    page = _page(ctx, "/sets", arguments)

    def opens(each: Progress) -> str:
        command = "/score" if each.answered == each.total else "/train"
        return f"{command} {runs.filters_for(each.space_id or 0, each.name)}"

    return _list("Sets", "/sets", sets.in_reach(ctx), page, opens)


def _page(ctx: ChatContext, name: str, arguments: str) -> str | None:
    query = read_filters(arguments, ctx.speaker, name, dated=False, extra=["page"])
    if query.filters != Filters():
        raise DomainError(f"{name} lists them all, and takes no filters.", example=name)
    return query.extra.get("page")


def _list(
    heading: str,
    name: str,
    found: Sequence[Progress],
    page: str | None,
    opens: Callable[[Progress], str],
) -> Reply:
    number = lists.page_number(page, len(found), name)
    shown = found[(number - 1) * lists.PAGE : number * lists.PAGE]
    where = f", page {number} of {lists.pages(len(found))}" if len(found) > lists.PAGE else ""
    return Reply(
        body(
            line(
                Bold(heading), f"{where}. You have answered:" if found else ": there are none yet."
            ),
            *(f"• {each.name}: {each.answered:,} of {each.total:,}" for each in shown),
        ),
        rows(Button(shorten(each.name), opens(each)) for each in shown)
        + rows(lists.pager(name, number, len(found))),
        manner=Manner.REPLACE if page else Manner.NEW,
    )
