"""One run: commands under faults, then calm until nothing is left to do."""

import time

from tests.system.chaos import stored
from tests.system.chaos.api_side import ApiSide
from tests.system.chaos.crowd import Crowd
from tests.system.chaos.havoc import Havoc
from tests.system.chaos.record import Record
from tests.system.chaos.stage import staged

SETTLE_SECONDS = 240  # a few leases and back-offs
QUIET_SECONDS = 4  # for what is retried from memory, and so is in no table


def run(plan, folder):
    record = Record()
    with staged(plan, record, folder) as stage:
        crowd = Crowd(plan, record, (stage.telegram, stage.slack))
        record.began_at, stage.faults.on = time.monotonic(), True
        with Havoc(plan, record, stage) as havoc:
            with ApiSide(record, stage):
                crowd.send_all(havoc.raise_own_faults)
            stage.faults.on, record.calm_at = False, time.monotonic()
            settle(record, stage, lambda: havoc.spent)
            crowd.press_start()
            settle(record, stage)
        record.rows = stored.rows_in(stage.database_url)
    return record


def settle(record, stage, left_alone=lambda: True):
    deadline = time.monotonic() + SETTLE_SECONDS
    last_prompt = max((each.prompt_at or 0 for each in record.commands), default=0)
    quiet = shown = 0
    while quiet < QUIET_SECONDS:
        time.sleep(1)
        left = {
            "prompts not yet due": int(time.monotonic() < last_prompt),
            "Telegram updates unconfirmed": stage.telegram.waiting(),
            "Slack payloads under way": stage.slack.waiting(),
            "messages and jobs": stored.work_left(stage.database_url) if left_alone() else 1,
            "processes not serving": sum(not slot.ready for slot in stage.processes.slots),
            "new messages": len(record.shown) - shown,
        }
        shown += left["new messages"]
        quiet = 0 if any(left.values()) else quiet + 1
        if time.monotonic() > deadline:
            record.unfinished += [f"{count} {what}" for what, count in left.items() if count]
            break
    record.settled_at = time.monotonic()
