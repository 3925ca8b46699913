"""Works out which column of a table is which, from their names and their values."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import product
from typing import Any

from pegcheck._checks.verify.answers import Answer
from pegcheck._checks.verify.codes import Codes, NotACode, is_blank, symbols_of
from pegcheck._checks.verify.columns import Columns
from pegcheck._checks.verify.reply_columns import find_replies
from pegcheck._checks.verify.sample import Sample
from pegcheck._config.records import VerifyConfig
from pegcheck._notation.written_codes import folded


@dataclass(frozen=True)
class Layout:
    secret: str | None
    guess: str
    answers: tuple[Answer, ...]
    codes: Codes
    right: float  # The share of the sample that is right under it.
    unread: tuple[str, ...] = ()  # Columns whose names suggest replies, but not their values.
    either_order: bool = False  # Nothing tells which of the two codes is the secret.
    is_sure: bool = True  # If not, the verdict would rest on a guess of ours.
    rivals: tuple["Layout", ...] = ()


def learn_layout(columns: Columns, config: VerifyConfig) -> Layout | None:
    guesses = columns.candidates("guess")
    secrets = columns.candidates("secret") if guesses else []
    found: list[Layout] = []
    for guess, secret in product(guesses, secrets):
        if guess != secret and _are_pairs(columns.cells[secret], columns.cells[guess]):
            are_named = columns.is_likely("secret", secret) and columns.is_likely("guess", guess)
            layout = _layout(columns, secret, guess, config, are_named)
            if are_named and (layout or columns.is_named("secret", secret)):
                return layout
            if layout and (layout.is_sure or not columns.has_other_names(secret, guess)):
                found.append(layout)
    if any(layout.is_sure for layout in found):
        return _best(found, columns)
    alone = [name for name in guesses if columns.may_be_guess(name) and columns.holds_codes(name)]
    named = [name for name in secrets if columns.is_named("secret", name)]
    if alone and named and columns.holds_codes(named[0]):  # Most rows have codes of two lengths.
        return _layout(columns, named[0], alone[0], config, are_named=True)
    if found:
        return _best(found, columns)
    return next(filter(None, (_layout(columns, None, name, config, True) for name in alone)), None)


def _best(layouts: list[Layout], columns: Columns) -> Layout:
    """Of two orders that do equally well, names decide; or else the secret changes less often."""

    def merit(layout: Layout) -> tuple[float, ...]:
        named = columns.is_named("secret", layout.secret) + columns.is_named("guess", layout.guess)
        return layout.is_sure, len(layout.answers), named, layout.right

    def rank(layout: Layout) -> tuple[float, ...]:
        return *merit(layout), -len(set(map(repr, columns.cells[layout.secret or layout.guess])))

    best = max(sorted(layouts, key=lambda layout: columns.position(layout.secret)), key=rank)
    swapped = (o for o in layouts if (o.secret, o.guess) == (best.guess, best.secret))
    return replace(best, either_order=any(merit(other) == merit(best) for other in swapped))


def _layout(
    columns: Columns, secret: str | None, guess: str, config: VerifyConfig, are_named: bool
) -> Layout | None:
    """Case is ignored, unless the replies are right only if `b` and `B` are two symbols."""
    layout = _with_codes(columns, secret, guess, config, are_named, keeps_case=False)
    if not secret or config.names or (layout and layout.right == 1):
        return layout
    symbols = _symbols_in([*columns.cells[secret], *columns.cells[guess]])
    if len(set(map(folded, symbols))) == len(symbols):
        return layout
    cased = _with_codes(columns, secret, guess, config, are_named, keeps_case=True)
    if not (cased and cased.right == 1):
        return layout
    # A secret such as aaB was not merely typed in capitals. Else the game may be at fault.
    if layout and not any(re.search("[a-z].*[A-Z]", str(cell)) for cell in columns.cells[secret]):
        return replace(cased, is_sure=False, rivals=(layout,))
    return cased


def _with_codes(
    columns: Columns,
    secret: str | None,
    guess: str,
    config: VerifyConfig,
    are_named: bool,
    keeps_case: bool,
) -> Layout | None:
    sides = columns.cells[secret or guess], columns.cells[guess]
    rows = [row for row, pair in enumerate(zip(*sides, strict=True)) if _is_pair(*pair)]
    codes = Codes(config.names, (side[row] for row in rows for side in sides), keeps_case)
    secrets, guesses = (codes.read_all([side[row] for row in rows]) for side in sides)
    kept = [index for index in range(len(rows)) if secrets[index] and guesses[index]]
    others = (name for name in columns.reply_candidates() if name not in (secret, guess))
    sample = Sample(
        {name: [columns.cells[name][rows[index]] for index in kept] for name in others},
        [secrets[index] for index in kept] if secret else [],
        [guesses[index] for index in kept],
        config.result,
        config.response,
    )
    if not (are_named or sample.may_be_play):
        return None
    attempts, unread = find_replies(sample, columns, are_named)
    if not attempts:
        return None
    answers = tuple(each.answer for each in attempts)
    layout = Layout(secret, guess, answers, codes, min(each.right for each in attempts), unread)
    for each in attempts:
        if secret and not each.answer.supports_blame:
            rest = [answer for answer in answers if answer is not each.answer]
            rivals = (replace(layout, answers=(rival, *rest)) for rival in each.rivals)
            first = (each.answer, *rest)
            return replace(layout, answers=first, is_sure=False, rivals=tuple(rivals))
    return layout


def _are_pairs(secrets: Sequence[Any], guesses: Sequence[Any]) -> bool:
    """Whether half the rows that have both cells have two codes of one length in them."""
    pairs = [pair for pair in zip(secrets, guesses, strict=True) if not any(map(is_blank, pair))]
    few = pairs[:: max(1, len(pairs) // 40)]
    return bool(few) and 2 * sum(_is_pair(*pair) for pair in few) >= len(few)


def _is_pair(secret: Any, guess: Any) -> bool:
    try:
        return len(symbols_of(secret)) == len(symbols_of(guess))
    except NotACode:
        return False


def _symbols_in(cells: Sequence[Any]) -> set[str]:
    symbols: set[str] = set()
    for cell in cells:
        with suppress(NotACode):
            symbols.update(symbols_of(cell))
    return symbols
