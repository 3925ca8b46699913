"""One process on a pseudo-terminal: types a line, and reads until the process wants the next."""

import os
import re
import select
import termios
from contextlib import ExitStack, suppress
from math import inf

from pegcheck._core.stopwatch import Stopwatch
from pegcheck._notation.colors import Style
from pegcheck._notation.screen_text import Line, ScreenText, without_numbers
from pegcheck._targets.console.activity import Activity, Idleness, Observer
from pegcheck._targets.console.screen import COLUMNS, ROWS, Screen
from pegcheck._targets.console.stops import MAX_OUTPUT, WaitEnd
from pegcheck._targets.process.group import ProcessGroup

# Where the system cannot say for sure that a game waits, this much silence must, in seconds. It is
# paid once for each prompt, which is known from then on.
_SHORT_SILENCE = 0.1
_SILENCE = 0.5
_LONG_SILENCE = 5.5  # Games pause for up to 5 s.
_SHORTEST_PAUSE = 0.25

# How long to wait for output before asking what the game does, in seconds.
_FIRST_LOOK, _SLOWEST_LOOK = 0.0002, 0.02
_FLOOD_SHOWN = 8192  # Bytes.
_LOCAL_MODES = 3  # Their index in a terminal's attributes.
_BACKSPACE = "\x7f"

_ASKS = re.compile(r"[:?>\])$#=›»❯→：？]$")  # noqa: RUF001


class Terminal:
    def __init__(self, group: ProcessGroup, prompts: set[str]) -> None:
        """`prompts` holds those that the game has waited at, and is shared between its runs."""
        self._prompts = prompts
        self._ours, self._theirs = os.openpty()
        with ExitStack() as stack:
            stack.callback(os.close, self._theirs)
            stack.callback(os.close, self._ours)
            termios.tcsetwinsize(self._theirs, (ROWS, COLUMNS))
            path = os.ttyname(self._theirs)
            self._process = group.start(path)
            stack.callback(group.stop, self._process)
            self.close = stack.pop_all().close
        os.set_blocking(self._ours, False)
        self._observer = Observer(self._process.pid, path)
        self.screen = Screen(self._write)
        self._typed_line, self._typed_at, self._typed_style = "", 0, Style()
        self.has_slept = False

    @property
    def status(self) -> int | None:
        return self._process.poll()

    def type(self, text: str) -> None:
        self.screen.begin_page()
        prompt, self._typed_style = self.screen.cursor_line(), self.screen.style
        self._typed_line, self._typed_at = prompt + text, len(prompt)
        self._press(text)
        self._write(b"\r")

    def take_back(self, text: str, seconds: float) -> WaitEnd:
        """Erase a refused line that is left to be mended, at the cursor or on a board."""
        line = self.screen.cursor_line().rstrip().lower()  # A prompt may show it in capitals.
        is_left = self.screen.is_redrawn or line.endswith(text.lower())
        if not (is_left and self._reads_keys):
            return WaitEnd.WAITING
        self._press(_BACKSPACE * len(text))
        return self.wait(seconds, expects_output=False)

    def page(self) -> ScreenText:
        """What was drawn since the last line was typed, without the prompt and that line's echo."""
        lines = self.screen.page()
        if not lines or self._marks_the_echo(lines):
            return ScreenText(tuple(lines))
        if self._typed_line.startswith(lines[0].text):
            del lines[0]
        elif lines[0].text.startswith(self._typed_line):
            cut = len(self._typed_line)
            lines[0] = Line(lines[0].text[cut:], lines[0].colours[cut:])
        return ScreenText(tuple(lines))

    def wait(self, seconds: float, expects_output: bool = True, asleep: float = inf) -> WaitEnd:
        """Read until the game waits for a line, ends, floods, or has taken `seconds`.

        It may go only `asleep` seconds without printing or working.
        """
        idleness = Idleness(self._process.pid)
        now, last_output, last_work = Stopwatch().seconds, 0.0, 0.0
        size, interval, before, unshown = 0, _FIRST_LOOK, None, b""
        while now() < seconds:
            exited = self.status is not None
            if output := self._read(0 if exited else interval):
                size, unshown = size + len(output), unshown + output
                if size > MAX_OUTPUT:
                    self.screen.feed(unshown[-_FLOOD_SHOWN:])
                    return WaitEnd.FLOODED
                last_output, interval, before = now(), _FIRST_LOOK, None
                continue
            doing = None if exited else self._activity()
            # Drawing is slow, so it waits until the output has paused and is known to be no flood.
            if unshown and (doing is not Activity.BUSY or interval == _SLOWEST_LOOK):
                self.screen.feed(unshown)
                unshown, interval = b"", 0
                continue
            if doing is None:
                return WaitEnd.EXITED
            if doing is Activity.BUSY:
                last_work = now()
                idle = idleness.seconds(now())
                self.has_slept |= idle >= _SHORTEST_PAUSE
                if min(idle, now() - last_output) >= asleep:
                    return WaitEnd.ASLEEP
            # Threads are looked at one by one, so it takes two looks to be sure of them all.
            elif doing is before or doing is Activity.READING:
                silence = min(self._silence_needed(doing, expects_output), seconds * 0.8)
                is_silent = now() - max(last_output, last_work) >= silence
                if is_silent and not _has_input(self._ours, 0):
                    self._prompts.add(without_numbers(self.screen.prompt()))
                    return WaitEnd.WAITING
            if doing is before:
                interval = min(max(interval * 1.5, _FIRST_LOOK), _SLOWEST_LOOK)
            before = doing
        self.screen.feed(unshown[-_FLOOD_SHOWN:])
        return WaitEnd.HUNG

    @property
    def _reads_keys(self) -> bool:
        return not termios.tcgetattr(self._ours)[_LOCAL_MODES] & termios.ICANON

    def _press(self, text: str) -> None:
        """A game that reads keys may drop those that come while it draws, or take two for one."""
        reads_keys, now = self._reads_keys, Stopwatch().seconds
        for keys in text if reads_keys else [text]:
            self._write(keys.encode(errors="surrogateescape"))
            while reads_keys and self.status is None and now() < _LONG_SILENCE:
                if self._activity() is not Activity.BUSY:
                    break
                self.screen.feed(self._read(_FIRST_LOOK))

    def _marks_the_echo(self, lines: list[Line]) -> bool:
        """Whether the reply is the typed line in other colours. Some prompts only highlight it."""
        styles = set(lines[0].colours[self._typed_at : len(self._typed_line)])
        is_alone = {line.text for line in lines[1:]} <= {"", self.screen.cursor_line().rstrip()}
        return len(styles) > 1 or (is_alone and not styles <= {self._typed_style, Style()})

    def _activity(self) -> Activity:
        if _has_input(self._theirs, 0):  # It has not read the last line yet.
            return Activity.BUSY
        return self._observer.activity()

    def _silence_needed(self, doing: Activity, expects_output: bool) -> float:
        if doing is Activity.READING:
            return 0
        if not any(line.text for line in self.page().lines):
            if doing is Activity.LISTENING:
                return _SILENCE if expects_output else 0
            return _LONG_SILENCE if expects_output else _SHORT_SILENCE
        prompt = self.screen.prompt()
        if without_numbers(prompt) in self._prompts:
            return 0
        if doing is Activity.LISTENING:
            return _SHORT_SILENCE
        is_left_to_mend = prompt.lower() == self._typed_line.strip().lower()
        return _SILENCE if is_left_to_mend or _ASKS.search(prompt) else _LONG_SILENCE

    def _read(self, seconds: float) -> bytes:
        with suppress(OSError):
            if _has_input(self._ours, seconds):
                return os.read(self._ours, 16384)
        return b""

    def _write(self, data: bytes) -> None:
        with suppress(OSError):  # A game that has ended, or reads nothing, shows it in `wait`.
            os.write(self._ours, data)


def _has_input(descriptor: int, seconds: float) -> bool:
    return bool(select.select([descriptor], [], [], seconds)[0])
