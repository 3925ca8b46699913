"""The catalogued faults that still reproduce every answer of a target."""

from collections.abc import Callable, Iterable

from msgspec import Struct

from pegcheck._contracts.base import Contract, Fault, Model
from pegcheck._core.case import Case, Document
from pegcheck._core.profile import Profile

_BACKLOG = 20_000
_MAX_EFFORT = 2_000_000  # Past this a model would take minutes, so no fault is named.


class Variant(Struct, frozen=True):
    """One way to write a fault."""

    fault: Fault
    model: Model


class FaultMatcher:
    """Answers wait in a backlog, since those of a right target need never be looked at."""

    def __init__(self, contract: Contract, profile: Profile, either_order: bool) -> None:
        self._contract = contract
        self._profile = profile
        self._backlog: list[tuple[Document, Document]] = []
        self.catalogue: list[Variant] = []
        for fault in (fault for fault in contract.faults if fault.explains):
            models = [*fault.models, *(map(contract.swapped, fault.models) if either_order else ())]
            self.catalogue += [Variant(fault, model) for model in models]
        self._left = self.catalogue

    def observe(self, document: Document, actual: Document) -> None:
        if self._left:
            self._backlog.append((document, actual))
            if len(self._backlog) >= _BACKLOG:
                self.matching()

    def matching(self) -> tuple[str, ...]:
        """The names of the faults that fit every answer so far."""
        backlog, self._backlog = self._backlog, []
        if self._left and backlog:
            backlog.sort(key=lambda entry: self._contract.effort(entry[0]))
            if self._contract.effort(backlog[-1][0]) > _MAX_EFFORT:
                self._left = []
            self._left = [v for v in self._left if all(self.fits(v, *entry) for entry in backlog)]
        return tuple(dict.fromkeys(variant.fault.name for variant in self._left))

    def tells_apart(self, document: Document) -> bool:
        """Whether the answer to this input would rule out a variant that still matches."""
        first, *others = self._left
        answer = self._contract.trim(first.model(document), self._profile)
        return not all(self.fits(variant, document, answer) for variant in others)

    def drop_invisible(self, cases: Callable[[], Iterable[Case]]) -> None:
        """Let go of the faults that none of these cases would show, before a long run."""
        trim, profile = self._contract.trim, self._profile
        right = [(case.input, trim(case.output, profile)) for case in cases() if case.output]
        self._left = [v for v in self._left if not all(self.fits(v, *entry) for entry in right)]

    def fits(self, variant: Variant, document: Document, actual: Document) -> bool:
        if variant.fault.fits:
            return variant.fault.fits(document, actual)
        return self._contract.trim(variant.model(document), self._profile) == actual
