"""What a verdict rests on: the ledger in words, and what the run left out."""

from collections.abc import Iterator, Sequence
from itertools import islice

from pegcheck._contracts import contract_named
from pegcheck._contracts.profiles import spell
from pegcheck._core.ledger import Excuse, Ledger
from pegcheck._core.profile import Span
from pegcheck._core.run import Run
from pegcheck._core.text import clip, joined, plural
from pegcheck._reports.wording import in_place_of_counts, selected_by, short_title

SUITES = {
    "golden": "named cases, each chosen to expose a known mistake",
    "patterns": "the ways for the symbols of two short codes to be equal or unequal",
    "boundary": "inputs at the limits, such as the shortest and longest codes",
    "invalid": "inputs that break a rule, and must be rejected",
    "random": "inputs drawn at random from the seed",
    "fuzz": "unusual inputs, generated to find what the other suites miss",
    "exhaustive": "every pair of a secret and a guess",
    "games": "whole games, played move by move",
    "draws": "many secrets on each board, tested together for fairness",
    "cases": "the cases of your own file",
    "probe": "a valid input that was sent before the cases",
    "hard-mode": "guesses that hard mode must refuse",
    "records": "the answers recorded in the file",
}
_EXCUSES = {
    Excuse.REFUSED: "the guess was refused",
    Excuse.GAME_OVER: "the game was over",
    Excuse.NO_LAST_REPLY: "the winning or the last guess got no reply",
    Excuse.OUTSIDE_PROFILE: "outside the profile",
    Excuse.NOT_A_RECORD: "not a record",
    Excuse.KNOWN_FAILURE: "a known failure",
}
_REPEATS_LEFT_OUT = {
    "guess": "secrets that repeat a symbol",
    "secret": "guesses that repeat a symbol",
    "none": "codes that repeat a symbol",
}


def not_checked(run: Run) -> list[str]:
    return [*left_out(run), *outside_sample(run)]


def left_out(run: Run) -> list[str]:
    """A phrase for each thing. A run without cases has none, since it claims nothing."""
    if not run.totals.cases:
        return []
    phrases = [*_outside_profile(run), *_cases_left_out(run), *run.unchecked]
    if run.played and (faults := run.played.faults_not_shown):
        which = "the faults" if len(faults) > 1 else "the fault"
        phrases.append(f"{which} {joined(faults)}, which these games could not have shown")
    return list(dict.fromkeys(phrases))


def outside_sample(run: Run) -> list[str]:
    """A phrase for what a pass leaves open, unless it tried every input."""
    if run.verdict != "pass" or "exhaustive" in run.suites:
        return []
    if run.recorded:
        return ["inputs outside the sample of records that this pass rests on"]
    if run.played:
        return ["secrets and guesses outside the sample that this pass rests on"]
    if run.exhaustive:
        return ["pairs that differ from a checked one only in the names of their symbols"]
    return ["inputs outside the sample that this pass rests on"]


def sentence(phrases: list[str]) -> str:
    return f"Not checked: {'; '.join(phrases)}." if phrases else ""


def grounds(run: Run) -> list[str]:
    """The sentences that say what the verdict rests on."""
    excuses = (
        f"Excused {each.count:,} ({_EXCUSES[each.excuse]}): {_clause(each.evidence)}."
        for each in run.ledger.excused
    )
    return [*filter(None, [_games(run), _observed(run)]), *excuses]


def grounds_of_all(runs: Sequence[Run]) -> Iterator[str]:
    """For a list with a line for each target. One target's evidence stands for each excuse."""
    ledger = sum((run.ledger for run in runs), Ledger())
    if ledger.observed:
        yield f"Observed {ledger.observed:,} in all: {_counts(ledger)}."
    for excuse, reason in _EXCUSES.items():
        found = ((run, e) for run in runs for e in run.ledger.excused if e.excuse is excuse)
        for run, first in islice(found, 1):
            example = f"in {short_title(run)}, for one, {_clause(first.evidence)}"
            yield f"Excused {ledger.count(excuse):,} in all ({reason}): {example}."


def lines(run: Run) -> list[str]:
    """The sentences that limit the verdict."""
    return [*grounds(run), *filter(None, [sentence(not_checked(run))])]


def boards(run: Run) -> str:
    """The sizes that were checked, for a reader who does not know what a profile is."""
    (shortest, longest), (fewest, most) = run.profile.length, run.profile.symbols
    pegs = plural(longest, "peg") if shortest == longest else f"{shortest} to {longest} pegs"
    symbols = plural(most, "symbol") if fewest == most else f"{fewest} to {most} symbols"
    return f"Codes of {pegs}, chosen from {symbols}."


def _games(run: Run) -> str:
    if not (played := run.played) or not played.games:
        return ""
    kind = "secret" if played.secret_known else "hidden secret"
    secrets = plural(played.secrets, f"different {kind}" if played.secrets > 1 else kind)
    replies = "1 reply" if played.replies == 1 else f"{played.replies:,} replies"
    return (
        f"The verdict rests on {plural(played.games, 'game')} ({played.won:,} won),"
        f" {'' if played.secret_known else 'at least '}{secrets} and {replies}."
    )


def _observed(run: Run) -> str:
    noun, ledger = "row" if run.recorded else "turn" if run.played else "answer", run.ledger
    if not ledger.observed:
        return ""
    text = f"Observed {plural(ledger.observed, noun)}: {_counts(ledger)}."
    if in_place_of_counts(run, run.totals):
        text += " That is no score: one answer may be legal, and all of them together still fail."
    return f"{text} The wrong ones may be misread." if ledger.wrong and ledger.doubt else text


def _counts(ledger: Ledger) -> str:
    judged = f"{ledger.right:,} right, {ledger.wrong:,} wrong"
    return f"{judged}, {ledger.count(*Excuse):,} excused, {ledger.unknown:,} unknown"


def _clause(evidence: str) -> str:
    return clip(evidence.removesuffix("."), 400)


def _outside_profile(run: Run) -> Iterator[str]:
    contract, profile = contract_named(run.contract), run.profile
    if profile.length != contract.length:
        yield f"lengths {_outside(profile.length)}"
    if profile.symbols != contract.symbols:
        yield f"numbers of symbols {_outside(profile.symbols)}"
    if profile.repeats in _REPEATS_LEFT_OUT:
        yield _REPEATS_LEFT_OUT[profile.repeats]
    for field, value in profile.set.items():
        yield f"{field} other than {spell(value)}"
    if profile.counts_only:
        yield "the mark for each position"
    if not profile.validation:
        yield "invalid inputs"


def _outside(span: Span) -> str:
    low, high = span
    return f"other than {low}" if low == high else f"outside {low} to {high}"


def _cases_left_out(run: Run) -> Iterator[str]:
    if (run.selection or run.exhaustive) and not (run.recorded or run.played):
        missing = [
            suite
            for suite in contract_named(run.contract).suites
            if suite not in run.suites and (run.profile.validation or suite != "invalid")
        ]
        if missing:
            yield f"the {joined(missing)} {'suites' if len(missing) > 1 else 'suite'}"
        if selected_by(run, "--only", "--skip") or (run.selection and not missing):
            yield "the cases that were not selected"
    if run.shard and run.shard[1] > 1:
        yield "the other shards"
    if run.totals.not_run and not run.played:  # There they are the unknown turns.
        yield f"{plural(run.totals.not_run, 'case')} that the run did not reach"
