"""Keeps the cases of a run for the next, when many targets are checked."""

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
