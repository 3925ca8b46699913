"""Checks scorers as their game uses them: on its codes, on a second guess, and on typed text."""

import shlex
from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import dataclass, replace

import msgspec.structs

from pegcheck._checks.run.calibration.learnt import flags
from pegcheck._checks.run.calibration.probing import probe
from pegcheck._checks.run.calibration.repeats import passing_rules
from pegcheck._checks.run.scorer import Scorer, call_of
from pegcheck._config.target_setup import TargetSetup
from pegcheck._contracts.shared.pairs import BARRED
from pegcheck._core.errors import TargetError
from pegcheck._core.ledger import Ledger
from pegcheck._core.profile import Repeats
from pegcheck._core.run import Run, SourceLine
from pegcheck._core.verdict import decide
from pegcheck._judging.tally import Tally
from pegcheck._languages.analysis.candidate import BARS, Bar, Candidate
from pegcheck._languages.calling.adapter import BridgeAdapter
from pegcheck._learning.fitting import learn_reading, wrong_rows
from pegcheck._learning.outcomes import Chosen
from pegcheck._notation.expressions import names_member
from pegcheck._notation.request import Arguments
from pegcheck._notation.result import Counts, Marks
from pegcheck._targets.adapter import Adapter

RunCases = Callable[[Adapter, TargetSetup], tuple[Run, Tally]]
_LIFTED = "The code that compares the letters was run alone, and its marks recorded."
_CAUSES = {
    "a second guess": "is right once, but changes what the next guess meets",
    "typed text": "is right on literals but not on typed text, which == tells from them",
}
_HABITS: dict[Repeats, str] = {
    "guess": "its secrets have none",
    "secret": "its game refuses such guesses",
    "none": "its game has no repeats",
}


@dataclass(frozen=True)
class _Checked:
    scorer: Scorer
    run: Run
    rules: Sequence[Repeats]  # Each `--repeats` that would leave out all its failures.


def check_scorers(scorers: Sequence[Scorer], run_cases: RunCases) -> Run:
    """The worst run, so that a right scorer cannot hide a wrong one."""
    checked: list[_Checked] = []
    for scorer in scorers:
        fails = any(each.run.verdict == "fail" and not each.scorer.is_unused for each in checked)
        if not (fails and scorer.setup.is_wrapper):
            checked.append(_check(scorer, run_cases))
        if checked[-1].run.interrupted:
            break
    used = [each for each in checked if not each.scorer.is_unused]
    used.sort(key=lambda each: not each.run.ledger.wrong)  # A wrong reply tells more than a sign.
    is_gated = scorers[0].project.config.baseline
    saved = [each for each in used if not (is_gated and each.scorer.setup.is_wrapper)]
    worst = min(used, key=lambda each: ("fail", "error", "pass").index(each.run.verdict))
    also = (_also_checked(each) for each in checked if each is not worst)
    return msgspec.structs.replace(
        worst.run,
        notes=(*worst.run.notes, *_advice_on_repeats(worst, used), *also),
        interrupted=checked[-1].run.interrupted,
        other_scorers=tuple(each.run.learnt for each in saved if each is not worst),
    )


def _check(scorer: Scorer, run_cases: RunCases) -> _Checked:
    """If it is wrong only on codes that its game bars, it is checked again without them."""
    played = _as_played(scorer)
    run, tally = run_cases(played.adapter, played.setup)
    rules = passing_rules(played.setup, tally.groups.values())
    rule, bar = nearest_bar(played, rules) if run.findings else ("both", "no")
    is_gated = scorer.project.config.baseline and not scorer.setup.is_wrapper  # It keeps its board.
    if bar == "shown" and not (run.interrupted or is_gated):
        held = _check(held_to(rule, scorer), run_cases)
        latent = f"Latent fault: if its game allowed repeats, it would be wrong ({_faults(run)})."
        notes = held.run.notes if scorer.setup.enforces else (*held.run.notes, latent)
        return replace(held, run=msgspec.structs.replace(held.run, notes=notes))
    doubt = played.doubt
    if scorer.candidate and bar == "hinted" and not scorer.setup.is_wrapper:
        doubt = (
            f"{scorer.candidate.place} is wrong only on repeats, which its game may bar.\n"
            f"If it does, add --repeats {rule}. If not, add --repeats both."
        )
    if _has_a_fourth_mark(scorer, run) and (marks := scorer.setup.convention.result):
        doubt = (
            f"its reply {run.findings[0].actual} has a fourth mark.\nIf that is a fault, add"
            f" --result {shlex.quote(marks.text)}. If not, put it after its like there, with a |."
        )
    if scorer.entry.program and any(finding.kind != "wrong-answer" for finding in run.findings):
        doubt = (
            "its statements go wrong when run alone, but may lack what is around them.\n"
            "Move them into a function of the secret and the guess, and name that with --call."
        )
    # The notes of a failure need not say what else to type.
    gaps = [gap.partition("\n")[0] if run.verdict == "fail" else gap for gap in played.gaps]
    if gaps or doubt:
        run = decide(run, run.ledger + Ledger(gaps=gaps, doubt=doubt))
    return _Checked(played, run, rules)


def _has_a_fourth_mark(scorer: Scorer, run: Run) -> bool:
    """Whether all that went wrong is full rows with a name that was not learnt."""
    setup, rows = scorer.setup, [each.actual for each in run.findings if each.kind == "bad-reply"]
    is_stated = "result" in scorer.project.config.stated
    is_learnt = isinstance(setup.convention.result, Marks) and not is_stated
    is_full = (type(row) is list and len(row) == setup.profile.length[0] for row in rows)
    are_names = (type(mark) is str and mark.isalpha() for row in rows for mark in row)
    return is_learnt and 0 < len(rows) == len(run.findings) and all(is_full) and all(are_names)


def _advice_on_repeats(worst: _Checked, used: Sequence[_Checked]) -> list[str]:
    """The `--repeats` that suits one wrong scorer may not suit another."""
    setup, wrong = worst.scorer.setup, [each for each in used if each.run.ledger.wrong]
    suiting = [rule for rule in worst.rules if all(rule in each.rules for each in wrong)]
    if not suiting or setup.by_position or setup.words:
        return []
    rule = suiting[0]
    trouble = "It refuses codes" if rule == setup.enforces else "It is wrong only"
    trouble = "Its scorers are wrong only" if wrong[1:] else trouble
    option = flags({"repeats": rule}, worst.scorer.entry.location)
    return [f"{trouble} {BARRED[rule]}. If {_HABITS[rule]}, it passes: add {option}."]


def _also_checked(checked: _Checked) -> str:
    outcomes = {"pass": "conforms", "fail": f"does not conform ({_faults(checked.run)})"}
    outcome = outcomes.get(checked.run.verdict, "could not be checked")
    unused = ", and which nothing calls" if checked.scorer.is_unused else ""
    return f"Also checked: {call_of(checked.scorer.entry)}, which {outcome}{unused}."


def _faults(run: Run) -> str:
    names = (name for finding in run.findings for name in finding.faults or [finding.kind])
    return ", ".join(dict.fromkeys(names))


def _as_played(scorer: Scorer) -> Scorer:
    """With the call that its game makes, and the doubts that its game raises."""
    if not (candidate := scorer.candidate):
        return scorer
    if scorer.setup.is_right:
        misuses = _misuses(scorer, candidate) if scorer.source.is_found else ()
        scorer = _called_as_in_game(replace(scorer, gaps=(*misuses, *scorer.gaps)), candidate)
    elif candidate.is_corrected and not passing_rules(scorer.setup):
        doubt = f"{candidate.place} gives wrong counts, but its game subtracts from them."
        scorer = replace(scorer, doubt=doubt + scorer.project.play_advice)
    elif not candidate.is_order_shown and (request := _other_order_if_right(scorer)):
        doubt = f"{candidate.place} is right only if its two codes are the other way round,"
        doubt += " and its source does not show which is the secret.\nIf they are: "
        doubt += flags({"call": call_of(scorer.entry), "request": request}, scorer.entry.location)
        scorer = replace(scorer, doubt=doubt + scorer.project.play_advice)
    setup = replace(scorer.setup, scorer=SourceLine(scorer.entry.location, candidate.line))
    if scorer.source.is_found:
        found = f"Found {candidate.scorer} at {setup.scorer}."
        keyboard = ["the keyboard"] if setup.by_position else []
        setup = replace(
            setup,
            notes=[found, *([_LIFTED] if candidate.program else ()), *setup.notes],
            unchecked=(*setup.unchecked, "the code that calls the scorer", *keyboard),
            is_found=True,
        )
    return replace(scorer, setup=setup)


def _other_order_if_right(scorer: Scorer) -> str:
    """The `--request` that swaps the codes, if pegcheck chose their order and that mends it."""
    setup, convention = scorer.setup, scorer.setup.convention
    is_chosen = scorer.source.is_found and "request" not in scorer.project.config.stated
    matters = not convention.reads_only_counts or setup.profile.repeats in ("secret", "guess")
    if not (is_chosen and matters and isinstance(request := convention.request, Arguments)):
        return ""
    request = Arguments(not request.guess_first, request.third)
    seen = probe(scorer.adapter, replace(setup, convention=replace(convention, request=request)))
    return "" if seen.wrong_under(convention.reading, with_ends=False) else request.text


def nearest_bar(scorer: Scorer, rules: Sequence[Repeats]) -> tuple[Repeats, Bar]:
    """Of the `--repeats` under which it is right, the one that its game comes nearest to."""
    setup, candidate = scorer.setup, scorer.candidate
    if not (candidate and (rules or setup.enforces)) or "repeats" in scorer.project.config.stated:
        return "both", "no"
    bar_to = candidate.codes.bar_to
    rule = setup.enforces or max(rules, key=lambda each: BARS.index(bar_to(each)))
    if setup.is_wrapper and setup.enforces == "secret":  # It is the bar.
        return rule, "shown"
    if setup.by_position or setup.words:  # Much of a Wordle looks like a bar on repeats.
        return rule, "hinted" if bar_to("secret") == "shown" else "no"
    if setup.enforces and bar_to(rule) != "shown":  # It is the bar, unless it meets a draw.
        return rule, bar_to("guess") if candidate.is_played else "hinted"
    if setup.convention.either_order and bar_to("guess") != bar_to("secret"):
        return rule, "hinted"  # The bar on one code may be enough.
    return rule, bar_to(rule)


def held_to(rule: Repeats, scorer: Scorer) -> Scorer:
    config = scorer.project.config
    config = replace(config, profile=msgspec.structs.replace(config.profile, repeats=rule))
    held = replace(scorer.project, config=config).scorer(scorer.entry, scorer.source)
    notes = [*held.setup.notes, f"Its game bars repeats, so it is held to --repeats {rule}."]
    learnt = held.setup.learnt | {"repeats": rule}
    setup = replace(held.setup, notes=notes, learnt=learnt, is_wrapper=scorer.setup.is_wrapper)
    return replace(scorer, adapter=held.adapter, setup=setup, printed=held.printed)


def _misuses(scorer: Scorer, candidate: Candidate) -> list[str]:
    misuses, result = list(candidate.misuses()), scorer.setup.convention.result
    given = "a total" if isinstance(result, Counts) and result.total else "the whites"
    if candidate.second_count not in (None, given):
        misuses.append(f"take {given} for {candidate.second_count}")
    if candidate.is_called_reversed and not scorer.setup.profile.counts_only:
        misuses.append("pass the secret and the guess the wrong way round")
    if _misprints(scorer):
        misuses.append("print other pegs than that function returns")
    alone = f"To check it alone: --call {shlex.quote(call_of(scorer.entry))}"
    advice = alone + scorer.project.play_advice
    return [f"{candidate.place} is right, but the game seems to {e}.\n{advice}" for e in misuses]


def _misprints(scorer: Scorer) -> bool:
    has_printed = isinstance(scorer.adapter, BridgeAdapter) and scorer.adapter.has_printed
    if not has_printed or names_member(scorer.setup.convention.response, "printed"):
        return False
    with closing(scorer.project.adapter(scorer.entry, printed=True)) as adapter:
        rows = probe(adapter, scorer.setup).ordinary
    printed = [replace(r, reply=r.reply.get("printed")) for r in rows if isinstance(r.reply, dict)]
    choice = learn_reading(printed) if printed else None
    return isinstance(choice, Chosen) and bool(choice.value.faults)


def _called_as_in_game(scorer: Scorer, candidate: Candidate) -> Scorer:
    """If the game's own way to call it goes wrong, that is the one to judge."""
    project, convention = scorer.project, replace(scorer.setup.convention, request=Arguments())
    setup = replace(scorer.setup, convention=convention)
    for each in candidate.in_game if candidate.order_known else ():
        entry, cause = replace(scorer.entry, expression=each.entry), _CAUSES[each.difference]
        try:
            adapter = project.stack.enter_context(closing(project.adapter(entry, scorer.printed)))
            is_wrong, is_unanswered = _wrong_and_unanswered(adapter, setup)
        except TargetError:
            is_wrong, is_unanswered = False, True
        if is_wrong and each.is_shown:
            call = call_of(entry)
            note = f"{candidate.scorer} {cause}. Its game's call is: --call {shlex.quote(call)}"
            learnt = {name: value for name, value in setup.learnt.items() if name != "request"}
            setup = replace(setup, notes=[note], learnt=learnt | {"call": call})
            return replace(scorer, entry=entry, adapter=adapter, setup=setup)
        if is_wrong or (is_unanswered and not each.may_refuse):
            gap = f"{candidate.place} {cause}, and the source does not show whether its game minds."
            scorer = replace(scorer, gaps=(*scorer.gaps, gap + scorer.project.play_advice))
    return scorer


def _wrong_and_unanswered(adapter: BridgeAdapter, setup: TargetSetup) -> tuple[bool, bool]:
    """Wins are left out, since a game may be over after one."""
    seen, reading = probe(adapter, setup), setup.convention.reading
    read = [row for row in seen.ordinary if reading and reading.read(row.reply)]
    fails = len(read) < len(seen.ordinary) or any(r.secret != r.guess for r in seen.failures)
    return bool(wrong_rows(reading, read)), fails and not setup.words
