"""Checks or plays targets. Whatever goes wrong with one becomes its run, and the rest go on."""

import os
import shlex
from collections.abc import Sequence
from contextlib import closing
from typing import Any, Protocol, cast

from msgspec.structs import replace

from pegcheck._config.config import parse_options
from pegcheck._config.launch import launch_config
from pegcheck._config.options import LaunchOptions, Options
from pegcheck._config.targets import Command, FunctionTarget, Target, Task, Url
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


class Prepared:
    """A task that can be run once. Making one raises `UsageError` if its options are wrong."""

    def __init__(self, task: Task, is_one_of_many: bool = False) -> None:
        options = dict(task.options)
        self._build = options.pop("build", None)
        launch = {key: options.pop(key) for key in LaunchOptions.__annotations__ if key in options}
        # A command that speaks the protocol is the user's own program, written to be checked.
        wants_scratch = task.play or task.each or bool(self._build) or "call" in options
        config = launch_config(launch, wants_scratch, is_found(task), task.each)
        self._launcher = Launcher(task.folder, config)
        self._checker = _checker(task, options, self._launcher, is_one_of_many)
        self.blank = self._checker.blank

    def run(self, progress: Progress, stop: Stop) -> Run:
        """Raises `UsageError` for what shows only now, such as a file that is not there."""
        with closing(self._launcher):
            try:
                if self._build:
                    from pegcheck._targets.process.build import build

                    progress.begin("building")
                    build(self._build, self._launcher)
                run = self._checker.run(progress, stop)
            except TargetError as error:
                run = replace(self.blank, error=str(error))
            except UsageError as error:
                raise UsageError(self._launcher.real(str(error))) from None
        if self._build and self._launcher.config.in_scratch:  # What it built is gone.
            run = _reproduced_after(self._build, run)
        return as_reported(run, self._launcher)

    def perform(self, progress: Progress, stop: Stop) -> Run:
        """Like `run`, but that an error or Ctrl-C becomes its run."""
        try:
            return self.run(progress, stop)
        except UsageError as error:
            return replace(self.blank, error=str(error))
        except KeyboardInterrupt:
            stop.request()
            return replace(self.blank, interrupted=True)


def is_found(task: Task) -> bool:
    """Whether `--call` leaves it to pegcheck which code to run."""
    if task.play or not isinstance(call := task.options.get("call"), str):
        return False
    from pegcheck._languages.language import parse_call

    location, expression = parse_call(call, task.folder)
    return not expression or os.path.isdir(task.folder / location)  # noqa: PTH112


def _checker(
    task: Task, options: dict[str, Any], launcher: Launcher, is_one_of_many: bool
) -> Checker:
    if task.play:
        from pegcheck._checks.play import Play
        from pegcheck._config.play import play_config

        return Play(play_config(options), task.name, launcher)
    from pegcheck._checks.run.check import Check

    targets: list[Target] = [kind(options.pop(k)) for k, kind in _KINDS.items() if k in options]
    if len(targets) == 1:
        return Check(targets[0], cast(Options, options), task.name, launcher, is_one_of_many)
    if task.name:
        raise UsageError(f"the target {task.name!r} needs exactly one of command, url and call")
    raise UsageError("name one target: -- COMMAND..., --url URL or --call FILE:FUNCTION")


def run_all(tasks: Sequence[Task], progress: Progress) -> list[Run]:
    """One after another. After Ctrl-C, the runs of those that were begun."""
    runs, stop = [], Stop()
    for prepared in [_prepared(task) for task in tasks]:
        runs.append(prepared if isinstance(prepared, Run) else prepared.perform(progress, stop))
        if stop.requested:
            break
    return runs


def _prepared(task: Task) -> Prepared | Run:
    try:
        return Prepared(task)
    except UsageError as error:
        if not task.name:  # It is the only one.
            raise
        return replace(refused(task.name, str(error)), name=task.name)


def refused(target: str, error: str) -> Run:
    """The run of a target whose options are wrong."""
    return blank_run(target, "feedback", parse_options({}).profile, error=error)


def _reproduced_after(build: str, run: Run) -> Run:
    command = shlex.join(shell_command(build))
    findings = (
        replace(finding, reproduce=finding.reproduce and f"{command} && {finding.reproduce}")
        for finding in run.findings
    )
    return replace(run, findings=tuple(findings))
