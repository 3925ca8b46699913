"""What a search for a scorer could not judge, and what to do about it."""

import os
import shlex
from collections.abc import Iterator
from pathlib import Path

from pegcheck._checks.run.calibration.calibrate import NotCalibrated
from pegcheck._checks.run.scorer_search import WORTH_A_SECOND_LOOK, Refused, SearchResult, closeness
from pegcheck._languages.analysis.candidate import Candidate
from pegcheck._languages.analysis.walk import built_folders, source_files
from pegcheck._languages.project_scan import Scan
from pegcheck._languages.registry import ENDINGS

_MOST_LISTED = 5
_OF_THE_WEB = (".html", ".htm", ".vue", ".svelte", ".jsx", ".tsx")
_NAME_IT = (
    "Name the function, or give an expression over secret and guess: --call 'FILE:EXPRESSION'"
)


def gaps_of(scan: Scan, outcome: SearchResult) -> list[str]:
    """A scorer that was found proves nothing if the game may use another."""
    found = [candidate for candidate, _ in outcome.accepted]
    gaps = [_problem(each) for each in outcome.refused if each.is_scorer]
    doubts = list(_doubts(scan, outcome))[:_MOST_LISTED]
    if doubts:
        one = shlex.quote(outcome.accepted[0][1].call)
        first = f"{found[0].place} may not be all the scoring of this project: {doubts[0]}"
        advice = f"To check it alone: --call {one}"
        gaps.append(
            "\n".join([first, *(f"  and {each}" for each in doubts[1:]), advice, _play(scan)])
        )
    return gaps


def _doubts(scan: Scan, outcome: SearchResult) -> Iterator[str]:
    found = [candidate for candidate, _ in outcome.accepted]
    is_any_used = any(each.is_used for each in found)

    def may_be_the_scorer(candidate: Candidate) -> bool:
        if any(each.uses(candidate) for each in found):
            return False
        if any(map(candidate.uses, found)):
            return candidate.counts_itself and bool(candidate.obstacle)
        is_game = candidate.names in (("",), ("main",))
        is_likely = (candidate.plainly_scorer or is_game) and candidate.names_marks
        is_likely |= candidate.counts_itself
        return (candidate.is_used or is_game) and (
            is_likely or (not is_any_used and candidate.is_played)
        )

    for each in filter(may_be_the_scorer, outcome.uncallable):
        yield f"{each.place} compares pegs too, but {each.obstacle}"
    for refused in outcome.refused:
        is_likely = refused.candidate.likelihood >= WORTH_A_SECOND_LOOK
        if is_likely and not refused.is_scorer and may_be_the_scorer(refused.candidate):
            yield f"{refused.candidate.place} compares pegs too, but {_reason(refused)}"
    for each in outcome.out_of_time:
        if not any(map(each.uses, found)):
            yield f"there was no time left to try {each.place}"
    for unread in scan.unread:
        if all(each.file != unread.file for each in found):
            yield f"{_shown(unread.file, scan)} {unread.reason}"
    yield from filter(None, [scan.cut_short])
    if (
        not is_any_used
        and scan.path.is_dir()
        and any(each.asks_a_player for each in scan.codebases)
    ):
        yield "the project asks a player for input, and nothing in it calls that function"


def no_scorer(scan: Scan, outcome: SearchResult, location: str) -> str:
    likely = [each for each in outcome.refused if each.is_scorer or each.candidate.plainly_scorer]
    if not any(closeness(each.failure) for each in outcome.refused):  # Nothing could be loaded.
        likely = outcome.refused
    likely = likely or [each for each in outcome.refused if each.lacks_a_package]
    if likely:
        problem = _problem(max(likely, key=lambda refused: closeness(refused.failure)))
        return f"{problem}\n{_play(scan)}" if _is_on_the_web(scan) else problem
    where = "this folder" if Path(location) == Path() else location
    seen = list(_seen(scan, outcome))[:_MOST_LISTED]
    # A row of many targets shows only the first line.
    lines = [
        ": ".join([f"found no scorer in {where}", *seen[:1]]),
        *(f"  and {each}" for each in seen[1:]),
    ]
    tried = [f"  {shlex.quote(each.call)}: {_reason(each)}" for each in outcome.refused]
    lines += ["It tried:", *tried[:_MOST_LISTED]] if tried else []
    if scan.other_languages:
        lines.append("To check a function in that language, write a wrapper: pegcheck init")
    return "\n".join([*lines, *([_NAME_IT] if scan.codebases else []), _play(scan)])


def _seen(scan: Scan, outcome: SearchResult) -> Iterator[str]:
    for refused in outcome.refused[:1]:
        if closeness(refused.failure) == 1:
            yield f"{refused.candidate.scorer} was tried, but {_reason(refused)}"
    yield from (f"{_shown(each.file, scan)} {each.reason}" for each in scan.unread)
    yield from (f"{e.place} compares pegs, but {e.obstacle}" for e in outcome.uncallable[:2])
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


def _is_on_the_web(scan: Scan) -> bool:
    return any(file.suffix.lower() in _OF_THE_WEB for file in scan.texts)


def _play(scan: Scan) -> str:
    if _is_on_the_web(scan):
        return (
            "To check the game in a browser: pegcheck play --page FOLDER (or the URL of its site)"
        )
    return "To check the game as it is played: pegcheck play -- COMMAND"


def _problem(refused: Refused) -> str:
    if not isinstance(refused.failure, NotCalibrated):  # It names the file that did not load.
        return str(refused.failure)
    return f"{refused.candidate.place} looks like a scorer, but cannot be judged: {refused.failure}"


def _reason(refused: Refused) -> str:
    if not isinstance(refused.failure, NotCalibrated):
        return str(refused.failure).partition("\n")[0]
    if refused.failure.answers:
        return "its results are no pegs"
    return refused.failure.outcome or "it gave no results"
