"""Checks a game by playing it, from the configuration to the `Run`.

1. Meet the game: `targets` starts it, `setup` finds its board and its words (`codes`), and
   `spelling` how a guess is typed.
2. Play: `series` has the `dealer` start each game, and a `player` make the `guesses`, from the
   `pools` of codes that the game takes. The `log` keeps what came back.
3. Read, after each game: under one reader, the logs become `turns`, `games` and `refusals`, which
   together are the `evidence`. `choice` picks the reader.
4. Judge: `entries` gives each turn its entry, or one of the `breaches`, and asks `wins`, `ends`
   and `second_rounds` about a last turn. `doubts` says what stands in the way of blame, or of
   a pass.
5. Decide: `summary` fills the ledger, and adds the `findings`.
"""

import time
from contextlib import closing
from functools import partial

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
from pegcheck._core.text import with_texts
from pegcheck._core.verdict import blank_run
from pegcheck._targets.game import GameTarget, SeededTarget
from pegcheck._targets.launching.launcher import Launcher

# These members of a run quote the game, which may have shown a header's value or a cookie.
_QUOTING = ("target", "error", "notes", "findings", "ledger")


class Play:
    """Making one checks the options and the files; `run` then meets the game."""

    def __init__(
        self, config: PlayConfig, name: str | None = None, launcher: Launcher | None = None
    ) -> None:
        self._config, self._launcher = config, launcher or Launcher()
        self._setup = stated_setup(config)
        revealer(config)
        code_forms(config)
        if not isinstance(config.game, PageConfig):  # A page has yet to tell its board.
            read_replay(self._setup.config)
        self.blank = blank_run(
            target=label(config),
            contract="feedback",
            profile=blank_profile(config),
            name=name,
            seed=config.seed,
            partial=config.replay is not None,
            played=Played(games=0, secrets=0, replies=0),
        )

    def run(self, progress: Progress, stop: Stop) -> Run:
        started = time.monotonic()
        try:
            with closing(connect(self._config, self._launcher)) as target:
                run = self._run(target, progress, stop)
                quoting = {name: getattr(run, name) for name in _QUOTING}
                run = replace(run, **{n: with_texts(v, target.redact) for n, v in quoting.items()})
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

        play = partial(self._play, progress=progress, stop=stop)
        return play_page(self.blank, self._setup, target, play)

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
            series.run(progress)
        except TargetError as error:
            blank = replace(blank, error=str(error))
        except KeyboardInterrupt:
            stop.request()
        progress.begin("diagnosis")
        return summarise(replace(blank, interrupted=stop.requested), series), series.logs
