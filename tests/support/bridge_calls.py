"""Saves a source file, and talks to its language's bridge with no calibration in between."""

import json
import subprocess
from contextlib import closing
from pathlib import Path
from textwrap import dedent

from pegcheck._languages.calling.adapter import BridgeAdapter
from pegcheck._languages.language import Build, CallEntry, parse_call
from pegcheck._languages.project_scan import scan
from pegcheck._languages.registry import language_of
from pegcheck._targets.launching.launcher import Launcher
from support import need

# By the rule, this guess earns 1 black and 2 whites, and the marks 2, 1, 1, 0.
NUMBERS = [[1, 1, 2, 3], [1, 2, 1, 5]]
DIGITS = ["1123", "1215"]


def spelled(*names):
    """The same two codes, with these names for the symbols from 1."""
    return [[names[number - 1] for number in code] for code in NUMBERS]


def save(name, source):
    path = Path("game", name).absolute()
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(dedent(source), "utf-8")
    return path


def ask(path, expression, *requests, start=None):
    language = language_of(path)
    need(language.program)
    build = Path("build", path.name).absolute()
    build.mkdir(parents=True, exist_ok=True)
    with closing(Launcher()) as launcher:
        entry = CallEntry(str(path), expression, start)
        command = language.command(entry, language.program, Build(build, launcher))
    lines = "".join(json.dumps(request) + "\n" for request in requests)
    done = subprocess.run(command, input=lines.encode(), capture_output=True, timeout=100)
    return [json.loads(line) for line in done.stdout.splitlines()]


def value(path, expression, codes):
    """What it returns. It is called twice, since nothing may be left over from the first call."""
    first, second = ask(path, expression, codes, codes)
    assert (first["is"], first) == ("returned", second)
    return first["value"]


def entries(path, scorer):
    return [found.entry for found in scan(path).candidates(scorer)]


def adapter_for(call, interpreter, settings):
    return BridgeAdapter(CallEntry(*parse_call(call)), interpreter, settings)
