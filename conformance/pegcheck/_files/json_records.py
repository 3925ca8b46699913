"""Cuts a file into JSON records: JSON Lines, one array, or values on any number of lines."""

import json
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import count
from typing import Any

import msgspec

from pegcheck._core import jsontext
from pegcheck._core.errors import UsageError
from pegcheck._files.text import MAX_FILE_BYTES, LineBatches, is_unicode

# Between records: the byte-order marks of joined files, comments, and the fences of Markdown.
_SPACE = re.compile(r"(?:[\s\ufeff]|(?://|#|```).*)*+")
# A line of a table may begin with a code such as [1, 2], but then more follows the bracket.
_START = re.compile(_SPACE.pattern + r"(\{|\[(?![^\[\]{\n]*\][ \t]*[^\s]))")
_NEXT_RECORD = re.compile(r"\n(?=[{\[])")
_STRING_OR_NAN = re.compile(r'("[^"\\]*(?:\\.[^"\\]*)*")|NaN|-?Infinity')
_MOST_BROKEN = 1000
_Report = Callable[[str], None]
_find_end = json.JSONDecoder(parse_int=str, parse_float=str).raw_decode
_check_syntax = msgspec.json.Decoder(msgspec.Raw).decode
_decode = msgspec.json.Decoder(float_hook=jsontext.number).decode


@dataclass(frozen=True)
class Texts:
    """Records as JSON text, with the line on which each begins."""

    file: str
    texts: Sequence[str]
    lines: Sequence[int]
    indexes: Sequence[int | None]  # Of those that are items of an array.

    def value(self, index: int, allows_nan: bool = False) -> Any:
        """With `allows_nan`, the NaN and Infinity that Python writes into logs are null."""
        text = self.texts[index]
        if allows_nan and ("NaN" in text or "Infinity" in text):
            text = _STRING_OR_NAN.sub(lambda found: found[1] or "null", text)
        try:
            return jsontext.decode_text(text)
        except jsontext.NotJson as problem:
            raise UsageError(
                f"{self.file}:{self.lines[index]}: the record cannot be read: {problem}"
            ) from None

    def values(self) -> list[Any]:
        long = (text for text in self.texts if len(text) > 2 * jsontext.MAX_DEPTH)
        if all(text.count("[") + text.count("{") <= jsontext.MAX_DEPTH for text in long):
            with suppress(ValueError):  # Such as a number that only the standard library reads.
                values = list(map(_decode, self.texts))
                # msgspec drops the first of two members with one name, and so a colon.
                if msgspec.json.encode(values).count(b":") == "".join(self.texts).count(":"):
                    return values
        return [self.value(index, allows_nan=True) for index in range(len(self.texts))]

    def place(self, index: int) -> str:
        item = self.indexes[index]
        return f"{self.file}:{self.lines[index]}" if item is None else f"{self.file}: [{item}]"

    def path(self, index: int) -> str:
        """What comes before a path into a record."""
        if self.indexes[index] is not None:
            return self.place(index)
        return f"{self.file}: " if self.lines[-1] == 1 else f"{self.place(index)}: "


class JsonReader:
    """With `on_broken`, a record that is not JSON is reported there, and reading goes on."""

    def __init__(
        self, batches: LineBatches, name: str, on_broken: _Report | None = None, whole: bool = False
    ) -> None:
        """With `whole`, an array is one record, and not a list of them."""
        self._batches, self._name, self._on_broken = batches, name, on_broken
        self._splits_arrays = not (whole or _has_an_array_per_line(batches.peek()))
        self._text, self._at, self._line, self._broken = "", 0, 1, 0

    def __iter__(self) -> Iterator[Texts]:
        while lines := self._batches.take():
            if self._is_a_record_per_line(lines):
                first, self._line = self._line, self._line + len(lines)
                yield Texts(self._name, lines, range(first, self._line), [None] * len(lines))
            else:
                self._text, self._at = "".join(lines), 0
                yield from self._in_batches()

    def _is_a_record_per_line(self, lines: list[str]) -> bool:
        with suppress(ValueError, RecursionError):
            list(map(_check_syntax, lines))
            return {line[0] for line in lines} <= set("{" if self._splits_arrays else "{[")
        return False

    def _in_batches(self) -> Iterator[Texts]:
        batch, size = [], 0
        for record in self._records():
            batch.append(record)
            if (size := size + len(record[0])) > jsontext.MAX_BYTES:
                yield Texts(self._name, *zip(*batch, strict=True))
                batch, size = [], 0
        if batch:
            yield Texts(self._name, *zip(*batch, strict=True))

    def _records(self) -> Iterator[tuple[str, int, int | None]]:
        """Each with its line, and with its index if it is an item of an array."""
        while self._skip_space():
            try:
                if self._text[self._at] == "[" and self._splits_arrays:
                    yield from self._array()
                else:
                    yield *self._record(), None
            except _Broken as problem:
                self._broken += 1
                if not self._on_broken or self._broken > _MOST_BROKEN:
                    raise
                self._on_broken(str(problem))
                self._skip_to_next_record()

    def _array(self) -> Iterator[tuple[str, int, int]]:
        self._advance(self._at + 1)
        indexes = count()
        while self._peek() != "]":
            yield *self._record(), next(indexes)
            if self._peek() == ",":
                self._advance(self._at + 1)
            elif self._peek() != "]":
                raise self._problem("the array needs a comma or a closing bracket here")
        self._advance(self._at + 1)

    def _record(self) -> tuple[str, int]:
        if self._peek() not in ("{", "["):
            found = self._text[self._at : self._at + 30].partition("\n")[0]
            raise self._problem(f"expected a JSON object, not {found or 'the end of the file'!r}")
        end = self._end_of_record()
        record = self._text[self._at : end], self._line
        if not is_unicode(record[0]):
            raise self._problem("the text is not UTF-8; save it as UTF-8")
        self._advance(end)
        return record

    def _end_of_record(self) -> int:
        while True:
            try:
                end = _find_end(self._text, self._at)[1]
            except RecursionError:
                problem = f"it is nested more than {jsontext.MAX_DEPTH} levels deep"
                raise self._problem(f"the record cannot be read: {problem}") from None
            except json.JSONDecodeError as error:
                end = len(self._text)
                if self._text.find("\n", error.pos) >= 0:  # More text would not mend it.
                    raise self._syntax(error) from None
                if end - self._at <= MAX_FILE_BYTES:
                    if not self._read_more():
                        raise self._syntax(error) from None
                    continue
            if end - self._at > MAX_FILE_BYTES:
                raise UsageError(f"{self._name}:{self._line}: the record is longer than 32 MiB")
            return end

    def _read_more(self) -> bool:
        """At least double the unread text, so that a long record is parsed only a few times."""
        parts, wanted = [], len(self._text) - self._at
        while wanted >= 0 and (lines := self._batches.take()):
            parts.append("".join(lines))
            wanted -= len(parts[-1])
        if parts:
            self._text, self._at = "".join([self._text[self._at :], *parts]), 0
        return bool(parts)

    def _skip_to_next_record(self) -> None:
        while not (found := _NEXT_RECORD.search(self._text, self._at)):
            self._advance(len(self._text) - 1)
            if not self._read_more():
                self._advance(len(self._text))
                return
        self._advance(found.end())

    def _skip_space(self) -> bool:
        """Whether any text is left in the batch."""
        if space := _SPACE.match(self._text, self._at):
            self._advance(space.end())
        return self._at < len(self._text)

    def _peek(self) -> str:
        """The next character that is not white space, or "" at the end of the file."""
        while not self._skip_space() and self._read_more():
            pass
        return self._text[self._at : self._at + 1]

    def _advance(self, to: int) -> None:
        self._line += self._text.count("\n", self._at, to)
        self._at = to

    def _syntax(self, error: json.JSONDecodeError) -> UsageError:
        line = self._line + self._text.count("\n", self._at, error.pos)
        where = f"; the trouble shows on line {line}" if line != self._line else ""
        return self._problem(f"the record cannot be read: {jsontext.syntax_problem(error)}{where}")

    def _problem(self, message: str) -> UsageError:
        return _Broken(f"{self._name}:{self._line}: {message}")


def looks_like_json(text: str) -> bool:
    return bool(_START.match(text))


class _Broken(UsageError):
    """A record is not JSON, but those after it may be. A limit that is passed ends the reading."""


def _has_an_array_per_line(lines: list[str]) -> bool:
    """Whether the first line is a whole array that is one row, and not a list of rows."""
    with suppress(ValueError, RecursionError, StopIteration):
        first = json.loads(next(line for line in lines if line.strip()))
        return isinstance(first, list) and not all(map(_may_be_row, first))
    return False


def _may_be_row(item: Any) -> bool:
    """A list of numbers alone is a code or a reply."""
    if isinstance(item, list):
        return not all(type(part) is int for part in item) or any(part > 99 for part in item)
    return isinstance(item, dict)
