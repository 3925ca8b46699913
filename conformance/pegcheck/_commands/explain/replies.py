"""Says whether the replies that a player saw are right for a known secret."""

import textwrap
from collections.abc import Iterator, Sequence

from pegcheck._commands.explain.guess import explain_guess
from pegcheck._commands.explain.typed import SeenReply, TypedGame
from pegcheck._contracts.shared.scorers import SCORERS
from pegcheck._core.text import safe
from pegcheck._core.transcript import Board, Reply, Transcript, Turn
from pegcheck._judging.transcript_judge import faults_that_fit, impossible, wrong_turns


def transcript_of(typed: TypedGame) -> tuple[Transcript, list[str]]:
    """The replies that were seen, and the names of the symbols. Only a typed 0 is symbol 0."""
    names = list(dict.fromkeys(["0", *(symbol for code in typed.codes for symbol in code)]))
    secret, *guesses = (tuple(map(names.index, code)) for code in typed.codes)
    turns = (Turn(g, seen.reply) for g, seen in zip(guesses, typed.seen, strict=True) if seen)
    return Transcript(Board(len(secret), len(names), True), tuple(turns), secret), names


def explain_turn(typed: TypedGame, index: int) -> Iterator[str]:
    secret, guess, seen = typed.codes[0], typed.guesses[index], typed.seen[index]
    yield from explain_guess(secret, guess, with_hint=not seen)
    if not seen:
        return
    names = list(dict.fromkeys([*secret, *guess]))
    codes = [tuple(map(names.index, code)) for code in (secret, guess)]
    right = Reply.right(codes[0], codes[1], with_marks=seen.reply.marks is not None)
    yield ""
    if seen.reply == right:
        yield f"The reply {described(seen)} is right."
        return
    expected = safe(seen.written(right)) or "no pegs"
    yield f"The reply {described(seen)} is wrong: it should be {expected}."
    if reason := impossible(codes[1], seen.reply, names):
        yield f"It is impossible for any secret. {safe(reason)}"


def explain_faults(typed: TypedGame) -> Iterator[str]:
    """Nothing, if every reply is right."""
    transcript, _ = transcript_of(typed)
    if wrong_turns(transcript):
        yield ""
        yield from describe_faults(faults_that_fit([transcript]))


def describe_faults(names: Sequence[str]) -> Iterator[str]:
    if not names:
        yield "No catalogued fault gives these replies."
        return
    scorer = next(scorer for scorer in SCORERS if scorer.name == names[0])
    yield f"The fault {scorer.name} would give these replies."
    yield from (f"  {scorer.cause}", f"  Fix: {scorer.fix}")
    if names[1:]:
        others = f"So would: {', '.join(names[1:])}. More replies would tell them apart."
        yield from textwrap.wrap(others, 100, break_on_hyphens=False)


def described(seen: SeenReply) -> str:
    counts = f"{seen.reply.black} black, {seen.reply.white} white"
    return f"{safe(seen.text)} ({counts})" if seen.text else f"of no pegs ({counts})"
