"""Small helpers for text that people read."""

import os
from collections.abc import Callable, Sequence
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from pegcheck_oracle._board import Board

FilePath = str | os.PathLike[str]


def safe(text: str, keep: str = "") -> str:
    """Text in which control characters, and all else that cannot be seen, are spelt out."""
    return "".join(c if c.isprintable() or c in keep else ascii(c)[1:-1] for c in text)


def clip(text: str, width: int) -> str:
    return text if len(text) <= width else f"{text[: width - 23]} ... {text[-18:]}"


def plural(count: int, noun: str) -> str:
    return f"1 {noun}" if count == 1 else f"{count:,} {noun}s"


def joined(words: Sequence[str], conjunction: str = "and") -> str:
    return f"{', '.join(words[:-1])} {conjunction} {words[-1]}" if words[1:] else "".join(words)


def show_span(span: tuple[int, int]) -> str:
    return str(span[0]) if span[0] == span[1] else f"{span[0]}..{span[1]}"


def board_name(board: Board) -> str:
    return f"{board.length}x{board.symbols}{'' if board.repetition else ' no repeats'}"


def with_texts(value: Any, change: Callable[[str], str | None]) -> Any:
    """The value with each text in it changed, at any depth."""
    match value:
        case str():
            return change(value)
        case Struct():
            members = {n: with_texts(getattr(value, n), change) for n in value.__struct_fields__}
            return replace(value, **members)
        case tuple() | list():
            return type(value)(with_texts(each, change) for each in value)
        case dict():
            return {with_texts(k, change): with_texts(v, change) for k, v in value.items()}
    return value
