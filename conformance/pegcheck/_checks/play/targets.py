"""From the kind of game that the user named to the code that plays it."""

import os
import shlex
import shutil
from collections.abc import Sequence
from pathlib import Path

from pegcheck._config.page import PageConfig
from pegcheck._config.play import (
    ConsoleConfig,
    FunctionConfig,
    ObjectConfig,
    PlayConfig,
    ServerConfig,
)
from pegcheck._notation.alphabet import CodeForm
from pegcheck._targets.game import GameTarget
from pegcheck._targets.launching.launcher import Launcher
from pegcheck._targets.server.request import Template

_VALUE_FORMS: tuple[CodeForm, ...] = ("list", "string", "spaces", "commas")
_TEXT_FORMS: tuple[CodeForm, ...] = ("string", "commas", "spaces", "list")


def connect(config: PlayConfig, launcher: Launcher) -> GameTarget:
    match config.game:
        case ConsoleConfig(words, menu, after):
            from pegcheck._targets.console import Console

            return Console(words, menu, after, config.timeout, launcher)
        case ServerConfig(start, guess, headers):
            from pegcheck._targets.server.game import Server

            return Server(start, guess, headers, config.timeout)
        case ObjectConfig(file, start, guess, interpreter):
            from pegcheck._languages.calling.object_game import ObjectGames
            from pegcheck._languages.language import CallEntry

            return ObjectGames(CallEntry(file, guess, start), interpreter, config.timeout, launcher)
        case FunctionConfig(start):
            from pegcheck._languages.calling.function_game import FunctionGames

            return FunctionGames(start)
        case PageConfig():
            from pegcheck._targets.page import open_page

            return open_page(config.game, launcher, config.timeout)


def label(config: PlayConfig) -> str:
    match config.game:
        case ConsoleConfig(words):
            return shlex.join(words)
        case ServerConfig(start):
            return Template.parse(start[0], "--start").address
        case ObjectConfig(file, _, guess):
            return f"{file}:{guess}"
        case FunctionConfig(start):
            return getattr(start, "__qualname__", type(start).__name__)
        case PageConfig():
            return config.game.label


def own_files(config: PlayConfig, folder: Path) -> list[Path]:
    """The files of the game that the user has named. An interpreter is none, even by its path."""
    game = config.game
    names = [game.file] if isinstance(game, ObjectConfig) else []
    if isinstance(game, ConsoleConfig):
        names += game.words[1:] if shutil.which(Path(game.words[0]).name) else game.words
    return [folder / name for name in names if os.path.isfile(folder / name)]  # noqa: PTH113


def code_forms(config: PlayConfig) -> tuple[CodeForm, ...]:
    """The ways to write a code that are worth trying, the likeliest first."""
    if isinstance(config.game, ConsoleConfig):
        return ("string", "spaces", "lines", "commas", "list")
    if isinstance(config.game, PageConfig):
        return ("string", "spaces", "commas")
    if isinstance(config.game, ServerConfig):
        return _forms_in(config.game.guess, "--guess", "guess")
    return _VALUE_FORMS


def secret_forms(config: PlayConfig) -> tuple[CodeForm, ...] | None:
    """The ways to write a secret, if its place asks for others than the place of a guess."""
    if not isinstance(config.game, ServerConfig):
        return None
    forms = _forms_in(config.game.start, "--start", "secret")
    return None if forms == code_forms(config) else forms


def _forms_in(requests: Sequence[str], option: str, name: str) -> tuple[CodeForm, ...]:
    takes_json = any(Template.parse(text, option).takes_json(name) for text in requests)
    return _VALUE_FORMS if takes_json else _TEXT_FORMS
