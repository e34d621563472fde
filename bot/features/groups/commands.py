"""Asking and answering linked questions in chat."""

import re
from collections.abc import Sequence
from dataclasses import replace

from bot.chat import current
from bot.chat.arguments import question_in
from bot.chat.command import Replies, command, run_as_typed
from bot.chat.context import ChatContext, Viewer
from bot.chat.parts import in_a_form, say, title
from bot.core import access
from bot.features.forecasts.actions import answering
from bot.features.forecasts.commands import ask as plain_ask
from bot.features.forecasts.queries import positions
from bot.features.forecasts.views import extensions
from bot.features.groups import opening
from bot.features.groups.actions import linking, repeating
from bot.features.groups.grammar import conditions
from bot.features.groups.grammar import keys as grammar
from bot.features.groups.queries import links
from bot.features.groups.views import beliefs, card
from bot.messages import POPUP_LENGTH, Audience, Bold, Button, Form, Reply, line
from bot.text.answers import read_answer
from bot.text.compact import with_reason
from bot.text.deadlines import deadlines_in
from bot.text.echo import show_values
from bot.text.options import split_reason
from bot.text.readings import Reading
from domain import checks
from domain.characters import plain, shorten
from domain.drafts import Draft
from domain.errors import AmbiguousError, Choice, Conflict, DomainError
from domain.groups import MOST_POSITIONS, Members, numbers
from domain.questions import YES_NO, Kind, Question, Reference

EXAMPLE = "/answer 5-6 79 45"
_RUN = re.compile(r"#?(\d{1,9})(?:[-–]#?(\d{1,9})|(?:,#?\d{1,9})+)(?::?\s+|$)")


def ask(ctx: ChatContext, arguments: str) -> list[Reply] | None:
    if not grammar.take(arguments)[0]:
        return None
    asked, draft = opening.ask(ctx, arguments, ctx.speaker, post_here=False)
    if (found := links.group_of(ctx, asked[0])) is None:
        ctx.typed_an_answer |= draft.own_answer is not None
        return plain_ask.shown(
            ctx, plain_ask.with_own_answer(ctx, asked[0], draft.own_answer), draft.notes
        )
    return [_card(ctx, found)]


def edit(ctx: ChatContext, question: Question, arguments: str) -> Reply | None:
    keys, rest = grammar.take(arguments)
    if not keys:
        return None
    key, name = next(iter(keys.values())), question.reference
    if key.name not in ("for", "against", "every"):
        raise DomainError(f"{key.name}: goes with /ask. Nothing was changed.", example="/help ask")
    if rest or len(keys) > 1:
        raise DomainError(
            f"Send {key.name}: on its own. Nothing was changed.",
            example=f"/edit {name.number} {grammar.written({key.name: key})}",
        )
    if key.name == "every":
        every = grammar.every(key, f"/edit {name}")
        repeating.repeat(ctx, name, every)
        said = (
            card.repeats(every)
            if every
            else "It no longer repeats. Those already asked stay as they are."
        )
        return say(title(question), said, audience=Audience.QUIET)
    big = None if plain(key.value) in grammar.OFF else grammar.reference(key)
    try:
        linked = linking.set_indicator(ctx, name, big, against=key.name == "against")
    except DomainError as error:
        error.choices = ()  # they are for a question that is still to be asked
        raise
    notes = (
        card.notes(ctx, linked) if big else [line("It is no longer a sign for another question.")]
    )
    buttons = [Button(f"Show {big}", f"/show {big}")] if big else []
    return say(title(linked), *notes, buttons=buttons, audience=Audience.QUIET)


def offer_branches(_viewer: Viewer, question: Question) -> list[Button]:
    fits = not (question.training or question.group_id or question.series_id) and conditions.split(
        question.text
    )
    return [Button("Ask it both ways", f"/branch {question.reference}")] if fits else []


@command("branch")
def branch(ctx: ChatContext, arguments: str) -> Reply:
    """Ask a question's condition too, and the same question for if it is not met."""
    question, _ = question_in(ctx, "/branch", arguments, like="/ask Will we ship? if:#7")
    if (parts := conditions.split(question.text)) is None:
        raise DomainError(
            f"{question.reference} has no “if” in it.", example="/ask Will we ship? if:#7"
        )
    deadlines = deadlines_in(parts[0], ctx.speaker)
    closes_at = deadlines.closes[0] if len(deadlines.closes) == 1 and not deadlines.doubt else None
    condition = Draft(parts[0], Kind.YESNO, YES_NO, closes_at, tags=question.tags)
    found = linking.add_condition(ctx, question.reference, condition, parts[1])
    assert found.condition is not None
    reply = _card(ctx, found, shared=False)
    answer = Button(f"Answer {found.condition.reference}", f"/answer {found.condition.reference}")
    return replace(reply, buttons=(*reply.buttons, (answer,)))


@command("answers", secret=True, figures=True)
def answers(ctx: ChatContext, arguments: str) -> Replies:
    """Answer a group's questions in one form, or several questions at once."""
    if run := _RUN.match(arguments):
        return _answer(
            ctx, [access.require(ctx, each) for each in _named(run)], arguments[run.end() :]
        )
    question, rest = question_in(ctx, "/answer", arguments, like=EXAMPLE)
    if (found := links.group_of(ctx, question)) is None:
        return run_as_typed(ctx, f"/answer {question.reference} {rest}")
    if rest == card.SAVE:
        return _save_form(ctx, found)
    return _answer(ctx, found.questions, rest) if rest else _form(ctx, found)


def answer(ctx: ChatContext, shown: Question | None, typed: str) -> Replies | None:
    """Take `/answer 5-6 79 45`, and values sent in reply to a group's card."""
    if shown is not None:
        found = (
            links.group_of(ctx, shown) if shown.group_id and current.is_a_shared_card(ctx) else None
        )
        if found is None:
            return None
        return _answer(ctx, found.questions, typed) if typed.strip() else _form(ctx, found)
    if (run := _RUN.match(typed)) is None:
        return None
    # 900-1100 and 1,500 are also values, for the current question.
    rest, first = typed[run.end() :], access.find(ctx, Reference(int(run[1])))
    group = links.group_of(ctx, first) if first else None
    its_own = {each.reference for each in group.questions} if group else set()
    in_group = {Reference(int(each)) for each in re.findall(r"\d+", run[0])} <= its_own
    if not rest.strip():
        waiting = current.question(ctx)
        return (
            _form(ctx, group)
            if group and in_group and not (waiting and waiting.kind.continuous)
            else None
        )
    several = re.match(r"[\d._%]+,? +[\d._]", rest)
    if not (typed[0] == "#" or (in_group and re.match(r"[\d._]", rest)) or (run[2] and several)):
        return None
    return _answer(ctx, [access.require(ctx, each) for each in _named(run)], rest)


def _card(ctx: ChatContext, found: Members, *, shared: bool = True) -> Reply:
    reply, first = card.together(ctx, found), found.questions[0]
    if shared and ctx.here.is_channel and first.space_id == ctx.here.id:
        current.show_to_channel(ctx, first)
        return reply
    current.show(ctx, first, awaiting=False)
    current.wait_for(ctx, f"/answers {first.reference}")
    return replace(reply, audience=Audience.SENDER, is_card=False, question_id=None)


def _named(run: re.Match[str]) -> list[Reference]:
    found = [int(each) for each in re.findall(r"\d+", run[0])]
    if run[2] and 0 < found[1] - found[0] < MOST_POSITIONS:
        return [Reference(each) for each in range(found[0], found[1] + 1)]
    if run[2] or len(found) > MOST_POSITIONS:
        raise DomainError(
            f"A run goes upwards, and has at most {MOST_POSITIONS} questions.", example=EXAMPLE
        )
    return [Reference(each) for each in dict.fromkeys(found)]


def _waiting(ctx: ChatContext, questions: Sequence[Question]) -> list[Question]:
    found = [each for each in questions if positions.of(ctx, each).can_answer]
    if not found:
        positions.of(ctx, questions[0]).require_answerable()
    return found


def _form(ctx: ChatContext, found: Members) -> Form:
    if found.has_outcome:
        raise Conflict(card.waits(found))
    waiting = _waiting(ctx, found.questions)
    held = ((each, positions.of(ctx, each).held) for each in waiting if ctx.incoming.can_open_form)
    return card.form(
        found,
        waiting,
        {each.id: show_values(own.values, each, ctx.speaker) for each, own in held if own},
    )


def _save_form(ctx: ChatContext, found: Members) -> list[Reply]:
    readings = []
    for question in found.questions:
        if typed := ctx.incoming.fields.get(name := f"q{question.id}", "").strip():
            try:
                reading = read_answer(typed, question, ctx.speaker)
                checks.require_answer(question, reading.values, reading.rationale)
            except DomainError as error:
                raise DomainError(in_a_form(error), field=name) from None
            readings.append((question, reading))
    return _record(ctx, readings)


def _answer(ctx: ChatContext, questions: Sequence[Question], typed: str) -> list[Reply]:
    ctx.typed_an_answer = True
    values, reason = split_reason(typed, ())
    words, waiting = (
        re.sub(r"\s+%", "%", values).replace(", ", " ").replace(";", " ").split(),
        _waiting(ctx, questions),
    )
    yes_no = all(each.kind is Kind.YESNO and not each.training for each in questions)
    if len(waiting) == 1 and (len(words) != len(questions) or not yes_no):
        return _record(ctx, [(waiting[0], read_answer(typed, waiting[0], ctx.speaker))])
    one_group = questions[0].group_id and len({each.group_id for each in questions}) == 1
    if (yes_no and len(words) == 1) or (one_group and not yes_no):
        found = links.group_of(ctx, questions[0]) if one_group else None
        raise AmbiguousError(
            "Which of them is that for?",
            choices=[
                Choice(
                    f"{each.reference} {found.label(each) if found else each.text}",
                    f"/answer {each.reference} {typed}",
                )
                for each in waiting
            ],
        )
    if not yes_no:
        raise DomainError(
            "A run is for yes/no forecasts. Answer other kinds one at a time.", example=EXAMPLE
        )
    meant = questions if len(words) == len(questions) else waiting
    if len(words) != len(meant):
        raise DomainError(
            f"#{numbers(meant)} takes {len(meant)} percentages, and that has {len(words)}. A _ "
            "skips one.",
            example=f"/answer {numbers(meant)} {' '.join(['50'] * len(meant))}",
        )
    readings = []
    for at, (question, word) in enumerate(zip(meant, words, strict=True)):
        try:
            readings += (
                [(question, read_answer(with_reason(word, reason), question, ctx.speaker))]
                if word != "_"
                else []
            )
        except AmbiguousError as error:
            whole = (
                [*words[:at], each.command.split()[2], *words[at + 1 :]] for each in error.choices
            )
            again = (
                with_reason(f"/answers {numbers(meant)} {' '.join(each)}", reason) for each in whole
            )
            choices = [
                replace(each, command=it) for each, it in zip(error.choices, again, strict=True)
            ]
            raise AmbiguousError(
                f"On {question.reference}: {error.message}", choices=choices
            ) from None
    return _record(ctx, readings)


def _record(ctx: ChatContext, readings: Sequence[tuple[Question, Reading]]) -> list[Reply]:
    if not readings:
        raise DomainError("Give an answer for at least one of them.")
    ctx.typed_an_answer, lines, short = True, [], []
    for question, reading in readings:
        answering.give_answer(ctx, question.reference, reading.values, reading.rationale)
        found, shown = (
            links.group_of(ctx, question),
            show_values(reading.values, question, ctx.speaker),
        )
        about = found.label(question) if found else shorten(question.text, 80)
        lines.append(line("Recorded ", Bold(shown), f" on {question.reference} ({about})."))
        short.append(f"{shown} on {question.reference}")
    first = readings[0][0]
    reply = say(
        *lines, buttons=[Button("Details", f"/show {first.reference}"), Button("Next", "/next")]
    )
    # One of each group is enough to find what contradicts.
    each_group = {each.group_id or -each.id: each for each, _ in readings}.values()
    clash = extensions.taken(beliefs.contradiction(ctx, each) for each in each_group)
    popup = None if clash else shorten(f"Recorded {', '.join(short)}.", POPUP_LENGTH)
    return [replace(extensions.extended(reply, [clash]), popup=popup)]
