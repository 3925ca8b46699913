"""The catalogued faults that still reproduce every answer of a target."""

from collections.abc import Callable, Iterable
from functools import partial

from pegcheck._contracts.base import Contract, Model
from pegcheck._core.case import Case, Document
from pegcheck._core.profile import Profile

Fit = Callable[[Document, Document], bool]

_BACKLOG = 20_000
_MAX_EFFORT = 2_000_000  # Past this a model would take minutes, so no fault is named.


class FaultMatcher:
    """Answers wait in a backlog, since those of a right target need never be looked at."""

    def __init__(self, contract: Contract, profile: Profile, either_order: bool) -> None:
        self._contract = contract
        self._profile = profile
        self._backlog: list[tuple[Document, Document]] = []
        self._fits: list[tuple[str, Fit]] = []
        for fault in (fault for fault in contract.faults if fault.explains):
            models = [*fault.models, *(map(contract.swapped, fault.models) if either_order else ())]
            fits = [fault.fits] if fault.fits else [partial(self._gives, m) for m in models]
            self._fits += [(fault.name, fit) for fit in fits]

    def observe(self, document: Document, actual: Document) -> None:
        if self._fits:
            self._backlog.append((document, actual))
            if len(self._backlog) >= _BACKLOG:
                self.matching()

    def matching(self) -> tuple[str, ...]:
        """The names of the faults that fit every answer so far."""
        backlog, self._backlog = self._backlog, []
        if self._fits and backlog:
            backlog.sort(key=lambda entry: self._contract.effort(entry[0]))
            if self._contract.effort(backlog[-1][0]) > _MAX_EFFORT:
                self._fits = []
            self._fits = [s for s in self._fits if all(s[1](*entry) for entry in backlog)]
        return tuple(dict.fromkeys(name for name, _ in self._fits))

    def drop_invisible(self, cases: Callable[[], Iterable[Case]]) -> None:
        """Let go of the faults that none of these cases would show, before a long run."""
        if self.matching():
            trim = partial(self._contract.trim, profile=self._profile)
            right = [(case.input, trim(case.output)) for case in cases() if case.output]
            self._fits = [s for s in self._fits if not all(s[1](*entry) for entry in right)]

    def _gives(self, model: Model, document: Document, actual: Document) -> bool:
        return self._contract.trim(model(document), self._profile) == actual
