"""Importing files: telling what each one is, and handing it to its reader."""

from __future__ import annotations

import os
import re
import tempfile
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from contextlib import ExitStack, closing
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from msgspec.structs import replace

from gleanery.columns.align import line_up
from gleanery.errors import FormatError, LimitError, NotFoundError
from gleanery.importer.batches import SavedPagesWriter, filling
from gleanery.importer.options import ImportOptions
from gleanery.importer.plugins import ImportPlugin
from gleanery.importer.reports import ImportReport, Remarks, previews
from gleanery.importer.rereading import Reading
from gleanery.importer.tables import TableImporter
from gleanery.messages import Message
from gleanery.progress import Progress
from gleanery.readers import archives, delimited
from gleanery.readers.files import InputFile
from gleanery.readers.remarks import Remark, Tell, note
from gleanery.readers.saved_page import open_page
from gleanery.readers.sniff import Kind, Sample
from gleanery.store import catalog, imports
from gleanery.store.database import DATABASE, Store
from gleanery.store.writer import Tally

if TYPE_CHECKING:
    from gleanery.importer.saved_pages import SavedLists

# Other text, such as a README, is a table if the user named the file, or if it plainly is one.
_TABLE_SUFFIXES = (".csv", ".tsv", ".tab", ".xlsx", ".xlsm", ".xlsb", ".xls", ".ods")
_TEXT_SUFFIXES = (".txt", ".dat", "")
_REFUSALS = {"xml": "importer.xml", "mail": "importer.mail", "locked": "readers.locked"}
_WHOLE = {"html", "document"}
"""The kinds of file that can be one record."""


def import_files(
    store: Store,
    paths: Sequence[Path],
    options: ImportOptions,
    plugins: Sequence[ImportPlugin[Any]],
    progress: Progress,
) -> ImportReport:
    """Import files, folders and archives. One that cannot be read does not stop the others."""
    if missing := [path for path in paths if not path.exists()]:
        raise NotFoundError("importer.no_such_file", path=missing[0])
    if not options.dry_run:
        return _Import(store, options, plugins, progress).run(paths)
    # Importing into a scratch workspace shows exactly what an import would do.
    with (
        tempfile.TemporaryDirectory(prefix="gleanery-") as folder,
        closing(Store(Path(folder))) as scratch,
    ):
        report = _Import(scratch, options, plugins, progress).run(paths)
        report.tables = list(previews(scratch))
    return report


def _name_for(path: Path) -> str:
    stem = path.name if path.is_dir() else Path(path.name.removesuffix(".gz")).stem
    printable = "".join(filter(str.isprintable, stem))
    return re.sub(r"(?i)^(?:[._\s]|sqlite_)+|\\", "", printable)[:80] or "files"


def _is_workspace(folder: Path) -> bool:
    return (folder / DATABASE).exists()


class _Import:
    def __init__(
        self,
        store: Store,
        options: ImportOptions,
        plugins: Sequence[ImportPlugin[Any]],
        progress: Progress,
    ) -> None:
        self._store = store
        self._options = options
        self._progress = progress
        self._claimed: dict[ImportPlugin[Any], list[tuple[InputFile, Any]]] = {
            plugin: [] for plugin in plugins
        }
        self._report = ImportReport()

    def run(self, paths: Sequence[Path]) -> ImportReport:
        name, first_page = self._options.name, None
        targets: dict[str, dict[InputFile, Kind]] = {}
        with archives.FileFinder(self._report.tell, _is_workspace) as finder:
            # Unless a name is given, each path fills its own collection, but loose pages share one.
            for path in dict.fromkeys(path.resolve() for path in paths):
                files, own = self._unclaimed(finder.find(path)), _name_for(path)
                if any(_is_whole(file, kind) and file.named for file, kind in files.items()):
                    own = first_page = first_page or own
                targets.setdefault(own if name is None else name, {}).update(files)
            for target, files in targets.items():
                self._fill(target, files)
            for plugin, claimed in self._claimed.items():
                if self._options.dry_run:
                    for file, format in claimed:
                        self._report.tell(note("importer.read_as", file=file.name, format=format))
                elif claimed:
                    plugin.run(self._store, claimed, self._options, self._report, self._progress)
        self._report.remarks = [
            replace(r, file=self._known_as(r.file)) for r in self._report.remarks
        ]
        return self._report

    def _known_as(self, name: str) -> str:
        root = self._options.relative_to
        return name.removeprefix(root + os.sep) if root else name

    def _unclaimed(self, samples: Iterable[Sample]) -> dict[InputFile, Kind]:
        """Set the plug-ins' files aside, and return the others that can be read."""
        encoding = self._options.encoding
        stated = (
            one._replace(
                file=replace(one.file, name=self._known_as(one.file.name), encoding=encoding)
            )
            for one in samples
        )
        files = {one.file: one.kind for one in stated if not self._claim(one) and self._fits(one)}
        unpacked: Counter[str] = Counter()
        for file in files:
            unpacked[file.archive] += file.size * bool(file.archive)
        for archive, size in unpacked.items():
            try:
                archives.check_unpacked(size)
            except LimitError as error:
                self._report.tell(Remark(error.message, failed=True, file=archive))
                files = {file: kind for file, kind in files.items() if file.archive != archive}
        return files

    def _claim(self, sample: Sample) -> bool:
        for plugin, claimed in self._claimed.items():
            if (format := plugin.recognise(sample, self._options)) is not None:
                claimed.append((sample.file, format))
                return True
        return False

    def _fits(self, sample: Sample) -> bool:
        file, _, kind = sample
        is_meant = file.named or file.suffix in _TABLE_SUFFIXES or kind == "locked"
        if kind in ("workbook", "json", *_WHOLE):
            return True
        # Any text passes for a table of one column, so under another name it has to be a real one.
        is_plain = file.suffix in (*_TABLE_SUFFIXES, *_TEXT_SUFFIXES)
        if kind == "text" and is_meant and is_plain:
            return True
        if kind == "text" and (is_meant or is_plain) and delimited.is_table(sample.text):
            return True
        message = Message(_REFUSALS.get(kind, "importer.unknown_format"))
        self._report.tell(Remark(message, failed=is_meant, file=file.name))
        return False

    def _fill(self, name: str, files: dict[InputFile, Kind]) -> None:
        held = catalog.find(self._store, name)
        if held and held.kind == "pages" and all(map(_is_whole, files, files.values())):
            self._fill_pages(name, files)
            return
        whole: dict[InputFile, Kind] = {
            file: kind for file, kind in files.items() if kind == "document"
        }
        if len(whole) < len(files):
            unlisted = self._fill_lists(name, {f: k for f, k in files.items() if f not in whole})
            whole |= dict.fromkeys(unlisted, "html")
        if whole:
            self._fill_pages(f"{name}-pages" if catalog.find(self._store, name) else name, whole)

    def _fill_lists(self, name: str, files: dict[InputFile, Kind]) -> list[InputFile]:
        """Import tables and lists, and return the pages that hold none."""
        unlisted: list[InputFile] = []
        with filling(self._store, name, "list") as collection, ExitStack() as finishing:
            tables, lists = (
                TableImporter(self._store, collection, self._options, self._progress),
                None,
            )
            for done, (file, kind) in enumerate(files.items()):
                self._progress(Message("importer.importing", name=name), done, len(files))
                before = self._last_reading(collection, file)
                # Format 1 read HTML as a page, even under the name of a workbook.
                if not (
                    _is_whole(file, kind) or (kind == "html" and before and before.from_format_1)
                ):
                    self._once(collection, file, partial(tables.add, file, kind, before))
                    continue
                if lists is None:
                    from gleanery.importer.saved_pages import SavedLists

                    lists = SavedLists(self._store, collection)
                    finishing.callback(lists.finish)
                self._once(collection, file, partial(self._add_list, lists, file, unlisted))
            for change in line_up(self._store, collection):
                self._report.tell(Remark(change, file=collection.name))
        return unlisted

    def _add_list(
        self, lists: SavedLists, file: InputFile, unlisted: list[InputFile], tell: Tell
    ) -> Tally | None:
        tally = lists.add(file, open_page(file, self._options.base_url), tell)
        if tally is None:
            unlisted.append(file)
        return tally

    def _fill_pages(self, name: str, files: dict[InputFile, Kind]) -> None:
        from gleanery.importer.documents import add_document
        from gleanery.importer.saved_pages import add_whole

        def add(file: InputFile, writer: SavedPagesWriter, tell: Tell) -> Tally:
            if files[file] == "document":
                return add_document(self._store, writer, file, tell)
            base_url = self._options.base_url
            return add_whole(self._store, writer, file, open_page(file, base_url), base_url)

        with filling(self._store, name, "pages") as collection:
            folders = {file: str(Path(file.name).parent) for file in files}
            writers = {
                one: SavedPagesWriter(self._store, collection, one) for one in folders.values()
            }
            for done, file in enumerate(files):
                self._progress(Message("importer.importing", name=name), done, len(files))
                self._once(collection, file, partial(add, file, writers[folders[file]]))
            for writer in writers.values():
                writer.finish()

    def _last_reading(self, collection: catalog.Collection, file: InputFile) -> Reading | None:
        held = imports.held(self._store, collection.id, file.name)
        return Reading.loads(held.reading) if held else None

    def _once(
        self, collection: catalog.Collection, file: InputFile, add: Callable[[Tell], Tally | None]
    ) -> None:
        """Import a file, unless the collection holds it just as it is now."""
        remarks, tally = Remarks(), None
        held = imports.held(self._store, collection.id, file.name)
        before = Reading.loads(held.reading) if held else None
        try:
            now = Reading.of(file.digest(), self._options, before)
            if held and now == before:
                tally, remarks = Tally(unchanged=held.records), Remarks.loads(held.remarks)
            elif before and now.digest == before.digest and now.layout != before.layout:
                raise FormatError("importer.read_otherwise", name=collection.name)
            elif tally := add(remarks.tell):
                records = tally.new + tally.changed + tally.unchanged
                done = imports.Imported(now.dumps(), records, remarks.dumps())
                imports.remember(self._store, collection.id, file.name, done)
        except (FormatError, LimitError) as error:
            remarks.tell(Remark(error.message, failed=True))
        self._report.add([replace(one, file=file.name) for one in remarks.listed], remarks.failures)
        if tally:
            self._report.count(collection.name, tally, files=1)


def _is_whole(file: InputFile, kind: Kind) -> bool:
    """Whether it is a page or a document. HTML under a workbook's name is read as a sheet."""
    return kind == "document" or (kind == "html" and file.suffix not in _TABLE_SUFFIXES)
