"""The command that checks a finding again: the options that were given, and all that was learnt."""

import glob
import os
import re
import shlex
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

from msgspec.structs import replace

from pegcheck._contracts import contract_named
from pegcheck._contracts.profiles import spell
from pegcheck._core.errors import flag
from pegcheck._core.run import Finding, Run

FILE_OPTIONS = ("cases", "baseline", "words")  # Their paths start from the current folder.
_TEACHERS_OWN = ("cases", "baseline", "interpreter", "browser", "env", "header", "in_place")
_WRITES = ("update_baseline", "failures")
_PASSWORD = re.compile(r"(?<=://)[^/\s]*@")
_SECRET_VARIABLE = re.compile(r"(\w*(?:KEY|TOKEN|PASS|SECRET|AUTH|CRED)\w*)=(?!.*{secret})", re.I)


@dataclass(frozen=True)
class Invocation:
    """How a target was checked. `options` name it too, and it ran in `folder`."""

    command: Literal["run", "play", "verify"]
    options: Mapping[str, Any]
    folder: Path = Path()
    each: bool = False
    beside_config: bool = False  # The keys at the top of that file would apply to the command too.

    def for_author(self) -> "Invocation":
        """As the author of one folder of `--each` can type it there."""
        options = {key: value for key, value in self.options.items() if key not in _TEACHERS_OWN}
        if (words := options.pop("words", None)) and _is_inside(words, self.folder):
            options["words"] = os.path.relpath(words, self.folder)
        return Invocation(self.command, options)


def with_rechecks(run: Run, invocation: Invocation) -> Run:
    findings = (replace(f, recheck=_recheck(run, f, invocation)) for f in run.findings)
    return replace(run, findings=tuple(findings))


def without_secrets(options: Mapping[str, Any]) -> dict[str, Any]:
    """With a stand-in for each header's value, password in a URL and secret variable."""
    cleaned = dict(options)
    for name in options.keys() & {"url", "page", "start", "guess", "env", "header"}:
        texts = tuple(_without_secret(name, text) for text in _values(options[name]))
        cleaned[name] = texts[0] if isinstance(options[name], str) else texts
    return cleaned


def _without_secret(name: str, text: str) -> str:
    if name == "header":
        return f"{text.partition(':')[0]}: VALUE"
    if name == "env" and (found := _SECRET_VARIABLE.match(text)):
        return found[1]  # Its value then comes from the environment.
    return _PASSWORD.sub("USER:PASSWORD@", text)


def _recheck(run: Run, finding: Finding, invocation: Invocation) -> str:
    options = _narrowed(run, finding, {**invocation.options, **run.learnt})
    options = {key: value for key, value in without_secrets(options).items() if key not in _WRITES}
    folder = invocation.folder
    if invocation.each:  # It keeps what protects the teacher from the folder's code.
        options = {"each": str(folder)} | options
    elif folder != Path():
        options |= {k: os.path.relpath(options[k], folder) for k in FILE_OPTIONS if k in options}
    if invocation.beside_config:
        options = {"config": os.devnull} | options
    command = shlex.join(["pegcheck", invocation.command, *_words(options)])
    return command if invocation.each else run_in(folder, command)


def run_in(folder: Path, command: str) -> str:
    if folder == Path():
        return command
    path = f"./{folder}" if str(folder).startswith("-") else str(folder)
    return f"(cd {shlex.quote(path)} && {command})"


def _narrowed(run: Run, finding: Finding, options: dict[str, Any]) -> dict[str, Any]:
    """The whole check says most. But other failures would keep it at 1 once this is mended."""
    has_others = len(run.findings) > 1 or "baseline" in options
    cases = [] if run.played or run.recorded else _selectable(run, finding)
    if has_others and cases and not finding.narrowing:
        wider = ("baseline", "exhaustive", "shard")
        options = {key: value for key, value in options.items() if key not in wider}
        return options | {"only": tuple(map(glob.escape, cases))}
    if options.get("update_baseline"):  # The baseline now excuses this finding.
        del options["baseline"]
    return options | finding.narrowing


def _selectable(run: Run, finding: Finding) -> list[str]:
    """The finding's cases that `--only` can pick, and that fail by themselves."""
    if finding.kind == "order-dependent":
        return []
    whole = {"probe", "exhaustive", *contract_named(run.contract).live_suites}
    if run.exhaustive and "exhaustive" not in run.suites:
        whole.add("patterns")
    return [case for case in finding.case_ids if case.partition("/")[0] not in whole]


def _words(options: Mapping[str, Any]) -> Iterator[str]:
    last = options.get("command") or options.get("files") or ()
    for name, value in options.items():
        if isinstance(value, bool):
            yield flag(name if value else f"no_{name}")
        elif name in ("length", "symbols", "shard") and isinstance(value, tuple | list):
            yield from (flag(name), ("/" if name == "shard" else "..").join(map(str, value)))
        elif name not in ("command", "files"):
            yield from (word for text in _values(value) for word in (flag(name), text))
    if "command" in options or any(word.startswith("-") for word in last):
        yield "--"
    yield from last


def _values(value: Any) -> list[str]:
    if isinstance(value, Mapping):
        return [f"{field}={spell(member)}" for field, member in value.items()]
    return list(map(str, value)) if isinstance(value, tuple | list) else [str(value)]


def _is_inside(path: str, folder: Path) -> bool:
    return Path(path).resolve().is_relative_to(folder.resolve())
