"""The reference implementation of pegcheck's contracts."""

from typing import Any

from pegcheck_oracle import _rules
from pegcheck_oracle._feedback import Feedback, feedback
from pegcheck_oracle._transcript import fitting_secrets
from pegcheck_oracle._validation import InvalidInput
from pegcheck_oracle._wordle import ExactLetterMoved, LetterMissing, hard_mode_violation, keyboard

__all__ = [
    "ExactLetterMoved",
    "Feedback",
    "InvalidInput",
    "LetterMissing",
    "answer",
    "feedback",
    "fitting_secrets",
    "hard_mode_violation",
    "keyboard",
    "validate",
]


def validate(contract: str, document: Any) -> None:
    """Raise `InvalidInput`, naming the field and the value, unless `document` is valid."""
    _rules.checked(contract, document)


def answer(contract: str, document: Any) -> dict[str, Any]:
    """Return the output document for an input document, or raise `InvalidInput`."""
    return _rules.rules(contract).answer(_rules.checked(contract, document))
