"""`likelier audit`: its flags. The work is imported late, so that `--help` is quick."""

from pathlib import Path
from typing import Annotated, Literal

from typer import Option

from domain.errors import DomainError


def audit(
    size: Annotated[
        Literal["small", "medium", "full"],
        Option(help="Small only tries the set-up. Medium asks nothing twice."),
    ] = "full",
    yes: Annotated[bool, Option("--yes", "-y", help="Accept the cost without asking.")] = False,
    again: Annotated[
        bool, Option("--again", help="Run it even though this model has a result.")
    ] = False,
    last: Annotated[bool, Option("--last", help="Show the last result, and run nothing.")] = False,
    as_json: Annotated[bool, Option("--json", help="Print JSON instead of tables.")] = False,
    chart: Annotated[
        Path | None, Option(metavar="OUT.png", readable=False, help="Save the chart.")
    ] = None,
    at_once: Annotated[int, Option(min=1, max=16, help="Calls at a time.")] = 2,
    bank: Annotated[
        int | None,
        Option(
            metavar="N",
            min=1,
            help="Instead, compare three ways of answering N of the bank's questions.",
        ),
    ] = None,
) -> None:
    """Run the bias drills on the configured model. An interrupted audit resumes."""
    from adapters.cli import audit_bank, audit_run
    from adapters.cli.settings import load

    if bank is not None:
        if last or chart:
            raise DomainError("--bank keeps no result and draws no chart.")
        audit_bank.run(load(), bank, yes=yes, as_json=as_json)
        return
    order = audit_run.Order(size, yes, again, last, as_json, chart, at_once)
    audit_run.run(load(), order)
