"""The lists that a walk meets, kept in one collection for each template."""

from __future__ import annotations

from collections import defaultdict
from contextlib import ExitStack, suppress

from msgspec import Struct

from gleanery.crawl.job import Run
from gleanery.crawl.site.list_discovery import FoundList
from gleanery.crawl.source_rule import SourceRule
from gleanery.crawl.start_urls import name_for
from gleanery.errors import StaleRuleError
from gleanery.fetch.failures import Failure
from gleanery.messages import Message
from gleanery.pages.page import Page
from gleanery.pages.urls import site_of
from gleanery.rules.choose import choose
from gleanery.rules.rule import Origin, Row, Rule
from gleanery.store import catalog, collapses, rules
from gleanery.store.correcting_writer import CorrectingWriter
from gleanery.store.rules import StoredRule
from gleanery.store.writer import Stored, Tally, Writer
from gleanery.strings import unique_name

MOST_TEMPLATES = 50
"""Each is a collection, and is tried on each page of its site."""


def end_pass(run: Run, writer: Writer, name: str, *, complete: bool) -> Tally:
    """End a pass of a site's pages or of one of its lists. A collapse fails, and marks nothing."""
    if why := complete and collapses.check(run.store, writer.source, name):
        run.fail(writer.source.address, Failure(collapses.COLLAPSED, why))
    return writer.end_pass(complete=complete and not why)


class _Gathered(Struct):
    collection: catalog.Collection
    template: SourceRule
    writer: CorrectingWriter


class Gatherer:
    """Fills collections beside a walk's own. Call it inside a transaction, and `close` it."""

    def __init__(self, run: Run, sources: list[int]) -> None:
        self._run = run
        self._store = run.store
        self._locks = ExitStack()
        self._locked: set[int] = set()
        self.load(sources)

    def load(self, sources: list[int]) -> None:
        """Open the lists that have these sources, in place of any that are open."""
        self._lists: dict[int, _Gathered] = {}
        self._by_site: dict[str, dict[int, StoredRule]] = defaultdict(dict)
        for collection in catalog.collections(self._store):
            for source in catalog.sources(self._store, collection.id):
                # A dropped collection's sources are gone, and their ids are never used again.
                if source.id in sources:
                    self._publish(self._open(collection, source))

    @property
    def rules(self) -> dict[int, int]:
        """The rule of each source."""
        return {
            source: stored.id for site in self._by_site.values() for source, stored in site.items()
        }

    def templates(self, url: str) -> dict[int, StoredRule]:
        return self._by_site.get(site_of(url), {})

    def begin_pass(self) -> None:
        for gathered in self._lists.values():
            gathered.writer.begin_pass()

    def add(self, listing: FoundList, url: str, at: float) -> tuple[int, Stored] | None:
        """Store a page's rows, and return their source. None means that there was no room."""
        source, rows, rule = listing.source, listing.rows, listing.rule
        if listing.page:
            source, rows = self._place(listing, listing.page, url)
        if source is None:
            self._run.skip(f"list past the limit of {MOST_TEMPLATES} templates")
            return None
        gathered = self._lists[source]
        # An agent may have read the page by a version that has been widened since.
        origin = stored.origin if (stored := gathered.template.stored) else Origin.LEARNED
        shape = gathered.template.shape if listing.page else rules.shape_of(rule, origin)
        gathered.writer.correct_rows(
            stored.rule if stored and listing.page else rule, shape, rows, listing.page
        )
        return self._count(source, gathered.writer.add(shape, rows, url, at))

    def see_again(self, source: int, ids: list[int], url: str, at: float) -> tuple[int, Stored]:
        return self._count(source, self._lists[source].writer.see_again(ids, url, at))

    def end_pass(self, *, complete: bool) -> None:
        for source, gathered in self._lists.items():
            name = gathered.collection.name
            self._tally(source).add(end_pass(self._run, gathered.writer, name, complete=complete))

    def close(self) -> None:
        """Say where the lists went, and let go of their collections."""
        for source, gathered in self._lists.items():
            self._tally(source).add(gathered.writer.review())
        for collection in dict.fromkeys(gathered.collection for gathered in self._lists.values()):
            tally = self._run.gathered.pop(collection.name, Tally())
            counts = {
                "rules.new": tally.new,
                "rules.changed": tally.changed,
                "rules.unchanged": tally.unchanged,
                "news.missing": tally.missing,
                "rules.gone": tally.gone,
            }
            if told := [Message(code, count=count) for code, count in counts.items() if count]:
                self._run.note(Message("rules.gathered", name=collection.name, counts=told))
        self._locks.close()

    def _count(self, source: int, stored: Stored) -> tuple[int, Stored]:
        self._tally(source).add(stored)
        return source, stored

    def _tally(self, source: int) -> Tally:
        return self._run.gathered.setdefault(self._lists[source].collection.name, Tally())

    def _place(self, listing: FoundList, page: Page, url: str) -> tuple[int | None, list[Row]]:
        """Find or make the source of a page that no rule read as it stood."""
        known = self.templates(url)
        choice = choose(page, known.values(), lambda _: listing.rule, is_main=lambda _: False)
        source = listing.source or next(
            (s for s in known if choice and known[s] is choice.known), None
        )
        own = (at for at, each in self._lists.items() if each.writer.source.address == url)
        for at in filter(None, (source, *own)):
            with suppress(StaleRuleError):
                rows = self._lists[at].template.repair(page)
                self._publish(self._lists[at])
                return at, rows
        if len(self._lists) >= MOST_TEMPLATES or not (
            choice := choose(page, [], lambda _: listing.rule)
        ):
            return None, []
        collection = self._collection_like(listing.rule, url) or self._new_collection(url)
        gathered = self._open(collection, catalog.ensure_source(self._store, collection, url))
        gathered.writer.begin_pass()
        rows = gathered.template.keep(choice, page)
        self._publish(gathered)
        return gathered.writer.source.id, rows

    def _collection_like(self, rule: Rule, url: str) -> catalog.Collection | None:
        """One template may put its list in a container that is named after each section."""
        for source, stored in self.templates(url).items():
            gathered = self._lists[source]
            if stored.rule.columns == rule.columns and gathered.writer.source.address != url:
                return gathered.collection
        return None

    def _new_collection(self, url: str) -> catalog.Collection:
        own = self._run.collection.name[: catalog.MAX_NAME // 2]
        words = [word for word in name_for(url).split("_") if word.isalpha()]
        fresh = [word for word in words if word not in own.split("_")]
        base = f"{own}_{'_'.join(fresh).removesuffix('records') or 'list'}"
        name = unique_name(base, lambda one: catalog.find(self._store, one) is not None)
        return catalog.ensure(self._store, name)

    def _open(self, collection: catalog.Collection, source: catalog.Source) -> _Gathered:
        if collection.id not in self._locked:
            self._locks.enter_context(catalog.filling(self._store, collection))
            self._locked.add(collection.id)
        gathered = _Gathered(
            collection,
            SourceRule(self._run, source),
            CorrectingWriter(self._store, source, self._run.note),
        )
        self._lists[source.id] = gathered
        return gathered

    def _publish(self, gathered: _Gathered) -> None:
        if stored := gathered.template.stored:
            source = gathered.writer.source
            site = site_of(source.address)
            # Orders on their way hold the old mapping, so it is replaced and not changed.
            self._by_site[site] = {**self._by_site[site], source.id: stored}
