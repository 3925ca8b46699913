"""The commands that start the bridge for Python, and that repeat a call without it."""

import ast
import json
import os
import shlex
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from pegcheck._languages.language import CODES, Build, CallEntry
from pegcheck._languages.python.bridge import main
from pegcheck._languages.python.bridge.loading import import_root


def command(entry: CallEntry, program: str, build: Build) -> list[str]:
    # Importing `main` here has left its bytecode, which a confined process could not write.
    start = Path(main.__file__).parents[1] / "start.py"
    return [program, str(start), json.dumps(vars(entry), default=str)]


def reproduce(entry: CallEntry, program: str, calls: Sequence[Sequence[Any]]) -> str:
    module, root, file = entry.location, entry.folder.resolve(), entry.path.resolve()
    if file.is_file():
        root = import_root(file)
        module = ".".join(file.relative_to(root).with_suffix("").parts)
    is_module = file.suffix == ".py" or not file.is_file()
    if not is_module or not all(map(str.isidentifier, module.split("."))):
        return ""
    if entry.is_name:
        lines = [f"print({module}.{entry.expression}({_listed(each)}))" for each in calls]
    else:
        script = "; ".join(_statements(entry, arguments) for arguments in calls)
        lines = [f"exec({_literal(script)}, vars({module}))"]
    program = "python" if program == sys.executable else program
    line = shlex.join([program, "-c", "; ".join([f"import {module}", *lines])])
    folder = os.path.relpath(root, entry.folder)
    return line if folder == "." else f"PYTHONPATH={shlex.quote(folder)} {line}"


def _statements(entry: CallEntry, arguments: Sequence[Any]) -> str:
    """One call, with its last expression printed."""
    *before, last = ast.parse(entry.expression).body
    if isinstance(last, ast.Expr) and isinstance(last.value, ast.Lambda) and not before:
        return f"print(({entry.expression})({_listed(arguments)}))"
    codes = [f"{n} = {_literal(v)}" for n, v in zip(CODES, arguments, strict=False)]
    texts = [ast.get_source_segment(entry.expression, each) for each in (*before, last)]
    return "; ".join([*codes, *map(str, texts[:-1]), f"print({texts[-1]})"])


def _literal(value: Any) -> str:
    """With double quotes, which need no escapes inside the shell's single ones."""
    if isinstance(value, list):
        return f"[{_listed(value)}]"
    if isinstance(value, dict):
        return "{" + ", ".join(f"{_literal(k)}: {_literal(v)}" for k, v in value.items()) + "}"
    return json.dumps(value, ensure_ascii=False) if isinstance(value, str) else repr(value)


def _listed(values: Sequence[Any]) -> str:
    return ", ".join(map(_literal, values))
