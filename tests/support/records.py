"""Runs `verify` and `generate` in this process."""

import shlex
from pathlib import Path

from pegcheck._commands.generate import generate
from pegcheck._commands.verify import verify
from pegcheck._config.records import parse_generate
from pegcheck._core.progress import Progress


def verified(content, name="log", **options):
    Path(name).write_bytes(content.encode() if isinstance(content, str) else content)
    return verify([name], options, Progress())


def wrong(run):
    """Where each wrong record is, and what it should be."""
    return [(record.place, record.expected) for record in run.wrong_records]


def options_in(text):
    """The options of some advice, from its first flag on."""
    words = shlex.split(text[text.index("--") :])
    return {flag[2:]: value for flag, value in zip(words[::2], words[1::2], strict=True)}


def generated(path, **options):
    generate(parse_generate({"output": path, **options}))
    return Path(path).read_text(encoding="utf-8")
