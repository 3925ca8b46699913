"""Makes the packages that colour text show their colours: a Wordle's marks may be just those."""

from __future__ import annotations

import importlib.machinery
import os
import re
import sys
import types
from contextlib import suppress
from pathlib import Path
from typing import Any

from .streams import RESET, CapturedOutput

_NAMES = ("black", "red", "green", "yellow", "blue", "magenta", "cyan", "white")
_RICH_TAG = re.compile(r"(?<!\\)\[([a-z#/][^\[\]]*)\]")


def _codes(first: int) -> dict[str, str]:
    """By colorama's names. `first` is 30 for the text, and 40 for its background."""
    codes = {name.upper(): first + n for n, name in enumerate(_NAMES)}
    codes.update({f"LIGHT{name}_EX": code + 60 for name, code in codes.items()}, RESET=first + 9)
    return {name: f"\x1b[{code}m" for name, code in codes.items()}


_FORE, _BACK = _codes(30), _codes(40)


def _code(name: str, is_background: bool) -> str:
    """From termcolor's or rich's name, such as `on_light_red`, `grey50` or `#538d4e`."""
    if re.fullmatch("#[0-9a-fA-F]{6}", name):
        channels = ";".join(map(str, bytes.fromhex(name[1:])))
        return f"\x1b[{48 if is_background else 38};2;{channels}m"
    name = re.sub("GR[AE]Y", "BLACK", name.upper()).replace("ORANGE", "YELLOW")
    words = name.rstrip("0123456789").split("_")
    is_light = not {"LIGHT", "DARK", "BRIGHT"}.isdisjoint(words)
    codes = _BACK if is_background else _FORE
    return codes.get(f"LIGHT{words[-1]}_EX" if is_light else words[-1], "")


def _colored(
    text: Any, color: str | None = None, on_color: str | None = None, *_: Any, **__: Any
) -> str:
    return f"{_code(color or '', False)}{_code(on_color or '', True)}{text}{RESET}"


def _cprint(text: Any, *colors: Any, end: str = "\n", **options: Any) -> None:
    print(_colored(text, *colors, **options), end=end)


def _rich_print(*items: Any, sep: str = " ", end: str = "\n", style: str = "", **_: Any) -> None:
    """Knows rich's markup, as in `[bold white on green]a[/]`."""
    styles, parts = [style or ""], _RICH_TAG.split(sep.join(map(str, items)))
    for index, part in enumerate(parts):
        if index % 2:
            styles = styles[:-1] if part.startswith("/") else [*styles, part]
        elif part:
            words = re.findall(r"(\bon )?(\S+)", " ".join(styles))
            codes = "".join(_code(name, bool(on)) for on, name in words)
            print(f"{codes}{part}{RESET}" if codes else part, end="")
    print(end=end)


class _RichConsole:
    print = staticmethod(_rich_print)

    def __init__(self, **_: Any) -> None:
        self.input = lambda *_, **__: input()
        self.clear = self.rule = lambda *_, **__: None


def _init_colorama(autoreset: bool = False, *_: Any, **__: Any) -> None:
    CapturedOutput.resets_colors = autoreset


_PACKAGES: dict[str, dict[str, Any]] = {
    "termcolor": {"colored": _colored, "cprint": _cprint},
    "colorama": {
        "Fore": types.SimpleNamespace(**_FORE),
        "Back": types.SimpleNamespace(**_BACK),
        "Style": types.SimpleNamespace(BRIGHT="", DIM="", NORMAL="", RESET_ALL=RESET),
        "init": _init_colorama,
        **dict.fromkeys(("deinit", "just_fix_windows_console"), lambda: None),
    },
    "rich": {"print": _rich_print, "__path__": []},
    "rich.console": {"Console": _RichConsole},
    "rich.prompt": {"Prompt": types.SimpleNamespace(ask=lambda *_, **__: input())},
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


def show_colors(location: str) -> None:
    """Forces the colours of an installed package, and stands in for one that is missing."""
    os.environ.pop("NO_COLOR", None)
    os.environ.update(FORCE_COLOR="1", COLORTERM="truecolor", TERM="xterm-256color")
    finder: Any = _StandIns()
    sys.meta_path.append(finder)
    # The real colorama takes the colours out where there is no terminal.
    colorama: Any = __import__("colorama")
    colorama.init = _init_colorama
    with suppress(OSError):  # It may be called in a main function, which is never run.
        source = Path(location).read_bytes().replace(b" ", b"")
        CapturedOutput.resets_colors = b"autoreset=True" in source
