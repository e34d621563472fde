"""Holds what the platforms saw against what the database has. Each check yields its breaches."""

import math
import re
from collections import Counter

from tests.system.chaos import api_side, balancer, memory
from tests.system.chaos.doubles import doubles_in
from tests.system.chaos.faults import CALL_FAULTS
from tests.system.chaos.havoc import SHUTDOWNS

_AN_ANSWER = re.compile(r"whim\d+|answer #?\d+ \d|Recorded \S+.* on #\d")


def breaches(record):
    checks = (_storage, _arrivals, _doubles, _logs, _processes)
    return [breach for check in checks for breach in check(record)]


def confirmed(record):
    """The commands that the bot has vouched for: to the person, or else to the platform."""
    heard = {shown.subject for shown in record.shown}
    return [
        each
        for each in record.commands
        if each.subject in heard or (each.acknowledged and not each.refused and not each.in_doubt)
    ]


def prompts_owed(record):
    """A subscription that was confirmed only after its time rightly starts tomorrow."""
    heard_at = {shown.subject: shown.at for shown in reversed(record.shown)}
    return [
        ("prompt", each.person)
        for each in record.commands
        if each.kind == "daily" and heard_at.get(each.subject, math.inf) < each.prompt_at
    ]


def notices_owed(record):
    resolved = {row.subject[1] for row in record.rows if row.subject[0] == "resolve"}
    answered = {row.subject[1:3] for row in record.rows if row.subject[0] == "answer"}
    return [("notice", whom, number) for whom, number in sorted(answered) if number in resolved]


def yet_to_write(record):
    """Those who have pressed a button, and from whom the bot has taken nothing typed."""
    wrote = {each.person for each in confirmed(record) if not each.button}
    return {each.person for each in record.commands if each.button} - wrote


def _storage(record):
    stored = Counter(row.subject for row in record.rows)
    sent = {each.subject: each for each in record.commands}
    for command in confirmed(record):
        if command.writes and not stored[command.subject]:
            yield f"lost: {command.subject} was acknowledged, and is not stored"
    yield from (f"stored twice: {subject}" for subject, count in stored.items() if count > 1)
    for row in record.rows:
        if row.subject not in sent:
            yield f"never sent: {row.subject} is stored"
        elif _rounded(row.values) != _rounded(sent[row.subject].values):
            yield f"altered: {row.subject} is stored as {row.values}"


def _arrivals(record):
    # The API's reply is its acknowledgement, and there is no message to wait for.
    by_api = {each.subject for each in record.commands if each.person == api_side.PERSON}
    heard = {shown.subject for shown in record.shown} | by_api
    refused = {each.subject for each in record.commands if each.refused}
    for subject in (row.subject for row in record.rows if row.subject not in heard):
        if subject in refused:
            yield f"falsely refused: {subject} is stored, and its sender heard only 'not saved'"
        else:
            yield f"missing reply: {subject} is stored, and its sender never heard so"
    for command in confirmed(record):
        if not command.writes and command.subject not in heard:
            yield f"missing reply: {command.subject} was acknowledged, and never answered"
    for subject in prompts_owed(record) + notices_owed(record):
        if subject not in heard:
            yield f"missing {subject[0]}: {subject}"


def _doubles(record):
    def when(shown):
        sender = shown.sender.number if shown.sender else "unknown"
        return f"at {shown.at - record.began_at:.1f} s by process {sender}"

    for each in doubles_in(record):
        if each.cause is None:
            yield f"unexplained double: {each.first.subject} {when(each.first)}, {when(each.again)}"


def _logs(record):
    figures = {f"{v}" for each in record.commands for v in each.values if v >= 10**8}
    for life in record.lives:
        if any(secret in life.log for secret in record.secrets):
            yield f"leak: the log of process {life.number} holds a secret"
        if _AN_ANSWER.search(life.log) or figures & set(re.findall(r"\b\d{9}\b", life.log)):
            yield f"leak: the log of process {life.number} holds an answer"


def _processes(record):
    for life in record.lives:
        # With no database to start on, stopping with an error is right.
        if life.ended_at and (life.ready_at or not _met_an_outage(record, life)):
            yield f"crash: process {life.number} ended by itself"
        if life.orphans:
            yield f"orphan: process {life.number} left a child running"
    yield from (f"wrong call: {each}" for each in record.refusals)
    yield from (f"never settled: {each}" for each in record.unfinished)


def gaps(plan, record):
    """What a run has to include for its silence to mean anything."""
    setup = plan.setup
    wanted = [("serve", "SIGKILL")]
    wanted += [(p, kind) for p in ("telegram", "slack") for kind in (*CALL_FAULTS, "redelivery")]
    wanted += [("postgres", f"{mode} shutdown") for mode in SHUTDOWNS if setup.postgres]
    wanted += [(balancer.NAME, kind) for kind in balancer.FAULTS if setup.http]
    wanted += [] if setup.http else [("slack", "socket cut")]
    missed = [" ".join(fault) for fault in wanted if not record.faults[fault]]
    stored = {row.subject for row in record.rows}
    started_last = {each.person for each in record.commands if each.kind == "start"}
    happened = {
        "a typed answer": any(
            c.values and c.text and not c.button for c in record.commands if c.subject in stored
        ),
        "an answer by button": any(c.button for c in record.commands if c.subject in stored),
        "an answer through the API": any(
            c.values and c.person == api_side.PERSON for c in confirmed(record)
        ),
        "a daily prompt": prompts_owed(record),
        "a resolution notice": notices_owed(record),
        "a notice that waited for Start": any(n[1] in started_last for n in notices_owed(record)),
        "a chart": any(shown.subject[0] == "chart" for shown in record.shown),
    }
    missed += [what for what, did in happened.items() if not did]
    return [f"never happened: {what}" for what in missed]


def growth(plan, record):
    """Not for the short run in CI, where a slow moment can start a second worker."""
    if not plan.judges_growth:
        return []
    if (peak := memory.peak(record)) >= memory.MOST:
        return [f"memory: {peak / memory.MEGABYTE:.0f} MB"]
    if (found := memory.growth(record)) is None:
        return ["memory: no process lived long enough to tell whether it grows"]
    return [] if found.flat else [f"memory: it grew by {found.late / found.early - 1:.1%}"]


def _met_an_outage(record, life):
    return any(down <= life.ended_at and up >= life.started_at for down, up in record.outages)


def _rounded(values):
    return [round(each, 9) for each in values]
