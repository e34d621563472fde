"""Every imported answer counts, however many there are."""

import json
import math
from contextlib import closing
from datetime import date, timedelta
from importlib import import_module
from pathlib import Path

import pytest
import sqlalchemy as sa
from alembic.migration import MigrationContext
from alembic.operations import Operations

from bot.features.reports.queries import selection
from bot.store.migrations import versions
from scheduler.process_pool import ProcessPool
from scoring.answers import DiscreteAnswer, DiscreteKind, RangeAnswer
from scoring.report import build_report
from tests.support.databases import connected
from tests.support.in_process import link, score_json

HEADER = "question,type,date,time,option,probability,percentile,value,outcome,stake,tags\n"
EVERY_KIND = f"""{HEADER}\
Rain?,binary,2026-03-02,,,70,,,yes,,sky
Rain?,binary,2026-03-01,09:30:00+05:30,,33.3,,,yes,,sky
Snow?,binary,2026-03-05,,,20,,,no,,"sky,cold"
Hail?,binary,2026-03-03,,,20,,,,,
Fog?,binary,2026-03-03,,,20,,,void,,
Who?,choice,2026-02-01,,A,60,,,B,,
Who?,choice,2026-02-01,,B,30,,,B,,
Who?,choice,2026-02-01,,C,10,,,B,,
Size?,ordered,2026-02-02,,S,20,,,L,,
Size?,ordered,2026-02-02,,M,50,,,L,,
Size?,ordered,2026-02-02,,L,30,,,L,,
Which?,multi,2026-02-03,,EU,90,,,yes,,
Which?,multi,2026-02-04,,EU,80,,,yes,,
Which?,multi,2026-02-04,,US,40,,,no,,
Cost?,continuous,2026-01-01,,,,10,5,>20,cost,
Cost?,continuous,2026-01-01,,,,50,10,>20,cost,
Cost?,continuous,2026-01-01,,,,90,20,>20,cost,
Sales?,continuous,2026-01-02,,,,25,5,<5,value,
Sales?,continuous,2026-01-02,,,,75,9,<5,value,
Users?,continuous,2026-01-02,,,,50,9,,,
Ship?,date,2026-01-03,,,,10,2026-05-01,2026-05-11T15:00,,
Ship?,date,2026-01-03,,,,90,2026-05-11,2026-05-11T15:00,,
Audit?,date,2026-01-04,,,,50,2026-05-11,>2026-05-11,,
"""
MAY_11 = (date(2026, 5, 11) - date(1970, 1, 1)).days
MULTI, ORDERED = DiscreteKind.MULTI, DiscreteKind.ORDERED
AS_SCORED = [
    RangeAnswer("Cost", "", (0.1, 0.5, 0.9), (5, 10, 20), math.nextafter(20, 21), "cost"),
    RangeAnswer("Sales", "", (0.25, 0.75), (5, 9), math.nextafter(5, 4), "value"),
    RangeAnswer("Ship", "", (0.1, 0.9), (MAY_11 - 10, MAY_11), MAY_11),
    RangeAnswer("Audit", "", (0.5,), (MAY_11,), MAY_11 + 1),
    DiscreteAnswer("Who", "", (0.6, 0.3, 0.1), (False, True, False)),
    DiscreteAnswer("Size", "", (0.2, 0.5, 0.3), (False, False, True), ORDERED),
    DiscreteAnswer("Which", "", (0.9, None), (True, False), MULTI),
    DiscreteAnswer("Which", "", (0.8, 0.4), (True, False), MULTI),
    DiscreteAnswer.yes_no("Rain", "", 0.333, True),
    DiscreteAnswer.yes_no("Rain", "", 0.7, True),
    DiscreteAnswer.yes_no("Snow", "", 0.2, False),
]


@pytest.fixture
def bring(chat, send):
    def bring(content, person="ana"):
        send(content, person)
        return chat.press(person, "Import")

    return bring


def sheet(rows):
    return "question,probability,outcome,date,tags\n" + "".join(f"{each}\n" for each in rows)


def oldest_wrong(questions, wrong, days):
    """All at 90%. After the oldest, which are all wrong, nine in ten come true."""
    return "question,type,forecaster,probability,outcome,date,tags\n" + "".join(
        f"Claim {n},binary,Ana,90,{'no' if n < wrong or n % 10 == 0 else 'yes'},"
        f"{date(2000 if n < wrong else 2010, 1, 1) + timedelta(day)},{'old' * (n < wrong)}\n"
        for n in range(questions)
        for day in range(days)
    )


def rounded(data):
    return json.loads(json.dumps(data), parse_float=lambda text: round(float(text), 9))


def groups(chat, by):
    return {each["name"]: each["answers"] for each in score_json(chat, "ana", by)["groups"]}


@pytest.mark.simulation
def test_the_oldest_of_110_000_answers_count_in_every_score(chat, bring):
    bring(oldest_wrong(110, wrong=10, days=1000))
    chat.play("""
        ana sees> Your score: 110,000 answers to 110 questions
        ana> /score
        ana sees> Your score: 110,000 answers to 110 questions
        ana does not see> Well calibrated
        ana> /trend full
        ana sees> 110 questions in 8 periods, 1 Jan 2000 to
    """)
    assert score_json(chat, "ana")["brier"] == pytest.approx((20 * 1.62 + 90 * 0.02) / 110)
    assert score_json(chat, "ana", "last:105000")["answers"] == 105_000
    assert groups(chat, "by:tag") == {"(no tag)": 100_000, "old": 10_000}


@pytest.mark.simulation
def test_the_home_tab_and_the_weekly_summary_take_in_a_long_import(chat, bring, monkeypatch):
    bring(oldest_wrong(60, wrong=10, days=20))
    chat.play("""
        ana> /home
        ana sees> 1,200 answers to 60 questions
        ana> /daily 10:00
        [at 2027-03-13T10:00]
        ana> /ask Will it rain? 70%
        ana> /resolve 1 yes
        [at 2027-03-14T10:00]
        ana sees> Your week: 1 answer … 1,201 answers to 61 questions … overconfident
    """)
    monkeypatch.delattr(selection, "own_report")  # in this process only, which must not be held up
    with closing(ProcessPool()) as worker:
        monkeypatch.setattr(chat.rig.service.app.transactions, "pool", worker)
        chat.play("ana> /home\nana sees> 1,201 answers")


def test_every_kind_is_scored_as_the_library_scores_it(chat, bring):
    bring(EVERY_KIND)
    chat.play("ana sees> Imported 14 answers … 11 answers to 9 questions")
    expected = build_report(AS_SCORED, ordinal=True).to_json()
    assert rounded(score_json(chat, "ana")) == rounded(expected)
    assert groups(chat, "by:tag") == {"(no tag)": 8, "sky": 3, "cold": 1}
    assert groups(chat, "by:kind from:2026-02-01 to:2026-02-03") == dict.fromkeys(
        ("choice", "multi", "ordered"), 1
    )
    chat.play("ana> /score hail\nana sees> You have answered 1 open question")


def test_an_upgrade_works_out_the_same_figures_as_an_import(chat, bring, database_url):
    chat.say("ana", "/timezone Auckland")
    bring(EVERY_KIND)
    bring("claim,credence,result\n" + "".join(f"Undated {n},70,y\n" for n in range(501)), "raj")
    [file] = Path(versions.__file__).parent.glob("*_figures_of_imported_answers.py")
    stored = sa.text("SELECT * FROM imported_figures ORDER BY id")
    with connected(database_url) as connection:
        imported = connection.execute(stored).all()
        connection.execute(sa.text("DROP TABLE imported_figures"))
        with Operations.context(MigrationContext.configure(connection)):
            import_module(f"{versions.__name__}.{file.stem}").upgrade()
        assert len(imported) == 3
        assert connection.execute(stored).all() == imported


def test_only_the_latest_version_of_a_question_counts_under_any_filter(chat, bring):
    bring(sheet(["Rain,80,no,2026-01-01,old", "Snow,60,yes,2026-01-01,old"]))
    bring(sheet(["Rain,80,yes,2026-01-01,new"]), "raj")
    link(chat, "ana", "raj")
    assert score_json(chat, "ana")["brier"] == pytest.approx((0.08 + 0.32) / 2)
    assert score_json(chat, "ana", "tag:old")["brier"] == pytest.approx(0.32)
    assert groups(chat, "by:tag") == {"new": 1, "old": 1}
    assert score_json(chat, "ana", "in:public")["answers"] == 0


def test_the_data_reaches_every_group_page_by_page(chat, bring):
    bring(sheet(f"Claim {n},70,yes,{2020 + n // 12}-{n % 12 + 1:02}-01," for n in range(61)))
    assert groups(chat, "by:month page:2") == {"Jan 2020": 1}
    chat.say("ana", "/timezone Pacific/Kiritimati")
    assert groups(chat, "by:month to:2020-01-31") == {"Jan 2020": 1}
    bring(f"{HEADER}Late?,binary,2019-12-31,11:00:00+00:00,,70,,,yes,,\n")
    assert groups(chat, "by:month to:2020-01-31") == {"Jan 2020": 2}


def test_a_correction_finds_the_last_ranges_behind_any_number_of_other_answers(chat, bring):
    """Four truths that each needed a factor of 8 give exp((4 ln 8 + 4 ln 2) / 8) = 4."""
    ranges = (
        f"Range {n},continuous,2020-01-01,,,,{level},{value},8,,\n"
        for n in range(4)
        for level, value in ((10, -1), (50, 0), (90, 1))
    )
    points = (f"Point {n},continuous,2021-01-01,,,,50,1,2,,\n" for n in range(120))
    bring("".join([HEADER, *ranges, *points]))
    chat.play("""
        ana> /ask What will the margin be? kind:number
        ana> /adjust 1 -10 0 10
        ana sees> -40 … 40
    """)
