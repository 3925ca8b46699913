"""The generated cases of `colors`: those of `feedback` with names, and names that look alike."""

from collections.abc import Iterator, Sequence
from itertools import combinations, islice, permutations

from msgspec.structs import replace

from pegcheck._contracts.base import nearest, repetitions
from pegcheck._contracts.feedback import suites as numbered
from pegcheck._contracts.feedback.boundary import BoundaryPlan
from pegcheck._contracts.feedback.boundary import boundary as numbered_boundary
from pegcheck._contracts.shared.invalid import FAR_TOO_MANY, padded, replaced
from pegcheck._contracts.shared.pairs import Pair
from pegcheck._contracts.shared.rng import Rng
from pegcheck._core.case import Document
from pegcheck._core.profile import Profile
from pegcheck._core.transcript import has_repeats

_FIRST = ("red", "green", "blue", "yellow", "orange", "purple", "white", "cyan")
PLAIN = (*_FIRST, *(f"tint{number:03}" for number in range(len(_FIRST), 128)))
# The names in each row differ, but some careless comparison finds them equal.
LOOKALIKES = (
    ("red", "Red", "RED", "red ", " red", "red\t", "red\n", "redd", "re", "dark red", "der"),
    ("blue", "black", "b"),
    ("1", "01", "1.0", "1e0", "+1", "\uff11", "true"),
    ("", " ", "\u00a0", "\u200b", "\0", "0", "false"),
    ("\u00e9", "e\u0301", "e", "\u00c9", "\u00e8"),
    ("ss", "\u00df"),
    ("a\0b", "a\0c", "a"),
    ("\U0001f534", "\U0001f535", "\uf534", "?", "\ufffd"),
    ("Aa", "BB"),  # Their hashes are equal in Java.
    ("x" * 128, "x" * 127 + "y", "x" * 127),
    ("\U0001f7e5" * 128, "\U0001f7e5" * 127 + "\U0001f7e6"),
    ("a,b", "a b", "a  b", "a|b", "a.b", ".*", '"', "\\", "\\\\"),
    ("null", "None", "undefined", "NaN"),
)
# Names that a program may keep for itself: as a key, or to mark a used peg.
RESERVED = (
    *("__proto__", "constructor", "toString", "hasOwnProperty", "length", "error"),
    *("used", "USED", "matched", "-", "_", "*", "#", "X", "x", "-1", "\u2028"),
)
ODD = tuple(dict.fromkeys([*(name for row in LOOKALIKES for name in row), *RESERVED]))


def painted(pair: Pair, palette: Sequence[str], repetition: bool) -> Document:
    secret, guess = ([palette[symbol] for symbol in code] for code in pair)
    return {
        "secret": secret,
        "guess": guess,
        "possibleColors": list(palette),
        "allowRepetition": repetition,
    }


def numbered_profile(profile: Profile, repetition: bool) -> Profile:
    return replace(profile, repeats="both" if repetition else "none", set={})


def _widest(profile: Profile) -> Profile:
    return numbered_profile(profile, True in repetitions(profile))


def _named(
    document: Document, profile: Profile, first: Sequence[str] = (), every_rule: bool = True
) -> Iterator[Document]:
    """A pair of codes in colors, with each value of allowRepetition that it is valid under."""
    pair, count = (document["secretCode"], document["guessedCode"]), document["symbolCount"]
    palette = list(dict.fromkeys([*first, *PLAIN]))[:count]
    rules = [rule for rule in repetitions(profile) if rule or not any(map(has_repeats, pair))]
    if count <= profile.symbols[1]:
        yield from (painted(pair, palette, rule) for rule in (rules if every_rule else rules[-1:]))


def patterns(profile: Profile, rng: Rng) -> Iterator[Document]:
    for document in numbered.patterns(_widest(profile), rng):
        yield from _named(document, profile)


def boundary(profile: Profile) -> Iterator[Document]:
    wide = _widest(profile)
    for document in numbered_boundary(wide):
        yield from _named(document, profile, every_rule=False)
    plan = BoundaryPlan(wide)
    for a, b in (pair for row in LOOKALIKES for pair in combinations(row, 2)):
        for core in ([(0, 1)], [(1, 0)], [(0, 1), (1, 0)], [(0, 2), (2, 1)], [(1, 2), (2, 0)]):
            for document in plan.placed(core):
                yield from _named(document, profile, (a, b))
    for name in ODD:
        for document in plan.roles(0):
            yield from _named(document, profile, (name,), every_rule=False)
    for palette in (("a", "ab", "bc", "c"), ("a", "a,b", "b,c", "c")):  # Equal once joined.
        for document in plan.placed([(0, 1), (2, 3)]):
            yield from _named(document, profile, palette)


def inputs_to_break(profile: Profile) -> Iterator[Document]:
    # These names are what the wrong types of the invalid suite become when coerced to text.
    names = list(dict.fromkeys(["0", "1", "red", "true", "null", *PLAIN]))
    for rule in repetitions(profile):
        narrow = numbered_profile(profile, rule)
        if lengths := numbered.lengths(narrow):
            for length in dict.fromkeys([lengths[0], nearest(4, (lengths[0], lengths[-1]))]):
                fewest = numbered.fewest_symbols(narrow, length)
                count = nearest(length + 2, (fewest, profile.symbols[1]))
                secret = [position % count for position in range(length)]
                yield painted((secret, secret[::-1]), names[:count], rule)


def violations(base: Document) -> Iterator[Document]:
    palette, length = base["possibleColors"], len(base["secret"])
    for field in ("secret", "guess"):
        code = base[field]
        unused = [name for name in palette if name not in code]
        yield base | {field: code[:-1]}
        yield base | {field: [*code, (unused or code)[0]]}
        yield base | {field: replaced(code, -1, code[0])}
        yield base | {field: replaced(code, -1, code[-2 % length])}
        for index in sorted({0, length - 1}):
            near = (code[index].upper(), f"{code[index]} ", f"0{code[index]}", code[index][:-1])
            for stranger in (*near, "mauve", "constructor", "__proto__"):
                yield base | {field: replaced(code, index, stranger)}
    for listed, stranger in permutations(("\u00e9", "e\u0301")):
        renamed = {
            field: [listed if name == base["guess"][0] else name for name in base[field]]
            for field in ("secret", "guess", "possibleColors")
        }
        for field in ("secret", "guess"):
            code = [stranger if name == listed else name for name in renamed[field]]
            yield base | renamed | {field: code}
    yield base | {"secret": [], "guess": []}
    yield base | dict.fromkeys(("secret", "guess"), replaced(base["secret"], 0, "mauve"))
    for count in (129, 256 + length, FAR_TOO_MANY):
        if base["allowRepetition"]:
            yield base | {field: padded(base[field], count) for field in ("secret", "guess")}
        extra = islice((name for n in range(2 * count) if (name := f"{n:x}") not in palette), count)
        yield base | {"possibleColors": [*palette, *extra][:count]}
    for last in (palette[0], "x" * 129, "\U0001f7e5" * 129, "x" * FAR_TOO_MANY):
        # In place of an unused color if there is one, so that the palette keeps its size.
        kept = palette if palette[-1] in base["secret"] else palette[:-1]
        yield base | {"possibleColors": [*kept, last]}
