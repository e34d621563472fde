import json
import re
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from bot.store.database import Store
from tests.adapters.cli.running import run
from tests.support.driving import MONDAY
from tests.support.paths import CHECKOUT

ROOT = CHECKOUT
SCRIPT = """\
:as ana
:in #team
/ask Will the beta ship? closes:tomorrow

:as raj
/answer 1 170
:press 70%
:as eve
:in dm
:press 70%
:at 2027-03-03
:as ana
:press Happened
:as raj
/score full
:at 2020-01-01
:dance
"""


def play_the_whole_job(folder, **options):
    done = run(folder, "chat", "--json", "--clock", "2027-03-01T09:00", typed=SCRIPT, **options)
    assert (done.returncode, done.stderr) == (0, "")
    messages = [json.loads(line) for line in done.stdout.splitlines()]
    assert [(each["line"], each["to"], each["ok"]) for each in messages] == [
        (3, "#team", True),
        (6, "raj", False),
        (6, "raj", True),
        (7, "raj", True),
        (10, "eve", False),
        (11, "#team", True),
        (11, "ana", True),
        (13, "ana", True),
        (13, "#team", True),
        (13, "raj", True),
        (15, "raj", True),
        (16, "raj", False),
        (17, "raj", False),
    ]
    assert list(messages[3]) == ["line", "to", "ok", "text", "buttons", "files"]
    assert "Undo" in messages[3]["buttons"]
    [chart] = messages[10]["files"]
    assert Path(chart).read_bytes().startswith(b"\x89PNG")


def test_a_script_does_the_whole_job(tmp_path, databases):
    play_the_whole_job(tmp_path, database_url=databases.blank())


@pytest.mark.install
def test_the_wheel_does_the_whole_job_outside_the_checkout(tmp_path):
    subprocess.run([sys.executable, "-m", "venv", tmp_path / "env"], check=True)
    pip = [tmp_path / "env/bin/python", "-m", "pip", "--quiet"]
    subprocess.run([*pip, "wheel", "--no-deps", "-w", tmp_path, ROOT], check=True)
    [wheel] = tmp_path.glob("likelier-*.whl")
    subprocess.run([*pip, "install", "-c", ROOT / "constraints.txt", wheel], check=True)
    play_the_whole_job(tmp_path, program=tmp_path / "env/bin/likelier")


def test_the_readmes_conversation_is_real(tmp_path, bank_url):
    shown = re.search(r"```text\n(.*?)```", (ROOT / "README.md").read_text("utf-8"), re.S)[1]
    typed = "\n".join(re.findall(r"^you> (.*)", shown, re.M))
    printed = iter(run(tmp_path, typed=typed, database_url=bank_url).stdout.splitlines())
    for line in shown.splitlines():
        assert line in printed, f"not printed, or not in this order: {line}"


def test_the_clock_is_refused_where_there_are_real_people(tmp_path, database_url):
    with closing(Store(database_url)) as store:
        store.write(lambda tx: tx.people.enrol("slack", "T1", "U1", "ana", MONDAY))
    done = run(tmp_path, "chat", "--clock", "2027-03-01", database_url=database_url)
    assert done.returncode == 2
    assert "Slack or Telegram people" in done.stderr


@pytest.mark.parametrize(
    ("arguments", "settings", "named"),
    [
        (["serve"], {"public_url": "hunter2.example/likelier"}, "LIKELIER_PUBLIC_URL"),
        (
            ["serve"],
            {"sync_url": "http://127.0.0.1:1", "sync_secret": "hunter2"},
            "LIKELIER_SYNC_SECRET",
        ),
        (["serve"], {"slack_app_token": "xapp-hunter2"}, "LIKELIER_SLACK_BOT_TOKEN"),
        (["chat"], {"rate_limit": "hunter2"}, "LIKELIER_RATE_LIMIT"),
        (["chat"], {"admins": "hunter2"}, "LIKELIER_ADMINS"),
        (["chat", "--clock", "noon"], {}, "2027-03-01T09:00"),
        (["chat", "--colour"], {}, "--colour"),
    ],
)
def test_bad_input_is_one_line_and_status_2(tmp_path, arguments, settings, named):
    done = run(tmp_path, *arguments, **settings)
    [line] = done.stderr.splitlines()
    assert done.returncode == 2
    assert named in line
    assert "hunter2" not in line


def test_settings_are_read_from_a_dot_env_file(tmp_path, bank_url):
    (tmp_path / ".env").write_text("LIKELIER_ADMINS=telegram:1, terminal:you\nOTHER=1\n")
    done = run(tmp_path, "chat", typed="/whoami", database_url=bank_url)
    assert "You moderate: public." in done.stdout


def test_the_server_never_imports_matplotlib():
    modules = (
        "adapters.cli.main, adapters.cli.serve, adapters.telegram.adapter, adapters.slack.adapter"
    )
    code = f"import sys, {modules}; sys.exit('matplotlib' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
