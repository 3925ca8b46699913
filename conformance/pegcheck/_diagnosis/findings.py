"""Turns each group of failures into a finding."""

import re
import time
from collections.abc import Callable
from copy import deepcopy
from itertools import chain
from typing import Any, get_args

from msgspec.structs import replace

from pegcheck._cases.suites import shared_cases
from pegcheck._config.selection import Selection
from pegcheck._contracts.base import Measures
from pegcheck._core import jsontext
from pegcheck._core.observation import Broken
from pegcheck._core.run import Finding, Kind
from pegcheck._core.text import with_texts
from pegcheck._diagnosis.advice import advice
from pegcheck._diagnosis.notation import shown
from pegcheck._diagnosis.shrinking import Shrinker
from pegcheck._judging.judge import Judge, Judgement
from pegcheck._judging.tally import Example, FailureGroup, Tally
from pegcheck._targets.adapter import Adapter

SECONDS_EACH, SECONDS_IN_ALL = 10.0, 30.0
_ACTUAL_BYTES = 4096


class Diagnosis:
    """With `probe` false, or with no adapter, the target is asked nothing more."""

    def __init__(self, judge: Judge, tally: Tally, adapter: Adapter | None, probe: bool) -> None:
        self._judge = judge
        self._tally = tally
        self._adapter = adapter
        self._probe = probe and judge.contract.one_answer
        self._deadline = time.monotonic() + SECONDS_IN_ALL
        self._measured: list[Measures] = []

    def findings(self) -> tuple[Finding, ...]:
        found: list[tuple[Finding, FailureGroup]] = []
        leaks: list[tuple[Example, FailureGroup, int]] = []
        groups = sorted(self._tally.groups.items(), key=lambda item: _rank(*item[0]))
        for (kind, _), group in groups:
            examples = group.examples()
            if kind == "order-dependent":
                leaks.append((examples[0], group, group.count))
                continue
            leaked, finding = self._confirm(examples, group)
            if leaked:
                leaks.append((leaked[0], group, len(leaked) if finding else group.count))
            if finding:
                found.append((replace(finding, count=group.count - len(leaked)), group))
        leak = (
            [replace(self._leak(*leaks[0][:2]), count=sum(n for *_, n in leaks))] if leaks else []
        )
        # Naming comes last, since every answer that was given while shrinking counts too.
        searched = any(group.mistakes for _, group in found) and self._tell_faults_apart()
        return (*(self._explained(finding, group, searched) for finding, group in found), *leak)

    def _shrinker(self, extra_seconds: float = 0) -> Shrinker | None:
        if not (self._adapter and self._probe):
            return None
        self._deadline += extra_seconds
        deadline = min(self._deadline, time.monotonic() + SECONDS_EACH + extra_seconds)
        return Shrinker(self._adapter, self._judge, self._tally, deadline)

    def _confirm(
        self, examples: list[Example], group: FailureGroup
    ) -> tuple[list[Example], Finding | None]:
        """The examples that do not fail alone, and a finding from the first that does."""
        hangs = examples[0].judgement.kind == "timeout"
        shrinker = self._shrinker(self._adapter.settings.timeout if self._adapter and hangs else 0)
        if not (shrinker and self._adapter):
            return [], self._finding(examples[0], group, "")
        for index, example in enumerate(examples):
            stderr, is_smallest = "", False
            if not hangs and (again := shrinker.alone(example.judgement.case)):
                if again.judgement.kind != example.judgement.kind:
                    continue
                stderr = self._adapter.stderr
            if self._may_shrink(example.judgement):
                smaller, is_smallest = shrinker.shrink(example, group)
                if stderr and smaller is not example and isinstance(smaller.reply, bytes):
                    stderr = self._adapter.stderr if shrinker.alone(smaller.judgement.case) else ""
                example = smaller
            finding = self._finding(example, group, stderr)
            return examples[:index], replace(finding, smallest=is_smallest)
        return examples, None

    def _tell_faults_apart(self) -> bool:
        """Where several faults fit, ask what would tell them apart. True if nothing more can."""
        contract, profile = self._judge.contract, self._judge.profile
        if len(self._tally.faults.matching()) < 2 or not (shrinker := self._shrinker()):
            return False
        every = Selection(contract.suites)
        suites = (shared_cases(contract, profile, every, name) for name in ("patterns", "random"))
        return shrinker.tell_faults_apart(chain.from_iterable(suites))

    def _may_shrink(self, judgement: Judgement) -> bool:
        """Not if the baseline has failures of its kind: it would shrink into one of those."""
        excused = judgement.kind in (self._tally.known or {}).values()
        return judgement.case.valid and judgement.case.input_text is None and not excused

    def _leak(self, example: Example, group: FailureGroup) -> Finding:
        reply, case = example.reply, example.judgement.case
        before = list(reply.before) if isinstance(reply, Broken) and reply.before else None
        detail = example.judgement.detail if before else "alone, it does not fail like this"
        shortest = None
        if shrinker := self._shrinker():
            shortest = shrinker.sequence(case, before or example.before())
            if shortest is None:
                detail += ", and no sequence made it fail again in time: it may fail at random"
        sequence = shortest or before or []
        return replace(
            self._finding(example, group, "", sequence),
            kind="order-dependent",
            cause="",
            detail=detail,
            shared=(),
            sequence=tuple(map(_readable, sequence)),
        )

    def _finding(
        self, example: Example, group: FailureGroup, stderr: str, before: list[bytes] | None = None
    ) -> Finding:
        judgement, reply, adapter = example.judgement, example.reply, self._adapter
        case, convention = judgement.case, self._judge.convention
        line = convention.line(case)
        redact: Callable[[str], str] = adapter.redact if adapter else str
        detail = judgement.detail
        in_own_notation = shown(example, self._judge, redact) if before is None else None
        is_mapped = not (convention.plain or in_own_notation)
        if is_mapped and isinstance(reply, bytes) and len(line) < 200:
            seen = redact(reply.decode(errors="replace"))[:200]
            detail = f"{detail}; it was sent {line.decode()} and gave {seen}".removeprefix("; ")
        return Finding(
            kind=judgement.kind or "wrong-answer",
            count=group.count,
            faults=(),
            input=deepcopy(case.input),  # The case is kept for later checks.
            input_text=case.input_text,
            expected=deepcopy(self._expected(example)),
            actual=_reportable(judgement.actual, redact),
            cause=judgement.cause,
            detail=redact(detail),
            shared=group.traits.shared(self._passes) if case.valid else (),
            case_ids=tuple(group.case_ids),
            stderr=reply.stderr if isinstance(reply, Broken) else stderr,
            reproduce=adapter.reproduce([*(before or ()), line]) if adapter else "",
            shown=in_own_notation,
            order_unknown=convention.either_order,
        )

    def _expected(self, example: Example) -> Any:
        case, contract = example.judgement.case, self._judge.contract
        if not case.valid:
            return {"error": case.error}
        concluded = example.reply is None and example.judgement.actual is None
        if concluded or not contract.repeatable:
            return None
        return contract.trim(case.output or {}, self._judge.profile)

    @property
    def _passes(self) -> list[Measures]:
        fresh = self._tally.passes[len(self._measured) :]
        self._measured.extend(map(self._judge.contract.measures, fresh))
        return self._measured

    def _explained(self, finding: Finding, group: FailureGroup, searched: bool) -> Finding:
        faults, cause = self._judge.contract.faults, finding.cause
        if finding.kind == "wrong-answer":
            fitting = self._tally.faults.matching()
            names = tuple(f.name for f in faults if f.name in fitting and cause in f.explains)
            finding = replace(finding, faults=names)
        elif finding.kind == "accepted-invalid":
            finding = replace(finding, faults=tuple(f.name for f in faults if f.accepts == cause))
        return replace(finding, advice=advice(finding, group, self._judge, self._tally, searched))


def _rank(kind: Kind, cause: str) -> tuple[int, str]:
    """Invalid inputs come last, since they matter least to most authors."""
    last = kind == "accepted-invalid" or cause == "invalid-input"
    return get_args(Kind).index(kind) + 10 * last, cause


def _readable(line: bytes) -> Any:
    try:
        return jsontext.decode(line)
    except jsontext.NotJson:
        return line.decode(errors="replace")


def _reportable(value: Any, redact: Callable[[str], str]) -> Any:
    """A reply without secrets. It becomes a text if it is too large, or a number holds one."""
    value = with_texts(value, redact)
    text = jsontext.encode(value).decode()
    if len(text) > _ACTUAL_BYTES or text.count("[") + text.count("{") >= jsontext.MAX_DEPTH - 8:
        return redact(value if isinstance(value, str) else text)[:500] + "..."
    has_secret = any(redact(number) != number for number in re.findall("[0-9]+", text))
    return redact(text) if has_secret else value
