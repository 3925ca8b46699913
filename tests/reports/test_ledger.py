"""Every report gives the ledger's counts, the evidence for each excuse, and the versions."""

import json
from importlib.metadata import version
from xml.etree import ElementTree

import pytest
from msgspec.structs import replace

from pegcheck._core.ledger import Excuse, Excused, Ledger, Right, Unknown, Wrong
from pegcheck._core.run import Games, Totals
from pegcheck._core.verdict import decide
from pegcheck._reports import render, terminal
from pegcheck._reports.overview import Overview
from support.reports import MARKUP, buggy, reports, right
from support.sample_runs import colours, letters, run_with


def _decided(run, *entries, doubt=""):
    ledger = Ledger(doubt=doubt)
    for entry, count in entries:
        ledger.observe(count)
        ledger.enter(entry, count)
    return decide(run, ledger)


def _every_text(run):
    texts = reports([run]) | {"csv": render("csv", [run])}
    texts["class"] = terminal.render([run], brief=True)
    texts |= {f"{name} handout": render(name, [run], True) for name in ("html", "markdown")}
    return texts


@pytest.mark.parametrize("excuse", Excuse)
def test_each_shows_the_counts_and_the_evidence(excuse):
    entries = [(Right(), 1200), (Wrong(), 40), (Unknown("row 3 is odd"), 2)]
    run = _decided(run_with(letters()), *entries, (Excused(excuse, "each had a zero"), 7))
    for name, text in _every_text(run).items():
        assert "1,200 right, 40 wrong, 7 excused, 2 unknown" in text, name
        assert "each had a zero" in text, name
    (document,) = json.loads(render("json", [run]))["runs"]
    assert document["ledger"]["excused"] == [
        {"excuse": excuse.value, "evidence": "each had a zero", "count": 7}
    ]


def test_evidence_stays_text():
    run = _decided(run_with(), (Right(), 1), (Excused(Excuse.REFUSED, f"{MARKUP}\n\x1b[2J"), 1))
    for name, text in _every_text(run).items():
        assert "\x1b" not in text, name
        assert name in ("terminal", "class", "csv") or "<script>" not in text, name


def test_each_says_which_pegcheck_and_which_suites_made_it():
    made_by = f"pegcheck {version('pegcheck')}, suites version {right().suites_version}"
    for name, text in _every_text(right()).items():
        assert made_by in text, name


def test_a_program_that_speaks_json_is_told_of_strict_json():
    assert "--strict-json" in terminal.render([buggy()])
    assert "--strict-json" not in terminal.render([right()])  # A function gets no JSON text.


def test_a_doubt_is_one_error_with_its_reason():
    doubt = "its marks can be read in two ways. Add --result marks:G,Y,-"
    unjudged = Totals(48, not_run=48)
    run = run_with(totals=unjudged, suites={"games": unjudged})
    run = _decided(run, (Wrong(), 48), doubt=doubt)
    reason = "could not be checked: its marks can be read in two ways"
    assert terminal.render([run]).splitlines()[-1].startswith(f"ERROR {reason} (")
    root = ElementTree.fromstring(render("junit", [run]))
    (error,) = root.findall(".//testcase/*")
    assert (error.tag, error.get("message"), root.get("failures")) == ("error", reason, "0")
    assert doubt in error.text


def test_a_solver_is_measured_by_its_games():
    games = (Games(4, 6, True, "any", played=1656, total_guesses=3, worst=2, lost=1654),)
    moves = Totals(20, 18, 2)
    run = run_with(letters(), contract="solver", games=games, totals=moves, suites={"games": moves})
    for name, text in reports([run]).items():
        assert "lost 1,654 of 1,656 games" in text, name
        assert "18 passed" not in text, name
    assert '<rect class="ok" width="1" ' in render("html", [run])


def test_targets_with_the_same_wrong_answers_are_one_group():
    def answering(white, count=40):
        return run_with(replace(colours(), input={"n": 1}, actual={"white": white}, count=count))

    runs = [answering(1), answering(2), answering(1), answering(1, count=41), answering(1)]
    assert [(group.name, group.runs) for group in Overview(runs).faults] == [
        ("the same wrong answers", [0, 2, 4]),
        ("each wrong in its own way", [1, 3]),
    ]
