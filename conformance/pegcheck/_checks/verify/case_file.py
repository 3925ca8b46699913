"""Judges a case file, whose records are an `input` with its `output` or `error`."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from typing import Any, Literal

import msgspec
import numpy as np
from msgspec import Raw, Struct

import pegcheck_schemas
from pegcheck._cases.suites import in_profile
from pegcheck._checks.verify.audit import CODES, OUTSIDE_PROFILE, SUITE, Audit
from pegcheck._checks.verify.codes import Remembered, written
from pegcheck._config.records import VerifyConfig
from pegcheck._core import jsontext
from pegcheck._core.case import Case
from pegcheck._core.errors import UsageError
from pegcheck._core.ledger import Unknown
from pegcheck._core.run import WrongRecord
from pegcheck._core.text import clip
from pegcheck._files.json_records import Texts
from pegcheck._files.records import Notation, Record, parse_notation
from pegcheck._judging.judge import Judgement
from pegcheck._judging.recorded_pairs import PairBatch, RecordedPairs
from pegcheck._notation.alphabet import Alphabet
from pegcheck._notation.convention import Convention
from pegcheck._notation.result import MARKS
from pegcheck_oracle import feedback
from pegcheck_oracle._rules import is_valid

_FIRST_RECORDS = 500
_MEMBERS = ('"input"', '"output"', '"secretCode"', '"guessedCode"', '"symbolCount"')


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


def is_case_file(first: Texts, config: VerifyConfig) -> bool:
    if config.contract and not config.contract.has_pegs:
        return True
    if config.columns or config.records or config.result or config.response:
        return False
    return any(_is_case(first.value(i, allows_nan=True)) for i in range(len(first.texts[:20])))


def _is_case(members: Any) -> bool:
    if not isinstance(members, dict) or members.keys().isdisjoint({"input", "inputText"}):
        return False
    if "inputText" in members or "notation" in members or "contract" in members:
        return True
    given, output = members["input"], members.get("output")
    has_our_input = _has_our_members("input", given)
    if _has_our_members("output", output):
        return has_our_input or not (given and isinstance(given, dict))
    if output is None:
        return has_our_input or members.keys() <= {"input", "output", "error", "id", "tags"}
    return has_our_input and "guessedCode" not in given


def _has_our_members(part: str, value: Any) -> bool:
    schemas = (pegcheck_schemas.load(f"{name}/{part}") for name in pegcheck_schemas.CONTRACTS)
    return isinstance(value, dict) and any(value.keys() & s["properties"] for s in schemas)


class CaseFile:
    """What its first records lack, or how they count, holds for all of it."""

    def __init__(self, first: Texts, audit: Audit) -> None:
        if audit.config.hard_mode:
            raise UsageError(f"{first.file} is a case file, which has no games for --hard-mode")
        self._audit, self._names, opening = audit, audit.config.names, Record.at(first, 0)
        self._contract = contract = audit.contract(opening.contract("feedback"))
        self._profile = audit.config.profile(contract.name)
        self._notation = opening.notation()
        records = []
        for index in range(len(first.texts[:_FIRST_RECORDS])):
            with suppress(UsageError):
                record = Record.at(first, index)
                records.append(record.decoded(self._convention(record)))
        self._lacking = self._lacked_by(records)
        if self._lacking == (MARKS,):
            self._profile = msgspec.structs.replace(self._profile, counts_only=True)
            if audit.config.needs_marks:
                audit.ledger.lacks(
                    f"{opening.place}: a Wordle has marks, and no record has {MARKS}"
                )
        elif self._lacking:
            contract = contract.without(self._lacking)
        if self._lacking and not self._notation:
            audit.unchecked.append(f"{' and '.join(self._lacking)}, which no record has")
        is_plain = not (self._notation or self._names)
        inputs = (record.members.get("input") for record in records)
        valid = (each for each in inputs if is_valid(contract.name, each))
        self._counts_from_one = is_plain and all(map(self._is_valid_from_one, valid))
        self._section = audit.section(contract, self._profile)
        self._section.has_traits &= is_plain
        self._pairs = RecordedPairs(self._section.tally, self._profile, SUITE)
        self._codes = Remembered(self._read_code)

    def judge(self, texts: Texts) -> None:
        self._audit.observe(len(texts.texts))
        if not self._contract.has_pegs or max(map(len, texts.texts)) > jsontext.MAX_BYTES:
            for index in range(len(texts.texts)):
                self._judge(texts, index)
            return
        records = self._usual_records(texts.texts)
        code, inputs = self._codes.__getitem__, [record.input for record in records]
        pairs = PairBatch(
            [code(bytes(each.secret_code)) for each in inputs],
            [code(bytes(each.guessed_code)) for each in inputs],
            [bytes(record.output) for record in records],
            np.array([each.symbol_count if 0 < each.symbol_count < 999 else 0 for each in inputs]),
        )
        if self._pairs.count(pairs, partial(self._judge, texts), self._audit.wants_each_failure):
            self._section.has_traits = False

    def _lacked_by(self, records: list[Record]) -> tuple[str, ...]:
        """The members of an answer that no record has, unless that is all of them."""
        outputs = [r.reply() for r in records if isinstance(r.members.get("output"), dict)]
        required = pegcheck_schemas.load(f"{self._contract.name}/output")["required"]
        wanted = [name for name in required if name not in self._contract.ignored(self._profile)]
        lacking = tuple(name for name in wanted if not any(name in output for output in outputs))
        return lacking if len(lacking) < len(wanted) else ()

    def _usual_records(self, texts: Sequence[str]) -> list[_Answered]:
        """msgspec keeps only the last of two members with one name, so the names are counted."""
        records = list(map(self._usual, texts))
        usual = [text for text, each in zip(texts, records, strict=True) if each is not _UNUSUAL]
        has_doubles = max(map("".join(usual).count, _MEMBERS)) > len(usual)
        return [_UNUSUAL] * len(texts) if has_doubles else records

    def _usual(self, text: str) -> _Answered:
        try:
            record = _decode(text)
        except (ValueError, RecursionError):
            return _UNUSUAL
        return record if record.notation == self._notation else _UNUSUAL

    def _read_code(self, text: bytes) -> bytes:
        code = jsontext.decode(text)
        if alphabet := self._alphabet(self._notation, code):
            code = alphabet.read(code)
        is_code = isinstance(code, list) and all(type(symbol) is int for symbol in code)
        return bytes(code) if is_code else b""

    def _alphabet(self, notation: Notation | None, code: Any) -> Alphabet | None:
        if self._names:
            return Alphabet(self._names, "string" if isinstance(code, str) else "list")
        return parse_notation(notation)[0]

    def _convention(self, record: Record) -> Convention:
        notation, given = record.notation(), record.members.get("input")
        code = given.get("guessedCode") if isinstance(given, dict) else None
        result = parse_notation(notation)[1]
        return Convention(self._contract, alphabet=self._alphabet(notation, code), result=result)

    def _judge(self, texts: Texts, index: int) -> Judgement | None:
        try:
            return self._judge_record(Record.at(texts, index))
        except UsageError as problem:
            self._audit.ledger.enter(Unknown(str(problem)))
            return None

    def _judge_record(self, original: Record) -> Judgement | None:
        name, convention = self._contract.name, self._convention(original)
        record = original.decoded(convention)
        if (named := record.contract(name)) != name:
            raise record.problem(f"this record is for {named}, but the check is of {name}")
        case = record.case(name, SUITE, record.place)
        if (reply := record.reply()) is None:
            raise record.problem(
                'the record has neither "output" nor "error"; pegcheck run --cases runs inputs'
            )
        is_answer = not (isinstance(reply, dict) and "error" in reply)
        if is_answer and not case.valid and (doubt := self._doubt(record, case, convention)):
            why = (case.error or {})["message"]
            raise record.problem(
                f"the record has an answer, but its input is invalid ({why}); {doubt}"
            )
        if not in_profile(self._contract, self._profile, case):
            self._audit.ledger.enter(OUTSIDE_PROFILE)
            return None
        if isinstance(reply, dict) and (late := [n for n in self._lacking if n in reply]):
            raise record.problem(
                f"the record has {late[0]}, which the file's first records lack; split the file"
            )
        is_spelled = self._contract.has_pegs and not convention.plain
        names = (convention.alphabet or Alphabet()).names if is_spelled else None
        describe = partial(self._describe, original, convention)
        return self._audit.judge(self._section, case, reply, describe, names)

    def _doubt(self, record: Record, case: Case, convention: Convention) -> str | None:
        """An answer to an invalid input is wrong, unless the input only looks invalid to us."""
        others = [name for name in pegcheck_schemas.CONTRACTS if is_valid(name, case.input)]
        if others and not (self._audit.config.contract or "contract" in record.members):
            return f"it is valid with --contract {others[0]}"
        if self._counts_from_one and self._is_valid_from_one(case.input):
            return f"the symbols count from 1, so add --alphabet 1..{case.input.get('symbolCount')}"
        if convention.alphabet:
            return f"it was read with the alphabet {convention.alphabet.text}"
        return None if self._profile.validation else "it has no right answer"

    def _is_valid_from_one(self, document: Any) -> bool:
        contract = self._contract
        from_one = Convention(contract, alphabet=Alphabet(range(1, 101)))
        return bool(contract.codes) and is_valid(contract.name, from_one.output(document))

    def _describe(self, record: Record, convention: Convention, found: Judgement) -> WrongRecord:
        """A wrong record as its file has it."""
        case, members, contract = found.case, record.members, self._section.judge.contract
        given, output = members.get("input", case.input), members.get("output")
        actual = written(found.actual if found.kind == "rejected-valid" else output)
        note = found.detail or ("" if found.kind == "wrong-answer" else str(found.kind))
        secret = guess = expected = ""
        if not case.valid:
            expected = "a rejection"
        elif convention.result:
            expected = convention.result.show(feedback(*map(case.input.get, CODES)), output)
        elif contract.one_answer:
            expected = written(convention.sent(contract.trim(case.output or {}, self._profile)))
        if contract.has_pegs and case.valid:
            secret, guess = (written((case.input if case.input_text else given)[n]) for n in CODES)
        else:
            shown_input = clip(case.input_text or written(given), 200)
            note = "; ".join(filter(None, [note, f"input {shown_input}"]))
        own_id = written(members.get("id"))
        return WrongRecord(record.place, own_id, secret, guess, expected, actual, note)
