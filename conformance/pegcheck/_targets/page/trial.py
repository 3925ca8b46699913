"""Plays a few guesses in one way, to see what the page takes and how it answers."""

from collections.abc import Sequence

from pegcheck._core.observation import Response
from pegcheck._core.text import clip
from pegcheck._files.words import common_words
from pegcheck._notation.words import says_refusal
from pegcheck._targets.game import GameBroke, GameLost
from pegcheck._targets.page.target import PageTarget
from pegcheck._targets.page.word_lists import word_lists

_MOST_LISTS = 3
_MOST_GUESSES = 4  # With twenty letters between them, one has met a letter of the secret.


def plain_code(symbols: Sequence[str], length: int) -> list[str]:
    """A code that is no word, is in no keyboard's order, and has no leading zero."""
    order = [*symbols[::-2], *symbols[-2::-2]]
    return [order[place % len(order)] for place in range(length)]


class Trial:
    def __init__(
        self, target: PageTarget, symbols: Sequence[str], length: int, words: Sequence[str] | None
    ) -> None:
        self.habits, self.length = target.habits, length
        self.words: list[str] = []  # Those that it takes, its secrets among them.
        self.own_words: list[str] = []  # Those of them that the page lists.
        self.takes_any = self.broke = False
        self.errors: list[str] = []
        self.said: list[str] = []
        self._target, self._symbols = target, symbols
        self._refused: list[str] = []
        self._scored: list[str] = []
        self._has_rows = False
        if self.habits.typist.game.black:
            self.works = True  # The user has said all that there is to learn.
            return
        self._page = target.start_seeded(0)
        try:
            self._play(words)
        except GameBroke:
            self.broke = True
        finally:
            self._page.close()
        if not (self.habits.palette.channel or self.broke) and self._answers_in_text:
            self.habits.answers_in_text = True
        self.works = bool(self.habits.palette.channel) or self.broke or self.habits.answers_in_text

    @property
    def progress(self) -> tuple[int, int]:
        return len(self._scored), len(self.said)

    @property
    def problem(self) -> str:
        if self._scored:
            return (
                f"it takes guesses, such as {self._scored[0]}, but their tiles never differ in"
                " colour. If it has no secret to compare them with, mend that first"
            )
        tried = ", ".join(self._refused[:3])
        if self.said:
            return (
                f"every guess was refused (tried {tried}): {clip(self.said[0], 100)!r}. List words"
                " that it takes with --words FILE, or give --length and --alphabet"
            )
        return (
            f"no guess got a reply (tried {tried}). Say what sends a guess with --submit SELECTOR,"
            " or list words that it takes with --words FILE"
        )

    @property
    def _answers_in_text(self) -> bool:
        """Without tiles, even a refusal will do: the player then tries other ways to write."""
        answers = {text for text in self.said if not says_refusal(text)}
        return len(answers) > 1 and bool(self._scored) if self._has_rows else bool(self.said)

    def _play(self, given: Sequence[str] | None) -> None:
        is_words = all(len(symbol) == 1 and symbol.isalpha() for symbol in self._symbols)
        own = self._own_lists() if is_words and not given else []
        common = [word for word in common_words() if self._fits(word)]
        for words in [list(given)] if given else [*own, common]:
            self.habits.valid = set(words) if words is not common else ()
            known, self.words = self.words, [*self.words, *words]
            fresh = sorted(set(words) - set(known))
            if fresh and not any(self._takes(self._varied(fresh)) for _ in fresh[:2]):
                self.words = known
            if words is not common:
                self.own_words = self.words
        self.habits.valid = set(self.own_words)
        self.takes_any = self._takes("".join(plain_code(self._symbols, self.length)))
        if self.takes_any:
            self.habits.valid = None
        if not self._scored and not self._has_rows:  # A game of text need not refuse in words.
            self.own_words = list(given or [word for words in own for word in words])
            self.words = [*self.own_words, *common]
        for _ in range(_MOST_GUESSES if self._scored else 0):
            if not self.habits.palette.channel:
                self._takes(self._varied(self.words or self._turned_codes()))

    def _own_lists(self) -> list[list[str]]:
        lists = word_lists(list(self._target.traffic.texts.values()), self.length)
        return [fit for words in lists[:_MOST_LISTS] if (fit := list(filter(self._fits, words)))]

    def _fits(self, word: str) -> bool:
        return len(word) == self.length and set(word) <= {each.lower() for each in self._symbols}

    def _turned_codes(self) -> list[str]:
        symbols = list(self._symbols)
        turns = (symbols[shift:] + symbols[:shift] for shift in range(len(symbols)))
        return ["".join(plain_code(turned, self.length)) for turned in turns]

    def _varied(self, words: Sequence[str]) -> str:
        """The word with the most new letters."""
        used, tried = set("".join(self._scored)), {*self._scored, *self._refused}
        return max(words, key=lambda word: (word not in tried, len(set(word) - used)))

    def _takes(self, word: str) -> bool:
        page = self._page
        try:
            response = page.guess(word)
        except GameLost:
            response = Response(None, "", over=True, refused=True)
        finally:
            self.errors += page.tab.errors
        self.said += page.sight.said
        self._has_rows |= bool(page.sight.looks)
        is_taken = word.lower() in page.scored
        (self._scored if is_taken else self._refused).append(word)
        if response.over:
            page.close()
            self._page = self._target.start_seeded(0)
        return is_taken
