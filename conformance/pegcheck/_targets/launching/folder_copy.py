"""A cheap copy of a folder: small files are copied, and the rest is linked. It can be put back."""

import os
import shutil
import stat
import sys
from collections import Counter, deque
from collections.abc import Iterator
from contextlib import suppress
from enum import Enum, auto
from itertools import islice

SCRATCH_PREFIX = "pegcheck-scratch-"
MOST_FILES = 500  # A few hundredths of a second, and more than a game has.
_MOST_LINKS = 10_000  # In one folder. So many take half a second.
_LARGE_BYTES, _MOST_BYTES = 4 * 2**20, 32 * 2**20
_LARGEST_ON_DEMAND = 256 * 2**20
_DEPENDENCIES = ("node_modules", "bower_components", "vendor", "site-packages", "__pycache__")
# Tools mark a virtual environment and a folder of build output, such as cargo's, with these.
_ENVIRONMENT_MARK, _CACHE_MARK = "pyvenv.cfg", "CACHEDIR.TAG"


class _Kind(Enum):
    LINK = auto()
    FILE = auto()
    FOLDER = auto()


class FolderCopy:
    """Paths are text here, since `Path` would cost more than the copying."""

    def __init__(self) -> None:
        self.lasting: set[str] = set()  # What `restore` leaves as it is, besides caches.
        self.is_partial = False  # Whether some folder had too many entries even to link.
        self._tops: set[str] = set()  # The folders that were asked for. None of them is a cache.
        self._made: dict[str, tuple[_Kind, str]] = {}  # From a path to its kind and its source.
        self._names: dict[str, set[str]] = {}  # What each folder should hold.
        self._stamps: dict[str, tuple[int, ...]] = {}  # Of files and folders, parents first.

    def add_link(self, path: str, source: str) -> None:
        self._add(path, source, _Kind.LINK)

    def add_file(self, path: str, source: str) -> None:
        with suppress(OSError):
            if os.lstat(source).st_size <= _LARGEST_ON_DEMAND and not os.path.islink(source):
                self._add(path, source, _Kind.FILE)

    def add_folder(self, path: str, source: str = "", most_links: int = 0) -> None:
        """A folder of links to the entries of `source`."""
        self._tops.add(path)
        if path not in self._names:
            self._add(path, source, _Kind.FOLDER)
            for entry in self._chosen(source, most_links) if most_links else ():
                self.add_link(os.path.join(path, entry.name), _destination(entry))

    def add_tree(self, path: str, source: str, most_files: int = MOST_FILES) -> None:
        """Shallow files are copied first. What is over the limits is linked."""
        self._tops.add(path)
        waiting, files_left, bytes_left = deque([(path, source)]), most_files, _MOST_BYTES
        while waiting:
            folder, source = waiting.popleft()
            is_top = folder == path
            entries = (
                self._chosen(source, _MOST_LINKS)
                if is_top
                else _entries(source, max(files_left, 0) + 1)
            )
            if not is_top and len(entries) > files_left:
                self.add_link(folder, source)
                continue
            self._add(folder, source, _Kind.FOLDER)
            for entry in entries:
                child, files_left = folder + os.sep + entry.name, files_left - 1
                size = _size(entry) if files_left >= 0 else None
                if size is not None and size <= min(_LARGE_BYTES, bytes_left):
                    bytes_left -= size
                    self._add(child, entry.path, _Kind.FILE)
                elif _is_own_folder(entry):
                    waiting.append((child, entry.path))
                else:
                    self.add_link(child, _destination(entry))

    def remember(self) -> None:
        """Call this after adding, and before any process runs in the copy."""
        for path, stamp in self._stamps.items():
            if not stamp:
                if path in self._names:  # So that a change within the clock's tick shows too.
                    os.utime(path, (1, 1))
                self._stamps[path] = _stamp(path)

    def changes(self) -> Iterator[str]:
        """What processes have added, changed or removed, outside caches. Parents come first."""
        for path, stamp in self._stamps.items():
            if _stamp(path) == stamp or self._lasts(path):
                continue
            if path not in self._names or _stamp(path)[:1] != stamp[:1]:
                yield path
            if path in self._names:
                found = {entry.name: entry.is_symlink() for entry in _entries(path)}
                for name in found.keys() | self._names[path]:
                    made = self._made.get(child := path + os.sep + name)
                    is_in_order = made and (made[0] is not _Kind.LINK or found.get(name))
                    if not is_in_order and not self._lasts(child):
                        yield child

    def restore(self) -> None:
        for path in self.changes():
            remove(path)
            if made := self._made.get(path):
                _make(path, made[1], made[0])
            for changed in {path, os.path.dirname(path)} & self._stamps.keys():
                self._stamps[changed] = ()
        self.remember()

    def _chosen(self, folder: str, most: int) -> list[os.DirEntry[str]]:
        """Rare endings come first: thousands of files with one ending are data, and no game."""
        entries = _entries(folder)
        endings = {e.name: e.name.rpartition(".")[2] if "." in e.name else "" for e in entries}
        counts = Counter(endings.values())
        entries.sort(key=lambda e: 0 if e.name in _DEPENDENCIES else counts[endings[e.name]])
        self.is_partial |= len(entries) > most
        return entries[:most]

    def _lasts(self, path: str) -> bool:
        """Whether it is in a cache. Without those, `cargo run` would compile for every game."""
        if not os.path.lexists(path):
            return False
        while path not in self._tops and path != os.path.dirname(path):
            is_marked = any(os.path.exists(f"{path}/{m}") for m in (_CACHE_MARK, _ENVIRONMENT_MARK))
            if is_marked or path in self.lasting or os.path.basename(path) == "__pycache__":
                return True
            path = os.path.dirname(path)
        return False

    def _add(self, path: str, source: str, kind: _Kind) -> None:
        if path in self._made:
            if kind is _Kind.LINK or self._made[path][0] is not _Kind.LINK:
                return
            remove(path)
        self._made[path] = kind, source
        _make(path, source, kind)
        parent, _, name = path.rpartition(os.sep)
        if parent in self._names:
            self._names[parent].add(name)
            self._stamps[parent] = ()
        if kind is _Kind.FOLDER:
            self._names[path] = set()
        if kind is not _Kind.LINK:
            self._stamps[path] = ()


def unlinked(path: str, root: str) -> str:
    """Where `path` leads, once each link on its way out of `root` has been replaced by a copy.

    A folder becomes a folder of links, so little is copied.
    """
    here = os.sep
    for name in path.split(os.sep):
        step = os.path.join(here, name)
        here = os.path.realpath(step)
        if is_within(step, root) and os.path.islink(step) and not is_within(here, root):
            copy, new = FolderCopy(), f"{step}.{SCRATCH_PREFIX}new"
            if os.path.isdir(here):
                copy.add_folder(new, here, most_links=sys.maxsize)
            elif os.path.isfile(here):
                copy.add_file(new, here)
            if os.path.exists(new):
                os.unlink(step)
                os.rename(new, here := step)
    return here


def is_within(path: str, folder: str) -> bool:
    return (path + os.sep).startswith(folder.rstrip(os.sep) + os.sep)


def is_dependency(folder: str) -> bool:
    """Hidden folders count: they hold version control, and tools' settings and caches."""
    name = os.path.basename(folder)
    is_environment = os.path.exists(os.path.join(folder, _ENVIRONMENT_MARK))
    return name.startswith(".") or name in _DEPENDENCIES or is_environment


def remove(path: str) -> None:
    """It follows no link, and minds no read-only folder."""
    with suppress(OSError):
        if os.path.islink(path) or not os.path.isdir(path):
            return os.unlink(path)
        shutil.rmtree(path, ignore_errors=True)
        for parent, folders, _ in os.walk(path):
            for folder in (parent, *(os.path.join(parent, name) for name in folders)):
                if not os.path.islink(folder):
                    os.chmod(folder, stat.S_IRWXU)
        shutil.rmtree(path, ignore_errors=True)


def _make(path: str, source: str, kind: _Kind) -> None:
    if kind is _Kind.FOLDER:
        os.mkdir(path)
    elif kind is _Kind.LINK:
        _link(path, source)
    else:
        with suppress(PermissionError, FileNotFoundError):  # The target could not read it either.
            shutil.copy2(source, path)


def _link(path: str, source: str) -> None:
    if sys.platform != "win32":
        os.symlink(source, path)
        return
    import _winapi  # A symbolic link needs a privilege there, and a junction needs none.

    with suppress(OSError):
        if os.path.isdir(source):
            _winapi.CreateJunction(source, path)
        elif os.path.getsize(source) <= _LARGE_BYTES:
            shutil.copy2(source, path)
        else:
            os.link(source, path)


def _entries(folder: str, most: int | None = None) -> list[os.DirEntry[str]]:
    with suppress(OSError), os.scandir(folder) as listing:
        return [e for e in islice(listing, most) if not e.name.startswith(SCRATCH_PREFIX)]
    return []


def _is_own_folder(entry: os.DirEntry[str]) -> bool:
    """Another file system is left alone: to read a file of /proc, or of a share, may never end."""
    is_folder = entry.is_dir(follow_symlinks=False)
    return is_folder and not os.path.ismount(entry.path) and not is_dependency(entry.path)


def _destination(entry: os.DirEntry[str]) -> str:
    """A user's relative link stays as it is, and so leads to the same place in the copy."""
    with suppress(OSError):
        if entry.is_symlink() and sys.platform != "win32":
            return os.readlink(entry.path)
    return entry.path


def _size(entry: os.DirEntry[str]) -> int | None:
    """None for what is no plain file."""
    with suppress(OSError):
        if entry.is_file(follow_symlinks=False):
            return entry.stat().st_size
    return None


def _stamp(path: str) -> tuple[int, ...]:
    try:
        facts = os.lstat(path)
    except OSError:
        return (0,)
    return facts.st_mode, facts.st_ino, facts.st_size, facts.st_mtime_ns
