"""The columns of a table that hold the replies, and how they are read and written."""

import re
import shlex
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from pegcheck._checks.verify.codes import is_blank, written
from pegcheck._notation.reading import Reading
from pegcheck._notation.result import Counts, Marks, Pegs
from pegcheck._notation.words import says_no_match, says_refusal, says_win, suggests_win
from pegcheck_oracle import Feedback

Case = Callable[[str], str]
CASES: tuple[Case, ...] = (str.upper, str.lower, str)

_COUNT = re.compile(
    r"\s*(-?(?:0|[1-9][0-9]{0,2}))(?:[.,]0+)?\s*(?:\(\D*\)\s*)?"
)  # As in "4 (win)".


@dataclass(frozen=True)
class Answer:
    """One column with a whole reply, or two columns with a count each."""

    columns: tuple[str, ...]
    reading: Reading
    case: Case = str  # Makes the letters of a reply those of the reading.
    fillers: frozenset[str] = frozenset()  # What stands for no peg among pegs.
    supports_blame: bool = True

    @property
    def has_marks(self) -> bool:
        return isinstance(self.reading.result, Marks)

    @property
    def is_pegs(self) -> bool:
        return isinstance(self.reading.result, Pegs)

    @property
    def flag(self) -> str:
        return shlex.join(["--result", self.reading.result.text])

    def read(self, cells: Sequence[Any], length: int) -> Feedback | None:
        value = value_of(self.columns, cells, self.case)
        if is_win(value):
            return Feedback(length, 0, [2] * length if self.has_marks else [])
        if is_blank(value) and not (self.is_pegs and value is not None):
            return None
        return self.reading.read(value, strict=True)

    def strays(self, cells: Sequence[Any]) -> set[str]:
        """What a reply of pegs holds besides pegs and the usual filler."""
        value, result = value_of(self.columns, cells, self.case), self.reading.result
        if not isinstance(result, Pegs) or is_win(value):
            return set()
        return set(result.others(self.reading.part(value))) - self.fillers

    def write(self, right: Feedback, cells: Sequence[Any]) -> str:
        """The right reply in the notation of these cells."""
        value, result = value_of(self.columns, cells, self.case), self.reading.result
        if len(self.columns) > 1:
            counts = result.write(right, value)
            return "/".join(str(counts[name]) for name in self.columns)
        like = None if is_win(value) else self.reading.part(value)
        text = result.show(right, like)
        is_padded = (
            isinstance(like, str) and len(like) == len(right.marks) and len(self.fillers) == 1
        )
        return text.ljust(len(right.marks), min(self.fillers)[:1] or " ") if is_padded else text

    def recorded(self, cells: Sequence[Any]) -> str:
        if self.reading.response:
            return written(self.reading.part(value_of(self.columns, cells, self.case)))
        return "/".join(map(written, cells))


def of_counts(result: Counts, supports_blame: bool = True) -> Answer:
    columns = (result.black, result.total or result.white)
    return Answer(columns, Reading(None, result), supports_blame=supports_blame)


def value_of(columns: Sequence[str], cells: Sequence[Any], case: Case) -> Any:
    """What the readings take: the one cell, or the counts by the names of their columns."""
    if len(columns) > 1:
        return dict(zip(columns, map(count_in, cells), strict=True))
    return _in_case(cells[0], case)


def _in_case(cell: Any, case: Case) -> Any:
    if isinstance(cell, list):
        return [case(item) if isinstance(item, str) else item for item in cell]
    return case(cell.strip()) if isinstance(cell, str) else cell


def count_in(cell: Any) -> int | None:
    found = _COUNT.fullmatch(str(cell)) if type(cell) in (int, float, str) else None
    return int(found[1]) if found else None


def is_win(value: Any) -> bool:
    """Whether words stand in place of the reply to a win."""
    if not isinstance(value, str) or any(map(str.isdecimal, value)):
        return False
    return says_win(value) or (value.strip("!.").isalpha() and suggests_win(value))


def is_refusal(cell: Any) -> bool:
    """Whether a cell says that the guess was not scored."""
    if isinstance(cell, dict):
        return bool(cell.get("error"))
    if isinstance(cell, str):
        return says_refusal(cell) or cell.strip().lower() in ("null", "n/a", "nan", "-1")
    return cell is None or cell == -1


def says_no_pegs(cell: Any) -> bool:
    return isinstance(cell, str) and says_no_match(cell) and not any(map(str.isdecimal, cell))
