"""Writes cases with their right answers, in pegcheck's own notation or in a user's."""

import csv
import sys
from codecs import getwriter
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain
from typing import IO

import msgspec

from pegcheck._cases.generate import minimal_set, record_of, written_cases
from pegcheck._config.config import Config
from pegcheck._config.records import GenerateConfig
from pegcheck._config.target_setup import TargetSetup, narrowed
from pegcheck._core import jsontext
from pegcheck._core.case import Case, Document
from pegcheck._core.errors import UsageError
from pegcheck._files.records import Notation
from pegcheck._files.text import writing
from pegcheck._notation.alphabet import Alphabet, CodeForm, Names, fits_string
from pegcheck._notation.result import Marks
from pegcheck_oracle import Feedback, feedback

CSV_COLUMNS = ("secret", "guess", "black", "white", "marks")
_DIGITS = Marks("2", "1", "0")


def generate(config: GenerateConfig) -> None:
    setup, cases = _selected(config)
    with writing(config.path) as file:
        if (first := next(cases, None)) is None:
            only = "; only valid inputs are written in a convention" if config.is_spelled else ""
            raise UsageError(f"no case was selected{only}")
        cases = chain([first], cases)
        if config.format == "csv":
            _write_csv(file, cases, setup)
        else:
            _write_json(file, (_record(case, setup) for case in cases), config.format == "json")


def as_cases(config: GenerateConfig) -> list[Case]:
    """What `generate` would write, for a test in Python."""
    setup, cases = _selected(config)
    if setup.convention.plain:
        return list(cases)
    spelled = ((case, _record(case, setup)) for case in cases)
    return [case.spelled(record["input"], record["output"]) for case, record in spelled]


def _selected(config: GenerateConfig) -> tuple[Config, Iterator[Case]]:
    setup, cases = _from_words(config) if config.cases.words else _from_suites(config)
    if config.is_spelled:
        cases = (case for case in cases if case.valid and case.input_text is None)
    return setup, cases


def _from_suites(config: GenerateConfig) -> tuple[Config, Iterator[Case]]:
    setup = _narrowed(config.cases, config.cases.stated)
    if config.format == "csv" and "code_as" not in setup.stated:
        alphabet = setup.convention.alphabet or Alphabet(range(setup.profile.symbols[1]))
        setup = _with_alphabet(setup, alphabet.names)
    if config.is_spelled:
        setup = replace(setup, profile=msgspec.structs.replace(setup.profile, validation=False))
    return setup, written_cases(setup, config.minimal)


def _from_words(config: GenerateConfig) -> tuple[Config, Iterator[Case]]:
    from pegcheck._cases.words import alphabet_of, word_cases
    from pegcheck._files.words import read_words, word_codes

    setup, alphabet = config.cases, config.cases.convention.alphabet
    stated = alphabet.names if alphabet and "alphabet" in setup.stated else None
    words = read_words(config.cases.words or "")
    names = stated or alphabet_of(words)
    on_board = word_codes(words, names, None)
    if not on_board.codes:
        raise UsageError("the words hold symbols which --alphabet does not")
    for note in on_board.notes:
        print(note, file=sys.stderr)
    codes = on_board.codes
    if len(names) > setup.contract.symbols[1]:
        raise UsageError(f"the words have {len(names)} different letters, and 100 is the most")
    setup = _narrowed(_with_alphabet(setup, names), setup.stated | {"alphabet"})
    if setup.profile.symbols[1] < len(names):
        raise UsageError(f"the words' alphabet has {len(names)} symbols; leave out --symbols")
    cases = filter(setup.selection.matches, word_cases(setup.contract, setup.profile, codes))
    if config.minimal:
        return setup, minimal_set(setup.contract, setup.profile, list(cases))
    return setup, cases


def _narrowed(setup: Config, stated: frozenset[str]) -> Config:
    """The profile follows the alphabet and the result, as it does for `run`."""
    profile = narrowed(TargetSetup(setup.convention, setup.profile), stated).profile
    return replace(setup, profile=profile)


def _with_alphabet(setup: Config, names: Names) -> Config:
    """Without --code-as, a code is text. Brackets tell the code [10] from the code 1 0."""
    form: CodeForm = "string"
    if setup.convention.alphabet and "code_as" in setup.stated:
        form = setup.convention.alphabet.form
    elif not fits_string(names):
        has_blanks = any(" " in str(name) for name in names)
        form = "list" if setup.profile.length[1] == 1 or has_blanks else "spaces"
    if problem := (alphabet := Alphabet(names, form)).problem:
        raise UsageError(problem)
    return replace(setup, convention=replace(setup.convention, alphabet=alphabet))


def _record(case: Case, setup: Config) -> Document:
    record, convention = record_of(case, setup.contract, setup.profile), setup.convention
    if convention.plain:
        return record
    alphabet, result = convention.alphabet, convention.result
    record["input"] = convention.sent(case.input)
    record["output"] = result.write(_pegs(case)) if result else convention.sent(record["output"])
    notation = Notation(alphabet.text, alphabet.form) if alphabet else Notation()
    notation = msgspec.structs.replace(notation, result=result.text if result else None)
    return record | {"notation": msgspec.to_builtins(notation)}


def _write_json(file: IO[bytes], records: Iterator[Document], as_array: bool) -> None:
    lines = map(jsontext.encode, records)
    if as_array:
        file.writelines(chain([b"[\n", next(lines)], (b",\n" + x for x in lines), [b"\n]\n"]))
    else:
        file.writelines(line + b"\n" for line in lines)


def _write_csv(file: IO[bytes], cases: Iterator[Case], setup: Config) -> None:
    alphabet, result = setup.convention.alphabet or Alphabet(), setup.convention.result
    if not (result or setup.profile.counts_only):
        result = _DIGITS
    writer = csv.writer(getwriter("utf-8")(file), lineterminator="\n")
    writer.writerow(CSV_COLUMNS)
    for case in cases:
        codes = (alphabet.spell(case.input[name]) for name in ("secretCode", "guessedCode"))
        cells = (msgspec.json.encode(c).decode() if isinstance(c, list) else c for c in codes)
        pegs = _pegs(case)
        writer.writerow([*cells, pegs.black, pegs.white, result.show(pegs) if result else ""])


def _pegs(case: Case) -> Feedback:
    return feedback(case.input["secretCode"], case.input["guessedCode"])
