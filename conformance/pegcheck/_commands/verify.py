"""Checks recorded inputs and outputs against the oracle, without running anything."""

import time
from collections.abc import Iterator, Sequence
from itertools import chain
from typing import Any

from msgspec.structs import replace

from pegcheck._cases.suites import in_profile
from pegcheck._config.config import parse_options
from pegcheck._config.options import ProfileOptions, check_types
from pegcheck._core.errors import UsageError
from pegcheck._core.progress import Progress
from pegcheck._core.run import Run, Totals
from pegcheck._engine.summary import summarise
from pegcheck._files.records import Record, read_records
from pegcheck._judging.judge import Judge
from pegcheck._judging.tally import Example, Tally
from pegcheck._mapping.convention import Convention


def verify(paths: Sequence[str], options: ProfileOptions, progress: Progress) -> Run:
    check_types(options, ProfileOptions)
    started, records = time.monotonic(), chain.from_iterable(map(_records, paths))
    first = next(records)
    config = parse_options({"contract": first.contract("feedback"), **options}, ProfileOptions)
    contract, profile = config.contract, config.profile
    judge = Judge(Convention(contract), profile)
    tally, outside = Tally(judge), 0
    progress.begin("records")
    for record in chain([first], records):
        if (named := record.contract(contract.name)) != contract.name:
            raise record.problem(f"this record is for {named}, but the check is of {contract.name}")
        case = record.case(contract.name, "records", record.place)
        if in_profile(contract, profile, case):
            tally.add(Example(judge.value(case, _reply(record))))
        else:
            outside += 1
        progress.done += 1
    note = f"Records left out because they are outside the profile: {outside:,}." if outside else ""
    blank = Run(
        " ".join(paths),
        contract.name,
        "error",
        profile,
        Totals(),
        (),
        selection=("recorded answers",),
        partial=True,
        notes=tuple(filter(None, [note, contract.caveat])),
    )
    return replace(summarise(blank, judge, tally), seconds=round(time.monotonic() - started, 2))


def _records(path: str) -> Iterator[Record]:
    record = None
    for record in read_records(path):
        yield record
    if record is None:
        raise UsageError(f"{path} holds no records")


def _reply(record: Record) -> Any:
    if (reply := record.reply()) is None:
        raise record.problem(
            'the record has neither "output" nor "error"; pegcheck run --cases runs inputs'
        )
    return reply
