"""Asks the target again, to find a failure's smallest input or shortest sequence."""

import time
from collections.abc import Iterable, Sequence

from pegcheck._core.case import Case
from pegcheck._core.errors import TargetError
from pegcheck._core.observation import RawReply
from pegcheck._judging.judge import Judge, Judgement
from pegcheck._judging.tally import Example, FailureGroup, Tally
from pegcheck._targets.adapter import Adapter, Budget
from pegcheck_oracle._rules import is_valid

_ROUND = 2048


class Shrinker:
    """All its questions end by `deadline`. Ctrl-C, or a target that is gone, ends them early."""

    def __init__(self, adapter: Adapter, judge: Judge, tally: Tally, deadline: float) -> None:
        self._adapter = adapter
        self._judge = judge
        self._tally = tally
        self._deadline = deadline

    @property
    def _late(self) -> bool:
        return self._adapter.stop.requested or time.monotonic() > self._deadline

    def alone(self, case: Case) -> Example | None:
        """The case's outcome with nothing before it, or `None` if time ran out."""
        return self._ask([case])[0]

    def _ask(self, cases: Sequence[Case]) -> list[Example | None]:
        # Candidates come smallest first, so the first that breaks the target is all we need.
        replies = self._send([self._judge.convention.line(case) for case in cases], breaks=1)
        return [
            None if reply is None else Example(self._judge.reply(case, reply), reply)
            for case, reply in zip(cases, replies, strict=True)
        ]

    def _send(self, lines: list[bytes], breaks: int) -> list[RawReply]:
        budget = Budget(breaks, deadline=self._deadline, in_order=True)
        try:
            return [None] * len(lines) if self._late else self._adapter.send(lines, budget)
        except TargetError:  # What it has answered is still to be reported.
            self._deadline = 0
            return [None] * len(lines)

    def tell_faults_apart(self, cases: Iterable[Case]) -> bool:
        """Ask what the matching faults answer differently. False if that could not be finished."""
        faults = self._tally.faults
        for case in cases:
            if len(faults.matching()) < 2:
                break
            if self._late:
                return False
            if case.valid and faults.tells_apart(case.input):
                example = self.alone(case)
                if not (example and example.judgement.answered):
                    return False
                faults.observe(case.input, example.judgement.actual)
        return True

    def shrink(self, best: Example, group: FailureGroup) -> tuple[Example, bool]:
        """The smallest input found that fails alike and alone, and whether the search ended."""
        tried: set[bytes] = set()
        waiting, hits = self._candidates(best.judgement.case, tried), list[Example]()
        while (waiting or hits) and not self._late:
            hit = hits.pop(0) if hits else None
            cases = self._candidates(hit.judgement.case, tried) if hit else waiting
            # A crash or a hang was already isolated. Any other failure may be leaked state, so
            # it leads the next batch, where nothing comes before it.
            lead = [hit.judgement.case] if hit and isinstance(hit.reply, bytes) else []
            asked = self._ask([*lead, *cases][: min(self._adapter.batch, _ROUND)])
            if lead and not ((again := asked.pop(0)) and _alike(again.judgement, best.judgement)):
                continue
            if not (hit or any(asked)):
                break
            best, answers = hit or best, list(filter(None, asked))
            tried.update(example.judgement.case.line for example in answers)
            hits = [example for example in answers if self._learn(example.judgement, best, group)]
            hits = hits[:3] + hits[3:][-1:]
            waiting = [case for case in cases if case.line not in tried]
        return best, not (waiting or hits)

    def _learn(self, judgement: Judgement, best: Example, group: FailureGroup) -> bool:
        """Whether it fails like `best`. The answer helps to name the fault, but is not counted."""
        document = judgement.case.input
        if judgement.answered:
            self._tally.faults.observe(document, judgement.actual)
        if not judgement.kind:
            self._tally.passes.append(document)
        if hit := _alike(judgement, best.judgement):
            self._tally.describe(group, judgement)
        return hit

    def _candidates(self, case: Case, tried: set[bytes]) -> list[Case]:
        contract, profile = self._judge.contract, self._judge.profile
        limit, found = contract.size(case.input), {}
        for document in contract.smaller(case.input, profile):
            if (size := contract.size(document)) < limit and contract.admits(profile, document):
                candidate = Case(contract.name, case.suite, document)
                if candidate.line not in tried:
                    found[candidate.line] = (size, candidate)
        ordered = (candidate for _, candidate in sorted(found.values(), key=lambda e: e[0]))
        return [candidate for candidate in ordered if is_valid(contract.name, candidate.input)]

    def sequence(self, case: Case, before: list[bytes]) -> list[bytes] | None:
        """The fewest earlier lines found that make the case fail; `None` if even all do not."""
        size = 1
        while not self._fails_after(before[-size:], case):
            if size >= len(before) or self._late:
                return None
            size *= 2
        before = before[-size:]
        while len(before) > 1 and size > 1 and not self._late:
            size, start = (min(size, len(before)) + 1) // 2, 0
            while start < len(before) and not self._late:
                shorter = before[:start] + before[start + size :]
                if shorter and self._fails_after(shorter, case):
                    before = shorter
                else:
                    start += size
        return before

    def _fails_after(self, before: list[bytes], case: Case) -> bool:
        reply = self._send([*before, self._judge.convention.line(case)], breaks=0)[-1]
        # With no budget to split it, a batch that breaks the target comes back not run.
        return not self._late if reply is None else bool(self._judge.reply(case, reply).kind)


def _alike(one: Judgement, other: Judgement) -> bool:
    return (one.kind, one.cause) == (other.kind, other.cause)
