"""Sums a finished session up as a `Run`."""

from msgspec.structs import replace

from pegcheck._checks.run.session import Session
from pegcheck._core.run import Run, Totals
from pegcheck._core.verdict import decide, ledger_of
from pegcheck._diagnosis.findings import Diagnosis
from pegcheck._diagnosis.hints import hints, repeats_allowed


def summarise(blank: Run, session: Session) -> Run:
    """`blank` holds what was known before the first case, and the error if there was one."""
    adapter, judge, tally = session.adapter, session.judge, session.tally
    try:
        findings = Diagnosis(judge, tally, adapter, probe=not blank.error).findings()
    except KeyboardInterrupt:
        adapter.stop.request()
        findings = Diagnosis(judge, tally, adapter, probe=False).findings()
    suites, notes = tally.suites(), [*session.notes, *adapter.notes]
    totals = sum(suites.values(), Totals())
    if session.left_out:
        notes.append(
            f"Left out {session.left_out:,} cases whose defect or spelling would not survive the"
            " mapping to the target's input."
        )
    if totals.not_run and not (session.halted or blank.error):
        notes.append("The target broke down too badly to go on, so some cases were not run.")
    if findings and not judge.contract.one_answer:
        notes.append(f"Shrinking has no meaning for {blank.contract}: failures are shown as found.")
    run = replace(
        blank,
        totals=totals,
        suites=suites,
        findings=findings,
        golden=tally.golden,
        cells=tally.cells(),
        suspects=tally.faults.matching() if blank.shard else (),
        refuses_repeats=bool(repeats_allowed(tally)),
        fixed=tally.fixed(finished=not (blank.error or adapter.stop.requested)),
        hints=hints(judge, tally, findings, bool(blank.shard)) if findings else (),
        games=tuple(session.games),
        tables=tuple(session.tables),
        fairness=tuple(session.fairness),
        unchecked=tuple(session.unchecked),
        notes=tuple(dict.fromkeys(notes)),
        interrupted=adapter.stop.requested,
    )
    ledger = ledger_of(totals, session.observed)
    for gap in session.gaps:
        ledger.lacks(gap)
    if not (totals.cases or run.shard):
        ledger.lacks("no case was selected, so nothing was checked")
    return decide(run, ledger)
