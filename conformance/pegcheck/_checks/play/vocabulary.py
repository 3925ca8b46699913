"""The words of a game whose codes are words."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from pegcheck._checks.play.refusals import GuessKind, Unlisted
from pegcheck._config.play import PlayConfig
from pegcheck._core.errors import UsageError
from pegcheck._core.transcript import Code
from pegcheck._files.words import common_words, read_words, word_codes


@dataclass(frozen=True)
class Vocabulary:
    words: tuple[Code, ...]  # Those to guess.
    answers: tuple[Code, ...]  # Those of them that it may draw as its secret.
    is_closed: bool = True  # No other code is guessed, not even to see if it is taken.
    notes: tuple[str, ...] = ()

    @cached_property
    def word_set(self) -> frozenset[Code]:
        return frozenset(self.words)

    @cached_property
    def unlisted_kinds(self) -> list[GuessKind]:
        return [] if self.is_closed else [Unlisted("that are no known words", self.word_set)]


def stated_vocabulary(config: PlayConfig) -> Vocabulary | None:
    """That of `--words`."""
    if config.words is None:
        return None
    found = word_codes(read_words(config.words), config.names, config.board.length)
    if len(found.codes) < 2:
        raise UsageError(
            f"{config.words} must hold at least two codes of {config.board.length} symbols from"
            f" {config.alphabet}, one on each line; check --length and --alphabet"
        )
    return Vocabulary(tuple(found.codes), tuple(found.codes), notes=tuple(found.notes))


def wordle_vocabulary(
    config: PlayConfig, answers: Sequence[str] = (), allowed: Sequence[str] = ()
) -> Vocabulary | None:
    """The game's own words, if those are known, and else the common ones."""

    def codes(words: Sequence[str]) -> tuple[Code, ...]:
        return tuple(word_codes(words, config.names, config.board.length).codes)

    words = codes([*answers, *allowed])
    words = words if len(words) > 1 else codes(common_words())
    return Vocabulary(words, codes(answers) or words, is_closed=False) if words else None
