"""A column of a table that holds replies: how its cells are read and written."""

import json
import re
import shlex
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from pegcheck._checks.verify.codes import is_blank, written
from pegcheck._notation.reading import Reading
from pegcheck._notation.result import Marks, Pegs
from pegcheck._notation.words import (
    says_mishap,
    says_no_match,
    says_refusal,
    says_win,
    suggests_win,
)
from pegcheck_oracle import Feedback

_COUNT = re.compile(r"\s*(-?[0-9]{1,3})(?:[.,]0+)?\s*(?:\(\D*\)\s*)?")  # As in 2.0 or "4 (win)".
_FULL_WIDTH = {0xFEE0 + plain: plain for plain in range(0x21, 0x7F)}  # As in East Asian text.


@dataclass(frozen=True, eq=False)
class ReplyColumn:
    """One column with a whole reply, or two columns with a count each."""

    names: tuple[str, ...]
    reading: Reading
    supports_blame: bool
    right: float = 1  # The share of the sample that is right under the reading.
    padded: Any = None  # A reply of pegs that shows what fills the empty places.
    is_convincing: bool = False  # Its cells show that it holds replies, whatever it is called.
    options: tuple["ReplyColumn", ...] = ()  # Where only the user can say what the cells mean.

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
        value, result = value_of(self.names, cells), self.reading.result
        if announces_win(value):
            return Feedback(length, 0, [2] * length if self.has_marks else [])
        if value is None or (is_blank(value) and not self.is_pegs):
            return None
        reply = self.reading.read(value, strict=True)
        # Among pegs, another sign only fills the empty places, or stands alone for no pegs.
        if reply and isinstance(result, Pegs) and result.others(part := self.reading.part(value)):
            is_usual = not self.padded or {*result.others(part)} <= {*result.others(self.padded)}
            reply = reply if len(result.tokens(part)) in (1, length if is_usual else 1) else None
        if not (reply or self.has_marks) and _is_wordy(value) and says_no_match(value):
            return Feedback(0, 0, [])
        return reply

    def write(self, right: Feedback, cells: Sequence[Any]) -> str:
        """The right reply in the notation of these cells."""
        value, result = value_of(self.names, cells), self.reading.result
        if len(self.names) > 1:
            counts = result.write(right, value)
            return "/".join(str(counts[count_name(name)]) for name in self.names)
        like = None if announces_win(value) else self.reading.part(value)
        return result.show(right, self.padded or like)

    def recorded(self, cells: Sequence[Any]) -> str:
        if self.reading.response:
            return written(self.reading.part(value_of(self.names, cells)))
        return "/".join(map(written, cells))


def value_of(names: Sequence[str], cells: Sequence[Any]) -> Any:
    """What the readings take: the one cell, or the counts by the names of their columns."""
    if len(names) > 1:
        return dict(zip(map(count_name, names), map(count_in, cells), strict=True))
    if not isinstance(cells[0], str):
        return cells[0]
    if (text := cells[0].strip().translate(_FULL_WIDTH)).startswith(
        ("[", "{")
    ):  # A data frame saves lists so.
        with suppress(ValueError, RecursionError):
            return json.loads(text.replace("'", '"'))
    return text


def count_name(column: str) -> str:
    """In `--result`, a `#` would stand for the number."""
    return column.replace("#", "").strip() or "number"


def count_in(cell: Any) -> int | None:
    found = _COUNT.fullmatch(str(cell)) if type(cell) in (int, float, str) else None
    return int(found[1]) if found else None


def announces_win(value: Any) -> bool:
    """Whether words such as "You win!" stand in place of a reply."""
    if not _is_wordy(value):
        return False
    return says_win(value) or (value.strip("!.").isalpha() and suggests_win(value))


def is_no_reply(cell: Any) -> bool:
    """Whether a cell is blank, or says that the guess was refused or that something went wrong."""
    if isinstance(cell, dict):
        return bool(cell.get("error"))
    if _is_wordy(cell) and (says_mishap(cell) or cell.strip().lower() == "n/a"):
        return True
    return is_blank(cell) or count_in(cell) == -1 or (isinstance(cell, str) and says_refusal(cell))


def _is_wordy(cell: Any) -> bool:
    return isinstance(cell, str) and not any(map(str.isdecimal, cell))
