"""Judges records in pegcheck's own format: an `input` with its `output` or `error`."""

from collections.abc import Sequence
from contextlib import suppress
from functools import cache, partial
from typing import Any, Literal

import msgspec
import numpy as np
from msgspec import Raw, Struct

import pegcheck_schemas
from pegcheck._cases.suites import in_profile
from pegcheck._checks.verify.audit import OUTSIDE_PROFILE, SUITE, Audit
from pegcheck._checks.verify.codes import Remembered
from pegcheck._checks.verify.own_records import describe
from pegcheck._config.records import VerifyConfig
from pegcheck._contracts.base import Contract
from pegcheck._core import jsontext
from pegcheck._core.case import Case
from pegcheck._core.errors import UsageError
from pegcheck._core.ledger import Unknown
from pegcheck._files.json_records import Texts
from pegcheck._files.records import Notation, Record, parse_notation
from pegcheck._judging.judge import Judgement
from pegcheck._judging.recorded_pairs import PairBatch, RecordedPairs
from pegcheck._notation.alphabet import Alphabet
from pegcheck._notation.convention import Convention
from pegcheck._notation.result import MARKS
from pegcheck_oracle._rules import is_valid


class _Input(Struct, gc=False, forbid_unknown_fields=True, rename="camel"):
    secret_code: Raw
    guessed_code: Raw
    symbol_count: int


class _Answered(Struct, gc=False, rename="camel"):
    """The usual record of `feedback`, whose codes and answer need not be parsed each time."""

    input: _Input
    output: Raw
    error: Literal[""] | None = None
    contract: Literal["feedback"] | None = None
    input_text: None = None
    notation: Notation | None = None


_decode = msgspec.json.Decoder(_Answered).decode
_UNUSUAL = _Answered(_Input(Raw(b"0"), Raw(b"0"), 0), Raw(b"0"))


def is_own_format(members: Any) -> bool:
    if not isinstance(members, dict) or members.keys().isdisjoint({"input", "inputText"}):
        return False
    if "inputText" in members or "notation" in members or "contract" in members:
        return True
    given, output = members["input"], members.get("output")
    if isinstance(output, dict) and not _members("output").isdisjoint(output):
        return not isinstance(given, dict) or not _members("input").isdisjoint(given) or not given
    has_own_input = isinstance(given, dict) and not _members("input").isdisjoint(given)
    if output is None:
        return has_own_input or members.keys() <= {"input", "output", "error", "id", "tags"}
    return has_own_input and "guessedCode" not in given


@cache
def _members(part: str) -> frozenset[str]:
    schemas = (pegcheck_schemas.load(f"{name}/{part}") for name in pegcheck_schemas.CONTRACTS)
    return frozenset(name for schema in schemas for name in schema["properties"])


class OwnFormat:
    """One file. What its first records lack or how they count holds for all of it."""

    def __init__(
        self, first: Sequence[Record], contract: Contract, config: VerifyConfig, audit: Audit
    ) -> None:
        self._config, self._audit = config, audit
        self._profile = config.profile_for(contract)
        self._notation = first[0].notation()
        self._is_plain = not (self._notation or config.names)
        self._contract = contract
        decoded = list(filter(None, map(self._decoded_or_none, first)))
        outputs = [r.reply() for r in decoded if isinstance(r.members.get("output"), dict)]
        required = pegcheck_schemas.load(f"{contract.name}/output")["required"]
        wanted = [name for name in required if name not in contract.ignored(self._profile)]
        lacking = tuple(name for name in wanted if not any(name in output for output in outputs))
        self._lacking = lacking if len(lacking) < len(wanted) else ()
        if self._lacking == (MARKS,):
            self._profile = msgspec.structs.replace(self._profile, counts_only=True)
        elif self._lacking:
            contract = contract.without(self._lacking)
        if self._lacking == (MARKS,) and config.preset and config.preset.by_position:
            audit.ledger.lacks(f"{first[0].place}: a Wordle has marks, and no record has {MARKS}")
        if self._lacking and not self._notation:
            audit.unchecked.append(f"{' and '.join(self._lacking)}, which no record has")
        self._section = audit.section(contract, self._profile)
        self._section.has_traits &= self._is_plain
        self._pairs = RecordedPairs(self._section.tally, self._profile, SUITE)
        self._codes = Remembered(self._read_code)
        self._counts_from_one = self._is_plain and _counts_from_one(contract, decoded)

    def judge(self, texts: Texts) -> None:
        self._audit.ledger.observe(len(texts.texts))
        records = self._usual_records(texts) if self._contract.has_pegs else []
        if not records:
            for index in range(len(texts.texts)):
                self._judge(texts, index)
            return
        code, inputs = self._codes.__getitem__, [record.input for record in records]
        pairs = PairBatch(
            [code(bytes(each.secret_code)) for each in inputs],
            [code(bytes(each.guessed_code)) for each in inputs],
            [bytes(record.output) for record in records],
            np.array([each.symbol_count if 0 < each.symbol_count < 999 else 0 for each in inputs]),
        )
        judge = partial(self._judge, texts)
        if self._pairs.count(pairs, judge, self._audit.wants_each_failure):
            self._section.has_traits = False

    def _usual_records(self, texts: Texts) -> list[_Answered]:
        if max(map(len, texts.texts)) > jsontext.MAX_BYTES:
            return []
        try:
            records = list(map(_decode, texts.texts))
        except (ValueError, RecursionError):
            records = list(map(_usual_or_not, texts.texts))
        notation = self._notation
        return [record if record.notation == notation else _UNUSUAL for record in records]

    def _read_code(self, text: bytes) -> bytes:
        code = jsontext.decode(text)
        if alphabet := self._alphabet(self._notation, code):
            code = alphabet.read(code)
        if not isinstance(code, list) or not all(type(symbol) is int for symbol in code):
            raise ValueError("not a code")
        return bytes(code)

    def _alphabet(self, notation: Notation | None, code: Any) -> Alphabet | None:
        if self._config.names:
            return Alphabet(self._config.names, "string" if isinstance(code, str) else "list")
        return parse_notation(notation)[0]

    def _convention(self, record: Record) -> Convention:
        notation, given = record.notation(), record.members.get("input")
        code = given.get("guessedCode") if isinstance(given, dict) else None
        result = parse_notation(notation)[1]
        return Convention(self._contract, alphabet=self._alphabet(notation, code), result=result)

    def _decoded_or_none(self, record: Record) -> Record | None:
        with suppress(UsageError):
            return record.decoded(self._convention(record))
        return None

    def _judge(self, texts: Texts, index: int) -> Judgement | None:
        try:
            record = Record.at(texts, index)
            convention = self._convention(record)
            return self._judge_record(record, record.decoded(convention), convention)
        except UsageError as problem:
            self._audit.ledger.enter(Unknown(str(problem)))
            return None

    def _judge_record(
        self, original: Record, record: Record, convention: Convention
    ) -> Judgement | None:
        name = self._contract.name
        if (named := record.contract(name)) != name:
            raise record.problem(f"this record is for {named}, but the check is of {name}")
        case = record.case(name, SUITE, record.place)
        if (reply := record.reply()) is None:
            raise record.problem(
                'the record has neither "output" nor "error"; pegcheck run --cases runs inputs'
            )
        is_answer = not (isinstance(reply, dict) and "error" in reply)
        if is_answer and not case.valid:
            self._check_invalid_input(record, case, convention)
        if not in_profile(self._contract, self._profile, case):
            self._audit.ledger.enter(OUTSIDE_PROFILE)
            return None
        if isinstance(reply, dict) and (late := [n for n in self._lacking if n in reply]):
            raise record.problem(
                f"the record has {late[0]}, which the file's first records lack; split the file"
            )
        as_written = partial(describe, original, convention, self._section.judge)
        return self._audit.judge(self._section, case, reply, as_written)

    def _check_invalid_input(self, record: Record, case: Case, convention: Convention) -> None:
        """An answer to an invalid input is wrong, unless the input only looks invalid to us."""
        problem = (
            f"the record has an answer, but its input is invalid ({(case.error or {})['message']})"
        )
        others = (name for name in pegcheck_schemas.CONTRACTS if is_valid(name, case.input))
        if not (self._config.contract or "contract" in record.members) and (
            other := next(others, None)
        ):
            raise record.problem(f"{problem}; it is valid with --contract {other}")
        if self._counts_from_one and _is_valid_from_one(self._contract, case.input):
            count = case.input.get("symbolCount")
            raise record.problem(
                f"{problem}; the symbols count from 1, so add --alphabet 1..{count}"
            )
        if convention.alphabet:
            raise record.problem(
                f"{problem} when read with the alphabet {convention.alphabet.text}"
            )
        if not self._profile.validation:
            raise record.problem(f"{problem}, so it has no right answer")


def _usual_or_not(text: str) -> _Answered:
    try:
        return _decode(text)
    except (ValueError, RecursionError):
        return _UNUSUAL


def _counts_from_one(contract: Contract, records: Sequence[Record]) -> bool:
    """Whether no valid input has a symbol 0, so that all would also be valid counted from 1."""
    inputs = (record.members.get("input") for record in records)
    return all(_is_valid_from_one(contract, i) for i in inputs if is_valid(contract.name, i))


def _is_valid_from_one(contract: Contract, document: Any) -> bool:
    from_one = Convention(contract, alphabet=Alphabet(range(1, 101)))
    return bool(contract.codes) and is_valid(contract.name, from_one.output(document))
