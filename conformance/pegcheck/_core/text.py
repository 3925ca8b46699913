"""Small helpers for text that people read."""

import os

FilePath = str | os.PathLike[str]


def safe(text: str, keep: str = "") -> str:
    """Text in which control characters, and all else that cannot be seen, are spelt out."""
    return "".join(c if c.isprintable() or c in keep else ascii(c)[1:-1] for c in text)


def clip(text: str, width: int) -> str:
    return text if len(text) <= width else f"{text[: width - 23]} ... {text[-18:]}"


def plural(count: int, noun: str) -> str:
    return f"1 {noun}" if count == 1 else f"{count:,} {noun}s"


def show_span(span: tuple[int, int]) -> str:
    return str(span[0]) if span[0] == span[1] else f"{span[0]}..{span[1]}"
