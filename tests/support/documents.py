"""A valid input for each contract but `feedback`."""


def turn(guess, black, white):
    return {"guessedCode": guess, "blackExactPegs": black, "whiteMisplacedPegs": white}


def board(length, symbols, repetition=True):
    return {"codeLength": length, "symbolCount": symbols, "allowRepetition": repetition}


FAIR = turn([0, 1], 1, 0)


VALID = {
    "colors": {"secret": ["a", "b"], "guess": ["b", "c"], "possibleColors": ["a", "b", "c"]}
    | {"allowRepetition": False},
    "candidates": board(2, 3, False) | {"history": [FAIR]},
    "game": board(2, 3, False)
    | {"secretCode": [0, 1], "guesses": [[1, 0]], "maxGuesses": 6, "scoring": "skill"},
    "solver": board(2, 3, False) | {"history": [FAIR], "strategy": "entropy"},
    "secret": board(2, 3, False),
}
