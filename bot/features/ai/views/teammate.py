"""What is said about the AI's work."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from bot.chat.context import Viewer
from bot.chat.parts import example, say, title
from bot.core import access, roles
from bot.features.ai import queries
from bot.features.ai.errors import NotAllowedError
from bot.features.ai.model.forecasting import Forecast
from bot.features.ai.queries import AiForecast
from bot.features.forecasts.queries import positions
from bot.features.forecasts.views import crowd, previews, review
from bot.features.forecasts.views.card import KINDS
from bot.messages import Audience, Block, Bold, Button, Reply, line
from bot.text.answer_fields import open_options
from bot.text.asking import read_ask
from bot.text.suggestions import write_keys
from domain.ai import Task, TaskKind
from domain.characters import listed, shorten
from domain.display.dates import show_close
from domain.display.speaker import Speaker
from domain.display.values import show_summary
from domain.errors import Assent
from domain.proposals import Proposal
from domain.questions import YES_NO, Kind, Question, letter
from domain.spaces import Space, SpaceKind
from scoring.wording import counted

HOW_TO_TURN_ON = (
    "The AI is off. To turn it on, whoever runs me installs the extra ai, names a model in "
    "LIKELIER_AI_MODEL and restarts me. Everything else works without it."
)
_DECLINES = "The AI declines to forecast this, as it has too little to go on."
_DOING = {
    TaskKind.DRAFT: "drafting a question",
    TaskKind.READ: "reading that",
    TaskKind.FORECAST: "thinking about {}",
    TaskKind.RESOLVE: "reading the evidence on {}",
}


def off() -> Reply:
    return say(HOW_TO_TURN_ON, audience=Audience.QUIET)


def not_allowed(viewer: Viewer, error: NotAllowedError, typed: str) -> Reply:
    """A moderator's one press allows it and carries on with what was `typed`."""
    if not roles.moderates(viewer, error.space):
        how = "One of its moderators can allow it."
        return say(
            error.message, how, example("/settings ai:on"), audience=Audience.QUIET, ok=False
        )
    return say(
        error.message,
        f"If you allow it, its questions, their sources and what is typed for the AI go to the "
        f"model {viewer.policy.ai_model} on request. Nobody's answers do.",
        buttons=[
            Button(
                "Allow the AI", f"/allow_ai {access.handle(error.space)} {typed}", assent=Assent.YES
            )
        ],
        ok=False,
    )


def started(viewer: Viewer, task: Task, question: Question | None) -> Reply:
    doing = _DOING[task.kind].format(question.reference if question else "")
    quotable = question and queries.may_be_quoted(viewer, task, question)
    return say(
        f"The AI is {doing}. I will tell you when it is done.",
        "It may quote what you pasted to whoever can see the question." if quotable else None,
    )


def failed(task: Task, about: Question | None, why: str) -> Reply:
    name = about.reference if about else "that" if task.kind is TaskKind.READ else "a question"
    return say(f"The AI could not {task.kind} {name}. {why} Nothing was saved.", ok=False)


def drafted(space: Space | None, keys: Mapping[str, str], speaker: Speaker, link: str) -> Reply:
    """`link` is a key such as `for:#1`, or empty."""
    draft, written = read_ask(write_keys(keys), speaker), write_keys(keys)
    written += f" in:{access.handle(space)}" if space else ""
    whose = "" if space is None or space.kind is SpaceKind.DIRECT else f" for {space.name}"
    options = () if draft.kind is Kind.YESNO else draft.options
    return say(
        f"A draft by the AI{whose}. Nothing is asked yet.",
        line(Bold(draft.text)),
        *(f"{letter(at)}. {text}" for at, text in enumerate(options)),
        draft.details,
        f"A sign {link.replace(':', ' ')}." if link else None,
        KINDS[draft.kind] + (f" ({draft.unit})" if draft.unit else ""),
        f"Closes: {show_close(draft.closes_at, speaker.zone)}." if draft.closes_at else None,
        buttons=[
            Button("Ask it", f"/ask {written} {link}".strip(), assent=Assent.YES),
            Button("Another", f"/draft {link}") if link else Button("Edit", f"/redraft {written}"),
        ],
    )


def reading(keys: str | None, speaker: Speaker) -> Reply:
    if keys is None:
        like = example("/ask 70% I finish the thesis by June")
        return say("The AI found no prediction in that either.", like, ok=False)
    preview = previews.preview(speaker, [(keys, read_ask(keys, speaker))])
    return replace(preview, body=(line("This is the AI's reading, so check it."), *preview.body))


def forecast(viewer: Viewer, question: Question, made: AiForecast, notes: Sequence[str]) -> Reply:
    name = question.reference
    answer, knows = made.answer, _knows(made.knows)
    if made.declined:
        return say(
            title(question),
            _DECLINES,
            knows,
            *notes,
            example(f"/ai forecast {name.number} EVIDENCE"),
        )
    sight, details = positions.of(viewer, question).sight(), Button("Details", f"/show {name}")
    if answer is None:
        return say(
            title(question),
            f"The AI has answered. {crowd.why_hidden(question, sight)}",
            *notes,
            buttons=[*crowd.button(positions.of(viewer, question)), details],
        )
    raw = made.raw
    return say(
        title(question),
        line("The AI says: ", Bold(show_summary(answer.values, question, viewer.speaker))),
        f"Because {answer.rationale}" if answer.rationale else None,
        f"Its record corrected that from {show_summary(raw, question, viewer.speaker)}."
        if raw
        else None,
        knows,
        *notes,
        buttons=[details],
    )


def unscored(question: Question, made: Forecast, notes: Sequence[str], speaker: Speaker) -> Reply:
    if made.values is None:
        return say(title(question), _DECLINES, _knows(made.knows), *notes)
    return say(
        title(question),
        line("On your evidence the AI says: ", Bold(show_summary(made.values, question, speaker))),
        f"Because {made.rationale}" if made.rationale else None,
        _knows(made.knows),
        *notes,
        "This is for you alone. Only a moderator's evidence counts in its scored forecast.",
    )


def _knows(percent: int | None) -> str:
    return f"Its chance of knowing enough to say, P(IK): {percent}%."


def swept(
    viewer: Viewer,
    question: Question,
    proposals: Sequence[Proposal],
    notes: Sequence[str],
    *,
    read: bool,
    unsure: bool,
) -> Reply:
    if unsure:
        notes = [
            "The AI is not sure enough of some outcomes to propose them, and has told the "
            "moderators.",
            *notes,
        ]
    if proposals or unsure:
        return say(title(question), *_proposed(viewer, question, proposals), *notes)
    why = "it found nothing that settles it" if read else "it has no evidence to read"
    return say(
        title(question),
        f"The AI declines to resolve this, as {why}. It stays open.",
        *notes,
        None if read else example(f"/ai resolve {question.reference.number} EVIDENCE"),
    )


def cannot_tell(question: Question, unsure: Sequence[tuple[int | None, Sequence[int]]]) -> Reply:
    name, lines, buttons = question.reference, [], []
    for option, candidates in unsure:
        names, lead = (question.options, "") if option is None else (YES_NO, f"{letter(option)} ")
        between = listed(
            (names[at] if at < len(names) else "still open" for at in candidates), "and"
        )
        about = "" if option is None else f"On {question.options[option]}, "
        lines.append(f"{about}{'the' if about else 'The'} AI cannot tell apart: {between}.")
        for at in (each for each in candidates if each < len(names)):
            typed = lead + (names[at].lower() if names == YES_NO else letter(at))
            buttons.append(Button(shorten(lead + names[at]), f"/resolve {name} {typed}"))
    buttons.append(Button("Still open", f"/still_open {name}"))
    return say(
        title(question),
        *lines,
        "It proposes nothing for that. What you say teaches it when to speak.",
        buttons=buttons,
    )


def record(found: queries.SweepRecord) -> str:
    right = (
        f" Its proposals were right {found.right:,} of {counted(found.proposed, 'time')}."
        if found.proposed
        else ""
    )
    if not found.calibrated:
        return (
            f"On outcomes it is uncalibrated, with {found.decisions} of the 20 decisions that it "
            f"needs.{right}"
        )
    return (
        f"On outcomes it asked for help {found.asked:,} of {counted(found.gated, 'time')}.{right}"
    )


def _proposed(viewer: Viewer, question: Question, proposals: Sequence[Proposal]) -> Iterator[Block]:
    # A moderator is sent each review anyway, with its buttons.
    told = viewer.person.id in roles.moderators(viewer, access.space_of(viewer, question))
    for each in proposals:
        yield line(f"The AI's proposal awaits a moderator as review {each.number}.")
        yield from () if told else review.particulars(viewer, each, question)
    decided = {outcome.option for each in proposals for outcome in each.content.outcomes}
    left = [letter(at) for at in open_options(question) if at not in decided]
    if question.kind is Kind.MULTI and left:
        yield line(f"Left open: {', '.join(left)}.")
