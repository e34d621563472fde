"""Linked questions' figures side by side: branches, a lattice, a tree of signs, a series."""

from collections.abc import Iterator, Sequence
from itertools import islice

from bot.chat.context import Viewer
from bot.chat.parts import rows, say, title
from bot.core.context import UnitOfWork
from bot.features.forecasts import arrays
from bot.features.forecasts.queries import status
from bot.features.forecasts.queries.status import Standing
from bot.features.forecasts.views import extensions, history
from bot.features.forecasts.views.status import belief
from bot.features.groups.queries import beliefs, links
from bot.features.groups.queries.beliefs import Sign
from bot.features.groups.views import card
from bot.messages import Block, Bold, Button, Chart, Line, Reply, line
from domain.answers import Values, yes_chance
from domain.characters import shorten
from domain.display.dates import show_day
from domain.display.speaker import Speaker
from domain.display.values import show_outcomes, show_percent, show_summary
from domain.groups import Members, numbers
from domain.questions import Kind, Question
from domain.series import split_period
from scoring import chart_data

MOST_SIGNS = 30
MOST_GROUPS = 5


def shown(viewer: Viewer, question: Question) -> Reply | None:
    """What /show adds."""
    own, blocks, chart = links.group_of(viewer, question), list[Block](), None
    buttons: list[Button] = []
    others = [*links.splits(viewer, question), *links.conditionals(viewer, question)]
    for found in [*filter(None, [own]), *others][:MOST_GROUPS]:
        standings = [status.of(viewer, each) for each in found.questions]
        blocks.append(
            line(Bold(f"#{numbers(found.questions)}"), " ", shorten(card.heading(found), 120))
        )
        if found.condition:
            blocks += _branches(viewer.speaker, found, standings)
        else:
            blocks += [
                *(_position(viewer.speaker, found, each) for each in standings),
                *card.rules(found),
            ]
            chart = _lattice_chart(found, standings)
    if own and not own.has_outcome and sum(each.is_open(viewer.now) for each in own.questions) > 1:
        buttons.append(Button("Answer them all", f"/answers {question.reference}"))
    blocks += _tree(viewer, question)
    if question.series_id:
        chart = _series_chart(beliefs.periods(viewer, question))
    reply = Reply(tuple(blocks), rows(buttons), chart)
    return extensions.extended(reply, [contradiction(viewer, question)])


def after_status(
    work: UnitOfWork, speaker: Speaker, standings: Sequence[Standing]
) -> Iterator[Block]:
    by_id = {each.question.id: each for each in standings}
    firsts = {
        each.question.group_id: each.question
        for each in standings
        if each.crowd and each.question.group_id
    }
    groups = (links.group_of(work, each) for each in firsts.values())
    for found in islice((each for each in groups if each and each.condition), MOST_GROUPS):
        here = [by_id[each.id] for each in found.questions if each.id in by_id]
        if len(here) > 1:
            figures = side_by_side(speaker, found, [(each.question, each.crowd) for each in here])
            yield line(
                Bold(f"#{numbers(found.questions)}"),
                f" {shorten(found.group.terms.text, 120)} ",
                Bold(figures),
            )


def side_by_side(
    speaker: Speaker, found: Members, figures: Sequence[tuple[Question, Values | None]]
) -> str:
    between = ", " if figures[0][0].kind is Kind.YESNO else "; "
    return between.join(
        f"{show_summary(values, each, speaker) if values else 'no figure'} {found.label(each)}"
        for each, values in figures
    )


def contradiction(viewer: Viewer, question: Question) -> Reply | None:
    if (found := beliefs.repair(viewer, question)) is None:
        return None
    # Rounded twice, so that two which were pooled cannot fall on either side of a half.
    figures = [f"{round(round(100 * each, 5), 1):g}%" for each in found.chances]
    names = ",".join(str(each.reference.number) for each in found.questions)
    if found.clash and (group := links.group_of(viewer, question)):
        low, high = (f"{each.reference} ({group.label(each)})" for each in found.clash)
        why = f"{low} cannot be likelier than {high}."
    else:
        why = (
            f"your branches, #{numbers(found.questions[:2])}, make {found.questions[2].reference} "
            f"{show_percent(found.implied or 0)}, which is far from what you said for it."
        )
    nearest = ", ".join(
        f"{each.reference} {figure}" for each, figure in zip(found.questions, figures, strict=True)
    )
    return say(
        line(Bold("These cannot all be true: "), why),
        f"They stand as you gave them. The nearest that fit: {nearest}.",
        buttons=[Button("Use the nearest", f"/answers {names} {' '.join(figures)}")],
    )


def _branches(speaker: Speaker, found: Members, standings: Sequence[Standing]) -> Iterator[Block]:
    crowd = [(each.question, each.crowd) for each in standings]
    mine = [(each.question, each.mine) for each in standings]
    if any(values for _, values in crowd) and crowd != mine:
        yield line("Crowd: ", Bold(side_by_side(speaker, found, crowd)))
    if any(values for _, values in mine):
        yield line("You: ", Bold(side_by_side(speaker, found, mine)))
    elif not any(values for _, values in crowd):
        yield line(", ".join(f"{each.reference} {found.label(each)}" for each in found.questions))


def _position(speaker: Speaker, found: Members, each: Standing) -> Line:
    return line(
        f"{each.question.reference} {found.label(each.question)}: ", *_figure(speaker, each)
    )


def _figure(speaker: Speaker, each: Standing) -> list[str | Bold]:
    question = each.question
    if question.voided or question.resolved:
        return [
            Bold(
                "void"
                if question.voided
                else f"resolved {show_outcomes(question.outcomes, question)}"
            )
        ]
    own = (
        f" · you: {show_summary(each.mine, question, speaker)}"
        if each.mine and each.mine != each.crowd
        else ""
    )
    return [*belief(speaker, each), own]


def _tree(viewer: Viewer, question: Question) -> Iterator[Block]:
    tree = beliefs.tree(viewer, question)
    if not tree.signs:
        return
    ranked = any(each.worth is not None for each in tree.signs)
    yield line(Bold("Signs to watch"), ", the most telling first:" if ranked else ":")
    flat = list(_flattened(tree.signs, 0))
    for depth, sign in flat[:MOST_SIGNS]:
        about = sign.standing.question
        lead = (
            "\N{EM SPACE}" * depth
            + "↳ " * bool(depth)
            + ("Against: " if about.against else "For: ")
        )
        yield line(
            lead,
            *title(about, 100).spans,
            " ",
            *_figure(viewer.speaker, sign.standing),
            _worth(sign),
        )
    if len(flat) > MOST_SIGNS:
        yield line(f"…and {len(flat) - MOST_SIGNS:,} more.")
    if tree.index is not None:
        some = (
            f" It rests on {tree.counted} of the {len(tree.signs)}."
            if tree.counted < len(tree.signs)
            else ""
        )
        yield line(
            Bold(f"Index: {tree.index:.0f} of 100."),
            f" Above 50, the signs lean towards yes. It is not a probability.{some}",
        )


def _flattened(signs: Sequence[Sign], depth: int) -> Iterator[tuple[int, Sign]]:
    for each in signs:
        yield depth, each
        yield from _flattened(each.below, depth + 1)


def _worth(sign: Sign) -> str:
    if sign.worth is None:
        return ""
    whose = "the" if sign.by_crowd else "your"
    return f" · knowing it would remove {sign.worth:.0%} of {whose} doubt"


def _lattice_chart(found: Members, standings: Sequence[Standing]) -> Chart | None:
    lattice, crowd = found.group.terms.lattice, any(each.crowd for each in standings)
    chances = {
        found.place(each.question): yes_chance(each.crowd if crowd else each.mine)
        for each in standings
    }
    if lattice is None or all(each is None for each in chances.values()):
        return None
    across = lattice.dates if len(lattice.dates) > 1 else lattice.levels
    names = lattice.levels if len(lattice.dates) > 1 else ("",)
    lines = [
        (name, [chances.get(row * len(across) + at) for at in range(len(across))])
        for row, name in enumerate(names)
    ]
    title = f"#{numbers(found.questions)} {card.heading(found)}"
    data = chart_data.lattice(
        title, "The crowd's chance of yes" if crowd else "Your chance of yes", across, lines
    )
    return Chart("lattice", data, "chances.png", "The chance of each")


def _series_chart(standings: Sequence[Standing]) -> Chart | None:
    """The crowd where it may be seen, and otherwise one's own answer."""
    if len(standings) < 2:
        return None
    last, periods = standings[-1].question, []
    for each in standings:
        question, values = each.question, each.crowd or each.mine
        chance = yes_chance(values)
        said = [chance] if chance is not None else values and arrays.three_points(values)
        name = split_period(question.text)[1] or show_day(question.day(question.opened_at))
        periods.append((name.removeprefix("week of "), said or None, history.truth(question, 0)))
    if not any(said or truth is not None for _, said, truth in periods):
        return None
    what = (
        f"The chance of {'yes' if last.kind is Kind.YESNO else last.options[0]}"
        if last.options
        else "P10 to P90, and P50"
    )
    data = chart_data.periods(
        split_period(last.text)[0],
        what + (f" ({last.unit})" if last.unit else ""),
        history.scale(last),
        periods,
    )
    return Chart("periods", data, "series.png", "Forecast against actual")
