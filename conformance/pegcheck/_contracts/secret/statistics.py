"""Tests of fairness with a proven bound on false alarms.

For a fair generator, every count here is binomial. A count fails only if an upper bound on its
tail probability is below its share of the false-alarm budget, so the shares add up to a bound
for the whole run, however the tests depend on each other.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import combinations, product
from math import inf, lgamma, log, log1p
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pegcheck_oracle._board import Board
from pegcheck_oracle._kernel import all_codes

Draws = NDArray[Any]  # A row per position, a column per draw.

EVERY_CODE_UP_TO = 1296
_LAGS = 64


@dataclass(frozen=True)
class BinomialCounts:
    """Counts that are each Binomial(trials, chance). `subject` names what an index counts."""

    counts: NDArray[np.int64]
    trials: int
    chance: float
    subject: Callable[[int], str]
    fault_if_rare: str = ""  # The catalogued fault that makes these counts too low.


@dataclass(frozen=True)
class Outlier:
    """A count that a fair generator would not give."""

    test: BinomialCounts
    index: int

    @property
    def expected(self) -> float:
        return self.test.trials * self.test.chance

    @property
    def count(self) -> int:
        return int(self.test.counts[self.index])

    def __str__(self) -> str:
        subject, share = self.test.subject(self.index), self.count / self.expected - 1
        fair = f"a fair generator gives about {self.expected:,.0f}"
        if not self.count:
            return f"{subject} never comes; {fair}"
        too = "too often" if share > 0 else "too rarely"
        return f"{subject} comes {self.count:,} times, {abs(share):.1%} {too}; {fair}"


def log_tail(count: int, trials: int, chance: float) -> float:
    """The log of a bound on the chance of a count at least this far out, on its own side.

    Past the mean, each term of the tail is at most `ratio` times the one before it.
    """
    if count < trials * chance:
        count, chance = trials - count, 1 - chance
    if chance <= 0 or chance >= 1:
        return -inf if count and chance <= 0 else 0.0
    ratio = (trials - count) / (count + 1) * chance / (1 - chance)
    ways = lgamma(trials + 1) - lgamma(count + 1) - lgamma(trials - count + 1)
    return ways + count * log(chance) + (trials - count) * log1p(-chance) - log1p(-ratio)


def worst_count(tests: Sequence[BinomialCounts], budget: float) -> Outlier | None:
    """The most extreme count, if a fair generator gives one with less than `budget`."""
    extremes = [
        (log_tail(int(test.counts[index]), test.trials, test.chance), index, test)
        for test in tests
        for index in (int(test.counts.argmin()), int(test.counts.argmax()))
    ]
    limit = log(budget / max(1, 2 * sum(len(test.counts) for test in tests)))
    failing = [extreme for extreme in extremes if extreme[0] < limit]
    if not failing:
        return None
    # A count of zero is the easiest to understand, so it is preferred.
    _, index, test = min(failing, key=lambda e: (e[2].counts[e[1]] > 0, e[0]))
    return Outlier(test, index)


def symbols(board: Board, draws: Draws) -> Iterator[BinomialCounts]:
    """Pooled over positions. Without repetition, a draw holds a symbol once or not at all."""
    counts, (length, size) = np.bincount(draws.ravel(), minlength=board.symbols), draws.shape
    trials = size * length if board.repetition else size
    yield BinomialCounts(counts, trials, size * length / trials / board.symbols, "symbol {}".format)


def positions(board: Board, draws: Draws) -> Iterator[BinomialCounts]:
    for position, row in enumerate(draws):
        counts = np.bincount(row, minlength=board.symbols)
        yield BinomialCounts(
            counts, len(row), 1 / board.symbols, f"symbol {{}} at position {position}".format
        )


def position_pairs(board: Board, draws: Draws) -> Iterator[BinomialCounts]:
    k = board.symbols
    for i, j in combinations(range(board.length), 2):
        place = f"at positions {i} and {j}"
        if board.repetition:
            doubles = _events(draws[i] == draws[j], 1 / k, f"the same symbol {place}")
            yield replace(doubles, fault_if_rare="dependent-positions")
        rising = (k - 1) / (2 * k) if board.repetition else 0.5
        yield _events(draws[i] < draws[j], rising, f"a rise in symbols {place}")
        yield _pairs(draws[i], draws[j], k, board.repetition, place)


def successive(board: Board, draws: Draws) -> Iterator[BinomialCounts]:
    k = board.symbols
    numbers = _weights(board) @ draws
    for lag in range(1, _LAGS + 1):
        earlier = "the last" if lag == 1 else f"the one {lag} before"
        yield _events(numbers[lag:] == numbers[:-lag], 1 / board.size, f"a draw equal to {earlier}")
    for i, j in product(range(board.length), repeat=2):
        place = f"at position {i} of one draw and {j} of the next"
        for start in (0, 1):  # Pairs that share no draw are independent.
            second = draws[j, start + 1 :: 2]
            yield _pairs(draws[i, start::2][: len(second)], second, k, True, place)


def whole_codes(board: Board, draws: Draws) -> Iterator[BinomialCounts]:
    weights = _weights(board)
    numbers, size = weights @ draws, draws.shape[1]
    if board.size <= EVERY_CODE_UP_TO:
        codes = all_codes(board)
        counts = np.bincount(numbers, minlength=board.symbols**board.length)[weights @ codes]
        yield BinomialCounts(
            counts, size, 1 / board.size, lambda i: f"the code {codes[:, i].tolist()}"
        )
    else:
        # Given one half, each other draw is one of its codes with a known chance.
        mixed = np.random.default_rng(0).permutation(numbers)
        for half, order in (("the first", numbers), ("a random", mixed)):
            seen = np.unique(order[: size // 2])
            again = np.isin(order[size // 2 :], seen)
            yield _events(
                again, len(seen) / board.size, f"a code that {half} half of the draws had"
            )


def pooled(values: NDArray[np.int64], count: int) -> Iterator[BinomialCounts]:
    """For independent symbols of many boards. Modulo bias favours all the symbols below a cut."""
    counts = np.bincount(values, minlength=count)
    yield BinomialCounts(counts, len(values), 1 / count, "symbol {}".format)
    for cut in range(1, count):
        yield _events(values >= cut, 1 - cut / count, f"a symbol of {cut} or more")


def _weights(board: Board) -> NDArray[np.int64]:
    return board.symbols ** np.arange(board.length, dtype=np.int64)


def _events(happened: NDArray[np.bool_], chance: float, subject: str) -> BinomialCounts:
    return BinomialCounts(
        np.array([np.count_nonzero(happened)]), len(happened), chance, lambda _: subject
    )


def _pairs(first: Draws, second: Draws, k: int, may_repeat: bool, place: str) -> BinomialCounts:
    cells = np.flatnonzero(np.ones((k, k)) if may_repeat else 1 - np.eye(k))
    counts = np.bincount(first * k + second, minlength=k * k)[cells]
    return BinomialCounts(
        counts,
        len(first),
        1 / len(cells),
        lambda index: "the pair {} and {} ".format(*divmod(int(cells[index]), k)) + place,
    )
