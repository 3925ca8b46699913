"""Whether replies to known secrets follow the rule or a catalogued fault, under a reading."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from pegcheck._contracts.shared.pairs import repeats
from pegcheck._contracts.shared.scorers import SCORERS, Score
from pegcheck._learning.notations import is_named
from pegcheck._notation.reading import Reading
from pegcheck._notation.result import Marks
from pegcheck_oracle import Feedback, feedback

_ENOUGH_RESULTS = 4  # Different right results, which a wrong reading does not give by chance.


@dataclass(frozen=True)
class Row:
    secret: Sequence[int]
    guess: Sequence[int]
    reply: Any

    @property
    def has_repeats(self) -> bool:
        return repeats(self.secret) or repeats(self.guess)


@dataclass(frozen=True)
class Fit:
    reading: Reading
    named: bool  # The user, words or a standard notation say that the replies mean this.
    right: bool  # The rule explains every reply.
    faults: tuple[str, ...] = ()  # The catalogued faults that do.
    mostly_right: bool = False  # On the rows without repeats, and on most of the others.

    @property
    def explains_all(self) -> bool:
        return self.right or bool(self.faults)


def fit_rows(reading: Reading, rows: Sequence[Row], stated: bool = False) -> Fit:
    named = stated or is_named(reading, [row.reply for row in rows])
    if follows_rule(reading, rows):
        return Fit(reading, named, right=True, mostly_right=True)
    return Fit(reading, named, False, faults_of(reading, rows), _is_mostly_right(reading, rows))


def follows_rule(reading: Reading, rows: Sequence[Row]) -> bool:
    return all(is_right(reading, row) for row in rows)


def is_right(reading: Reading, row: Row) -> bool:
    return _agrees(reading.read(row.reply), feedback, row, False)


def wrong_rows(reading: Reading | None, rows: Sequence[Row]) -> list[Row]:
    return [row for row in rows if not (reading and is_right(reading, row))]


def is_near(reading: Reading | None, rows: Sequence[Row]) -> bool:
    return 2 * len(wrong_rows(reading, rows)) < len(rows)


def faults_of(reading: Reading, rows: Sequence[Row], either_order: bool = False) -> tuple[str, ...]:
    """The catalogued faults that give every reply. Marks tell the order, so theirs is fixed."""
    swaps = (False, True) if either_order and not isinstance(reading.result, Marks) else (False,)
    left = [
        (scorer.name, score, swap)
        for scorer in SCORERS
        for score in (scorer.score, *scorer.variants)
        for swap in swaps
    ]
    for row in rows:
        read = reading.read(row.reply)
        left = [
            (name, score, swap) for name, score, swap in left if _agrees(read, score, row, swap)
        ]
        if not left:
            break
    return tuple(dict.fromkeys(name for name, _, _ in left))


def _is_mostly_right(reading: Reading, rows: Sequence[Row]) -> bool:
    if not follows_rule(reading, [row for row in rows if not row.has_repeats]):
        return False
    right = [feedback(row.secret, row.guess)[:2] for row in rows if is_right(reading, row)]
    with_repeats = sum(row.has_repeats for row in rows)
    return 2 * (len(rows) - len(right)) < with_repeats and len(set(right)) >= _ENOUGH_RESULTS


def _agrees(read: Feedback | None, score: Score, row: Row, swap: bool) -> bool:
    if read is None:
        return False
    secret, guess = tuple(row.secret), tuple(row.guess)
    black, white, marks = _scored(score, guess, secret) if swap else _scored(score, secret, guess)
    if (read.black, read.white) != (black, white):
        return False
    return not read.marks or read.marks == (marks or _scored(feedback, secret, guess).marks)


@lru_cache(maxsize=2**14)
def _scored(score: Score, secret: tuple[int, ...], guess: tuple[int, ...]) -> Feedback:
    return score(list(secret), list(guess))
