"""Counts judgements and groups the failures by cause, in memory that does not grow with the run."""

from bisect import insort
from collections import Counter, defaultdict
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from msgspec import Struct

from pegcheck._contracts.base import Contract
from pegcheck._contracts.shared.mistakes import Mistake, mistakes
from pegcheck._core.bands import banded
from pegcheck._core.case import CASES_NAMED, Case, Document
from pegcheck._core.observation import RawReply
from pegcheck._core.profile import Span
from pegcheck._core.run import Cell, Kind, Totals
from pegcheck._judging.fault_matcher import FaultMatcher
from pegcheck._judging.judge import Judge, Judgement
from pegcheck._judging.traits import Traits

_SMALLEST_KEPT = 5
_SAMPLE_KEPT = 256
_PASSES_KEPT = 10_000


class Example(Struct, frozen=True):
    """A judged case, with its reply and a way to get the lines that were sent before it."""

    judgement: Judgement
    reply: RawReply = None
    before: Callable[[], list[bytes]] = list


@dataclass
class FailureGroup:
    """The failures of one kind and cause."""

    count: int = 0
    case_ids: list[str] = field(default_factory=list)
    smallest: list[tuple[Any, Example]] = field(default_factory=list)
    largest: tuple[Any, Example] | None = None  # In case the small ones have another cause.
    traits: Traits = field(default_factory=Traits)
    mistakes: set[Mistake] = field(default_factory=set)
    sample: list[Judgement] = field(default_factory=list)  # Evenly spaced among those judged.
    _judged: int = 0
    _spacing: int = 1

    def offer(self, judgement: Judgement) -> None:
        if not self._judged % self._spacing:
            self.sample.append(judgement)
            if len(self.sample) == _SAMPLE_KEPT:
                self.sample, self._spacing = self.sample[::2], 2 * self._spacing
        self._judged += 1

    def examples(self) -> list[Example]:
        beyond = [self.largest] if self.largest and self.largest[0] > self.smallest[-1][0] else []
        return [example for _, example in self.smallest + beyond]


def size(contract: Contract, case: Case) -> tuple[Any, ...]:
    return (0, contract.size(case.input)) if case.valid else (1, len(case.line), case.line)


class Tally:
    """With `known` failures from a baseline, it also keeps the outcome of every case by id."""

    def __init__(self, judge: Judge, known: Mapping[str, Kind] | None = None) -> None:
        self.contract = judge.contract
        self.known = known
        self.outcomes: dict[str, Kind | None] = {}
        self.counts: defaultdict[str, Counter[str]] = defaultdict(Counter)
        self.groups: defaultdict[tuple[Kind, str], FailureGroup] = defaultdict(FailureGroup)
        self.golden: dict[str, str] = {}
        self.shapes: Counter[tuple[Span, bool]] = Counter()  # Valid cases, by whether they failed.
        self.invalid: Counter[bool] = Counter()
        self.passes: list[Document] = []
        self.faults = FaultMatcher(judge.contract, judge.profile, judge.convention.either_order)

    def add(self, example: Example) -> None:
        judgement = example.judgement
        case, kind = judgement.case, judgement.kind
        status = "failed" if kind else "passed"
        if self.known is not None:
            self.outcomes[case.id] = kind
            if kind and self.known.get(case.id) == kind:
                status = "known"
        self.counts[case.suite][status] += 1
        if case.suite == "golden":
            self.golden[case.id] = kind if kind and status == "failed" else status
        if case.valid:
            self.shapes[self.contract.shape(case.input), bool(kind)] += 1
        else:
            self.invalid[bool(kind)] += 1
        if judgement.answered and judgement.actual is not None:
            self.faults.observe(case.input, judgement.actual)
        if kind and status == "failed":
            self._group(self.groups[kind, judgement.cause], example)
        elif not kind and case.valid and len(self.passes) < _PASSES_KEPT:
            self.passes.append(case.input)

    def add_alike(
        self, suite: str, shape: Span, count: int, kind: Kind | None = None, cause: str = ""
    ) -> None:
        """Count more passes, or more failures like one that was added."""
        self.counts[suite]["failed" if kind else "passed"] += count
        self.shapes[shape, bool(kind)] += count
        if kind:
            self.groups[kind, cause].count += count
            self.groups[kind, cause].traits.count += count

    def describe(self, group: FailureGroup, judgement: Judgement) -> None:
        """Add a failure of a valid input to what is known of its group, without counting it."""
        case = judgement.case
        group.traits.add(self.contract.measures(case.input))
        is_answer = judgement.answered and judgement.actual is not None
        if is_answer and (given := self.contract.pegs(judgement.actual)):
            group.mistakes |= mistakes(self.contract.pegs(case.output or {}) or given, given)
            group.offer(judgement)

    def skip(self, case: Case) -> None:
        self.counts[case.suite]["not_run"] += 1
        if case.suite == "golden":
            self.golden[case.id] = "not-run"

    def _group(self, group: FailureGroup, example: Example) -> None:
        case = example.judgement.case
        group.count += 1
        if len(group.case_ids) < CASES_NAMED:
            group.case_ids.append(case.id)
        if case.valid:
            self.describe(group, example.judgement)
        key = size(self.contract, case)
        if len(group.smallest) < _SMALLEST_KEPT or key < group.smallest[-1][0]:
            insort(group.smallest, (key, example), key=lambda entry: entry[0])
            del group.smallest[_SMALLEST_KEPT:]
        if not group.largest or key > group.largest[0]:
            group.largest = (key, example)

    def suites(self) -> dict[str, Totals]:
        return {
            name: Totals(count.total(), **count) for name, count in self.counts.items() if count
        }

    def fixed(self, finished: bool) -> tuple[str, ...]:
        """The known failures that now pass, and those of a live suite that it no longer asks."""
        whole = {name for name, totals in self.suites().items() if finished and not totals.not_run}
        played = whole.intersection(self.contract.live_suites)

        def is_fixed(case: str) -> bool:
            if case in self.outcomes:
                return self.outcomes[case] is None
            return case.partition("/")[0] in played

        return tuple(filter(is_fixed, sorted(self.known or {})))

    def cells(self) -> tuple[Cell, ...]:
        return banded(
            Cell(length, symbols, count, count * failed)
            for ((length, symbols), failed), count in self.shapes.items()
        )
