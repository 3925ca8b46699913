"""The likely faults of `colors`."""

import unicodedata
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from pegcheck._contracts.base import Fault, Model
from pegcheck._contracts.shared.scorers import COUNTING, Score
from pegcheck._core.case import Document
from pegcheck_oracle import feedback

_EXACTLY = "Compare whole colors as they are, code point by code point."


def _counts(black: int, white: int) -> Document:
    return {"correct": black, "misplaced": white}


def _scored(score: Score, document: Document) -> Document:
    index = document["possibleColors"].index
    secret, guess = (list(map(index, document[field])) for field in ("secret", "guess"))
    return _counts(*score(secret, guess)[:2])


def _by_key(key: Callable[[str], object]) -> Model:
    def model(document: Document) -> Document:
        secret, guess = (list(map(key, document[field])) for field in ("secret", "guess"))
        return _counts(*feedback(secret, guess)[:2])

    return model


def _by_test(alike: Callable[[str, str], bool], exact_too: bool) -> Model:
    def model(document: Document) -> Document:
        pairs = zip(document["secret"], document["guess"], strict=True)
        rest = [(s, g) for s, g in pairs if not (alike(s, g) if exact_too else s == g)]
        left = [s for s, _ in rest]
        for _, g in rest:
            with suppress(StopIteration):
                left.remove(next(s for s in left if alike(s, g)))
        return _counts(len(document["secret"]) - len(rest), len(rest) - len(left))

    return model


def _number(color: str) -> object:
    try:
        return str(float(color))
    except ValueError:
        return (color,)


_SUBSTRING_TESTS: list[Callable[[str, str], bool]] = [
    lambda s, g: g in s,
    lambda s, g: s in g,
    lambda s, g: g in s or s in g,
]

# For each careless way to compare colors: its cause, and its models.
_CARELESS = {
    "case-folded": (
        "Colors that differ only in upper and lower case are taken for one.",
        [_by_key(key) for key in (str.lower, str.casefold, str.upper)],
    ),
    "trimmed": (
        "White space around a color is ignored.",
        [_by_key(str.strip), _by_key(lambda color: color.strip(" \t\r\n"))],
    ),
    "normalised": (
        "Colors are put in a Unicode normal form, so two spellings of one letter are equal.",
        [_by_key(partial(unicodedata.normalize, form)) for form in ("NFC", "NFKC")],
    ),
    "first-letter": (
        "Only the first letter of a color is compared, so blue is black.",
        [_by_key(lambda color: color[:1]), _by_key(lambda color: color[:1].lower())],
    ),
    "substring": (
        "A color matches any other that contains it, so red is found in dark red.",
        [_by_test(test, exact_too) for exact_too in (True, False) for test in _SUBSTRING_TESTS],
    ),
    "compared-as-numbers": (
        "Colors that read as the same number, such as 1 and 01, are taken for one.",
        [_by_key(_number)],
    ),
}
FAULTS = (
    *(scorer.fault(partial(_scored, scorer.score)) for scorer in COUNTING),
    *(Fault(name, cause, _EXACTLY, models) for name, (cause, models) in _CARELESS.items()),
)
