"""The scoring rule, in plain Python and on arrays."""

import runpy

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import pegcheck_oracle
from pegcheck_oracle import Feedback, answer, feedback
from pegcheck_oracle._kernel import as_codes, marks, replies, reply_key
from support import ROOT
from support import feedback_reference as reference

AGREEMENT = runpy.run_path(str(ROOT / "evidence" / "oracle_agreement.py"))


@st.composite
def pairs(draw, longest=128):
    length = draw(st.integers(1, longest) | st.just(longest))
    pool = draw(st.integers(1, 4) | st.integers(1, 100))
    codes = st.binary(min_size=length, max_size=length).map(lambda b: [99 - s % pool for s in b])
    return draw(codes), draw(codes)


def test_the_contracts_example():
    assert feedback([1, 1, 2, 3], [1, 2, 1, 1]) == Feedback(black=1, white=2, marks=[2, 1, 1, 0])
    assert answer("feedback", reference.document([1, 1, 2, 3], [1, 2, 1, 1], 6)) == {
        "blackExactPegs": 1,
        "whiteMisplacedPegs": 2,
        "perPositionFeedback": [2, 1, 1, 0],
    }


def test_symbols_may_be_anything_that_compares():
    assert feedback("abide", "speed") == (0, 2, [0, 0, 1, 0, 1])
    assert feedback([None, [1]], ([1], None)) == (0, 2, [1, 1])


@pytest.mark.parametrize(("secret", "guess"), [("ab", "abc"), ("abc", "ab")])
def test_codes_of_unequal_length_are_refused(secret, guess):
    message = f"^the secret has {len(secret)} symbols and the guess {len(guess)}$"
    with pytest.raises(ValueError, match=message):
        feedback(secret, guess)


def test_the_public_names():
    names = ["Feedback", "InvalidInput", "answer", "feedback", "fitting_secrets", "validate"]
    names += ["ExactLetterMoved", "LetterMissing", "hard_mode_violation", "keyboard"]
    assert pegcheck_oracle.__all__ == sorted(names)
    assert pegcheck_oracle.validate("feedback", reference.document([0], [0], 1)) is None


@pytest.mark.parametrize(
    ("board", "count"), [((4, 6, False), 360**2), ((3, 5, True), 125**2), ((5, 3, True), 243**2)]
)
def test_the_rule_the_kernels_and_the_closed_form_agree_on_a_board(board, count):
    assert AGREEMENT["board"](*board) == (count, 0)


@pytest.mark.parametrize(("length", "count"), [(1, 2), (2, 15), (3, 203), (4, 4140), (5, 115_975)])
def test_they_agree_on_every_pattern(length, count):
    assert AGREEMENT["patterns"](length) == (count, 0)


@pytest.mark.slow
@given(pairs())
def test_the_marks_agree_up_to_the_limits(pair):
    secret, guess = pair
    right = reference.marks(secret, guess)
    assert feedback(secret, guess) == (right.count(2), right.count(1), right)
    assert marks(as_codes([secret]), as_codes([guess])).ravel().tolist() == right


@given(pairs(longest=15))
def test_the_reply_keys_agree_up_to_their_limit(pair):
    secret, guess = pair
    right = reference.marks(secret, guess)
    keys = np.concatenate(list(replies(as_codes([guess, secret]), as_codes([secret]))))
    assert keys.tolist() == [
        [reply_key(len(secret), right.count(2), right.count(1))],
        [reply_key(len(secret), len(secret), 0)],
    ]


@given(pairs())
def test_the_counts_are_symmetric(pair):
    secret, guess = pair
    assert feedback(secret, guess)[:2] == feedback(guess, secret)[:2]


@given(pairs(), st.randoms(use_true_random=True))
def test_renaming_changes_nothing_and_reordering_keeps_the_counts(pair, rng):
    names, order = rng.sample(range(100), 100), rng.sample(range(len(pair[0])), len(pair[0]))
    assert feedback(*([names[symbol] for symbol in code] for code in pair)) == feedback(*pair)
    assert feedback(*([code[i] for i in order] for code in pair))[:2] == feedback(*pair)[:2]


def test_the_arguments_are_left_as_they_were():
    document = reference.document([0, 1, 1.0], [1, 0, 2], 3.0)
    answer("feedback", document)
    assert repr(document) == repr(reference.document([0, 1, 1.0], [1, 0, 2], 3.0))
