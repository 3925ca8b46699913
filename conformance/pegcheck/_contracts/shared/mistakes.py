"""Says how a scorer goes wrong, where no single catalogued fault names it."""

from collections.abc import Collection, Sequence
from enum import Enum, auto

from pegcheck_oracle import Feedback

RIGHT_METHOD = (
    "Use two passes. First count the exact matches, and take those pegs out of both codes. Then"
    " let each guess peg that is left, from left to right, take one equal secret peg that is left."
)

# Causes that hold for several faults, which a narrow profile may not tell apart.
_COMMON_CAUSES = {
    "A peg is matched more than once, so a repeated symbol earns too many whites.": {
        "guess-membership",
        "secret-membership",
        "all-pairs",
        "leftovers-not-consumed",
        "single-pass-double-count",
        "exact-guess-reused",
        "running-count",
        "every-copy-counted",
        "every-secret-copy-counted",
        "other-position",
    },
    "A symbol earns one white at most, however many of its copies are misplaced.": {
        "set-based",
        "one-misplaced-per-symbol",
    },
    "A misplaced copy is not marked when its symbol also has an exact match.": {
        "set-based",
        "exact-cancels-misplaced",
    },
    "An exact match is lost when its symbol also stands somewhere else.": {
        "exact-overwritten",
        "misplaced-steals-exact",
        "first-occurrence",
    },
    "The counts are right, but the marks do not stand at the guess pegs that earned them.": {
        "right-to-left",
        "sorted-positions",
        "positions-by-secret",
    },
}
_ANY_CAUSE = "The pegs of the guess are not paired one to one with equal pegs of the secret."


class Mistake(Enum):
    TOO_MANY_BLACKS = auto()
    TOO_FEW_BLACKS = auto()
    TOO_MANY_WHITES = auto()
    TOO_FEW_WHITES = auto()
    WRONG_MARKS = auto()


def mistakes(right: Feedback, given: Feedback) -> set[Mistake]:
    """The marks are compared only if `given` has some."""
    holds = {
        Mistake.TOO_MANY_BLACKS: given.black > right.black,
        Mistake.TOO_FEW_BLACKS: given.black < right.black,
        Mistake.TOO_MANY_WHITES: given.white > right.white,
        Mistake.TOO_FEW_WHITES: given.white < right.white,
        Mistake.WRONG_MARKS: bool(given.marks) and given.marks != right.marks,
    }
    return {mistake for mistake, made in holds.items() if made}


def symptom(made: Collection[Mistake], shared: Sequence[str] = ()) -> str:
    """All the mistakes that a scorer made, in a sentence. `shared` says when it made them."""
    blacks = _amount("blacks", Mistake.TOO_MANY_BLACKS in made, Mistake.TOO_FEW_BLACKS in made)
    whites = _amount("whites", Mistake.TOO_MANY_WHITES in made, Mistake.TOO_FEW_WHITES in made)
    if blacks and whites:
        words = f"Both counts go wrong: {blacks}, and {whites}"
    elif blacks or whites:
        words = f"The {'whites' if blacks else 'blacks'} are always right; {blacks or whites}"
    else:
        words = "The counts are always right; the marks are wrong"
    return ", and ".join([words, *shared]) + "."


def _amount(pegs: str, too_many: bool, too_few: bool) -> str:
    if too_many and too_few:
        return f"there are sometimes too many {pegs} and sometimes too few"
    if too_many or too_few:
        return f"there are too {'many' if too_many else 'few'} {pegs}"
    return ""


def common_cause(faults: Collection[str]) -> str:
    """The one cause that holds for all of these faults."""
    causes = (cause for cause, names in _COMMON_CAUSES.items() if names.issuperset(faults))
    return next(causes, _ANY_CAUSE)
