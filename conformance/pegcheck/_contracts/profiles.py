"""A profile in words."""

import json

from pegcheck._contracts.base import Contract
from pegcheck._core.profile import Profile
from pegcheck._core.text import show_span

REPEATS = {
    "both": "",
    "guess": "repeats in the guess only",
    "secret": "repeats in the secret only",
    "none": "no repeats",
}


def spell(value: object) -> str:
    return value if isinstance(value, str) else json.dumps(value)


def describe(contract: Contract, profile: Profile) -> str:
    """Such as "length 4, 6 symbols, counts only"; empty for the whole contract."""
    whole, symbols = Profile(contract.length, contract.symbols), show_span(profile.symbols)
    words = {
        "length": f"length {show_span(profile.length)}",
        "symbols": "1 symbol" if symbols == "1" else f"{symbols} symbols",
        "repeats": REPEATS[profile.repeats],
        "counts_only": "counts only",
        "validation": "no validation",
        "strict_json": "strict JSON",
        "knuth_ties": "Knuth's ties",
        "max_guesses": f"at most {profile.max_guesses} guesses",
        "draws": f"{profile.draws:,} draws a board",
    }
    changed = (words[name] for name in words if getattr(profile, name) != getattr(whole, name))
    return ", ".join([*changed, *(f"{field}={spell(v)}" for field, v in profile.set.items())])
