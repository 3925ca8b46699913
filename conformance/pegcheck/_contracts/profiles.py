"""A profile in words, and as the flags that state it."""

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


def departures(contract: Contract, profile: Profile) -> list[tuple[str, list[str]]]:
    """Each way that the profile differs from the whole contract: in words, and as flags."""
    whole = Profile(contract.length, contract.symbols)
    length, symbols = show_span(profile.length), show_span(profile.symbols)
    guesses, draws = profile.max_guesses, profile.draws
    options = {
        "length": (f"length {length}", ["--length", length]),
        "symbols": ("1 symbol" if symbols == "1" else f"{symbols} symbols", ["--symbols", symbols]),
        "repeats": (REPEATS[profile.repeats], ["--repeats", profile.repeats]),
        "counts_only": ("counts only", ["--counts-only"]),
        "validation": ("no validation", ["--no-validation"]),
        "strict_json": ("strict JSON", ["--strict-json"]),
        "knuth_ties": ("Knuth's ties", ["--knuth-ties"]),
        "max_guesses": (f"at most {guesses} guesses", ["--max-guesses", str(guesses)]),
        "draws": (f"{draws:,} draws a board", ["--draws", str(draws)]),
    }
    pins = (f"{field}={spell(value)}" for field, value in profile.set.items())
    changed = [v for name, v in options.items() if getattr(profile, name) != getattr(whole, name)]
    return changed + [(pin, ["--set", pin]) for pin in pins]


def describe(contract: Contract, profile: Profile) -> str:
    """Such as "length 4, 6 symbols, counts only"; empty for the whole contract."""
    return ", ".join(words for words, _ in departures(contract, profile))
