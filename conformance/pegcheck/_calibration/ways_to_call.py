"""The ways of calling a function that are worth a try, likeliest first."""

import re
import string
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import product
from pathlib import Path

from pegcheck._adapters.function.adapter import Signature
from pegcheck._calibration.names import secret_first
from pegcheck._core.errors import UsageError
from pegcheck._mapping.alphabet import Alphabet, Names, fits_string, parse_alphabet
from pegcheck._mapping.convention import Convention

_MOST_OWN_ALPHABETS = 6
_WORD = r"""["']([^"'\s,\\]{1,20})["']"""
_WORDS = re.compile(rf"(?:{_WORD}\s*(?::[^,{{}}\n]{{0,40}})?,\s*)+{_WORD}")
_SMALL_LETTERS = re.compile(r"""(?:\bin |(?:set|list|choices?)\()["']([a-z]{3,26})["']""")


def conventions(
    given: Convention, symbols: int, stated: frozenset[str], signature: Signature
) -> Iterator[Convention]:
    either = not given.request and secret_first(signature.parameters) is None
    requests = [given.request] if given.request else _requests(signature)
    pinned = given.alphabet.names if given.alphabet and "alphabet" in stated else None
    forms = (
        [bool(given.alphabet and given.alphabet.as_string)]
        if "code_as" in stated
        else [False, True]
    )
    alphabets = [pinned] if pinned else _alphabets(symbols, signature)
    for names, as_string, request in product(alphabets, forms, requests):
        if not as_string or (fits_string(names) and (pinned or not isinstance(names, range))):
            alphabet = Alphabet(names, as_string)
            yield replace(given, alphabet=alphabet, request=request, either_order=either)


def _requests(signature: Signature) -> list[str]:
    orders = {True: "secretCode, guessedCode", False: "guessedCode, secretCode"}
    known = secret_first(signature.parameters)
    thirds = [""]
    if len(signature.parameters) == 3:
        thirds = [", symbolCount", ", length(secretCode)"]
        if re.search("len|size|peg|slot|position", signature.parameters[2], re.I):
            thirds.reverse()
    return [f"[{orders[o]}{third}]" for third in thirds for o in orders if known in (o, None)]


def _alphabets(count: int, signature: Signature) -> list[Names]:
    usual = (string.ascii_uppercase, string.ascii_lowercase, string.digits[1:], string.digits)
    own = [tuple(names[:count]) for names in own_alphabets(signature, count)]
    found = dict.fromkeys([*(tuple(text[:count]) for text in usual if len(text) >= count), *own])
    return [range(count), range(1, count + 1), *found]


def own_alphabets(signature: Signature, count: int) -> list[tuple[str, ...]]:
    """The lists of `count` names or more that stand in the function's file."""
    own = [tuple(names) for names in (*signature.constants, *_literals(signature.file))]
    # Those of just the right size are likelier to be its colours than its messages.
    own = sorted(filter(_can_be_stated, dict.fromkeys(own)), key=len)
    return [names for names in own if len(names) >= count][:_MOST_OWN_ALPHABETS]


def _literals(file: str) -> Iterator[list[str]]:
    """Runs of quoted words in the source, and quoted letters such as "RGBYOP"."""
    with suppress(OSError), Path(file).open(encoding="utf-8", errors="replace") as source:
        text = source.read(2**18)
        yield from (list(found) for found in re.findall(r"""["']([A-Z]{3,26})["']""", text))
        yield from map(list, _SMALL_LETTERS.findall(text))
        for run in _WORDS.finditer(text):
            items = re.sub(r"""(["'])\s*:[^,]*""", r"\1", run[0])
            yield re.findall(_WORD, items)


def _can_be_stated(names: tuple[str, ...]) -> bool:
    try:
        same = parse_alphabet(Alphabet(names).text) == names
    except UsageError:
        return False
    return same and all(len(name) <= 20 and name.isprintable() and name != " " for name in names)
