"""Writes cases with their right answers."""

from itertools import chain

from pegcheck._cases.generate import records
from pegcheck._config.records import GenerateConfig
from pegcheck._core import jsontext
from pegcheck._core.errors import UsageError
from pegcheck._files.text import writing


def generate(config: GenerateConfig) -> None:
    lines = map(jsontext.encode, records(config.cases, config.minimal))
    with writing(config.path) as file:
        if (first := next(lines, None)) is None:
            raise UsageError("no case was selected")
        if config.format == "json":
            file.writelines(chain([b"[\n", first], (b",\n" + line for line in lines), [b"\n]\n"]))
        else:
            file.writelines(line + b"\n" for line in chain([first], lines))
