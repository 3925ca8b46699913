"""What reading a project's source finds."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal, NamedTuple

from pegcheck._core.profile import Repeats
from pegcheck._languages.analysis.outline import Symbols

PLAINLY_A_SCORER = 0.7
ONLY_BY_NAME = 0.01  # The likelihood of what is tried only if the user names it.

Bar = Literal["shown", "hinted", "no"]  # Whether the source bars repeated symbols.
BARS: tuple[Bar, ...] = ("no", "hinted", "shown")
SecondCount = Literal["the whites", "a total"] | None
# What a watched piece does with its marks. Its scorer answers two empty words with this.
Fate = Literal["handed on", "in a text", "unstyled", "lost"]


@dataclass(frozen=True)
class SourceBoard:
    """What the source says of the board. The likeliest alphabet comes first."""

    length: int | None = None
    alphabets: tuple[Symbols, ...] = ()
    is_wordle: bool = False


@dataclass(frozen=True)
class PassedCodes:
    """What a game passes to its scorer."""

    symbols: Symbols = ()  # Those that it draws its secret from, if there is no doubt of them.
    # On the secret and on the guess. They take long to work out, and few checks need them.
    bars: Callable[[], tuple[Bar, Bar]] = lambda: ("no", "no")
    are_looked_up: bool = False  # Whether the scorer seeks one in a list, as of allowed words.
    case: str = ""  # "upper" or "lower", if it turns its letters into those and no others.

    def bar_to(self, repeats: Repeats) -> Bar:
        """Whether the game keeps to the codes of that `--repeats`."""
        secret, guess = self.bars()
        bars = [secret] * (repeats != "secret") + [guess] * (repeats != "guess")
        return min(bars, key=BARS.index)

    @property
    def draws_pegs(self) -> bool:
        """Whether its secret is made of numbers or colours, and so is no word."""
        return any(not (str(each).isalpha() and len(str(each)) == 1) for each in self.symbols)


@dataclass(frozen=True)
class InGame:
    """An entry that is nearer to what a game does, with which a right scorer may go wrong."""

    entry: str
    difference: Literal["a second guess", "typed text"]
    is_shown: bool = True  # False if the source has no game that could show it.
    may_refuse: bool = False  # True if it may just remember that the guess was tried.


class Entries(NamedTuple):
    """One way to call a scorer."""

    once: str
    twice: str  # It scores the guess twice on one secret.
    typed: str = ""  # With a guess as a player types it, where that may differ from a literal.


@dataclass(frozen=True)
class Candidate:
    """One way to call what may be a scorer. Those with one `file` and `scorer` are alternatives."""

    file: Path
    entry: str  # What follows the colon in --call. Empty if there is an `obstacle`.
    scorer: str  # "check", "Game.check", or "blacks+whites" for a pair of functions.
    likelihood: float  # From 0 to 1.
    line: int = 0
    board: SourceBoard = field(default_factory=SourceBoard)
    codes: PassedCodes = field(default_factory=PassedCodes)
    order_known: bool = True  # False if nothing tells which code is the secret.
    is_order_shown: bool = False  # False if vague names are all that tells.
    is_called_reversed: bool = False  # By the names of what its game passes it.
    # The functions that it is made of, and those that they call, each by its file and line.
    functions: frozenset[tuple[Path, int]] = frozenset()
    calls: frozenset[tuple[Path, int]] = frozenset()
    obstacle: str = ""  # Why it cannot be called, as in "it reads the player's input".
    is_used: bool = False  # Whether anything in the project calls it.
    is_reached: bool = False  # Whether what calls it may run.
    is_imported: bool = False  # Whether it may run, in a file that another file uses.
    is_played: bool = False  # Whether it is given a drawn secret or a typed guess.
    names_marks: bool = False  # Whether it speaks of both counts, or of the colours of tiles.
    counts_itself: bool = False  # Whether it counts blacks and whites, whatever else it calls.
    is_corrected: bool = False  # Whether its game subtracts from its result.
    is_marked_again: bool = False  # Whether its game changes the marks that it gives.
    sorts: bool = False  # Whether it sorts something, which may be its marks.
    second_count: SecondCount = None  # What its game takes the count beside the blacks for.
    misuses: Callable[[], tuple[str, ...]] = tuple  # What its game seems to do wrong around it.
    in_game: tuple[InGame, ...] = ()
    program: str = ""  # For a function that cannot be called: what runs it among stand-ins.

    @property
    def names(self) -> tuple[str, ...]:
        """The names of its functions, without their classes."""
        return tuple(re.split(r"[.#:]+", part)[-1] for part in self.scorer.split("+"))

    @property
    def plainly_scorer(self) -> bool:
        return self.likelihood >= PLAINLY_A_SCORER

    @property
    def place(self) -> str:
        return f"{self.scorer or 'the code'} in {self.file.name}"

    def uses(self, other: "Candidate") -> bool:
        """Whether the other is one of its pair, or is called by it."""
        return other.functions != self.functions and other.functions <= self.functions | self.calls
