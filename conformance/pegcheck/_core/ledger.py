"""The ledger: every call, turn or row that was observed ends in it, in exactly one way."""

from enum import Enum

from msgspec import Struct, field

_MOST_REASONS = 5  # More than a reader will act on at once.


class Excuse(Enum):
    """Why an observation was not judged. The list is closed: the manual has a row for each."""

    REFUSED = "refused"
    GAME_OVER = "game-over"
    NO_LAST_REPLY = "no-last-reply"
    OUTSIDE_PROFILE = "outside-profile"
    NOT_A_RECORD = "not-a-record"
    KNOWN_FAILURE = "known-failure"


class Right(Struct, frozen=True):
    """The reply is the rule's. With a hidden secret, one secret gives all that game's replies."""


class Wrong(Struct, frozen=True):
    """The reply was read and is not the rule's, or the target crashed or hung on a valid input."""


class Excused(Struct, frozen=True):
    """Not judged. The evidence is a clause for the report, and never just the excused reply."""

    excuse: Excuse
    evidence: str


class Unknown(Struct, frozen=True):
    """Anything else. The reason shows the observation, and says what to type to settle it."""

    reason: str


Entry = Right | Wrong | Excused | Unknown


class ExcuseCount(Struct):
    excuse: Excuse
    evidence: str
    count: int = 0


class Ledger(Struct, rename="camel"):
    """An observation is unknown until an entry claims it, so none can be lost on the way."""

    observed: int = 0
    right: int = 0
    wrong: int = 0
    unknown: int = 0
    excused: list[ExcuseCount] = field(default_factory=list)
    unknown_reasons: list[str] = field(default_factory=list)
    gaps: list[str] = field(default_factory=list)  # Why this is too little evidence for a pass.
    doubt: str = ""  # Why the wrong replies may be a misreading, and what to type to settle it.

    def observe(self, count: int = 1) -> None:
        """Call this where observations are got, before anything is read into them."""
        self.observed += count
        self.unknown += count

    def enter(self, entry: Entry, count: int = 1) -> None:
        if count > self.unknown:
            raise AssertionError(f"{count} more entries, but {self.unknown} observations left")
        if not count:
            return
        match entry:
            case Right():
                self.right += count
            case Wrong():
                self.wrong += count
            case Excused():
                self._count_of(entry).count += count
            case Unknown(reason):
                self.unknown_reasons = _kept(*self.unknown_reasons, reason)
                return
        self.unknown -= count

    def lacks(self, gap: str) -> None:
        """Say what a pass would need and was not had, such as a win, and what to type."""
        self.gaps = _kept(*self.gaps, gap)

    def count(self, *excuses: Excuse) -> int:
        return sum(each.count for each in self.excused if each.excuse in excuses)

    def __add__(self, other: "Ledger") -> "Ledger":
        both = Ledger(
            self.observed + other.observed,
            self.right + other.right,
            self.wrong + other.wrong,
            self.unknown + other.unknown,
            unknown_reasons=_kept(*self.unknown_reasons, *other.unknown_reasons),
            gaps=_kept(*self.gaps, *other.gaps),
            doubt=self.doubt or other.doubt,
        )
        for each in (*self.excused, *other.excused):
            both._count_of(Excused(each.excuse, each.evidence)).count += each.count
        return both

    def _count_of(self, entry: Excused) -> ExcuseCount:
        for each in self.excused:
            if (each.excuse, each.evidence) == (entry.excuse, entry.evidence):
                return each
        self.excused.append(ExcuseCount(entry.excuse, entry.evidence))
        return self.excused[-1]


def _kept(*reasons: str) -> list[str]:
    return list(dict.fromkeys(filter(None, reasons)))[:_MOST_REASONS]
