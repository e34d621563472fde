"""A question's page, its form, and the presenter's view of its round."""

from collections.abc import Mapping, Sequence
from datetime import date

from bot.core import access, roles
from bot.core.context import Actor
from bot.features.forecasts import arrays
from bot.features.forecasts.actions import answering, revealing
from bot.features.forecasts.queries import positions, rights, rounds, status
from bot.features.forecasts.question_json import state
from bot.features.forecasts.views import card, crowd, doubts, reveal
from bot.features.forecasts.views.own_score import own_score
from bot.features.forecasts.views.status import belief
from bot.features.groups.queries import links
from bot.features.groups.views import beliefs
from bot.features.web.done import Done
from bot.features.web.pages import plots
from bot.features.web.pages.frame import Page, framed, viewer_of
from bot.features.web.reads import speaker_of
from bot.messages import line
from bot.text import answer_fields
from bot.text.echo import show_values
from domain import checks
from domain.answers import Points, Values
from domain.calendar import day_and_time
from domain.characters import storable
from domain.display.dates import show_day
from domain.display.numbers import significant, write_number
from domain.display.speaker import Speaker
from domain.display.values import show_plainly
from domain.errors import AmbiguousError, Conflict, Invalid
from domain.hiding import Sight
from domain.positions import Position
from domain.questions import Kind, Question, Reference

MOST_REASONS, MOST_BARS = 20, 60


def page(actor: Actor, number: int) -> Page:
    viewer, speaker = viewer_of(actor), speaker_of(actor)
    position = positions.require(actor, Reference(number))
    question, standing = position.question, status.of(actor, position.question, by_day=True)
    option, said = (
        plots.followed(question, standing.crowd or standing.mine),
        positions.history(actor, question),
    )
    reasons = [each for each in said if each.answer.rationale][-MOST_REASONS:]
    ended = min(
        each
        for each in (actor.now, question.known_at(), question.voided_at, question.closes_at)
        if each
    )
    series: dict[str, Sequence[tuple[date, Values | None]]] = {
        "crowd": []
        if position.alone
        else [(each.day, arrays.as_values(question, each.figures)) for each in standing.days],
        "own": [(each.day, each.values) for each in position.own],
    }
    dots = [
        (each.answer.day, each.answer.values, f"{each.name}: {each.answer.rationale}")
        for each in reasons
    ]
    linked, own = beliefs.shown(viewer, question), position.held
    result = (
        reveal.reveal(viewer, question, own)
        if question.training and own
        else own_score(viewer, question)
    )
    group = links.group_of(actor, question)
    return framed(
        actor,
        position.space,
        number=number,
        question=question,
        state=state(question, actor.now),
        facts=list(card.facts(viewer, question, speaker))[1:],
        belief=None
        if position.alone or question.training
        else line(*belief(speaker, standing, show_plainly)),
        turnout=crowd.turnout(standing.forecasters),
        may_peek=standing.sight is Sight.BEHIND_BUTTON,
        mine=own and show_values(own.values, question, speaker),
        result=list(result),
        history=None
        if question.training
        else plots.over_time(question, series, dots, option, question.day(ended)),
        reasons=[
            (
                each.name,
                show_day(each.answer.day),
                show_plainly(each.answer.values, question, speaker),
                each.answer.rationale,
            )
            for each in reasons
        ],
        bars=plots.bars(
            question, _everyone(actor, position, said, standing.crowd), option, speaker
        ),
        linked=linked.body if linked else (),
        related=_related(actor, question),
        linked_plot=linked and linked.chart and plots.of_group(linked.chart),
        can_answer=position.can_answer
        and not position.is_final
        and not (group and group.has_outcome),
        fields=_fields(question, own.values if own else None, speaker),
        can_resolve=not (question.training or question.resolved or question.voided),
        may_resolve=rights.may_resolve(actor, question),
        has_round=position.space.is_channel
        and not question.training
        and (question.round_number or question.is_open(actor.now)),
    )


def answer(actor: Actor, number: int, fields: Mapping[str, str]) -> Done:
    """A doubtful answer raises a question back, until `sure` comes with it."""
    position, speaker = (
        positions.require(actor, Reference(number), to_answer=True),
        speaker_of(actor),
    )
    position.require_answerable()
    typed = {name: storable(value).strip() for name, value in fields.items() if name}
    reading = answer_fields.read_fields(typed, position.question, speaker, auto_fill=False)
    checks.require_within_bounds(position.question, reading.values)
    if not typed.get("sure"):
        figures = " ".join(value for name, value in typed.items() if name.startswith("p"))
        try:
            doubts.confirm_answer(viewer_of(actor), position.question, reading, figures)
        except AmbiguousError as doubt:
            raise Invalid(f"{doubt.message} Save again to keep it.", field="sure") from None
    answering.give_answer(actor, position, reading.values, reading.rationale)
    return Done([number])


def presenter(actor: Actor, number: int) -> Page:
    """It goes on a screen, so it holds only what the whole channel may see."""
    question = access.require(actor, Reference(number))
    space, speaker, drawn, talk = access.space_of(actor, question), speaker_of(actor), None, None
    if question.training or not space.is_channel:
        raise Conflict("A round is for a forecast question in a channel.")
    if found := rounds.result(actor, question):
        option = plots.followed(question, found[1].now)
        people = sorted(found[0], key=lambda each: plots.points(each.now, option)[1:2])
        rows = [
            ("Crowd", "crowd", found[1].now),
            *((each.name, "other", each.now) for each in people[:MOST_BARS]),
        ]
        drawn = plots.bars(question, rows, option, speaker)
        if people[0].now != people[-1].now:
            talk = (
                f"{people[-1].name} is highest and {people[0].name} is lowest. Will you each say "
                "why?"
            )
    runs = roles.moderates(actor, space) or (
        question.asked_as_round and question.author_id == actor.person.id
    )
    return framed(
        actor,
        space,
        number=number,
        question=question,
        answered=rounds.turnout(actor, question),
        how=card.how_to_answer(question),
        bars=drawn,
        talk=talk,
        runs=runs and question.is_open(actor.now),
    )


def run_round(actor: Actor, number: int, *, start: bool) -> Done:
    if start:
        revealing.start_round(actor, Reference(number))
    else:
        revealing.reveal(actor, [Reference(number)])
    return Done([number])


def _related(actor: Actor, question: Question) -> list[int]:
    groups = [
        *filter(None, [links.group_of(actor, question)]),
        *links.splits(actor, question),
        *links.conditionals(actor, question),
    ]
    found = [
        *(it for each in groups for it in (each.condition, *each.questions)),
        *links.signs(actor, question),
        links.bigger(actor, question),
    ]
    return sorted({each.reference.number for each in found if each and each.id != question.id})


def _everyone(
    actor: Actor, position: Position, said: Sequence[positions.Named], figure: Values | None
) -> list[tuple[str, str, Values]]:
    if position.alone or figure is None:
        return []
    seen, option = positions.crowd(actor, position), plots.followed(position.question, figure)
    # Those who are not named all have one id, so the crowd's own list tells them apart.
    last = {each.answer.person_id: each for each in said if each.answer.person_id}
    people = [*last.values(), *(each for each in seen.named if not each.answer.person_id)][
        -MOST_BARS:
    ]
    rows = [
        (
            each.name,
            "own"
            if each.answer.person_id == actor.person.id
            else "guest"
            if each.is_guest
            else "other",
            each.answer.values,
        )
        for each in people
    ]
    return [
        ("Crowd", "crowd", figure),
        *sorted(rows, key=lambda row: plots.points(row[2], option)[1:2]),
    ]


def _fields(
    question: Question, held: Values | None, speaker: Speaker
) -> list[tuple[str, str, str]]:
    """A name, a label and what they now hold."""
    if (
        isinstance(held, Points)
        and (three := arrays.three_points(held))
        and held.levels != arrays.CROWD_LEVELS
    ):
        held = Points(arrays.CROWD_LEVELS, tuple(three))
    if question.kind.continuous:
        words = (
            ("Early", "Best guess", "Late")
            if question.kind is Kind.DATE
            else ("Low", "Best guess", "High")
        )
        pairs = zip(held.levels, held.values, strict=True) if isinstance(held, Points) else ()
        values = {
            f"{float(100 * level):g}": str(day_and_time(value)[0])
            if question.kind is Kind.DATE
            else write_number(significant(value, 12))
            for level, value in pairs
        }
        return [
            (f"p{level}", f"{word} (P{level})", values.get(level, ""))
            for level, word in zip(answer_fields.USUAL_LEVELS, words, strict=True)
        ]
    written = answer_fields.write_fields(held, question, speaker) if held else {}
    options = [0] if question.kind is Kind.YESNO else answer_fields.open_options(question)
    names = (
        (
            answer_fields.option_field(at),
            "Chance of yes" if question.kind is Kind.YESNO else question.options[at],
        )
        for at in options
    )
    return [(name, label, written.get(name, "")) for name, label in names]
