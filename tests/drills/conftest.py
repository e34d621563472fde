from tests.dialogues.conftest import chat, school, team

__all__ = ["chat", "school", "team"]
