"""The codes that a game takes as guesses and as secrets, and the faults that they can show."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice

from pegcheck._checks.play.evidence import Evidence
from pegcheck._checks.play.refusals import REPEATS, UNLISTED, GuessKind, special_kinds
from pegcheck._contracts.shared.rng import Rng
from pegcheck._core.transcript import Board, Code
from pegcheck._judging.transcript_rules import RIGHT, Rule

_MOST_DRAWN = 400
# A fault that shows in none of so many pairs is not worth another game.
_PAIRS_TRIED, _GUESSES_A_SECRET = 200, 40
_GAMES_TO_SHOW_A_FIXED_SECRET = 3


@dataclass(frozen=True)
class CodePool:
    board: Board
    allows: Callable[[Code], bool]
    words: Sequence[Code] = ()
    only_words: bool = False

    def drawn(self, secrets: Sequence[Code], rng: Rng) -> Iterator[Code]:
        """Allowed codes, each once. Most are near one of `secrets`, and none is one."""
        seen = set(secrets)
        for _ in range(_MOST_DRAWN if self.words or not self.only_words else 0):
            is_near = secrets and rng.below(4)
            code = self.near(rng.pick(secrets), rng) if is_near else self.random(rng)
            if code not in seen and self.allows(code):
                seen.add(code)
                yield code

    def random(self, rng: Rng) -> Code:
        if self._picks_word(rng):
            return rng.pick(self.words)
        symbols, length = range(self.board.symbols), self.board.length
        draw = rng.distinct if rng.below(2) and length <= len(symbols) else rng.picks
        return tuple(draw(symbols, length))

    def near(self, secret: Code, rng: Rng) -> Code:
        """A code that shares symbols with `secret`, since only those can be scored wrongly."""
        if self._picks_word(rng):
            symbol = max(rng.picks(secret, 3), key=secret.count)  # Most often one that it repeats.
            repeating = self._words_that_repeat.get(symbol) if rng.below(2) else None
            words = rng.picks(repeating or self.words, 4)
            return max(words, key=lambda word: sum(symbol in secret for symbol in word))
        other = rng.below(self.board.symbols)
        match rng.below(3):
            case 0:
                return tuple(rng.picks((*secret, other), len(secret)))
            case 1:
                return tuple(rng.distinct((*secret, other), len(secret)))
            case _:
                return tuple(s if rng.below(2) else rng.pick((*secret, other)) for s in secret)

    def one_peg_off(self, secret: Code) -> list[Code]:
        places, symbols = range(len(secret)), range(self.board.symbols)
        codes = ((*secret[:p], s, *secret[p + 1 :]) for p in places for s in symbols)
        return [code for code in codes if code != secret and self.takes(code)]

    def anagrams(self, secret: Code, rng: Rng) -> list[Code]:
        if self.only_words:
            codes = [word for word in self.words if sorted(word) == sorted(secret)]
        else:
            codes = [tuple(rng.distinct(secret, len(secret))) for _ in secret]
        return [code for code in codes if code != secret and self.takes(code)]

    def takes(self, code: Code) -> bool:
        return self.allows(code) and (not self.only_words or code in self._word_set)

    def _picks_word(self, rng: Rng) -> bool:
        return bool(self.words) and (self.only_words or not rng.below(2))

    @cached_property
    def _word_set(self) -> frozenset[Code]:
        return frozenset(self.words)

    @cached_property
    def _words_that_repeat(self) -> dict[int, list[Code]]:
        words: dict[int, list[Code]] = {}
        for word in self.words:
            if len(symbols := set(word)) < len(word):
                for symbol in (symbol for symbol in symbols if word.count(symbol) > 1):
                    words.setdefault(symbol, []).append(word)
        return words


def pool_without(
    board: Board, kinds: Sequence[GuessKind], words: Sequence[Code], only_words: bool = True
) -> CodePool:
    barred = [kind.holds for kind in kinds if kind != UNLISTED]
    only_words = only_words and bool(words)
    return CodePool(board, lambda code: not any(holds(code) for holds in barred), words, only_words)


def guess_pool(evidence: Evidence) -> CodePool:
    kinds, vocabulary = _avoided(evidence), evidence.vocabulary
    if evidence.config.repeats in ("secret", "none"):
        kinds.append(REPEATS)
    if not (vocabulary and evidence.logs):
        return pool_without(evidence.board, kinds, evidence.setup.answers)
    refused = (turn for game in evidence.games for turn in game.refused)
    is_listed = {turn.guess in vocabulary.word_set for turn in refused if not turn.breaks_hard_mode}
    # A project may hold a long list that its game does not use.
    words = vocabulary.answers if True in is_listed else vocabulary.words
    only_words = vocabulary.is_closed or False in is_listed or UNLISTED in kinds
    return pool_without(evidence.board, kinds, words, only_words)


def secret_pool(evidence: Evidence) -> CodePool:
    kinds = [*_avoided(evidence), *evidence.setup.refused_secrets]
    if not evidence.board.repetition:
        kinds.append(REPEATS)
    return pool_without(evidence.board, kinds, evidence.setup.answers)


def _avoided(evidence: Evidence) -> list[GuessKind]:
    """What it seems to refuse, or before any game all that a right one may refuse."""
    if evidence.logs or evidence.vocabulary or evidence.board.symbols < evidence.board.length:
        return [refusal.kind for refusal in evidence.refusals]
    return special_kinds(evidence.config.names)


def faults_within_reach(evidence: Evidence, secrets: Sequence[Code] | None = None) -> list[Rule]:
    """The faults that are not ruled out, and that would show with these secrets, or with any."""
    # Only the digit 0 is sure to be the symbol that the faults about zero single out.
    has_zero = evidence.config.names[0] == "0"
    faults = [rule for rule in evidence.faults if has_zero or not rule.singles_out_zero]
    if not faults:
        return []
    rng = Rng.seeded(0, "reach")
    if secrets is None:
        secrets = evidence.secrets
        # A seed that is played again has the same secret, which shows nothing about other seeds.
        draws = {game.log.seed or game for game in evidence.games if game.secret}
        if len(draws) < _GAMES_TO_SHOW_A_FIXED_SECRET or len(set(secrets)) > 1:
            secrets = list(islice(secret_pool(evidence).drawn([], rng), _PAIRS_TRIED))
    guesses, marks = guess_pool(evidence), evidence.with_marks
    drawn = rng.picks(secrets, min(_PAIRS_TRIED, _GUESSES_A_SECRET * len(secrets)))
    pairs = ((secret, guesses.near(secret, rng)) for secret in drawn)
    right = {(s, g): RIGHT.reply(s, g, marks) for s, g in pairs if g != s and guesses.allows(g)}
    return [f for f in faults if any(f.reply(*pair, marks) != due for pair, due in right.items())]
