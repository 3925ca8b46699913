"""Starts games, with the secrets that show most wherever the target lets pegcheck choose."""

import time
from collections.abc import Iterable, Sequence
from contextlib import closing
from itertools import chain, islice

from pegcheck._checks.play.codes import revealer
from pegcheck._checks.play.evidence import Evidence
from pegcheck._checks.play.log import GameLog, OpenGame
from pegcheck._checks.play.pools import faults_within_reach, secret_pool
from pegcheck._checks.play.refusals import special_kinds
from pegcheck._checks.play.second_rounds import SECOND_ROUNDS, kept_secrets
from pegcheck._checks.play.setup import Setup
from pegcheck._checks.play.spelling import Spelling
from pegcheck._contracts.shared.rng import Rng
from pegcheck._core.errors import TargetError
from pegcheck._core.transcript import Code, has_repeats
from pegcheck._targets.console.game import ConsoleGame
from pegcheck._targets.game import GameTarget, SeededTarget

_PLAIN_SECRETS = 2  # The first are plain, so that a refusal of another kind can be told apart.
_DRAWN_SECRETS, _COMPARED_SECRETS = 200, 6
_MOST_WAITS = 4
_MOST_GAMES_A_SEED = 3
_SEEDS = 2**31


class Dealer:
    def __init__(self, target: GameTarget, setup: Setup, spelling: Spelling) -> None:
        self._target, self._setup, self._config = target, setup, setup.config
        self.spelling, self._reveal = spelling, revealer(setup.config)
        self.is_seeded = isinstance(target, SeededTarget) and not target.sets_secret
        self.seeds: dict[Code, int] = {}  # Of the secrets that can be had again.
        self._seeds_repeat: bool | None = None
        self._next: tuple[Code | None, int | None] = None, None  # A secret and a seed.
        self._waits = 0

    def can_set(self, secret: Code) -> bool:
        return self._target.sets_secret or secret in self.seeds

    def prepare(self, evidence: Evidence) -> GameLog | None:
        """Call it before each game. It gives the log of a game that it had to play itself."""
        if self.is_seeded:
            return self._choose_a_seed(evidence)
        secrets = [] if self._target.sets_secret else evidence.secrets
        if len(secrets) > 1 and secrets[-1] == secrets[-2]:
            # A game may have only one secret, so waiting ends unless it brings new ones.
            most = max(_MOST_WAITS, (self._config.games or 0) // 5)
            if self._waits < min(most, len(set(secrets)) + 1):
                self._waits += 1
                _wait_for_the_next_second()
        return None

    def start(self, logs: Sequence[GameLog], evidence: Evidence) -> OpenGame:
        rng = Rng.seeded(self._config.seed, f"secret/{len(logs)}")
        if not self._target.sets_secret:
            (secret, seed), self._next = self._next, (None, None)
            return self._open(secret, rng.below(_SEEDS) if seed is None else seed)
        evidence = evidence if len(logs) >= _PLAIN_SECRETS else Evidence(self._setup)
        kinds = [] if self._setup.vocabulary else special_kinds(self._config.names)
        while True:
            secret = self._secret(logs, evidence, rng)
            try:
                return self._open(secret)
            except TargetError:
                kind = next((kind for kind in kinds if kind.holds(secret)), None)
                if kind is None or any(kind.holds(log.secret) for log in logs if log.secret):
                    raise
                self._setup.refused_secrets.append(kind)

    def second_round(self, first: OpenGame, evidence: Evidence) -> OpenGame | None:
        """A few of the games that offer another round get one."""
        rounds = sum(bool(log.first_round) for log in evidence.logs)
        kept = kept_secrets(evidence.games)
        is_wanted = (len(kept) or rounds) < SECOND_ROUNDS and rounds < 2 * SECOND_ROUNDS
        if not (is_wanted and isinstance(first.game, ConsoleGame)):
            return None
        if kept:
            _wait_for_the_next_second()
        if not (game := first.game.play_again()):
            return None
        log = GameLog(game.opening, first_round=first.log)
        return OpenGame(game, log, self.spelling.guess, self._reveal)

    def play_through(
        self, secret: Code | None, guesses: Sequence[Code], seed: int | None = None
    ) -> GameLog:
        """A new game with just these guesses. Under `--replay`, `--seed` is the game's own."""
        seed = self.seeds.get(secret or (), self._config.seed) if seed is None else seed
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
        try:
            log = GameLog(game.opening, secret or self._reveal(game.opening))
        except TargetError:
            game.close()
            raise
        log.secret_was_chosen, log.seed = secret is not None, seed if self.is_seeded else None
        return OpenGame(game, log, self.spelling.guess, self._reveal)

    def _secret(self, logs: Sequence[GameLog], evidence: Evidence, rng: Rng) -> Code:
        codes, used = secret_pool(evidence), {log.secret for log in logs}
        draws: Iterable[Code] = (codes.near(codes.random(rng), rng) for _ in range(_DRAWN_SECRETS))
        if evidence.vocabulary and evidence.logs and not evidence.has_anagram and len(logs) % 2:
            words = evidence.vocabulary.answers_with_anagrams
            draws = chain(rng.distinct(words, len(words)), draws)
        allowed = list(islice(filter(codes.allows, draws), _COMPARED_SECRETS))
        if not allowed:
            raise TargetError("no secret can be set: check --repeats, --alphabet and --words")

        def merit(code: Code) -> tuple[int, ...]:
            faults = [] if evidence.wrong else faults_within_reach(evidence, [code])
            # Many faults show only when the secret repeats a symbol, so every other one does.
            return code not in used, len(faults), len(logs) % 2 and has_repeats(code)

        return max(allowed, key=merit)

    def _choose_a_seed(self, evidence: Evidence) -> GameLog | None:
        """Once a seed has given the same replies twice, each win gives a secret to play again."""
        won = [game for game in evidence.won if game.could_win(game.played[-1]) or evidence.wrong]
        again = None
        if won and self._seeds_repeat is None:
            again = self.play_through(None, [turn.guess for turn in won[0].played], won[0].log.seed)
            replies = [turn.reply for turn in evidence.turn_reader.turns(again)]
            self._seeds_repeat = replies == [turn.reply for turn in won[0].played]
        if not self._seeds_repeat:
            return again
        self.seeds |= {game.played[-1].guess: game.log.seed or 0 for game in won}
        secrets = {game.log.seed: game.played[-1].guess for game in won}
        for game in evidence.games:
            seed = game.log.seed
            game.log.secret = secret = game.log.secret or secrets.get(seed)
            # A game that went wrong is played until its secret is found.
            wanted = faults_within_reach(evidence, [secret]) if secret else game in evidence.wrong
            if wanted and sum(log.seed == seed for log in evidence.logs) < _MOST_GAMES_A_SEED:
                self._next = secret, seed
        return again


def _wait_for_the_next_second() -> None:
    """Many games draw their secret from the clock's second."""
    time.sleep(1.01 - time.time() % 1)
