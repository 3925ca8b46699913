"""From options to a profile."""

from collections.abc import Mapping
from typing import Any

import pegcheck_schemas
from pegcheck._config.options import ProfileOptions, names, parse_span
from pegcheck._contracts.base import Contract
from pegcheck._contracts.profiles import REPEATS, spell
from pegcheck._core.errors import UsageError, flag, unknown
from pegcheck._core.profile import Profile

_OF_SOME_CONTRACTS = ("counts_only", "knuth_ties", "max_guesses", "draws")


def parse_profile(contract: Contract, options: ProfileOptions) -> Profile:
    for name in _OF_SOME_CONTRACTS:
        if options.get(name) and name not in contract.options:
            raise UsageError(f"{flag(name)} has no meaning for the {contract.name} contract")
    stated: dict[str, Any] = {k: v for k, v in options.items() if k in Profile.__struct_fields__}
    for name, limits in (("length", contract.length), ("symbols", contract.symbols)):
        stated[name] = parse_span(name, stated.get(name, limits), limits)
    stated["set"] = _pins(contract, options)
    profile = Profile(**stated)
    if profile.repeats not in REPEATS:
        raise UsageError(unknown("--repeats value", str(profile.repeats), list(REPEATS)))
    if problem := contract.profile_error(profile):
        raise UsageError(problem)
    return profile


def board_options(profile: Profile) -> dict[str, object]:
    """The options that state what calibration would otherwise learn of a profile."""
    board = {"length": profile.length, "symbols": profile.symbols, "repeats": profile.repeats}
    return {**board, **({"counts_only": True} if profile.counts_only else {})}


def _pins(contract: Contract, options: ProfileOptions) -> dict[str, str | bool]:
    given = options.get("set", ())
    if isinstance(given, Mapping):
        given = [f"{field}={spell(value)}" for field, value in given.items()]
    fields = pegcheck_schemas.load(f"{contract.name}/input")["properties"]
    choices = {
        field: {spell(value): value for value in node.get("enum", (True, False))}
        for field, node in fields.items()
        if "enum" in node or node.get("type") == "boolean"
    }
    pins = {}
    for pin in names(given):
        field, _, text = (part.strip() for part in pin.partition("="))
        if not choices:
            raise UsageError(f"--set has no meaning for {contract.name}: it has no field to pin")
        if field not in choices:
            raise UsageError(unknown("field for --set FIELD=VALUE", field, list(choices)))
        if text not in choices[field]:
            raise UsageError(unknown(f"{field} value", text, list(choices[field])))
        pins[field] = choices[field][text]
    return dict(sorted(pins.items()))
