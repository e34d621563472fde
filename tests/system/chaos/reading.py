"""Reads each message as its recipient would: what is it about, and does it say "not saved"?"""

import re
import time

from tests.system.chaos.record import Shown

NOT_SAVED = re.compile(r"not saved|nothing was saved", re.IGNORECASE)
IN_DOUBT = re.compile(r"(cannot|can't|could not) tell|may not be saved", re.IGNORECASE)
WORKING = "Working…"
NOT_SAVED_YET = "Nothing is saved yet"


def subject_of(text, chat, person):
    """`person` is None for what a whole channel sees."""
    if found := re.match(r"Recorded .* on #(\d+)\.", text):
        trace = re.search(r"Because (whim\d+)", text)
        return "answer", person, int(found[1]), trace and trace[1]
    if found := re.match(r"#(\d+) .*\nRecorded ", text):  # a pop-up's words
        return "answer", person, int(found[1]), None
    if found := re.match(r"#(\d+) resolved", text):
        # The reply to the resolver is the channel's notice.
        return ("notice", person, int(found[1])) if person else ("resolve", int(found[1]))
    if found := re.match(r"#(\d+) .*(topic\d+)", text):
        return ("show", person, int(found[1])) if person else ("ask", found[2])
    openings = {
        "prompt": "Your daily questions",
        "daily": "Each day at",
        "start": "Welcome to Likelier",
        "score": "Your score|You have no score yet",
        "list": r"\d+ questions? \(",
    }
    for kind, opening in openings.items():
        if re.match(opening, text):
            return kind, person
    return "other", chat, text


class Reader:
    def __init__(self, record):
        self._record = record
        self._latest = {}  # by person, or by the channel that a moderator's replies go to

    def expect(self, command, channel=None):
        """A refusal does not quote its command, so each person sends one at a time."""
        self._record.commands.append(command)
        self._latest[command.person] = command
        if channel:
            self._latest[channel] = command

    def read(self, text, chat, person, call, *, about=None, subject=None, original=None):
        """`about` is the command, where the platform knows which one this replies to."""
        about = about or self._latest.get(person or chat)
        if about and IN_DOUBT.search(text):
            about.in_doubt = True
        elif about and NOT_SAVED.search(text):
            about.refused = True
        elif not text.startswith(WORKING):
            subject = subject or subject_of(text, chat, person)
            self._record.shown.append(
                Shown(subject, chat, time.monotonic(), call.sender, call.dropped, text, original)
            )
