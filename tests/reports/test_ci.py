"""JUnit and Markdown."""

from xml.etree import ElementTree

import pytest
from markdown_it import MarkdownIt
from msgspec.structs import replace

import pegcheck
from pegcheck._reports import render
from support import PYTHON_EXAMPLE
from support.reports import BUGGY, absent, buggy, lax, least_run, right, run_file, solver


def _junit(*runs):
    """Each test's class and name, and the element that says why it did not pass."""
    root = ElementTree.fromstring(render("junit", runs).encode())
    for element in (root, *root):
        assert int(element.get("tests")) == len(element.findall(".//testcase"))
        assert int(element.get("failures")) == len(element.findall(".//failure"))
        assert int(element.get("errors")) == len(element.findall(".//error"))
    cases = root.findall("testsuite/testcase")
    tests = {(case.get("classname"), case.get("name")): case.find("*") for case in cases}
    assert len(tests) == len(cases)
    return tests


def _outcomes(run):
    return {name: "passed" if why is None else why.tag for (_, name), why in _junit(run).items()}


def test_junit_has_a_test_for_each_golden_case_and_each_generated_suite():
    golden = pegcheck.cases(suite=["golden"], length="1..3")
    outcomes = _outcomes(buggy())
    assert set(outcomes) == {case.id for case in golden} | {"patterns"}
    for case in filter(lambda case: case.valid, golden):
        secret, guess = case.input["secretCode"], case.input["guessedCode"]
        marks = [2 if g == s else int(g in secret) for s, g in zip(secret, guess, strict=True)]
        wrong = marks != case.output["perPositionFeedback"]
        assert outcomes[case.id] == ("failure" if wrong else "passed")


@pytest.mark.slow
def test_a_junit_failure_tells_the_cause_that_belongs_to_its_suite():
    text = _junit(buggy())["pegcheck.feedback", "patterns"].text
    assert all(part in text for part in ("guess-membership", "length 1..3", "reproduce"))
    tests = _junit(lax())
    assert "accepted-invalid" not in tests["pegcheck.feedback", "patterns"].text
    assert "wrong-answer" not in tests["pegcheck.feedback", "invalid"].text


@pytest.mark.slow
def test_junit_tells_unnamed_targets_apart():
    assert len({owner for owner, _ in _junit(buggy(), right(), absent())}) == 3


@pytest.mark.slow
def test_junit_skips_known_failures_and_fails_a_stale_baseline():
    options = {"only": ["golden/example", "golden/win"], "baseline": "known.json"}
    pegcheck.check(BUGGY, update_baseline=True, **options)
    known = _outcomes(pegcheck.check(BUGGY, **options))
    assert known == {"golden/example": "skipped", "golden/win": "passed"}
    mended = _outcomes(pegcheck.check(PYTHON_EXAMPLE, **options))
    assert mended == {"golden/example": "passed", "golden/win": "passed", "baseline": "failure"}


@pytest.mark.parametrize(
    ("verdict", "outcome"), [("pass", "passed"), ("fail", "failure"), ("error", "error")]
)
def test_junit_agrees_with_the_verdict_of_a_run_without_suites(verdict, outcome):
    assert _outcomes(*run_file(least_run(verdict))) == {"run": outcome}


def test_junit_fails_a_suite_that_was_cut_short():
    totals = {"cases": 3, "passed": 1, "failed": 0, "known": 0, "notRun": 2}
    run = least_run("fail", totals=totals, suites={"random": totals})
    assert _outcomes(*run_file(run)) == {"random": "failure"}


def _page(*runs):
    return MarkdownIt("commonmark").enable("table").render(render("markdown", runs))


def test_markdown_compares_targets_and_shows_each():
    page = _page(buggy(), right(), absent())
    assert page.startswith("<h2>1 of 3 targets passed</h2>\n")
    assert page.index("<table>") < page.index("<h2>FAIL")
    assert "<td>feedback: length 4, 6 symbols, counts only</td>" in page
    assert "<td>guess-membership</td>" in page
    assert "  expected  2 0  1 black, 0 white\n  actual    2 1  1 black, 1 white" in page
    assert "cannot start ./no-such-program" in page


@pytest.mark.slow
def test_markdown_has_a_solvers_distribution():
    assert "<td>1 4 25 108 305 602 196 49 6</td>" in _page(solver())


@pytest.mark.slow
@pytest.mark.parametrize("count", [20, 400])
def test_markdown_fits_in_a_comment_however_much_went_wrong(count):
    runs = [replace(lax(), target="t", name=f"target-{number}") for number in range(count)]
    text = render("markdown", [replace(run, findings=run.findings[: 400 // count]) for run in runs])
    assert len(text.encode()) < 51_000  # GitHub takes 65,536 characters.
    assert text.startswith(f"## 0 of {count} targets passed")
    assert "leaves out" in text.splitlines()[-1]
    assert text.count("## FAIL") >= 20
