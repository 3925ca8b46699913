"""Reads the codes and the replies that a person typed."""

import re
import shlex
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from pegcheck._config.records import ExplainConfig
from pegcheck._core.errors import UsageError
from pegcheck._core.text import plural
from pegcheck._core.transcript import Reply
from pegcheck._learning.notations import standard_reading
from pegcheck._notation.reading import Reading
from pegcheck._notation.result import Counts, Marks, Pegs, Result
from pegcheck._notation.words import says_win
from pegcheck._notation.written_codes import are_color_initials, folded, split_code, usual_symbols
from pegcheck_oracle import Feedback

MAX_LENGTH, MAX_GUESSES = 128, 32
_ADVICE = (
    ", or has more than one meaning. Write it as 1/2 (black/white) or as a mark for each position"
    " (GY--), or say what it means with --result pegs:BLACK,WHITE or"
    " --result marks:EXACT,MISPLACED,ABSENT"
)


class TypedSpelling:
    """Gives all the ways to write a symbol one spelling: in capitals if all that is typed is."""

    def __init__(self, texts: Sequence[str], same: Sequence[Sequence[str]] = ()) -> None:
        self._case = str.upper if "".join(texts).isupper() else str.lower
        self._spellings: dict[str, str] = {}
        for group in same:
            joined = {self.symbol(member) for member in group}
            first = self.symbol(group[0])
            self._spellings = {k: first if v in joined else v for k, v in self._spellings.items()}

    def symbol(self, text: str) -> str:
        key = folded(text)
        spelling = self._case(key) if len(key) == 1 or key.isascii() else key
        is_longer = len(key) > len(text)  # As ß is when folded, though it is one letter.
        return self._spellings.setdefault(key, text if is_longer else spelling)

    def code(self, text: str) -> list[str]:
        return [self.symbol(symbol) for symbol in split_code(text)]


@dataclass(frozen=True)
class SeenReply:
    """A reply that the player saw."""

    text: str
    reply: Reply
    result: Result

    @property
    def counts(self) -> str:
        return f"{self.reply.black} black, {self.reply.white} white"

    def written(self, reply: Reply) -> str:
        """Another reply in this one's notation."""
        pegs = Feedback(reply.black, reply.white, list(reply.marks or ()))
        return self.result.show(pegs, self.text) or "no pegs"


def read_typed(
    config: ExplainConfig,
) -> tuple[TypedSpelling, list[list[str]], list[SeenReply | None]]:
    """The codes are any secret, the guesses and any next guess. The replies are the guesses'."""
    rows = [_split_row(text, config.result) if got else (text, None) for text, got in config.rows]
    texts = [config.secret, *(guess for guess, _ in rows), config.next_guess]
    given = [text for text in texts if text is not None]
    spelling = TypedSpelling(given, config.same)
    codes = list(map(spelling.code, given))
    _check_lengths(given, codes, has_secret=config.secret is not None)
    replies = _read_replies([reply for _, reply in rows if reply is not None], codes, config.result)
    return spelling, codes, [None if reply is None else next(replies) for _, reply in rows]


def _check_lengths(texts: Sequence[str], codes: list[list[str]], has_secret: bool) -> None:
    if not 0 < len(codes[0]) <= MAX_LENGTH or len(codes) - has_secret > MAX_GUESSES:
        raise UsageError(
            f"give codes of 1 to {MAX_LENGTH} symbols, and up to {MAX_GUESSES} guesses"
        )
    for text, code in zip(texts, codes, strict=True):
        if len(code) != len(codes[0]):
            first = "the secret" if has_secret else "the first guess"
            advice = reply_hint(texts) or "put commas between symbols of more than one character"
            raise UsageError(
                f"{first} has {plural(len(codes[0]), 'symbol')}, but the guess {text!r} has"
                f" {len(code)}; {advice}"
            )


def reply_hint(texts: Sequence[str]) -> str | None:
    """Advice for a code that looks like a reply, or like a guess with its reply."""
    if all(text.isdecimal() or are_color_initials(text) for text in texts):
        return None
    is_of_emoji = not any(map(str.isalnum, texts[0])) and not _is_reply(texts[0])
    for index, text in enumerate(texts):
        if (found := re.fullmatch(r"(\w+)\s*[:= ]\s*(\S+)", text)) and _is_reply(found[2]):
            row = shlex.quote(f"{found[1]}={found[2]}")
            return f"{text} looks like a guess with its reply: give it as --got {row}"
        may_be_secret = not index and text.isalpha()
        if _is_reply(text) and not (may_be_secret or is_of_emoji):
            guess = texts[index - 1] if index > 1 and not _is_reply(texts[index - 1]) else "GUESS"
            return f"{text} looks like a reply: give it as --got {shlex.quote(f'{guess}={text}')}"
    return None


def _is_reply(text: str) -> bool:
    """Numbers are codes, and so is a word, such as COW or PAPA, that could also spell pegs."""
    is_code = re.fullmatch(r"[\d\s,;\[\]()-]*\d[\])]?|(?i:[a-z]*[aeiou][a-z]*)|", text)
    return not is_code and bool(standard_reading([text], None))


def _split_row(text: str, result: Result | None) -> tuple[str, str]:
    """A guess such as 1+2=3, or a reply, may hold = too."""
    splits = [(text[: m.start()], text[m.end() :]) for m in re.finditer("=", text) if m.start()]
    readable = (s for s in splits if _reading([_unwrapped(s[1])], len(split_code(s[0])), result))
    return next(readable, splits[-1])


def _reading(texts: Sequence[str], length: int, result: Result | None) -> Reading | None:
    reading = Reading(None, result) if result else standard_reading(texts, length)
    for text in texts:
        pegs = reading.read(text, strict=True) if reading else None
        if not pegs or len(pegs.marks) not in (0, length):
            return None
    return reading


def _read_replies(
    typed: Sequence[str], codes: list[list[str]], result: Result | None
) -> Iterator[SeenReply]:
    """Together, replies may settle a notation that one alone leaves open, as ---- does."""
    length, texts = len(codes[0]), list(map(_unwrapped, typed))
    together = _reading(texts, length, result)
    for text in texts:
        reading = together or _reading([text], length, result)
        if not (reading or result):
            reading = _reading([text], length, _usual_meaning(text, codes))
        if reading and (pegs := reading.read(text)):
            yield SeenReply(text, Reply(*pegs[:2], tuple(pegs.marks) or None), reading.result)
        elif says_win(text):
            yield SeenReply(text, Reply(length, 0), Counts("# black", "# white"))
        else:
            problem = f"the reply {text!r} to a guess of {plural(length, 'symbol')} cannot be read"
            raise UsageError(problem + (f" as --result {result.text}" if result else _ADVICE))


def _unwrapped(reply: str) -> str:
    """Without the brackets and quotes of a list, as a program prints it: ['G', '-', 'Y']."""
    inner = re.fullmatch(r"[(\[{](.+,.+)[)\]}]", reply.strip())
    return re.sub("['\"]", "", inner[1]).strip() if inner else reply.strip()


def _usual_meaning(text: str, codes: list[list[str]]) -> Result | None:
    """For words, ----- and bbbbb are no letter right. For colours and digits, bbww is pegs."""
    symbols = list({symbol for code in codes for symbol in code})
    if all(len(symbol) == 1 for symbol in symbols) and len(usual_symbols(symbols)) == 26:
        is_all_absent = len(set(text)) == 1 and text[0] in "-.bB"
        others = ("g", "y") if text.islower() else ("G", "Y")
        return Marks(*others, text[0]) if is_all_absent else None
    if set(text.lower()) <= set("bw"):
        return Pegs("B", "W") if text.isupper() else Pegs("b", "w")
    return None
