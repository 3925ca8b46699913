"""Reading and writing users' files, with errors that name the file and the cause."""

import io
import json
import os
import re
import shutil
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from itertools import islice
from pathlib import Path
from typing import IO, Any, TextIO

from pegcheck._core import jsontext
from pegcheck._core.errors import UsageError
from pegcheck._core.text import FilePath
from pegcheck_oracle import InvalidInput
from pegcheck_oracle._validation import check_schema

FORMAT_VERSION = 1
MAX_FILE_BYTES = 32 * 2**20  # For files that are read whole.
MAX_LINE = 2**20  # A longer line comes in pieces, of which only the last has a line end.
_BATCH_CHARACTERS = 2**18
_LINES_AT_ONCE = 32


@contextmanager
def _reading(path: FilePath, errors: str = "strict") -> Iterator[IO[str]]:
    """A text file in any encoding that JSON allows; `-` is standard input."""
    try:
        with open(0 if path == "-" else path, "rb", closefd=path != "-") as raw:
            yield io.TextIOWrapper(raw, json.detect_encoding(raw.peek(4)[:4]), errors)
    except UnicodeDecodeError:
        raise UsageError(f"{path}: the text is not UTF-8; save it as UTF-8") from None
    except OSError as error:
        raise UsageError(f"cannot read {path}: {error.strerror}") from None


@contextmanager
def reading_lines(path: FilePath) -> Iterator["LineBatches"]:
    """A bad byte spoils only its record. Ctrl-C ends the file, and the lines so far count."""
    with _reading(path, errors="surrogateescape") as file:
        batches = LineBatches(file)
        try:
            yield batches
        finally:
            if batches.interrupted:
                raise KeyboardInterrupt


class LineBatches:
    """Keeps memory flat."""

    def __init__(self, file: IO[str]) -> None:
        self.interrupted = False
        self._lines = iter(partial(file.readline, MAX_LINE), "")
        self._next: list[str] = []

    def peek(self) -> list[str]:
        self._next = self._next or self._read()
        return self._next

    def take(self) -> list[str]:
        """The next batch, which is empty at the end of the file."""
        batch, self._next = self.peek(), []
        return batch

    def take_line(self) -> str:
        return self._next.pop(0) if self.peek() else ""

    def _read(self) -> list[str]:
        batch: list[str] = []
        size = 0
        try:
            while size < _BATCH_CHARACTERS and not self.interrupted:
                count = len(batch)
                batch.extend(islice(self._lines, _LINES_AT_ONCE))
                if len(batch) == count:
                    break
                size += sum(map(len, batch[count:]))
        except KeyboardInterrupt:
            self.interrupted = True
        return batch


def is_unicode(text: str) -> bool:
    """Whether the text holds no byte that could not be decoded."""
    return text.isascii() or not re.search("[\ud800-\udfff]", text)


def read_text(path: FilePath, limit: int = MAX_FILE_BYTES) -> str:
    with _reading(path) as file:
        text = file.read(limit + 1)
    if len(text) > limit:
        raise UsageError(f"{path} is larger than {limit // 2**20} MiB")
    return text


def read_document(path: FilePath, schema: str) -> Any:
    """A run or baseline file that fits its schema."""
    text = read_text(path)
    try:
        document = jsontext.decode_text(text, depth=jsontext.MAX_DEPTH + 8)
        version = document.get("formatVersion") if isinstance(document, dict) else None
        if type(version) is int and version > FORMAT_VERSION:
            raise UsageError(f"{path} has format version {version}; upgrade pegcheck to read it")
        check_schema(schema, document)
    except json.JSONDecodeError as error:
        raise UsageError(f"{path}:{error.lineno}: {jsontext.syntax_problem(error)}") from None
    except (jsontext.NotJson, InvalidInput) as problem:
        raise UsageError(f"{path} is not a {schema} file: {problem}") from None
    return document


def check_writable(path: FilePath) -> None:
    """Fail now, and not after a long run."""
    if not (_standard_stream(path) or _is_appended_to(Path(path))):
        with _naming(path):
            if Path(path).is_dir():
                raise UsageError(f"cannot write {path}: it is a folder")
            draft = _draft(Path(path))
            draft.touch()
            draft.unlink()


def make_folder_for(path: FilePath) -> None:
    with _naming(path):
        Path(path).parent.mkdir(parents=True, exist_ok=True)


@contextmanager
def writing(path: FilePath) -> Iterator[IO[bytes]]:
    """A file that appears whole or not at all; `-` is standard output."""
    with _naming(path):
        if stream := _standard_stream(path):
            stream.flush()
            yield stream.buffer
            stream.buffer.flush()
        elif _is_appended_to(Path(path)):
            with Path(path).open("ab") as file:
                yield file
        else:
            draft = _draft(Path(path))
            try:
                with draft.open("wb") as file:
                    yield file
                if Path(path).exists():
                    shutil.copymode(path, draft)
                draft.replace(Path(path).resolve())
            finally:
                draft.unlink(missing_ok=True)


def write_text(path: FilePath, text: str) -> None:
    with writing(path) as file:
        file.write(text.encode(errors="backslashreplace"))


def _standard_stream(path: FilePath) -> TextIO | None:
    """Our own stdout or stderr, if the path leads to it. The shell may be appending to it."""
    if path == "-":
        return sys.stdout
    for stream in (sys.stdout, sys.stderr):
        with suppress(OSError, ValueError):
            if os.path.samestat(Path(path).stat(), os.fstat(stream.fileno())):
                return stream
    return None


def _is_appended_to(path: Path) -> bool:
    """A device, a pipe, an open descriptor, or the summary that a GitHub step adds to."""
    if path.parent == Path("/dev/fd") or path == Path(os.environ.get("GITHUB_STEP_SUMMARY") or "/"):
        return not path.is_dir()
    return os.path.exists(path) and not (path.is_file() or path.is_dir())  # noqa: PTH110


def _draft(path: Path) -> Path:
    final = path.resolve()
    return final.with_name(f".{final.name[:100]}.{os.getpid()}-{threading.get_ident()}.tmp")


@contextmanager
def _naming(path: FilePath) -> Iterator[None]:
    try:
        yield
    except BrokenPipeError:
        raise
    except OSError as error:
        name = "standard output" if path == "-" else path
        raise UsageError(f"cannot write {name}: {error.strerror}") from None
