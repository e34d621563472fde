from tests.cli.calling import likelier
from tests.slack.conftest import mode, slack
from tests.telegram.conftest import telegram

__all__ = ["likelier", "mode", "slack", "telegram"]
