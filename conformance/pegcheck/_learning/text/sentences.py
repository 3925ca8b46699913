"""Finds replies that take a sentence for each peg, such as `3 is in the wrong place`."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import permutations

from pegcheck._core.observation import Response
from pegcheck._core.transcript import Reply
from pegcheck._learning.text.reader import compiled
from pegcheck._learning.text.tokens import Token, TokenKind, TurnSample, page_of
from pegcheck._notation.words import is_ordinal, says_loss, says_refusal, says_win

BLACK, WHITE = "each_black", "each_white"
_MOST_SENTENCES = 4


@dataclass(frozen=True)
class SentenceReader:
    """Counts the matches in which each of the two groups took part."""

    pattern: str
    named: bool = False

    @property
    def flags(self) -> tuple[str, ...]:
        return ("--reply", self.pattern)

    def read(self, response: Response) -> tuple[Reply, str] | None:
        text = page_of(response).text
        matches = list(compiled(self.pattern, response.typed).finditer(text))
        black, white = (sum(bool(m.groupdict().get(g)) for m in matches) for g in (BLACK, WHITE))
        tells_more = response.over or says_refusal(text) or says_win(text) or says_loss(text)
        if tells_more and not black + white:
            return None
        return Reply(black, white), "; ".join(match[0].strip() for match in matches if match[0])

    def write(self, reply: Reply) -> str:
        return ""


def counts_sentences(pattern: str) -> bool:
    return not {BLACK, WHITE}.isdisjoint(compiled(pattern, "").groupindex)


def sentence_readers(
    samples: Sequence[TurnSample], length: int, names: Sequence[str]
) -> list[SentenceReader]:
    """Each way to take one sentence for black and another for white. The answers decide."""
    symbols = {name.lower() for name in names}
    turns = [
        Counter(
            _sentence(line, symbols) for line in sample.lines.values() if _is_prose(line, symbols)
        )
        for sample in samples
    ]
    varying = [
        sentence
        for sentence, _ in sum(turns, Counter[str]()).most_common()
        if _may_be_a_peg([turn[sentence] for turn in turns], samples, length)
    ][:_MOST_SENTENCES]
    if not any(turn[sentence] > 1 for turn in turns for sentence in varying):
        return []
    return [
        SentenceReader(f"^ *(?:(?P<{BLACK}>{black})|(?P<{WHITE}>{white}))$")
        for black, white in permutations(varying, 2)
    ]


def _may_be_a_peg(counts: Sequence[int], samples: Sequence[TurnSample], length: int) -> bool:
    """The rows of a history only become more within a game, and its empty rows only fewer."""
    steps = {
        (later > earlier) - (later < earlier)
        for earlier, later, sample in zip(counts, counts[1:], samples[1:], strict=False)
        if sample.turn
    }
    return max(counts) <= length and -1 in steps and (0 in counts or 1 in steps)


def _is_prose(line: Sequence[Token], symbols: set[str]) -> bool:
    has_words = any(token.kind is TokenKind.WORD and not _varies(token, symbols) for token in line)
    has_echo = any(token.kind is TokenKind.ECHO for token in line)
    return has_words and not has_echo and line[-1].text not in ":?>"  # That is a prompt.


def _sentence(line: Sequence[Token], symbols: set[str]) -> str:
    return " *".join(r"\w+" if _varies(token, symbols) else token.pattern for token in line)


def _varies(token: Token, symbols: set[str]) -> bool:
    """Whether it may name the peg's symbol or position."""
    word = token.text.lower()
    is_short = token.kind is TokenKind.WORD and len(word) == 1
    return token.kind is TokenKind.NUMBER or is_short or word in symbols or is_ordinal(word)
