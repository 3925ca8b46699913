"""The forms of `--result`: how to read pegs out of what a scorer returns."""

import csv
import json
import re
from dataclasses import dataclass
from typing import Any

from pegcheck._core.case import Document
from pegcheck._core.errors import UsageError

COUNTS = ("blackExactPegs", "whiteMisplacedPegs")
MARKS = "perPositionFeedback"
NUMBER = re.compile("[0-9]{1,9}")
_ARITY = {"counts": 2, "pegs": 2, "marks": 3}


class Unreadable(ValueError):
    """A result is not of the stated form."""


@dataclass(frozen=True)
class Result:
    form: str
    words: tuple[str, ...]

    @property
    def text(self) -> str:
        """As `--result` takes it. A word that holds a comma is quoted, as in CSV."""
        words = (
            '"' + word.replace('"', '""') + '"' if re.search('[,"\r\n]', word) else word
            for word in self.words
        )
        return f"{self.form}:{','.join(words)}"

    @property
    def subtracts(self) -> bool:
        """Whether white is given as a total less the blacks, as in counts:exact,total-exact."""
        return self.form == "counts" and self.words[1].endswith(f"-{self.words[0]}")

    def read(self, value: Any) -> Document:
        if self.subtracts and self.words[1] not in members(value):
            black = _member(value, self.words[0])
            total = _member(value, self.words[1].removesuffix(f"-{self.words[0]}"))
            return _counts(black, total - black if type(total) is type(black) is int else None)
        if self.form == "counts":
            return _counts(*(_member(value, word) for word in self.words))
        if self.form == "pegs":
            found = tokens(value, self.words)
            return _counts(*map(found.count, self.words))
        if isinstance(value, dict) and MARKS in value:  # The counts are its own, and are judged.
            return value | {MARKS: self._marks(value[MARKS])}
        marks = self._marks(value)
        return _counts(marks.count(2), marks.count(1)) | {MARKS: marks}

    def _marks(self, value: Any) -> list[int]:
        found = tokens(value, self.words)
        if strange := [token for token in found if token not in self.words]:
            raise Unreadable(f"{strange[0]!r} is none of the marks of --result {self.text}")
        return [2 - self.words.index(token) for token in found]


def parse_result(text: str) -> Result:
    form, _, rest = text.partition(":")
    try:
        words = tuple(word.strip() or word for word in next(csv.reader([rest])))
    except csv.Error:
        words = ()
    if _ARITY.get(form) != len(words) or len(set(words)) < len(words):
        raise UsageError(
            "--result takes counts:BLACK,WHITE or pegs:BLACK,WHITE or"
            f" marks:EXACT,MISPLACED,ABSENT, not {text!r}"
        )
    return Result(form, words)


def members(value: Any) -> dict[str, Any]:
    """The parts of a result by name or index. Those of a text such as 1A2B are its numbers."""
    if isinstance(value, str):
        value = [int(digits) for digits in NUMBER.findall(value)]
    if isinstance(value, list):
        return {str(index): item for index, item in enumerate(value)}
    return value if isinstance(value, dict) else {}


def tokens(value: Any, words: tuple[str, ...] = ()) -> list[str]:
    """The pegs or marks of a list, or of a text: its characters, or its words if those are long."""
    if isinstance(value, list):
        return list(map(_token, value))
    if not isinstance(value, str):
        raise Unreadable("the result is neither a list nor a string")
    value = re.sub(r"^[A-Za-z ]{3,}: ?(?=[^:]*$)", "", value)  # A label, as in "Hint: XXO".
    if any(len(word) > 1 for word in words):
        return re.findall(r"""[^\s,'"\[\]]+""", value)
    return [char for char in value if char in words or char not in ", \n\ufe0f"]


def _token(item: Any) -> str:
    if isinstance(item, str):
        return item.strip() or item
    return str(item) if type(item) is int else json.dumps(item)


def _member(value: Any, name: str) -> Any:
    parts = members(value)
    if name in parts:
        return parts[name]
    if not isinstance(value, dict):
        raise Unreadable(f"the result has no member {name!r}")
    if name in ("0", "1") and len(value) == 2 and not any(map(str.isdecimal, value)):
        return list(value.values())[int(name)]  # A named tuple, read by index.
    if not all(type(member) is int for member in value.values()):
        raise Unreadable(f"the result has no member {name!r}")
    return 0  # A tally leaves out what it never counted.


def _counts(black: Any, white: Any) -> Document:
    return {COUNTS[0]: black, COUNTS[1]: white}
