"""The result of a check. Every report, and the exit status, derives from a `Run`."""

from typing import Any, Literal

from msgspec import Struct, field

from pegcheck._core.case import SUITES_VERSION
from pegcheck._core.ledger import Ledger
from pegcheck._core.profile import Profile, Span
from pegcheck_oracle._board import Board

Kind = Literal[
    "wrong-answer",
    "bad-reply",
    "accepted-invalid",
    "rejected-valid",
    "crash",
    "timeout",
    "order-dependent",
]
MAX_WRONG_RECORDS = 1000
# Options by their names in the Python API, such as `code_as`. A repeatable one holds a tuple.
Pins = dict[str, str | int | bool | tuple[str, ...]]


class SourceLine(Struct, frozen=True):
    """A line of the user's code. The path starts from the folder in which the target runs."""

    file: str
    line: int

    def __str__(self) -> str:
        return f"{self.file}:{self.line}"


class Totals(Struct, frozen=True, rename="camel"):
    """`cases` is the sum of the other four. `known` counts failures that a baseline excuses."""

    cases: int = 0
    passed: int = 0
    failed: int = 0
    known: int = 0
    not_run: int = 0

    def __add__(self, other: "Totals") -> "Totals":
        return Totals(*(getattr(self, n) + getattr(other, n) for n in self.__struct_fields__))


class ShownReply(Struct, frozen=True):
    """A reply as the target or the file spells it, and what it means if it could be read."""

    text: str
    counts: tuple[int, int] | None = None  # Black and white.
    marks: tuple[int, ...] = ()  # For each position: 2 exact, 1 misplaced, 0 absent.


class ShownTurn(Struct, frozen=True):
    guess: tuple[str, ...]
    reply: ShownReply | None = None
    right: ShownReply | None = None  # Only where `reply` is known to be wrong.
    number: int | None = None  # The turn of its game, from 1.
    screen: str = ""
    place: str = ""  # The file and line of a record.
    id: str = ""


class Shown(Struct, frozen=True):
    """A finding in the game's or the file's own symbols.

    If the secret is hidden, the turns are those that cannot all be true.
    """

    turns: tuple[ShownTurn, ...]
    secret: tuple[str, ...] | None = None
    reason: str = ""


class Advice(Struct, frozen=True, rename="camel"):
    """What can be said of a finding that no single catalogued fault names."""

    cause: str = ""
    fix: str = ""
    symptom: str = ""  # How the answers go wrong.
    nearest: str = ""  # A catalogued fault that comes close, but is not certain.
    nearest_share: float | None = None  # The share of the answers that it explains.


class Finding(Struct, frozen=True, rename="camel"):
    """All the failures that have one cause, shown by the smallest."""

    kind: Kind
    count: int
    faults: tuple[str, ...]
    input: Any
    expected: Any
    actual: Any
    input_text: str | None = None
    cause: str = ""
    detail: str = ""
    shared: tuple[str, ...] = ()
    case_ids: tuple[str, ...] = ()
    sequence: tuple[Any, ...] = ()
    stderr: str = ""
    reproduce: str = ""  # A shell command that shows the target's own answer.
    shown: Shown | None = None
    advice: Advice | None = None
    smallest: bool = False  # Whether the search for a smaller example ran to its end.
    order_unknown: bool = False  # Whether secret and guess may be the other way round.
    recheck: str = ""  # A pegcheck command that exits with 1 until this is mended.
    narrowing: Pins = field(default_factory=dict)  # The options that check just this finding.
    picture: bytes = b""  # A PNG of the board, as its page drew it.
    source: SourceLine | None = None  # Where it crashed, or else where the scorer begins.


class Cell(Struct, frozen=True):
    """The valid cases in a band of lengths and of symbol counts, each named by its upper end."""

    length: int
    symbols: int
    cases: int
    failed: int


class Games(Struct, frozen=True, rename="camel"):
    """A solver's games on one board. The guesses are those of the games that it won."""

    code_length: int
    symbol_count: int
    allow_repetition: bool
    strategy: str
    played: int
    total_guesses: int
    worst: int
    distribution: tuple[int, ...] = ()
    lost: int = 0  # A game that could not be finished is neither won nor lost.


class Bias(Struct, frozen=True):
    """Counts that a fair generator of secrets would keep near `fair`."""

    title: str
    labels: tuple[str, ...]
    counts: tuple[int, ...]
    fair: float


class Fairness(Struct, frozen=True, rename="camel"):
    """How the secrets drawn on one board were judged."""

    code_length: int
    symbol_count: int
    allow_repetition: bool
    failed_check: str = ""
    bias: Bias | None = None
    nearest: str = ""  # A catalogued fault that gives such a bias.

    @property
    def board(self) -> Board:
        return Board(self.code_length, self.symbol_count, self.allow_repetition)


class Played(Struct, frozen=True, rename="camel"):
    """What the verdict on a played game rests on."""

    games: int
    secrets: int  # At least this many were different.
    replies: int
    won: int = 0
    secret_known: bool = False
    faults_not_shown: tuple[str, ...] = ()  # Those that these games could not have shown.


class WrongRecord(Struct, frozen=True):
    """A record of a file that is wrong, in that file's notation."""

    place: str
    id: str = ""
    secret: str = ""
    guess: str = ""
    expected: str = ""
    actual: str = ""
    note: str = ""


class Table(Struct, frozen=True):
    """Figures that a contract wants in every report, perhaps with a histogram for each row."""

    title: str
    columns: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]
    histograms: tuple[tuple[int, ...], ...] = ()
    lost: tuple[int, ...] = ()  # For each histogram of games won, the games lost.
    legend: dict[str, str] = field(default_factory=dict)  # What a column means.


class Run(Struct, frozen=True, rename="camel"):
    """One target checked against one contract."""

    target: str
    contract: str
    verdict: Literal["pass", "fail", "error"]
    profile: Profile
    totals: Totals
    findings: tuple[Finding, ...]
    name: str | None = None
    suites: dict[str, Totals] = field(default_factory=dict)
    seed: int = 0
    suites_version: int = SUITES_VERSION
    exhaustive: bool = False
    shard: Span | None = None
    selection: tuple[str, ...] = ()
    partial: bool = False
    golden: dict[str, str] = field(default_factory=dict)
    cells: tuple[Cell, ...] = ()
    suspects: tuple[str, ...] = ()
    fixed: tuple[str, ...] = ()
    games: tuple[Games, ...] = ()
    tables: tuple[Table, ...] = ()
    notes: tuple[str, ...] = ()
    hints: tuple[str, ...] = ()
    error: str | None = None
    interrupted: bool = False
    seconds: float = 0.0
    unchecked: tuple[str, ...] = ()  # What was left out, besides what the profile leaves out.
    played: Played | None = None
    recorded: bool = False  # Whether the answers came from a file.
    wrong_records: tuple[WrongRecord, ...] = ()  # The first MAX_WRONG_RECORDS.
    refuses_repeats: bool = False  # It is right, except that it refuses repeated symbols.
    fairness: tuple[Fairness, ...] = ()
    failed_probe: bool = False  # Under a baseline, it failed only on an input that is no case.
    ledger: Ledger = field(default_factory=Ledger)
    learnt: Pins = field(default_factory=dict)  # With the given options, they leave no guess.
    other_scorers: tuple[Pins, ...] = ()  # What was learnt of each further scorer of the project.
    scorer: SourceLine | None = None
    version: str = ""  # Of the pegcheck that made it. Early run files do not say.

    @property
    def conforms(self) -> bool:
        """Whether every case that was selected passed, and no baseline hides a failure."""
        return self.verdict == "pass" and not (self.totals.known or self.failed_probe)

    @property
    def exit_status(self) -> int:
        from pegcheck._core.verdict import exit_status  # It imports this module.

        return exit_status([self])
