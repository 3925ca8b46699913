"""A process is judged on its answers, however it behaves, and blamed for the right input."""

from pathlib import Path

import pytest

from support.in_process import cli, run_of
from support.targets import CULPRIT, SMALL, program, scorer, the_finding

pytestmark = pytest.mark.slow

# For a target that needs a process for each case: one valid input, and the invalid golden ones.
FEW = ["--suite", "golden", "--only", "golden/example", "--only", "invalid"]
ODD_BUT_RIGHT = {
    "buffers": lambda: scorer(flush=False),
    "reads everything first": lambda: program(
        "print('\\n'.join(json.dumps(answer(l)) for l in sys.stdin.buffer.readlines()), end='')"
    ),
    "starts slower than the timeout": lambda: scorer(before="time.sleep(2.5)"),
    "answers slowly": lambda: scorer("time.sleep(0.008)"),
    "answers slowly and buffers": lambda: scorer("time.sleep(0.012)", flush=False),
    "floods stderr": lambda: scorer("sys.stderr.write('warning ' * 20_000)"),
    "ends lines with CRLF": lambda: scorer(before="sys.stdout.reconfigure(newline='\\r\\n')"),
    "leaves blank lines": lambda: scorer("print(); print('  ')"),
    "starts with a byte-order mark": lambda: scorer(
        before="sys.stdout.reconfigure(encoding='utf-8-sig')"
    ),
    "reorders members": lambda: scorer("reply = dict(reversed(reply.items()))"),
    "writes 2.0": lambda: scorer("reply = json.loads(json.dumps(reply), parse_int=float)"),
    "has a null error": lambda: scorer("reply['error'] = None"),
    "exits with 3 at the end": lambda: scorer(after="sys.exit(3)"),
    "starts slowly, buffers and exits with 3": lambda: scorer(
        before="time.sleep(0.5)", after="sys.stdout.flush(); os._exit(3)", flush=False
    ),
    "lingers": lambda: scorer(after="time.sleep(600)"),
    "leaves a child on the pipe": lambda: scorer(
        before="import subprocess; subprocess.Popen([sys.executable, '-c', "
        "'import time; time.sleep(600)'], stdin=subprocess.DEVNULL)"
    ),
}


@pytest.mark.parametrize("habit", ODD_BUT_RIGHT)
def test_a_right_target_passes(habit):
    run = run_of(*SMALL, "--timeout", 1, "--", *ODD_BUT_RIGHT[habit]())
    # The Bell numbers B(2), B(4) and B(6).
    assert (run["verdict"], run["totals"]["passed"]) == ("pass", 2 + 15 + 203)


TROUBLE = {
    "raises": ("raise KeyError('oops')", "crash"),
    "dies at once": ("os._exit(0)", "crash"),
    "aborts": ("os.abort()", "crash"),
    "dies in mid-line": ("print('{\"black', end='', flush=True); os._exit(1)", "crash"),
    "skips it": ("continue", "crash"),
    "hangs": ("time.sleep(600)", "timeout"),
    "prints a debug line": ("print('checking', secret)", "bad-reply"),
    "prints JSON as a debug line": ("print(json.dumps({'debug': 1}))", "bad-reply"),
    "answers twice": ("print(json.dumps(reply))", "bad-reply"),
    "writes an endless line": (
        "[sys.stdout.write('x' * 65536) for _ in iter(int, 1)]",
        "bad-reply",
    ),
    "writes endless lines": ("[print('{}') for _ in iter(int, 1)]", "bad-reply"),
    "pads past 1 MiB": ("print(' ' * 2**20, end='')", "bad-reply"),
    "writes true for 1": ("reply['perPositionFeedback'][0] = True", "bad-reply"),
    "writes a string for 2": ("reply['whiteMisplacedPegs'] = '2'", "bad-reply"),
    "adds a member": ("reply['won'] = False", "bad-reply"),
    "counts impossibly": ("reply['whiteMisplacedPegs'] = 16256", "wrong-answer"),
    "rejects it": ("reply = {'error': 'no'}", "rejected-valid"),
}


@pytest.mark.parametrize(
    ("trouble", "flush"),
    [(name, True) for name in TROUBLE] + [(name, False) for name in ("dies at once", "hangs")],
)
def test_one_input_is_blamed_and_not_its_neighbours(trouble, flush):
    statement, kind = TROUBLE[trouble]
    target = scorer(f"if case == CULPRIT: {statement}", flush=flush)
    run = run_of(*SMALL, "--timeout", 0.5, "--", *target)
    finding = the_finding(run)
    assert (finding["kind"], finding["input"], finding["faults"]) == (kind, CULPRIT, [])
    assert run["totals"] == {"cases": 220, "passed": 219, "failed": 1, "known": 0, "notRun": 0}


def test_a_missing_reply_and_an_extra_line_do_not_blame_the_cases_between():
    target = scorer("""
        if secret == [0] and guess == [1]: print('debug')
        if case == CULPRIT: continue
    """)
    run = run_of(*SMALL, "--", *target)
    assert (run["totals"]["passed"], run["totals"]["failed"]) == (218, 2)


@pytest.mark.usefixtures("unshrunk")
def test_a_crash_shows_its_stderr_and_is_no_rejection():
    target = scorer("if not valid: raise ValueError('cannot take that')")
    run = run_of(*FEW, "--", *target)
    assert the_finding(run)["kind"] == "crash"
    assert "ValueError: cannot take that" in the_finding(run)["stderr"]


def test_restarts_are_bounded_and_the_rest_is_not_run():
    target = scorer("if len(secret) == 3: os._exit(1)", before="open('starts', 'a').write('.')")
    run = run_of("--suite", "patterns", "--length", "1..4", "--", *target)
    assert run["verdict"] == "fail"
    assert run["totals"]["failed"] <= 100
    assert run["totals"]["notRun"] > 0
    assert run["totals"]["cases"] == 4360
    assert len(Path("starts").read_text()) < 500


@pytest.mark.parametrize("flush", [True, False])
def test_a_target_that_fails_only_in_a_batch_is_order_dependent(flush):
    target = scorer("count += 1\nif count > 8: os._exit(1)", before="count = 0", flush=flush)
    finding = the_finding(run_of(*SMALL, "--length", "1..2", "--", *target))
    assert (finding["kind"], len(finding["sequence"])) == ("order-dependent", 8)


def test_a_target_that_answers_once_is_told_of_one_shot():
    run = run_of(*SMALL, "--length", "1..2", "--", *scorer("print(json.dumps(reply)); break"))
    assert run["verdict"] == "fail"
    assert any("--one-shot" in hint for hint in run["hints"])


def test_a_target_that_reads_one_document_is_soon_told_of_one_shot():
    target = program("open('starts', 'a').write('.'); print(json.dumps(json.load(sys.stdin)))")
    run = run_of("--no-validation", "--", *target)
    assert any("--one-shot" in hint for hint in run["hints"])
    assert len(Path("starts").read_text()) < 200


@pytest.mark.usefixtures("unshrunk")
def test_replies_in_plain_text_are_bad_and_not_silence():
    target = scorer("if not valid: os._exit(1)\nprint('fine'); continue")
    run = run_of(*FEW, "--", *target)
    assert [finding["kind"] for finding in run["findings"]] == ["bad-reply", "crash"]


@pytest.mark.usefixtures("unshrunk")
def test_a_banner_is_named_as_the_cause():
    run = run_of("--suite", "golden", "--length", 2, "--", *scorer(before="print('Welcome!')"))
    assert {finding["kind"] for finding in run["findings"]} == {"bad-reply"}
    assert "Welcome!" in run["findings"][0]["actual"]
    assert run["hints"] == []


def test_missing_line_ends_are_named_as_the_cause():
    target = scorer("print(json.dumps(reply), end=''); continue")
    run = run_of(*SMALL, "--length", "1..2", "--", *target)
    assert "no line ends" in the_finding(run)["detail"]
    assert not any("--one-shot" in hint for hint in run["hints"])


def test_the_contract_is_in_the_environment():
    target = scorer(before="assert os.environ['PEGCHECK_CONTRACT'] == 'feedback'")
    assert run_of(*SMALL, "--", *target)["verdict"] == "pass"


def test_jobs_are_separate_processes():
    target = scorer(before="open(f'{os.getpid()}.pid', 'w')")
    assert run_of(*SMALL, "--jobs", 3, "--", *target)["totals"]["passed"] == 220
    assert len(list(Path().glob("*.pid"))) >= 3


@pytest.mark.parametrize(
    ("target", "cause"),
    [
        (lambda: ["./absent"], "No such file"),
        (lambda: [f"./{scorer()[-1]}"], "not executable"),
        (lambda: ["python score.py"], "separate words"),
        (lambda: program("import absent_module"), "No module named 'absent_module'"),
        (lambda: program("sys.exit('usage: score FILE')"), "usage: score FILE"),
        (lambda: program("print('[ERROR] no config'); sys.exit(1)"), "[ERROR] no config"),
        (lambda: program("print('usage: score FILE')"), "usage: score FILE"),
        (lambda: program("sys.stdin.read()"), "never answered"),
    ],
)
def test_a_target_that_never_works_cannot_be_checked(target, cause):
    done = cli("run", "--suite", "golden", "--", *target())
    assert done.returncode == 2
    assert cause in done.stderr


ONCE = """
    reply = answer(sys.stdin.buffer.read())
    if "error" in reply: sys.exit(3)
    print(json.dumps(reply, indent=2))
"""


def test_one_shot_takes_the_whole_output_and_a_stated_status():
    run = run_of(*FEW, "--one-shot", "--reject-status", 3, "--", *program(ONCE))
    assert run["verdict"] == "pass"


@pytest.mark.usefixtures("unshrunk")
def test_one_shot_takes_no_other_status_for_a_rejection():
    run = run_of(*FEW, "--one-shot", "--jobs", 2, "--", *program(ONCE))
    assert the_finding(run)["kind"] == "crash"


@pytest.mark.parametrize(
    ("after", "verdict"), [("time.sleep(0.6); print('bye')", "fail"), ("time.sleep(600)", "pass")]
)
@pytest.mark.usefixtures("unshrunk")
def test_one_shot_waits_for_late_output_but_not_for_ever(after, verdict):
    flags = ["--suite", "patterns", "--length", 1, "--one-shot", "--timeout", 2]
    assert run_of(*flags, "--", *scorer(after=after))["verdict"] == verdict


@pytest.mark.usefixtures("unshrunk")
def test_one_shot_blames_a_hang():
    target = scorer("if secret == [0] and guess == [1]: time.sleep(600)")
    flags = ["--suite", "patterns", "--length", 1, "--one-shot", "--timeout", 0.5]
    run = run_of(*flags, "--", *target)
    assert (the_finding(run)["kind"], run["totals"]["passed"]) == ("timeout", 1)
