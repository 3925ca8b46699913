"""The ways in which a turn can be wrong, other than by its reply."""

from enum import Enum

from pegcheck._core.run import Advice, Kind


class Breach(Enum):
    """Each has the kind of its finding, what happened, and how to mend it."""

    CRASH = ("crash", "", "")
    TIMEOUT = ("timeout", "", "")
    REFUSES_VALID_GUESS = (
        "rejected-valid",
        "It refused this guess, and scored the same one in another game.",
        "Look for an error in the scoring that is caught, and reported as a bad guess.",
    )
    REFUSES_LEGAL_GUESS = (
        "rejected-valid",
        "It refused a word that it knows, and that keeps to hard mode.",
        "Ask only that exact letters stay, and that each letter is used as often as one reply"
        " marked it. An absent letter may be used again, and a misplaced one may stay.",
    )
    TAKES_ILLEGAL_GUESS = (
        "accepted-invalid",
        "It scored a guess that breaks hard mode.",
        "Check every earlier row: each exact letter stays in its place, and each letter is used as"
        " often as that row marked it exact or misplaced.",
    )
    FALSE_WIN = (
        "wrong-answer",
        "It took for a win a guess that is not the secret.",
        "End with a win only when every peg is exact.",
    )
    NO_WIN = (
        "wrong-answer",
        "Every peg is exact, but the game goes on as before.",
        "End with a win when every peg is exact. Check the types that this test compares.",
    )
    GOES_ON_AFTER_WIN = (
        "wrong-answer",
        "It announces the win, and then asks for more guesses at the same secret.",
        "Leave the loop of turns after a win. Draw a new secret if another round begins.",
    )
    WIN_CALLED_LOSS = (
        "wrong-answer",
        "Every peg is exact, but it says that the game is lost.",
        "Test for a win before testing whether the turns have run out.",
    )
    ENDS_EARLY = (
        "wrong-answer",
        "The game ended without a win, and with turns left.",
        "End a game only on a win or after its last turn, and count each game's turns from 0.",
    )
    ENDS_LATE = (
        "wrong-answer",
        "It scored a guess after the last turn.",
        "Count every turn, and end the game when the count reaches the limit: < and not <=.",
    )
    KEEPS_SECRET = (
        "wrong-answer",
        "Each second round has the secret of the first, though the first rounds differ.",
        "Draw the secret at the start of each round, and not once when the program starts.",
    )
    NAMES_ANOTHER_SECRET = (
        "wrong-answer",
        "The word that it names after a loss does not give the replies of that game.",
        "Score against the word that is named. Check that it has the case of the guesses, and no"
        " blank or line break.",
    )
    WRONG_KEY = (
        "wrong-answer",
        "A key does not show the best mark that its letter has had.",
        "Change a key only to a better mark: exact, then misplaced, then absent.",
    )

    def __init__(self, kind: Kind, cause: str, fix: str) -> None:
        self.kind, self.advice = kind, Advice(cause, fix) if cause else None
