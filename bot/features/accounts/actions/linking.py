"""Joining two identities into one person, and erasing a person."""

import secrets
from dataclasses import replace
from datetime import timedelta

from bot.core import notify
from bot.core.context import Actor, UnitOfWork
from bot.core.jobs import PERSONAL
from bot.features.accounts.internal import links, scrubbing
from bot.features.daily import internal
from bot.features.drills.internal import drill_record
from bot.features.forecasts.internal import cards, scores
from bot.store.repositories.outbox import Notice
from bot.store.schema.tables import link
from domain.drills.items import Bias
from domain.errors import Invalid
from domain.people import Person

CODE_LASTS = timedelta(minutes=10)
CODE_LETTERS = "ABCDEFGHJKMNPQRSTUVWXYZ23456789"  # none that looks like another
CODE_LENGTH = 8

CONFIRM = "link-confirm"
LINKED = "linked"


def new_code(actor: Actor) -> str:
    """It replaces that identity's earlier one."""
    code, table = (
        "".join(secrets.choice(CODE_LETTERS) for _ in range(CODE_LENGTH)),
        actor.tx.table(link),
    )
    table.delete(identity_id=actor.identity.id)
    table.insert(
        identity_id=actor.identity.id,
        code_digest=links.digest(code),
        expires_at=actor.now + CODE_LASTS,
    )
    return code


def use_code(actor: Actor, code: str) -> int:
    """Return the id of the link, which both sides have then to confirm."""
    found = links.require(actor, code_digest=links.digest(code))
    if found.other_id is not None:
        raise links.expired()
    issuer = actor.tx.people.identity(found.identity_id)
    if issuer.person_id == actor.person.id:
        raise Invalid("That code is your own. Send it to me from your other account.", field="code")
    actor.tx.table(link).update(found.id, other_id=actor.identity.id)
    notice = Notice(CONFIRM, {"link": found.id})
    notify.to_identity(actor, issuer, notice, f"{CONFIRM}:{found.id}", lasts=CODE_LASTS)
    return found.id


def burn_code(actor: Actor, code: str) -> None:
    actor.tx.table(link).delete(code_digest=links.digest(code))


def cancel(actor: Actor, link_id: int) -> None:
    actor.tx.table(link).delete(id=links.own(actor, link_id)[0].id)


def confirm(actor: Actor, link_id: int) -> bool:
    """Return True once both sides have confirmed, and they are one."""
    found, other = links.own(actor, link_id)
    if found.confirmed_by != other.id:
        actor.tx.table(link).update(found.id, confirmed_by=actor.identity.id)
        return False
    actor.tx.table(link).delete(id=found.id)
    if other.person_id != actor.person.id:
        _merge(actor, actor.tx.people.get(other.person_id, lock=True))
    notify.to_identity(actor, other, Notice(LINKED), f"{LINKED}:{found.id}")
    return True


def erase(actor: Actor) -> None:
    tx, me = actor.tx, actor.person.id
    answered = tx.person_data.answered(me)
    for kind in PERSONAL:
        tx.jobs.cancel(kind, me)
    scrubbing.plan(actor)
    tx.person_data.erase(me, tx.spaces.direct(me).id)
    _recompute(actor, answered)


def _merge(actor: Actor, other: Person) -> None:
    tx, me = actor.tx, actor.person
    answered = tx.person_data.answered(other.id)
    for kind in PERSONAL:
        tx.jobs.cancel(kind, other.id)
    directs = (tx.spaces.direct(me.id).id, tx.spaces.direct(other.id).id)
    tx.person_data.merge(me.id, other.id, directs, actor.now)
    mine, theirs = me.preferences, other.preferences
    their_zone = me.known_zone is None or (theirs.zone_chosen and not mine.zone_chosen)
    actor.person = replace(me, known_zone=other.known_zone if their_zone else me.known_zone)
    actor.prefer(
        zone_chosen=mine.zone_chosen or theirs.zone_chosen,
        high_first=mine.high_first or theirs.high_first,
        daily=mine.daily or theirs.daily,
        reminders=mine.reminders and theirs.reminders,
        drills=mine.drills or theirs.drills,
        course=mine.course and theirs.course,
        less=mine.less or theirs.less,
        public_name=mine.public_name and theirs.public_name,
    )
    internal.plan_prompt(actor, actor.person)
    drill_record.note_strengths(actor, me.id, list(Bias))
    _recompute(actor, answered)


def _recompute(work: UnitOfWork, question_ids: list[int]) -> None:
    forecasts = [each.id for each in work.tx.questions.many(question_ids) if not each.training]
    work.tx.questions.outdate(forecasts)
    for question_id in forecasts:
        scores.plan_rescore(work, question_id)
        cards.refresh(work, question_id)
