"""Learns how a game wants a code typed, by trying each way in a game of its own.

Many games score whatever they are given, so it is not enough that a guess is not refused. The
trial guesses come in pairs with the same symbols, which earn the same number of pegs in all.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from enum import IntEnum

from pegcheck._calibration.text.tokens import echo_pattern, page_of, shape
from pegcheck._calibration.words import says_pause, says_refusal, says_win
from pegcheck._core.errors import TargetError
from pegcheck._core.transcript import Board, Code, Reply
from pegcheck._games.base import GameBroke, GameLost, GameTarget, Reader, Response
from pegcheck._games.console.game import Console, ConsoleGame, with_screen
from pegcheck._mapping.alphabet import Alphabet, CodeForm, Names, fits_string, parse_code_form

CONSOLE_FORMS: tuple[CodeForm, ...] = ("string", "spaces", "lines", "commas")
_PAIRS = 3

# From the turns of each game and what each showed first, to the ways of reading them.
ListReaders = Callable[
    [Sequence[Sequence[tuple[Code, Response]]], Sequence[Response]], list[Reader]
]


@dataclass(frozen=True)
class Learnt:
    guess: Alphabet
    secret: Alphabet
    after: tuple[str, ...] = ()  # Lines that get a game past a pause after each reply.


class _Result(IntEnum):
    """How far a way of typing got, from worst to best."""

    NO_START = 0
    BROKE = 1
    IGNORED = 2  # Nothing was shown that was not there before.
    REFUSED = 3
    TAKEN = 4  # Something was shown, but no reply could be read in it.
    READ = 5
    SCORED = 6  # The replies add up.


@dataclass
class _Trial:
    guess: Alphabet
    secret: Alphabet
    result: _Result = _Result.NO_START
    opening: Response = field(default=Response("", ""))
    turns: list[tuple[Code, Response]] = field(default_factory=list)
    screen: str = ""
    problem: str = ""  # Why the game did not start, or how it broke.
    pauses: bool = False
    swallows_first: bool = False


@dataclass(frozen=True)
class _Setting:
    target: GameTarget
    board: Board
    names: Names
    words: Sequence[Code] | None
    list_readers: ListReaders
    forms: Sequence[CodeForm]
    secret_forms: Sequence[CodeForm]

    @property
    def secret(self) -> Code:
        if self.words:
            return self.words[-1]
        return tuple((place + 1) % self.board.symbols for place in range(self.board.length))

    def readers(self, trial: _Trial) -> list[Reader]:
        return self.list_readers([trial.turns], [trial.opening])


def learn_spelling(
    target: GameTarget,
    board: Board,
    names: Names,
    code_as: str | None,
    words: Sequence[Code] | None,
    *,
    list_readers: ListReaders,
    forms: Sequence[CodeForm] = CONSOLE_FORMS,
    secret_forms: Sequence[CodeForm] | None = None,
) -> Learnt:
    """How to write a guess and a secret. Raises `TargetError` if the game takes no guess at all."""
    forms, secret_forms = (
        [form for form in given if form != "string" or fits_string(names)]
        for given in (forms, secret_forms or ())
    )
    setting = _Setting(target, board, names, words, list_readers, forms, secret_forms)
    trials: list[_Trial] = []
    after: tuple[str, ...] = ()
    for form in [parse_code_form(code_as)] if code_as else forms:
        trial = _try_form(setting, form)
        if trial.pauses and isinstance(target, Console):
            target.after = after = ("",)
            trial = _try_form(setting, form)
        trials.append(trial)
        if trial.result is _Result.SCORED:
            break
    best = max(trials, key=lambda trial: (trial.result, _variety(trial)))
    if best.result < _Result.TAKEN or best.swallows_first:
        raise TargetError(target.redact(_cannot_play(setting, best, trials)))
    return Learnt(best.guess, _secret_spelling(setting, best), after)


def _try_form(setting: _Setting, form: CodeForm) -> _Trial:
    """A trial with the first spelling of the secret that lets the game start."""
    trials = []
    for secret in _secret_spellings(setting, form):
        trials.append(_play(setting, _Trial(Alphabet(setting.names, form), secret)))
        if trials[-1].result is not _Result.NO_START:
            return trials[-1]
    if not setting.target.sets_secret:
        raise TargetError(trials[0].problem)
    return trials[0]


def _secret_spellings(setting: _Setting, form: CodeForm) -> list[Alphabet]:
    """A secret is most often written as a guess is, but a word of a command is one line."""
    target, order = setting.target, [form, *setting.forms]
    if not target.sets_secret:
        order = [form]
    elif setting.secret_forms:
        order = list(setting.secret_forms)
    elif isinstance(target, Console) and not target.asks_for_secret:
        order = sorted((other for other in order if other != "lines"), key="string".__ne__)
    return [Alphabet(setting.names, other) for other in dict.fromkeys(order)]


def _play(setting: _Setting, trial: _Trial) -> _Trial:
    target = setting.target
    try:
        game = target.start(
            trial.secret.spell(list(setting.secret)) if target.sets_secret else None
        )
    except TargetError as error:
        trial.problem = str(error)
        return trial
    trial.opening = game.opening
    with closing(game):
        for code in _guesses(setting):
            try:
                response = game.guess(trial.guess.spell(list(code)))
            except GameLost:
                break
            except GameBroke as broke:
                trial.problem, trial.screen = broke.detail, broke.screen
                trial.turns += [(code, broke.response)] if broke.response and trial.turns else []
                break
            trial.turns.append((code, response))
            trial.screen = game.screen if isinstance(game, ConsoleGame) else response.text
            if isinstance(game, ConsoleGame) and isinstance(target, Console) and not target.after:
                trial.pauses = not response.over and says_pause(game.prompt)
                trial.pauses &= game.prompt not in game.opening.text.splitlines()[-1:]
            if response.over or trial.pauses:
                break
    trial.result = _result(setting, trial)
    return trial


def _guesses(setting: _Setting) -> Iterator[Code]:
    """Guesses with no repeats and no leading zero, which some games refuse."""
    if setting.words:
        yield from setting.words[: max(1, min(2 * _PAIRS, len(setting.words) - 1))]
        return
    length, symbols = setting.board.length, setting.board.symbols
    step = max(1, min(length, -(-symbols // _PAIRS)))
    for pair in range(_PAIRS):
        code = tuple((pair * step + place) % symbols for place in range(length))
        turned = [code[shift:] + code[:shift] for shift in range(length)]
        allowed = [
            code for code in turned if str(setting.names[code[0]]) != "0" and code != setting.secret
        ]
        yield from (allowed or turned)[:2]


def _result(setting: _Setting, trial: _Trial) -> _Result:
    if not trial.turns:
        return _Result.BROKE
    best = _Result.NO_START
    for reader in setting.readers(trial):
        read = [reader.read(response) for _, response in trial.turns]
        if (
            len(read) > 1
            and not (read[0] and read[0][1])
            and _has_pegs(read[1])
            and not setting.words
        ):
            read[0] = None  # It has the symbols of the second guess, so it was not scored.
        replies = {
            code: found[0] for (code, _), found in zip(trial.turns, read, strict=True) if found
        }
        if sum(map(_has_pegs, read)) < 2 or len(replies) < len(read) / 2:
            continue
        if not reader.named and len(set(replies.values())) < 2:
            continue  # It has found some fixed text.
        if _add_up(replies, setting.board.length) and len(replies) >= len(read) - 2:
            best, trial.swallows_first = _Result.SCORED, _swallows_first(trial, read)
            if not trial.swallows_first:
                break
        best = max(best, _Result.READ)
    return best or _unread_result(trial)


def _has_pegs(found: tuple[Reply, str] | None) -> bool:
    return bool(found and found[0].black + found[0].white)


def _add_up(replies: dict[Code, Reply], length: int) -> bool:
    totals: dict[frozenset[int], set[int]] = {}
    for code, reply in replies.items():
        totals.setdefault(frozenset(code), set()).add(reply.black + reply.white)
    return all(len(found) == 1 and max(found) <= length for found in totals.values())


def _swallows_first(trial: _Trial, read: Sequence[tuple[Reply, str] | None]) -> bool:
    """Whether only the first guess got no reply, as when a menu takes it for a player's name."""
    first = trial.turns[0][1]
    return not read[0] and all(read[1:-1]) and not first.refused and not says_refusal(first.text)


def _unread_result(trial: _Trial) -> _Result:
    known = set(_lines(trial.opening, ""))
    first = trial.turns[0][1]
    if trial.guess.form == "lines" and first.refused:
        return _Result.IGNORED  # It met all the symbols alike, so it does not ask for each.
    if all(_is_refusal(response, trial.opening) for _, response in trial.turns[-3:]):
        return _Result.REFUSED
    if trial.problem:
        return _Result.BROKE
    if first.over and not says_win(first.text):
        return _Result.REFUSED
    shown = {line for _, response in trial.turns for line in _lines(response, response.typed)}
    return _Result.IGNORED if shown <= known else _Result.TAKEN


def _is_refusal(response: Response, opening: Response) -> bool:
    """A prompt may state the rules too, so only lines that were not there at the start count."""
    known = {shape(line, "") for line in opening.text.split("\n")}
    lines = page_of(response).text.split("\n")
    news = [line for line in lines if shape(line, response.typed) not in known]
    return response.refused or says_refusal("\n".join(news))


def _variety(trial: _Trial) -> int:
    """How many different responses a form got, where that is all there is to go by."""
    pages = {tuple(_lines(response, response.typed)) for _, response in trial.turns}
    return len(pages) if trial.result is _Result.TAKEN else 0


def _lines(response: Response, typed: str) -> list[str]:
    """The lines of a response, with their colours and without the guess."""
    page = page_of(response)
    lines = page.coloured(0, len(page.text)).split("\n")
    return [text for line in lines if (text := re.sub(echo_pattern(typed), "", line).strip())]


def _secret_spelling(setting: _Setting, trial: _Trial) -> Alphabet:
    """The spelling under which guessing the secret wins. The play itself catches a wrong one."""
    spellings = _secret_spellings(setting, trial.guess.form)
    if len(spellings) == 1 or trial.guess.form == trial.secret.form == "string":
        return trial.secret
    readers, secret = setting.readers(trial), list(setting.secret)
    for spelling in spellings:
        try:
            with closing(setting.target.start(spelling.spell(secret))) as game:
                response = game.guess(trial.guess.spell(secret))
        except (TargetError, GameBroke, GameLost):
            continue
        read = filter(None, (reader.read(response) for reader in readers[:1]))
        if says_win(response.text) or any(reply.black == len(secret) for reply, _ in read):
            return spelling
    return trial.secret


def _cannot_play(setting: _Setting, best: _Trial, trials: Sequence[_Trial]) -> str:
    if best.result is _Result.NO_START:
        return best.problem
    first = list(next(_guesses(setting)))
    typed = ", ".join(repr(trial.guess.spell(first)) for trial in trials)
    board = f"the board is not {setting.board.length} pegs of {best.guess.text}"
    advice = f"If {board}, give --length and --alphabet."
    if isinstance(setting.target, Console):
        advice = f"If it asks something first, give each answer with --menu. {advice}"
    if best.swallows_first:
        problem = (
            "the game answered every guess but the first, so it asks something before the game"
            " begins. Give the answer with --menu"
        )
        return with_screen(problem, best.opening.text)
    if best.result is _Result.BROKE:
        problem = f"no guess was answered (tried {typed}): {best.problem}. {advice}"
    elif best.result is _Result.REFUSED:
        problem = (
            f"every guess was refused (tried {typed}). {advice} If it takes only certain codes,"
            " list them with --words."
        )
    else:
        problem = f"no guess got a reply (tried {typed}), so this may be no game. {advice}"
    return with_screen(problem, best.screen)
