"""What the name of a parameter, a member or a column says that it holds."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import Literal

SECRET_WORDS = ("secret", "solution", "target", "hidden")
_GUESS = re.compile(
    r"(user|players?|current|my|the|new)?(guess(ed|es)?|attempt)"
    r"(code|word|list|arr|array|colou?rs|pegs|str|string|row)?"
)
_SECRET = re.compile("|".join([*SECRET_WORDS, "toguess"]))
_LENGTH = re.compile("len|size|peg|slot|position")
_ORDINALS = {"first", "second", "third", "fourth", "fifth", "sixth", "st", "nd", "rd", "th"}

# The names that `f({secret, guess})` may have for the secret.
SECRET_KEYS = ("secret", "code", "answer", "solution", "target", "secretCode")

ColumnRole = Literal["secret", "guess", "guesses", "code", "reply", "game", "id", "error", "valid"]
_COLUMNS: dict[ColumnRole, str] = {
    "guesses": r".*(guesses|attempts|tries)|boardstate|words",
    "guess": r"try|trial|probe|query|proposal|guessed.*",
    "code": r"(the|correct|master)?(code|answer|word|number|combination)|key|goal|input",
    "reply": r".*(feedback|mark|pattern|response|reply|replie|hint|clue|evaluation|result|score"
    r"|output|expected|actual|peg|square|emoji|tile)s?|(expected|actual).*",
    "game": r"(game|match|session|puzzle)(id|no|nr|num|number|index)?",
    "id": r"(case|test|record|row|request)?(id|uuid|name)|case|test",
    "error": r"error(message|code)?|invalid|refused|rejected",
    "valid": r"(is)?(valid|accepted|legal)(guess|word)?",
}
_WON = re.compile("(is|has|game)?(won|win|winner|solved)")
_STATUS = re.compile("(game)?(status|state|outcome)")
_TRUTHS = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False}
_STATUSES = {"won": True, "win": True, "solved": True} | dict.fromkeys(
    ("lost", "loss", "playing", "inprogress", "ongoing", "continue"), False
)
_TURNS = re.compile("history|turns|moves|rounds|guesses|attempts|tries|boardstate")


def is_guess(name: str) -> bool:
    return bool(_GUESS.fullmatch(letters_of(name)))


def is_secret(name: str) -> bool:
    return bool(_SECRET.search(letters_of(name)))


def is_code(name: str) -> bool:
    return is_guess(name) or "code" in name.lower()


def is_length(name: str) -> bool:
    return bool(_LENGTH.search(name.lower()))


@lru_cache(maxsize=4096)
def column_role(name: str) -> ColumnRole | None:
    """What a column of a table holds, by its name. A "code" may be the secret or the guess."""
    for found, pattern in _COLUMNS.items():
        if re.fullmatch(pattern, letters_of(name)):
            return found
    return "guess" if is_guess(name) else "secret" if is_secret(name) else None


def lists_turns(name: str) -> bool:
    return bool(_TURNS.search(letters_of(name)))


def names_turn_number(name: str) -> bool:
    pattern = r"(turn|round|move|step)(no|nr|num|number|index)?|(guess|attempt)(no|nr|num|number)"
    return bool(re.fullmatch(pattern, letters_of(name)))


def names_outcome(name: str) -> bool:
    return bool(_WON.fullmatch(letters_of(name)) or _STATUS.fullmatch(letters_of(name)))


def announced_win(name: str, value: object) -> bool | None:
    """What a member such as `won` or `status` says of the win, if it says anything."""
    said = str(value).strip().lower()
    if _WON.fullmatch(letters_of(name)):
        return _TRUTHS.get(said)
    return _STATUSES.get(letters_of(said)) if _STATUS.fullmatch(letters_of(name)) else None


def secret_first(parameters: Sequence[str]) -> bool | None:
    """What the names of the first two parameters say of their order, if they say anything."""
    first, second = (is_guess(name) - is_secret(name) for name in parameters[:2])
    return None if first == second else first < second


def is_ordinal(word: str) -> bool:
    return word in _ORDINALS


def names_positions(name: str) -> bool:
    return "position" in name.lower()


def names_marks(name: str) -> bool:
    return "mark" in name.lower()


def letters_of(name: str) -> str:
    return re.sub("[^a-z]", "", name.lower())


def words_of(name: str) -> set[str]:
    words = re.findall(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|[^\x00-\x7f\ufe0f]", name)
    return {word.lower().removesuffix("s") for word in words}
