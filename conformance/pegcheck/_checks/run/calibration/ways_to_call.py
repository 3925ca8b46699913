"""The ways of calling a function that are worth a try, likeliest first."""

import re
import string
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import product
from pathlib import Path

from pegcheck._checks.run.calibration.context import Context
from pegcheck._contracts.feedback.suites import document_of
from pegcheck._core.errors import UsageError
from pegcheck._languages.calling import Signature
from pegcheck._notation.alphabet import Alphabet, CodeForm, Names, parse_alphabet
from pegcheck._notation.convention import Convention
from pegcheck._notation.expressions import Inapplicable
from pegcheck._notation.request import Arguments, Request, RequestExpression, ThirdArgument
from pegcheck._notation.words import SECRET_KEYS, is_length, secret_first

_MOST_OWN_ALPHABETS = 6
_WORD = r"""["']([^"'\s,\\]{1,20})["']"""
_WORDS = re.compile(rf"(?:{_WORD}\s*(?::[^,{{}}\n]{{0,40}})?,\s*)+{_WORD}")
_SMALL_LETTERS = re.compile(r"""(?:\bin |(?:set|list|choices?)\()["']([a-z]{3,26})["']""")


def usual_ways(context: Context) -> list[Convention]:
    forms: list[CodeForm] = ["string", "list"] if context.source.is_wordle else ["list", "string"]
    if "code_as" in context.stated:
        forms = [(context.given.alphabet or Alphabet()).form]
    ways = _ways(context, forms)
    return list(filter(_can_be_sent, ways)) or ways  # If none can, probing says why.


def rare_ways(context: Context) -> list[Convention]:
    ways = [] if "code_as" in context.stated else _ways(context, ["spaces", "commas", "number"])
    return list(filter(_can_be_sent, ways))


def _can_be_sent(way: Convention) -> bool:
    """A request may not suit a form of code: a number has no length, for example."""
    try:
        way.sent(document_of([0], [0], 1))
    except Inapplicable:
        return False
    return True


def _ways(context: Context, forms: Sequence[CodeForm]) -> list[Convention]:
    given = context.given
    alphabets = context.known_alphabets or _alphabets(context)
    either_order = not given.request and not is_order_named(context)
    requests = [given.request] if given.request else _requests(context)
    return [
        replace(given, alphabet=alphabet, request=request, either_order=either_order)
        for names, form, request in product(alphabets, forms, requests)
        if not (alphabet := Alphabet(names, form)).problem
        and (context.known_alphabets or not _is_duplicate(alphabet))
    ]


def is_order_named(context: Context) -> bool:
    parameters = context.signature.parameters
    if len(parameters) == 1:  # It takes an object, whose members have names.
        return True
    return context.source.order_known and secret_first(parameters) is not None


def own_alphabets(signature: Signature, count: int) -> tuple[tuple[str, ...], ...]:
    """The lists of `count` names or more that stand in the function's file."""
    own = [
        tuple(names)
        for names in (*signature.enums, *signature.constants, *_literals(signature.file))
    ]
    # Those of just the right size are likelier to be its colours than its messages.
    own = sorted(filter(can_be_stated, dict.fromkeys(own)), key=len)
    return tuple(names for names in own if len(names) >= count)[:_MOST_OWN_ALPHABETS]


def can_be_stated(names: Names) -> bool:
    """Whether `--alphabet` can give just these names."""
    try:
        same = tuple(parse_alphabet(Alphabet(names).text)) == tuple(names)
    except UsageError:
        return False
    texts = map(str, names)
    return same and all(len(name) <= 20 and name.isprintable() and name != " " for name in texts)


def _is_duplicate(alphabet: Alphabet) -> bool:
    """Integers that are joined into a text are the digits, which are tried anyway."""
    names = alphabet.names
    if alphabet.form == "number":
        return not isinstance(names, range)
    return alphabet.form != "list" and isinstance(names, range) and names[-1] < 10


def _requests(context: Context) -> list[Request]:
    parameters = context.signature.parameters
    if len(parameters) == 1:
        return [
            RequestExpression(f"{{{key}: secretCode, guess: guessedCode}}") for key in SECRET_KEYS
        ]
    orders = [not secret_first(parameters)] if is_order_named(context) else [False, True]
    thirds: list[ThirdArgument] = [""]
    if len(parameters) == 3:
        thirds = ["symbolCount", "length(secretCode)"]
        if is_length(parameters[2]):
            thirds.reverse()
    return [Arguments(guess_first, third) for third in thirds for guess_first in orders]


def _alphabets(context: Context) -> list[Names]:
    count = context.profile.symbols[1]
    texts = (string.ascii_uppercase, string.ascii_lowercase, string.digits[1:], string.digits)
    usual: list[Names] = [range(count), range(1, count + 1), *map(tuple, texts)]
    every = (*context.source.alphabets, *usual, *context.own_alphabets)
    return list(dict.fromkeys(names[:count] for names in every if len(names) >= count))


def _literals(file: str) -> Iterator[list[str]]:
    """Runs of quoted words in the source, and quoted letters such as "RGBYOP"."""
    with suppress(OSError), Path(file).open(encoding="utf-8", errors="replace") as source:
        text = source.read(2**18)
        yield from (list(found) for found in re.findall(r"""["']([A-Z]{3,26})["']""", text))
        yield from map(list, _SMALL_LETTERS.findall(text))
        for run in _WORDS.finditer(text):
            items = re.sub(r"""(["'])\s*:[^,]*""", r"\1", run[0])
            yield re.findall(_WORD, items)
