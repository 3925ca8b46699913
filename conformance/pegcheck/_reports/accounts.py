"""The ledger in words: how each observation ended, and the evidence for each excuse."""

from collections.abc import Iterator, Sequence

from pegcheck._core.ledger import Excuse, Ledger
from pegcheck._core.run import Run
from pegcheck._core.text import clip, plural
from pegcheck._reports.wording import in_place_of_counts, short_title

_REASONS = {
    Excuse.REFUSED: "the guess was refused",
    Excuse.GAME_OVER: "the game was over",
    Excuse.NO_LAST_REPLY: "the winning or the last guess got no reply",
    Excuse.OUTSIDE_PROFILE: "outside the profile",
    Excuse.NOT_A_RECORD: "not a record",
    Excuse.KNOWN_FAILURE: "a known failure",
}


def excused(ledger: Ledger) -> int:
    return sum(each.count for each in ledger.excused)


def lines(run: Run) -> Iterator[str]:
    if run.ledger.observed:
        yield _counts(run)
    for each in run.ledger.excused:
        yield f"Excused {each.count:,} ({_REASONS[each.excuse]}): {_clause(each.evidence)}."


def lines_for_all(runs: Sequence[Run]) -> Iterator[str]:
    """For a list with a line for each target. One target's evidence stands for each excuse."""
    ledgers = [run.ledger for run in runs]
    if observed := sum(ledger.observed for ledger in ledgers):
        yield f"Observed {observed:,} in all: {_in_brief(*ledgers)}."
    for excuse, reason in _REASONS.items():
        found = [(run, e) for run in runs for e in run.ledger.excused if e.excuse is excuse]
        if found:
            count, (run, first) = sum(each.count for _, each in found), found[0]
            example = f"in {short_title(run)}, for one, {_clause(first.evidence)}"
            yield f"Excused {count:,} in all ({reason}): {example}."


def _in_brief(*ledgers: Ledger) -> str:
    counts = ((each.right, each.wrong, excused(each), each.unknown) for each in ledgers)
    return "{:,} right, {:,} wrong, {:,} excused, {:,} unknown".format(
        *map(sum, zip(*counts, strict=True))
    )


def _counts(run: Run) -> str:
    noun, ledger = "row" if run.recorded else "turn" if run.played else "answer", run.ledger
    text = f"Observed {plural(ledger.observed, noun)}: {_in_brief(ledger)}."
    if in_place_of_counts(run, run.totals):
        text += " That is no score: one answer may be legal, and all of them together still fail."
    return f"{text} The wrong ones may be misread." if ledger.wrong and ledger.doubt else text


def _clause(evidence: str) -> str:
    return clip(evidence.removesuffix("."), 400)
