"""What every way to read a game's responses offers."""

from typing import Protocol

from pegcheck._core.observation import Response
from pegcheck._core.transcript import Reply


class Reader(Protocol):
    """One way to find a reply in a response."""

    @property
    def flags(self) -> tuple[str, ...]:
        """The flags that pin it."""

    @property
    def named(self) -> bool:
        """Whether the user, words or a standard notation say what the reply means."""

    def read(self, response: Response) -> tuple[Reply, str] | None:
        """The reply and its own text, or None if the response holds no reply."""

    def write(self, reply: Reply) -> str:
        """A reply in the game's notation, or "" if it cannot be written."""


class _NoReplies:
    """The reader for a replayed game that broke before its first reply."""

    flags, named = (), False

    def read(self, response: Response) -> None:
        return None

    def write(self, reply: Reply) -> str:
        return ""


NO_REPLIES = _NoReplies()
