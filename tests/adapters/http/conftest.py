import pytest

from tests.support.in_process import in_process
from tests.support.web import served, token_in


@pytest.fixture
def policy():
    return {}


@pytest.fixture
def chat(database_url, policy):
    """Ana moderates the team, and Raj and Bo are in it."""
    with in_process(database_url, **policy) as made:
        made.play("[in #team]\nana> /whoami\nraj> /whoami\nbo> /whoami")
        yield made


@pytest.fixture
def site(chat):
    with served(chat.rig) as made:
        yield made


@pytest.fixture
def api(chat, site):
    return lambda person, words="": site.client(
        token_in(chat.say(person, f"/token {words}")[0].text), "/api/v1"
    )


@pytest.fixture
def browser(chat, site):
    return lambda person: site.signed_in(chat.say(person, "/web")[0].text)
