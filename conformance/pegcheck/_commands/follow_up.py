"""Gives each finding its line and its commands, as they hold where the reader stands."""

import dataclasses
import os
from pathlib import Path

from msgspec.structs import replace

from pegcheck._commands.recheck import Invocation, run_in, with_rechecks
from pegcheck._commands.run import Task
from pegcheck._core.run import Finding, Run, SourceLine
from pegcheck._diagnosis.crashes import located
from pegcheck._reports.handout import without_paths


def for_user(run: Run, task: Task, beside_config: bool = False) -> Run:
    """For the current folder, though the target ran in its own."""
    invocation = dataclasses.replace(_invocation(task), each=task.each, beside_config=beside_config)
    run = with_rechecks(located(run, task.folder), invocation)
    if task.folder == Path():
        return run
    findings = tuple(_from_here(finding, task.folder) for finding in run.findings)
    return replace(run, findings=findings, scorer=_below(task.folder, run.scorer))


def for_author(run: Run, task: Task) -> Run:
    """For the target's own folder, on another machine."""
    run = with_rechecks(located(run, task.folder), _invocation(task).for_author())
    return without_paths(run, task.folder)


def for_caller(run: Run, task: Task) -> Run:
    """For the Python API. No command can name a function of this process."""
    return located(run, Path()) if callable(task.options.get("call")) else for_user(run, task)


def _invocation(task: Task) -> Invocation:
    options = {**task.options, **({"build": task.build} if task.build else {})}
    return Invocation("play" if task.play else "run", options, task.folder)


def _from_here(finding: Finding, folder: Path) -> Finding:
    reproduce = finding.reproduce and run_in(folder, finding.reproduce)
    return replace(finding, reproduce=reproduce, source=_below(folder, finding.source))


def _below(folder: Path, source: SourceLine | None) -> SourceLine | None:
    return source and replace(source, file=os.path.normpath(folder / source.file))
