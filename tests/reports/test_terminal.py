import os
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import pytest

from pegcheck._reports import render, terminal
from support import PEGCHECK, cli
from support.reports import absent, buggy, finding, lax, least_run, longest, right, run_file, solver


def _shown(*arguments, contract="feedback", **members):
    found = finding(*arguments, **members)
    return terminal.render(run_file(least_run("fail", contract=contract, findings=[found])))


def test_a_finding_lines_up_and_points_at_the_wrong_mark():
    text = terminal.render([buggy()])
    assert (
        "  secret    0 1\n"
        "  guess     0 0\n"
        "  expected  2 0  1 black, 0 white\n"
        "  actual    2 1  1 black, 1 white\n"
        "              ^\n"
    ) in text
    assert text.splitlines()[-1].startswith("FAIL does not conform for length 1..3")


def test_the_longest_code_is_cut_into_lines():
    lines = terminal.render([longest()]).splitlines()
    assert max(len(line) for line in lines if "reproduce" not in line) <= 100
    start = lines.index("  position  96 to 127")
    actual, caret = lines[start + 4 : start + 6]
    assert actual[: caret.index("^") + 1].split() == ["actual", "2", "2", "2", "2", "1"]
    assert "  differs   at position 100" in lines


def test_of_long_colours_some_are_left_out_and_it_says_so():
    names = [f"{number}{'x' * 120}" for number in range(128)]
    document = {"secret": names, "guess": names, "possibleColors": names}
    text = _shown(document, {"correct": 128}, {"correct": 0}, contract="colors")
    assert len(text.splitlines()) < 50
    assert "left out  116 positions" in text


@pytest.mark.slow
def test_thousands_of_failures_fit_on_two_screens():
    text = terminal.render([lax()])
    assert lax().totals.failed > 4000
    assert len(text.splitlines()) <= 80
    assert text.count("\n  recheck   ") == len(lax().findings) > 8


def test_values_that_look_alike_are_told_apart():
    text = _shown({"secret": ["\u00e9"], "guess": ["e\u0301"]}, {"a": 1}, {"a": "1", "b": "true"})
    assert r'"\u00e9"' in text
    assert r'"e\u0301"' in text
    assert 'actual    a "1", b "true"' in text


def test_of_a_long_answer_it_names_the_member_that_differs():
    answer = {"status": "won", "feedback": [{"blackExactPegs": 1, "whiteMisplacedPegs": 0}]}
    text = _shown({}, answer | {"score": 20}, answer | {"score": 15}, contract="game")
    assert "status won, feedback (black/white) 1/0, score 15\n  differs   in score\n" in text


def test_a_long_stack_does_not_hide_the_message_above_it():
    stack = "".join(f"    at step{number} (score.js:1:1)\n" for number in range(10))
    text = _shown({}, None, None, kind="crash", stderr=f"RangeError: oops\n{stack}\nNode.js v22\n")
    assert "RangeError: oops" in text
    assert "at step0" in text


def test_a_solver_stands_beside_the_published_figures():
    lines = [" ".join(line.split()) for line in terminal.render([solver()]).splitlines()]
    assert "4x6 simple 1296/1296 7471 9 5.765 2.7 7471, worst 9 ▁▁▁▂▅█▃▁▁" in lines
    assert "4x6 simple 1 4 25 108 305 602 196 49 6" in lines


@pytest.mark.slow
@pytest.mark.parametrize("encoding", ["ascii", "cp1252"])
def test_a_histogram_is_drawn_in_any_encoding(encoding):
    Path("run.json").write_text(render("json", [solver()]))
    done = cli("report", "run.json", env={"PYTHONIOENCODING": encoding})
    assert "7471, worst 9  ___.=#:__\n" in done.stdout


def test_several_targets_end_in_a_line_each():
    total, *lines = terminal.render([buggy(), right(), absent()]).splitlines()[-4:]
    assert total == "1 of 3 targets passed"
    assert [line.split()[0] for line in lines] == ["FAIL", "PASS", "ERROR"]
    assert "guess-membership" in lines[0]
    assert "length 4, 6 symbols, counts only" in lines[1]


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no pseudo-terminal here")
@pytest.mark.parametrize("no_color", ["", "1"])
def test_a_terminal_gets_colour_unless_it_declines(no_color):
    Path("run.json").write_text(render("json", [buggy()]))
    ours, theirs = os.openpty()
    command, seen = [*PEGCHECK, "report", "run.json"], b""
    with subprocess.Popen(command, stdout=theirs, env={**os.environ, "NO_COLOR": no_color}):
        os.close(theirs)
        with open(ours, "rb", buffering=0) as screen, suppress(OSError):  # noqa: PTH123
            while chunk := screen.read(4096):
                seen += chunk
    assert b"does not conform" in seen
    assert (b"\x1b[" in seen) == (not no_color)
