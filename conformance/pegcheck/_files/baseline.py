"""Known failures, which a gate excuses until they change."""

import re
import tempfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from hashlib import blake2b
from pathlib import Path

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from pegcheck._config.config import Config
from pegcheck._contracts.profiles import describe
from pegcheck._core import jsontext
from pegcheck._core.case import SUITES_VERSION, Case
from pegcheck._core.errors import UsageError
from pegcheck._core.profile import Profile
from pegcheck._core.run import Kind, Run, Totals
from pegcheck._core.verdict import decide, ledger_of
from pegcheck._files.text import (
    FORMAT_VERSION,
    MAX_FILE_BYTES,
    check_writable,
    read_document,
    write_text,
)

_CASES_FLAG = "--cases "
_SUITE_ID = re.compile(r"golden/.*|\w+/[0-9a-f]{12}")
_LOCK_SECONDS = 120


class _Entry(Struct, frozen=True, rename="camel"):
    contract: str
    profile: Profile
    seed: int
    suites_version: int
    failures: dict[str, Kind]
    selection: tuple[str, ...] = ()  # The flags that left cases out of all the runs behind it.


def key_of(case: Case) -> str:
    """How a baseline names a user's case. Another file may give its id to another input."""
    digest = blake2b(case.line, digest_size=6).hexdigest()
    return case.id if case.id.endswith(f"/{digest}") else f"{case.id}@{digest}"


class Baseline:
    """One target's entry in a baseline file. `known` sets the `version` of the suites to run."""

    def __init__(self, path: Path, name: str | None, config: Config) -> None:
        self.updating = config.update_baseline
        self.version = SUITES_VERSION
        self.notes: list[str] = []
        self._path = path
        self._name = name or "default"
        self._contract = config.contract
        self._seed = config.selection.seed
        self._keys: Mapping[str, str] = {}
        self._adds = False  # Whether an update keeps the failures that this run does not meet.
        if self.updating:
            check_writable(path)
        elif not path.exists():
            raise UsageError(f"there is no baseline {path}; record it with --update-baseline")
        self._entry = self._read().get(self._name)
        if self._entry is None and not self.updating:
            raise UsageError(
                f"{path} has no target {self._name!r}; record it with --update-baseline"
            )

    @property
    def profile(self) -> Profile | None:
        """The one that was recorded, unless it is being recorded anew."""
        return self._entry.profile if self._entry and not self.updating else None

    def _read(self) -> dict[str, _Entry]:
        if not self._path.exists() or (self.updating and not self._path.stat().st_size):
            return {}
        targets = read_document(self._path, "baseline")["targets"]
        return msgspec.convert(targets, dict[str, _Entry])

    def known(
        self, profile: Profile, selection: tuple[str, ...], keys: Mapping[str, str] | None = None
    ) -> dict[str, Kind]:
        """The failures to excuse, by id. An update excuses none, so that all it records is shown.

        `keys` has `key_of` for the id of each of the user's own cases.
        """
        keys = self._keys = keys or {}
        if (entry := self._entry) is None:
            return {}
        self._adds = bool(entry.failures and selection and selection != entry.selection)
        if self.updating and not self._adds:
            return {}
        if difference := self._difference(entry, profile):
            raise UsageError(
                f"{self._path} was recorded {difference}; run as it was recorded, or record it"
                f" again with --update-baseline{' and every case' if self._adds else ''}"
            )
        self.version = entry.suites_version
        if self.version < SUITES_VERSION and not keys:
            self.notes.append(
                f"{self._path} is from version {self.version} of the suites, so only that"
                " version's cases were run. To take in the newer ones, run with --update-baseline"
                f"{' and every case' if self._adds else ''}."
            )
        if self.updating:
            return {}
        failures = self._by_key(entry, selection)
        if not keys:
            return failures
        return {case: failures[key] for case, key in keys.items() if key in failures}

    def _by_key(self, entry: _Entry, selection: tuple[str, ...]) -> dict[str, Kind]:
        """Version 1 named a user's case by its id alone, which holds for a file of that name."""
        files = {flag for flag in entry.selection if flag.startswith(_CASES_FLAG)}
        if entry.suites_version > 1:
            return entry.failures
        if not files or not files.isdisjoint(selection):
            own = {c: key for c, key in self._keys.items() if files or not _SUITE_ID.fullmatch(c)}
            return {own.get(case, case): kind for case, kind in entry.failures.items()}
        if any(self._keys.get(case, case) != case for case in entry.failures):
            self.notes.append(
                f"{self._path} has failures of the same ids from {min(files)}. Their inputs may"
                " differ, so they excuse nothing here."
            )
        return entry.failures

    def _difference(self, entry: _Entry, profile: Profile) -> str:
        if entry.contract != self._contract.name:
            return f"for the {entry.contract} contract, not {self._contract.name}"
        if entry.profile != profile:
            both = (describe(self._contract, each) for each in (entry.profile, profile))
            old, new = (text or "whole contract" for text in both)
            return f"for the profile ({old}), not ({new})"
        if entry.seed != self._seed:
            return f"with seed {entry.seed}, not {self._seed}"
        if entry.suites_version > SUITES_VERSION:
            return f"with version {entry.suites_version} of the suites, not {SUITES_VERSION}"
        return ""

    def update(self, run: Run, outcomes: Mapping[str, Kind | None]) -> Run:
        """Record the run's failures, and return the run with them excused."""
        if run.verdict == "error" or run.totals.not_run:
            note = f"The run did not finish, so {self._path} was left as it was."
            return replace(run, notes=(*run.notes, note))
        try:
            with _locked(self._path):
                entries = self._read()
                entry = self._updated(entries.get(self._name), run, outcomes)
                self._write(entries | {self._name: entry})
        except UsageError as problem:
            return decide(replace(run, error=str(problem)), run.ledger)
        excused = replace(
            run,
            fixed=(),
            totals=_excused(run.totals),
            suites={name: _excused(totals) for name, totals in run.suites.items()},
            golden={case: "known" if outcomes.get(case) else "passed" for case in run.golden},
            notes=(*run.notes, f"Known failures now in {self._path}: {len(entry.failures):,}."),
        )
        return decide(excused, ledger_of(excused.totals, run.ledger.observed))

    def _updated(self, old: _Entry | None, run: Run, outcomes: Mapping[str, Kind | None]) -> _Entry:
        """`old` is the entry as it is now: another run may have changed it since `known`."""
        outcomes = {self._keys.get(case, case): kind for case, kind in outcomes.items()}
        selection = run.selection
        alike = (
            old and old.suites_version == self.version and not self._difference(old, run.profile)
        )
        if old and alike and old.failures and selection and selection != old.selection:
            live = self._contract.live_suites
            played = tuple(f"{suite}/" for suite in live if suite in run.suites)
            before = self._by_key(old, selection) if self._keys else old.failures
            kept = {key: kind for key, kind in before.items() if not key.startswith(played)}
            outcomes = {**kept, **outcomes}
            selection = old.selection and tuple(dict.fromkeys(old.selection + selection))
        failures = {key: kind for key, kind in sorted(outcomes.items()) if kind}
        return _Entry(run.contract, run.profile, run.seed, self.version, failures, selection)

    def _write(self, entries: dict[str, _Entry]) -> None:
        targets = msgspec.to_builtins(dict(sorted(entries.items())))
        text = jsontext.pretty({"formatVersion": FORMAT_VERSION, "targets": targets})
        if len(text) > MAX_FILE_BYTES:
            raise UsageError(
                f"{self._path} would be larger than {MAX_FILE_BYTES // 2**20} MiB, so it was left"
                " as it was; give each target its own baseline, or run fewer cases"
            )
        write_text(self._path, text)


@contextmanager
def _locked(path: Path) -> Iterator[None]:
    """The lock is a file that exists only while it is held. That of a dead process is broken."""
    from filelock import SoftFileLock

    name = blake2b(bytes(path.resolve()), digest_size=8).hexdigest()
    try:
        with SoftFileLock(Path(tempfile.gettempdir(), f"pegcheck-{name}.held"), _LOCK_SECONDS):
            yield
    except OSError as error:
        raise UsageError(f"cannot lock {path}: {error}") from None


def _excused(totals: Totals) -> Totals:
    return replace(totals, failed=0, known=totals.known + totals.failed)
