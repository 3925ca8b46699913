"""Makes a scorer of one entry of a project, on the boards that its source suggests."""

import time
from collections.abc import Sequence
from contextlib import ExitStack, closing, suppress
from dataclasses import dataclass, field, replace
from unicodedata import normalize

from pegcheck._checks.run.calibration.calibrate import calibrate
from pegcheck._checks.run.calibration.context import FromSource, can_be_stated
from pegcheck._checks.run.calibration.messages import Closeness, NotCalibrated
from pegcheck._config.config import Config
from pegcheck._config.presets import WORDLE
from pegcheck._config.target_setup import TargetSetup
from pegcheck._core.errors import TargetError, UsageError
from pegcheck._files.words import common_words
from pegcheck._languages.analysis.candidate import Candidate, PassedCodes, SourceBoard
from pegcheck._languages.calling.adapter import AnyFunctionAdapter, BridgeAdapter
from pegcheck._languages.language import CallEntry
from pegcheck._languages.project_scan import Scan
from pegcheck._notation.alphabet import Names, parse_alphabet
from pegcheck._notation.expressions import names_member
from pegcheck._targets.adapter import Settings

_MOST_ALPHABETS, _MOST_LENGTHS, _MOST_SYMBOLS = 3, 3, 36
_ENOUGH_WORDS = 200  # With fewer, the rarer patterns of repeated letters are missing.


@dataclass(frozen=True)
class Scorer:
    """A function that is ready to be checked."""

    project: "Project"
    entry: CallEntry
    adapter: AnyFunctionAdapter
    setup: TargetSetup
    source: FromSource
    printed: bool = False  # Whether its replies hold what it prints, whatever it returns.
    candidate: Candidate | None = None  # What the source shows of it.
    gaps: tuple[str, ...] = ()  # Why its right replies would not make a pass.
    doubt: str = ""  # Why its wrong replies would not make a failure.
    is_unused: bool = False  # Only dead code calls it, so its run is only reported.


def call_of(entry: CallEntry) -> str:
    """As `--call` takes it."""
    return f"{entry.location}:{entry.expression}"


@dataclass(frozen=True)
class Project:
    """`stack` will close the adapters of its scorers."""

    config: Config
    settings: Settings
    stack: ExitStack
    scan: Scan
    started: float = field(default_factory=time.thread_time)  # Before its source was read.

    @property
    def play_advice(self) -> str:
        """A further line, if the game can be played."""
        command = self.scan.how_to_play
        return f"\nTo check the game as it is played: {command}" if command else ""

    def adapter(self, entry: CallEntry, printed: bool = False) -> BridgeAdapter:
        return BridgeAdapter(entry, self.config.interpreter, self.settings, printed)

    def on_boards(
        self, entry: CallEntry, board: SourceBoard, codes: PassedCodes, source: FromSource
    ) -> Scorer | NotCalibrated:
        """Try it on each board that the source suggests, and then on the classic one."""
        sources, failures = self._sources(board, codes, source), list[NotCalibrated]()
        # Words are tried only if it may be refusing other codes.
        needs_no_words = Closeness.SCORER if codes.are_looked_up else Closeness.ANSWERS
        while sources:
            if (tried := sources.pop(0)).words and failures[-1].closeness >= needs_no_words:
                continue
            try:
                return self.scorer(entry, tried)
            except NotCalibrated as failure:
                failures.append(failure)
                answers = Closeness.ANSWERS <= failure.closeness < Closeness.IN_DOUBT
                if failure.is_final or (answers and tried.game_symbols and not failure.length):
                    break
                if failure.length and source.is_found and len(failures) <= _MOST_LENGTHS:
                    sources.insert(0, replace(tried, length=failure.length))
            except TargetError as error:
                reason = str(error).partition("\n")[0]
                return NotCalibrated(str(error), Closeness.NOT_LOADED, reason)
        return max(failures, key=lambda failure: failure.closeness)

    def scorer(self, entry: CallEntry, source: FromSource) -> Scorer:
        """Read what it returns. If that fits nothing, read what it prints as well."""
        source = replace(source, legend=self.scan.legend(entry.location, source.is_wordle))
        wants_printed = names_member(self.config.convention.response, "printed")
        first_try = replace(source, is_last_try=source.is_last_try and not wants_printed)
        with ExitStack() as stack:
            adapter, printed = stack.enter_context(closing(self.adapter(entry))), False
            try:
                setup = calibrate(adapter, self.config, first_try)
            except NotCalibrated as failure:
                if not wants_printed and (failure.is_scorer or not adapter.has_printed):
                    raise
                adapter, printed = stack.enter_context(closing(self.adapter(entry, True))), True
                setup = calibrate(adapter, self.config, source)
            self.stack.enter_context(stack.pop_all())
        setup = replace(setup, learnt={"call": call_of(entry), **setup.learnt})
        return Scorer(self, entry, adapter, setup, source, printed)

    def _sources(
        self, board: SourceBoard, codes: PassedCodes, source: FromSource
    ) -> list[FromSource]:
        config, source = self.config, replace(source, length=board.length or source.length)
        if config.preset is WORDLE or (board.is_wordle and not config.preset):
            source = replace(source, is_wordle=True, length=board.length or WORDLE.length)
            own = self.scan.words
            # It may refuse what is not a word, and a secret that is not one of its answers.
            listed = own.answers if len(own.answers) >= _ENOUGH_WORDS else own.guesses
            if listed and not any(map(str.isascii, listed)):
                source = replace(source, letters=_plain_letters(listed))
            if in_case := {"upper": str.upper, "lower": str.lower}.get(codes.case):
                source = replace(source, alphabets=(tuple(map(in_case, source.letters)),))
            words = tuple(word for word in listed or common_words() if len(word) == source.length)
            if len(words) < 2:
                return [source]
            with_words = replace(source, words=words)
            if source.is_found:
                return [source, with_words]
            return [replace(source, is_last_try=False), with_words, source]
        if "alphabet" in config.stated:
            return [source]
        alphabets = list(filter(None, map(_names, board.alphabets)))
        sizes = () if "symbols" in config.stated else map(len, alphabets[:_MOST_ALPHABETS])
        fewest = 0 if config.profile.repeats == "both" else source.length
        drawn = _names(codes.symbols)
        sources = [replace(source, game_symbols=drawn, symbols=len(drawn))] if drawn else []
        counts = [*(n for n in sizes if n >= fewest), max(source.symbols, fewest)]
        for size in dict.fromkeys(counts):
            usable = [n for n in alphabets if len(n) == size]
            usable += [n for n in alphabets if len(n) > size]
            sources.append(replace(source, symbols=size, alphabets=(*usable[:_MOST_ALPHABETS],)))
        return sources


def _plain_letters(words: Sequence[str]) -> tuple[str, ...]:
    """Without those that a game may take for another: one with an accent, or a final sigma."""
    letters = sorted(set("".join(words)))
    return tuple(each for each in letters if each == normalize("NFD", each).upper().lower()[0])


def _names(listed: Sequence[str | int]) -> Names | None:
    """A list of the source as an alphabet, if it can be one."""
    names = tuple(map(str, listed))
    if not 4 <= len(listed) <= _MOST_SYMBOLS:
        return None
    if not all(isinstance(name, int) for name in listed):
        return names if can_be_stated(names) else None
    with suppress(UsageError):
        return parse_alphabet(",".join(names))
    return None
