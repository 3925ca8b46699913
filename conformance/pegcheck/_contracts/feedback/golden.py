"""Carries the golden cases of the classic board over to a profile that leaves that board out."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import cycle, islice

from pegcheck._contracts.base import nearest
from pegcheck._contracts.feedback.suites import document_of, fewest_symbols, lengths
from pegcheck._core.case import Case
from pegcheck._core.profile import Profile

_LENGTH, _SYMBOLS = 4, 6


def carried_over(golden: Sequence[Case], profile: Profile) -> Iterator[Case]:
    """The same pegs on the profile's nearest board. A longer code ends in exact pegs."""
    length = nearest(_LENGTH, (lengths(profile)[0], lengths(profile)[-1]))
    symbols = nearest(_SYMBOLS, (fewest_symbols(profile, length), profile.symbols[1]))
    if length < _LENGTH or (length, symbols) == (_LENGTH, _SYMBOLS):
        return
    for case in (case for case in golden if case.valid):
        secret, guess, count = case.input.values()
        used = sorted({*secret, *guess})
        if (len(secret), count) != (_LENGTH, _SYMBOLS) or len(used) + (length > _LENGTH) > symbols:
            continue
        description = case.description
        if used[-1] >= symbols:
            secret, guess = ([used.index(symbol) for symbol in code] for code in (secret, guess))
            description = f"As {case.name}, with smaller symbols."
        if length > _LENGTH:
            description = f"The pegs after the fourth are exact. Of the first four: {description}"
        unused = [symbol for symbol in range(symbols) if symbol not in secret + guess]
        ending = list(islice(cycle(unused), length - _LENGTH))
        yield replace(
            case,
            input=document_of(secret + ending, guess + ending, symbols),
            name=f"{case.name}-on-{length}x{symbols}",
            description=description,
            since=max(2, case.since),
        )
