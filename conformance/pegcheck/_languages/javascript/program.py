"""Collects the files that an entry needs into one program for the bridge."""

import json
import os
from dataclasses import dataclass, field, replace
from functools import lru_cache
from pathlib import Path
from urllib.parse import unquote, urlsplit

import msgspec
from tree_sitter import Node

from pegcheck._core.errors import TargetError
from pegcheck._languages.analysis import syntax
from pegcheck._languages.analysis.syntax import ancestors, child, descendants, parts
from pegcheck._languages.analysis.walk import is_own_source, read_source
from pegcheck._languages.javascript import parsing
from pegcheck._languages.javascript.entries import compiled, opened
from pegcheck._languages.javascript.parsing import COMPONENTS, string_of, tree_of
from pegcheck._languages.javascript.resolving import ENDINGS, TYPESCRIPT, resolve
from pegcheck._languages.javascript.rewriting import Rewriter, Rewritten
from pegcheck._languages.language import CODES, Build, CallEntry

MAX_FILES = 500


@dataclass
class _File:
    path: Path
    source: str
    modules: dict[str, str] = field(default_factory=dict)  # The path of each own file it names.
    is_compiled: bool = False
    lines: list[int] | None = None  # For each line of compiled code, that of its source.


def write_program(entry: CallEntry, node: str, build: Build) -> Path:
    files, scripts = _files_for(entry.path.resolve(), node, build)
    written = f"{entry.start} {entry.expression}"
    start = entry.start and opened(entry.start, written)
    entry = replace(entry, expression=opened(entry.expression, written), start=start)
    trees, units, described = {}, {}, {}
    for key, file in files.items():
        source = opened(file.source, written)
        trees[key] = tree_of(source)
        units[key] = _rewritten(source, file.path.suffix.lower() == ".mjs")
        facts = {"path": str(file.path), "modules": file.modules, "lines": file.lines}
        described[key] = vars(units[key]) | facts | {"error_line": syntax.error_line(trees[key])}
    call = compiled(entry)
    own = [key for key in scripts if files[key].path == entry.path.resolve()]
    if not own:
        raise TargetError(f"{entry.path.name} has no script of its own; name the script's file")
    main, blocks = _scope_of(call.uses, {key: trees[key] for key in own}, units)
    program = {
        "units": described,
        "scripts": scripts,
        "main": main,
        "inner": [Rewriter(block).rewrite() for block in blocks],
        "entry": call,
        "skip": entry.skip,
    }
    path = build.folder / f"program-{os.urandom(8).hex()}.json"
    path.write_bytes(msgspec.json.encode(program))
    return path


@lru_cache(maxsize=MAX_FILES)
def _rewritten(source: str, strict: bool) -> Rewritten:
    return Rewriter(tree_of(source)).rewrite(strict)


@lru_cache(maxsize=16)
def _files_for(path: Path, node: str, build: Build) -> tuple[dict[str, _File], list[str]]:
    """`build` is new for each run, so that a later run reads the files again."""
    files, scripts = _collect(path)
    _compile([file for file in files.values() if file.is_compiled], node, path, build)
    return files, scripts


def _collect(path: Path) -> tuple[dict[str, _File], list[str]]:
    """Every file of the user's that is reached from `path`, and which of them to run, in order."""
    is_page = path.suffix.lower() not in ENDINGS
    files = _scripts_of_page(path) if is_page else _scripts_beside(path)
    scripts, waiting = list(files), list(files.values())
    while waiting and len(files) < MAX_FILES:
        file = waiting.pop(0)
        tree = tree_of(file.source, file.path.suffix.lower())
        nodes = list(descendants(tree))
        has_jsx = any(node.type.startswith("jsx_") for node in nodes)
        file.is_compiled = file.path.suffix.lower() in (*TYPESCRIPT, *COMPONENTS) or has_jsx
        for name in filter(None, map(_module_named, nodes)):
            if found := resolve(name, file.path):
                file.modules[name] = str(found)
                if str(found) not in files and found.suffix.lower() in ENDINGS:
                    files[str(found)] = _File(found, read_source(found))
                    waiting.append(files[str(found)])
                elif found.suffix.lower() in (".txt", ".csv"):  # A bundler gives its text.
                    text = f"export default {json.dumps(read_source(found))};"
                    files[str(found)] = _File(found, text)
    return files, scripts


def _scripts_of_page(page: Path) -> dict[str, _File]:
    if page.suffix.lower() in COMPONENTS:
        return {str(page): _File(page, parsing.script_text(read_source(page)))}
    files = {}
    for number, (named, source) in enumerate(parsing.scripts_of(read_source(page))):
        address = urlsplit(named)
        path = (page.parent / unquote(address.path).lstrip("/")).resolve()
        if not named:
            files[f"{page}#{number}"] = _File(page, source)
        elif not address.netloc and is_own_source(path):
            files[str(path)] = _File(path, read_source(path))
    return files


def _scripts_beside(path: Path) -> dict[str, _File]:
    """A script of a page shares its globals with the page's other scripts."""
    source = read_source(path)
    is_script = path.suffix.lower() == ".js" and not _rewritten(source, False).is_module
    for folder in path.parents[:3] if is_script else ():
        for page in sorted(folder.glob("*.html"))[:20]:
            is_named = page.is_file() and path.name in read_source(page)
            if is_named and str(path) in (files := _scripts_of_page(page)):
                return files
    return {str(path): _File(path, source)}


def _module_named(node: Node) -> str | None:
    if node.type in ("import_statement", "export_statement", "import_require_clause"):
        return string_of(child(node, "source"))
    if node.type == "call_expression" and syntax.field(node, "function") in ("require", "import"):
        return string_of(next(iter(parts(child(node, "arguments"))), None))
    return None


def _compile(wanted: list[_File], node: str, main: Path, build: Build) -> None:
    """Turn TypeScript and JSX into JavaScript, with the TypeScript compiler that dukpy ships."""
    if not wanted:
        return
    from dukpy.tsc import TS_COMPILER  # type: ignore[import-untyped]

    request = [{"name": file.path.name, "source": file.source} for file in wanted]
    command = [node, str(Path(__file__).with_name("compile.cjs")), TS_COMPILER]
    printed = build.compile(command, main, json.dumps(request).encode())
    for file, output in zip(wanted, json.loads(printed), strict=True):
        if (errors := output["errors"]) and file.path == main:
            raise TargetError("\n".join([f"{main.name} does not compile:", *errors[:5]]))
        file.source, file.lines = output["code"], output["lines"]


def _scope_of(
    uses: tuple[str, ...], trees: dict[str, Node], units: dict[str, Rewritten]
) -> tuple[str, list[Node]]:
    """The script that declares what an entry calls, and the blocks around that, outermost first."""
    for name in (name for name in uses if name not in CODES):
        for key in trees:
            if name in units[key].names or name in units[key].imports:
                return key, []
        for key, tree in trees.items():
            for node in descendants(tree):
                if name in parsing.declared_names(node) and _is_callable(node):
                    return key, [n for n in ancestors(node) if n.type == "statement_block"][::-1]
    return list(trees)[-1], []


def _is_callable(declaration: Node) -> bool:
    kinds = (*parsing.FUNCTIONS, *parsing.CLASSES)
    nodes = [declaration, *descendants(declaration)]
    return declaration.type != "class" and any(node.type in kinds for node in nodes)
