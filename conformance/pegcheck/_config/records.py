"""The options of `verify`, `generate` and `explain`, parsed once."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from pegcheck._config.config import Config, parse_options
from pegcheck._config.options import ProfileOptions
from pegcheck._config.presets import preset_of, with_preset
from pegcheck._contracts import contract_named
from pegcheck._contracts.base import Contract
from pegcheck._core.errors import UsageError, flag, unknown
from pegcheck._core.profile import Profile
from pegcheck._notation.alphabet import Names, parse_alphabet
from pegcheck._notation.expressions import compiled
from pegcheck._notation.result import Marks, Result, parse_result

_COLUMN_ROLES = ("secret", "guess", "reply", "black", "white", "game")
_OF_TABLES = ("columns", "records", "result", "response")
MAX_SYMBOLS = 100


@dataclass(frozen=True)
class VerifyConfig:
    needs_marks: bool | None  # What the preset says, if there is one.
    contract: Contract | None  # If it is not stated, the records say.
    columns: Mapping[str, list[str]]  # For each role that is stated: names, or numbers from 1.
    is_one_game: bool
    records: str | None
    names: Names | None
    result: Result | None
    response: str | None
    failures: str | None
    hard_mode: bool
    profile_options: Mapping[str, Any]

    def profile(self, contract: str = "feedback") -> Profile:
        options = {**self.profile_options, "contract": contract}
        return parse_options(options, ProfileOptions).profile


def parse_verify(paths: Sequence[str], given: Mapping[str, Any]) -> VerifyConfig:
    options = with_preset(given)
    options.pop("preset", None)  # A file's own columns say whether it has marks.
    hard_mode = options.pop("hard_mode", False)
    own = {name: options.pop(name, None) for name in (*_OF_TABLES, "alphabet", "failures")}
    contract = contract_named(options["contract"]) if "contract" in options else None
    for name in _OF_TABLES:
        if own[name] and contract and not contract.has_pegs:
            raise UsageError(f"{flag(name)} has no meaning for the {contract.name} contract")
    for name in ("records", "response"):
        if own[name]:
            compiled(name, own[name])
    if own["failures"] not in (None, "-"):
        for path in paths:
            if Path(path).resolve() == Path(own["failures"]).resolve():
                raise UsageError(f"--failures would overwrite {path}")
    names = None if own["alphabet"] is None else parse_alphabet(own["alphabet"])
    if names and len(names) > MAX_SYMBOLS:
        raise UsageError(f"--alphabet has {len(names)} symbols, and {MAX_SYMBOLS} is the most")
    columns = _parse_columns(own["columns"] or "")
    if is_one_game := columns.get("game") == ["all"]:
        del columns["game"]
    return VerifyConfig(
        needs_marks=preset.by_position if (preset := preset_of(given)) else None,
        contract=contract,
        columns=columns,
        is_one_game=is_one_game,
        records=own["records"],
        names=names,
        result=parse_result(own["result"]) if own["result"] else None,
        response=own["response"],
        failures=own["failures"],
        hard_mode=hard_mode,
        profile_options=options,
    )


def _parse_columns(text: str) -> dict[str, list[str]]:
    stated: dict[str, list[str]] = {role: [] for role in _COLUMN_ROLES}
    for part in re.split(r",(?=\s*\w+\s*=)", text) if text else ():
        role, _, name = (word.strip() for word in part.partition("="))
        if not name:
            raise UsageError(f"--columns takes secret=NAME,guess=NAME,reply=NAME, not {text!r}")
        if role not in stated:
            raise UsageError(unknown("role for --columns", role, _COLUMN_ROLES))
        if stated[role] and role not in ("reply", "black", "white"):
            raise UsageError(f"--columns names the {role} column twice")
        stated[role].append(name)
    if len(stated["black"]) != len(stated["white"]):
        raise UsageError("--columns takes black=NAME and white=NAME together")
    names = [name for own in stated.values() for name in own]
    if len(set(names)) < len(names):
        raise UsageError("--columns gives one column two roles")
    return {role: own for role, own in stated.items() if own}


@dataclass(frozen=True)
class GenerateConfig:
    cases: Config
    path: str
    format: str
    minimal: bool

    @property
    def is_spelled(self) -> bool:
        """Whether the cases are written in a user's convention, which has no invalid ones."""
        return self.format == "csv" or bool(self.cases.words) or not self.cases.convention.plain


def parse_generate(given: Mapping[str, Any]) -> GenerateConfig:
    options = dict(given)
    path, minimal = options.pop("output", "-"), options.pop("minimal", False)
    by_ending = {".json": "json", ".csv": "csv"}.get(Path(path).suffix.lower(), "jsonl")
    file_format = options.pop("format", by_ending)
    cases = parse_options(options)
    if file_format == "csv" and not cases.contract.has_pegs:
        raise UsageError(f"--format csv has no meaning for the {cases.contract.name} contract")
    if cases.words and options.get("fuzz"):
        raise UsageError("--words takes the place of the suites, so not with --fuzz")
    if cases.profile.counts_only and isinstance(cases.convention.result, Marks):
        raise UsageError("--counts-only leaves out the marks that --result would write")
    return GenerateConfig(cases, path, file_format, minimal)


@dataclass(frozen=True)
class ExplainConfig:
    secret: str | None
    rows: list[tuple[str, bool]]  # In the order typed: a guess, or if true, GUESS=REPLY.
    next_guess: str | None
    hard_mode: bool
    names: Names | None
    symbols: int | None
    repetition: bool
    states_board: bool
    result: Result | None
    words: str | None
    same: tuple[tuple[str, ...], ...]  # Groups of symbols that count as one.


def parse_explain(given: Mapping[str, Any]) -> ExplainConfig:
    given = with_preset(given)
    guesses, got = tuple(given.get("guesses", ())), tuple(given.get("got", ()))
    if not (guesses or got):
        raise UsageError("give a secret and a guess, or a reply that you saw as --got GUESS=REPLY")
    if "result" in given and not got:
        raise UsageError("--result says how to read the replies of --got, so it needs one")
    rows = [(guess, False) for guess in guesses]
    places = given.get("guesses_before_got", [len(guesses)] * len(got))
    for index, text in enumerate(got):
        rows.insert(places[index] + index, (text, True))
        if "=" not in text[1:]:
            raise UsageError(f"--got takes GUESS=REPLY, such as 1122=1/1, not {text!r}")
    same = tuple(tuple(part.strip() for part in text.split("=")) for text in given.get("same", ()))
    if not all(len(group) > 1 and all(group) for group in same):
        raise UsageError("--same takes symbols with = between them, such as e=é")
    return ExplainConfig(
        secret=given.get("secret"),
        rows=rows,
        next_guess=given.get("next"),
        hard_mode=given.get("hard_mode", False),
        names=parse_alphabet(given["alphabet"]) if given.get("alphabet") else None,
        symbols=given.get("symbols"),
        repetition=given.get("repeats") != "none",
        states_board=not given.keys().isdisjoint({"alphabet", "symbols", "repeats", "words"}),
        result=parse_result(given["result"]) if "result" in given else None,
        words=given.get("words"),
        same=same,
    )
