"""Each wrapper is written, filled in, built and checked by the steps that `init` prints."""

import re
import shlex
import shutil
import subprocess
from pathlib import Path

import pytest

import pegcheck
from support import ROOT, need
from support.in_process import cli

TOOLS = {
    "python": "python3",
    "javascript": "node",
    "c": "cc",
    "cpp": "c++",
    "java": "javac",
    "csharp": "dotnet",
    "rust": "rustc",
    "go": "go",
}


def follow(steps):
    *build, check = map(shlex.split, steps)
    for command in build:
        subprocess.run(command, check=True)
    target = check[check.index("--") + 1 :]
    return pegcheck.check(
        target, validation=False, strict_json=True, suite="boundary", length="1..8", symbols=9
    )


@pytest.mark.slow
@pytest.mark.parametrize("language", TOOLS)
def test_a_wrapper_passes_once_it_is_filled_in(language, monkeypatch):
    if language == "csharp" and not shutil.which("dotnet"):
        pytest.skip("dotnet is not installed, and CI does not install it")
    need(TOOLS[language])
    cd, *steps = re.findall(r"^    (.*)", cli("init", language, "my game").stdout, re.MULTILINE)
    monkeypatch.chdir(shlex.split(cd)[1])
    (wrapper,) = (path for path in Path().iterdir() if "TODO" in path.read_text())

    unfilled = follow(steps)
    assert unfilled.verdict == "error"
    assert "todo: fill in score()" in unfilled.error.lower()

    filling = (ROOT / "tests" / "data" / "fillings" / f"{language}.txt").read_text()
    wrapper.write_text(re.sub(r".*TODO.*\n", lambda _: filling, wrapper.read_text()))
    assert follow(steps).conforms


@pytest.mark.slow
def test_the_printed_command_checks_the_marks():
    (step,) = re.findall(r"^    (.*)", cli("init", "python").stdout, re.MULTILINE)
    wrapper = Path("wrapper.py")
    filling = """\
    black = sum(secret[i] == guess[i] for i in range(4))
    white = sum(min(secret.count(s), guess.count(s)) for s in range(6)) - black
    return black, white, [2] * black + [1] * white + [0] * (4 - black - white)
"""
    wrapper.write_text(re.sub(r".*TODO.*\n", filling, wrapper.read_text()))
    assert step in wrapper.read_text()
    done = cli(*shlex.split(step)[1:])
    assert (done.returncode, "sorted-positions" in done.stdout) == (1, True)
    assert cli("run", "--counts-only", *shlex.split(step)[2:]).returncode == 0


@pytest.mark.slow
def test_nothing_is_overwritten():
    Path("wrapper.py").write_text("mine")
    for arguments in (["python"], ["c", "wrapper.py"], ["c", "wrapper.py/inside"]):
        done = cli("init", *arguments)
        assert (done.returncode, "wrapper.py" in done.stderr) == (2, True)
    assert Path("wrapper.py").read_text() == "mine"
