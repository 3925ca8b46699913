"""The options of `generate` and `explain`, parsed once."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from pegcheck._config.config import Config, parse_options
from pegcheck._mapping.alphabet import Names, parse_alphabet


@dataclass(frozen=True)
class GenerateConfig:
    cases: Config
    path: str
    format: str
    minimal: bool


def parse_generate(given: Mapping[str, Any]) -> GenerateConfig:
    options = dict(given)
    path, minimal = options.pop("output", "-"), options.pop("minimal", False)
    file_format = options.pop("format", "json" if path.endswith(".json") else "jsonl")
    return GenerateConfig(parse_options(options), path, file_format, minimal)


@dataclass(frozen=True)
class ExplainConfig:
    codes: tuple[str, ...]  # The secret, then the guesses.
    names: Names | None
    symbols: int | None
    repetition: bool
    states_board: bool


def parse_explain(given: Mapping[str, Any]) -> ExplainConfig:
    return ExplainConfig(
        codes=(given["secret"], *given["guesses"]),
        names=parse_alphabet(given["alphabet"]) if given.get("alphabet") else None,
        symbols=given.get("symbols"),
        repetition=given.get("repeats") != "none",
        states_board=not given.keys().isdisjoint({"alphabet", "symbols", "repeats"}),
    )
