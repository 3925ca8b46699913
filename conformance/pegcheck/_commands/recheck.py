"""Gives each finding its line and its commands, as they hold where the reader stands."""

import glob
import os
import re
import shlex
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from pegcheck._config.launch import names_a_secret
from pegcheck._config.targets import Task
from pegcheck._contracts import contract_named
from pegcheck._contracts.profiles import spell
from pegcheck._core.errors import flag
from pegcheck._core.run import Finding, Run, SourceLine
from pegcheck._diagnosis.crashes import located
from pegcheck._reports.handout import without_paths

FILE_OPTIONS = ("cases", "baseline", "words")  # Their paths start from the current folder.
_TEACHERS_OWN = ("cases", "baseline", "interpreter", "browser", "env", "header", "in_place")
_WRITES = ("update_baseline", "failures")
_PASSWORD = re.compile(r"(?<=://)[^/\s]*@")


def for_user(run: Run, task: Task, beside_config: bool = False) -> Run:
    """For the current folder, though the target ran in its own.

    With `beside_config`, the keys at the top of that file would apply to the recheck too.
    """
    options, folder = dict(task.options), task.folder
    if task.each:  # It keeps what protects the teacher from the folder's code.
        options = {"each": str(folder)} | options
    elif folder != Path():
        options |= {k: os.path.relpath(options[k], folder) for k in FILE_OPTIONS if k in options}
    if beside_config:
        options = {"config": os.devnull} | options
    run = with_rechecks(located(run, folder), "play" if task.play else "run", options)
    if folder == Path():
        return run
    findings = (
        replace(
            finding,
            reproduce=finding.reproduce and _run_in(folder, finding.reproduce),
            recheck=finding.recheck if task.each else _run_in(folder, finding.recheck),
            source=_below(folder, finding.source),
        )
        for finding in run.findings
    )
    return replace(run, findings=tuple(findings), scorer=_below(folder, run.scorer))


def for_author(run: Run, task: Task) -> Run:
    """For one folder of `--each`, on another machine."""
    options = {key: value for key, value in task.options.items() if key not in _TEACHERS_OWN}
    words, folder = options.pop("words", None), task.folder
    if words and Path(words).resolve().is_relative_to(folder.resolve()):
        options["words"] = os.path.relpath(words, folder)
    run = with_rechecks(located(run, folder), "play" if task.play else "run", options)
    return without_paths(run, folder)


def with_rechecks(run: Run, command: str, options: Mapping[str, Any]) -> Run:
    """A recheck has the options that were given, and all that was learnt."""

    def recheck(finding: Finding) -> str:
        narrowed = without_secrets(_narrowed(run, finding, {**options, **run.learnt}))
        kept = {key: value for key, value in narrowed.items() if key not in _WRITES}
        return shlex.join(["pegcheck", command, *_words(kept)])

    return replace(run, findings=tuple(replace(f, recheck=recheck(f)) for f in run.findings))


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
    if name == "env" and names_a_secret(variable := text.partition("=")[0]):
        return text if "{secret}" in text else variable  # Its value then comes from outside.
    return _PASSWORD.sub("USER:PASSWORD@", text)


def _run_in(folder: Path, command: str) -> str:
    path = f"./{folder}" if str(folder).startswith("-") else str(folder)
    return f"(cd {shlex.quote(path)} && {command})"


def _below(folder: Path, source: SourceLine | None) -> SourceLine | None:
    return source and replace(source, file=os.path.normpath(folder / source.file))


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
