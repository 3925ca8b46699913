"""The bridge for Python. It needs only the standard library, of Python 3.8 or later."""

from __future__ import annotations

import ast
import enum
import importlib.machinery
import importlib.util
import inspect
import io
import json
import numbers
import os
import re
import signal
import sys
import threading
import time
import traceback
import types
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import Any

CODES = ("secret", "guess")
# How long a top-level statement may run: one that looks like the start of a game, and any other.
GAME_SECONDS, OTHER_SECONDS = 3, 15


class Cut(BaseException):
    """Ends a statement that waits for a player."""


class Overrun(Cut):
    """Ends a statement that takes too long."""


class NoPlayer(io.TextIOBase):
    def read(self, size: int | None = -1) -> str:
        raise Cut("it waits for input")

    readline = read  # type: ignore[assignment]


class Screen(io.TextIOBase):
    """Keeps the end of what is printed."""

    text = ""

    def __init__(self, echo: bool) -> None:
        self.echo = echo

    @property
    def buffer(self) -> Any:
        return sys.stderr.buffer

    def write(self, text: str) -> int:
        self.text = (self.text + text)[-1000:]
        return sys.stderr.write(text) if self.echo else len(text)


class LetCutThrough(ast.NodeTransformer):
    """A game's `while True: try: input() except: pass` would otherwise never end."""

    def visit_ExceptHandler(self, node: ast.ExceptHandler) -> ast.AST:
        self.generic_visit(node)
        if node.type is None or getattr(node.type, "id", "") == "BaseException":
            check = ast.Expr(ast.Call(ast.Name("__pegcheck_cut__", ast.Load()), [], []))
            node.body.insert(0, ast.copy_location(check, node))
        return node


def raise_if_cut() -> None:
    if isinstance(sys.exc_info()[1], Cut):
        raise


def overrun(*_: object) -> None:
    raise Overrun("it ran too long")


class Loader:
    """Runs the user's modules a statement at a time, so that a game costs only its statement."""

    def __init__(self, location: str, skipped: list[str]) -> None:
        self.location = location
        self.skipped = skipped
        self.notes: list[str] = []

    def load(self) -> dict[str, Any]:
        sys.path[0] = str(Path.cwd())
        if not self.location.endswith(".py") and not Path(self.location).is_file():
            self.adopt(self.location, Path.cwd())
            return vars(importlib.import_module(self.location))
        path = Path(self.location).resolve()
        parts, root = [path.stem] * (path.stem != "__init__"), path.parent
        while (root / "__init__.py").exists() and root != root.parent:
            parts.insert(0, root.name)
            root = root.parent
        sys.path.insert(0, str(root))
        sys.path.append(str(path.parent))  # Last, as a package's modules may have standard names.
        name = ".".join(parts)
        self.adopt(name, path.parent)
        if root != path.parent and all(part.isidentifier() for part in parts):
            return vars(importlib.import_module(name))
        module = types.ModuleType(name)
        module.__file__ = str(path)
        sys.modules.setdefault(name, module)
        self.run(module)
        return vars(module)

    def adopt(self, name: str, folder: Path) -> None:
        """Have imports of the same package, or from the same folder, come through `run`."""
        loader: Any = importlib.machinery.SourceFileLoader
        usual = loader.exec_module

        def exec_module(source: Any, module: types.ModuleType) -> None:
            kin = module.__name__.split(".")[0] == name.split(".")[0]
            if kin or Path(source.path).parent == folder:
                self.run(module)
            else:
                usual(source, module)

        loader.exec_module = exec_module

    def run(self, module: types.ModuleType) -> None:
        path, scope = Path(str(module.__file__)), vars(module)
        scope["__pegcheck_cut__"] = raise_if_cut
        tree = ast.parse(path.read_bytes(), str(path))
        body = ast.fix_missing_locations(LetCutThrough().visit(tree)).body
        futures = [s for s in body if getattr(s, "module", None) == "__future__"]
        for statement in body:
            place = f"{path.name}:{statement.lineno}"
            if place in self.skipped:
                continue
            alone = ast.Module([*futures, statement], [])
            code = compile(alone, str(path), "exec", dont_inherit=True)
            may_play = isinstance(statement, (ast.Expr, ast.While, ast.If, ast.Try, ast.With))
            timer = threading.Timer(GAME_SECONDS if may_play else OTHER_SECONDS, interrupt)
            if not isinstance(statement, (ast.Import, ast.ImportFrom, ast.FunctionDef)):
                timer.start()
            try:
                exec(code, scope)
            except BaseException as error:
                self.skipped += [place] * isinstance(error, Overrun)
                self.notes.append(f"{place} was stopped ({last_line(error)})")
            finally:
                timer.cancel()


def interrupt() -> None:
    if sys.platform == "win32":
        signal.raise_signal(signal.SIGINT)
    else:
        os.kill(os.getpid(), signal.SIGINT)  # Unlike raise_signal, this ends a wait as well.


def resolve(entry: str, scope: dict[str, Any]) -> Callable[..., Any]:
    """The function that `entry` names, or that its statements over secret and guess make."""
    tree = ast.parse(entry.strip(), "--call")
    *before, last = tree.body or [ast.Pass()]
    if not isinstance(last, ast.Expr):
        raise SyntaxError(f"{entry} must end in an expression")
    names = [node for node in ast.walk(tree) if isinstance(node, ast.Name)]
    used = {name.id for name in names}
    is_name = re.fullmatch(r"[\w.]+", entry.strip()) or isinstance(last.value, ast.Lambda)
    if not before and (is_name or (used.isdisjoint(CODES) and not entry.strip().endswith(")"))):
        function: Callable[..., Any] = eval(entry.strip(), scope)
        if not callable(function):
            raise TypeError(f"{entry} is not a function")
        return function
    # What it assigns is a global of the file, and so is a code that it does not mention.
    stored = {name.id for name in names if isinstance(name.ctx, ast.Store)}
    lines = [f"global {name}" for name in stored.difference(CODES)]
    shared = [c for c in CODES if (c in stored or c not in used) and not callable(scope.get(c))]
    lines += [f"globals()[{code!r}] = {code}" for code in shared]
    made: Any = ast.parse(f"def call(secret, guess): {'; '.join(lines) or 'pass'}")
    made.body[0].body += [*before, ast.copy_location(ast.Return(last.value), last)]
    defined: dict[str, Callable[..., Any]] = {}
    exec(compile(made, "--call", "exec", dont_inherit=True), scope, defined)
    return defined["call"]


def describe(function: Callable[..., Any], scope: Mapping[str, Any]) -> dict[str, Any]:
    """The parameters, how many need a value, and constants that may be the game's alphabet."""
    try:
        every = list(inspect.signature(function).parameters.values())
    except ValueError:
        every = [inspect.Parameter("codes", inspect.Parameter.VAR_POSITIONAL)]
    positional = [p for p in every if p.kind in (p.POSITIONAL_ONLY, p.POSITIONAL_OR_KEYWORD)]
    names = [p.name for p in positional if p.default is p.empty]
    first_two = [p.name for p in positional[:2]]
    if not names or (len(names) == 1 and re.search("guess|secret", str(first_two), re.I)):
        names = first_two
    if not names and any(p.kind == p.VAR_POSITIONAL for p in every):
        names = ["", ""]
    constants = [
        sorted(value) if isinstance(value, (set, frozenset)) else list(value)
        for name, value in list(scope.items())
        if not name.startswith("__") and isinstance(value, (str, list, tuple, dict, set, frozenset))
        if len(value) <= 100 and all(isinstance(item, str) for item in value)
    ]
    return {"parameters": names, "constants": constants, "file": scope.get("__file__") or ""}


def respond(function: Callable[..., Any], arity: int, line: bytes, screen: Screen) -> bytes:
    stdout, sys.stdout, screen.text = sys.stdout, screen, ""
    try:
        reply = outcome(function, arity, json.loads(line.decode()))
        if arity != 1 and reply == {"returned": None} and screen.text:
            reply = {"printed": screen.text.strip("\n")}
        elif arity != 1 and isinstance(reply.get("returned"), bool) and screen.text:
            reply = {"printed": screen.text.strip("\n"), **reply}
    except KeyboardInterrupt:
        raise
    except ValueError as error:
        reply = {"error": last_line(error)}
    except BaseException as error:
        frame, number = list(traceback.walk_tb(error.__traceback__))[-1]
        file = frame.f_code.co_filename
        place = f" at {Path(file).name}:{number}" if file not in (__file__, "--call") else ""
        reply = {"raised": last_line(error) + place}
        cheers = arity != 1 and re.search(r"\b(win|won|congrat)", screen.text, re.I)
        if cheers and isinstance(error, SystemExit) and not error.code:
            reply = {"printed": screen.text.strip("\n")}
    finally:
        sys.stdout = stdout
    return json.dumps(reply).encode()


def outcome(function: Callable[..., Any], arity: int, value: Any) -> dict[str, Any]:
    result = function(value) if arity == 1 else function(*value)
    if isinstance(result, types.CoroutineType):
        import asyncio

        result = asyncio.run(result)
    if isinstance(result, Exception):
        return {"error": last_line(result)}
    return {"returned": plain(result, "value" if arity == 1 else "name")}


def plain(value: Any, of_enum: str, depth: int = 0) -> Any:
    """A result as JSON, keeping the names of its parts."""
    if type(value) in (list, tuple) and {int, str}.issuperset(map(type, value)):
        return value
    if isinstance(value, enum.Enum):
        value = getattr(value, of_enum)
    if value is None or isinstance(value, (int, float, str)):
        return value
    if type(value) not in (list, tuple, dict):
        value = unpacked(value)
    if depth > 6:
        return "..."
    if isinstance(value, dict):
        return {str(plain(k, of_enum, 6)): plain(v, of_enum, depth + 1) for k, v in value.items()}
    if isinstance(value, (list, tuple)):
        return [plain(item, of_enum, depth + 1) for item in value]
    return value


def unpacked(value: Any) -> Any:
    if isinstance(value, numbers.Integral):
        return int(value)
    if isinstance(value, Mapping) or hasattr(value, "_asdict"):
        return dict(value if isinstance(value, Mapping) else value._asdict())
    if hasattr(value, "tolist"):
        return value.tolist()
    if hasattr(value, "model_dump"):
        return value.model_dump(by_alias=True)
    if isinstance(value, Iterable) and not hasattr(value, "__dataclass_fields__"):
        return list(value)
    fields = [*getattr(value, "__dict__", ()), *getattr(value, "__slots__", ()), *dir(value)]
    members = {name: getattr(value, name, None) for name in fields if not name.startswith("_")}
    return {name: member for name, member in members.items() if not callable(member)}


def last_line(error: BaseException) -> str:
    if isinstance(error, Cut):
        return str(error)
    return f"{type(error).__name__}: {error}".rstrip(": ")[:500]


def main(location: str, entry: str, skip: str = "[]") -> None:
    # The protocol keeps the real streams. The user's code gets no input, and prints to stderr.
    source, sink = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    for descriptor in (0, 1):  # What it prints while loading has no bearing on a finding.
        os.dup2(os.open(os.devnull, os.O_RDWR), descriptor)
    sys.stdin, sys.argv, sys.dont_write_bytecode = NoPlayer(), [location], True
    for stream in (sys.stdout, sys.stderr):
        stream.reconfigure(errors="replace")  # type: ignore[union-attr]
    signal.signal(signal.SIGINT, overrun)
    loader = Loader(location, json.loads(skip))
    scope: dict[str, Any] = {}
    sleep, loading = time.sleep, True
    time.sleep = lambda seconds: sleep(0 if loading else seconds)  # An opening animation.
    try:
        scope = loader.load()
        function = resolve(entry, scope)
        description = {**describe(function, scope), "notes": loader.notes, "skip": loader.skipped}
    except BaseException as error:
        own = [n for n, v in scope.items() if getattr(v, "__module__", 0) == scope["__name__"]]
        description = {"problem": last_line(error), "defines": own, "notes": loader.notes}
    sys.stdout.flush()
    os.dup2(2, 1)
    loading, screen = False, Screen(echo=True)
    for count, line in enumerate(source):
        if "problem" in description or line.strip() == b"?":
            sink.write(json.dumps(description).encode() + b"\n")
        else:
            sink.write(respond(function, len(description["parameters"]), line, screen) + b"\n")
        if count < 10_000 or not count % 64:  # Prompt replies place a hang; a proof needs speed.
            sink.flush()
    sink.flush()
    sys.stdout.flush()
    sys.stderr.flush()
    os._exit(0)  # Threads that the file started must not hold the process up.


if __name__ == "__main__":
    main(*sys.argv[1:])
