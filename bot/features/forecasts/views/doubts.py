"""Asking whether a doubtful answer or outcome was meant."""

from dataclasses import replace

from bot.chat.context import Viewer
from bot.features.forecasts import typo_checks
from bot.features.forecasts.queries import rights
from bot.text.compact import answer_command, outcome_words, with_reason
from bot.text.conditions import condition_of
from bot.text.echo import show_values
from bot.text.keys import quote
from bot.text.readings import Reading
from domain.answers import Points, Values
from domain.display.dates import write_instant
from domain.display.values import show_outcomes
from domain.errors import AmbiguousError, Assent, Choice, DomainError
from domain.questions import Question
from domain.resolutions import Ruling


def confirm_answer(viewer: Viewer, question: Question, reading: Reading, typed: str) -> None:
    """Raise a question back if the values can hardly be meant."""
    values, speaker = reading.values, viewer.speaker
    doubt = typo_checks.about_answer(viewer, question, values, typed)
    if doubt is None or not isinstance(values, Points):
        return

    def confirming(which: Values) -> str:
        command = answer_command(which, question, speaker, reading.rationale)
        return command.replace("/answer", "/sure", 1)

    meant = [replace(values, values=each) for each in doubt.meant]
    final = " A training answer cannot be undone." if question.training else ""
    raise AmbiguousError(
        f"I read {show_values(values, question, speaker)}. {doubt.reason}{final}",
        choices=[
            *(Choice(show_values(each, question, speaker), confirming(each)) for each in meant),
            Choice("Keep it", confirming(values), Assent.YES),
            Choice("Type it again", f"/answer {question.reference}", Assent.NO),
        ],
    )


def confirm_ruling(viewer: Viewer, question: Question, ruling: Ruling, typed: str) -> None:
    """Raise a question back if the outcome, or its known time, can hardly be meant."""
    doubt = typo_checks.about_ruling(viewer, question, ruling, typed)
    if doubt is None:
        return
    name = question.reference

    def choice(label: str, command: str, which: Ruling) -> Choice:
        return Choice(label, f"{command} {name} {ruling_words(viewer, question, which)}")

    def shown(which: Ruling) -> str:
        return show_outcomes(which.outcomes, question)

    meant = [
        replace(ruling, outcomes=(replace(ruling.outcomes[0], value=value),))
        for (value,) in doubt.meant
    ]
    choices = [choice(shown(each), "/met", each) for each in meant]
    if ruling.known_at and ruling.known_at < question.opened_at:
        choices.append(choice("Known from now", "/met", replace(ruling, known_at=None)))
    raise AmbiguousError(
        f"I read the outcome of {name} as {shown(ruling)}. {doubt.reason}",
        choices=[
            *choices,
            replace(choice("Keep it", "/certain", ruling), assent=Assent.YES),
            Choice("Type it again", f"/resolve {name}", Assent.NO),
        ],
    )


def confirm_condition(viewer: Viewer, question: Question, ruling: Ruling) -> None:
    """Raise a question back on a conditional question, where "no" may be about the condition."""
    if condition := open_condition(question):
        name, outcome = question.reference, show_outcomes(ruling.outcomes, question)
        met = f"/met {name} {ruling_words(viewer, question, ruling)}"
        raise AmbiguousError(
            f"{name} has a condition: “{condition}”. Was that met? "
            "If it was not, nobody is scored.",
            choices=[
                Choice(f"Condition met: {outcome}", met, Assent.YES),
                unmet_condition(viewer, question),
            ],
        )


def open_condition(question: Question) -> str | None:
    """The condition in a question's wording, until an outcome has shown that it was met."""
    return (
        None
        if question.training or question.outcomes or question.group_id
        else condition_of(question.text)
    )


def unmet_condition(viewer: Viewer, question: Question) -> Choice:
    """Only a moderator voids, so anyone else's word goes to them."""
    command = "/void" if rights.may_void(viewer, question) else "/report"
    reason = "because its condition was not met"
    return Choice("Condition not met", f"{command} {question.reference} {reason}", Assent.NO)


def ruling_words(viewer: Viewer, question: Question, ruling: Ruling) -> str:
    """What follows `/resolve 42` to give this ruling."""
    words = outcome_words(ruling.outcomes, question, viewer.speaker)
    if ruling.known_at:
        words += f" known:{quote(write_instant(ruling.known_at, viewer.zone, ending=False))}"
    return with_reason(words, ruling.details)


def require_direct_for_truth(viewer: Viewer) -> None:
    if viewer.here.is_channel:
        raise DomainError(
            "A truth is taken only in a direct chat with me, so that nobody sees it. "
            "Ask there, and add in: with this channel's name.",
            example="/ask How tall is the Eiffel Tower? unit:m truth:330 in:team",
        )
