"""The cause, the fix and the recheck for a finding on secrets."""

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from pegcheck._contracts.base import Contract
from pegcheck._contracts.profiles import spell
from pegcheck._core.run import Advice, Finding, Pins, Run

_DRAW_INTEGERS = (
    "Draw each symbol as a random integer below the symbol count. Without repetition, take the"
    " first symbols of your library's shuffle."
)
# The cause and the fix for each check.
_ADVICE = {
    "illegal-code": (
        "Some secrets are not codes of the board.",
        "Draw symbols from 0 to one below the symbol count, and none twice without repetition.",
    ),
    "uniform-symbols": ("Some symbols are drawn more often than others.", _DRAW_INTEGERS),
    "uniform-overall": ("Some symbols are drawn slightly more often than others.", _DRAW_INTEGERS),
    "uniform-positions": (
        "Some symbols are likelier at one position than at another.",
        f"Do not sort the code. {_DRAW_INTEGERS}",
    ),
    "independent-positions": (
        "The symbol at one position depends on the symbol at another.",
        _DRAW_INTEGERS,
    ),
    "independent-draws": (
        "A secret depends on an earlier one.",
        "Draw every position anew for each secret, from a generator that is seeded only once.",
    ),
    "uniform-codes": (
        "Some codes are drawn more often than others.",
        "Draw each position by itself, from a generator with more states than there are codes.",
    ),
    "new-after-restart": (
        "Every start of the program gives the same secrets.",
        "Seed the generator from the operating system, and not from a constant or the clock.",
    ),
}
_FEWEST_DRAWS, _MOST_DRAWS = 100, 1_000_000
# A bias that was only just found needs more draws to be sure to show again.
_DRAWS_TO_REPRODUCE = 3


def nearest_fault(counts: NDArray[np.int64]) -> str:
    """The catalogued fault that explains most of the bias in these counts of each symbol."""
    symbols = len(counts)
    shares = {
        "rounding-bias": np.array([1, *[2] * (symbols - 2), 1][:symbols]),
        "modulo-bias": np.bincount(np.arange(256) % symbols),
    }
    best = min(shares, key=lambda name: _misfit(counts, shares[name]))
    return best if _misfit(counts, shares[best]) < _misfit(counts, np.ones(symbols)) / 3 else ""


def _misfit(counts: NDArray[np.int64], shares: NDArray[np.generic]) -> float:
    """Pearson's statistic, for counts that are expected in these proportions."""
    weights = shares.astype(float)
    expected = counts.sum() * weights / weights.sum()
    return float(((counts - expected) ** 2 / expected).sum())


def explained(contract: Contract, run: Run, finding: Finding) -> Finding:
    if finding.kind != "wrong-answer" or finding.cause not in _ADVICE:
        return finding
    cause, fix = _ADVICE[finding.cause]
    suspects = {board.nearest for board in run.fairness if board.failed_check == finding.cause}
    suspects.discard("")
    nearest = suspects.pop() if len(suspects) == 1 else ""
    fix = next((fault.fix for fault in contract.faults if fault.name == nearest), fix)
    advice = Advice(cause=cause, fix=fix, nearest=nearest)
    narrowing = _narrowing(finding, run.profile.draws)
    return replace(finding, advice=advice, narrowing=narrowing, reproduce="")


def _narrowing(finding: Finding, drawn: int) -> Pins:
    """One draw shows no bias, so a recheck draws again on the boards that failed."""
    draws = min(_DRAWS_TO_REPRODUCE * drawn, _MOST_DRAWS)
    pins: Pins = {"suite": ("draws",), "symbols": finding.input["symbolCount"], "draws": draws}
    if finding.cause == "uniform-overall":
        return pins
    return pins | {
        "length": finding.input["codeLength"],
        "set": (f"allowRepetition={spell(finding.input['allowRepetition'])}",),
        "draws": _FEWEST_DRAWS if finding.cause == "new-after-restart" else draws,
    }
