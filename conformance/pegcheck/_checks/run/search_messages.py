"""Tells what a search could not judge, and what to type."""

import os
import shlex
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from pegcheck._checks.run.calibration.messages import Closeness, NotCalibrated
from pegcheck._checks.run.scorer import call_of
from pegcheck._checks.run.scorer_search import MOST_LISTED, WORTH_A_SECOND_LOOK, Search
from pegcheck._languages.analysis.candidate import Candidate
from pegcheck._languages.analysis.walk import built_folders, source_files
from pegcheck._languages.project_scan import Scan
from pegcheck._languages.registry import ENDINGS

_NAME_IT = "Name the function, or an expression over secret and guess: --call 'FILE:EXPRESSION'"


def gaps_of(search: Search) -> Iterator[str]:
    """A scorer that was found proves nothing if the game may use another."""
    yield from (_problem(*each) for each in search.refused.items() if each[1].is_scorer)
    if doubts := "\n  and ".join(islice(_doubts(search), MOST_LISTED)):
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
        is_likely = each.likelihood >= WORTH_A_SECOND_LOOK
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
    seen = "\n  and ".join([*tried[:1], *_seen(search), *tried[1:]][:MOST_LISTED])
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
