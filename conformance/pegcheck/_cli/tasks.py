"""From the flags and the configuration file to the targets that `run` or `play` will check."""

import os
from pathlib import Path

from msgspec import Struct, field

from pegcheck._cli import config_file
from pegcheck._cli.flags import Values
from pegcheck._config.options import MAX_JOBS, Options, check_types
from pegcheck._config.targets import Task
from pegcheck._core.errors import UsageError
from pegcheck._core.text import plural
from pegcheck._files.folders import folders_matching
from pegcheck._reports import FORMATS

DEFAULT_TIME_LIMIT = 300.0

TARGET_KEYS = ("command", "url", "call", "start", "page")
_INPUTS = ("cases", "baseline", "words")
# A flag also sets aside the configured keys that it cannot go with.
_OVERRIDES = {
    "cases": ("suite", "exhaustive"),
    "suite": ("cases",),
    "exhaustive": ("cases", "baseline"),
    "fuzz": ("baseline",),
    "baseline": ("exhaustive", "fuzz"),
}


class TaskPlan(Struct):
    tasks: list[Task] = field(default_factory=list)
    reports: dict[str, str] = field(default_factory=dict)
    inputs: list[str] = field(default_factory=list)  # Files that no report may overwrite.
    warnings: list[str] = field(default_factory=list)
    each: bool = False
    jobs: int = 1  # With `each`: how many folders at once.
    time_limit: float = 0  # With `each`: for one folder.


def plan_tasks(given: Values, playing: bool) -> TaskPlan:
    """`playing` tells `pegcheck play` from `pegcheck run`, which also plays configured games."""
    settings = config_file.load(given.pop("config", None))
    plan = TaskPlan(inputs=[settings.path] if settings.path else [])
    direct = bool(target_of(given))
    if not direct and (unused := _unused_target(settings)):
        plan.warnings.append(unused)
    for name in _chosen(settings, given.pop("target", ()), direct, playing):
        own = settings.targets.get(name, {}) if name else {}
        play = bool(playing or own.get("play", not direct and settings.shared.get("play")))
        values = _values(settings, own, given, play)
        if settings.path and not (name or target_of(values)):
            example = "play --save -- COMMAND" if play else "run --call . --save"
            raise UsageError(
                f"{settings.path} names no target. Name one on the command line, and keep it with"
                f" --save, as in: pegcheck {example}"
            )
        plan.reports = {key: values.pop(key) for key in FORMATS if key in values}
        plan.inputs += [values[key] for key in _INPUTS if key in values]
        # A configured target runs in the folder of its file; one from the command line runs here.
        folder = Path() if direct else settings.folder
        patterns, limit = values.pop("each", ()), values.pop("time_limit", None)
        task = Task(values, name, folder, play)
        if patterns:
            _add_each(plan, task, patterns, Path() if "each" in given else settings.folder, limit)
        elif "time_limit" in given:
            raise UsageError("--time-limit needs --each")
        else:
            plan.tasks.append(task)
            words = [values.get("call", "").split(":")[0], *values.get("command", ())]
            plan.inputs += filter(os.path.isfile, (str(folder / word) for word in words))
    return plan


def _add_each(
    plan: TaskPlan, task: Task, patterns: tuple[str, ...], root: Path, limit: float | None
) -> None:
    options = dict(task.options)
    folders, files = folders_matching(patterns, root)
    first_word = options.get("command", ("",))[0]
    if len(folders) == 1 and first_word and Path(first_word).is_dir():
        raise UsageError("put the pattern in quotes, as in --each 'class/*': the shell expanded it")
    for key in ("cases", "words"):
        if options.get(key) == "-" or Path(options.get(key, "")).is_fifo():
            raise UsageError(f"--each reads --{key} again for each folder, so it must be a file")
    if files:
        left_out = plural(len(files), "file")
        plan.warnings.append(f"--each takes folders, so it left out {left_out}, as {files[0]}")
    jobs = options.pop("jobs", _usable_cores())
    check_types({"jobs": jobs}, Options)
    if limit is None:
        limit = float("inf") if options.get("exhaustive") else DEFAULT_TIME_LIMIT
    if not limit > 0:
        raise UsageError(f"--time-limit takes a number of seconds above 0, not {limit:g}")
    plan.each, plan.jobs, plan.time_limit = True, max(plan.jobs, jobs), max(plan.time_limit, limit)
    taken = {other.name for other in plan.tasks}
    prefix = "" if taken.isdisjoint(folders) else f"{task.name}/"
    for name, folder in folders.items():
        plan.tasks.append(Task(options, prefix + name, folder, task.play, each=True))


def _usable_cores() -> int:
    allowed = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(allowed or 1, MAX_JOBS)


def _chosen(
    settings: config_file.ConfigFile, wanted: tuple[str, ...], direct: bool, playing: bool
) -> list[str | None]:
    known = list(settings.targets)
    settings.require(wanted)
    if direct and len(wanted) > 1:
        raise UsageError("a target on the command line can stand in for only one --target")
    if wanted or direct or not known:
        return [*dict.fromkeys(wanted)] or [None]
    if playing:
        known = [name for name in known if (settings.shared | settings.targets[name]).get("play")]
        if not known:
            raise UsageError(f"no target in {settings.path} says play = true; name a game")
    return [*known]


def _values(settings: config_file.ConfigFile, own: Values, given: Values, play: bool) -> Values:
    """A flag outranks a target's key, which outranks a key at the top."""
    shared = _without_target(settings.shared) if target_of(own) else settings.shared
    configured = _taken(shared, play) | own
    if target_of(given):
        configured = _without_target(configured)
    overridden = {key for flag, keys in _OVERRIDES.items() if given.get(flag) for key in keys}
    values = {key: value for key, value in configured.items() if key not in {"play", *overridden}}
    for key in (*_INPUTS, *FORMATS):
        if values.get(key, "-") != "-":
            values[key] = os.fspath(settings.folder / values[key])
    return values | _taken(given, play)


def _taken(values: Values, play: bool) -> Values:
    """Without the options that only the other of `run` and `play` has."""
    names = config_file.PLAY_NAMES if play else config_file.RUN_NAMES
    return {key: value for key, value in values.items() if key in names}


def _unused_target(settings: config_file.ConfigFile) -> str:
    keys = list(target_of(settings.shared))
    if not (keys and settings.targets and all(map(target_of, settings.targets.values()))):
        return ""
    return (
        f"the {keys[0]} at the top of {settings.path} is never checked, since every target has its"
        " own; to check it, add a line [targets.default]"
    )


def target_of(values: Values) -> Values:
    return {key: values[key] for key in TARGET_KEYS if key in values}


def _without_target(values: Values) -> Values:
    return {key: value for key, value in values.items() if key not in TARGET_KEYS}
