"""The options of a check, parsed once."""

import os
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import product
from pathlib import Path
from typing import cast

from pegcheck._config.options import Options, check_types, names
from pegcheck._config.presets import Preset, preset_of, with_preset
from pegcheck._config.profile import parse_profile
from pegcheck._config.selection import Proof, Selection, parse_proof, parse_selection
from pegcheck._config.target_setup import parse_convention
from pegcheck._config.targets import Command, FunctionTarget, Target, Url
from pegcheck._contracts import contract_named
from pegcheck._contracts.base import Contract
from pegcheck._core.errors import UsageError, flag
from pegcheck._core.profile import Profile
from pegcheck._notation.convention import Convention

# The options that only one kind of target takes.
_NEEDS: dict[str, tuple[type, str]] = {
    "one_shot": (Command, "a command"),
    "reject_status": (Command, "a command with --one-shot"),
    "header": (Url, "--url"),
    "interpreter": (FunctionTarget, "--call"),
}


@dataclass(frozen=True)
class Config:
    contract: Contract
    preset: Preset | None
    profile: Profile
    convention: Convention
    stated: frozenset[str]  # The options that the user gave, which calibration must not change.
    selection: Selection
    proof: Proof | None
    cases: str | None
    words: str | None
    baseline: Path | None
    update_baseline: bool
    fail_fast: bool
    timeout: float
    jobs: int
    one_shot: bool
    reject_status: int | None
    headers: tuple[str, ...]
    interpreter: str | None


def parse_options(
    given: Mapping[str, object], known: type = Options, target: Target | None = None
) -> Config:
    """`known` is the `TypedDict` of the options that the caller takes."""
    check_types(given, known)
    contract, preset = contract_named(str(given.get("contract", "feedback"))), preset_of(given)
    options = cast(Options, with_preset(given))
    if preset and not preset.by_position and "counts_only" in contract.options:
        options.setdefault("counts_only", not options.get("result", "").startswith("marks"))
    _check_conflicts(options, contract)
    if target:
        _check_target(options, target)
    return Config(
        contract=contract,
        preset=preset,
        profile=parse_profile(contract, options),
        convention=parse_convention(contract, options),
        stated=frozenset(options),
        selection=parse_selection(contract, options),
        proof=parse_proof(contract, options),
        cases=os.fspath(options["cases"]) if "cases" in options else None,
        words=os.fspath(options["words"]) if "words" in options else None,
        baseline=Path(options["baseline"]) if "baseline" in options else None,
        update_baseline=options.get("update_baseline", False),
        fail_fast=options.get("fail_fast", False),
        timeout=options.get("timeout", 10.0),
        jobs=options.get("jobs", 1),
        one_shot=options.get("one_shot", False),
        reject_status=options.get("reject_status"),
        headers=names(options.get("header", ())),
        interpreter=os.fspath(options.get("interpreter", "")) or None,
    )


def _check_conflicts(options: Options, contract: Contract) -> None:
    for own, name in product(("cases", "words"), ("suite", "exhaustive", "words")):
        if own in options and own != name and options.get(name):
            raise UsageError(f"--{own} takes the place of the suites, so not with {flag(name)}")
    if "words" in options and not contract.has_pegs:
        raise UsageError(f"--words has no meaning for the {contract.name} contract")
    for name in ("fuzz", "exhaustive"):
        if "baseline" in options and options.get(name):
            raise UsageError(f"{flag(name)} takes no baseline")
    if "baseline" in options and not contract.repeatable:
        raise UsageError(f"a baseline has no meaning for {contract.name}: its answers are random")
    if options.get("update_baseline") and "baseline" not in options:
        raise UsageError("--update-baseline needs --baseline FILE")


def _check_target(options: Options, target: Target) -> None:
    for name, (kind, needed) in _NEEDS.items():
        if options.get(name) and not isinstance(target, kind):
            raise UsageError(f"{flag(name)} needs {needed}")
    if "reject_status" in options and not options.get("one_shot"):
        raise UsageError("--reject-status needs --one-shot")
