"""A column of a table that holds replies: how its cells are read and written."""

import re
import shlex
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from pegcheck._checks.verify.codes import is_blank, written
from pegcheck._core import jsontext
from pegcheck._notation import words
from pegcheck._notation.reading import Reading
from pegcheck._notation.result import Marks, Pegs
from pegcheck_oracle import Feedback

_COUNT = re.compile(r"\s*(-?[0-9]{1,3})(?:[.,]0+)?\s*(?:\(\D*\)\s*)?")  # As in 2.0 or "4 (win)".
_LONGEST = 1000  # Characters of a reply. Five tiles as JSON objects take about 300.
_FULL_WIDTH = {0xFEE0 + plain: plain for plain in range(0x21, 0x7F)}  # As in East Asian text.


@dataclass(frozen=True, eq=False)
class ReplyColumn:
    """One column with a whole reply, or two columns with a count each."""

    names: tuple[str, ...]
    reading: Reading
    supports_blame: bool
    right: float = 1  # The share of the sample that is right under the reading.
    padded: Any = None  # A reply of pegs that shows what fills the empty places.
    is_named: bool = True  # Words or a standard notation say what its replies mean.
    is_convincing: bool = False  # Its cells show that it holds replies, whatever it is called.
    lags: bool = False  # Its replies fit the guess of the row above better than their own.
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
        if not (reply or self.has_marks) and _is_wordy(value) and words.says_no_match(value):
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
    text = cells[0].strip().translate(_FULL_WIDTH)
    if text.startswith(("[", "{")):  # A data frame saves lists so.
        with suppress(ValueError):
            return jsontext.decode_text(text.replace("'", '"'))
    return text


def usable_values(names: Sequence[str], rows: Iterable[Sequence[Any]]) -> dict[int, Any]:
    """By index. A few remarks such as "timeout" must not hide the notation of the other cells."""
    values = {i: value_of(names, r) for i, r in enumerate(rows) if not all(map(is_no_reply, r))}
    values = {i: v for i, v in values.items() if len(repr(v)) <= _LONGEST and not announces_win(v)}
    plain = {index: value for index, value in values.items() if not _is_prose(value)}
    return plain if 3 * len(plain) >= 2 * len(values) else values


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
    return words.says_win(value) or (value.strip("!.").isalpha() and words.suggests_win(value))


def is_no_reply(cell: Any) -> bool:
    """Whether a cell is blank, or says that the guess was refused or that something went wrong."""
    if isinstance(cell, dict):
        return bool(cell.get("error"))
    is_refusal = isinstance(cell, str) and words.says_refusal(cell)
    is_mishap = _is_wordy(cell) and (words.says_mishap(cell) or cell.strip().lower() == "n/a")
    return is_refusal or is_mishap or is_blank(cell) or count_in(cell) == -1


def _is_prose(reply: Any) -> bool:
    """Marks have three different letters at most."""
    return isinstance(reply, str) and len(set(filter(str.isalpha, reply.lower()))) > 3


def _is_wordy(cell: Any) -> bool:
    return isinstance(cell, str) and not any(map(str.isdecimal, cell))
