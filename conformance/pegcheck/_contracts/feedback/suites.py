"""The pattern suite of `feedback`, and what its invalid suite needs beyond the schema."""

from collections.abc import Iterator

from pegcheck._contracts.base import nearest, within
from pegcheck._contracts.shared.invalid import FAR_TOO_MANY, padded, replaced
from pegcheck._contracts.shared.pairs import Pair, pattern_pairs, renumbered_pair
from pegcheck._contracts.shared.rng import Rng
from pegcheck._core.case import Document
from pegcheck._core.profile import Profile

FULL_PATTERN_LENGTH = 4
_SAMPLED_PEGS = 20_000
_UNROLLED = 8  # A program may check up to so many positions one by one, without a loop.


def document_of(secret: list[int], guess: list[int], symbols: int) -> Document:
    return {"secretCode": secret, "guessedCode": guess, "symbolCount": symbols}


def fitted(pair: Pair, profile: Profile) -> Document:
    """The pair with the smallest symbolCount that it and the profile allow."""
    return document_of(*pair, max(max(pair[0]) + 1, max(pair[1]) + 1, profile.symbols[0]))


def lengths(profile: Profile) -> range:
    """The lengths at which the profile has a secret and a guess."""
    low, high = profile.length
    return range(low, 1 + (high if profile.repeats == "both" else min(high, profile.symbols[1])))


def fewest_symbols(profile: Profile, length: int) -> int:
    return max(profile.symbols[0], 1 if profile.repeats == "both" else length)


def patterns(profile: Profile, rng: Rng) -> Iterator[Document]:
    shortest = profile.length[0]
    for length in lengths(profile):
        if length <= FULL_PATTERN_LENGTH:
            yield from (fitted(pair, profile) for pair in pattern_pairs(length))
    if shortest > FULL_PATTERN_LENGTH:
        for _ in range(_SAMPLED_PEGS // shortest):
            yield fitted(_random_pattern(rng, shortest, profile), profile)


def _random_pattern(rng: Rng, length: int, profile: Profile) -> Pair:
    most = min(2 * length, profile.symbols[1])
    pool = range(rng.between(min(2, most) if profile.repeats == "both" else length, most))
    secret = rng.picks(pool, length) if profile.secret_repeats else rng.distinct(pool, length)
    guess = rng.picks(pool, length) if profile.guess_repeats else rng.distinct(pool, length)
    return renumbered_pair(secret, guess)


def inputs_to_break(profile: Profile) -> Iterator[Document]:
    shortest = profile.length[0]
    # All zeros: a symbolCount that is clamped or coerced to 1 then still fits the codes.
    low = [0] * shortest if profile.repeats == "both" else list(range(shortest))
    yield fitted((low, low), profile)
    yield _plain(profile, 4, 6)
    yield _plain(profile, 128, 100)


def _plain(profile: Profile, length: int, symbols: int) -> Document:
    """A valid input on the board of the profile that is nearest to this one."""
    length = nearest(length, (lengths(profile)[0], lengths(profile)[-1]))
    symbols = nearest(symbols, (fewest_symbols(profile, length), profile.symbols[1]))
    secret = [position % symbols for position in range(length)]
    return document_of(secret, [(symbol + 1) % symbols for symbol in secret], symbols)


def violations(base: Document) -> Iterator[Document]:
    secret, guess, count = base["secretCode"], base["guessedCode"], base["symbolCount"]
    length = len(secret)
    for size in (129, 256 + length, FAR_TOO_MANY):
        yield document_of(padded(secret, size), padded(guess, size), count)
    yield document_of([], [], count)
    for size in {length - 1, length + 1, 1, min(2 * length, 128)} - {0, 129}:
        yield document_of(padded(secret, size)[:size], guess, count)
        yield document_of(secret, padded(guess, size)[:size], count)
    for index in sorted({0, length // 2, length - 1}):
        for symbol in (count, count + 1, 99, -1):
            bad_secret, bad_guess = replaced(secret, index, symbol), replaced(guess, index, symbol)
            yield document_of(bad_secret, guess, count)
            yield document_of(secret, bad_guess, count)
            # A shortcut for exact matches, or for a win, must not skip the checks.
            yield document_of(bad_secret, bad_guess, count)
            yield document_of(bad_secret, bad_secret, count)


def extra_invalid_inputs(profile: Profile) -> Iterator[Document]:
    """One bad symbol: at every position, and just past every symbolCount."""
    for position in range(lengths(profile)[-1]):
        base = _plain(profile, position + 1, 6)
        symbols = [base["symbolCount"], -1, 0.5]
        if position < _UNROLLED:
            symbols += [False, "0", None]
        for symbol in symbols:
            yield from _in_each_code(base, position, symbol)
    for count in within(profile.symbols):
        base = _plain(profile, 1, count)
        yield from _in_each_code(base, -1, base["symbolCount"])


def _in_each_code(base: Document, position: int, symbol: object) -> Iterator[Document]:
    for name in ("secretCode", "guessedCode"):
        yield base | {name: replaced(base[name], position, symbol)}
