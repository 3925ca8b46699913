"""How a target is spoken to, and what it is held to."""

from collections.abc import Sequence
from dataclasses import dataclass

from msgspec.structs import replace

from pegcheck._config.options import Options
from pegcheck._contracts.base import Contract
from pegcheck._core.errors import UsageError, flag
from pegcheck._core.profile import Profile
from pegcheck._mapping.alphabet import Alphabet, fits_string, parse_alphabet
from pegcheck._mapping.convention import Convention, compile_expression
from pegcheck._mapping.result import parse_result


@dataclass(frozen=True)
class TargetSetup:
    """`notes` tell the user what was learnt about the target."""

    convention: Convention
    profile: Profile
    notes: Sequence[str] = ()


def parse_convention(contract: Contract, options: Options) -> Convention:
    """The convention that the options spell out."""
    for name in ("alphabet", "code_as", "result"):
        if name in options and not (contract.has_pegs if name == "result" else contract.codes):
            raise UsageError(f"{flag(name)} has no meaning for the {contract.name} contract")
    for name, expression in (
        ("request", options.get("request")),
        ("response", options.get("response")),
    ):
        if expression is not None:
            compile_expression(name, expression)
    if (code_as := options.get("code_as", "list")) not in ("list", "string"):
        raise UsageError(f"--code-as takes list or string, not {code_as!r}")
    alphabet = None
    if "alphabet" in options or code_as == "string":
        names = parse_alphabet(options.get("alphabet", "0..9"))
        if code_as == "string" and not fits_string(names):
            raise UsageError("--code-as string needs an --alphabet of single characters")
        alphabet = Alphabet(names, code_as == "string")
    result = parse_result(options["result"]) if "result" in options else None
    return Convention(contract, options.get("request"), options.get("response"), alphabet, result)


def narrowed(setup: TargetSetup, stated: frozenset[str]) -> TargetSetup:
    """An alphabet says how many symbols there are, and some results hold only counts."""
    convention, profile = setup.convention, setup.profile
    if convention.alphabet:
        count = len(convention.alphabet.names)
        if "symbols" in stated and count < profile.symbols[1]:
            raise UsageError(f"the alphabet has {count} symbols, too few for --symbols")
        if "symbols" not in stated and count < profile.symbols[1]:
            symbols = (count, count) if "alphabet" in stated else (profile.symbols[0], count)
            profile = replace(profile, symbols=symbols)
    if convention.result and convention.result.form != "marks":
        profile = replace(profile, counts_only=True)
    if problem := convention.contract.profile_error(profile):
        raise UsageError(problem)
    return TargetSetup(convention, profile)
