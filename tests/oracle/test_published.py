"""The oracle against figures that others published. They write symbols from 1; we count from 0.

The papers (Knuth 1977, Kooi 2005) were not opened: each figure is from the address beside it.
"""

from collections import Counter, defaultdict
from itertools import permutations, product

import pytest

from pegcheck_oracle import answer
from support.plain_contracts import pegs
from support.published import STRATEGIES

CLASSIC = {"codeLength": 4, "symbolCount": 6, "allowRepetition": True}

# serkangur.freeservers.com/index.html
REPLIES = ["00", "01", "02", "03", "04", "10", "11", "12", "13", "20", "21", "22", "30", "40"]
PARTITIONS = {
    "1111": [625, 0, 0, 0, 0, 500, 0, 0, 0, 150, 0, 0, 20, 1],
    "1112": [256, 308, 61, 0, 0, 317, 156, 27, 0, 123, 24, 3, 20, 1],
    "1122": [256, 256, 96, 16, 1, 256, 208, 36, 0, 114, 32, 4, 20, 1],
    "1123": [81, 276, 222, 44, 2, 182, 230, 84, 4, 105, 40, 5, 20, 1],
    "1234": [16, 152, 312, 136, 9, 108, 252, 132, 8, 96, 48, 6, 20, 1],
}
# github.com/supermastermind/playonline
LARGEST_PARTS_AT_5X8 = {
    "11111": 16807,
    "11112": 7926,
    "11122": 7776,
    "11123": 7960,
    "11223": 7105,
    "11234": 7051,
    "12345": 7070,
}
# github.com/mikemag/Mastermind: the guess, its reply, and the candidates left.
KNUTHS_SECRET = "3632"
KNUTHS_GAME = [
    ("1122", 1, 0, 256),
    ("1344", 0, 1, 44),
    ("3526", 1, 2, 7),
    ("1462", 1, 1, 1),
    ("3632", 4, 0, 1),
]


def code(text):
    return [int(digit) - 1 for digit in text]


def turn(guess, black, white):
    return {"guessedCode": list(guess), "blackExactPegs": black, "whiteMisplacedPegs": white}


def count(board, history):
    return answer("candidates", board | {"history": history})["candidateCount"]


def parts(board, guess):
    """The candidates left by each reply that leaves any."""
    n = board["codeLength"]
    replies = ((black, white) for black in range(n + 1) for white in range(n + 1 - black))
    counts = {f"{b}{w}": count(board, [turn(guess, b, w)]) for b, w in replies}
    return {reply: size for reply, size in counts.items() if size}


@pytest.mark.parametrize("opener", PARTITIONS)
def test_partition_tables(opener):
    published = {r: size for r, size in zip(REPLIES, PARTITIONS[opener], strict=True) if size}
    assert parts(CLASSIC, code(opener)) == published


@pytest.mark.parametrize("opener", LARGEST_PARTS_AT_5X8)
def test_largest_parts_at_5x8(opener):
    board = CLASSIC | {"codeLength": 5, "symbolCount": 8}
    assert max(parts(board, code(opener)).values()) == LARGEST_PARTS_AT_5X8[opener]


@pytest.mark.parametrize(("repetition", "published"), [(True, 27), (False, 6)])
def test_distinct_replies_at_6x6(repetition, published):
    # glorifiedcalculator.com/code-cracking.html
    board = {"codeLength": 6, "symbolCount": 6, "allowRepetition": repetition}
    codes = product(range(6), repeat=6) if repetition else permutations(range(6))
    # Renaming symbols and reordering positions changes no reply: one guess of each shape will do.
    shapes = {tuple(sorted(Counter(guess).values())): guess for guess in codes}
    assert len({reply for guess in shapes.values() for reply in parts(board, guess)}) == published


def test_knuths_game():
    history = []
    for guess, black, white, left in KNUTHS_GAME:
        move = answer("solver", CLASSIC | {"history": history, "strategy": "worst-case"})
        assert move == {"guessedCode": code(guess)}
        history.append(turn(code(guess), black, white))
        assert count(CLASSIC, history) == left
    game = {"secretCode": code(KNUTHS_SECRET), "guesses": [code(row[0]) for row in KNUTHS_GAME]}
    played = answer("game", CLASSIC | game | {"maxGuesses": 6, "scoring": "turns"})
    assert [tuple(reply.values()) for reply in played["feedback"]] == [r[1:3] for r in KNUTHS_GAME]


def wins(strategy, history, secrets):
    """How many of the secrets are found on each guess."""
    guess = answer("solver", CLASSIC | {"history": history, "strategy": strategy})["guessedCode"]
    by_reply = defaultdict(list)
    for secret in secrets:
        by_reply[pegs(secret, guess)].append(secret)
    found = Counter({len(history) + 1: len(by_reply.pop((4, 0), []))})
    for reply, part in by_reply.items():
        assert len(part) < len(secrets)
        found += wins(strategy, [*history, turn(guess, *reply)], part)
    return found


@pytest.mark.slow
@pytest.mark.parametrize("strategy", STRATEGIES)
def test_whole_game_trees(strategy):
    opener, total, worst, distribution = STRATEGIES[strategy]
    first = answer("solver", CLASSIC | {"history": [], "strategy": strategy})
    assert first == {"guessedCode": code(opener)}
    found = wins(strategy, [], list(product(range(6), repeat=4)))
    assert sum(guesses * games for guesses, games in found.items()) == total
    assert max(found) == worst
    assert distribution in (None, [found[guesses] for guesses in range(1, worst + 1)])
