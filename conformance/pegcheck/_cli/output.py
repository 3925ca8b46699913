"""Shows progress while a run lasts, and delivers its reports."""

import os
import sys
import threading
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from typing import Any

import click

from pegcheck._core.errors import UsageError
from pegcheck._core.progress import Progress
from pegcheck._core.run import Run
from pegcheck._files.text import check_writable, write_text
from pegcheck._reports import FORMATS, render, terminal

_QUIET_SECONDS = 1.5
_LOG_SECONDS = 10


def take_reports(values: dict[str, Any], inputs: Sequence[str] = ()) -> dict[str, str]:
    """Take the report flags out of `values`, and make sure now that each can be written."""
    reports = {name: values.pop(name) for name in FORMATS if name in values}
    paths = [os.path.realpath(path) for path in reports.values() if path != os.devnull]
    if len(set(paths)) < len(paths):
        raise UsageError("two reports would go to the same place")
    for path in inputs:
        if path != "-" and os.path.realpath(path) in paths:
            raise UsageError(f"a report would overwrite {path}")
    for path in reports.values():
        check_writable(path)
    return reports


def deliver(runs: Sequence[Run], reports: Mapping[str, str]) -> int:
    """Write every report that can be written, and return the exit status."""
    problems = []
    for name, path in reports.items():
        try:
            write_text(path, render(name, runs))
        except UsageError as problem:
            problems.append(str(problem))
    # A run that could not be made is an error message, and a report on stdout has it to itself.
    to_stderr = "-" in reports.values() or all(run.error for run in runs)
    stream = sys.stderr if to_stderr else sys.stdout
    colour = stream.isatty() and not os.environ.get("NO_COLOR")
    click.echo(terminal.render(runs, colour, stream.encoding), nl=False, err=to_stderr)
    if problems:
        raise UsageError("\n".join(problems))
    return max(run.exit_status for run in runs)


@contextmanager
def showing_progress() -> Iterator[Progress]:
    """On stderr, once a run has lasted a moment: a bar on a terminal, or else a line at times."""
    progress, over = Progress(), threading.Event()

    def show() -> None:
        with suppress(OSError):
            if not over.wait(_QUIET_SECONDS):
                (_draw if sys.stderr.isatty() else _log)(progress, over)

    thread = threading.Thread(target=show, daemon=True)
    thread.start()
    try:
        yield progress
    finally:
        over.set()
        thread.join()


def _draw(progress: Progress, over: threading.Event) -> None:
    from rich import progress as bars
    from rich.console import Console

    columns = (bars.BarColumn(), bars.TextColumn("{task.description}", markup=False))
    with bars.Progress(*columns, console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task(_status(progress))
        while not over.wait(0.1):
            share = progress.done / progress.total if progress.total else 0
            bar.update(task, description=_status(progress), completed=100 * share)


def _log(progress: Progress, over: threading.Event) -> None:
    while not over.wait(_LOG_SECONDS):
        click.echo(_status(progress), err=True)


def _status(progress: Progress) -> str:
    done, total = progress.done, progress.total
    if not total:
        return f"{progress.stage}: {done:,}" if done else progress.stage
    text = f"{progress.stage}: {min(done, total):,} of {total:,}"
    if 0 < done < total:
        left = round((time.monotonic() - progress.since) * (total - done) / done)
        text += f", {left // 3600}:{left // 60 % 60:02}:{left % 60:02} left"
    return text
