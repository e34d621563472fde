from itertools import cycle

import pytest

from tests.support.in_process import in_process
from tests.support.scripted import scripted_ai


class Mind:
    """Says, for each shape by its name, what a test has set. A list is gone through in turn."""

    def __init__(self):
        self._lines = {}
        self.says(Knowledge={"know_percent": 80, "private": False}, Truth={"true_percent": 91})
        self.says(Weighing=lambda request: dict.fromkeys(request.shape.model_fields, 33))
        self.thinks(70, 30)

    def says(self, **lines):
        for shape, said in lines.items():
            self._lines[shape] = cycle(said if isinstance(said, list) else [said])

    def thinks(self, *percents, reason="clouds are gathering"):
        """Its samples of a yes/no question, which ask about Yes and No in turn."""
        self.says(Chance=[{"reason": reason, "percent": each} for each in percents])

    def __call__(self, request):
        said = next(self._lines[request.shape.__name__])
        if isinstance(said, Exception):
            raise said
        return said(request) if callable(said) else said


@pytest.fixture
def mind():
    return Mind()


@pytest.fixture
def ai(mind):
    return scripted_ai(mind)


@pytest.fixture
def policy():
    return {}


@pytest.fixture
def chat(database_url, ai, policy):
    """Ana moderates #team, where Raj and Bo are members. The AI is on, but not yet allowed."""
    with in_process(database_url, ai=ai, **policy) as opened:
        for person in ("ana", "raj", "bo"):
            opened.join(person, "team")
        opened.channel = "team"
        opened.say("ana", "/whoami")
        yield opened


@pytest.fixture
def team(chat):
    chat.say("ana", "/settings ai:on")
    return chat
