"""Which cases a run takes."""

from collections.abc import Iterable
from dataclasses import dataclass
from fnmatch import fnmatchcase

from msgspec import Struct

from pegcheck._config.options import CaseOptions, Options, names, parse_shard
from pegcheck._contracts.base import Contract
from pegcheck._core.case import SUITES_VERSION, Case
from pegcheck._core.errors import UsageError, unknown
from pegcheck._core.profile import Span


@dataclass(frozen=True)
class Selection:
    suites: tuple[str, ...]
    only: tuple[str, ...] = ()
    skip: tuple[str, ...] = ()
    seed: int = 0
    fuzz: int = 0
    flags: tuple[str, ...] = ()  # Those that leave cases out.
    named_suites: tuple[str, ...] = ()  # Those given with --suite.
    version: int = SUITES_VERSION  # An older baseline leaves out the cases that were added since.

    def matches(self, case: Case) -> bool:
        return not (self.only or self.skip) or self.takes((case.id, *case.tags))

    def takes(self, words: Iterable[str]) -> bool:
        """Whether `--only` and `--skip` let through something with this id and these tags."""
        hits = {glob for word in words for glob in self.only + self.skip if fnmatchcase(word, glob)}
        return hits.isdisjoint(self.skip) and not (self.only and hits.isdisjoint(self.only))


def parse_selection(contract: Contract, options: CaseOptions) -> Selection:
    chosen = names(options.get("suite", ()))
    only, skip = names(options.get("only", ())), names(options.get("skip", ()))
    for suite in chosen:
        if suite not in contract.suites:
            raise UsageError(unknown(f"{contract.name} suite", suite, contract.suites))
    suites = tuple(suite for suite in contract.suites if suite in chosen or not chosen)
    flags = [f"--suite {suite}" for suite in suites if suites != contract.suites]
    flags += [f"--only {glob}" for glob in only] + [f"--skip {glob}" for glob in skip]
    return Selection(
        suites, only, skip, options.get("seed", 0), options.get("fuzz", 0), tuple(flags), chosen
    )


class Proof(Struct, frozen=True):
    """What `--exhaustive` asks for."""

    by_pattern: bool
    shard: Span
    is_sharded: bool  # Whether --shard was given, even as 1/1.

    @property
    def suite(self) -> str:
        return "patterns" if self.by_pattern else "exhaustive"

    @property
    def keeps_suites(self) -> bool:
        return self.shard[0] == 1 and not self.by_pattern


def parse_proof(contract: Contract, options: Options) -> Proof | None:
    if not options.get("exhaustive"):
        if "shard" in options:
            raise UsageError("--shard needs --exhaustive")
        return None
    if not contract.has_pegs:
        raise UsageError(f"--exhaustive proves boards of feedback, not of {contract.name}")
    by_pattern = set(names(options.get("suite", ()))) == {"patterns"}
    if "length" not in options or not (by_pattern or {"symbols", "alphabet"} & set(options)):
        raise UsageError("--exhaustive needs --length and --symbols, to know which boards")
    return Proof(by_pattern, parse_shard(options.get("shard", (1, 1))), "shard" in options)
