"""Removing a source while no run fills its collection and nothing groups it."""

from __future__ import annotations

from gleanery.errors import NotFoundError
from gleanery.groups.review import grouped, locked
from gleanery.store import catalog, source_removal
from gleanery.store.database import Store


def remove_source(store: Store, collection: catalog.Collection, address: str) -> int:
    known = {source.address: source for source in catalog.sources(store, grouped(collection).id)}
    if address not in known:
        raise NotFoundError("crawl.no_source", name=collection.name, url=address, known=[*known])
    with catalog.filling(store, collection), locked(store, collection):
        return source_removal.remove(store, known[address])
