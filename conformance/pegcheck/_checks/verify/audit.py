"""Collects what `verify` finds in all its files, and sums it up as a `Run`."""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from enum import Enum
from typing import Any

from msgspec.structs import replace

from pegcheck._contracts.base import Contract
from pegcheck._core.bands import banded
from pegcheck._core.case import Case
from pegcheck._core.profile import Profile
from pegcheck._core.run import MAX_WRONG_RECORDS, Finding, Run, Shown, Totals, WrongRecord
from pegcheck._core.text import plural
from pegcheck._diagnosis.findings import Diagnosis
from pegcheck._judging.judge import Judge, Judgement
from pegcheck._judging.tally import Example, Tally
from pegcheck._notation.convention import Convention

SUITE = "records"
_PROBLEMS_SHOWN = 5


class Skipped(Enum):
    """Why a record that does not stand in the way of a pass was not judged."""

    OUTSIDE = "Records left out because they are outside the profile"
    REFUSED = "Refused guesses, which were skipped"
    NO_GUESS = "Rows with neither a guess nor a reply, which were skipped"
    OTHER_TABLE = "Tables of something else, which were skipped"


@dataclass(frozen=True)
class Entry:
    """A wrong record, for the list and for a finding."""

    record: WrongRecord
    shown: Shown | None = None


@dataclass
class Section:
    """The records whose answers have the same members. Faults are named for each section."""

    judge: Judge
    tally: Tally
    shown: dict[tuple[str, str], Shown | None] = field(default_factory=dict)
    has_traits: bool = True  # What failures share is told in the contract's symbols, from them all.


class Audit:
    def __init__(self, list_all: Callable[[WrongRecord], None] | None) -> None:
        self.notes: list[str] = []
        self.unchecked: list[str] = []
        self.games = Totals()  # Games whose secret is hidden.
        self.game_findings: list[Finding] = []
        self.skipped: Counter[Skipped] = Counter()
        self.seen = 0
        self._list_all = list_all
        self._sections: dict[tuple[Any, ...], Section] = {}
        self._wrong: list[WrongRecord] = []
        self._problems: list[str] = []
        self._unjudged = 0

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
        self, section: Section, case: Case, reply: Any, describe: Callable[[Judgement], Entry]
    ) -> Judgement:
        example = Example(section.judge.value(case, reply))
        judgement = example.judgement
        section.tally.add(example)
        if judgement.kind:
            group = (judgement.kind, judgement.cause)
            is_smallest = section.tally.groups[group].smallest[0][1] is example
            if is_smallest or self.wants_each_failure:
                entry = describe(judgement)
                self.list_wrong(entry.record)
                if is_smallest:
                    section.shown[group] = entry.shown
        return judgement

    def list_wrong(self, record: WrongRecord) -> None:
        if len(self._wrong) < MAX_WRONG_RECORDS:
            self._wrong.append(record)
        if self._list_all:
            self._list_all(record)

    def cannot_judge(self, problem: str, records: int = 1) -> None:
        """After this, the verdict is never a pass. `problem` begins with the place."""
        self._unjudged += records
        if problem and len(self._problems) < _PROBLEMS_SHOWN and problem not in self._problems:
            self._problems.append(problem)

    def run(self, blank: Run) -> Run:
        sections = [s for s in self._sections.values() if s.tally.suites()]
        records = sum((section.tally.suites()[SUITE] for section in sections), Totals())
        suites = {name: n for name, n in ((SUITE, records), ("games", self.games)) if n.cases}
        totals = records + self.games
        findings = [finding for section in sections for finding in _findings(section)]
        counted = [f"{reason.value}: {count:,}." for reason, count in self.skipped.items()]
        profiles = [section.judge.profile for section in sections or self._sections.values()]
        profiles = profiles or [blank.profile]
        run = replace(
            blank,
            profile=replace(
                blank.profile,
                counts_only=all(profile.counts_only for profile in profiles),
                validation=any(profile.validation for profile in profiles),
            ),
            totals=totals,
            suites=suites,
            findings=(*findings, *self.game_findings),
            cells=banded(cell for section in sections for cell in section.tally.cells()),
            wrong_records=tuple(self._wrong),
            notes=_distinct([*self.notes, *counted, *blank.notes]),
            unchecked=_distinct(self.unchecked),
        )
        if len({profile.counts_only for profile in profiles}) > 1:
            run = replace(run, unchecked=(*run.unchecked, "marks, in the records that have none"))
        return self._with_verdict(run)

    def _with_verdict(self, run: Run) -> Run:
        """A wrong record is wrong whatever else could not be judged."""
        problems = list(self._problems)
        if self._unjudged > len(problems) or (self._unjudged and run.totals.cases):
            problems.append(f"{plural(self._unjudged, 'record')} could not be judged.")
        if run.totals.failed and not run.interrupted:
            return replace(run, verdict="fail", notes=(*run.notes, *problems))
        if not (problems or run.totals.cases or run.interrupted):
            problems = ["no record was judged, so nothing was checked"]
        verdict = "error" if problems or run.interrupted else "pass"
        return replace(run, verdict=verdict, error="\n".join(problems) or None)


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
