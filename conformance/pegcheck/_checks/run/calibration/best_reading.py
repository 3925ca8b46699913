"""Has the chooser read what a function gave in one way of calling it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import permutations
from typing import Any, Literal

from pegcheck._checks.run.calibration.context import Context
from pegcheck._checks.run.calibration.probing import ProbeReplies
from pegcheck._learning.chooser import Fit, choose
from pegcheck._learning.fitting import AnsweredPair, faults_of, fit_readings, fit_rows, follows_rule
from pegcheck._learning.notations import labels, named_counts
from pegcheck._learning.outcomes import Ambiguous, Chosen, NoFit
from pegcheck._learning.text.legend import Legend
from pegcheck._notation.expressions import member_path
from pegcheck._notation.reading import Reading
from pegcheck._notation.result import COUNTS, MARKS, Counts, Marks


@dataclass(frozen=True)
class Graded:
    """A reading, and what it makes of the probes without repeats, which tell a wrong call."""

    reading: Reading | None
    follows: Literal["rule", "fault", "neither"]
    faults: tuple[str, ...] = ()
    supports_blame: bool = False
    doubt: Ambiguous[Fit[Reading]] | None = None


def grade(reading: Reading, rows: Sequence[AnsweredPair], either_order: bool) -> Graded:
    if follows_rule(reading, rows):
        return Graded(reading, "rule", supports_blame=True)
    faults = faults_of(reading, rows, either_order)
    return Graded(reading, "fault" if faults else "neither", faults)


def best_reading(seen: ProbeReplies, context: Context) -> Graded:
    either_order, fits = seen.convention.either_order, _fits(seen, seen.ordinary, context)
    if context.profile.counts_only:
        fits = [fit for fit in fits if not fit.has_marks] or fits
    match choose(fits, context.source.is_wordle):
        case Chosen(fit):
            reading = fit.reading
            if not context.given.response:
                reading = _with_counts(reading, fits, seen.ordinary[0].reply)
            graded = replace(grade(reading, seen.plain, either_order), supports_blame=True)
            # A part of the result follows the rule, so the call is not what is wrong.
            is_called_rightly = graded.follows == "neither" and any(each.right for each in fits)
            return replace(graded, follows="fault") if is_called_rightly else graded
        case Ambiguous(options) as doubt:
            graded = grade(options[-1].reading, seen.plain, either_order)
            return replace(graded, follows="fault", doubt=doubt)
        case NoFit(None):
            return Graded(context.given.reading, "neither")
        case NoFit(nearest):
            assert nearest
            return grade(nearest.reading, seen.plain, either_order)


def may_fit(seen: ProbeReplies, rows: Sequence[AnsweredPair], context: Context) -> bool:
    """A quick look at a few rows: whether any reading explains them."""
    return any(fit.explains_all for fit in _fits(seen, rows, context))


def _fits(seen: ProbeReplies, rows: Sequence[AnsweredPair], context: Context) -> list[Fit[Reading]]:
    (low, high), given = context.profile.length, context.given
    length = seen.probes.length if low == high else None  # A packed number has one length.
    fits = fit_readings(rows, length, given.response, given.result, seen.convention.either_order)
    if given.result or not rows:
        return fits
    legend = Legend(context.source.legend)
    for right in [fit.reading for fit in fits if fit.right and fit.has_marks][:1]:
        meant = (each for each in permutations(right.result.words) if legend.agrees(each))
        fits += [fit_rows(replace(right, result=Marks(*each)), rows) for each in meant]
    return [_by_legend(fit, legend, rows[0].reply) for fit in fits]


def _by_legend(fit: Fit[Reading], legend: Legend, reply: Any) -> Fit[Reading]:
    """A program may say that a cow is exact. The 0 and 1 of a pair of counts are no words."""
    result = fit.reading.result
    words = labels(result, fit.reading.part(reply))
    if isinstance(result, Counts):
        if result.total or any(map(str.isdecimal, words)):
            return fit
        words = [word.strip(" :=,.!") for word in words]
    return replace(fit, named=legend.names(words, fit.named))


def _with_counts(marks: Reading, fits: Sequence[Fit[Reading]], reply: Any) -> Reading:
    """A result that holds counts as well as marks is judged on both."""
    is_a_member = marks.response and not isinstance(marks.part(reply), dict)
    if not (isinstance(marks.result, Marks) and is_a_member):
        return marks
    of_counts = [
        fit
        for fit in fits
        if isinstance(fit.reading.result, Counts) and not fit.reading.result.total
    ]
    if named := named_counts(reply):
        counts = Reading(None, named)
    elif isinstance(choice := choose(of_counts), Chosen):
        counts = choice.value.reading
    else:
        return marks
    if not isinstance(holder := counts.part(reply), dict | list):
        return marks
    black, white = (member_path(counts.response, holder, word) for word in counts.result.words)
    fields = f"{COUNTS[0]}: {black}, {COUNTS[1]}: {white}, {MARKS}: {marks.response}"
    return replace(marks, response=f"{{{fields}}}")
