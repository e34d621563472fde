"""Asks what an `/ask` line with linking keys describes, for any front end."""

import re
from collections.abc import Mapping
from dataclasses import replace
from datetime import timedelta

from bot.core import access
from bot.core.context import Actor
from bot.features.baseline import actions as baseline
from bot.features.forecasts import changes
from bot.features.forecasts.actions import asking
from bot.features.groups.actions import linking, repeating
from bot.features.groups.grammar import keys as grammar
from bot.features.groups.grammar import lattices
from bot.text.asking import read_ask
from bot.text.keys import Key
from domain.display.speaker import Speaker
from domain.drafts import Draft
from domain.errors import DomainError
from domain.questions import Question, Reference
from domain.spaces import Space


def ask(
    actor: Actor, line: str, speaker: Speaker, *, post_here: bool = True
) -> tuple[list[Question], Draft]:
    """Without `post_here`, the caller shows the card if it belongs in the actor's own chat."""
    keys, rest = grammar.take(line)
    ways = [name for name in (*grammar.LINKS, "every") if name in keys]
    ways += [name for name in grammar.LISTS if name in keys][:1]
    if len(ways) > 1:
        raise DomainError(f"{ways[0]}: and {ways[1]}: cannot be given together.", field=ways[1])
    if (stray := keys.keys() & {"higher", "later"}) and not keys.keys() & set(grammar.LISTS):
        raise DomainError(f"{min(stray)}: goes with levels: or dates:.", example=lattices.EXAMPLE)
    every = grammar.every(keys["every"], "/ask") if "every" in keys else None
    lasts = None
    if every or "dates" in keys:
        closes, rest = grammar.take(rest, ["closes"], ["closes"])
        if closes and not every:
            raise DomainError("Each closes on its own date, so leave out closes:.", field="closes")
        lasts = grammar.length(closes["closes"]) if closes else None
        keys |= closes
    draft = _draft(actor, rest, keys, speaker, closing=not every and "dates" not in keys)
    space = access.space_named(actor, draft.space or "here")
    post = post_here or space.id != actor.here.id
    try:
        asked = _open(actor, space, draft, keys, speaker, every, lasts, post=post)
    except DomainError as error:
        rest = grammar.take(line, ["in"])[1]
        error.choices = tuple(
            replace(each, command=f"/ask {rest} {each.command}")
            if each.command.startswith("in:")
            else each
            for each in error.choices
        )
        raise
    for each in asked if "history" in keys else ():
        baseline.give_history(actor, each.reference, grammar.history(keys["history"], speaker))
    return asked, draft


def _open(
    actor: Actor,
    space: Space,
    draft: Draft,
    keys: Mapping[str, Key],
    speaker: Speaker,
    every: str | None,
    lasts: timedelta | None,
    *,
    post: bool,
) -> list[Question]:
    if every:
        return [repeating.start(actor, space.id, draft, every, lasts, post=post)]
    if keys.keys() & {"if", *grammar.LISTS} and draft.own_answer:
        raise DomainError("That makes several questions. Ask first, and then answer each.")
    if "if" in keys:
        return linking.ask_branches(
            actor, space.id, draft, grammar.reference(keys["if"]), post=post
        ).questions
    if keys.keys() & set(grammar.LISTS):
        lattice, labels = lattices.read(keys, draft.text, speaker)
        return linking.ask_lattice(actor, space.id, draft, lattice, labels, post=post).questions
    sign = keys.get("for") or keys.get("against")
    if sign:
        linking.space_to_ask_in(actor, space.id, draft)
    question = asking.ask(actor, space.id, draft, post=post)
    if sign:
        question = linking.set_indicator(
            actor, question.reference, grammar.reference(sign), against=sign.name == "against"
        )
    return [question]


def _draft(
    actor: Actor, rest: str, keys: Mapping[str, Key], speaker: Speaker, *, closing: bool
) -> Draft:
    if "if" in keys and re.fullmatch(r"#\d{1,9}", rest):
        same = access.require(actor, Reference(int(rest[1:])))
        if same.training:
            raise DomainError("A training question stands alone, and is asked once.")
        fields = {name: getattr(same, name) for name in changes.FIELDS.values()}
        return Draft(**fields, space=access.handle(access.space_of(actor, same)))
    try:
        return read_ask(rest if closing else f"closes:never {rest}", speaker)
    except DomainError as error:
        error.choices = tuple(
            replace(
                each,
                command=(
                    f"{each.command.replace('/ask closes:never', '/ask')} {grammar.written(keys)}"
                ),
            )
            if each.command.startswith("/ask ")
            else each
            for each in error.choices
        )
        raise
