"""Starts games, with the secrets that show most wherever the target lets pegcheck choose."""

import time
from collections.abc import Iterable, Sequence
from contextlib import closing
from itertools import chain, islice

from pegcheck._checks.play.codes import revealer
from pegcheck._checks.play.end_entries import SECOND_ROUNDS
from pegcheck._checks.play.endings import kept_secrets
from pegcheck._checks.play.evidence import Evidence
from pegcheck._checks.play.game import OpenGame
from pegcheck._checks.play.gaps import faults_within_reach
from pegcheck._checks.play.log import GameLog
from pegcheck._checks.play.planning import Planner
from pegcheck._checks.play.read_game import ReadGame
from pegcheck._checks.play.spelling import Spelling
from pegcheck._config.play import PlayConfig
from pegcheck._contracts.shared.rng import Rng
from pegcheck._core.errors import TargetError
from pegcheck._core.transcript import Code, has_repeats
from pegcheck._targets.console.game import ConsoleGame
from pegcheck._targets.game import GameTarget, SeededTarget

_PLAIN_SECRETS = 2  # The first are plain, so that a refusal of another kind can be told apart.
_DRAWN_SECRETS, _COMPARED_SECRETS = 200, 6
_MOST_WAITS, _MOST_IDLE_WAITS = 4, 2
_MOST_GAMES_A_SEED = 3
_SEEDS = 2**31


class Dealer:
    def __init__(
        self, target: GameTarget, config: PlayConfig, spelling: Spelling, planner: Planner
    ) -> None:
        self.spelling = spelling
        self._target, self._config, self._planner = target, config, planner
        self._reveal = revealer(config)
        self.is_seeded = isinstance(target, SeededTarget) and not target.sets_secret
        self._seeds: dict[Code, int] = {}  # Of the secrets that can be had again.
        self._seeds_repeat: bool | None = None
        self._next: tuple[Code | None, int | None] = None, None  # A secret and a seed.
        self._waits = self._idle_waits = self._secrets_at_wait = 0

    def can_set(self, secret: Code) -> bool:
        return self._target.sets_secret or secret in self._seeds

    def seed_of(self, secret: Code) -> int | None:
        return self._seeds.get(secret)

    def prepare(self, evidence: Evidence) -> GameLog | None:
        """Call it before each game. It gives the log of a game that it had to play itself."""
        if self.is_seeded:
            return self._choose_a_seed(evidence)
        if not self._target.sets_secret:
            self._wait_for_a_new_secret(evidence)
        return None

    def start(self, logs: Sequence[GameLog], evidence: Evidence | None) -> OpenGame:
        rng = Rng.seeded(self._config.seed, f"secret/{len(logs)}")
        if not self._target.sets_secret:
            (secret, seed), self._next = self._next, (None, None)
            return self._open(secret, rng.below(_SEEDS) if seed is None else seed)
        while True:
            secret = self._secret(logs, evidence if len(logs) >= _PLAIN_SECRETS else None, rng)
            try:
                return self._open(secret)
            except TargetError:
                kind = next((k for k in self._planner.special_kinds if k.holds(secret)), None)
                if kind is None or any(kind.holds(log.secret) for log in logs if log.secret):
                    raise
                self._planner.refused_secrets.append(kind)

    def second_round(self, first: OpenGame, evidence: Evidence) -> OpenGame | None:
        """A few of the games that offer another round get one."""
        rounds, kept = (
            sum(bool(log.first_round) for log in evidence.logs),
            kept_secrets(evidence.games),
        )
        is_wanted = (len(kept) or rounds) < SECOND_ROUNDS and rounds < 2 * SECOND_ROUNDS
        if first.is_over or not (is_wanted and isinstance(first.game, ConsoleGame)):
            return None
        if kept:
            _wait_for_the_next_second()
        game = first.game.play_again()
        log = game and GameLog(game.opening, first_round=first.log)
        return OpenGame(game, log, self.spelling, self._reveal) if game and log else None

    def play_through(
        self, secret: Code | None, guesses: Sequence[Code], seed: int | None = None
    ) -> GameLog:
        """A new game with just these guesses. Under `--replay`, `--seed` is the game's own."""
        seed = self._seeds.get(secret or (), self._config.seed) if seed is None else seed
        with closing(self._open(secret, seed)) as game:
            for guess in guesses:
                if not game.is_over:
                    game.guess(guess)
        return game.log

    def _open(self, secret: Code | None, seed: int = 0) -> OpenGame:
        target = self._target
        if self.is_seeded and isinstance(target, SeededTarget):
            game = target.start_seeded(seed)
        else:
            game = target.start(self.spelling.secret.spell(list(secret)) if secret else None)
        log = GameLog(game.opening, secret, secret_was_chosen=secret is not None)
        log.seed = seed if self.is_seeded else None
        opened = OpenGame(game, log, self.spelling, self._reveal)
        try:
            opened.look_for_secret(log.opening)
        except TargetError:
            game.close()
            raise
        return opened

    def _secret(self, logs: Sequence[GameLog], evidence: Evidence | None, rng: Rng) -> Code:
        codes, used = self._planner.secrets(evidence), {log.secret for log in logs}
        draws: Iterable[Code] = (codes.near(codes.random(rng), rng) for _ in range(_DRAWN_SECRETS))
        if codes.words and evidence and not evidence.has_anagram and len(logs) % 2:
            # Few words have one, and a careless test takes it for a win.
            draws = chain(rng.distinct(anagrams := codes.words_with_anagrams, len(anagrams)), draws)
        allowed = list(islice(filter(codes.allows, draws), _COMPARED_SECRETS))
        if not allowed:
            raise TargetError("no secret can be set: check --repeats, --alphabet and --words")

        def merit(code: Code) -> tuple[int, ...]:
            is_open = evidence and not evidence.wrong
            faults = evidence and is_open and faults_within_reach(evidence, self._planner, [code])
            # Many faults show only when the secret repeats a symbol, so every other one does.
            return code not in used, len(faults or ()), len(logs) % 2 and has_repeats(code)

        return max(allowed, key=merit)

    def _choose_a_seed(self, evidence: Evidence) -> GameLog | None:
        """Once a seed has given the same replies twice, each win gives a secret to play again."""
        won = [game for game in evidence.won if game.could_win(game.played[-1]) or evidence.wrong]
        confirmed = None
        if won and self._seeds_repeat is None:
            confirmed = self._play_again(won[0], evidence)
        if not self._seeds_repeat:
            return confirmed
        self._seeds |= {game.played[-1].guess: game.log.seed or 0 for game in won}
        secrets = {game.log.seed: game.played[-1].guess for game in won}
        for game in evidence.games:
            seed = game.log.seed
            game.log.secret = secret = game.log.secret or secrets.get(seed)
            if secret is None:  # A game that went wrong is played until its secret is found.
                is_wanted = game in evidence.wrong
            else:
                is_wanted = bool(faults_within_reach(evidence, self._planner, [secret]))
            if is_wanted and sum(log.seed == seed for log in evidence.logs) < _MOST_GAMES_A_SEED:
                self._next = secret, seed
        return confirmed

    def _play_again(self, game: ReadGame, evidence: Evidence) -> GameLog:
        log = self.play_through(None, [turn.guess for turn in game.played], game.log.seed)
        replies = [turn.reply for turn in evidence.turn_reader.turns(log)]
        self._seeds_repeat = replies == [turn.reply for turn in game.played]
        return log

    def _wait_for_a_new_secret(self, evidence: Evidence) -> None:
        """A game may have only one secret, so waiting is soon given up."""
        secrets = [secret for game in evidence.games if (secret := game.secret)]
        if len(secrets) < 2 or secrets[-1] != secrets[-2]:
            return
        most = max(_MOST_WAITS, (self._config.games or 0) // 5)
        if self._waits and len(set(secrets)) == self._secrets_at_wait:
            self._idle_waits += 1
        if self._waits < most and self._idle_waits < _MOST_IDLE_WAITS:
            self._waits, self._secrets_at_wait = self._waits + 1, len(set(secrets))
            _wait_for_the_next_second()


def _wait_for_the_next_second() -> None:
    """Many games draw their secret from the clock's second."""
    time.sleep(1.01 - time.time() % 1)
