"""The one place where a verdict is made, and where it becomes the exit status."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from pegcheck._core.ledger import Excuse, Excused, Ledger, Right, Wrong
from pegcheck._core.profile import Profile
from pegcheck._core.run import Run, Totals
from pegcheck._core.text import plural
from pegcheck._core.version import VERSION


def blank_run(target: str, contract: str, profile: Profile, **members: Any) -> Run:
    """A run in which nothing has been checked. It is an error until `decide` says otherwise."""
    return Run(target, contract, "error", profile, Totals(), (), version=VERSION, **members)


def decide(run: Run, ledger: Ledger) -> Run:
    """The run with its ledger and its verdict. `run.error` says why a check could not go on."""
    run = replace(run, ledger=ledger)
    if run.error or run.interrupted:
        return replace(run, verdict="error")
    open_questions = _open_questions(ledger)
    if ledger.wrong and ledger.doubt:
        error = "\n".join([ledger.doubt, *open_questions])
        return replace(run, verdict="error", error=error, findings=())
    if ledger.wrong:  # What is wrong is wrong, whatever else could not be judged.
        notes = tuple(dict.fromkeys([*run.notes, *open_questions]))
        return replace(run, verdict="fail", notes=notes)
    if open_questions:
        return replace(run, verdict="error", error="\n".join(open_questions))
    # A shard may be empty, since the others cover the board.
    if not (ledger.right or ledger.count(Excuse.KNOWN_FAILURE) or run.shard):
        return replace(run, verdict="error", error="nothing was judged, so nothing was checked")
    # A baseline that lists a failure which is gone would excuse its return.
    return replace(run, verdict="fail" if run.fixed else "pass")


def exit_status(runs: Sequence[Run]) -> int:
    """What the command exits with, once it has written the reports."""
    statuses = {"pass": 0, "fail": 1, "error": 2}
    return max(130 if run.interrupted else statuses[run.verdict] for run in runs)


def _open_questions(ledger: Ledger) -> list[str]:
    unknown = ledger.unknown_reasons
    if ledger.unknown and not unknown:
        unknown = [f"{plural(ledger.unknown, 'observation')} could not be judged"]
    return [*unknown, *ledger.gaps]


def totals_of(ledger: Ledger) -> Totals:
    """The ledger as counts of cases. Only a known failure is both excused and a case."""
    known = ledger.count(Excuse.KNOWN_FAILURE)
    failed = 0 if ledger.doubt else ledger.wrong
    cases = ledger.right + ledger.wrong + known + ledger.unknown
    return Totals(cases, ledger.right, failed, known, cases - ledger.right - failed - known)


def ledger_of(totals: Totals, observed: int = 0) -> Ledger:
    """Counts of cases as a ledger. A case that was not run is no observation, but a gap.

    What was `observed` beyond the counts stays unknown.
    """
    ledger = Ledger()
    ledger.observe(max(observed, totals.passed + totals.failed + totals.known))
    ledger.enter(Right(), totals.passed)
    ledger.enter(Wrong(), totals.failed)
    ledger.enter(Excused(Excuse.KNOWN_FAILURE, "the baseline lists them"), totals.known)
    if totals.not_run:
        ledger.lacks(f"{plural(totals.not_run, 'case')} could not be run.")
    return ledger
