"""Whether a move is right, and if not, by how much it falls short."""

from collections.abc import Sequence

from pegcheck._contracts.shared.boards import illegality
from pegcheck._core.case import Case
from pegcheck_oracle._board import Board
from pegcheck_oracle._candidates import candidates, history_of
from pegcheck_oracle._kernel import as_codes
from pegcheck_oracle._solver import COSTS, TIE, partitions

_VALUES = {
    "worst-case": "its largest part",
    "expected-size": "its sum of squared part sizes",
    "most-parts": "its number of parts",
    "entropy": "its sum of n*log2(n)",
}


def check_answer(case: Case, guess: Sequence[int], knuth_ties: bool) -> tuple[str, str] | None:
    board, strategy = Board.of(case.input), case.input["strategy"]
    if problem := illegality(board, "/guessedCode", guess):
        return "illegal-guess", problem
    if strategy == "any" or guess == (best := (case.output or {})["guessedCode"]):
        return None
    if strategy == "simple":
        return "", f"the first candidate is {best}"
    left = candidates(board, history_of(case.input))
    if left.shape[1] == 1:
        return "", f"{best} is the last candidate, so it must be guessed"
    own, least = COSTS[strategy](partitions(as_codes([guess, best]), left))
    if own > least + TIE:
        return "", (
            f"among {left.shape[1]:,} candidates, {_VALUES[strategy]} is {abs(own):.10g};"
            f" the better guess {best} has {abs(least):.10g}"
        )
    if knuth_ties:
        return "tie-break", f"it ties with {best}: a candidate comes first, then the first code"
    return None
