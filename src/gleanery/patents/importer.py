"""Importing patent files into a workspace. One bad file or record never stops the others."""

from __future__ import annotations

from collections import defaultdict, deque
from collections.abc import Iterable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from contextlib import ExitStack
from functools import cache, partial
from itertools import islice
from multiprocessing import get_context
from pathlib import Path

from msgspec.structs import astuple, replace

from gleanery.errors import FormatError, LimitError
from gleanery.importer.plugins import ImportOptions, ImportPlugin
from gleanery.importer.reports import ImportReport
from gleanery.messages import Message
from gleanery.patents import formats, regrouping, storage
from gleanery.patents.family import Family
from gleanery.patents.formats import Item, PatentFile, PatentFormat
from gleanery.patents.size_limits import without_cycle_collection
from gleanery.patents.uspto.citation_tables import CitationTable
from gleanery.patents.uspto.document import Document
from gleanery.patents.vendors.layouts import known_vendors
from gleanery.progress import Progress
from gleanery.readers.files import InputFile
from gleanery.readers.remarks import Remark
from gleanery.store import catalog, patent_citations, patent_publications, patents
from gleanery.store.database import Store
from gleanery.store.patent_publications import Publication
from gleanery.store.writer import Tally

_FAMILIES_AT_ONCE = 1000
_DOCUMENTS_AT_ONCE = 50
_CITATIONS_AT_ONCE = 5000
# A worker process returns a file whole, so a larger one is streamed in this process.
_LARGEST_FOR_A_WORKER = 16 << 20


def import_patents(
    store: Store,
    claimed: list[tuple[InputFile, PatentFormat]],
    options: ImportOptions,
    report: ImportReport,
    progress: Progress,
) -> None:
    """Read files into the collections of families and of US documents."""
    with ExitStack() as locks:
        run = _Import(store, locks, report, progress)
        regrouping.catch_up(store)
        vendors = known_vendors(store.folder)
        files = [PatentFile(*one, vendors) for one in claimed]
        texts = [file for file in files if file.format != PatentFormat.CITATIONS]
        for file, items in _read_all(texts, options.processes or 1):
            with without_cycle_collection():
                run.store_items(file, items)
        with without_cycle_collection():
            run.make_families()
        # Last, since a table is filtered by the patents that the workspace holds.
        for file in files:
            if file.format == PatentFormat.CITATIONS:
                run.store_citations(file)


def plugin(workspace: Path) -> ImportPlugin[PatentFormat]:
    """A vendor's table that the user gives a name stays a plain table."""
    vendors = cache(partial(known_vendors, workspace))
    return ImportPlugin(
        lambda sample, options: formats.format_of(sample, () if options.name else vendors()),
        import_patents,
    )


def _read(file: PatentFile) -> Iterator[Item]:
    try:
        empty = True
        for item in formats.read(file):
            empty = False
            yield item
        if empty:
            yield Remark(Message("patents.no_record", format=str(file.format)), failed=True)
    except (FormatError, LimitError) as error:
        yield Remark(error.message, failed=True)


def _read_whole(file: PatentFile) -> list[Item]:
    return list(_read(file))


def _read_all(
    files: list[PatentFile], processes: int
) -> Iterator[tuple[PatentFile, Iterable[Item]]]:
    """Yield the files' items in order. Other processes read only a few files ahead."""
    if min(processes, len(files)) < 2:
        yield from ((file, _read(file)) for file in files)
        return
    ahead: deque[tuple[PatentFile, Future[list[Item]] | None]] = deque()
    waiting = iter(files)
    with ProcessPoolExecutor(processes, get_context("spawn")) as pool:
        while True:
            for file in islice(waiting, processes + 1 - len(ahead)):
                small = file.file.size <= _LARGEST_FOR_A_WORKER
                ahead.append((file, pool.submit(_read_whole, file) if small else None))
            if not ahead:
                return
            file, future = ahead.popleft()
            yield file, future.result() if future else _read(file)


class _Import:
    def __init__(
        self, store: Store, locks: ExitStack, report: ImportReport, progress: Progress
    ) -> None:
        self.report = report
        self._store = store
        self._locks = locks
        self._progress = progress
        self._filling: set[str] = set()
        self._done = 0
        self._listed: dict[str, set[str]] = defaultdict(set)
        """The identities of the publications that were read, by vendor."""

    def store_items(self, file: PatentFile, items: Iterable[Item]) -> None:
        families: list[Family] = []
        documents: list[Document] = []
        rows: list[Publication] = []
        unnumbered = 0
        for item in items:
            if isinstance(item, Family):
                families.append(item)
                unnumbered += not item.tables.get("members")
            elif isinstance(item, Publication):
                if len(rows) == _FAMILIES_AT_ONCE or (rows and rows[0].source != item.source):
                    self._commit_rows(rows)
                rows.append(item)
            elif isinstance(item, Document):
                documents.append(item)
            else:
                self.report.tell(replace(item, file=file.name))
            if len(families) == _FAMILIES_AT_ONCE or len(documents) == _DOCUMENTS_AT_ONCE:
                self._commit(file, families, documents)
                families, documents = [], []
        self._commit(file, families, documents)
        self._commit_rows(rows)
        if unnumbered:
            message = Message("patents.no_numbers", count=unnumbered)
            self.report.tell(Remark(message, file=file.name))

    def _commit(self, file: PatentFile, families: list[Family], documents: list[Document]) -> None:
        if families:
            self._fill(patents.FAMILY_COLLECTION)
            kept = storage.store_families(self._store, families, file.name)
            self.report.count(patents.FAMILY_COLLECTION, kept)
        if documents:
            self._fill(patents.DOCUMENT_COLLECTION)
            kept = storage.store_documents(self._store, documents, file.name, file.saved)
            self.report.count(patents.DOCUMENT_COLLECTION, kept)
        self._done += len(families) + len(documents)
        self._progress(Message("patents.reading"), self._done, None)

    def _commit_rows(self, rows: list[Publication]) -> None:
        if rows:
            self._fill(patents.FAMILY_COLLECTION)
            regrouping.store_publications(self._store, rows)
            self._listed[rows[0].source].update(map(regrouping.identity, rows))
            self._done += len(rows)
            self._progress(Message("patents.reading"), self._done, None)
            rows.clear()

    def make_families(self) -> None:
        """Count each family that the vendors' rows of this import belong to."""
        done = regrouping.regroup(self._store)
        touched: set[int] = set()
        for source, identities in self._listed.items():
            touched |= patent_publications.families_of(self._store, source, identities)
        if touched:
            new, changed = len(touched & done.new), len(touched & done.changed)
            tally = Tally(new, changed, len(touched) - new - changed)
            self.report.count(patents.FAMILY_COLLECTION, tally)

    def _fill(self, name: str) -> None:
        if name not in self._filling:
            self._filling.add(name)
            collection = storage.collection(self._store, name)
            self._locks.enter_context(catalog.filling(self._store, collection))

    def store_citations(self, file: PatentFile) -> None:
        try:
            with file.text() as text:
                self._filter_table(file, CitationTable(text, self._progress))
        except (FormatError, LimitError) as error:
            self.report.tell(Remark(error.message, failed=True, file=file.name))

    def _filter_table(self, file: PatentFile, table: CitationTable) -> None:
        store = self._store
        wanted = set(filter(table.covers, patents.us_keys(store)))
        if not wanted:
            raise FormatError("patents.nothing_cited")
        rows = ((key, *astuple(citation)) for key, citation in table.citing(wanted))
        while batch := list(islice(rows, _CITATIONS_AT_ONCE)):
            with store.transaction():
                self.report.citations += patent_citations.add_cited_by(store, table.source, batch)
        with store.transaction():
            patent_citations.complete_lists(store, table.source, file.saved, wanted)
        if table.short_rows:
            message = Message("patents.short_rows", count=table.short_rows)
            self.report.tell(Remark(message, failed=True, file=file.name))
