"""`likelier backtest`, and the corrections of `likelier score` that need shared options."""

import io
import json
from datetime import date, timedelta

import pytest

from bot.features.files.formats.hints import Hints
from bot.features.files.formats.series import read_series
from domain.errors import DomainError
from domain.steps import Step
from tests.adapters.cli.running import run

TWO = {date(2027, 1, 13): 1034.5, date(2027, 1, 14): -2}


def read(text):
    return read_series(io.BytesIO(text.encode()), Hints())


def test_months_are_counted_by_the_calendar(tmp_path):
    rows = (
        f"{2020 + at // 12}-{at % 12 + 1:02},{300 if at % 12 == 1 else 100 + at % 3}"
        for at in range(72)
        if at != 20
    )
    (tmp_path / "sales.csv").write_text("\n".join(["Month,Sales", *rows]))
    done = run(tmp_path, "backtest", "sales.csv", "--ahead", "2", "--json", "--chart", "out.png")
    found = json.loads(done.stdout)
    assert (found["step"], found["next_date"]) == ("month", "2026-02-01")
    assert found["methods"].keys() == {"naive", "gp", "dropout", "ensemble", "sngp"}
    assert found["classifiers"].keys() == {
        "cross_entropy",
        "cross_entropy_scaled",
        "logitnorm",
        "logitnorm_scaled",
    }
    assert found["methods"]["gp"]["next"]["p50"] == pytest.approx(300, rel=0.05)
    assert "starting points" in done.stderr
    assert (tmp_path / "out.png").read_bytes().startswith(b"\x89PNG")


def test_a_short_series_is_refused_with_how_many_it_needs(tmp_path):
    (tmp_path / "short.csv").write_text(
        "\n".join(f"{date(2027, 1, 1) + timedelta(at)},{at}" for at in range(20))
    )
    done = run(tmp_path, "backtest", "short.csv")
    assert (done.returncode, done.stderr) == (
        2,
        "likelier: That series is too short: it has 20 values, and needs 51.\n",
    )


@pytest.mark.parametrize(
    "text",
    [
        "2027-01-13,1034.5\n2027-01-14,-2",
        "Sales report\n\nWert;Datum\n-2;14.01.2027\n1.034,5;13.01.2027\n;15.01.2027\n",
        'date,value\r\n1/13/2027,"$1,034.50"\r\n1/14/2027,(2)\r\n1/15/2027,NA\r\nTotal,1032.5\r\n',
        '[{"ds": "2027-01-13", "y": 1034.5}, {"ds": "2027-01-14", "y": -2}]',
    ],
)
def test_files_as_people_save_them(text):
    assert read(text) == TWO


@pytest.mark.parametrize(
    ("text", "refusal"),
    [
        ("day,high,low\n2027-01-13,9,4\n2027-01-14,7,5", "high"),
        ("date,value\n2027-01-13,1\n2027-01-13,2", "Line 3: 2027-01-13 already has another value"),
        ("date,value\n2027-01-13,1\n2027-01-14,2\n2027-01-15,lots", "Line 4: the value"),
        ("date,value\n1/2/2027,1\n1/3/2027,2", "could be 1 February or 2 January"),
        ("date,value\n2027-01-13,about 1\n2027-01-14,2\n2027-01-15,3", "Line 2: the value"),
        ("just,words", "no column of dates"),
    ],
)
def test_what_is_unclear_is_refused(text, refusal):
    with pytest.raises(DomainError, match=refusal):
        read(text)


@pytest.mark.parametrize(
    ("gaps", "name"),
    [
        ([1, 1, 3, 1], "day"),
        ([7, 8, 6, 7, 14], "week"),
        ([90, 91, 92], "quarter"),
        ([365, 366], "year"),
    ],
)
def test_the_step(gaps, name):
    assert (
        Step.of([date(2027, 1, 1) + timedelta(sum(gaps[:at])) for at in range(len(gaps) + 1)]).name
        == name
    )


@pytest.mark.parametrize("shared", [True, False])
def test_scaling_is_tried_only_where_questions_share_their_options(tmp_path, shared):
    lines = ["question,type,forecaster,date,option,probability,outcome"]
    for at in range(60):
        options = [
            ("home", 20),
            ("draw", 30),
            ("away" if shared else f"team {at}", 50),
        ]
        for name, chance in options[at % 3 :] + options[: at % 3]:
            lines.append(f"Match {at},choice,ana,2027-01-01,{name},{chance},home")
    (tmp_path / "matches.csv").write_text("\n".join(lines))
    losses = json.loads(run(tmp_path, "score", "matches.csv", "--adjust", "--json").stdout)[
        "adjust"
    ]["losses"]
    learnt = {
        name
        for name, loss in losses.items()
        if name in ("vector", "matrix", "dirichlet_l2") and loss < 0.3
    }
    assert learnt == ({"vector", "matrix", "dirichlet_l2"} if shared else set())
    assert ("vector" in losses) is shared
