"""Plays a few guesses in one way, to see what the page takes and how it answers."""

from collections.abc import Sequence
from dataclasses import dataclass

from pegcheck._core.text import clip
from pegcheck._files.words import common_words
from pegcheck._notation.words import says_refusal
from pegcheck._targets.game import GameBroke, GameLost
from pegcheck._targets.page.palette import GREEN
from pegcheck._targets.page.target import PageTarget

_MOST_LISTS = 3
_MOST_GUESSES = 4  # With twenty letters between them, one has met a letter of the secret.


@dataclass(frozen=True)
class GuessShape:
    """What a guess is made of, as far as it is known."""

    symbols: Sequence[str]
    length: int
    is_length_stated: bool

    def plain_code(self, shift: int = 0) -> list[str]:
        """It is no word, is in no keyboard's order, and without a shift has no leading zero."""
        order = [*self.symbols[::-2], *self.symbols[-2::-2]]
        return [order[(shift + place) % len(order)] for place in range(self.length)]

    def fitting(self, words: Sequence[str]) -> list[str]:
        letters = {symbol.lower() for symbol in self.symbols}
        return [word for word in words if len(word) == self.length and letters.issuperset(word)]


class Trial:
    """It plays with the target's `habits`, and adds to them."""

    def __init__(self, target: PageTarget, shape: GuessShape, lists: Sequence[list[str]]) -> None:
        self.habits, self.length, self._target = target.habits, shape.length, target
        self.own_words: list[str] = []  # Those of the lists that it takes.
        self.common_words: list[str] = []  # Unless it refuses them.
        self.said: list[str] = []
        self.scored: list[str] = []
        self._tried: list[str] = []
        self._spent: set[str] = set()  # Letters that are not worth trying again.
        self.broke = self._has_rows = False
        if self.habits.typist.game.black:
            return  # The user has said all that there is to learn.
        self._page = target.start_seeded(0)
        try:
            self._play(shape, lists[:_MOST_LISTS])
        except GameBroke:
            self.broke = True
        finally:
            self._page.close()

    @property
    def works(self) -> bool:
        habits = self.habits
        is_read = habits.palette.channel or habits.answers_in_text or habits.typist.game.black
        return bool(is_read) or self.broke

    @property
    def refuses_other_codes(self) -> bool:
        return self._has_rows and self.habits.valid is not None

    @property
    def problem(self) -> str:
        if self.scored:
            return (
                f"it takes guesses, such as {self.scored[0]}, but their tiles never differ in"
                " colour. If it has no secret to compare them with, mend that first"
            )
        tried, words = ", ".join(self._tried[:3]), "list words that it takes with --words FILE"
        if self.said:
            problem = f"every guess was refused (tried {tried}): {clip(self.said[0], 100)!r}"
            return f"{problem}. Give --length and --alphabet, or {words}"
        return f"no guess got a reply (tried {tried}). Say what sends one with --submit, or {words}"

    def _play(self, shape: GuessShape, lists: Sequence[list[str]]) -> None:
        habits, common = self.habits, shape.fitting(common_words())
        for words in lists:
            habits.valid = set(words)
            self.own_words += self._new_if_taken(words)
        habits.valid = set(self.own_words)
        self.common_words = self._new_if_taken(common)
        codes = ["".join(shape.plain_code(shift)) for shift in range(len(shape.symbols))]
        if self._takes(codes[:1]):
            habits.valid = None
        for _ in range(_MOST_GUESSES):
            if self.scored and not habits.palette.channel:
                self._takes([*self.own_words, *self.common_words] or codes)
        if self._has_rows:
            answers = {text for text in self.said if not says_refusal(text)}
            habits.answers_in_text = len(answers) > 1 and bool(self.scored)
            habits.answers_in_text &= not habits.palette.channel
        else:  # Even a refusal will do: the player then tries other ways to write a guess.
            habits.answers_in_text = bool(self.said)
            self.own_words, self.common_words = [word for each in lists for word in each], common

    def _new_if_taken(self, words: Sequence[str]) -> list[str]:
        new = sorted(set(words) - set(self.own_words))
        if not new or self._takes(new):
            return new
        if self._page.scored:  # Hard mode may be why, and it refuses no first guess.
            self._restart()
        return new if new[1:] and self._takes(new) else []

    def _takes(self, words: Sequence[str]) -> bool:
        """Try the word with the most new letters."""
        page = self._page
        word = max(words, key=lambda word: (word not in self._tried, len(set(word) - self._spent)))
        self._tried.append(word)
        try:
            response = page.guess(word)
            is_over, is_won = response.over, response.value == [GREEN] * len(word)
        except GameLost:
            is_over, is_won = True, False
        self.said += page.sight.said
        self._has_rows |= bool(page.sight.looks)
        if is_taken := word.lower() in page.scored:
            self.scored.append(word)
            # A win has one colour too, but its letters are the ones that will show a second.
            self._spent.update(() if is_won else word)
        if is_over or is_won:
            self._restart()
        return is_taken

    def _restart(self) -> None:
        self._page.close()
        self._page = self._target.start_seeded(0)
