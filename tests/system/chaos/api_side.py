"""A build job that writes through the API, and repeats with the same key until acknowledged."""

import itertools
import threading
from contextlib import closing, suppress
from datetime import UTC, datetime

import httpx

from bot.core import enrolment
from bot.core.context import Policy, UnitOfWork
from bot.features.web import actions
from bot.messages import Sender
from bot.store.database import Store
from tests.system.chaos.record import Command

PERSON = "terminal:job"
_GAP = 0.25


class ApiSide:
    def __init__(self, record, stage):
        self._record, self._slots = record, stage.processes.slots
        with closing(Store(stage.database_url)) as store:
            self._token = store.write(_new_token)
        self._over, self._thread = threading.Event(), threading.Thread(target=self._run)

    def __enter__(self):
        self._thread.start()

    def __exit__(self, *_):
        self._over.set()
        self._thread.join()

    def _run(self):
        headers, number = {"Authorization": f"Bearer {self._token}"}, None
        with httpx.Client(headers=headers, trust_env=False, timeout=30) as client:
            for at in itertools.count(10**6):
                if number is None or at % 10 == 0:
                    command = Command(("ask", f"topic{at}"), PERSON)
                    number = self._send(client, command, "", {"text": f"Will topic{at} pass?"})
                else:
                    chance = (at % 9 + 1) / 10
                    command = Command(
                        ("answer", PERSON, number, f"whim{at}"), PERSON, values=(chance, 1 - chance)
                    )
                    self._send(
                        client,
                        command,
                        f"/{number}/answers",
                        {"probability": chance, "rationale": f"whim{at}"},
                    )
                if self._over.wait(_GAP):
                    return

    def _send(self, client, command, path, body):
        self._record.commands.append(command)
        for slot in itertools.cycle(self._slots):
            command.deliveries += 1
            with suppress(httpx.TransportError):
                url = f"http://127.0.0.1:{slot.port}/api/v1/questions{path}"
                reply = client.post(
                    url, json=body, headers={"Idempotency-Key": str(command.subject)}
                )
                if reply.status_code == 201:
                    command.acknowledged = True
                    return reply.json()["number"]
                if reply.status_code not in (429, 503):
                    self._record.refusals.append(f"the API gave {reply.status_code}")
                    return None
            if self._over.wait(_GAP):
                return None
        return None


def _new_token(tx):
    work = UnitOfWork(tx, datetime.now(UTC), Policy(), {})
    sender = Sender("terminal", "", "job", "job")
    enrolment.admit(work, sender, None, spoke=True)
    return actions.new_token(work.actor(enrolment.enrol(work, sender).id), "")[0]
