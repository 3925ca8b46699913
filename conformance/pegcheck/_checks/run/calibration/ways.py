"""Reads what a function gave in each way of calling it. It calls nothing."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import permutations
from typing import Any, Literal

from pegcheck._checks.run.calibration.context import Context
from pegcheck._checks.run.calibration.probing import ProbeReplies
from pegcheck._learning import fitting
from pegcheck._learning.chooser import Fit, choose
from pegcheck._learning.fitting import AnsweredPair
from pegcheck._learning.notations import labels, named_counts
from pegcheck._learning.outcomes import Ambiguous, Chosen, NoFit
from pegcheck._learning.text.legend import Legend
from pegcheck._notation.convention import Convention
from pegcheck._notation.expressions import member_path
from pegcheck._notation.reading import Reading
from pegcheck._notation.result import COUNTS, MARKS, Counts, Marks
from pegcheck_oracle import feedback

Follows = Literal["rule", "fault", "neither"]
_ABSENT, _MISPLACED = 0, 1
_RARE_SLIPS = 2


@dataclass(frozen=True)
class Way:
    """A way to call the function, with the best reading of what it then gave."""

    seen: ProbeReplies
    reading: Reading | None
    follows: Follows = "neither"  # On the probes without repeats, which tell a wrong call.
    supports_blame: bool = False
    doubt: Ambiguous[Fit[Reading]] | None = None

    @property
    def convention(self) -> Convention:
        call, reading = self.seen.convention, self.reading
        return replace(call, response=reading.response, result=reading.result) if reading else call

    @cached_property
    def may_be_miscalled(self) -> bool:
        """The symbol 0 or the type of the codes may cause many wrong answers, but no rare one."""
        if self.follows == "neither":
            return True
        seen = self.seen
        wrong = fitting.wrong_rows(self.reading, seen.random)
        has_zero = [0 in (*row.secret, *row.guess) for row in (*wrong, *seen.failures)]
        if has_zero and all(has_zero) and seen.alphabet.names[0] in (0, "0"):
            return True
        return len(wrong) + sum(error.kind == "wrong-type" for error in seen.errors) > _RARE_SLIPS

    @property
    def is_suitable(self) -> bool:
        return self.follows == "rule" and not self.may_be_miscalled

    @property
    def is_near(self) -> bool:
        return 2 * len(fitting.wrong_rows(self.reading, self.seen.plain)) < len(self.seen.plain)

    @property
    def looks_like_a_scorer(self) -> bool:
        """Most answers are right, or all the blacks are, with whites that are not all the rest."""
        # With few symbols, a count of the blacks can be read as pegs that are right.
        answers = {(feedback(r.secret, r.guess).black, str(r.reply)) for r in self.seen.ordinary}
        if not self.reading or self.only_compares or len(answers) == len(dict(answers)):
            return False
        has_whites = any((self.reading.read(row.reply) or (0, 0))[1] for row in self.seen.plain)
        return self.is_near or (self.has_right_blacks and has_whites)

    @property
    def miscounts(self) -> bool:
        """Whether it gives pegs that are wrong, on codes that no game bars."""
        rows = (row for row in (*self.seen.ordinary, *self.seen.ends) if not row.has_repeats)
        read = [row for row in rows if self.reading and self.reading.read(row.reply)]
        return bool(fitting.wrong_rows(self.reading, read)) and not self.seen.keeps_state

    @property
    def has_right_blacks(self) -> bool:
        read = ((row, self.reading and self.reading.read(row.reply)) for row in self.seen.plain)
        return all(it and it.black == feedback(row.secret, row.guess).black for row, it in read)

    @property
    def only_compares(self) -> bool:
        """All that is not black is white. With few symbols, codes without repeats hide that."""
        read = (self.reading and self.reading.read(row.reply) for row in self.seen.ordinary)
        return all(it and it.black + it.white == self.seen.probes.length for it in read)

    @property
    def only_misses_letters(self) -> bool:
        """Whether every mark that it gives is true, but some misplaced letters get none.

        No other meaning of its marks fits that. A letter that is always missed may only be
        lacking from a tally of another secret, so each must also be found at times.
        """
        found, missed = set[int](), set[int]()
        for row in (each for each in self.seen.plain if not each.has_repeats):
            read = self.reading and self.reading.read(row.reply)
            if not read or len(read.marks) != len(row.guess):
                return False
            marks = zip(row.guess, feedback(row.secret, row.guess).marks, read.marks, strict=True)
            for letter, right, given in marks:
                if given != right and (right, given) != (_MISPLACED, _ABSENT):
                    return False
                if right == _MISPLACED:
                    (found if given == right else missed).add(letter)
        return bool(missed) and missed <= found

    def explains(self, rows: Sequence[AnsweredPair]) -> bool:
        """Whether the rule or a catalogued fault gives all of these."""
        return bool(self.reading and _follows(self.seen, self.reading, rows) != "neither")


def read_all(
    observations: Iterable[ProbeReplies], context: Context, known: Sequence[Way] = ()
) -> list[Way]:
    """The `known` ways, and then each observation with its best reading."""
    ways = list(known)
    for seen in observations:
        same = next((way for way in ways if way.seen.has_same_answers(seen)), None)
        ways.append(replace(same, seen=seen) if same else _read(seen, context, ways))
    return ways


def _read(seen: ProbeReplies, context: Context, earlier: Sequence[Way]) -> Way:
    given = context.config.convention
    # With its game's own symbols, a function that mostly raises is wrong and not called wrongly.
    if not (seen.is_understood or (context.known_alphabets and seen.has_enough_answers)):
        return Way(seen, given.reading)
    # With other symbols, a function mostly writes its results as before.
    for other in earlier:
        if other.reading and other.is_suitable:
            way = _way(seen, other.reading)
            if way.follows == "rule" or seen.convention.request == other.convention.request:
                return way
    fits = fits_of(seen, seen.ordinary, context)
    if context.profile.counts_only:
        fits = [fit for fit in fits if not fit.has_marks] or fits
    match choose(fits, context.source.is_wordle):
        case Chosen(fit):
            reply = seen.ordinary[0].reply
            reading = fit.reading if given.response else _with_counts(fit.reading, fits, reply)
            way = replace(_way(seen, reading), supports_blame=True)
            # A part of the result follows the rule, so the call is not what is wrong.
            is_called_rightly = way.follows == "neither" and any(each.right for each in fits)
            return replace(way, follows="fault") if is_called_rightly else way
        case Ambiguous(options) as doubt:
            return Way(seen, options[-1].reading, "fault", doubt=doubt)
        case NoFit(nearest):
            return _way(seen, nearest.reading) if nearest else Way(seen, given.reading)


def _way(seen: ProbeReplies, reading: Reading) -> Way:
    follows = _follows(seen, reading, seen.plain)
    return Way(seen, reading, follows, supports_blame=follows == "rule")


def _follows(seen: ProbeReplies, reading: Reading, rows: Sequence[AnsweredPair]) -> Follows:
    if fitting.follows_rule(reading, rows):
        return "rule"
    return "fault" if fitting.faults_of(reading, rows, seen.convention.either_order) else "neither"


def fits_of(
    seen: ProbeReplies, rows: Sequence[AnsweredPair], context: Context
) -> list[Fit[Reading]]:
    (low, high), given = context.profile.length, seen.convention
    length = seen.probes.length if low == high else None  # A packed number has one length.
    fits = fitting.fit_readings(rows, length, given.response, given.result, given.either_order)
    if given.result or not rows:
        return fits
    legend = Legend(context.source.legend)
    for right in [fit.reading for fit in fits if fit.right and fit.has_marks][:1]:
        meant = (each for each in permutations(right.result.words) if legend.agrees(each))
        fits += [fitting.fit_rows(replace(right, result=Marks(*each)), rows) for each in meant]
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
    of_counts = [f for f in fits if isinstance(r := f.reading.result, Counts) and not r.total]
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
