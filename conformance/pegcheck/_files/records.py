"""The records of a case file."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import msgspec

from pegcheck._contracts import contract_named
from pegcheck._core import jsontext
from pegcheck._core.case import Case, Document, from_text
from pegcheck._core.errors import UsageError, unknown
from pegcheck._core.text import FilePath
from pegcheck._files.json_records import JsonReader, Texts
from pegcheck._files.text import reading_lines
from pegcheck._notation.alphabet import Alphabet, parse_alphabet, parse_code_form
from pegcheck._notation.convention import Convention
from pegcheck._notation.parts import Unreadable
from pegcheck._notation.result import Result, parse_result
from pegcheck_oracle._rules import is_valid
from pegcheck_schemas import CONTRACTS


class Notation(msgspec.Struct, frozen=True, rename="camel", omit_defaults=True, gc=False):
    """How a record spells its codes and its output, in the words of the flags."""

    alphabet: str | None = None
    code_as: str = "list"
    result: str | None = None


@lru_cache(maxsize=16)
def parse_notation(notation: Notation | None) -> tuple[Alphabet | None, Result | None]:
    if not notation:
        return None, None
    form = parse_code_form(notation.code_as)
    alphabet = Alphabet(parse_alphabet(notation.alphabet), form) if notation.alphabet else None
    return alphabet, parse_result(notation.result) if notation.result else None


@dataclass(frozen=True)
class Record:
    place: str  # FILE:LINE, and the index too where an array has several records on a line.
    members: Document

    @classmethod
    def at(cls, texts: Texts, index: int) -> "Record":
        place, lines = f"{texts.file}:{texts.lines[index]}", texts.lines
        if len(texts.texts[index]) > jsontext.MAX_BYTES:
            raise UsageError(f"{place}: the record is longer than 1 MiB")
        if not isinstance(members := texts.value(index), dict):
            raise UsageError(f"{place}: expected a JSON object, not an array")
        if texts.indexes[index] is not None and len(lines) > 1 and lines[0] == lines[1]:
            place += f": [{texts.indexes[index]}]"
        return cls(place, members)

    def problem(self, message: str) -> UsageError:
        return UsageError(f"{self.place}: {message}")

    def contract(self, default: str) -> str:
        name = self._text("contract") or default
        if name not in CONTRACTS:
            raise self.problem(unknown("contract", name, CONTRACTS))
        return name

    def notation(self) -> Notation | None:
        if not isinstance(given := self.members.get("notation"), dict):
            return None
        try:
            notation = msgspec.convert(given, Notation)
            parse_notation(notation)
        except ValueError as problem:
            raise self.problem(f'"notation" is wrong: {problem}') from None
        return notation

    def decoded(self, convention: Convention) -> "Record":
        """The record in the contract's own symbols and members."""
        if convention.plain:
            return self
        members = dict(self.members)
        codes = Convention(convention.contract, alphabet=convention.alphabet)
        try:
            for name, reader in (("input", codes), ("output", convention)):
                if members.get(name) is not None:
                    members[name] = reader.output(members[name])
        except Unreadable as problem:
            raise self.problem(f"the record cannot be read: {problem}") from None
        return Record(self.place, members)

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
    """The records of a file, as a stream, each in the contract's own notation."""
    with reading_lines(path) as batches:
        for texts in JsonReader(batches, str(path)):
            for index in range(len(texts.texts)):
                record = Record.at(texts, index)
                alphabet, result = parse_notation(record.notation())
                contract = contract_named(record.contract("feedback"))
                yield record.decoded(Convention(contract, alphabet=alphabet, result=result))
