"""The flags that pin what was learnt, and the command that replays a game."""

import shlex
from collections.abc import Sequence

from pegcheck._checks.play.evidence import Evidence
from pegcheck._checks.play.session import Session
from pegcheck._config.play import ConsoleGame, FunctionGame, ObjectGame, ServerGame
from pegcheck._core.transcript import Code, spelled


def pinned_flags(session: Session, evidence: Evidence) -> list[str]:
    """The flags that the user has not given yet."""
    config, flags = session.config, _learnt_flags(session, evidence)
    given = {
        "--code-as": config.code_as,
        "--reply": config.reply,
        "--response": config.response,
        "--result": config.result,
    }
    pairs = zip(flags[::2], flags[1::2], strict=True)
    return [word for name, value in pairs if given.get(name) != value for word in (name, value)]


def replay_command(session: Session, evidence: Evidence, codes: Sequence[Code]) -> str:
    """`codes` are the secret and the guesses. Headers are left out, since they may be secret."""
    config, board = session.config, session.config.board
    words = [
        "pegcheck",
        "play",
        "--replay",
        " ".join(spelled(code, config.names) for code in codes),
    ]
    words += ["--length", str(board.length), "--alphabet", config.alphabet]
    if config.stated_symbols:
        words += ["--symbols", str(board.symbols)]
    if config.words:
        words += ["--words", config.words]
    words += _learnt_flags(session, evidence)
    match config.game:
        case ConsoleGame(command, menu, after):
            words += [*_each("--menu", menu), *_each("--after", after), "--", *command]
        case ServerGame(start, guess):
            words += [*_each("--start", start), *_each("--guess", guess)]
        case ObjectGame(file, start, guess, interpreter):
            words += ["--interpreter", interpreter] if interpreter else []
            words += ["--call", file, "--start", start, "--guess", guess]
        case FunctionGame():
            return ""
    return shlex.join(words)


def _learnt_flags(session: Session, evidence: Evidence) -> list[str]:
    spelling = session.spelling
    return [
        "--code-as",
        spelling.guess.form,
        *_each("--after", spelling.after),
        *evidence.reader.flags,
    ]


def _each(name: str, values: Sequence[str]) -> list[str]:
    return [word for value in values for word in (name, value)]
