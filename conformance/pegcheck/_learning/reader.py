"""One way to find a reply in what a game shows."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

from pegcheck._core.observation import Response
from pegcheck._core.transcript import Reply
from pegcheck._notation.colors import without_colors
from pegcheck._notation.reading import Reading
from pegcheck_oracle import Feedback


@dataclass(frozen=True)
class Reader:
    flags: tuple[str, ...]  # Those that pin it.
    named: bool  # The user, a legend, words or a standard notation say what the reply means.
    # The reply and its own text, or None if the response holds no reply.
    read: Callable[[Response], tuple[Reply, str] | None] = field(compare=False)
    # A reply in the game's notation, or "" if it cannot be written.
    write: Callable[[Reply], str] = field(default=lambda reply: "", compare=False)


NO_REPLIES = Reader((), False, lambda response: None)


def reader_of(
    reading: Reading,
    named: bool,
    find: Callable[[Response], Any],
    place: str | None = None,
    rows: Sequence[str] = (),
) -> Reader:
    """Applies a reading to what `find` gives, which `--reply place` finds too.

    `rows` are some replies as the game writes them.
    """

    def read(response: Response) -> tuple[Reply, str] | None:
        value = find(response)
        found = None if value is None else reading.read(value)
        if found is None:
            return None
        reply = Reply(found.black, found.white, tuple(found.marks) or None)
        if not isinstance(value, str):
            return reply, write(reply) or "[]"
        # Pegs that only colour tells apart are quoted by the names of their colours.
        return reply, write(reply) if reading.response else one_line(value)

    def write(reply: Reply) -> str:
        # The row with the fewest pegs shows what fills the other places.
        like = None if reading.response else min(rows, key=reading.count_pegs, default=None)
        feedback = Feedback(reply.black, reply.white, list(reply.marks or ()))
        return reading.result.show(feedback, like and one_line(like))

    options = ({"reply": place} if place else {}) | reading.options
    flags = tuple(word for name, value in options.items() for word in (f"--{name}", value))
    return Reader(flags, named, read, write)


def one_line(text: str) -> str:
    lines = (" ".join(line.split()) for line in without_colors(text).split("\n"))
    return ", ".join(filter(None, lines))
