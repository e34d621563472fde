"""The tokens and shared links that exist. No secret can be read back."""

from bot.core import access, roles
from bot.core.context import Actor
from domain.credentials import Credential, CredentialKind


def tokens(actor: Actor) -> list[Credential]:
    mine = [each.id for each in actor.tx.people.identities(actor.person.id)]
    return actor.tx.credentials.live(actor.now, identity_id=mine, kind=CredentialKind.TOKEN)


def shares(actor: Actor, space_id: int) -> list[Credential]:
    roles.require_moderator(actor, access.require_space(actor, space_id), "share its summary")
    return actor.tx.credentials.live(actor.now, space_id=space_id, kind=CredentialKind.SHARE)
