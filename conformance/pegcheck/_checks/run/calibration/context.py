"""What is known before a function is called, and the ways to call it that are worth a try."""

import re
import string
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import product
from pathlib import Path

import msgspec.structs

from pegcheck._config.config import Config
from pegcheck._config.presets import WORDLE
from pegcheck._contracts.feedback.suites import document_of
from pegcheck._core.errors import UsageError
from pegcheck._core.profile import Profile
from pegcheck._languages.calling.signature import Signature
from pegcheck._notation.alphabet import Alphabet, CodeForm, Names, parse_alphabet
from pegcheck._notation.convention import Convention
from pegcheck._notation.expressions import Inapplicable
from pegcheck._notation.request import Arguments, Request, RequestExpression, ThirdArgument
from pegcheck._notation.words import SECRET_KEYS, is_length, secret_first

CLASSIC_LENGTH, CLASSIC_SYMBOLS = 4, 6
BOARD_OPTIONS = {"length", "symbols", "alphabet"}
_LETTERS = tuple(string.ascii_lowercase)
_MOST_OWN_ALPHABETS = 6
_WORD = r"""["']([^"'\s,\\]{1,20})["']"""
_WORDS = re.compile(rf"(?:{_WORD}\s*(?::[^,{{}}\n]{{0,40}})?,\s*)+{_WORD}")
_SMALL_LETTERS = re.compile(r"""(?:\bin |(?:set|list|choices?)\()["']([a-z]{3,26})["']""")


@dataclass(frozen=True)
class FromSource:
    """What was read from the source. The defaults are the classic board, for a named function."""

    length: int = CLASSIC_LENGTH
    symbols: int = CLASSIC_SYMBOLS
    alphabets: tuple[Names, ...] = ()  # Lists that may be its symbols.
    game_symbols: Names | None = None  # Those that its game is seen to draw.
    is_wordle: bool = False
    letters: tuple[str, ...] = _LETTERS  # Those of its words, in lower case.
    words: tuple[str, ...] = ()  # If there are any, it is called with these alone.
    legend: str = ""  # What its texts may say that a reply means.
    is_found: bool = False  # pegcheck chose this way to call it, so the choice may be to blame.
    order_known: bool = True  # False if secret and guess were put into its expression by guess.
    is_last_try: bool = True  # If not, a function that fits nothing is not yet taken to be wrong.


@dataclass(frozen=True)
class Context:
    """What the user states outranks the source, which outranks the classic board."""

    signature: Signature
    config: Config
    source: FromSource

    @property
    def stated(self) -> frozenset[str]:
        return self.config.stated

    @cached_property
    def known_alphabets(self) -> tuple[Names, ...]:
        """The only symbols to call it with, if the user or its game says which."""
        source, given = self.source, self.config.convention.alphabet
        cases = (source.letters, tuple(map(str.upper, source.letters)))
        if given and "alphabet" in self.stated:
            # The preset's letters stand for any, unless the rest of the call is pinned too.
            is_open = self.config.preset is WORDLE and not {"code_as", "result"} <= self.stated
            return cases if is_open and given.names == _LETTERS else (given.names,)
        letters = cases if source.is_wordle or source.words else ()
        known = (source.game_symbols,) if source.game_symbols else letters
        count = self.config.profile.symbols[1] if "symbols" in self.stated else None
        return tuple(names[:count] for names in known if len(names) >= (count or 0))

    @cached_property
    def profile(self) -> Profile:
        given, stated, length = self.config.profile, self.stated, self.source.length
        symbols = len(self.known_alphabets[0]) if self.known_alphabets else self.source.symbols
        profile = msgspec.structs.replace(
            given,
            length=given.length if "length" in stated else (length, length),
            symbols=given.symbols if "symbols" in stated else (symbols, symbols),
            validation="validation" in stated and given.validation,
        )
        if problem := self.config.contract.profile_error(profile):
            raise UsageError(problem)
        return profile

    @cached_property
    def file_alphabets(self) -> list[Names]:
        """The lists of enough names that stand in the function's file."""
        if self.known_alphabets:
            return []
        signature, count = self.signature, self.profile.symbols[1]
        listed = (*signature.constants, *_literals(signature.file))
        usable = (each for each in dict.fromkeys(map(tuple, listed)) if len(each) >= count)
        # Those of just the right size are likelier to be its colours than its messages.
        return [*sorted(filter(can_be_stated, usable), key=len)[:_MOST_OWN_ALPHABETS]]

    def is_own(self, alphabet: Alphabet) -> bool:
        """Whether the function's source lists these symbols."""
        return any(map(alphabet.is_start_of, (*self.source.alphabets, *self.file_alphabets)))

    @property
    def guesses_order(self) -> bool:
        """Whether neither the user nor a name tells which argument is the secret."""
        parameters = self.signature.parameters
        if len(parameters) == 1 or "request" in self.stated:
            return False  # The members of a single argument have names.
        return not (self.source.order_known and parameters and secret_first(parameters) is not None)

    @property
    def is_pinned(self) -> bool:
        """Whether the user has said so much that a function that fits nothing is simply wrong."""
        is_sure = self.source.is_last_try and not self.source.is_found
        return is_sure and {"alphabet", "code_as", "result"} <= self.stated

    @property
    def knows_the_board(self) -> bool:
        source = self.source
        is_read = source.length != CLASSIC_LENGTH or source.alphabets or source.game_symbols
        return bool(is_read or source.is_wordle or BOARD_OPTIONS & self.stated)

    def usual_calls(self) -> list[Convention]:
        """Likeliest first."""
        forms: list[CodeForm] = ["string", "list"] if self.source.is_wordle else ["list", "string"]
        if "code_as" in self.stated:
            forms = [(self.config.convention.alphabet or Alphabet()).form]
        if not (calls := self._calls(forms)):
            raise UsageError("--code-as needs an --alphabet for so many symbols")
        return list(filter(_can_be_sent, calls)) or calls  # If none can, probing says why.

    def rare_calls(self) -> list[Convention]:
        calls = [] if "code_as" in self.stated else self._calls(["spaces", "commas", "number"])
        return list(filter(_can_be_sent, calls))

    def _calls(self, forms: Sequence[CodeForm]) -> list[Convention]:
        given, known = self.config.convention, self.known_alphabets
        requests = [given.request] if given.request else self._requests()
        return [
            replace(given, alphabet=alphabet, request=request, either_order=self.guesses_order)
            for names, form, request in product(known or self._alphabets(), forms, requests)
            if not (alphabet := Alphabet(names, form)).problem
            and (known or not _is_duplicate(alphabet))
        ]

    def _requests(self) -> list[Request]:
        parameters = self.signature.parameters
        if len(parameters) == 1:
            objects = (f"{{{key}: secretCode, guess: guessedCode}}" for key in SECRET_KEYS)
            return list(map(RequestExpression, objects))
        orders = [False, True] if self.guesses_order else [not secret_first(parameters)]
        thirds: list[ThirdArgument] = [""]
        if len(parameters) == 3:
            thirds = ["symbolCount", "length(secretCode)"]
            if is_length(parameters[2]):
                thirds.reverse()
        return [Arguments(guess_first, third) for third in thirds for guess_first in orders]

    def _alphabets(self) -> list[Names]:
        count = self.profile.symbols[1]
        texts = (string.ascii_uppercase, string.ascii_lowercase, string.digits[1:], string.digits)
        usual: list[Names] = [range(count), range(1, count + 1), *map(tuple, texts)]
        every = (*self.source.alphabets, *usual, *self.file_alphabets)
        return list(dict.fromkeys(names[:count] for names in every if len(names) >= count))


def can_be_stated(names: Names) -> bool:
    """Whether `--alphabet` can give just these names."""
    try:
        same = tuple(parse_alphabet(Alphabet(names).text)) == tuple(names)
    except UsageError:
        return False
    texts = map(str, names)
    return same and all(len(name) <= 20 and name.isprintable() and name != " " for name in texts)


def _can_be_sent(call: Convention) -> bool:
    """A request may not suit a form of code: a number has no length, for example."""
    try:
        call.sent(document_of([0], [0], 1))
    except Inapplicable:
        return False
    return True


def _is_duplicate(alphabet: Alphabet) -> bool:
    """Integers that are joined into a text are the digits, which are tried anyway."""
    names = alphabet.names
    if alphabet.form == "number":
        return not isinstance(names, range)
    return alphabet.form != "list" and isinstance(names, range) and names[-1] < 10


def _literals(file: str) -> Iterator[Sequence[str]]:
    """Runs of quoted words in the source, and quoted letters such as "RGBYOP"."""
    with suppress(OSError), Path(file).open(encoding="utf-8", errors="replace") as source:
        text = source.read(2**18)
        yield from re.findall(r"""["']([A-Z]{3,26})["']""", text)
        yield from _SMALL_LETTERS.findall(text)
        for run in _WORDS.finditer(text):
            yield re.findall(_WORD, re.sub(r"""(["'])\s*:[^,]*""", r"\1", run[0]))
