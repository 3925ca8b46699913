"""Pairs of a secret and a guess: drawing them, describing them and making them simpler."""

from collections.abc import Iterator, Sequence
from itertools import chain, product

from pegcheck._contracts.base import Measures
from pegcheck._contracts.shared.invalid import replaced
from pegcheck._contracts.shared.rng import Rng
from pegcheck._core.profile import Repeats
from pegcheck._core.transcript import has_repeats

Pair = tuple[list[int], list[int]]

# Keys of `Measures`.
GUESS_REPEATS = "when the guess repeats a symbol"
SECRET_REPEATS = "when the secret repeats a symbol"
EITHER_REPEATS = "when a code repeats a symbol"
# The cases that each --repeats leaves out.
BARRED: dict[Repeats, str] = {
    "guess": SECRET_REPEATS,
    "secret": GUESS_REPEATS,
    "none": EITHER_REPEATS,
}


def random_pair(rng: Rng, length: int, symbols: int, rule: Repeats) -> Pair:
    """Codes from a pool that is small or large, the guess unrelated to the secret or near it."""
    if rule == "secret":
        guess, secret = random_pair(rng, length, symbols, "guess")
        return secret, guess
    size = rng.pick((symbols, rng.often_small(1 if rule == "both" else length, symbols)))
    pool = rng.distinct(range(symbols), size)
    secret = rng.picks(pool, length) if rule == "both" else rng.distinct(pool, length)
    style = rng.below(4)
    if style == 0:
        return secret, rng.distinct(secret, length)
    if style == 1:
        guess = secret.copy()
        for _ in range(rng.between(1, 4)):
            i, j = rng.below(length), rng.below(length)
            guess[i], guess[j] = guess[j], guess[i]
            if (symbol := rng.below(symbols)) not in guess or rule != "none":
                guess[rng.below(length)] = symbol
        return secret, guess
    return secret, rng.distinct(pool, length) if rule == "none" else rng.picks(pool, length)


def repeat_measures(secret: Sequence[object], guess: Sequence[object]) -> Measures:
    in_secret, in_guess = has_repeats(secret), has_repeats(guess)
    facts = {
        GUESS_REPEATS: in_guess,
        SECRET_REPEATS: in_secret,
        "when both codes repeat a symbol": in_secret and in_guess,
        EITHER_REPEATS: in_secret or in_guess,
        "when the guess is the secret": secret == guess,
    }
    return {phrase: 1 for phrase, holds in facts.items() if holds}


def simpler_pairs(secret: list[int], guess: list[int], shortest: int) -> Iterator[Pair]:
    for pair in _shorter(secret, guess, shortest):
        yield pair
        yield renumbered_pair(*pair)
    yield renumbered_pair(secret, guess)
    yield from _lower(secret, guess)
    yield from _plainer(secret, guess)


def _shorter(secret: list[int], guess: list[int], shortest: int) -> Iterator[Pair]:
    length = len(secret)
    if shortest <= 2 < length:  # Each symbol alone, in every pattern of two positions.
        top = max(secret + guess)
        for a, b, c, d in product((0, 1, top), repeat=4):
            yield [a, b], [c, d]
        for i, j in _links(secret, guess):
            yield [secret[i], secret[j]], [guess[i], guess[j]]
    if shortest == 1:
        yield from (([s], [g]) for s, g in zip(secret, guess, strict=True))
    for keep in range(shortest, length):
        yield secret[:keep], guess[:keep]
        yield secret[-keep:], guess[-keep:]
    for start, stop in _stretches(length):
        if length - (stop - start) >= shortest:
            yield secret[:start] + secret[stop:], guess[:start] + guess[stop:]
    if shortest < length <= 8:
        for i, j in product(range(length), repeat=2):
            yield secret[:i] + secret[i + 1 :], guess[:j] + guess[j + 1 :]


def _lower(secret: list[int], guess: list[int]) -> Iterator[Pair]:
    symbols = sorted({*secret, *guess})
    for old in symbols[:8] + symbols[8:][-8:]:
        for new in (
            range(old) if old == symbols[-1] else {0, old // 2, max(0, old - 1), min(1, old)}
        ):
            for names in ({old: new}, {old: new, new: old}):
                yield [names.get(s, s) for s in secret], [names.get(g, g) for g in guess]


def _plainer(secret: list[int], guess: list[int]) -> Iterator[Pair]:
    length = len(secret)
    zeros = [0] * length
    for i, j in [*_links(secret, guess)[-16:], (length - 1, length - 1), (length - 1, length - 2)]:
        yield replaced(zeros, i, 1), replaced(zeros, j, 1)
    for start, stop in _stretches(length):
        plain_secret = secret[:start] + zeros[start:stop] + secret[stop:]
        plain_guess = guess[:start] + zeros[start:stop] + guess[stop:]
        yield from ((plain_secret, plain_guess), (plain_secret, guess), (secret, plain_guess))
    for i in range(length):
        if secret[i] or guess[i]:  # Move it towards the end.
            for j in (min(i + 1, length - 1), (i + length) // 2, length - 1):
                yield _swapped(secret, i, j), _swapped(guess, i, j)
    yield guess, secret


def _links(secret: list[int], guess: list[int]) -> list[tuple[int, int]]:
    """For each unmatched guess peg, a secret position that holds its symbol, and its own."""
    holders = {s: i for i, s in enumerate(secret) if s != guess[i]}
    return [(holders[g], j) for j, g in enumerate(guess) if g != secret[j] and g in holders]


def _stretches(length: int) -> Iterator[tuple[int, int]]:
    size = length
    while size:
        yield from ((start, min(start + size, length)) for start in range(0, length, size))
        size //= 2


def _swapped(code: list[int], i: int, j: int) -> list[int]:
    return replaced(replaced(code, i, code[j]), j, code[i])


def renumbered(*codes: list[int]) -> list[list[int]]:
    """With the symbols numbered in the order in which they first come."""
    names = {symbol: name for name, symbol in enumerate(dict.fromkeys(chain(*codes)))}
    return [[names[symbol] for symbol in code] for code in codes]


def renumbered_pair(secret: list[int], guess: list[int]) -> Pair:
    secret, guess = renumbered(secret, guess)
    return secret, guess


def patterns(size: int, used: int = 0) -> Iterator[list[int]]:
    """Every pattern of equal and unequal symbols: each new symbol is the next unused one."""
    if size == 0:
        yield []
        return
    for symbol in range(used + 1):
        for rest in patterns(size - 1, max(used, symbol + 1)):
            yield [symbol, *rest]


def pattern_pairs(length: int) -> Iterator[Pair]:
    return ((pattern[:length], pattern[length:]) for pattern in patterns(2 * length))
