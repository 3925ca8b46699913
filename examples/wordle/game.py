"""A Wordle with the `running-count` bug on purpose, and with a keyboard.

Check it with: pegcheck play -- python examples/wordle/game.py
"""

import random
from string import ascii_lowercase

WORDS = """
abbey allow apple array banal belle bleed booth cheer cocoa crane dodge eerie elder erase error
floor geese label level llama loyal melee otter paper plant queen radar robot salsa sheep speed
steel sweet teeth there three toast tooth wheel
""".split()  # noqa: SIM905
ABSENT, MISPLACED, EXACT = range(3)
SQUARES = {ABSENT: "⬛", MISPLACED: "🟨", EXACT: "🟩"}
COLOURS = {None: 0, ABSENT: 100, MISPLACED: 43, EXACT: 42}


def marks(secret, guess):
    found = []
    for place, letter in enumerate(guess):
        # The bug: a later exact copy of the letter is not set aside first.
        is_left = guess[: place + 1].count(letter) <= secret.count(letter)
        found.append(EXACT if letter == secret[place] else MISPLACED if is_left else ABSENT)
    return found


def painted(letter, mark):
    return f"\033[{COLOURS[mark]}m {letter.upper()} \033[0m"


def play(secret):
    keys = {}
    for _ in range(6):
        while (guess := input("Your word: ").lower()) not in WORDS:
            print("Not in the word list.")
        row = marks(secret, guess)
        print("".join(SQUARES[mark] for mark in row))
        if guess == secret:
            print("You win!")
            return
        for letter, mark in zip(guess, row, strict=True):
            keys[letter] = max(mark, keys.get(letter, ABSENT))
        print("".join(painted(letter, keys.get(letter)) for letter in ascii_lowercase))
    print(f"You lose. The word was {secret}.")


if __name__ == "__main__":
    play(random.choice(WORDS))
