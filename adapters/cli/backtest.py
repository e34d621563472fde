"""`likelier backtest`: its flags. The work is imported late, so that `--help` is quick."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from bot.features.files.formats.hints import DateOrder, DecimalMark, Hints

_UNCLEAR = "If the file leaves it open"


def backtest(
    file: Annotated[
        Path, Argument(metavar="FILE", readable=False, help="A column of dates and one of values.")
    ],
    ahead: Annotated[
        int,
        Option(min=1, max=1000, help="How many days, weeks or months ahead, as the series goes."),
    ] = 1,
    as_json: Annotated[bool, Option("--json", help="Print JSON instead of tables.")] = False,
    chart: Annotated[
        Path | None, Option(metavar="OUT.png", readable=False, help="Save the best model's chart.")
    ] = None,
    column: Annotated[
        list[str] | None,
        Option(
            metavar="NAME=HEADER", help="Which is the date, or the value.", rich_help_panel=_UNCLEAR
        ),
    ] = None,
    sheet: Annotated[
        str | None, Option(metavar="NAME", help="Of a workbook.", rich_help_panel=_UNCLEAR)
    ] = None,
    dates: Annotated[
        DateOrder | None, Option(help="The order in 3/4/27.", rich_help_panel=_UNCLEAR)
    ] = None,
    decimal: Annotated[
        DecimalMark | None, Option(help="The mark in 1,034.", rich_help_panel=_UNCLEAR)
    ] = None,
    encoding: Annotated[
        str | None, Option(metavar="NAME", help="Such as cp1250.", rich_help_panel=_UNCLEAR)
    ] = None,
) -> None:
    """Find which model would have forecast a series best, and what each says comes next."""
    from adapters.cli import backtest_run, score_file

    hints = Hints(
        None, dates, decimal, encoding, score_file.columns_told(column or []), sheet=sheet
    )
    backtest_run.run(file, hints, ahead, as_json=as_json, chart=chart)
