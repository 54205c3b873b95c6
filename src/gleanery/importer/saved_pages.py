"""Saved web pages: lists go through the same rules as a crawl's, and other pages are kept whole."""

from __future__ import annotations

from pathlib import Path

from gleanery.errors import FormatError
from gleanery.importer.batches import SavedPagesWriter
from gleanery.messages import Message
from gleanery.pages.main_content import content
from gleanery.pages.page import Page
from gleanery.readers.files import InputFile
from gleanery.readers.remarks import Remark, Tell
from gleanery.rules.choose import choose
from gleanery.rules.details.record_pages import is_one_record
from gleanery.store import catalog, rules, samples
from gleanery.store.database import Store
from gleanery.store.pages import PageWriter
from gleanery.store.writer import Tally


class SavedLists:
    """Fills a collection from list pages, with a rule for each template."""

    def __init__(self, store: Store, collection: catalog.Collection) -> None:
        self._store = store
        self._collection = collection
        self._rules = rules.in_use(store, collection.id)
        self._first_versions = {
            versions[-1].id: versions[0].id
            for source in catalog.sources(store, collection.id)
            if (versions := rules.versions(store, source.id))
        }
        self._writers: dict[str, SavedPagesWriter] = {}

    def add(self, file: InputFile, page: Page, tell: Tell) -> Tally | None:
        """Store a page's records, or return None if it has no list."""
        choice = choose(page, self._rules)
        if not choice or (not choice.known and is_one_record(page, choice.rule, choice.rows)):
            return None
        with self._store.transaction():
            note = Message("rules.learned_from", file=file.name)
            stored, old = rules.keep(self._store, self._collection.id, choice, note), choice.known
            first = self._first_versions.get(old.id, old.id) if old else stored.id
            # The pages of one template in one folder are one source, so a record is held once.
            name = f"{Path(file.name).parent} (list {first})"
            writer = self._writers.get(name) or SavedPagesWriter(
                self._store, self._collection, name
            )
            rules.assign(self._store, writer.writer.source, stored)
            shape, url = rules.shape_of(stored.rule, stored.origin), page.url or file.name
            samples.keep(self._store, writer.writer.source, page, file=file.name)
            writer.writer.correct_rows(stored.rule, shape, choice.rows, page)
            tally = writer.counted(
                writer.writer.add(shape, choice.rows, url, read_at=file.saved_at)
            )
        self._writers[name], self._first_versions[stored.id] = writer, first
        # Pages from before a redesign may still follow, so a repaired rule is kept as well.
        replaced = (stored, old if choice.action == "extend" else None)
        self._rules = [stored, *(each for each in self._rules if each not in replaced)]
        if choice.notes:
            tell(Remark(choice.note))
        return tally

    def finish(self) -> None:
        for writer in self._writers.values():
            writer.finish()


def add_whole(
    store: Store, filler: SavedPagesWriter, file: InputFile, page: Page, base_url: str
) -> Tally:
    """Store a page that has no list as one record."""
    found = content(page)
    if not (found.title or found.text):
        raise FormatError("readers.page_without_text")
    # A base URL is shared by all the files, so it cannot tell them apart.
    url = page.url if page.url != base_url else file.uri
    with store.transaction():
        return filler.counted(
            PageWriter(store, filler.writer).add(url, found.title, found.main_text, found.marked)
        )
