"""The reports of a whole class: the spreadsheet, the terminal's lines and the handouts."""

import csv
import io
import os
import re
import sys
from pathlib import Path

import pytest

import pegcheck
from pegcheck._core.run import Finding
from pegcheck._reports import render, spreadsheet, terminal
from pegcheck._reports.handout import without_paths
from pegcheck._reports.labels import label_by_file
from support.reports import HOSTILE, buggy
from support.sample_runs import classroom, letters, played, run_with


def _table(*runs):
    return list(csv.DictReader(io.StringIO(render("csv", runs).removeprefix("\ufeff"))))


def test_the_csv_has_a_row_for_each_target():
    rows = _table(*classroom(8))
    assert " ".join(rows[0]) == (
        "name verdict faults passed failed secret guess expected actual note"
        " excused unknown source recheck version"
    )
    assert [row["verdict"] for row in rows[:4]] == ["pass", "fail", "fail", "error"]
    assert list(rows[1].values())[:9] == [
        *("student-1", "fail", "guess-membership", "60", "40", "RGBY", "RRRO", "1A0B", "1A2B")
    ]
    assert rows[2]["secret"] == "red green blue white"
    assert "the other way round" in rows[2]["note"]
    assert rows[3]["note"] == "the build failed (exit status 1)"
    assert rows[5]["note"].startswith("right, but refuses repeated symbols")


def test_the_csv_shows_a_hidden_secret_and_the_contracts_own_notation():
    hidden, plain = (list(row.values())[5:9] for row in _table(played(), buggy()))
    assert hidden == ["", "1 1 2 2 | 3 3 3 3", "", "'++-- | +"]
    assert plain == ["0 1", "0 0", "1 black, 0 white (marks 2 0)", "1 black, 1 white (marks 2 1)"]


def _cell(value):
    stream = io.StringIO()
    spreadsheet.writer(stream, marked=False)([value])
    return next(csv.reader(io.StringIO(stream.getvalue())))[0]


@pytest.mark.parametrize(
    "text", ["=cy", "+1", "--Y", "@a", " =1", "\uff1d1", "0012", "1/2", "1e5", "1234567890123"]
)
def test_what_a_spreadsheet_would_run_or_convert_is_marked_as_text(text):
    assert _cell(text) == f"'{text}"


def test_other_cells_are_left_as_they_are():
    for text in ("ann", "1123", "0", "0 1 2", "1A2B", 'a,"b"', "a=b", "zoë"):
        assert _cell(text) == text
    assert (_cell(-1), _cell("a;=1"), _cell("\t=1\n")) == ("-1", "a;'=1", r"\t=1\n")


def test_a_name_stays_text_and_one_row():
    rows = _table(run_with(name="=cy"), run_with(name=f"{HOSTILE}\n\ud800"))
    assert [row["verdict"] for row in rows] == ["pass", "pass"]
    assert rows[0]["name"] == "'=cy"
    assert rows[1]["name"].isprintable()


def test_the_csv_is_marked_as_utf_8_only_if_it_needs_to_be():
    assert render("csv", [run_with(name="zoe")]).startswith("name,")
    assert render("csv", [run_with(name="zoë")]).startswith("\ufeffname,")


def test_the_terminal_has_a_line_for_each_and_then_the_faults_with_who_has_them():
    targets, faults, unchecked, closing = terminal.render(classroom(8), brief=True).split("\n\n")
    lines = [" ".join(line.split()) for line in targets.splitlines()]
    assert [line.split()[1] for line in lines] == [f"student-{number}" for number in range(8)]
    assert lines[1] == "FAIL student-1 guess-membership"
    assert lines[3] == "ERROR student-3 the build failed (exit status 1)"
    assert lines[5] == "FAIL student-5 right, but refuses repeated symbols"
    assert [line.strip() for line in faults.splitlines()[1:]] == [
        *("guess-membership (2 targets)", "student-1, student-4"),
        *("all-pairs (1 target)", "student-6"),
        *("each wrong in its own way (2 targets)", "student-2, student-7"),
    ]
    assert unchecked.startswith("Not checked: lengths other than 4")
    assert closing == "1 of 8 targets passed; 1 could not be checked\n"


@pytest.mark.parametrize("name", ["html", "markdown"])
def test_a_handout_has_no_case_id_no_hint_and_no_path_into_pegcheck(name):
    bridge = Path(pegcheck.__file__).parent / "bridge.py"
    stack = (
        f'Traceback:\n  File "{bridge}", line 9, in call\n    answer = function(*codes)\n'
        '  File "score.py", line 3, in rate\n    return left[peg]\nKeyError\n'
        f"    at call ({bridge}:1:1)\n"
    )
    finding = letters(stderr=stack, reproduce=f"{sys.executable} score.py RGBY RRRO")
    run = without_paths(run_with(finding, name="ann", hints=("add --counts-only",)), Path())
    text = render(name, [run], handout=True).rpartition("</style>")[2]
    kept = ("1A2B", "anywhere in the secret", "only once", "left[peg]", "python score.py RGBY RRRO")
    assert [part for part in kept if part not in text] == []
    gone = ("3fa9c1d2", "bridge", "function(*codes)", sys.prefix, "--counts-only")
    assert [part for part in gone if part in text] == []


@pytest.mark.parametrize(
    ("text", "left"),
    [
        ('File "{own}/src/game.py", line 3', 'File "src/game.py", line 3'),
        ("at f (file://{own}/game.js:3:1)", "at f (game.js:3:1)"),
        ("nothing in {own}.", "nothing in .."),
        ("python '{here}/marking/run.py' -v", "python 'run.py' -v"),
        ("python ../../marking/run.py", "python run.py"),
        ("python {system}/os.py", "python os.py"),
        ("POST /games/7/guess to http://localhost/usr/bin, 1/2", None),
    ],
)
def test_a_handout_has_no_path_outside_the_students_folder(text, left, monkeypatch):
    own = Path("my course/class/ann").absolute()
    for folder in (own, own.parent.parent / "marking"):
        folder.mkdir(parents=True)
    monkeypatch.chdir("my course")
    text = text.format(own=own, here=Path.cwd(), system=Path(os.__file__).parent)
    run = run_with(letters(stderr=text, recheck=text), target=text, error=text, notes=(text,))
    run = without_paths(run, Path("class/ann"))
    texts = {run.target, run.error, *run.notes, run.findings[0].stderr, run.findings[0].recheck}
    assert texts == {left or text}


def test_the_row_of_an_error_has_its_reason_whole():
    error = "it hung within 1.5 s. If it asks something first, " + "give each answer " * 20
    text = terminal.render([run_with(error=error, verdict="error")], brief=True)
    assert text.splitlines()[0].endswith("  it hung within 1.5 s")


def test_a_reply_that_is_a_list_is_shown_as_one_and_not_as_marks():
    right = {"blackExactPegs": 1, "whiteMisplacedPegs": 0, "perPositionFeedback": [2]}
    given = {"secretCode": [0], "guessedCode": [0], "symbolCount": 1}
    run = run_with(Finding("bad-reply", 40, (), given, right, [1, 0]))
    assert "  actual    [1,0]\n" in terminal.render([run])
    assert _table(run)[0]["actual"] == "[1,0]"


def test_a_handout_leads_with_the_result():
    texts = [render("markdown", [run], handout=True) for run in classroom(6)]
    assert [re.search(r"\*\*(.*)\.\*\*", texts[number])[1] for number in (0, 1, 3, 5)] == [
        *("No mistake was found", "A mistake was found", "This could not be checked"),
        "Right, but refuses repeated symbols",
    ]
    assert "expected ';'" in texts[3]
    assert "; 1 known mistake that these games" in render("markdown", [played()], handout=True)
    assert "If the game allows repeated symbols" in texts[5]


def _labels(*pairs):
    runs = label_by_file([(path, run_with(target=target)) for path, target in pairs])
    return [run.name or run.target for run in runs]


def test_labels_that_collide_give_way_to_the_names_of_the_files():
    same = "python score.py"
    assert _labels(("ann.json", same), ("out/ben.json", same), ("c.json", "./c")) == [
        *("ann", "ben", "./c")
    ]
    assert _labels(("ann/run.json", same), ("ben/run.json", same)) == ["ann/run", "ben/run"]
    weeks = [(f"{week}.json", run) for week in "12" for run in classroom(2)]
    assert [run.name for run in label_by_file(weeks)][1:3] == ["1: student-1", "2: student-0"]
