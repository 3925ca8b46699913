"""Reads case files as a stream: JSON Lines, one array, or objects on any number of lines."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import IO, Any

from pegcheck._core import jsontext
from pegcheck._core.case import Case, Document, from_text
from pegcheck._core.errors import UsageError, unknown
from pegcheck._core.text import FilePath
from pegcheck._files.text import reading
from pegcheck_oracle._rules import is_valid
from pegcheck_schemas import CONTRACTS

_SPACE = re.compile(r"[\s\ufeff]*")  # Files that were joined keep their byte-order marks.


@dataclass(frozen=True)
class Record:
    place: str  # FILE:LINE
    members: Document

    def problem(self, message: str) -> UsageError:
        return UsageError(f"{self.place}: {message}")

    def contract(self, default: str) -> str:
        name = self._text("contract") or default
        if name not in CONTRACTS:
            raise self.problem(unknown("contract", name, CONTRACTS))
        return name

    def case(self, contract: str, suite: str, name: str | None = None) -> Case:
        members = self.members
        tags = members.get("tags") or []
        tags = [tags] if isinstance(tags, str) else tags
        if not isinstance(tags, list) or not all(isinstance(tag, str) for tag in tags):
            raise self.problem('"tags" must be a list of strings')
        fields: Document = {"name": name or self._text("id"), "labels": tuple(tags)}
        if (text := self._text("inputText")) is not None:
            if not text.strip() or "\n" in text or "\r" in text:
                raise self.problem('"inputText" must be one line that is not blank')
            return from_text(contract, suite, text, **fields)
        if "input" not in members:
            raise self.problem('the record has no "input"')
        return Case(
            contract, suite, members["input"], is_valid(contract, members["input"]), **fields
        )

    def reply(self) -> Any:
        """The recorded answer as a target would give it, or `None` if there is none."""
        output, error = self.members.get("output"), self.members.get("error")
        if output is not None and not error:
            return output
        return {"error": error} if {"output", "error"} & self.members.keys() else None

    def _text(self, member: str) -> str | None:
        value = self.members.get(member)
        if member == "id" and type(value) is int:
            return str(value)
        if value is None or isinstance(value, str):
            return value
        raise self.problem(f'"{member}" must be a string')


def read_records(path: FilePath) -> Iterator[Record]:
    with reading(path) as file:
        reader = _Reader(file, str(path))
        while first := reader.peek():
            yield from reader.array() if first == "[" else [reader.record()]


class _Reader:
    """Keeps a whole record's worth of text ahead, so that a syntax error is never a short read."""

    def __init__(self, file: IO[str], name: str) -> None:
        self._file = file
        self._name = name
        self._text = ""
        self._at = 0
        self._line = 1
        self._more = True

    def peek(self) -> str:
        """The next character that is not white space, or "" at the end."""
        while True:
            if self._more and len(self._text) - self._at <= jsontext.MAX_BYTES:
                chunk = self._file.read(2 * jsontext.MAX_BYTES)
                self._text, self._at, self._more = self._text[self._at :] + chunk, 0, bool(chunk)
            space = _SPACE.match(self._text, self._at)
            if not space or space.end() == self._at:
                return self._text[self._at : self._at + 1]
            self._advance(space.end())

    def array(self) -> Iterator[Record]:
        self._advance(self._at + 1)
        while self.peek() != "]":
            yield self.record()
            if self.peek() == ",":
                self._advance(self._at + 1)
            elif self.peek() != "]":
                raise self._problem("the array needs a comma or a closing bracket here")
        self._advance(self._at + 1)

    def record(self) -> Record:
        if self.peek() != "{":
            found = self._text[self._at : self._at + 30].partition("\n")[0]
            raise self._problem(f"expected a JSON object, not {found or 'the end of the file'!r}")
        members: Any = None
        try:
            members, end = jsontext.decode_at(self._text, self._at)
        except json.JSONDecodeError as error:
            cut = error.msg.startswith("Unterminated") and "\n" not in self._text[error.pos :]
            end = len(self._text) if cut else error.pos
            if end - self._at <= jsontext.MAX_BYTES:
                raise self._syntax(error) from None
        except jsontext.NotJson as problem:
            raise self._problem(f"the record cannot be read: {problem}") from None
        if end - self._at > jsontext.MAX_BYTES:
            raise self._problem("the record is longer than 1 MiB")
        record = Record(f"{self._name}:{self._line}", members)
        self._advance(end)
        return record

    def _advance(self, to: int) -> None:
        self._line += self._text.count("\n", self._at, to)
        self._at = to

    def _syntax(self, error: json.JSONDecodeError) -> UsageError:
        line = self._line + self._text.count("\n", self._at, error.pos)
        where = f"; the trouble shows on line {line}" if line != self._line else ""
        return self._problem(f"the record cannot be read: {jsontext.syntax_problem(error)}{where}")

    def _problem(self, message: str) -> UsageError:
        return UsageError(f"{self._name}:{self._line}: {message}")
