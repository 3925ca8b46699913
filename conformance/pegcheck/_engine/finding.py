"""From `--call` to the scorers to check, and from their runs to one."""

from collections.abc import Sequence
from contextlib import ExitStack, closing
from dataclasses import dataclass

from msgspec.structs import replace

from pegcheck._adapters.base import Adapter, Settings
from pegcheck._adapters.function.adapter import adapter_for
from pegcheck._calibration.calibrate import calibrate
from pegcheck._config.config import Config
from pegcheck._config.target_setup import TargetSetup
from pegcheck._config.targets import Call
from pegcheck._core.run import Run

_WORST_FIRST = ("fail", "error", "pass")


@dataclass(frozen=True)
class Scorer:
    call: str  # As `--call` takes it.
    adapter: Adapter
    setup: TargetSetup


@dataclass(frozen=True)
class Found:
    scorers: Sequence[Scorer]  # At least one.
    problems: Sequence[str] = ()  # Why each other scorer of the project cannot be judged.


def find_scorers(
    target: Call, config: Config, given: TargetSetup, settings: Settings, stack: ExitStack
) -> Found:
    """`stack` will close the adapters."""
    adapter = stack.enter_context(
        closing(adapter_for(target.function, config.interpreter, settings))
    )
    return Found([Scorer(str(target.function), adapter, calibrate(adapter, given, config.stated))])


def one_run(found: Found, runs: Sequence[Run]) -> Run:
    """The worst of the scorers' runs, so that a right scorer cannot hide a wrong one."""
    worst = min(runs, key=lambda run: _WORST_FIRST.index(run.verdict))
    notes = [
        f"Also checked: {scorer.call}, which {_outcome(run)}."
        for scorer, run in zip(found.scorers, runs, strict=False)
        if run is not worst
    ]
    if found.problems and worst.verdict == "pass":
        worst = replace(worst, verdict="error", error="\n".join(found.problems))
    else:
        notes += [problem.partition("\n")[0] for problem in found.problems]
    interrupted = any(run.interrupted for run in runs)
    return replace(worst, notes=(*worst.notes, *notes), interrupted=interrupted)


def _outcome(run: Run) -> str:
    if run.verdict != "fail":
        return "conforms" if run.verdict == "pass" else "could not be checked"
    names = (name for finding in run.findings for name in finding.faults or [finding.kind])
    return f"does not conform ({', '.join(dict.fromkeys(names))})"
