"""pegcheck from Python."""

import os
import re
from collections.abc import Callable, Sequence
from typing import Any, Unpack, cast

from pegcheck._config.options import CaseOptions, Options, check_types
from pegcheck._config.play import PlayOptions, play_config
from pegcheck._config.targets import Task
from pegcheck._core.case import Case
from pegcheck._core.errors import UsageError
from pegcheck._core.progress import Progress, Stop
from pegcheck._core.run import Run
from pegcheck._core.text import FilePath

TargetLike = Callable[..., Any] | Sequence[FilePath] | FilePath
StartGame = Callable[..., Callable[[Any], Any]]


class WrittenCaseOptions(CaseOptions, total=False):
    alphabet: str
    code_as: str
    result: str
    words: FilePath
    config: FilePath


def check(target: TargetLike, **options: Unpack[Options]) -> Run:
    """Check a target and return the run.

    `target` is a function, a command as a list of words, a URL, `"FILE:FUNCTION"`, or a file or
    folder in which to find the scorer. The options are the flags of `pegcheck run`, with `_` for
    `-`. A wrong option raises `UsageError`; a target that cannot be checked gives a run whose
    verdict is `"error"`.
    """
    from pegcheck._cli.configured_board import at_the_top
    from pegcheck._commands.recheck import for_user
    from pegcheck._commands.run import Prepared
    from pegcheck._diagnosis.crashes import located

    options = cast(Options, at_the_top(options))
    found: dict[str, object]
    if callable(target):
        found = {"call": target}
    elif isinstance(target, list | tuple) and target and all(map(_is_word, target)):
        found = {"command": tuple(os.fspath(word) for word in target)}
    elif isinstance(target, os.PathLike) or (isinstance(target, str) and os.path.exists(target)):  # noqa: PTH110
        found = {"call": os.fspath(target)}
    elif isinstance(target, str) and ":" in target:
        found = {"url" if re.match(r"\w\w+://", target) else "call": target}
    else:
        raise UsageError(
            'a target is a function, a list of words such as ["python", "score.py"], a URL,'
            f' "FILE:FUNCTION", a file or a folder, not {target!r}'
        )
    check_types(options, Options)
    task = Task({**found, **options})
    run = _finished(Prepared(task).run(Progress(), Stop()))
    # No command can name a function of this process.
    return located(run, task.folder) if callable(target) else for_user(run, task)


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
    return _finished(Play(play_config(at_the_top(options), start)).run(Progress(), Stop()))


def assert_conforms(target: TargetLike, **options: Unpack[Options]) -> None:
    """Like `check`, but raise `AssertionError`, with the diagnosis, unless the run passes."""
    __tracebackhide__ = True  # pytest then points at the caller's line.
    _require_pass(check(target, **options))


def assert_plays(start: StartGame, **options: Unpack[PlayOptions]) -> None:
    """Like `play`, but raise `AssertionError`, with the diagnosis, unless the run passes."""
    __tracebackhide__ = True
    _require_pass(play(start, **options))


def cases(*, minimal: bool = False, **options: Unpack[WrittenCaseOptions]) -> list[Case]:
    """The cases that `pegcheck generate` would write, for `pytest.mark.parametrize`."""
    from pegcheck._cli.configured_board import BOARD, NOTATION, of_the_project
    from pegcheck._commands.generate import as_cases
    from pegcheck._config.records import parse_generate

    check_types(options, WrittenCaseOptions)
    given = of_the_project(options, (*BOARD, *NOTATION, "words"))
    return as_cases(parse_generate(given | {"minimal": minimal}))


def _finished(run: Run) -> Run:
    if run.interrupted:
        raise KeyboardInterrupt
    return run


def _require_pass(run: Run) -> None:
    __tracebackhide__ = True
    from pegcheck._reports import terminal

    if run.verdict != "pass":
        raise AssertionError(terminal.render([run]))


def _is_word(word: object) -> bool:
    return isinstance(word, str | os.PathLike)
