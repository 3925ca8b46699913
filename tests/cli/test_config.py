"""The configuration file: flags as keys, and named targets."""

import json
import subprocess
from pathlib import Path
from xml.etree import ElementTree

import pytest

from support.in_process import cli, run_of
from support.targets import scorer, wrong_if


@pytest.fixture
def config():
    return f"""\
suite = "golden"
length = "1..4"
no-validation = true

[targets.right]
command = {json.dumps(scorer(name="right.py"))}

[targets.wrong]
command = {json.dumps(wrong_if("len(secret) == 4"))}
symbols = 6
counts-only = true
"""


def verdicts(*arguments, **settings):
    done = cli("run", "--json", "-", *arguments, **settings)
    return done.returncode, {r["name"]: r["verdict"] for r in json.loads(done.stdout)["runs"]}


BOTH = (1, {"right": "pass", "wrong": "fail"})


@pytest.mark.slow
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
def test_a_bare_run_checks_every_target(config, encoding):
    Path("pegcheck.toml").write_text(config, encoding, newline="\r\n")
    assert verdicts() == BOTH


@pytest.mark.slow
def test_pyproject_may_hold_it(config):
    tables = config.replace("[targets", "[tool.pegcheck.targets")
    Path("pyproject.toml").write_text(f"[project]\nname = 'game'\n[tool.pegcheck]\n{tables}")
    assert verdicts() == BOTH


@pytest.mark.slow
def test_commands_run_in_the_folder_of_the_file(config):
    Path("pegcheck.toml").write_text(f"junit = 'junit.xml'\n{config}")
    Path("elsewhere").mkdir()
    assert verdicts("--config", "../pegcheck.toml", cwd="elsewhere") == BOTH
    command = ElementTree.parse("junit.xml").find(".//failure").text.split("reproduce")[1]
    command = command.splitlines()[0]
    assert "perPosition" in subprocess.check_output(command, shell=True, cwd="elsewhere", text=True)


def test_a_flag_sets_aside_the_keys_that_it_cannot_go_with(config):
    Path("pegcheck.toml").write_text(f"baseline = 'absent.json'\n{config}")
    assert run_of("--target", "right", "--exhaustive", "--symbols", 2)["verdict"] == "pass"


def test_flags_win_over_a_target_and_a_target_over_the_top(config):
    Path("pegcheck.toml").write_text(f"symbols = 5\n{config}")
    profile = run_of("--target", "wrong", "--length", 4, "--no-counts-only")["profile"]
    assert (profile["length"], profile["symbols"]) == ([4, 4], [6, 6])
    assert (profile["countsOnly"], profile["validation"]) == (False, False)


def test_a_target_on_the_command_line_takes_the_shared_keys(config):
    Path("pegcheck.toml").write_text(config)
    run = run_of("--", *scorer())
    assert (run["name"], list(run["suites"])) == (None, ["golden"])


def test_one_target_that_cannot_be_checked_does_not_stop_the_rest(config):
    Path("pegcheck.toml").write_text(config.replace("right.py", "absent.py"))
    assert verdicts() == (2, {"right": "error", "wrong": "fail"})


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("lenght = 4", "did you mean 'length'?"),
        ("[targets.a]\ncomand = 'x'", "did you mean 'command'?"),
        ("[target.a]\ncommand = 'x'", "did you mean 'targets'?"),
        ("jobs = 'many'", "jobs"),
        ("length = 4\nlength = 5\n", "line 2"),
        ("targets = 3", "expected a table"),
        ("[targets.a]\nlength = 4", "exactly one of command, url and call"),
        ("[targets.a]\ncommand = 'x'\nhtml = 'a.html'", "covers all targets"),
        ("", "pegcheck.toml names no target"),
        ("length = 4", "pegcheck run --call . --save"),
    ],
)
def test_a_wrong_file_names_the_cause(text, message):
    Path("pegcheck.toml").write_text(text)
    done = cli("run")
    assert done.returncode == 2
    assert message in done.stderr
