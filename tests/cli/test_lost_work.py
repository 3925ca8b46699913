"""Errors, signals and report paths lose nothing that was found or written before."""

import json
import signal
import subprocess
import threading
import time
from pathlib import Path
from xml.etree import ElementTree

import pytest

from pegcheck._cli import _status, output
from pegcheck._cli.config_file import split_command
from pegcheck._cli.tasks import plan_tasks
from pegcheck._core.errors import UsageError
from pegcheck._core.interrupts import Interrupts
from pegcheck._files.folders import expanded
from pegcheck._files.text import write_text
from support import PEGCHECK
from support.in_process import cli
from support.targets import right_response, scorer, server, survivors, wait_until, wrong_if

GOLDEN = ["--suite", "golden"]


@pytest.mark.slow
def test_errors_in_later_targets_keep_the_finished_ones_and_replace_the_reports():
    command = json.dumps(wrong_if("True"))
    Path("junit.xml").write_text("yesterday")
    Path("known.json").write_text('{"formatVersion": 1, "targets": {}}')
    Path("pegcheck.toml").write_text(
        f"""[targets]
        first = {{command = {command}}}
        no-file = {{call = "absent.py:score"}}
        no-cases = {{command = {command}, cases = "absent.jsonl"}}
        no-entry = {{command = {command}, baseline = "known.json"}}
        last = {{command = {command}}}"""
    )
    done = cli("run", "--only", "golden/example", "--length", 4, "--junit", "junit.xml", "--json=-")
    verdicts = [run["verdict"] for run in json.loads(done.stdout)["runs"]]
    assert (done.returncode, verdicts) == (2, ["fail", "error", "error", "error", "fail"])
    assert "<failure" in Path("junit.xml").read_text()


@pytest.mark.slow
@pytest.mark.parametrize("mode", ["a", "w"])
def test_a_report_to_dev_stdout_follows_what_the_log_holds(mode):
    with Path("ci.log").open(mode) as log:
        print("earlier", file=log, flush=True)
        command = [*PEGCHECK, "run", *GOLDEN, "--markdown", "/dev/stdout", "--", *scorer()]
        assert subprocess.call(command, stdout=log) == 0
    lines = Path("ci.log").read_text().splitlines()
    assert (lines[0], lines[1][0], lines[-1][:4]) == ("earlier", "#", "PASS")


def test_only_a_step_s_summary_is_added_to(monkeypatch):
    monkeypatch.setenv("GITHUB_STEP_SUMMARY", str(Path("summary").absolute()))
    for path in (Path("summary").absolute(), Path("other")):
        path.write_text("earlier\n")
        write_text(path, "report\n")
    assert Path("summary").read_text() == "earlier\nreport\n"
    assert Path("other").read_text() == "report\n"


def test_a_page_does_not_overwrite_a_run_file():
    Path("1.json").write_text("a shard")
    done = cli("report", "*.json", "--html", "./1.json")
    assert (done.returncode, Path("1.json").read_text()) == (2, "a shard")
    assert "would overwrite 1.json" in done.stderr


@pytest.mark.parametrize("path", ["pegcheck.toml", "game.py", "score.js"])
def test_a_report_overwrites_neither_the_configuration_nor_the_scorer(path):
    Path("pegcheck.toml").write_text(
        "targets = {a = {call = 'game.py:score'}, b = {command = 'node score.js'}}"
    )
    Path(path).touch()
    plan = plan_tasks({"html": path}, playing=False)
    with pytest.raises(UsageError, match="would overwrite"):
        output.take_reports(plan.reports, plan.inputs)


def test_a_command_at_the_top_that_no_target_inherits_is_warned_of():
    text = "command = ['top']\n[targets.x]\ncommand = ['own']\n"
    Path("pegcheck.toml").write_text(text)
    (warning,) = plan_tasks({}, playing=False).warnings
    Path("pegcheck.toml").write_text(text + warning[warning.index("[") :])
    plan = plan_tasks({}, playing=False)
    assert [task.options["command"] for task in plan.tasks] == [("own",), ("top",)]
    assert plan.warnings == []


def test_what_a_windows_shell_leaves_undone():
    text = r'"C:\Program Files\node.exe" src\score.js'
    assert split_command(text, windows=True) == [r"C:\Program Files\node.exe", r"src\score.js"]
    for name in ("shard-2.json", "shard-1.json", "[a].json"):
        Path(name).touch()
    found = expanded(["shard-*.json", "[a].json", "absent*"])
    assert found == ["shard-1.json", "shard-2.json", "[a].json", "absent*"]


def test_a_second_ctrl_c_and_one_during_the_reports_are_ignored_for_a_while(monkeypatch):
    twice, late = Interrupts(), Interrupts()
    with pytest.raises(KeyboardInterrupt):
        twice.handle(signal.SIGINT, None)
    twice.handle(signal.SIGINT, None)
    late.defer()
    late.handle(signal.SIGINT, None)
    monkeypatch.setattr("pegcheck._core.interrupts._GRACE_SECONDS", -1)
    with pytest.raises(KeyboardInterrupt):
        late.handle(signal.SIGINT, None)


STICKS = """
    if secret == [1, 1, 2, 3]: reply["blackExactPegs"] = 4
    if case == CULPRIT: print(os.getpid(), file=open("pids", "w"), flush=True); time.sleep(600)
"""


def stuck_run():
    flags = [*GOLDEN, "--suite", "patterns", "--json", "run.json"]
    # A shell that starts the tests in the background would have them ignore SIGQUIT.
    former = signal.signal(signal.SIGQUIT, signal.SIG_DFL)
    process = subprocess.Popen([*PEGCHECK, "run", *flags, "--", *scorer(STICKS)])
    signal.signal(signal.SIGQUIT, former)
    wait_until(lambda: Path("pids").exists() and Path("pids").read_text())
    return process


@pytest.mark.slow
def test_a_burst_of_signals_still_ends_in_a_report():
    with stuck_run() as process:
        while not Path("run.json").exists() and process.poll() is None:
            process.send_signal(signal.SIGQUIT)
            time.sleep(0.005)
    assert json.loads(Path("run.json").read_text())["runs"][0]["findings"]
    assert (process.returncode, survivors()) == (130, [])


@pytest.mark.slow
def test_no_target_outlives_sigkill():
    with stuck_run() as process:
        process.kill()
    assert survivors() == []


@pytest.mark.slow
def test_a_suspension_is_not_the_server_s_timeout():
    requests, asked, resumed = [], threading.Event(), threading.Event()

    def respond(request):
        requests.append(request)
        if len(requests) == 10:
            asked.set()
            resumed.wait()
        right_response(request)

    with server(respond) as url:
        command = [*PEGCHECK, "run", *GOLDEN, "--timeout", "2", "--url", url]
        with subprocess.Popen(command) as process:
            assert asked.wait(120)
            process.send_signal(signal.SIGSTOP)
            time.sleep(2.2)
            resumed.set()
            process.send_signal(signal.SIGCONT)
    assert process.returncode == 0


GREEN = '<?xml version="1.0" encoding="UTF-8"?>\n<testsuites name="pegcheck" errors="0" />'


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("run --lenght 4 --junit junit.xml -- true", "--lenght"),
        ("run --cases absent.jsonl --junit=junit.xml --csv grades.csv -- true", "absent.jsonl"),
        ("play --config ci.toml --games many", "many"),
        ("report absent.json --junit junit.xml", "absent.json"),
        ("run --lenght 4 --junit grades.csv", ""),
        ("run --lenght 4 -- true --junit junit.xml", ""),
    ],
)
def test_a_refused_command_replaces_an_old_junit_report_and_nothing_else(words, cause, monkeypatch):
    Path("junit.xml").write_text(GREEN)
    Path("grades.csv").write_text("yesterday")
    Path("ci.toml").write_text('junit = "junit.xml"')
    monkeypatch.setattr("sys.argv", ["pegcheck", *words.split()])
    monkeypatch.setattr("os.dup2", lambda *_: None)  # It would close the tests' own stdout.
    assert _status() == 2
    root = ElementTree.parse("junit.xml").getroot()
    assert root.get("errors") == ("1" if cause else "0")
    assert cause in "".join(root.itertext())
    assert Path("grades.csv").read_text() == "yesterday"
