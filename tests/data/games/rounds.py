"""A console game of rounds, each with ten turns: rounds.py [HABIT]..."""

import random
import sys

HABITS = sys.argv[1:]
TURNS = 11 if "eleven-turns" in HABITS else 10


def play(tried):
    print("You have 10 tries.")
    used = 0
    while used < TURNS:
        guess = input("Guess: ")
        if not secrets or (not used and "keeps-secret" not in HABITS):
            # Drawn from the guesses, so that a seed of pegcheck's gives the same games.
            secrets.append("".join(random.Random(str([*secrets, guess])).choices("123456", k=4)))
        secret = secrets[-1]
        if len(guess) != 4 or not set(guess) <= set("123456") or guess in tried:
            print("Invalid guess.")
            continue
        tried.add(guess)
        used += 1
        black = sum(s == g for s, g in zip(secret, guess, strict=True))
        print(
            black,
            "black,",
            sum(min(secret.count(s), guess.count(s)) for s in "123456") - black,
            "white",
        )
        if black == 4:
            return True
        if "warns" in HABITS and used == 9:
            print("One more miss and you lose.")
    return False


secrets, tried, has_won = [], set(), False
while True:
    tried = tried if "keeps-guesses" in HABITS else set()
    has_won = play(tried) or (has_won and "keeps-win" in HABITS)
    print("Congratulations, well played!" if has_won else f"The code was {secrets[-1]}.")
    if input("Type 'yes' to play again: ") != "yes":
        break
    print("Starting a new game...")
