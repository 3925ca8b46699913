"""`--save`: from a check to the keys of its target in the configuration file."""

import os
from collections.abc import Iterator, Sequence
from itertools import count
from pathlib import Path

from msgspec.structs import replace

from pegcheck._cli import config_file
from pegcheck._cli.config_editing import Edit, apply_edits
from pegcheck._cli.flags import Values
from pegcheck._cli.tasks import TARGET_KEYS, TaskPlan, plan_tasks, target_of
from pegcheck._commands.recheck import FILE_OPTIONS, without_secrets
from pegcheck._commands.run import is_found, run_all
from pegcheck._config.targets import Task
from pegcheck._core.errors import UsageError, flag
from pegcheck._core.progress import Progress
from pegcheck._core.run import Run
from pegcheck._files.text import check_writable
from pegcheck._reports import FORMATS

BASELINE = "pegcheck-baseline.json"
_DEFAULT = "default"  # A baseline has this name for a target that has none.
_BASELINE_KEYS = ("baseline", "update_baseline")
_OF_ONE_RUN = {"update_baseline", "shard", "replay", *FORMATS}


class Saving:
    """Making one plans the check, and refuses now what could not be saved after it."""

    def __init__(self, given: Values, playing: bool) -> None:
        path = given.pop("config", None)
        is_new = path is not None and not os.path.lexists(path)
        self._settings = settings = config_file.ConfigFile() if is_new else config_file.load(path)
        is_configured = settings.shared or settings.targets
        self._path = Path(path or (settings.path if is_configured else "pegcheck.toml"))
        check_writable(self._path)
        self._is_direct, self._is_named = bool(target_of(given)), "target" in given
        if self._is_direct and self._path.parent.resolve() != Path.cwd().resolve():
            raise UsageError(
                f"a saved target runs beside its file; run this in {self._path.parent}"
            )
        tables = (given, settings.shared, *settings.targets.values())
        if given.get("update_baseline") and not any("baseline" in table for table in tables):
            given["baseline"] = str(self._path.parent / BASELINE)
        self._flags = given
        self._names: tuple[str, ...] = ()  # Of the targets that were saved.
        self._given = {key: value for key, value in given.items() if key not in _OF_ONE_RUN}
        self.plan = self._planned(given | {"config": os.devnull if is_new else path}, playing)
        if self.plan.each:
            raise UsageError("--save pins one target, so not with --each")
        self.plan.inputs.append(str(self._path))

    def _planned(self, given: Values, playing: bool) -> TaskPlan:
        """With `--save`, `--target` may give a new name to the target on the command line."""
        names = given.get("target", ())
        if not self._is_direct or len(names) != 1 or names[0] in self._settings.targets:
            return plan_tasks(given, playing)
        del given["target"]
        plan = plan_tasks(given, playing)
        plan.tasks = [replace(task, name=names[0]) for task in plan.tasks]
        return plan

    def pin_scorers(self, progress: Progress) -> list[str]:
        """A baseline is for one scorer, so those that must be found are first saved as targets.

        The plan is then to check those. Empty if nothing was saved.
        """
        tasks = self.plan.tasks
        if not (self._flags.get("update_baseline") and any(map(is_found, tasks))):
            return []
        options = ({k: v for k, v in t.options.items() if k not in _BASELINE_KEYS} for t in tasks)
        unexcused = [replace(task, options=o) for task, o in zip(tasks, options, strict=True)]
        runs = run_all(unexcused, progress)
        if any(run.interrupted for run in runs):
            raise KeyboardInterrupt
        if any(run.verdict == "error" for run in runs):
            return []  # The check itself will say why.
        said = list(self.save(runs))
        flags = {key: value for key, value in self._flags.items() if key not in TARGET_KEYS}
        self.plan = plan_tasks(flags | {"config": str(self._path), "target": self._names}, False)
        return said

    def save(self, runs: Sequence[Run]) -> Iterator[str]:
        """Write the targets that got a verdict, and say what to do next."""
        pairs = zip(runs, self.plan.tasks, strict=False)
        if not (judged := [(run, task) for run, task in pairs if run.verdict != "error"]):
            yield "Nothing was saved, since nothing could be checked."
            return
        edits = [edit for run, task in judged for edit in self._edits(run, task)]
        if not self._settings.targets and target_of(self._settings.shared):
            # The target at the top is checked only while no other is named.
            edits += [Edit(_DEFAULT, {})] if any(edit.target for edit in edits) else []
        apply_edits(self._path, edits)
        if any(edit.target for edit in edits):
            self._names = tuple(edit.target or _DEFAULT for edit in edits)
        names = ", ".join(dict.fromkeys(edit.target or _DEFAULT for edit in edits if edit.keys))
        saved = f"Saved {names} in {self._path}" if names else f"{self._path} is up to date"
        yield f"{saved}. Commit it: pegcheck run is now the gate."
        for key, value in without_secrets(self._given).items():
            if value != self._given[key]:
                yield f"A secret in {flag(key)} was not saved. The gate needs it too."
        fails = any(run.findings and run.exit_status and not task.play for run, task in judged)
        if fails and not self._flags.get("update_baseline"):
            yield "To let it excuse today's failures: pegcheck run --update-baseline --save"

    def _edits(self, run: Run, task: Task) -> Iterator[Edit]:
        known = config_file.PLAY_NAMES if task.play else config_file.RUN_NAMES
        given = {key: value for key, value in self._given.items() if key in known - {"header"}}
        given |= {
            k: os.path.relpath(given[k], self._path.parent) for k in FILE_OPTIONS if k in given
        }
        # In one order, whichever of them fails today.
        first, *others = sorted(
            (run.learnt, *run.other_scorers), key=lambda pins: str(pins.get("call"))
        )
        name = self._name(task, given | first)
        yield self._edit(name, given | first, task.play)
        own = self._settings.targets.get(name or "", {})
        for number, pins in zip(count(2), others):
            other = f"{name or _DEFAULT}-{number}"
            self._require_free(other, pins)
            yield self._edit(other, own | given | pins, task.play)

    def _name(self, task: Task, values: Values) -> str | None:
        """None stands for the top of the file."""
        if self._is_named or not self._is_direct:
            return task.name
        if not self._settings.targets and self._is_same(self._settings.shared, values):
            return None
        name = "game" if task.play else _DEFAULT
        self._require_free(name, values)
        return name

    def _require_free(self, name: str, values: Values) -> None:
        targets = self._settings.targets
        if not targets and target_of(self._settings.shared):
            targets = {_DEFAULT: {}}
        if name in targets:
            taken = targets[name] if target_of(targets[name]) else self._settings.shared
            if not self._is_same(taken, values):
                raise UsageError(
                    f"nothing was saved: {self._path} has another target called {name}. Add"
                    f" --target NAME with a new name, or --target {name} to replace it"
                )

    def _is_same(self, configured: Values, values: Values) -> bool:
        return target_of(configured) in (target_of(values), target_of(self._given))

    def _edit(self, name: str | None, values: Values, play: bool) -> Edit:
        """Only what the file does not say already."""
        own = self._settings.targets.get(name, {}) if name else self._settings.shared
        now = {key: value for key, value in self._settings.shared.items() if key not in TARGET_KEYS}
        now |= own
        if play or now.get("play"):
            values = {"play": play} | values
        changed = {key: value for key, value in values.items() if str(now.get(key)) != str(value)}
        stale = own.keys() & set(TARGET_KEYS) - values.keys() if self._is_direct else ()
        in_order = sorted(changed.items(), key=lambda item: item[0] not in ("play", *TARGET_KEYS))
        return Edit(name, without_secrets(dict(in_order)), tuple(stale))
