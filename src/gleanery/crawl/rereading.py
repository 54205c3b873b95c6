"""Reading a source's pages again for an edit of its rule."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from itertools import chain, islice
from pathlib import Path

from msgspec import json

from gleanery.crawl.lists.read import without_page_number
from gleanery.crawl.options import CrawlOptions
from gleanery.errors import GleaneryError
from gleanery.pages.page import Page
from gleanery.pages.urls import is_url
from gleanery.readers.files import InputFile
from gleanery.readers.saved_page import open_page
from gleanery.rules.apply import apply
from gleanery.store import catalog, edits, imports, rules, runs, samples, state, tasks
from gleanery.store.catalog import Collection, Source
from gleanery.store.correcting_writer import CorrectingWriter
from gleanery.store.database import Store
from gleanery.store.runs import Report


def edited_sources(store: Store, collection: Collection) -> set[int]:
    """Return the crawled sources that wait to be read by an edited rule."""
    crawled = {source.id for source in catalog.sources(store, collection.id) if source.options}
    return crawled & edits.waiting(store, collection.id)


def sample_pages(store: Store, sources: list[Source], *, details: bool = False) -> list[Page]:
    """Return a few recent pages, of different sources if there are several."""
    each = max(1, samples.KEPT // len(sources)) * (1 + 3 * details)
    kept = (islice(_pages(store, source, 0, details), each) for source in sources)
    return [page for _, page in islice(chain.from_iterable(kept), 4 * samples.KEPT)]


def apply_edit(
    store: Store,
    collection: Collection,
    reread: Callable[[], Report | None] | None,
) -> None:
    """Correct records by a rule that was just saved.

    Kept pages serve for all of a saved list, and for the first records of a crawl.
    """
    if not (waiting := edits.waiting(store, collection.id)):
        return
    with catalog.filling(store, collection), store.transaction():
        for source in catalog.sources(store, collection.id):
            if source.id in waiting:
                _correct(store, source)
    if report := reread and reread():
        # What the site has really changed meanwhile is told with the next refresh's news.
        report.is_told = False
        with store.transaction():
            runs.save(store, report)


def _correct(store: Store, source: Source) -> None:
    stored, is_saved = rules.current(store, source.id), not is_url(source.address)
    assert stored
    shape = rules.shape_of(stored.rule, stored.origin)
    writer = CorrectingWriter(store, source, finds_edits=False)
    if is_saved:
        writer.begin_pass()
    for name, page in _pages(store, source, 0 if is_saved else source.pass_number):
        prepared = list if is_saved else partial(without_page_number, url=page.url, depth=0)
        if rows := apply(stored.rule, page):
            unheld = writer.correct_rows(stored.rule, shape, prepared(rows), page, prepared)
            if is_saved and unheld:
                writer.add(shape, unheld, page.url or name)
    if is_saved:
        writer.end_pass(complete=False)
    elif not source.options:
        _reread_with_walk(store, source)


def _reread_with_walk(store: Store, gathered: Source) -> None:
    """A site's lists are read by the crawl of the site, whose pages must then come in full."""
    for collection in catalog.collections(store):
        for source in catalog.sources(store, collection.id):
            is_walk = source.options and json.decode(source.options, type=CrawlOptions).walks
            if is_walk and gathered.id in state.loads(source.state, state.WalkState).lists:
                tasks.forget_validators(store, source.id)


def _pages(
    store: Store, source: Source, since: int, details: bool = False
) -> Iterator[tuple[str, Page]]:
    kept = set()
    for name, page in samples.pages(store, source, details=details, since=since):
        kept.add(name)
        yield name, page
    if is_url(source.address) or details:
        return
    # Release 0.1.0 kept no pages, but its files may still be where they were.
    folder, url = source.address.rpartition(" (list ")[0], imports.url_of(store, source.id)
    for path in map(Path, imports.paths(store, source.collection)):
        if str(path) not in kept and str(path.parent) == folder:
            with suppress(GleaneryError):
                yield str(path), open_page(InputFile.at(path), url if is_url(url) else "")
