"""What every report says of a run, in the same words."""

import re
import shlex
from collections.abc import Iterator, Sequence

from pegcheck._contracts import contract_named
from pegcheck._contracts.profiles import describe
from pegcheck._core.run import Finding, Run, Totals
from pegcheck._core.text import clip, plural, safe

_LONGEST_COMMAND = 4000
_IDS_SHOWN = 10


def first_few(words: Sequence[str], shown: int, total: int) -> str:
    listed = words[:shown]
    return ", ".join([*listed, "..."] if total > len(listed) else listed)


def title(run: Run) -> str:
    return f"{run.name} ({run.target})" if run.name else run.target


def short_title(run: Run) -> str:
    return clip(run.name or run.target, 80)


def scope(run: Run) -> str:
    """The profile in words; empty for the whole contract."""
    return describe(contract_named(run.contract), run.profile)


def profile(run: Run) -> str:
    return scope(run) or "the whole contract"


def selection(run: Run) -> str:
    """The part of the cases that was run; empty for all."""
    parts = [*run.selection, *([f"shard {run.shard[0]}/{run.shard[1]}"] if run.shard else [])]
    text = ", ".join(parts).replace(", --", " --")
    says_only = any(chosen.partition(" ")[0] == "--only" for chosen in run.selection)
    return text and (f"on {text}" if says_only else f"on {text} only")


def badge(run: Run) -> str:
    return "INTERRUPTED" if run.interrupted else run.verdict.upper()


def outcome(totals: Totals) -> str:
    """A word for a suite."""
    if totals.failed or totals.not_run:
        return "FAIL" if totals.failed else "cut"
    return "known" if totals.known else "ok"


def overall(runs: Sequence[Run]) -> str:
    return f"{sum(not run.exit_status for run in runs):,} of {plural(len(runs), 'target')} passed"


def counts(totals: Totals) -> str:
    parts = {"passed": totals.passed, "failed": totals.failed, "known": totals.known}
    parts["not run"] = totals.not_run
    return ", ".join(f"{count:,} {word}" for word, count in parts.items() if count) or "no cases"


def conclusion(run: Run) -> str:
    """The closing sentence. It never claims more than was checked."""
    totals, claimed, whole = run.totals, run.profile, contract_named(run.contract)
    if limits := scope(run):
        narrower = (claimed.length, claimed.symbols) != (whole.length, whole.symbols)
        counts_first = claimed.counts_only and claimed.repeats == "both"
        limits = f" for {limits}" if narrower or counts_first else f" with {limits}"
    only = f", {selection(run)}" if selection(run) else ""
    if run.verdict == "error":
        done = f": {counts(totals)}" if totals.cases else ""
        return f"{'stopped before the end' if run.interrupted else 'could not be checked'}{done}"
    if run.verdict == "pass" and totals.known:
        claim = f"no new failures{limits}{only}, but {plural(totals.known, 'known one')}"
    elif run.verdict == "pass":
        claim = f"no failures{limits}{only}" if only else f"conforms{limits}"
        if run.exhaustive and not run.shard:
            proved = "pair" if "exhaustive" in run.suites else "pattern"
            claim += f", exhaustively (every {proved})"
    elif totals.failed:
        claim = f"does not conform{limits}{only}"
    elif run.fixed:
        claim = f"the baseline is out of date{limits}{only}"
    else:
        claim = f"could not be checked in full{limits}{only}"
    if run.exhaustive and run.verdict == "fail" and not (totals.not_run or run.shard):
        claim += ", in an exhaustive run"
    return f"{claim}: {counts(totals)}"


def heading(finding: Finding) -> str:
    return ": ".join(filter(None, [extent(finding), culprit(finding)]))


def extent(finding: Finding) -> str:
    return f"{finding.kind} in {plural(finding.count, 'case')}"


def culprit(finding: Finding) -> str:
    """The faults that fit, or else the rule that was broken. A bad reply's detail says more."""
    return " or ".join(finding.faults) or ("" if finding.kind == "bad-reply" else finding.cause)


def culprits(run: Run) -> str:
    """A run's findings in a few words."""
    names = list(dict.fromkeys(" or ".join(f.faults) or f.kind for f in run.findings))
    return clip(", ".join(names), 120)


def explanation(run: Run, finding: Finding) -> Iterator[tuple[str, str]]:
    """Labelled sentences on the cause: from the catalogue, or what the failures share."""
    faults = [f for f in contract_named(run.contract).faults if f.name in finding.faults]
    for fault in faults[:3]:
        yield "cause", f"{fault.name}: {fault.cause}" if len(faults) > 1 else fault.cause
    for fix in dict.fromkeys(fault.fix for fault in faults[:3]):
        yield "fix", fix
    if finding.shared and not finding.faults:
        yield "seen", ", and ".join(finding.shared)
    if finding.detail:
        yield "detail", finding.detail
    if finding.case_ids:
        shown = 3 if len("".join(finding.case_ids[:3])) < 80 else 2
        yield "cases", first_few(finding.case_ids, shown, finding.count)


def command(finding: Finding) -> str:
    """The command that reproduces a finding, or where to get one that is too long to show."""
    if command_fits(finding):
        return finding.reproduce
    text = "# Too long to show: see reproduce in the --json report"
    if finding.case_ids and not finding.sequence:
        text += f", or add --only {shlex.quote(finding.case_ids[0])}"
    return text


def command_fits(finding: Finding) -> bool:
    return len(finding.reproduce) <= _LONGEST_COMMAND


def remarks(run: Run) -> list[str]:
    """What a reader must know to weigh the verdict."""
    lines = list(run.notes)
    if run.fixed:
        ids = first_few(run.fixed, _IDS_SHOWN, len(run.fixed))
        lines.append(
            f"Known failures that now pass ({len(run.fixed):,}): {ids}."
            " Record that with --update-baseline."
        )
    return lines


def stderr_tail(finding: Finding, count: int = 6) -> list[str]:
    """Node and Java put the message above the stack, so only its top frame is kept."""
    text = re.sub(r"(?m)^([ \t]+at .*\n)(?:[ \t]+at .*\n?)+", r"\1", finding.stderr)
    lines = [line.expandtabs(4) for line in text.splitlines() if line.strip()]
    return [safe(clip(line, 200)) for line in lines[-count:]]
