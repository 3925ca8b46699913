"""A console game: started anew for each game, led through its menu, and given guesses."""

import re
import shlex
import signal
import statistics
import sys
import threading
import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from pegcheck._config.play import SECRET
from pegcheck._core.errors import TargetError
from pegcheck._core.observation import Response, Typed
from pegcheck._notation import words as english
from pegcheck._notation.screen_text import ScreenText, without_numbers
from pegcheck._targets.adapter import START_UP_SECONDS
from pegcheck._targets.console.stops import WaitEnd
from pegcheck._targets.game import GameBroke
from pegcheck._targets.launching.launcher import Launcher
from pegcheck._targets.process.group import ProcessGroup

if TYPE_CHECKING:
    from pegcheck._targets.console.terminal import Terminal

_SHOWN_LINES = 25
_STARTS_ALIKE, _STARTS_TO_SEE_A_CHANGE, _MOST_STARTS = 4, 8, 80
_SHARE_ASLEEP = 0.6  # Of --timeout: 6 s by default, since games pause for up to 5 s.
_FRESH_SECONDS = 0.4  # How long a game may wait for its turn: too short for it to lose patience.

# The terminal that pyte emulates. Some games drop their colours even for an empty NO_COLOR.
_ENVIRONMENT = {"TERM": "linux", "NO_COLOR": None}


class HungAtStart(TargetError):
    """Another spelling of the secret would only cost the same wait again."""


class Console:
    def __init__(
        self,
        words: Sequence[str],
        menu: Sequence[str] = (),
        after: Sequence[str] = (),
        timeout: float = 10.0,
        launcher: Launcher | None = None,
    ) -> None:
        if sys.platform == "win32":
            raise TargetError(
                "a console game is played on a pseudo-terminal, which pegcheck cannot open on"
                " Windows. Run pegcheck and the game in WSL (wsl --install)"
            )
        self.words, self.menu, self.after = tuple(words), tuple(menu), tuple(after)
        self.timeout = timeout
        self.word_length: int | None = None  # That of the guesses, in a game of words.
        self._announced: list[frozenset[int]] = []  # The lengths that each opening spoke of.
        # For a game that refuses a guess in words that pegcheck does not know, or in none.
        self.refuses: Callable[[Response], bool] | None = None
        self.pauses = False  # It has slept in some turn, as to show its tiles one by one.
        self.asks_for_secret = any(SECRET in text for text in menu)
        self.sets_secret = self.asks_for_secret or any(SECRET in word for word in words)
        self._launcher = launcher or Launcher()
        self._groups: list[ProcessGroup] = []  # One for each game that is played at once.
        self._starting = threading.Lock()
        self._ahead: Terminal | None = None  # The next game, which starts while one is played.
        self._last_start = 0.0
        self._prompts: set[str] = set()
        self.menu_answers: list[tuple[str, str]] = []  # Each prompt, and what it got.

    def start(self, secret: Typed | None) -> "ConsoleGame":
        """Where the length of the word changes, the game is started until it has the wanted one."""
        for starts in range(1, _MOST_STARTS):
            game = self._start(secret)
            self._announced.append(english.word_lengths(game.opening.text))
            if starts == _STARTS_TO_SEE_A_CHANGE and len(set(self._announced)) == 1:
                self.word_length = None  # The number may be that of something else.
            if not self.announces_another_length(game.opening.text):
                return game
            game.close()
            if starts >= _STARTS_ALIKE and len(set(self._announced[-_STARTS_ALIKE:])) == 1:
                time.sleep(0.4)  # Many games draw their word from the clock's second.
        usual = statistics.mode(length for lengths in self._announced for length in lengths)
        raise TargetError(
            f"the length of its word changes from game to game, and is hardly ever"
            f" {self.word_length}. Try --length {usual}"
        )

    def announces_another_length(self, opening: str) -> bool:
        lengths = english.word_lengths(opening)
        return bool(lengths and self.word_length and self.word_length not in lengths)

    def _start(self, secret: Typed | None) -> "ConsoleGame":
        code = SECRET if secret is None else as_typed(secret)
        command = [word.replace(SECRET, code) for word in self.words]
        with self._starting:
            terminal = self._next_terminal(command)
        try:
            return ConsoleGame(self, terminal, self._pass_menu(terminal, code))
        except BaseException:
            terminal.close()
            raise

    def redact(self, text: str) -> str:
        return text

    def close(self) -> None:
        if self._ahead:
            self._ahead.close()
        for group in self._groups:
            group.close()

    def _next_terminal(self, command: Sequence[str]) -> "Terminal":
        """Starting is much of a quick game's time, so another core starts the one after it."""
        before, self._last_start = self._last_start, time.time()
        is_quick = self._last_start - before < _FRESH_SECONDS
        # Many games draw their secret from the clock's second.
        if self._ahead and not (is_quick and int(before) == int(self._last_start)):
            self._ahead.close()
            self._ahead = None
        terminal, self._ahead = self._ahead or self._new_terminal(command), None
        if is_quick and not self.sets_secret and self._launcher.has_left_no_trace:
            self._ahead = self._new_terminal(command)
        return terminal

    def _new_terminal(self, command: Sequence[str]) -> "Terminal":
        from pegcheck._targets.console.terminal import Terminal

        if all(group.place.processes for group in self._groups):
            place = self._launcher.new_place()
            self._groups.append(ProcessGroup((), _ENVIRONMENT, self._launcher, place))
        group = next(group for group in self._groups if not group.place.processes)
        group.command = group.place.command(command)
        return Terminal(group, self._prompts)

    def _pass_menu(self, terminal: "Terminal", secret: str) -> ScreenText:
        answers = [line for text in self.menu for line in text.replace(SECRET, secret).split("\n")]
        seconds = self.timeout + START_UP_SECONDS
        asleep = self.timeout * _SHARE_ASLEEP
        stopped, when = terminal.wait(seconds, asleep=asleep), "at its start"
        lines, asked = terminal.page().lines, []
        for answer in answers:
            if stopped is not WaitEnd.WAITING:
                break
            asked.append((without_numbers(terminal.screen.prompt()), answer))
            terminal.type(answer)
            stopped = terminal.wait(seconds, asleep=asleep)
            when = f"after --menu {shlex.quote(answer)}"
            lines += terminal.page().lines
        if stopped is WaitEnd.WAITING:
            self.menu_answers = asked
            return ScreenText(lines)
        advice = {
            WaitEnd.HUNG: "If it is that slow, raise --timeout",
            WaitEnd.ASLEEP: "Check the command. If it is that slow, raise --timeout",
            WaitEnd.FLOODED: "Check the command and --menu",
            WaitEnd.EXITED: "Check the command and --menu. A program that only scores is checked"
            " with `pegcheck run`",
        }
        ending = _ending(terminal, stopped, asleep if stopped is WaitEnd.ASLEEP else seconds)
        problem = f"the game {ending} {when}. {advice[stopped]}"
        error = HungAtStart if stopped in (WaitEnd.HUNG, WaitEnd.ASLEEP) else TargetError
        raise error(with_screen(problem, terminal.screen.visible()))


class ConsoleGame:
    def __init__(self, console: Console, terminal: "Terminal", opening: ScreenText) -> None:
        self.opening = Response(opening, opening.text)
        self._console = console
        self._terminal = terminal
        self._first_prompt, self._opening_shapes = without_numbers(self.prompt), _shapes(opening)
        self._earlier = [opening]
        self._refusals: set[str] = set()
        self._last_outline: list[list[str]] = []
        self._pauses_at_another_prompt = False
        # Whether the last symbol of some code got more of an answer than those before it.
        self.has_waited_for_a_code = False

    @property
    def screen(self) -> str:
        return self._terminal.screen.visible()

    @property
    def prompt(self) -> str:
        return self._terminal.screen.prompt()

    @property
    def _asks_for_a_guess(self) -> bool:
        return without_numbers(self.prompt) == self._first_prompt

    def guess(self, typed: Typed) -> Response:
        terminal, text, asked = self._terminal, as_typed(typed), self.prompt
        *first, last = text.split("\n")
        between: list[ScreenText] = []
        for symbol in first:
            stopped = self._type(symbol, expects_output=False)
            if stopped is not WaitEnd.WAITING:
                return self._response(text, terminal.page(), stopped)
            between.append(terminal.page())
        stopped = self._type(last)
        page = self._without_old_refusals(text, terminal.page())
        if first and stopped is WaitEnd.WAITING and self._wants_a_symbol(asked, page, between):
            return Response(page, last_lines(self.screen), over=True, refused=True, typed=text)
        self.has_waited_for_a_code |= _outline(page) not in map(_outline, between)
        is_refused = stopped is WaitEnd.WAITING and self._is_refused(text, page)
        may_be_left = is_refused or english.says_refusal(page.text)
        if stopped is WaitEnd.WAITING and may_be_left and not english.says_pause(self.prompt):
            stopped = terminal.take_back(last, self._console.timeout)
        for answer in self._answers_after(asked) if stopped is WaitEnd.WAITING else ():
            if stopped is WaitEnd.WAITING:
                stopped = self._type(answer)
                page = ScreenText(page.lines + terminal.page().lines)
        return replace(self._response(text, page, stopped), refused=is_refused)

    def play_again(self) -> "ConsoleGame | None":
        """Take its offer of another round. None if it makes none, or the round begins otherwise.

        Some games swap the roles, and ask for a secret just as they ask for a guess.
        """
        asked = [self._first_prompt, *(prompt for prompt, _ in self._console.menu_answers)]
        if len(set(asked)) < len(asked) or self._console.asks_for_secret:
            return None  # Its prompts do not tell what it asks.
        answer, answers = english.answer_to_new_game(self.prompt), dict(self._console.menu_answers)
        while answer is not None and self._type(answer) is WaitEnd.WAITING:
            page = self._terminal.page()
            is_alike = all(map(english.only_starts_again, _shapes(page) - self._opening_shapes))
            if not is_alike or self._console.announces_another_length(page.text):
                return None
            if self._asks_for_a_guess:
                return ConsoleGame(self._console, self._terminal, page)
            answer = answers.pop(without_numbers(self.prompt), None)
        return None

    def close(self) -> None:
        self._terminal.close()

    def _type(self, line: str, expects_output: bool = True) -> WaitEnd:
        self._terminal.type(line)
        stopped = self._terminal.wait(self._console.timeout, expects_output)
        self._console.pauses |= self._terminal.has_slept
        return stopped

    def _without_old_refusals(self, typed: str, page: ScreenText) -> ScreenText:
        """On a screen that is drawn over, one that quotes an earlier guess may still stand."""
        quoting = {line.text for line in page.lines if typed.lower() in line.text.lower()}
        self._refusals.update(filter(english.says_refusal, quoting))
        old = self._refusals - quoting if self._terminal.screen.is_redrawn else ()
        return ScreenText(tuple(line for line in page.lines if line.text not in old))

    def _is_refused(self, typed: str, page: ScreenText) -> bool:
        refuses = self._console.refuses
        return bool(refuses and refuses(Response(page.after(self._earlier), "", typed=typed)))

    def _wants_a_symbol(self, asked: str, page: ScreenText, between: Sequence[ScreenText]) -> bool:
        """Whether the game met the last symbol as it met the others, having refused one of them."""
        return _shapes(page) <= set().union(*map(_shapes, between)) and self.prompt != asked

    def _answers_after(self, asked: str) -> Sequence[str]:
        """What to type before the next guess. A game that refuses one asks again, with no pause."""
        asks_again = self.prompt == asked
        self._pauses_at_another_prompt |= not asks_again
        if self._console.after:
            return () if asks_again and self._pauses_at_another_prompt else self._console.after
        answer = None if asks_again else english.answer_to_offer(self.prompt)
        return [answer] if answer else []

    def _response(self, typed: str, page: ScreenText, stopped: WaitEnd) -> Response:
        page = page.after(self._earlier)
        # Refusals in a row are alike, and must not push the last board out.
        outline = [
            [word for word in line if word.lower() != typed.lower()] for line in _outline(page)
        ]
        earlier = self._earlier[1:] if outline == self._last_outline else self._earlier
        self._earlier, self._last_outline = [page, *earlier[:2]], outline
        over = stopped is not WaitEnd.WAITING
        asks_again = not over and self._asks_for_a_guess
        response = Response(page, page.excerpt, over=over, asks_again=asks_again, typed=typed)
        if over and (stopped is not WaitEnd.EXITED or _has_crashed(self._terminal.status, page)):
            detail = f"it {_ending(self._terminal, stopped, self._console.timeout)}"
            screen = last_lines(self.screen)
            self.close()
            raise GameBroke(
                "timeout" if stopped is WaitEnd.HUNG else "crash", detail, screen, response
            )
        return response


def as_typed(code: Typed) -> str:
    """A list is typed as people write one: `red, blue, blue, green`."""
    return ", ".join(map(str, code)) if isinstance(code, list) else str(code)


def last_lines(screen: str) -> str:
    lines = re.sub(r"\n{3,}", "\n\n", screen).strip("\n").split("\n")
    return "\n".join(lines[-_SHOWN_LINES:])


def with_screen(problem: str, screen: str) -> str:
    if not screen.strip():
        return f"{problem}\nIts screen is empty."
    shown = (f"  | {line}".rstrip() for line in last_lines(screen).split("\n"))
    return "\n".join([problem, "Its last screen:", *shown])


def _shapes(page: ScreenText) -> set[str]:
    return {without_numbers(line.text) for line in page.lines if line.text}


def _outline(page: ScreenText) -> list[list[str]]:
    return [english.WORD.findall(line.text) for line in page.lines]


def _has_crashed(status: int | None, page: ScreenText) -> bool:
    """A status alone is no crash: many games end with any status when they are lost."""
    if not status:
        return False
    return status < 0 or not page.text.strip() or english.before_traceback(page.text) != page.text


def _ending(terminal: "Terminal", stopped: WaitEnd, seconds: float) -> str:
    status = terminal.status or 0
    if stopped is WaitEnd.EXITED and status < 0:
        return f"was killed by signal {-status} ({signal.strsignal(-status)})"
    return stopped.value.format(status=status, seconds=seconds)
