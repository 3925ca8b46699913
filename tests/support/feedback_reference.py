"""The `feedback` contract once more, sharing no code with pegcheck, and the cases to try it on."""

from functools import cache

import pegcheck

CODES = ("secretCode", "guessedCode")
FIELDS = (*CODES, "symbolCount")
CLASSIC = {"length": 4, "symbols": 6}
# From public bug reports: secret, guess, symbolCount, the fault if known, and what it gave.
REPORTED = [
    ("01", "11", 6, "single-pass-double-count", "1/1"),
    ("0123", "0011", 6, "guess-membership", "1/3"),
    ("0123", "0000", 6, "guess-membership", "1/3"),
    ("01", "00", 6, "guess-membership", "1/1"),
    ("00", "00", 6, None, "0/0"),
    ("01023", "03425", 26, "exact-overwritten", "11020"),
    ("01233", "01423", 26, "first-occurrence", "22011"),
    ("01234", "03534", 26, "misplaced-steals-exact", "21002"),
    ("01234", "01134", 26, "guess-membership", "22122"),
    ("01230", "01001", 26, "guess-membership", "22111"),
    ("01234", "04304", 26, "guess-membership", "21112"),
    ("01231", "32431", 26, "running-count", "11022"),
    ("01234", "53163", 26, "guess-membership", "01101"),
    ("01234", "12232", 26, "guess-membership", "11221"),
]


@cache
def cases(**options):
    return pegcheck.cases(**options)


def valid_inputs(**options):
    return [case.input for case in cases(**options) if case.valid]


def document(secret, guess, count):
    return {"secretCode": secret, "guessedCode": guess, "symbolCount": count}


def marks(secret, guess):
    """Symbol by symbol: as many of its unmatched guess pegs as it has unmatched secret pegs."""
    result, wanting, spare = [2] * len(guess), {}, {}
    for position, (s, g) in enumerate(zip(secret, guess, strict=True)):
        if s != g:
            wanting.setdefault(g, []).append(position)
            spare[s] = spare.get(s, 0) + 1
    for symbol, positions in wanting.items():
        for rank, position in enumerate(positions):
            result[position] = int(rank < spare.get(symbol, 0))
    return result


def output(found):
    return {
        "blackExactPegs": found.count(2),
        "whiteMisplacedPegs": found.count(1),
        "perPositionFeedback": found,
    }


def answer(document):
    return output(marks(document["secretCode"], document["guessedCode"]))


def is_integer(value):
    return type(value) is int or (type(value) is float and value.is_integer())


def breaches(document):
    """Each (rule, path) that is broken. A rule across fields applies only to sound fields."""
    if type(document) is not dict:
        return [("object", "")]
    found = [("missing", f"/{name}") for name in FIELDS if name not in document]
    found += [("extra", f"/{name}") for name in document if name not in FIELDS]
    count = document.get("symbolCount", 100)
    if rule := _out_of(count, 1, 100):
        found.append((rule, "/symbolCount"))
        count = 100
    lengths = set()
    for name in CODES:
        if name not in document:
            continue
        if type(code := document[name]) is not list:
            found.append(("array", f"/{name}"))
            continue
        if 1 <= len(code) <= 128:
            lengths.add(len(code))
        else:
            found.append(("long" if code else "empty", f"/{name}"))
        for i, symbol in enumerate(code):
            if type(symbol) is not int or not 0 <= symbol < count:
                found += [(rule, f"/{name}/{i}")] if (rule := _out_of(symbol, 0, count - 1)) else []
    return found + [("unequal", "/guessedCode")] * (len(lengths) > 1)


def _out_of(value, low, high):
    if not is_integer(value):
        return "integer"
    return "low" if value < low else "high" if value > high else None
