"""Each way to name a target, once from the command line.

These are not marked slow, so that they also run with the lowest versions and the newest Python.
"""

import json
import sys
from pathlib import Path

from support import EXAMPLES, PYTHON_EXAMPLE, run_of
from support.targets import server

FEW = ["--suite", "golden", "--length", 4, "--symbols", 6]


def test_a_command():
    assert run_of(*FEW, "--", *PYTHON_EXAMPLE)["verdict"] == "pass"


def test_a_server():
    with server() as url:
        assert run_of(*FEW, "--url", url)["verdict"] == "pass"


def test_a_configured_target():
    Path("pegcheck.toml").write_text(f"[targets.a]\ncommand = {json.dumps(PYTHON_EXAMPLE)}")
    assert run_of(*FEW)["verdict"] == "pass"


def test_a_file_with_a_function():
    run = run_of(*FEW, "--call", EXAMPLES / "buggy" / "game.py")
    assert run["findings"][0]["faults"] == ["guess-membership"]


def test_a_console_game():
    game = [sys.executable, EXAMPLES / "games" / "wrong.py", "{secret}"]
    run = run_of("--alphabet", "RGBYOP", "--menu", "Ann", "--", *game, command="play")
    assert run["findings"][0]["faults"] == ["guess-membership"]


def test_a_table():
    run = run_of(EXAMPLES / "wordle.csv", command="verify")
    assert run["findings"][0]["faults"] == ["guess-membership"]
