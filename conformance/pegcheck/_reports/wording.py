"""What every report says of a run, in the same words."""

import re
from collections.abc import Sequence

from pegcheck._contracts import contract_named
from pegcheck._contracts.profiles import describe
from pegcheck._core.run import Fairness, Finding, Run, Totals
from pegcheck._core.text import clip, plural

REFUSES_REPEATS = "right, but refuses repeated symbols"
KINDS = {
    "wrong-answer": "gives wrong answers",
    "bad-reply": "gives replies that cannot be read",
    "accepted-invalid": "accepts invalid input",
    "rejected-valid": "rejects valid input",
    "crash": "crashes",
    "timeout": "does not answer in time",
    "order-dependent": "gives answers that depend on what was asked before",
}
_IDS_SHOWN = 10


def first_few(words: Sequence[str], shown: int, total: int) -> str:
    """The first words, and an ellipsis if they are not all of `total`."""
    listed = words[:shown]
    return ", ".join([*listed, "..."] if total > len(listed) else listed)


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def title(run: Run) -> str:
    return f"{run.name} ({run.target})" if run.name else run.target


def short_title(run: Run) -> str:
    return clip(run.name or run.target, 80)


def profile(run: Run) -> str:
    return describe(contract_named(run.contract), run.profile) or "the whole contract"


def selected_by(run: Run, *flags: str) -> bool:
    """Whether one of these flags chose the cases. A run stores each as `FLAG VALUE`."""
    return any(chosen.partition(" ")[0] in flags for chosen in run.selection)


def selection(run: Run) -> str:
    """The part of the cases that was run; empty for all."""
    parts = [" ".join(run.selection)] if run.selection else []
    if run.shard:
        parts.append(f"shard {run.shard[0]}/{run.shard[1]}")
    if not parts:
        return ""
    return f"on {', '.join(parts)}" if selected_by(run, "--only") else f"on {', '.join(parts)} only"


def versions(run: Run) -> str:
    return f"pegcheck {run.version or '(early version)'}, suites version {run.suites_version}"


def made_by(runs: Sequence[Run]) -> str:
    return f"Checked by {'; '.join(dict.fromkeys(map(versions, runs)))}."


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


def suite_result(run: Run, name: str) -> str:
    in_words = in_place_of_counts(run, run.suites[name]) if name in ("draws", "games") else ""
    return in_words or counts(run.suites[name])


def suite_rows(run: Run) -> list[tuple[str, str, str]]:
    return [(outcome(run.suites[name]), name, suite_result(run, name)) for name in run.suites]


def in_place_of_counts(run: Run, totals: Totals) -> str:
    """Each legal secret or move is a case that passed, however biased or hopeless they all are."""
    if lost := sum(games.lost for games in run.games):
        return f"lost {lost:,} of {plural(sum(games.played for games in run.games), 'game')}"
    if not (run.fairness and totals.failed):
        return ""
    boards = plural(len(run.fairness), "board")
    if not (unfair := sum(bool(board.failed_check) for board in run.fairness)):
        return f"{plural(totals.failed, 'failure')}, but no bias on {boards}"
    others = totals.failed - sum(f.count for f in run.findings if unfair_boards(run, f))
    text = f"unfair on {unfair} of {boards}"
    return f"{text}, and {plural(others, 'other failure')}" if others > 0 else text


def unfair_boards(run: Run, finding: Finding) -> list[Fairness]:
    return [
        board for board in run.fairness if finding.cause and board.failed_check == finding.cause
    ]


def conclusion(run: Run, with_profile: bool = True) -> str:
    """The closing sentence."""
    if run.error and not run.interrupted:
        return f"{claim(run)}: {reason(run)}"
    if run.verdict == "error" and not run.totals.cases:
        return claim(run)
    result = in_place_of_counts(run, run.totals) or counts(run.totals)
    return f"{claim(run, with_profile)}: {result}"


def reason(run: Run) -> str:
    """Why it could not be checked: the first sentence of its error."""
    return clip(re.split(r"\n|\. (?=[A-Z])", (run.error or "").strip())[0].rstrip(":."), 200)


def claim(run: Run, with_profile: bool = True) -> str:
    """The verdict in words. Leave out the profile only where the reader is told it already."""
    totals = run.totals
    if run.verdict == "error":
        return "stopped before the end" if run.interrupted else "could not be checked"
    limits = _limits(run) if with_profile else ""
    if selection(run):
        limits += f", {selection(run)}"
    if run.verdict == "pass" and totals.known:
        text = f"no new failures{limits}, but {plural(totals.known, 'known one')}"
    elif run.verdict == "pass" and run.failed_probe:
        text = f"no failures among the cases{limits}, but one before them"
    elif run.verdict == "pass":
        text = f"no failures{limits}" if selection(run) else f"conforms{limits}"
        if run.exhaustive and not run.shard:
            proved = "pair" if "exhaustive" in run.suites else "pattern"
            text += f", exhaustively (every {proved})"
    elif totals.failed:
        text = f"does not conform{limits}"
    elif run.fixed:
        text = f"the baseline is out of date{limits}"
    else:
        text = f"could not be checked in full{limits}"
    if run.exhaustive and run.verdict == "fail" and not (totals.not_run or run.shard):
        text += ", in an exhaustive run"
    return f"{text} ({REFUSES_REPEATS})" if run.refuses_repeats else text


def _limits(run: Run) -> str:
    """Such as " for length 4" or " with no validation"; empty for the whole contract."""
    contract, claimed = contract_named(run.contract), run.profile
    if not (words := describe(contract, claimed)):
        return ""
    narrower_board = (claimed.length, claimed.symbols) != (contract.length, contract.symbols)
    counts_come_first = claimed.counts_only and claimed.repeats == "both"
    return f" for {words}" if narrower_board or counts_come_first else f" with {words}"


def heading(run: Run, finding: Finding) -> str:
    return ": ".join(filter(None, [extent(run, finding), culprit(finding)]))


def extent(run: Run, finding: Finding) -> str:
    if boards := unfair_boards(run, finding):
        return f"unfair on {plural(len(boards), 'board')}"
    return f"{finding.kind} in {plural(finding.count, 'case')}"


def fault_names(finding: Finding) -> str:
    return " or ".join(finding.faults)


def culprit(finding: Finding) -> str:
    """The faults that fit, or else the rule that was broken. A bad reply's detail says more."""
    return fault_names(finding) or ("" if finding.kind == "bad-reply" else finding.cause)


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
