"""The commands that end in a verdict: run and report."""

import os
from pathlib import Path
from typing import TYPE_CHECKING, Any, cast

from click import Argument, Option

from pegcheck._cli import config_file, flags
from pegcheck._cli.config_file import Values
from pegcheck._config.options import Options
from pegcheck._core.errors import UsageError, unknown
from pegcheck._reports import FORMATS

if TYPE_CHECKING:
    from pegcheck._config.targets import Target

_TARGET_KEYS = ("command", "url", "call")
_INPUTS = ("cases", "baseline")
# Flags win, also over the configured keys that they cannot go with.
_OVERRIDES = {
    "cases": ("suite", "exhaustive"),
    "suite": ("cases",),
    "exhaustive": ("cases", "baseline"),
    "fuzz": ("baseline",),
    "baseline": ("exhaustive", "fuzz"),
}


@flags.command(
    [
        *flags.RUN,
        Option(["--config"], metavar="FILE", help="Default: pegcheck.toml, or pyproject.toml."),
        Option(["--target"], metavar="NAME", multiple=True, help="Only this configured target."),
        Argument(["command"], nargs=-1, metavar="[-- COMMAND...]"),
    ]
)
def run(given: Values) -> int:
    """Check a command, a --url, a --call, or the configured targets."""
    from pegcheck._cli import output
    from pegcheck._commands.run import run_all
    from pegcheck._engine.check import Check

    settings = config_file.load(given.pop("config", None))
    # A configured target runs in the folder of its file; one from the command line runs here.
    folder = Path() if any(key in given for key in _TARGET_KEYS) else settings.folder
    checks, reports = [], {}
    for name, configured in _chosen(settings, given).items():
        overridden = {key for flag, keys in _OVERRIDES.items() if given.get(flag) for key in keys}
        kept = {key: value for key, value in configured.items() if key not in overridden}
        values = _paths_from(settings.folder, kept) | given
        reports = output.take_reports(values, [values[k] for k in _INPUTS if k in values])
        checks.append(Check(_take_target(values, name), cast(Options, values), name, folder))
    with output.showing_progress() as progress:
        runs = run_all(checks, progress)
    return output.deliver(runs, reports)


def _chosen(settings: config_file.Config, given: Values) -> dict[str | None, Values]:
    """The configured values of each target to check, by its name."""
    wanted = given.pop("target", ())
    for name in wanted:
        if name not in settings.targets:
            known = list(settings.targets)
            raise UsageError(unknown("target", name, known) if known else "no target is configured")
    direct = any(key in given for key in _TARGET_KEYS)
    names = wanted or ([] if direct else list(settings.targets))
    if direct and len(names) > 1:
        raise UsageError("a target on the command line can stand in for only one --target")
    chosen: dict[str | None, Values] = {}
    for name in names or [None]:
        own = settings.targets.get(name, {})
        shared = (
            _without_target(settings.shared)
            if any(key in own for key in _TARGET_KEYS)
            else settings.shared
        )
        chosen[name] = _without_target(shared | own) if direct else shared | own
    return chosen


def _without_target(values: Values) -> Values:
    return {key: value for key, value in values.items() if key not in _TARGET_KEYS}


def _paths_from(folder: Path, values: Values) -> Values:
    """The values, with the paths that were written relative to `folder` made relative to here."""
    paths = (key for key in (*_INPUTS, *FORMATS) if values.get(key, "-") != "-")
    return values | {key: os.fspath(folder / values[key]) for key in paths}


def _take_target(values: Values, name: str | None) -> "Target":
    from pegcheck._config.targets import Call, Command, Url

    kinds: dict[str, Any] = {"command": Command, "url": Url, "call": Call}
    targets: list[Target] = [kinds[key](values.pop(key)) for key in _TARGET_KEYS if key in values]
    if len(targets) == 1:
        return targets[0]
    if name:
        raise UsageError(f"the target {name!r} needs exactly one of command, url and call")
    raise UsageError("name one target: -- COMMAND..., --url URL or --call FILE:FUNCTION")


@flags.command([flags.REPORTS, Argument(["files"], nargs=-1, required=True)])
def report(given: Values) -> int:
    """Merge shards, compare targets, or render run files again."""
    from pegcheck._cli import output
    from pegcheck._files.runs import read_runs

    reports = output.take_reports(given)
    return output.deliver(read_runs(given["files"]), reports)


COMMANDS = (run, report)
