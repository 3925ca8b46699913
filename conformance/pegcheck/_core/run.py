"""The result of a check. Every report, and the exit status, derives from a `Run`."""

from typing import Any, Literal

from msgspec import Struct, field

from pegcheck._core.case import SUITES_VERSION
from pegcheck._core.profile import Profile, Span

Kind = Literal[
    "wrong-answer",
    "bad-reply",
    "accepted-invalid",
    "rejected-valid",
    "crash",
    "timeout",
    "order-dependent",
]


class Totals(Struct, frozen=True, rename="camel"):
    """`cases` is the sum of the other four. `known` counts failures that a baseline excuses."""

    cases: int = 0
    passed: int = 0
    failed: int = 0
    known: int = 0
    not_run: int = 0

    def __add__(self, other: "Totals") -> "Totals":
        return Totals(*(getattr(self, n) + getattr(other, n) for n in self.__struct_fields__))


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
    reproduce: str = ""


class Cell(Struct, frozen=True):
    """The valid cases in a band of lengths and of symbol counts, each named by its upper end."""

    length: int
    symbols: int
    cases: int
    failed: int


class Games(Struct, frozen=True, rename="camel"):
    """A solver's games on one board. All but `played` count the games that it won."""

    code_length: int
    symbol_count: int
    allow_repetition: bool
    strategy: str
    played: int
    total_guesses: int
    worst: int
    distribution: tuple[int, ...] = ()


class Table(Struct, frozen=True):
    """Figures that a contract wants in every report, perhaps with a histogram for each row."""

    title: str
    columns: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]
    histograms: tuple[tuple[int, ...], ...] = ()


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

    @property
    def conforms(self) -> bool:
        """Whether every case that was selected passed, with none excused by a baseline."""
        return self.verdict == "pass" and not self.totals.known

    @property
    def exit_status(self) -> int:
        return 130 if self.interrupted else {"pass": 0, "fail": 1, "error": 2}[self.verdict]
