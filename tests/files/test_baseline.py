"""A baseline excuses the failures that it holds, and nothing else."""

import json
import re
from pathlib import Path

import jsonschema
import pytest

import pegcheck_schemas
from support.calls import PYTHON
from support.in_process import cli, run_of
from support.targets import SMALL, scorer, the_finding, wrong_if

GATE = [*SMALL, "--baseline", "known.json"]
OLD = "secret == [0, 1]"  # 10 patterns: the guess is two of 0, 1 and new symbols.


def recorded(name="default"):
    return json.loads(Path("known.json").read_text())["targets"][name]


@pytest.fixture
def known():
    assert cli("run", *GATE, "--update-baseline", "--", *wrong_if(OLD)).returncode == 0
    return Path("known.json").read_bytes()


def test_the_file_is_sorted_valid_and_the_same_each_time(known):
    jsonschema.validate(json.loads(known), pegcheck_schemas.load("baseline"))
    failures = recorded()["failures"]
    assert list(failures.values()) == ["wrong-answer"] * 10
    assert list(failures) == sorted(failures)
    cli("run", *GATE, "--update-baseline", "--", *wrong_if(OLD, name="renamed.py"))
    assert Path("known.json").read_bytes() == known


def test_known_failures_pass_the_gate_but_do_not_conform(known):
    done = cli("run", *GATE, "--", *wrong_if(OLD, name="renamed.py"))
    assert done.returncode == 0
    assert "10 known" in done.stdout
    assert "conforms" not in done.stdout


def test_a_new_failure_is_shown_and_not_shrunk_into_a_known_one(known):
    run = run_of(*GATE, "--", *wrong_if(f"{OLD} or case == CULPRIT"))
    assert (run["verdict"], run["totals"]["failed"], run["totals"]["known"]) == ("fail", 1, 10)
    assert the_finding(run)["input"]["secretCode"] == [0, 1, 1]


@pytest.mark.slow
def test_a_wrong_answer_that_becomes_a_crash_is_new(known):
    run = run_of(*GATE, "--", *scorer(f"if {OLD}: os._exit(1)"))
    assert (the_finding(run)["kind"], run["totals"]["known"]) == ("crash", 0)


def test_a_known_failure_that_passes_is_named(known):
    done = cli("run", *GATE, "--", *wrong_if(f"{OLD} and guess != secret"))
    assert done.returncode == 1
    assert sum(case in done.stdout for case in recorded()["failures"]) == 1
    assert "--update-baseline" in done.stdout


def test_a_partial_run_neither_judges_nor_drops_the_rest(known):
    first, *rest = recorded()["failures"]
    assert run_of(*GATE, "--only", first, "--", *wrong_if(OLD))["verdict"] == "pass"
    cli("run", *GATE, "--only", first, "--update-baseline", "--", *scorer())
    assert list(recorded()["failures"]) == rest


def test_a_run_that_did_not_finish_never_rewrites_it(known):
    cut_short = ["--fail-fast", "--suite", "random", "--", *wrong_if("True")]
    assert cli("run", *GATE, "--update-baseline", *cut_short).returncode == 1
    assert cli("run", *GATE, "--update-baseline", "--", "./absent").returncode == 2
    assert Path("known.json").read_bytes() == known


@pytest.mark.parametrize(
    ("flags", "difference"),
    [
        (["--seed", 7], "seed 0"),
        (["--counts-only"], "profile"),
        (["--contract", "colors"], "contract"),
    ],
)
def test_a_baseline_of_another_run_says_so(known, flags, difference):
    done = cli("run", *GATE, *flags, "--", *wrong_if(OLD))
    assert done.returncode == 2
    assert difference in done.stderr
    assert "--update-baseline" in done.stderr


def test_a_baseline_of_other_suites_says_so_and_can_be_recorded_again(known):
    Path("known.json").write_bytes(re.sub(rb'("suitesVersion": )\d+', rb"\g<1>99", known))
    assert "version 99 of the suites" in cli("run", *GATE, "--", *wrong_if(OLD)).stderr
    assert cli("run", *GATE, "--update-baseline", "--", *wrong_if(OLD)).returncode == 0
    assert Path("known.json").read_bytes() == known


@pytest.mark.slow
def test_entries_belong_to_names():
    targets = {"old": wrong_if(OLD), "new": scorer(name="new.py")}
    Path("pegcheck.toml").write_text(
        "".join(f"[targets.{n}]\ncommand = {json.dumps(c)}\n" for n, c in targets.items())
    )
    assert cli("run", *GATE, "--update-baseline").returncode == 0
    assert cli("run", *GATE, "--update-baseline", "--target", "new").returncode == 0
    assert (len(recorded("old")["failures"]), recorded("new")["failures"]) == (10, {})
    assert cli("run", *GATE).returncode == 0


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (GATE, "record it with --update-baseline"),
        (["--update-baseline"], "needs --baseline"),
        ([*GATE, "--update-baseline", "--fuzz", 5], "takes no baseline"),
        ([*GATE, "--update-baseline", "--json", "known.json"], "would overwrite"),
        (["--baseline", "target.py", "--update-baseline"], "target.py:1"),
    ],
)
def test_misuse(flags, message):
    done = cli("run", *flags, "--", *scorer())
    assert done.returncode == 2
    assert message in done.stderr


@pytest.mark.slow
def test_a_function_meets_each_suite_afresh_so_that_its_state_fails_the_same_cases():
    Path("game.py").write_text(
        f"{PYTHON.replace('FAULTY', 'False')}\n"
        "from itertools import count\n"
        "calls = count(1)\n"
        "def score(secret, guess):\n"
        "    black, white = pegs(secret, guess)\n"
        "    return black, white + (next(calls) == 2)\n"
    )
    pins = ["--alphabet", "0..5", "--code-as", "list", "--result", "counts:0,1"]
    cli("run", "--call", "game.py:score", *pins, "--baseline", "known.json", "--update-baseline")
    suites = [case.partition("/")[0] for case in recorded()["failures"]]
    assert suites == ["boundary", "golden", "patterns", "random"]
