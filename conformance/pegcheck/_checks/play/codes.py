"""Codes that the user or the game writes: `--replay` and `--reveal`."""

import re
from collections.abc import Callable
from functools import cache

from pegcheck._config.page import PageConfig
from pegcheck._config.play import ConsoleConfig, PlayConfig
from pegcheck._core.errors import TargetError, UsageError
from pegcheck._core.observation import Response
from pegcheck._core.text import clip
from pegcheck._core.transcript import Code
from pegcheck._notation.expressions import compiled
from pegcheck._notation.reading import part_of
from pegcheck._notation.screen_text import ScreenText

_SEPARATORS = re.compile(r"""[\s,;/|'"\[\]()-]*""")

Reveal = Callable[[Response], Code | None]


def read_symbols(text: str, names: tuple[str, ...]) -> Code | None:
    """The symbols of a text that holds nothing else but separators."""
    pattern, numbers = _pattern(names)
    if not _SEPARATORS.fullmatch(pattern.sub("", text)):
        return None
    found = [numbers.get(name, numbers.get(name.lower())) for name in pattern.findall(text)]
    return tuple(symbol for symbol in found if symbol is not None) if None not in found else None


@cache
def _pattern(names: tuple[str, ...]) -> tuple[re.Pattern[str], dict[str, int]]:
    """Case is ignored unless it tells two symbols apart."""
    ignores_case = len({name.lower() for name in names}) == len(names)
    choices = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
    numbers = {name.lower() if ignores_case else name: n for n, name in enumerate(names)}
    return re.compile(choices, re.IGNORECASE if ignores_case else 0), numbers


def read_replay(config: PlayConfig) -> list[Code] | None:
    """The secret, and then the guesses."""
    if config.replay is None:
        return None
    symbols, length = read_symbols(config.replay, config.names), config.board.length
    if not symbols or len(symbols) % length or len(symbols) < 2 * length:
        raise UsageError(
            f"--replay takes a secret and then guesses, each {_a_code(config)},"
            f" not {config.replay!r}"
        )
    return [symbols[start : start + length] for start in range(0, len(symbols), length)]


def revealer(config: PlayConfig) -> Reveal:
    """A function that gives the secret which a response shows, if it shows one."""
    expression = config.reveal
    if expression is None:
        return lambda response: None
    if isinstance(config.game, PageConfig):
        return lambda response: _secret(response.revealed, config) if response.revealed else None
    is_pattern = isinstance(config.game, ConsoleConfig)
    if not is_pattern:
        compiled("reveal", expression)

    def reveal(response: Response) -> Code | None:
        value = response.value.text if isinstance(response.value, ScreenText) else response.value
        if is_pattern:
            match = re.search(expression, str(value), re.MULTILINE)
            found = match and next(filter(None, match.groups()), match[0])
        else:
            found = part_of(expression, value)
        return _secret(found, config) if found else None

    return reveal


def _secret(found: object, config: PlayConfig) -> Code | None:
    text = " ".join(map(str, found)) if isinstance(found, list) else str(found)
    if isinstance(found, int):
        text = text.zfill(config.board.length)
    code = read_symbols(text.strip(".!: "), config.names)
    if code is None and not any(map(str.isalnum, text)):
        return None  # The secret is still covered, as in ****.
    if code is None or len(code) != config.board.length:
        raise TargetError(
            f"--reveal found {clip(text, 60)!r}, which is not {_a_code(config)}; check --reveal,"
            " --length and --alphabet"
        )
    return code


def _a_code(config: PlayConfig) -> str:
    return f"a code of {config.board.length} symbols from {config.alphabet}"
