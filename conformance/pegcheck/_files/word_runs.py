"""Finds the words that stand together in a program's source, in whatever language."""

import re
from collections import defaultdict
from collections.abc import Iterator

_LETTER, _QUOTE = r"[^\W\d_]", "[\"'`]"
_WORD = rf"{_LETTER}{{2,15}}"
# An array, or an array of arrays, or the keys of a map.
_QUOTED = re.compile(
    rf"(?:{_QUOTE}{_WORD}{_QUOTE}(?:\s*:\s*\w+)?\s*(?:,|\]\s*,\s*\[)\s*){{3,}}{_QUOTE}{_WORD}"
)
# A bundler drops the quotes of keys. No other object has so many with such plain values.
_BARE_KEYS = re.compile(rf"\b(?:{_WORD}:[\w$]+,){{30,}}{_WORD}")
_IN_ONE_TEXT = re.compile(
    rf"{_QUOTE}\s*((?:{_LETTER}{{4,8}}(?:[\s,]|\\[rn])+){{3,}}{_LETTER}{{4,8}})"
    rf"(?:[\s,]|\\[rn])*{_QUOTE}"
)
_WITHOUT_QUOTES = re.compile(r"(?:%[wW]|\bqw)[\[({]([\w\s'-]+)")  # Ruby's lists, and Perl's.
_MEMBER = re.compile(rf"\b(\w{{1,20}}+){_QUOTE}?\s*+:\s*+{_QUOTE}({_WORD}){_QUOTE}")
_NAME = re.compile(r"(\w+)\W*(?::[\w\s\[\]<>&;]*)?[=:]")


def word_runs(text: str) -> Iterator[tuple[str, list[str]]]:
    """Each with the name of its variable or key, which may be empty."""

    def name(run: re.Match[str]) -> str:
        names = _NAME.findall(text[max(0, run.start() - 100) : run.start()])
        return names[-1] if names else ""

    for run in _QUOTED.finditer(text):
        yield name(run), re.findall(rf"{_QUOTE}({_WORD})", run[0])
    for run in _BARE_KEYS.finditer(text):
        yield name(run), re.findall(rf"(?:^|,)({_WORD})", run[0])
    for run in _IN_ONE_TEXT.finditer(text):
        yield name(run), re.split(r"(?:[\s,]|\\[rn])+", run[1])
    for run in _WITHOUT_QUOTES.finditer(text):
        yield name(run), run[1].split()
    members = defaultdict(list)  # A list of records, such as {"id": 1, "word": "crane"}.
    for key, word in _MEMBER.findall(text):
        members[key].append(word)
    yield from ((key, words) for key, words in members.items() if len(set(map(len, words))) == 1)
