"""Choosing each page's keywords, by how rare its terms are in the collection."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence

from msgspec import Struct, json

from gleanery.messages import Message
from gleanery.pages import term_weights
from gleanery.progress import Progress
from gleanery.store import catalog, changelog, pages, search, vocabulary
from gleanery.store.consumer import Consumer
from gleanery.store.database import Store
from gleanery.store.writer import Writer
from gleanery.text.pipeline import Pipeline
from gleanery.text.words import STOP_WORDS, stem

_CHUNK = 100
_SAMPLE = 2000
# IDF moves with the logarithm of the size, so a little growth is not worth reading every page.
_GROWTH = 1.1


class _DocumentFrequencies(Struct):
    """How many of the sampled pages hold each term. Terms of a single page are left out."""

    pages: int = 0
    sampled: int = 0
    vocabulary: int = 0
    holding: dict[str, int] = {}


def choose_keywords(consumer: Consumer, progress: Progress) -> None:
    store, collection = consumer.store, consumer.collection
    pipeline = Pipeline(vocabulary.load(store))
    cursor, end = consumer.cursor(), changelog.head(store, collection.id)
    source_of = search.page_sources(store, collection.id)
    frequencies = json.decode(
        search.document_frequencies(store, collection.id), type=_DocumentFrequencies
    )
    if (
        len(source_of) > frequencies.pages * _GROWTH
        or frequencies.vocabulary != pipeline.vocabulary.version
    ):
        frequencies = _count_documents(store, list(source_of), pipeline)
        due = list(source_of)
    else:
        batches = changelog.batches(store, collection.id, cursor, consumer.changes)
        due = sorted(source_of.keys() & {id_ for b in batches for id_ in b.added + b.touched})
    writers = {s.id: Writer(store, s) for s in catalog.sources(store, collection.id)}
    for done, chunk in _chunks(due):
        progress(Message("columns.choosing_keywords", name=collection.name), done, len(due))
        marked = pages.markup(store, chunk)
        cells = {page: _keywords(markup, frequencies, pipeline) for page, markup in marked.items()}
        with store.transaction():
            undisturbed = changelog.head(store, collection.id) == end
            for page, cell in cells.items():
                writers[source_of[page]].amend(page, {"keywords": cell}, is_change=False)
            if undisturbed:  # Then all that the log has gained is these very edits.
                end = changelog.head(store, collection.id)
    with store.transaction():
        search.save_document_frequencies(store, collection.id, json.encode(frequencies).decode())
        consumer.advance(end)


def _count_documents(store: Store, ids: list[int], pipeline: Pipeline) -> _DocumentFrequencies:
    sample = ids[:: len(ids) // _SAMPLE + 1]
    holding: Counter[str] = Counter()
    for _, chunk in _chunks(sample):
        for markup in pages.markup(store, chunk).values():
            holding.update(set(map(stem, set(pipeline.words("\n".join(markup.marked.values()))))))
    shared = {term: count for term, count in holding.items() if count > 1}
    return _DocumentFrequencies(len(ids), len(sample), pipeline.vocabulary.version, shared)


def _keywords(markup: pages.Markup, frequencies: _DocumentFrequencies, pipeline: Pipeline) -> str:
    by_stem: Counter[str] = Counter()
    spelt: dict[str, str] = {}
    for word, weight in term_weights.weights(
        markup.marked, markup.anchors, pipeline.words
    ).most_common():
        if len(word) > 1 and not word[0].isdigit() and word not in STOP_WORDS:
            by_stem[stem(word)] += weight
            spelt.setdefault(stem(word), word)
    return ", ".join(
        spelt[t] for t in term_weights.keywords(by_stem, frequencies.holding, frequencies.sampled)
    )


def _chunks(ids: Sequence[int]) -> Iterator[tuple[int, Sequence[int]]]:
    return ((start, ids[start : start + _CHUNK]) for start in range(0, len(ids), _CHUNK))
