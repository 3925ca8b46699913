"""Stand-ins for the packages that only colour text. A Wordle's marks may be just those colours."""

from __future__ import annotations

import importlib.machinery
import sys
import types
from typing import Any

_NAMES = ("black", "red", "green", "yellow", "blue", "magenta", "cyan", "white")
_RESET = "\x1b[0m"


def _codes(first: int) -> dict[str, str]:
    """By colorama's names. `first` is 30 for the text, and 40 for its background."""
    codes = {name.upper(): first + n for n, name in enumerate(_NAMES)}
    codes.update({f"LIGHT{name}_EX": code + 60 for name, code in codes.items()}, RESET=first + 9)
    return {name: f"\x1b[{code}m" for name, code in codes.items()}


_FORE, _BACK = _codes(30), _codes(40)


def _code(name: str | None, codes: dict[str, str]) -> str:
    """From termcolor's name for it, such as `on_light_red`."""
    words = (name or "").upper().replace("GREY", "BLACK").split("_")
    is_light = "LIGHT" in words or "DARK" in words
    return codes.get(f"LIGHT{words[-1]}_EX" if is_light else words[-1], "")


def _colored(
    text: Any, color: str | None = None, on_color: str | None = None, *_: Any, **__: Any
) -> str:
    return f"{_code(color, _FORE)}{_code(on_color, _BACK)}{text}{_RESET}"


def _cprint(text: Any, *colors: Any, end: str = "\n", **options: Any) -> None:
    print(_colored(text, *colors, **options), end=end)


_PACKAGES: dict[str, dict[str, Any]] = {
    "termcolor": {"colored": _colored, "cprint": _cprint},
    "colorama": {
        "Fore": types.SimpleNamespace(**_FORE),
        "Back": types.SimpleNamespace(**_BACK),
        "Style": types.SimpleNamespace(BRIGHT="", DIM="", NORMAL="", RESET_ALL=_RESET),
        **dict.fromkeys(("init", "deinit", "just_fix_windows_console"), lambda *_, **__: None),
    },
}


class _StandIns:
    """A finder and a loader for `import`."""

    def find_spec(self, name: str, *_: Any) -> importlib.machinery.ModuleSpec | None:
        loader: Any = self
        return importlib.machinery.ModuleSpec(name, loader) if name in _PACKAGES else None

    def create_module(self, spec: Any) -> None:
        return None

    def exec_module(self, module: types.ModuleType) -> None:
        vars(module).update(_PACKAGES[module.__name__])


def stand_in_where_missing() -> None:
    finder: Any = _StandIns()
    sys.meta_path.append(finder)
