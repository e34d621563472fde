"""What a request over HTTP passes on its way to an action or a query."""

from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass
from typing import TypeVar

from bot.core.context import Actor
from domain.credentials import Credential, digest
from domain.errors import Invalid

T = TypeVar("T")


@dataclass(frozen=True)
class Done:
    """What a change came to. It holds no figure, so it is safe to keep for a repeat."""

    numbers: Sequence[int] = ()  # of the questions
    review: int | None = None


def narrowed(held: Credential, body: Callable[[Actor], T], actor: Actor) -> T:
    actor.only_space = held.space_id
    return body(actor)


def once(actor: Actor, key: str | None, fingerprint: str, action: Callable[[Actor], Done]) -> Done:
    """The caller holds the person's lock, so a repeat waits for the first."""
    if key is None:
        return action(actor)
    named, credentials = digest(f"{actor.identity.id}:{key}"), actor.tx.credentials
    # Salted with the key, or the few possible answers could be tried against it.
    fingerprint = digest(f"{key}:{fingerprint}")
    if earlier := credentials.earlier(named):
        if earlier[0] != fingerprint:
            raise Invalid("That key was used for a different request.", field="Idempotency-Key")
        return Done(**earlier[1])
    done = action(actor)
    credentials.note_request(
        identity_id=actor.identity.id,
        digest=named,
        fingerprint=fingerprint,
        result=asdict(done),
        created_at=actor.now,
    )
    return done
