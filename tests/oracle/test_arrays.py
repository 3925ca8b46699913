"""Corners of the array code that only large boards reach."""

import numpy as np
import pytest

from pegcheck_oracle import answer, feedback
from pegcheck_oracle._board import Board
from pegcheck_oracle._kernel import all_codes, as_codes, replies, reply_key
from pegcheck_oracle._solver import _spaced


def test_a_board_is_written_as_the_contracts_write_it():
    document = {"codeLength": 4, "symbolCount": 6, "allowRepetition": False}
    assert Board(4, 6, False).document() == document


def test_the_codes_that_all_callers_share_cannot_be_changed():
    with pytest.raises(ValueError, match="read-only"):
        all_codes(Board(2, 2, True))[0, 0] = 1


def test_replies_come_for_more_codes_than_a_block_holds():
    codes, guess = all_codes(Board(6, 6, True)), [0, 0, 1, 2, 5, 5]
    (keys,) = np.concatenate(list(replies(as_codes([guess]), codes)))
    right = [reply_key(6, *feedback(code, guess)[:2]) for code in codes[:, ::97].T.tolist()]
    assert (len(keys), keys[::97].tolist()) == (6**6, right)


def test_the_best_guess_is_found_where_costs_dwarf_the_tolerance_for_ties():
    # Two symbols leave 98 * 98 codes with no peg, and one symbol twice leaves 99 * 99.
    document = Board(2, 100, True).document() | {"history": [], "strategy": "expected-size"}
    assert answer("solver", document) == {"guessedCode": [0, 1]}


def test_a_sample_runs_evenly_from_the_first_code_to_the_last():
    codes = all_codes(Board(1, 13, True))
    assert _spaced(codes, 4).tolist() == [[0, 4, 8, 12]]
    assert _spaced(codes, 20).tolist() == [list(range(13))]
