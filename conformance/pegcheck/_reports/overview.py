"""Sorts many targets by their verdicts and by the faults that they share."""

from collections import Counter
from collections.abc import Iterator, Sequence

from msgspec import Struct

from pegcheck._core.run import Finding, Run
from pegcheck._core.text import clip
from pegcheck._reports import coverage, wording
from pegcheck._reports.explanation import Explanation

_ALIKE = "They fail equally often, first on the same cases, and answer the smallest alike."
_UNLIKE = "No catalogued fault fits. They may have nothing in common."


class SharedFault(Struct, frozen=True):
    """What some targets have in common, and the indexes of their runs."""

    name: str
    cause: str
    runs: list[int]


class Overview:
    """Each list of numbers holds indexes of runs."""

    def __init__(self, runs: Sequence[Run]) -> None:
        def having(verdict: str, refuses_repeats: bool = False) -> list[int]:
            kinds = ((run.verdict, run.refuses_repeats and run.verdict != "error") for run in runs)
            return [index for index, kind in enumerate(kinds) if kind == (verdict, refuses_repeats)]

        self.passed, self.passed_refusing = having("pass"), having("pass", refuses_repeats=True)
        self.failed, self.refusing = having("fail"), having("fail", refuses_repeats=True)
        self.errors = having("error")
        self.faults = [*_catalogued(runs), *_uncatalogued(runs, self.failed)]
        checked = [run for run in runs if run.totals.cases] or runs
        ((commonest, count),) = Counter(map(_profile, checked)).most_common(1)
        self.profile = commonest if 2 * count > len(checked) else ""
        self.one_profile = count == len(checked)
        self.not_checked = _left_out_by_all(checked)

    def has_own_profile(self, run: Run) -> bool:
        return _profile(run) != self.profile and bool(run.totals.cases)


def _profile(run: Run) -> str:
    return f"{run.contract}: {wording.profile(run)}"


def summary(run: Run, with_profile: bool = True) -> str:
    """One run in a line. It has no counts, since the share of cases passed is no grade."""
    if run.verdict == "error":
        return wording.reason(run) or wording.claim(run)
    if run.refuses_repeats:
        return wording.REFUSES_REPEATS
    if run.verdict == "pass" or not run.findings:
        return wording.claim(run, with_profile)
    return clip("; ".join(dict.fromkeys(map(_in_brief, run.findings))), 200)


def _in_brief(finding: Finding) -> str:
    if finding.faults:
        return wording.fault_names(finding)
    symptom = finding.advice.symptom if finding.advice else ""
    return wording.KINDS[finding.kind] + (f": {symptom.rstrip('.')}" if symptom else "")


def _catalogued(runs: Sequence[Run]) -> list[SharedFault]:
    faults: dict[str, SharedFault] = {}
    for index, run in enumerate(runs):
        for name, finding in {wording.fault_names(f): f for f in run.findings if f.faults}.items():
            cause = " ".join(Explanation(run, finding).causes)
            faults.setdefault(name, SharedFault(name, cause, [])).runs.append(index)
    return sorted(faults.values(), key=lambda fault: -len(fault.runs))


def _uncatalogued(runs: Sequence[Run], failed: list[int]) -> Iterator[SharedFault]:
    """Those that give the same wrong answers, in groups, and then all the others."""
    alike: dict[object, list[int]] = {}
    for index in failed:
        if not any(finding.faults for finding in runs[index].findings):
            alike.setdefault(_wrong_answers(runs[index]) or index, []).append(index)
    groups = sorted((who for who in alike.values() if len(who) > 1), key=len, reverse=True)
    for number, who in enumerate(groups, 1):
        cause = " ".join(Explanation(runs[who[0]], runs[who[0]].findings[0]).what_is_wrong)
        name = "the same wrong answers" + (f", group {number}" if len(groups) > 1 else "")
        yield SharedFault(name, f"{cause} {_ALIKE}", who)
    if others := [who[0] for who in alike.values() if len(who) == 1]:
        yield SharedFault("each wrong in its own way", _UNLIKE, others)


def _wrong_answers(run: Run) -> tuple[str, ...]:
    """In the contract's notation, so that the targets' own symbols make no difference."""
    return tuple(
        repr((finding.count, finding.case_ids, finding.input, finding.actual))
        for finding in run.findings
        if finding.kind == "wrong-answer" and finding.actual is not None
    )


def _left_out_by_all(runs: Sequence[Run]) -> list[str]:
    """That a pass rests on a sample is said too, although only the passes say it."""
    lists = [coverage.left_out(run) for run in runs]
    common = [phrase for phrase in lists[0] if all(phrase in other for other in lists)]
    if any(coverage.outside_sample(run) for run in runs):
        common.append("inputs outside the sample that a pass rests on")
    return common
