"""What a change over HTTP came to."""

from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Done:
    """It holds no figure, so it is safe to keep for a repeat."""

    numbers: Sequence[int] = ()  # of the questions
    review: int | None = None
