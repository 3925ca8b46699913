"""Tries the candidates that the source suggests, and accepts those that prove to be scorers."""

import os
import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing
from dataclasses import dataclass, field, replace
from pathlib import Path

from pegcheck._checks.run.calibration.calibrate import Calibrated, NotCalibrated, calibrate
from pegcheck._checks.run.calibration.context import FromSource
from pegcheck._checks.run.calibration.ways_to_call import can_be_stated
from pegcheck._config.config import Config
from pegcheck._config.target_setup import TargetSetup
from pegcheck._core.errors import TargetError, UsageError
from pegcheck._languages.analysis.candidate import Board, Candidate
from pegcheck._languages.calling import BridgeAdapter, Entry
from pegcheck._notation.alphabet import Names, parse_alphabet
from pegcheck._notation.expressions import names_member
from pegcheck._targets.adapter import Settings

_SECONDS, _SECONDS_FOR_ONE = 45, 5
_MOST_ALPHABETS, _MOST_SYMBOLS, _LONGEST_CODE = 3, 36, 10
# Once a scorer is found, less likely candidates are not worth the time.
_WORTH_A_SECOND_LOOK = 0.45


@dataclass(frozen=True)
class Accepted:
    entry: Entry
    adapter: BridgeAdapter
    calibrated: Calibrated
    printed: bool  # Whether its replies hold what it prints, whatever it returns.

    @property
    def call(self) -> str:
        return f"{self.entry.location}:{self.entry.expression}"


@dataclass(frozen=True)
class Refused:
    candidate: Candidate
    call: str
    failure: TargetError

    @property
    def is_scorer(self) -> bool:
        return isinstance(self.failure, NotCalibrated) and self.failure.is_scorer

    @property
    def lacks_a_package(self) -> bool:
        return isinstance(self.failure, NotCalibrated) and self.failure.lacks_a_package


def closeness(failure: TargetError) -> int:
    """How close a call came to a verdict: not loaded, no answers, answers, a scorer's answers."""
    if not isinstance(failure, NotCalibrated):
        return 0
    return 3 if failure.is_scorer else 2 if failure.answers else 1


@dataclass(frozen=True)
class Outcome:
    """Each scorer is in one of the lists, likeliest first."""

    accepted: list[tuple[Candidate, Accepted]] = field(default_factory=list)
    refused: list[Refused] = field(default_factory=list)
    out_of_time: list[Candidate] = field(default_factory=list)


@dataclass(frozen=True)
class Search:
    """`stack` will close the adapters that are accepted."""

    config: Config
    given: TargetSetup
    settings: Settings
    stack: ExitStack

    def among(self, candidates: Sequence[Candidate]) -> Outcome:
        by_scorer: dict[tuple[Path, str], list[Candidate]] = {}
        for candidate in candidates:
            by_scorer.setdefault((candidate.file, candidate.scorer), []).append(candidate)
        outcome, deadline = Outcome(), time.monotonic() + _SECONDS
        for alternatives in by_scorer.values():
            first, found = alternatives[0], [candidate for candidate, _ in outcome.accepted]
            if _is_helper(first, found, candidates):
                continue
            if found and first.likelihood < _WORTH_A_SECOND_LOOK:
                break
            if time.monotonic() > deadline:
                outcome.out_of_time.append(first)
            elif isinstance(tried := self._best_of(alternatives, deadline), Refused):
                outcome.refused.append(tried)
            else:
                outcome.accepted.append(tried)
        found = [candidate for candidate, _ in outcome.accepted]
        # Of scorers that call each other, one must stay.
        outer = [each for each in outcome.accepted if not _is_helper(each[0], found, candidates)]
        refused = [r for r in outcome.refused if not _is_part_of(r.candidate, found, candidates)]
        return Outcome(outer or outcome.accepted[:1], refused, outcome.out_of_time)

    def on_boards(self, entry: Entry, board: Board, source: FromSource) -> Accepted:
        """Try one call on each board that the source suggests, and then on the classic one."""
        sources, failures = list(_sources(board, source, self.config)), []
        while sources:
            tried = sources.pop(0)
            try:
                return self.call(entry, tried)
            except NotCalibrated as failure:
                failures.append(failure)
                if failure.is_final:
                    break
                if failure.length and len(failures) <= _MOST_ALPHABETS:
                    sources.insert(0, replace(tried, length=failure.length))
        raise max(failures, key=closeness)

    def call(self, entry: Entry, source: FromSource) -> Accepted:
        """Read what it returns. If that fits nothing, read what it prints as well."""
        wants_printed = names_member(self.given.convention.response, "printed")
        with ExitStack() as stack:
            adapter, printed = stack.enter_context(closing(self.adapter(entry))), False
            try:
                calibrated = self._calibrate(
                    adapter, replace(source, is_last_try=not wants_printed)
                )
            except NotCalibrated as failure:
                if not wants_printed and (failure.is_scorer or not adapter.has_printed):
                    raise
                adapter, printed = stack.enter_context(closing(self.adapter(entry, True))), True
                calibrated = self._calibrate(adapter, source)
            self.stack.enter_context(stack.pop_all())
        return Accepted(entry, adapter, calibrated, printed)

    def adapter(self, entry: Entry, printed: bool = False) -> BridgeAdapter:
        return BridgeAdapter(entry, self.config.interpreter, self.settings, printed)

    def _calibrate(self, adapter: BridgeAdapter, source: FromSource) -> Calibrated:
        return calibrate(adapter, self.given, self.config, source)

    def _best_of(
        self, alternatives: Sequence[Candidate], deadline: float
    ) -> tuple[Candidate, Accepted] | Refused:
        """A wrong answer may come from how we call it, so look for a call that gets none."""
        accepted: list[tuple[Candidate, Accepted]] = []
        refused: list[Refused] = []
        for candidate in alternatives:
            entry = Entry(self._location(candidate.file), candidate.entry)
            source = FromSource(
                is_found=True, order_known=candidate.order_known, seconds=_SECONDS_FOR_ONE
            )
            try:
                accepted.append((candidate, self.on_boards(entry, candidate.board, source)))
                if accepted[-1][1].calibrated.is_right:
                    return accepted[-1]
            except TargetError as failure:
                refused.append(Refused(candidate, f"{entry.location}:{entry.expression}", failure))
            if time.monotonic() > deadline:
                break
        return accepted[0] if accepted else max(refused, key=lambda each: closeness(each.failure))

    def _location(self, file: Path) -> str:
        folder = self.settings.folder
        return os.fspath(file.relative_to(folder) if file.is_relative_to(folder) else file)


def _sources(board: Board, source: FromSource, config: Config) -> Iterator[FromSource]:
    stated = config.stated
    length = board.length if board.length and 2 <= board.length <= _LONGEST_CODE else 4
    alphabets = () if "alphabet" in stated else tuple(filter(None, map(_names, board.alphabets)))
    sizes = () if "symbols" in stated else map(len, alphabets[:_MOST_ALPHABETS])
    fewest = 0 if config.profile.repeats == "both" else length
    for symbols in dict.fromkeys([*(n for n in sizes if n >= fewest), max(source.symbols, fewest)]):
        fitting = tuple(names for names in alphabets if len(names) >= symbols)
        fitting = tuple(sorted(fitting, key=lambda names: len(names) != symbols))
        yield replace(source, length=length, symbols=symbols, alphabets=fitting[:_MOST_ALPHABETS])


def _names(listed: Sequence[str | int]) -> Names | None:
    """A list of the source as an alphabet, if it can be one."""
    if not 4 <= len(listed) <= _MOST_SYMBOLS:
        return None
    if all(isinstance(name, int) for name in listed):
        try:
            return parse_alphabet(",".join(map(str, listed)))
        except UsageError:
            return None
    names = tuple(map(str, listed))
    return names if can_be_stated(names) else None


def _is_helper(
    candidate: Candidate, found: Sequence[Candidate], every: Sequence[Candidate]
) -> bool:
    """Whether a found scorer calls it, perhaps with codes that it has prepared."""
    return any(_calls(scorer, candidate, every) for scorer in found if scorer != candidate)


def _is_part_of(
    candidate: Candidate, found: Sequence[Candidate], every: Sequence[Candidate]
) -> bool:
    """Whether it calls a found scorer or is called by one, and so is no scorer of its own."""
    return any(_calls(one, candidate, every) or _calls(candidate, one, every) for one in found)


def _calls(caller: Candidate, callee: Candidate, every: Sequence[Candidate]) -> bool:
    """Calls are known by bare name. Where several functions have that name, take the nearest."""
    is_one_of_a_pair = caller.file == callee.file and set(callee.names) < set(caller.names)
    if is_one_of_a_pair or not set(callee.names) <= caller.calls:
        return is_one_of_a_pair
    namesakes = {(each.file, each.scorer) for each in every if each.names == callee.names}
    namesakes.discard((caller.file, caller.scorer))
    near = [file for file, _ in namesakes if file == caller.file]
    return len(namesakes) == 1 or near == [callee.file]
