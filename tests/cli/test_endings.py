"""However a run ends, nothing is left running and nothing finished is lost."""

import json
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from support import PEGCHECK, cli, run_of
from support.targets import SMALL, scorer, survivors, wait_until

pytestmark = pytest.mark.slow

# One child stays in the target's process group, and one leaves it. Neither heeds SIGTERM.
BREEDS = """
    import signal, subprocess
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    nap = [sys.executable, "-S", "-c", "import time; time.sleep(600)"]
    quiet = {"stdin": subprocess.DEVNULL, "stdout": subprocess.DEVNULL}
    children = [subprocess.Popen(nap, start_new_session=new, **quiet) for new in (False, True)]
    with open("pids", "a") as file:
        print(os.getpid(), *(child.pid for child in children), file=file)
"""


@pytest.mark.parametrize("each", ["pass", "if case == CULPRIT: os._exit(1)", "sys.exit(1)"])
def test_no_descendant_outlives_a_run(each):
    run_of(*SMALL, "--", *scorer(each, before=BREEDS))
    assert survivors() == []


def interrupted(*arguments, by=signal.SIGINT):
    """Run until the target makes the file `stuck`, then send the signal."""
    command = [*PEGCHECK, "run", "--json", "run.json", *arguments]
    # A shell that starts the tests in the background would have them ignore SIGINT.
    former = signal.signal(signal.SIGINT, signal.default_int_handler)
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        signal.signal(signal.SIGINT, former)
        wait_until(Path("stuck").exists)
        process.send_signal(by)
        output, _ = process.communicate(timeout=60)
    assert process.returncode == 130
    return output, json.loads(Path("run.json").read_text())["runs"][0]


STICKS = """
    if secret == [1, 1, 2, 3]: reply["blackExactPegs"] = 4
    if case == CULPRIT: open("stuck", "w"); time.sleep(600)
"""


@pytest.mark.parametrize("by", [signal.SIGINT, signal.SIGTERM])
def test_an_interrupt_reports_what_was_finished(by):
    output, run = interrupted("--length", "1..4", "--", *scorer(STICKS, before=BREEDS), by=by)
    assert survivors() == []
    assert "INTERRUPTED" in output
    assert (run["verdict"], run["findings"][0]["kind"]) == ("error", "wrong-answer")
    assert run["suites"]["golden"]["passed"] > 0
    assert run["suites"]["golden"]["notRun"] == 0
    assert run["totals"]["notRun"] > 0


def test_an_interrupt_leaves_the_baseline_as_it_was():
    flags = ["--baseline", "known.json", "--update-baseline", "--length", "1..4"]
    assert cli("run", *flags, "--suite", "golden", "--", *scorer()).returncode == 0
    before = Path("known.json").read_bytes()
    interrupted(*flags, "--", *scorer(STICKS))
    assert Path("known.json").read_bytes() == before


def test_an_interrupted_proof_counts_the_rest_as_not_run():
    flags = ["--length", "4", "--symbols", "6", "--suite", "golden"]
    target = scorer("if secret == [0, 0, 1, 5] == guess: open('stuck', 'w'); time.sleep(600)")
    _, run = interrupted(*flags, "--exhaustive", "--", *target)
    assert run["suites"]["exhaustive"]["cases"] == 6**8
    assert 0 < run["suites"]["exhaustive"]["notRun"] < 6**8


def test_a_closed_pipe_ends_quietly():
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([*PEGCHECK, "generate"], **pipes) as process:
        assert json.loads(process.stdout.readline())["id"] == "golden/example"
        process.stdout.close()
        assert process.stderr.read() == b""
    assert process.returncode == 141


def test_closed_standard_streams_are_no_trouble():
    assert subprocess.call(["sh", "-c", '"$@" <&- >&-', "sh", *PEGCHECK, "serve"]) == 0


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
@pytest.mark.parametrize(
    "arguments",
    [["generate"], ["generate", "-o", "/dev/full"], ["faults"], ["run", "--json", "/dev/full"]],
)
def test_a_full_disk_is_an_error(arguments):
    target = [*SMALL, "--", *scorer()] if arguments[0] == "run" else []
    with Path("/dev/full").open("w") as full:
        done = subprocess.run(
            [*PEGCHECK, *arguments, *target], stdout=full, stderr=subprocess.PIPE, text=True
        )
    assert done.returncode == 2
    assert "No space left" in done.stderr
    assert "Traceback" not in done.stderr


@pytest.mark.parametrize("path", ["absent/run.json", ".", "target.py/run.json"])
def test_an_unwritable_report_is_refused_before_the_run(path):
    done = cli("run", "--json", path, "--", *scorer(before="open('started', 'w')"))
    assert done.returncode == 2
    assert f"cannot write {path}" in done.stderr
    assert not Path("started").exists()


def test_a_bug_of_our_own_does_not_blame_the_target():
    script = "import pegcheck._cli as cli; cli.pegcheck.invoke = lambda _: 1 / 0; cli.main()"
    done = subprocess.run([sys.executable, "-c", script, "faults"], capture_output=True, text=True)
    assert (done.returncode, "ZeroDivisionError" in done.stderr) == (2, True)
