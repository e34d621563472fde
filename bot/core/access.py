"""The one rule of who sees a question or a space."""

from collections.abc import Iterable, Sequence
from datetime import timedelta

from bot.core import units
from bot.core.context import Actor, UnitOfWork
from bot.core.lookups import StaleMembership, StalePrivacy, UncheckedChannel
from domain.errors import (
    AmbiguousError,
    Choice,
    Conflict,
    Forbidden,
    Invalid,
    NotFound,
)
from domain.hiding import without_truth
from domain.people import Identity
from domain.questions import Lock, Question, Reference
from domain.spaces import Space, SpaceKind

# Buttons name a space by its id after this mark, as two can share a name.
SPACE_MARK = "~"
# In a large workspace, only the busiest channels are asked about each time. The platform tells
# of those who join the rest, which are asked about now and then in case that news was missed.
MOST_UNSEEN = 40
QUIET_CHECKED_EVERY = timedelta(days=7)


def find(actor: Actor, wanted: Reference | int, lock: Lock | None = None) -> Question | None:
    """Return a question, by reference or by id, if this person may see it.

    With the exclusive lock it is about to be changed, so it comes just as it is stored.
    """
    question = actor.tx.questions.find(wanted, lock)
    if question is None or not belongs(actor, space := space_of(actor, question)):
        return None
    note_looking(actor, question, space)
    if lock is Lock.EXCLUSIVE:
        return question
    answered = question.training and bool(actor.tx.answers.to(question.id, actor.person.id))
    return as_seen(actor, question, answered=answered)


def as_seen(actor: Actor, question: Question, *, answered: bool) -> Question:
    """In this person's units, and without a truth that they have yet to earn."""
    if question.training and not answered and question.author_id != actor.person.id:
        question = without_truth(question)
    return units.as_shown(question, imperial=actor.person.preferences.imperial)


def note_looking(actor: Actor, question: Question, space: Space) -> None:
    actor.seen[question.reference] = question
    if space.id != actor.here.id and space.kind is not SpaceKind.PUBLIC:
        actor.looked_elsewhere = True


def space_of(actor: Actor, question: Question) -> Space:
    return (
        actor.here if question.space_id == actor.here.id else actor.tx.spaces.get(question.space_id)
    )


def find_in(work: UnitOfWork, space: Space, question_id: int) -> Question | None:
    """Return a question for a whole channel to see, which it may only if it is that channel's."""
    found = work.tx.questions.many([question_id])
    return found[0] if found and found[0].space_id == space.id else None


def require(actor: Actor, reference: Reference, lock: Lock | None = None) -> Question:
    if (question := find(actor, reference, lock)) is None:
        raise no_such_question(reference)
    return question


def no_such_question(reference: Reference) -> NotFound:
    return NotFound(
        f"I can't find {reference}.",
        example="/questions",
        choices=[Choice("Open questions", "/questions")],
    )


def require_space(actor: Actor, space_id: int) -> Space:
    found = among(actor, actor.tx.spaces.many([space_id]).values())
    if not found:
        raise NotFound("You are in no such space.")
    return found[0]


def belongs(actor: Actor, space: Space) -> bool:
    return bool(among(actor, [space]))


def among(actor: Actor, spaces: Iterable[Space]) -> list[Space]:
    """Keep the spaces that the person belongs to, asking about all the stale ones at once."""
    # Membership of a platform that is not running cannot be checked, so it does not count.
    spaces = [each for each in spaces if not each.is_channel or each.platform in actor.platforms]
    spaces = [each for each in spaces if actor.only_space in (None, each.id)]
    unsure = {each.id for each in spaces if each.is_channel and not _is_here(actor, each)}
    known = actor.tx.spaces.memberships(actor.person.id, unsure)
    kept, stale = [], []
    for space in spaces:
        if space.id not in unsure:
            if space.kind is not SpaceKind.DIRECT or space.founder_id == actor.person.id:
                kept.append(space)
            continue
        for account, member in known.get(space.id, ()):
            if checks_members(actor, space) and not member.presence_is_fresh(actor.now):
                stale.append((space, account))
            elif member.present:
                kept.append(space)
                break
    if stale:
        raise StaleMembership(stale)
    return kept


def spaces_of(actor: Actor, *, in_use: bool = False, named: str | None = None) -> list[Space]:
    """Every space that this person belongs to; with `in_use`, only those that have questions."""
    tx = actor.tx
    near = [tx.spaces.direct(actor.person.id), tx.spaces.public()]
    for account in tx.people.identities(actor.person.id):
        if traits := actor.platforms.get(account.platform):
            near += (
                _in_workspace(actor, account, named)
                if traits.has_workspaces
                else tx.spaces.channels_near(account, whole_tenant=False)
            )
    if in_use:
        used = tx.search.spaces_in_use([space.id for space in near])
        near = [space for space in near if space.id in used]
    return among(actor, near)


def scope(actor: Actor, name: str | None) -> list[Space]:
    """The spaces that a list covers: the one named, else this channel, else all of one's own."""
    if name is not None:
        return [space_named(actor, name)]
    return [actor.here] if actor.here.is_channel else spaces_of(actor, in_use=True)


def choices(spaces: Sequence[Space], most: int = 20) -> list[Choice]:
    return [Choice(each.name, f"in:{handle(each)}") for each in spaces[:most]]


def space_named(actor: Actor, name: str) -> Space:
    """Find one of this person's spaces. A refusal offers the others, as `in:` keys."""
    found = _space_named(actor, name)
    if actor.only_space not in (None, found.id):
        raise NotFound(f"You are in no space called {name}.")
    return found


def _space_named(actor: Actor, name: str) -> Space:
    wanted = name.removeprefix("#").casefold()
    if wanted == "here" or (actor.here.is_channel and wanted == actor.here.name.casefold()):
        return actor.here
    if wanted == "public":
        return actor.tx.spaces.public()
    actor.looked_elsewhere = True
    if wanted in ("private", "dm", "me"):
        return actor.tx.spaces.direct(actor.person.id)
    spaces = spaces_of(actor, named=wanted)
    matches = [each for each in spaces if _is_called(each, wanted)]
    if len(matches) == 1:
        return matches[0]
    offers = choices(matches or spaces, 12)
    if matches:
        raise AmbiguousError(f"Several of your spaces are called {name}. Which?", choices=offers)
    raise NotFound(
        f"You are in no space called {name}. I know a channel once I have been used there.",
        choices=offers,
    )


def workspace(actor: Actor) -> list[Space]:
    """The public channels of this person's workspace, whether or not they have joined them."""
    account = actor.identity
    if actor.only_space is not None:
        raise NotFound("This token is held to one space.")
    if not actor.traits.has_workspaces and actor.traits.checks_members:
        raise Invalid("in:workspace is for Slack, where channels share one.")
    if account.visitor:
        raise Forbidden("Only full members of this workspace can see all its public channels.")
    channels = actor.tx.spaces.channels_near(account, whole_tenant=True)
    used = actor.tx.search.spaces_in_use([each.id for each in channels])
    channels = [each for each in channels if each.id in used]
    stale = [each for each in channels if not each.privacy_is_fresh(actor.now)]
    if stale and actor.traits.checks_members:
        raise StalePrivacy(stale)
    return [each for each in channels if not each.private]


def has_member(work: UnitOfWork, space: Space, account: Identity) -> bool:
    """Say whether somebody else is in a channel."""
    member = work.tx.spaces.member(space.id, account.id)
    if checks_members(work, space) and not member.presence_is_fresh(work.now):
        raise StaleMembership([(space, account)])
    return member.present


def handle(space: Space) -> str:
    return f"{SPACE_MARK}{space.id}"


def require_postable(work: UnitOfWork, space: Space) -> None:
    """Refuse now what nobody would ever see."""
    if not space.is_channel:
        return
    if space.id not in work.post_checks:
        raise UncheckedChannel(space)
    if (reason := work.post_checks[space.id]) is not None:
        raise Conflict(reason)


def _in_workspace(work: UnitOfWork, account: Identity, named: str | None) -> list[Space]:
    spaces = work.tx.spaces
    found = {each.id: each for each in spaces.channels_near(account, whole_tenant=False)}
    busiest = work.tx.search.busiest_channels(account.platform, account.tenant, MOST_UNSEEN)
    quiet = work.tx.search.unchecked_channels(account, work.now - QUIET_CHECKED_EVERY)
    found |= spaces.many({*busiest, *quiet} - set(found))
    if named and not any(_is_called(each, named) for each in found.values()):
        everywhere = spaces.channels_near(account, whole_tenant=True)
        found |= {each.id: each for each in everywhere if _is_called(each, named)}
    return [found[each] for each in sorted(found)]


def _is_called(space: Space, name: str) -> bool:
    return name in (space.name.casefold(), handle(space))


def checks_members(work: UnitOfWork, space: Space) -> bool:
    return work.platforms[space.platform].checks_members


def _is_here(actor: Actor, space: Space) -> bool:
    member = actor.member
    if member is None or member.space_id != space.id or not member.present:
        return False
    return member.presence_is_fresh(actor.now) or not checks_members(actor, space)
