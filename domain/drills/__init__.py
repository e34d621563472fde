"""Bias drills: items made from a seed, and what an answer to one shows."""

from domain.drills.coherence import Check, Coherence, coherence_check
from domain.drills.generating import GENERATED, generate
from domain.drills.items import Bias, Domain, Hint, Intensity, Item, Prompt, Wanted
from domain.drills.marking import Mark, mark
from domain.drills.teaching import AUDIT_HINT, LESSONS

__all__ = [
    "AUDIT_HINT",
    "GENERATED",
    "LESSONS",
    "Bias",
    "Check",
    "Coherence",
    "Domain",
    "Hint",
    "Intensity",
    "Item",
    "Mark",
    "Prompt",
    "Wanted",
    "coherence_check",
    "generate",
    "mark",
]
