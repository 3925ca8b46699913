"""Playing a game from Python."""

from collections.abc import Callable
from typing import Any, Unpack

from pegcheck._config.play import PlayOptions, play_config
from pegcheck._core.errors import UsageError
from pegcheck._core.progress import Progress, Stop
from pegcheck._core.run import Run

StartGame = Callable[..., Callable[[Any], Any]]


def play(start: StartGame, **options: Unpack[PlayOptions]) -> Run:
    """Check a game by playing it, and return the run.

    `start()` begins a game and returns a function from a guess to its reply. If it takes an
    argument, as in `start(secret)`, pegcheck chooses the secret. The options are the flags of
    `pegcheck play`, with `_` for `-`. A wrong option raises `UsageError`; a game that cannot be
    played gives a run whose verdict is `"error"`.
    """
    from pegcheck._checks.play import Play
    from pegcheck._cli.configured_board import at_the_top

    if not callable(start):
        raise UsageError(f"play takes a function that begins a game, not {start!r}")
    run = Play(play_config(at_the_top(options), start)).run(Progress(), Stop())
    if run.interrupted:
        raise KeyboardInterrupt
    return run


def assert_plays(start: StartGame, **options: Unpack[PlayOptions]) -> None:
    """Like `play`, but raise `AssertionError`, with the diagnosis, unless the run passes."""
    __tracebackhide__ = True  # pytest then points at the caller's line.
    from pegcheck._reports import terminal

    run = play(start, **options)
    if run.verdict != "pass":
        raise AssertionError(terminal.render([run]))
