"""Watching several lists of one page, each as a source of its own."""

from __future__ import annotations

from itertools import islice

from gleanery.rules.compare import compare
from gleanery.rules.rule import Rule
from gleanery.store import catalog, rules, samples
from gleanery.store.database import Store

LIST_LABEL = "#list-"


def address_for(store: Store, collection: int, start: str, rule: Rule | None) -> str:
    """Return the address of the source that a rule is for, which is new for another list."""
    if rule is None:
        return start
    held = [
        s for s in catalog.sources(store, collection) if s.address.partition(LIST_LABEL)[0] == start
    ]
    same = (source.address for source in held if not _reads_another_list(store, source, rule))
    return next(same, f"{start}{LIST_LABEL}{len(held) + 1}" if held else start)


def _reads_another_list(store: Store, source: catalog.Source, rule: Rule) -> bool:
    """A rule for a redesigned page finds nothing on the kept one, and so replaces the old rule."""
    if not (stored := rules.current(store, source.id)):
        return False
    for _, page in islice(samples.pages(store, source), 1):
        both = compare(stored.rule, rule, page)
        return bool(both.rows and both.lost) and not any(both.earlier)
    return False
