"""The likely faults of `candidates`."""

from functools import partial

from msgspec.structs import replace

from pegcheck._contracts.base import Fault
from pegcheck._contracts.shared.boards import plain_codes, with_repetition
from pegcheck._contracts.shared.scorers import COUNTING, FaultyScorer, Score
from pegcheck._core.case import Document
from pegcheck_oracle import _candidates, feedback
from pegcheck_oracle._board import Board
from pegcheck_oracle._candidates import SHOWN, history_of


def _filtered(document: Document, score: Score, pegs: int = 2) -> Document:
    """`pegs` is 1 to compare only the blacks."""
    left = list(plain_codes(Board.of(document)))
    for guess, *reply in dict.fromkeys(history_of(document)):
        left = [code for code in left if list(score(code, guess)[:pegs]) == reply[:pegs]]
    return {"candidateCount": len(left), "firstCandidates": list(map(list, left[:SHOWN]))}


def _in_the_filter(scorer: FaultyScorer) -> Fault:
    fault = scorer.fault(partial(_filtered, score=scorer.score))
    return replace(fault, cause=f"The filter uses a faulty scorer. {fault.cause}")


FAULTS = (
    Fault(
        "last-reply-only",
        "Only the last entry of the history is used.",
        "Keep a code only if it would have given every reply.",
        [lambda document: _candidates.answer(document | {"history": document["history"][-1:]})],
    ),
    Fault(
        "blacks-only",
        "The filter compares the black pegs, and ignores the white ones.",
        "Keep a code only if both counts agree.",
        [partial(_filtered, score=feedback, pegs=1)],
    ),
    Fault(
        "repetition-ignored",
        "Codes that repeat a symbol are counted although allowRepetition is false.",
        "Go through permutations, not all codes, when repetition is off.",
        [lambda document: _candidates.answer(with_repetition(document))],
    ),
    *map(_in_the_filter, COUNTING),
)
