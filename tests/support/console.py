"""Starts the stand-in console games of tests/data/games."""

import subprocess
import sys
from contextlib import closing

from pegcheck._targets.console import Console
from support import ROOT, need

GAMES = ROOT / "tests" / "data" / "games"


def python_game(**options):
    words = [f"{name.replace('_', '-')}={value}" for name, value in options.items()]
    return [sys.executable, "-ISX", "utf8", str(GAMES / "game.py"), *words]


def node_game(*arguments):
    need("node")
    return ["node", str(GAMES / "game.cjs"), *arguments]


def build_c_game(folder):
    need("cc")
    subprocess.run(["cc", "-pthread", "-o", folder / "game", GAMES / "game.c"], check=True)
    return str(folder / "game")


def responses(command, guesses, secret=None, **settings):
    """What one game shows first, and in return for each guess until it is over."""
    with closing(Console(command, **settings)) as console, closing(console.start(secret)) as game:
        shown = []
        for guess in guesses:
            shown.append(game.guess(guess))
            if shown[-1].over:
                break
        return game.opening, shown
