"""The chooser, on recorded facts about readings."""

import pytest

from pegcheck._learning.chooser import Fit, choose
from pegcheck._learning.outcomes import Ambiguous, Chosen, NoFit


def counts(name="counts", named=False, right=False, **facts):
    return Fit(name, False, named, right, **facts)


def marks(named=False, right=False, **facts):
    return Fit("marks", True, named, right, **facts)


def outcome(choice):
    match choice:
        case Chosen(fit):
            return fit.reading
        case Ambiguous(question=question):
            return f"{question}?"
        case NoFit():
            return "no fit"


PEGS, WORDS = counts("pegs", right=True), counts("pegs", named=True, right=True)
SWAPPED, TOTAL, SORTED = ("pegs-swapped",), ("white-includes-black",), ("sorted-positions",)
BY_SECRET, PLAIN = ("positions-by-secret",), ("guess-membership",)


@pytest.mark.parametrize(
    ("fits", "expected"),
    [
        ([], "no fit"),
        ([counts()], "no fit"),
        ([counts(named=True)], "counts"),
        ([counts(mostly_right=True)], "counts"),
        ([counts("junk", named=True), counts(faults=PLAIN)], "counts"),
        ([counts(faults=TOTAL)], "total?"),
        ([counts(faults=TOTAL, named=True)], "counts"),
        ([PEGS, counts(faults=SWAPPED)], "pegs"),
        ([PEGS, counts(faults=SWAPPED, named=True)], "counts"),
        ([PEGS, counts(named=True)], "meaning?"),
        ([WORDS, counts(named=True)], "pegs"),
        ([WORDS, marks(named=True, faults=PLAIN)], "marks"),
        ([PEGS, marks(right=True)], "marks"),
        ([PEGS, marks()], "pegs"),
        ([PEGS, marks(faults=SORTED)], "pegs"),
        ([PEGS, marks(faults=SORTED, named=True)], "positions?"),
        ([PEGS, marks(faults=BY_SECRET)], "positions?"),
        ([WORDS, marks(faults=BY_SECRET)], "pegs"),
        ([PEGS, marks(faults=BY_SECRET, named=True)], "marks"),
        ([WORDS, marks(mostly_right=True)], "marks"),
        ([WORDS, marks(shows_positions=True)], "positions?"),
        ([PEGS, marks(shows_positions=True, named=True)], "marks"),
    ],
)
def test_the_choice_does_not_hang_on_the_order_of_the_readings(fits, expected):
    assert outcome(choose(fits)) == outcome(choose(fits[::-1])) == expected


def test_the_marks_of_a_wordle_are_never_pegs():
    assert outcome(choose([WORDS, marks(faults=SORTED)], by_position=True)) == "marks"
    assert outcome(choose([WORDS, marks()], by_position=True)) == "no fit"
