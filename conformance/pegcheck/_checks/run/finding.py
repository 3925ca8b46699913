"""From `--call` to the scorers to check."""

import os
import re
import shlex
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path

from pegcheck._checks.run.calibration import context
from pegcheck._checks.run.calibration.calibrate import calibrate
from pegcheck._checks.run.calibration.context import CLASSIC_LENGTH, FromSource
from pegcheck._checks.run.calibration.repeats import passing_rules
from pegcheck._checks.run.in_game import held_to, nearest_bar
from pegcheck._checks.run.scorer import Project, Scorer, call_of
from pegcheck._checks.run.scorer_search import Search
from pegcheck._checks.run.search_messages import gaps_of, no_scorer
from pegcheck._config.config import Config
from pegcheck._config.targets import FunctionTarget
from pegcheck._core.errors import TargetError, UsageError
from pegcheck._languages.analysis.candidate import PassedCodes, SourceBoard
from pegcheck._languages.calling.in_process import FunctionAdapter
from pegcheck._languages.language import CallEntry, parse_call
from pegcheck._languages.project_scan import Scan, scan
from pegcheck._targets.adapter import Settings


def find_scorers(
    target: FunctionTarget, config: Config, settings: Settings, stack: ExitStack
) -> list[Scorer]:
    """The first is not unused. `stack` will close the adapters."""
    project = Project(config, settings, stack, Scan(Path()))
    if not isinstance(target.function, str):
        if config.interpreter:
            raise UsageError('an interpreter needs a target of the form "FILE:FUNCTION"')
        adapter = FunctionAdapter(target.function, settings)
        setup = calibrate(adapter, config, FromSource())
        return [Scorer(project, CallEntry("", ""), adapter, setup, FromSource())]
    scorers = _in_files(target.function, project)
    # A proof is too long, and a baseline too lasting, to be tried on codes that the game bars.
    for index, scorer in enumerate(scorers if config.proof or config.baseline else ()):
        rule, bar = nearest_bar(scorer, passing_rules(scorer.setup))
        scorers[index] = held_to(rule, scorer) if bar == "shown" else scorer
    return scorers


def _in_files(call: str, project: Project) -> list[Scorer]:
    folder, contract = project.settings.folder, project.config.contract
    location, expression = parse_call(call, folder)
    if not location:
        raise UsageError(f"--call takes a folder, a file or FILE:FUNCTION, not {call!r}")
    path = folder / location
    is_folder = os.path.isdir(path)  # noqa: PTH112 (Path.is_dir raises on a name that is too long)
    is_read = contract.has_pegs and (is_folder or os.path.isfile(path))  # noqa: PTH113
    project = replace(project, scan=scan(path) if is_read else Scan(path))
    if expression and not is_folder:
        return _named(project, CallEntry(location, expression))
    if not contract.has_pegs:
        raise UsageError(f"for {contract.name}, --call takes FILE:FUNCTION, such as game.py:answer")
    if not is_folder:  # This says why, if the file cannot be called.
        project.adapter(CallEntry(location, "none")).close()
    search = Search(project, project.scan.candidates(expression or None), may_lift=not expression)
    scorers, gaps = _found(search, location), tuple(gaps_of(search))
    return [replace(scorer, gaps=(*scorer.gaps, *gaps)) for scorer in scorers]


def _named(project: Project, entry: CallEntry) -> list[Scorer]:
    """Call it as it is named. If that fails, let the source say how, and on which board."""
    scan, names = project.scan, set(re.findall(r"[\w$?!]+", entry.expression))
    if entry.expression.startswith("tiles in "):
        lifted = [each for each in scan.lifted if each.entry == entry.expression]
        return _found(Search(project, lifted), entry.location)
    mentioned = (each for each in scan.found if names.issuperset(each.names))
    candidate = max(mentioned, key=lambda each: len(each.names), default=None)
    board = candidate.board if candidate else scan.board(scan.path)
    codes = candidate.codes if candidate else PassedCodes()
    outcome = project.on_boards(entry, *_named_board(project.config, board, codes), FromSource())
    if not isinstance(outcome, Scorer):
        failure = outcome
        if not scan.texts or failure.is_final:
            raise failure
        name = entry.expression.replace(".prototype", "").replace("#", ".")
        search = Search(project, scan.candidates(name))
        if search.accepted:
            return _found(search, entry.location)
        has_other_board = board != SourceBoard() or codes.symbols or failure.length
        if failure.closeness and has_other_board and not search.refused:
            outcome = project.on_boards(entry, board, codes, FromSource(is_found=True))
        if not isinstance(outcome, Scorer):
            raise max([failure, *search.refused.values()], key=lambda each: each.closeness)
    return [replace(outcome, candidate=candidate)]


def _named_board(
    config: Config, board: SourceBoard, codes: PassedCodes
) -> tuple[SourceBoard, PassedCodes]:
    """The classic or the stated board, in the game's symbols. A game may have fewer than six."""
    if board.is_wordle and not context.BOARD_OPTIONS & config.stated:
        return board, PassedCodes()
    is_stated = "symbols" in config.stated
    count = config.profile.symbols[1] if is_stated else context.CLASSIC_SYMBOLS
    if (count if is_stated else CLASSIC_LENGTH) <= len(codes.symbols) <= count:
        return SourceBoard(), codes
    if config.baseline or board.length not in (None, CLASSIC_LENGTH):
        return SourceBoard(), PassedCodes()
    lists = tuple(each[:count] for each in (codes.symbols, *board.alphabets) if len(each) >= count)
    return SourceBoard(alphabets=lists[:1]), PassedCodes()


def _found(search: Search, location: str) -> list[Scorer]:
    if not search.accepted:
        raise TargetError(no_scorer(search, location))
    own = [each for each in search.accepted.values() if not each.setup.is_wrapper]
    if own[1:] and search.project.config.baseline:
        calls = ", ".join(shlex.quote(call_of(each.entry)) for each in own)
        raise UsageError(f"a baseline is for one scorer; add --save, or give --call one of {calls}")
    live = [each for each in search.accepted if each.is_used and each.is_reached]
    has_dead_code = bool(live) and any(each.is_played for each in search.accepted)
    scorers = (
        replace(it, candidate=it.candidate or each, is_unused=has_dead_code and each not in live)
        for each, it in search.accepted.items()
    )
    return sorted(scorers, key=lambda scorer: (scorer.is_unused, scorer.setup.is_wrapper))
