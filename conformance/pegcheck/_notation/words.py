"""The English words that pegcheck knows: in messages, in names, and in the labels of marks."""

import re
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Literal

WORD = re.compile(r"[^\W\d_]{2,}")


def _says(pattern: str) -> Callable[[str], bool]:
    """Tests whether a text, in small letters, holds the pattern."""
    return lambda text: bool(re.search(pattern, text.lower()))


def _is_called(pattern: str) -> Callable[[str], bool]:
    """Tests whether the letters of a name, in lower case, are just the pattern."""
    return lambda name: bool(re.fullmatch(pattern, letters_of(name)))


def _finds(pattern: str) -> Callable[[str], str | None]:
    """Gives the group `it` of the pattern, as an ASCII text spells it."""

    def find(text: str) -> str | None:
        found = re.search(pattern, text.lower())
        return text[found.start("it") : found.end("it")] if found else None

    return find


def letters_of(name: str) -> str:
    return re.sub("[^a-z]", "", name.lower())


def words_of(name: str) -> set[str]:
    words = re.findall(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|[^\x00-\x7f\ufe0f]", name)
    return {word.lower().removesuffix("s") for word in words}


def words_in(text: str) -> frozenset[str]:
    """In small letters, and without lone letters, which may be symbols."""
    return frozenset(WORD.findall(text.lower()))


# What a game's messages and prompts say.

_LETTERS = "letters?|letras|lettres|lettere|buchstaben|букв"  # A Wordle may speak any language.
speaks_of_words = _says(rf"\b(word(le)?|pala[bv]ra|mot|parola|wort|слово|{_LETTERS})\b")


def word_lengths(text: str) -> frozenset[int]:
    """Those that it announces, as in "a 6-letter word", "the length of the word is 6" or blanks."""
    before = r"(?:word(?:'s)? (?:length|size)|(?:length|size) of \w+ word)[ :=is]{1,6}([3-9]|1\d)\b"
    after = rf"\b([3-9]|1\d)[ -]+(?:{_LETTERS}|ch?aract[eè]re?s)\b"
    said = [int(a or b) for a, b in re.findall(f"{before}|{after}", text.lower())]
    blanks = re.findall(r"(?m)(?:^|:) *((?:_ ?){3,12})$", text)
    return frozenset(said or (row.count("_") for row in blanks))


_WIN = (
    r"\byou('ve| have)? (win|won|cracked|broke|solved|guessed (it|the|correctly)|got it|did it"
    r"|found (it|the))\b(?!'| (wrong|incorrect|letter))"
    r"|\b(congrat|victory|bravo|well done|(?<!games )(?<!not )(?<!n't )won\b(?!'|: *\d))"
    r"|(?m:^\W*((is )?win(s|ner)?|correct|cracked|solved)\W*$)"
)
_TURN = "(?:attempts|tries|turns|guesses|chances)"
_LIMITS = {"five": 5, "six": 6, "seven": 7, "eight": 8, "nine": 9, "ten": 10, "twelve": 12}
_LOSS = (
    r"\b(you('ve| have)? los[et](?! (a|one|\d+) )|play again|(code|secret|answer|word) was"
    r"|game (is |has )?(already )?(over|ended|finished)|turn limit"
    rf"|(out of|no more) {_TURN}|{_TURN} (exceeded|reached)|no {_TURN} (left|remaining))\b"
    r"|(?m:^\W*(los[est]s?|(is )?(over|finished)|ended|done|failed)\W*$)"
)
_REGRET = r"\b(better luck|you('ve| have)? failed)\b"  # It may also follow a mere bad guess.
says_win, says_sure_loss, says_loss = _says(_WIN), _says(_LOSS), _says(f"{_LOSS}|{_REGRET}")
says_end = _says(f"{_WIN}|{_LOSS}|{_REGRET}")
# A clause that says nothing else, and so is no rule, no score, and not about another player.
_YOU = r"^\W*((sorry|congrat\w*|game over)\W+)?you('ve| have)? ({})( the game)?[^\w:]*$"
says_you_win = _says(_YOU.format(r"win|won|(guessed|found|got) (it|the (word|code))"))
says_you_lose = _says(_YOU.format(f"los[et]|failed|(ran|run|are) out of {_TURN}"))
may_be_a_warning = _says(r"\b(if|unless|and|or|will)\b")  # As in "One more miss and you lose".
says_hint = _says(r"\b(hint|clue|(starts|begins) with|first letter)\b")
named_secret = _finds(r"\b(word|answer|secret|solution) was\W+(?P<it>[a-z]+)\b")
win_phrase = _finds(f"(?P<it>{_WIN})")
# For the answer to a guess that is known to be the secret. Others hold these too, as "2 correct".
suggests_win = _says(
    rf"{_WIN}|\b(win|won|correct|crack|guessed|success|victor|solved|found)|^true$"
)
denies_win = _says(r"\b(los[et]|wrong|incorrect|sorry|fail|false)")
says_no_match = _says(r"\b(no|none|nothing|wrong|incorrect|bagels)\b")
says_mishap = _says(r"\b(error|invalid|undefined|nan|null)\b")
says_refusal = _says(
    r"\b(invalid|illegal|error|(wrong|bad|incorrect) (input|length|format)|not (an? )?valid"
    r"|must (be|contain|consist|have|enter)|only (once|use)|exactly \d|duplicate|repeat|distinct"
    r"|unique|already (used|guessed|tried)|not allowed|too (short|long|many|few)"
    r"|(?<!\): x )(?<!\d is )(?<!\d' is )"  # Those are Python's own errors.
    r"(not|isn't) (found |listed )?in (\S+ ){0,2}(wordlist|list|dictionary|word bank)|unknown word"
    r"|(not|isn't) an? (\S+ ){0,2}word|word not found"
    r"|refused|rejected|please (enter|input|type) (a valid|valid|exactly|only|four|five|\d))"
    r"(?!.*\bbut\b.*\b(counts?|allow|accept)\b)"
)
_asks_for_key = _says(r"\b(press|hit|push)\b.{0,20}\b(enter|return|any key|a key)\b")
_asks_for_code = _says(r"\b(guess|code|type|colou?r)")
_TRACEBACK = re.compile(
    r"(?im)^.*(traceback|exception|panic|fatal error|segmentation fault|core dumped"
    r"|\.\w+:\d+| at \S+ line \d+)"
)

# What to type at a question such as "Continue? (y/n)", as it is spelt there.
_YES = r"\b.*\b(?P<it>y|yes)\W*(/|or)\W*no?\b"
answer_to_go_on = _finds(
    r"\b(continue|keep (going|playing|guessing)|(guess|try) again|another (guess|try)"
    rf"|confirm|submit|are you sure){_YES}"
)
_NEW_GAME = r"\b(play again|(another|new) (game|round)|replay|restart|^\W*again)"
offers_new_game = _says(_NEW_GAME)
answer_to_new_game = _finds(rf"^(?=.*{_NEW_GAME}).*\b(?P<it>y|yes)\b")
_answer_no = _finds(r"\b(y|yes|s|si|sim|o|oui|j|ja)\W*(/|or)\W*(?P<it>no?|non|nein)\b")


def answer_to_offer(prompt: str) -> str | None:
    """A no to a hint, or to whatever else is not another guess or another game."""
    return None if answer_to_go_on(prompt) or offers_new_game(prompt) else _answer_no(prompt)


@lru_cache(maxsize=64)  # Each turn of a game asks about the same opening.
def promised_turns(text: str) -> tuple[int, ...]:
    """As in "10 tries", "six guesses" or "Attempt 1 of 10"."""
    stated = re.findall(rf"\b(\d{{1,2}}|{'|'.join(_LIMITS)}) {_TURN}\b", text.lower())
    counted = re.findall(r"\b(?:guess|attempt|try|turn)\W*1 ?(?:/|of) ?(\d\d?)\b", text.lower())
    return tuple(_LIMITS.get(each) or int(each) for each in (*stated, *counted))


def count_of_absent(text: str) -> int | None:
    """A clause such as "2 wrong" or "Absent: 2". "2 wrong position" is none."""
    label = "(?:absent|wrong|incorrect|miss(?:es)?)"
    after, before = rf"\b(\d) {label} *(?:[,.|]|$)", rf"(?:^|[,|] *|\d +){label} ?[:=] *(\d)\b"
    found = re.findall(f"(?m){after}|{before}", text.lower())
    return int("".join(found[0])) if len(found) == 1 else None


def only_starts_again(line: str) -> bool:
    """Whether a line says no more than "Starting a new game", and so changes no rule."""
    known = "start starting restarting new next another game round again let play ok okay great"
    return words_in(line) <= set(known.split())


def says_pause(prompt: str) -> bool:
    """Whether a prompt only waits for a key."""
    return _asks_for_key(prompt) and not _asks_for_code(prompt)


def before_traceback(text: str) -> str:
    """The text up to the line where a language begins to report a crash."""
    found = _TRACEBACK.search(text)
    return text[: found.start()] if found else text


# What the name of a parameter, a member or a column says that it holds.

SECRET_WORDS = ("secret", "solution", "target", "hidden")
# The names that `f({secret, guess})` may have for the secret.
SECRET_KEYS = ("secret", "code", "answer", "solution", "target", "secretCode")

is_secret = _is_called(f".*({'|'.join(SECRET_WORDS)}|toguess).*")
is_guess = _is_called(
    r"(user|players?|current|my|the|new)?(guess(ed|es)?|attempt)"
    r"(code|word|list|arr|array|colou?rs|pegs|str|string|row)?"
)
is_length = _says("len|size|peg|slot|position")
is_ordinal = _says("^(first|second|third|fourth|fifth|sixth|st|nd|rd|th)$")
names_a_fault = _says("naive|buggy|broken|wrong|incorrect")
names_symbol = _is_called("letter|char(acter)?|symbol|digit")
names_marks = _says("mark|position")
lists_turns = _is_called(".*(history|turns|moves|rounds|guesses|attempts|tries|boardstate).*")
names_turn_number = _is_called(
    "(turn|round|move|step)(no|nr|num|number|index)?|(guess|attempt)(no|nr|num|number)"
)
_names_win = _is_called("(is|has|game)?(won|win|winner|solved)|iscorrect")
_names_status = _is_called("(game)?(status|state|outcome|result)")
_TRUTHS = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False}
_STATUSES = {"won": True, "win": True, "solved": True} | dict.fromkeys(
    ("lost", "loss", "lose", "playing", "inprogress", "ongoing", "continue"), False
)

ColumnRole = Literal["secret", "guess", "guesses", "code", "reply", "game", "id", "error", "valid"]
_COLUMNS: dict[ColumnRole, str] = {
    "guesses": r".*(guesses|attempts|tries)|boardstate|words",
    "guess": r"try|trial|probe|query|proposal|guessed.*",
    "code": r"(the|correct|master|daily)?(code|answer|word|number|combination)(oftheday)?"
    r"|key|goal|input",
    "reply": r".*(feedback|mark|pattern|response|reply|replie|hint|clue|evaluation|result|score"
    r"|output|expected|actual|peg|square|emoji|tile)s?|(expected|actual).*",
    "game": r"(game|match|session|puzzle)(id|no|nr|num|number|index)?",
    "id": r"(case|test|record|row|request)?(id|uuid|name)|case|test",
    "error": r"error(message|code)?|invalid|refused|rejected|(should|expect(ed)?(to)?|x)fail",
    "valid": r"(is)?(valid|accepted|legal)(guess|word)?|(should|expect(ed)?(to)?)pass",
}


@lru_cache(maxsize=4096)
def column_role(name: str) -> ColumnRole | None:
    """What a column of a table holds, by its name. A "code" may be the secret or the guess."""
    for found, pattern in _COLUMNS.items():
        if re.fullmatch(pattern, letters_of(name)):
            return found
    return "guess" if is_guess(name) else "secret" if is_secret(name) else None


def is_code(name: str) -> bool:
    return is_guess(name) or "code" in name.lower()


def names_aside(name: str) -> bool:
    """Whether a column tells the outcome, or counts the absent symbols."""
    return _names_win(name) or _names_status(name) or role(name) == ABSENT_ROLE


def announced_win(name: str, value: object) -> bool | None:
    """What a member such as `won` or `status` says of the win, if it says anything."""
    said = str(value).strip().lower()
    if _names_win(name):
        return _TRUTHS.get(said)
    return _STATUSES.get(letters_of(said)) if _names_status(name) else None


def secret_first(parameters: Sequence[str]) -> bool | None:
    """What the names of the first two parameters say of their order, if they say anything."""
    first, second = (is_guess(name) - is_secret(name) for name in parameters[:2])
    return None if first == second else first < second


# Which mark a label stands for: `bulls`, `wrongPosition`, `absent`.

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
# A second count may be a part of the first, as in "3 present, of which 2 exact".
says_part_of = _says(r"\b((of|among) (which|them|these|those)|including)\b")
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
    f"(wrong|incorrect|outof|different|another|miss|mal)(ly)?{_PLACE}|elsewhere|somewhereelse"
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
    return role(name) if words_of(name) & _SURE else _role_by_place(name)


def token_role(token: str) -> int | None:
    """The role of a peg or a mark that is a word. A colour has one only in a standard notation."""
    is_word = re.fullmatch("[A-Za-z_ ]{2,}", token) and not words_of(token) & _COLORS
    token = re.sub("(?i)^(is_?)?in_?(position|place|spot)$", "exact", token)
    return role(re.sub("(?i)^(is_?)?in_?word$", "present", token)) if is_word else None


def is_total(name: str) -> bool:
    return bool(words_of(name) & _TOTAL) and role(name) is None


def may_be_total(name: str) -> bool:
    """Whether a count of this name may include the exact matches by design."""
    words = words_of(name)
    return bool(words & _MAYBE_TOTAL) and "only" not in words and sure_role(name) is None


def _role_by_place(name: str) -> int | None:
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
