"""Writes a wrapper with one function to fill in."""

import os
import shlex
from collections.abc import Iterator
from pathlib import Path

from msgspec import Struct

from pegcheck._core.errors import UsageError
from pegcheck._files.text import make_folder_for, write_text

# Most scorers know only the classic board.
_FIRST_CHECK = "pegcheck run --no-validation --length 4 --symbols 6"


class Wrapper(Struct, frozen=True):
    file: str
    run: str
    build: str | None = None
    project: tuple[str, ...] = ()  # Further files that the build needs.


LANGUAGES = {
    "python": Wrapper("wrapper.py", "python3 wrapper.py"),
    "javascript": Wrapper("wrapper.cjs", "node wrapper.cjs"),
    "c": Wrapper("wrapper.c", "./wrapper", build="cc -o wrapper wrapper.c"),
    "cpp": Wrapper("wrapper.cpp", "./wrapper", build="c++ -std=c++17 -o wrapper wrapper.cpp"),
    "java": Wrapper("Wrapper.java", "java -cp . Wrapper", build="javac Wrapper.java"),
    "csharp": Wrapper(
        "Wrapper.cs",
        "dotnet wrapper/Wrapper.dll",
        build="dotnet build Wrapper.csproj -o wrapper",
        project=("Wrapper.csproj",),
    ),
    "rust": Wrapper("wrapper.rs", "./wrapper", build="rustc wrapper.rs"),
    "go": Wrapper("wrapper.go", "./wrapper", build="go build wrapper.go"),
}


def write_wrapper(language: str, folder: Path) -> Iterator[str]:
    """Write the file, and say what to do next."""
    wrapper = LANGUAGES[language]
    templates = Path(__file__).with_name("templates") / language
    paths = [folder / name for name in (wrapper.file, *wrapper.project)]
    if taken := next(filter(os.path.lexists, paths), None):
        raise UsageError(f"{taken} already exists, and was left as it is")
    for path in paths:
        make_folder_for(path)
        write_text(path, (templates / f"{path.name}.txt").read_text("utf-8"))
    yield from (f"Wrote {paths[0]}. Fill in the function at its TODO, then:", "")
    if folder != Path():
        yield f"    cd {shlex.quote(str(folder))}"
    if wrapper.build:
        yield f"    {wrapper.build}"
    yield from (f"    {_FIRST_CHECK} -- {wrapper.run}", "")
    yield "Add --counts-only if it gives no marks. Leave out --length and --symbols for any board."
