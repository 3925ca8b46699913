"""Chooses guesses that expose faults and tell them apart.

Each pair of a rule and a secret that fits the game so far is one explanation of it. The best guess
is the one whose reply best splits the explanations. At first that narrows the secret; once each
rule is down to one secret, it is a guess on which the rules disagree.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import islice, pairwise
from math import log

from pegcheck._checks.play.evidence import Evidence
from pegcheck._checks.play.pools import guess_pool
from pegcheck._checks.play.refusals import AGAINST_HARD_MODE
from pegcheck._checks.play.turns import lacks_only_a_copy
from pegcheck._contracts.shared.rng import Rng
from pegcheck._core.transcript import Code, Transcript, Turn
from pegcheck._judging.transcript_judge import can_search_faults
from pegcheck._judging.transcript_rules import RIGHT, Rule
from pegcheck._judging.transcript_secrets import Secrets, fitting
from pegcheck_oracle import hard_mode_violation

# The faults are followed once the right rule leaves this few secrets. Before, it costs too much.
_FEW_SECRETS = 30
_SAMPLED_SECRETS = 10
_SAMPLED_FOR_WORDS = 300
_SCORES_A_TURN = 320
_MOST_MISSES, _FEW_WORDS = 3, 6
_TIMES_MISPLACED = 3  # Each letter should be, since a fault may strike one letter alone.
_FEWEST_TRIED, _MOST_TRIED = 6, 100


class Guesser:
    """For one game. `evidence` is what the earlier games have shown."""

    def __init__(self, evidence: Evidence, secret: Code | None, rng: Rng) -> None:
        self._vocabulary, self._faults = evidence.vocabulary, evidence.faults
        self._board, self._secret, self._rng = evidence.board, secret, rng
        refused = [refusal.kind for refusal in evidence.refusals]
        self._is_hard_mode = evidence.config.hard_mode or AGAINST_HARD_MODE in refused
        self._pool = guess_pool(evidence)
        self._codes = replace(self._pool, allows=self.may_guess)
        self._times_misplaced = evidence.times_misplaced
        self.turns: list[Turn] = []
        self._guessed: set[Code] = set()
        self._answers = evidence.setup.answers  # The likely secrets, until none of them fits.
        can_follow = secret or self._answers or can_search_faults(self._board)
        self._unfollowed = self._faults if can_follow else ()
        self._secrets = [self._fitting(RIGHT)]

    @property
    def secret(self) -> Code | None:
        """The secret, if it was stated or no other is left."""
        return self._secrets[0].first(1)[0] if self._secrets[0].count == 1 else self._secret

    @property
    def is_lost(self) -> bool:
        """Whether no secret gives the replies under any rule."""
        return not self._explanations()

    def may_guess(self, code: Code) -> bool:
        """Some games refuse a guess that was made before."""
        is_new = code not in self._guessed and self._pool.allows(code)
        return is_new and not (self._is_hard_mode and self._breaks_hard_mode(code))

    def tell(self, guess: Code, turn: Turn | None) -> None:
        """`turn` is None if the guess got no reply."""
        self._guessed.add(guess)
        if turn is None:
            return
        self.turns.append(turn)
        self._secrets = [secrets.after(turn) for secrets in self._secrets]
        if self._answers and not self._secret and self.is_lost:  # It has a word that is not listed.
            self._answers = ()
            self._secrets, self._unfollowed = [self._fitting(RIGHT)], self._faults
        if self._is_hard_mode:
            legal = [word for word in self._codes.words if not self._breaks_hard_mode(word)]
            self._codes = replace(self._codes, words=legal)

    def winning_guess(self) -> Code | None:
        """The best guess among the possible secrets."""
        if self._secret is not None:
            return self._secret if self.may_guess(self._secret) else None
        samples = self._samples()
        codes = [code for _, sample in samples for code in sample]
        if self._vocabulary and not self._answers:
            codes = self._nearest_words() or ([] if self._vocabulary.is_closed else codes)
        return self._best(list(islice(filter(self.may_guess, codes), _FEWEST_TRIED)), samples)

    def testing_guess(self) -> Code | None:
        """The best guess among those that are not likely to win."""
        samples = self._samples()
        secrets = [code for _, sample in samples for code in sample]
        # Guesses on which two rules differ can be rare, so more are tried for that.
        count = _FEWEST_TRIED if len(secrets) > 1 else 1
        if len(samples) > 1:
            count = min(_MOST_TRIED, max(count, _SCORES_A_TURN // len(secrets)))
        guesses = self._codes.drawn([self._secret] if self._secret else secrets, self._rng)
        return self._best(list(islice(guesses, count)), samples)

    def exposing_guess(self) -> Code | None:
        """One on which a fault shows with the most secrets, once only a few are left."""
        left = self._secrets[0]
        secrets = left.first(_SAMPLED_SECRETS) if left.count <= _SAMPLED_SECRETS else []

        def shown(guess: Code) -> int:
            due = {secret: RIGHT.reply(secret, guess, True) for secret in secrets}
            return sum(any(f.reply(s, guess, True) != due[s] for f in self._faults) for s in due)

        guesses = self._codes.drawn(secrets, self._rng) if secrets and self._faults else ()
        counts = {guess: count for guess in islice(guesses, _MOST_TRIED) if (count := shown(guess))}
        return max(counts, key=counts.__getitem__, default=None)

    def varied_guess(self) -> Code | None:
        return next(self._codes.drawn([self._secret] if self._secret else [], self._rng), None)

    def earlier_guess(self) -> Code | None:
        """One whose reply could not be taken for none, or for the last one left on the screen."""
        earlier = (turn for turn in self.turns[:-1] if turn.reply != self.turns[-1].reply)
        guesses = (turn.guess for turn in earlier if turn.reply.black + turn.reply.white)
        return None if self._is_hard_mode else next(guesses, None)

    def near_misses(self) -> Iterator[Code]:
        """Guesses that a careless test takes for a win: one with a peg off, and an anagram."""
        secret, rng = self.secret, self._rng
        assert secret is not None
        kinds = [self._codes.one_peg_off(secret), self._codes.anagrams(secret, rng)]
        return (rng.pick(codes) for codes in rng.distinct(kinds, 2) if codes)

    def anagram(self) -> Code | None:
        """One of the secret, until one is scored. Few words have any, so the last few are tried."""
        if any(turn.reply.black + turn.reply.white == len(turn.guess) for turn in self.turns):
            return None
        left, most = self._secrets[0], _FEW_WORDS if self._codes.only_words else 1
        likely = [self.secret] if self.secret else left.first(most) if left.count <= most else []
        codes = (code for secret in likely for code in self._codes.anagrams(secret, self._rng))
        return next(codes, None)

    def misplacing_guess(self) -> Code | None:
        """One that misplaces those letters of the secret which have seldom had that mark."""
        secret = self.secret or ()
        wanted = {symbol for symbol in secret if self._times_misplaced[symbol] < _TIMES_MISPLACED}

        def misplaced(guess: Code) -> int:
            marks = RIGHT.score(secret, guess).marks
            return sum(s in wanted and mark == 1 for s, mark in zip(guess, marks, strict=True))

        guesses = islice(self._codes.drawn([secret], self._rng), _MOST_TRIED) if wanted else ()
        return max(filter(misplaced, guesses), key=misplaced, default=None)

    def key_lowering_guess(self) -> Code | None:
        """A guess where a letter that was exact is only misplaced, and if it can be, absent too."""
        exact = {(p, g[p]) for g, marks in self._rows for p, mark in enumerate(marks) if mark == 2}
        guesses = self._codes.drawn([guess for guess, _ in self._rows], self._rng) if exact else ()

        def elsewhere(guess: Code) -> int:
            return max(min(guess.count(s), 2) if guess[p] != s else 0 for p, s in exact)

        return max(filter(elsewhere, guesses), key=elsewhere, default=None)

    def illegal_guess(self) -> Code | None:
        """A guess that breaks hard mode, in the rarest of the ways that it can be broken now."""
        rows = self._rows[-1:]
        in_any_place = [(guess, [min(mark, 1) for mark in marks]) for guess, marks in rows]
        ways: dict[object, list[Code]] = defaultdict(list)
        for guess in self._pool.drawn([guess for guess, _ in rows], self._rng):
            if guess not in self._guessed and (broken := hard_mode_violation(rows, guess)):
                lacking = hard_mode_violation(in_any_place, guess)
                ways[type(broken), getattr(lacking, "needed", 0)].append(guess)
        return min(ways.values(), key=len)[0] if ways else None

    def guess_that_lacks_a_copy(self) -> Code | None:
        """Few rows allow this way of breaking hard mode, and few words."""
        rows = self._rows
        found = ([s for s, mark in zip(*row, strict=True) if mark] for row in rows)
        words = self._pool.words if any(len(set(each)) < len(each) for each in found) else ()
        return next(
            (w for w in words if w not in self._guessed and lacks_only_a_copy(rows, w)), None
        )

    def _nearest_words(self) -> list[Code]:
        """If no word fits, the secret may be one for which a few misplaced marks were wrong."""
        rows = self._rows
        words = list(filter(self.may_guess, self._codes.words))
        for guess, marks in rows:
            for place, mark in enumerate(marks):
                words = [word for word in words if (word[place] == guess[place]) == (mark == 2)]

        def misses(word: Code) -> int:
            due = ((RIGHT.score(word, guess).marks, marks) for guess, marks in rows)
            return sum(a != b for pair in due for a, b in zip(*pair, strict=True))

        counts = {word: misses(word) for word in words} if rows else {}
        fewest = min([*counts.values(), _MOST_MISSES])
        return [word for word, count in counts.items() if count == fewest]

    @property
    def _rows(self) -> list[tuple[Code, tuple[int, ...]]]:
        marked = ((turn.guess, turn.reply.marks or ()) for turn in self.turns)
        return [(guess, marks) for guess, marks in marked if len(marks) == len(guess)]

    def _breaks_hard_mode(self, code: Code) -> bool:
        return hard_mode_violation(self._rows, code) is not None

    def _fitting(self, rule: Rule) -> Secrets:
        game = Transcript(self._board, tuple(self.turns), self._secret)
        return fitting(game, rule, self._answers or None)

    def _explanations(self) -> list[Secrets]:
        if self._unfollowed and self._secrets[0].count <= _FEW_SECRETS:
            self._secrets += map(self._fitting, self._unfollowed)
            self._unfollowed = ()
        return [secrets for secrets in self._secrets if secrets]

    def _samples(self) -> list[tuple[Rule, list[Code]]]:
        explanations = self._explanations()
        size = max(2, _SAMPLED_SECRETS // max(len(explanations), 1))
        return [
            (each.rule, self._sample(each, _SAMPLED_SECRETS if each.rule is RIGHT else size))
            for each in explanations
        ]

    def _sample(self, secrets: Secrets, size: int) -> list[Code]:
        """An unlisted word is likely to be spelt as the listed ones are."""
        if self._answers or not self._vocabulary:
            return secrets.sample(self._rng, size)
        pairs = _letter_pairs(self._vocabulary.answers)
        codes = dict.fromkeys(secrets.sample(self._rng, _SAMPLED_FOR_WORDS))
        return sorted(codes, key=lambda c: -sum(log(0.1 + pairs[p]) for p in _pairs_of(c)))[:size]

    def _best(self, guesses: Sequence[Code], samples: list[tuple[Rule, list[Code]]]) -> Code | None:
        with_marks = any(turn.reply.marks is not None for turn in self.turns)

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


@lru_cache(maxsize=4)
def _letter_pairs(words: tuple[Code, ...]) -> Counter[tuple[int, int]]:
    return Counter(pair for word in words for pair in _pairs_of(word))


def _pairs_of(word: Code) -> Iterator[tuple[int, int]]:
    return pairwise((-1, *word, -1))
