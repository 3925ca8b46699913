"""Cases whose codes are all words of a user's list."""

import string
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain, islice, product, zip_longest

import numpy as np

from pegcheck._cases.suites import exposed
from pegcheck._contracts.base import Contract
from pegcheck._contracts.feedback.suites import document_of
from pegcheck._core.case import Case
from pegcheck._core.profile import Profile
from pegcheck._core.transcript import Code
from pegcheck._notation.alphabet import Names
from pegcheck._notation.written_codes import split_code

MAX_PAIRS = 30_000_000  # Searched for each length. A list of 5,477 words is searched in full.
MAX_PATTERNS = 100_000
_PAIRS_FOR_FAULTS = 5000


def alphabet_of(words: Sequence[str]) -> Names:
    """The symbols that a list uses. One in mixed case is taken for small letters."""
    text = "".join(words)
    is_mixed = not (text.isupper() or text.islower())
    used = {symbol for word in words for symbol in split_code(word.lower() if is_mixed else word)}
    letters = string.ascii_uppercase if text.isupper() else string.ascii_lowercase
    return tuple(letters if used <= set(letters) else sorted(used, key=lambda s: (len(s), s)))


def word_cases(contract: Contract, profile: Profile, codes: Sequence[Code]) -> Iterator[Case]:
    """A pair for each pattern of equal letters, and one for each fault that those do not show."""
    by_length: defaultdict[int, list[Code]] = defaultdict(list)
    for code in codes:
        if profile.length[0] <= len(code) <= profile.length[1]:
            by_length[len(code)].append(code)
    unseen = {fault.name for fault in contract.faults}

    def cases(pairs: Iterator[tuple[Code, Code]], only_new_faults: bool) -> Iterator[Case]:
        for secret, guess in pairs:
            document = document_of(list(secret), list(guess), profile.symbols[1])
            if contract.admits(profile, document):
                case = Case(contract.name, "words", document)
                if not unseen.isdisjoint(exposed(contract, profile, case, unseen)):
                    unseen.difference_update(shown := tuple(exposed(contract, profile, case)))
                    yield replace(case, exposes=shown)
                elif not only_new_faults:
                    yield case

    for _, words in sorted(by_length.items()):
        yield from cases(islice(_pattern_pairs(words), MAX_PATTERNS), only_new_faults=False)
        # Only faults that treat symbol 0 as special can tell two pairs of one pattern apart.
        with_zero = sorted((word for word in words if 0 in word), key=lambda word: word.index(0))
        guesses = with_zero[:: max(1, len(with_zero) // 50)]
        pairs = product([*with_zero[-50:], *words], guesses)
        yield from cases(islice(pairs, _PAIRS_FOR_FAULTS), only_new_faults=True)


def _pattern_pairs(words: Sequence[Code]) -> Iterator[tuple[Code, Code]]:
    """Two pairs have one pattern if renaming the letters makes them equal."""
    groups: defaultdict[Code, list[Code]] = defaultdict(list)
    for word in words:
        groups[tuple(map(word.index, word))].append(word)
    numbers = {word: number for number, group in enumerate(groups.values()) for word in group}
    guesses, length = np.array(words).T, len(words[0])
    own_patterns = np.array([numbers[word] for word in words], np.uint64)
    seen: defaultdict[int, set[int]] = defaultdict(set)
    # Secrets of each pattern take turns, so that the rare ones are reached in a long list.
    secrets = filter(None, chain.from_iterable(zip_longest(*groups.values())))
    for secret in islice(secrets, max(1, MAX_PAIRS // len(words))):
        places = np.full(int(guesses.max()) + 1, length, np.uint64)
        places[list(secret)] = list(map(secret.index, secret))
        keys = own_patterns
        for letters in guesses:
            keys = keys * np.uint64(length + 1) + places[letters]
        known = seen[numbers[secret]]
        if not known.issuperset(listed := keys.tolist()):
            for key, guess in zip(listed, words, strict=True):
                if key not in known:
                    known.add(key)
                    yield secret, guess
