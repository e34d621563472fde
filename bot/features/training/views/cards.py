"""The next question of a run."""

from dataclasses import replace
from difflib import get_close_matches

from bot.chat import current
from bot.chat.arguments import with_command
from bot.chat.context import Viewer
from bot.chat.parts import say
from bot.core.bank_loading import entry_of
from bot.features.forecasts.queries import positions
from bot.features.forecasts.views import card
from bot.features.training import runs
from bot.features.training.queries import sets
from bot.messages import Button, Command, Reply, line
from bot.text.filters import write_filters
from bot.text.keys import quote
from domain.characters import shorten
from domain.errors import DomainError
from domain.filters import Filters
from domain.questions import Question


def next_card(viewer: Viewer) -> Reply:
    try:
        if question := runs.next_question(viewer):
            return shown(viewer, question)
    except DomainError as error:  # the run's filters may name a space that they have left
        raise with_command(error, lambda key: f"/train {key}") from None
    typed = runs.filters_of(viewer)
    if typed != Filters():
        return _none_left(viewer, typed)
    return say(
        "No training question is left for you.",
        line("Write one in a direct chat: ", Command("/ask Is Lisbon west of Dublin? truth:yes")),
        buttons=[Button("My score", "/score"), Button("Open forecasts", "/questions")],
    )


def shown(viewer: Viewer, question: Question) -> Reply:
    awaiting = positions.of(viewer, question).can_answer
    current.show(viewer, question, awaiting=awaiting)
    return card.personal(
        viewer, question, ways_out(question) if awaiting else [Button("Next", "/more")]
    )


def ways_out(question: Question) -> list[Button]:
    name, entry = question.reference, entry_of(question)
    hint = [Button("Hint", f"/hint {name}")] if (entry or question).hint else []
    less = [Button("Less of this", f"/less {name}")] if entry else []
    return [*hint, Button("Skip", f"/skip {name}"), *less]


def _none_left(viewer: Viewer, typed: Filters) -> Reply:
    """Say which it is: a set that is done, a name that is unknown, or a topic that is used up."""
    ways = [Button("Any question", "/train"), Button("Topics", "/tags"), Button("Sets", "/sets")]
    known_sets, known_tags = (
        sets.in_reach(viewer, typed.space),
        sets.training_tags(viewer, typed.space),
    )
    for each in known_sets:
        if (
            each.name.casefold() == (typed.set_name or "").casefold()
            and each.answered == each.total
        ):
            chart = Button(
                "See its chart", f"/score {runs.filters_for(each.space_id or 0, each.name)}"
            )
            return say(f"You have finished {each.name}.", buttons=[chart, *ways])
    names = {each.name.casefold(): f"set:{quote(each.name)}" for each in known_sets}
    unknown = [each for each in typed.tags if each not in known_tags]
    unknown += (
        [typed.set_name]
        if typed.set_name and typed.set_name.casefold() not in (*names, "none")
        else []
    )
    stated = write_filters(replace(typed, space=None), viewer.speaker)
    tags = {each: f"tag:{quote(each)}" for each in known_tags}
    near = [
        keys[name]
        for word in (*unknown, " ".join(typed.words))
        for keys in (tags, names)
        for name in get_close_matches(word.casefold(), keys, n=2, cutoff=0.75)
    ]
    buttons = [*(Button(shorten(each), f"/train {each}") for each in dict.fromkeys(near)), *ways]
    if unknown:
        return say(
            f"No training question has the tag or set {shorten(unknown[0])}.",
            buttons=buttons,
            ok=False,
        )
    why = (
        "Bare words are looked for in a question's text."
        if typed.words
        else "Some may return in six months, once their figures have rested."
    )
    return say(
        "No training question is left for you" + (f" ({stated})." if stated else " there."),
        why,
        buttons=buttons,
    )
