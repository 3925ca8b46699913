"""Collects what `verify` finds in all its files, and has the verdict decided from its ledger."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Any

from msgspec.structs import replace

from pegcheck._contracts.base import Contract
from pegcheck._core.bands import banded
from pegcheck._core.case import Case
from pegcheck._core.ledger import Excuse, Excused, Ledger, Right, Wrong
from pegcheck._core.profile import Profile
from pegcheck._core.run import MAX_WRONG_RECORDS, Finding, Pins, Run, Shown, Totals, WrongRecord
from pegcheck._core.verdict import decide
from pegcheck._diagnosis.findings import Diagnosis
from pegcheck._judging.judge import Judge, Judgement
from pegcheck._judging.tally import Example, Tally
from pegcheck._notation.convention import Convention

SUITE = "records"
OUTSIDE_PROFILE = Excused(Excuse.OUTSIDE_PROFILE, "the flags leave such records out")

# A wrong record for the list, and for a finding.
DescribeRecord = Callable[[Judgement], tuple[WrongRecord, Shown | None]]


@dataclass
class Section:
    """The records whose answers have the same members. Faults are named for each section."""

    judge: Judge
    tally: Tally
    shown: dict[tuple[str, str], Shown | None] = field(default_factory=dict)
    has_traits: bool = True  # What failures share is told in the contract's symbols, from them all.


class Audit:
    """The readers observe each row. One that a section's tally counts is entered at the end."""

    def __init__(self, list_all: Callable[[WrongRecord], None] | None) -> None:
        self.ledger = Ledger()
        self.notes: list[str] = []
        self.unchecked: list[str] = []
        self.pins: list[Pins] = []  # Of each table.
        self.suites: defaultdict[str, Totals] = defaultdict(Totals)
        self.findings: list[Finding] = []  # Those that come from no section.
        self._list_all = list_all
        self._sections: dict[tuple[Any, ...], Section] = {}
        self._wrong: list[WrongRecord] = []

    @property
    def wants_each_failure(self) -> bool:
        return bool(self._list_all) or len(self._wrong) < MAX_WRONG_RECORDS

    def section(self, contract: Contract, profile: Profile, either_order: bool = False) -> Section:
        key = (contract.ignored(profile), profile.validation, either_order)
        if key not in self._sections:
            judge = Judge(Convention(contract, either_order=either_order), profile)
            self._sections[key] = Section(judge, Tally(judge))
        return self._sections[key]

    def judge(
        self, section: Section, case: Case, reply: Any, describe: DescribeRecord
    ) -> Judgement:
        example = Example(section.judge.value(case, reply))
        judgement = example.judgement
        section.tally.add(example)
        if judgement.kind:
            group = (judgement.kind, judgement.cause)
            is_smallest = section.tally.groups[group].smallest[0][1] is example
            if is_smallest or self.wants_each_failure:
                record, shown = describe(judgement)
                self.list_wrong(record)
                if is_smallest:
                    section.shown[group] = shown
        return judgement

    def list_wrong(self, record: WrongRecord) -> None:
        if len(self._wrong) < MAX_WRONG_RECORDS:
            self._wrong.append(record)
        if self._list_all:
            self._list_all(record)

    def run(self, blank: Run) -> Run:
        sections = [s for s in self._sections.values() if s.tally.suites()]
        records = sum((section.tally.suites()[SUITE] for section in sections), Totals())
        self.ledger.enter(Right(), records.passed)
        self.ledger.enter(Wrong(), records.failed)
        suites = {name: n for name, n in {SUITE: records, **self.suites}.items() if n.cases}
        profiles = [section.judge.profile for section in sections or self._sections.values()]
        profiles = profiles or [blank.profile]
        if len({profile.counts_only for profile in profiles}) > 1:
            self.unchecked.append("marks, in the records that have none")
        run = replace(
            blank,
            profile=replace(
                blank.profile,
                counts_only=all(profile.counts_only for profile in profiles),
                validation=any(profile.validation for profile in profiles),
            ),
            totals=sum(suites.values(), Totals()),
            suites=suites,
            findings=(*(f for section in sections for f in _findings(section)), *self.findings),
            cells=banded(cell for section in sections for cell in section.tally.cells()),
            wrong_records=tuple(self._wrong),
            notes=_distinct([*self.notes, *blank.notes]),
            unchecked=_distinct(self.unchecked),
            learnt=self.pins[0] if len(set(map(str, self.pins))) == 1 else {},
        )
        return decide(run, self.ledger)


def _findings(section: Section) -> Iterable[Finding]:
    groups = section.tally.groups
    for key in [key for key, group in groups.items() if not group.smallest]:
        del groups[key]  # Ctrl-C came while its first failure was being added.
    if not section.has_traits:
        section.tally.passes.clear()
    for finding in Diagnosis(section.judge, section.tally, None, probe=False).findings():
        yield replace(
            finding,
            shown=section.shown.get((finding.kind, finding.cause)),
            order_unknown=section.judge.convention.either_order,
        )


def _distinct(texts: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(filter(None, texts)))
