"""The entry point. Heavy imports stay inside the commands, so `--help` is quick."""

import atexit
import gc
import json
import sys
from contextlib import suppress
from typing import Annotated

import typer

from adapters.cli.audit import audit
from adapters.cli.backtest import backtest
from adapters.cli.backup import backup, restore
from adapters.cli.score import score
from bot.ports.errors import SetupError
from domain.errors import DomainError

BAD_INPUT = 2

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)


@app.callback(invoke_without_command=True)
def likelier(context: typer.Context) -> None:
    """Get better at putting numbers on uncertainty.

    With no command it serves where a platform is configured, and otherwise opens the chat.
    """
    if context.invoked_subcommand is None:
        from adapters.cli.settings import load

        if load().has_platform:
            serve()
        else:
            chat()


@app.command()
def chat(
    as_json: Annotated[
        bool, typer.Option("--json", help="Print each message as a JSON line.")
    ] = False,
    clock: Annotated[
        str | None,
        typer.Option(metavar="TIME", help="Hold the time still at this ISO time, in UTC."),
    ] = None,
) -> None:
    """Talk to the bot in this terminal."""
    from adapters.cli import chat as wiring
    from adapters.cli.settings import load

    wiring.chat(load(), as_json=as_json, still_at=clock)


@app.command()
def serve() -> None:
    """Run the bot on any configured platforms, the web view and the API, until stopped."""
    from adapters.cli import serve as wiring
    from adapters.cli.settings import load

    wiring.serve(load())


@app.command()
def demo() -> None:
    """Try the web view on a simulated team, with no account. Nothing is kept."""
    from adapters.cli import demo as wiring

    wiring.demo()


@app.command()
def setup() -> None:
    """Ask for tokens and settings, check them, and save them in .env."""
    from adapters.cli import setup as guide

    guide.setup()


@app.command()
def doctor(
    send: Annotated[
        list[str] | None,
        typer.Option(
            metavar="WHO",
            help="Also send a test message and a chart: telegram:123, slack:U123 or slack:C123.",
        ),
    ] = None,
) -> None:
    """Check the database, tokens, feeds and model, and say how to mend what fails."""
    from adapters.cli import doctor as checking

    checking.doctor(send or [])


app.command()(score)
app.command()(backtest)
app.command()(audit)
app.command()(backup)
app.command()(restore)


@app.command()
def retry_jobs() -> None:
    """Have the jobs that kept failing, and were set aside, tried again."""
    from adapters.cli import retry_jobs as retrying
    from adapters.cli.settings import load

    retrying.retry_jobs(load())


@app.command()
def slack_manifest(
    url: Annotated[
        str | None,
        typer.Option(help='The public address of the server, for HTTP and "Add to Slack".'),
    ] = None,
    socket_mode: Annotated[
        bool, typer.Option("--socket-mode", help="Keep Socket Mode, though --url is given.")
    ] = False,
) -> None:
    """Print the manifest from which Slack makes the app."""
    from adapters.cli.settings import load
    from adapters.slack.manifest import manifest

    print(json.dumps(manifest(load().slack_command, url, socket_mode=socket_mode), indent=2))


@app.command()
def check_feeds() -> None:
    """Ask each enabled feed for a past figure, to see that it works from here."""
    from adapters.cli import feeds

    feeds.check_feeds()


def main() -> None:
    atexit.register(gc.freeze)  # or leaving spends a fifth of a second collecting modules
    try:
        sys.exit(app(standalone_mode=False))
    except DomainError as error:
        _refuse(str(error))
    except SetupError as error:
        _refuse(_without_secrets(str(error)))
    except typer.TyperException as error:
        _refuse(f"{error.format_message()} See likelier --help.")
    except typer.Abort:
        sys.exit(1)
    except Exception as error:
        from bot.store.engine.errors import UnavailableError  # which imports SQLAlchemy

        if not isinstance(error, UnavailableError):
            raise
        _refuse(_without_secrets(f"The database cannot be used: {str(error).rstrip('.')}."))


def _without_secrets(message: str) -> str:
    """A driver's reason can quote part of a URL."""
    from adapters.cli.logs import Redacting
    from adapters.cli.settings import load

    with suppress(SetupError):
        return Redacting(load().secrets).blot(message)
    return message


def _refuse(message: str) -> None:
    print("likelier:", " ".join(message.split()), file=sys.stderr)
    sys.exit(BAD_INPUT)
