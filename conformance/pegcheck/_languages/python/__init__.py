"""Python's row in the table of languages."""

import ast
import json
import os
import shlex
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from pegcheck._languages.language import Build, CallEntry, Language, Outlining, Tool, literal_call
from pegcheck._languages.python.bridge.loading import import_root


def _command(entry: CallEntry, program: str, build: Build) -> list[str]:
    told = {name: getattr(entry, name) for name in ("location", "expression", "start", "skip")}
    return [program, str(Path(__file__).with_name("start.py")), json.dumps(told)]


def _reproduce(entry: CallEntry, program: str, calls: Sequence[Sequence[Any]]) -> str:
    module, root = entry.location, entry.folder.resolve()
    if entry.path.is_file():
        root = import_root(entry.path.resolve())
        module = ".".join(entry.path.resolve().relative_to(root).with_suffix("").parts)
    is_importable = all(part.isidentifier() for part in module.split(".")) and (
        entry.path.suffix == ".py" or not entry.path.is_file()
    )
    if not is_importable:
        return ""
    if entry.is_name:
        lines = [f"print({module}.{literal_call(entry, each, _literal)})" for each in calls]
    else:
        script = "; ".join(_statements(entry, arguments) for arguments in calls)
        lines = [f"exec({_literal(script)}, vars({module}))"]
    program = "python" if program == sys.executable else program
    command = shlex.join([program, "-c", "; ".join([f"import {module}", *lines])])
    folder = os.path.relpath(root, entry.folder)
    return command if folder == "." else f"PYTHONPATH={shlex.quote(folder)} {command}"


def _statements(entry: CallEntry, arguments: Sequence[Any]) -> str:
    """One call, with its last expression printed."""
    *before, last = ast.parse(entry.expression).body
    if isinstance(last, ast.Expr) and isinstance(last.value, ast.Lambda) and not before:
        return f"print(({entry.expression})({', '.join(map(_literal, arguments))}))"
    codes = [f"{n} = {_literal(v)}" for n, v in zip(("secret", "guess"), arguments, strict=False)]
    texts = [ast.get_source_segment(entry.expression, each) for each in (*before, last)]
    return "; ".join([*codes, *map(str, texts[:-1]), f"print({texts[-1]})"])


def _literal(value: Any) -> str:
    """With double quotes, which need no escapes inside the shell's single ones."""
    if isinstance(value, list):
        return f"[{', '.join(map(_literal, value))}]"
    if isinstance(value, dict):
        return "{" + ", ".join(f"{_literal(k)}: {_literal(v)}" for k, v in value.items()) + "}"
    return json.dumps(value, ensure_ascii=False) if isinstance(value, str) else repr(value)


def _examples(owner: str, name: str) -> list[str]:
    game = owner or "Game"
    found = [f"{game}(secret).{name}(guess)", f"g = {game}(); g.code = secret; g.{name}(guess)"]
    return found if owner else [*found, f"CODE = secret; {name}(guess)"]


def _outlining() -> Outlining:
    from pegcheck._languages.python import outlining

    return outlining


LANGUAGE = Language(
    name="Python",
    endings=(".py",),
    tool=Tool(sys.executable, "name one with --interpreter"),
    command=_command,
    rejects=lambda error: "ValueError" in error.classes,
    reproduce=_reproduce,
    outlining=_outlining,
    examples=_examples,
    documents=True,
    objects=True,
)
