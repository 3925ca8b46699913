"""`--each`: every folder gets its row, whatever is in it."""

import csv
import json
import signal
import subprocess
from pathlib import Path

import pytest

from pegcheck._cases.suites import shared_cases
from pegcheck._cli import output
from pegcheck._cli.tasks import plan_tasks
from pegcheck._config.config import parse_options
from pegcheck._core.errors import UsageError
from support import CLASSIC, PEGCHECK, cli
from support.targets import survivors, wait_until

RIGHT = """
def score(secret, guess):
    black = sum(s == g for s, g in zip(secret, guess))
    white = sum(min(secret.count(c), guess.count(c)) for c in set(secret)) - black
    return {"black": black, "white": white}
"""
WRONG = RIGHT.replace("min(secret.count(c), guess.count(c))", "guess.count(c)")
FLAGS = ["--each", "class/*", "--call", "game.py:score", *CLASSIC, "--suite", "golden"]
BUILD = ["--in-place", "--build", "test ! -f build.sh || sh build.sh"]
# A build tells its process ids through a file, which takes --in-place.
STICKS = "echo $$ >> ../../pids; exec sleep 600"


def submit(name, source=RIGHT, build=""):
    Path("class", name).mkdir(parents=True)
    Path("class", name, "game.py").write_text(source)
    if build:
        Path("class", name, "build.sh").write_text(build)


def rows():
    with Path("grades.csv").open(encoding="utf-8-sig", newline="") as file:
        return {row["name"]: row for row in csv.DictReader(file)}


@pytest.mark.slow
def test_a_class_gets_a_row_and_a_page_for_each_folder():
    submit("ann")
    submit("ben lee", WRONG)
    submit("cyd", "def score(:")
    submit("dee", build="yes 'game.c:1: error' | head -n 100000; exit 3")
    submit("eve", build="sleep 600 & echo $! > ../../pids; cat")
    submit("fay")
    Path("class/fay/game.py").unlink()
    Path("class/README").touch()
    reports = ["--csv", "grades.csv", "--markdown", "feedback/{name}.md", "--json", "all.json"]
    done = cli("run", *FLAGS, *BUILD, "--jobs", 2, *reports)
    verdicts = [row["verdict"] for row in rows().values()]
    assert (done.returncode, verdicts) == (2, ["pass", "fail", "error", "error", "pass", "error"])
    assert rows()["ben lee"]["faults"] == "guess-membership"
    for name, reason in {"cyd": "SyntaxError", "dee": "status 3", "fay": "game.py"}.items():
        assert reason in rows()[name]["note"]
    assert "left out 1 file" in done.stderr
    assert survivors() == []

    assert sorted(page.stem for page in Path("feedback").iterdir()) == list(rows())
    assert "game.c:1: error" in Path("feedback/dee.md").read_text()
    assert Path("feedback/dee.md").stat().st_size < 10_000
    assert "ben lee" not in Path("feedback/ann.md").read_text()
    finding = json.loads(Path("all.json").read_text())["runs"][1]["findings"][0]
    assert "white" in subprocess.check_output(finding["reproduce"], shell=True, text=True)


@pytest.mark.slow
def test_a_folder_that_never_ends_is_stopped_and_one_that_ends_its_worker_is_survived():
    submit("ann", build=STICKS)
    submit("ben", build="exit 1")
    # As the kernel would, when memory runs out.
    build = "case $PWD in */ben) kill -9 $PPID;; */ann) sh build.sh;; *) exit 7;; esac"
    submit("cyd")
    limits = ["--time-limit", 4, "--jobs", 2]
    cli("run", *FLAGS, "--in-place", "--build", build, *limits, "--csv", "grades.csv")
    assert "within 4 s" in rows()["ann"]["note"]
    assert "was ended" in rows()["ben"]["note"]
    assert "status 7" in rows()["cyd"]["note"]
    assert survivors() == []


@pytest.mark.slow
@pytest.mark.parametrize("by", [signal.SIGTERM, signal.SIGKILL])
def test_an_interrupt_keeps_what_is_finished_and_leaves_no_process(by):
    submit("ann")
    submit("ben", build=STICKS)
    submit("cyd")
    reports = ["--jobs", "1", "--csv", "grades.csv", "--markdown", "{name}.md"]
    with subprocess.Popen([*PEGCHECK, "run", *FLAGS, *BUILD, *reports]) as process:
        wait_until(lambda: Path("pids").exists() and Path("pids").read_text())
        process.send_signal(by)
    assert survivors() == []
    if by == signal.SIGTERM:
        assert process.returncode == 130
        assert [row["verdict"] for row in rows().values()] == ["pass", "error", "error"]
        assert [page.name for page in Path().glob("*.md")] == ["ann.md"]


def names(*patterns, **given):
    plan = plan_tasks({"each": patterns, "call": ".", **given}, playing=False)
    return [task.name for task in plan.tasks]


@pytest.mark.parametrize(
    ("patterns", "expected"),
    [
        (["a/*"], ["ann", "Ben", "cy [2]"]),
        (["a/*/", "./a/ann"], ["ann", "Ben", "cy [2]"]),
        (["a/cy [2]"], ["cy [2]"]),
        (["a/*/src"], ["ann", "Ben"]),
        (["a/ann", "b/*"], ["a/ann", "b/ann", "b/dee"]),
    ],
)
def test_folders_are_named_by_what_tells_them_apart(patterns, expected):
    for folder in ("a/ann/src", "a/Ben/src", "a/cy [2]", "a/.git", "a/__MACOSX", "b/ann", "b/dee"):
        Path(folder).mkdir(parents=True)
    assert names(*patterns) == expected


@pytest.mark.parametrize(
    ("patterns", "given", "message"),
    [
        (["absent/*"], {}, "matches no folder"),
        (["class/ann/*"], {}, "a folder of its own"),
        (["class/ann"], {"command": ("class/ben",)}, "in quotes"),
        (["class/*"], {"jobs": 0}, "--jobs takes"),
        (["class/*"], {"time_limit": float("nan")}, "--time-limit takes"),
        (["class/*"], {"cases": "-"}, "must be a file"),
        ([], {"time_limit": 5.0}, "needs --each"),
    ],
)
def test_misuse(patterns, given, message):
    submit("ann")
    submit("ben")
    with pytest.raises(UsageError, match=message):
        names(*patterns, **given)


def test_name_in_a_path_needs_each():
    with pytest.raises(UsageError, match="needs --each"):
        output.take_reports({"html": "{name}.html"})


def test_a_configured_pattern_is_relative_to_its_file():
    submit("ann")
    Path("class/pegcheck.toml").write_text("each = '*'\ncall = '.'\nbuild = 'make'\njobs = 3")
    plan = plan_tasks({"config": "class/pegcheck.toml"}, playing=False)
    (task,) = plan.tasks
    assert (task.folder, plan.jobs) == (Path("class/ann"), 3)
    assert task.options == {"call": ".", "build": "make"}


def test_cases_are_made_once_for_each_profile():
    def golden(length):
        config = parse_options({"length": length})
        return shared_cases(config.contract, config.profile, config.selection, "golden")

    first, other = golden(4), golden(5)
    assert golden(4)[0] is first[0]
    assert first != other


MIXED = """
length = 4
suite = "golden"
games = 2
[targets]
scorer = {call = "game.py:score"}
game = {play = true, command = ["./game"], menu = "Ann"}
"""


def test_a_configured_game_takes_only_the_keys_of_play():
    Path("pegcheck.toml").write_text(MIXED)
    scorer, game = plan_tasks({"fail_fast": True}, playing=False).tasks
    assert (scorer.play, set(scorer.options)) == (False, {"length", "suite", "call", "fail_fast"})
    assert (game.play, set(game.options)) == (True, {"length", "games", "command", "menu"})
    assert plan_tasks({}, playing=True).tasks == [game]


@pytest.mark.slow
def test_games_are_built_and_played_in_their_folders():
    game = "def start(secret): return lambda guess: score(secret, guess)"
    submit("ann", RIGHT + game)
    submit("ben", WRONG + game)
    objects = ["--call", "built.py", "--start", "turn = start(secret)", "--guess", "turn(guess)"]
    build = ["--build", "cp game.py built.py"]
    done = cli("play", "--each", "class/*", *build, *objects, "--games", 4, "--csv", "grades.csv")
    assert (done.returncode, [row["verdict"] for row in rows().values()]) == (1, ["pass", "fail"])
