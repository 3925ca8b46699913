"""A scorer may be right on fresh codes, and wrong on a second guess or on typed text."""

import shlex
import time
from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace

from pegcheck._checks.run.calibration.probing import ProbeReplies, make_probes, observe
from pegcheck._checks.run.found import FoundScorer
from pegcheck._checks.run.scorer_search import Accepted, Search
from pegcheck._config.target_setup import TargetSetup
from pegcheck._core.errors import TargetError
from pegcheck._languages.analysis.candidate import Candidate
from pegcheck._languages.calling import BridgeAdapter
from pegcheck._learning.fitting import learn_reading, wrong_rows
from pegcheck._learning.outcomes import Chosen
from pegcheck._notation.expressions import names_member
from pegcheck._notation.request import Arguments
from pegcheck._notation.result import Counts

_SECONDS = 5
_PLAY = "Play the game to settle it: pegcheck play -- COMMAND"
_CAUSES = {
    "a second guess": "is right once, but changes what the next guess meets",
    "typed text": "is right on literals but not on typed text, which == tells from them",
}


def as_in_its_game(
    scorer: FoundScorer, accepted: Accepted, candidate: Candidate, search: Search
) -> FoundScorer:
    """If the game's own way to call it goes wrong, that is the one to judge."""
    if not accepted.calibrated.is_right:
        return scorer
    for misuse in _misuses(accepted, candidate, search) if accepted.source.is_found else ():
        alone = f"To check it alone: --call {shlex.quote(scorer.call)}"
        gap = f"{candidate.place} is right, but the game seems to {misuse}.\n{alone}\n{_PLAY}"
        scorer = replace(scorer, gaps=(*scorer.gaps, gap))
    setup = replace(scorer.setup, convention=replace(scorer.setup.convention, request=Arguments()))
    for each in candidate.in_game if candidate.order_known else ():
        entry = replace(accepted.entry, expression=each.entry)
        call, cause = f"{entry.location}:{entry.expression}", _CAUSES[each.difference]
        try:
            adapter = search.stack.enter_context(closing(search.adapter(entry, accepted.printed)))
            is_wrong, is_unanswered = _wrong_and_unanswered(adapter, setup)
        except TargetError:
            is_wrong, is_unanswered = False, True
        if is_wrong and each.is_shown:
            note = f"{candidate.scorer} {cause}. Its game's call is: --call {shlex.quote(call)}"
            notes = [note, *(n for n in setup.notes if n not in accepted.setup.notes)]
            learnt = {name: value for name, value in setup.learnt.items() if name != "request"}
            setup = replace(setup, notes=notes, learnt=learnt | {"call": call})
            return replace(scorer, call=call, adapter=adapter, setup=setup)
        if is_wrong or (is_unanswered and not each.may_refuse):
            gap = (
                f"{candidate.place} {cause}, and the source does not show whether its game minds.\n"
                + _PLAY
            )
            scorer = replace(scorer, gaps=(*scorer.gaps, gap))
    return scorer


def _misuses(accepted: Accepted, candidate: Candidate, search: Search) -> Iterator[str]:
    yield from candidate.misuses
    result, taken = accepted.setup.convention.result, candidate.second_count
    given = "a total" if isinstance(result, Counts) and result.total else "the whites"
    if taken and taken != given:
        yield f"take {given} for {taken}"
    if _misprints(accepted, search):
        yield "print other pegs than that function returns"


def _misprints(accepted: Accepted, search: Search) -> bool:
    setup = accepted.setup
    if not accepted.adapter.has_printed or names_member(setup.convention.response, "printed"):
        return False
    seen = ProbeReplies(setup.convention, make_probes(setup.profile, setup.profile.length[0]))
    with closing(search.adapter(accepted.entry, printed=True)) as adapter:
        observe(adapter, [seen], time.monotonic() + _SECONDS)
    rows = [
        replace(r, reply=r.reply.get("printed")) for r in seen.ordinary if isinstance(r.reply, dict)
    ]
    choice = learn_reading(rows) if rows else None
    return isinstance(choice, Chosen) and bool(choice.value.faults)


def _wrong_and_unanswered(adapter: BridgeAdapter, setup: TargetSetup) -> tuple[bool, bool]:
    """Wins are left out, since a game may be over after one."""
    seen = ProbeReplies(setup.convention, make_probes(setup.profile, setup.profile.length[0]))
    observe(adapter, [seen], time.monotonic() + _SECONDS)
    reading = setup.convention.reading
    read = [row for row in seen.ordinary if reading and reading.read(row.reply)]
    is_unanswered = len(read) < len(seen.ordinary) or any(
        r.secret != r.guess for r in seen.failures
    )
    return bool(wrong_rows(reading, read)), is_unanswered and not setup.words
