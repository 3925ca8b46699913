"""Known failures, which a gate excuses until they change."""

from collections.abc import Mapping
from pathlib import Path

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from pegcheck._config.config import Config
from pegcheck._contracts import contract_named
from pegcheck._contracts.profiles import describe
from pegcheck._core import jsontext
from pegcheck._core.case import SUITES_VERSION
from pegcheck._core.errors import UsageError
from pegcheck._core.profile import Profile
from pegcheck._core.run import Kind, Run, Totals
from pegcheck._files.text import FORMAT_VERSION, check_writable, read_document, write_text


class _Entry(Struct, frozen=True, rename="camel"):
    contract: str
    profile: Profile
    seed: int
    suites_version: int
    failures: dict[str, Kind]
    selection: tuple[str, ...] = ()  # The flags that left cases out of all the runs behind it.


class Baseline:
    """One target's entry in a baseline file."""

    def __init__(self, path: Path, name: str | None, config: Config) -> None:
        self._path = path
        self._name = name or "default"
        self.updating = config.update_baseline
        self._contract = config.contract
        self._seed = config.selection.seed
        if self.updating:
            check_writable(self._path)
        elif not self._path.exists():
            raise UsageError(f"there is no baseline {self._path}; record it with --update-baseline")
        self._kept: _Entry | None = None  # What a partial run adds to.
        self._read()

    def _read(self) -> dict[str, _Entry]:
        if not self._path.exists() or (self.updating and not self._path.stat().st_size):
            return {}
        targets = read_document(self._path, "baseline")["targets"]
        return msgspec.convert(targets, dict[str, _Entry])

    def known(self, profile: Profile, selection: tuple[str, ...]) -> dict[str, Kind]:
        """The failures to excuse. An update excuses none, so that all that it records is shown."""
        entry = self._read().get(self._name)
        if entry is None and not self.updating:
            raise UsageError(
                f"{self._path} has no target {self._name!r}; record it with --update-baseline"
            )
        partial = bool(entry and entry.failures and selection and selection != entry.selection)
        if entry and (difference := self._difference(entry, profile)):
            if partial or not self.updating:
                raise UsageError(
                    f"{self._path} was recorded {difference}; run as it was recorded, or record it"
                    f" again with --update-baseline{' and every case' if partial else ''}"
                )
        elif partial:
            self._kept = entry
        return entry.failures if entry and not self.updating else {}

    def _difference(self, entry: _Entry, profile: Profile) -> str:
        if entry.contract != self._contract.name:
            return f"for the {entry.contract} contract, not {self._contract.name}"
        if entry.profile != profile:
            contract = contract_named(entry.contract)
            old, new = (describe(contract, p) or "whole contract" for p in (entry.profile, profile))
            return f"for the profile ({old}), not ({new})"
        if entry.seed != self._seed:
            return f"with seed {entry.seed}, not {self._seed}"
        if entry.suites_version != SUITES_VERSION:
            return f"with version {entry.suites_version} of the suites, not {SUITES_VERSION}"
        return ""

    def update(self, run: Run, outcomes: Mapping[str, Kind | None]) -> Run:
        """Record the run's failures, and return the run with them excused."""
        if run.verdict == "error" or run.totals.not_run:
            note = f"The run did not finish, so {self._path} was left as it was."
            return replace(run, notes=(*run.notes, note))
        selection = run.selection
        if kept := self._kept:
            played = tuple(
                f"{suite}/" for suite in self._contract.live_suites if suite in run.suites
            )
            others = {c: kind for c, kind in kept.failures.items() if not c.startswith(played)}
            outcomes = {**others, **outcomes}
            selection = kept.selection and tuple(dict.fromkeys(kept.selection + selection))
        failures = {case: kind for case, kind in sorted(outcomes.items()) if kind}
        entry = _Entry(run.contract, run.profile, run.seed, SUITES_VERSION, failures, selection)
        targets = dict(sorted((self._read() | {self._name: entry}).items()))
        document = {"formatVersion": FORMAT_VERSION, "targets": msgspec.to_builtins(targets)}
        write_text(self._path, jsontext.pretty(document))
        return replace(
            run,
            verdict="pass",
            totals=_excused(run.totals),
            suites={name: _excused(totals) for name, totals in run.suites.items()},
            golden={case: "known" if case in failures else "passed" for case in run.golden},
            notes=(*run.notes, f"Known failures now in {self._path}: {len(failures):,}."),
        )


def _excused(totals: Totals) -> Totals:
    return replace(totals, failed=0, known=totals.known + totals.failed)
