"""The one way in which a target's processes start: bridges, compilers, builds and games."""

import os
import shlex
import shutil
import subprocess
import tempfile
import threading
import weakref
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import count
from pathlib import Path

from pegcheck._config.launch import LaunchConfig
from pegcheck._core.errors import TargetError
from pegcheck._targets.launching import confinement, environment, spawning
from pegcheck._targets.launching.cleaner import Cleaner
from pegcheck._targets.launching.confinement import Limits
from pegcheck._targets.launching.denials import Denials
from pegcheck._targets.launching.folder_copy import SCRATCH_PREFIX, is_within
from pegcheck._targets.launching.places import COPYING, Scratch, Workplace
from pegcheck._targets.launching.spawning import Process

Variables = Mapping[str, str | None]  # None unsets one.

_IN_PLACE = LaunchConfig()


class Launcher:
    """One for each target. It makes nothing until it is used, and `close` removes it all."""

    def __init__(self, folder: Path = Path(), config: LaunchConfig = _IN_PLACE) -> None:
        self.folder = folder  # Where to read the target's files: after a build, in the built copy.
        self.config = config
        self.denials = Denials()
        self.scratches: list[Scratch] = []
        name = SCRATCH_PREFIX + os.urandom(6).hex()
        self.root = environment.scratch_parent() / name
        self._real_folder = folder
        self._built: Scratch | None = None
        self._shared_place: Workplace | None = None
        self._living: dict[Process, Workplace] = {}
        self._numbers = count()
        self._cleaner: Cleaner | None = None
        self._lock = threading.Lock()  # For `_living` and `_closed`.
        self._closed = False

    @property
    def denies_writes(self) -> bool:
        return self.config.in_scratch and (confinement.has_landlock() or confinement.has_seatbelt())

    def temporary_folder(self) -> Path:
        """An empty folder, in which every process of the target may write."""
        return Path(tempfile.mkdtemp(dir=self._opened() / "shared"))

    def shared_place(self) -> Workplace:
        with COPYING:
            self._shared_place = self._shared_place or self.new_place()
            return self._shared_place

    def new_place(self, builds: bool = False) -> Workplace:
        """For a game, which must not see what the games beside it write."""
        if not self.config.in_scratch:
            return Workplace(self.folder)
        root = self._opened() / str(next(self._numbers))
        scratch = Scratch(root, self._real_folder, self._built, builds)
        self.scratches.append(scratch)
        return scratch

    @contextmanager
    def building(self) -> Iterator[Workplace]:
        """Every later place starts from what is written in this one."""
        place = self.new_place(builds=True)
        yield place
        if isinstance(place, Scratch):
            self._built, self.folder = place, place.folder

    def after_build(self, path: Path) -> Path:
        """Where to read what the user calls `path`, with all that `--build` wrote there."""
        real = self._real_folder / path
        return self._built.copy_of(real.resolve()) if self._built else real

    def real(self, text: str) -> str:
        """The text with the user's own paths in place of those of the copies."""
        for scratch in self.scratches if self.root.name in text else ():
            text = scratch.real(text)
        return text

    def variables(self, place: Workplace, added: Variables) -> dict[str, str]:
        merged = {**environment.inherited(self.config.withholds), **place.variables, **added}
        if isinstance(place, Scratch):
            merged["GOCACHE"] = str(environment.go_cache() or self.root / "shared" / "go-build")
        merged |= self.config.variables
        return {name: value for name, value in merged.items() if value is not None}

    def start(
        self,
        command: Sequence[str],
        place: Workplace,
        variables: Variables,
        terminal: str = "",
        stderr: int = subprocess.PIPE,
        folder: Path | None = None,
    ) -> Process:
        """The first process in a place finds it as it was made. `stop` must follow."""
        if isinstance(place, Scratch) and Path(command[0]).stem == "java":  # It ignores variables.
            folders = (f"-Duser.home={place.home}", f"-Djava.io.tmpdir={place.temporary}")
            command = [command[0], *folders, *command[1:]]
        limits, given = self._limits(place), self.variables(place, variables)

        def start() -> Process:
            with self._lock:
                if self._closed:
                    raise TargetError("the run has ended")
                process = spawning.spawn(
                    command, folder or place.folder, given, limits, terminal, stderr
                )
                self._living[process] = place
                place.processes += 1
                self._track()
            return process

        try:
            with COPYING:
                self._opened()
                place.reset()
                if limits and confinement.has_landlock():
                    return spawning.under_landlock(start, limits, self.denials)
                self.denials.are_all_seen = not limits
                return start()
        except (OSError, ValueError) as error:
            raise TargetError(_cannot_start(command[0], error, self.folder)) from None

    def stop(self, process: Process) -> None:
        if process in self._living:
            spawning.kill(process)
        with self._lock:
            if place := self._living.pop(process, None):
                place.processes -= 1
                self._track()

    def run_tool(
        self, command: Sequence[str | Path], folder: Path, seconds: float, stdin: bytes = b""
    ) -> "subprocess.CompletedProcess[bytes]":
        """Run a compiler to its end, in a `temporary_folder`."""
        words = list(map(str, command))
        process = self.start(words, self.shared_place(), {}, folder=folder)
        try:
            output = process.communicate(stdin, seconds)
        except subprocess.TimeoutExpired:
            raise TargetError(f"{words[0]} did not finish within {seconds:g} s") from None
        finally:
            self.stop(process)
        return subprocess.CompletedProcess(words, process.returncode, *output)

    def close(self) -> None:
        with COPYING, self._lock:
            self._closed = True
        for process in list(self._living):
            self.stop(process)
        if self._cleaner:
            self._finish()

    def _opened(self) -> Path:
        with COPYING:
            if self._closed:
                raise TargetError("the run has ended")
            if not self._cleaner:
                self._cleaner = Cleaner(self.root)
                self._finish = weakref.finalize(self, self._cleaner.finish)
                self.root.mkdir(mode=0o700)
                (self.root / "shared").mkdir()
        return self.root

    def _track(self) -> None:
        if self._cleaner:
            self._cleaner.track(process.pid for process in self._living)

    def _limits(self, place: Workplace) -> Limits | None:
        if not (isinstance(place, Scratch) and self.denies_writes):
            return None
        ours = [place.root, self.root / "shared", environment.go_cache(), confinement.SHARED_MEMORY]
        users = str(self._real_folder.resolve())
        writable = tuple(str(each) for each in ours if each and not is_within(users, str(each)))
        # A build is the user's own command, and may fetch what it needs.
        return Limits(str(place.root), writable, self.config.offline and not place.builds)


def _cannot_start(program: str, error: Exception, folder: Path) -> str:
    opening, path = f"cannot start {shlex.quote(program)}", folder / program
    to_find = f"To find the scoring function in it: pegcheck run --call {shlex.quote(program)}"
    if program and os.path.isdir(path):
        to_play = "To play a console game: pegcheck play -- COMMAND"
        return f"{opening}: it is a folder\n{to_find}\n{to_play}"
    if os.path.isfile(path) and not os.access(path, os.X_OK):
        to_run = "To run it as a program, name its interpreter first."
        return f"{opening}: it is not executable\n{to_find}\n{to_run}"
    message = f"{opening}: {getattr(error, 'strerror', None) or error}"
    if " " in program:
        return f"{message}. Give a command as separate words after --, not as one quoted string"
    if not shutil.which(program) and shutil.which(folder.absolute() / program):
        return f"{message}. To run the file in this folder, write ./{program}"
    return message
