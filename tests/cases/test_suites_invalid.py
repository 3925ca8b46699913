"""What the invalid suite of `feedback` guarantees, measured on its cases."""

import json
import math
from functools import cache
from itertools import product

import pytest

from support.feedback_reference import CLASSIC, CODES, FIELDS, breaches, cases

PROFILES = {
    "whole": ({}, 128),
    "classic": (CLASSIC, 4),
    "no repeats": ({"length": 5, "symbols": 8, "repeats": "none"}, 5),
}
JSON_TYPES = {type(None), bool, int, float, str, list, dict}

each_profile = pytest.mark.parametrize("profile", PROFILES)


@cache
def broken(profile):
    """Each input, read from its line, with its breaches."""
    lines = (case.line for case in cases(suite="invalid", **PROFILES[profile][0]))
    return [(document, breaches(document)) for document in map(json.loads, lines)]


@cache
def alone(profile):
    """The inputs that have one breach, by that breach."""
    found = {}
    for document, (breach, *others) in broken(profile):
        if not others:
            found.setdefault(breach, []).append(document)
    return found


def at(document, path):
    for step in path.split("/")[1:]:
        document = document[int(step) if step.isdigit() else step]
    return document


def places(profile):
    """The paths of symbolCount, and of the first and last symbol of each code."""
    last = PROFILES[profile][1] - 1
    return ["/symbolCount", *(f"/{name}/{i}" for name, i in product(CODES, (0, last)))]


def values(profile, path):
    """The values at a path in the inputs that have no breach elsewhere, and those inputs."""
    rules = ("object", "array", "integer", "low", "high")
    found = (document for rule in rules for document in alone(profile).get((rule, path), ()))
    return [(at(document, path), document) for document in found]


@each_profile
def test_each_case_breaks_one_rule(profile):
    for document, found in broken(profile):
        rules = {rule for rule, _ in found}
        is_misspelt = rules == {"missing", "extra"} and len(document) == 3
        assert len(rules) == 1 or is_misspelt, document


@each_profile
def test_leaving_out_any_one_check_lets_a_case_through(profile):
    wanted = {("object", ""), ("unequal", "/guessedCode"), ("extra", "/extra")}
    wanted |= {("missing", f"/{name}") for name in FIELDS}
    wanted |= set(product(("array", "empty", "long"), (f"/{name}" for name in CODES)))
    symbols = [f"/{name}/{i}" for name, i in product(CODES, range(PROFILES[profile][1]))]
    wanted |= set(product(("integer", "low", "high"), ["/symbolCount", *symbols]))
    assert not wanted - set(alone(profile))


@each_profile
def test_a_bad_length_comes_with_equal_codes_and_unequal_codes_with_good_lengths(profile):
    """Otherwise the one check would stand in for the other."""
    sizes = {
        tuple(len(document[name]) for name in CODES)
        for document, found in broken(profile)
        if {rule for rule, _ in found} <= {"empty", "long", "unequal"}
    }
    length = min(4, PROFILES[profile][1]) if profile == "whole" else PROFILES[profile][1]
    assert {(0, 0), (129, 129), (10_001, 10_001), (256 + length, 256 + length)} <= sizes
    assert {(length, length + step)[::way] for step, way in product((1, -1), repeat=2)} <= sizes


def test_a_code_that_is_too_long_would_be_valid_if_it_were_cut():
    for name in CODES:
        cut = (d | {name: d[name][:128]} for d in alone("whole")["long", f"/{name}"])
        assert any(not breaches(document) for document in cut)


@each_profile
def test_every_place_gets_every_wrong_type(profile):
    wrong = {"": JSON_TYPES - {dict, float}}
    wrong |= {f"/{name}": JSON_TYPES - {list, float} for name in CODES}
    wrong |= dict.fromkeys(places(profile), JSON_TYPES)
    for path, types in wrong.items():
        assert {type(value) for value, _ in values(profile, path)} >= types, path


@each_profile
def test_each_limit_is_passed_by_one(profile):
    assert {0, 101} <= {v for v, _ in values(profile, "/symbolCount") if type(v) is int}
    symbols = PROFILES[profile][0].get("symbols")
    for name in CODES:
        found = [d for (rule, path), ds in alone(profile).items() if name in path for d in ds]
        lists = [d for d in found if type(d.get(name)) is list]
        just_past = {d["symbolCount"] for d in lists if d["symbolCount"] in d[name]}
        assert just_past == ({symbols} if symbols else set(range(1, 101)))


def wrapped(bits, sign):
    def repair(value):
        is_beyond = type(value) is int and 2**bits - 200 < sign * value < 2**bits + 200
        return value % 2**bits if is_beyond else None

    return repair


def of_type(kind, convert):
    return lambda value: convert(value) if type(value) is kind and value != math.inf else None


REPAIRS = {
    **{f"wrap {s * bits}": wrapped(bits, s) for bits, s in product((8, 16, 32, 64), (1, -1))},
    "cut the fraction": of_type(float, lambda v: int(v) if 0 < v % 1 < 1 else None),
    "round within 1e-12": of_type(float, lambda v: round(v) if 0 < v % 1 < 1e-12 else None),
    "parse": of_type(str, int),
    "unwrap": of_type(list, lambda v: v[0]),
}


@each_profile
@pytest.mark.parametrize("repair", REPAIRS)
def test_a_lenient_reading_of_a_bad_number_gives_a_valid_input(profile, repair):
    for path in places(profile):
        repaired = ((d, REPAIRS[repair](value)) for value, d in values(profile, path))
        assert any(not breaches(put(d, path, value)) for d, value in repaired), path


@pytest.mark.parametrize("profile", ["whole", "classic"])
def test_clamping_a_number_or_counting_a_boolean_gives_a_valid_input(profile):
    for path in places(profile):
        valid = set()
        for value, document in values(profile, path):
            if type(value) in (int, bool):
                low, high = (1, 100) if "Count" in path else (0, document["symbolCount"] - 1)
                if not breaches(put(document, path, max(low, min(int(value), high)))):
                    valid.add("boolean" if type(value) is bool else value > high)
        assert valid == {"boolean", False, True}, path


def put(document, path, value):
    _, name, *index = path.split("/")
    if index:
        value = [value if i == int(index[0]) else s for i, s in enumerate(document[name])]
    return document | {name: value}


@pytest.mark.parametrize("profile", ["classic", "no repeats"])
def test_all_that_is_not_broken_is_inside_the_profile(profile):
    options = PROFILES[profile][0]
    for document, found in broken(profile):
        rules, paths = zip(*found, strict=True)
        if "object" in rules:
            continue
        assert "/symbolCount" in paths or document["symbolCount"] == options["symbols"]
        codes = [document[name] for name in CODES if f"/{name}" not in paths]
        if "unequal" in rules:
            assert options["length"] in [len(document[name]) for name in CODES]
            continue
        assert all(len(code) == options["length"] for code in codes)
        for name in CODES:
            if "repeats" in options and not any(name in path for path in paths):
                assert len(set(document[name])) == options["length"]


def test_only_strict_json_sends_what_decoders_differ_on():
    def is_plain(case):
        refused = []
        try:
            json.loads(case.line, parse_constant=refused.append, parse_float=spellings.append)
        except ValueError:
            return False
        return not refused

    spellings = []
    assert all(map(is_plain, cases(**CLASSIC)))
    assert not [text for text in spellings if float(text).is_integer() and float(text) <= 100]
    strict = cases(strict_json=True, only="strict-json", **CLASSIC)
    valid = b" ".join(case.line for case in strict if case.valid)
    assert all(spelling in valid for spelling in (b"6.0", b"6e0", b"-0"))
    invalid = [case for case in strict if not case.valid]
    assert not any(map(is_plain, invalid))
    assert any(b"NaN," in case.line for case in invalid)
