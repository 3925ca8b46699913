"""Decides a run's verdict from its counts."""

from msgspec.structs import replace

from pegcheck._core.run import Run


def with_verdict(run: Run) -> Run:
    empty = not (run.totals.cases or run.shard or run.error or run.interrupted)
    if empty:
        run = replace(run, error="no case was selected, so nothing was checked")
    if run.error or run.interrupted:
        return replace(run, verdict="error")
    failed = run.totals.failed or run.totals.not_run or run.fixed
    return replace(run, verdict="fail" if failed else "pass")
