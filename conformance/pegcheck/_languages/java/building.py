"""Compiles a Java file, the classes that it uses and the bridge."""

import hashlib
import os
import re
import shutil
import tempfile
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from pegcheck._core.errors import TargetError
from pegcheck._languages.analysis.project import project_folder
from pegcheck._languages.analysis.syntax import field, text
from pegcheck._languages.analysis.walk import read_source
from pegcheck._languages.calling.compiled import run_compiler
from pegcheck._languages.java.excerpt import excerpt
from pegcheck._languages.java.outlining import CLASSES, parse_java
from pegcheck._languages.language import Entry

# A process lives for seconds, so a quick start counts for more than optimized code.
_JVM_FLAGS = ("-XX:+UseSerialGC", "-XX:-UsePerfData", "-XX:TieredStopAtLevel=1")
_COMPILER_FLAGS = ("-parameters", "-proc:none", "-nowarn", "-Xmaxerrs", "5", "-encoding", "UTF-8")
_EXITS_AND_PAUSES = re.compile(r"(?<![\w.])(?:System\.(exit)|Thread\.(sleep))(?=\s*\()")


def bridge_command(entry: Entry, program: str, build: Path) -> list[str]:
    """`program` is either of the JDK's `javac` and `java`."""
    file, tool = entry.path, Path(shutil.which(program) or program).absolute()
    source = _EXITS_AND_PAUSES.sub(r"pegcheck.Terminal.\1\2", read_source(file))
    declarations = parse_java(source).named_children
    packages = [text(n.named_children[-1]) for n in declarations if n.type == "package_declaration"]
    package = packages[0].split(".") if packages else []
    root = file.parents[min(len(package), len(file.parents) - 1)]
    compiler = _Compiler(tool.with_stem("javac"), file, root, build)
    try:
        classes = compiler.compile(source)
    except TargetError:
        part = excerpt(source, f"{entry.start} {entry.expression}", root)
        classes = None
        with suppress(TargetError):
            classes = compiler.compile(part) if part else None
        if classes is None:
            raise
    own = [".".join([*package, field(n, "name")]) for n in declarations if n.type in CLASSES]
    return [
        str(tool.with_stem("java")),
        *_JVM_FLAGS,
        "-XX:-OmitStackTraceInFastThrow",  # An exception keeps its message and place.
        "-Djava.awt.headless=true",
        *("-cp", os.pathsep.join([str(classes), *compiler.class_path()])),
        *("pegcheck.Bridge", str(classes), str(file), ",".join(own)),
    ]


@dataclass(frozen=True)
class _Compiler:
    javac: Path
    file: Path
    source_root: Path
    build: Path

    def compile(self, source: str) -> Path:
        """Returns the folder of classes. Each text is compiled once, even if that fails."""
        folder = self.build / hashlib.sha256(source.encode()).hexdigest()[:16]
        copy, classes, failure = folder / self.file.name, folder / "classes", folder / "failure.txt"
        if not folder.exists():
            class_path = os.pathsep.join(self.class_path())
            classes.mkdir(parents=True)
            copy.write_text(source, encoding="utf-8")
            command = [
                *_javac_command(self.javac),
                *("-d", classes, "-cp", class_path),
                *("-sourcepath", self.source_root, copy),
            ]
            try:
                run_compiler(command, self.file, folder)
            except TargetError as error:
                failure.write_text(str(error).replace(str(copy), str(self.file)), encoding="utf-8")
        if failure.exists():
            raise TargetError(failure.read_text(encoding="utf-8"))
        return classes

    def class_path(self) -> list[str]:
        """The bridge, the project's jars, and the user's CLASSPATH."""
        entries = filter(None, os.environ.get("CLASSPATH", "").split(os.pathsep))
        jars = project_folder(self.file) / "lib" / "*"
        return [_bridge(self.javac).name, str(jars), *(str(Path(e).absolute()) for e in entries)]


@cache
def _bridge(javac: Path) -> "tempfile.TemporaryDirectory[str]":
    """It is compiled once for all files, and removed when pegcheck ends."""
    folder = tempfile.TemporaryDirectory(prefix="pegcheck-")
    sources = sorted(Path(__file__).parent.glob("*.java"))
    run_compiler([*_javac_command(javac), "-d", ".", *sources], sources[0], Path(folder.name))
    return folder


def _javac_command(javac: Path) -> list[str | Path]:
    return [javac, *(f"-J{flag}" for flag in _JVM_FLAGS), *_COMPILER_FLAGS]
