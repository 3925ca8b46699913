"""Chooses guesses that expose faults and tell them apart.

Each pair of a rule and a secret that fits the game so far is one explanation of it. The best guess
is the one whose reply best splits the explanations. At first that narrows the secret; once each
rule is down to one secret, it is a guess on which the rules disagree.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from math import log

from pegcheck._contracts.shared.rng import Rng
from pegcheck._core.transcript import Board, Code, Transcript, Turn
from pegcheck._judging.transcript_judge import can_search_faults
from pegcheck._judging.transcript_rules import RIGHT, Rule
from pegcheck._judging.transcript_secrets import Secrets, fitting, fitting_words
from pegcheck_oracle._kernel import as_codes

# The faults are followed once the right rule leaves this few secrets. Before, it costs too much.
_FEW_SECRETS = 30
_SAMPLED_SECRETS = 10
_SCORES_A_TURN = 320
_FEWEST_TRIED, _MOST_TRIED, _MOST_DRAWN = 6, 100, 400


@dataclass(frozen=True)
class Codes:
    """The codes that may be guessed."""

    board: Board
    allows: Callable[[Code], bool]
    words: Sequence[Code] | None = None

    def random(self, rng: Rng) -> Code:
        if self.words:
            return rng.pick(self.words)
        symbols, length = range(self.board.symbols), self.board.length
        draw = rng.distinct if rng.below(2) and length <= len(symbols) else rng.picks
        return tuple(draw(symbols, length))

    def near(self, secret: Code, rng: Rng) -> Code:
        """A code that shares symbols with `secret`, since only those can be scored wrongly."""
        if self.words:
            words = rng.picks(self.words, 4)
            return max(words, key=lambda word: sum(symbol in secret for symbol in word))
        other = rng.below(self.board.symbols)
        match rng.below(3):
            case 0:
                return tuple(rng.picks((*secret, other), len(secret)))
            case 1:
                return tuple(rng.distinct((*secret, other), len(secret)))
            case _:
                return tuple(s if rng.below(2) else rng.pick((*secret, other)) for s in secret)


class Player:
    """Plays one game. `faults` are those that the earlier games leave possible."""

    def __init__(self, codes: Codes, faults: Sequence[Rule], secret: Code | None, rng: Rng) -> None:
        self._codes, self._secret, self._rng = codes, secret, rng
        self._turns: list[Turn] = []
        self._guessed: set[Code] = set()
        self._unfollowed = list(faults) if secret or can_search_faults(codes.board) else []
        self._words = codes.words
        self._secrets = [self._fitting(RIGHT)]

    @property
    def knows_secret(self) -> bool:
        return self._secret is not None or self._secrets[0].count == 1

    def is_sure_of(self, code: Code) -> bool:
        return self._secrets[0].count == 1 and code in self._secrets[0]

    def tell(self, guess: Code, turn: Turn | None) -> None:
        """`turn` is None if the guess got no reply."""
        self._guessed.add(guess)
        if turn is None:
            return
        self._turns.append(turn)
        self._secrets = [secrets.after(turn) for secrets in self._secrets]
        if self._words and not any(self._explanations()):  # The secret is not among the words.
            self._words = None
            self._secrets = [self._fitting(secrets.rule) for secrets in self._secrets]

    def winning_guess(self) -> Code | None:
        """The best guess among the possible secrets."""
        if self._secret is not None:
            return self._secret if self._is_open(self._secret) else None
        samples = self._samples()
        codes = [code for _, sample in samples for code in sample]
        if self._codes.words and not self._words:
            game = Transcript(self._codes.board, tuple(self._turns))
            codes = fitting_words(game, self._codes.words)
        return self._best(list(islice(filter(self._is_open, codes), _FEWEST_TRIED)), samples)

    def testing_guess(self) -> Code | None:
        """The best guess among those that are not likely to win."""
        samples = self._samples()
        secrets = [code for _, sample in samples for code in sample]
        # Guesses on which two rules differ can be rare, so more are tried for that.
        count = _FEWEST_TRIED if len(secrets) > 1 else 1
        if len(samples) > 1:
            count = min(_MOST_TRIED, max(count, _SCORES_A_TURN // len(secrets)))
        guesses = self._drawn([self._secret] if self._secret else secrets)
        return self._best(list(islice(guesses, count)), samples)

    def varied_guess(self) -> Code | None:
        return next(self._drawn([self._secret] if self._secret else []), None)

    def _is_open(self, code: Code) -> bool:
        """Some games refuse a guess that was made before."""
        return code not in self._guessed and self._codes.allows(code)

    def _drawn(self, secrets: Sequence[Code]) -> Iterator[Code]:
        rng, seen = self._rng, set(secrets)
        for _ in range(_MOST_DRAWN):
            is_near = secrets and rng.below(4)
            code = self._codes.near(rng.pick(secrets), rng) if is_near else self._codes.random(rng)
            if code not in seen and self._is_open(code):
                seen.add(code)
                yield code

    def _fitting(self, rule: Rule) -> Secrets:
        game = Transcript(self._codes.board, tuple(self._turns), self._secret)
        if not self._words or self._secret:
            return fitting(game, rule)
        words = fitting_words(game, self._words, rule)
        return Secrets(game.board, rule, as_codes(words).reshape(game.board.length, -1), ())

    def _explanations(self) -> list[Secrets]:
        if self._unfollowed and self._secrets[0].count <= _FEW_SECRETS:
            self._secrets += map(self._fitting, self._unfollowed)
            self._unfollowed = []
        return [secrets for secrets in self._secrets if secrets]

    def _samples(self) -> list[tuple[Rule, list[Code]]]:
        explanations = self._explanations()
        size = max(2, _SAMPLED_SECRETS // max(len(explanations), 1))
        return [
            (each.rule, each.sample(self._rng, _SAMPLED_SECRETS if each.rule is RIGHT else size))
            for each in explanations
        ]

    def _best(self, guesses: Sequence[Code], samples: list[tuple[Rule, list[Code]]]) -> Code | None:
        with_marks = any(turn.reply.marks is not None for turn in self._turns)

        def information(guess: Code) -> float:
            weights: dict[object, float] = defaultdict(float)
            for rule, secrets in samples:
                # The right rule weighs as much as all the faults, since exposing one comes first.
                weight = (max(len(samples) - 1, 1) if rule is RIGHT else 1) / len(secrets)
                for secret in secrets:
                    black, white, marks = rule.score(secret, guess)
                    weights[(black, white, *marks) if with_marks else (black, white)] += weight
            return -round(sum(weight * log(weight) for weight in weights.values()), 9)

        return max(guesses, key=information, default=None)
