"""Runs in their targets' own notation, written out so that no target need be started."""

from msgspec.structs import replace

from pegcheck._core.profile import Profile
from pegcheck._core.run import (
    Advice,
    Finding,
    Played,
    Run,
    Shown,
    ShownReply,
    ShownTurn,
    Totals,
    WrongRecord,
)

NARROW = Profile((4, 4), (6, 6), counts_only=True, validation=False)


def run_with(*findings, failed=40, **members):
    totals = Totals(100, 100 - failed, failed) if findings else Totals(100, 100)
    verdict = "fail" if findings else "pass"
    run = Run("score.py:rate", "feedback", verdict, NARROW, totals, findings)
    return replace(run, **{"suites": {"random": totals}} | members)


def shown_finding(secret, *turns, reason="", **members):
    shown = Shown(turns, secret and tuple(secret), reason)
    return replace(Finding("wrong-answer", 40, (), None, None, None, shown=shown), **members)


def letters(**members):
    """RRRO against RGBY is one black, but each further R was given a white."""
    turn = ShownTurn(tuple("RRRO"), ShownReply("1A2B", (1, 2)), ShownReply("1A0B", (1, 0)))
    usual = {"faults": ("guess-membership",), "smallest": True, "case_ids": ("random/3fa9c1d2",)}
    usual["reproduce"] = """python -c 'from score import rate; print(rate("RGBY", "RRRO"))'"""
    return shown_finding("RGBY", turn, **usual | members)


def colours():
    guess = ("red", "red", "yellow", "purple")
    turn = ShownTurn(guess, ShownReply("[1, 1]", (1, 1)), ShownReply("[1, 0]", (1, 0)))
    advice = Advice(
        symptom="The blacks are always right; there are too many whites.",
        fix="Count the exact matches first, and then match each other peg only once.",
        nearest="guess-membership",
        nearest_share=0.997,
    )
    secret = ("red", "green", "blue", "white")
    return shown_finding(secret, turn, advice=advice, order_unknown=True)


def words(**turn_members):
    given = ShownReply("YYY-G", (1, 3), (1, 1, 1, 0, 2))
    right = ShownReply("--Y-G", (1, 1), (0, 0, 1, 0, 2))
    turn = ShownTurn(tuple("eerie"), given, right, **turn_members)
    return shown_finding("crane", turn, faults=("guess-membership",))


def played():
    """Four blacks and whites for 1122 leave no room for a 3."""
    turns = (
        ShownTurn(tuple("1122"), ShownReply("++--", (2, 2)), number=2, screen="> 1122\n++--"),
        ShownTurn(tuple("3333"), ShownReply("+", (1, 0)), number=5, screen="> 3333\n+"),
    )
    reason = "Guess 2 leaves only 1s and 2s in the secret, but guess 5 finds a 3."
    finding = shown_finding(None, *turns, reason=reason, smallest=True)
    evidence = Played(20, 18, 187, won=19, faults_not_shown=("zero-is-falsy",))
    return run_with(finding, target="./game", played=evidence)


def recorded(count):
    records = tuple(
        WrongRecord(f"log.csv:{line}", f"g{line}", "crane", "eerie", "--Y-G", "YYY-G")
        for line in range(2, count + 2)
    )
    finding = words(place="log.csv:2", id="g2")
    return run_with(finding, failed=count, target="log.csv", recorded=True, wrong_records=records)


def classroom(count):
    """In turn: right, a fault, unnamed, no build, that fault again, refusing, another, unnamed."""
    error = "the build failed (exit status 1)\nmain.c:3: error: expected ';'"
    refusal = shown_finding("RGBY", ShownTurn(tuple("RRRO")), kind="rejected-valid")
    kinds = [
        run_with(),
        run_with(letters()),
        run_with(colours()),
        run_with(verdict="error", totals=Totals(), suites={}, error=error),
        run_with(letters()),
        run_with(refusal, failed=74, refuses_repeats=True),
        run_with(letters(faults=("all-pairs",))),
        run_with(shown_finding("RGBY", ShownTurn(tuple("RRRO")), kind="crash", stderr="KeyError")),
    ]
    return [replace(kinds[n % len(kinds)], name=f"student-{n}") for n in range(count)]
