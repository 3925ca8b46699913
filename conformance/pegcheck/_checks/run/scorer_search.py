"""Tries the candidates that the source suggests, and accepts those that prove to be scorers."""

import os
import shlex
import time
from collections.abc import Sequence
from dataclasses import replace
from itertools import permutations

from pegcheck._checks.run.calibration.advice import Closeness, NotCalibrated
from pegcheck._checks.run.calibration.context import FromSource
from pegcheck._checks.run.scorer import Project, Scorer, call_of
from pegcheck._languages.analysis.candidate import Candidate
from pegcheck._languages.calling import CallEntry

_SECONDS, _SECONDS_FOR_ONE = 45, 15
# Once a scorer is found, less likely candidates are not worth the time.
WORTH_A_SECOND_LOOK = 0.45


class Search:
    """Making one runs it. Its results come likeliest first."""

    def __init__(
        self, project: Project, candidates: Sequence[Candidate], may_lift: bool = False
    ) -> None:
        self.project = project
        self.accepted: dict[Candidate, Scorer] = {}
        self.refused: dict[Candidate, NotCalibrated] = {}
        self.uncallable: list[Candidate] = []
        self.out_of_time: list[Candidate] = []
        self._deadline = time.monotonic() + _SECONDS
        for functions in dict.fromkeys(each.functions for each in candidates):
            alternatives = [each for each in candidates if each.functions == functions]
            # The unlikely ones are mostly the game around a scorer, and slow to rule out.
            if may_lift and not self.accepted and alternatives[0].likelihood < WORTH_A_SECOND_LOOK:
                may_lift = False
                self._lift()
            self._consider(alternatives)
        if may_lift and not self.accepted:
            self._lift()
        self.refused = {c: failure for c, failure in self.refused.items() if self._matters(c)}
        for outer, inner in permutations(list(self.accepted), 2):
            if {outer, inner} <= self.accepted.keys() and outer.uses(inner):
                del self.accepted[outer if self._adds_nothing(outer, inner) else inner]

    def entry(self, candidate: Candidate) -> CallEntry:
        file, folder = candidate.file, self.project.settings.folder
        location = file.relative_to(folder) if file.is_relative_to(folder) else file
        return CallEntry(os.fspath(location), candidate.entry, program=candidate.program)

    def _lift(self) -> None:
        """If no function can be called as it is, the statements that score are run alone."""
        refused = dict(self.refused)
        self._deadline = max(self._deadline, time.monotonic() + _SECONDS_FOR_ONE)
        for each in self.project.scan.lifted:
            self._consider([each])
        done = {place for each in self.accepted for place in each.functions}
        refused = self.refused if done else refused  # Else the functions are what to tell of.
        self.refused = {c: why for c, why in refused.items() if not done & (c.functions | c.calls)}
        # A wrong one may be a draft, beside a right one or one in another file that cannot be run.
        files = {each.file for each in self.accepted}
        others = (c for c in (*self.refused, *self.uncallable) if c.file not in files)
        rivals = [c for c in others if c.likelihood > WORTH_A_SECOND_LOOK]
        rivals += [c for c, each in self.accepted.items() if each.setup.is_right]
        for rival in rivals[:1]:
            for found, scorer in self.accepted.items():
                doubt = (
                    f"the {found.place} are wrong, but the game may use {rival.place}.\n"
                    f"If it uses those tiles: --call {shlex.quote(call_of(scorer.entry))}"
                )
                self.accepted[found] = replace(scorer, doubt=doubt)

    def _consider(self, alternatives: Sequence[Candidate]) -> None:
        first = alternatives[0]
        is_half = any(first.functions < each.functions for each in self.refused)
        if any(found.program and found.functions & first.calls for found in self.accepted):
            pass  # It is the game around statements that were lifted.
        elif first.obstacle:
            self.uncallable.append(first)
        elif any(found.uses(first) for found in self.accepted):
            pass  # Its caller may prepare the codes for it.
        elif self.accepted and (first.likelihood < WORTH_A_SECOND_LOOK or is_half):
            pass
        elif time.monotonic() > self._deadline:
            self.out_of_time.append(first)
        else:
            self._try(alternatives)

    def _try(self, alternatives: Sequence[Candidate]) -> None:
        """A wrong answer may come from how we call it, so look for a call that gets none."""
        deadline = min(self._deadline, time.monotonic() + _SECONDS_FOR_ONE)
        wrong: list[tuple[Candidate, Scorer]] = []
        refused: list[tuple[Candidate, NotCalibrated]] = []
        for each in alternatives:
            source = FromSource(is_found=True, order_known=each.order_known)
            source = replace(source, is_last_try=not each.program)
            outcome = self.project.on_boards(self.entry(each), each.board, each.codes, source)
            if isinstance(outcome, NotCalibrated):
                refused.append((each, outcome))
            elif outcome.setup.is_right:
                self.accepted[each] = outcome
                return
            else:
                wrong.append((each, outcome))
            if time.monotonic() > deadline:
                break
        if wrong:
            self.accepted.update(wrong[:1])
        else:
            self.refused.update([max(refused, key=lambda pair: pair[1].closeness)])

    def _matters(self, refused: Candidate) -> bool:
        """A function around a scorer is mostly the game, but one in doubt may spoil the score."""
        is_in_doubt = self.refused[refused].closeness == Closeness.IN_DOUBT
        is_around = any(map(refused.uses, self.accepted)) and not is_in_doubt
        return not (is_around or any(found.uses(refused) for found in self.accepted))

    def _adds_nothing(self, outer: Candidate, inner: Candidate) -> bool:
        """Of a scorer and a function around it, the game sees what the outer one gives.

        If that is wrong only on codes with repeats, it may just be refusing them.
        """
        around, within = self.accepted[outer].setup, self.accepted[inner].setup
        is_no_worse = around.is_right or bool(around.repeats and not outer.counts_itself)
        has_its_fault = bool(around.repeats) and around.repeats == within.repeats
        return has_its_fault or (within.is_right and is_no_worse)
