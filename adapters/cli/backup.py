"""`likelier backup` and `likelier restore`."""

import signal
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from scoring.wording import counted

if TYPE_CHECKING:
    from bot.store.visiting import Contents

File = Annotated[Path, typer.Argument(metavar="FILE", show_default=False)]


def backup(file: File) -> None:
    """Copy the database into a new FILE, while the bot runs."""
    from bot.store.backup import back_up

    print(f"Backed up {_told(back_up(_database(), file))} to {_shown(file)}.")


def restore(file: File) -> None:
    """Load a backup into an empty SQLite or PostgreSQL database."""
    from bot.store.restore import restore

    print(f"Restored {_told(restore(_database(), file))} from {_shown(file)}.")


def _database() -> str:
    from adapters.cli.settings import load

    # As Ctrl-C does, so that a half-written file is cleared away.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    return load().database_url.get_secret_value()


def _told(contents: "Contents") -> str:
    people = "1 person" if contents.people == 1 else f"{contents.people:,} people"
    return f"{people} and {counted(contents.answers, 'answer')} (schema {contents.revision})"


def _shown(file: Path) -> str:
    return typer.format_filename(file)
