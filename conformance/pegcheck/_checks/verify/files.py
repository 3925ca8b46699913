"""Tells what kind of file `verify` was given, and hands its records to the right reader."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING

from pegcheck._checks.verify.audit import Audit
from pegcheck._checks.verify.own_format import OwnFormat, is_own_format
from pegcheck._config.records import VerifyConfig
from pegcheck._contracts import contract_named
from pegcheck._contracts.base import Contract
from pegcheck._core.errors import UsageError
from pegcheck._core.ledger import Unknown
from pegcheck._core.progress import Progress
from pegcheck._files.json_records import JsonReader, Texts, looks_like_json
from pegcheck._files.json_tables import JsonRows
from pegcheck._files.lines import LineBatches
from pegcheck._files.pipe_tables import has_pipe_table, read_pipe_tables
from pegcheck._files.records import Record
from pegcheck._files.tables import Rows, read_delimited
from pegcheck._files.text import MAX_FILE_BYTES, reading

if TYPE_CHECKING:
    from pegcheck._checks.verify.tables import Tables

_WORKBOOKS = (".xlsx", ".xlsm", ".xls", ".ods", ".numbers")
_WITH_PIPE_TABLES = (".md", ".markdown", ".feature")
_FIRST_RECORDS = 500


class FileCheck:
    def __init__(self, config: VerifyConfig, audit: Audit, progress: Progress) -> None:
        self.contract = config.contract  # If it is not stated, the first record decides.
        self._config, self._audit, self._progress = config, audit, progress

    def check(self, path: str) -> None:
        """A file that breaks off is a problem, but what was found in it until then stands."""
        try:
            if path.lower().endswith(_WORKBOOKS):
                raise UsageError(f"{path} is a workbook; save its sheet as CSV")
            # A bad byte spoils one record, as where a log's last line was cut off.
            with reading(path, errors="surrogateescape") as file:
                batches = LineBatches(file, keep_on_interrupt=True)
                try:
                    self._check(batches, path)
                finally:
                    if batches.interrupted:
                        raise KeyboardInterrupt
        except UsageError as problem:
            self._audit.ledger.lacks(str(problem))

    def _check(self, batches: LineBatches, path: str) -> None:
        head = batches.peek()
        start = "".join(head)
        if not start.strip():
            raise UsageError(f"{path} holds no records")
        if looks_like_json(start):
            self._check_json(batches, path)
            return
        tables = self._tables(path)
        if Path(path).suffix.lower() in _WITH_PIPE_TABLES or has_pipe_table(head):
            read = read_pipe_tables(batches, path, tables.is_header, self._on_step)
        else:
            read = read_delimited(batches, path, tables.is_header)
        self._feed(tables, ([rows] for rows in read))

    def _unknown(self, problem: object) -> None:
        """Something that may be a record, but cannot be read as one."""
        self._audit.ledger.observe()
        self._audit.ledger.enter(Unknown(str(problem)))

    def _on_step(self, place: str) -> None:
        if not self._config.columns.names:
            self._unknown(
                f"{place}: this case is written as steps, and only tables are read. Put it in a"
                " table, or name the columns with --columns to judge the tables alone"
            )

    def _check_json(self, batches: LineBatches, path: str) -> None:
        reader = iter(
            JsonReader(batches, path, MAX_FILE_BYTES, self._unknown, arrays_are_rows=True)
        )
        if (first := next(reader, None)) is None:
            raise UsageError(f"{path} holds no records")
        if self._is_own_format(first):
            self._check_own_format(first, reader)
        else:
            tables = self._tables(path)
            self._feed(tables, self._json_tables(chain([first], reader), tables))

    def _is_own_format(self, first: Texts) -> bool:
        config = self._config
        if config.contract and not config.contract.has_pegs:
            return True
        is_described = config.columns.names or config.records or config.result or config.response
        indexes = range(0 if is_described else min(len(first.texts), 20))
        return any(is_own_format(first.value(index, allows_nan=True)) for index in indexes)

    def _check_own_format(self, first: Texts, rest: Iterator[Texts]) -> None:
        records = [Record.at(first, 0)]
        for index in range(1, min(len(first.texts), _FIRST_RECORDS)):
            with suppress(UsageError):
                records.append(Record.at(first, index))
        if self._config.hard_mode:
            raise UsageError(f"{first.file} is a case file, which has no games for --hard-mode")
        contract = self._contract(records[0].contract("feedback"))
        own = OwnFormat(records, contract, self._config, self._audit)
        for texts in chain([first], rest):
            own.judge(texts)
            self._progress.advance(len(texts.texts))

    def _contract(self, name: str) -> Contract:
        self.contract = self.contract or contract_named(name)
        return self.contract

    def _tables(self, path: str) -> "Tables":
        from pegcheck._checks.verify.tables import Tables

        if not (contract := self._contract("feedback")).has_pegs:
            raise UsageError(f"{path} is not a case file, and {contract.name} takes no other")
        return Tables(path, self._config, self._audit)

    def _feed(self, tables: "Tables", batches: Iterable[Iterable[Rows]]) -> None:
        try:
            try:
                for batch in batches:
                    for rows in batch:
                        tables.add(rows)
                        self._progress.advance(len(rows))
                    tables.learn_if_full()
            except UsageError:
                tables.learn()
                raise
            tables.learn()
            tables.check_that_it_had_any()
        finally:
            tables.finish()

    def _json_tables(self, batches: Iterator[Texts], tables: "Tables") -> Iterator[list[JsonRows]]:
        from pegcheck._checks.verify import json_rows

        if expression := self._config.records:
            yield from json_rows.selected(batches, expression, self._audit)
            return
        for texts in batches:
            yield json_rows.tables_of(texts, not tables.has_only_whole_records, self._audit)
