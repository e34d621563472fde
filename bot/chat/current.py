"""The current question: the card replied to, else the last one shown to that person there."""

from dataclasses import replace
from datetime import timedelta

from bot.chat.command import takes_figures
from bot.chat.context import ChatContext, Viewer
from bot.conversation import Current, Prompt, Step
from bot.core import access
from bot.store.repositories.outbox import place
from domain.questions import Question

# For this long, a colleague's new card does not displace a question that someone is answering.
ANSWERING_TAKES = timedelta(minutes=10)
STEP_LASTS = timedelta(hours=1)
PROMPTS_KEPT = 12
PROMPT_LASTS = timedelta(days=1)  # once it has been passed over


def question(ctx: ChatContext) -> Question | None:
    wanted = question_id(ctx)
    return None if wanted is None else access.find(ctx, wanted)


def question_id(ctx: ChatContext) -> int | None:
    return replied_to(ctx) or _last_shown(ctx)


def replied_to(ctx: ChatContext) -> int | None:
    if ctx.incoming.reply_to is None:
        return None
    chat = place(ctx.here.id, None) if ctx.here.is_channel else place(None, ctx.identity.id)
    card = ctx.tx.cards.get(chat, ctx.incoming.reply_to)
    return card.question_id if card else None


def is_a_shared_card(ctx: ChatContext) -> bool:
    """The current question comes from the channel's card, and was not shown to them alone."""
    if not ctx.here.is_channel:
        return False
    if ctx.incoming.reply_to and (
        card := ctx.tx.cards.get(place(ctx.here.id, None), ctx.incoming.reply_to)
    ):
        return card.live
    own = ctx.conversation.current
    return own is None or own.question_id != _last_shown(ctx)


def show(viewer: Viewer, shown: Question, *, awaiting: bool) -> None:
    """Make a question current. A step that was waiting is dropped: a value now means an answer."""
    before = viewer.conversation.current
    earlier_id = before.question_id if before else None
    current = Current(shown.id, viewer.acted_at, awaiting, viewer.here.last_card_id, earlier_id)
    viewer.remember(current=current, step=None)


def prompt(viewer: Viewer, asked: Question, *, outcome: bool = False) -> None:
    """Note that a notice asks for a fresh answer or the outcome, which a bare reply can give."""
    others = [each for each in viewer.conversation.prompts if each.question_id != asked.id]
    viewer.remember(prompts=(*others, Prompt(asked.id, viewer.now, outcome))[-PROMPTS_KEPT:])


def note_answer(viewer: Viewer, answered: Question) -> None:
    show(viewer, answered, awaiting=False)
    viewer.remember(
        prompts=tuple(
            replace(each, passed_over=True)
            for each in viewer.conversation.prompts
            if each.question_id != answered.id and viewer.now - each.asked_at < PROMPT_LASTS
        )
    )


def show_to_channel(viewer: Viewer, shown: Question) -> None:
    if not viewer.tx.unsaved:  # a full disk need not keep a card from being shown
        viewer.tx.spaces.change(viewer.here.id, last_card_id=shown.id)
    viewer.here = replace(viewer.here, last_card_id=shown.id)
    viewer.remember(current=None, step=None)


def wait_for(viewer: Viewer, command: str) -> None:
    """Take this person's next plain message as the rest of `command`."""
    viewer.remember(step=Step(command, viewer.now))


def keep_step(viewer: Viewer) -> bool:
    """Let a step that waits for values outlast this command. False if there is none."""
    step = viewer.stored.step
    if step is None or not takes_figures(step.command):
        return False
    viewer.remember(step=step)
    return True


def waiting_step(viewer: Viewer) -> str | None:
    step = viewer.conversation.step
    return step.command if step and viewer.now - step.asked_at < STEP_LASTS else None


def _last_shown(viewer: Viewer) -> int | None:
    current, last_card_id = viewer.conversation.current, viewer.here.last_card_id
    if current is None or last_card_id is None:
        return current.question_id if current else last_card_id
    answering = current.awaiting and viewer.now - current.shown_at < ANSWERING_TAKES
    unchanged = current.last_card_id == last_card_id
    return current.question_id if answering or unchanged else last_card_id
