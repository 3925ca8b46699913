"""The likely faults of `game`. Each changes one part of the right answer."""

from collections.abc import Sequence
from functools import partial

from pegcheck._contracts.base import Fault
from pegcheck._contracts.shared.boards import plain_codes, with_repetition
from pegcheck._contracts.shared.scorers import COUNTING, Score
from pegcheck._core.case import Document
from pegcheck_oracle._board import Board
from pegcheck_oracle._game import SKILL, SLAGALICA, answer, candidate_counts

_SHIFTED_BANDS = [*((*SLAGALICA[1:], last) for last in (10, 5, 0)), (SLAGALICA[0], *SLAGALICA[:-1])]


def _won_by(document: Document, scoring: str) -> bool:
    return document["scoring"] == scoring and document["secretCode"] in document["guesses"]


def _skill(misses: int) -> int:
    return (*SKILL, 0)[min(misses, len(SKILL))]


def _certainty(document: Document, counted: slice, floor: int = 1) -> Document:
    """Scores `skill` from the `counted` part of the candidate counts, in which each 1 is a miss."""
    if not _won_by(document, "skill"):
        return answer(document)
    counts = candidate_counts(Board.of(document), document["secretCode"], document["guesses"])
    return answer(document) | {"score": max(floor, _skill(counts[counted].count(1)))}


def _bands(document: Document, scores: Sequence[int]) -> Document:
    if not _won_by(document, "slagalica"):
        return answer(document)
    return answer(document) | {"score": scores[len(document["guesses"]) - 1]}


def _last_guess_loses(document: Document) -> Document:
    if len(document["guesses"]) < document["maxGuesses"]:
        return answer(document)
    score = -document["maxGuesses"] if document["scoring"] == "turns" else 0
    return answer(document) | {"status": "lost", "score": score}


def _plays_on(document: Document) -> Document:
    """Only the last guess decides, so an earlier win is forgotten."""
    guesses, secret = document["guesses"], document["secretCode"]
    if secret not in guesses[:-1]:
        return answer(document)
    ending = answer(document | {"guesses": [g for g in guesses[:-1] if g != secret] + guesses[-1:]})
    return ending | {"feedback": answer(document | {"scoring": "turns"})["feedback"]}


def _win_unnoticed(document: Document) -> Document:
    if len(document["guesses"]) == document["maxGuesses"]:
        return answer(document)
    return answer(document) | {"status": "playing", "score": None}


def _scored(score: Score, in_filter: bool, document: Document) -> Document:
    secret, guesses = document["secretCode"], document["guesses"]
    replies = [score(secret, guess)[:2] for guess in guesses]
    output = answer(document) | {
        "feedback": [{"blackExactPegs": b, "whiteMisplacedPegs": w} for b, w in replies]
    }
    if in_filter and _won_by(document, "skill"):
        left, misses = list(plain_codes(Board.of(document))), 0
        for guess, reply in zip(guesses[:-1], replies, strict=False):
            misses += len(left) == 1
            left = [code for code in left if score(code, guess)[:2] == reply]
        output["score"] = _skill(misses)
    return output


FAULTS = (
    Fault(
        "certainty-after-guess",
        "A miss is called certain if one candidate is left after it, not before it.",
        "Count the candidates that the earlier replies left, and only then apply the guess.",
        [partial(_certainty, counted=slice(1, -1), floor=floor) for floor in (1, 0)],
    ),
    Fault(
        "win-counted-as-miss",
        "A winning guess costs points too, if the secret was certain.",
        "Only a wrong guess can be a certain miss.",
        [partial(_certainty, counted=slice(0, -1), floor=floor) for floor in (1, 0)],
    ),
    Fault(
        "repetition-ignored",
        "Codes that repeat a symbol count as candidates, so a certain miss goes unnoticed.",
        "Go through permutations, not all codes, when repetition is off.",
        [lambda document: answer(with_repetition(document))],
    ),
    Fault(
        "bands-off-by-one",
        "The slagalica bands are shifted by one guess.",
        "Count guesses from 1: 20 for guesses 1 and 2, 15 for 3 and 4, 10 for 5 and 6.",
        [partial(_bands, scores=scores) for scores in _SHIFTED_BANDS],
    ),
    Fault(
        "last-guess-win-lost",
        "A win on the last guess counts as a loss.",
        "Look for a win before looking at how many guesses are used.",
        [_last_guess_loses],
    ),
    Fault(
        "play-after-win",
        "Play goes on after a win.",
        "End the game at the winning guess, and reject any guess after it.",
        [_plays_on, _win_unnoticed],
        accepts="guess-after-win",
    ),
    *(s.fault(*(partial(_scored, s.score, too) for too in (False, True))) for s in COUNTING),
)
