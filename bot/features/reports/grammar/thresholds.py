"""The "over 1000" or "by 31 March" that gives a number or date question two sides to decide on."""

import math
import re
from dataclasses import replace

from bot.features.reports.queries.deciding import Threshold
from bot.text.bounds import read_bound
from bot.text.compact import typed_reference
from bot.text.keys import find_keys, in_quotes
from domain.display.speaker import Speaker
from domain.display.values import show_value
from domain.errors import Choice, DomainError
from domain.questions import Kind, Question

# For each word: whether it means the high side, and whether the value itself is on that side.
_SIDES = {
    **dict.fromkeys(("over", "above", "more than", "after", "later than", ">"), (True, False)),
    **dict.fromkeys(("at least", "from", ">=", "≥"), (True, True)),
    **dict.fromkeys(("under", "below", "less than", "fewer than", "before", "<"), (False, False)),
    **dict.fromkeys(("by", "at most", "up to", "<=", "≤"), (False, True)),
}
_LEAD = re.compile(
    rf"(?:if (?:it is |it's )?)?({'|'.join(sorted(_SIDES, key=len, reverse=True))})(?![a-z]):? *",
    re.IGNORECASE,
)


def example(question: Question) -> str:
    side = "by 31 March" if question.kind is Kind.DATE else "over 1000"
    return f"/decide {typed_reference(question)} {side} | Go: 900, -700 | Wait: 0, 0"


def split(text: str, question: Question, speaker: Speaker) -> tuple[Threshold, Question, str, str]:
    """Return the threshold, the question with its two sides as options, its words and the rest."""
    if (lead := _LEAD.match(text)) is None:
        raise DomainError(
            f"Say which {'date' if question.kind is Kind.DATE else 'value'} matters. Then name "
            "each choice, with its payoff on that side and on the other.",
            example=example(question),
        )
    word, rest = lead[1].lower(), text[lead.end() :]
    typed, actions = _divide(rest)

    above, inclusive = _SIDES[word]
    # "Before June" means its first day, as min: does, and "by June" its last.
    name = "min" if above == inclusive else "max"
    try:
        value = read_bound(next(find_keys(f"{name}:{in_quotes(typed)}")), question, speaker, "")
    except DomainError as error:
        again = f"/decide {question.reference} {word}"
        raise type(error)(
            error.message.replace(f" after {name}:", "").removeprefix(f"{name}: "),
            example=example(question),
            choices=[
                Choice(each.label, f"{again} {each.label} | {actions}") for each in error.choices
            ],
        ) from None
    shown = show_value(value, question)
    if above == inclusive:  # the line falls just below the value
        whole_day = question.kind is Kind.DATE and value.is_integer()
        value = value - 1 if whole_day else math.nextafter(value, -math.inf)
    side = f"{word} {shown}"
    sides = replace(question, kind=Kind.CHOICE, options=(side, f"not {side}"))
    return Threshold(value, above), sides, f"{word} {typed}", actions


def _divide(text: str) -> tuple[str, str]:
    """The value ends at a bar or, failing that, at the word before the first choice's colon."""
    first, *others = re.split(r"[|\n]", text, maxsplit=1)
    if named := re.fullmatch(r"(.+?)[ ,:]+([^\W\d]+: .*)", first):
        return named[1], " | ".join([named[2], *others])
    return first.strip(" ,:"), "".join(others).strip()
