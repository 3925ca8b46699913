"""Compiles a Java file, the classes that it uses and the bridge."""

import hashlib
import os
import re
import shutil
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from pegcheck._core.errors import TargetError
from pegcheck._languages.analysis.syntax import field
from pegcheck._languages.analysis.walk import project_folder
from pegcheck._languages.java.excerpt import excerpt, without_annotations
from pegcheck._languages.java.outlining import CLASSES, parse_java
from pegcheck._languages.language import Build, CallEntry
from pegcheck._targets.adapter import START_UP_SECONDS

# A process lives for seconds, so a quick start counts for more than optimized code.
_JVM_FLAGS = ("-XX:+UseSerialGC", "-XX:-UsePerfData", "-XX:TieredStopAtLevel=1")
_COMPILER_FLAGS = ("-parameters", "-proc:none", "-nowarn", "-Xmaxerrs", "5", "-encoding", "UTF-8")
_EXITS_AND_PAUSES = re.compile(r"(?<![\w.])(?:System\.(exit)|Thread\.(sleep))(?=\s*\()")
_PACKAGE = re.compile(r"(?m)^[ \t]*package +(\w+(?:\.\w+)*) *;")
_OLDEST_JDK, _COMPACT_JDK = 11, 25
_MOST_FILES = 2000
_BRIDGE_CLASSES: dict[Path, dict[str, bytes]] = {}  # For each compiler.


def command(entry: CallEntry, program: str, build: Build) -> list[str]:
    """`program` is either of the JDK's `javac` and `java`."""
    file, tool = entry.path, Path(shutil.which(program) or program).absolute()
    source = _source(file)
    declarations = parse_java(source).named_children
    package = _package(source)
    # A project may have lost the folders that its package names.
    names = zip(reversed(package), file.parents, strict=False)
    root = file.parents[sum(name == folder.name for name, folder in names)]
    compiler = _Compiler(tool.with_stem("javac"), file, root, build)
    own = [".".join([*package, field(n, "name")]) for n in declarations if n.type in CLASSES]
    is_compact = any(n.type == "method_declaration" for n in declarations)  # It names no class.
    classes, failure = compiler.compile(source)
    if failure and (part := excerpt(source, f"{entry.start} {entry.expression}", root)):
        classes, failure_of_part = compiler.compile(part)
        failure = failure if failure_of_part else ""
    if failure:
        if is_compact:
            compiler.require(_COMPACT_JDK, f"{file.name} is a compact source file, so it")
        raise TargetError(failure)
    return [
        str(tool.with_stem("java")),
        *_JVM_FLAGS,
        "-XX:-OmitStackTraceInFastThrow",  # An exception keeps its message and place.
        "-Djava.awt.headless=true",
        *("-cp", os.pathsep.join([str(classes), *compiler.class_path()])),
        *("pegcheck.Bridge", str(classes), str(file), file.stem if is_compact else ",".join(own)),
        *(each for each in (entry.expression, entry.start) if each is not None),
    ]


@dataclass(frozen=True)
class _Compiler:
    javac: Path
    file: Path
    source_root: Path
    build: Build

    def compile(self, source: str) -> tuple[Path, str]:
        """The folder of classes, and why it failed if it did. Each text is compiled once."""
        folder = self.build.folder / hashlib.sha256(source.encode()).hexdigest()[:16]
        copy, classes, failure = folder / self.file.name, folder / "classes", folder / "failure.txt"
        if not folder.exists():
            class_path, sources = os.pathsep.join(self.class_path()), self._sources()
            classes.mkdir(parents=True)
            copy.write_text(source, encoding="utf-8")
            try:
                self._run(self.file, "-d", classes, "-cp", class_path, "-sourcepath", sources, copy)
            except TargetError as error:
                message = str(error).replace(str(copy), str(self.file))
                failure.write_text(message.replace(str(sources), str(self.source_root)), "utf-8")
        return classes, failure.read_text("utf-8") if failure.exists() else ""

    def _run(self, file: Path, *arguments: str | Path) -> None:
        flags = [*(f"-J{flag}" for flag in _JVM_FLAGS), *_COMPILER_FLAGS]
        self.build.compile([self.javac, *flags, *arguments], file)

    def _sources(self) -> Path:
        """The other files, by their packages. A module-info.java would hide the bridge."""
        sources = self.build.folder / "sources"
        if not sources.exists():
            sources.mkdir()
            for path in islice(_java_files(self.source_root), _MOST_FILES):
                with suppress(OSError):
                    source = _source(path)
                    copy = sources.joinpath(*_package(source), path.name)
                    if not copy.exists() or path.parent == self.file.parent:
                        copy.parent.mkdir(parents=True, exist_ok=True)
                        copy.write_text(without_annotations(source), encoding="utf-8")
        return sources

    def class_path(self) -> list[str]:
        """The bridge, the project's jars, and the user's CLASSPATH."""
        entries = filter(None, os.environ.get("CLASSPATH", "").split(os.pathsep))
        jars = project_folder(self.file) / "lib" / "*"
        return [str(self._bridge()), str(jars), *(str(Path(each).absolute()) for each in entries)]

    def _bridge(self) -> Path:
        """Its classes. They are compiled once, even for the many folders of --each."""
        folder = self.build.folder / "bridge"
        (folder / "pegcheck").mkdir(parents=True, exist_ok=True)
        if self.javac not in _BRIDGE_CLASSES:
            sources = sorted(Path(__file__).parent.glob("*.java"))
            try:
                self._run(sources[0], "-d", folder, *sources)
            except TargetError:
                self.require(_OLDEST_JDK, "--call")
                raise
            _BRIDGE_CLASSES[self.javac] = {p.name: p.read_bytes() for p in folder.rglob("*.class")}
        for name, code in _BRIDGE_CLASSES[self.javac].items():
            if not (path := folder / "pegcheck" / name).exists():
                path.write_bytes(code)
        return folder

    def require(self, version: int, what: str) -> None:
        launcher, javac = self.build.launcher, self.javac
        done = launcher.run_tool([javac, "-version"], self.build.folder, START_UP_SECONDS)
        found = re.search(rb"javac (?:1\.)?(\d+)", done.stdout + done.stderr)
        if found and int(found[1]) < version:
            raise TargetError(
                f"{what} needs JDK {version} or later, and {javac} is of JDK {int(found[1])}."
                " Install a newer one, or name its javac with --interpreter"
            ) from None


def _java_files(root: Path) -> Iterator[Path]:
    """Those that can hold a class of a package under `root`, its own first."""
    for folder, inner, names in islice(os.walk(root, followlinks=True), _MOST_FILES):
        inner[:] = sorted(filter(str.isidentifier, inner))
        yield from (Path(folder, e) for e in sorted(names) if re.fullmatch(r"\w+\.java", e))


def _package(source: str) -> list[str]:
    return [name for line in _PACKAGE.findall(source)[:1] for name in line.split(".")]


def _source(file: Path) -> str:
    """Before JDK 18, javac on Windows expected Windows-1252, and editors there saved that."""
    try:
        text = file.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError:
        text = file.read_text(encoding="cp1252", errors="replace")
    return _EXITS_AND_PAUSES.sub(r"pegcheck.Terminal.\1\2", text)
