"""Checks or plays targets. Whatever goes wrong with one becomes its run, and the rest go on."""

import os
import shlex
from collections.abc import Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Protocol, cast

from msgspec.structs import replace

from pegcheck._checks.run.prefetcher import CaseStore
from pegcheck._config.config import parse_options
from pegcheck._config.launch import launch_config
from pegcheck._config.options import MAX_JOBS, LaunchOptions, Options
from pegcheck._config.targets import Command, FunctionTarget, Target, Url
from pegcheck._core.errors import TargetError, UsageError
from pegcheck._core.progress import Progress, Stop
from pegcheck._core.run import Run
from pegcheck._core.verdict import blank_run
from pegcheck._targets.launching.launcher import Launcher
from pegcheck._targets.launching.reporting import as_reported
from pegcheck._targets.launching.spawning import shell_command

_KINDS: dict[str, Any] = {"command": Command, "url": Url, "call": FunctionTarget}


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
    each: bool = False  # Whether it is one of the folders of `--each`.


def usable_cores() -> int:
    """As many as `--jobs` takes at most."""
    allowed = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(allowed or 1, MAX_JOBS)


@dataclass(frozen=True)
class Prepared:
    """A task whose options are right. It can be run once."""

    checker: Checker
    launcher: Launcher
    build: str | None

    def run(self, progress: Progress, stop: Stop) -> Run:
        """Raises `UsageError` for what shows only now, such as a file that is not there."""
        with closing(self.launcher):
            try:
                if self.build:
                    from pegcheck._targets.process.build import build

                    progress.begin("building")
                    build(self.build, self.launcher)
                run = self.checker.run(progress, stop)
            except TargetError as error:
                run = replace(self.checker.blank, error=str(error))
            except UsageError as error:
                raise UsageError(self.launcher.real(str(error))) from None
        if self.build and self.launcher.config.in_scratch:  # What it built is gone.
            run = _reproduced_after(self.build, run)
        return as_reported(run, self.launcher)


def prepare(task: Task, store: CaseStore | None = None) -> Prepared:
    """Raises `UsageError` if the options are wrong."""
    options = dict(task.options)
    launch = {name: options.pop(name) for name in LaunchOptions.__annotations__ if name in options}
    # A command that speaks the protocol is the user's own program, written to be checked.
    wants_scratch = task.play or task.each or bool(task.build) or "call" in options
    is_found = not task.play and _is_found(options.get("call"), task.folder)
    launcher = Launcher(task.folder, launch_config(launch, wants_scratch, is_found, task.each))
    return Prepared(_checker(task, options, launcher, store), launcher, task.build)


def _is_found(call: object, folder: Path) -> bool:
    """Whether `--call` leaves it to pegcheck which code to run."""
    if not isinstance(call, str):
        return False
    from pegcheck._languages.calling import parse_call

    location, expression = parse_call(call, folder)
    return not expression or os.path.isdir(folder / location)  # noqa: PTH112


def _checker(
    task: Task, options: dict[str, Any], launcher: Launcher, store: CaseStore | None
) -> Checker:
    if task.play:
        from pegcheck._checks.play import Play
        from pegcheck._config.play import play_config

        return Play(play_config(options), task.name, launcher)
    from pegcheck._checks.run.check import Check

    targets: list[Target] = [kind(options.pop(k)) for k, kind in _KINDS.items() if k in options]
    if len(targets) == 1:
        return Check(targets[0], cast(Options, options), task.name, launcher, store)
    if task.name:
        raise UsageError(f"the target {task.name!r} needs exactly one of command, url and call")
    raise UsageError("name one target: -- COMMAND..., --url URL or --call FILE:FUNCTION")


def perform(prepared: Prepared, progress: Progress, stop: Stop) -> Run:
    try:
        return prepared.run(progress, stop)
    except UsageError as error:
        return replace(prepared.checker.blank, error=str(error))
    except KeyboardInterrupt:
        stop.request()
        return replace(prepared.checker.blank, interrupted=True)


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
            runs.append(perform(checker, progress, stop))
        if stop.requested:
            break
    return runs


def _prepared(task: Task) -> Prepared | UsageError:
    try:
        return prepare(task)
    except UsageError as error:
        return error


def _reproduced_after(build: str, run: Run) -> Run:
    command = shlex.join(shell_command(build))
    findings = (
        replace(finding, reproduce=finding.reproduce and f"{command} && {finding.reproduce}")
        for finding in run.findings
    )
    return replace(run, findings=tuple(findings))
