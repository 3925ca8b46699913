"""How a target is spoken to, and what it is held to."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from msgspec.structs import replace

from pegcheck._config.options import Options
from pegcheck._contracts.base import Contract
from pegcheck._core.case import Document
from pegcheck._core.errors import UsageError, flag
from pegcheck._core.profile import Profile, Repeats
from pegcheck._core.run import Pins, SourceLine
from pegcheck._notation.alphabet import Alphabet, parse_alphabet, parse_code_form
from pegcheck._notation.convention import Convention
from pegcheck._notation.expressions import compiled
from pegcheck._notation.request import parse_request
from pegcheck._notation.result import parse_result


@dataclass(frozen=True)
class TargetSetup:
    """`notes` tell the user what was learnt about the target."""

    convention: Convention
    profile: Profile
    notes: Sequence[str] = ()
    unchecked: tuple[str, ...] = ()  # For `Run.unchecked`.
    learnt: Pins = field(default_factory=dict)  # For `Run.learnt`.
    scorer: SourceLine | None = None  # For `Run.scorer`.
    words: tuple[str, ...] = ()  # If there are any, the cases are made of these.
    by_position: bool = False  # Counts alone are no pass, as in Wordle.
    wrong_probes: tuple[Document, ...] = ()  # Inputs that it got wrong while it was learnt.
    enforces: Repeats | None = None  # It refuses all the codes that this leaves out.
    is_found: bool = False  # pegcheck chose what to call.
    is_wrapper: bool = False  # It hands on what another scorer gives.

    @property
    def is_right(self) -> bool:
        """As far as was seen while it was learnt."""
        return not self.wrong_probes


def parse_convention(contract: Contract, options: Options) -> Convention:
    """The convention that the options spell out."""
    for name in ("alphabet", "code_as", "result"):
        if name in options and not (contract.has_pegs if name == "result" else contract.codes):
            raise UsageError(f"{flag(name)} has no meaning for the {contract.name} contract")
    request = parse_request(options["request"]) if "request" in options else None
    if "response" in options:
        compiled("response", options["response"])
    form, alphabet = parse_code_form(options.get("code_as", "list")), None
    if "alphabet" in options or form != "list":
        alphabet = Alphabet(parse_alphabet(options.get("alphabet", "0..9")), form)
        if alphabet.problem:
            raise UsageError(alphabet.problem)
    result = parse_result(options["result"]) if "result" in options else None
    return Convention(contract, request, options.get("response"), alphabet, result)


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
    if convention.reads_only_counts:
        profile = replace(profile, counts_only=True)
    if problem := convention.contract.profile_error(profile):
        raise UsageError(problem)
    return TargetSetup(convention, profile)
