"""Finds every column of a table that holds replies, so that none goes unjudged."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice
from typing import Any

from pegcheck._checks.verify.answers import count_in, of_counts
from pegcheck._checks.verify.codes import is_blank
from pegcheck._checks.verify.columns import Columns, last_name
from pegcheck._checks.verify.learn_replies import Attempt, attempt
from pegcheck._checks.verify.sample import Sample
from pegcheck._notation.result import Counts
from pegcheck._notation.words import EXACT_ROLE, MISPLACED_ROLE, column_role, role

_MOST_UNNAMED = 8


def find_replies(
    sample: Sample, columns: Columns, codes_are_named: bool
) -> tuple[list[Attempt], tuple[str, ...]]:
    """Also gives the columns whose names suggest replies, but that cannot be read as such."""
    if columns.stated_counts or columns.stated_replies:
        stated = list(_stated(sample, columns))
        return [each for each in stated if each] if all(stated) else [], ()
    filled = [name for name, cells in sample.cells.items() if not all(map(is_blank, cells))]
    numbers = [name for name in filled if _holds_counts(sample.cells[name])]
    named = [name for name in sample.cells if column_role(last_name(name)) == "reply"]

    def is_taken(each: Attempt | None) -> bool:
        if not each or not sample.secrets:
            return bool(each)
        return each.is_convincing or (codes_are_named and _is_plausible(each))

    found = [each for each in _named_counts(sample, numbers) if each and is_taken(each)]
    for name in sorted(named, key=lambda name: -name.count(".")):  # Members before their object.
        is_worth_trying = name in filled and (codes_are_named or sample.may_hold_replies(name))
        if is_worth_trying and not _overlaps(name, found):
            each = attempt(sample, (name,))
            if each and (each.is_convincing if name in numbers else is_taken(each)):
                found.append(each)
    if any(each.answer.supports_blame for each in found):  # Other columns need not be replies.
        found = [each for each in found if each.answer.supports_blame or each.rivals]
    tried = tuple(f"{name}." for name in named)
    unnamed = [name for name in filled if not f"{name}.".startswith(tried)]
    found = found or _unnamed(sample, unnamed, numbers)
    if not found and codes_are_named:  # Every reply may be no pegs.
        blank = (attempt(sample, (name,)) for name in named if name not in filled)
        found = [each for each in blank if each][:1]
    unread = [name for name in named if name in filled and not _overlaps(name, found)]
    return found, tuple(n for n in unread if n not in numbers or _may_be_marks(sample, n))


def _stated(sample: Sample, columns: Columns) -> Iterator[Attempt | None]:
    if counts := columns.stated_counts:
        result = sample.stated_result
        is_theirs = isinstance(result, Counts) and {*of_counts(result).columns} == {*counts}
        result = result if is_theirs and isinstance(result, Counts) else Counts(*counts)
        yield attempt(replace(sample, stated_result=result, stated_response=None), counts)
        sample = replace(sample, stated_result=None) if is_theirs else sample
    for name in columns.stated_replies:
        yield attempt(sample, (name,))


def _named_counts(sample: Sample, numbers: Sequence[str]) -> Iterator[Attempt | None]:
    blacks, whites = (
        [name for name in numbers if role(last_name(name)) == wanted]
        for wanted in (EXACT_ROLE, MISPLACED_ROLE)
    )
    for pair in zip(blacks, whites, strict=False):
        yield attempt(_for_counts(sample, pair), pair)


def _unnamed(sample: Sample, names: Sequence[str], numbers: Sequence[str]) -> list[Attempt]:
    numbers = list(filter(sample.may_hold_counts, numbers))
    # One number holds two counts only if it has two digits, and no reply is true or false.
    whole = (name for name in names if not all(map(_is_small, sample.cells[name])))
    singles = list(islice(filter(sample.may_hold_replies, whole), _MOST_UNNAMED))
    attempts = [attempt(sample, (name,)) for name in singles]
    if len(numbers) > 1:
        group = tuple(numbers[:_MOST_UNNAMED])
        attempts.insert(0, attempt(_for_counts(sample, group), group))
    tried = [each for each in attempts if each]
    if not sample.secrets:
        return [each for each in tried if each.right == 1][:1]
    found: list[Attempt] = []
    for each in sorted(tried, key=lambda each: -each.right):
        if each.is_convincing and not any(_overlaps(name, found) for name in each.answer.columns):
            found.append(each)
    doubtful = [
        each
        for each in tried
        if not each.answer.supports_blame and each.is_telling and _is_plausible(each)
    ]
    return found or doubtful[:1]


def _for_counts(sample: Sample, names: Sequence[str]) -> Sample:
    """A stated --result is for columns of counts only if it names them."""
    result = sample.stated_result
    is_theirs = isinstance(result, Counts) and set(of_counts(result).columns) <= set(names)
    return sample if is_theirs else replace(sample, stated_result=None, stated_response=None)


def _is_plausible(each: Attempt) -> bool:
    return each.answer.supports_blame or bool(each.rivals) or each.explained or each.right >= 0.5


def _may_be_marks(sample: Sample, name: str) -> bool:
    rows = zip(sample.cells[name], sample.guesses, strict=True)
    return 2 * sum(len(str(cell)) == len(guess) for cell, guess in rows) > len(sample.guesses)


def _is_small(cell: Any) -> bool:
    return is_blank(cell) or isinstance(cell, bool | float) or count_in(cell) in range(10)


def _holds_counts(cells: Sequence[Any]) -> bool:
    filled = [cell for cell in cells if not is_blank(cell)]
    return 2 * sum(count_in(cell) is not None for cell in filled) > len(filled)


def _overlaps(name: str, found: Sequence[Attempt]) -> bool:
    """Whether a column is one that is read already, or holds one, or lies inside one."""
    return any(
        f"{name}.".startswith(f"{other}.") or other.startswith(f"{name}.")
        for each in found
        for other in each.answer.columns
    )
