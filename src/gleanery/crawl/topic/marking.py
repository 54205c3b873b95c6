"""Storing the user's marks on a topic crawl's pages, and reading them for its next run."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import islice
from typing import TYPE_CHECKING

from gleanery.errors import UsageError
from gleanery.store import pages, records
from gleanery.store.database import Store
from gleanery.store.records import Reader, Record

if TYPE_CHECKING:
    from gleanery.crawl.topic.learner import Learner
    from gleanery.crawl.topic.marks import Marks
    from gleanery.store.state import Observation

_MOST_TAUGHT = 200
_BACKGROUND = 200  # The pages that show which words are common.


def mark(store: Store, ids: Iterable[int], relevant: bool | None) -> None:
    with store.transaction():
        for record in ids:
            collection = records.collection_of(store, record)
            if not pages.is_judged(store, record):
                raise UsageError("topic.not_a_page", record=record)
            pages.mark(store, collection, record, relevant)


def learned_marks(store: Store, collection: int, learner: Learner) -> Marks:
    from gleanery.crawl.topic.marks import Marks

    def read(page: Record) -> Observation:
        fields = page.fields
        return learner.read((fields.get("title", ""), "", fields.get("text", "")), page.id)

    if not (marks := pages.marks(store, collection)):
        return Marks({})
    reader = Reader(store, collection)
    marked = list(map(read, reader.by_id(list(marks)[-_MOST_TAUGHT:])))
    return Marks(marks, marked, [read(page).terms for page in islice(reader, _BACKGROUND)])
