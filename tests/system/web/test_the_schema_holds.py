"""Requests made from the OpenAPI document get no 500, and no reply that it does not describe."""

import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.in_process import in_process
from tests.support.web import served, token_in

CHECKS = (
    "not_a_server_error,status_code_conformance,content_type_conformance,"
    "response_schema_conformance"
)


@pytest.mark.browser
def test_schemathesis(database_url, tmp_path):
    with in_process(database_url) as chat, served(chat.rig) as site:
        chat.play("""
            [in #team]
            ana> /ask Will it rain? hide:no 70%
            ana> /ask Which? | EU | US kind:multi
            ana> /ask How many?
            ana> /ask When will it ship?
            ana> /ask Who? | Acme | Globex kind:choice
        """)
        # Most numbers that it would make up name no question.
        (tmp_path / "schemathesis.toml").write_text(
            "[dictionaries.numbers]\nvalues = [1, 2, 3, 4, 5]\n"
            '[parameters]\n"path.number" = { dictionary = "numbers", probability = 0.9 }\n'
        )
        token = token_in(chat.say("ana", "/token")[0].text)
        command = [
            Path(sys.executable).with_name("schemathesis"),
            "run",
            f"{site.url}/api/v1/openapi.json",
        ]
        command += [
            "-H",
            f"Authorization: Bearer {token}",
            "--checks",
            CHECKS,
            "--seed",
            "1",
            "--max-examples",
            "40",
        ]
        command += [
            "--phases",
            "examples,coverage,fuzzing",
            "--suppress-health-check",
            "all",
            "--generation-database",
            "none",
        ]
        ran = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)
        assert ran.returncode == 0, ran.stdout[-6000:] + ran.stderr[-2000:]
        assert "Tested: 13" in ran.stdout
