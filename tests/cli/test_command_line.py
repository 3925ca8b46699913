"""The examples, profiles, selection, and the small commands."""

import json
import subprocess
import sys
from pathlib import Path

import jsonschema
import pytest

import support
from support import CLASSIC, EXAMPLES, PYTHON_EXAMPLE, SERVE, need
from support.in_process import cli, run_of
from support.targets import EXAMPLE, SMALL, program, scorer, wrong_if


def c_example():
    need("cc")
    subprocess.check_call(["cc", "-o", "score", EXAMPLES / "c" / "score.c"])
    return ["./score"]


def javascript_example():
    need("node")
    return ["node", EXAMPLES / "javascript" / "score.js"]


@pytest.mark.slow
@pytest.mark.parametrize(
    "target", [lambda: PYTHON_EXAMPLE, javascript_example, c_example, lambda: SERVE]
)
def test_the_right_implementations_conform(target):
    done = cli("run", "--strict-json", "--", *target())
    assert done.returncode == 0
    assert done.stdout.splitlines()[-1].startswith("PASS conforms")


@pytest.mark.slow
def test_the_buggy_example_does_not_and_its_run_fits_the_schema():
    done = cli("run", "--json", "-", "--", sys.executable, EXAMPLES / "buggy" / "score.py")
    assert done.returncode == 1
    jsonschema.validate(json.loads(done.stdout), json.loads(cli("schema", "run").stdout))
    assert "guess-membership" in done.stderr
    assert len(done.stderr.splitlines()) < 40


@pytest.mark.slow
def test_a_project_may_have_modules_called_schemas_and_oracle():
    for name in ("schemas.py", "oracle.py", "conformance.py"):
        Path(name).write_text("raise SystemExit('the wrong module')")
    assert support.run_of("--suite", "golden", "--", *SERVE)["verdict"] == "pass"


@pytest.mark.slow
def test_a_profile_is_part_of_the_verdict():
    done = cli("run", *CLASSIC, "--counts-only", "--", *scorer())
    assert "conforms for length 4, 6 symbols, counts only" in done.stdout.splitlines()[-1]


def test_a_part_of_the_suites_is_not_said_to_conform():
    done = cli("run", *SMALL, "--", *scorer())
    assert (done.returncode, "conforms" in done.stdout) == (0, False)


@pytest.mark.slow
def test_only_strict_json_asks_for_4_point_0():
    target = program("""
        for line in sys.stdin.buffer:
            print(json.dumps({"error": "not an int"} if b"." in line else answer(line)))
    """)
    assert run_of(*CLASSIC, "--", *target)["verdict"] == "pass"
    run = run_of(*CLASSIC, "--strict-json", "--", *target)
    assert [finding["kind"] for finding in run["findings"]] == ["rejected-valid"]


def test_only_and_skip_match_ids_and_tags():
    flags = ["--suite", "golden", "--only", "golden/example", "--only", "invalid"]
    everything = run_of(*flags, "--", *scorer())["totals"]["cases"]
    assert everything > 1
    assert run_of(*flags, "--skip", "inv*", "--", *scorer())["totals"]["cases"] == 1


@pytest.mark.slow
def test_fail_fast_counts_the_rest_as_not_run():
    run = run_of(*CLASSIC, "--fail-fast", "--", *wrong_if("True"))
    assert run["suites"]["golden"]["failed"] > 0
    assert run["suites"]["random"]["notRun"] == run["suites"]["random"]["cases"] > 0


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["--only", "nothing"], "no case was selected"),
        (["--suite", "invalid", "--no-validation"], "no case was selected"),
        (["--suite", "patern"], "did you mean 'patterns'?"),
        (["--length", "5..4"], "--length takes"),
        (["--symbols", 101], "1..100"),
        (["--length", 7, "--symbols", 6, "--repeats", "none"], "as many symbols"),
        (["--timeout", "nan"], "--timeout takes"),
        (["--jobs", 0], "--jobs takes"),
        (["--reject-status", 1], "--one-shot"),
        (["--header", "A: b"], "--url"),
        (["--call", "a.py:b"], "name one target"),
        (["--knuth-ties"], "no meaning"),
    ],
)
def test_what_cannot_be_checked_exits_with_2(flags, message):
    done = cli("run", *flags, "--", *scorer())
    assert done.returncode == 2
    assert message in done.stderr


def test_schema_prints_what_the_documents_fit():
    replies = cli("serve", input=f"{json.dumps(EXAMPLE)}\n\n[]\r\n").stdout.splitlines()
    documents = [EXAMPLE, *map(json.loads, replies)]
    for part, document in zip(("input", "output", "rejection"), documents, strict=True):
        jsonschema.validate(document, json.loads(cli("schema", "feedback", part).stdout))
