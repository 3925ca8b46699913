"""Codes that the user or the game writes: its words, `--replay` and `--reveal`."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

from pegcheck._config.page import PageConfig
from pegcheck._config.play import ConsoleConfig, PlayConfig
from pegcheck._core.errors import TargetError, UsageError
from pegcheck._core.observation import Response
from pegcheck._core.text import clip
from pegcheck._core.transcript import Code
from pegcheck._files.words import common_words, read_words, word_codes
from pegcheck._notation.expressions import compiled
from pegcheck._notation.reading import part_of
from pegcheck._notation.screen_text import ScreenText

_SEPARATORS = re.compile(r"""[\s,;/|'"\[\]()-]*""")


@dataclass(frozen=True)
class Vocabulary:
    words: tuple[Code, ...]  # Those to guess.
    answers: tuple[Code, ...]  # Those of them that it may draw as its secret.
    is_closed: bool = True  # No other code is guessed, not even to see if it is taken.
    notes: tuple[str, ...] = ()
    forgotten: tuple[Code, ...] = ()  # Answers that its list of allowed guesses lacks.
    misfits: tuple[str, ...] = ()  # Words of another length that stand among the answers.

    @cached_property
    def word_set(self) -> frozenset[Code]:
        return frozenset(self.words)

    @cached_property
    def answers_with_anagrams(self) -> list[Code]:
        """Few words have one, and a careless test takes it for a win."""
        counts = Counter(tuple(sorted(word)) for word in self.words)
        return [word for word in self.answers if counts[tuple(sorted(word))] > 1]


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
    config: PlayConfig,
    answers: Sequence[str] = (),
    allowed: Sequence[str] = (),
    forgotten: Sequence[str] = (),
    misfits: tuple[str, ...] = (),
) -> Vocabulary | None:
    """The game's own words, if those are known, and else the common ones."""

    def codes(words: Sequence[str]) -> tuple[Code, ...]:
        return tuple(word_codes(words, config.names, config.board.length).codes)

    words = codes([*answers, *allowed])
    # For another length they are cut or repeated, which a game without a list will take.
    common = ((word * 2)[: config.board.length] for word in common_words())
    words = words if len(words) > 1 else codes(list(dict.fromkeys(common)))
    if not words:
        return None
    return Vocabulary(
        words, codes(answers) or words, is_closed=False, forgotten=codes(forgotten), misfits=misfits
    )


def read_replay(config: PlayConfig) -> list[Code] | None:
    """The secret, and then the guesses."""
    if config.replay is None:
        return None
    symbols, length = _read_symbols(config.replay, config.names), config.board.length
    if not symbols or len(symbols) % length or len(symbols) < 2 * length:
        raise UsageError(
            f"--replay takes a secret and then guesses, each {_a_code(config)},"
            f" not {config.replay!r}"
        )
    return [symbols[start : start + length] for start in range(0, len(symbols), length)]


def revealer(config: PlayConfig) -> Callable[[Response], Code | None]:
    """A function that gives the secret which a response shows, if it shows one."""
    expression = config.reveal
    if expression is None:
        return lambda response: None
    if isinstance(config.game, PageConfig):
        return lambda response: _secret(response.revealed, config) if response.revealed else None
    is_pattern = isinstance(config.game, ConsoleConfig)
    if not is_pattern:
        compiled("reveal", expression)

    def reveal(response: Response) -> Code | None:
        value = response.value.text if isinstance(response.value, ScreenText) else response.value
        if is_pattern:
            match = re.search(expression, str(value), re.MULTILINE)
            found = match and next(filter(None, match.groups()), match[0])
        else:
            found = part_of(expression, value)
        return _secret(found, config) if found else None

    return reveal


def _secret(found: object, config: PlayConfig) -> Code | None:
    text = " ".join(map(str, found)) if isinstance(found, list) else str(found)
    if isinstance(found, int):
        text = text.zfill(config.board.length)
    code = _read_symbols(text.strip(".!: "), config.names)
    if code is None and not any(map(str.isalnum, text)):
        return None  # The secret is still covered, as in ****.
    if code is None or len(code) != config.board.length:
        raise TargetError(
            f"--reveal found {clip(text, 60)!r}, which is not {_a_code(config)}; check --reveal,"
            " --length and --alphabet"
        )
    return code


def _read_symbols(text: str, names: tuple[str, ...]) -> Code | None:
    """The symbols of a text that holds nothing else but separators."""
    if len({name.lower() for name in names}) == len(names):  # Case tells no two symbols apart.
        text, names = text.lower(), tuple(name.lower() for name in names)
    pattern = re.compile("|".join(map(re.escape, sorted(names, key=len, reverse=True))))
    is_plain = _SEPARATORS.fullmatch(pattern.sub("", text))
    return tuple(map(names.index, pattern.findall(text))) if is_plain else None


def _a_code(config: PlayConfig) -> str:
    return f"a code of {config.board.length} symbols from {config.alphabet}"
