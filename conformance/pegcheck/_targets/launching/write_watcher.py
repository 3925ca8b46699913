"""Sees each write and connection that a process is about to make, through Linux's seccomp.

Landlock denies in silence, and a program may swallow the error and then answer wrongly. Seeing the
call tells us that it was denied. It also lets us copy a linked file at the moment that it is to be
changed. Landlock remains the guard: a call that is misread here is still denied there.
"""

import ctypes
import errno
import fcntl
import os
import re
import select
import socket
import struct
from collections.abc import Callable
from contextlib import suppress

from msgspec import Struct

from pegcheck._targets.launching.confinement import Limits
from pegcheck._targets.launching.denials import Denials
from pegcheck._targets.launching.folder_copy import is_within, unlinked


class _Path(Struct, frozen=True):
    """A path among the arguments of a system call."""

    index: int
    has_folder: bool = False  # Whether the argument before it is the folder that it starts from.
    follows_link: bool = False
    exists: bool | None = None  # What must be so, or the call fails whatever we do.
    opens: bool = False  # Whether the argument after it holds the flags of `open`.


# For each call: its number on x86-64 and on ARM64, from the kernel's tables, and what it changes.
_CALLS: dict[str, tuple[int, int | None, list[_Path]]] = {
    "open": (2, None, [_Path(0, False, True, opens=True)]),
    "openat": (257, 56, [_Path(1, True, True, opens=True)]),
    "creat": (85, None, [_Path(0, False, True)]),
    "truncate": (76, 45, [_Path(0, False, True, exists=True)]),
    "chmod": (90, None, [_Path(0, False, True, exists=True)]),
    "fchmodat": (268, 53, [_Path(1, True, True, exists=True)]),
    "chown": (92, None, [_Path(0, False, True, exists=True)]),
    "fchownat": (260, 54, [_Path(1, True, True, exists=True)]),
    "utimensat": (280, 88, [_Path(1, True, True, exists=True)]),
    "unlink": (87, None, [_Path(0, exists=True)]),
    "rmdir": (84, None, [_Path(0, exists=True)]),
    "unlinkat": (263, 35, [_Path(1, True, exists=True)]),
    "mkdir": (83, None, [_Path(0, exists=False)]),
    "mkdirat": (258, 34, [_Path(1, True, exists=False)]),
    "symlink": (88, None, [_Path(1, exists=False)]),
    "symlinkat": (266, 36, [_Path(2, True, exists=False)]),
    "link": (86, None, [_Path(0, exists=True), _Path(1, exists=False)]),
    "linkat": (265, 37, [_Path(1, True, exists=True), _Path(3, True, exists=False)]),
    "rename": (82, None, [_Path(0, exists=True), _Path(1)]),
    "renameat": (264, 38, [_Path(1, True, exists=True), _Path(3, True)]),
    "renameat2": (316, 276, [_Path(1, True, exists=True), _Path(3, True)]),
}
_IS_X86 = os.uname().machine == "x86_64"
_ARCHITECTURE, _SECCOMP = (0xC000003E, 317) if _IS_X86 else (0xC00000B7, 277)
_CONNECT = 42 if _IS_X86 else 203
_PATHS = {n: paths for x86, arm, paths in _CALLS.values() if (n := x86 if _IS_X86 else arm)}

# From linux/seccomp.h and linux/filter.h.
_SET_FILTER, _WITH_LISTENER, _KEEP_SPECULATION = 1, 8, 4
_ALLOW, _NOTIFY, _CONTINUE = 0x7FFF0000, 0x7FC00000, 1
_RECEIVE, _SEND = 0xC0502100, 0xC0182101
_LOAD, _IF_EQUAL, _IF_ANY_BIT, _RETURN = 0x20, 0x15, 0x45, 0x06
_REQUEST, _RESPONSE = struct.Struct("=QIIiIQ6Q"), struct.Struct("=QqiI")
_WRITING = os.O_WRONLY | os.O_RDWR | os.O_CREAT | os.O_TRUNC
_WORKING_FOLDER, _LONGEST_PATH = -100, 4096

# Python, the JVM and cargo try to keep these, and do as well without.
_OPTIONAL = re.compile(r"/(__pycache__|hsperfdata_|\.package-cache|\.global-cache)")


def watch_this_thread(offline: bool) -> int | None:
    """Stop its writes, and those of its children, until `serve` answers on the descriptor.

    None if the system will not.
    """
    if os.uname().machine not in ("x86_64", "aarch64"):
        return None
    program = [(_LOAD, 0, 0, 4), (_IF_EQUAL, 1, 0, _ARCHITECTURE), (_RETURN, 0, 0, _ALLOW)]
    program.append((_LOAD, 0, 0, 0))
    for number in (*_PATHS, *([_CONNECT] if offline else [])):
        steps = [(_RETURN, 0, 0, _NOTIFY)]
        if (paths := _PATHS.get(number)) and paths[0].opens:
            flags = (_LOAD, 0, 0, 16 + 8 * (paths[0].index + 1))
            steps = [flags, (_IF_ANY_BIT, 1, 0, _WRITING), (_RETURN, 0, 0, _ALLOW), *steps]
        program += [(_IF_EQUAL, 0, len(steps), number), *steps]
    program.append((_RETURN, 0, 0, _ALLOW))
    code = ctypes.create_string_buffer(b"".join(struct.pack("HBBI", *step) for step in program))
    header = struct.pack("HP", len(program), ctypes.addressof(code))
    call = ctypes.CDLL(None).syscall
    listener: int = call(_SECCOMP, _SET_FILTER, _WITH_LISTENER | _KEEP_SPECULATION, header)
    return listener if listener >= 0 else None


def serve(listener: int, limits: Limits, denials: Denials) -> None:
    """Answer until the last of the watched processes has ended."""
    waiting = select.poll()
    waiting.register(listener, select.POLLIN)
    try:
        while waiting.poll()[0][1] & select.POLLIN:
            with suppress(OSError):  # The process was killed meanwhile.
                request = bytearray(_REQUEST.size)
                fcntl.ioctl(listener, _RECEIVE, request)
                key, thread, _, number, _, _, *arguments = _REQUEST.unpack(request)
                is_allowed = _Call(thread, arguments, limits, denials).is_allowed(number)
                answer = (0, _CONTINUE) if is_allowed else (-errno.EACCES, 0)
                fcntl.ioctl(listener, _SEND, _RESPONSE.pack(key, 0, *answer))
    finally:
        os.close(listener)


class _Call(Struct, frozen=True):
    thread: int
    arguments: list[int]
    limits: Limits
    denials: Denials

    def is_allowed(self, number: int) -> bool:
        try:
            if number == _CONNECT:
                return self._may_connect()
            return all(map(self._may_change, _PATHS.get(number, ())))
        except PermissionError:  # The system lets no process look into another.
            self.denials.are_all_seen = False
        except (OSError, ValueError, OverflowError):  # The call will fail by itself.
            pass
        return True

    def _may_connect(self) -> bool:
        family = int.from_bytes(self._memory(self.arguments[1], 2), "little")
        if is_network := family in (socket.AF_INET, socket.AF_INET6):
            self.denials.network = True
        return not is_network

    def _may_change(self, argument: _Path) -> bool:
        path = self._path(argument)
        if path is None or path.startswith(("/dev/", "/proc/")):
            return True  # These mean something else in this process. Landlock decides.
        where = _resolved(path, argument.follows_link, os.path.realpath)
        if self._is_writable(where) or not self._would_succeed(argument, where):
            return True
        scratch = self.limits.scratch
        where = _resolved(path, argument.follows_link, lambda each: unlinked(each, scratch))
        if self._is_writable(where):
            return True
        if not _OPTIONAL.search(where):
            self.denials.write = self.denials.write or where
        return False

    def _is_writable(self, path: str) -> bool:
        return any(is_within(path, folder) for folder in ("/dev", *self.limits.writable))

    def _would_succeed(self, argument: _Path, path: str) -> bool:
        exists = argument.exists
        if argument.opens and not self.arguments[argument.index + 1] & os.O_CREAT:
            exists = True
        if os.path.lexists(path):
            return exists is not False and not (argument.opens and not os.path.isfile(path))
        return not exists and os.path.isdir(os.path.dirname(path))

    def _path(self, argument: _Path) -> str | None:
        if not (address := self.arguments[argument.index]):
            return None
        path = os.fsdecode(self._memory(address, _LONGEST_PATH).partition(b"\0")[0])
        if os.path.isabs(path):
            return path
        folder = _WORKING_FOLDER
        if argument.has_folder:
            folder = ctypes.c_int(self.arguments[argument.index - 1]).value
        start = "cwd" if folder == _WORKING_FOLDER else f"fd/{folder}"
        return os.path.join(os.readlink(f"/proc/{self.thread}/{start}"), path)

    def _memory(self, address: int, size: int) -> bytes:
        with open(f"/proc/{self.thread}/mem", "rb", buffering=0) as memory:
            return os.pread(memory.fileno(), size, address)


def _resolved(path: str, follows_link: bool, resolve: Callable[[str], str]) -> str:
    if follows_link:
        return resolve(path)
    folder, name = os.path.split(path.rstrip("/") or "/")
    return os.path.normpath(os.path.join(resolve(folder), name))
