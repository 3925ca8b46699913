"""Hypothesis, driving the same generators as the seeded suites."""

from functools import cache
from tempfile import TemporaryDirectory
from typing import Any

import hypothesis
from hypothesis import strategies as st
from hypothesis.configuration import set_hypothesis_home_dir

from pegcheck._contracts.base import Contract
from pegcheck._contracts.shared.invalid import broken, invalid_case
from pegcheck._contracts.shared.rng import Rng
from pegcheck._core.case import Case, Document
from pegcheck._core.profile import Profile

_ROUND = 2000  # Hypothesis remembers every example of a round.


@cache
def _below(limit: int) -> st.SearchStrategy[int]:
    return st.integers(0, limit - 1)


@st.composite
def valid(draw: st.DrawFn, contract: Contract, profile: Profile) -> Document:
    return contract.sample(Rng(lambda n: draw(_below(n))), profile)


@st.composite
def invalid(draw: st.DrawFn, contract: Contract, profile: Profile) -> Any:
    documents = list(broken(contract, draw(valid(contract, profile)), profile))
    return documents[draw(_below(len(documents)))]


def fuzz_cases(contract: Contract, profile: Profile, count: int, seed: int) -> list[Case]:
    """`count` different cases, or fewer if the profile runs out."""
    found: dict[bytes, Case] = {}
    strategy = valid(contract, profile).map(lambda d: Case(contract.name, "fuzz", d))
    if profile.validation:
        strategy |= invalid(contract, profile).map(lambda d: invalid_case(contract.name, "fuzz", d))
    before = -1
    with TemporaryDirectory() as caches:
        set_hypothesis_home_dir(caches)  # Or else it leaves a folder among the user's files.
        try:
            while before < len(found) < count:
                before = len(found)
                fresh = _examples(strategy, min(_ROUND, count - before + 50), f"{seed}/{before}")
                found |= {case.line: case for case in fresh}
        finally:
            set_hypothesis_home_dir(None)
    return list(found.values())[:count]


def _examples(strategy: st.SearchStrategy[Case], count: int, seed: str) -> list[Case]:
    cases = []

    @hypothesis.seed(seed)
    @hypothesis.settings(
        max_examples=count,
        database=None,
        deadline=None,
        phases=[hypothesis.Phase.generate],
        suppress_health_check=list(hypothesis.HealthCheck),
    )
    @hypothesis.given(strategy)
    def collect(case: Case) -> None:
        cases.append(case)

    collect()
    return cases
