"""A function in a child process, behind its language's bridge."""

import json
import os
import shutil
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any
from weakref import WeakKeyDictionary

import msgspec
from msgspec import Struct

from pegcheck._core.errors import TargetError, UsageError
from pegcheck._core.observation import Broken, RawReply
from pegcheck._core.text import FilePath
from pegcheck._languages.calling import protocol
from pegcheck._languages.calling.conversation import Conversation
from pegcheck._languages.calling.in_process import FunctionAdapter
from pegcheck._languages.calling.replies import ReplyReader
from pegcheck._languages.calling.signature import Signature, load_failure, signature_of
from pegcheck._languages.language import Build, CallEntry, Language
from pegcheck._languages.registry import HTML, LANGUAGES, PYTHON, language_of
from pegcheck._targets.adapter import Budget, Lines, Settings
from pegcheck._targets.launching.launcher import Launcher
from pegcheck._targets.launching.places import Workplace
from pegcheck._targets.process.stream import StreamAdapter

if TYPE_CHECKING:
    from numpy.typing import NDArray


class _Workspace(Struct):
    """What the entries of one file share during one run."""

    build: Build
    skip: tuple[str, ...] = ()


_WORKSPACES: WeakKeyDictionary[Launcher, dict[tuple[Path, str], _Workspace]] = WeakKeyDictionary()


class BridgeAdapter(StreamAdapter):
    batch = 2**17
    starts_slowly = True

    def __init__(
        self,
        entry: CallEntry,
        interpreter: FilePath | None,
        settings: Settings,
        printed: bool = False,
        place: Workplace | None = None,
    ) -> None:
        self._entry = replace(entry, folder=settings.folder)
        self._launcher = settings.launcher
        self.language = _language(self._entry)
        if entry.program and self.language.outline is not HTML.outline:  # It is written as Python.
            self.language, interpreter = PYTHON, None
        self._program = program = os.fspath(interpreter or self.language.program)
        if not shutil.which(program) and not interpreter:
            needs = f"{entry.location} needs {program}, which is not on the PATH"
            raise TargetError(f"{needs}: {self.language.how_to_get}")
        if not shutil.which(program) and not (settings.folder / program).is_file():
            raise TargetError(f"cannot start {program}: there is no such program")
        workspaces = _WORKSPACES.setdefault(settings.launcher, {})
        if (key := (self._entry.path.absolute(), program)) not in workspaces:
            workspaces[key] = _Workspace(Build(self._launcher.temporary_folder(), self._launcher))
        self._workspace = workspaces[key]
        self._reader = ReplyReader(self.language, printed=printed)
        self._signature: Signature | None = None
        self._place = place or settings.launcher.shared_place()
        super().__init__(self._command(), settings, self._place)

    @property
    def has_printed(self) -> bool:
        return self._reader.has_printed

    def signature(self) -> Signature:
        """Loads the file the first time, and raises TargetError if that fails."""
        if self._signature is None:
            self._signature = signature_of(self._entry, self.language, self._describe())
            takes_one = len(self._signature.parameters) == 1
            self._reader.takes_document = takes_one and self._entry.start is None
        return self._signature

    def converse(self) -> Conversation:
        return Conversation(self._processes)

    def score_pairs(
        self,
        secrets: Sequence[Any],
        guesses: Sequence[Any],
        guess_first: bool,
        extra: Sequence[Any],
        budget: Budget,
    ) -> "tuple[list[RawReply], NDArray[Any]]":
        """The distinct replies, and the index of each pair's, secret by secret. None: not run."""
        from pegcheck._languages.calling.pairs import PairScorer

        pairs = protocol.Pairs(list(secrets), list(guesses), guess_first, list(extra))
        return PairScorer(self, self.converse, self._reader, pairs, budget).run(self._jobs(budget))

    def reproduce(self, lines: Sequence[bytes]) -> str:
        try:
            values = [json.loads(line) for line in lines]
        except (ValueError, RecursionError):
            return ""
        if self._signature and self._signature.stopped:  # Loading it would start its game.
            return ""
        if self._entry.program:
            return ""
        calls = [[value] for value in values] if self._reader.takes_document else values
        return self.language.reproduce(self._entry, self._program, calls)

    def _command(self) -> list[str]:
        entry = replace(self._entry, skip=self._workspace.skip)
        if entry.program:
            name = "lifted.py" if self.language is PYTHON else "lifted.js"
            path = self._workspace.build.folder / f"lifted{hash(entry.program):x}" / name
            path.parent.mkdir(exist_ok=True)
            path.write_text(entry.program, "utf-8")
            entry = CallEntry(str(path), "tiles")
        elif entry.path.is_file():
            entry = replace(entry, location=str(self._place.file(entry.path)))
        self._place.reset()  # An earlier process may have changed the source.
        return self.language.command(entry, self._program, self._workspace.build)

    def _describe(self) -> protocol.Description:
        budget, request = Budget(0), protocol.Describe().line()
        result = self._exchange([request], range(1), self._full_patience(budget), budget)
        message = protocol.decode(result.lines[0]) if result.lines else None
        if not isinstance(message, protocol.Description | protocol.Problem):
            what = "did not finish loading" if result.ending == "silent" else result.death
            location = self._entry.location
            raise TargetError(f"{location} could not be loaded: it {what}\n{result.stderr}")
        overran = tuple(each.place for each in message.stopped if each.why == "overran")
        if not set(overran) <= set(self._workspace.skip):
            self._workspace.skip += overran  # Later processes need not wait for these again.
            self._processes.command = self._command()
        if isinstance(message, protocol.Problem):
            raise TargetError(load_failure(self._entry, self.language, message))
        return msgspec.structs.replace(message, file=self._launcher.real(message.file))

    def _fill(self, lines: Lines, replies: list[RawReply], budget: Budget) -> None:
        self.signature()
        originals: dict[bytes, bytes] = {}
        if self._reader.takes_document:
            given = lines[:]
            lines = requests = list(map(self._document_request, given))
            originals = dict(zip(requests, given, strict=True))
        try:
            super()._fill(lines, replies, budget)
        finally:  # After Ctrl-C too, since the replies so far are still judged.
            read = {reply: self._read(reply, originals) for reply in set(replies)}
            replies[:] = map(read.get, replies)

    def _document_request(self, line: bytes) -> bytes:
        if self.language.documents:
            return protocol.Document(line.decode(errors="replace")).line()
        return b"[%b]" % line

    def _read(self, reply: RawReply, originals: dict[bytes, bytes]) -> RawReply:
        if isinstance(reply, Broken):
            return replace(reply, before=tuple(originals.get(line, line) for line in reply.before))
        return self._reader.read(protocol.decode(reply)) if isinstance(reply, bytes) else reply


AnyFunctionAdapter = BridgeAdapter | FunctionAdapter


def _language(entry: CallEntry) -> Language:
    """That of the entry's file. A dotted name that is no file is a Python module."""
    language = language_of(entry.location)
    if not os.path.isfile(entry.path):  # noqa: PTH113 (Path.is_file raises on a name that is too long)
        is_module = all(part.isidentifier() for part in entry.location.split("."))
        if not is_module or (language and "." in entry.location):
            raise UsageError(f"there is no file {entry.location}")
        return PYTHON
    if not language:
        names = ", ".join(known.name for known in LANGUAGES)
        raise UsageError(f"--call takes {names}; for others, see pegcheck play and pegcheck init")
    return language
