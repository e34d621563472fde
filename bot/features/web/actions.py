"""Making and ending sign-in links, tokens and shared links."""

from datetime import timedelta

from bot.core import access, log
from bot.core.context import Actor
from bot.features.web import internal, queries
from domain import limits
from domain.credentials import LONGEST_SHARE, MOST_TOKENS, Credential, CredentialKind
from domain.errors import Conflict, Invalid, NotFound


def new_link(actor: Actor) -> str:
    return internal.issue(actor, actor.identity.id, CredentialKind.LINK)[0]


def new_token(
    actor: Actor, name: str, space_id: int | None = None, *, read_only: bool = False
) -> tuple[str, Credential]:
    limits.require_length("A token's name", name, limits.LABEL, field="name")
    if space_id is not None:
        access.require_space(actor, space_id)
    if len(queries.tokens(actor)) >= MOST_TOKENS:
        raise Conflict(f"You have {MOST_TOKENS} tokens, which is the limit.", example="/token list")
    terms = {"space_id": space_id, "read_only": read_only, "details": {"name": name}}
    return internal.issue(actor, actor.identity.id, CredentialKind.TOKEN, **terms)


def revoke_token(actor: Actor, token_id: int) -> None:
    if token_id not in (each.id for each in queries.tokens(actor)):
        raise NotFound("You have no such token.", example="/token list")
    actor.tx.credentials.remove(token_id)


def sign_out(actor: Actor, session_id: int | None = None) -> None:
    """End one session, or all of them and any link that is still unused."""
    mine = [each.id for each in actor.tx.people.identities(actor.person.id)]
    kinds = [CredentialKind.SESSION, CredentialKind.LINK]
    for each in actor.tx.credentials.live(actor.now, identity_id=mine, kind=kinds):
        if session_id in (None, each.id):
            actor.tx.credentials.remove(each.id)


def share_summary(
    actor: Actor, space_id: int, days: int, filters: str = "", *, names: bool = False
) -> str:
    """`filters` are as they would be typed."""
    if len(queries.shares(actor, space_id)) >= MOST_TOKENS:
        raise Conflict(f"This space has {MOST_TOKENS} shared links, which is the limit.")
    if not 1 <= days <= LONGEST_SHARE:
        raise Invalid(f"A shared link lasts from 1 to {LONGEST_SHARE} days.", field="days")
    log.record_in(
        actor,
        actor.tx.spaces.get(space_id),
        f"shared the summary for {days} days" + ", with names" * names,
    )
    terms = {
        "space_id": space_id,
        "expires_at": actor.now + timedelta(days),
        "details": {"filters": filters, "names": names},
    }
    return internal.issue(actor, actor.identity.id, CredentialKind.SHARE, read_only=True, **terms)[
        0
    ]


def revoke_share(actor: Actor, space_id: int, share_id: int) -> None:
    if share_id not in (each.id for each in queries.shares(actor, space_id)):
        raise NotFound("There is no such link.")
    actor.tx.credentials.remove(share_id)
    log.record_in(actor, actor.tx.spaces.get(space_id), "revoked a shared summary")
