"""Storing what a record's own page says: cells, child rows and the links to its files."""

from __future__ import annotations

from collections.abc import Callable, Collection, Mapping, Sequence

from msgspec import Struct

from gleanery.messages import Message
from gleanery.news.expiry import has_expired
from gleanery.news.rereading import read_otherwise
from gleanery.store import attachments, children, columns
from gleanery.store.columns import MAX_COLUMNS
from gleanery.store.correcting_writer import CorrectingWriter
from gleanery.store.database import Store
from gleanery.store.records import decode_cells

ATTACHMENTS = "attachments"
"""The column that holds the URLs of a record's files, one on each line."""


class DetailCells(Struct):
    fields: dict[str, str]
    tables: children.ChildRows
    files: Sequence[tuple[str, str]]
    """Each link's text and URL."""
    stamp: int
    """Of the rule that read the page."""
    said: str
    """The page's text, if another rule read it before."""


class DetailWriter:
    """Call it inside a transaction."""

    def __init__(
        self, store: Store, writer: CorrectingWriter, tell: Callable[[Message], None]
    ) -> None:
        self._tell = tell
        self._store = store
        self._writer = writer
        self._source = writer.source
        self._names: list[str] = []
        self._last_of: dict[tuple[str, ...], str] = {}

    def stamp(self, record: int) -> int | None:
        """Return the stamp of the rule that last read a record's page, or None if none can have.

        Release 0.1.0 left no stamps, so it is 0 for a record of an earlier pass that has none.
        """
        query = "SELECT stamp FROM _detail_pages WHERE record = ?"
        found = self._store.db.execute(query, (record,)).fetchone()
        return found[0] if found else 0 if self._source.pass_number > 1 else None

    def cells(self, record: int) -> dict[str, str]:
        db = self._store.db
        (text,) = db.execute("SELECT cells FROM _records WHERE id = ?", (record,)).fetchone()
        if len(cells := decode_cells(text)) > len(self._names):
            query = "SELECT name FROM _fields WHERE source = ? ORDER BY slot"
            self._names = [name for (name,) in db.execute(query, (self._source.id,))]
        return dict(zip(self._names, cells, strict=False))

    def correct(self, record: int, fields: Mapping[str, str]) -> None:
        self._writer.correct(record, fields)

    def write(self, record: int, page: DetailCells, listed: Collection[str]) -> bool:
        """Store a page, unless it has expired. `listed` names the fields that are the list's."""
        store, collection, fields = self._store, self._source.collection, dict(page.fields)
        edited = self._writer.edited_details(record, fields)
        cells, others = self.cells(record), {*listed, *edited}
        held = {name: text for name, text in cells.items() if text and name not in others}
        links = attachments.links_of(store, record) if held else []
        column = f"{ATTACHMENTS} (files)" if ATTACHMENTS in (*fields, *listed) else ATTACHMENTS
        if page.files or links:
            fields[column] = "\n".join(url for _, url in page.files)
        if held:
            same = set(read_otherwise(held, fields, page.said))
            # Many sites sign each link afresh for each visit.
            same.update([column] * (bool(links) and _is_same_files(links, page.files)))
            kept = {name: held[name] for name in same if name in held}
            if has_expired(_among(held, fields) if page.said else held, fields | kept):
                return False
            # An edit's own fields are written below, in a way that going back can undo.
            same -= edited
            self.correct(record, {name: text for name, text in fields.items() if name in same})
        if edited:
            self._writer.correct_details(record, {n: fields[n] for n in fields if n in edited})
        self._amend(record, cells, fields)
        if page.files or links:
            attachments.put(store, collection, record, page.files)
        tables = {f"{n} 2" if n.lower() == children.FILES else n: t for n, t in page.tables.items()}
        if page.files:
            tables[children.FILES] = attachments.rows(store, record)
        if (tables or held) and children.put(store, collection, record, tables):
            self._tell(Message("lists.wide_child_table", most=MAX_COLUMNS))
        query = "INSERT OR REPLACE INTO _detail_pages VALUES (?, ?, ?)"
        store.db.execute(query, (record, collection, page.stamp))
        return True

    def _amend(self, record: int, cells: dict[str, str], fields: dict[str, str]) -> None:
        """Write only the fields that matter, as a page fills few of a wide template's."""
        if fields and (names := tuple(fields)) not in self._last_of:
            slots = columns.slots(self._store, self._source.collection, self._source.id, names)
            self._last_of[names] = names[slots.index(max(slots))]
        # The last gives the record a cell for each field, so that filling one later is a change.
        last = self._last_of.get(tuple(fields))
        self._writer.amend(
            record, {n: text for n, text in fields.items() if text or cells.get(n) or n == last}
        )


def _among(held: Mapping[str, str], fields: Mapping[str, str]) -> dict[str, str]:
    return {name: text for name, text in held.items() if name in fields}


def _is_same_files(links: list[attachments.Link], files: Sequence[tuple[str, str]]) -> bool:
    old = [(link.name, link.url.partition("?")[0]) for link in links]
    return old == [(name, url.partition("?")[0]) for name, url in files]
