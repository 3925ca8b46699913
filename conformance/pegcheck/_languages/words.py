"""What the names in a user's source suggest. They are vaguer than those that read a reply."""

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
    "|".join(SECRET_WORDS) + "|secre|solu|to guess|geheim|objetivo|senha|myster|puzzle|master"
)
_SECRET = re.compile(
    r"answer|\b(code|codigo|key|combi\w*|goal|pattern|word(le)?|truth|actual|real|correct|sequence"
    r"|rand\w*|comp|computer|cpu|pc|ai|clave|ans|keyword|winning|generated|opponent)\b"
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
    r"^(main|init|constructor|print|draw|render|show|display|generate|create|reset|setup"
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
_REPEAT = r"(repeat|repetit|duplicat)\w*"
_BARS_REPEATS = re.compile(
    rf"\b(no|not|never|cannot|can t)( \w+){{0,3}} {_REPEAT}|{_REPEAT} (is |are )?not"
    r"|\b(unique|distinct|different) (digit|number|colou?r|piece|peg|symbol|letter)"
)


@cache
def _spaced(name: str) -> str:
    """The words of a name, in lower case: userGuess and USER_GUESS give `user guess`."""
    return " ".join(re.findall(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+", name)).lower()


def is_guess(name: str) -> bool:
    words = _spaced(name)
    if "word" in words.split():  # It is mostly the game that chooses a word.
        words = re.sub(r"\b(selected|chosen|picked|pick|choice|selection)\b", "", words)
    return bool(_GUESS.search(words)) and not _SURELY_SECRET.search(words)


def is_secret(name: str) -> bool:
    words = _spaced(name)
    is_vague = _SECRET.search(words) and not re.search(r"valid|allowed", words)
    return bool(_SURELY_SECRET.search(words) or (is_vague and not is_guess(name)))


def secrecy(name: str) -> int:
    """From 2, for a name that surely stands for the secret, to -1 for a guess."""
    return bool(_SURELY_SECRET.search(_spaced(name))) + is_secret(name) - is_guess(name)


def names_either_code(name: str) -> bool:
    """Some games call the secret so, and others the guess."""
    rest = re.sub(r"\bword\b", "", _spaced(name))
    return "answer" in name.lower() or (is_secret(name) and not is_secret(rest))


def is_length(name: str) -> bool:
    words = _spaced(name)
    return bool(_LENGTH.search(words)) and not _NOT_THE_CODE.search(words)


def is_alphabet(name: str) -> bool:
    words = _spaced(name)
    is_of_results = re.search(r"\b(hint|feedback|clue|key|result|background|text|guessed)", words)
    return bool(_ALPHABET.search(words)) and not is_of_results


def is_colour(text: str) -> bool:
    """Whether a text is one colour's name, where "rgby" would be four colours."""
    names = "black|white|gr[ae]y|green|yellow|blue|red|orange|purple|pink|brown|cyan|gold|none"
    return bool(re.search(f"{names}|correct|absent|present", text.lower()))


def is_number(name: str) -> bool:
    """Whether a name stands for how many there are of something, as `num_colors` does."""
    return bool(re.search(r"\b(n|nb|num|max|count|total|amount)\b|number of", _spaced(name)))


def is_many(name: str) -> bool:
    """Whether a name stands for several codes."""
    return bool(re.search(r"\b(guesses|attempts|rows|codes|history|candidates)\b", _spaced(name)))


def is_result(name: str) -> bool:
    return bool(re.search(r"result|feedback|hint|clue|score|peg|mark|respon|status", _spaced(name)))


def is_copy(name: str) -> bool:
    return bool(re.search(r"cop[iy]|te?mp\b|clone|remaining", _spaced(name)))


def is_position(name: str) -> bool:
    return bool(
        re.fullmatch(r"[ij]|slot|(?!row).*(index|idx|pos(ition)?|col(umn)?)", _spaced(name))
    )


def is_beside_scoring(title: str) -> bool:
    """Whether a function compares letters for the keyboard, for hard mode or for a solver."""
    words, solves = _spaced(title), title.rpartition(".")[2].lower() == "solve"
    # One that scores in hard mode does not say if a guess is legal.
    checks_hard_mode = "hard mode" in words and re.search(r"valid|satisf|violat|legal|allow", words)
    return solves or is_keyboard(title) or bool(checks_hard_mode)


def is_keyboard(name: str) -> bool:
    return bool(re.search(r"key ?board|\bkeys\b", _spaced(name)))


def bars_repeats(text: str) -> bool:
    """A code "with no repeats" is the secret, and so is one that has them or not by a setting."""
    text = " ".join(line for line in text.splitlines() if not (" if " in line and " else " in line))
    return bool(_BARS_REPEATS.search(_spaced.__wrapped__(text).replace("with no ", "")))


def is_letter(name: str) -> bool:
    return bool(re.search(r"\b(letter|char|character)\b", _spaced(name)))


def lists_words(name: str) -> bool:
    plural = r"(word|answer|solution|secret|target)s\b"
    return bool(re.search(rf"{plural}|\b(list|bank|pool|dictionary)\b", _spaced(name)))


def lists_answers(name: str) -> bool:
    """Whether a list of words is that of a Wordle's secrets, and not of all that it allows."""
    return bool(re.search(r"answer|solution|target|secret|daily|puzzle", _spaced(name)))


def lists_guesses(name: str) -> bool:
    return bool(re.search(r"allow|valid|guess|accept|legal|dict", _spaced(name)))


def names_tiles(text: str) -> bool:
    """Whether a text has the three marks of a Wordle, and not the colours of a board of pegs."""
    found = set(_spaced.__wrapped__(text).split())
    has_colours = {"green", "yellow"} <= found and found & {"gray", "grey"} and "blue" not in found
    return bool(has_colours) or {"present", "absent"} <= found


def names_a_game_of_pegs(text: str) -> bool:
    """A Wordle's list of words may hold "bulls" and "scows" too."""
    return bool(re.search(r"(?i)master.?mind|(?<!s)cows|\bpegs?\b", text))


def may_score(text: str) -> bool:
    """Whether source that cannot be outlined seems to compare a guess with a secret."""
    words = _spaced.__wrapped__(text)
    by_position = r"(\]|\(\w+\)) *[=!]?== *[\w.$]+[\[(]|\.[Zz]ip\b|\bzip\("
    has_codes = "guess" in words and (_SURELY_SECRET.search(words) or _SECRET.search(words))
    has_counts = _BLACK.search(words) and _WHITE.search(words)
    return bool((has_codes or has_counts) and re.search(by_position, text))


def names_both_counts(name: str) -> bool:
    return bool(_BLACK.search(_spaced(name)) and _WHITE.search(_spaced(name)))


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


def plain_role(name: str) -> Literal["black", "white"] | None:
    """The same, for a name that tells by itself."""
    is_plain = bool(_BLACK.search(_spaced(name))) != bool(_WHITE.search(_spaced(name)))
    return count_role(name) if is_plain else None


def imports(text: str, module: str) -> bool:
    return bool(re.search(rf"\b(import|from|require|include).*\b{re.escape(module)}\b", text))


def prose_of(text: str) -> list[str]:
    """The sentences in its texts and comments."""
    parts = re.split(r"\\n|[\n\"`#]|//|\('|'\)", text)
    code = r"\w\[|\[(?![ A-Za-z]])|{|\w\(|[=+]=|;$"  # A legend may show a tile as [ ] or [a].
    return [p for p in parts if len(p.split()) > 3 and not re.search(code, p)]


def names_marks(text: str) -> bool:
    """Whether the words of a function are those of the two counts, or of the marks."""
    words = _spaced.__wrapped__(text)
    return bool(_WHITE.search(words) and (_BLACK.search(words) or _MAYBE_BLACK.search(words)))


def likelihood(function_name: str, parameter_names: Sequence[str], body_text: str = "") -> float:
    """How likely a function is to be a scorer, from 0 (not worth a try) to 1.

    `parameter_names` may include the globals and attributes that it reads its codes from.
    """
    name = _spaced(function_name)
    has_both_codes = any(map(is_guess, parameter_names)) and any(map(is_secret, parameter_names))
    has_a_code = any(is_guess(each) or is_secret(each) for each in parameter_names)
    compares_in_a_loop = bool(_COMPARES.search(body_text) and _LOOPS.search(body_text))
    signs = [
        (0.2, bool(_SCORES.search(name))),
        (0.1, has_a_code),
        (0.1, has_both_codes),
        (0.35, names_marks(body_text)),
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
