"""A scorer may be right on fresh codes, and wrong on a second guess or on typed text."""

import shlex
import time
from contextlib import closing
from dataclasses import replace

from pegcheck._checks.run.calibration.probing import Observation, make_probes, observe
from pegcheck._checks.run.found import Scorer
from pegcheck._checks.run.scorer_search import Accepted, Search
from pegcheck._config.target_setup import TargetSetup
from pegcheck._core.errors import TargetError
from pegcheck._languages.analysis.candidate import Candidate
from pegcheck._languages.calling import BridgeAdapter
from pegcheck._learning.fitting import wrong_rows
from pegcheck._notation.request import Arguments

_SECONDS = 5
_CAUSES = {
    "a second guess": "is right once, but changes what the next guess meets",
    "typed text": "is right on literals but not on typed text, which == tells from them",
}


def as_in_its_game(
    scorer: Scorer, accepted: Accepted, candidate: Candidate, search: Search
) -> Scorer:
    """If the game's own way to call it goes wrong, that is the one to judge."""
    if not (candidate.order_known and accepted.calibrated.is_right):
        return scorer
    setup = replace(scorer.setup, convention=replace(scorer.setup.convention, request=Arguments()))
    for each in candidate.in_game:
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
        if is_wrong or is_unanswered:
            gap = (
                f"{candidate.place} {cause}, and the source does not show whether its game minds.\n"
                "Play the game to settle it: pegcheck play -- COMMAND"
            )
            scorer = replace(scorer, gaps=(*scorer.gaps, gap))
    return scorer


def _wrong_and_unanswered(adapter: BridgeAdapter, setup: TargetSetup) -> tuple[bool, bool]:
    """Wins are left out, since a game may be over after one."""
    seen = Observation(setup.convention, make_probes(setup.profile, setup.profile.length[0]))
    observe(adapter, [seen], time.monotonic() + _SECONDS)
    reading = setup.convention.reading
    read = [row for row in seen.ordinary if reading and reading.read(row.reply)]
    is_unanswered = len(read) < len(seen.ordinary) or any(
        r.secret != r.guess for r in seen.failures
    )
    return bool(wrong_rows(reading, read)), is_unanswered and not setup.words
