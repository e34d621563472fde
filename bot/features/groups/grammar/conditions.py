"""Turns "If we hire by 31 March, will we ship?" into its two questions."""

import re

from bot.text.conditions import condition_of, without_conditions


def split(text: str) -> tuple[str, str] | None:
    """Return the condition as a question, and the question without it.

    >>> split("If we hire by 31 March, will we ship?")
    ('Will we hire by 31 March?', 'Will we ship?')
    >>> split("Will we ship if Acme signs?")
    ('Will this happen: Acme signs?', 'Will we ship?')
    """
    said = re.fullmatch(r"if:? ([^;]+)", condition_of(text) or "", re.IGNORECASE)
    if said is None:
        return None
    rest = re.sub(r"^\W*(?:then,? )?|[ ,(]*;\)?", "", without_conditions(text), flags=re.IGNORECASE)
    # With other subjects, and with these verbs, "Will" in front would not be English.
    fits = re.match(
        r"(?:we|i|you|they) (?!(?:are|am|were|was|can|do|did|have \w+ed|\w+ed)\b|\w+n['’]t)",
        said[1],
        re.I,
    )
    return (
        f"Will {said[1]}?" if fits else f"Will this happen: {said[1]}?",
        rest[:1].upper() + rest[1:],
    )
