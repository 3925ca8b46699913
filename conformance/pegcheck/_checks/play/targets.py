"""From the kind of game that the user named to the code that plays it."""

import os
import shlex
from collections.abc import Sequence
from pathlib import Path

from pegcheck._checks.play.spelling import CONSOLE_FORMS
from pegcheck._config.page import PageGame
from pegcheck._config.play import ConsoleGame, FunctionGame, ObjectGame, PlayConfig, ServerGame
from pegcheck._notation.alphabet import CodeForm
from pegcheck._targets.game import GameTarget
from pegcheck._targets.launching.launcher import Launcher
from pegcheck._targets.server.request import Template

_VALUE_FORMS: tuple[CodeForm, ...] = ("list", "string", "spaces", "commas")
_TEXT_FORMS: tuple[CodeForm, ...] = ("string", "commas", "spaces", "list")


def connect(config: PlayConfig, launcher: Launcher) -> GameTarget:
    match config.game:
        case ConsoleGame(words, menu, after):
            from pegcheck._targets.console import Console

            return Console(words, menu, after, config.timeout, launcher)
        case ServerGame(start, guess, headers):
            from pegcheck._targets.server.game import Server

            return Server(start, guess, headers, config.timeout)
        case ObjectGame(file, start, guess, interpreter):
            from pegcheck._languages.calling import Entry
            from pegcheck._languages.calling.object_game import ObjectGames

            return ObjectGames(Entry(file, guess, start), interpreter, config.timeout, launcher)
        case FunctionGame(start):
            from pegcheck._languages.calling.function_game import FunctionGames

            return FunctionGames(start)
        case PageGame():
            from pegcheck._targets.page import open_page

            return open_page(config.game, launcher, config.timeout)


def label(config: PlayConfig) -> str:
    match config.game:
        case ConsoleGame(words):
            return shlex.join(words)
        case ServerGame(start):
            return Template.parse(start[0], "--start").address
        case ObjectGame(file, _, guess):
            return f"{file}:{guess}"
        case FunctionGame(start):
            return getattr(start, "__qualname__", type(start).__name__)
        case PageGame():
            return config.game.label


def own_files(config: PlayConfig, folder: Path) -> list[Path]:
    """The files of the game that the user has named."""
    match config.game:
        case ConsoleGame(words):
            names = list(words)
        case ObjectGame(file):
            names = [file]
        case _:
            return []
    return [folder / name for name in names if os.path.isfile(folder / name)]  # noqa: PTH113


def code_forms(config: PlayConfig) -> tuple[CodeForm, ...]:
    """The ways to write a code that are worth trying, the likeliest first."""
    if isinstance(config.game, ConsoleGame):
        return CONSOLE_FORMS
    if isinstance(config.game, PageGame):
        return ("string", "spaces", "commas")
    if isinstance(config.game, ServerGame):
        return _forms_in(config.game.guess, "--guess", "guess")
    return _VALUE_FORMS


def secret_forms(config: PlayConfig) -> tuple[CodeForm, ...] | None:
    """The ways to write a secret, if its place asks for others than the place of a guess."""
    if not isinstance(config.game, ServerGame):
        return None
    forms = _forms_in(config.game.start, "--start", "secret")
    return None if forms == code_forms(config) else forms


def _forms_in(requests: Sequence[str], option: str, name: str) -> tuple[CodeForm, ...]:
    takes_json = any(Template.parse(text, option).takes_json(name) for text in requests)
    return _VALUE_FORMS if takes_json else _TEXT_FORMS
