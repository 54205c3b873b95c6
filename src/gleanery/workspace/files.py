"""Getting records in from files and from Python, and out to files."""

from __future__ import annotations

import logging
import os
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, BinaryIO, cast

from gleanery import plugins
from gleanery.store import catalog
from gleanery.table.filters import as_filters
from gleanery.workspace.base import WorkspaceBase, listed
from gleanery.workspace.tables import Where

if TYPE_CHECKING:
    from datetime import date

    import pandas

    from gleanery.export.report import ExportReport, Format
    from gleanery.importer.reports import ImportReport
    from gleanery.plugins import DomainFilter
    from gleanery.store.writer import Tally

PathLike = str | os.PathLike[str]


class Files(WorkspaceBase):
    def add(
        self,
        name: str,
        rows: Iterable[Mapping[str, Any]],
        *,
        source: str = "python",
        key: str | Sequence[str] = (),
    ) -> Tally:
        """Add dicts to a collection as records. Rows that the source already gave are held once.

        With `key`, a row whose key columns match a record's is a change to that record.
        """
        from gleanery.columns.align import line_up
        from gleanery.importer.batches import BatchWriter, filling
        from gleanery.readers.json import as_rows

        with filling(self._store, name, "list") as collection:
            filler = BatchWriter(self._store, collection, source)
            tally = filler.add_all(as_rows(rows), listed(key), self._progress)
            for change in line_up(self._store, collection):
                logging.getLogger(__name__).warning("%s: %s", name, change)
        return tally

    def import_files(
        self,
        paths: PathLike | Iterable[PathLike],
        name: str | None = None,
        *,
        key: str | Sequence[str] = (),
        base_url: str = "",
        processes: int | None = None,
        encoding: str | None = None,
        header_row: int | None = None,
        no_header: bool = False,
        sheet: str | int | Sequence[str | int] = (),
        dry_run: bool = False,
        relative_to: PathLike | None = None,
    ) -> ImportReport:
        """Import tables, JSON, saved pages, documents and patent files, or folders and ZIPs.

        Without `name`, a collection is named after its file or folder. Rows and files that
        cannot be read are listed in the report, and the rest is kept. `base_url` is the URL
        that saved pages' links are relative to. `processes` read patent files side by side.

        `encoding`, `header_row` (from 1) and `no_header` replace what would be detected, and
        `sheet` chooses sheets by name or number. `dry_run` stores nothing, and gives each
        table's columns and first rows in the report's `tables`. A source is known by its file's
        whole path, or by its path from the folder `relative_to`, so that it can be moved.
        """
        from gleanery.importer.dispatch import import_files
        from gleanery.importer.options import ImportOptions

        given = [paths] if isinstance(paths, str | os.PathLike) else paths
        files = [Path(path).expanduser() for path in given]
        sheets = list(map(str, [sheet] if isinstance(sheet, str | int) else sheet))
        layout = (encoding or "", header_row, no_header, sheets)
        root = str(Path(relative_to).expanduser().resolve()) if relative_to else ""
        options = ImportOptions(name, listed(key), base_url, processes, *layout, dry_run, root)
        return import_files(
            self._store, files, options, plugins.importers(self.path), self._progress
        )

    def export(
        self,
        name: str,
        to: PathLike | BinaryIO,
        format: Format | None = None,
        *,
        all: bool = False,
        since: str | float | date | None = None,
        where: Where = (),
        sort: str = "",
        query: str = "",
        patents: DomainFilter | None = None,
        columns: str | Sequence[str] = (),
    ) -> ExportReport:
        """Write a collection to a path, whole or not at all, or to an open binary file.

        The format follows the file's name unless it is given. There is one line per group unless
        `all`. `since` keeps what is new, changed or gone since then; `where` and `sort` are as
        in `table`; `query` keeps what a search matches, and `patents` the families that
        meet a patent filter. `columns` chooses and orders the columns, `_url` and the like too.
        """
        from gleanery.export import formats
        from gleanery.export.atomic import destination
        from gleanery.export.rows import ExportRows

        collection = self._collection(name)
        path = Path(to).expanduser() if isinstance(to, str | os.PathLike) else None
        format = formats.choose_format(format, path)
        start = None
        if since is not None:
            from gleanery.export.since import moment

            start = moment(self._store, collection, since)
        with destination(path or cast(BinaryIO, to)) as file:
            ids, notes = self._selected(collection, where, sort, query, every=all)
            if patents:
                from gleanery.plugins import narrowed

                ids, more = narrowed(self._store, collection, patents, ids)
                notes += more
            lines = ExportRows(
                self._store,
                collection,
                self._progress,
                every=all,
                since=start,
                ids=ids,
                chosen=listed(columns),
            )
            report = formats.write(
                self._store, file, lines, format, plugins.exporter(collection.kind)
            )
        report.notes = list(dict.fromkeys(report.notes + notes))
        return report

    def dataframe(
        self,
        name: str,
        *,
        where: Where = (),
        sort: str = "",
        query: str = "",
        all: bool = False,
        columns: str | Sequence[str] = (),
    ) -> pandas.DataFrame:
        """Return the lines of an export as a pandas DataFrame, with numbers and dates as such.

        `frame.attrs["units"]` gives each amount's unit, and `attrs["folded"]` how many duplicates
        have no line. A typed column with cells that have no value, such as "面议", has its text
        beside it as `NAME_text`; ranges add `NAME_low` and `NAME_high`, and several units
        `NAME_value` and `NAME_unit`. `attrs["notes"]` names the cells that could not be read.
        """
        from gleanery.export.dataframe import dataframe
        from gleanery.export.rows import ExportRows

        collection = self._collection(name)
        ids, notes = self._selected(collection, where, sort, query, every=all)
        lines = ExportRows(
            self._store, collection, self._progress, every=all, ids=ids, chosen=listed(columns)
        )
        return dataframe(self._store, lines, notes)

    def _selected(
        self, collection: catalog.Collection, where: Where, sort: str, query: str, *, every: bool
    ) -> tuple[list[int] | None, list[str]]:
        from gleanery.export.selection import selected_ids

        notes: list[str] = []

        def search() -> Iterable[int]:
            from gleanery.search.execute import matches

            return matches(self._indexes, query, collection.name, False, notes)

        filters = as_filters(where, self._column_names(collection))
        ids, more = selected_ids(
            self._store,
            collection,
            filters,
            sort,
            search if query else None,
            self._progress,
            every=every,
        )
        return ids, notes + more
