"""Tries the candidates that the source suggests, and accepts those that prove to be scorers."""

import os
import time
from collections.abc import Sequence
from contextlib import ExitStack, closing
from dataclasses import dataclass, field, replace
from itertools import permutations
from pathlib import Path

from pegcheck._checks.run.calibration.calibrate import Calibrated, NotCalibrated, calibrate
from pegcheck._checks.run.calibration.context import FromSource
from pegcheck._checks.run.calibration.ways_to_call import can_be_stated
from pegcheck._config.config import Config
from pegcheck._config.presets import WORDLE
from pegcheck._config.target_setup import TargetSetup
from pegcheck._core.errors import TargetError, UsageError
from pegcheck._files.words import common_words
from pegcheck._languages.analysis.candidate import Candidate, PassedCodes, SourceBoard
from pegcheck._languages.calling import BridgeAdapter, CallEntry
from pegcheck._languages.project_scan import Scan
from pegcheck._notation.alphabet import Names, parse_alphabet
from pegcheck._notation.expressions import names_member
from pegcheck._targets.adapter import Settings

_SECONDS, _SECONDS_FOR_ONE = 45, 5
_MOST_ALPHABETS, _MOST_SYMBOLS = 3, 36
_ENOUGH_WORDS = 200  # With fewer, the rarer patterns of repeated letters are missing.
# Once a scorer is found, less likely candidates are not worth the time.
WORTH_A_SECOND_LOOK = 0.45


@dataclass(frozen=True)
class Accepted:
    entry: CallEntry
    adapter: BridgeAdapter
    calibrated: Calibrated
    printed: bool  # Whether its replies hold what it prints, whatever it returns.
    source: FromSource

    @property
    def setup(self) -> TargetSetup:
        return replace(
            self.calibrated.setup, learnt={"call": self.call, **self.calibrated.setup.learnt}
        )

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
    def is_in_doubt(self) -> bool:
        return isinstance(self.failure, NotCalibrated) and self.failure.is_in_doubt

    @property
    def lacks_a_package(self) -> bool:
        return isinstance(self.failure, NotCalibrated) and self.failure.lacks_a_package


def closeness(failure: TargetError) -> int:
    """How close a call came to a verdict: not loaded, no answers, answers, a scorer's answers."""
    if not isinstance(failure, NotCalibrated):
        return 0
    return 3 if failure.is_scorer else 2 if failure.answers else 1


@dataclass(frozen=True)
class SearchResult:
    """Each scorer is in one of the lists, likeliest first."""

    accepted: list[tuple[Candidate, Accepted]] = field(default_factory=list)
    refused: list[Refused] = field(default_factory=list)
    uncallable: list[Candidate] = field(default_factory=list)
    out_of_time: list[Candidate] = field(default_factory=list)


@dataclass(frozen=True)
class Search:
    """`stack` will close the adapters that are accepted."""

    config: Config
    given: TargetSetup
    settings: Settings
    stack: ExitStack
    scan: Scan

    @property
    def is_board_stated(self) -> bool:
        return bool({"length", "symbols", "alphabet"} & self.config.stated)

    def among(self, candidates: Sequence[Candidate]) -> SearchResult:
        by_scorer: dict[frozenset[tuple[Path, int]], list[Candidate]] = {}
        for candidate in candidates:
            by_scorer.setdefault(candidate.functions, []).append(candidate)
        accepted: list[tuple[Candidate, Accepted]] = []
        outcome, deadline = SearchResult(), time.monotonic() + _SECONDS
        for alternatives in by_scorer.values():
            first = alternatives[0]
            is_half = any(first.functions < each.candidate.functions for each in outcome.refused)
            if first.obstacle:
                outcome.uncallable.append(first)
            elif any(found.uses(first) for found, _ in accepted):
                continue  # Its caller may prepare the codes for it.
            elif accepted and (first.likelihood < WORTH_A_SECOND_LOOK or is_half):
                continue
            elif time.monotonic() > deadline:
                outcome.out_of_time.append(first)
            elif isinstance(tried := self._best_of(alternatives, deadline), Refused):
                outcome.refused.append(tried)
            else:
                accepted.append(tried)
        # A function around a scorer is mostly the game, but one in doubt may spoil the score.
        refused = [
            each
            for each in outcome.refused
            if not any(
                found.uses(each.candidate) or (each.candidate.uses(found) and not each.is_in_doubt)
                for found, _ in accepted
            )
        ]
        return replace(outcome, accepted=_to_judge(accepted), refused=refused)

    def on_boards(
        self,
        entry: CallEntry,
        board: SourceBoard,
        codes: PassedCodes,
        source: FromSource,
        most_lengths: int = _MOST_ALPHABETS,
    ) -> Accepted:
        """Try one call on each board that the source suggests, and then on the classic one."""
        sources, failures = self._sources(board, codes, source), list[NotCalibrated]()
        while sources:
            tried = sources.pop(0)
            if tried.words and (
                failures[-1].is_scorer or (failures[-1].answers and not codes.are_looked_up)
            ):
                continue
            try:
                return self.call(entry, tried)
            except NotCalibrated as failure:
                failures.append(failure)
                if failure.is_final or (
                    failure.answers and tried.game_symbols and not failure.length
                ):
                    break
                if failure.length and len(failures) <= most_lengths:
                    sources.insert(0, replace(tried, length=failure.length))
        raise max(failures, key=closeness)

    def _sources(
        self, board: SourceBoard, codes: PassedCodes, source: FromSource
    ) -> list[FromSource]:
        stated = self.config.stated
        if board.length:
            source = replace(source, length=board.length)
        if self.config.preset is WORDLE or (board.is_wordle and not self.config.preset):
            source = replace(source, is_wordle=True, length=board.length or WORDLE.length)
            own = self.scan.words
            # It may refuse what is not a word, and a secret that is not one of its answers.
            listed = own.answers if len(own.answers) >= _ENOUGH_WORDS else own.guesses
            with_words = replace(source, words=listed or tuple(common_words()))
            if source.is_found:
                return [source, with_words]
            return [replace(source, is_last_try=False), with_words, source]
        alphabets = (
            () if "alphabet" in stated else tuple(filter(None, map(_names, board.alphabets)))
        )
        sizes = () if "symbols" in stated else map(len, alphabets[:_MOST_ALPHABETS])
        fewest = 0 if self.config.profile.repeats == "both" else source.length
        drawn = None if "alphabet" in stated else _names(codes.symbols)
        found = [replace(source, game_symbols=drawn, symbols=len(drawn))] if drawn else []
        for symbols in dict.fromkeys(
            [*(n for n in sizes if n >= fewest), max(source.symbols, fewest)]
        ):
            fitting = sorted(
                (n for n in alphabets if len(n) >= symbols), key=lambda n: len(n) != symbols
            )
            found.append(
                replace(source, symbols=symbols, alphabets=tuple(fitting[:_MOST_ALPHABETS]))
            )
        return found

    def call(self, entry: CallEntry, source: FromSource) -> Accepted:
        """Read what it returns. If that fits nothing, read what it prints as well."""
        source = replace(source, legend=self.scan.legend(entry.location, source.is_wordle))
        wants_printed = names_member(self.given.convention.response, "printed")
        with ExitStack() as stack:
            adapter, printed = stack.enter_context(closing(self.adapter(entry))), False
            try:
                calibrated = self._calibrate(
                    adapter, replace(source, is_last_try=source.is_last_try and not wants_printed)
                )
            except NotCalibrated as failure:
                if not wants_printed and (failure.is_scorer or not adapter.has_printed):
                    raise
                adapter, printed = stack.enter_context(closing(self.adapter(entry, True))), True
                calibrated = self._calibrate(adapter, source)
            self.stack.enter_context(stack.pop_all())
        return Accepted(entry, adapter, calibrated, printed, source)

    def adapter(self, entry: CallEntry, printed: bool = False) -> BridgeAdapter:
        return BridgeAdapter(entry, self.config.interpreter, self.settings, printed)

    def _calibrate(self, adapter: BridgeAdapter, source: FromSource) -> Calibrated:
        return calibrate(adapter, self.given, self.config, source)

    def _best_of(
        self, alternatives: Sequence[Candidate], deadline: float
    ) -> tuple[Candidate, Accepted] | Refused:
        """A wrong answer may come from how we call it, so look for a call that gets none."""
        accepted: list[tuple[Candidate, Accepted]] = []
        refused: list[Refused] = []
        deadline = min(deadline, time.monotonic() + _SECONDS / 3)  # Others need their turn.
        for candidate in alternatives:
            entry = CallEntry(self._location(candidate.file), candidate.entry)
            source = FromSource(
                is_found=True, order_known=candidate.order_known, seconds=_SECONDS_FOR_ONE
            )
            try:
                accepted.append(
                    (candidate, self.on_boards(entry, candidate.board, candidate.codes, source))
                )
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


def _to_judge(accepted: Sequence[tuple[Candidate, Accepted]]) -> list[tuple[Candidate, Accepted]]:
    """Of a scorer and a function around it, the game sees what the outer one gives.

    If that is wrong only on codes with repeats, it may just be refusing them.
    """
    kept = list(accepted)
    for outer, inner in permutations(accepted, 2):
        if outer in kept and inner in kept and outer[0].uses(inner[0]):
            around, within = outer[1].calibrated, inner[1].calibrated
            is_no_worse = around.is_right or (around.repeats and not outer[0].counts_itself)
            has_its_fault = around.repeats and around.repeats == within.repeats
            kept.remove(outer if has_its_fault or (within.is_right and is_no_worse) else inner)
    return kept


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
