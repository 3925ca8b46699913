"""The known ways to score a guess wrongly, as executable models. Four contracts draw on them."""

from collections.abc import Callable, Sequence
from typing import Any

from msgspec import Struct

from pegcheck._contracts.base import Fault, Model
from pegcheck_oracle import Feedback, feedback

AnyCode = Sequence[Any]
Score = Callable[[AnyCode, AnyCode], Feedback]


class FaultyScorer(Struct, frozen=True):
    name: str
    cause: str
    fix: str
    score: Score
    has_marks: bool  # If not, the fault is in the counts alone, and the marks are right.
    since: int = 1  # The version of the suites that first knew it.
    variants: tuple[Score, ...] = ()  # Other ways in which programs write the same fault.

    @property
    def singles_out_zero(self) -> bool:
        """If not, its answer depends only on which of the symbols are equal."""
        return self.name in ("leading-zeros-dropped", "zero-is-falsy")

    def fault(self, *models: Model, omits: str = "") -> Fault:
        """As a contract has it, with a model of each answer that it leads to."""
        return Fault(self.name, self.cause, self.fix, models, omits, since=self.since)


SCORERS: list[FaultyScorer] = []

# A model gives a list of marks, or else just the two counts.
_Model = Callable[[AnyCode, AnyCode], list[int] | tuple[int, int]]


def _catalogued(
    cause: str, fix: str, since: int = 1, variants: Sequence[_Model] = ()
) -> Callable[[_Model], None]:
    def register(model: _Model) -> None:
        name, others = model.__name__.replace("_", "-"), tuple(map(_as_score, variants))
        has_marks = isinstance(model([0], [0]), list)
        SCORERS.append(FaultyScorer(name, cause, fix, _as_score(model), has_marks, since, others))

    return register


def _as_score(model: _Model) -> Score:
    def score(secret: AnyCode, guess: AnyCode) -> Feedback:
        if isinstance(reply := model(secret, guess), list):
            return Feedback(reply.count(2), reply.count(1), reply)
        return Feedback(*reply, [])

    return score


def _exact(secret: AnyCode, guess: AnyCode) -> list[Any]:
    return [s for s, g in zip(secret, guess, strict=False) if s == g]


def _leftovers(secret: AnyCode, guess: AnyCode) -> list[Any]:
    return [s for s, g in zip(secret, guess, strict=True) if s != g]


def _common(secret: AnyCode, guess: AnyCode) -> int:
    return sum(min(secret.count(symbol), guess.count(symbol)) for symbol in set(guess))


@_catalogued(
    "A guess peg counts as misplaced whenever its symbol is anywhere in the secret.",
    "Set the exact matches aside, then let each other secret peg match only once.",
)
def guess_membership(secret: AnyCode, guess: AnyCode) -> list[int]:
    return [2 if g == secret[i] else int(g in secret) for i, g in enumerate(guess)]


@_catalogued(
    "A secret peg earns a white whenever its symbol is anywhere in the guess.",
    "Set the exact matches aside, then let each other guess peg match only once.",
)
def secret_membership(secret: AnyCode, guess: AnyCode) -> tuple[int, int]:
    return len(_exact(secret, guess)), sum(s in guess for s in _leftovers(secret, guess))


@_catalogued(
    "Every pair of equal symbols at different positions earns a white.",
    "Use each peg once: skip the exact matches, and stop at a guess peg's first match.",
)
def all_pairs(secret: AnyCode, guess: AnyCode) -> tuple[int, int]:
    black = len(_exact(secret, guess))
    return black, sum(map(secret.count, guess)) - black


@_catalogued(
    "Exact matches are set aside, but a misplaced match does not use up its secret peg.",
    "Remove the secret peg from the leftovers when a guess peg matches it.",
)
def leftovers_not_consumed(secret: AnyCode, guess: AnyCode) -> list[int]:
    left = _leftovers(secret, guess)
    return [2 if g == secret[i] else int(g in left) for i, g in enumerate(guess)]


@_catalogued(
    "In a single pass, a secret peg gives a white to an early guess peg and then a black too.",
    "Find all the exact matches in a first pass, and the misplaced ones in a second.",
)
def single_pass_double_count(secret: AnyCode, guess: AnyCode) -> tuple[int, int]:
    unused, white = list(secret), 0
    for i, g in enumerate(guess):
        if g == secret[i]:
            unused[i] = None
        elif g in unused:
            unused[unused.index(g)] = None
            white += 1
    return len(_exact(secret, guess)), white


@_catalogued(
    "The second pass visits exact positions too, and turns them misplaced if a copy remains.",
    "In the second pass, skip the positions that are already exact.",
)
def exact_overwritten(secret: AnyCode, guess: AnyCode) -> list[int]:
    left, marks = _leftovers(secret, guess), []
    for i, g in enumerate(guess):
        marks.append(1 if g in left else 2 if g == secret[i] else 0)
        if g in left:
            left.remove(g)
    return marks


@_catalogued(
    "Exact matches leave the secret but not the guess, so an exact peg can also earn a white.",
    "Take the exact matches out of both codes before counting whites.",
)
def exact_guess_reused(secret: AnyCode, guess: AnyCode) -> tuple[int, int]:
    return len(_exact(secret, guess)), _common(_leftovers(secret, guess), guess)


@_catalogued(
    "Copies are counted from the left of the guess, so exact matches further on are overlooked.",
    "Subtract all of a symbol's exact matches before marking any copy misplaced.",
)
def running_count(secret: AnyCode, guess: AnyCode) -> list[int]:
    return [
        2 if g == secret[i] else int(guess[: i + 1].count(g) <= secret.count(g))
        for i, g in enumerate(guess)
    ]


@_catalogued(
    "In a single pass, an early misplaced peg uses up the secret peg that a later one matches.",
    "Find all the exact matches in a first pass, and the misplaced ones in a second.",
)
def misplaced_steals_exact(secret: AnyCode, guess: AnyCode) -> list[int]:
    unused, marks = list(secret), [0] * len(guess)
    for i, g in enumerate(guess):
        if g in unused:
            marks[i] = 2 if unused[i] == g else 1
            unused[unused.index(g)] = None
    return marks


@_catalogued(
    "Each guess peg looks only at the first unused copy of its symbol in the secret.",
    "Compare position by position for exact matches, then search all the remaining pegs.",
)
def first_occurrence(secret: AnyCode, guess: AnyCode) -> list[int]:
    unused, marks = list(secret), [0] * len(guess)
    for i, g in enumerate(guess):
        if g in unused and ((j := unused.index(g)) == i or guess[j] != secret[j]):
            marks[i] = 2 if j == i else 1
            unused[j] = None
    return marks


@_catalogued(
    "Whites are counted on sets, so a symbol earns one at most, and none if it has a black.",
    "Count copies: for each symbol add the smaller of its two counts, then subtract the blacks.",
)
def set_based(secret: AnyCode, guess: AnyCode) -> tuple[int, int]:
    exact = _exact(secret, guess)
    return len(exact), len((set(secret) & set(guess)) - set(exact))


@_catalogued(
    "The guess passes through an integer and loses its leading zeros.",
    "Keep the guess as a list or a string, or pad it back to the secret's length.",
)
def leading_zeros_dropped(secret: AnyCode, guess: AnyCode) -> tuple[int, int]:
    while len(guess) > 1 and guess[0] == 0:
        guess = guess[1:]
    black = len(_exact(secret, guess))
    return black, _common(secret, guess) - black


@_catalogued(
    "When copies run short, the last guess positions get the misplaced marks.",
    "Hand out the misplaced marks from left to right.",
)
def right_to_left(secret: AnyCode, guess: AnyCode) -> list[int]:
    return feedback(secret[::-1], guess[::-1]).marks[::-1]


@_catalogued(
    "The marks are sorted like pegs on a board, so they no longer belong to positions.",
    "Keep each mark at its guess position.",
)
def sorted_positions(secret: AnyCode, guess: AnyCode) -> list[int]:
    return sorted(feedback(secret, guess).marks, reverse=True)


@_catalogued(
    "The marks describe the secret's positions, not the guess's.",
    "Swap the arguments, or write each mark at the index of the guess peg.",
)
def positions_by_secret(secret: AnyCode, guess: AnyCode) -> list[int]:
    return feedback(guess, secret).marks


@_catalogued(
    "The white count holds every match, the exact ones included.",
    "Subtract the blacks from the total of matches.",
)
def white_includes_black(secret: AnyCode, guess: AnyCode) -> tuple[int, int]:
    return len(_exact(secret, guess)), _common(secret, guess)


@_catalogued(
    "The black and white counts have changed places.",
    "Give the exact matches as black, and the misplaced ones as white.",
)
def pegs_swapped(secret: AnyCode, guess: AnyCode) -> tuple[int, int]:
    black, white, _ = feedback(secret, guess)
    return white, black


@_catalogued(
    "Symbol 0 is taken for a used peg, so it is never misplaced.",
    "Mark used pegs with a value that is no symbol, and compare with it instead of testing truth.",
)
def zero_is_falsy(secret: AnyCode, guess: AnyCode) -> list[int]:
    marks = feedback(secret, guess).marks
    return [0 if (mark, g) == (1, 0) else mark for mark, g in zip(marks, guess, strict=True)]


@_catalogued(
    "Only the first misplaced copy of a symbol is marked, though the secret has more.",
    "Count each symbol's unmatched copies in the secret, and mark that many.",
    since=2,
)
def one_misplaced_per_symbol(secret: AnyCode, guess: AnyCode) -> list[int]:
    left, marks = set(_leftovers(secret, guess)), []
    for s, g in zip(secret, guess, strict=True):
        marks.append(2 if s == g else int(g in left))
        if s != g:
            left.discard(g)
    return marks


@_catalogued(
    "A secret peg that is not exact earns a white for every equal peg of the guess.",
    "Set the exact matches aside in both codes, and stop at a peg's first match.",
    since=2,
)
def every_copy_counted(secret: AnyCode, guess: AnyCode) -> tuple[int, int]:
    return len(_exact(secret, guess)), sum(map(guess.count, _leftovers(secret, guess)))


@_catalogued(
    "Any secret peg, even an exact one, earns a white if the guess has its symbol elsewhere.",
    "Set the exact matches aside in both codes, then let each other peg match only once.",
    since=2,
)
def other_position(secret: AnyCode, guess: AnyCode) -> tuple[int, int]:
    white = sum(guess.count(s) > (s == guess[i]) for i, s in enumerate(secret))
    return len(_exact(secret, guess)), white


def _deleted_by_index(secret: AnyCode, guess: AnyCode) -> list[Any]:
    left = list(secret)
    for i, g in enumerate(guess):
        if g == secret[i]:
            del left[i : i + 1]
    return left


def _index_shift_on_sets(secret: AnyCode, guess: AnyCode) -> tuple[int, int]:
    """As in Ruby, where `delete` takes every copy of a misplaced symbol."""
    left = set(_deleted_by_index(secret, guess))
    return len(_exact(secret, guess)), len(left.intersection(_leftovers(guess, secret)))


@_catalogued(
    "Exact matches are deleted from the secret by index, so after the first the wrong peg goes.",
    "Blank the exact matches in place, or delete them from the right.",
    since=2,
    variants=[_index_shift_on_sets],
)
def index_shift(secret: AnyCode, guess: AnyCode) -> tuple[int, int]:
    left = _deleted_by_index(secret, guess)
    return len(_exact(secret, guess)), _common(left, _leftovers(guess, secret))


@_catalogued(
    "A guess peg that is not exact earns a white for every equal peg of the secret.",
    "Set the exact matches aside in both codes, and stop at a peg's first match.",
    since=2,
)
def every_secret_copy_counted(secret: AnyCode, guess: AnyCode) -> tuple[int, int]:
    return len(_exact(secret, guess)), sum(map(secret.count, _leftovers(guess, secret)))


def _exact_cancels_membership(secret: AnyCode, guess: AnyCode) -> list[int]:
    """As where this was added to mend guess-membership."""
    wanted = set(secret) - set(_exact(secret, guess))
    return [2 if g == secret[i] else int(g in wanted) for i, g in enumerate(guess)]


@_catalogued(
    "A symbol with an exact match is never marked misplaced, though the secret has another copy.",
    "Let an exact match use up only its own secret peg, and match the other copies as usual.",
    since=3,
    variants=[_exact_cancels_membership],
)
def exact_cancels_misplaced(secret: AnyCode, guess: AnyCode) -> list[int]:
    exact, marks = _exact(secret, guess), feedback(secret, guess).marks
    return [0 if mark == 1 and g in exact else mark for mark, g in zip(marks, guess, strict=True)]


# The faults that show where only counts of symbols 0..n are seen, as in every other contract.
_MARKS_ONLY = ("right-to-left", "sorted-positions", "positions-by-secret")
COUNTING = [scorer for scorer in SCORERS if scorer.name not in _MARKS_ONLY]
