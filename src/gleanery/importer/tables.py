"""Storing the tables of one file, each as a source."""

from __future__ import annotations

from collections.abc import Iterator

from gleanery.errors import FormatError
from gleanery.importer.batches import BatchWriter
from gleanery.importer.options import ImportOptions
from gleanery.importer.rereading import OldSource, Reading
from gleanery.progress import Progress
from gleanery.readers import archives, json
from gleanery.readers.files import InputFile
from gleanery.readers.remarks import Tell, note
from gleanery.readers.sheet import Batch
from gleanery.readers.sniff import Kind
from gleanery.readers.tables import FileTable, TableOptions, tables
from gleanery.store import catalog
from gleanery.store.database import Store
from gleanery.store.writer import Tally


class TableImporter:
    def __init__(
        self,
        store: Store,
        collection: catalog.Collection,
        options: ImportOptions,
        progress: Progress,
    ) -> None:
        self._store = store
        self._collection = collection
        self._options = options
        self._progress = progress

    def add(self, file: InputFile, kind: Kind, before: Reading | None, tell: Tell) -> Tally:
        """`before` is how the file was read when it was last imported."""
        total, given = Tally(), self._options
        now = Reading.of("", given, before)
        if now.header_row != given.header_row:
            tell(note("importer.header_as_before", row=now.header_row))
        options = TableOptions(now.header_row, now.no_header, given.sheets)
        with archives.unpacked(file) as plain:
            for source, batches in self._sources(plain, kind, options, before, tell):
                writer = BatchWriter(self._store, self._collection, source, tell)
                total.add(
                    writer.add_all(batches, given.key, self._progress, file.saved_at, now.key)
                )
        if total == Tally():
            raise FormatError("importer.no_records")
        return total

    def _sources(
        self, file: InputFile, kind: Kind, options: TableOptions, before: Reading | None, tell: Tell
    ) -> Iterator[tuple[str, Iterator[Batch]]]:
        if kind == "json":
            yield file.name, json.as_rows(json.read_objects(file, tell))
            return
        old = {}
        if before and before.from_format_1:
            options = options._replace(split=False)
            held = catalog.sources(self._store, self._collection.id)
            old = {one.address: one for one in held if one.address.startswith(file.name)}
            for table in () if before.is_corrected else tables(file, lambda _: None, options):
                if source := old.get(_source_name(file, table)):
                    was = OldSource(self._store, source)
                    was.correct(was.under_old_names(table), is_workbook=kind == "workbook")
        for table in tables(file, tell, options):
            if source := old.get(name := _source_name(file, table)):
                yield name, OldSource(self._store, source).under_old_names(table)
            else:
                yield name, table.batches


def _source_name(file: InputFile, table: FileTable) -> str:
    place = ", ".join(filter(None, (table.sheet, f"table {table.number}" * (table.number > 1))))
    return f"{file.name} [{place}]" if place else file.name
