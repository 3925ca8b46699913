"""Lists of words: the one of `--words`, and the one that pegcheck ships."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from pegcheck._core.errors import UsageError
from pegcheck._core.text import FilePath, clip, plural
from pegcheck._core.transcript import Code
from pegcheck._files.text import read_text
from pegcheck._notation.written_codes import folded, split_code

MAX_BYTES = 2**23  # Twice a list of all English words.


class WordCodes(NamedTuple):
    codes: list[Code]
    notes: list[str]  # On the entries that are no codes of the board.


def read_words(path: FilePath) -> list[str]:
    """One word on each line, each once. Blank lines, and comments after `# `, are passed over."""
    lines = (line.strip() for line in read_text(path, MAX_BYTES).splitlines())
    words = dict.fromkeys(line for line in lines if line and not line.startswith("# "))
    if not words:
        raise UsageError(f"{path} holds no words")
    return list(words)


def common_words() -> list[str]:
    """Everyday words of five letters, many with a repeated letter, which most Wordles accept."""
    return Path(__file__).with_name("common_words.txt").read_text("ascii").split()


def word_codes(words: Iterable[str], names: Sequence[object], length: int | None) -> WordCodes:
    """Each word as a code of the alphabet. Case counts only where it tells two symbols apart."""
    numbers = {folded(str(name)): number for number, name in enumerate(names)}
    numbers |= {str(name): number for number, name in enumerate(names)}
    codes: dict[Code, None] = {}
    left_out = []
    for word in words:
        code = [
            numbers[s] if s in numbers else numbers.get(folded(s), -1) for s in split_code(word)
        ]
        if -1 in code or not code or length not in (None, len(code)):
            left_out.append(word)
        else:
            codes[tuple(code)] = None
    note = f"Left out {plural(len(left_out), 'word')} of another length or alphabet, such as"
    return WordCodes(list(codes), [f"{note} {clip(first, 40)!r}." for first in left_out[:1]])
