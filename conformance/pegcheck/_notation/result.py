"""The forms of `--result`: how pegs are read out of a reply, and written in the same notation.

`read` gives the output document of the `feedback` contract, for the judge to check. `write` gives
a reply; with `like`, in the shape of that other reply.
"""

import csv
import json
import re
from abc import ABC, abstractmethod
from dataclasses import dataclass, fields
from functools import cached_property
from typing import Any

from pegcheck._core.case import Document
from pegcheck._core.errors import UsageError
from pegcheck._notation.colors import without_colors
from pegcheck._notation.parts import NUMBER, Unreadable, labelled_number, member, members, tokens
from pegcheck_oracle import Feedback

COUNTS = ("blackExactPegs", "whiteMisplacedPegs")
MARKS = "perPositionFeedback"


@dataclass(frozen=True)
class _Form(ABC):
    @cached_property
    def words(self) -> tuple[str, ...]:
        return tuple(getattr(self, field.name) for field in fields(self))

    @property
    def text(self) -> str:
        """As `--result` takes it. A word that holds a comma is quoted, as in CSV."""
        words = (
            '"' + word.replace('"', '""') + '"' if re.search('[,"\r\n]', word) else word
            for word in self.words
        )
        return f"{type(self).__name__.lower()}:{','.join(words)}"

    @abstractmethod
    def read(self, value: Any) -> Document: ...

    @abstractmethod
    def write(self, feedback: Feedback, like: Any = None) -> Any: ...

    def show(self, feedback: Feedback, like: Any = None) -> str:
        """What `write` gives, on one line."""
        value = self.write(feedback, like)
        if like is not None or not isinstance(value, list):
            return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
        long = [word for word in self.words if len(word) > 1]
        between = ", " if " " in "".join(long) else " " if long else ""
        return ("/" if isinstance(self, Counts) else between).join(map(str, value))


@dataclass(frozen=True)
class Counts(_Form):
    """Two numbers, each by its name, its index, or a label such as `# black`."""

    black: str
    white: str

    @property
    def total(self) -> str | None:
        """The member that counts all the matches, if white is given as in `total-exact`."""
        suffix = f"-{self.black}"
        return self.white.removesuffix(suffix) if self.white.endswith(suffix) else None

    def as_total(self) -> "Counts":
        """The same members, with the second taken for the total of black and white."""
        return Counts(self.black, f"{self.white}-{self.black}")

    def read(self, value: Any) -> Document:
        black = member(value, self.black)
        if self.total is None or self.white in members(value):
            return _counts(black, member(value, self.white))
        total = member(value, self.total)
        return _counts(black, total - black if type(total) is type(black) is int else None)

    def write(self, feedback: Feedback, like: Any = None) -> Any:
        second = feedback.white + feedback.black if self.total else feedback.white
        numbers = {self.black: feedback.black, self.total or self.white: second}
        if isinstance(like, str) and (text := _with_numbers(without_colors(like), numbers)):
            return text
        if "#" in self.black:
            separator = ", " if " " in self.black else ""
            return separator.join(label.replace("#", str(n)) for label, n in numbers.items())
        if isinstance(like, dict) and set(numbers) <= set(like):
            return like | numbers
        if isinstance(like, list) and set(numbers) <= set(members(like)):
            return list((members(like) | numbers).values())
        return [numbers["0"], numbers["1"]] if set(numbers) == {"0", "1"} else numbers


@dataclass(frozen=True)
class _Tokens(_Form):
    """A word may give several spellings, as `G|g` does. The first is the one that is written."""

    @cached_property
    def _meanings(self) -> dict[str, int]:
        """The mark that each spelling stands for: 2 exact, 1 misplaced, 0 absent."""
        return {
            spelling: 2 - index
            for index, word in enumerate(self.words)
            for spelling in (word, *_spellings(word))
            if "|" not in spelling[1:-1]
        }

    def tokens(self, value: Any) -> list[str]:
        return tokens(value, self._meanings)

    def others(self, value: Any) -> list[str]:
        """The tokens of a reply that are none of the words."""
        return [token for token in self.tokens(value) if token not in self._meanings]

    def _spelled(self, marks: list[int]) -> list[str]:
        return [_spellings(self.words[2 - mark])[0] for mark in marks]

    def _joined(self, items: list[str], like: Any) -> Any:
        are_numbers = all(re.fullmatch("0|-?[1-9][0-9]{0,8}", word) for word in self._meanings)
        are_long = any(len(word) > 1 for word in self._meanings)
        if isinstance(like, list):
            are_numbers &= not any(isinstance(item, str) for item in like)
        if isinstance(like, list) or (like is None and (are_numbers or are_long)):
            is_number = re.compile("-?[0-9]{1,9}").fullmatch
            return [int(item) if are_numbers and is_number(item) else item for item in items]
        between = re.search(r"\S(, ?| )\S", like) if isinstance(like, str) else None
        if between and not between[1].isspace():
            return between[1].join(items)
        return (" " if are_long or (between and " " not in self.words) else "").join(items)


@dataclass(frozen=True)
class Pegs(_Tokens):
    """A token for each peg, in any order. Other tokens are passed over."""

    black: str
    white: str

    def read(self, value: Any) -> Document:
        marks = list(map(self._meanings.get, self.tokens(value)))
        return _counts(marks.count(2), marks.count(1))

    def write(self, feedback: Feedback, like: Any = None) -> Any:
        items = self._spelled([2] * feedback.black + [1] * feedback.white)
        if isinstance(like, str | list) and len(fillers := set(self.others(like))) == 1:
            items += [*fillers] * (len(self.tokens(like)) - len(items))
        return self._joined(items, like)


@dataclass(frozen=True)
class Marks(_Tokens):
    """A token for each position of the guess."""

    exact: str
    misplaced: str
    absent: str

    def read(self, value: Any) -> Document:
        if isinstance(value, dict) and MARKS in value:  # The counts are its own, and are judged.
            return value | {MARKS: self._marks(value[MARKS])}
        marks = self._marks(value)
        return _counts(marks.count(2), marks.count(1)) | {MARKS: marks}

    def write(self, feedback: Feedback, like: Any = None) -> Any:
        if isinstance(like, dict) and MARKS in like:
            marks = self.write(feedback, like[MARKS])
            return like | _counts(feedback.black, feedback.white) | {MARKS: marks}
        return self._joined(self._spelled(feedback.marks), like)

    def _marks(self, value: Any) -> list[int]:
        try:
            return [self._meanings[token] for token in self.tokens(value)]
        except KeyError as other:
            raise Unreadable(f"{other} is none of the marks of --result {self.text}") from None


Result = Counts | Pegs | Marks


def parse_result(text: str) -> Result:
    form, _, rest = text.partition(":")
    try:
        words = [word.strip() or word for word in next(csv.reader([rest]))]
    except csv.Error:
        words = []
    match form, words if len(set(words)) == len(words) else []:
        case "counts", [black, white]:
            return Counts(black, white)
        case "pegs", [black, white]:
            return Pegs(black, white)
        case "marks", [exact, misplaced, absent]:
            return Marks(exact, misplaced, absent)
    raise UsageError(
        "--result takes counts:BLACK,WHITE or pegs:BLACK,WHITE or"
        f" marks:EXACT,MISPLACED,ABSENT, not {text!r}"
    )


def _spellings(word: str) -> list[str]:
    spellings = word.split("|")
    return spellings if all(spellings) else [word]


def _with_numbers(text: str, numbers: dict[str, int]) -> str | None:
    """The text with other counts in it, or None if it has no place for one of them."""
    by_index = {str(index): found.span() for index, found in enumerate(NUMBER.finditer(text))}
    spans = {}
    for name, number in numbers.items():
        found = labelled_number(text, name) if "#" in name else None
        if not (span := found.span(1) if found else by_index.get(name)):
            return None
        spans[span] = number
    for (start, end), number in sorted(spans.items(), reverse=True):
        text = f"{text[:start]}{number}{text[end:]}"
    return text


def _counts(black: Any, white: Any) -> Document:
    return {COUNTS[0]: black, COUNTS[1]: white}
