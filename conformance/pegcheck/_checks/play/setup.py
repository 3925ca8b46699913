"""Finds out what a game is before it is played: its board, its words, how a guess is typed."""

import re
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING

from pegcheck._checks.play.codes import Vocabulary, stated_vocabulary, wordle_vocabulary
from pegcheck._checks.play.refusals import GuessKind
from pegcheck._checks.play.spelling import Speller, Spelling
from pegcheck._checks.play.targets import code_forms, own_files
from pegcheck._checks.play.trials import Reach, TrialPlayer
from pegcheck._config.play import ConsoleConfig, ObjectConfig, PlayConfig
from pegcheck._config.presets import WORDLE
from pegcheck._core.errors import TargetError, UsageError
from pegcheck._core.run import Pins
from pegcheck._core.transcript import Code
from pegcheck._files.words import read_words
from pegcheck._learning.game_replies import GameReaders
from pegcheck._notation.alphabet import Alphabet
from pegcheck._notation.words import speaks_of_words
from pegcheck._targets.game import GameTarget, SeededTarget

if TYPE_CHECKING:
    from pegcheck._languages.word_lists import WordLists

_PATH_ABOVE = re.compile(rb"\.\./[\w./-]{1,80}?\.(?:txt|csv|json)")  # As from a folder build/.
_READ_BYTES = 2**20
_CASES = 2  # A word is tried in small letters and in capitals.


@dataclass(frozen=True)
class Setup:
    config: PlayConfig
    vocabulary: Vocabulary | None
    pins: Pins = field(default_factory=dict)  # The options that were found out.
    notes: tuple[str, ...] = ()
    word_file: Path | None = None  # Where its own words were found.
    # The kinds of secret with which it has not started. The dealer adds them.
    refused_secrets: list[GuessKind] = field(default_factory=list)

    @property
    def answers(self) -> tuple[Code, ...]:
        return self.vocabulary.answers if self.vocabulary else ()

    @property
    def readers(self) -> GameReaders:
        config = self.config
        stated = config.reply, config.response, config.result
        return GameReaders(config.board.length, config.names, *stated, config.by_position)

    def speller(self, target: GameTarget) -> Speller:
        return Speller(TrialPlayer(target, self.config, self.answers, self.readers))


def stated_setup(config: PlayConfig) -> Setup:
    """Raises `UsageError` if `--words` holds no codes of the board, and no words of a Wordle."""
    try:
        vocabulary = stated_vocabulary(config)
    except UsageError:
        may_be_wordle = config.preset is WORDLE or _may_be_wordle(config)
        if not (wordle := may_be_wordle and _as_wordle(config, Path())):
            raise
        return wordle
    return Setup(config, vocabulary, notes=vocabulary.notes if vocabulary else ())


def meet(stated: Setup, target: GameTarget, folder: Path) -> tuple[Setup, Spelling]:
    """A game is a Wordle if it marks the letters of words. Names only say what to try first."""
    config = stated.config
    if config.preset is WORDLE and not stated.vocabulary:
        stated = _as_wordle(config, folder) or stated
    if isinstance(target, SeededTarget) and config.code_as:  # A trial would cost a whole game.
        alphabet = Alphabet(config.symbols, config.code_as)
        return stated, Spelling(alphabet, alphabet)
    speller = stated.speller(target)
    if not _may_be_wordle(config):
        return stated, speller.spelling()
    is_letters = len(config.names) == WORDLE.symbols
    is_called = config.hard_mode or _is_called_wordle(config, folder)
    is_likely = is_letters or is_called
    if not is_likely:
        speller.try_some(1)
        is_likely = speaks_of_words(speller.trials[0].screen)
    if not is_likely:
        speller.try_some(len(code_forms(config)))
    if speller.is_scored or not (wordle := _as_wordle(config, folder)):
        return stated, speller.spelling()
    word_speller = wordle.speller(target)
    if _marks_words(word_speller):
        return wordle, word_speller.spelling()
    # A project may have a list for each of its languages, or one that its game does not use.
    other = wordle.word_file and _as_wordle(config, folder, besides=wordle.word_file)
    if other and _marks_words(other_speller := other.speller(target)):
        return other, other_speller.spelling()
    if is_likely and not is_letters:
        with suppress(TargetError):
            spelling = speller.spelling()
            if not is_called or any(trial.reach > Reach.TAKEN for trial in speller.trials):
                return stated, spelling
        return wordle, word_speller.spelling()
    return stated, speller.spelling()


def _marks_words(speller: Speller) -> bool:
    speller.try_some(_CASES)
    return any(trial.has_marks for trial in speller.trials)


def _may_be_wordle(config: PlayConfig) -> bool:
    """Whether nothing that the user has stated says otherwise."""
    is_letters = "".join(config.names).lower() == "abcdefghijklmnopqrstuvwxyz"
    is_open = config.stated.keys().isdisjoint({"preset", "symbols", "repeats"})
    return is_open and (is_letters or "alphabet" not in config.stated)


def _is_called_wordle(config: PlayConfig, folder: Path) -> bool:
    files = own_files(config, folder)
    here = [folder.absolute().name] if isinstance(config.game, ConsoleConfig) else []
    names = "/".join([*here, *(name for file in files for name in file.absolute().parts[-2:])])
    return "wordle" in names.lower() or any(b"wordle" in _start_of(f).lower() for f in files)


def _start_of(file: Path) -> bytes:
    with suppress(OSError), file.open("rb") as source:
        return source.read(_READ_BYTES)
    return b""


def _as_wordle(config: PlayConfig, folder: Path, besides: Path | None = None) -> Setup | None:
    """None if there are no words of its length."""
    own = _words(config, folder, besides)
    answers, file = own.answers, own.file
    pins: Pins = {} if config.preset else {"preset": WORDLE.name}
    lengths = [len(word) for word in answers]
    if lengths and "length" not in config.stated and WORDLE.length not in lengths:
        pins["length"] = max(set(lengths), key=lengths.count)
    if answers and "alphabet" not in config.stated and not any(map(str.isascii, answers)):
        pins["alphabet"] = "".join(sorted(filter(str.isalpha, set("".join(answers).lower()))))
    try:
        config = config.with_options(pins)
        vocabulary = stated_vocabulary(config) or wordle_vocabulary(
            config, answers, own.guesses, own.forgotten, own.misfits
        )
    except UsageError:
        return None
    if not vocabulary:
        return None
    said = ["Recognised a Wordle."] if "preset" in pins else []
    if not config.words:
        source = f"those of {file.name}" if file else "common ones; --words FILE gives others"
        said.append(f"The words that were guessed are {source}.")
    notes = tuple(filter(None, [" ".join(said), *vocabulary.notes]))
    return Setup(config, vocabulary, pins, notes, file)


def _words(config: PlayConfig, folder: Path, besides: Path | None) -> "WordLists":
    """Those of --words, or else its own: beside the code, in `folder`, or above."""
    from pegcheck._languages.word_lists import WordLists, word_lists

    if config.words:
        return WordLists(tuple(read_words(config.words)))
    length = config.board.length if "length" in config.stated else None
    files = own_files(config, folder)
    runs_here = isinstance(config.game, ConsoleConfig | ObjectConfig)
    named = (folder / n.decode() for file in files for n in _PATH_ABOVE.findall(_start_of(file)))
    places = [*(file.parent for file in files), folder, *named]
    for place in dict.fromkeys(places if runs_here else ()):
        if (own := word_lists(place, length, besides)).answers:
            return own
    return WordLists()
