"""Making and recognising secrets, and what a request that brings one has to pass."""

import secrets
from collections.abc import Callable
from dataclasses import asdict
from typing import Any, TypeVar

from bot.core import access
from bot.core.context import Actor, UnitOfWork
from bot.features.web.done import Done
from domain.credentials import LASTS, Credential, CredentialKind, digest
from domain.errors import Forbidden, Invalid, Unauthorised
from domain.people import Identity

T = TypeVar("T")

TOKEN_PREFIX = "lk_"


def issue(
    work: UnitOfWork, identity_id: int, kind: CredentialKind, **terms: Any
) -> tuple[str, Credential]:
    """Return the secret, which cannot be had again. `terms` are fields of `Credential`."""
    secret = TOKEN_PREFIX * (kind is CredentialKind.TOKEN) + secrets.token_hex(20)
    terms.setdefault("expires_at", work.now + LASTS[kind] if kind in LASTS else None)
    return secret, work.tx.credentials.add(
        Credential(0, identity_id, kind, work.now, **terms), digest(secret)
    )


def recognise(work: UnitOfWork, secret: str, kind: CredentialKind) -> tuple[Credential, Identity]:
    for found in work.tx.credentials.live(work.now, digest=digest(secret), kind=kind):
        account = work.tx.people.identity(found.identity_id)
        require_allowed(work, account)
        return found, account
    raise Unauthorised(f"That {kind} is unknown, or has ended.")


def start_session(work: UnitOfWork, code: str) -> str:
    link, account = recognise(work, code, CredentialKind.LINK)
    if not work.tx.credentials.remove(link.id):
        raise Unauthorised("That link has been used.")
    return issue(work, account.id, CredentialKind.SESSION)[0]


def start_session_of(work: UnitOfWork, platform: str, external_id: str) -> str:
    """For an account that its platform has vouched for."""
    if (account := work.tx.people.find(platform, "", external_id)) is None:
        raise Unauthorised("Send /start to the bot first.")
    require_allowed(work, account)
    return issue(work, account.id, CredentialKind.SESSION)[0]


def require_allowed(work: UnitOfWork, account: Identity) -> None:
    """ALLOW may name the account, its workspace, or a channel that it is still in."""
    allow = work.policy.allow

    def named(*ids: str) -> bool:
        return any(f"{account.platform}:{each}".casefold() in allow for each in ids)

    if not allow or named(account.external_id, account.tenant):
        return
    channels = work.tx.spaces.channels_near(account, whole_tenant=False)
    if not access.among(
        work.actor(account.id), (each for each in channels if named(each.external_id))
    ):
        raise Forbidden(f"This bot is private. Its operator can let in {account.setting}.")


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


def narrowed(held: Credential, body: Callable[[Actor], T], actor: Actor) -> T:
    actor.only_space = held.space_id
    return body(actor)
