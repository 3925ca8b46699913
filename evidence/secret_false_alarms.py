"""Checks the false-alarm bound of the `secret` audit by simulation, and how often it finds faults.

    python evidence/secret_false_alarms.py [RUNS]

One in a million cannot be observed. So each fair run is also judged with the budgets multiplied,
which makes the bound large enough to test: the share of runs that fail must stay below it.
"""

import sys

import numpy as np

from pegcheck._contracts.secret import audit
from pegcheck._contracts.shared.boards import EIGHTEEN
from pegcheck_oracle._kernel import all_codes

DRAWS = 40_000
BOUND = audit.BOARD_BUDGET + audit.POOL_BUDGET
LOOSENED = (1, 1e5, 1e6)
CODES = {board: all_codes(board) for board in EIGHTEEN}
dice = np.random.default_rng(0)


def fair(board):
    return CODES[board].take(dice.integers(board.size, size=DRAWS), axis=1)


def with_repetition(symbols, only=None):
    """A generator that is unfair only with repetition, and perhaps only at one symbol count."""

    def draw(board):
        if board.repetition and only in (None, board.symbols):
            return symbols(board.symbols, (board.length, DRAWS))
        return fair(board)

    return draw


def rounded(count, shape):
    return np.rint(dice.random(shape) * (count - 1)).astype(np.uint8)


def byte_modulo(count, shape):
    return dice.integers(256, size=shape) % count


def doubles_drawn_again(count, shape):
    codes = dice.integers(count, size=shape)
    for position in range(1, len(codes)):
        double = codes[position] == codes[position - 1]
        codes[position, double] = dice.integers(count, size=double.sum())
    return codes


def swapped_with_any(board):
    if board.repetition:
        return fair(board)
    codes, columns = np.arange(board.symbols)[:, None].repeat(DRAWS, 1), np.arange(DRAWS)
    for row in range(board.symbols):
        other = dice.integers(board.symbols, size=DRAWS)
        codes[row], codes[other, columns] = codes[other, columns], codes[row].copy()
    return codes[: board.length]


def last_code_missing(board):
    codes = CODES[board]
    return codes.take(dice.integers(board.size - 1, size=DRAWS), axis=1)


FAULTS = {
    "a rounded fraction": with_repetition(rounded),
    "a byte modulo 6": with_repetition(byte_modulo, only=6),
    "a byte modulo 10": with_repetition(byte_modulo, only=10),
    "a shuffle that swaps with any place": swapped_with_any,
    "doubles drawn again": with_repetition(doubles_drawn_again),
    "the last code never drawn": last_code_missing,
}


def byte_modulo_on_one_board():
    """The draws of `--length 4 --symbols 6`, unfair only with repetition."""
    classic = [board for board in EIGHTEEN if (board.length, board.symbols) == (4, 6)]
    return {
        board: byte_modulo(6, (4, count)) if board.repetition else fair(board)
        for board, count in audit.draws_for(classic, DRAWS).items()
    }


def fails(samples, loosened=1):
    return any(objection for _, _, objection in audit.judge(samples, loosened))


def main(runs):
    alarms, wide = dict.fromkeys(LOOSENED, 0), 0
    for _ in range(runs):
        samples = {board: fair(board) for board in EIGHTEEN}
        wide += max(audit.largest_deviation(*sample) for sample in samples.items()) > 0.045
        for loosened in sorted(LOOSENED, reverse=True):
            if not fails(samples, loosened):
                break  # What passes a loose budget passes every tighter one.
            alarms[loosened] += 1
    print(f"{runs} fair runs of {DRAWS:,} draws on each of the eighteen settings")
    for loosened, count in alarms.items():
        print(f"  bound {BOUND * loosened:.1g}: {count} failed ({count / runs:.1%})")
    print(f"  a symbol at a position deviates by over 4.5% in {wide} ({wide / runs:.0%})")
    tries = max(1, runs // 10)
    print(f"{tries} runs of each fault")
    for name, draw in FAULTS.items():
        caught = sum(fails({board: draw(board) for board in EIGHTEEN}) for _ in range(tries))
        print(f"  {name}: {caught} caught")
    caught = sum(fails(byte_modulo_on_one_board()) for _ in range(tries))
    print(f"  a byte modulo 6, on the classic board alone: {caught} caught")
    return any(count > BOUND * loosened * runs for loosened, count in alarms.items())


if __name__ == "__main__":
    sys.exit(main(int(sys.argv[1]) if sys.argv[1:] else 400))
