"""Reads run files back, and merges the shards of a run."""

from collections import Counter, defaultdict
from collections.abc import Sequence

import msgspec
from msgspec.structs import replace

from pegcheck._core import jsontext
from pegcheck._core.bands import banded
from pegcheck._core.case import CASES_NAMED
from pegcheck._core.errors import UsageError
from pegcheck._core.ledger import Ledger
from pegcheck._core.run import Finding, Run, Totals
from pegcheck._core.verdict import decide, ledger_of
from pegcheck._files.text import read_document

# What the shards of one run have in common.
_IDENTITY = ("target", "contract", "profile", "seed", "suites_version", "selection", "exhaustive")


def runs_by_file(paths: Sequence[str]) -> list[tuple[str, Run]]:
    """Each run with its file, with the shards of each target merged into one."""
    groups: defaultdict[object, list[tuple[str, Run]]] = defaultdict(list)
    for path in paths:
        try:
            runs = msgspec.convert(read_document(path, "run")["runs"], list[Run])
        except msgspec.ValidationError as problem:
            raise UsageError(f"{path} is not a run file: {problem}") from None
        for run in map(_with_ledger, runs):
            groups[(run.name or run.target) if run.shard else len(groups)].append((path, run))
    return [(g[0][0], _merged(g)) if g[0][1].shard else g[0] for g in groups.values()]


def _with_ledger(run: Run) -> Run:
    """A file need not hold a ledger. A pass is decided again, so that the counts bear it out."""
    ledger = run.ledger if run.version else ledger_of(run.totals)
    if run.verdict == "pass":
        return decide(run, ledger_of(run.totals) if run.totals.failed else ledger)
    return replace(run, ledger=ledger)


def _merged(shards: list[tuple[str, Run]]) -> Run:
    _check_complete(shards)
    runs = sorted((run for _, run in shards), key=lambda run: run.shard or (0, 0))
    suspects = [name for name in runs[0].suspects if all(name in run.suspects for run in runs)]
    suites: defaultdict[str, Totals] = defaultdict(Totals)
    findings: defaultdict[tuple[str, str], list[Finding]] = defaultdict(list)
    for run in runs:
        for name, totals in run.suites.items():
            suites[name] += totals
        for finding in run.findings:
            findings[finding.kind, finding.cause].append(finding)
    merged = replace(
        runs[0],
        shard=None,
        suspects=(),
        totals=sum((run.totals for run in runs), Totals()),
        suites=dict(suites),
        findings=tuple(_joined(alike, tuple(suspects)) for alike in findings.values()),
        cells=banded(cell for run in runs for cell in run.cells),
        notes=tuple(dict.fromkeys(note for run in runs for note in run.notes)),
        error=next((run.error for run in runs if run.error), None),
        interrupted=any(run.interrupted for run in runs),
        seconds=round(sum(run.seconds for run in runs), 2),
    )
    return decide(merged, sum((run.ledger for run in runs), Ledger()))


def _check_complete(shards: list[tuple[str, Run]]) -> None:
    first_path, first = shards[0]
    _, count = first.shard or (1, 1)
    for path, run in shards:
        differences = [name for name in _IDENTITY if getattr(run, name) != getattr(first, name)]
        if run.shard and run.shard[1] != count:
            differences.append("number of shards")
        if differences:
            what = differences[0].replace("_", " ")
            raise UsageError(f"{path} is from another run than {first_path}: the {what} differs")
    seen = Counter(run.shard[0] for _, run in shards if run.shard)
    for index, times in seen.items():
        if times > 1 or index > count:
            raise UsageError(f"shard {index}/{count} of {first.target} is doubled or out of range")
    if len(seen) < count:
        missing = next(index for index in range(1, count + 1) if index not in seen)
        raise UsageError(
            f"shard {missing}/{count} of {first.target} is missing ({len(seen)} of {count} given;"
            " the shards of a run have the same target)"
        )


def _joined(alike: list[Finding], suspects: tuple[str, ...]) -> Finding:
    smallest = min(alike, key=lambda f: (len(text := jsontext.encode(f.input)), text))
    return replace(
        smallest,
        count=sum(finding.count for finding in alike),
        faults=suspects if smallest.kind == "wrong-answer" else smallest.faults,
        shared=tuple(s for s in smallest.shared if all(s in finding.shared for finding in alike)),
        case_ids=tuple(case for finding in alike for case in finding.case_ids)[:CASES_NAMED],
    )
