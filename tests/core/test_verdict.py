"""The ledger adds up, and only `decide` makes a verdict."""

import ast
import re
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

import pegcheck
from pegcheck._core.ledger import Excuse, Excused, Ledger, Right, Unknown, Wrong
from pegcheck._core.verdict import blank_run, decide
from support import PYTHON_EXAMPLE, ROOT

BLANK = blank_run("target", "feedback", pegcheck.Profile((4, 4), (6, 6)))
REFUSED = Excused(Excuse.REFUSED, "they all have repeats")
ENTRIES = st.sampled_from([Right(), Wrong(), REFUSED, Unknown("add --reply"), None])
COUNTED = st.lists(st.tuples(ENTRIES, st.integers(1, 5)), max_size=6)


def ledger_with(counted, **members):
    """None stands for observations that no code claims."""
    ledger = Ledger(**members)
    for entry, count in counted:
        ledger.observe(count)
        if entry:
            ledger.enter(entry, count)
    return ledger


def adds_up(ledger):
    excused = sum(each.count for each in ledger.excused)
    return ledger.right + ledger.wrong + ledger.unknown + excused == ledger.observed


@given(COUNTED, COUNTED)
def test_entries_add_up_also_when_ledgers_are_joined(first, second):
    both = ledger_with(first) + ledger_with(second)
    assert adds_up(both)
    assert both.observed == sum(count for _, count in first + second)


def test_an_observation_takes_only_one_entry():
    with pytest.raises(AssertionError):
        ledger_with([(Right(), 1)]).enter(Right())


@given(COUNTED, st.sampled_from(["", "add --result"]), st.sampled_from([[], ["no game was won"]]))
def test_the_verdict_follows_the_four_rules(counted, doubt, gaps):
    entries = {entry for entry, _ in counted}
    expected = "pass" if Right() in entries and entries <= {Right(), REFUSED} else "error"
    if Wrong() in entries or gaps:
        expected = "fail" if Wrong() in entries and not doubt else "error"
    run = decide(BLANK, ledger_with(counted, doubt=doubt, gaps=gaps))
    assert (run.verdict, bool(run.error)) == (expected, expected == "error")


def test_no_other_module_sets_a_verdict():
    def sets_a_verdict(node):
        name = getattr(node.func, "id", None) or getattr(node.func, "attr", None)
        return name == "Run" or any(keyword.arg == "verdict" for keyword in node.keywords)

    setters = {
        path.relative_to(ROOT).as_posix()
        for path in (ROOT / "conformance").rglob("*.py")
        if re.search(r"\b(Run|verdict)\b", source := path.read_text("utf-8"))
        for node in ast.walk(ast.parse(source))
        if isinstance(node, ast.Call) and sets_a_verdict(node)
    }
    assert setters == {"conformance/pegcheck/_core/verdict.py"}


@pytest.mark.slow
@pytest.mark.parametrize("fault", ["all-pairs", "zero-is-falsy", None])
@pytest.mark.parametrize("options", [{"suite": "golden"}, {"exhaustive": True}])
def test_every_reply_of_a_run_is_claimed(fault, options):
    command = [sys.executable, "-m", "pegcheck", "serve", "--fault", fault]
    board = {"length": 3, "symbols": 3, "validation": False}
    run = pegcheck.check(command if fault else PYTHON_EXAMPLE, **board, **options)
    assert adds_up(run.ledger)
    assert (run.ledger.observed, run.ledger.unknown) == (run.totals.cases, 0)
    assert run.ledger.wrong == run.totals.failed
