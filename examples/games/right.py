"""A console game of Mastermind that scores by the rule.

Play it with:  python examples/games/right.py [SECRET]
Check it with: pegcheck play -- python examples/games/right.py
"""

import random
import sys

DIGITS = "123456"
PEGS = 4
TURNS = 10


def score(secret, guess):
    black = sum(ours == theirs for ours, theirs in zip(secret, guess, strict=True))
    shared = sum(min(secret.count(digit), guess.count(digit)) for digit in DIGITS)
    return black, shared - black


def ask(turn):
    while True:
        guess = input(f"Guess {turn}: ").strip()
        if len(guess) == PEGS and set(guess) <= set(DIGITS):
            return guess
        print(f"A guess must be {PEGS} digits from 1 to 6.")


def play(secret):
    print(f"Find my {PEGS} digits from 1 to 6 in {TURNS} guesses. They may repeat.")
    for turn in range(1, TURNS + 1):
        black, white = score(secret, ask(turn))
        if black == PEGS:
            print("You win!")
            return
        print(f"{black} black, {white} white")
    print(f"You lose. The code was {secret}.")


if __name__ == "__main__":
    play(sys.argv[1] if len(sys.argv) > 1 else "".join(random.choices(DIGITS, k=PEGS)))
