"""Finds a game's own words in what its page loaded."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator

_FEWEST = 4  # Fewer words of one length may stand together in any script.
# Words with only quotes, commas and blanks between them: an array, or a text of lines.
_RUN = re.compile(r"""(?<![\w-])[^\W\d_]{2,20}+(?:["'`,;\s]++[^\W\d_]{2,20}+(?![\w-]))++""")
_MEMBER = re.compile(r"""\b(\w{1,20}+)["']?\s*+:\s*+["']([a-z]++)["']""")


def word_lists(texts: Iterable[str], length: int) -> list[list[str]]:
    """The lists of words of this length, in lower case, the longest first."""
    lists = []
    for group in (group for text in texts for group in _groups(text.lower())):
        words = [word for word in dict.fromkeys(group) if len(word) == length and word.isascii()]
        lists += [words] if len(words) >= _FEWEST else []
    return sorted(lists, key=len, reverse=True)


def _groups(text: str) -> Iterator[list[str]]:
    for run in _RUN.findall(text.replace("\\n", "\n").replace("\\r", "")):
        words = re.findall(r"\w+", run)
        is_sentence = 2 * len(re.findall(r"\w \w", run)) > len(words)
        if not is_sentence or len(set(map(len, words))) == 1:
            yield words
    members = defaultdict(list)  # A list of records, such as {"id": 1, "word": "crane"}.
    for name, word in _MEMBER.findall(text):
        members[name].append(word)
    yield from (words for words in members.values() if len(set(map(len, words))) == 1)
