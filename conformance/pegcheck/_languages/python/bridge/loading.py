"""Runs the user's modules a statement at a time, so that a game costs only its own statement."""

from __future__ import annotations

import ast
import importlib.machinery
import os
import re
import signal
import sys
import threading
import types
from pathlib import Path
from typing import Any

from .facts import error_of
from .streams import Overran, Stopped, Waited

# How long a top-level statement may run: one that looks like the start of a game, and any other.
_GAME_SECONDS, _OTHER_SECONDS = 3, 15
_MAY_PLAY = (ast.Expr, ast.While, ast.If, ast.Try, ast.With)
_UNTIMED = (ast.Import, ast.ImportFrom, ast.FunctionDef)


class Loader:
    def __init__(self, skip: list[str]) -> None:
        self.skip = skip
        self.stopped: list[dict[str, Any]] = []
        signal.signal(signal.SIGINT, _raise_overran)

    def load(self, location: str) -> dict[str, Any]:
        """The globals of a file, or of a module that is named with dots."""
        sys.path.insert(0, str(Path.cwd()))
        if not location.endswith(".py") and not Path(location).is_file():
            self._take_over_imports(location, Path.cwd())
            return vars(importlib.import_module(location))
        path = Path(location).resolve()
        root = import_root(path)
        parts = path.relative_to(root).with_suffix("").parts
        name = ".".join(parts[:-1] if path.stem == "__init__" else parts)
        sys.path.insert(0, str(root))
        # Last, since these may hold modules with standard names. Projects import from each.
        inside = [folder for folder in path.parents if root in folder.parents]
        sys.path += map(str, [path.parent, *inside, *_project_folders(root)])
        self._take_over_imports(name, path.parent)
        if root != path.parent and all(part.isidentifier() for part in parts):
            return vars(importlib.import_module(name))
        module = types.ModuleType(name)
        module.__file__ = str(path)
        sys.modules.setdefault(name, module)
        self._run(module)
        return vars(module)

    def _take_over_imports(self, name: str, folder: Path) -> None:
        """Have imports of the same package, or from the same folder, come through `_run`."""
        loader: Any = importlib.machinery.SourceFileLoader
        usual = loader.exec_module

        def exec_module(source: Any, module: types.ModuleType) -> None:
            same_package = module.__name__.split(".")[0] == name.split(".")[0]
            if same_package or Path(source.path).parent == folder:
                self._run(module)
            else:
                usual(source, module)

        loader.exec_module = exec_module

    def _run(self, module: types.ModuleType) -> None:
        path, scope = Path(str(module.__file__)), vars(module)
        scope["__pegcheck_reraise__"] = _reraise_if_stopped
        source = path.read_bytes()
        body = ast.parse(source, str(path)).body
        catches_everything = re.search(rb"except\s*(:|BaseException)", source)
        futures = [s for s in body if getattr(s, "module", None) == "__future__"]
        for statement in body:
            place = f"{path.name}:{statement.lineno}"
            if place in self.skip:
                self.stopped.append({"place": place, "why": "overran"})
                continue
            if catches_everything:
                _let_stops_through(statement)
            code = compile(ast.Module([*futures, statement], []), path, "exec", dont_inherit=True)
            seconds = _GAME_SECONDS if isinstance(statement, _MAY_PLAY) else _OTHER_SECONDS
            timer = threading.Timer(seconds, _interrupt)
            if not isinstance(statement, _UNTIMED):
                timer.start()
            try:
                exec(code, scope)
            except Stopped as stop:
                why = "waited" if isinstance(stop, Waited) else "overran"
                self.stopped.append({"place": place, "why": why})
            except BaseException as error:
                self.stopped.append({"place": place, "why": "raised", "error": error_of(error)})
            finally:
                timer.cancel()


def import_root(path: Path) -> Path:
    """The folder that holds the file's outermost package, or else the file's own."""
    root, gap = path.parent, 0
    for folder in list(path.parents)[:-1]:
        # A folder inside a package needs no __init__.py of its own.
        gap = 0 if (folder / "__init__.py").exists() else gap + 1
        if gap > 2 or (gap and not folder.name.isidentifier()):
            break
        if not gap:
            root = folder.parent
    return root


def _project_folders(root: Path) -> list[Path]:
    """The folders above `root` that lie in the working folder, or else the nearest two."""
    inside = [folder for folder in root.parents if Path.cwd() in folder.parents]
    return inside or list(root.parents)[:2]


def _let_stops_through(statement: ast.stmt) -> None:
    """A game's `while True: try: input() except: pass` would otherwise never end."""
    for node in ast.walk(statement):
        if not isinstance(node, ast.ExceptHandler):
            continue
        if node.type is None or getattr(node.type, "id", "") == "BaseException":
            check = ast.Expr(ast.Call(ast.Name("__pegcheck_reraise__", ast.Load()), [], []))
            node.body.insert(0, ast.fix_missing_locations(ast.copy_location(check, node)))


def _reraise_if_stopped() -> None:
    if isinstance(sys.exc_info()[1], Stopped):
        raise


def _raise_overran(*_: object) -> None:
    raise Overran


def _interrupt() -> None:
    if sys.platform == "win32":
        signal.raise_signal(signal.SIGINT)
    else:
        os.kill(os.getpid(), signal.SIGINT)  # Unlike raise_signal, this ends a wait as well.
