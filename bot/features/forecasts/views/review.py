"""The review queue, as moderators and senders see it."""

from collections.abc import Iterator

from bot.chat.context import Viewer
from bot.chat.parts import body, rows, say, title, when
from bot.core import access, roles
from bot.features.forecasts.queries import reviews
from bot.messages import Block, Bold, Button, Command, Reply, line
from domain import rulings
from domain.characters import shorten
from domain.display.values import show_outcomes
from domain.proposals import PASTED, Decision, Proposal, ProposalKind
from domain.questions import Question, letter
from domain.spaces import Space

NOUNS = {
    ProposalKind.RESOLUTION: "resolution",
    ProposalKind.QUESTION: "question",
    ProposalKind.REWORDING: "rewording",
    ProposalKind.REPORT: "report",
    ProposalKind.FEEDBACK: "feedback",
}
RESULTS = {
    Decision.APPROVED: "was approved",
    Decision.REJECTED: "was turned down",
    Decision.OVERTAKEN: "is no longer needed: the question has been dealt with",
}


def sent(viewer: Viewer, proposal: Proposal) -> Reply:
    space = reviews.require(viewer, proposal.id).space
    nobody = None if roles.moderators(viewer, space) else "It has none yet, so this may take time."
    return say(
        f"Sent to the moderators of {space.name} as review {proposal.number}. You will hear back.",
        nobody,
        *_substance(viewer, proposal),
    )


def for_moderator(viewer: Viewer, proposal: Proposal) -> Reply:
    review = reviews.require(viewer, proposal.id)
    space, sender = review.space, review.sender
    heading = line(
        Bold(f"Review {proposal.number}"), f" in {space.name}: {NOUNS[proposal.kind]} from {sender}"
    )
    return Reply(body(heading, *_substance(viewer, proposal)), rows(buttons(space, proposal)))


def buttons(space: Space, proposal: Proposal) -> list[Button]:
    which = f"{proposal.number} in:{access.handle(space)}"
    found = [
        Button(
            "Noted" if proposal.kind is ProposalKind.FEEDBACK else "Approve", f"/approve {which}"
        )
    ]
    if proposal.kind is ProposalKind.REPORT:
        found = [
            Button("Void it", f"/approve {which} void"),
            Button("Dealt with", f"/approve {which} noted"),
        ]
    found += [Button("Edit", f"/amend {which}")] if proposal.kind is ProposalKind.QUESTION else []
    found += (
        [Button("Still open", f"/reject {which} it is still open")]
        if proposal.content.quotes
        else []
    )
    return [*found, Button("Reject", f"/reject {which}")]


def result(viewer: Viewer, proposal: Proposal, why: str | None) -> Reply:
    """What the sender hears. A question that they can no longer see is not described."""
    outcome = RESULTS[proposal.state]
    if proposal.state is Decision.APPROVED and proposal.kind is ProposalKind.FEEDBACK:
        outcome = "has been read. Thank you"
    question = access.find(viewer, proposal.question_id) if proposal.question_id else None
    own_words = None if proposal.content.quotes else proposal.content.words
    words = proposal.content.keys.get("text") or own_words
    whose = "The AI's" if proposal.content.quotes else "Your"
    if proposal.content.quotes and proposal.state is Decision.OVERTAKEN:
        outcome = "is no longer needed"
    return say(
        f"{whose} {NOUNS[proposal.kind]} (review {proposal.number}) {outcome}.",
        title(question) if question else words and shorten(words, 200),
        why and f"Because {why}",
        buttons=[Button("Details", f"/show {question.reference}")] if question else [],
    )


def _substance(viewer: Viewer, proposal: Proposal) -> Iterator[Block]:
    question = access.find(viewer, proposal.question_id) if proposal.question_id else None
    if question:
        yield title(question)
    yield from particulars(viewer, proposal, question)


def particulars(viewer: Viewer, proposal: Proposal, question: Question | None) -> Iterator[Block]:
    content = proposal.content
    if question and content.outcomes and content.shape == rulings.shape(question):
        what = "Correct it to: " if rulings.clashes(question, content.outcomes) else "Outcome: "
        yield line(what, Bold(show_outcomes(content.outcomes, question)))
        if what == "Outcome: " or content.known_at:
            yield line("Known since ", when(content.known_at or proposal.made_at, viewer.zone), ".")
    for name, value in content.keys.items():
        yield line(value if name == "text" else f"{name}: {value}")
    if content.quotes:
        yield from _grounds(viewer, proposal, question)
    elif content.words:
        yield line(f"Because {content.words}" if content.outcomes else content.words)


def _grounds(viewer: Viewer, proposal: Proposal, question: Question | None) -> Iterator[Block]:
    """What the AI's resolution rests on."""
    content = proposal.content
    if question and content.known_at and content.known_at < question.opened_at:
        yield line(
            "That is before it was asked, so no answer would count. To change it: ",
            Command(f"/approve {proposal.number} known:now"),
        )
    asker = reviews.require(viewer, proposal.id).asker or "someone"
    for quote in content.quotes:
        origin = f"pasted by {asker}" if quote.origin == PASTED else quote.origin
        option = "" if quote.option is None else f"{letter(quote.option)}: "
        yield line(f"{option}“{quote.words}” ({quote.label}, {origin})")
    yield line(
        f"Its own estimate that this is true, P(True): {content.p_true}%. "
        "Each quote is in the evidence, but the evidence itself may be false."
    )
    if content.uncalibrated:
        yield line("It is uncalibrated: moderators have yet to decide on 20 of its proposals.")
