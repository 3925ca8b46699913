"""Checks a game by playing it, from the configuration to the `Run`."""

import time
from collections.abc import Callable
from contextlib import closing
from functools import partial
from typing import Any

import msgspec
from msgspec.structs import replace

from pegcheck._checks.play.codes import read_replay, revealer
from pegcheck._checks.play.log import GameLog
from pegcheck._checks.play.series import Series
from pegcheck._checks.play.setup import Setup, meet, stated_setup
from pegcheck._checks.play.summary import blank_profile, summarise
from pegcheck._checks.play.targets import code_forms, connect, label
from pegcheck._config.page import PageConfig
from pegcheck._config.play import PlayConfig
from pegcheck._core.errors import TargetError, UsageError
from pegcheck._core.progress import Progress, Stop
from pegcheck._core.run import Played, Run
from pegcheck._core.verdict import blank_run
from pegcheck._targets.game import GameTarget, SeededTarget
from pegcheck._targets.launching.launcher import Launcher


class Play:
    """Making one checks the options and the files; `run` then meets the game."""

    def __init__(
        self, config: PlayConfig, name: str | None = None, launcher: Launcher | None = None
    ) -> None:
        self._config, self._launcher = config, launcher or Launcher()
        self._setup = stated_setup(config)
        revealer(config)
        code_forms(config)
        self.blank = blank_run(
            target=label(config),
            contract="feedback",
            profile=blank_profile(config),
            name=name,
            seed=config.seed,
            partial=self._is_replay(),
            played=Played(games=0, secrets=0, replies=0),
        )

    def _is_replay(self) -> bool:
        """The codes are checked now, unless a page has yet to tell its board."""
        if isinstance(self._config.game, PageConfig):
            return self._config.replay is not None
        return read_replay(self._setup.config) is not None

    def run(self, progress: Progress, stop: Stop) -> Run:
        started = time.monotonic()
        try:
            with closing(connect(self._config, self._launcher)) as target:
                run = _redacted(self._run(target, progress, stop), target.redact)
        except TargetError as error:
            run = replace(self.blank, error=str(error))
        except KeyboardInterrupt:
            stop.request()
            run = replace(self.blank, interrupted=True)
        return replace(run, seconds=round(time.monotonic() - started, 2))

    def _run(self, target: GameTarget, progress: Progress, stop: Stop) -> Run:
        if self._config.replay and not (target.sets_secret or isinstance(target, SeededTarget)):
            raise UsageError("--replay needs a game whose secret can be set")
        if not isinstance(self._config.game, PageConfig):
            return self._play(self._setup, target, progress, stop)[0]
        from pegcheck._checks.play.page import play_page

        return play_page(
            self.blank, self._setup, target, partial(self._play, progress=progress, stop=stop)
        )

    def _play(
        self, stated: Setup, target: GameTarget, progress: Progress, stop: Stop
    ) -> tuple[Run, list[GameLog]]:
        try:
            setup, spelling = meet(stated, target, self._launcher.folder)
        except TargetError as error:
            return replace(self.blank, error=str(error)), []
        series = Series(setup, target, spelling, stop)
        profile = blank_profile(setup.config)
        blank = replace(self.blank, profile=profile, learnt=setup.pins, notes=setup.notes)
        try:
            if replay := read_replay(setup.config):
                series.replay(replay[0], replay[1:])
            else:
                series.run(progress)
        except TargetError as error:
            blank = replace(blank, error=str(error))
        except KeyboardInterrupt:
            stop.request()
        progress.begin("diagnosis")
        return summarise(replace(blank, interrupted=stop.requested), series), series.logs


def _redacted(run: Run, redact: Callable[[str], str]) -> Run:
    """What the game said may hold a header's value or a cookie."""

    def cleaned(value: Any) -> Any:
        if isinstance(value, msgspec.Struct):
            return replace(
                value,
                **{n: cleaned(getattr(value, n)) for n in _TEXTS & {*value.__struct_fields__}},
            )
        if isinstance(value, tuple | list):
            return type(value)(map(cleaned, value))
        return redact(value) if isinstance(value, str) else value

    result: Run = cleaned(run)
    return result


_TEXTS = {
    *("target", "error", "notes", "findings", "detail", "reproduce"),
    *("shown", "turns", "screen", "reply", "text"),
    *("ledger", "unknown_reasons", "gaps", "doubt"),
}
