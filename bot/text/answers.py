"""Reads an answer to a question of any kind."""

import re
from dataclasses import replace
from itertools import islice

from bot.text import spoken
from bot.text.compact import answer_command, example_answer, with_reason
from bot.text.options import split_reason
from bot.text.points import read_points
from bot.text.probabilities import read_probabilities
from bot.text.readings import Reading, attempts
from bot.text.refusals import require_command_length, showing
from domain import limits
from domain.characters import plain, storable
from domain.display.speaker import Speaker
from domain.errors import AmbiguousError, Choice, DomainError
from domain.questions import Kind, Question

# Where words follow a value, and might be a rationale that lacks its `because`.
_WORDS_FOLLOW = re.compile(r"(?<=\S)[\s,;.:(–—-]++(?=[^\W\d_]\S*+\s++[^\W\d_])")
_WANTED = {
    Kind.YESNO: "a probability from 0 to 100",
    Kind.NUMBER: "a low, a best guess and a high number (P10, P50 and P90)",
    Kind.DATE: "an early, a best guess and a late date (P10, P50 and P90)",
}


def read_answer(text: str, question: Question, speaker: Speaker) -> Reading:
    """Read the values, and any `because ...`, that follow a question's number."""
    with showing(lambda: example_answer(question, speaker)):
        require_command_length(text)
        typed, rationale = split_reason(storable(text), question.options)
        limits.require_length("A rationale", rationale or "", limits.RATIONALE)
        try:
            return replace(_read_values(typed, question, speaker), rationale=rationale)
        except DomainError as error:
            error.choices = tuple(
                Choice(each.label, with_reason(each.command, rationale)) for each in error.choices
            )
            if not error.choices and rationale is None:
                error.choices = _as_rationale(typed, question, speaker)
            raise


def _read_values(text: str, question: Question, speaker: Speaker) -> Reading:
    words = plain(text)
    if not words:
        wanted = _WANTED.get(question.kind, "a probability for each option")
        raise DomainError(f"{question.reference} needs {wanted}.")
    continuous = question.kind.continuous
    read = read_points if continuous else read_probabilities
    try:
        return read(words, question, speaker)
    except DomainError as error:
        # Only now, since a unit or an option may have a number word in it.
        typed = spoken.as_typed(words) if continuous else spoken.in_figures(words)
        if typed == words or (isinstance(error, AmbiguousError) and ";" not in typed):
            raise
        try:
            return read(typed, question, speaker)
        except AmbiguousError:
            raise
        except DomainError as second:
            raise (second if continuous and not error.choices else error) from None


def _as_rationale(text: str, question: Question, speaker: Speaker) -> tuple[Choice, ...]:
    """Offer `70 the vendor signed` as 70, with a rationale."""
    results, _ = attempts(
        lambda cut: (_read_values(text[: cut.start()], question, speaker), text[cut.end() :]),
        islice(_WORDS_FOLLOW.finditer(text), 8),
    )
    if not results or len(results[-1][1]) > limits.RATIONALE:
        return ()
    reading, rationale = results[-1]
    command = answer_command(reading.values, question, speaker, rationale.strip())
    return (Choice("Keep the words as my reason", command),)
