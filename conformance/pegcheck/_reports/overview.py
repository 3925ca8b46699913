"""Sorts many targets by their verdicts and by the faults that they share."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from pegcheck._core.run import Finding, Run
from pegcheck._core.text import clip
from pegcheck._reports import coverage, explanation, wording


@dataclass(frozen=True)
class SharedFault:
    """A catalogued fault, or several that fit equally, and the indexes of the runs that have it."""

    name: str
    cause: str
    runs: list[int]


@dataclass(frozen=True)
class Overview:
    """Each list of numbers holds indexes of runs."""

    passed: list[int]
    passed_refusing: list[int]  # Passed on the codes that repeat no symbol, and refused the rest.
    refusing: list[int]  # Failed only for refusing repeated symbols.
    failed: list[int]
    errors: list[int]
    faults: list[SharedFault]
    unnamed: list[int]  # Failed with no catalogued fault. They may have nothing in common.
    profile: str  # The contract and profile of more than half the runs that were checked, if any.
    one_profile: bool  # Whether all of those have it.
    not_checked: list[str]  # What all of those leave out.

    def has_own_profile(self, run: Run) -> bool:
        return _profile(run) != self.profile and bool(run.totals.cases)


def overview(runs: Sequence[Run]) -> Overview:
    passed, failed, errors = (
        [index for index, run in enumerate(runs) if run.verdict == verdict]
        for verdict in ("pass", "fail", "error")
    )
    wrong = [index for index in failed if not runs[index].refuses_repeats]
    checked = [run for run in runs if run.totals.cases] or runs
    ((profile, count),) = Counter(map(_profile, checked)).most_common(1)
    return Overview(
        passed=[index for index in passed if not runs[index].refuses_repeats],
        passed_refusing=[index for index in passed if runs[index].refuses_repeats],
        refusing=[index for index in failed if runs[index].refuses_repeats],
        failed=wrong,
        errors=errors,
        faults=_faults(runs),
        unnamed=[index for index in wrong if not any(f.faults for f in runs[index].findings)],
        profile=profile if 2 * count > len(checked) else "",
        one_profile=count == len(checked),
        not_checked=_left_out_by_all(checked),
    )


def _profile(run: Run) -> str:
    return f"{run.contract}: {wording.profile(run)}"


def summary(run: Run, with_profile: bool = True) -> str:
    """One run in a line. It has no counts, since the share of cases passed is no grade."""
    if run.verdict == "error":
        first_sentence = re.split(r"\n|\. (?=[A-Z])", (run.error or "").strip())[0]
        return clip(first_sentence, 200) or wording.claim(run)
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


def _faults(runs: Sequence[Run]) -> list[SharedFault]:
    faults: dict[str, SharedFault] = {}
    for index, run in enumerate(runs):
        for name, finding in {wording.fault_names(f): f for f in run.findings if f.faults}.items():
            cause = " ".join(explanation.causes(run, finding))
            faults.setdefault(name, SharedFault(name, cause, [])).runs.append(index)
    return sorted(faults.values(), key=lambda fault: -len(fault.runs))


def _left_out_by_all(runs: Sequence[Run]) -> list[str]:
    """That a pass rests on a sample is said too, although only the passes say it."""
    lists = [coverage.left_out(run) for run in runs]
    common = [phrase for phrase in lists[0] if all(phrase in other for other in lists)]
    if any(coverage.outside_sample(run) for run in runs):
        common.append("inputs outside the sample that a pass rests on")
    return common
