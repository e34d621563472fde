"""Reads what follows `/ask`."""

from datetime import datetime

from bot.text.ask_fields import Fields, options_for, read_options, read_text
from bot.text.ask_line import split_ask
from bot.text.deadlines import deadlines_in
from bot.text.lines import split_command
from bot.text.own_answer import check_own_answer, query_options, query_values, query_wording
from bot.text.plain_asking import as_keys
from bot.text.refusals import keep_working_choices, require_command_length, showing
from bot.text.wording import kind_from, opens_as_a_question
from domain.characters import storable
from domain.checks import is_yes_no, never_closes, require_fitting
from domain.display.dates import label_instant, write_instant
from domain.display.speaker import Speaker
from domain.drafts import Draft
from domain.errors import AmbiguousError, Choice, DomainError
from domain.questions import Kind, Question, Reference

_EXAMPLE = "/ask Will the beta ship? closes:2w tag:launch"
_EXAMPLES = {
    "options": "/ask Who wins the bid? | Acme | Globex | Neither kind:choice",
    "unit": "/ask How many sign-ups next month? unit:people",
    "stake": "/ask How much will the move cost? unit:$ stake:cost",
    **dict.fromkeys(("min", "max"), "/ask How many of our 40 trials convert? min:0 max:40"),
    "truth": "/ask How long is a marathon? unit:km truth:42.195",
}
_WITH_OPTIONS = {"Exactly one": Kind.CHOICE, "Any number": Kind.MULTI}
_WITHOUT_OPTIONS = {"Yes or no": Kind.YESNO, "A number": Kind.NUMBER, "A date": Kind.DATE}


def read_ask(arguments: str, speaker: Speaker) -> Draft:
    """Read `TEXT [| OPTION | OPTION ...] [key:value ...] [70%]`."""
    with showing(lambda: _EXAMPLE):
        require_command_length(arguments)
        try:
            return _read(storable(arguments).strip(), speaker)
        except DomainError as raised:
            error = keep_working_choices(
                raised, lambda command: _read(split_command(command).arguments, speaker)
            )
            error.example = _EXAMPLES.get(error.field or "")
            raise error from None


def _read(line: str, speaker: Speaker) -> Draft:
    line = as_keys(line, speaker)
    parts = split_ask(line, "/ask")
    fields = Fields(parts.keys, "/ask", speaker)
    text, options = _text_and_options(parts.body, fields)
    unit, stake, closes_at = fields.unit(), fields.stake(), fields.closes_at()
    kind = fields.kind() or _kind(line, text, options, unit, parts.own_answer)
    options = options_for(kind, options)
    require_fitting(kind, unit, stake)
    # A stand-in, so that the truth and the author's answer are read as any other would be.
    question = Question(
        0,
        Reference(0),
        0,
        None,
        text,
        kind,
        speaker.now,
        speaker.zone,
        options,
        unit,
        training="truth" in fields.keys,
    )
    if "truth" in fields.keys and closes_at:
        raise never_closes()
    question = fields.bounded(question)
    truth = fields.truth(question)
    if parts.own_answer is not None:
        check_own_answer(parts.own_answer, line, question, speaker)
    elif "text" not in fields.keys:
        query_wording(line, question, speaker)
    if "text" not in fields.keys:
        query_values(parts.keys, question, speaker)
    if options and "options" not in fields.keys:
        query_options(line, question)
    from_text = "closes" not in fields.keys and truth is None
    if from_text:
        closes_at = _close_in_text(line, text, speaker)
    return Draft(
        text=text,
        kind=kind,
        options=options,
        closes_at=closes_at,
        closes_from_text=from_text and closes_at is not None,
        unit=unit,
        tags=fields.tags(),
        set_name=fields.set_name(),
        details=fields.details(),
        hide=fields.hide(),
        hidden_until=fields.hidden_until(),
        space=fields.space(),
        truth=truth,
        source=fields.source(),
        stake=stake,
        hint=fields.hint(),
        explanation=fields.explanation(),
        own_answer=parts.own_answer,
        notes=tuple(parts.notes[:1]),
        minimum=question.minimum,
        maximum=question.maximum,
    )


def _text_and_options(body: str, fields: Fields) -> tuple[str, tuple[str, ...]]:
    text, _, typed_options = body.partition("|")
    if "text" in fields.keys:
        if text.strip():
            raise DomainError("The wording is given twice, with and without text:.", field="text")
        text = fields.keys["text"].value
    text = read_text(text)
    if not typed_options.strip(" |"):
        return text, fields.options()
    if "options" in fields.keys:
        raise DomainError(
            'Put all the options in quotes, as in options:"A | B", '
            "or leave out options: and put a | before each.",
            field="options",
        )
    return text, read_options(typed_options)


def _kind(
    line: str, text: str, options: tuple[str, ...], unit: str | None, own_answer: str | None
) -> Kind:
    if is_yes_no(options):
        return Kind.YESNO
    kind = kind_from(text)
    if unit and not opens_as_a_question(text):
        kind = Kind.NUMBER
    elif own_answer and own_answer[0] not in "pP" and not opens_as_a_question(text):
        kind = Kind.YESNO
    if not options and (kind := kind or (Kind.NUMBER if unit else None)):
        return kind
    if options:
        message = "Will exactly one of these options happen, or can any number of them?"
    else:
        message = "What kind of answer does this take? For a choice, put a | before each option."
    kinds = _WITH_OPTIONS if options else _WITHOUT_OPTIONS
    choices = [Choice(label, f"/ask {line} kind:{kind}") for label, kind in kinds.items()]
    raise AmbiguousError(message, choices=choices, field="kind")


def _close_in_text(line: str, text: str, speaker: Speaker) -> datetime | None:
    found = deadlines_in(text, speaker)
    if len(found.closes) <= 1 and not found.doubt:
        return found.closes[0] if found.closes else None
    values = {
        label_instant(at, speaker.zone, ending=True): write_instant(at, speaker.zone, ending=True)
        for at in found.closes[:6]
    }
    doubt = found.doubt or "The wording could mean more than one date."
    then = "When should this close?" if values else "Ask again with another date, or:"
    values["When it is resolved" if values else "Ask it with no close"] = "never"
    raise AmbiguousError(
        f"{doubt} {then}",
        choices=[Choice(label, f"/ask {line} closes:{value}") for label, value in values.items()],
        field="closes",
    )
