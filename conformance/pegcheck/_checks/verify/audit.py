"""Collects what `verify` finds in all its files, and has the verdict decided from its ledger."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any

from msgspec.structs import replace

from pegcheck._config.records import VerifyConfig
from pegcheck._contracts import contract_named
from pegcheck._contracts.base import Contract
from pegcheck._core.bands import banded
from pegcheck._core.case import Case, Document
from pegcheck._core.ledger import Excuse, Excused, Ledger, Right, Unknown, Wrong
from pegcheck._core.profile import Profile
from pegcheck._core.progress import Progress
from pegcheck._core.run import (
    MAX_WRONG_RECORDS,
    Finding,
    Pins,
    Run,
    Shown,
    ShownReply,
    ShownTurn,
    Totals,
    WrongRecord,
)
from pegcheck._core.verdict import blank_run, decide
from pegcheck._diagnosis.findings import Diagnosis
from pegcheck._judging.judge import Judge, Judgement
from pegcheck._judging.tally import Example, Tally
from pegcheck._notation.convention import Convention
from pegcheck._notation.result import COUNTS, MARKS

SUITE = "records"
CODES = ("secretCode", "guessedCode")
OUTSIDE_PROFILE = Excused(Excuse.OUTSIDE_PROFILE, "the flags leave such records out")


@dataclass
class Section:
    """The records whose answers have the same members. Faults are named for each section."""

    judge: Judge
    tally: Tally
    shown: dict[tuple[str, str], Shown] = field(default_factory=dict)
    has_traits: bool = True  # What failures share is told in the contract's symbols, from them all.

    def findings(self) -> Iterable[Finding]:
        groups = self.tally.groups
        for key in [key for key, group in groups.items() if not group.smallest]:
            del groups[key]  # Ctrl-C came while its first failure was being added.
        if not self.has_traits:
            self.tally.passes.clear()
        for finding in Diagnosis(self.judge, self.tally, None, probe=False).findings():
            shown = self.shown.get((finding.kind, finding.cause))
            yield replace(finding, shown=shown, order_unknown=self.judge.convention.either_order)


class Audit:
    """Each row is observed as it is read. One that a section counts is entered at the end."""

    def __init__(
        self,
        config: VerifyConfig,
        progress: Progress,
        list_all: Callable[[WrongRecord], None] | None,
    ) -> None:
        self.config, self._progress, self._list_all = config, progress, list_all
        self.ledger = Ledger()
        self.notes: list[str] = []
        self.unchecked: list[str] = []
        self.pins: list[Pins] = []  # Of each table.
        self.suites: defaultdict[str, Totals] = defaultdict(Totals)
        self.findings: list[Finding] = []  # Those that come from no section.
        self._contract = config.contract
        self._sections: dict[tuple[Any, ...], Section] = {}
        self._wrong: list[WrongRecord] = []

    @property
    def wants_each_failure(self) -> bool:
        return bool(self._list_all) or len(self._wrong) < MAX_WRONG_RECORDS

    def contract(self, default: str = "feedback") -> Contract:
        """The one of all the files. If it is not stated, the first file decides."""
        self._contract = self._contract or contract_named(default)
        return self._contract

    def observe(self, count: int) -> None:
        self.ledger.observe(count)
        self._progress.advance(count)

    def observe_unreadable(self, problem: str) -> None:
        """Something that may be a record, but cannot be read as one."""
        self.observe(1)
        self.ledger.enter(Unknown(problem))

    def section(self, contract: Contract, profile: Profile, either_order: bool = False) -> Section:
        key = (contract.ignored(profile), profile.validation, either_order)
        if key not in self._sections:
            judge = Judge(Convention(contract, either_order=either_order), profile)
            self._sections[key] = Section(judge, Tally(judge))
        return self._sections[key]

    def judge(
        self,
        section: Section,
        case: Case,
        reply: Any,
        describe: Callable[[Judgement], WrongRecord],
        names: Sequence[object] | None,
    ) -> Judgement:
        """With the `names` of the file's symbols, a finding is shown as the file has it."""
        example = Example(found := section.judge.value(case, reply))
        section.tally.add(example)
        if found.kind:
            group = (found.kind, found.cause)
            is_smallest = section.tally.groups[group].smallest[0][1] is example
            if is_smallest or self.wants_each_failure:
                self.list_wrong(record := describe(found))
                if is_smallest and names and found.answered:
                    section.shown[group] = _shown(record, found, names)
        return found

    def list_wrong(self, record: WrongRecord) -> None:
        if len(self._wrong) < MAX_WRONG_RECORDS:
            self._wrong.append(record)
        if self._list_all:
            self._list_all(record)

    def run(self, target: str, interrupted: bool) -> Run:
        sections = [s for s in self._sections.values() if s.tally.suites()]
        records = sum((section.tally.suites()[SUITE] for section in sections), Totals())
        self.ledger.enter(Right(), records.passed)
        self.ledger.enter(Wrong(), records.failed)
        suites = {name: n for name, n in {SUITE: records, **self.suites}.items() if n.cases}
        contract = self.contract()
        stated = self.config.profile(contract.name)
        profiles = [s.judge.profile for s in sections or self._sections.values()] or [stated]
        if len(counts_only := {profile.counts_only for profile in profiles}) > 1:
            self.unchecked.append("marks, in the records that have none")
        validation = any(profile.validation for profile in profiles)
        profile = replace(stated, counts_only=all(counts_only), validation=validation)
        run = replace(
            blank_run(target, contract.name, profile, partial=True, recorded=True),
            selection=("recorded answers",),
            interrupted=interrupted,
            totals=sum(suites.values(), Totals()),
            suites=suites,
            findings=(*(f for section in sections for f in section.findings()), *self.findings),
            cells=banded(cell for section in sections for cell in section.tally.cells()),
            wrong_records=tuple(self._wrong),
            notes=tuple(dict.fromkeys(filter(None, [*self.notes, contract.caveat]))),
            unchecked=tuple(dict.fromkeys(self.unchecked)),
            learnt=self.pins[0] if len(set(map(str, self.pins))) == 1 else {},
        )
        return decide(run, self.ledger)


def _shown(record: WrongRecord, found: Judgement, names: Sequence[object]) -> Shown:
    secret, guess = (tuple(str(names[s]) for s in found.case.input[code]) for code in CODES)
    right = found.case.output or {}
    has_wrong_marks = found.actual.get(MARKS) not in (None, right[MARKS])

    def reply(text: str, output: Document) -> ShownReply:
        marks = tuple(output[MARKS]) if has_wrong_marks else ()
        counts = output.get(COUNTS[0], marks.count(2)), output.get(COUNTS[1], marks.count(1))
        return ShownReply(text, counts, marks)

    replies = reply(record.actual, found.actual), reply(record.expected, right)
    return Shown((ShownTurn(guess, *replies, place=record.place, id=record.id),), secret)
