"""Checks recorded answers against the oracle, without running anything."""

import time
from codecs import getwriter
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any, TextIO, cast

from msgspec.structs import astuple, replace

from pegcheck._checks.verify.audit import SUITE, Audit
from pegcheck._checks.verify.tables import check_file
from pegcheck._config.records import parse_verify
from pegcheck._core.progress import Progress
from pegcheck._core.run import Run, WrongRecord
from pegcheck._files.text import writing


def verify(paths: Sequence[str], options: Mapping[str, Any], progress: Progress) -> Run:
    config, started = parse_verify(paths, options), time.monotonic()
    progress.begin(SUITE)
    with _listing(config.failures) as list_all:
        audit, interrupted = Audit(config, progress, list_all), False
        try:
            for path in paths:
                check_file(path, audit)
        except KeyboardInterrupt:
            interrupted = True
    run = audit.run(" ".join(paths), interrupted)
    return replace(run, seconds=round(time.monotonic() - started, 2))


@contextmanager
def _listing(path: str | None) -> Iterator[Callable[[WrongRecord], None] | None]:
    """Writes every wrong record as a row of CSV."""
    if path is None:
        yield None
        return
    from pegcheck._reports import spreadsheet

    with writing(path) as file:
        write_row = spreadsheet.writer(cast(TextIO, getwriter("utf-8")(file)))
        write_row(WrongRecord.__struct_fields__)
        yield lambda record: write_row(astuple(record))
