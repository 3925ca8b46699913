"""Judges a scorer as its game uses it: on its codes, on a second guess, and on typed text."""

import shlex
from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace

import msgspec.structs

from pegcheck._checks.run.calibration.probing import probe
from pegcheck._checks.run.scorer import Project, Scorer, call_of
from pegcheck._config.target_setup import RepeatsAdvice, TargetSetup
from pegcheck._core.errors import TargetError
from pegcheck._core.profile import Repeats
from pegcheck._core.run import SourceLine
from pegcheck._languages.analysis.candidate import BARS, Bar, Candidate
from pegcheck._languages.calling import BridgeAdapter
from pegcheck._learning.fitting import learn_reading, wrong_rows
from pegcheck._learning.outcomes import Chosen
from pegcheck._notation.expressions import names_member
from pegcheck._notation.request import Arguments
from pegcheck._notation.result import Counts

_CAUSES = {
    "a second guess": "is right once, but changes what the next guess meets",
    "typed text": "is right on literals but not on typed text, which == tells from them",
}


def as_played(scorer: Scorer, candidate: Candidate, project: Project) -> list[Scorer]:
    """The check of a scorer. If its game bars repeats, another names the fault that this hides."""
    advice, config, asides = scorer.setup.repeats, project.config, []
    if advice and "repeats" not in config.stated:
        rule, bar = _bar(scorer, advice, candidate, project)
        if bar == "shown":
            if not (config.proof or config.baseline or advice.is_refusal):
                asides.append(replace(scorer, aside="barred codes"))
            scorer = _held_to(rule, scorer, project)
        elif bar == "hinted":
            doubt = (
                f"{candidate.place} is wrong only on repeats, which its game may bar.\n"
                f"If it does, add --repeats {rule}. If not, add --repeats both."
            )
            scorer = replace(scorer, doubt=doubt)
    line = SourceLine(scorer.entry.location, candidate.line)
    scorer = replace(scorer, setup=replace(scorer.setup, scorer=line))
    if scorer.setup.is_right:
        gaps = _misuses(scorer, candidate, project) if scorer.source.is_found else ()
        scorer = _called_as_in_game(replace(scorer, gaps=tuple(gaps)), candidate, project)
    elif candidate.is_corrected and not advice:
        doubt = f"{candidate.place} gives wrong counts, but its game subtracts from them."
        doubt += _play(project)
        scorer = replace(scorer, doubt=doubt)
    return [scorer, *asides]


def _bar(
    scorer: Scorer, advice: RepeatsAdvice, candidate: Candidate, project: Project
) -> tuple[Repeats, Bar]:
    """Of the `--repeats` under which it is right, the one that its game comes nearest to."""
    rule, bar_to = advice.rule, candidate.codes.bar_to
    if advice.is_refusal and bar_to(rule) != "shown":  # It is the bar, unless it meets a draw.
        return rule, bar_to("guess") if candidate.is_played else "hinted"
    if scorer.setup.convention.either_order and bar_to("guess") != bar_to("secret"):
        return rule, "hinted"  # The bar on one code may be enough.
    is_surer = rule == "guess" and BARS.index(bar_to("secret")) > BARS.index(bar_to("guess"))
    if is_surer and _held_to("secret", scorer, project).setup.is_right:
        rule = "secret"  # It is wrong only if both codes have repeats.
    return rule, bar_to(rule)


def _held_to(rule: Repeats, scorer: Scorer, project: Project) -> Scorer:
    profile = msgspec.structs.replace(project.config.profile, repeats=rule)
    config = replace(project.config, profile=profile)
    scorer = replace(project, config=config).scorer(scorer.entry, scorer.source)
    notes = [*scorer.setup.notes, f"Its game bars repeats, so it is held to --repeats {rule}."]
    learnt = scorer.setup.learnt | {"repeats": rule}
    return replace(scorer, setup=replace(scorer.setup, notes=notes, learnt=learnt, repeats=None))


def _misuses(scorer: Scorer, candidate: Candidate, project: Project) -> Iterator[str]:
    misuses, result = list(candidate.misuses), scorer.setup.convention.result
    given = "a total" if isinstance(result, Counts) and result.total else "the whites"
    if candidate.second_count not in (None, given):
        misuses.append(f"take {given} for {candidate.second_count}")
    if _misprints(scorer, project):
        misuses.append("print other pegs than that function returns")
    alone = f"To check it alone: --call {shlex.quote(call_of(scorer.entry))}{_play(project)}"
    for misuse in misuses:
        yield f"{candidate.place} is right, but the game seems to {misuse}.\n{alone}"


def _misprints(scorer: Scorer, project: Project) -> bool:
    convention, profile = scorer.setup.convention, scorer.setup.profile
    prints = isinstance(scorer.adapter, BridgeAdapter) and scorer.adapter.has_printed
    if not prints or names_member(convention.response, "printed"):
        return False
    with closing(project.adapter(scorer.entry, printed=True)) as adapter:
        rows = probe(adapter, convention, profile, profile.length[0]).ordinary
    printed = [replace(r, reply=r.reply.get("printed")) for r in rows if isinstance(r.reply, dict)]
    choice = learn_reading(printed) if printed else None
    return isinstance(choice, Chosen) and bool(choice.value.faults)


def _called_as_in_game(scorer: Scorer, candidate: Candidate, project: Project) -> Scorer:
    """If the game's own way to call it goes wrong, that is the one to judge."""
    setup = replace(scorer.setup, convention=replace(scorer.setup.convention, request=Arguments()))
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
            scorer = replace(scorer, gaps=(*scorer.gaps, f"{gap}{_play(project)}"))
    return scorer


def _wrong_and_unanswered(adapter: BridgeAdapter, setup: TargetSetup) -> tuple[bool, bool]:
    """Wins are left out, since a game may be over after one."""
    seen = probe(adapter, setup.convention, setup.profile, setup.profile.length[0])
    reading = setup.convention.reading
    read = [row for row in seen.ordinary if reading and reading.read(row.reply)]
    fails = len(read) < len(seen.ordinary) or any(r.secret != r.guess for r in seen.failures)
    return bool(wrong_rows(reading, read)), fails and not setup.words


def _play(project: Project) -> str:
    """A further line, if the game can be played."""
    command = project.scan.how_to_play
    return f"\nPlay the game to settle it: {command}" if command else ""
