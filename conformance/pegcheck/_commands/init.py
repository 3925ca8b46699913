"""Writes a wrapper with one function to fill in."""

import shlex
from collections.abc import Iterator
from dataclasses import dataclass
from importlib.resources import files
from pathlib import Path

from pegcheck._core.errors import UsageError

# Most scorers give two counts on the classic board, so the first check asks for no more.
_FIRST_CHECK = "pegcheck run --no-validation --counts-only --length 4 --symbols 6"


@dataclass(frozen=True)
class Wrapper:
    file: str
    run: str
    build: str | None = None


LANGUAGES = {
    "python": Wrapper("wrapper.py", "python3 wrapper.py"),
    "javascript": Wrapper("wrapper.cjs", "node wrapper.cjs"),
    "c": Wrapper("wrapper.c", "./wrapper", build="cc -o wrapper wrapper.c"),
    "cpp": Wrapper("wrapper.cpp", "./wrapper", build="c++ -std=c++17 -o wrapper wrapper.cpp"),
    "java": Wrapper("Wrapper.java", "java -cp . Wrapper", build="javac Wrapper.java"),
    "rust": Wrapper("wrapper.rs", "./wrapper", build="rustc wrapper.rs"),
    "go": Wrapper("wrapper.go", "./wrapper", build="go build wrapper.go"),
}


def write_wrapper(language: str, folder: Path) -> Iterator[str]:
    """Write the file, and say what to do next."""
    wrapper = LANGUAGES[language]
    path = folder / wrapper.file
    template = files("pegcheck") / "_commands" / "templates" / language / f"{wrapper.file}.txt"
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with path.open("xb") as file:
            file.write(template.read_bytes())
    except FileExistsError as error:
        raise UsageError(f"{error.filename} already exists, and was left as it is") from None
    except OSError as error:
        raise UsageError(f"cannot write {path}: {error.strerror}") from None
    yield from (f"Wrote {path}. Fill in score() at its TODO, then:", "")
    if folder != Path():
        yield f"    cd {shlex.quote(str(folder))}"
    if wrapper.build:
        yield f"    {wrapper.build}"
    yield from (f"    {_FIRST_CHECK} -- {wrapper.run}", "")
    yield "Leave out --counts-only if it gives marks, and --length and --symbols for any board."
