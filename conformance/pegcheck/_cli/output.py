"""Shows progress while a run lasts, and delivers its reports."""

import os
import sys
import threading
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import click

from pegcheck._core.errors import UsageError
from pegcheck._core.interrupts import interrupts
from pegcheck._core.progress import Progress
from pegcheck._core.run import Run
from pegcheck._core.text import safe
from pegcheck._core.verdict import exit_status
from pegcheck._files.text import check_writable, make_folder_for, read_text, write_text
from pegcheck._reports import FORMATS, render, terminal

_NAME = "{name}"
_QUIET_SECONDS = 1.5
_LOG_SECONDS = 10


class NotDelivered(UsageError):
    """A report or the configuration could not be written, but the other reports were."""


def take_reports(
    values: dict[str, Any], inputs: Sequence[str] = (), names: Sequence[str] = ()
) -> dict[str, str]:
    """Take the report flags out of `values`, and make sure now that each can be written.

    `names` are those of the folders under `--each`.
    """
    reports = {name: values.pop(name) for name in FORMATS if name in values}
    paths = []
    for path in reports.values():
        if _NAME in path and not names:
            raise UsageError(f"{_NAME} in a report's path needs --each")
        paths += [path.replace(_NAME, name) for name in names] if _NAME in path else [path]
    places = [os.path.realpath(path) for path in paths if path != os.devnull]
    if len(set(places)) < len(places):
        raise UsageError("two reports would go to the same place")
    for path in inputs:
        if path != "-" and os.path.realpath(path) in places:
            raise UsageError(f"a report would overwrite {path}")
    for path in paths:
        if path not in reports.values():
            make_folder_for(path)
        check_writable(path)
    return reports


def deliver(runs: Sequence[Run], reports: Mapping[str, str], handouts: Sequence[Run] = ()) -> int:
    """Write every report that can be written, and return the exit status.

    Under `--each`, `handouts` are the runs as each folder's author should see them.
    """
    interrupts.defer()
    problems = []
    for path, text in _rendered(runs, reports, handouts):
        try:
            write_text(path, text)
        except UsageError as problem:
            problems.append(str(problem))
    # A run that could not be made is an error message, and a report on stdout has it to itself.
    to_stderr = "-" in reports.values() or all(run.error for run in runs)
    stream = sys.stderr if to_stderr else sys.stdout
    colour = stream.isatty() and not os.environ.get("NO_COLOR")
    text = terminal.render(runs, colour, stream.encoding, brief=len(handouts) > 1)
    if os.environ.get("GITHUB_ACTIONS") == "true":
        from pegcheck._reports import annotations

        workspace = os.environ.get("GITHUB_WORKSPACE") or os.curdir
        text = annotations.render(runs, workspace) + annotations.defused(text)
    click.echo(text, nl=False, err=to_stderr)
    if problems:
        raise NotDelivered("\n".join(problems))
    return exit_status(runs)


def _rendered(
    runs: Sequence[Run], reports: Mapping[str, str], handouts: Sequence[Run]
) -> Iterator[tuple[str, str]]:
    for name, path in reports.items():
        if _NAME not in path:
            yield path, render(name, runs)
            continue
        for run in handouts:
            if not run.interrupted:
                yield path.replace(_NAME, str(run.name)), render(name, [run], handout=True)


def replace_old_junit(arguments: Sequence[str], error: str) -> None:
    """After a refused command, a CI server must not show the last run's results as this one's.

    Any other file is left alone, so that a typing mistake loses no results.
    """
    from argparse import ArgumentParser

    from pegcheck._cli import config_file
    from pegcheck._commands.run import refused
    from pegcheck._reports import junit

    parser = ArgumentParser(add_help=False, allow_abbrev=False)  # It skips flags that are wrong.
    for name in ("--junit", "--config"):
        parser.add_argument(name, nargs="?")
    given, _ = parser.parse_known_args(arguments)
    with suppress(UsageError, OSError):
        path = given.junit and Path(given.junit)
        if not path and arguments and arguments[0] in ("run", "play"):
            settings = config_file.load(given.config)
            path = settings.folder / settings.shared.get("junit", "")
        if path and path.is_file() and read_text(path).startswith(junit.OPENING):
            write_text(path, junit.render([refused("pegcheck", error)]))


def warn(message: str) -> None:
    click.echo(f"warning: {safe(message)}", err=True)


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
        interrupts.defer()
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
