"""Takes each reply from the adapter to the judge, its judgement to the tally, and the tally's
counts to `decide`.
"""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial

from msgspec.structs import replace

from pegcheck._core.case import Case, Document
from pegcheck._core.observation import RawReply
from pegcheck._core.progress import Progress
from pegcheck._core.run import Fairness, Games, Kind, Run, Table, Totals
from pegcheck._core.verdict import decide, ledger_of
from pegcheck._diagnosis.findings import Diagnosis
from pegcheck._diagnosis.hints import hints, repeats_allowed
from pegcheck._judging.judge import Judge, Judgement
from pegcheck._judging.tally import Example, Tally
from pegcheck._targets.adapter import Adapter, Budget, Lines

LONGEST_SEQUENCE = 20_000


class Session:
    """Its `helper` makes cases and judges replies, in order, while the target is at work."""

    def __init__(
        self,
        adapter: Adapter,
        judge: Judge,
        known: Mapping[str, Kind] | None,
        budget: Budget,
        progress: Progress,
        fail_fast: bool,
    ) -> None:
        self.adapter = adapter
        self.judge = judge
        self.tally = Tally(judge, known)
        self.progress = progress
        self.profile = judge.profile
        self.suite = ""
        self.games: list[Games] = []
        self.tables: list[Table] = []
        self.fairness: list[Fairness] = []
        self.unchecked: list[str] = []
        self.notes: list[str] = []
        self.gaps: list[str] = []  # Why right replies would be too little for a pass.
        self.doubt = ""  # Why its failures may be no fault.
        self.observed = 0  # Replies to cases, counted as they come and before they are judged.
        self.left_out = 0  # Cases that the convention could not carry.
        self.budget = budget
        self.restarts = adapter.restarts
        self.helper = ThreadPoolExecutor(1)
        self._judging: Future[None] | None = None
        self._fail_fast = fail_fast
        self._answers: dict[bytes, Document | None] = {}  # So that no live suite asks twice.

    @property
    def halted(self) -> bool:
        """Whether Ctrl-C or --fail-fast has ended the sending of cases."""
        if self._fail_fast:
            self.catch_up()
        return self.adapter.stop.requested or (self._fail_fast and bool(self.tally.groups))

    def judge_later(self, work: Callable[[], None]) -> None:
        previous, self._judging = self._judging, self.helper.submit(work)
        if previous:  # So that replies do not pile up.
            previous.result()

    def catch_up(self) -> None:
        """Call this before reading the tally, or adding to it."""
        if self._judging:
            self._judging.result()

    def close(self) -> None:
        self.helper.shutdown(wait=False, cancel_futures=True)

    def begin(self, suite: str) -> None:
        self.suite = suite
        self.progress.begin(suite)

    def send(self, lines: Lines) -> list[RawReply]:
        """For each input, the bytes that the target answered with, unread, or how it failed to."""
        if self.halted:
            return [None] * len(lines)
        done = self.progress.done
        replies = self.adapter.send(lines, self.budget)
        self.observed += len(replies) - replies.count(None)
        self.progress.done = done + len(lines)  # Replies to a batch that was split came twice.
        return replies

    def run(self, cases: Sequence[Case]) -> None:
        step = min(self.adapter.batch, 2**16)
        for start in range(0, len(cases), step):
            batch = cases[start : start + step]
            lines = [self.judge.convention.line(case) for case in batch]
            self.judge_later(partial(self._record_all, batch, self.send(lines), lines))

    def _record_all(self, cases: Sequence[Case], replies: list[RawReply], lines: Lines) -> None:
        for index, case in enumerate(cases):
            judgement = self.record(lines, index, case, replies[index])
            if judgement and self.judge.contract.live_suites:
                self._answers[case.line] = judgement.actual if judgement.answered else None

    def record(self, lines: Lines, index: int, case: Case, reply: RawReply) -> Judgement | None:
        if reply is None:
            self.tally.skip(case)
            return None
        judgement = self.judge.reply(case, reply)
        earliest = max(0, index - LONGEST_SEQUENCE)
        self.tally.add(Example(judgement, reply, lambda: lines[earliest:index]))
        return judgement

    def ask(self, inputs: Sequence[Document]) -> list[Document | None]:
        cases = [self._case(document) for document in inputs]
        self.run([case for case in cases if case.line not in self._answers])
        self.catch_up()
        return [self._answers.get(case.line) for case in cases]

    def expect(self, draws: int) -> None:
        self.progress.total += draws

    def draw(self, document: Document, times: int) -> list[Document]:
        case = self._case(document)
        line, answers = self.judge.convention.line(case), []
        for start in range(0, times, self.adapter.batch):
            replies = self.send([line] * min(self.adapter.batch, times - start))
            passed = {}
            for reply, count in Counter(replies).items():
                if reply and not (judgement := self.judge.reply(case, reply)).kind:
                    passed[reply] = judgement.actual
                else:
                    for _ in range(count):
                        self.record([], 0, case, reply)
            answers += [passed[reply] for reply in replies if reply in passed]
        self.tally.add_alike(self.suite, self.judge.contract.shape(document), len(answers))
        return answers

    def conclude(self, document: Document, check: str, problem: str | None) -> None:
        name = f"{self._case(document).id}-{check}"
        case = Case(self.judge.contract.name, self.suite, document, name=name)
        self.observed += 1
        kind: Kind | None = "wrong-answer" if problem else None
        self.tally.add(Example(Judgement(case, kind, None, check, problem or "")))

    def decided(self, blank: Run) -> Run:
        """`blank` holds what was known before the first case, and the error if there was one."""
        adapter, judge, tally = self.adapter, self.judge, self.tally
        try:
            findings = Diagnosis(
                judge, tally, adapter, probe=not (blank.error or self.doubt)
            ).findings()
        except KeyboardInterrupt:
            adapter.stop.request()
            findings = Diagnosis(judge, tally, adapter, probe=False).findings()
        suites, notes = tally.suites(), [*self.notes, *adapter.notes]
        totals = sum(suites.values(), Totals())
        if self.left_out:
            notes.append(
                f"Left out {self.left_out:,} cases whose defect or spelling would not survive the"
                " mapping to the target's input."
            )
        if totals.not_run and not (self.halted or blank.error):
            notes.append("The target broke down too badly to go on, so some cases were not run.")
        if findings and not judge.contract.one_answer:
            notes.append(
                f"Shrinking has no meaning for {blank.contract}: failures are shown as found."
            )
        run = replace(
            blank,
            totals=totals,
            suites=suites,
            findings=findings,
            golden=tally.golden,
            cells=tally.cells(),
            suspects=tally.faults.matching() if blank.shard else (),
            refuses_repeats=bool(repeats_allowed(tally)),
            fixed=tally.fixed(finished=not (blank.error or adapter.stop.requested)),
            hints=hints(judge, tally, findings) if findings else (),
            games=tuple(self.games),
            tables=tuple(self.tables),
            fairness=tuple(self.fairness),
            unchecked=tuple(self.unchecked),
            notes=tuple(dict.fromkeys(notes)),
            interrupted=adapter.stop.requested,
        )
        ledger = ledger_of(totals, self.observed)
        ledger.doubt = self.doubt
        for gap in self.gaps:
            ledger.lacks(gap)
        if not (totals.cases or run.shard):
            ledger.lacks("no case was selected, so nothing was checked")
        return decide(run, ledger)

    def _case(self, document: Document) -> Case:
        return Case(self.judge.contract.name, self.suite, document)
