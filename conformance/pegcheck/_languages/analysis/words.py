"""What the names in a user's source suggest. They decide what is tried, never a verdict."""

import re
from collections.abc import Sequence
from functools import cache
from pathlib import PurePath
from typing import Literal

from pegcheck._notation.words import BLACK_WORDS, SECRET_WORDS, WHITE_WORDS

_GUESS = re.compile(
    r"guess|attempt|propos|intento|tentativ|essai|versuch|palpite|chute|gok|poging|eleg|prediction"
    r"|user|player|joueur|jugador|usuario|input|\b(try|tip|tipp|pick|picked|chosen|choice|choix"
    r"|selected|selection|move|play|row|entry|candidate|query|submission)\b"
)
_SURELY_SECRET = re.compile(
    "|".join(SECRET_WORDS) + "|secre|solu|to guess|geheim|senha|myster|puzzle|master"
)
_SECRET = re.compile(
    r"answer|\b(code|codigo|key|combi\w*|goal|pattern|word|truth|actual|real|correct|sequence"
    r"|rand\w*|comp|computer|cpu|pc|ai|clave|ans|winning|generated|opponent)\b"
)
_BLACK = re.compile(
    rf"\b(({'|'.join(BLACK_WORDS)})s?|noirs?|negr[ao]s?|schwarz\w*|zwart\w*|pret[ao]s?|toros?"
    r"|well ?placed|bien|(correct|right|good|same) (pos|place|spot|loc)\w*)\b"
)
_WHITE = re.compile(
    rf"\b(({'|'.join(WHITE_WORDS)})s?|mis ?placed?|almost"
    r"|blanc\w*|weiss\w*|witte?|branc[ao]s?|vacas?|mal|inexact|imperfect|semi|half"
    r"|(wrong|incorrect|bad|out of|diff\w*) (pos|place|spot|loc)\w*|colou?r only|only colou?r)\b"
)
# These name a count only beside the other's name.
_MAYBE_BLACK = re.compile(r"\b(correct|right|reds?|placed|pos|positions?|full|good)\b")
_MAYBE_WHITE = re.compile(
    r"\b(colou?rs?|couleurs?|wrong|incorrect|common|includes?|contains?|digits?)\b"
)
_SCORES = re.compile(
    r"scor|feedback|eval|check|compar|judge|grade|hint|clue|peg|mark|rate|match|respon|result"
    r"|verif|comprob|indice|bull|status|calc|count|assess|analy|valid|test|guess|colou?r|pruef"
)
_DOES_OTHER_WORK = re.compile(
    r"^(main|init|constructor|print|draw|render|show|display|paint|generate|create|reset|setup"
    r"|save|load|sort|shuffle|swap|str|repr|eq|is|has)\b"
)
_LENGTH = re.compile(
    r"\b(len|length|slots|holes|positions?|places|digits|pegs|pins|columns|cols|longueur)\b"
    r"|\b(code|row|guess|word|secret|combination) (size|width)\b|^size$"
)
_NOT_THE_CODE = re.compile(
    r"\b(colou?rs?|black|white|correct|radius|px|name|board|history|guesses|min|line|time)\b"
)
_ALPHABET = re.compile(
    r"colou?r|couleur|farbe|kleur|\b(cores|alphabet|symbols|palette|letters|digits|pegs|choices"
    r"|pieces|chars|characters|pool)\b"
)
_COMPARES = re.compile(r"==|!=|\.equals\(|\.eql\?|\bis\b(?! (not )?None)|Counter|\.count\(")
_LOOPS = re.compile(
    r"\b(for|while|zip|map|filter|reduce|forEach|each\w*|times|upto|count|select|range)\b|\[3\]"
)


@cache
def _spaced(name: str) -> str:
    """The words of a name, in lower case: userGuess and USER_GUESS give `user guess`."""
    return " ".join(re.findall(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+", name)).lower()


def is_guess(name: str) -> bool:
    words = _spaced(name)
    return bool(_GUESS.search(words)) and not _SURELY_SECRET.search(words)


def is_secret(name: str) -> bool:
    words = _spaced(name)
    return bool(_SURELY_SECRET.search(words) or (_SECRET.search(words) and not is_guess(name)))


def is_length(name: str) -> bool:
    words = _spaced(name)
    return bool(_LENGTH.search(words)) and not _NOT_THE_CODE.search(words)


def is_alphabet(name: str) -> bool:
    words = _spaced(name)
    is_of_results = re.search(r"\b(hint|feedback|clue|key|result|background|text|guessed)", words)
    return bool(_ALPHABET.search(words)) and not is_of_results


def is_number(name: str) -> bool:
    """Whether a name stands for how many there are of something, as `num_colors` does."""
    return bool(re.search(r"\b(n|nb|num|max|count|total|amount)\b|number of", _spaced(name)))


def is_many(name: str) -> bool:
    """Whether a name stands for several codes."""
    return bool(re.search(r"\b(guesses|attempts|rows|codes|history|candidates)\b", _spaced(name)))


def is_result(name: str) -> bool:
    return bool(re.search(r"result|feedback|hint|clue|score|peg|mark|respon|status", _spaced(name)))


def names_both_counts(name: str) -> bool:
    return bool(_BLACK.search(_spaced(name)) and _WHITE.search(_spaced(name)))


def names_one_count(name: str) -> bool:
    return bool(_BLACK.search(_spaced(name))) != bool(_WHITE.search(_spaced(name)))


def count_role(name: str) -> Literal["black", "white"] | None:
    """Which of the two counts a name stands for, if any."""
    words = _spaced(name)
    if _WHITE.search(words):
        return None if _BLACK.search(words) and " and " in words else "white"
    if _BLACK.search(words):
        return "black"
    if _MAYBE_WHITE.search(words) and not re.search(r"\b(pos|place)", words):
        return "white"
    return "black" if _MAYBE_BLACK.search(words) else None


def tells_of_the_game(function_name: str, body_text: str) -> bool:
    """Whether a function's name is a scorer's, or its words are those of the two counts."""
    body = _spaced.__wrapped__(body_text)
    names_white = _WHITE.search(body)
    return bool(_SCORES.search(_spaced(function_name)) and names_white and "guess" in body) or bool(
        names_white and _BLACK.search(body)
    )


def likelihood(function_name: str, parameter_names: Sequence[str], body_text: str = "") -> float:
    """How likely a function is to be a scorer, from 0 (not worth a try) to 1.

    `parameter_names` may include the globals and attributes that it reads its codes from.
    """
    name, body = _spaced(function_name), _spaced.__wrapped__(body_text)
    has_both_codes = any(map(is_guess, parameter_names)) and any(map(is_secret, parameter_names))
    has_a_code = any(is_guess(each) or is_secret(each) for each in parameter_names)
    names_white = bool(_WHITE.search(body))
    names_both = names_white and bool(_BLACK.search(body) or _MAYBE_BLACK.search(body))
    compares_in_a_loop = bool(_COMPARES.search(body_text) and _LOOPS.search(body_text))
    signs = [
        (0.2, bool(_SCORES.search(name))),
        (0.1, has_a_code),
        (0.1, has_both_codes),
        (0.35, names_both),
        (0.25, compares_in_a_loop),
        (-0.35, bool(_DOES_OTHER_WORK.search(name))),
    ]
    total = round(sum(weight for weight, holds in signs if holds), 2)
    if not compares_in_a_loop:
        total = min(total, 0.65)
    return total if total >= 0.25 else 0.0


def promise(path: PurePath, source: str) -> int:
    """How many signs of the game a file shows. It is quick, and orders the files of a project."""
    text = f"{path} {source}".lower()
    signs = ("mastermind", "wordle", "guess", "secret", "peg", "misplaced", "cows", "white")
    return sum(sign in text for sign in signs)
