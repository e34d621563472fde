import os
import re
import subprocess
import sys
from pathlib import Path

import httpx
import pytest


@pytest.mark.browser
def test_the_demo_prints_a_link_that_signs_in_and_leaves_nothing(tmp_path):
    (scratch := tmp_path / "scratch").mkdir()
    ours = {
        "TMPDIR": str(scratch),
        "LIKELIER_LISTEN": "127.0.0.1:0",
        "LIKELIER_DATABASE_URL": f"sqlite:///{tmp_path}/real.db",
    }
    command = [Path(sys.executable).with_name("likelier"), "demo"]
    with subprocess.Popen(
        command, cwd=tmp_path, env=os.environ | ours, stdout=subprocess.PIPE, text=True
    ) as demo:
        try:
            link = next(filter(None, (re.search(r"http://\S+", each) for each in demo.stdout)))[0]
            board = httpx.post(link, follow_redirects=True, trust_env=False, timeout=120).text
        finally:
            demo.terminate()
    assert "simulated" in board
    assert "Will the beta ship on time?" in board
    assert (list(scratch.glob("likelier*")), (tmp_path / "real.db").exists()) == ([], False)
