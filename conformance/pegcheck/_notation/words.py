"""What names, labels and messages say."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import Literal

from pegcheck._core.words import BLACK_WORDS, SECRET_WORDS, WHITE_WORDS

EXACT_ROLE, MISPLACED_ROLE, ABSENT_ROLE = 0, 1, 2

_GUESS = re.compile(
    r"(user|players?|current|my|the|new)?(guess(ed|es)?|attempt)"
    r"(code|word|list|arr|array|colou?rs|pegs|str|string|row)?"
)
_SECRET = re.compile("|".join([*SECRET_WORDS, "toguess"]))
_LENGTH = re.compile("len|size|peg|slot|position")

# Words are listed without a final "s".
_ROLES = (
    {*BLACK_WORDS, "correct", "b", "⚫"},
    {*WHITE_WORDS, "w", "⚪"},
    {"absent", "gray", "grey"},
)
_SURE = {"black", "exact", "bull", "white", "misplaced", "cow"}
_COLORS = {"black", "white", "green", "yellow"}
_NEGATIONS = {"not", "non", "no", "niet", "nicht", "pa"}
_SYMBOL = {"color", "colour", "number", "digit"}
_TOTAL = {"total", "common", "all"}
_MAYBE_TOTAL = {"correct", "right", "match", "matche", "matching", "color", "colour", "present"}
_PART_OF = re.compile(r"\b((of|among) (which|them|these|those)|including)\b")
_ORDINALS = {"first", "second", "third", "fourth", "fifth", "sixth", "st", "nd", "rd", "th"}
NUMBER_WORDS = {"no": 0, "zero": 0, "one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6}

# These are matched against the letters of a name, without the blanks.
# Accented letters are left out too. Many games speak Dutch, German or a Romance language.
_PLACE = "(pos|plac|spot|location)"
_PLACE_LAST = "(pos|plac|plek|plaats|stelle|platz)"
_PLACE_FIRST = "(posicio?n|posi(ca)?o|posizione|posto|lugar|sitio)"
_RIGHT_PLACE = re.compile(
    f"((?<!in)correct|right|well|bien)(ly|(colou?r|number|digit)s?and)?{_PLACE}"
    f"|((?<!on)juiste|goede|richtige[nr]?|bonne){_PLACE_LAST}"
    f"|{_PLACE_FIRST}(correct[ao]|corret|cert[ao]|giust)|biencolocad"
)
_WRONG_PLACE = re.compile(
    f"(wrong|incorrect|outof|different|miss|mal)(ly)?{_PLACE}"
    f"|(onjuiste|verkeerde|foute|falsche[nr]?|mauvaise){_PLACE_LAST}"
    f"|{_PLACE_FIRST}(incorrect[ao]|incorret|erra[dt]|equivocad|sbagliat)|malcolocad"
)
_PLACE_DENIED = re.compile(
    f"not(in|at|on)(the)?(correct|right)?{_PLACE}|but(not)?(the)?(position|place)(isn|not|$)"
    f"|(nietopde(juiste|goede)|nicht(an|auf|in)(der)?richtige[nr]|pasa?labonne){_PLACE_LAST}"
    f"|(noenel|noenla|na?ona|na?ono|nonal|nonnella|nonin){_PLACE_FIRST}"
)

_WIN = re.compile(r"\b(win|won|congrat|correct|crack|guessed|success|victor|solved|found|bravo)")
_SURE_WIN = re.compile(
    r"\b(you('ve| have)? (win|won|cracked|broke|guessed (it|the)|got it|did it|found (it|the))"
    r"\b(?!')|congrat|victory|bravo|well done|won\b(?!'))"
    r"|^\W*(wins?|(is )?winner|correct|cracked|solved)\W*$",
    re.MULTILINE,
)
_TURN = "(attempts|tries|turns|guesses|chances)"
_LOSS = re.compile(
    r"\b(you('ve| have)? (los[et]|failed)|play again|better luck|(code|secret|answer|word) was"
    r"|game (is |has )?(already )?(over|ended|finished)|turn limit"
    rf"|(out of|no more) {_TURN}|{_TURN} (exceeded|reached)|no {_TURN} (left|remaining))\b"
    r"|^\W*(los[est]s?|(is )?(over|finished)|ended|done|failed)\W*$",
    re.MULTILINE,
)
_DENIAL_OF_WIN = re.compile(r"\b(los[et]|wrong|incorrect|sorry|fail|false)")
_NO_MATCH = re.compile(r"\b(no|none|nothing|wrong|incorrect|bagels)\b")
_MISHAP = re.compile(r"\b(error|invalid|undefined|nan|null)\b")
_REFUSAL = re.compile(
    r"\b(invalid|illegal|error|(wrong|bad|incorrect) (input|length|format)|not (an? )?valid"
    r"|must (be|contain|consist|have|enter)|only (once|use)|exactly \d|duplicate|repeat|distinct"
    r"|unique|already (used|guessed|tried)|not allowed|too (short|long|many|few)"
    r"|not in (the )?(word ?list|list|dictionary)|not a (real |known )?word|unknown word"
    r"|refused|rejected|please (enter|input|type) (a valid|valid|exactly|only|four|five|\d))"
)
_PAUSE = re.compile(r"\b(press|hit|push)\b.{0,20}\b(enter|return|any key|a key)\b")
_GOES_ON = re.compile(
    r"\b(continue|keep (going|playing|guessing)|(guess|try) again|another (guess|try)"
    r"|confirm|submit|are you sure)\b.*\b(?P<yes>y|yes)\W*(/|or)\W*no?\b"
)
_OFFERS_HINT = re.compile(r"\b(hint|clue)\b.*\b(y|yes)\W*(/|or)\W*(?P<no>no?)\b")
_ASKS_FOR_CODE = re.compile(r"\b(guess|code|type|colou?r)")

# The standard ways to write a reply: the spellings of exact, of misplaced and of absent.
MARK_NOTATIONS = (
    ("g", "y", "- _ . x b w r"),
    ("c", "m", "w"),
    ("c", "p", "a"),
    ("+", "?", "_"),
    ("🟩 🟢", "🟨 🟡", "⬛ ⬜ ⚫ ⚪ 🟥 🔴"),
    ("🟧", "🟦", "⬛ ⬜"),
    ("green", "yellow", "gray grey black white red none"),
    ("correct exact hit", "present misplaced near close partial", "absent wrong miss incorrect"),
)
# Pegs have no positions, so the third word only fills a place that has no peg.
PEG_NOTATIONS = (
    ("+", "-", "."),
    ("b", "w", ". - _ *"),
    ("●", "○", ". - _ ·"),
    ("⚫ 🔴", "⚪", "."),
    ("black red", "white", "none empty blank null -"),
    ("bull", "cow", "none"),
    ("fermi", "pico", "bagels"),
    ("exact", "misplaced partial", "none"),
)
# The labels of two counts, as in 1A2B, that mean black and white only as a pair.
COUNT_NOTATIONS = (("a", "b"), ("b", "w"), ("b", "c"), ("s", "b"), ("red", "white"))
# Games use these pegs both ways round (● looks white on a dark screen), so they support no blame.
PEGS_EITHER_WAY = ({"●", "○"}, {"red", "white"}, {"🔴", "⚪"})

# The names that `f({secret, guess})` may have for the secret.
SECRET_KEYS = ("secret", "code", "answer", "solution", "target", "secretCode")

ColumnRole = Literal["secret", "guess", "guesses", "code", "reply", "game", "id", "error", "valid"]
_COLUMNS: dict[ColumnRole, str] = {
    "guesses": r".*(guesses|attempts|tries)|boardstate|words",
    "guess": r"try|trial|probe|query|proposal|guessed.*",
    "code": r"(the|correct|master)?(code|answer|word|number|combination)|key|goal|input",
    "reply": r".*(feedback|mark|pattern|response|reply|replie|hint|clue|evaluation|result|score"
    r"|output|expected|actual|peg|square|emoji)s?|(expected|actual).*",
    "game": r"(game|match|session|puzzle)(id|no|nr|num|number|index)?",
    "id": r"(case|test|record|row|request)?(id|uuid|name)|case|test",
    "error": r"error(message|code)?|invalid|refused|rejected",
    "valid": r"(is)?(valid|accepted|legal)(guess|word)?",
}
_TURNS = re.compile("history|turns|moves|rounds|guesses|attempts|tries|boardstate")


def is_guess(name: str) -> bool:
    return bool(_GUESS.fullmatch(_letters(name)))


def is_secret(name: str) -> bool:
    return bool(_SECRET.search(_letters(name)))


def is_code(name: str) -> bool:
    return is_guess(name) or "code" in name.lower()


def is_length(name: str) -> bool:
    return bool(_LENGTH.search(name.lower()))


def column_role(name: str) -> ColumnRole | None:
    """What a column of a table holds, by its name. A "code" may be the secret or the guess."""
    for found, pattern in _COLUMNS.items():
        if re.fullmatch(pattern, _letters(name)):
            return found
    return "guess" if is_guess(name) else "secret" if is_secret(name) else None


def lists_turns(name: str) -> bool:
    return bool(_TURNS.search(_letters(name)))


def secret_first(parameters: Sequence[str]) -> bool | None:
    """What the names of the first two parameters say of their order, if they say anything."""
    first, second = (is_guess(name) - is_secret(name) for name in parameters[:2])
    return None if first == second else first < second


@lru_cache(maxsize=4096)
def role(name: str) -> int | None:
    """Whether a name stands for exact matches, misplaced ones or absent symbols."""
    words = _words(name)
    if (by_place := _role_by_place(name)) is not None:
        return by_place
    if words & _NEGATIONS or _RIGHT_PLACE.search(_place_letters(name)):
        return None
    if "correct" in words and words & _SYMBOL:
        return None  # A correct colour is a misplaced one as often as not.
    found = [index for index, names in enumerate(_ROLES) if names & words]
    return found[0] if len(found) == 1 else None


def sure_role(name: str) -> int | None:
    """The role of a name that tells by itself, whatever the other count is called."""
    return role(name) if _words(name) & _SURE else _role_by_place(name)


def token_role(token: str) -> int | None:
    """The role of a peg or a mark that is a word. A colour has one only in a standard notation."""
    is_word = re.fullmatch("[A-Za-z_ ]{2,}", token) and not _words(token) & _COLORS
    return role(token) if is_word else None


def is_total(name: str) -> bool:
    return bool(_words(name) & _TOTAL) and role(name) is None


def says_part_of(text: str) -> bool:
    """Whether a second count is a part of the first, as in "3 present, of which 2 exact"."""
    return bool(_PART_OF.search(text.lower()))


def is_ordinal(word: str) -> bool:
    return word in _ORDINALS


def may_be_total(name: str) -> bool:
    """Whether a count of this name may include the exact matches by design."""
    words = _words(name)
    return bool(words & _MAYBE_TOTAL) and "only" not in words and sure_role(name) is None


def may_be_empty_hole(name: str) -> bool:
    """Some boards show white where there is no peg."""
    return name.lower().startswith("w")


def names_positions(name: str) -> bool:
    return "position" in name.lower()


def names_marks(name: str) -> bool:
    return "mark" in name.lower()


def says_win(text: str) -> bool:
    return bool(_SURE_WIN.search(text.lower()))


def win_phrase(text: str) -> str | None:
    """The words with which an ASCII text announces a win, as it spells them."""
    found = _SURE_WIN.search(text.lower())
    return text[found.start() : found.end()] if found else None


def says_loss(text: str) -> bool:
    return bool(_LOSS.search(text.lower()))


def says_refusal(text: str) -> bool:
    return bool(_REFUSAL.search(text.lower()))


def says_pause(prompt: str) -> bool:
    """Whether a prompt only waits for a key."""
    return bool(_PAUSE.search(prompt.lower())) and not _ASKS_FOR_CODE.search(prompt.lower())


def answer_to_go_on(prompt: str) -> str | None:
    """The yes, as it is spelt there, of a prompt such as "Continue? (y/n)" or "Confirm?"."""
    found = _GOES_ON.search(prompt.lower())
    return prompt[found.start("yes") : found.end("yes")] if found else None


def answer_to_offer(prompt: str) -> str | None:
    """The no, as it is spelt there, of a prompt such as "Do you want a hint? (y/n)"."""
    found = _OFFERS_HINT.search(prompt.lower())
    return prompt[found.start("no") : found.end("no")] if found else None


def suggests_win(text: str) -> bool:
    """Less sure than `says_win`: for the answer to a guess that is known to be the secret."""
    return bool(_WIN.search(text.lower())) or text.lower() == "true"


def denies_win(text: str) -> bool:
    return bool(_DENIAL_OF_WIN.search(text.lower()))


def says_no_match(text: str) -> bool:
    return bool(_NO_MATCH.search(text.lower()))


def says_mishap(text: str) -> bool:
    return bool(_MISHAP.search(text.lower()))


def _role_by_place(name: str) -> int | None:
    letters = _place_letters(name)
    if _PLACE_DENIED.search(letters):
        return MISPLACED_ROLE
    right, wrong = bool(_RIGHT_PLACE.search(letters)), bool(_WRONG_PLACE.search(letters))
    if right == wrong or _words(name) & _NEGATIONS:
        return None
    return EXACT_ROLE if right else MISPLACED_ROLE


def _place_letters(name: str) -> str:
    """Without the blanks, "in correct" must not turn into "incorrect"."""
    return _letters(re.sub(r"(?<![a-z])[iI]n[ _](?=[cC]orrect)|In(?=Correct)", "at", name))


def _letters(name: str) -> str:
    return re.sub("[^a-z]", "", name.lower())


def _words(name: str) -> set[str]:
    words = re.findall(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|[^\x00-\x7f\ufe0f]", name)
    return {word.lower().removesuffix("s") for word in words}
