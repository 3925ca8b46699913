"""Starts a console game anew for each game, and leads it through its menu."""

import shlex
import statistics
import sys
import threading
import time
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from pegcheck._config.play import SECRET
from pegcheck._core.errors import TargetError
from pegcheck._core.observation import Response, Typed
from pegcheck._notation import words as english
from pegcheck._notation.screen_text import ScreenText, without_numbers
from pegcheck._targets.adapter import START_UP_SECONDS
from pegcheck._targets.console.game import ConsoleGame, as_typed, ending, with_screen
from pegcheck._targets.console.stops import WaitEnd
from pegcheck._targets.launching.launcher import Launcher
from pegcheck._targets.process.group import ProcessGroup

if TYPE_CHECKING:
    from pegcheck._targets.console.terminal import Terminal

_STARTS_ALIKE, _STARTS_TO_SEE_A_CHANGE, _MOST_STARTS = 4, 8, 80
_SHARE_ASLEEP = 0.6  # Of --timeout: 6 s by default, since games pause for up to 5 s.

# The terminal that pyte emulates. Some games drop their colours even for an empty NO_COLOR.
# With only 16 colours, Wordle's own green and yellow may both turn grey.
_ENVIRONMENT = {"TERM": "linux", "COLORTERM": "truecolor", "NO_COLOR": None}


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
        self.pauses = False  # It has slept, as to show its rules or its tiles one by one.
        self.asks_for_secret = any(SECRET in text for text in menu)
        self.sets_secret = self.asks_for_secret or any(SECRET in word for word in words)
        self._launcher = launcher or Launcher()
        self._groups: list[ProcessGroup] = []  # One for each game that is played at once.
        self._starting = threading.Lock()
        self._prompts: set[str] = set()
        self.menu_answers: list[tuple[str, str]] = []  # Each prompt, and what it got.

    def start(self, secret: Typed | None) -> ConsoleGame:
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

    def _start(self, secret: Typed | None) -> ConsoleGame:
        code = SECRET if secret is None else as_typed(secret)
        command = [word.replace(SECRET, code) for word in self.words]
        with self._starting:
            terminal = self._new_terminal(command)
        try:
            return ConsoleGame(self, terminal, self._pass_menu(terminal, code))
        except BaseException:
            terminal.close()
            raise

    def redact(self, text: str) -> str:
        return text

    def close(self) -> None:
        for group in self._groups:
            group.close()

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
        how = ending(terminal, stopped, asleep if stopped is WaitEnd.ASLEEP else seconds)
        problem = f"the game {how} {when}. {advice[stopped]}"
        error = HungAtStart if stopped in (WaitEnd.HUNG, WaitEnd.ASLEEP) else TargetError
        raise error(with_screen(problem, terminal.screen.visible()))
