"""Ruby's row in the table of languages."""

import json
import re
import shlex
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from pegcheck._languages.analysis.project import project_folder
from pegcheck._languages.calling.protocol import Error
from pegcheck._languages.language import Build, CallEntry, Language, Outlining, Tool

# The two that are disabled make each exception slow, and calibration causes many.
_FLAGS = ("-W0", "-Eutf-8", "--disable=did_you_mean", "--disable=error_highlight")
_NAME = re.compile(r"(?:([\w:]+)#)?([\w:.]+[?!]?)")


def _command(entry: CallEntry, program: str, build: Build) -> list[str]:
    told = {name: getattr(entry, name) for name in ("location", "expression", "start", "skip")}
    told["root"] = str(project_folder(entry.path))
    bridge = Path(__file__).with_name("bridge.rb")
    return [program, *_FLAGS, str(bridge), json.dumps(told)]


def _rejects(error: Error) -> bool:
    """Ruby raises ArgumentError for some slips too, and those are crashes."""
    is_slip = error.message.startswith(("wrong number of arguments", "comparison of", "negative"))
    return error.classes[:1] in (("ArgumentError",), ("RuntimeError",)) and not is_slip


def _reproduce(entry: CallEntry, program: str, calls: Sequence[Sequence[Any]]) -> str:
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


def _examples(owner: str, name: str) -> list[str]:
    game = owner or "Game"
    return [
        f"{game}.new(secret).{name}(guess)",
        f"{game}.allocate.instance_eval {{ @code = secret; {name}(guess) }}",
    ]


def _outlining() -> Outlining:
    from pegcheck._languages.ruby import outlining

    return outlining


LANGUAGE = Language(
    name="Ruby",
    endings=(".rb",),
    tool=Tool(
        "ruby", "install it with apt install ruby or brew install ruby, or see ruby-lang.org"
    ),
    command=_command,
    rejects=_rejects,
    reproduce=_reproduce,
    outlining=_outlining,
    examples=_examples,
    if_a_package_is_missing="Install the gem, or run pegcheck under bundle exec.",
    objects=True,
)
