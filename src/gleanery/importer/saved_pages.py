"""Saved web pages: lists go through the same rules as a crawl's, and other pages are kept whole."""

from __future__ import annotations

from pathlib import Path

from gleanery.errors import FormatError
from gleanery.importer.batches import BatchWriter
from gleanery.messages import Message
from gleanery.pages.main_content import content
from gleanery.pages.page import Page
from gleanery.readers.files import InputFile
from gleanery.rules.apply import apply, find_records
from gleanery.rules.learning.learn import learn
from gleanery.rules.repair.drift import misfit, sketch
from gleanery.rules.rule import Origin, Row, Rule
from gleanery.store import catalog, rules
from gleanery.store.database import Store
from gleanery.store.identity import Shape
from gleanery.store.pages import PageWriter
from gleanery.store.rules import StoredRule
from gleanery.store.writer import Tally


class SavedLists:
    """Fills a collection from list pages, with a rule for each template."""

    def __init__(self, store: Store, collection: catalog.Collection) -> None:
        self._store = store
        self._collection = collection
        self._rules = rules.in_use(store, collection.id)
        self._settings: set[tuple[int, str]] = set()
        self._fillers: dict[tuple[int, str], BatchWriter] = {}

    def add(self, file: InputFile, page: Page) -> Tally | None:
        """Store a page's records, or return None if it has no list."""
        if not (found := self._read(page, file)):
            return None
        stored, rows = found
        self._rules = [stored, *(other for other in self._rules if other is not stored)]
        # The pages of one template in one folder are one source, so a record is held once.
        place = (stored.id, str(Path(file.name).parent))
        address, rule = f"{place[1]} (list {stored.id})", stored.rule
        filler = self._fillers.get(place) or BatchWriter(self._store, self._collection, address)
        drifting = tuple(column.name for column in rule.columns if column.drifts)
        with self._store.transaction():
            if place not in self._fillers:
                rules.assign(self._store, filler.writer.source, stored)
            shape = Shape(tuple(rule.names), rule.identity, drifting)
            tally = filler.add(shape, rows, page.url or file.name, file.saved_at)
        self._fillers[place] = filler
        return tally

    def finish(self) -> None:
        for filler in self._fillers.values():
            filler.finish()

    def _read(self, page: Page, file: InputFile) -> tuple[StoredRule, list[Row]] | None:
        fitting = []
        for stored in self._rules:
            rows = apply(stored.rule, page)
            if rows and not (stored.baseline and misfit(stored.rule, stored.baseline, page, rows)):
                if (stored.id, _setting(stored.rule, page)) in self._settings:
                    return stored, rows
                fitting.append((stored, rows))
        # Selectors as plain as `li > div` fit other sites too, so a first fit is checked.
        rule = next(iter(learn(page)), None)
        fresh = apply(rule, page) if rule else []
        found = next((one for one in fitting if not rule or _agrees(*one, rule, fresh)), None)
        if not found and rule and fresh:
            described, note = (
                sketch(rule, fresh, page),
                Message("rules.learned_from", file=file.name),
            )
            with self._store.transaction():
                found = (
                    rules.add(
                        self._store, self._collection.id, rule, described, Origin.LEARNED, note
                    ),
                    fresh,
                )
        if found:
            self._settings.add((found[0].id, _setting(found[0].rule, page)))
        return found


def _setting(rule: Rule, page: Page) -> str:
    """Describe the elements around a page's records, which a template's pages have in common."""
    node = next(iter(find_records(rule, page)), None) if rule.kind == "html" else None
    around = []
    while node and (node := node.parent) and node.tag != "body":
        around.append(f"{node.tag} {node.attributes.get('class')}")
    return ">".join(around)


def _agrees(stored: StoredRule, rows: list[Row], learned: Rule, fresh: list[Row]) -> bool:
    """Whether an older rule reads most of what a new one does, and no other cells by its names."""
    old = dict(zip(stored.rule.names, zip(*rows, strict=True), strict=True))
    new = dict(zip(learned.names, zip(*fresh, strict=False), strict=False))
    moved = any(
        old.get(name, cells) != cells and cells in old.values() for name, cells in new.items()
    )
    return not moved and 2 * sum(cells in old.values() for cells in new.values()) > len(new)


def add_whole(
    store: Store, filler: BatchWriter, file: InputFile, page: Page, base_url: str
) -> Tally:
    """Store a page that has no list as one record."""
    found = content(page)
    if not (found.title or found.text):
        raise FormatError("It has no text. If scripts build the page, save it from a browser.")
    # A base address is shared by all the files, so it cannot tell them apart.
    url = page.url if page.url != base_url else Path(file.name).as_uri()
    with store.transaction():
        return PageWriter(store, filler.writer).add(url, found.title, found.text, found.marked)
