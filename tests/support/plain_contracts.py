"""Five contracts in plain Python, from their rules alone: it shares nothing with the oracle.

`python plain_contracts.py CONTRACT` is a stdio target. Tests make faulty targets by editing a line.
"""

import json
import math
import random
import sys
from collections import Counter
from functools import lru_cache
from itertools import permutations, product
from operator import eq

BOARD = ["codeLength", "symbolCount", "allowRepetition"]
RATINGS = {
    "worst-case": max,
    "expected-size": lambda sizes: sum(n * n for n in sizes),
    "most-parts": lambda sizes: -len(sizes),
    "entropy": lambda sizes: sum(n * math.log2(n) for n in sizes),
}


class Invalid(ValueError):
    pass


def need(holds, code):
    if not holds:
        raise Invalid(code)


def members(value, names):
    need(isinstance(value, dict), "not-an-object")
    need(all(name in value for name in names), "missing-field")
    need(all(name in names for name in value), "extra-field")


def integer(value, low, high, code="out-of-range"):
    need(isinstance(value, int | float), "not-an-integer")
    need(not isinstance(value, bool), "not-an-integer")
    need(value % 1 == 0, "not-an-integer")
    need(int(value) >= low, code)
    need(int(value) <= high, code)
    return int(value)


def array(value, shortest, longest):
    need(isinstance(value, list), "not-an-array")
    need(len(value) >= shortest, "too-short")
    need(len(value) <= longest, "too-long")
    return value


def read_board(document):
    length = integer(document["codeLength"], 1, 10)
    symbols = integer(document["symbolCount"], 1, 100)
    repeats = document["allowRepetition"]
    need(isinstance(repeats, bool), "not-a-boolean")
    need(repeats or symbols >= length, "too-few-symbols")
    need(count_codes(length, symbols, repeats) <= 16_777_216, "board-too-large")
    return length, symbols, repeats


def count_codes(length, symbols, repeats):
    return symbols**length if repeats else math.perm(symbols, length)


def every_code(length, symbols, repeats):
    if repeats:
        return list(product(range(symbols), repeat=length))
    return list(permutations(range(symbols), length))


def read_code(value, length, symbols, repeats):
    need(isinstance(value, list), "not-an-array")
    code = tuple(integer(s, 0, symbols - 1, "symbol-out-of-range") for s in value)
    need(len(code) >= length, "wrong-length")
    need(len(code) <= length, "wrong-length")
    need(repeats or len(set(code)) == len(code), "repeated-symbol")
    return code


def read_history(document, board):
    history = []
    for turn in array(document["history"], 0, 32):
        members(turn, ["guessedCode", "blackExactPegs", "whiteMisplacedPegs"])
        black = integer(turn["blackExactPegs"], 0, 10)
        white = integer(turn["whiteMisplacedPegs"], 0, 10)
        need(black + white <= board[0], "too-many-pegs")
        history.append((read_code(turn["guessedCode"], *board), (black, white)))
    return tuple(history)


def pegs(secret, guess):
    black, unmatched = sum(map(eq, secret, guess)), list(secret)
    for symbol in guess:
        if symbol in unmatched:
            unmatched.remove(symbol)
    return black, len(secret) - len(unmatched) - black


@lru_cache(maxsize=256)
def fitting(board, history):
    if not history:
        return every_code(*board)
    guess, reply = history[-1]
    return [code for code in fitting(board, history[:-1]) if pegs(code, guess) == reply]


def colors(document):
    members(document, ["secret", "guess", "possibleColors", "allowRepetition"])
    palette, repeats = array(document["possibleColors"], 1, 128), document["allowRepetition"]
    need(isinstance(repeats, bool), "not-a-boolean")
    need(all(isinstance(color, str) for color in palette), "not-a-string")
    need(all(len(str(color)) <= 128 for color in palette), "too-long")
    need(len(set(palette)) == len(palette), "duplicate-entry")
    secret, guess = array(document["secret"], 1, 128), array(document["guess"], 1, 128)
    need(len(guess) >= len(secret), "wrong-length")
    need(len(guess) <= len(secret), "wrong-length")
    need(all(color in palette for color in secret), "unknown-color")
    need(all(color in palette for color in guess), "unknown-color")
    need(repeats or len(set(secret)) == len(secret), "repeated-symbol")
    need(repeats or len(set(guess)) == len(guess), "repeated-symbol")
    correct, misplaced = pegs(secret, guess)
    return {"correct": correct, "misplaced": misplaced}


def candidates(document):
    members(document, [*BOARD, "history"])
    board = read_board(document)
    left = fitting(board, read_history(document, board))
    return {"candidateCount": len(left), "firstCandidates": [list(code) for code in left[:10]]}


def game(document):
    members(document, [*BOARD, "secretCode", "guesses", "maxGuesses", "scoring"])
    board, scoring = read_board(document), document["scoring"]
    secret = read_code(document["secretCode"], *board)
    guesses = [read_code(guess, *board) for guess in array(document["guesses"], 0, 32)]
    limit = integer(document["maxGuesses"], 1, 32)
    need(scoring in ("turns", "slagalica", "skill"), "unknown-value")
    need(scoring != "slagalica" or limit == 6, "wrong-max-guesses")
    need(scoring != "skill" or limit == 6, "wrong-max-guesses")
    need(len(guesses) <= limit, "too-many-guesses")
    need(secret not in guesses[:-1], "guess-after-win")
    history = tuple((guess, pegs(secret, guess)) for guess in guesses)
    if guesses and guesses[-1] == secret:
        status, score = "won", winning_score(scoring, board, history)
    elif len(guesses) >= limit:
        status, score = "lost", -limit if scoring == "turns" else 0
    else:
        status, score = "playing", None
    feedback = [{"blackExactPegs": b, "whiteMisplacedPegs": w} for _, (b, w) in history]
    return {"status": status, "feedback": feedback, "score": score}


def winning_score(scoring, board, history):
    turns = len(history)
    if scoring == "turns":
        return -turns
    if scoring == "slagalica":
        return 20 if turns <= 2 else 15 if turns <= 4 else 10
    score, cost = 15, 5
    for turn in range(turns - 1):
        if len(fitting(board, history[:turn])) == 1:
            score, cost = score - cost, cost - 1
    return score


def right_guesses(document):
    """Every guess that the strategy allows, in the order of Knuth's tie-break."""
    members(document, [*BOARD, "history", "strategy"])
    board, strategy = read_board(document), document["strategy"]
    history = read_history(document, board)
    need(strategy in ("any", "simple", *RATINGS), "unknown-value")
    need(strategy not in RATINGS or count_codes(*board) <= 46_656, "board-too-large")
    need(all(black < board[0] for _, (black, _) in history), "already-won")
    left = fitting(board, history)
    need(left, "no-candidates")
    if strategy not in RATINGS or len(left) == 1:
        return left[:1] if strategy == "simple" else left
    guesses = dict.fromkeys(left + every_code(*board))
    for guess in guesses:
        guesses[guess] = RATINGS[strategy](Counter(pegs(code, guess) for code in left).values())
    best = min(guesses.values())
    return [guess for guess, rating in guesses.items() if rating <= best + 1e-9]


def solver(document):
    guesses = right_guesses(document)
    # Always the first candidate can take more than ten guesses; one from the middle does not.
    guess = guesses[len(guesses) // 2] if document["strategy"] == "any" else guesses[0]
    return {"guessedCode": list(guess)}


def secret(document):
    members(document, BOARD)
    length, symbols, repeats = read_board(document)
    if repeats:
        code = [random.randrange(symbols) for _ in range(length)]
    else:
        code = random.sample(range(symbols), length)
    return {"secretCode": code}


if __name__ == "__main__":
    implementation = globals()[sys.argv[1]]
    for line in sys.stdin.buffer:
        try:
            output = implementation(json.loads(line))
        except Invalid as problem:
            output = {"error": str(problem)}
        print(json.dumps(output), flush=True)
