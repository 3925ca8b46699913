"""What the valid suites of `feedback` guarantee, measured on their cases."""

from collections import Counter
from itertools import product

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

import pegcheck
from support.feedback_reference import CLASSIC, answer, breaches, cases, marks, valid_inputs

SUITES = ["golden", "patterns", "boundary", "invalid", "random"]
PROFILES = [
    {},
    CLASSIC,
    {"length": 5, "symbols": 26},
    {"length": (2, 9), "symbols": (9, 12), "repeats": "none"},
    {"length": 6, "symbols": 10, "repeats": "guess"},
]


def span(options, name):
    value = options.get(name, (1, 128 if name == "length" else 100))
    return range(value, value + 1) if isinstance(value, int) else range(value[0], value[1] + 1)


def pattern(secret, guess):
    both = [*secret, *guess]
    return tuple(both.index(symbol) for symbol in both)


def pairs(name, **options):
    found = (case.input for case in cases(**options) if case.suite == name)
    return [(document["secretCode"], document["guessedCode"]) for document in found]


def allows(options, secret, guess):
    distinct = {"both": [], "guess": [secret], "none": [secret, guess]}
    return all(len(set(code)) == len(code) for code in distinct[options.get("repeats", "both")])


def test_all_suites_run_by_default_and_stay_small():
    assert list(Counter(case.suite for case in cases())) == SUITES
    assert len(cases()) < 11_000


@pytest.mark.parametrize("options", PROFILES[:2], ids=str)
def test_every_case_has_the_answer_of_an_independent_scorer(options):
    for case in cases(**options):
        assert case.valid == (not breaches(case.input))
        assert case.output == (answer(case.input) if case.valid else None)


def test_there_is_every_pattern_through_length_four():
    found = {pattern(*pair) for pair in pairs("patterns")}
    # The patterns of n symbols are the partitions of a set of n, which the Bell numbers count.
    assert Counter(map(len, found)) == {2: 2, 4: 15, 6: 203, 8: 4140}
    assert len(pairs("patterns")) == 4360


@pytest.mark.parametrize("repeats", ["both", "guess", "none"])
@pytest.mark.parametrize(("length", "symbols"), [(3, 4), (4, 4), (3, 6)])
def test_a_profile_has_the_pattern_of_each_of_its_pairs(length, symbols, repeats):
    options = {"length": length, "symbols": symbols, "repeats": repeats}
    codes = list(product(range(symbols), repeat=length))
    secrets = [code for code in codes if code[0] == 0]  # Any other is one of these, renamed.
    wanted = {pattern(*pair) for pair in product(secrets, codes) if allows(options, *pair)}
    found = pegcheck.cases(suite="patterns", **options)
    assert {pattern(c.input["secretCode"], c.input["guessedCode"]) for c in found} == wanted


def test_a_profile_of_longer_codes_gets_a_sample_at_its_shortest_length():
    found = pairs("patterns", length=(6, 9), suite="patterns")
    assert {len(secret) for secret, _ in found} == {6}
    assert len({pattern(*pair) for pair in found}) == len(found) > 2000


@pytest.mark.parametrize("options", PROFILES, ids=str)
def test_every_length_count_symbol_and_position_is_exact_misplaced_and_absent(options):
    seen = {name: set() for name in ("length", "count", "symbol", "position")}
    for case in cases(**options):
        if case.suite == "boundary":
            secret, guess, count = case.input.values()
            found = marks(secret, guess)
            seen["length"].update(product([len(guess)], found))
            seen["count"].update(product([count], found))
            seen["symbol"].update(zip(guess, found, strict=True))
            seen["position"].update(enumerate(found))
    lengths, counts = span(options, "length"), span(options, "symbols")
    # One peg cannot be misplaced, and with one symbol every peg is exact.
    assert seen["length"] == set(product(lengths, range(3))) - {(1, 1)}
    assert seen["count"] == set(product(counts, range(3))) - {(1, 0), (1, 1)}
    assert seen["symbol"] == set(product(range(counts[-1]), range(3)))
    assert seen["position"] == set(product(range(lengths[-1]), range(3)))


@pytest.mark.parametrize("options", PROFILES[:3], ids=str)
def test_the_longest_runs_of_one_symbol_are_there(options):
    longest, top = span(options, "length")[-1], span(options, "symbols")[-1] - 1
    most, whites = Counter(), 0
    for secret, guess in pairs("boundary", **options):
        found = marks(secret, guess)
        most |= Counter(zip(guess, found, strict=True))
        whites = max(whites, found.count(1))
    for symbol in (0, top):
        assert [most[symbol, mark] for mark in range(3)] == [longest, longest // 2, longest]
    assert whites == longest


def test_random_cases_are_long_and_short_and_dense_and_sparse():
    kinds = Counter()
    for secret, _ in pairs("random"):
        copies = len(secret) / len(set(secret))
        size = "long" if len(secret) > 64 else "short" if 4 <= len(secret) <= 8 else None
        kinds[size, "dense" if copies >= 4 else "sparse" if copies < 2.5 else None] += 1
    assert all(kinds[kind] >= 3 for kind in product(("long", "short"), ("dense", "sparse")))


@st.composite
def profiles(draw):
    def ends(top):
        values = st.integers(1, 8) | st.integers(1, top) | st.just(top)
        return tuple(sorted([draw(values), draw(values)]))

    repeats = draw(st.sampled_from(["both", "guess", "none"]))
    return {"length": ends(128), "symbols": ends(100), "repeats": repeats}


@pytest.mark.slow
@given(profiles())
@example({"length": (1, 1), "symbols": (1, 1), "repeats": "none"})
@example({"length": (128, 128), "symbols": (1, 1), "repeats": "both"})
@example({"length": (2, 2), "symbols": (2, 2), "repeats": "guess"})
@example({"length": (100, 128), "symbols": (1, 100), "repeats": "none"})
@settings(max_examples=8)
def test_no_valid_case_lies_outside_the_profile(options):
    lengths, counts = span(options, "length"), span(options, "symbols")
    if options["repeats"] != "both" and counts[-1] < lengths[0]:
        with pytest.raises(pegcheck.UsageError, match="as many symbols as positions"):
            pegcheck.cases(**options)
        return
    found = pegcheck.cases(**options)
    assert {case.suite for case in found} >= set(SUITES[1:])
    for case in found:
        assert case.valid == (not breaches(case.input))
        if case.valid:
            secret, guess, count = case.input.values()
            assert len(secret) in lengths and count in counts and allows(options, secret, guess)


def test_without_validation_no_case_is_invalid():
    assert valid_inputs(**CLASSIC) == [case.input for case in cases(validation=False, **CLASSIC)]


@pytest.mark.parametrize("options", [{}, {"strict_json": True, **CLASSIC}], ids=str)
def test_ids_are_unique_and_start_with_the_suite(options):
    found = cases(**options)
    assert len({case.id for case in found}) == len(found)
    assert all(case.id.startswith(f"{case.suite}/") for case in found)


def test_a_seed_changes_the_random_suite_alone():
    def split(found):
        return [[c.id for c in found if (c.suite == "random") == side] for side in (False, True)]

    fixed, random = split(cases(**CLASSIC))
    other_fixed, other_random = split(pegcheck.cases(seed=1, **CLASSIC))
    assert fixed == other_fixed
    assert len(set(random) & set(other_random)) < len(random) / 4
