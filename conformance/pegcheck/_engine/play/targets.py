"""From the kind of game that the user named to the code that plays it."""

import shlex
from pathlib import Path

from pegcheck._calibration.spelling import CONSOLE_FORMS
from pegcheck._config.play import ConsoleGame, FunctionGame, ObjectGame, PlayConfig, ServerGame
from pegcheck._games.base import GameTarget
from pegcheck._games.request import Template
from pegcheck._mapping.alphabet import CodeForm

_VALUE_FORMS: tuple[CodeForm, ...] = ("list", "string", "spaces", "commas")
_TEXT_FORMS: tuple[CodeForm, ...] = ("string", "commas", "spaces", "list")


def connect(config: PlayConfig, folder: Path) -> GameTarget:
    match config.game:
        case ConsoleGame(words, menu, after):
            from pegcheck._games.console import Console

            return Console(words, menu, after, config.timeout, folder)
        case ServerGame(start, guess, headers):
            from pegcheck._games.server import Server

            return Server(start, guess, headers, config.timeout)
        case ObjectGame(file, start, guess, interpreter):
            from pegcheck._adapters.function import Entry
            from pegcheck._games.objects import ObjectGames

            return ObjectGames(Entry(file, guess, start), interpreter, config.timeout, folder)
        case FunctionGame(start):
            from pegcheck._games.function import FunctionGames

            return FunctionGames(start)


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


def code_forms(config: PlayConfig) -> tuple[CodeForm, ...]:
    """The ways to write a code that are worth trying, the likeliest first."""
    if isinstance(config.game, ConsoleGame):
        return CONSOLE_FORMS
    if isinstance(config.game, ServerGame):
        templates = [Template.parse(text, "--guess") for text in config.game.guess]
        return _VALUE_FORMS if any(each.takes_json("guess") for each in templates) else _TEXT_FORMS
    return _VALUE_FORMS
