"""Chooses the reading of a column whose secrets are known.

Calibration chooses, as it does for a program. A table differs from a program in two ways: it may
hold a few slips that no fault explains, and it cannot be asked for more rows.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import permutations

from pegcheck._checks.verify.sample import Sample
from pegcheck._learning.blame import learn_reading, supports_blame
from pegcheck._learning.fitting import Row, fit_rows, is_right
from pegcheck._learning.notations import is_named
from pegcheck._learning.outcomes import Ambiguous, Chosen, NoFit
from pegcheck._notation.reading import Reading
from pegcheck._notation.result import Marks, Pegs
from pegcheck_oracle import feedback


@dataclass(frozen=True)
class Choice:
    reading: Reading
    is_sure: bool = True
    rivals: tuple[Reading, ...] = ()


def choose(
    sample: Sample, standard: Reading | None, few: list[Row], rows: list[Row]
) -> Choice | None:
    """`standard` is what the look of the replies says. `few` of the `rows` are learnt from."""
    if standard and all(is_right(standard, row) for row in few):
        return Choice(standard)
    is_standard_named = bool(standard and is_named(standard, [row.reply for row in few]))
    match learn_reading(few, response=sample.stated_response, result=sample.stated_result):
        case Chosen(fit) if sample.stated_result:
            return Choice(fit.reading)
        case Chosen(fit) if (
            standard and is_standard_named and not (fit.explains_all or fit.mostly_right)
        ):
            return Choice(standard)
        case Chosen(fit) if marks := _as_marks(fit.reading, few):
            is_sure = supports_blame(fit_rows(marks, few)) or _is_borne_out(marks, rows)
            return Choice(marks, is_sure, (fit.reading,))
        case Chosen(fit):
            return Choice(fit.reading, is_sure=fit.named or _has_both_pegs(fit.reading, rows))
        case Ambiguous() if standard and is_standard_named and _shows_positions(standard, few):
            return Choice(standard)
        case Ambiguous(fits):
            return Choice(fits[0].reading, False, tuple(fit.reading for fit in fits[1:]))
        case NoFit(nearest):
            reading = standard or (nearest.reading if nearest else None)
            return Choice(reading, _is_borne_out(reading, rows)) if reading else None


def _as_marks(reading: Reading, rows: Sequence[Row]) -> Reading | None:
    """Pegs that fill every position in no fixed order are marks, of which some are out of place."""
    if not isinstance(pegs := reading.result, Pegs):
        return None
    parts = [reading.part(row.reply) for row in rows if reading.read(row.reply)]
    fillers = {token for part in parts for token in pegs.others(part)}
    if len(fillers) != 1:
        return None
    marks = Reading(reading.response, Marks(pegs.black, pegs.white, fillers.pop()))
    found = ((marks.read(row.reply), len(row.guess)) for row in rows)
    fill_all = all(len(reply.marks) == length for reply, length in found if reply)
    return marks if fill_all and _shows_positions(marks, rows) else None


def _shows_positions(reading: Reading, rows: Sequence[Row]) -> bool:
    """Whether the marks stand in no fixed order, as pegs would."""
    marks = [reply.marks for row in rows if (reply := reading.read(row.reply))]
    return not any(
        all(each == sorted(each, key=order.index) for each in marks)
        for order in permutations(range(3))
    )


def _has_both_pegs(reading: Reading, rows: Sequence[Row]) -> bool:
    """With only one kind, a notation that has no name fits whatever it means."""
    replies = [reply for row in rows if (reply := reading.read(row.reply))]
    return any(reply.black for reply in replies) and any(reply.white for reply in replies)


def _is_borne_out(reading: Reading, rows: Sequence[Row]) -> bool:
    """Whether the wrong rows are slips, as in a table that was typed, and not a misreading.

    Two thirds must be right, among them rows that tell black from white and white from a total.
    """
    right = [feedback(row.secret, row.guess) for row in rows if is_right(reading, row)]
    has_whites = any(pegs.white for pegs in right)
    tells = any(0 < pegs.black != pegs.white for pegs in right)
    return 3 * len(right) >= 2 * len(rows) and has_whites and tells
