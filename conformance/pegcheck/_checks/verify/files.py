"""Tells what kind of file `verify` was given, and hands its records to the right reader."""

from itertools import chain

from pegcheck._checks.verify.audit import Audit
from pegcheck._checks.verify.case_file import CaseFile, is_case_file
from pegcheck._checks.verify.tables import Tables
from pegcheck._core.errors import UsageError
from pegcheck._files.json_records import JsonReader, looks_like_json
from pegcheck._files.json_tables import all_tables, picked_tables
from pegcheck._files.pipe_tables import has_pipe_table, read_pipe_tables
from pegcheck._files.tables import read_delimited
from pegcheck._files.text import LineBatches, reading

_WORKBOOKS = (".xlsx", ".xlsm", ".xls", ".ods", ".numbers")
_WITH_PIPE_TABLES = (".md", ".markdown", ".feature")


def check_file(path: str, audit: Audit) -> None:
    """A file that breaks off is a problem, but what was found in it until then stands."""
    try:
        if path.lower().endswith(_WORKBOOKS):
            raise UsageError(f"{path} is a workbook; save its sheet as CSV")
        # A bad byte spoils one record, as where a log's last line was cut off.
        with reading(path, errors="surrogateescape") as file:
            batches = LineBatches(file, keep_on_interrupt=True)
            try:
                if not (start := "".join(batches.peek()).strip()):
                    raise UsageError(f"{path} holds no records")
                (_check_json if looks_like_json(start) else _check_text)(batches, path, audit)
            finally:
                if batches.interrupted:
                    raise KeyboardInterrupt
    except UsageError as problem:
        audit.ledger.lacks(str(problem))


def _check_text(batches: LineBatches, path: str, audit: Audit) -> None:
    def on_guess_step(place: str) -> None:
        if not audit.config.columns:
            audit.observe_unreadable(
                f"{place}: this case is written as steps, and only tables are read. Put it in a"
                " table, or name the columns with --columns to judge the tables alone"
            )

    tables = Tables(path, audit)
    if path.lower().endswith(_WITH_PIPE_TABLES) or has_pipe_table(batches.peek()):
        read = read_pipe_tables(batches, path, tables.is_header, on_guess_step)
    else:
        read = read_delimited(batches, path, tables.is_header)
    tables.check([rows] for rows in read)


def _check_json(batches: LineBatches, path: str, audit: Audit) -> None:
    reader = iter(JsonReader(batches, path, audit.observe_unreadable))
    unknown = audit.ledger.unknown
    if (first := next(reader, None)) is None:
        if audit.ledger.unknown == unknown:  # No broken record has been reported.
            raise UsageError(f"{path} holds no records")
        return
    records = chain([first], reader)
    if is_case_file(first, audit.config):
        case_file = CaseFile(first, audit)
        for texts in records:
            case_file.judge(texts)
    elif expression := audit.config.records:
        Tables(path, audit).check(picked_tables(records, expression))
    else:
        tables = Tables(path, audit)
        tables.check(all_tables(texts, not tables.has_only_whole_records) for texts in records)
