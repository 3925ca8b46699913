"""From `--call` to the scorers to check, each as its game uses it."""

import os
import re
import shlex
from collections.abc import Sequence
from contextlib import ExitStack, closing, suppress
from dataclasses import replace

import msgspec.structs

from pegcheck._checks.run.calibration.calibrate import Calibrated, NotCalibrated, calibrate
from pegcheck._checks.run.calibration.context import CLASSIC_LENGTH, CLASSIC_SYMBOLS, FromSource
from pegcheck._checks.run.calibration.repeats import advice_for_all
from pegcheck._checks.run.found import Found, FoundScorer
from pegcheck._checks.run.in_game import as_in_its_game
from pegcheck._checks.run.scorer_search import Accepted, Search, SearchResult, closeness
from pegcheck._checks.run.search_messages import gaps_of, no_scorer
from pegcheck._config.config import Config
from pegcheck._config.target_setup import TargetSetup
from pegcheck._config.targets import FunctionTarget
from pegcheck._core.errors import TargetError, UsageError
from pegcheck._core.run import SourceLine
from pegcheck._languages.analysis.candidate import Candidate, PassedCodes, SourceBoard
from pegcheck._languages.calling import CallEntry, adapter_for, parse_call
from pegcheck._languages.project_scan import Scan, scan
from pegcheck._notation.words import secret_first
from pegcheck._targets.adapter import Settings


def find_scorers(
    target: FunctionTarget, config: Config, given: TargetSetup, settings: Settings, stack: ExitStack
) -> Found:
    """`stack` will close the adapters."""
    if not isinstance(target.function, str):
        adapter = adapter_for(target.function, config.interpreter, settings)
        calibrated = calibrate(stack.enter_context(closing(adapter)), given, config)
        return Found([FoundScorer("", adapter, _with_advice(calibrated.setup, [calibrated]))])
    location, expression = parse_call(target.function, settings.folder)
    if not location:
        raise UsageError(f"--call takes a folder, a file or FILE:FUNCTION, not {target.function!r}")
    path, contract = settings.folder / location, config.contract
    is_folder = os.path.isdir(path)  # noqa: PTH112 (Path.is_dir raises on a name that is too long)
    is_read = contract.has_pegs and (is_folder or os.path.isfile(path))  # noqa: PTH113
    search = Search(config, given, settings, stack, scan(path) if is_read else Scan(path))
    if expression and not is_folder:
        return _named(search, CallEntry(location, expression))
    if not contract.has_pegs:
        raise UsageError(f"for {contract.name}, --call takes FILE:FUNCTION, such as game.py:answer")
    if not is_folder:
        search.adapter(
            CallEntry(location, "none")
        ).close()  # It says why if the file cannot be called.
    outcome = search.among(search.scan.candidates(expression or None))
    if not outcome.accepted:
        raise TargetError(no_scorer(search.scan, outcome, location))
    found = _found(search, outcome)
    return replace(found, gaps=gaps_of(search.scan, outcome))


def _named(search: Search, entry: CallEntry) -> Found:
    """Call it as it is named. If that fails, let the source say how, and on which board."""
    path, names = search.scan.path, set(re.findall(r"[\w$?!]+", entry.expression))
    mentioned = (each for each in search.scan.found if names.issuperset(each.names))
    candidate = max(mentioned, key=lambda each: len(each.names), default=None)
    board = candidate.board if candidate else search.scan.board(path)
    codes = candidate.codes if candidate else PassedCodes()
    is_wordle = board.is_wordle and not search.is_board_stated
    try:
        named = (board, PassedCodes()) if is_wordle else _in_own_symbols(search, board, codes)
        accepted = search.on_boards(entry, *named, FromSource(), most_lengths=0)
        return _only(search, accepted, candidate)
    except TargetError as error:
        failure = error
    if not search.scan.texts or (isinstance(failure, NotCalibrated) and failure.is_final):
        raise failure
    name = entry.expression.replace(".prototype", "").replace("#", ".")
    outcome = search.among(search.scan.candidates(name))
    if outcome.accepted:
        return _found(search, outcome)
    if isinstance(failure, NotCalibrated):
        if not outcome.refused and (board != SourceBoard() or codes.symbols or failure.length):
            with suppress(TargetError):
                source = FromSource(is_found=True)
                return _only(search, search.on_boards(entry, board, codes, source), candidate)
        if failure.missing_name and (pins := _with_name_set(search, entry, failure.missing_name)):
            needs = f"{entry.expression} needs {failure.missing_name}, which loading did not set"
            raise TargetError(f"{needs}\nTry:\n  {pins}")
    raise max([failure, *(refused.failure for refused in outcome.refused)], key=closeness)


def _in_own_symbols(
    search: Search, board: SourceBoard, codes: PassedCodes
) -> tuple[SourceBoard, PassedCodes]:
    """The classic or the stated board, in the game's symbols. A game may have fewer than six."""
    is_stated = "symbols" in search.config.stated
    count = search.given.profile.symbols[1] if is_stated else CLASSIC_SYMBOLS
    if (count if is_stated else CLASSIC_LENGTH) <= len(codes.symbols) <= count:
        return SourceBoard(), codes
    if search.config.baseline or board.length not in (None, CLASSIC_LENGTH):
        return SourceBoard(), PassedCodes()
    lists = (symbols[:count] for symbols in (codes.symbols, *board.alphabets))
    return SourceBoard(
        alphabets=tuple(each for each in lists if len(each) == count)[:1]
    ), PassedCodes()


def _with_name_set(search: Search, entry: CallEntry, name: str) -> str | None:
    """The flags for a call that first sets a missing name, if a likely value makes it work."""
    with closing(search.adapter(entry)) as adapter:
        parameters, stand_in = adapter.signature().parameters, adapter.language.stand_in
    if len(parameters) != 2:
        return None
    order = secret_first(parameters)
    codes = "guess, secret" if order is False else "secret, guess"
    call = f"{entry.expression}({codes})" if entry.is_name else entry.expression
    source = FromSource(is_found=True, order_known=order is not None)
    profile, stated = search.given.profile, search.config.stated
    length = profile.length[1] if "length" in stated else source.length
    symbols = profile.symbols[1] if {"symbols", "alphabet"} & stated else source.symbols
    for value in filter(None, (length, symbols, stand_in)):
        with suppress(TargetError):
            tried = replace(entry, expression=f"{name} = {value}; {call}")
            return search.call(tried, source).calibrated.pins
    return None


def _found(search: Search, outcome: SearchResult) -> Found:
    calls = [shlex.quote(accepted.call) for _, accepted in outcome.accepted]
    if len(calls) > 1 and search.config.baseline:
        raise UsageError(f"a baseline is for one scorer; give --call one of {', '.join(calls)}")
    is_played = any(each.is_used and each.is_played for each, _ in outcome.accepted)
    scorers, every = [], [accepted.calibrated for _, accepted in outcome.accepted]
    for candidate, accepted in outcome.accepted:
        first, *others = _as_played(search, accepted, candidate, every)
        note = f"Found {candidate.scorer} at {accepted.entry.location}:{candidate.line}."
        unchecked = (*first.setup.unchecked, "the code that calls the scorer")
        setup = replace(first.setup, notes=[note, *first.setup.notes], unchecked=unchecked)
        is_dead = is_played and not candidate.is_used
        scorers += [replace(first, setup=setup, aside="unused" if is_dead else None), *others]
    return Found(sorted(scorers, key=lambda scorer: bool(scorer.aside)))


def _only(search: Search, accepted: Accepted, candidate: Candidate | None) -> Found:
    if candidate:
        return Found(_as_played(search, accepted, candidate, [accepted.calibrated]))
    setup = _with_advice(accepted.setup, [accepted.calibrated])
    return Found([FoundScorer(accepted.call, accepted.adapter, setup)])


def _as_played(
    search: Search, accepted: Accepted, candidate: Candidate, every: Sequence[Calibrated]
) -> list[FoundScorer]:
    """The check of a scorer. If its game bars repeats, another names the fault that this hides."""
    advice, doubt, asides = accepted.calibrated.repeats, "", []
    bar = candidate.codes.bar_to(advice.rule) if advice else "no"
    if advice and advice.is_refusal and bar != "shown":  # It is the bar, unless it meets a draw.
        bar = candidate.codes.secret_bar if candidate.is_played else "hinted"
    if "repeats" in search.config.stated:
        bar = "no"
    notes = []
    if advice and bar == "shown":
        if not (search.config.proof or search.config.baseline or advice.is_refusal):
            asides = [
                FoundScorer(accepted.call, accepted.adapter, accepted.setup, aside="barred codes")
            ]
        profile = msgspec.structs.replace(search.given.profile, repeats=advice.rule)
        config = replace(search.config, stated=search.config.stated | {"repeats"}, profile=profile)
        search = replace(search, config=config, given=replace(search.given, profile=profile))
        accepted, every = search.call(accepted.entry, accepted.source), []
        notes = [f"Its game bars repeats, so it is held to --repeats {advice.rule}."]
    elif advice and bar == "hinted":
        doubt = (
            f"{candidate.place} is wrong only on repeats, which its game seems to bar.\n"
            f"If it does, add --repeats {advice.rule}. If not, add --repeats both."
        )
    if candidate.is_corrected and not accepted.calibrated.is_right and not advice:
        doubt = (
            f"{candidate.place} gives wrong counts, but its game subtracts from them.\n"
            "Play the game to settle it: pegcheck play -- COMMAND"
        )
    setup = _with_advice(accepted.setup, every)
    setup = replace(
        setup,
        notes=[*setup.notes, *notes],
        learnt=setup.learnt | ({"repeats": setup.profile.repeats} if notes else {}),
        scorer=SourceLine(accepted.entry.location, candidate.line),
    )
    scorer = FoundScorer(accepted.call, accepted.adapter, setup, doubt=doubt)
    return [as_in_its_game(scorer, accepted, candidate, search), *asides]


def _with_advice(setup: TargetSetup, scorers: Sequence[Calibrated]) -> TargetSetup:
    """Add a note on the `--repeats` under which all the scorers pass, if there is one."""
    advice = advice_for_all([each.repeats for each in scorers if not each.is_right])
    return replace(setup, notes=[*setup.notes, advice]) if advice else setup
