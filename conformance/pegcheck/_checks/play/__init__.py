"""Checks a game by playing it, from the configuration to the `Run`."""

import time
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from typing import Any

import msgspec
from msgspec.structs import replace

from pegcheck._checks.play.codes import read_replay, read_words, revealer
from pegcheck._checks.play.session import Session
from pegcheck._checks.play.spelling import learn_spelling
from pegcheck._checks.play.summary import blank_profile, summarise
from pegcheck._checks.play.targets import code_forms, connect, label, secret_forms
from pegcheck._config.play import PlayConfig
from pegcheck._core.errors import TargetError, UsageError
from pegcheck._core.progress import Progress, Stop
from pegcheck._core.run import Played, Run
from pegcheck._core.verdict import blank_run
from pegcheck._learning.game_replies import GameReaders
from pegcheck._targets.game import GameTarget


class Play:
    """Making one checks the options and the files; `run` then meets the game, in `folder`."""

    def __init__(self, config: PlayConfig, name: str | None = None, folder: Path = Path()) -> None:
        self._config, self._folder = config, folder
        self._words, self._replay = read_words(config), read_replay(config)
        self._reveal = revealer(config)
        self._forms = code_forms(config)
        self.blank = blank_run(
            target=label(config),
            contract="feedback",
            profile=blank_profile(config),
            name=name,
            seed=config.seed,
            partial=self._replay is not None,
            played=Played(games=0, secrets=0, replies=0),
        )

    def run(self, progress: Progress, stop: Stop) -> Run:
        started = time.monotonic()
        try:
            with closing(connect(self._config, self._folder)) as target:
                run = _redacted(self._run(target, progress, stop), target.redact)
        except TargetError as error:
            run = replace(self.blank, error=str(error))
        except KeyboardInterrupt:
            stop.request()
            run = replace(self.blank, interrupted=True)
        return replace(run, seconds=round(time.monotonic() - started, 2))

    def _run(self, target: GameTarget, progress: Progress, stop: Stop) -> Run:
        blank = self.blank
        if self._replay and not target.sets_secret:
            raise UsageError("--replay needs a game whose secret can be set")
        try:
            session = self._session(target, stop)
        except TargetError as error:
            return replace(blank, error=str(error))
        try:
            if self._replay:
                session.replay(self._replay[0], self._replay[1:])
            else:
                session.run(progress)
        except TargetError as error:
            blank = replace(blank, error=str(error))
        except KeyboardInterrupt:
            stop.request()
        progress.begin("diagnosis")
        return summarise(replace(blank, interrupted=stop.requested), session)

    def _session(self, target: GameTarget, stop: Stop) -> Session:
        config = self._config
        readers = GameReaders(
            config.board.length, config.names, config.reply, config.response, config.result
        )
        spelling = learn_spelling(
            target,
            config.board,
            config.symbols,
            config.code_as,
            self._words,
            forms=self._forms,
            secret_forms=secret_forms(config),
            list_readers=readers.for_spelling,
        )
        return Session(target, config, spelling, readers, self._words, self._reveal, stop)


def _redacted(run: Run, redact: Callable[[str], str]) -> Run:
    """What the game said may hold a header's value or a cookie."""

    def cleaned(value: Any) -> Any:
        if isinstance(value, msgspec.Struct):
            return replace(
                value,
                **{n: cleaned(getattr(value, n)) for n in _TEXTS & {*value.__struct_fields__}},
            )
        if isinstance(value, tuple):
            return tuple(map(cleaned, value))
        return redact(value) if isinstance(value, str) else value

    result: Run = cleaned(run)
    return result


_TEXTS = {
    *("target", "error", "notes", "findings", "detail", "reproduce"),
    *("shown", "turns", "screen", "reply", "text"),
}
