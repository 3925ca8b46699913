"""pegcheck from Python."""

import enum
import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import pegcheck
from support import CLASSIC, EXAMPLES, PYTHON_EXAMPLE
from support.calls import FAULT, check, marks_of, outcome, pegs_of, write
from support.in_process import cli


def test_changing_a_finding_changes_no_later_check():
    def score(document):
        return {"blackExactPegs": 9, "whiteMisplacedPegs": 0, "perPositionFeedback": [0]}

    def found():
        return pegcheck.check(score, suite="patterns", length=1, symbols=1).findings

    def spoil(document):
        for value in document.values():
            if isinstance(value, list):
                value.clear()

    before = repr(first := found())
    spoil(first[0].input)
    spoil(first[0].expected)
    assert repr(found()) == before


@pytest.mark.slow
def test_a_function_is_held_to_the_classic_board():
    run = pegcheck.check(pegs_of)
    assert (run.conforms, run.exit_status, run.totals.passed > 4000) == (True, 0, True)
    assert run.profile == pegcheck.Profile((4, 4), (6, 6), counts_only=True, validation=False)


def test_a_command_may_hold_paths():
    assert check([*map(Path, PYTHON_EXAMPLE)]).conforms


@pytest.mark.slow
def test_a_pytest_failure_shows_the_diagnosis(monkeypatch):
    tests = """
        import pegcheck, pytest
        RULE
        def test_faulty():
            pegcheck.assert_conforms(pegs, length=4, symbols=6, suite="golden")
        def test_right():
            pegcheck.assert_conforms(marks_of, suite="golden")
        CASES = pegcheck.cases(suite="golden", validation=False)[:3]
        @pytest.mark.parametrize("case", CASES, ids=lambda case: case.id)
        def test_case(case):
            marks = marks_of(case.input["secretCode"], case.input["guessedCode"])
            assert marks == case.output["perPositionFeedback"]
    """
    write("test_game.py", tests, faulty=True)
    monkeypatch.setenv("PYTEST_DISABLE_PLUGIN_AUTOLOAD", "1")
    done = subprocess.run([sys.executable, "-m", "pytest"], capture_output=True, encoding="utf-8")
    for text in ("1 failed, 4 passed", FAULT, "reproduce pegs([", "test_game.py:"):
        assert text in done.stdout
    assert "_api.py" not in done.stdout


def test_what_could_not_be_checked_does_not_conform():
    with pytest.raises(AssertionError, match="no way of calling"):
        pegcheck.assert_conforms(lambda secret, guess: "hello")


def test_a_function_of_this_process_disturbs_nothing(capsys):
    def score(secret, guess):
        print("debug")
        return sys.exit() if secret == guess else pegs_of(secret, guess)

    streams = (sys.stdin, sys.stdout)
    assert outcome(check(score)) == "crash"
    assert outcome(check(lambda a, b: input() if a == b else pegs_of(a, b))) == "crash"
    assert (capsys.readouterr().out, sys.stdin, sys.stdout) == ("", *streams)


def test_a_document_s_enums_count_by_value():
    mark = enum.IntEnum("Mark", "ABSENT MISPLACED EXACT", start=0)

    def answer(document):
        codes = document["secretCode"], document["guessedCode"]
        black, white = pegs_of(*codes)
        marks = [mark(value) for value in marks_of(*codes)]
        return {"blackExactPegs": black, "whiteMisplacedPegs": white, "perPositionFeedback": marks}

    assert outcome(check(answer, validation=False)) == "pass"


def test_another_contract_through_a_request():
    def score(secret, guess):
        return dict(zip(["correct", "misplaced"], pegs_of(secret, guess), strict=True))

    options = {"contract": "colors", "validation": False}
    assert outcome(check(score, request="[secret, guess]", **options)) == "pass"
    with pytest.raises(pegcheck.UsageError, match="one argument"):
        check(score, **options)


@pytest.mark.slow
def test_cases_are_those_that_generate_writes():
    written = map(json.loads, cli("generate", "--suite", "golden", *CLASSIC).stdout.splitlines())
    cases = pegcheck.cases(suite="golden", length=4, symbols=6)
    assert {case.valid for case in cases} == {True, False}
    assert [(c.id, c.output, c.error) for c in cases] == [
        (record["id"], record.get("output"), record.get("error")) for record in written
    ]


@pytest.mark.parametrize("name", sorted(pegcheck._config.options.Options.__annotations__))
@pytest.mark.parametrize("value", [None, b"4", [None], {1: 2}], ids=type)
def test_an_option_of_the_wrong_type(name, value):
    with pytest.raises(pegcheck.UsageError, match=name.replace("_", ".")):
        pegcheck.check(pegs_of, **{name: value})
    with pytest.raises(pegcheck.UsageError):
        pegcheck.cases(**{name: value})


@pytest.mark.parametrize(
    "options", [{"validation": "no"}, {"length": True}, {"lenght": 4}, {"interpreter": "python"}]
)
def test_an_option_that_would_mislead(options):
    with pytest.raises(pegcheck.UsageError):
        pegcheck.check(pegs_of, **options)


@pytest.mark.parametrize("target", [None, 4, "python score.py", [], ["python", 3], b"a:b"])
def test_what_is_no_target(target):
    with pytest.raises(pegcheck.UsageError, match="a target is"):
        pegcheck.check(target)


def test_a_folder_may_be_given_as_a_path():
    Path("project").mkdir()
    shutil.copy(EXAMPLES / "buggy" / "game.py", "project")
    run = check(Path("project"))
    assert outcome(run) == "guess-membership"
    assert "the code that calls the scorer" in run.unchecked


@pytest.mark.parametrize(
    ("name", "source"),
    [
        ("game.py", "a = 1\ndef score(:"),
        ("game.js", "let a = 1;\nfunction score(a, b {\n}"),
        ("game.rb", "a = 1\nb = (]"),
        ("Game.java", "class Game {\nint f(int a {} }"),
    ],
)
def test_a_folder_without_a_scorer_names_a_syntax_error(name, source):
    write(f"project/{name}", source)
    assert f"{name} seems to have a syntax error at line 2" in check("project").error


def test_an_ampersand_in_the_text_of_jsx_is_no_syntax_error():
    write("project/App.jsx", "const title = <p>Bulls & Cows</p>;")
    assert "syntax error" not in check("project").error
