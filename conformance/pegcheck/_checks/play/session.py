"""Plays games until the verdict is certain, or there have been enough of them."""

import time
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from dataclasses import replace

from pegcheck._checks.play.choice import Choice, Chooser, ListReaders
from pegcheck._checks.play.codes import Reveal
from pegcheck._checks.play.evidence import Evidence
from pegcheck._checks.play.game import (
    MAX_TURNS_TO_REVEAL,
    Aim,
    OpenGame,
    Plan,
    play,
    play_blind,
    play_through,
)
from pegcheck._checks.play.player import Codes
from pegcheck._checks.play.refusals import REPEATS, Kind, special_kinds
from pegcheck._checks.play.rows import GameLog, RowReader
from pegcheck._checks.play.spelling import Learnt
from pegcheck._checks.play.verdict import is_certain
from pegcheck._config.play import DEFAULT_GAMES, PlayConfig
from pegcheck._contracts.shared.rng import Rng
from pegcheck._core.errors import TargetError
from pegcheck._core.observation import Response
from pegcheck._core.progress import Progress, Stop
from pegcheck._core.transcript import Code, Reply, has_repeats
from pegcheck._targets.game import GameTarget

SLOW_SECONDS = 60  # Then a game that is right so far is played no more, unless --games is given.
_FEWEST_GAMES = 5
_BLIND_GAMES, _BLIND_TURNS = 3, (5, 10)
_GAMES_TO_SETTLE_A_READING = 3
_MOST_LOST = 5
_MOST_WAITS, _MOST_IDLE_WAITS = 4, 2
_MOST_DRAWS = 200


class _NoReplies:
    """The reader for a replayed game that broke before its first reply."""

    flags, named = (), False

    def read(self, response: Response) -> None:
        return None

    def write(self, reply: Reply) -> str:
        return ""


class Session:
    def __init__(
        self,
        target: GameTarget,
        config: PlayConfig,
        spelling: Learnt,
        list_readers: ListReaders,
        words: Sequence[Code] | None,
        reveal: Reveal,
        stop: Stop,
    ) -> None:
        self.config, self.spelling, self.words = config, spelling, words
        self.logs: list[GameLog] = []
        self.choice: Choice | None = None
        self.stop = stop
        self.refused_secrets: list[Kind] = []
        self.lost = 0  # Games that a dropped connection cut short.
        self.was_slow = False
        self.sets_secret = target.sets_secret
        self._target, self._reveal = target, reveal
        self._chooser = Chooser(list_readers, config)
        self._waits = self._idle_waits = self._secrets_at_wait = 0

    def run(self, progress: Progress) -> None:
        games, started = self.config.games or DEFAULT_GAMES, time.monotonic()
        progress.begin("games", games)
        while self.choice is None and len(self.logs) < min(games, _BLIND_GAMES):
            self._learn_from_a_game()
        while self.choice and len(self.logs) < games and not is_certain(self.choice, self.config):
            progress.done = len(self.logs)
            if self.stop.requested:
                break
            if self._is_too_slow(time.monotonic() - started):
                self.was_slow = True
                self.choice = self._chooser.choose(self.logs) or self.choice
                break
            self._wait_for_a_new_secret(self.choice.best)
            # Judging takes longer as games add up, so it is done after every tenth more.
            step = min(games - len(self.logs), max(self._jobs, len(self.logs) // 10))
            for _ in range(max(1, step // self._jobs)):
                self._play_side_by_side(self.choice.best, min(step, self._jobs))
            self._judge()

    def replay(self, secret: Code, guesses: Sequence[Code]) -> None:
        log = self.play_through(secret, guesses)
        log.is_replay = True
        self.logs.append(log)
        self.choice = self._chooser.choose(self.logs)
        if self.choice is None and any(exchange.failure for exchange in log.exchanges):
            self.choice = Choice(self._chooser.evidence(RowReader(_NoReplies()), self.logs), None)

    def play_through(self, secret: Code, guesses: Sequence[Code]) -> GameLog:
        return play_through(lambda: self._open(secret), guesses)

    def codes(self, plain: bool = False) -> Codes:
        """The codes to guess. Plain ones are of no kind that a right game may refuse."""
        kinds = self.choice.best.refused_kinds if self.choice else []
        if self.config.repeats in ("secret", "none"):
            kinds.append(REPEATS)
        return self._codes([*kinds, *self._special_kinds] if plain else kinds)

    def secrets(self, plain: bool = False) -> Codes:
        """The secrets to set."""
        kinds = [*self.refused_secrets, *(self.choice.best.refused_kinds if self.choice else ())]
        ignored = self.choice and self.choice.best.ignores_repeats_in_secret
        if ignored or not self.config.board.repetition:
            kinds.append(REPEATS)
        return self._codes([*kinds, *self._special_kinds] if plain else kinds)

    def _codes(self, kinds: Sequence[Kind]) -> Codes:
        def allows(code: Code) -> bool:
            return not any(kind.holds(code) for kind in kinds)

        return Codes(self.config.board, allows, self.words)

    @property
    def _special_kinds(self) -> list[Kind]:
        board = self.config.board
        if self.words or board.symbols < board.length:
            return []
        return special_kinds(self.config.names)

    @property
    def _jobs(self) -> int:
        """The first games are played alone, to tell a wrong game from games that get mixed up."""
        return self.config.jobs if len(self.logs) >= _GAMES_TO_SETTLE_A_READING else 1

    def _rng(self, purpose: str, number: int) -> Rng:
        return Rng.seeded(self.config.seed, f"{purpose}/{number}")

    def _learn_from_a_game(self) -> None:
        number = len(self.logs)
        plan = Plan(Aim.WIN_SOON, self.codes(plain=True), self._rng("guesses", number))
        with closing(self._start(number)) as game:
            self.logs.append(game.log)
            for turns in _BLIND_TURNS:
                play_blind(game, plan, turns, self.stop)
                self.choice = self._chooser.choose(self.logs)
                if game.is_over or (self.choice and self.choice.named):
                    break
            if self.choice and not game.is_over:
                play(game, plan, self.choice.best.row_reader, self.stop)
                self._judge()
        self._count_lost([game])

    def _play_side_by_side(self, evidence: Evidence, count: int) -> None:
        numbers = range(len(self.logs), len(self.logs) + count)
        plans = [self._plan(evidence, number) for number in numbers]
        with ExitStack() as stack:
            games = []
            for number, plan in zip(numbers, plans, strict=True):
                games.append(game := stack.enter_context(closing(self._start(number))))
                game.log.side_by_side = count > 1
                self.logs.append(game.log)
                # A server that keeps just one game changes this one's secret at the next start.
                play_blind(game, plan, 1 if count > 1 else 0, self.stop)
            if count == 1:
                play(games[0], plans[0], evidence.row_reader, self.stop)
            else:
                self._play_in_threads(games, plans, evidence)
        self._count_lost(games)

    def _play_in_threads(self, games: list[OpenGame], plans: list[Plan], by: Evidence) -> None:
        with ThreadPoolExecutor(len(games)) as pool:
            try:
                playing = [
                    pool.submit(play, game, plan, by.row_reader, self.stop)
                    for game, plan in zip(games, plans, strict=True)
                ]
                for each in playing:
                    each.result()
            except KeyboardInterrupt:
                self.stop.request()
                raise

    def _plan(self, evidence: Evidence, number: int) -> Plan:
        has_won = any(game.winning_guess for game in evidence.games)
        is_revealed_late = self.config.reveal and not all(log.secret for log in self.logs)
        aim = Aim.WIN_LATE
        if number % 8 == 2 or (number % 2 == 0 and is_revealed_late):
            aim = Aim.LOSE
        elif not has_won and (not evidence.wrong or number % 2):
            aim = Aim.WIN_SOON
        rng = self._rng("guesses", number)
        plan = Plan(aim, self.codes(), rng, evidence.faults, evidence.turn_limit)
        is_unrevealed = self.config.reveal and not any(log.secret for log in self.logs)
        return replace(plan, most_turns=MAX_TURNS_TO_REVEAL) if is_unrevealed else plan

    def _start(self, number: int) -> OpenGame:
        """The first secrets are plain, so that a refusal of another kind can be told apart."""
        rng = self._rng("secret", number)
        while True:
            secret = self._secret(rng, number < _GAMES_TO_SETTLE_A_READING)
            try:
                return self._open(secret)
            except TargetError:
                kinds = (kind for kind in self._special_kinds if secret and kind.holds(secret))
                kind = next(kinds, None)
                if kind is None or any(kind.holds(log.secret) for log in self.logs if log.secret):
                    raise
                self.refused_secrets.append(kind)

    def _open(self, secret: Code | None) -> OpenGame:
        game = OpenGame(self._target, self.spelling, self._reveal, secret)
        try:
            game.look_for_secret(game.log.opening)
        except TargetError:
            game.close()
            raise
        return game

    def _secret(self, rng: Rng, plain: bool) -> Code | None:
        if not self.sets_secret:
            return None
        codes, used = self.secrets(plain), {log.secret for log in self.logs}
        draws = (codes.near(codes.random(rng), rng) for _ in range(_MOST_DRAWS))
        allowed = list(filter(codes.allows, draws))
        if not allowed:
            raise TargetError("no secret can be set: check --repeats, --alphabet and --words")
        # Some faults show only when the secret repeats a symbol, so every other one does.
        repeats = len(self.logs) % 2 == 1
        return max(allowed, key=lambda code: (code not in used, repeats and has_repeats(code)))

    def _judge(self) -> None:
        """Choosing among all readings is slow, so the chosen one is kept while that is safe."""
        assert self.choice is not None
        best, count = self._chooser.evidence(self.choice.best.row_reader, self.logs), len(self.logs)
        kept = replace(self.choice, best=best, judged=best)
        is_last = count >= (self.config.games or DEFAULT_GAMES) or is_certain(kept, self.config)
        if best.is_complete:
            can_keep = best.reader.named or count >= _GAMES_TO_SETTLE_A_READING
            can_keep &= not (is_last and self.choice.named > 1)
        else:
            can_keep = best.reader.named and count.bit_count() > 1 and not is_last
        if can_keep and self.choice.judged is self.choice.best:
            self.choice = kept
        else:
            self.choice = self._chooser.choose(self.logs) or Choice(best, None)

    def _count_lost(self, games: Sequence[OpenGame]) -> None:
        self.lost += sum(game.is_lost for game in games)
        if self.lost >= _MOST_LOST and 2 * self.lost > len(self.logs):
            raise TargetError(f"it dropped the connection in {self.lost} of {len(self.logs)} games")

    def _is_too_slow(self, seconds: float) -> bool:
        if self.config.games or seconds < SLOW_SECONDS or len(self.logs) < _FEWEST_GAMES:
            return False
        return bool(self.choice and any(game.winning_guess for game in self.choice.best.games))

    def _wait_for_a_new_secret(self, evidence: Evidence) -> None:
        """Many games draw their secret from the clock's second, and some have only one."""
        secrets = [game.secret for game in evidence.games if game.secret]
        if self.sets_secret or len(secrets) < 2 or secrets[-1] != secrets[-2]:
            return
        most = max(_MOST_WAITS, (self.config.games or 0) // 5)
        if self._waits and len(set(secrets)) == self._secrets_at_wait:
            self._idle_waits += 1
        if self._waits < most and self._idle_waits < _MOST_IDLE_WAITS:
            self._waits, self._secrets_at_wait = self._waits + 1, len(set(secrets))
            time.sleep(1.01 - time.time() % 1)
