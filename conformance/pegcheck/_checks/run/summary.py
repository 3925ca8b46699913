"""Sums a finished session up as a `Run`."""

from msgspec.structs import replace

from pegcheck._checks.run.session import Session
from pegcheck._core.run import Run, Totals
from pegcheck._core.verdict import decide, ledger_of
from pegcheck._diagnosis.findings import Diagnosis
from pegcheck._diagnosis.hints import hints, repeats_allowed
from pegcheck._judging.judge import Judge
from pegcheck._judging.tally import Tally


def summarise(blank: Run, judge: Judge, tally: Tally, session: Session | None = None) -> Run:
    """`blank` holds what was known before the first case, and the error if there was one."""
    adapter = session.adapter if session else None
    try:
        findings = Diagnosis(judge, tally, adapter, probe=not blank.error).findings()
    except KeyboardInterrupt:
        if not adapter:
            raise
        adapter.stop.request()
        findings = Diagnosis(judge, tally, adapter, probe=False).findings()
    suites = tally.suites()
    finished = not (blank.error or (adapter and adapter.stop.requested))
    run = replace(
        blank,
        totals=sum(suites.values(), Totals()),
        suites=suites,
        findings=findings,
        golden=tally.golden,
        cells=tally.cells(),
        suspects=tally.faults.matching() if blank.shard else (),
        refuses_repeats=bool(repeats_allowed(tally)),
        fixed=tally.fixed(finished),
        hints=hints(judge, tally, findings, bool(blank.shard)) if findings else (),
    )
    ledger = ledger_of(run.totals, session.observed if session else 0)
    for gap in session.gaps if session else ():
        ledger.lacks(gap)
    if not (run.totals.cases or run.shard):
        ledger.lacks("no case was selected, so nothing was checked")
    return decide(_with_session(run, session) if session else run, ledger)


def _with_session(run: Run, session: Session) -> Run:
    notes = session.notes + session.adapter.notes
    if session.left_out:
        notes.append(
            f"Left out {session.left_out:,} cases whose defect or spelling would not survive the"
            " mapping to the target's input."
        )
    if run.totals.not_run and not (session.halted or run.error):
        notes.append("The target broke down too badly to go on, so some cases were not run.")
    if run.findings and not session.judge.contract.one_answer:
        notes.append(f"Shrinking has no meaning for {run.contract}: failures are shown as found.")
    return replace(
        run,
        games=tuple(session.games),
        tables=tuple(session.tables),
        fairness=tuple(session.fairness),
        unchecked=(*run.unchecked, *session.unchecked),
        notes=tuple(dict.fromkeys([*run.notes, *notes])),
        interrupted=session.adapter.stop.requested,
    )
