"""The changes that the API, MCP and the pages make. Each reads its input and calls an action."""

from collections.abc import Mapping
from typing import Any

from bot.core import access
from bot.core.context import Actor
from bot.features.forecasts.actions import answering, editing, resolving, reviewing
from bot.features.forecasts.queries import positions, rights
from bot.features.groups import opening
from bot.features.groups.actions import linking, repeating
from bot.features.groups.grammar import keys as link_keys
from bot.features.web import values
from bot.features.web.done import Done
from bot.features.web.reads import space_of, speaker_of
from bot.text.asking import read_ask
from bot.text.editing import moved_closes, read_changes
from bot.text.suggestions import keys_of
from domain.characters import storable
from domain.drafts import Meaning
from domain.errors import AmbiguousError, Invalid
from domain.proposals import Proposal
from domain.questions import Question, Reference


def ask(actor: Actor, keys: Mapping[str, Any]) -> Done:
    given = {name: value for name, value in keys.items() if value is not None}
    space, speaker = space_of(actor, given.pop("space", "private")), speaker_of(actor)
    line = values.key_line({"text": given.pop("text", ""), **given})
    if rights.needs_review(actor, space) and not link_keys.take(line)[0]:
        return _done(
            reviewing.suggest(actor, space.id, keys_of(line, read_ask(line, speaker), speaker))
        )
    asked, _ = opening.ask(actor, f"{line} in:{access.handle(space)}", speaker)
    return Done([each.reference.number for each in asked])


def edit(actor: Actor, number: int, keys: Mapping[str, Any]) -> Done:
    name, given = Reference(number), dict(keys)
    old, meaning = access.require(actor, name), given.pop("meaning", None)
    if not given:
        raise Invalid("Name something to change.")
    links, _ = link_keys.take(
        values.key_line(
            {each: given.pop(each) for each in ("for", "against", "every") if each in given}
        )
    )
    for key in links.values():
        if key.name == "every":
            repeating.repeat(actor, name, link_keys.every(key, "/edit"))
        else:
            big = None if key.value == "none" else link_keys.reference(key)
            linking.set_indicator(actor, name, big, against=key.name == "against")
    if not given:
        return _done(old)
    if "space" in given:
        given["in"] = access.handle(space_of(actor, given.pop("space") or "private"))
    if given.keys() & {"min", "max"} and "truth" not in given:
        rights.require_truth_known(actor, old)
    wanted = read_changes(values.key_line(given), old, speaker_of(actor))
    closes = moved_closes(old, str(wanted.get("text", old.text)), actor.now)
    try:
        done = editing.edit(actor, name, wanted, meaning and Meaning(meaning), closes)
    except AmbiguousError as error:
        raise Invalid(
            f'{error.message} Send meaning as "same" or "changed".', field="meaning"
        ) from None
    return _done(done if isinstance(done, Proposal) else done.new)


def answer(actor: Actor, number: int, given: Mapping[str, Any]) -> Done:
    position = positions.require(actor, Reference(number), to_answer=True)
    position.require_answerable()
    stated = {
        name: value for name, value in given.items() if name != "rationale" and value is not None
    }
    reason = storable(given.get("rationale") or "").strip() or None
    answering.give_answer(actor, position, values.answer(position.question, stated), reason)
    return Done([number])


def resolve(
    actor: Actor, number: int, given: Mapping[str, Any], *, only_propose: bool = False
) -> Done:
    question = access.require(actor, Reference(number))
    if question.training:
        rights.require_resolver(actor, question)
    ruling = values.ruling(
        question, given["outcome"], given.get("known"), given.get("reason"), speaker_of(actor)
    )
    return _done(
        (resolving.propose if only_propose else resolving.resolve)(
            actor, question.reference, ruling
        )
    )


def peek(actor: Actor, number: int) -> Done:
    answering.peek(actor, Reference(number))
    return Done([number])


def _done(result: Question | Proposal) -> Done:
    return (
        Done(review=result.number)
        if isinstance(result, Proposal)
        else Done([result.reference.number])
    )
