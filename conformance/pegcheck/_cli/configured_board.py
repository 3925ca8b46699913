"""The configured board and notation, for the commands and functions that check no saved target."""

from collections.abc import Mapping
from typing import Any

from pegcheck._cli import config_file
from pegcheck._cli.flags import Values

BOARD = ("preset", "length", "symbols", "repeats", "alphabet")
NOTATION = ("code_as", "result")
# An option also sets aside the configured keys that would contradict it.
_OVERRIDES = {
    "preset": (*BOARD, "words"),
    "alphabet": ("symbols", "words"),
    "words": ("alphabet", "symbols", "length"),
    "counts_only": ("result",),
    **dict.fromkeys(("suite", "exhaustive", "fuzz", "cases"), ("words",)),
}


def at_the_top(given: Mapping[str, Any]) -> Values:
    """The options, over those keys. A target of its own may differ from every configured one."""
    return _over(config_file.load(None).shared, given, (*BOARD, *NOTATION))


def of_the_project(given: Mapping[str, Any], keys: tuple[str, ...]) -> Values:
    """The options, over those keys of the target that is named, or the only or default one."""
    options = dict(given)
    settings = config_file.load(options.pop("config", None))
    known = list(settings.targets)
    name = options.pop("target", known if len(known) == 1 else ["default"])[-1]
    settings.require(given.get("target", ()))
    configured = settings.shared | settings.targets.get(name, {})
    if configured.get("play") and "preset" not in configured:  # A game has one board.
        configured = {"length": 4, "alphabet": f"1..{configured.get('symbols', 6)}"} | configured
    if "words" in configured:
        configured["words"] = str(settings.folder / configured["words"])
    return _over(configured, options, keys)


def for_explain(given: Values) -> Values:
    """It goes by the length of what was typed, and has one board where `run` may have many."""
    keys = ("preset", "symbols", "repeats", "alphabet", "words", *["result"] * ("got" in given))
    options = of_the_project(given, keys)
    if isinstance(symbols := options.pop("symbols", None), int) or str(symbols).isdecimal():
        options["symbols"] = int(symbols)
    if options.get("repeats") == "guess":  # Its flag is about the secret.
        options["repeats"] = "none"
    return options


def _over(configured: Values, given: Mapping[str, Any], keys: tuple[str, ...]) -> Values:
    if configured.get("contract", "feedback") != given.get("contract", "feedback"):
        return dict(given)
    aside = {key for name, others in _OVERRIDES.items() if given.get(name) for key in others}
    return {key: configured[key] for key in keys if key in configured.keys() - aside} | dict(given)
