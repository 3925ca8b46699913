"""Checks or plays targets. Whatever goes wrong with one becomes its run, and the rest go on."""

import shlex
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Protocol, cast

from msgspec.structs import replace

from pegcheck._checks.run.prefetcher import CaseStore
from pegcheck._config.config import parse_options
from pegcheck._config.options import Options
from pegcheck._config.targets import Call, Command, Target, Url
from pegcheck._core.errors import TargetError, UsageError
from pegcheck._core.progress import Progress, Stop
from pegcheck._core.run import Run
from pegcheck._core.verdict import blank_run

_KINDS: dict[str, Any] = {"command": Command, "url": Url, "call": Call}


class Checker(Protocol):
    blank: Run

    def run(self, progress: Progress, stop: Stop) -> Run: ...


@dataclass(frozen=True)
class Task:
    """One target. `options` name it too, and `build` is a shell command to run first."""

    options: Mapping[str, Any]
    name: str | None = None
    folder: Path = Path()
    play: bool = False
    build: str | None = None


def prepare(task: Task, store: CaseStore | None = None) -> Checker:
    """Raises `UsageError` if the options are wrong."""
    if task.play:
        from pegcheck._checks.play import Play
        from pegcheck._config.play import play_config

        return Play(play_config(task.options), task.name, task.folder)
    from pegcheck._checks.run.check import Check

    options = dict(task.options)
    targets: list[Target] = [kind(options.pop(k)) for k, kind in _KINDS.items() if k in options]
    if len(targets) == 1:
        return Check(targets[0], cast(Options, options), task.name, task.folder, store)
    if task.name:
        raise UsageError(f"the target {task.name!r} needs exactly one of command, url and call")
    raise UsageError("name one target: -- COMMAND..., --url URL or --call FILE:FUNCTION")


def perform(task: Task, checker: Checker, progress: Progress, stop: Stop) -> Run:
    try:
        if task.build:
            from pegcheck._targets.process.build import build

            progress.begin("building")
            build(task.build, task.folder)
        return checker.run(progress, stop)
    except (UsageError, TargetError) as error:
        return replace(checker.blank, error=str(error))
    except KeyboardInterrupt:
        stop.request()
        return replace(checker.blank, interrupted=True)


def run_all(tasks: Sequence[Task], progress: Progress) -> list[Run]:
    """One after another. After Ctrl-C, the runs of those that were begun."""
    prepared = [_prepared(task) for task in tasks]
    if all(isinstance(checker, UsageError) for checker in prepared) and not tasks[0].name:
        raise cast(UsageError, prepared[0])
    runs, stop = [], Stop()
    for task, checker in zip(tasks, prepared, strict=True):
        if isinstance(checker, UsageError):
            profile = parse_options({}).profile
            blank = blank_run(task.name or "", "feedback", profile, name=task.name)
            runs.append(replace(blank, error=str(checker)))
        else:
            runs.append(perform(task, checker, progress, stop))
        if stop.requested:
            break
    return runs


def _prepared(task: Task) -> Checker | UsageError:
    try:
        return prepare(task)
    except UsageError as error:
        return error


def reproducible_from_here(run: Run, folder: Path) -> Run:
    """The run with commands that work from here, though the target ran in `folder`."""
    if folder == Path():
        return run
    enter = shlex.join(["cd", f"./{folder}" if str(folder).startswith("-") else str(folder)])
    findings = (
        replace(finding, reproduce=finding.reproduce and f"({enter} && {finding.reproduce})")
        for finding in run.findings
    )
    return replace(run, findings=tuple(findings))
