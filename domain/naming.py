"""What somebody is called in front of others, so that nobody passes for the AI or another guest."""

import re
import unicodedata

from domain.people import Person
from domain.spaces import Space, SpaceKind

# Cyrillic, Greek and dotless letters that look like Latin ones.
_BORROWED = str.maketrans(
    "\u0442\u03c4\u04bb\u043d\u03b7\u0435\u03b5\u0430\u03b1\u0456\u03b9\u04cf\u0131",
    "tthhheeaaiiii",
)
_LIKE_A_GUEST = re.compile(
    r"[\W_]*(a[\W_]*i[\W_]*$|the[\W_]*(a[\W_]*[il1|]|market|baseline)(?![^\W_]))"
)


def shown_name(person: Person) -> str:
    """The warning comes first, where no table cuts it off."""
    passes_for_one = not person.is_guest and looks_like_a_guest(person.name)
    return f"Human: {person.name}" if passes_for_one else person.name


def looks_like_a_guest(name: str) -> bool:
    """Sees through case, accents, invisible characters and other alphabets.

    >>> [looks_like_a_guest(each) for each in ("a.i.", "The Al", "Ai Tanaka", "Al", "Thea Ito")]
    [True, True, False, False, False]
    """
    parts = unicodedata.normalize("NFKD", name).casefold()
    seen = "".join(each for each in parts if unicodedata.category(each) not in ("Mn", "Cf"))
    return bool(_LIKE_A_GUEST.match(seen.translate(_BORROWED)))


def is_named(person: Person, space: Space) -> bool:
    """In the public space a person's name is shown only if they have said so."""
    return space.kind is not SpaceKind.PUBLIC or person.preferences.public_name or person.is_guest


def name_of(person: Person, space: Space, viewer_id: int | None) -> str:
    if is_named(person, space):
        return shown_name(person)
    return "You" if person.id == viewer_id else "Someone"
