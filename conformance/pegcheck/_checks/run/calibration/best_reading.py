"""Finds the reading under which a function's results follow the rule, or a catalogued fault.

The plain probes decide whether a reading fits. The others only choose among those that do.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal

from pegcheck._checks.run.calibration.context import Context
from pegcheck._checks.run.calibration.probing import Observation
from pegcheck._learning.fitting import Row, faults_of, follows_rule, wrong_rows
from pegcheck._learning.notations import are_peg_words, by_names, named_counts
from pegcheck._learning.readings import all_readings
from pegcheck._notation.expressions import member_path
from pegcheck._notation.reading import Reading
from pegcheck._notation.result import COUNTS, MARKS, Counts, Marks, Pegs
from pegcheck._notation.words import names_marks, names_positions

_NEAREST_TRIED = 4
_ROWS_TO_LIST = 50  # So many results show every member and token.


@dataclass(frozen=True)
class Graded:
    """A reading, and what it makes of the plain probes. With "neither", it is the nearest one."""

    reading: Reading | None
    follows: Literal["rule", "fault", "neither"]
    faults: tuple[str, ...] = ()


def grade(reading: Reading, rows: Sequence[Row], either_order: bool) -> Graded:
    if follows_rule(reading, rows):
        return Graded(reading, "rule")
    faults = faults_of(reading, rows, either_order)
    return Graded(reading, "fault" if faults else "neither", faults)


def best_reading(seen: Observation, context: Context) -> Graded:
    given, rows, either_order = context.given, seen.ordinary, seen.convention.either_order
    if given.reading and (given.response or _shows_pegs(given.reading, rows)):
        return grade(given.reading, seen.plain, either_order)
    readings = _readings(seen, rows[:: 1 + len(rows) // _ROWS_TO_LIST], context)

    def is_allowed(reading: Reading) -> bool:
        return bool(given.result) or _has_right_form(reading, rows, context)

    graded = (grade(reading, seen.plain, either_order) for reading in readings)
    fits = {
        each.reading: each
        for each in graded
        if each.reading and each.follows != "neither" and is_allowed(each.reading)
    }
    if not fits:
        readings.sort(key=lambda reading: len(wrong_rows(reading, seen.plain[:6])))
        return Graded(next(filter(is_allowed, readings[:_NEAREST_TRIED]), given.reading), "neither")

    def rank(reading: Reading) -> tuple[int, ...]:
        """Smaller is better. Marks come first, since they say most."""
        has_marks, is_pegs = (isinstance(reading.result, form) for form in (Marks, Pegs))
        is_faulty = fits[reading].follows == "fault"
        return not has_marks, is_faulty, len(wrong_rows(reading, seen.random)), is_pegs

    ranked = sorted(fits, key=rank)
    best = ranked[0]
    if not given.result:
        if isinstance(best.result, Counts) and not context.profile.counts_only:
            best = _marks_beside_counts(readings, rows, context) or best
        best = _by_names(best, rows[0].reply)
    if isinstance(best.result, Marks) and not given.response:
        best = _with_counts(best, ranked, rows[0].reply)
    found = grade(best, seen.plain, either_order)
    # Names may call for a reading that fits nothing. The function is then wrong by its own words.
    return replace(found, follows="fault") if found.follows == "neither" else found


def may_fit(seen: Observation, rows: Sequence[Row], context: Context) -> bool:
    """A quick look at a few rows: whether any reading explains them."""
    readings = _readings(seen, rows, context)
    either_order = seen.convention.either_order
    return any(grade(reading, rows, either_order).follows != "neither" for reading in readings)


def _readings(seen: Observation, rows: Sequence[Row], context: Context) -> list[Reading]:
    low, high = context.profile.length
    length = seen.probes.length if low == high else None  # A packed number has one length.
    replies = [row.reply for row in rows]
    return all_readings(replies, length, context.given.response, context.given.result)


def _shows_pegs(reading: Reading, rows: Sequence[Row]) -> bool:
    """Whether the results hold pegs as they stand, right or wrong."""
    return any(any((reading.read(row.reply) or ())[:2]) for row in rows)


def _has_right_form(reading: Reading, rows: Sequence[Row], context: Context) -> bool:
    """Pegs must not be blamed as marks in the wrong places, nor such marks pass as pegs."""
    result = reading.result
    if isinstance(result, Counts) or (isinstance(result, Pegs) and context.profile.counts_only):
        return True
    if isinstance(reading.part(rows[0].reply), dict) or names_positions(reading.response or ""):
        return isinstance(result, Marks)
    return _are_pegs(reading, result, rows, context) == isinstance(result, Pegs)


def _are_pegs(
    reading: Reading, result: Pegs | Marks, rows: Sequence[Row], context: Context
) -> bool:
    """Whether the places in these lists mean nothing: they vary in size, or are put in order."""
    parts = ((row, reading.part(row.reply)) for row in rows)
    found = [(r, tuple(result.tokens(part))) for r, part in parts if isinstance(part, list | str)]
    sizes = [len(tokens) for _, tokens in found]
    if not sizes or max(map(sizes.count, set(sizes))) < 0.8 * len(sizes):
        return True
    pegs = result.words[:2]
    if len({token for _, tokens in found for token in tokens} - {*pegs}) > 2:
        return True  # No one mark stands for absent: it leaves the symbols that earn no peg.
    # A game shows black and white pegs in an order of its own, which only its author can rule out.
    if context.source.is_found and are_peg_words(Pegs(*pegs)):
        return not follows_rule(_as_marks(reading, result, found), rows)
    spellings = {tokens for _, tokens in found}
    is_sorted = len({tuple(sorted(tokens)) for tokens in spellings}) == len(spellings)
    calls = [(tuple(row.secret), tuple(row.guess), tokens) for row, tokens in found]
    is_shuffled = len(set(calls)) > len({call[:2] for call in calls})
    flags = ([[t in first for t in tokens] for tokens in spellings] for first in (pegs, pegs[:1]))
    pegs_come_first = any(all(row == sorted(row, reverse=True) for row in each) for each in flags)
    return is_sorted or is_shuffled or pegs_come_first


def _as_marks(
    reading: Reading, result: Pegs | Marks, found: Sequence[tuple[Row, Sequence[str]]]
) -> Reading:
    others = (token for _, tokens in found for token in tokens if token not in result.words[:2])
    return Reading(reading.response, Marks(result.words[0], result.words[1], next(others, "?")))


def _marks_beside_counts(
    readings: Sequence[Reading], rows: Sequence[Row], context: Context
) -> Reading | None:
    """Marks in another member are judged even if they fit nothing, in their nearest reading."""

    def counts_of(marks: Reading) -> Reading:
        return replace(marks, result=Pegs(*marks.result.words[:2]))

    found = [
        reading
        for reading in readings
        if isinstance(reading.result, Marks)
        and reading.response
        and isinstance(rows[0].reply, dict | list)
        and (names_marks(reading.response) or follows_rule(counts_of(reading), rows))
        and _has_right_form(reading, rows, context)
    ]
    return min(found, key=lambda marks: len(wrong_rows(counts_of(marks), rows)), default=None)


def _by_names(reading: Reading, reply: Any) -> Reading:
    return replace(reading, result=by_names(reading.result, reading.part(reply)))


def _with_counts(marks: Reading, others: Sequence[Reading], reply: Any) -> Reading:
    """A result that holds counts as well as marks is judged on both."""
    if not marks.response or isinstance(marks.part(reply), dict):
        return marks
    named = named_counts(reply)
    fitting = (
        _by_names(other, reply)
        for other in others
        if isinstance(other.result, Counts) and not other.result.total
    )
    counts = Reading(None, named) if named else next(fitting, None)
    if not counts or not isinstance(holder := counts.part(reply), dict | list):
        return marks
    black, white = (member_path(counts.response, holder, word) for word in counts.result.words)
    fields = f"{COUNTS[0]}: {black}, {COUNTS[1]}: {white}, {MARKS}: {marks.response}"
    return replace(marks, response=f"{{{fields}}}")
