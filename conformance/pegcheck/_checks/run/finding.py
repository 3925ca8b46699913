"""From `--call` to the scorers to check, and from their runs to one."""

import re
import shlex
from collections.abc import Sequence
from contextlib import ExitStack, closing, suppress
from dataclasses import dataclass, replace
from pathlib import Path

import msgspec.structs

from pegcheck._checks.run.calibration.calibrate import Calibrated, NotCalibrated, calibrate
from pegcheck._checks.run.calibration.context import FromSource
from pegcheck._checks.run.calibration.repeats import advice_for_all
from pegcheck._checks.run.scorer_search import Accepted, Outcome, Refused, Search, closeness
from pegcheck._checks.run.second_guess import with_second_guess
from pegcheck._config.config import Config
from pegcheck._config.target_setup import TargetSetup
from pegcheck._config.targets import Call
from pegcheck._core.errors import TargetError, UsageError
from pegcheck._core.ledger import Ledger
from pegcheck._core.run import Run
from pegcheck._core.verdict import decide
from pegcheck._languages.analysis.candidate import Board
from pegcheck._languages.calling import (
    Entry,
    adapter_for,
    board_of,
    find_candidates,
    first_syntax_error,
    parse_call,
)
from pegcheck._notation.words import secret_first
from pegcheck._targets.adapter import Adapter, Settings

_WORST_FIRST = ("fail", "error", "pass")
_MOST_LISTED = 5
_OTHER_WAYS = (
    "Name the function, or give an expression over secret and guess: --call 'FILE:EXPRESSION'\n"
    "If the scoring is a part of the game's loop, play the game: pegcheck play -- COMMAND"
)


@dataclass(frozen=True)
class Scorer:
    call: str  # As `--call` takes it.
    adapter: Adapter
    setup: TargetSetup


@dataclass(frozen=True)
class Found:
    scorers: Sequence[Scorer]  # At least one.
    problems: Sequence[str] = ()  # Why each other scorer of the project cannot be judged.


def find_scorers(
    target: Call, config: Config, given: TargetSetup, settings: Settings, stack: ExitStack
) -> Found:
    """`stack` will close the adapters."""
    if not isinstance(target.function, str):
        adapter = adapter_for(target.function, config.interpreter, settings)
        calibrated = calibrate(stack.enter_context(closing(adapter)), given, config)
        return Found([Scorer("", adapter, _with_repeats(calibrated.setup, [calibrated]))])
    location, expression = parse_call(target.function)
    search = Search(config, given, settings, stack)
    if not location:
        raise UsageError(f"--call takes a folder, a file or FILE:FUNCTION, not {target.function!r}")
    if expression and not _is_folder(settings.folder / location):
        return _named(search, Entry(location, expression))
    return _unnamed(search, location, expression or None)


def one_run(found: Found, runs: Sequence[Run]) -> Run:
    """The worst of the scorers' runs, so that a right scorer cannot hide a wrong one."""
    worst = min(runs, key=lambda run: _WORST_FIRST.index(run.verdict))
    notes = [
        f"Also checked: {scorer.call}, which {_outcome(run)}."
        for scorer, run in zip(found.scorers, runs, strict=False)
        if run is not worst
    ]
    if found.problems and worst.verdict == "pass":
        worst = decide(worst, worst.ledger + Ledger(gaps=list(found.problems)))
    else:
        notes += [problem.partition("\n")[0] for problem in found.problems]
    interrupted = any(run.interrupted for run in runs)
    return msgspec.structs.replace(worst, notes=(*worst.notes, *notes), interrupted=interrupted)


def _outcome(run: Run) -> str:
    if run.verdict != "fail":
        return "conforms" if run.verdict == "pass" else "could not be checked"
    names = (name for finding in run.findings for name in finding.faults or [finding.kind])
    return f"does not conform ({', '.join(dict.fromkeys(names))})"


def _is_folder(path: Path) -> bool:
    with suppress(OSError, ValueError):
        return path.is_dir()
    return False


def _named(search: Search, entry: Entry) -> Found:
    """Call it as it is named. If that fails, let the source say how, and on which board."""
    try:
        return _only(search, search.call(entry, FromSource()))
    except TargetError as error:
        failure = error
    path = search.settings.folder / entry.location
    is_final = isinstance(failure, NotCalibrated) and failure.is_final
    if is_final or not search.config.contract.has_pegs or not path.is_file():
        raise failure
    name = entry.expression.replace(".prototype", "").replace("#", ".")
    is_name = re.fullmatch(r"[\w.$:?!]+", name)
    outcome = search.among(find_candidates(path, name) if is_name else [])
    if outcome.accepted:
        return _found(search, outcome)
    if isinstance(failure, NotCalibrated):
        board = board_of(path)
        if not outcome.refused and (board != Board() or failure.length):
            with suppress(TargetError):
                source = FromSource(is_found=True)
                return _only(search, search.on_boards(entry, board, source))
        if failure.missing_name and (pins := _with_name_set(search, entry, failure.missing_name)):
            needs = f"{entry.expression} needs {failure.missing_name}, which loading did not set"
            raise TargetError(f"{needs}\nTry:\n  {pins}")
    raise max([failure, *(refused.failure for refused in outcome.refused)], key=closeness)


def _with_name_set(search: Search, entry: Entry, name: str) -> str | None:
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


def _unnamed(search: Search, location: str, name: str | None) -> Found:
    path, contract = search.settings.folder / location, search.config.contract
    if not contract.has_pegs:
        raise UsageError(f"for {contract.name}, --call takes FILE:FUNCTION, such as game.py:answer")
    if not _is_folder(path):
        search.adapter(Entry(location, "none")).close()  # It says why if the file cannot be called.
    outcome = search.among(find_candidates(path, name))
    if outcome.accepted:
        return _found(search, outcome)
    likely = [each for each in outcome.refused if each.is_scorer or each.candidate.plainly_scorer]
    if not any(closeness(each.failure) for each in outcome.refused):  # Nothing could be loaded.
        likely = outcome.refused
    likely = likely or [each for each in outcome.refused if each.lacks_a_package]
    if likely:
        raise TargetError(_problem(max(likely, key=lambda refused: closeness(refused.failure))))
    tried = [f"  {shlex.quote(each.call)}: {_reason(each)}" for each in outcome.refused]
    where = "this folder" if Path(location) == Path() else location
    lines = ["It tried:", *tried[:_MOST_LISTED]] if tried else []
    first = ": ".join(filter(None, [f"found no scorer in {where}", _why_none(path, outcome)]))
    raise TargetError("\n".join([first, *lines, _OTHER_WAYS]))


def _why_none(path: Path, outcome: Outcome) -> str:
    """What a row of many targets can say of a folder that has no scorer."""
    if outcome.refused and closeness(outcome.refused[0].failure) == 1:
        return f"{outcome.refused[0].candidate.scorer} was tried, but {_reason(outcome.refused[0])}"
    error = first_syntax_error(path)
    return f"{error[0].name} seems to have a syntax error at line {error[1]}" if error else ""


def _found(search: Search, outcome: Outcome) -> Found:
    calls = [shlex.quote(accepted.call) for _, accepted in outcome.accepted]
    if len(calls) > 1 and search.config.baseline:
        raise UsageError(f"a baseline is for one scorer; give --call one of {', '.join(calls)}")
    unsure = [
        r.candidate for r in outcome.refused if r.candidate.plainly_scorer and not r.is_scorer
    ]
    names = [f"{each.scorer} in {each.file.name}" for each in (*unsure, *outcome.out_of_time)]
    unchecked = [f"whether {name} is a scorer too" for name in names[:_MOST_LISTED]]
    unchecked.append("the code that calls the scorer")
    scorers, every = [], [accepted.calibrated for _, accepted in outcome.accepted]
    for candidate, accepted in outcome.accepted:
        setup = _with_repeats(with_second_guess(accepted, search.config), every)
        note = f"Found {candidate.scorer} at {accepted.entry.location}:{candidate.line}."
        setup = replace(setup, notes=[note, *setup.notes], unchecked=(*setup.unchecked, *unchecked))
        scorers.append(Scorer(accepted.call, accepted.adapter, setup))
    return Found(scorers, [_problem(each) for each in outcome.refused if each.is_scorer])


def _only(search: Search, accepted: Accepted) -> Found:
    setup = _with_repeats(with_second_guess(accepted, search.config), [accepted.calibrated])
    return Found([Scorer(accepted.call, accepted.adapter, setup)])


def _with_repeats(setup: TargetSetup, scorers: Sequence[Calibrated]) -> TargetSetup:
    """Add a note on the `--repeats` under which all the scorers pass, if there is one."""
    advice = advice_for_all([each.repeats for each in scorers if not each.is_right])
    return replace(setup, notes=[*setup.notes, advice]) if advice else setup


def _problem(refused: Refused) -> str:
    if not isinstance(refused.failure, NotCalibrated):  # It names the file that did not load.
        return str(refused.failure)
    where = f"{refused.candidate.scorer} in {refused.candidate.file.name}"
    return f"{where} looks like a scorer, but cannot be judged: {refused.failure}"


def _reason(refused: Refused) -> str:
    if not isinstance(refused.failure, NotCalibrated):
        return str(refused.failure).partition("\n")[0]
    if refused.failure.answers:
        return "its results are no pegs"
    return refused.failure.outcome or "it gave no results"
