"""What the contracts that play on a board have in common."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import permutations, product

import numpy as np

from pegcheck._contracts.base import Contract, Measures, nearest, repetitions, within
from pegcheck._contracts.shared.invalid import replaced
from pegcheck._contracts.shared.pairs import renumbered
from pegcheck._contracts.shared.rng import Rng
from pegcheck._core.case import Document
from pegcheck._core.profile import Profile, Span
from pegcheck_oracle import InvalidInput, feedback
from pegcheck_oracle._board import MAX_CODES, Board
from pegcheck_oracle._kernel import codes_at

CLASSIC = Board(4, 6, True)
EIGHTEEN = tuple(Board(n, k, r) for n in (4, 5, 6) for k in (6, 8, 10) for r in (True, False))
PLAIN_LIMIT = 100_000  # Plain Python tries so many codes well within the default timeout.
NAME_ONE = "(name one with --length and --symbols)"

# Boards with too many codes: just past the limit, wrapping at 32 bits, and far past it.
_OVERSIZED = ((4, 65), (4, 66), (8, 9), (8, 16), (10, 100))


class BoardContract(Contract):
    length = (1, 10)
    symbols = (1, 100)
    largest = PLAIN_LIMIT  # Generated cases keep to boards of this `cost`, if the profile allows.

    def shape(self, document: Document) -> Span:
        return document["codeLength"], document["symbolCount"]

    def profile_error(self, profile: Profile) -> str | None:
        too_large = f"every board of the profile has more than {MAX_CODES:,} codes"
        return super().profile_error(profile) or (None if boards_of(profile) else too_large)

    def unchecked(self, profile: Profile) -> list[str]:
        tried = {board.repetition for board in plain_boards(profile)}
        left_out = []
        if any(board.repetition not in tried for board in boards_of(profile)):
            left_out.append("boards without repetition (--repeats none tries them)")
        if len(boards_of(profile)) > len(boards_of(profile, self.largest)):
            left_out.append(f"most boards of over {self.largest:,} codes {NAME_ONE}")
        return left_out

    def measures(self, document: Document) -> Measures:
        rule = "with repetition" if document["allowRepetition"] else "without repetition"
        return super().measures(document) | {rule: 1}

    def effort(self, document: Document) -> int:
        return cost(Board.of(document))


def cost(board: Board) -> int:
    """How many codes a plain implementation goes through, which may filter repeats afterwards."""
    return int(board.symbols**board.length)


def boards_of(profile: Profile, most: int | None = None) -> Sequence[Board]:
    """The profile's boards of a `cost` up to `most`, cheapest first. Never none if it has any."""
    return _boards(profile.length, profile.symbols, repetitions(profile), most)


@cache
def _boards(length: Span, symbols: Span, rules: tuple[bool, ...], most: int | None) -> list[Board]:
    every = (Board(*board) for board in product(within(length), within(symbols), rules))
    valid = sorted((board for board in every if 0 < board.size <= MAX_CODES), key=cost)
    cheap = [board for board in valid if most is None or cost(board) <= most]
    return cheap or [board for board in valid if cost(board) == cost(valid[0])]


def random_board(rng: Rng, profile: Profile, most: int) -> Board:
    """The length is drawn first, or else short codes, which have far more boards, would prevail."""
    boards = boards_of(profile, most)
    length = rng.pick(sorted({board.length for board in boards}))
    alike = [board for board in boards if board.length == length]
    return alike[len(alike) - 1 - rng.often_small(0, len(alike) - 1)]


def plain_boards(profile: Profile) -> list[Board]:
    """The smallest board of two codes or more, and the nearest to 4x6, with repeats and without."""
    boards = boards_of(profile, cost(CLASSIC))
    length, symbols = nearest(4, profile.length), nearest(6, profile.symbols)
    found = [next((board for board in boards if board.size > 1), boards[0])]
    for rule in repetitions(profile):
        larger = [b for b in boards_of(profile, PLAIN_LIMIT) if b.repetition == rule][:1]
        alike = [board for board in boards if board.repetition == rule] or larger
        found += sorted(alike, key=lambda b: (abs(b.length - length), abs(b.symbols - symbols)))[:1]
    return list(dict.fromkeys(found))


def edge_boards(profile: Profile, most: int) -> list[Board]:
    """Every length at its fewest and most symbols, and every symbol count at its shortest."""
    boards, found = boards_of(profile, most), plain_boards(profile)
    for length, rule in product(within(profile.length), repetitions(profile)):
        alike = [b for b in boards if (b.length, b.repetition) == (length, rule)]
        found += alike[:2] + alike[-1:]
    for symbols in within(profile.symbols):
        found += [board for board in boards if board.symbols == symbols][:1]
    return list(dict.fromkeys(found))


def tiny_boards(profile: Profile) -> list[Board]:
    """Those on which shrinking can afford to try every code."""
    return [b for b in boards_of(profile, 9) if b.size <= 9 and b.symbols <= 3 and b.length <= 3]


def with_repetition(document: Document, limit: int = MAX_CODES) -> Document:
    """The input with allowRepetition true, unless its board would then pass the limit."""
    return document | {"allowRepetition": True} if cost(Board.of(document)) <= limit else document


def code_at(board: Board, rank: int) -> list[int]:
    """The code of that rank, counted from the end if negative."""
    return [int(symbol) for symbol in codes_at(board, np.array([rank % board.size]))[:, 0]]


def plain_codes(board: Board) -> Iterator[Sequence[int]]:
    symbols = range(board.symbols)
    if board.repetition:
        return product(symbols, repeat=board.length)
    return permutations(symbols, board.length)


def plain_guesses(board: Board) -> list[list[int]]:
    """Two that are not the board's last code, or none if it has no other."""
    return [code_at(board, rank) for rank in (0, (board.size - 1) // 2) if board.size > 1]


def random_code(rng: Rng, board: Board) -> list[int]:
    draw = rng.picks if board.repetition else rng.distinct
    return draw(range(board.symbols), board.length)


def turn(guess: Sequence[int], black: int, white: int) -> Document:
    return {"guessedCode": list(guess), "blackExactPegs": black, "whiteMisplacedPegs": white}


def honest_turn(secret: Sequence[int], guess: Sequence[int]) -> Document:
    return turn(guess, *feedback(secret, guess)[:2])


def bad_codes(board: Board, code: list[int]) -> Iterator[list[int]]:
    """Codes that fit the schema, but not the board."""
    if board.length > 1:
        yield code[:-1]
    if board.length < 10:
        yield [*code, next((s for s in range(board.symbols) if s not in code), 0)]
    for index in sorted({0, board.length - 1}):
        yield from (replaced(code, index, symbol) for symbol in (board.symbols, 99))
    if not board.repetition:
        yield from (replaced(code, -1, code[0]), replaced(code, -1, code[-2 % len(code)]))


def bad_boards(board: Board, profile: Profile) -> Iterator[Board]:
    """Boards just outside the schema, then those of the profile with too many codes or none."""
    (shortest, longest), (fewest, most) = profile.length, profile.symbols
    shapes = [(0, fewest), (11, fewest), (shortest, 0), (shortest, 101)]
    yield from (Board(*shape, board.repetition) for shape in shapes)
    shapes = [*_OVERSIZED, (longest, most), (longest, fewest), (most + 1, most)]
    for length, symbols in [*shapes, (board.length, board.length - 1)]:
        found = Board(length, symbols, board.repetition)
        inside = shortest <= length <= longest and fewest <= symbols <= most
        if inside and not 0 < found.size <= MAX_CODES:
            yield found


def simpler_codes(
    board: Board, codes: list[list[int]], profile: Profile
) -> Iterator[tuple[Board, list[list[int]]]]:
    """The codes renumbered, with one peg set to 0, with fewer symbols, or with fewer positions."""
    yield board, renumbered(*codes)
    for index, code in enumerate(codes[:8]):
        yield from ((board, replaced(codes, index, replaced(code, p, 0))) for p in range(len(code)))
    for count in range(profile.symbols[0], board.symbols):
        yield board._replace(symbols=count), [[min(s, count - 1) for s in code] for code in codes]
    for length in range(profile.length[0], board.length):
        for kept in (slice(length), slice(-length, None)):
            yield board._replace(length=length), [code[kept] for code in codes]


def illegality(board: Board, path: str, code: Sequence[int]) -> str | None:
    """Why a list of integers in a reply is no code of the board."""
    try:
        board.check_code(path, code)
    except InvalidInput as problem:
        return problem.message
    return f"{path} holds the negative symbol {min(code)}" if min(code) < 0 else None


def known_boards(profile: Profile, known: Sequence[Board]) -> list[Board]:
    """The `known` boards in the profile. `plain_boards` fill in if none has repeats, or all do."""
    inside = [board for board in dict.fromkeys(known) if board in boards_of(profile)]
    rules = {board.repetition for board in inside}
    return inside + [board for board in plain_boards(profile) if board.repetition not in rules]
