"""Plays games until the verdict is certain, or there have been enough of them."""

import time
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from dataclasses import replace

from pegcheck._checks.play.choice import ReaderChoice, ReaderChooser
from pegcheck._checks.play.dealer import Dealer
from pegcheck._checks.play.endings import kept_secrets
from pegcheck._checks.play.enough import is_certain, is_open
from pegcheck._checks.play.evidence import Evidence
from pegcheck._checks.play.game import Aim, GamePlan, OpenGame, play, play_blind
from pegcheck._checks.play.log import GameLog
from pegcheck._checks.play.planning import Planner
from pegcheck._checks.play.setup import Setup
from pegcheck._checks.play.spelling import Spelling
from pegcheck._config.play import DEFAULT_GAMES
from pegcheck._contracts.shared.rng import Rng
from pegcheck._core.errors import TargetError
from pegcheck._core.progress import Progress, Stop
from pegcheck._core.transcript import Code
from pegcheck._targets.game import GameTarget

SLOW_SECONDS = 60  # Then play stops as soon as nothing is left open, unless --games is given.
_FEWEST_GAMES = 6  # They hold a lost game, and one that is won in its last turn.
_BLIND_GAMES, _BLIND_TURNS = 3, (5, 10)
_GAMES_TO_SETTLE_A_READING = 3
_MOST_LOST = 5


class Series:
    def __init__(self, setup: Setup, target: GameTarget, spelling: Spelling, stop: Stop) -> None:
        self.config, self.stop = setup.config, stop
        self.planner = Planner(setup.config, setup.vocabulary)
        self.dealer = Dealer(target, setup.config, spelling, self.planner)
        self.logs: list[GameLog] = []
        self.choice: ReaderChoice | None = None
        self.dropped = 0  # Games that a dropped connection cut short.
        self.was_slow = False
        self._chooser = ReaderChooser(setup.readers, setup.config, setup.vocabulary)

    def run(self, progress: Progress) -> None:
        games, started = self.config.games or DEFAULT_GAMES, time.monotonic()
        progress.begin("games", games)
        while self.choice is None and len(self.logs) < games and self._may_learn_more():
            self._learn_from_a_game()
        while self.choice and not self.stop.requested:
            progress.done = min(len(self.logs), games)
            self.was_slow = time.monotonic() - started > SLOW_SECONDS and len(self.logs) < games
            if self._is_enough(self.choice):
                if self.choice.is_final:
                    break
                self._choose()
                continue
            # Judging takes longer as games add up, so it is done after every tenth more.
            step = max(1, min(games - len(self.logs), max(self._jobs, len(self.logs) // 10)))
            for _ in range(max(1, step // self._jobs)):
                self._play_side_by_side(self.choice.evidence, min(step, self._jobs))
            self._judge()
        if self.choice and self.choice.evidence.exchanges < self._exchanges:
            self._judge()

    def replay(self, secret: Code, guesses: Sequence[Code]) -> None:
        log = self.dealer.play_through(secret, guesses)
        log.is_replay = True
        self.logs.append(log)
        self._choose()

    def _may_learn_more(self) -> bool:
        """A game in hard mode gives few replies to guesses that are made blindly."""
        most = _BLIND_GAMES * (2 if self.config.by_position else 1)
        return len(self.logs) < most

    def _is_enough(self, choice: ReaderChoice) -> bool:
        played = len(self.logs)
        if is_certain(choice) or played >= (self.config.games or 2 * DEFAULT_GAMES):
            return True
        is_costly = self.was_slow or self.dealer.is_seeded
        if self.config.games or played < (_FEWEST_GAMES if is_costly else DEFAULT_GAMES):
            return False
        wrong = choice.evidence.wrong
        is_untold = self.dealer.is_seeded and wrong and not any(g.log.secret for g in wrong)
        return not (is_open(choice, self.planner) or (is_untold and played < DEFAULT_GAMES))

    @property
    def _exchanges(self) -> int:
        return sum(len(log.exchanges) for log in self.logs)

    @property
    def _jobs(self) -> int:
        """The first games are played alone, to tell a wrong game from games that get mixed up."""
        return self.config.jobs if len(self.logs) >= _GAMES_TO_SETTLE_A_READING else 1

    def _rng(self, number: int) -> Rng:
        return Rng.seeded(self.config.seed, f"guesses/{number}")

    def _learn_from_a_game(self) -> None:
        plan = self.planner.blind_plan(self._rng(len(self.logs)))
        with closing(self.dealer.start(self.logs, None)) as game:
            self.logs.append(game.log)
            for turns in _BLIND_TURNS:
                play_blind(game, plan, min(turns, plan.most_turns), self.stop)
                self._choose()
                is_named = self.choice and self.choice.evidence.reader.named
                if is_named or game.is_over or len(game.log.exchanges) < turns:
                    break
            if self.choice and not game.is_over:
                play(game, plan, self.choice.evidence.turn_reader, self.stop)
            if self.choice and self.choice.evidence.exchanges < self._exchanges:
                self._judge()
        self._count_dropped([game])

    def _play_side_by_side(self, evidence: Evidence, count: int) -> None:
        if confirmed := self.dealer.prepare(evidence):
            self.logs.append(confirmed)
        with ExitStack() as stack:
            games, plans = [], []
            for number in range(len(self.logs), len(self.logs) + count):
                plans.append(plan := self.planner.plan(evidence, number, self._rng(number)))
                games.append(stack.enter_context(closing(self.dealer.start(self.logs, evidence))))
                games[-1].log.side_by_side = count > 1
                self.logs.append(games[-1].log)
                if count > 1:  # A server with one game changes this one's secret at the next start.
                    play_blind(games[-1], plan, 1, self.stop)
            if count == 1:
                play(games[0], plans[0], evidence.turn_reader, self.stop)
                self._play_again(games[0], plans[0], evidence)
            else:
                self._play_in_threads(games, plans, evidence)
        self._count_dropped(games)

    def _play_again(self, first: OpenGame, plan: GamePlan, evidence: Evidence) -> None:
        """A second round uses all its turns, since the first may have kept some."""
        has_room = len(self.logs) < (self.config.games or 2 * DEFAULT_GAMES)
        if has_room and not evidence.wrong and (game := self.dealer.second_round(first, evidence)):
            self.logs.append(game.log)
            aim = Aim.WIN_LATE if kept_secrets(evidence.games) else Aim.LOSE
            play(game, replace(plan, aim=aim), evidence.turn_reader, self.stop)

    def _play_in_threads(self, games: list[OpenGame], plans: list[GamePlan], by: Evidence) -> None:
        with ThreadPoolExecutor(len(games)) as pool:
            try:
                playing = [
                    pool.submit(play, game, plan, by.turn_reader, self.stop)
                    for game, plan in zip(games, plans, strict=True)
                ]
                for each in playing:
                    each.result()
            except KeyboardInterrupt:
                self.stop.request()
                raise

    def _choose(self) -> None:
        self.choice = self._chooser.choose(self.logs, self.choice)

    def _judge(self) -> None:
        """Choosing among all readings is slow, so the chosen one is kept while that is safe."""
        assert self.choice is not None
        kept, count = self._chooser.keep(self.choice, self.logs), len(self.logs)
        evidence = kept.evidence
        is_complete = evidence.won and not (evidence.wrong or evidence.disputed or evidence.unread)
        if kept.is_chosen and is_complete and not evidence.may_be_echo:
            can_keep = evidence.reader.named or count >= _GAMES_TO_SETTLE_A_READING
        else:  # It is chosen anew each time that the games have doubled.
            can_keep = count.bit_count() > 1
        if can_keep:
            self.choice = kept
        else:
            self._choose()

    def _count_dropped(self, games: Sequence[OpenGame]) -> None:
        self.dropped += sum(game.is_lost for game in games)
        if self.dropped >= _MOST_LOST and 2 * self.dropped > len(self.logs):
            problem = f"it dropped the connection in {self.dropped} of {len(self.logs)} games"
            raise TargetError(problem)
