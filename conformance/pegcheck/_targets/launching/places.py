"""Where a process runs: in the user's folder, or in a scratch copy with its own home."""

import os
import re
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from pegcheck._core.errors import TargetError
from pegcheck._targets.launching import environment
from pegcheck._targets.launching.folder_copy import MOST_FILES, FolderCopy, is_dependency

# Held while copying and while starting a process. A child that another thread starts would hold
# a half-written program open, and the system refuses to run such a file.
COPYING = threading.RLock()

_MOST_NEIGHBOURS = 1000  # Of the folder, and of each folder above it.
_MOST_BUILT_FILES = 5000  # A build writes all over its project.
_SOURCE_FOLDERS = ("lib", "src", "source", "bin")  # The project is the folder above these.
_SYSTEM = ("dev", "proc", "sys")  # Their files are no plain ones.
_TOOL_FOLDERS = ("bin", "sbin", "Scripts", "shims")


@contextmanager
def _copying() -> Iterator[None]:
    try:
        with COPYING:
            yield
    except OSError as error:
        problem = f"cannot make a scratch copy of the folder: {error.strerror}"
        raise TargetError(f"{problem}. Set TMPDIR to another disk, or add --in-place") from None


class Workplace:
    """The user's real folder."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.variables: dict[str, str | None] = {}
        self.processes = 0  # How many are running here.

    def file(self, path: Path) -> Path:
        """What a process should open for the user's file."""
        return path.absolute()

    def command(self, words: Sequence[str]) -> list[str]:
        """What to start for the user's command."""
        return list(words)

    def has_changed(self) -> bool:
        return False

    def reset(self) -> None:
        """Undo what earlier processes did, unless one is running."""


class Scratch(Workplace):
    """`root/files` stands for the root of the file system, so that `..` leads where it did.

    The folders above the user's hold links to their other entries. If there was a build, its
    scratch is `built`, and takes the place of the real files.
    """

    def __init__(self, root: Path, folder: Path, built: "Scratch | None", builds: bool) -> None:
        self.root, self.home, self.temporary = root, root / "home", root / "tmp"
        self._built, self._real_folder = built, folder.resolve()
        self._most_files = _MOST_BUILT_FILES if builds or built else MOST_FILES
        self.copy = FolderCopy()
        self._added: set[Path] = set()
        super().__init__(self.copy_of(self._real_folder))
        self.builds = builds
        self.variables = environment.of_scratch(self.folder, self.home, self.temporary)
        for name in os.environ.keys() & environment.LEAD_TO_THE_PROJECT:
            self.variables[name] = self._into_the_copy(os.environ[name])
        with _copying():
            for each in (root, root / "files", self.temporary):
                self.copy.add_folder(str(each))
            self._add_home()
            self._add(self._real_folder)

    def copy_of(self, real: Path) -> Path:
        return self.root / "files" / real.drive.strip(":\\") / real.relative_to(real.anchor)

    def real(self, text: str) -> str:
        """The text with the user's own paths in place of those of the copy."""
        text = text.replace(str(self.home), "~").replace(str(self.temporary), "$TMPDIR")
        files = re.escape(f"{self.root}{os.sep}files")
        if os.name == "nt":
            return re.sub(rf"{files}\\(\w)(?=\\)", r"\1:", text)
        return re.sub(rf"{files}/?", "/", text)

    def file(self, path: Path) -> Path:
        real = Path(self._built.real(str(path))) if self._built else path
        real = real.parent.resolve() / real.name
        if real not in self._added:
            with _copying():
                self.reset()
                self._add(real)
        return self.copy_of(real)

    def command(self, words: Sequence[str]) -> list[str]:
        return [self._word(word, is_program=not index) for index, word in enumerate(words)]

    def has_changed(self) -> bool:
        return any(self.copy.changes())

    def reset(self) -> None:
        with _copying():
            if not self.processes:
                self.copy.restore()

    def _word(self, word: str, is_program: bool) -> str:
        """A word that names a file names its copy, unless that is an installed tool."""
        path = Path(os.path.normpath(self._real_folder / word))
        is_outside = self._real_folder not in (path, *path.parents)
        is_tool = is_program and (
            not os.path.dirname(word) or (is_outside and path.parent.name in _TOOL_FOLDERS)
        )
        source = self._source(path)
        is_file = os.path.isfile(source) or (os.path.isdir(source) and bool(path.parts[2:]))
        if word and is_file and not is_tool and not (is_outside and path.parts[1] in _SYSTEM):
            copy = self.file(path)
            return str(copy) if os.path.isabs(word) else word
        return word if is_tool else self._into_the_copy(word)

    def _into_the_copy(self, text: str) -> str:
        """For a text that holds the folder's path, as --save=FOLDER/scores or a script does."""
        if not self._real_folder.name:
            return text
        folder = rf"(?<![\w./-]){re.escape(str(self._real_folder))}(?![\w.-])"
        return re.sub(folder, lambda _: str(self.folder), text)

    def _source(self, real: Path) -> str:
        return str(self._built.copy_of(real) if self._built else real)

    def _add(self, real: Path) -> None:
        """Copy a folder, or a file and the project around it."""
        inner = [each for each in real.parents if self._real_folder in each.parents]
        if real in self._added or any(is_dependency(str(each)) for each in inner):
            return
        self._added.add(real)
        for above in reversed(real.parents):
            self.copy.add_folder(str(self.copy_of(above)), self._source(above), _MOST_NEIGHBOURS)
        if os.path.isfile(self._source(real)):
            self._add(real.parent)
            self.copy.add_file(str(self.copy_of(real)), self._source(real))
        else:
            self.copy.add_tree(str(self.copy_of(real)), self._source(real), self._most_files)
            if real.name in _SOURCE_FOLDERS:
                self._add(real.parent)
        self.copy.remember()

    def _add_home(self) -> None:
        if self._built:
            self.copy.add_tree(str(self.home), str(self._built.home))
        self.copy.add_folder(str(self.home))
        for name in environment.TOOLS_IN_HOME:
            if os.path.exists(source := os.path.expanduser(f"~/{name}")):
                for above in reversed(Path(name).parents[:-1]):
                    self.copy.add_folder(str(self.home / above))
                self.copy.add_link(str(self.home / name), source)
                self.copy.lasting.add(str(self.home / name))
