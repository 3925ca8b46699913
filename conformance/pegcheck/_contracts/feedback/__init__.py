"""The `feedback` contract: black and white pegs, and a mark for each position."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from operator import eq
from typing import Any

from pegcheck._contracts.base import Contract, Fault, Measures, Model, nearest, within
from pegcheck._contracts.feedback import suites
from pegcheck._contracts.feedback.boundary import added_in_version_2, boundary
from pegcheck._contracts.feedback.golden import carried_over
from pegcheck._contracts.feedback.suites import document_of, fitted
from pegcheck._contracts.shared import pairs
from pegcheck._contracts.shared.rng import Rng
from pegcheck._contracts.shared.scorers import SCORERS, FaultyScorer, Score
from pegcheck._core.case import Case, Document
from pegcheck._core.profile import Profile, Span
from pegcheck._core.transcript import has_repeats
from pegcheck_oracle import Feedback, feedback

MARKS = "perPositionFeedback"
_WITH_SYMBOL = [f"with symbol {symbol}" for symbol in range(100)]


def _fault(scorer: FaultyScorer) -> Fault:
    models = [partial(_answer, score) for score in (scorer.score, *scorer.variants)]
    return scorer.fault(*models, omits="" if scorer.has_marks else MARKS)


def _answer(score: Score, document: Document) -> Document:
    secret, guess = document["secretCode"], document["guessedCode"]
    black, white, marks = score(secret, guess)
    marks = marks or feedback(secret, guess).marks
    return {"blackExactPegs": black, "whiteMisplacedPegs": white, MARKS: marks}


class FeedbackContract(Contract):
    name = "feedback"
    length = (1, 128)
    symbols = (1, 100)
    suites = ("golden", "patterns", "boundary", "invalid", "random")
    options = ("counts_only",)
    faults = tuple(map(_fault, SCORERS))
    has_pegs = True

    def shape(self, document: Document) -> Span:
        return len(document["secretCode"]), document["symbolCount"]

    def admits(self, profile: Profile, document: Document) -> bool:
        return (
            super().admits(profile, document)
            and (profile.secret_repeats or not has_repeats(document["secretCode"]))
            and (profile.guess_repeats or not has_repeats(document["guessedCode"]))
        )

    def profile_error(self, profile: Profile) -> str | None:
        if suites.lengths(profile):
            return None
        needs = "needs at least as many symbols as positions"
        return f"a {'guess' if profile.secret_repeats else 'secret'} without repeats {needs}"

    def ignored(self, profile: Profile) -> tuple[str, ...]:
        lacking = super().ignored(profile)
        return (*lacking, MARKS) if profile.counts_only else lacking

    def golden_for_other_boards(self, golden: Sequence[Case], profile: Profile) -> Iterable[Case]:
        return carried_over(golden, profile)

    def inputs(self, suite: str, profile: Profile, rng: Rng) -> Iterable[Document]:
        if suite == "patterns":
            return suites.patterns(profile, rng)
        return boundary(profile)

    def added_inputs(self, suite: str, profile: Profile) -> Iterable[tuple[int, Document]]:
        return [(2, d) for d in added_in_version_2(profile)] if suite == "boundary" else []

    def sample(self, rng: Rng, profile: Profile) -> Document:
        lengths = suites.lengths(profile)
        length = rng.often_small(lengths[0], lengths[-1])
        symbols = rng.often_small(suites.fewest_symbols(profile, length), profile.symbols[1])
        return document_of(*pairs.random_pair(rng, length, symbols, profile.repeats), symbols)

    def inputs_to_break(self, profile: Profile) -> Iterable[Document]:
        return suites.inputs_to_break(profile)

    def violations(self, base: Document, profile: Profile) -> Iterable[Document]:
        return suites.violations(base)

    def extra_invalid_inputs(self, profile: Profile) -> Iterable[Document]:
        return suites.extra_invalid_inputs(profile)

    def pegs(self, output: Document) -> Feedback:
        marks = output.get(MARKS, [])
        black = output.get("blackExactPegs", marks.count(2))
        return Feedback(black, output.get("whiteMisplacedPegs", marks.count(1)), marks)

    def swapped(self, model: Model) -> Model:
        return lambda d: model(document_of(d["guessedCode"], d["secretCode"], d["symbolCount"]))

    def hint_for(self, cause: str) -> str:
        if cause == f"missing-field:{MARKS}":
            return f"It gives no {MARKS}. If it only counts pegs, add --counts-only."
        return ""

    def smaller(self, document: Document, profile: Profile) -> Iterator[Document]:
        secret, guess = document["secretCode"], document["guessedCode"]
        count = document["symbolCount"]
        for fewer in within((nearest(max(secret + guess) + 1, profile.symbols), count)):
            yield document_of(secret, guess, fewer)
        for pair in pairs.simpler_pairs(secret, guess, profile.length[0]):
            yield fitted(pair, profile)
            yield document_of(*pair, count)

    def size(self, document: Document) -> tuple[Any, ...]:
        secret, guess = document["secretCode"], document["guessedCode"]
        return len(secret), max(secret + guess), secret, guess, document["symbolCount"]

    def measures(self, document: Document) -> Measures:
        secret, guess = document["secretCode"], document["guessedCode"]
        symbols = {*secret, *guess}
        return {
            "at length {}": len(secret),
            **{_WITH_SYMBOL[symbol]: 1 for symbol in symbols},
            "with symbol {}": max(symbols),
            "at symbolCount {}": document["symbolCount"],
            **pairs.repeat_measures(secret, guess),
            **({"when a peg is exact": 1} if any(map(eq, secret, guess)) else {}),
        }


CONTRACT = FeedbackContract()
