"""The author's own answer on an `/ask` line, and values that may have been meant as one."""

import re
from collections.abc import Callable, Iterable
from dataclasses import replace
from fractions import Fraction

from bot.text import trailing_values
from bot.text.answers import read_answer
from bot.text.ask_line import OWN_ANSWER
from bot.text.bounds import require_within
from bot.text.compact import answer_command, with_reason
from bot.text.keys import Key, in_quotes, quote
from bot.text.readings import Reading, attempts
from bot.text.unknown_keys import KEEP, LEAVE_OUT
from domain.answers import Points
from domain.bounds import firm
from domain.characters import cite
from domain.display.numbers import rounded_decimal
from domain.display.speaker import Speaker
from domain.display.values import show_points
from domain.errors import AmbiguousError, Choice, DomainError
from domain.questions import Kind, Question

_KEYS_THAT_RUN_ON = ("unit", "set", "tag", "details", "source", "hint", "explanation")


def check_own_answer(typed: str, line: str, question: Question, speaker: Speaker) -> None:
    """Refuse, before the question is made, an answer that it would not take."""
    if question.training:
        raise DomainError(f"You know this question's truth, so leave out your {cite(typed)}.")
    if question.kind is not Kind.YESNO and not (question.kind.continuous and typed[0] in "pP"):
        raise DomainError(
            f"{cite(typed)} would be your own answer, and only a yes/no question takes a "
            "percentage here. Ask without it, then answer."
        )
    try:
        values = read_answer(typed, question, speaker).values
    except AmbiguousError as error:
        choices = _as_own(typed, question, speaker, lambda words: _swapped(line, typed, words))
        raise AmbiguousError(error.message, choices=choices) from None
    except DomainError as error:
        raise DomainError(error.message) from None
    if isinstance(values, Points):
        require_within("Part of your answer", values.values, question, speaker)


def query_wording(line: str, question: Question, speaker: Speaker) -> None:
    """Ask about values that end the wording, which would otherwise go on the card."""
    text = question.text
    start = trailing_values.values_start(text, question.kind)
    if start is None or text not in line:
        return
    typed, wording = text[start:].strip(), _as_a_question(text[:start])
    # Any word of the wording can serve as a unit, so the tail must not vouch for itself.
    question = replace(question, text=wording)
    spellings = _spellings(typed) if question.kind is Kind.DATE else [typed]
    fits = any(_readings(each, question, speaker) for each in spellings)
    if not fits and not trailing_values.looks_like_an_answer(typed, question.kind):
        return
    choices = _offers(
        typed, question, speaker, lambda words: _swapped(line, text, f"{wording} {words}")
    )
    raise AmbiguousError(
        f"Is {cite(typed)} your own answer, or part of the question?"
        + " As an answer it does not fit here, so give one once it is asked." * (not choices),
        choices=[
            *(choices or [Choice(LEAVE_OUT, _swapped(line, text, wording))]),
            Choice(KEEP, _swapped(line, text, f"text:{in_quotes(text)}")),
        ],
        field="text",
    )


def query_values(keys: Iterable[Key], question: Question, speaker: Speaker) -> None:
    """Ask about `unit:people 10 20 30`, since an unquoted value runs on."""
    for key in keys:
        if key.name in _KEYS_THAT_RUN_ON and not key.quoted:
            start = trailing_values.values_after_a_key(key.value, prose=key.name != "unit")
            if start is not None and (question.kind is Kind.NUMBER or key.name == "tag"):
                raise _after_a_key(key, start, question, speaker)


def query_options(line: str, question: Question) -> None:
    """Ask about `| Acme 60% | Globex 40%`, which would show everyone the author's view."""
    typed = re.search(r"\s*\|\s*".join(["", *map(_any_spacing, question.options)]), line)
    bare = trailing_values.chances_in(question.options) if typed else None
    if typed is None or bare is None:
        return
    kept = f" options:{in_quotes(' | '.join(question.options))}"
    raise AmbiguousError(
        "Are those figures your own answer? If so, leave them out and answer once it is asked.",
        choices=[
            Choice("Leave them out", _swapped(line, typed[0], " | ".join(["", *bare]))),
            Choice("Keep them in the options", _swapped(line, typed[0], kept)),
        ],
        field="text",
    )


def _any_spacing(option: str) -> str:
    return r"\s+".join(map(re.escape, option.split()))


def _after_a_key(key: Key, start: int, question: Question, speaker: Speaker) -> AmbiguousError:
    value, typed, text = key.value[:start].strip(), key.value[start:].strip(), question.text
    line = key.with_value(value)
    choices = _offers(
        typed,
        replace(question, unit=value) if key.name == "unit" else question,
        speaker,
        lambda words: _swapped(line, text, f"{_as_a_question(text)} {words}"),
    )
    kept = key.replaced(f"{key.name}:{in_quotes(key.value)}")
    return AmbiguousError(
        f"Is {cite(typed)} your own answer, or part of the {key.name}?",
        choices=[
            *(choices or [Choice(LEAVE_OUT, f"/ask {line}")]),
            Choice(f"Part of the {key.name}", f"/ask {kept}"),
        ],
        field="text",
    )


def _spellings(typed: str) -> list[str]:
    return [each for each in (typed, trailing_values.bare_values(typed)) if each]


def _offers(
    typed: str, question: Question, speaker: Speaker, command: Callable[[str], str]
) -> list[Choice]:
    """Return the ways to take it as an answer. A question with no unit gets the answer's."""
    for words in _spellings(typed):
        if choices := _as_own(words, question, speaker, command):
            return choices
    unit = trailing_values.unit_in(typed)
    if question.kind is not Kind.NUMBER or question.unit or not unit:
        return []
    measured = replace(question, unit=unit)
    return _offers(typed, measured, speaker, lambda words: f"{command(words)} unit:{quote(unit)}")


def _readings(typed: str, question: Question, speaker: Speaker) -> list[Reading]:
    try:
        return [read_answer(typed, question, speaker)]
    except AmbiguousError as error:
        meanings = [choice.command.split(maxsplit=2)[2] for choice in error.choices]
        return attempts(lambda words: read_answer(words, question, speaker), meanings)[0]
    except DomainError:
        return []


def _as_own(
    typed: str, question: Question, speaker: Speaker, command: Callable[[str], str]
) -> list[Choice]:
    """Return a choice for each reading, written in a form that `/ask` takes as an answer."""
    if question.training:
        return []
    choices = []
    for reading in _readings(typed, question, speaker):
        values = reading.values
        if isinstance(values, Points):
            if not firm(question).holds(*values.values):
                continue
            words = answer_command(values, question, speaker).split(maxsplit=2)[2]
            shown = show_points(values, question, speaker, unit=False)
            shown = re.sub(r"P[\d.]+ ", "", shown) if len(shown) > 27 else shown
        elif question.kind is Kind.YESNO:
            words = shown = f"{rounded_decimal((values.each[0] or Fraction(0)) * 100, 4)}%"
        else:
            continue
        if OWN_ANSWER.fullmatch(words):
            label = f"My answer is {shown}" if len(shown) <= 27 else shown
            choices.append(Choice(label, command(with_reason(words, reading.rationale))))
    return choices


def _as_a_question(text: str) -> str:
    text = text.strip()
    return text if trailing_values.AFTER_THE_MARK.search(text) else f"{text.rstrip(' ,;:.-–—')}?"


def _swapped(line: str, old: str, new: str) -> str:
    return f"/ask {line.replace(old, new, 1)}"
