"""Whether replies to known secrets follow the rule or a catalogued fault, under a reading."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import islice
from typing import Any

from pegcheck._contracts.shared.scorers import SCORERS, Score
from pegcheck._core.transcript import has_repeats
from pegcheck._learning.chooser import Choice, Fit, choose
from pegcheck._learning.notations import are_in_order_of_pegs, is_named, labels, standard_reading
from pegcheck._learning.outcomes import Ambiguous
from pegcheck._learning.readings import candidate_readings
from pegcheck._notation.parts import members
from pegcheck._notation.reading import Reading
from pegcheck._notation.result import Counts, Marks, Pegs, Result
from pegcheck._notation.words import names_marks, words_in
from pegcheck_oracle import Feedback, feedback

_ENOUGH_RESULTS = 4  # Different right results, which a wrong reading does not give by chance.
_ENOUGH_ROWS = 20  # So many varied rows do not fit a wrong reading by chance.
_ROWS_TO_LIST = 60  # So many replies show every member and token.
_ROWS_FOR_A_FIRST_LOOK = 20


@dataclass(frozen=True)
class AnsweredPair:
    secret: Sequence[int]
    guess: Sequence[int]
    reply: Any

    @property
    def has_repeats(self) -> bool:
        return has_repeats(self.secret) or has_repeats(self.guess)


def learn_reading(
    rows: Sequence[AnsweredPair],
    *,
    response: str | None = None,
    result: Result | None = None,
    by_position: bool = False,
) -> Choice[Reading]:
    """The choice for replies whose secrets are known. `response` and `result` are the user's."""
    lengths = {len(row.guess) for row in rows}
    length = min(lengths) if len(lengths) == 1 else None
    return choose(fit_readings(rows, length, response, result), by_position)


def fit_readings(
    rows: Sequence[AnsweredPair],
    length: int | None,
    response: str | None = None,
    result: Result | None = None,
    either_order: bool = False,
) -> list[Fit[Reading]]:
    """The readings that have anything to be said for them, the nearest to the rule first."""
    replies = [row.reply for row in rows[:: 1 + len(rows) // _ROWS_TO_LIST]]
    readings = candidate_readings(replies, length, response=response, result=result)
    if result:  # The first place in the replies where it finds pegs.
        finding = (each for each in readings if any(each.count_pegs(row.reply) for row in rows))
        readings = list(islice(finding, 1)) or readings[:1]
    elif not response and (standard := standard_reading(replies, length)):
        readings = [standard, *_beside(standard, readings, replies)]
    few = rows[:_ROWS_FOR_A_FIRST_LOOK]
    wrong = {reading: len(wrong_rows(reading, few)) for reading in readings}
    fits = [
        fit_rows(reading, rows, bool(result), either_order)
        for place, reading in enumerate(sorted(wrong, key=wrong.__getitem__))
        if place == 0
        or 2 * wrong[reading] <= len(few)
        or faults_of(reading, few, either_order)
        or _has_right_counts(reading, few)
        or is_named(reading, [row.reply for row in few])
    ]
    if len(rows) < _ENOUGH_ROWS and any(fit.right or fit.named for fit in fits):
        # On a few rows, some fault fits almost any two numbers by chance.
        return [fit for fit in fits if fit.right or fit.named or fit.has_marks]
    return fits


def fit_rows(
    reading: Reading, rows: Sequence[AnsweredPair], stated: bool = False, either_order: bool = False
) -> Fit[Reading]:
    has_marks = isinstance(reading.result, Marks)
    is_called_marks = has_marks and _is_called_marks(reading, rows[0].reply)
    named = stated or is_called_marks or is_named(reading, [row.reply for row in rows])
    wrong = wrong_rows(reading, rows)
    marks = [(row, found.marks) for row in rows if has_marks and (found := reading.read(row.reply))]
    may_be_pegs = bool(wrong and has_marks) and are_in_order_of_pegs([each for _, each in marks])
    return Fit(
        reading,
        has_marks,
        named,
        right=not wrong,
        faults=faults_of(reading, rows, either_order) if wrong else (),
        mostly_right=not may_be_pegs and is_mostly_right(rows, wrong),
        shows_positions=is_called_marks or (has_marks and not (may_be_pegs or _vary(marks))),
    )


def meanings(doubt: Ambiguous[Fit[Reading]]) -> list[Reading]:
    """The readings to offer the user. The last is the one under which the target is wrong."""
    readings = [fit.reading for fit in doubt.options]
    if doubt.question == "total" and isinstance(counts := readings[0].result, Counts):
        return [replace(readings[0], result=counts.as_total()), readings[0]]
    return readings


def follows_rule(reading: Reading, rows: Sequence[AnsweredPair]) -> bool:
    return all(is_right(reading, row) for row in rows)


def is_right(reading: Reading, row: AnsweredPair) -> bool:
    return _agrees(reading.read(row.reply), feedback, row, False)


def wrong_rows(reading: Reading | None, rows: Sequence[AnsweredPair]) -> list[AnsweredPair]:
    return [row for row in rows if not (reading and is_right(reading, row))]


def faults_of(
    reading: Reading, rows: Sequence[AnsweredPair], either_order: bool = False
) -> tuple[str, ...]:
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


def _beside(standard: Reading, readings: list[Reading], replies: list[Any]) -> list[Reading]:
    """The numbers and labels of named counts, as in `0 black 0 white`, are no pegs or marks."""
    counts, first = standard.result, replies[0]
    if not (isinstance(counts, Counts) and isinstance(first, str) and is_named(standard, replies)):
        return readings
    said = words_in(" ".join(labels(counts, first)))

    def rereads(reading: Reading) -> bool:
        words = [word.lower() for word in reading.result.words]
        if isinstance(reading.result, Pegs):
            return not (said.isdisjoint(words) and is_named(reading, replies))
        return isinstance(reading.result, Marks) and any(map(str.isdigit, words))

    return [reading for reading in readings if not rereads(reading)]


def _is_called_marks(reading: Reading, reply: Any) -> bool:
    """A flag of a tile, such as `in_position`, names one mark and not the row."""
    names = [*re.findall(r"\w+", reading.response or ""), *members(reading.part(reply))]
    return any(names_marks(each) for each in names if each not in reading.result.words)


def is_mostly_right(rows: Sequence[AnsweredPair], wrong: Sequence[AnsweredPair]) -> bool:
    """Whether the wrong rows are slips or a fault on repeats, and not a misreading."""
    ids = set(map(id, wrong))
    right = [feedback(row.secret, row.guess)[:2] for row in rows if id(row) not in ids]
    # Only such rows tell black from white, and white from a total.
    if not (any(white for _, white in right) and any(0 < black != white for black, white in right)):
        return False
    if all(row.has_repeats for row in wrong) and len(set(right)) >= _ENOUGH_RESULTS:
        return len(right) > min(len(wrong), _ENOUGH_ROWS)
    return len(right) >= 2 * len(wrong)


def _has_right_counts(reading: Reading, rows: Sequence[AnsweredPair]) -> bool:
    """Whether these are marks that may only stand in the wrong places."""
    pegs = replace(reading, result=Pegs(*reading.result.words[:2]))
    return isinstance(reading.result, Marks) and follows_rule(pegs, rows)


def _vary(marks: Sequence[tuple[AnsweredPair, list[int]]]) -> bool:
    """Whether the marks are shuffled, as far as pairs with the same right marks can show."""
    orders = {(str(feedback(row.secret, row.guess).marks), str(given)) for row, given in marks}
    return len(dict(orders)) < len(orders)


def _agrees(read: Feedback | None, score: Score, row: AnsweredPair, swap: bool) -> bool:
    if read is None:
        return False
    secret, guess = tuple(row.secret), tuple(row.guess)
    black, white, marks = _scored(score, guess, secret) if swap else _scored(score, secret, guess)
    if (read.black, read.white) != (black, white):
        return False
    if marks or not read.marks:
        return not read.marks or read.marks == marks
    # A fault that has only counts shows in marks if it exchanges exact and misplaced.
    right = _scored(feedback, secret, guess).marks
    return read.marks in (right, [(3 - mark) % 3 for mark in right])


@lru_cache(maxsize=2**14)
def _scored(score: Score, secret: tuple[int, ...], guess: tuple[int, ...]) -> Feedback:
    return score(list(secret), list(guess))
