"""Tries the candidates that the source suggests."""

import os
import shlex
import time
from collections.abc import Sequence
from dataclasses import replace
from itertools import islice, permutations, product

from pegcheck._checks.run.calibration.context import FromSource
from pegcheck._checks.run.calibration.messages import Closeness, NotCalibrated
from pegcheck._checks.run.calibration.probing import answer_in
from pegcheck._checks.run.calibration.repeats import passing_rules
from pegcheck._checks.run.scorer import Project, Scorer, call_of
from pegcheck._core.errors import TargetError
from pegcheck._languages.analysis.candidate import Candidate
from pegcheck._languages.language import CallEntry
from pegcheck._targets.adapter import Budget

# Of pegcheck's own processor time, reading included, so that a busy machine tries as much as an
# idle one. The clock only ends a search whose functions are slow to load or to answer.
OWN_SECONDS, _CLOCK_SECONDS = 7.0, 120
# Once a scorer is found, less likely candidates are not worth the time.
WORTH_A_SECOND_LOOK = 0.45
MOST_LISTED = 5


class Search:
    """Making one runs it. Its results come likeliest first."""

    def __init__(
        self, project: Project, candidates: Sequence[Candidate], may_lift: bool = False
    ) -> None:
        self.project = project
        self.accepted: dict[Candidate, Scorer] = {}
        self.refused: dict[Candidate, NotCalibrated] = {}
        self.uncallable: list[Candidate] = []
        self._deadline = time.monotonic() + _CLOCK_SECONDS
        self._may_lift = may_lift
        self._called: dict[Candidate, NotCalibrated] = {}  # Those refused before any was lifted.
        for functions in dict.fromkeys(each.functions for each in candidates):
            alternatives = [each for each in candidates if each.functions == functions]
            # The unlikely ones are mostly the game around a scorer, and slow to rule out.
            if alternatives[0].likelihood < WORTH_A_SECOND_LOOK:
                self._lift()
            self._consider(alternatives)
        self._lift()
        self.refused = {c: failure for c, failure in self.refused.items() if self._matters(c)}
        for outer, inner in permutations(list(self.accepted), 2):
            if {outer, inner} <= self.accepted.keys() and outer.uses(inner):
                self._settle(outer, inner)
        for found, scorer in self.accepted.items():
            if found.program and scorer.setup.is_right:
                self.accepted[found] = replace(scorer, gaps=self._gaps_of_watching(found))
            if may_lift and scorer.setup.by_position:
                self._doubt_if_meant(found)

    def entry(self, candidate: Candidate) -> CallEntry:
        file, folder = candidate.file, self.project.settings.folder
        location = file.relative_to(folder) if file.is_relative_to(folder) else file
        return CallEntry(os.fspath(location), candidate.entry, program=candidate.program)

    def _lift(self) -> None:
        """If no function can be called as it is, those that score are run among stand-ins."""
        # A Wordle's right counts may have been read from the lines that it logs.
        setups = (scorer.setup for scorer in self.accepted.values())
        lacks_tiles = all(s.by_position and s.profile.counts_only and s.is_right for s in setups)
        if not (self._may_lift and lacks_tiles):
            return
        self._called, counted = dict(self.refused), self.accepted
        self._may_lift, self.accepted = False, {}
        for each in self.project.scan.lifted:
            self._consider([each])
        done = {place for each in self.accepted for place in each.functions}
        refused = self.refused if done else self._called  # Else those are what to tell of.
        self.refused = {c: why for c, why in refused.items() if not done & (c.functions | c.calls)}
        # A wrong one may be a draft, beside a right one or one in another file that cannot be run.
        files = {each.file for each in self.accepted}
        is_used = all(each.is_imported for each in self.accepted)
        others = (c for c in (*self.refused, *self.uncallable) if not (is_used or c.file in files))
        rivals = [c for c in others if c.likelihood > WORTH_A_SECOND_LOOK and not done & c.calls]
        rivals += [c for c, each in self.accepted.items() if each.setup.is_right]
        for rival, found in product(rivals[:1], self.accepted):
            self._doubt(found, f"the {found.place} are wrong, but the game may use {rival.place}")
        self.accepted = self.accepted or counted

    def _gaps_of_watching(self, found: Candidate) -> tuple[str, ...]:
        """Right branches make a pass only if their marks are what the function hands on."""
        [reply] = self.accepted[found].adapter.send([b'["",""]'], Budget(1))
        fate = answer_in(reply)
        # Watching does not read a text, and calling does.
        telling = Closeness.ANSWERS if fate == "in a text" else Closeness.WRONG_PEGS
        problem = f"the {found.place} are worked out rightly, but"
        for called, why in self._called.items():
            if called.functions <= found.functions and why.closeness >= telling:
                return (f"{problem} what {called.scorer} gives cannot be judged: {why}",)
        if fate in ("handed on", "in a text"):
            return ()
        cause = "what it returns, prints or paints does not show each tile's mark"
        if fate == "unstyled":
            cause = "the class of one mark is in no style sheet, though that of another is"
        advice = "Mend that, or name a function that returns the marks: --call FILE:FUNCTION"
        return (f"{problem} {cause}.\n{advice}{self.project.play_advice}",)

    def _doubt_if_meant(self, found: Candidate) -> None:
        """The wrong marks of a function may not be the tiles that a player sees."""
        own = (each for each in self.project.scan.found if each.functions <= found.functions)
        if any(each.is_marked_again for each in own):
            self._doubt(found, f"{found.place} is wrong, but a second pass may mend its marks")
        elif found.sorts and any(each.setup.is_right for each in self.accepted.values()):
            self._doubt(found, f"{found.place} is wrong, but may sort its marks for a solver")

    def _doubt(self, found: Candidate, problem: str) -> None:
        scorer = self.accepted[found]
        advice = f"If it uses those tiles: --call {shlex.quote(call_of(scorer.entry))}"
        self.accepted[found] = replace(scorer, doubt=f"{problem}.\n{advice}")

    def _consider(self, alternatives: Sequence[Candidate]) -> None:
        first = alternatives[0]
        is_half = any(first.functions < e.functions and not e.program for e in self.refused)
        # The game around a piece that was lifted needs no try.
        if any(found.program and found.functions & first.calls for found in self.accepted):
            return
        is_unlikely = self.accepted and (first.likelihood < WORTH_A_SECOND_LOOK or is_half)
        is_helper = any(found.uses(first) for found in self.accepted)  # Its caller stands for it.
        if first.obstacle:
            self.uncallable.append(first)
        elif not (is_unlikely or is_helper):
            self._try(alternatives)

    def _try(self, alternatives: Sequence[Candidate]) -> None:
        """A wrong answer may come from how we call it, so look for a call that gets none."""
        wrong, refused = dict[Candidate, Scorer](), dict[Candidate, NotCalibrated]()
        for each in alternatives:
            self._require_time(each)
            source = FromSource(is_found=True, order_known=each.order_known)
            outcome = self.project.on_boards(self.entry(each), each.board, each.codes, source)
            if isinstance(outcome, NotCalibrated):
                refused[each] = outcome
            elif outcome.setup.is_right:
                self.accepted[each] = outcome
                return
            else:
                wrong[each] = outcome
        if wrong:
            self.accepted.update(islice(wrong.items(), 1))
        else:
            self.refused.update([max(refused.items(), key=lambda pair: pair[1].closeness)])

    def _require_time(self, candidate: Candidate) -> None:
        """What is left untried may be the game's scorer, or the right way to call one."""
        spent = time.thread_time() - self.project.started
        if spent > OWN_SECONDS or time.monotonic() > self._deadline:
            calls = (call_of(self.entry(each)) for each in (*self.accepted, candidate))
            offers = [f"  --call {shlex.quote(call)}" for call in calls][-MOST_LISTED:]
            problem = f"the search for a scorer ran out of time at {candidate.place}"
            lines = [problem, "Name the function to check, as in:", *offers]
            raise TargetError("\n".join(lines) + self.project.play_advice)

    def _matters(self, refused: Candidate) -> bool:
        """A function around a scorer is mostly the game, unless it is seen to spoil the score."""
        may_spoil = self.refused[refused].closeness >= Closeness.WRONG_PEGS
        is_around = any(map(refused.uses, self.accepted)) and not may_spoil
        return not (is_around or any(found.uses(refused) for found in self.accepted))

    def _settle(self, outer: Candidate, inner: Candidate) -> None:
        """Of a scorer and a function around it, the game sees what the outer one gives.

        Where that is seldom wrong, or only on repeats, it may just be refusing a guess.
        """
        around, within = self.accepted[outer].setup, self.accepted[inner].setup
        rules = [] if around.by_position or around.words else passing_rules(around)
        if within.is_right:
            hands_on = around.is_right or bool(rules and not outer.counts_itself)
        elif outer.program:  # The smaller piece is quicker, and has the line to mend.
            hands_on = not around.is_right
        else:
            hands_on = bool(rules) and rules == passing_rules(within)
        scorer = self.accepted.pop(outer if hands_on else inner)
        if hands_on:
            calls = [shlex.quote(call_of(each.entry)) for each in (scorer, self.accepted[inner])]
            doubt = f"{outer.place} changes its scorer's result, or refuses some guesses.\n"
            doubt += f"To judge it: --call {calls[0]}\nIf it only refuses: --call {calls[1]}"
            # A bar that excuses the scorer excuses its wrapper, in which it may stand.
            seen = outer if within.is_right else replace(outer, codes=inner.codes)
            setup = replace(around, is_wrapper=True)
            self.accepted[outer] = replace(scorer, setup=setup, candidate=seen, doubt=doubt)
