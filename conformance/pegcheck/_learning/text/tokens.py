"""Splits a game's lines into tokens, and writes regular expressions for lines like them."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property, lru_cache

from pegcheck._core.observation import Response
from pegcheck._notation.screen_text import ScreenText

GUESS = "{guess}"
OR_NOTHING = r"|\Z"  # Ends a pattern, so that a page without a reply is one with no pegs.
BARS = "|│┃║"
# Bars with more than a blank between them part the cells of a table, and are no pegs.
CELLS = re.compile(rf"([{BARS}](?! [{BARS}])[^{BARS}]+){{2}}[{BARS}]")

_MOST_LINES = 60
_MOST_TOKENS = 80  # In one line.
_TOKEN = re.compile(r"[^\W\d_]+|(?<![^ (\[,])-[1-9](?![0-9-])|[0-9]+|\S")


class TokenKind(Enum):
    ECHO = auto()  # The guess, shown again.
    NUMBER = auto()
    WORD = auto()
    PICTURE = auto()  # An emoji or a shape, which may stand for a symbol of the guess.
    PUNCTUATION = auto()


@dataclass(frozen=True)
class Token:
    kind: TokenKind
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
        general = {TokenKind.ECHO: GUESS, TokenKind.NUMBER: number, TokenKind.PICTURE: r"\S"}
        return general.get(self.kind) or escape(self.text)


@dataclass(frozen=True, eq=False)
class TurnSample:
    """One turn, to learn from."""

    response: Response
    game: int
    turn: int

    @cached_property
    def page(self) -> ScreenText:
        return page_of(self.response)

    @cached_property
    def lines(self) -> dict[int, list[Token]]:
        """The tokens of the lines that have changed, and of those near them, by line number."""
        lines = self.page.lines
        changed = [number for number, line in enumerate(lines) if line.changed]
        near = {number + step for number in changed for step in range(-3, 4)}
        if len(lines) <= _MOST_LINES // 4 or not changed:
            near = set(range(len(lines)))
        found: dict[int, list[Token]] = {}
        start = 0
        for number, line in enumerate(lines):
            if number in near and len(found) < _MOST_LINES:
                found[number] = _tokens(line.text, self.response.typed, number, start)
            start += len(line.text) + 1
        return found

    def has_changed(self, line: int) -> bool:
        return self.page.lines[line].changed


def page_of(response: Response) -> ScreenText:
    return response.value if isinstance(response.value, ScreenText) else _plain_page(response.text)


@lru_cache(maxsize=64)
def _plain_page(text: str) -> ScreenText:
    return ScreenText.of_text(text)


def symbols_of(typed: str) -> list[str]:
    symbols = re.findall(r"""[^\s,'"\[\]]+""", typed)
    return list(symbols[0]) if len(symbols) == 1 else symbols


@lru_cache(maxsize=1024)
def echo_pattern(typed: str) -> str:
    """What matches a guess in either case, whatever stands between its symbols."""
    if not (symbols := symbols_of(typed)):
        return "(?!)"
    between = r"[^\w\n]*"
    return rf"(?<![^\W_])(?i:{between.join(map(re.escape, symbols))})(?![^\W_])"


def shape(line: str, typed: str) -> str:
    """A line's words, without the guess: what stays the same from turn to turn."""
    return " ".join(re.findall(r"[^\W\d_]{2,}", re.sub(echo_pattern(typed), "", line)))


def escape(text: str) -> str:
    """As `re.escape`, but only what must be escaped, since people read these patterns."""
    return re.sub(r"[.^$*+?{}\[\]\\|()]", r"\\\g<0>", text)


def gap(left: Token, right: Token) -> str:
    if left.line != right.line:
        return r"\s+"
    if left.kind is right.kind is TokenKind.WORD and left.end + 1 == right.start:
        return " "
    return " *" if left.end < right.start else ""


def joined(tokens: Sequence[Token]) -> str:
    """What matches these tokens in a row."""
    gaps = ["", *map(gap, tokens, tokens[1:])]
    return "".join(blank + token.pattern for blank, token in zip(gaps, tokens, strict=False))


def common_start(rows: Iterable[Sequence[Token]]) -> list[Token]:
    """The tokens that all the rows begin with."""
    found = []
    for column in zip(*rows, strict=False):
        if len({token.pattern for token in column}) > 1:
            break
        found.append(column[0])
    return found


def common_end(rows: Iterable[Sequence[Token]]) -> list[Token]:
    return common_start(row[::-1] for row in rows)[::-1]


def _tokens(text: str, typed: str, line: int, offset: int) -> list[Token]:
    echo = re.search(echo_pattern(typed), text)
    tokens = [Token(TokenKind.ECHO, echo[0], line, offset + echo.start())] if echo else []
    for found in _TOKEN.finditer(text):
        if len(tokens) == _MOST_TOKENS:
            break
        if not (echo and echo.start() <= found.start() < echo.end()):
            tokens.append(Token(_kind(found[0]), found[0], line, offset + found.start()))
    return sorted(tokens, key=lambda token: token.start)


def _kind(text: str) -> TokenKind:
    if text.isascii() and text[-1].isdigit():
        return TokenKind.NUMBER
    if text.isalnum():
        return TokenKind.WORD
    draws_a_box = "\u2500" <= text <= "\u257f"
    is_picture = unicodedata.category(text) == "So" and not draws_a_box
    return TokenKind.PICTURE if is_picture else TokenKind.PUNCTUATION
