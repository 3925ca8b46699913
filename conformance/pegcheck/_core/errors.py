"""Why a check could not be made."""

from collections.abc import Sequence


class UsageError(ValueError):
    """An option or a file is wrong; the message says which, and how."""


class TargetError(Exception):
    """The target never started, never answered, or is set up wrongly."""


def flag(name: str) -> str:
    return "--" + name.replace("_", "-")


def unknown(noun: str, name: str, choices: Sequence[str]) -> str:
    """A message that offers the nearest right name."""
    from difflib import get_close_matches

    nearest = get_close_matches(name.lower(), choices, 1, 0.5)
    advice = f"did you mean {nearest[0]!r}?" if nearest else f"choose from {', '.join(choices)}"
    return f"there is no {noun} {name!r}; {advice}"
