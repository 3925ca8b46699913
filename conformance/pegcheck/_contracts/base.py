"""What a contract tells the runner."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from copy import copy
from typing import Any, Protocol, Self

from msgspec import Struct

from pegcheck._contracts.shared.rng import Rng
from pegcheck._core.case import Case, Document
from pegcheck._core.profile import Profile, Span
from pegcheck._core.run import Fairness, Games, Run, Table
from pegcheck_oracle import Feedback

Model = Callable[[Document], Document]
# Facts about an input, such as {"at length {}": 4, "when a peg is exact": 1}.
Measures = dict[str, int]


class Fault(Struct, frozen=True):
    """A known way to be wrong. Each model is one way to write it; `serve` plays the first."""

    name: str
    cause: str
    fix: str
    models: Sequence[Model]
    omits: str = ""  # An output member that programs with this fault do not give.
    accepts: str = ""  # The code of an input rule that the fault does not check.
    explains: tuple[str, ...] = ("",)  # The causes of wrong answer that it may be named for.
    # For a fault that allows several answers: whether an answer to an input is one of them.
    fits: Callable[[Document, Document], bool] | None = None
    since: int = 1  # The version of the suites that first knew it.


class LiveTarget(Protocol):
    """The target, for a suite whose next question depends on the last answer."""

    profile: Profile
    games: list[Games]
    tables: list[Table]
    notes: list[str]
    fairness: list[Fairness]
    unchecked: list[str]

    @property
    def restarts(self) -> bool:
        """Whether every batch meets a fresh target."""

    def ask(self, inputs: Sequence[Document]) -> list[Document | None]:
        """Judge and count the answers, and return those that are well formed, right or not."""

    def expect(self, draws: int) -> None:
        """Say how many draws are to come, for the progress display."""

    def draw(self, document: Document, times: int) -> list[Document]:
        """Ask one input many times, and return the answers that passed, in order."""

    def conclude(self, document: Document, check: str, objection: str | None) -> None:
        """Count a check of many answers together as one case, which failed if `objection`."""


class Contract(ABC):
    name: str
    length: Span
    symbols: Span
    suites: tuple[str, ...] = ("golden", "boundary", "invalid", "random")
    live_suites: tuple[str, ...] = ()  # Those whose questions depend on the target's answers.
    options: tuple[str, ...] = ()  # The profile options that only this contract has.
    faults: Sequence[Fault] = ()
    one_answer = True  # Each input has one right answer, so a failure can be retried and shrunk.
    repeatable = True  # The answers are not random, so baselines and golden cases make sense.
    has_pegs = False  # Whether `--result`, `--exhaustive` and functions of two codes apply.
    caveat = ""  # Said when the contract is used without a live target.
    # The members that hold a code of integers, or a list of such codes, at any depth.
    codes: tuple[str, ...] = ("secretCode", "guessedCode")
    code_lists: tuple[str, ...] = ("guesses", "firstCandidates")
    _lacking: tuple[str, ...] = ()

    @abstractmethod
    def shape(self, document: Document) -> Span:
        """The length and symbol count of a valid input."""

    @abstractmethod
    def sample(self, rng: Rng, profile: Profile) -> Document:
        """A valid input inside the profile."""

    @abstractmethod
    def inputs_to_break(self, profile: Profile) -> Iterable[Document]:
        """Valid inputs inside the profile, smallest first, for the invalid suite to break."""

    @abstractmethod
    def violations(self, base: Document, profile: Profile) -> Iterable[Document]:
        """Changes of `base` that break a rule across fields. Any still valid are dropped."""

    def extra_invalid_inputs(self, profile: Profile) -> Iterable[Document]:
        """More invalid inputs, each made from a valid one of its own inside the profile."""
        return ()

    def golden_for_other_boards(self, golden: Sequence[Case], profile: Profile) -> Iterable[Case]:
        """Golden cases carried over to a board of the profile that has too few of its own."""
        return ()

    def random_cases(self, profile: Profile) -> int:
        return 1000

    def inputs(self, suite: str, profile: Profile, rng: Rng) -> Iterable[Document]:
        """A generated suite's valid inputs. Duplicates and any outside the profile are dropped."""
        return ()

    def added_inputs(self, suite: str, profile: Profile) -> Iterable[tuple[int, Document]]:
        """A suite's valid inputs that came after version 1, each with its version."""
        return ()

    def run_live_suite(self, suite: str, session: LiveTarget, rng: Rng) -> None:
        raise NotImplementedError(f"{self.name} has no live suite")

    def pegs(self, output: Document) -> Feedback | None:
        """The pegs of a well-formed answer, if the contract's answer is the score of one guess."""
        return None

    def swapped(self, model: Model) -> Model:
        """The model of a function that takes its two codes in the other order."""
        return model

    def hint_for(self, cause: str) -> str:
        """Advice that only this contract can give on a cause of failure."""
        return ""

    def admits(self, profile: Profile, document: Document) -> bool:
        """Whether a valid input lies inside the profile."""
        length, symbols = self.shape(document)
        return (
            profile.length[0] <= length <= profile.length[1]
            and profile.symbols[0] <= symbols <= profile.symbols[1]
            and (profile.repeats == "both" or not document.get("allowRepetition"))
            and all(document[field] == value for field, value in profile.set.items())
        )

    def profile_error(self, profile: Profile) -> str | None:
        """Why no input lies inside the profile, if none does."""
        if profile.repeats in ("guess", "secret"):
            flag = f"--repeats {profile.repeats}"
            return f"{flag} has no meaning for {self.name}, whose rule binds both codes"
        if not repetitions(profile):
            return "--repeats none contradicts --set allowRepetition=true"
        if True not in repetitions(profile) and profile.symbols[1] < profile.length[0]:
            return "without repeats there must be at least as many symbols as positions"
        return None

    def unchecked(self, profile: Profile) -> list[str]:
        """What the cases leave out in this profile, as phrases for the "Not checked" line."""
        return []

    def explained(self, run: Run) -> Run:
        """The run with what only this contract can add."""
        return run

    def ignored(self, profile: Profile) -> tuple[str, ...]:
        """The output members that are not judged."""
        return self._lacking

    def without(self, members: tuple[str, ...]) -> Self:
        """This contract for answers that lack these members, which are then not judged."""
        narrower = copy(self)
        narrower._lacking = members
        return narrower

    def trim(self, output: Document, profile: Profile) -> Document:
        ignored = self.ignored(profile)
        return {k: v for k, v in output.items() if k not in ignored} if ignored else output

    def check_answer(
        self, case: Case, actual: Document, profile: Profile
    ) -> tuple[str, str] | None:
        """The cause and the explanation, if a well-formed answer to a valid input is wrong."""
        return None if actual == self.trim(case.output or {}, profile) else ("", "")

    def smaller(self, document: Document, profile: Profile) -> Iterable[Document]:
        """Simpler inputs to try. Those not valid, smaller and inside the profile are dropped."""
        return ()

    def size(self, document: Document) -> tuple[Any, ...]:
        """Orders valid inputs, simplest first."""
        return self.shape(document)

    def measures(self, document: Document) -> Measures:
        """What failures may have in common, in words that follow "only"."""
        length, symbols = self.shape(document)
        return {"at length {}": length, "at symbol count {}": symbols}

    def effort(self, document: Document) -> int:
        """How many pairs a fault's model scores for this input, roughly."""
        return 1


def repetitions(profile: Profile) -> tuple[bool, ...]:
    """The values of allowRepetition inside the profile."""
    values = (True, False) if profile.repeats == "both" else (False,)
    return allowed(profile, "allowRepetition", values)


def allowed(profile: Profile, field: str, values: Iterable[Any]) -> tuple[Any, ...]:
    pins: Mapping[str, object] = profile.set
    return tuple(value for value in values if pins.get(field, value) == value)


def within(span: Span) -> range:
    return range(span[0], span[1] + 1)


def nearest(value: int, span: Span) -> int:
    return max(span[0], min(value, span[1]))
