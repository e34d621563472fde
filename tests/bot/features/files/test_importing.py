import io
import zipfile
from unittest.mock import patch

import pytest
import sqlalchemy as sa

from bot.features.files.formats import batches
from bot.features.files.worker import ImportWorker
from bot.ports.errors import TransientError
from domain import limits
from tests.support.in_process import link, score_json

SHEET = """prediction,probability,outcome,date,tags
Rain on Monday,80,yes,2027-02-27,weather
Snow on Monday,30,yes,2027-02-28,weather
The beta ships,60,,2027-02-28,work
"""


def stored(url):
    engine = sa.create_engine(url)
    with engine.connect() as connection:
        tables = ("upload", "upload_content", "imported", "imported_figures")
        counts = [connection.scalar(sa.text(f"SELECT count(*) FROM {name}")) for name in tables]
    engine.dispose()
    return counts


def long_sheet(rows):
    return "claim,credence,result\n" + "".join(f"Claim {n},70,y\n" for n in range(rows))


def test_a_file_is_previewed_imported_once_and_undone(chat, send, database_url):
    send(SHEET)
    chat.play("ana sees> home-made sheet. 3 answers to 3 questions, 2 with an outcome. … 0 to 100")
    assert score_json(chat, "ana")["answers"] == 0
    chat.press("ana", "Import")
    chat.play("ana sees> Imported 3 answers from past.csv. … Your score")
    assert score_json(chat, "ana")["brier"] == pytest.approx((0.08 + 0.98) / 2)
    send(SHEET)
    chat.play("""
        ana presses> Import
        ana sees> Nothing was added
        ana> /undo import
        ana sees> Took back past.csv: 3 answers.
        ana> /undo import
        ana sees> There is no import to undo.
    """)
    assert score_json(chat, "ana")["answers"] == 0
    assert stored(database_url) == [0, 0, 0, 0]


def test_a_later_file_brings_outcomes_and_its_undo_takes_only_those(chat, send):
    for content in (SHEET, SHEET.replace("60,,", "60,no,")):
        send(content)
        chat.press("ana", "Import")
    assert score_json(chat, "ana")["answers"] == 3
    chat.press("ana", "Undo import")
    assert score_json(chat, "ana")["answers"] == 2


def test_imported_answers_obey_filters_and_stay_out_of_everything_else(chat, send):
    send(SHEET)
    chat.press("ana", "Import")
    counts = {
        "tag:weather": 2,
        "tag:weat": 0,
        "snow": 1,
        "from:2027-02-28": 1,
        "to:2027-02-27": 1,
        "kind:continuous": 0,
        "type:training": 0,
        "in:private": 2,
        "in:team": 0,
        "last:1": 1,
    }
    assert {each: score_json(chat, "ana", each)["answers"] for each in counts} == counts
    assert score_json(chat, "raj")["answers"] == 0
    assert not chat.rig.store.read(lambda tx: list(tx.training.answer_times(1)))
    chat.play("""
        ana> /undo
        ana does not see> beta
        ana> /questions status:all
        ana does not see> beta
        ana> /ask Will it rain?
        ana sees> #1 Will it rain?
    """)


def test_doubts_are_asked_about_one_by_one(chat, send):
    send("Who,Punt,Odds,Outcome,Date\nAna,Rain,1,yes,3/2/27\nRaj,Rain,0,yes,3/2/27\n")
    chat.play("""
        ana sees> Which one holds what was predicted?
        ana presses> Punt
        ana sees> Which one holds the probability?
        ana presses> Odds
        ana sees> could be 1% or 100%
        ana presses> 0 to 1
        ana sees> 2 forecasters. Which one is you? [Ana] [Raj] [Cancel]
        ana presses> Raj
        ana sees> could be 3 February or 2 March
        ana presses> Day first
        ana sees> 1 answer by Raj … Dates were read day first.
        ana presses> Import
    """)
    assert score_json(chat, "ana", "to:2027-02-03")["brier"] == 2


def test_each_row_left_out_is_named_with_its_cause(chat, send):
    send(SHEET + "Hail,170,no,2027-02-01,\nFog,50,maybe,2027-02-01,\n")
    chat.play('ana sees> 3 answers … Line 5: the probability "170" … Line 6: the outcome "maybe"')
    [listed] = send(SHEET + "Hail,170,no,2027-02-01,\n" * 30)[-1].files
    assert len(listed.splitlines()) == 30


def test_fatebooks_sender_is_asked_for_and_gets_only_their_own(chat, send):
    asked = "Ana Ruiz,2025-03-04 09:05:7,YES,2025-03-09 10:00:0"
    send(
        "Question title,Forecast created by,Forecast (scale = 0-1),Forecast created at,"
        "Question created by,Question created at,Resolution,Resolved at\n"
        f"Gym?,Ana Ruiz,0.6,2025-03-04 09:05:7,{asked}\n"
        f"Gym?,Ben O'Hara,0.35,2025-03-05 09:05:7,{asked}\n"
    )
    chat.press("ana", "Ben O'Hara")
    chat.press("ana", "Import")
    assert score_json(chat, "ana")["brier"] == pytest.approx(2 * 0.65**2)


def test_only_its_sender_can_import_a_file_and_it_is_not_kept(chat, send, database_url):
    send(SHEET)
    chat.play("""
        raj> /import 1 yes
        raj sees> no longer waiting
        ana presses> Cancel
        ana presses> Import
        ana sees> no longer waiting
    """)
    send(SHEET)
    assert stored(database_url) == [1, 1, 3, 1]
    assert score_json(chat, "ana")["answers"] == 0
    chat.wait(days=1)
    assert stored(database_url) == [0, 0, 0, 0]


def test_link_and_forgetme_cover_imports_and_waiting_files(chat, send, database_url):
    for person in ("ana", "raj"):
        send(SHEET + f"Only {person},50,no,2027-02-01,\n", person)
        chat.press(person, "Import")
    link(chat, "ana", "raj")
    assert score_json(chat, "ana")["answers"] == 4
    send(SHEET)
    assert stored(database_url) == [3, 1, 8, 2]
    [asked] = chat.say("ana", "/forgetme")
    chat.press("ana", asked.buttons[0])
    assert stored(database_url) == [0, 0, 0, 0]


def test_each_limit_is_named(chat, send):
    send(b" " * (limits.FILE_BYTES + 1))
    chat.play("ana sees> limit of 20 MB")
    with zipfile.ZipFile(bomb := io.BytesIO(), "w") as archive:
        archive.writestr("past.csv", SHEET)
        archive.filelist[0].file_size = 201 << 20
    send(bomb.getvalue())
    chat.play("ana sees> limit of 200 MB")
    with patch.object(limits, "FILE_ROWS", 2):
        send(SHEET)
    chat.play("ana sees> limit of 2 rows")


def test_a_reading_that_is_cut_short_shows_nothing_and_is_finished_later(chat, send, database_url):
    whole = ImportWorker._results

    async def cut_short(worker, order):
        async for result in whole(worker, order):
            yield result
            raise TransientError("the reading process ended early")

    with patch.object(ImportWorker, "_results", cut_short):
        send(long_sheet(batches.BATCH + 20))
    assert stored(database_url)[2] == batches.BATCH
    assert score_json(chat, "ana")["answers"] == 0
    chat.play("[1 minute passes]\nana sees> 520 answers to 520 questions")
    [told] = chat.press("ana", "Import")
    assert "Imported 520 answers" in told.text
    assert stored(database_url) == [1, 0, 520, 2]


def test_an_undo_between_preview_and_import_loses_nothing(chat, send):
    send(SHEET)
    chat.press("ana", "Import")
    send(SHEET + "Hail,50,no,2027-02-01,\n")
    chat.play("""
        ana> /undo import
        ana presses> Import
        ana sees> Imported 4 answers
    """)
    assert score_json(chat, "ana")["answers"] == 3


def test_a_long_file_is_read_in_another_process(chat, send):
    with patch("bot.features.files.worker.is_quick", return_value=False):
        send(SHEET)
    chat.play("ana sees> 3 answers to 3 questions")


QUESTIONS = """question;kind;options;truth;unit;tags;set;source;closes
How tall is the mast?;number;;1.034,5;m;site;Induction;The survey;
Which gate is ours?;choice;North | South;South;;site;Induction;;
Will the beta ship?;yesno;;;;launch, q2;;;30/6/2027
Will it snow?;essay;;;;;;;
"""


def test_a_moderators_question_file_goes_to_the_space_that_they_pick(chat, send):
    assert send(QUESTIONS, "raj")[-1].buttons == ("private", "Cancel")
    send(QUESTIONS)
    chat.play("""
        ana sees> 3 questions: 2 for training and 1 to forecast. … Line 5:
        ana presses> team
        ana presses> Import
        ana sees> Added 3 questions to team: #1 to #3.
        bo sees> New here: 3 questions
        bo> /answer 1 900 1000 1100
        bo sees> 1,034.5
        bo> /show 3
        bo sees> 30 Jun
    """)
    send(QUESTIONS)
    chat.play("""
        ana presses> team
        ana sees> There is nothing to add.
        ana> /undo import
        ana sees> Took back past.csv: 2 questions. Kept, because others have answered: 1 question.
    """)
