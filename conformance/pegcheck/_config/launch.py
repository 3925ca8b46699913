"""How a target's processes are run."""

import os
import re
from collections.abc import Mapping
from typing import cast

from msgspec import Struct, field

from pegcheck._config.options import LaunchOptions, check_types, names
from pegcheck._core.errors import UsageError


class LaunchConfig(Struct, frozen=True):
    in_scratch: bool = False
    offline: bool = False
    withholds: bool = False  # Whether it gets only a short list of pegcheck's own variables.
    variables: Mapping[str, str] = field(default_factory=dict)


def launch_config(
    given: Mapping[str, object], wants_scratch: bool, is_found: bool, withholds: bool
) -> LaunchConfig:
    """`is_found` says that pegcheck, and not the user, chooses the code to call."""
    check_types(given, LaunchOptions)
    in_scratch = wants_scratch and not given.get("in_place")
    return LaunchConfig(in_scratch, in_scratch and is_found, withholds, _variables(given))


def names_a_secret(variable: str) -> bool:
    return bool(re.search("TOKEN|SECRET|PASS|KEY|CRED|AUTH|COOKIE|PRIVATE", variable.upper()))


def _variables(given: Mapping[str, object]) -> dict[str, str]:
    """A name alone passes pegcheck's own value, if it has one."""
    stated = cast(LaunchOptions, given).get("env", ())
    if isinstance(stated, Mapping):
        stated = [f"{name}={value}" for name, value in stated.items()]
    variables = {}
    for text in names(stated):
        name, has_value, value = text.partition("=")
        if not name or "\0" in text or any(map(str.isspace, name)):
            raise UsageError(f"--env takes NAME or NAME=VALUE, and {name!r} is no name")
        if has_value or name in os.environ:
            variables[name] = value if has_value else os.environ[name]
    return variables
