"""A Wordle's own words, wherever its project keeps them. Any language will do."""

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from pegcheck._files.word_runs import word_runs
from pegcheck._files.words import MAX_BYTES
from pegcheck._languages import words
from pegcheck._languages.analysis.walk import MAX_FILES, read_source, source_files
from pegcheck._languages.registry import ENDINGS, UNREAD_LANGUAGES

_DATA = ("", ".txt", ".csv", ".dat", ".dic", ".lst", ".list", ".json", ".yml", ".yaml")
_USUAL_LENGTH = 5
# Four words make a list if its name says so, and a few more if all have a Wordle's length. It takes
# many to make one of any length under any name.
_FEWEST_NAMED, _FEWEST_USUAL, _FEWEST = 4, 8, 30


@dataclass(frozen=True)
class WordLists:
    """In lower case and of one length. A game with one list has it as both."""

    answers: tuple[str, ...] = ()
    guesses: tuple[str, ...] = ()  # All that it allows, with the answers.
    file: Path | None = None  # That of the answers.
    forgotten: tuple[str, ...] = ()  # Answers that a longer list lacks, though it has the others.
    misfits: tuple[str, ...] = ()  # Words of another length that stand among the answers.


class _Listed(NamedTuple):
    name: str  # That of its variable or key, or else of its file.
    file: Path
    words: list[str]
    misfits: list[str]


def word_lists(folder: Path, length: int | None = None, besides: Path | None = None) -> WordLists:
    """Without a length, it is five, or else that of the longest list. `besides` is left out."""
    found: list[_Listed] = []
    for file in source_files(folder, {*_DATA, *ENDINGS, *UNREAD_LANGUAGES})[:MAX_FILES]:
        with suppress(OSError):
            text = read_source(file) if file.stat().st_size <= MAX_BYTES else ""
            found += _lists_in(file, text, length)
    found = [each for each in found if not (besides and each.file.samefile(besides))]
    if not found:
        return WordLists()
    lists = [each.words for each in found]
    usual = [each for each in lists if len(each) >= _FEWEST and len(each[0]) == _USUAL_LENGTH]
    length = len(max(usual or lists, key=len)[0])
    found = [each for each in found if len(each.words[0]) == length]
    # Of lists whose names do not tell, the shortest that is no mere sample holds the answers.
    _, file, answers, misfits = min(
        found,
        key=lambda each: (
            len(each.words) < _FEWEST,
            not words.lists_answers(each.name),
            words.lists_guesses(each.name),
            len(each.words),
        ),
    )
    others = (e.words for e in found if len(e.words) >= _FEWEST or words.lists_guesses(e.name))
    guesses = dict.fromkeys([*answers, *(word for listed in others for word in listed)])
    allowed = {word for each in found if len(each.words) > len(answers) for word in each.words}
    lacking = [word for word in answers if word not in allowed]
    forgotten = lacking if 2 * len(lacking) < len(answers) else []
    return WordLists(tuple(answers), tuple(guesses), file, tuple(forgotten), tuple(misfits))


def _lists_in(file: Path, text: str, length: int | None) -> Iterator[_Listed]:
    runs = [
        (file.stem, [line.partition(",")[0] for line in text.splitlines()]),
        (file.stem, re.split(r"[\s,]+", text)),
    ]
    runs = runs if file.suffix.lower() in _DATA else []
    runs += [(name or file.stem, listed) for name, listed in word_runs(text)]
    for name, entries in runs:
        cleaned = [each.strip().lower() for each in entries if each.strip()]
        listed = _of_one_length(cleaned, length)
        is_named = "word" in name.lower() or words.lists_answers(name) or words.lists_guesses(name)
        is_usual = all(len(each) == _USUAL_LENGTH for each in entries if each)
        fewest = _FEWEST_NAMED if is_named else _FEWEST_USUAL if is_usual else _FEWEST
        first = listed[:_FEWEST]
        if len(listed) >= fewest and 2 * sum(map(words.is_colour, first)) < len(first):
            yield _Listed(name, file, listed, _misfits(cleaned, len(listed[0])))


def _misfits(entries: list[str], length: int) -> list[str]:
    """Not a table's heading, nor the rest of a dictionary, from which a game picks one length."""
    others = [each for each in entries if each.isalpha() and len(each) != length]
    is_dictionary = len(others) > 0.2 * len(entries)
    return [] if is_dictionary else [each for each in others if not each.startswith("word")]


def _of_one_length(entries: list[str], length: int | None) -> list[str]:
    """Nearly all must be words. Words of many lengths are a list only if it is a dictionary."""
    listed = [each for each in dict.fromkeys(entries) if each.isalpha()]
    if not listed or sum(map(str.isalpha, entries)) < 0.8 * len(entries):
        return []
    listed = list(filter(str.isascii, listed)) or listed  # A game may drop the accents of the rest.
    commonest, count = Counter(map(len, listed)).most_common(1)[0]
    is_uniform = count >= 0.8 * len(listed)
    is_dictionary = len(listed) >= max(10 * _FEWEST, len(entries) / 2)  # Prose repeats its words.
    length = length or (commonest if is_uniform else _USUAL_LENGTH)
    return (
        [each for each in listed if len(each) == length > 3] if is_uniform or is_dictionary else []
    )
