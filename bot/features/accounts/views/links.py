"""What each side is told while two accounts are joined."""

from bot.chat.context import Viewer
from bot.chat.parts import say
from bot.features.accounts import queries
from bot.messages import Bold, Button, Reply, line
from domain.errors import Assent


def confirmation(viewer: Viewer, link_id: int) -> Reply:
    name, other = queries.other_side(viewer, link_id)
    return say(
        line("Join this account with ", Bold(f"{name} ({other.setting})"), "?"),
        "Confirm only if that is you. You will share one record, and it cannot be split again.",
        buttons=[
            Button("Confirm", f"/link_confirm {link_id}", assent=Assent.ONLY_YES),
            Button("Cancel", f"/link_cancel {link_id}", assent=Assent.NO),
        ],
    )


def linked(viewer: Viewer) -> Reply:
    accounts = ", ".join(each.setting for each in queries.accounts(viewer))
    return say(
        f"Linked. These are now one record: {accounts}.",
        buttons=[Button("My score", "/score")],
    )
