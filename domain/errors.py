"""Refusals and questions back: what the bot says instead of guessing."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum


class Assent(StrEnum):
    """The typed word that stands for a choice."""

    YES = "yes"
    ONLY_YES = "only yes"  # for what cannot be undone, which "ok" is too slight for
    NO = "no"


@dataclass(frozen=True)
class Choice:
    """A way forward, shown as a button.

    `command` is a whole one, or a key such as `in:~5` to add to the one that was refused.
    """

    label: str
    command: str
    assent: Assent | None = None


class DomainError(Exception):
    """Names what was wrong. Nothing is stored.

    `example` is a command that would work. It is kept apart from the message because
    platforms spell commands differently. `field` names the form field at fault.
    """

    code = "invalid"

    def __init__(
        self,
        message: str,
        *,
        example: str | None = None,
        choices: Iterable[Choice] = (),
        field: str | None = None,
    ) -> None:
        super().__init__(message)
        self.message = message
        self.example = example
        self.choices = tuple(choices)
        self.field = field


class Invalid(DomainError):
    """A value that cannot be stored. `field` names it."""


class NotFound(DomainError):
    """The same for what does not exist and for what this person may not see."""

    code = "not_found"


class Forbidden(DomainError):
    """This person may not do that."""

    code = "forbidden"


class Conflict(DomainError):
    """It cannot be done as things now stand."""

    code = "conflict"


class Unauthorised(DomainError):
    """It is not known who asks."""

    code = "unauthorised"


class TooFast(DomainError):
    code = "too_fast"


class AmbiguousError(DomainError):
    """The input has several readings; `choices` holds one command for each."""

    code = "ambiguous"
