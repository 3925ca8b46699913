"""From `--call` to the scorers to check, and from their runs to one that stands for them all."""

import os
import re
import shlex
from collections.abc import Sequence
from contextlib import ExitStack, closing
from dataclasses import replace

import msgspec.structs

from pegcheck._checks.run.calibration import context
from pegcheck._checks.run.calibration.calibrate import calibrate
from pegcheck._checks.run.calibration.context import CLASSIC_LENGTH, FromSource
from pegcheck._checks.run.in_game import as_played
from pegcheck._checks.run.scorer import Project, Scorer, call_of
from pegcheck._checks.run.scorer_search import Search
from pegcheck._checks.run.search_messages import gaps_of, no_scorer
from pegcheck._config.config import Config
from pegcheck._config.target_setup import RepeatsAdvice
from pegcheck._config.targets import FunctionTarget
from pegcheck._core.errors import TargetError, UsageError
from pegcheck._core.ledger import Ledger
from pegcheck._core.run import Run
from pegcheck._core.transcript import has_repeats
from pegcheck._core.verdict import decide
from pegcheck._languages.analysis.candidate import PassedCodes, SourceBoard
from pegcheck._languages.calling import CallEntry, adapter_for, parse_call
from pegcheck._languages.project_scan import Scan, scan
from pegcheck._targets.adapter import Settings

_LIFTED = "The statements that compare the letters were run alone, and their marks recorded."
_FOR_ALL_SCORERS = RepeatsAdvice(
    "none",
    "Its scorers are wrong only when a code repeats a symbol."
    " If its game has no repeats, they pass: add --repeats none.",
)


def find_scorers(
    target: FunctionTarget, config: Config, settings: Settings, stack: ExitStack
) -> list[Scorer]:
    """The first is no aside. `stack` will close the adapters."""
    if not isinstance(target.function, str):
        adapter = adapter_for(target.function, config.interpreter, settings)
        setup = calibrate(stack.enter_context(closing(adapter)), config, FromSource())
        return [Scorer(CallEntry("", ""), adapter, setup, FromSource())]
    location, expression = parse_call(target.function, settings.folder)
    if not location:
        raise UsageError(f"--call takes a folder, a file or FILE:FUNCTION, not {target.function!r}")
    path, contract = settings.folder / location, config.contract
    is_folder = os.path.isdir(path)  # noqa: PTH112 (Path.is_dir raises on a name that is too long)
    is_read = contract.has_pegs and (is_folder or os.path.isfile(path))  # noqa: PTH113
    project = Project(config, settings, stack, scan(path) if is_read else Scan(path))
    if expression and not is_folder:
        return _named(project, CallEntry(location, expression))
    if not contract.has_pegs:
        raise UsageError(f"for {contract.name}, --call takes FILE:FUNCTION, such as game.py:answer")
    if not is_folder:  # This says why, if the file cannot be called.
        project.adapter(CallEntry(location, "none")).close()
    search = Search(project, project.scan.candidates(expression or None), may_lift=not expression)
    if not search.accepted:
        raise TargetError(no_scorer(search, location))
    gaps = tuple(gaps_of(search))
    return [replace(scorer, gaps=scorer.gaps + gaps) for scorer in _found(search)]


def _named(project: Project, entry: CallEntry) -> list[Scorer]:
    """Call it as it is named. If that fails, let the source say how, and on which board."""
    scan, names = project.scan, set(re.findall(r"[\w$?!]+", entry.expression))
    if entry.expression.startswith("tiles in "):
        search = Search(project, [each for each in scan.lifted if each.entry == entry.expression])
        if not search.accepted:
            raise TargetError(no_scorer(search, entry.location))
        return _found(search)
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
            return _found(search)
        has_other_board = board != SourceBoard() or codes.symbols or failure.length
        if failure.closeness and has_other_board and not search.refused:
            outcome = project.on_boards(entry, board, codes, FromSource(is_found=True))
        if not isinstance(outcome, Scorer):
            raise max([failure, *search.refused.values()], key=lambda each: each.closeness)
    return as_played(outcome, candidate, project) if candidate else [outcome]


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


def _found(search: Search) -> list[Scorer]:
    if len(search.accepted) > 1 and search.project.config.baseline:
        calls = ", ".join(shlex.quote(call_of(each.entry)) for each in search.accepted.values())
        raise UsageError(f"a baseline is for one scorer; add --save, or give --call one of {calls}")
    live = [each for each in search.accepted if each.is_used and each.is_reached]
    # The --repeats that suits one wrong scorer may not suit another.
    advice = {each.setup.repeats for each in search.accepted.values() if not each.setup.is_right}
    scorers = []
    for candidate, accepted in search.accepted.items():
        first, *others = as_played(accepted, candidate, search.project)
        keyboard = ["the keyboard"] if first.setup.by_position else []
        setup = replace(
            first.setup,
            notes=[f"Found {candidate.scorer} at {first.setup.scorer}.", *first.setup.notes],
            unchecked=(*first.setup.unchecked, "the code that calls the scorer", *keyboard),
            is_found=True,
        )
        if candidate.program:
            setup = replace(setup, notes=[setup.notes[0], _LIFTED, *setup.notes[1:]])
        if setup.repeats and len(advice) > 1:
            setup = replace(setup, repeats=None if None in advice else _FOR_ALL_SCORERS)
        is_dead = live and candidate not in live and any(e.is_played for e in search.accepted)
        scorers += [replace(first, setup=setup, aside="unused" if is_dead else None), *others]
    return sorted(scorers, key=lambda scorer: bool(scorer.aside))


def one_run(checked: Sequence[tuple[Scorer, Run]]) -> Run:
    """The worst of the scorers' runs, so that a right scorer cannot hide a wrong one."""
    judged = {n: _with_doubts(*pair) for n, pair in enumerate(checked) if not pair[0].aside}
    worst = min(judged, key=lambda n: ("fail", "error", "pass").index(judged[n].verdict))
    notes = [_note(*pair) for n, pair in enumerate(checked) if n != worst]
    return msgspec.structs.replace(
        judged[worst],
        notes=(*judged[worst].notes, *notes),
        interrupted=any(run.interrupted for _, run in checked),
        other_scorers=tuple(run.learnt for n, run in judged.items() if n != worst),
    )


def _with_doubts(scorer: Scorer, run: Run) -> Run:
    # The notes of a failure need not say what else to type.
    gaps = [gap.partition("\n")[0] if run.verdict == "fail" else gap for gap in scorer.gaps]
    doubt = scorer.doubt
    if scorer.entry.program and not _is_wrong_only_on_repeats(scorer, run):
        doubt = (
            "its statements go wrong when run alone, but may lack what is around them.\n"
            "Move them into a function of the secret and the guess, and name that with --call."
        )
    return decide(run, run.ledger + Ledger(gaps=gaps, doubt=doubt)) if gaps or doubt else run


def _is_wrong_only_on_repeats(scorer: Scorer, run: Run) -> bool:
    """No slip in lifting shows only there, and only as marks that can be read."""
    pairs = (document.values() for document in scorer.setup.wrong_probes)
    codes = ([each for each in pair if isinstance(each, list)] for pair in pairs)
    are_answers = all(finding.kind == "wrong-answer" for finding in run.findings)
    return are_answers and all(any(map(has_repeats, pair)) for pair in codes)


def _note(scorer: Scorer, run: Run) -> str:
    names = (name for finding in run.findings for name in finding.faults or [finding.kind])
    faults = ", ".join(dict.fromkeys(names))
    if scorer.aside == "barred codes":
        return f"Latent fault: if its game allowed repeats, it would be wrong ({faults})."
    outcomes = {"pass": "conforms", "fail": f"does not conform ({faults})"}
    unused = ", and which nothing calls" if scorer.aside else ""
    outcome = outcomes.get(run.verdict, "could not be checked")
    return f"Also checked: {call_of(scorer.entry)}, which {outcome}{unused}."
