"""Whole pages as records, with their marked-up text and the anchors that point to them."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping

from msgspec import Struct, json
from xxhash import xxh3_64_intdigest

from gleanery.pages.urls import comparable
from gleanery.store import changelog, columns
from gleanery.store.crawl_writer import CrawlWriter
from gleanery.store.database import Store
from gleanery.store.identity import Shape
from gleanery.store.records import decode_cells
from gleanery.store.writer import Stored, to_json
from gleanery.strings import is_subsequence

FIELDS = ("url", "title", "keywords", "text")
"""`keywords` depends on the whole collection, so it is filled later, with `Writer.amend`."""

_PAGE = Shape(("url", "title", "text"), identity=("url",))
_JUDGED_PAGE = Shape(
    (*_PAGE.names, "score", "terms"),
    ("url",),
    ignored=("score", "terms"),
    drifting=("score", "terms"),
)
_MOST_ANCHORS = 50
_LEAST_MISSED = 1000
_TEXT_VERSION = 2
"""Raise it when a page's text comes to leave out more, so that the difference is no news."""

_decode_marked = json.Decoder(dict[int, str]).decode


class TopicScore(Struct, frozen=True):
    """What a topic made of a page."""

    score: float
    terms: list[str]
    relevant: bool


class Markup(Struct, frozen=True):
    """What decides the weight of a page's terms."""

    marked: dict[int, str]
    """The page's own text by markup level, 1 to 8."""
    anchors: list[str]
    """The wordings of other pages' links to it."""


class PageWriter:
    """Writes pages through their source's writer. Call it inside a transaction."""

    def __init__(self, store: Store, writer: CrawlWriter) -> None:
        self._store = store
        self._writer = writer
        self._collection = writer.source.collection
        self._has_fields = False

    def add(
        self,
        url: str,
        title: str,
        text: str,
        marked: Mapping[int, str],
        at: float | None = None,
        verdict: TopicScore | None = None,
    ) -> Stored:
        """Store a page from the parts of its `Content`."""
        if not self._has_fields:
            columns.slots(self._store, self._collection, self._writer.source.id, FIELDS)
            self._has_fields = True
        shape, row = _PAGE, [url, title, text]
        if verdict:
            shape, row = _JUDGED_PAGE, [*row, f"{verdict.score:.2f}", ", ".join(verdict.terms)]
        self._correct(url, {"title": title, "text": text})
        stored = self._writer.add(shape, [row], url, at)
        off_topic = verdict is not None and not verdict.relevant
        self._store.db.execute(
            f"INSERT OR REPLACE INTO _pages VALUES (?, ?, ?, ?, ?, {_TEXT_VERSION})",
            (stored.ids[0], self._collection, _url_hash(url), off_topic, to_json(marked)),
        )
        if verdict:
            _judge(self._store, stored.ids[0], verdict.relevant)
        return stored

    def rescore(self, record: int, score: float, relevant: bool) -> None:
        """Change what a topic made of a page. That is no news, and the user's mark prevails."""
        self._writer.amend(record, {"score": f"{score:.2f}"}, is_change=False)
        _judge(self._store, record, relevant)

    def _correct(self, url: str, fields: dict[str, str]) -> None:
        """Silently update a page that an earlier version read, if it is only read otherwise now."""
        found = self._store.db.execute(
            "SELECT record, cells FROM _pages p JOIN _records r ON r.id = record"
            " WHERE p.collection = ? AND url_hash = ? AND text_version < ? AND source = ?",
            (self._collection, _url_hash(url), _TEXT_VERSION, self._writer.source.id),
        )
        for record, cells in found.fetchall():
            slots = columns.slots(self._store, self._collection, self._writer.source.id, [*fields])
            title, text = (decode_cells(cells)[slot] for slot in slots)
            has_only_lost = is_subsequence(
                filter(str.isalnum, "".join(fields.values())), title + text
            )
            # An earlier version dropped the whole article if its wrapper was named like a menu.
            missed = sum(len(line) for line in fields["text"].splitlines() if line not in text)
            was_missed = title == fields["title"] and missed > max(len(text), _LEAST_MISSED)
            if has_only_lost or was_missed:
                self._writer.amend(record, fields, is_change=False)

    def credit(self, anchors: Iterable[tuple[str, str]]) -> None:
        """Credit each link's text to the URL that it leads to, stored yet or not."""
        db = self._store.db
        pairs = [(_url_hash(url), text) for url, text in anchors if text]
        fresh = db.execute(
            "INSERT OR IGNORE INTO _anchors"
            " SELECT ?, json_extract(value, '$[0]'), json_extract(value, '$[1]') FROM json_each(?)"
            " RETURNING url_hash",
            (self._collection, to_json(pairs)),
        ).fetchall()
        if fresh:
            named = db.execute(
                "SELECT record FROM _pages"
                " WHERE collection = ? AND url_hash IN (SELECT value FROM json_each(?))",
                (self._collection, to_json([url_hash for (url_hash,) in fresh])),
            )
            changelog.note(self._store, self._collection, "edited", [record for (record,) in named])


def markup(store: Store, records: Iterable[int]) -> dict[int, Markup]:
    """Return the markup of those of these records that are pages."""
    pages = store.db.execute(
        "SELECT record, collection, url_hash, marked FROM _pages"
        " WHERE record IN (SELECT value FROM json_each(?))",
        (to_json(list(records)),),
    ).fetchall()
    query = f"SELECT text FROM _anchors WHERE collection = ? AND url_hash = ? LIMIT {_MOST_ANCHORS}"
    return {
        record: Markup(_decode_marked(marked), [text for (text,) in store.db.execute(query, place)])
        for record, *place, marked in pages
    }


def off_topic(store: Store, collection: int) -> set[int]:
    """Return the pages that a topic crawl fetched and judged irrelevant."""
    query = "SELECT record FROM _pages WHERE collection = ? AND off_topic"
    return {record for (record,) in store.db.execute(query, (collection,))}


def is_judged(store: Store, record: int) -> bool:
    """Whether a record is a page that a topic crawl has scored."""
    query = (
        "SELECT 1 FROM _pages JOIN _records r ON r.id = record JOIN _fields f USING (source)"
        " WHERE record = ? AND f.name = 'score'"
    )
    return store.db.execute(query, (record,)).fetchone() is not None


def mark(store: Store, collection: int, record: int, relevant: bool | None) -> None:
    """Mark a page as relevant or not. With None, what the crawl made of it holds again."""
    db = store.db
    query = "DELETE FROM _marks WHERE record = ? RETURNING was_off_topic"
    before = db.execute(query, (record,)).fetchall()
    query = "SELECT off_topic FROM _pages WHERE record = ?"
    ((was_off_topic,),) = before or db.execute(query, (record,)).fetchall()
    if relevant is not None:
        row = record, collection, relevant, was_off_topic
        db.execute("INSERT INTO _marks VALUES (?, ?, ?, ?)", row)
    _judge(store, record, not was_off_topic)


def marks(store: Store, collection: int) -> dict[int, bool]:
    query = "SELECT record, relevant FROM _marks WHERE collection = ? ORDER BY record"
    return {record: bool(relevant) for record, relevant in store.db.execute(query, (collection,))}


def _judge(store: Store, record: int, relevant: bool) -> None:
    values = record, not relevant
    store.db.execute("UPDATE _marks SET was_off_topic = ?2 WHERE record = ?1", values)
    store.db.execute(
        "UPDATE _pages SET off_topic = coalesce("
        "(SELECT NOT relevant FROM _marks WHERE record = ?1), ?2) WHERE record = ?1",
        values,
    )


def add_observation(store: Store, source: int, observation: bytes) -> None:
    store.db.execute(
        "INSERT INTO _observations (source, observation) VALUES (?, ?)", (source, observation)
    )


def observations(store: Store, source: int) -> Iterator[bytes]:
    """Return what a topic crawl has learned from in this pass, in order."""
    query = "SELECT observation FROM _observations WHERE source = ? ORDER BY id"
    return (observation for (observation,) in store.db.execute(query, (source,)))


def forget_observations(store: Store, source: int) -> None:
    store.db.execute("DELETE FROM _observations WHERE source = ?", (source,))


def _url_hash(url: str) -> int:
    # SQLite's integers are signed.
    return xxh3_64_intdigest(comparable(url).encode()) >> 1
