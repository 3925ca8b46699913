"""What pegcheck needs to know of a language to call a function in it."""

import os
import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

from pegcheck._core.errors import TargetError
from pegcheck._targets.launching.launcher import Launcher

if TYPE_CHECKING:
    from pegcheck._languages.analysis.candidate import Entries
    from pegcheck._languages.analysis.outline import Outline
    from pegcheck._languages.analysis.scorers import ScorerSource
    from pegcheck._languages.calling.protocol import Error, Parameter

OTHER_ENVIRONMENT = "If it needs another environment or version, add --interpreter PATH."
CODES = ("secret", "guess")  # Their names in an entry.
_COMPILER_SECONDS = 120
_MOST_COMPILER_LINES = 30


@dataclass(frozen=True)
class CallEntry:
    """What to call. `Language.command` gets a file's `location` as an absolute path."""

    location: str
    expression: str  # A function's name, or statements that end in an expression.
    start: str | None = None  # For an object: what begins a game. `expression` then makes a guess.
    skip: tuple[str, ...] = ()  # The places of top-level statements that are known to overrun.
    folder: Path = Path()  # What `location` is relative to.
    program: str = ""  # What runs a piece of the file among stand-ins, in its place.

    @property
    def path(self) -> Path:
        return self.folder / self.location

    @property
    def is_name(self) -> bool:
        return bool(re.fullmatch(r"[\w.$]+", self.expression))


@dataclass(frozen=True)
class Build:
    """Where the entries of one file are compiled, and what starts the compiler."""

    folder: Path
    launcher: Launcher

    def compile(self, command: Sequence[str | Path], file: Path, stdin: bytes = b"") -> bytes:
        """Its output. Raises TargetError with the compiler's message if it fails."""
        done = self.launcher.run_tool(command, self.folder, _COMPILER_SECONDS, stdin)
        if done.returncode:
            said = (done.stdout + done.stderr).decode(errors="replace").splitlines()
            lines = [f"{file.name} does not compile:", *said[:_MOST_COMPILER_LINES]]
            raise TargetError("\n".join(lines))
        return done.stdout


@dataclass(frozen=True)
class Language:
    name: str
    endings: tuple[str, ...]
    program: str  # --interpreter replaces it.
    how_to_get: str
    outline: Callable[[Path, str], "Outline"]
    entries: Callable[["ScorerSource"], Iterable["Entries"]]  # Each way to call it.
    # The bridge's command, from an entry, the program and a place to build in.
    # A compiler's complaint is a TargetError.
    command: Callable[[CallEntry, str, Build], list[str]]
    # Whether an exception is the function's way to refuse an input, and no crash.
    rejects: Callable[["Error"], bool]
    # Expressions to show as advice, with the name of a class and that of a function left open.
    templates: tuple[str, ...]
    # A shell command that makes the calls with these arguments. Empty where none would work.
    reproduce: Callable[[CallEntry, str, Sequence[Sequence[Any]]], str] = lambda *_: ""
    # The parameters in a `Description.source`, if it shows them.
    parameters: Callable[[str], "tuple[Parameter, ...] | None"] = lambda source: None
    if_a_package_is_missing: str = OTHER_ENVIRONMENT
    documents: bool = False  # Whether its bridge takes a `Document`.
    objects: bool = True  # Whether its bridge takes `Start` and `Guess`.

    def examples(self, owner: str, name: str) -> list[str]:
        """For a method, only those with a class."""
        with_class = [each for each in self.templates if owner and "{game}" in each]
        return [t.format(game=owner or "Game", name=name) for t in with_class or self.templates]


def parse_call(text: str, folder: Path = Path()) -> tuple[str, str | None]:
    """The location that --call names, and the entry after its colon if there is one."""
    ends = [len(text), *(colon.start() for colon in re.finditer(":", text))]
    # A file's name may have a colon too.
    if end := max((end for end in ends if os.path.lexists(folder / text[:end])), default=0):
        return text[:end], None if end == len(text) else text[end + 1 :].strip()
    found = re.fullmatch(r"((?:[A-Za-z]:[\\/])?[^:]*):(.*)", text, re.DOTALL)
    return (found[1], found[2].strip()) if found else (text, None)
