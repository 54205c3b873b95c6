"""What an import did."""

from __future__ import annotations

from collections.abc import Iterator

from msgspec import Struct, field

from gleanery import messages
from gleanery.messages import Message
from gleanery.readers.remarks import Remark
from gleanery.store import catalog, columns, imports, records
from gleanery.store.database import Store
from gleanery.store.writer import Tally

MAX_REMARKS = 1000
"""The most failures that are listed for one file, and likewise the most other remarks."""
_PREVIEWED = 5


class Filled(Tally):
    """What became of the records that went to one collection."""

    files: int = 0


class TablePreview(Struct):
    """How one table of a file would be stored."""

    collection: str
    source: str
    records: int
    columns: list[str]
    rows: list[list[str]]
    """The first few."""


def previews(store: Store) -> Iterator[TablePreview]:
    for collection in catalog.collections(store):
        fields = columns.fields(store, collection.id)
        for source in catalog.sources(store, collection.id):
            names = [one.name for one in fields if one.source == source.id]
            first = imports.stored_cells(store, source.id, _PREVIEWED)
            rows = [cells + [""] * (len(names) - len(cells)) for _, cells in first]
            count = records.count_of_source(store, source.id)
            yield TablePreview(collection.name, source.address, count, names, rows)


class ImportReport(Struct):
    collections: dict[str, Filled] = field(default_factory=dict)
    remarks: list[Remark] = field(default_factory=list)
    failures: int = 0
    """Rows and files that could not be read. The rest was kept."""
    citations: int = 0
    """Citations that a plug-in added to records that were already held."""
    tables: list[TablePreview] = field(default_factory=list)
    """Only in a dry run."""

    @property
    def new(self) -> int:
        return sum(filled.new for filled in self.collections.values())

    @property
    def ok(self) -> bool:
        return not self.failures

    def count(self, collection: str, tally: Tally, files: int = 0) -> None:
        if tally != Tally():
            filled = self.collections.setdefault(collection, Filled())
            filled.add(tally)
            filled.files += files

    def add(self, remarks: list[Remark], failures: int) -> None:
        self.remarks += remarks
        self.failures += failures

    def tell(self, remark: Remark) -> None:
        self.add([remark], remark.failed)


class Remarks(Struct):
    """What was said about one file, kept so that importing it again can say the same."""

    listed: list[Remark] = field(default_factory=list)
    failures: int = 0
    others: int = 0

    def tell(self, remark: Remark) -> None:
        self.failures += remark.failed
        self.others += not remark.failed
        so_far = self.failures if remark.failed else self.others
        if so_far <= MAX_REMARKS:
            self.listed.append(remark)
        elif so_far == MAX_REMARKS + 1:
            self.listed.append(
                Remark(Message("readers.more_like_these"), remark.line, remark.failed)
            )

    def dumps(self) -> str:
        return messages.dumps(self)

    @classmethod
    def loads(cls, text: str) -> Remarks:
        return messages.loads(text, cls)
