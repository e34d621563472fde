"""The settings that items are told in. All are invented; generators supply the numbers.

A story's `detail` makes it vivid, and must never be evidence about the answer.
"""

from collections.abc import Mapping, Sequence
from typing import TypeVar

from domain.drills.items import Domain

_Story = TypeVar("_Story")


def pick(stories: Mapping[Domain, Sequence[_Story]], domain: Domain, seed: int) -> _Story:
    return stories[domain][seed % len(stories[domain])]
