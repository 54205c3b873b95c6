"""Importing files: telling what each one is, and handing it to its reader."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack
from functools import partial
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Any

from msgspec.structs import replace

from gleanery.columns.align import line_up
from gleanery.errors import FormatError, LimitError, NotFoundError
from gleanery.importer.batches import BATCH, Batch, BatchWriter, filling
from gleanery.importer.plugins import ImportOptions, ImportPlugin
from gleanery.importer.reports import ImportReport, Remarks
from gleanery.messages import Message
from gleanery.progress import Progress
from gleanery.readers import archives, header_detection, json
from gleanery.readers.files import InputFile
from gleanery.readers.remarks import Remark, Tell
from gleanery.readers.sniff import Kind, Sample
from gleanery.store import catalog, imports
from gleanery.store.database import DATABASE, Store
from gleanery.store.writer import Tally

if TYPE_CHECKING:
    from gleanery.importer.saved_pages import SavedLists

# Other text, such as a README, is a table only if the user named the file.
_TABLE_SUFFIXES = (".csv", ".tsv", ".tab", ".xlsx", ".xlsm", ".xlsb", ".xls", ".ods")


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
    run = _Import(store, options, plugins, progress)
    with archives.FileFinder(
        run.report.tell, lambda folder: (folder / DATABASE).exists()
    ) as finder:
        targets: dict[str, dict[InputFile, Kind]] = {}
        first_page = None
        # Unless a name is given, each path fills its own collection, but loose pages share one.
        for path in dict.fromkeys(path.resolve() for path in paths):
            files, own = run.unclaimed(finder.find(path)), _name_for(path)
            if [(file.named, kind) for file, kind in files.items()] == [(True, "html")]:
                own = first_page = first_page or own
            targets.setdefault(own if options.name is None else options.name, {}).update(files)
        for name, files in targets.items():
            run.fill(name, files)
        for plugin, claimed in run.claimed.items():
            if claimed:
                plugin.run(store, claimed, options, run.report, progress)
    return run.report


def _name_for(path: Path) -> str:
    stem = path.name if path.is_dir() else Path(path.name.removesuffix(".gz")).stem
    printable = "".join(filter(str.isprintable, stem))
    return re.sub(r"(?i)^(?:[._\s]|sqlite_)+|\\", "", printable)[:80] or "files"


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
        self._key, self._base_url = options.key, options.base_url
        self._progress = progress
        self.claimed: dict[ImportPlugin[Any], list[tuple[InputFile, Any]]] = {
            plugin: [] for plugin in plugins
        }
        self.report = ImportReport()

    def unclaimed(self, samples: Iterable[Sample]) -> dict[InputFile, Kind]:
        """Set the plug-ins' files aside, and return the others that can be read."""
        files = {one.file: one.kind for one in samples if not self._claim(one) and self._fits(one)}
        unpacked: Counter[str] = Counter()
        for file in files:
            unpacked[file.archive] += file.size * bool(file.archive)
        for archive, size in unpacked.items():
            try:
                archives.check_unpacked(size)
            except LimitError as error:
                self.report.tell(Remark(error.message, failed=True, file=archive))
                files = {file: kind for file, kind in files.items() if file.archive != archive}
        return files

    def _claim(self, sample: Sample) -> bool:
        for plugin, claimed in self.claimed.items():
            if (format := plugin.recognise(sample, self._options)) is not None:
                claimed.append((sample.file, format))
                return True
        return False

    def _fits(self, sample: Sample) -> bool:
        file, _, kind = sample
        is_table = kind == "text" and (file.named or file.suffix in _TABLE_SUFFIXES)
        if not (fits := is_table or kind in ("workbook", "json", "html")):
            message = Message("importer.unknown_format")
            self.report.tell(Remark(message, failed=file.named, file=file.name))
        return fits

    def fill(self, name: str, kinds: dict[InputFile, Kind]) -> None:
        held = catalog.find(self._store, name)
        if held and held.kind == "pages" and set(kinds.values()) == {"html"}:
            self._fill_pages(name, list(kinds))
        elif kinds and (unlisted := self._fill_lists(name, kinds)):
            self._fill_pages(f"{name}-pages" if catalog.find(self._store, name) else name, unlisted)

    def _fill_lists(self, name: str, kinds: dict[InputFile, Kind]) -> list[InputFile]:
        """Import tables and lists, and return the pages that hold none."""
        unlisted: list[InputFile] = []
        with filling(self._store, name, "list") as collection, ExitStack() as finishing:
            lists = None
            for done, (file, kind) in enumerate(kinds.items()):
                self._progress(Message("importer.importing", name=name), done, len(kinds))
                if kind != "html":
                    self._once(collection, file, partial(self._add_rows, collection, file, kind))
                    continue
                if lists is None:
                    from gleanery.importer.saved_pages import SavedLists

                    lists = SavedLists(self._store, collection)
                    finishing.callback(lists.finish)
                self._once(collection, file, partial(self._add_list, lists, file, unlisted))
            line_up(self._store, collection)
        return unlisted

    def _fill_pages(self, name: str, files: list[InputFile]) -> None:
        from gleanery.importer.saved_pages import add_whole
        from gleanery.readers.saved_page import open_page

        def add(file: InputFile, writer: BatchWriter, tell: Tell) -> Tally:
            page = open_page(file, self._base_url)
            return add_whole(self._store, writer, file, page, self._base_url)

        with filling(self._store, name, "pages") as collection:
            folders = {file: str(Path(file.name).parent) for file in files}
            writers = {one: BatchWriter(self._store, collection, one) for one in folders.values()}
            for done, file in enumerate(files):
                self._progress(Message("importer.importing", name=name), done, len(files))
                self._once(collection, file, partial(add, file, writers[folders[file]]))
            for writer in writers.values():
                writer.finish()

    def _once(
        self, collection: catalog.Collection, file: InputFile, add: Callable[[Tell], Tally | None]
    ) -> None:
        """Import a file, unless the collection holds it just as it is now."""
        remarks, tally = Remarks(), None
        try:
            state = f"{file.digest()} {list(self._key)} {self._base_url}"
            place = (collection.id, file.name, state)
            if held := imports.held(self._store, *place):
                tally, remarks = Tally(unchanged=held[0]), Remarks.loads(held[1])
            elif tally := add(remarks.tell):
                records = tally.new + tally.changed + tally.unchanged
                imports.remember(self._store, *place, records, remarks.dumps())
        except (FormatError, LimitError) as error:
            remarks.tell(Remark(error.message, failed=True))
        self.report.add([replace(one, file=file.name) for one in remarks.listed], remarks.failures)
        if tally:
            self.report.count(collection.name, tally, files=1)

    def _add_list(
        self, lists: SavedLists, file: InputFile, unlisted: list[InputFile], tell: Tell
    ) -> Tally | None:
        from gleanery.readers.saved_page import open_page

        tally = lists.add(file, open_page(file, self._base_url))
        if tally is None:
            unlisted.append(file)
        return tally

    def _add_rows(
        self, collection: catalog.Collection, file: InputFile, kind: Kind, tell: Tell
    ) -> Tally:
        total = Tally()
        for sheet, batches in _batches(file, kind, tell):
            source = f"{file.name} [{sheet}]" if sheet else file.name
            writer = BatchWriter(self._store, collection, source)
            total.add(writer.add_all(batches, self._key, self._progress, file.saved_at))
        if total == Tally():
            raise FormatError("importer.no_records")
        return total


def _batches(file: InputFile, kind: Kind, tell: Tell) -> Iterator[tuple[str, Iterator[Batch]]]:
    """Yield the name and the rows of each of a file's tables."""
    with archives.unpacked(file) as plain:
        if kind == "json":
            yield "", json.as_rows(json.read_objects(plain, tell), BATCH)
            return
        for table in header_detection.tables(plain, tell):
            yield table.sheet, _in_batches(table)


def _in_batches(table: header_detection.FileTable) -> Iterator[Batch]:
    while rows := [row for _, row in islice(table.rows, BATCH)]:
        yield table.header, rows
