"""The oracle's answers for every contract but `feedback`, against plain Python."""

import json
import random
from collections import Counter
from importlib.resources import files
from itertools import product

import jsonschema
import numpy as np
import pytest

import pegcheck_schemas
from pegcheck_oracle import InvalidInput, _kernel, answer, feedback
from pegcheck_oracle._board import Board
from support import plain_contracts as plain

BOARDS = [(1, 1, True), (1, 7, False), (2, 2, False), (2, 9, True), (3, 4, True), (3, 5, False)]
BOARDS += [(4, 3, True), (4, 4, False), (7, 2, True), (10, 1, True)]
LARGER = [(4, 6, True), (2, 100, False), (10, 2, True), (7, 7, False), (4, 9, True)]


def board_of(shape):
    return dict(zip(plain.BOARD, shape, strict=True))


def turn(guess, black, white):
    return {"guessedCode": list(guess), "blackExactPegs": black, "whiteMisplacedPegs": white}


def positions(shape, count):
    """Honest histories without a win, of up to three turns."""
    dice, codes = random.Random(str(shape)), plain.every_code(*shape)
    for number in range(count):
        secret, *guesses = dice.choices(codes, k=number % 4 + 1)
        history = [turn(g, *plain.pegs(secret, g)) for g in guesses if g != secret]
        yield board_of(shape) | {"history": history}


@pytest.mark.parametrize("shape", BOARDS + LARGER, ids=str)
def test_the_kernel_lists_and_scores_codes_as_the_rule_does(shape):
    board, codes = Board(*shape), plain.every_code(*shape)
    assert board.size == len(codes)
    assert _kernel.all_codes(board).T.tolist() == list(map(list, codes))
    assert (_kernel.codes_at(board, np.arange(len(codes))) == _kernel.all_codes(board)).all()
    dice = random.Random(0)
    secrets, guesses = dice.choices(codes, k=40), dice.choices(codes, k=30)
    keys = [[_kernel.reply_key(shape[0], *plain.pegs(s, g)) for s in secrets] for g in guesses]
    arrays = _kernel.as_codes(secrets), _kernel.as_codes(guesses)
    assert np.concatenate(list(_kernel.replies(*arrays[::-1]))).tolist() == keys
    assert [_kernel.replies_to(guess, arrays[0]).tolist() for guess in guesses] == keys
    marks = [[feedback(secret, guess).marks for guess in guesses] for secret in secrets]
    assert _kernel.marks(*arrays).transpose(1, 2, 0).tolist() == marks


def test_colors():
    dice, palette = random.Random(0), ["red", "Red", "red ", "", "1", "01", "\u00e9", "e\u0301"]
    for length, repetition, _ in product(range(1, 9), (True, False), range(20)):
        draw = dice.choices if repetition else dice.sample
        document = {"secret": draw(palette, k=length), "guess": draw(palette, k=length)}
        document |= {"possibleColors": palette, "allowRepetition": repetition}
        assert answer("colors", document) == plain.colors(document)


@pytest.mark.parametrize("shape", BOARDS + LARGER, ids=str)
def test_candidates(shape):
    for document in positions(shape, 8):
        assert answer("candidates", document) == plain.candidates(document)


def test_candidates_for_every_reply_possible_or_not():
    for guess, black, white in product(plain.every_code(3, 3, True), range(4), range(4)):
        if black + white <= 3:
            document = board_of((3, 3, True)) | {"history": [turn(guess, black, white)] * 2}
            assert answer("candidates", document) == plain.candidates(document)


@pytest.mark.slow
def test_the_largest_board():
    # Each of 8 positions may hold the only 7, and the rest are any of 7 symbols.
    document = board_of((8, 8, True)) | {"history": [turn([7] * 8, 1, 0)]}
    found = answer("candidates", document)
    assert found["candidateCount"] == 8 * 7**7
    assert found["firstCandidates"][:2] == [[0] * 7 + [7], [0] * 6 + [1, 7]]


@pytest.mark.parametrize("scoring", ["turns", "slagalica", "skill"])
def test_game(scoring):
    dice, scores = random.Random(scoring), set()
    for shape, _ in product(BOARDS, range(60)):
        limit = dice.choice([1, 2, 5, 7, 32]) if scoring == "turns" else 6
        secret, *guesses = map(list, dice.choices(plain.every_code(*shape), k=limit + 1))
        guesses = [g for g in guesses if g != secret][: dice.randint(0, limit + 1)]
        guesses = [*guesses[: limit - 1], secret] if dice.random() < 0.6 else guesses
        document = board_of(shape) | {"secretCode": secret, "guesses": guesses}
        document |= {"maxGuesses": limit, "scoring": scoring}
        assert answer("game", document) == plain.game(document)
        scores.add(plain.game(document)["score"])
    wanted = {"turns": {-1, -32}, "slagalica": {20, 15, 10, 0}, "skill": {15, 10, 6, 3, 1, 0}}
    assert scores >= wanted[scoring] | {None}


@pytest.mark.parametrize("strategy", ["simple", *plain.RATINGS])
def test_named_strategies_break_ties_as_knuth_does(strategy):
    for shape in BOARDS:
        for position in positions(shape, 10):
            document = position | {"strategy": strategy}
            assert answer("solver", document) == plain.solver(document)


def spaced(items, most):
    count = len(items)
    return items if count <= most else [items[i * (count - 1) // (most - 1)] for i in range(most)]


@pytest.mark.parametrize(
    "position",
    [
        *(position for shape in BOARDS[3:7] for position in positions(shape, 4)),
        board_of((4, 6, True)) | {"history": [turn([0, 0, 1, 1], 1, 1)]},
        board_of((2, 60, True)) | {"history": [turn([0, 0], 0, 0), turn([1, 58], 0, 0)]},
    ],
)
def test_any_takes_the_best_expected_size_of_a_sample_of_candidates(position):
    left = plain.right_guesses(position | {"strategy": "any"})
    secrets = spaced(left, 3000)

    def rating(guess):
        return sum(n * n for n in Counter(plain.pegs(s, guess) for s in secrets).values())

    best = min(spaced(left, 200), key=rating)
    assert answer("solver", position | {"strategy": "any"}) == {"guessedCode": list(best)}


@pytest.mark.parametrize("shape", [(1, 1, True), (2, 3, True), (3, 4, False), (3, 3, False)])
def test_secrets_are_the_codes_of_the_board_about_equally_often(shape):
    codes = plain.every_code(*shape)
    draws = (answer("secret", board_of(shape))["secretCode"] for _ in range(200 * len(codes)))
    counts = Counter(map(tuple, draws))
    assert sorted(counts) == codes
    assert all(100 < count < 320 for count in counts.values())  # Seven deviations each way.


def golden():
    for contract in ("colors", "candidates", "game", "solver"):
        text = (files(f"pegcheck._contracts.{contract}") / "golden.jsonl").read_bytes()
        for record in map(json.loads, text.splitlines()):
            yield pytest.param(contract, record, id=f"{contract}/{record['id']}")


@pytest.mark.parametrize(("contract", "record"), list(golden()))
def test_golden_cases_record_what_the_rules_give(contract, record):
    document = record.get("input") or json.loads(record["inputText"])
    if "error" in record:
        with pytest.raises(plain.Invalid, match=record["error"]["code"]):
            getattr(plain, contract)(document)
        with pytest.raises(InvalidInput) as caught:
            answer(contract, document)
        assert {"code": caught.value.code, "path": caught.value.path} == record["error"]
        return
    assert answer(contract, document) == record["output"]
    jsonschema.validate(record["output"], pegcheck_schemas.load(f"{contract}/output"))
    # Plain Python takes seconds for an opener; test_published.py holds them.
    if document.get("history") or document.get("strategy") not in plain.RATINGS:
        assert getattr(plain, contract)(document) == record["output"]
