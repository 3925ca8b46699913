"""Finds replies that take a sentence for each peg, such as `3 is in the wrong place`."""

from collections import Counter
from collections.abc import Sequence
from itertools import permutations

from pegcheck._core.observation import Response
from pegcheck._core.transcript import Reply
from pegcheck._learning.reader import Reader
from pegcheck._learning.text.place import ReplyPlace
from pegcheck._learning.text.samples import Samples
from pegcheck._learning.text.tokens import Token, has_echo
from pegcheck._notation.words import is_ordinal

BLACK, WHITE = "each_black", "each_white"
_MOST_SENTENCES = 4


def sentence_reader(pattern: str, named: bool = False) -> Reader:
    """Counts the matches in which each of the two groups took part."""
    place = ReplyPlace(pattern)

    def read(response: Response) -> tuple[Reply, str] | None:
        matches = place.matches(response)
        black, white = (sum(bool(m.groupdict().get(g)) for m in matches) for g in (BLACK, WHITE))
        if not black + white and place.tells_more(response):
            return None
        return Reply(black, white), "; ".join(match[0].strip() for match in matches if match[0])

    return Reader(("--reply", pattern), named, read)


def sentence_readers(samples: Samples, names: Sequence[str]) -> list[Reader]:
    """Each way to take one sentence for black and another for white. The answers decide."""
    symbols = {name.lower() for name in names}
    guesses = {response.typed.lower() for response in samples.responses}
    pages = (sample.lines.values() for sample in samples.turns)
    turns = [Counter(_sentence(line, symbols, guesses) for line in page) for page in pages]
    varying = [
        sentence
        for sentence, _ in sum(turns, Counter[str]()).most_common()
        if sentence and _may_be_a_peg([turn[sentence] for turn in turns], samples)
    ][:_MOST_SENTENCES]
    if not any(turn[sentence] > 1 for turn in turns for sentence in varying):
        return []
    return [
        sentence_reader(f"^ *(?:(?P<{BLACK}>{black})|(?P<{WHITE}>{white}))$")
        for black, white in permutations(varying, 2)
    ]


def _may_be_a_peg(counts: Sequence[int], samples: Samples) -> bool:
    """The rows of a history only become more within a game, and its empty rows only fewer."""
    steps = {
        (later > earlier) - (later < earlier)
        for earlier, later, sample in zip(counts, counts[1:], samples.turns[1:], strict=False)
        if sample.turn
    }
    return max(counts) <= samples.length and -1 in steps and (0 in counts or 1 in steps)


def _sentence(line: Sequence[Token], symbols: set[str], guesses: set[str]) -> str:
    """The pattern of a line of words, or "" for a prompt, a row of a board or any other line."""
    has_words = any(token.kind == "word" and not _varies(token, symbols) for token in line)
    is_row = has_echo(line) or any(token.text.lower() in guesses for token in line)
    if not has_words or is_row or line[-1].text in ":?>":
        return ""
    return " *".join(r"\w+" if _varies(token, symbols) else token.pattern for token in line)


def _varies(token: Token, symbols: set[str]) -> bool:
    """Whether it may name the peg's symbol or position."""
    word = token.text.lower()
    is_short = token.kind == "word" and len(word) == 1
    return token.kind == "number" or is_short or word in symbols or is_ordinal(word)
