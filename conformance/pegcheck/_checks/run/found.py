"""The scorers that were found for `--call`, and the one run that stands for them all."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from msgspec.structs import replace

from pegcheck._config.target_setup import TargetSetup
from pegcheck._core.ledger import Ledger
from pegcheck._core.run import Run
from pegcheck._core.verdict import decide
from pegcheck._targets.adapter import Adapter

_WORST_FIRST = ("fail", "error", "pass")


@dataclass(frozen=True)
class FoundScorer:
    call: str  # As `--call` takes it.
    adapter: Adapter
    setup: TargetSetup
    gaps: tuple[str, ...] = ()  # Why its right replies would not make a pass.
    doubt: str = ""  # Why its wrong replies would not make a failure.
    # A check that is only reported: of dead code, or on the codes that its game bars.
    aside: Literal["unused", "barred codes"] | None = None


@dataclass(frozen=True)
class Found:
    scorers: Sequence[FoundScorer]  # The first is no aside.
    gaps: Sequence[str] = ()  # What else may be the game's scoring, and could not be judged.


def one_run(found: Found, runs: Sequence[Run]) -> Run:
    """The worst of the scorers' runs, so that a right scorer cannot hide a wrong one."""
    checked = [
        (scorer, _with_doubts(run, [*scorer.gaps, *found.gaps], scorer.doubt))
        for scorer, run in zip(found.scorers, runs, strict=False)
    ]
    judged = [run for scorer, run in checked if not scorer.aside]
    worst = min(judged, key=lambda run: _WORST_FIRST.index(run.verdict))
    notes = [
        _note(scorer, own_run)
        for (scorer, run), own_run in zip(checked, runs, strict=True)
        if run is not worst
    ]
    return replace(
        worst,
        notes=(*worst.notes, *notes),
        interrupted=any(run.interrupted for run in runs),
        other_scorers=tuple(run.learnt for run in judged if run is not worst),
    )


def _with_doubts(run: Run, gaps: list[str], doubt: str) -> Run:
    if run.verdict == "fail":  # The notes of a failure need not say what else to type.
        gaps = [gap.partition("\n")[0] for gap in gaps]
    return decide(run, run.ledger + Ledger(gaps=gaps, doubt=doubt)) if gaps or doubt else run


def _note(scorer: FoundScorer, run: Run) -> str:
    names = (name for finding in run.findings for name in finding.faults or [finding.kind])
    faults = ", ".join(dict.fromkeys(names))
    if scorer.aside == "barred codes":
        return f"Latent fault: if its game allowed repeats, it would be wrong ({faults})."
    outcomes = {"pass": "conforms", "fail": f"does not conform ({faults})"}
    unused = ", and which nothing calls" if scorer.aside else ""
    outcome = outcomes.get(run.verdict, "could not be checked")
    return f"Also checked: {scorer.call}, which {outcome}{unused}."
