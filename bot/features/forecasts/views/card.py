"""A question's card: as everyone in a channel sees it, and as one person does."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain

from bot.chat.context import Viewer
from bot.chat.parts import Rows, body, close_of, rows, title, when
from bot.core import access, units
from bot.core.bank_loading import entry_of
from bot.core.context import UnitOfWork
from bot.features.forecasts.actions.answering import Recorded
from bot.features.forecasts.queries import positions, results, rounds
from bot.features.forecasts.views import crowd, extensions, reveal
from bot.messages import Audience, Block, Bold, Button, Command, Line, Reply, Span, line
from bot.text.echo import show_values
from domain.answers import Answer
from domain.characters import shorten
from domain.display.speaker import Speaker
from domain.display.values import show_bounds, show_outcomes
from domain.questions import Kind, Question, Stake, letter
from domain.spaces import SpaceKind

ONE_TAP = ((5, 10, 20, 30, 40), (50,), (60, 70, 80, 90, 95))
KINDS = {
    Kind.YESNO: "Yes or no",
    Kind.CHOICE: "Exactly one option will be right",
    Kind.ORDERED: "Exactly one option will be right, and near misses score better",
    Kind.MULTI: "Any number of options can occur",
    Kind.NUMBER: "A number",
    Kind.DATE: "A date",
}
STAKES = {Stake.VALUE: "high is good", Stake.COST: "high is bad"}
# Blanks, not figures: a figure on the card would anchor everyone's answer.
HOW = {
    Kind.YESNO: ("How likely is yes? Tap, or type", "PERCENT"),
    Kind.CHOICE: ("Tap your favourite, or give each option a percentage:", None),
    Kind.ORDERED: ("Tap your favourite, or give each option a percentage:", None),
    Kind.MULTI: ("Give each option its own percentage:", None),
    Kind.NUMBER: (
        "Give your low, best guess and high (P10, P50, P90), so that 8 times in 10 the truth "
        "is inside:",
        "LOW BEST HIGH",
    ),
    Kind.DATE: (
        "Give your early, best guess and late (P10, P50, P90), so that 8 times in 10 the truth "
        "is inside:",
        "EARLY, BEST, LATE",
    ),
}


_LEADS = {
    "fermi": "Break it into two or three things that you can guess, and multiply.",
    "update": "After you answer, you get one true clue.",
}


def shared(work: UnitOfWork, question: Question) -> Reply:
    """It shows how many have answered, never what."""
    if together := extensions.taken(extensions.group_card(work, question)):
        return together
    speaker = Speaker(work.now, question.zone)
    blocks = list(facts(work, question, speaker))
    buttons: Rows = ()
    blocks.append(
        line("The moderators here see your answer.")
        if question.training
        else _turnout(work, question)
    )
    if question.is_open(work.now):
        blocks.append(how_to_answer(question))
        buttons = answer_buttons(question)
    more = [Button("Details", f"/show {question.reference}"), *_set_up(work, question)]
    if question.in_round and not question.voided:
        more.insert(0, Button("Reveal", f"/reveal {question.reference}"))
    if question.past_close(work.now) and not (question.resolved or question.voided):
        more.append(Button("Resolve", f"/resolve {question.reference}"))
    return Reply(
        tuple(blocks),
        buttons + rows(more),
        audience=Audience.EVERYONE,
        question_id=question.id,
        is_card=True,
        page=f"/q/{question.reference.number}",
    )


def personal(viewer: Viewer, question: Question, more: Iterable[Button] = ()) -> Reply:
    """The card, with one's own answer and whatever hiding lets one see of others'."""
    position = positions.of(viewer, question)
    blocks, space, own = (
        list(facts(viewer, question, viewer.speaker)),
        position.space,
        position.held,
    )
    if (
        space.id != viewer.here.id
        and space.kind is not SpaceKind.DIRECT
        and not question.reference.bank
    ):
        blocks.append(line(f"Asked in {space.name}."))
    buttons: Rows = ()
    extra: list[Button] = []
    if question.training:
        blocks += (
            reveal.reveal(viewer, question, own) if own else _before_training(viewer, question)
        )
        extra += [] if own else _other_units(question)
    else:
        if own:
            blocks.append(
                line("Your answer: ", Bold(show_values(own.values, question, viewer.speaker)))
            )
        if not position.alone:
            blocks += crowd.lines(viewer, position)
            extra += crowd.button(position)
    if position.can_answer:
        # In a direct chat the values alone will do, and are quicker than any button.
        alone = not viewer.here.is_channel and question.reference.bank
        blocks.append(_in_short(question) if alone else how_to_answer(question))
        buttons = () if alone and question.kind.continuous else answer_buttons(question)
    chart = reveal.chart(question, own)
    page = None if question.training else f"/q/{question.reference.number}"
    return Reply(
        tuple(blocks), buttons + rows([*extra, *more]), chart, question_id=question.id, page=page
    )


def answered(viewer: Viewer, done: Recorded, more: Iterable[Button]) -> Reply:
    """A question that came with its author's answer, so there is nothing left to ask them."""
    question, answer = done.position.question, done.answer
    values, space = show_values(answer.values, question, viewer.speaker), done.position.space
    earlier = show_values(done.replaced.values, question, viewer.speaker) if done.replaced else None
    blocks = body(
        *facts(viewer, question, viewer.speaker),
        None if space.kind is SpaceKind.DIRECT else f"Asked in {space.name}.",
        line("Recorded ", Bold(values), f" on {question.reference}."),
        answer.rationale and f"Because {answer.rationale}",
        earlier and f"This replaces your earlier answer today ({earlier}).",
    )
    undo = Button("Undo", f"/undo {question.reference} {answer.id}")
    return Reply(
        blocks, rows([undo, *more, *add_reason(question, answer)]), question_id=question.id
    )


def add_reason(question: Question, answer: Answer) -> list[Button]:
    return [] if answer.rationale else [Button("Add a reason", f"/why {question.reference}")]


def author_buttons(viewer: Viewer, question: Question) -> list[Button]:
    """What the author of a new question, alone in a direct chat, may want next."""
    name = question.reference
    buttons = [*chain(*extensions.asked(viewer, question)), *_set_up(viewer, question)]
    if question.training:
        buttons.append(Button("Check the truth", f"/truth {name}"))
    if access.space_of(viewer, question).kind is SpaceKind.DIRECT:
        buttons.append(Button("Share", f"/share {name}"))
    return buttons


def led_by(reply: Reply, *blocks: Block) -> Reply:
    return replace(reply, body=(*blocks, *reply.body))


def how_to_answer(question: Question) -> Line:
    advice, blanks = HOW[question.kind]
    options = range(len(question.options))
    blanks = blanks or " ".join(
        "_" if at in question.settled and not question.training else f"{letter(at)}%"
        for at in options
    )
    return line(advice, " ", Command(f"/answer {str(question.reference).lstrip('#')} {blanks}"))


def answer_buttons(question: Question) -> Rows:
    name = question.reference
    if question.kind is Kind.YESNO and question.training and not _asks_a_chance(question):
        return ((Button("Yes", f"/pick {name} A"), Button("No", f"/pick {name} B")),)
    if question.kind is Kind.YESNO:
        return tuple(
            tuple(Button(f"{percent}%", f"/answer {name} {percent}%") for percent in row)
            for row in ONE_TAP
        )
    form = (Button("Answer", f"/form {name}"),)
    if question.kind not in (Kind.CHOICE, Kind.ORDERED):
        return (form,)
    options = enumerate(question.options)
    picks = rows(Button(shorten(text), f"/pick {name} {letter(at)}") for at, text in options)
    return picks if question.reference.bank else (*picks, form)


def facts(work: UnitOfWork, question: Question, speaker: Speaker) -> Iterator[Block]:
    yield title(question)
    yield from _options(question)
    if question.details:
        yield line(question.details)
    if question.reference.bank:
        yield from _state(work, question, speaker)
        return
    about = [KINDS[question.kind] + (f" ({question.unit})" if question.unit else "")]
    about += [within] if (within := show_bounds(question)) else []
    about += [STAKES[question.stake]] if question.stake else []
    about += ["training: it has a known truth, and you answer once"] if question.training else []
    about += [f"set {question.set_name}"] if question.set_name else []
    about += ["tagged " + ", ".join(question.tags)] if question.tags else []
    yield line(" · ".join(about))
    # A training question's source would give its truth away.
    if question.source and not question.training:
        yield line("Source: ", question.source)
    yield from chain(*extensions.link_notes(work, question))
    yield from _state(work, question, speaker)


def _asks_a_chance(question: Question) -> bool:
    """Its case is drawn at random, so there is no side to be sure of."""
    entry = entry_of(question)
    return entry is not None and entry.teaching is not None and entry.kind is Kind.YESNO


def _in_short(question: Question) -> Line:
    if _asks_a_chance(question):
        return line("How likely is it? Tap, or type a percentage.")
    if not question.kind.continuous:
        return line("Tap your answer, then how sure you are.")
    unit: list[str | Span] = (
        [] if question.unit in (None, "year") else [" in ", Bold(question.unit or "")]
    )
    large = " You can write k, million or billion." if units.is_stored_in_millions(question) else ""
    return line("Send three numbers", *unit, f": low, best guess, high (P10, P50, P90).{large}")


def _before_training(viewer: Viewer, question: Question) -> Iterator[Block]:
    if question.reference.bank and question.unit not in (None, "year") and viewer.here.is_channel:
        yield line("Unit: ", Bold(question.unit or ""))
    if (entry := entry_of(question)) and entry.form in _LEADS:
        yield line(_LEADS[entry.form])
    for notes in extensions.training_notes(viewer, question):
        yield from notes


def _other_units(question: Question) -> list[Button]:
    way, name = units.in_imperial(question), question.reference
    if way is None:
        return []
    if units.is_imperial(question):
        return [Button("Use metric", f"/units {name} metric")]
    return [Button(f"Use {way.unit}", f"/units {name} imperial")]


def _options(question: Question) -> Iterator[Block]:
    if question.kind is Kind.YESNO:
        return
    settled = {} if question.training or question.voided else question.settled
    for option, text in enumerate(question.options):
        if option not in settled:
            yield line(f"{letter(option)}. {text}")
    if settled:
        yield line(Bold("Settled"))
    for option, occurred in sorted(settled.items()):
        outcome = "occurred" if occurred else "did not occur"
        yield line(f"{letter(option)}. {question.options[option]}: {outcome}")


def _state(work: UnitOfWork, question: Question, speaker: Speaker) -> Iterator[Block]:
    known_at = question.known_at()
    if question.voided:
        yield line(Bold("Voided."), " It is not scored.")
    elif question.retired:
        yield line(Bold("Retired."), " It takes no more answers.")
    elif known_at and not question.training:
        shown = "" if question.kind is Kind.MULTI else show_outcomes(question.outcomes, question)
        outcome = f"Resolved: {shown}." if shown else "Resolved."
        yield line(Bold(outcome), " Known since ", when(known_at, speaker.zone), ".")
        yield from (line(each.details) for each in question.standing_resolutions if each.details)
    elif question.past_close(work.now):
        waiting = "" if question.training else " It awaits its outcome."
        yield line(Bold("Closed"), f": {close_of(question)}.{waiting}")
    elif question.closes_at:
        yield line(f"Closes: {close_of(question)}.")
    elif not question.training:
        yield line("Open until it is resolved.")


def _turnout(work: UnitOfWork, question: Question) -> Line:
    if question.in_round:
        said = crowd.turnout(rounds.turnout(work, question))
        return line(
            Bold(f"Round {question.round_number}. "), said, crowd.hiding(question, work.now)
        )
    count, guests = results.turnout(work, question)
    said = crowd.turnout(count)
    if guests:
        also = crowd.guests_answered(guests, too=bool(count))
        said = f"{said} {also}" if count else f"Only t{also[1:]}"
    return line(said, crowd.hiding(question, work.now))


def _set_up(work: UnitOfWork, question: Question) -> list[Button]:
    name = question.reference
    if question.training or question.resolved or question.voided:
        return []
    buttons = [Button("Change close", f"/closes {name}")]
    if (
        question.kind.continuous
        and question.stake is None
        and not results.turnout(work, question)[0]
    ):
        good, bad = (
            ("Late is good", "Late is bad")
            if question.kind is Kind.DATE
            else ("High is good", "High is bad")
        )
        buttons += [
            Button(good, f"/edit {name} stake:value"),
            Button(bad, f"/edit {name} stake:cost"),
        ]
    return buttons
