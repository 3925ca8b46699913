"""Faulty scorers beyond the catalogue: families of them, each with a member per threshold.

A family takes the longest length and the most symbols of a profile, and yields each member that is
wrong somewhere inside it: its name, and a function from an input to an output. The function may
return None for an input that it is right about.
"""

from collections import Counter
from functools import partial
from itertools import combinations, product

from pegcheck._contracts.shared.scorers import SCORERS
from support.feedback_reference import answer, marks, output

FAMILIES = {}
WITH_MEMORY = ("leftover_state", "careless_caches")


def family(members):
    FAMILIES[members.__name__] = members
    return members


def scorer(score, when=lambda secret, guess, count: True):
    """`score` gives the marks of a secret and a guess."""

    def answer_(document):
        secret, guess, count = document.values()
        return output(score(secret, guess)) if when(secret, guess, count) else None

    return answer_


def searching(secret, guess, bit=lambda j: 1 << j, sees=lambda i, j: True):
    """The usual two passes, with a mask of the used secret pegs."""
    found, used = [2 * (s == g) for s, g in zip(secret, guess, strict=True)], 0
    for j, mark in enumerate(found):
        used |= bit(j) * (mark == 2)
    for i, g in enumerate(guess):
        for j, s in enumerate(secret if found[i] == 0 else ()):
            if s == g and not used & bit(j) and sees(i, j):
                found[i], used = 1, used | bit(j)
                break
    return found


def tallying(secret, guess, slot=lambda symbol: symbol, kept=lambda count: count, table=None):
    """The usual two passes, with a table of counts."""
    table = Counter() if table is None else table
    for s, g in zip(secret, guess, strict=True):
        if s != g and slot(s) is not None:
            table[slot(s)] = kept(table[slot(s)] + 1)
    found = []
    for s, g in zip(secret, guess, strict=True):
        found.append(2 if s == g else int(table[slot(g)] > 0))
        table[slot(g)] -= found[-1] == 1
    return found


def longer_than(least):
    return lambda secret, guess, count: len(secret) > least


def reaching(symbol):
    return lambda secret, guess, count: count > symbol


def holding(*symbols):
    return lambda secret, guess, count: all(s in secret or s in guess for s in symbols)


@family
def narrow_masks(length, symbols):
    for width in [w for w in (3, 8, 16, 31, 32, 53, 63, 64, 127) if w < length]:
        wraps, drops = (lambda j, w=width: 1 << j % w), (lambda j, w=width: (j < w) << j)
        yield f"wraps at {width}", scorer(partial(searching, bit=wraps), longer_than(width))
        yield f"ends at {width}", scorer(partial(searching, bit=drops), longer_than(width))


@family
def short_sight(length, symbols):
    for reach, sign in product({length // 2, length - 2}, (1, -1)):
        score = partial(searching, sees=lambda i, j, r=reach, s=sign: s * (i - j) <= r)
        yield f"{sign * reach:+}", scorer(score, longer_than(reach + 1))


@family
def small_tables(length, symbols):
    for size in [size for size in (4, 5, 10, 26, 32, 64, 99) if size < symbols]:
        slots = {
            "wraps": lambda symbol, n=size: symbol % n,
            "clamps": lambda symbol, n=size: min(symbol, n - 1),
            "ends": lambda symbol, n=size: symbol if symbol < n else None,
        }
        for how, slot in slots.items():
            yield f"{how} at {size}", scorer(partial(tallying, slot=slot), reaching(size))


@family
def narrow_tallies(length, symbols):
    for top in [top for top in (1, 3, 7, 15, 31, 50, 63) if 2 * top + 2 <= length]:
        yield f"stops at {top}", scorer(partial(tallying, kept=partial(min, top)), longer_than(top))
    if length == 128:
        yield "wraps at 127", scorer(partial(tallying, kept=lambda n: n % 127), longer_than(126))


@family
def narrow_totals(length, symbols):
    def capped(field, top, document):
        if len(document["secretCode"]) > top:
            right = answer(document)
            return right | {field: right[field] if right[field] <= top else right[field] - 256}

    for field, top in product(("blackExactPegs", "whiteMisplacedPegs"), (3, 9, 15, 63, 99, 127)):
        if top < length:
            yield f"{field} past {top}", partial(capped, field, top)


@family
def sentinels(length, symbols):
    def overwriting(side, after, sentinel, secret, guess):
        codes = {"secret": list(secret), "guess": list(guess)}
        found = [2 * (s == g) for s, g in zip(secret, guess, strict=True)]

        def use(i, j, mark):
            codes["guess"][i], codes["secret"][j] = "used", "spent"
            if mark == after:
                codes[side][i if side == "guess" else j] = sentinel

        for i in [i for i, mark in enumerate(found) if mark]:
            use(i, i, 2)
        for i in range(len(guess)):
            if codes["guess"][i] in codes["secret"]:
                found[i] = 1
                use(i, codes["secret"].index(codes["guess"][i]), 1)
        return found

    for (side, after), value in product(
        (("secret", 2), ("secret", 1), ("guess", 2)), range(symbols)
    ):
        score = partial(overwriting, side, after, value)
        yield f"{value} in the {side} after a {after}", scorer(score, holding(value))


@family
def confused_symbols(length, symbols):
    """As when symbols become characters, and two of those compare equal."""
    pairs = [(a, b) for a, b in combinations(range(symbols), 2) if symbols < 10 or b == 2 * a + 1]
    for a, b in pairs:
        score = partial(tallying, slot=lambda symbol, a=a, b=b: b if symbol == a else symbol)
        yield f"{a} and {b}", scorer(score, holding(a, b))


@family
def joined_digits(length, symbols):
    def text(code):
        return "".join(map(str, code))

    def early_win(secret, guess):
        return [2] * len(guess) if text(secret) == text(guess) else marks(secret, guess)

    def text_order(secret, guess):
        unmatched, found = [(s, g) for s, g in zip(secret, guess, strict=True) if s != g], []
        supply, demand = (sorted((pair[side] for pair in unmatched), key=str) for side in (0, 1))
        while supply and demand:
            if supply[0] == demand[0]:
                found.append(supply.pop(0))
                demand.pop(0)
            else:
                (supply if supply[0] < demand[0] else demand).pop(0)
        return [
            m * (m == 2 or g in found) for m, g in zip(marks(secret, guess), guess, strict=True)
        ]

    if symbols > 11:
        yield "a win if the texts are equal", scorer(early_win)
        yield "sorted as text, merged as numbers", scorer(text_order)
        yield "the first digit only", scorer(partial(tallying, slot=lambda symbol: str(symbol)[0]))


@family
def leftover_state(length, symbols):
    def stale(is_cleared):
        table = Counter()

        def score(secret, guess):
            for symbol in [s for s in table if is_cleared(s, secret, guess)]:
                del table[symbol]
            return tallying(secret, guess, table=table)

        return scorer(score)

    def every(period):
        calls = Counter()

        def is_cleared(symbol, secret, guess):
            calls[symbol] += 1
            return calls[symbol] % period

        return stale(is_cleared)

    def consumed(last):
        def score(secret, guess):
            if last.get("input") != (secret, guess):
                last.update(input=(secret, guess), table=Counter())
                return tallying(secret, guess)
            return [mark * (mark == 2) for mark in marks(secret, guess)]

        return scorer(score)

    yield "never cleared", stale(lambda symbol, secret, guess: False)
    yield "all but the last symbol cleared", stale(lambda symbol, *codes: symbol < symbols - 1)
    yield "the secret's symbols cleared", stale(lambda symbol, secret, guess: symbol in secret)
    yield "not cleared every 256th time", every(256)
    if length in (4, 128):  # Only the golden suite asks twice, and on the classic board.
        yield "the same input twice in a row", consumed({})


@family
def careless_caches(length, symbols):
    def cached(key):
        cache = {}

        def answer_(document):
            first = cache.setdefault(key(document["secretCode"], document["guessedCode"]), document)
            return None if first is document else answer(first)

        return answer_

    def number(base, code):
        total = 0
        for symbol in code:
            total = total * base + symbol
        return total

    keys = {
        "the guess": lambda s, g: tuple(g),
        "either order": lambda s, g: frozenset((tuple(s), tuple(g))),
        "sorted codes": lambda s, g: (*sorted(s), *sorted(g)),
        "differences": lambda s, g: tuple(a ^ b for a, b in zip(s, g, strict=True)),
        "16 bits of a hash": lambda s, g: hash((*s, *g)) % 2**16,
    }
    for p in {0, length // 2, length - 1}:
        keys[f"all but secret peg {p}"] = lambda s, g, p=p: (len(s), *s[:p], *s[p + 1 :], *g)
        keys[f"all but guess peg {p}"] = lambda s, g, p=p: (len(s), *s, *g[:p], *g[p + 1 :])
    for base in [base for base in (4, 5, 10, 16, 26, 31, 32, 64, 99) if base < symbols]:
        keys[f"base {base}"] = lambda s, g, b=base: (len(s), number(b, s), number(b, g))
        keys[f"secret in base {base}"] = lambda s, g, b=base: (number(b, s), *g)
        keys[f"guess in base {base}"] = lambda s, g, b=base: (number(b, g), *s)
        keys[f"backwards, base {base}"] = lambda s, g, b=base: (len(s), number(b, (s + g)[::-1]))
    if symbols > 11:
        keys["joined digits"] = lambda s, g: ("".join(map(str, s)), "".join(map(str, g)))
        keys["the same, with the length"] = lambda s, g: (len(s), "".join(map(str, s + g)))
    if length == 128:
        keys["no length"] = lambda s, g: (number(100, s), number(100, g))
        keys["a double"] = lambda s, g: (len(s), float(number(100, s)), float(number(100, g)))
    yield from ((name, cached(key)) for name, key in keys.items())


def _on_documents(model):
    def answer_(document):
        black, white, found = model.score(document["secretCode"], document["guessedCode"])
        right = found or answer(document)["perPositionFeedback"]
        return output(right) | {"blackExactPegs": black, "whiteMisplacedPegs": white}

    return answer_


CATALOGUE = {model.name: _on_documents(model) for model in SCORERS}
