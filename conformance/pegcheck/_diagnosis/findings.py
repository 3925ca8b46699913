"""Turns each group of failures into a finding."""

import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any, get_args

from msgspec.structs import replace

from pegcheck._adapters.base import Adapter, Broken
from pegcheck._contracts.base import Measures
from pegcheck._core import jsontext
from pegcheck._core.errors import TargetError
from pegcheck._core.run import Finding, Kind
from pegcheck._diagnosis.shrinking import Shrinker
from pegcheck._judging.judge import Judge, Judgement
from pegcheck._judging.tally import Example, Group, Tally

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
        findings: list[Finding] = []
        leaks: list[tuple[Example, Group, int]] = []
        groups = sorted(self._tally.groups.items(), key=lambda item: _rank(*item[0]))
        for (kind, _), group in groups:
            examples = group.examples()
            if kind == "order-dependent":
                leaks.append((examples[0], group, group.count))
                continue
            leaked, example, stderr = self._confirm(examples, group)
            if leaked:
                leaks.append((leaked[0], group, len(leaked) if example else group.count))
            if example:
                finding = self._finding(example, group, stderr)
                findings.append(replace(finding, count=group.count - len(leaked)))
        if leaks:
            findings.append(replace(self._leak(*leaks[0][:2]), count=sum(n for *_, n in leaks)))
        return tuple(map(self._named, findings))

    def _prober(self, extra: float = 0) -> Shrinker | None:
        if not (self._adapter and self._probe):
            return None
        self._deadline += extra
        deadline = min(self._deadline, time.monotonic() + SECONDS_EACH + extra)
        return Shrinker(self._adapter, self._judge, self._tally, deadline)

    def _confirm(
        self, examples: list[Example], group: Group
    ) -> tuple[list[Example], Example | None, str]:
        """Those that do not fail alone; then the first that does, shrunk, and its stderr."""
        hangs = examples[0].judgement.kind == "timeout"
        prober = self._prober(self._adapter.settings.timeout if self._adapter and hangs else 0)
        if not (prober and self._adapter):
            return [], examples[0], ""
        for index, example in enumerate(examples):
            stderr = ""
            with suppress(TargetError):
                if not hangs and (again := prober.alone(example.judgement.case)):
                    if again.judgement.kind != example.judgement.kind:
                        continue
                    stderr = self._adapter.stderr
                if self._may_shrink(example.judgement):
                    smallest = prober.shrink(example, group)
                    if stderr and smallest is not example and isinstance(smallest.reply, bytes):
                        stderr = (
                            self._adapter.stderr if prober.alone(smallest.judgement.case) else ""
                        )
                    example = smallest
            return examples[:index], example, stderr
        return examples, None, ""

    def _may_shrink(self, judgement: Judgement) -> bool:
        """Not beside known failures of its kind, into one of which it would shrink."""
        excused = judgement.kind in (self._tally.known or {}).values()
        return judgement.case.valid and judgement.case.input_text is None and not excused

    def _leak(self, example: Example, group: Group) -> Finding:
        reply, case = example.reply, example.judgement.case
        before = list(reply.before) if isinstance(reply, Broken) and reply.before else None
        detail = example.judgement.detail if before else "alone, it does not fail like this"
        shortest = None
        if prober := self._prober():
            with suppress(TargetError):
                shortest = prober.sequence(case, before or example.before())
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
        self, example: Example, group: Group, stderr: str, before: list[bytes] | None = None
    ) -> Finding:
        judgement, reply, adapter = example.judgement, example.reply, self._adapter
        case, convention = judgement.case, self._judge.convention
        line = convention.line(case)
        redact: Callable[[str], str] = adapter.redact if adapter else str
        detail = judgement.detail
        if not convention.plain and isinstance(reply, bytes) and len(line) < 200:
            seen = redact(reply.decode(errors="replace"))[:200]
            detail = "; ".join(
                filter(None, [detail, f"it was sent {line.decode()} and gave {seen}"])
            )
        return Finding(
            kind=judgement.kind or "wrong-answer",
            count=group.count,
            faults=(),
            input=case.input,
            input_text=case.input_text,
            expected=self._expected(example),
            actual=_clipped(_redacted(judgement.actual, redact)),
            cause=judgement.cause,
            detail=redact(detail),
            shared=group.traits.shared(self._passes) if case.valid else (),
            case_ids=tuple(group.case_ids),
            stderr=reply.stderr if isinstance(reply, Broken) else stderr,
            reproduce=adapter.reproduce([*(before or ()), line]) if adapter else "",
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

    def _named(self, finding: Finding) -> Finding:
        """Last of all, so that every answer given while shrinking has been heard."""
        faults = self._judge.contract.faults
        if finding.kind == "wrong-answer":
            fitting = self._tally.faults.matching()
            faults = [f for f in faults if f.name in fitting and finding.cause in f.explains]
        else:
            faults = [
                f
                for f in faults
                if ("accepted-invalid", f.accepts) == (finding.kind, finding.cause)
            ]
        return replace(finding, faults=tuple(fault.name for fault in faults))


def _rank(kind: Kind, cause: str) -> tuple[int, str]:
    """Invalid inputs come last, since they matter least to most authors."""
    last = kind == "accepted-invalid" or cause == "invalid-input"
    return get_args(Kind).index(kind) + 10 * last, cause


def _readable(line: bytes) -> Any:
    try:
        return jsontext.decode(line)
    except jsontext.NotJson:
        return line.decode(errors="replace")


def _redacted(value: Any, redact: Callable[[str], str]) -> Any:
    if isinstance(value, dict):
        return {redact(key): _redacted(member, redact) for key, member in value.items()}
    if isinstance(value, list):
        return [_redacted(item, redact) for item in value]
    return redact(value) if isinstance(value, str) else value


def _clipped(value: Any) -> Any:
    text = jsontext.encode(value)
    if len(text) <= _ACTUAL_BYTES and text.count(b"[") + text.count(b"{") < jsontext.MAX_DEPTH - 8:
        return value
    return (value if isinstance(value, str) else text.decode())[:500] + "..."
