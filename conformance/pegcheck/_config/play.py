"""The options of `play`, parsed once."""

import os
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import MISSING, dataclass, fields
from typing import Any, TypedDict, cast, get_args

from msgspec import Struct

from pegcheck._config.options import OneOrMore, check_types, names
from pegcheck._config.page import PageConfig, PageOptions, page_game
from pegcheck._config.presets import Preset, preset_of, with_preset
from pegcheck._core.errors import UsageError, flag, unknown
from pegcheck._core.profile import Repeats
from pegcheck._core.text import FilePath
from pegcheck._core.transcript import Board
from pegcheck._notation.alphabet import Alphabet, CodeForm, parse_alphabet, parse_code_form
from pegcheck._notation.result import parse_result
from pegcheck_oracle._board import MAX_CODES

DEFAULT_GAMES, MAX_GAMES = 20, 1000
MAX_LENGTH, MAX_SYMBOLS = 10, 100
MAX_STATED_TURNS = 100
# Marks leave few secrets of any alphabet. With longer words, the search for them is too large.
_LONGEST_WORD = 6
SECRET = "{secret}"


class PlayOptions(TypedDict, total=False):
    """The options that every kind of game takes."""

    preset: str
    length: int
    alphabet: str
    symbols: int
    repeats: Repeats
    code_as: str
    reply: str
    response: str
    result: str
    reveal: str
    words: FilePath
    replay: str
    hard_mode: bool
    turns: int
    games: int
    seed: int
    jobs: int


class _AllOptions(PlayOptions, PageOptions, total=False):
    command: Sequence[str]
    menu: OneOrMore
    after: OneOrMore
    start: OneOrMore
    guess: OneOrMore
    header: OneOrMore
    call: FilePath
    interpreter: FilePath
    timeout: float


class ConsoleConfig(Struct, frozen=True):
    words: tuple[str, ...]
    menu: tuple[str, ...]
    after: tuple[str, ...]


class ServerConfig(Struct, frozen=True):
    start: tuple[str, ...]
    guess: tuple[str, ...]
    headers: tuple[str, ...]


class ObjectConfig(Struct, frozen=True):
    file: str
    start: str
    guess: str
    interpreter: str | None


class FunctionConfig(Struct, frozen=True):
    start: Callable[..., Any]


GameKind = ConsoleConfig | ServerConfig | ObjectConfig | FunctionConfig | PageConfig

_NEEDS: dict[str, tuple[type, str]] = {
    "menu": (ConsoleConfig, "a command"),
    "after": (ConsoleConfig, "a command"),
    "header": (ServerConfig, "a server"),
    "interpreter": (ObjectConfig, "--call"),
    **dict.fromkeys(PageOptions.__annotations__, (PageConfig, "--page")),
}


@dataclass(frozen=True)
class PlayConfig:
    stated: Mapping[str, object]  # The options as they were given.
    game: GameKind
    preset: Preset | None
    board: Board
    symbols: tuple[str, ...] | tuple[int, ...]
    alphabet: str  # As `--alphabet` takes it.
    stated_length: bool
    repeats: Repeats
    code_as: CodeForm | None
    words: str | None
    # An option that has a default here is taken as it was given.
    reply: str | None = None
    response: str | None = None
    result: str | None = None
    reveal: str | None = None
    replay: str | None = None
    hard_mode: bool = False
    turns: int | None = None
    games: int | None = None
    seed: int = 0
    jobs: int = 1
    timeout: float = 10.0

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(map(str, self.symbols))

    def with_options(self, options: Mapping[str, object]) -> "PlayConfig":
        start = self.game.start if isinstance(self.game, FunctionConfig) else None
        return play_config({**self.stated, **options}, start)

    @property
    def by_position(self) -> bool:
        """Whether a reply must have a mark for each position."""
        return self.hard_mode or bool(self.preset and self.preset.by_position)


def play_config(given: Mapping[str, object], start: Callable[..., Any] | None = None) -> PlayConfig:
    """`start` is a function of this process that begins a game. Else the options name the game."""
    given = {name: _whole_number(name, value) for name, value in given.items()}
    check_types(given, PlayOptions if start else _AllOptions)
    options = cast(_AllOptions, with_preset(given))
    game = FunctionConfig(start) if start else _game(options)
    for name, (kind, needed) in _NEEDS.items():
        if name in options and not isinstance(game, kind):
            raise UsageError(f"{flag(name)} needs {needed}")
    repeats = options.get("repeats", "both")
    if repeats not in get_args(Repeats):
        raise UsageError(unknown("--repeats value", repeats, get_args(Repeats)))
    _check_count("games", options.get("games", 1), MAX_GAMES)
    _check_count("turns", options.get("turns", 1), MAX_STATED_TURNS)
    alphabet, symbols = _symbols(options)
    code_as = parse_code_form(options["code_as"]) if "code_as" in options else None
    if code_as and (problem := Alphabet(symbols, code_as).problem):
        raise UsageError(problem)
    _check_patterns(options, game)
    plain = {field.name for field in fields(PlayConfig) if field.default is not MISSING}
    return PlayConfig(
        stated=given,
        game=game,
        preset=preset_of(given),
        board=_board(options.get("length", 4), len(symbols), repeats, preset_of(given)),
        symbols=symbols,
        alphabet=alphabet,
        stated_length="length" in options,
        repeats=repeats,
        code_as=code_as,
        words=os.fspath(options["words"]) if "words" in options else None,
        **{name: cast(Any, value) for name, value in options.items() if name in plain},
    )


def _check_count(name: str, count: int, most: int, least: int = 1) -> None:
    if not least <= count <= most:
        raise UsageError(f"{flag(name)} takes a number from {least} to {most}, not {count}")


def _whole_number(name: str, value: object) -> object:
    """`run` takes a range for these, so a configuration file that both read gives them as text."""
    if name not in ("length", "symbols") or not isinstance(value, str):
        return value
    if not re.fullmatch(r"\s*[0-9]{1,9}\s*", value):
        raise UsageError(f"a game has one board, so {flag(name)} takes one number, not {value!r}")
    return int(value)


def _game(options: _AllOptions) -> GameKind:
    start, guess = names(options.get("start", ())), names(options.get("guess", ()))
    if "page" in options and not (options.get("command") or start or guess or "call" in options):
        return page_game(options)
    if options.get("command") and not (start or guess or "call" in options or "page" in options):
        menu, after = names(options.get("menu", ())), names(options.get("after", ()))
        return ConsoleConfig(tuple(options["command"]), menu, after)
    if options.get("command") or "page" in options or not (start and guess):
        raise UsageError(
            "name one game: -- COMMAND..., or --page FOLDER, or --start REQUEST --guess REQUEST,"
            " or --call FILE --start STATEMENTS --guess EXPRESSION"
        )
    if "call" not in options:
        return ServerConfig(start, guess, names(options.get("header", ())))
    interpreter = os.fspath(options.get("interpreter", "")) or None
    return ObjectConfig(os.fspath(options["call"]), "\n".join(start), "\n".join(guess), interpreter)


def _symbols(options: _AllOptions) -> tuple[str, tuple[str, ...] | tuple[int, ...]]:
    count = options.get("symbols")
    _check_count("symbols", options.get("symbols", 2), MAX_SYMBOLS, least=2)
    text = options.get("alphabet", f"1..{count or 6}")
    symbols: list[Any] = list(parse_alphabet(text))
    if count is not None and count > len(symbols):
        raise UsageError(f"the alphabet has {len(symbols)} symbols, too few for --symbols")
    symbols = symbols[:count]
    if not 2 <= len(symbols) <= MAX_SYMBOLS:
        raise UsageError(f"a game has from 2 to {MAX_SYMBOLS} symbols, not {len(symbols)}")
    # The faults about zero take it to be the first symbol.
    return text, tuple(sorted(symbols, key=lambda symbol: str(symbol) != "0"))


def _board(length: int, symbols: int, repeats: Repeats, preset: Preset | None) -> Board:
    _check_count("length", length, MAX_LENGTH)
    if repeats != "both" and symbols < length:
        raise UsageError("without repeats there must be at least as many symbols as positions")
    board = Board(length, symbols, repeats in ("both", "secret"))
    is_narrowed = preset and preset.by_position and length <= _LONGEST_WORD
    if board.size > MAX_CODES and not is_narrowed:
        raise UsageError(
            f"{length} pegs of {symbols} symbols make {board.size:,} codes, and a game can have"
            f" at most {MAX_CODES:,}"
        )
    return board


def _check_patterns(options: _AllOptions, game: GameKind) -> None:
    if "result" in options:
        parse_result(options["result"])
    patterns = {"reply": options.get("reply")}
    if isinstance(game, ConsoleConfig):
        patterns["reveal"] = options.get("reveal")
    for name, pattern in patterns.items():
        try:
            re.compile(pattern or "")
        except (re.error, RecursionError, OverflowError) as problem:
            raise UsageError(f"{flag(name)} is not a regular expression: {problem}") from None
