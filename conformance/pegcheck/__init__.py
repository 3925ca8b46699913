"""A conformance suite for Mastermind scoring. What `__all__` names is public; all else is not."""

from pegcheck._api import assert_conforms, assert_plays, cases, check, play
from pegcheck._core.case import Case
from pegcheck._core.errors import UsageError
from pegcheck._core.profile import Profile
from pegcheck._core.run import Finding, Games, Run, Totals

__all__ = [
    "Case",
    "Finding",
    "Games",
    "Profile",
    "Run",
    "Totals",
    "UsageError",
    "assert_conforms",
    "assert_plays",
    "cases",
    "check",
    "play",
]
