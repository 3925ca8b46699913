"""Compiles a C file, an entry and the bridge into one program."""

import hashlib
import re
import sys
from collections.abc import Sequence
from pathlib import Path

import msgspec

from pegcheck._core.errors import TargetError
from pegcheck._languages.analysis.walk import read_source
from pegcheck._languages.c.declarations import Declarations, identifiers
from pegcheck._languages.c.entries import call_by_name
from pegcheck._languages.c.entry_code import EntryCode, c_string
from pegcheck._languages.calling.protocol import Description, Parameter
from pegcheck._languages.language import CODES, Build, CallEntry

_HERE = Path(__file__).parent
_MOST_OTHER_FILES = 100
# The linker drops what the entry does not reach, so the game's own libraries are not needed.
_DROP_UNUSED = "-Wl,-dead_strip" if sys.platform == "darwin" else "-Wl,--gc-sections"
_FLAGS = ("-w", "-fcommon", "-ffunction-sections", "-fdata-sections", "-Dexit=pegcheck_exit")
# Older compilers only warned of these, and gcc 14 and clang 16 made them errors.
_ONCE_ALLOWED = (
    *("implicit-function-declaration", "implicit-int", "int-conversion", "return-type"),
    *("incompatible-pointer-types", "incompatible-function-pointer-types", "return-mismatch"),
    "declaration-missing-parameter-type",
)
# Most games predate C23, gcc 15's default, in which `bool` is a keyword and `f()` takes nothing.
_STANDARDS = ("-std=gnu17", "-std=gnu2x")
_SKIPPED = ("sleep", "usleep", "Sleep", "system")  # Games pause and clear the screen with these.
# Games include these to clear the screen or to read a key. An empty one does for a scorer.
_CONSOLE_HEADERS = ("conio.h", "windows.h")


def command(entry: CallEntry, compiler: str, build: Build) -> list[str]:
    digest = hashlib.sha256(entry.expression.encode(errors="replace")).hexdigest()
    if not (program := build.folder / digest[:16]).exists():
        _compile(entry, compiler, build, program.name)
    return [str(program)]


def _compile(entry: CallEntry, compiler: str, build: Build, program: str) -> None:
    file = entry.path
    declared = Declarations(read_source(file), file)
    expression, names = _as_expression(entry, declared)
    code = EntryCode(expression, declared)
    unit, in_unit = _compiled_file(file, declared)
    others, used = _other_files(in_unit, identifiers(expression), unit)

    folders = dict.fromkeys(path.parent for path in [unit, *in_unit.included])
    flags = [*_FLAGS, *(f"-D{name}=pegcheck_{name}" for name in _SKIPPED)]
    flags += [*(f"-iquote{folder}" for folder in folders), "-idirafter", "."]
    flags += [f"-Wno-{name}" for name in _ONCE_ALLOWED]
    for header in _CONSOLE_HEADERS:
        (build.folder / header).touch()
    sources = [_wrap(each, f"other{index}", "", build.folder) for index, each in enumerate(others)]
    may_print = any(re.search("print|put|write", name) for name in used)
    added = [
        (_HERE / "bridge.h").read_text(),
        f"const char pegcheck_description[] = {_description(file, names, code, declared)};",
        f"const int pegcheck_may_print = {int(may_print)};",
        code.function(),
    ]
    sources.append(_wrap(unit, "entry", "\n".join(added), build.folder))
    if not (build.folder / "bridge.o").exists():
        build.compile([compiler, "-O1", "-c", _HERE / "bridge.c"], file)
    words = [compiler, *flags, *sources, "bridge.o", _DROP_UNUSED, "-lm", "-o", program]
    failures = []
    for standard in _STANDARDS:
        try:
            build.compile([*words, standard], file)
            return
        except TargetError as failure:
            failures.append(failure)
    raise failures[0]


def _compiled_file(file: Path, declared: Declarations) -> tuple[Path, Declarations]:
    """A header may rely on what comes before it, so it is compiled in a file that includes it."""
    for path in _c_files(declared) if file.suffix == ".h" else ():
        including = Declarations(read_source(path), path)
        if file.resolve() in including.included:
            return path, including
    return file, declared


def _c_files(declared: Declarations) -> list[Path]:
    return [path for path in declared.project_files if path.suffix == ".c"][:_MOST_OTHER_FILES]


def _as_expression(entry: CallEntry, declared: Declarations) -> tuple[str, list[str]]:
    """The entry as an expression, and the names of the parameters that a request fills."""
    if not entry.is_name:
        return entry.expression, list(CODES)
    name = entry.expression
    if name not in declared.prototypes:
        defined = ", ".join(declared.bodies) or "none"
        raise TargetError(f"{entry.path.name} has no function {name}.\nIt defines {defined}.")
    if found := call_by_name(name, declared):
        return found
    example = f"--call '{entry.path.name}:code = secret; {name}(guess)'"
    raise TargetError(f"{name} does not take two codes. Say where the secret goes, as in {example}")


def _other_files(
    declared: Declarations, names: set[str], file: Path
) -> tuple[list[Path], set[str]]:
    """The project's files that define what the entry needs, and every name that it reaches."""
    used, linked = declared.reachable(names), {file.resolve(): declared}

    def missing() -> set[str]:
        known = {name for each in linked.values() for name in (*each.prototypes, *each.globals)}
        return (used & known).difference(*(each.definitions for each in linked.values()))

    paths = _c_files(declared) if missing() else []
    others = {path.resolve(): Declarations(read_source(path), path) for path in paths}
    others = {path: each for path, each in others.items() if file.resolve() not in each.included}
    while needed := missing():
        defining = [p for p, each in others.items() if not needed.isdisjoint(each.definitions)]
        if not defining:
            break  # The linker will name it.
        path = min(defining, key=lambda each: "main" in others[each].definitions)
        linked[path] = others[path]
        used |= others[path].reachable(needed)
    return list(linked)[1:], used


def _wrap(file: Path, name: str, added: str, build: Path) -> str:
    """Including the file makes its static functions callable, and lets its `main` be renamed."""
    lines = [f"#define main pegcheck_main_{name}", f'#include "{file}"', "#undef main", added]
    (build / f"{name}.c").write_text("\n".join(lines), encoding="utf-8")
    return f"{name}.c"


def _description(file: Path, names: Sequence[str], code: EntryCode, declared: Declarations) -> str:
    bases = [kind.base for kind in code.code_types.values()]
    enums = {tuple(declared.enums[base]) for base in bases if base in declared.enums}
    description = Description(tuple(map(Parameter, names)), enums=tuple(enums), file=str(file))
    return c_string(msgspec.json.encode(description).decode())
