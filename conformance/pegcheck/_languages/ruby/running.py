"""The commands that start the bridge for Ruby, and that repeat a call without it."""

import json
import os
import re
import shlex
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from pegcheck._languages.analysis.walk import project_folder
from pegcheck._languages.calling.protocol import Error
from pegcheck._languages.language import Build, CallEntry

# The two that are disabled make each exception slow, and calibration causes many.
_FLAGS = ("-W0", "-Eutf-8", "--disable=did_you_mean", "--disable=error_highlight")
_NAME = re.compile(r"(?:([\w:]+)#)?([\w:.]+[?!]?)")


def command(entry: CallEntry, program: str, build: Build) -> list[str]:
    told = json.dumps({**vars(entry), "root": project_folder(entry.path)}, default=str)
    bridge = Path(__file__).with_name("bridge.rb")
    # The bridge loads RubyGems when it is needed, which is too late for a gem that RUBYOPT names.
    has_options = "RUBYOPT" in {*os.environ, *build.launcher.config.variables}
    return [program, *_FLAGS, *(() if has_options else ["--disable=gems"]), str(bridge), told]


def rejects(error: Error) -> bool:
    """Ruby raises ArgumentError for some slips too, and those are crashes."""
    is_slip = error.message.startswith(("wrong number of arguments", "comparison of", "negative"))
    return error.classes[:1] in (("ArgumentError",), ("RuntimeError",)) and not is_slip


def reproduce(entry: CallEntry, program: str, calls: Sequence[Sequence[Any]]) -> str:
    texts = [_call(entry.expression, list(map(_literal, arguments))) for arguments in calls]
    file = entry.location if Path(entry.location).is_absolute() else f"./{entry.location}"
    return shlex.join([program, "-r", file, "-e", "; ".join(f"p(({text}))" for text in texts)])


def _call(expression: str, arguments: Sequence[str]) -> str:
    listed = ", ".join(arguments)
    if name := _NAME.fullmatch(expression):
        return f"{name[1]}.new.send(:{name[2]}, {listed})" if name[1] else f"{expression}({listed})"
    if expression.startswith("->") or not re.search(r"\b(secret|guess)\b", expression):
        return f"{expression}.call({listed})"
    return f"secret, guess = {listed}; {expression}"


def _literal(value: Any) -> str:
    if isinstance(value, list):
        return f"[{', '.join(map(_literal, value))}]"
    if isinstance(value, str) and re.fullmatch(r":[^\W\d]\w*", value):
        return value
    return re.sub(r"#(?=[{$@])", r"\\#", json.dumps(value, ensure_ascii=False))
