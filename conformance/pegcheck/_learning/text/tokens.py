"""Splits a game's lines into tokens, and writes regular expressions for lines like them."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Literal

from pegcheck._core.observation import Response
from pegcheck._notation.screen_text import ScreenText
from pegcheck._notation.words import WORD

GUESS = "{guess}"
BARS = "|│┃║"

_MOST_TOKENS = 80  # In one line.
_TOKEN = re.compile(r"[^\W\d_]+|(?<![^ (\[,])-[1-9](?![0-9-])|[0-9]+|\S")

# An echo is the guess, shown again. A picture is an emoji or a shape.
Kind = Literal["echo", "number", "word", "picture", "punctuation"]


@dataclass(frozen=True)
class Token:
    kind: Kind
    text: str
    line: int
    start: int  # In the text of the page.

    @property
    def end(self) -> int:
        return self.start + len(self.text)

    @cached_property
    def pattern(self) -> str:
        """What matches the token that another turn would show in its place."""
        number = r"-?\d+" if self.text.startswith("-") else r"\d+"
        general = {"echo": GUESS, "number": number, "picture": r"\S"}
        return general.get(self.kind) or escape(self.text)


def tokens_of(page: ScreenText, line: int, typed: str) -> list[Token]:
    text, offset = page.lines[line].text, sum(len(above.text) + 1 for above in page.lines[:line])
    echo = re.search(echo_pattern(typed), text)
    tokens = [Token("echo", echo[0], line, offset + echo.start())] if echo else []
    for found in _TOKEN.finditer(text):
        if len(tokens) < _MOST_TOKENS and not (echo and found.start() in range(*echo.span())):
            tokens.append(Token(_kind(found[0]), found[0], line, offset + found.start()))
    return sorted(tokens, key=lambda token: token.start)


def _kind(text: str) -> Kind:
    if text.isascii() and text[-1].isdigit():
        return "number"
    if text.isalnum():
        return "word"
    draws_a_box = "\u2500" <= text <= "\u257f"
    return "picture" if unicodedata.category(text) == "So" and not draws_a_box else "punctuation"


def has_echo(tokens: Iterable[Token]) -> bool:
    return any(token.kind == "echo" for token in tokens)


def page_of(response: Response) -> ScreenText:
    return response.value if isinstance(response.value, ScreenText) else _plain_page(response.text)


_plain_page = lru_cache(maxsize=256)(ScreenText.of_text)


def symbols_of(typed: str) -> list[str]:
    symbols = re.findall(r"""[^\s,'"\[\]]+""", typed)
    return list(symbols[0]) if len(symbols) == 1 else symbols


@lru_cache(maxsize=1024)
def echo_pattern(typed: str) -> str:
    """What matches a guess in either case, whatever stands between its symbols."""
    symbols = r"[^\w\n]*".join(map(re.escape, symbols_of(typed)))
    return rf"(?<![^\W_])(?i:{symbols})(?![^\W_])" if symbols else "(?!)"


@lru_cache(maxsize=4096)
def shape(line: str, typed: str) -> str:
    """A line's words, without the guess: what stays the same from turn to turn."""
    return " ".join(WORD.findall(re.sub(echo_pattern(typed), "", line)))


def escape(text: str) -> str:
    """As `re.escape`, but only what must be escaped, since people read these patterns."""
    return re.sub(r"[.^$*+?{}\[\]\\|()]", r"\\\g<0>", text)


def gap(left: Token, right: Token) -> str:
    if left.line != right.line:
        return r"\s+"
    if left.kind == right.kind == "word" and left.end + 1 == right.start:
        return " "
    return " *" if left.end < right.start else ""


def joined(tokens: Sequence[Token]) -> str:
    """What matches these tokens in a row."""
    gaps = ["", *map(gap, tokens, tokens[1:])]
    return "".join(blank + token.pattern for blank, token in zip(gaps, tokens, strict=False))


def patterns_of(tokens: Iterable[Token]) -> tuple[str, ...]:
    return tuple(token.pattern for token in tokens)
