"""The models of the catalogued faults do what real scorers with those faults do."""

from itertools import permutations, product

import pytest

from pegcheck._contracts.shared.scorers import COUNTING, SCORERS
from support.feedback_reference import REPORTED, answer, document
from support.subtle_scorers import CATALOGUE

# The fault, a secret, a guess, what it gives and what is right: as black/white, or per position.
EXAMPLES = [
    ("guess-membership", "01", "00", "21", "20"),
    ("secret-membership", "00", "01", "1/1", "1/0"),
    ("all-pairs", "00", "00", "2/2", "2/0"),
    ("leftovers-not-consumed", "001", "110", "111", "101"),
    ("single-pass-double-count", "01", "11", "1/1", "1/0"),
    ("exact-overwritten", "00", "01", "10", "20"),
    ("exact-guess-reused", "00", "01", "1/1", "1/0"),
    ("running-count", "01", "11", "12", "02"),
    ("misplaced-steals-exact", "01", "11", "10", "02"),
    ("first-occurrence", "00", "10", "01", "02"),
    ("set-based", "001", "010", "1/1", "1/2"),
    ("leading-zeros-dropped", "1234", "0234", "0/3", "3/0"),
    ("right-to-left", "001", "110", "011", "101"),
    ("sorted-positions", "00", "10", "20", "02"),
    ("positions-by-secret", "01", "20", "10", "01"),
    ("white-includes-black", "0", "0", "1/1", "1/0"),
    ("pegs-swapped", "0", "0", "0/1", "1/0"),
    ("zero-is-falsy", "01", "10", "10", "11"),
    ("one-misplaced-per-symbol", "0011", "1100", "1010", "1111"),
    ("every-copy-counted", "0000", "0001", "3/3", "3/0"),
    ("other-position", "000", "000", "3/3", "3/0"),
    ("index-shift", "0123", "2123", "3/1", "3/0"),
    ("every-secret-copy-counted", "0010", "0000", "3/3", "3/0"),
    ("exact-cancels-misplaced", "01210", "31141", "02000", "02100"),  # level and geese
]
NAMES = [name for name, *_ in EXAMPLES]
CODES = [list(code) for code in product(range(3), repeat=3)]
INPUTS = [document(secret, guess, 3) for secret, guess in product(CODES, CODES)]
INPUTS.append(document([0, 0, 1, 1], [1, 1, 0, 0], 3))


def counts(output):
    return f"{output['blackExactPegs']}/{output['whiteMisplacedPegs']}"


def written(output, like):
    return counts(output) if "/" in like else "".join(map(str, output["perPositionFeedback"]))


def read(secret, guess):
    return document([*map(int, secret)], [*map(int, guess)], 10)


def test_the_names_and_forms_are_the_published_ones():
    forms = [(name, "/" not in gives) for name, _, _, gives, _ in EXAMPLES]
    assert [(scorer.name, scorer.has_marks) for scorer in SCORERS] == forms


@pytest.mark.parametrize(("name", "secret", "guess", "gives", "right"), EXAMPLES)
def test_a_model_gives_its_example(name, secret, guess, gives, right):
    assert written(CATALOGUE[name](read(secret, guess)), gives) == gives
    assert written(answer(read(secret, guess)), right) == right


@pytest.mark.parametrize(("secret", "guess", "_", "name", "gave"), [r for r in REPORTED if r[3]])
def test_a_model_gives_what_a_bug_report_showed(secret, guess, _, name, gave):
    assert written(CATALOGUE[name](read(secret, guess)), gave) == gave


@pytest.mark.slow
def test_no_two_models_are_alike():
    models = [answer, *CATALOGUE.values()]
    assert len({str([model(pair) for pair in INPUTS]) for model in models}) == len(NAMES) + 1


@pytest.mark.slow
def test_most_faults_need_a_repeated_symbol():
    codes = [list(code) for code in permutations(range(5), 4)]
    inputs = [document(secret, guess, 5) for secret, guess in product(codes[::7], codes)]
    hidden = [name for name in NAMES if all(CATALOGUE[name](d) == answer(d) for d in inputs)]
    assert hidden == [*NAMES[:11], "right-to-left", *NAMES[18:21], *NAMES[22:]]


def test_three_faults_do_not_show_in_the_counts():
    hidden = [n for n in NAMES if all(counts(CATALOGUE[n](d)) == counts(answer(d)) for d in INPUTS)]
    assert hidden == ["right-to-left", "sorted-positions", "positions-by-secret"]
    assert [scorer.name for scorer in COUNTING] == [name for name in NAMES if name not in hidden]


def test_swapping_the_arguments_turns_one_membership_fault_into_the_other():
    for secret, guess in product(CODES, CODES):
        one = CATALOGUE["guess-membership"](document(guess, secret, 3))
        assert counts(one) == counts(CATALOGUE["secret-membership"](document(secret, guess, 3)))


def test_the_contracts_example_exposes_five_of_the_first_twelve():
    example = read("1123", "1211")
    assert sum(CATALOGUE[name](example) != answer(example) for name in NAMES[:12]) == 5


@pytest.mark.parametrize("scorer", SCORERS, ids=lambda scorer: scorer.name)
def test_only_two_faults_depend_on_more_than_which_symbols_are_equal(scorer):
    def shifted(code):
        return [symbol + 1 for symbol in code]

    pairs = list(product(CODES, CODES))
    same = all(scorer.score(s, g) == scorer.score(shifted(s), shifted(g)) for s, g in pairs)
    assert same != scorer.singles_out_zero
