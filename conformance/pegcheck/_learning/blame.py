"""Chooses the reading to judge by, and refuses one whose blame might be only a misreading."""

from collections.abc import Sequence
from dataclasses import replace

from pegcheck._learning.fitting import Fit, Row, fit_rows, wrong_rows
from pegcheck._learning.notations import standard_reading
from pegcheck._learning.outcomes import Ambiguous, Chosen, NoFit
from pegcheck._learning.readings import candidate_readings
from pegcheck._notation.reading import Reading
from pegcheck._notation.result import Counts, Marks, Pegs, Result

# A right scorer shows these faults when it is misread.
_LIKE_A_MISREADING = {"pegs-swapped", "white-includes-black", "sorted-positions"}
_ROWS_FOR_NEAREST = 20

Choice = Chosen[Fit] | Ambiguous[Fit] | NoFit[Fit]


def supports_blame(fit: Fit) -> bool:
    """Whether replies that are wrong under this reading are the target's fault."""
    is_plain_fault = bool(fit.faults) and _LIKE_A_MISREADING.isdisjoint(fit.faults)
    return fit.named or is_plain_fault or fit.mostly_right


def choose_reading(fits: Sequence[Fit]) -> Choice:
    ranked = sorted(fits, key=_rank)
    # Marks that are right without repeats are marks, even if their counts alone are always right.
    marks = [fit for fit in ranked if _has_marks(fit) and (fit.right or fit.mostly_right)]
    right = [*marks, *(fit for fit in ranked if fit.right)]
    named = [fit for fit in ranked if fit.named]
    if named and right and not any(fit in right for fit in named):
        return _named_against_right(named[0], right[0])
    if right:
        return Chosen(right[0])
    if blamed := [*named, *filter(supports_blame, ranked)]:
        return Chosen(blamed[0])
    for fit in ranked:
        if "white-includes-black" in fit.faults and isinstance(fit.reading.result, Counts):
            total = replace(fit.reading, result=fit.reading.result.as_total())
            return Ambiguous((Fit(total, named=False, right=True), fit), "total")
    if faulty := tuple(fit for fit in ranked if fit.faults):
        return Ambiguous(faulty[:2])
    return NoFit(fits[0] if fits else None)


def learn_reading(
    rows: Sequence[Row], *, response: str | None = None, result: Result | None = None
) -> Choice:
    """List the readings of replies whose secrets are known, fit each, and choose."""
    replies, lengths = [row.reply for row in rows], {len(row.guess) for row in rows}
    length = min(lengths) if len(lengths) == 1 else None
    readings = candidate_readings(replies, length, response=response, result=result)
    if result:  # The first place in the replies where it finds pegs.
        readings = sorted(readings, key=lambda reading: not _finds_pegs(reading, rows))[:1]
    elif not response and (standard := standard_reading(replies, length)):
        readings.insert(0, standard)
    readings.sort(key=lambda reading: len(wrong_rows(reading, rows[:_ROWS_FOR_NEAREST])))
    return choose_reading([fit_rows(reading, rows, bool(result)) for reading in readings])


def _finds_pegs(reading: Reading, rows: Sequence[Row]) -> bool:
    return any(any((reading.read(row.reply) or ())[:2]) for row in rows)


def _named_against_right(named: Fit, right: Fit) -> Choice:
    """The words say one thing, and only another reading is right."""
    if named.faults and "sorted-positions" not in named.faults:
        return Chosen(named)
    return Ambiguous((right, named))


def _has_marks(fit: Fit) -> bool:
    return isinstance(fit.reading.result, Marks)


def _rank(fit: Fit) -> tuple[bool, ...]:
    """Smaller is better: what fits, then what is named, then what says most."""
    is_pegs = isinstance(fit.reading.result, Pegs)
    fits = (not fit.right, not fit.faults, not fit.mostly_right)
    return *fits, not fit.named, not _has_marks(fit), is_pegs
