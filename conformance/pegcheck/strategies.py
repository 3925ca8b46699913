"""Hypothesis strategies for the inputs of pegcheck's contracts.

Both take `contract` and the profile options of `pegcheck.check`, such as `length=4`.
"""

from typing import Any, Unpack

from hypothesis.strategies import SearchStrategy

from pegcheck._cases import fuzzing
from pegcheck._config.config import parse_options
from pegcheck._config.options import ProfileOptions

__all__ = ["invalid_inputs", "valid_inputs"]


def valid_inputs(**options: Unpack[ProfileOptions]) -> SearchStrategy[dict[str, Any]]:
    """Valid input documents inside the profile."""
    config = parse_options(options, ProfileOptions)
    return fuzzing.valid(config.contract, config.profile)


def invalid_inputs(**options: Unpack[ProfileOptions]) -> SearchStrategy[Any]:
    """Documents that must be rejected, each a valid input of the profile with one defect."""
    config = parse_options(options, ProfileOptions)
    return fuzzing.invalid(config.contract, config.profile)
