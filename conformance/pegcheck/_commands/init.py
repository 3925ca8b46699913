"""Writes a wrapper with one function to fill in."""

import shlex
from collections.abc import Iterator
from importlib.resources import files
from pathlib import Path

from pegcheck._core.errors import UsageError

# The wrapper's file, how to build it, and how to run it.
LANGUAGES = {
    "python": ("wrapper.py", "", "python3 wrapper.py"),
    "javascript": ("wrapper.cjs", "", "node wrapper.cjs"),
    "c": ("wrapper.c", "cc -o wrapper wrapper.c", "./wrapper"),
    "java": ("Wrapper.java", "javac Wrapper.java", "java -cp . Wrapper"),
    "rust": ("wrapper.rs", "rustc wrapper.rs", "./wrapper"),
    "go": ("wrapper.go", "go build wrapper.go", "./wrapper"),
}


def write_wrapper(language: str, folder: Path) -> Iterator[str]:
    """Write the file, and say what to do next."""
    name, build, run = LANGUAGES[language]
    template = files("pegcheck") / "_commands" / "templates" / language / f"{name}.txt"
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with (folder / name).open("xb") as file:
            file.write(template.read_bytes())
    except FileExistsError as error:
        raise UsageError(f"{error.filename} already exists, and was left as it is") from None
    except OSError as error:
        raise UsageError(f"cannot write {folder / name}: {error.strerror}") from None
    yield from (f"Wrote {folder / name}. Fill in score() at its TODO, then:", "")
    steps = [f"cd {shlex.quote(str(folder))}"] * (folder != Path())
    steps += [build, f"pegcheck run --no-validation -- {run}"]
    yield from (f"    {step}" for step in steps if step)
    yield ""
    yield "Add --counts-only if it gives no marks, and --length 4 --symbols 6 for one board only."
