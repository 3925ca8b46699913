"""Measures `play` by simulation: it must never blame a right game, and must name each fault.

    python evidence/play_simulation.py right [RUNS]
    python evidence/play_simulation.py faults [RUNS]

Every game has the classic board, ten turns and a hidden, random secret. pegcheck gets no option
but the alphabet and the seed, so it also has to learn how to read the replies.
"""

import random
import sys
from collections import Counter
from itertools import product
from statistics import median

import pegcheck
from pegcheck._contracts.shared.scorers import COUNTING

LENGTH, SYMBOLS, TURNS = 4, 6, 10


def right(secret, guess):
    black = sum(s == g for s, g in zip(secret, guess, strict=True))
    return black, (Counter(secret) & Counter(guess)).total() - black


def labelled(black, white, guess, rng):
    return f"{black} black, {white} white"


def without_zeros(black, white, guess, rng):
    counts = [f"{n} {name}" for n, name in ((black, "exact"), (white, "misplaced")) if n]
    return ", ".join(counts)


def shuffled_pegs(black, white, guess, rng):
    return "Hint: " + "".join(rng.sample("#" * black + "%" * white, black + white))


def bare_numbers(black, white, guess, rng):
    return f"{''.join(map(str, guess))} -> {white} {black}"


def members(black, white, guess, rng):
    return {"x": white, "y": black}


# How a reply is shown, and what else the game does.
RIGHT_GAMES = [
    (labelled, ""),
    (without_zeros, ""),
    (shuffled_pegs, ""),
    (bare_numbers, ""),
    (members, ""),
    (labelled, "refuses repeats"),
    (labelled, "scores the previous guess in place of one with repeats"),
    (labelled, "starts again after its last turn"),
]


def game(score, show, habit, rng):
    def draw():
        if "repeats" in habit:
            return rng.sample(range(SYMBOLS), LENGTH)
        return rng.choices(range(SYMBOLS), k=LENGTH)

    def start():
        secret, turn, previous = draw(), 0, [0] * LENGTH

        def answer(code):
            nonlocal secret, turn, previous
            guess = [int(symbol) for symbol in code]
            if turn == TURNS:
                return "Game over."
            if len(set(guess)) < LENGTH and habit == "refuses repeats":
                return "Invalid guess."
            if len(set(guess)) < LENGTH and "previous" in habit:
                guess = previous
            turn, previous = turn + 1, guess
            if guess == secret:
                turn = TURNS
                return "You win!"
            reply = show(*score(secret, guess)[:2], guess, rng)
            if turn == TURNS and "again" in habit:
                secret, turn = draw(), 0
                return f"{reply}\nPerdu. Nouvelle partie."
            return reply

        return answer

    return start


def played(score, show, habit, seed):
    start = game(score, show, habit, random.Random(seed))
    return pegcheck.play(start, alphabet=f"0..{SYMBOLS - 1}", seed=seed)


def right_games(runs):
    verdicts = {stand_in: Counter() for stand_in in RIGHT_GAMES}
    for seed in range(runs):
        stand_in = RIGHT_GAMES[seed % len(RIGHT_GAMES)]
        run = played(right, *stand_in, seed)
        verdicts[stand_in][run.verdict] += 1
        if run.verdict != "pass":
            print(f"seed {seed}: {run.verdict}: {run.error}", flush=True)
        if (seed + 1) % 40 == 0:
            print(f"{seed + 1} runs: {dict(sum(verdicts.values(), Counter()))}", flush=True)
    for (show, habit), counts in verdicts.items():
        print(f"{show.__name__:15}{habit:56}{dict(counts)}")
    return not any(counts["fail"] for counts in verdicts.values())


def twins():
    """For each fault, the faults that give the same counts. Four symbols show every difference."""
    codes = list(product(range(4), repeat=LENGTH))
    counts = {
        fault.name: [fault.score(secret, guess)[:2] for secret in codes for guess in codes]
        for fault in COUNTING
    }
    return {name: {other for other in counts if counts[other] == counts[name]} for name in counts}


def faulty_games(runs):
    alike, holds = twins(), True
    print(f"{'fault':28}caught  named  alone  games: median, most")
    for fault in COUNTING:
        results = [played(fault.score, labelled, "", seed) for seed in range(runs)]
        names = [set(run.findings[0].faults) for run in results if run.verdict == "fail"]
        named = sum(fault.name in each for each in names)
        alone = sum(each == alike[fault.name] for each in names)
        games = [run.played.games for run in results]
        same = ", ".join(sorted(alike[fault.name] - {fault.name}))
        print(
            f"{fault.name:28}{len(names):6}{named:7}{alone:7}{median(games):15g}{max(games):6}"
            f"{f'  same counts as {same}' if same else ''}",
            flush=True,
        )
        holds &= len(names) >= 0.99 * runs and named == len(names) and alone >= 0.9 * runs
    return holds


if __name__ == "__main__":
    simulate, default = {"right": (right_games, 1000), "faults": (faulty_games, 100)}[sys.argv[1]]
    sys.exit(0 if simulate(int(sys.argv[2]) if len(sys.argv) > 2 else default) else 1)
