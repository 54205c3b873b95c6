"""Importing files: telling what each one is, and handing it to its reader."""

from __future__ import annotations

import re
import tempfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack
from functools import partial
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Literal, NamedTuple

from msgspec.structs import replace

from gleanery.columns.align import line_up
from gleanery.errors import FormatError, LimitError, NotFoundError
from gleanery.importer.batches import BATCH, Batch, BatchWriter, filling
from gleanery.importer.reports import Filled, ImportReport, Remarks
from gleanery.patents.importer import import_patents
from gleanery.progress import Progress
from gleanery.readers import archives, header_detection, json, workbook
from gleanery.readers.archives import Input
from gleanery.readers.remarks import Remark, Tell
from gleanery.store import catalog, imports
from gleanery.store.database import Store
from gleanery.store.patents import DOCUMENT_COLLECTION, FAMILY_COLLECTION
from gleanery.store.writer import Tally

if TYPE_CHECKING:
    from gleanery.importer.saved_pages import SavedLists

_Kind = Literal["table", "json", "page"]

_SUFFIXES: dict[_Kind, tuple[str, ...]] = {
    "table": (".csv", ".tsv", ".tab", *workbook.SUFFIXES),
    "json": (".json", ".jsonl", ".ndjson"),
    "page": (".html", ".htm", ".xhtml", ".shtml"),
}
_HTML = re.compile(rb"(?:\xef\xbb\xbf)?\s*<(?:!doctype html|html|head|meta|table|body|!--)", re.I)
_JSON = re.compile(rb'(?:\xef\xbb\xbf)?\s*(?:\[\s*)?\{\s*"')


class ImportOptions(NamedTuple):
    key: Sequence[str]
    base_url: str
    processes: int | None


def import_files(
    store: Store,
    paths: Sequence[Path],
    name: str | None,
    options: ImportOptions,
    progress: Progress,
) -> ImportReport:
    """Import files, folders and archives. One that cannot be read does not stop the others."""
    if missing := [path for path in paths if not path.exists()]:
        raise NotFoundError(f"There is no file or folder {missing[0]}. Nothing was imported.")
    run = _Import(store, options, progress)
    with tempfile.TemporaryDirectory(prefix="gleanery-") as scratch:
        targets = _by_collection(paths, name, Path(scratch), run.report.tell)
        for target, files in targets.items():
            run.fill(target, [file for file in files if not file.holds_patents])
        if found := [file for files in targets.values() for file in files if file.holds_patents]:
            run.fill_patents(found)
    return run.report


def _by_collection(
    paths: Sequence[Path], name: str | None, scratch: Path, tell: Tell
) -> dict[str, list[Input]]:
    """Unless a name is given, each path fills its own collection, but loose pages share one."""
    targets: dict[str, list[Input]] = {}
    first_page = None
    for path in dict.fromkeys(path.resolve() for path in paths):
        files = list(archives.find(path, scratch, tell))
        own = _name_for(path)
        if len(files) == 1 and files[0].named and _kind(files[0]) == "page":
            own = first_page = first_page or own
        targets.setdefault(own if name is None else name, []).extend(files)
    return targets


def _name_for(path: Path) -> str:
    stem = path.name if path.is_dir() else Path(path.name.removesuffix(".gz")).stem
    printable = "".join(filter(str.isprintable, stem))
    return re.sub(r"(?i)^(?:[._\s]|sqlite_)+|\\", "", printable)[:80] or "files"


def _kind(file: Input) -> _Kind | None:
    """Go by the contents where they are plain, as sites send HTML and text as .xls files."""
    suffix = file.path.suffix.lower()
    named = next((kind for kind, suffixes in _SUFFIXES.items() if suffix in suffixes), None)
    if named is None and not file.named:
        return None
    if _HTML.match(file.head):
        return "page"
    if named is None and not file.head.lstrip().startswith((b"%PDF", b"<")):
        return "json" if _JSON.match(file.head) else "table"
    return named


class _Import:
    def __init__(self, store: Store, options: ImportOptions, progress: Progress) -> None:
        self._store = store
        self._key, self._base_url, self._processes = options
        self._progress = progress
        self.report = ImportReport()

    def fill(self, name: str, files: list[Input]) -> None:
        kinds = {file: kind for file in files if (kind := _kind(file))}
        for file in (file for file in files if file not in kinds):
            message = "Skipped: it is not a table, JSON, a saved page or a patent file."
            self.report.tell(Remark(message, failed=file.named, file=file.address))
        held = catalog.find(self._store, name)
        if held and held.kind == "pages" and set(kinds.values()) == {"page"}:
            self._fill_pages(name, list(kinds))
        elif kinds and (unlisted := self._fill_lists(name, kinds)):
            self._fill_pages(f"{name}-pages" if catalog.find(self._store, name) else name, unlisted)

    def fill_patents(self, files: list[Input]) -> None:
        paths = [file.path for file in files]
        done = import_patents(self._store, paths, self._processes, self._progress)
        tallies = {FAMILY_COLLECTION: done.families, DOCUMENT_COLLECTION: done.documents}
        for name, tally in tallies.items():
            if tally != Tally():
                self.report.collections.setdefault(name, Filled()).add(tally)
        self.report.citations = done.citations
        for one in done.remarks:
            place = ", ".join(filter(None, (one.file, one.place)))
            self.report.tell(Remark(one.message, failed=one.failed, file=place))

    def _fill_lists(self, name: str, kinds: dict[Input, _Kind]) -> list[Input]:
        """Import tables and lists, and return the pages that hold none."""
        unlisted: list[Input] = []
        with filling(self._store, name, "list") as collection, ExitStack() as finishing:
            lists = None
            for done, (file, kind) in enumerate(kinds.items()):
                self._progress(f"Importing into {name}", done, len(kinds))
                if kind != "page":
                    self._once(collection, file, partial(self._add_rows, collection, file, kind))
                    continue
                if lists is None:
                    from gleanery.importer.saved_pages import SavedLists

                    lists = SavedLists(self._store, collection)
                    finishing.callback(lists.finish)
                self._once(collection, file, partial(self._add_list, lists, file, unlisted))
            line_up(self._store, collection)
        return unlisted

    def _fill_pages(self, name: str, files: list[Input]) -> None:
        from gleanery.importer.saved_pages import add_whole, open_page

        def add(file: Input, filler: BatchWriter, tell: Tell) -> Tally:
            page = open_page(file.path, self._base_url)
            return add_whole(self._store, filler, file, page, self._base_url)

        with filling(self._store, name, "pages") as collection:
            folders = {file: str(Path(file.address).parent) for file in files}
            fillers = {one: BatchWriter(self._store, collection, one) for one in folders.values()}
            for done, file in enumerate(files):
                self._progress(f"Importing into {name}", done, len(files))
                self._once(collection, file, partial(add, file, fillers[folders[file]]))
            for filler in fillers.values():
                filler.finish()

    def _once(
        self, collection: catalog.Collection, file: Input, add: Callable[[Tell], Tally | None]
    ) -> None:
        """Import a file, unless the collection holds it just as it is now."""
        said, tally = Remarks(), None
        place = (collection.id, file.address, f"{file.digest()} {list(self._key)} {self._base_url}")
        try:
            if held := imports.held(self._store, *place):
                tally, said = Tally(unchanged=held[0]), Remarks.loads(held[1])
            elif tally := add(said.tell):
                records = tally.new + tally.changed + tally.unchanged
                imports.remember(self._store, *place, records, said.dumps())
        except (FormatError, LimitError) as error:
            said.tell(Remark(str(error), failed=True))
        except UnicodeDecodeError as error:
            said.tell(Remark(f"It is cut short or damaged as {error.encoding} text.", failed=True))
        self.report.add([replace(one, file=file.address) for one in said.listed], said.failures)
        if tally:
            filled = self.report.collections.setdefault(collection.name, Filled())
            filled.files += 1
            filled.add(tally)

    def _add_list(
        self, lists: SavedLists, file: Input, unlisted: list[Input], tell: Tell
    ) -> Tally | None:
        from gleanery.importer.saved_pages import open_page

        tally = lists.add(file, open_page(file.path, self._base_url))
        if tally is None:
            unlisted.append(file)
        return tally

    def _add_rows(
        self, collection: catalog.Collection, file: Input, kind: _Kind, tell: Tell
    ) -> Tally:
        total = Tally()
        for sheet, batches in _batches(file.path, kind, tell):
            address = f"{file.address} [{sheet}]" if sheet else file.address
            filler = BatchWriter(self._store, collection, address)
            total.add(filler.add_all(batches, self._key, self._progress, file.saved_at))
        if total == Tally():
            raise FormatError("It holds no records: it is empty, or has only a header.")
        return total


def _batches(path: Path, kind: _Kind, tell: Tell) -> Iterator[tuple[str, Iterator[Batch]]]:
    """Yield the name and the rows of each of a file's tables."""
    if kind == "json":
        yield "", json.as_rows(json.read_objects(path, tell), BATCH)
        return
    for table in header_detection.tables(path, tell):
        yield table.sheet, _in_batches(table)


def _in_batches(table: header_detection.FileTable) -> Iterator[Batch]:
    while rows := [row for _, row in islice(table.rows, BATCH)]:
        yield table.header, rows
