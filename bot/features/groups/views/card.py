"""A group's one card and one form, and the lines that say how a question is linked."""

from collections.abc import Iterator, Mapping, Sequence

from bot.chat.parts import body, close_of, rows, title
from bot.core.context import UnitOfWork
from bot.features.forecasts.queries import results
from bot.features.forecasts.views import card, crowd, forms
from bot.features.groups.queries import links
from bot.messages import Audience, Block, Bold, Button, Command, Field, Form, Line, Reply, line
from domain.calendar import WEEKDAY_NAMES
from domain.characters import listed, shorten
from domain.display.values import show_outcomes
from domain.groups import Lattice, Members, numbers
from domain.questions import Kind, Question, letter

SAVE = "save"
_HINTS = {
    Kind.YESNO: "The chance of yes, in percent.",
    Kind.NUMBER: "Low, best guess, high.",
    Kind.DATE: "Early, best guess, late.",
}


def together(work: UnitOfWork, found: Members) -> Reply:
    """Like any shared card, it shows how many have answered, never what."""
    questions, first = found.questions, found.questions[0]
    waiting = [] if found.has_outcome else [each for each in questions if each.is_open(work.now)]
    one_close = len({each.closes_at for each in questions}) == 1 and bool(waiting)
    answered = max(results.turnout(work, each)[0] for each in questions)
    options = () if first.kind is Kind.YESNO else first.options
    blocks = body(
        line(Bold(f"#{numbers(questions)}"), " ", heading(found)),
        *(f"{letter(at)}. {text}" for at, text in enumerate(options)),
        first.details,
        first.unit and f"In {first.unit}.",
        first.source and f"Source: {first.source}",
        *(_member(work, found, each) for each in questions),
        *rules(found),
        f"Closes: {close_of(first)}." if one_close and first.closes_at else None,
        "Each closes on its date." if waiting and not one_close else None,
        line(crowd.turnout(answered), crowd.hiding(waiting[0], work.now) if waiting else ""),
        _how(waiting),
    )
    buttons = [Button("Answer", f"/answers {first.reference}")] if waiting else []
    buttons.append(Button("Details", f"/show {(waiting or questions)[0].reference}"))
    due = [
        each
        for each in questions
        if each.past_close(work.now) and not (each.resolved or each.voided)
    ]
    if not found.has_outcome:
        buttons += [
            Button(f"Resolve {each.reference}", f"/resolve {each.reference}") for each in due[:4]
        ]
    return Reply(
        blocks,
        rows(buttons),
        audience=Audience.EVERYONE,
        question_id=first.id,
        is_card=True,
        page=f"/q/{first.reference.number}",
    )


def form(found: Members, waiting: Sequence[Question], held: Mapping[int, str]) -> Form:
    """`held` has the person's own answers, by question id."""
    kind = waiting[0].kind
    fields = tuple(
        Field(
            f"q{each.id}",
            shorten(f"{each.reference} {found.label(each)}", 70),
            held.get(each.id, ""),
            _HINTS.get(kind, "A percentage for each option, in order."),
            optional=True,
            suggestions=forms.PERCENTAGES if kind is Kind.YESNO else (),
        )
        for each in waiting
    )
    options = () if kind is Kind.YESNO else waiting[0].options
    lead = (
        line(Bold(heading(found))),
        *(line(f"{letter(at)}. {text}") for at, text in enumerate(options)),
    )
    return Form(
        f"Answer #{numbers(waiting)}"[:24], f"/answers {waiting[0].reference} {SAVE}", fields, lead
    )


def heading(found: Members) -> str:
    return found.group.terms.text.replace("{level}", "…").replace("{date}", "…")


def rules(found: Members) -> Iterator[Block]:
    if lattice := found.group.terms.lattice:
        yield line(_order(lattice))
    if condition := found.condition:
        yield line("It depends on ", *title(condition, 120).spans)
        if found.group.terms.held:
            yield line(waits(found))
        elif not (condition.resolved or condition.voided):
            yield line("Only the branch that comes true is scored.")


def waits(found: Members) -> str:
    outcomes = [outcome for each in found.group.terms.held for outcome in each.outcomes]
    name = found.condition.reference if found.condition else "its condition"
    return (
        f"Outcome: {show_outcomes(outcomes, found.questions[0])}. It waits for {name}, "
        "which says which branch is scored."
    )


def notes(work: UnitOfWork, question: Question) -> Iterator[Block]:
    if found := links.group_of(work, question):
        yield from (
            rules(found) if found.condition else [line(f"One of #{numbers(found.questions)}.")]
        )
    if big := links.bigger(work, question):
        yield line(f"A sign {'against' if question.against else 'for'} ", *title(big, 120).spans)
    if series := links.series_of(work, question):
        yield line(repeats(series.terms.every) if series.terms.running else "It no longer repeats.")


def repeats(every: str) -> str:
    return f"It repeats every {every.title() if every in WEEKDAY_NAMES else every}."


def consequences(work: UnitOfWork, question: Question) -> Iterator[Block]:
    """What an outcome has done to other questions, or what it waits for."""
    found = links.group_of(work, question)
    if found and found.group.terms.held:
        yield line(waits(found))
    if found and (settled := links.settled_by(work, question)):
        names = listed((f"{each.reference} ({found.label(each)})" for each in settled), "and")
        yield line(f"That also settles {names}: {show_outcomes(question.outcomes, question)}.")
    if found and found.group.terms.lattice and not question.outcomes:
        yield line("It is unresolved again, and so is whatever followed from it.")
    for each in links.conditionals(work, question):
        if not (question.resolved or question.voided):
            yield line(f"It is unresolved again, and #{numbers(each.questions)} wait for it.")
        elif lost := [it for it in each.questions if it.voided]:
            kept = "".join(
                f"{it.reference} ({each.label(it)}) counts. "
                for it in each.questions
                if not it.voided
            )
            yield line(
                kept,
                f"Voided: {listed((f'{it.reference} ({each.label(it)})' for it in lost), 'and')}.",
            )


def _member(work: UnitOfWork, found: Members, question: Question) -> Line:
    reworded = question.text != found.group.terms.texts[found.place(question)]
    state = ""
    if question.voided:
        state = ": void"
    elif question.resolved:
        state = f": {show_outcomes(question.outcomes, question)}"
    elif question.past_close(work.now):
        state = ": closed"
    return line(
        Bold(str(question.reference)),
        " ",
        question.text if reworded else found.label(question),
        state,
    )


def _order(lattice: Lattice) -> str:
    ways = (("a higher level", lattice.level_way), ("a later date", lattice.date_way))
    said = [f"{'more' if way > 0 else 'less'} likely with {step}" for step, way in ways if way]
    return (
        f"Yes can only get {listed(said, 'and')}."
        if said
        else "They are in no order, so each stands alone."
    )


def _how(waiting: Sequence[Question]) -> Line | None:
    if len(waiting) < 2:
        return card.how_to_answer(waiting[0]) if waiting else None
    if waiting[0].kind is not Kind.YESNO:
        return line("Press Answer to give one for each.")
    blanks = " ".join(["PERCENT"] * len(waiting)) if len(waiting) < 4 else "PERCENT PERCENT …"
    return line(
        "How likely is each? Press Answer, or type ",
        Command(f"/answer {numbers(waiting)} {blanks}"),
    )
