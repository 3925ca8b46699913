"""What one run of a piece does, in words that are the same from run to run."""

from collections import Counter, defaultdict
from typing import Any

from pegcheck._languages.watching.unknowns import Char, Unknown


class Record:
    def __init__(self) -> None:
        # What it did, by channel: what it called or assigned to, whatever the tile.
        self.events: dict[str, list[str]] = defaultdict(list)
        self.kept: dict[str, Any] = {}  # What may hold the marks at its end.
        self.handed_on: list[tuple[str, Any]] = []  # What it passed, stored or returned, and where.
        self.turns: list[int] = []  # Of the loops that it is in, the outermost first.
        self.in_texts: dict[int, Unknown] = {}  # By the character that stands for each.
        self._counts = Counter[str]()

    def numbered(self, name: str) -> str:
        """A name for one more thing of its kind."""
        self._counts[name] += 1
        return f"{name}<{self._counts[name]}>"

    def note(self, channel: str, said: str) -> None:
        self.events[f"{'in' if self.turns else 'after'} {channel}"].append(said)
        if self.turns:  # A tile may be known by nothing else.
            self.events[f"turn {channel}"].append(f"{self.turns[0]}: {said}")

    def shown(self, value: Any) -> str:
        if isinstance(value, Unknown):
            return value.path_
        if isinstance(value, str) and not value.isascii():
            return value.translate({key: each.path_ for key, each in self.in_texts.items()})
        return str(value) if isinstance(value, str | int | float | None) else "..."

    def shown_and_kept(self, place: str, value: Any) -> str:
        self.handed_on.append((place, value))
        if isinstance(value, tuple):
            return ",".join(map(self.shown, value))
        if isinstance(value, list | dict | set) or (isinstance(value, str) and not self.turns):
            self.kept[place] = value
        return self.shown(value)

    def known_again(self, value: Any) -> Any:
        """The unknown that a character of a text stands for, or else the value."""
        is_one = self.in_texts and isinstance(value, str | Char) and len(str(value)) == 1
        return self.in_texts.get(ord(str(value)), value) if is_one else value
