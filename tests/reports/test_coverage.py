"""Every report says what was not checked."""

import json

import pytest
from msgspec.structs import replace

from pegcheck._core.profile import Profile
from pegcheck._core.run import Played, Totals
from pegcheck._reports import FORMATS, render, terminal
from pegcheck._reports.coverage import not_checked
from support.sample_runs import letters, run_with

WHOLE = Profile((1, 128), (1, 100))
ONE = Totals(1, 1)
ALL_SUITES = dict.fromkeys(("golden", "patterns", "boundary", "invalid", "random"), ONE)


def test_every_report_of_a_narrow_pass_says_what_was_left_out():
    run = run_with(unchecked=("a second guess on one object",))
    phrases = [
        *("lengths other than 4", "numbers of symbols other than 6", "the mark for each position"),
        *("invalid inputs", "a second guess on one object"),
        "inputs outside the sample that this pass rests on",
    ]
    texts = [
        render(name, [run], handout) for name in FORMATS if name != "json" for handout in (0, 1)
    ]
    for text in (*texts, terminal.render([run])):
        assert "Not checked:" in text
        assert "; ".join(phrases) in text
    assert json.loads(render("json", [run]))["runs"][0]["notChecked"] == phrases


@pytest.mark.parametrize(
    ("members", "phrases"),
    [
        ({}, []),
        ({"profile": replace(WHOLE, length=(2, 5))}, ["lengths outside 2 to 5"]),
        ({"profile": replace(WHOLE, repeats="guess")}, ["secrets that repeat a symbol"]),
        ({"profile": replace(WHOLE, repeats="secret")}, ["guesses that repeat a symbol"]),
        ({"profile": replace(WHOLE, set={"strategy": "any"})}, ["strategy other than any"]),
        ({"selection": ("--skip x",)}, ["the cases that were not selected"]),
        (
            {"selection": ("--suite golden",), "suites": {"golden": ONE}},
            ["the patterns, boundary, invalid and random suites"],
        ),
        ({"shard": (1, 2)}, ["the other shards"]),
        ({"totals": Totals(5, 1, 1, not_run=3)}, ["3 cases that the run did not reach"]),
        (
            {"played": Played(1, 1, 1, faults_not_shown=("a", "b"))},
            ["the faults a and b, which these games could not have shown"],
        ),
    ],
)
def test_what_a_failed_run_leaves_out(members, phrases):
    run = run_with(letters(), **{"profile": WHOLE, "suites": ALL_SUITES} | members)
    assert not_checked(run) == phrases


@pytest.mark.parametrize("members", [{}, {"recorded": True}, {"played": Played(1, 1, 1)}])
def test_a_pass_says_that_it_rests_on_a_sample(members):
    (phrase,) = not_checked(run_with(profile=WHOLE, **members))
    assert "sample" in phrase


def test_a_proof_rests_on_no_sample():
    suites = ALL_SUITES | {"exhaustive": ONE}
    assert not_checked(run_with(profile=WHOLE, exhaustive=True, suites=suites)) == []
