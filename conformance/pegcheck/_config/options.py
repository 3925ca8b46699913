"""The options of a check. Flags, configuration keys and keyword arguments share these names."""

import os
import re
from collections.abc import Mapping, Sequence
from typing import Annotated, TypedDict

import msgspec

from pegcheck._core.errors import UsageError, flag, unknown
from pegcheck._core.profile import Repeats, Span
from pegcheck._core.text import FilePath, show_span

Range = int | Sequence[int] | str
OneOrMore = str | Sequence[str]


class ProfileOptions(TypedDict, total=False):
    contract: str
    preset: str
    length: Range
    symbols: Range
    repeats: Repeats
    counts_only: bool
    validation: bool
    strict_json: bool
    set: Mapping[str, str | bool] | OneOrMore
    knuth_ties: bool
    max_guesses: int
    draws: int


class CaseOptions(ProfileOptions, total=False):
    suite: OneOrMore
    only: OneOrMore
    skip: OneOrMore
    seed: int
    fuzz: int


class LaunchOptions(TypedDict, total=False):
    in_place: bool
    env: Mapping[str, str] | OneOrMore


class Options(CaseOptions, LaunchOptions, total=False):
    one_shot: bool
    reject_status: int
    header: OneOrMore
    interpreter: FilePath
    timeout: float
    jobs: int
    request: str
    response: str
    alphabet: str
    code_as: str
    result: str
    cases: FilePath
    words: FilePath
    exhaustive: bool
    shard: Sequence[int] | str
    baseline: FilePath
    update_baseline: bool
    fail_fast: bool


MAX_JOBS = 256
# The ranges of the numeric options.
_RANGES: dict[str, tuple[float, float]] = {
    "timeout": (0.01, 86_400),
    "jobs": (1, MAX_JOBS),
    "reject_status": (1, 255),
    "fuzz": (0, 1_000_000),
    "max_guesses": (1, 32),
    "draws": (100, 1_000_000),
    "seed": (0, 2**53),
}
MAX_SHARDS = 10_000


def check_types(options: Mapping[str, object], known: type) -> None:
    """Refuse an option that the `known` ones lack, or whose value has a wrong type or range."""
    for name, value in options.items():
        if name not in known.__annotations__:
            raise UsageError(unknown("option", name, list(known.__annotations__)))
        hint = known.__annotations__[name]
        if hint in (FilePath, Repeats):  # A wrong word for --repeats is named later.
            hint, value = str, os.fspath(value) if isinstance(value, os.PathLike) else value
        problem = f"cannot be {value!r}"
        if name in _RANGES:
            low, high = _RANGES[name]
            hint = Annotated[hint, msgspec.Meta(ge=low, le=high)]
            problem = f"takes a number from {low} to {high}, not {value!r}"
        elif known.__annotations__[name] is str:
            problem += "; it takes text, as on the command line"
        try:
            msgspec.convert(value, hint)
        except (msgspec.ValidationError, UnicodeError):
            raise UsageError(f"{flag(name)} {problem}") from None


def names(value: OneOrMore) -> tuple[str, ...]:
    return (value,) if isinstance(value, str) else tuple(value)


def parse_span(name: str, value: Range, limits: Span) -> Span:
    text = "..".join(map(str, value)) if isinstance(value, tuple | list) else str(value)
    found = re.fullmatch(r"\s*(\d{1,9})\s*(?:(?:\.\.|-)\s*(\d{1,9})\s*)?", text)
    low, high = (int(found[1]), int(found[2] or found[1])) if found else (0, 0)
    if not limits[0] <= low <= high <= limits[1]:
        raise UsageError(
            f"{flag(name)} takes a number or a range LOW..HIGH within {show_span(limits)},"
            f" not {text!r}"
        )
    return low, high


def parse_shard(value: Sequence[int] | str) -> Span:
    text = value if isinstance(value, str) else "/".join(map(str, value))
    found = re.fullmatch(r"\s*(\d{1,9})\s*/\s*(\d{1,9})\s*", text)
    if not found or not 1 <= int(found[1]) <= int(found[2]) <= MAX_SHARDS:
        raise UsageError(f"--shard takes K/N with 1 <= K <= N <= {MAX_SHARDS}, not {text!r}")
    return int(found[1]), int(found[2])
