"""Tries the candidates that the source suggests, and tells of those that it could not judge."""

import os
import shlex
import time
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice, permutations
from pathlib import Path

from pegcheck._checks.run.calibration.context import FromSource
from pegcheck._checks.run.calibration.messages import Closeness, NotCalibrated
from pegcheck._checks.run.calibration.repeats import passing_rules
from pegcheck._checks.run.scorer import Project, Scorer, call_of
from pegcheck._core.errors import TargetError
from pegcheck._languages.analysis.candidate import Candidate
from pegcheck._languages.analysis.walk import built_folders, source_files
from pegcheck._languages.calling import CallEntry
from pegcheck._languages.project_scan import Scan
from pegcheck._languages.registry import ENDINGS

# Of pegcheck's own processor time, reading included, so that a busy machine tries as much as an
# idle one. The clock only ends a search whose functions are slow to load or to answer.
OWN_SECONDS, _CLOCK_SECONDS = 7.0, 120
# Once a scorer is found, less likely candidates are not worth the time.
_WORTH_A_SECOND_LOOK = 0.45
_MOST_LISTED = 5
_NAME_IT = "Name the function, or an expression over secret and guess: --call 'FILE:EXPRESSION'"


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
        for functions in dict.fromkeys(each.functions for each in candidates):
            alternatives = [each for each in candidates if each.functions == functions]
            # The unlikely ones are mostly the game around a scorer, and slow to rule out.
            if may_lift and not self.accepted and alternatives[0].likelihood < _WORTH_A_SECOND_LOOK:
                may_lift = False
                self._lift()
            self._consider(alternatives)
        if may_lift and not self.accepted:
            self._lift()
        self.refused = {c: failure for c, failure in self.refused.items() if self._matters(c)}
        for outer, inner in permutations(list(self.accepted), 2):
            if {outer, inner} <= self.accepted.keys() and outer.uses(inner):
                self._settle(outer, inner)

    def entry(self, candidate: Candidate) -> CallEntry:
        file, folder = candidate.file, self.project.settings.folder
        location = file.relative_to(folder) if file.is_relative_to(folder) else file
        return CallEntry(os.fspath(location), candidate.entry, program=candidate.program)

    def _lift(self) -> None:
        """If no function can be called as it is, the statements that score are run alone."""
        refused = dict(self.refused)
        for each in self.project.scan.lifted:
            self._consider([each])
        done = {place for each in self.accepted for place in each.functions}
        refused = self.refused if done else refused  # Else the functions are what to tell of.
        self.refused = {c: why for c, why in refused.items() if not done & (c.functions | c.calls)}
        # A wrong one may be a draft, beside a right one or one in another file that cannot be run.
        files = {each.file for each in self.accepted}
        may_be_draft = not all(each.is_imported for each in self.accepted)
        others = (c for c in (*self.refused, *self.uncallable) if c.file not in files)
        rivals = [c for c in others if may_be_draft and c.likelihood > _WORTH_A_SECOND_LOOK]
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
        # The game around statements that were lifted needs no try.
        if any(found.program and found.functions & first.calls for found in self.accepted):
            return
        is_unlikely = self.accepted and (first.likelihood < _WORTH_A_SECOND_LOOK or is_half)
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
            source = replace(source, is_last_try=not each.program)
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
            offers = [f"  --call {shlex.quote(call)}" for call in calls][-_MOST_LISTED:]
            problem = f"the search for a scorer ran out of time at {candidate.place}"
            lines = [problem, "Name the function to check, as in:", *offers]
            raise TargetError("\n".join(lines) + self.project.play_advice)

    def _matters(self, refused: Candidate) -> bool:
        """A function around a scorer is mostly the game, but one in doubt may spoil the score."""
        is_in_doubt = self.refused[refused].closeness == Closeness.IN_DOUBT
        is_around = any(map(refused.uses, self.accepted)) and not is_in_doubt
        return not (is_around or any(found.uses(refused) for found in self.accepted))

    def _settle(self, outer: Candidate, inner: Candidate) -> None:
        """Of a scorer and a function around it, the game sees what the outer one gives.

        Where that is seldom wrong, or only on repeats, it may just be refusing a guess.
        """
        around, within = self.accepted[outer].setup, self.accepted[inner].setup
        rules = [] if around.by_position or around.words else passing_rules(around)
        if not within.is_right:
            del self.accepted[outer if rules and rules == passing_rules(within) else inner]
        elif not (around.is_right or (rules and not outer.counts_itself)):
            del self.accepted[inner]
        elif around.enforces or self.project.config.baseline:  # A baseline is for one scorer.
            del self.accepted[outer]
        else:
            calls = [shlex.quote(call_of(self.accepted[each].entry)) for each in (outer, inner)]
            doubt = f"{outer.place} changes a right result, or refuses some guesses.\n"
            doubt += f"To judge it: --call {calls[0]}\nIf it only refuses: --call {calls[1]}"
            self.accepted[outer] = replace(self.accepted[outer], doubt=doubt)


def gaps_of(search: Search) -> Iterator[str]:
    """A scorer that was found proves nothing if the game may use another."""
    yield from (_problem(*each) for each in search.refused.items() if each[1].is_scorer)
    if doubts := "\n  and ".join(islice(_doubts(search), _MOST_LISTED)):
        found, scorer = next(iter(search.accepted.items()))
        problem = f"{found.place} may not be all the scoring of this project: {doubts}"
        alone = f"To check it alone: --call {shlex.quote(call_of(scorer.entry))}"
        yield "\n".join([problem, *_advice(search), alone]) + search.project.play_advice


def _doubts(search: Search) -> Iterator[str]:
    found, scan = search.accepted, search.project.scan
    is_any_used = any(each.is_used for each in found)

    def may_be_the_scorer(candidate: Candidate) -> bool:
        if any(each.uses(candidate) for each in found):
            return False
        if any(map(candidate.uses, found)):
            return candidate.counts_itself and bool(candidate.obstacle)
        is_game = candidate.names in (("",), ("main",))
        is_likely = (candidate.plainly_scorer or is_game) and candidate.names_marks
        is_likely |= candidate.counts_itself
        is_likely |= candidate.is_played and not is_any_used
        return is_likely and (candidate.is_used or is_game)

    for each in filter(may_be_the_scorer, search.uncallable):
        yield f"{each.place} compares pegs too, but {each.obstacle}"
    for each, failure in search.refused.items():
        is_likely = each.likelihood >= _WORTH_A_SECOND_LOOK
        if is_likely and not failure.is_scorer and may_be_the_scorer(each):
            yield f"{each.place} compares pegs too, but {failure.reason}"
    for unread in scan.unread:
        if all(each.file != unread.file for each in found):
            yield f"{_shown(unread.file, scan)} {unread.reason}"
    yield from filter(None, [scan.cut_short])
    if not is_any_used and scan.path.is_dir() and any(c.asks_a_player for c in scan.codebases):
        yield "the project asks a player for input, and nothing in it calls that function"


def no_scorer(search: Search, location: str) -> str:
    scan, refused = search.project.scan, search.refused
    is_any_loaded = any(failure.closeness for failure in refused.values())
    likely = [c for c in refused if refused[c].is_scorer or c.plainly_scorer or not is_any_loaded]
    if likely:
        nearest = max(likely, key=lambda each: refused[each].closeness)
        problem = _problem(nearest, refused[nearest])
        return problem + (search.project.play_advice if scan.pages else "")
    where = "this folder" if Path(location) == Path() else location
    tried = [f"{each.place} was tried, but {why.reason}" for each, why in refused.items()]
    seen = "\n  and ".join([*tried[:1], *_seen(search), *tried[1:]][:_MOST_LISTED])
    # A row of many targets shows only the first line.
    lines = [f"found no scorer in {where}: {seen}".removesuffix(": "), *_advice(search)]
    if scan.other_languages:
        lines.append("To check a function in that language, write a wrapper: pegcheck init")
    return "\n".join([*lines, *([_NAME_IT] if scan.codebases else [])]) + search.project.play_advice


def _advice(search: Search) -> list[str]:
    return [*dict.fromkeys(line for each in search.refused.values() for line in each.advice)]


def _seen(search: Search) -> Iterator[str]:
    scan = search.project.scan
    yield from (f"{_shown(each.file, scan)} {each.reason}" for each in scan.unread)
    yield from (f"{e.place} compares pegs, but {e.obstacle}" for e in search.uncallable[:2])
    unread = {each.file for each in scan.unread}
    for codebase in scan.codebases:
        for file, outline in codebase.outlines.items():
            if outline.error_line and file not in unread and scan.path in (file, *file.parents):
                name = _shown(file, scan)
                yield f"{name} seems to have a syntax error at line {outline.error_line}"
    for language, file in scan.other_languages.items():
        if all(each.suffix != file.suffix for each in unread):
            yield f"{_shown(file, scan)} is in {language}, which --call does not read"
    yield from filter(None, [scan.cut_short])
    for folder in built_folders(scan.path):
        if source_files(folder, ENDINGS):
            name = _shown(folder, scan)
            yield f"{name}/ was skipped as build output or an old copy; --call takes it by its name"


def _shown(file: Path, scan: Scan) -> str:
    return os.path.relpath(file, scan.path) if scan.path.is_dir() else file.name


def _problem(candidate: Candidate, failure: NotCalibrated) -> str:
    if failure.closeness == Closeness.NOT_LOADED:  # It names the file.
        return failure.message
    return f"{candidate.place} looks like a scorer, but cannot be judged: {failure}"
