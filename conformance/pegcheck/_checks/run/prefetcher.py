"""Makes the cases of later suites, and their right answers, while the target is at work."""

import threading
from collections.abc import Callable, Sequence
from queue import SimpleQueue

from pegcheck._cases.suites import cases_of
from pegcheck._config.selection import Selection
from pegcheck._contracts.base import Contract
from pegcheck._core.case import Case
from pegcheck._core.profile import Profile

_SUITES_KEPT = 40


class CaseStore:
    """Keeps the suites that were used last, for other targets with the same profile."""

    def __init__(self) -> None:
        self._suites: dict[object, list[Case]] = {}

    def cases(
        self, contract: Contract, profile: Profile, selection: Selection, suite: str
    ) -> list[Case]:
        key = (contract.name, repr(profile), selection, suite)
        cases = self._suites.pop(key, None) or cases_of(contract, profile, selection, suite)
        self._suites[key] = cases
        for oldest in list(self._suites)[:-_SUITES_KEPT]:
            self._suites.pop(oldest, None)
        return cases


class Prefetcher:
    """`take` gives the suites in their order. The thread is one that Ctrl-C need not wait for."""

    def __init__(self, make: Callable[[str], list[Case]], suites: Sequence[str]) -> None:
        self._made: SimpleQueue[list[Case] | Exception] = SimpleQueue()
        self._closed = False
        threading.Thread(target=self._work, args=(make, suites), daemon=True).start()

    def take(self) -> list[Case]:
        made = self._made.get()
        if isinstance(made, Exception):
            raise made
        return made

    def close(self) -> None:
        self._closed = True

    def _work(self, make: Callable[[str], list[Case]], suites: Sequence[str]) -> None:
        every: list[Case] = []
        try:
            for suite in suites:
                self._made.put(cases := [] if self._closed else make(suite))
                every += cases
        except Exception as error:
            self._made.put(error)
        for case in every:
            if not self._closed:
                _ = case.output  # Computed now, and cached on the case.
