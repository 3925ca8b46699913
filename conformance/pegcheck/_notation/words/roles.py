"""Which mark a label stands for: `bulls`, `wrongPosition`, `absent`."""

import re
from functools import lru_cache

from pegcheck._notation.words.names import letters_of, words_of

EXACT_ROLE, MISPLACED_ROLE, ABSENT_ROLE = 0, 1, 2

# Words are listed without a final "s".
BLACK_WORDS = ("black", "exact", "bull", "hit", "green", "fermi", "strike", "perfect")
WHITE_WORDS = (
    *("white", "misplaced", "cow", "blow", "yellow", "pico", "ball"),
    *("near", "close", "partial", "present", "elsewhere"),
)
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
    f"no?t(in|at|on)(the)?(correct|right)?{_PLACE}|but(not)?(the)?(position|place)(isn|not|$)"
    f"|(nietopde(juiste|goede)|nicht(an|auf|in)(der)?richtige[nr]|pasa?labonne){_PLACE_LAST}"
    f"|(noenel|noenla|na?ona|na?ono|nonal|nonnella|nonin){_PLACE_FIRST}"
)


@lru_cache(maxsize=4096)
def role(name: str) -> int | None:
    """Whether a name stands for exact matches, misplaced ones or absent symbols."""
    words = words_of(name)
    if (by_place := role_by_place(name)) is not None:
        return by_place
    if words & _NEGATIONS or _RIGHT_PLACE.search(_place_letters(name)):
        return None
    if "correct" in words and words & _SYMBOL:
        return None  # A correct colour is a misplaced one as often as not.
    found = [index for index, names in enumerate(_ROLES) if names & words]
    return found[0] if len(found) == 1 else None


def sure_role(name: str) -> int | None:
    """The role of a name that tells by itself, whatever the other count is called."""
    return role(name) if words_of(name) & _SURE else role_by_place(name)


def token_role(token: str) -> int | None:
    """The role of a peg or a mark that is a word. A colour has one only in a standard notation."""
    is_word = re.fullmatch("[A-Za-z_ ]{2,}", token) and not words_of(token) & _COLORS
    return role(token) if is_word else None


def is_total(name: str) -> bool:
    return bool(words_of(name) & _TOTAL) and role(name) is None


def says_part_of(text: str) -> bool:
    """Whether a second count is a part of the first, as in "3 present, of which 2 exact"."""
    return bool(_PART_OF.search(text.lower()))


def may_be_total(name: str) -> bool:
    """Whether a count of this name may include the exact matches by design."""
    words = words_of(name)
    return bool(words & _MAYBE_TOTAL) and "only" not in words and sure_role(name) is None


def role_by_place(name: str) -> int | None:
    letters = _place_letters(name)
    if _PLACE_DENIED.search(letters):
        return MISPLACED_ROLE
    right, wrong = bool(_RIGHT_PLACE.search(letters)), bool(_WRONG_PLACE.search(letters))
    if right == wrong or words_of(name) & _NEGATIONS:
        return None
    return EXACT_ROLE if right else MISPLACED_ROLE


def _place_letters(name: str) -> str:
    """Without the blanks, "in correct" must not turn into "incorrect"."""
    return letters_of(re.sub(r"(?<![a-z])[iI]n[ _](?=[cC]orrect)|In(?=Correct)", "at", name))
