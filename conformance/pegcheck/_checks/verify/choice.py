"""Has the chooser read a column whose secrets are known."""

from dataclasses import dataclass

from pegcheck._checks.verify.sample import Sample
from pegcheck._learning.fitting import Row, is_right, learn_reading, meanings
from pegcheck._learning.outcomes import Ambiguous, Chosen, NoFit
from pegcheck._notation.reading import Reading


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
    match learn_reading(few, response=sample.stated_response, result=sample.stated_result):
        case Chosen(fit):
            return Choice(fit.reading, fit.supports_blame)
        case Ambiguous() as doubt:
            *others, wrong = meanings(doubt)
            return Choice(wrong, False, tuple(others))
        case NoFit(nearest):
            reading = standard or (nearest.reading if nearest else None)
            return Choice(reading, False) if reading else None
