"""What calibration knows before it calls the function."""

import string
from dataclasses import dataclass, replace

import msgspec.structs

from pegcheck._config.config import Config
from pegcheck._config.presets import WORDLE
from pegcheck._config.target_setup import TargetSetup
from pegcheck._core.errors import UsageError
from pegcheck._core.profile import Profile
from pegcheck._files.words import read_words
from pegcheck._languages.calling import Signature
from pegcheck._notation.alphabet import Names
from pegcheck._notation.convention import Convention

CLASSIC_LENGTH, CLASSIC_SYMBOLS = 4, 6
_LETTERS = (tuple(string.ascii_lowercase), tuple(string.ascii_uppercase))


@dataclass(frozen=True)
class FromSource:
    """What was read from the source. The defaults are the classic board, for a named function."""

    length: int = CLASSIC_LENGTH
    symbols: int = CLASSIC_SYMBOLS
    alphabets: tuple[Names, ...] = ()  # Lists that may be its symbols.
    game_symbols: Names | None = None  # Those that its game is seen to draw.
    is_wordle: bool = False
    words: tuple[str, ...] = ()  # If there are any, it is called with these alone.
    legend: str = ""  # What its texts may say that a reply means.
    is_found: bool = False  # pegcheck chose this way to call it, so the choice may be to blame.
    order_known: bool = True  # False if secret and guess were put into its expression by guess.
    seconds: float = 20  # For all the probes.
    is_last_try: bool = True  # If not, a function that fits nothing is not yet taken to be wrong.


@dataclass(frozen=True)
class Context:
    signature: Signature
    given: Convention
    profile: Profile
    stated: frozenset[str]  # The options that the user gave.
    source: FromSource
    # The only symbols to call it with, if the user or its game says which. Letters have two cases.
    known_alphabets: tuple[Names, ...] = ()
    own_alphabets: tuple[Names, ...] = ()  # The lists of symbols that stand in the function's file.

    @property
    def is_pinned(self) -> bool:
        """Whether the user has said so much that a function that fits nothing is simply wrong."""
        is_sure = self.source.is_last_try and not self.source.is_found
        return is_sure and {"alphabet", "code_as", "result"} <= self.stated

    @property
    def knows_the_board(self) -> bool:
        source = self.source
        is_read = source.length != CLASSIC_LENGTH or source.alphabets or source.game_symbols
        return bool(is_read or source.is_wordle or {"length", "symbols", "alphabet"} & self.stated)


def context_of(
    signature: Signature, given: TargetSetup, config: Config, source: FromSource
) -> Context:
    """What the user states outranks the source, which outranks the classic board."""
    stated, profile = config.stated, given.profile
    if config.preset:
        source = replace(source, is_wordle=config.preset is WORDLE)
    if config.words:
        words = read_words(config.words)
        lengths = [len(word) for word in words]
        source = replace(source, words=tuple(words), length=max(set(lengths), key=lengths.count))
    known: tuple[Names, ...] = ()
    if "alphabet" in stated and given.convention.alphabet:
        known = (given.convention.alphabet.names,)
        # The preset's letters stand for either case, unless the rest of the call is pinned too.
        is_open = config.preset is WORDLE and not {"code_as", "result"} <= stated
        known = _LETTERS if is_open and known[0] == _LETTERS[0] else known
    elif source.game_symbols and len(source.game_symbols) >= profile.symbols[0]:
        known = (source.game_symbols,)
    elif source.is_wordle or source.words:
        known = _LETTERS
    symbols = len(known[0]) if known else source.symbols
    profile = msgspec.structs.replace(
        profile,
        length=profile.length if "length" in stated else (source.length, source.length),
        symbols=profile.symbols if {"symbols", "alphabet"} & stated else (symbols, symbols),
        validation="validation" in stated and profile.validation,
    )
    if problem := given.convention.contract.profile_error(profile):
        raise UsageError(problem)
    if "alphabet" not in stated:
        count = profile.symbols[1]
        known = tuple(names[:count] for names in known if len(names) >= count)
    return Context(signature, given.convention, profile, stated, source, known)
