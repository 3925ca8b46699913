"""Draws codes that a game takes."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from pegcheck._contracts.shared.rng import Rng
from pegcheck._core.transcript import Board, Code

_MOST_DRAWN = 400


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
            repeating = self._words_that_repeat.get(rng.pick(secret)) if rng.below(2) else None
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

    @property
    def words_with_anagrams(self) -> list[Code]:
        counts = Counter(tuple(sorted(word)) for word in self.words)
        return [word for word in self.words if counts[tuple(sorted(word))] > 1]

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
