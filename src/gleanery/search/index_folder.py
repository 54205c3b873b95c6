"""One collection's index on disk: opening its last commit, and noticing that it is damaged."""

from __future__ import annotations

import zlib
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property, lru_cache
from pathlib import Path
from threading import Lock

import tantivy
from msgspec import Struct, field, json
from tantivy import DocAddress, Document, Query

from gleanery.pages.term_weights import idf
from gleanery.search.documents import SCHEMA
from gleanery.search.personal.interests import vector
from gleanery.store.search import Mark
from gleanery.text.vocabulary import Domains, domains_of
from gleanery.values.value_type import ValueType

FORMAT = 5
"""Raise it whenever documents are made differently, and every index is rebuilt."""
STATE_ID = 0
"""No record has this id. The state is a document, so that it commits with what it describes."""

_SEGMENT_PARTS = ("idx", "pos", "term", "store", "fast", "fieldnorm")
_BLOCK, _CACHED = 1 << 20, 100_000
_SAMPLE, _SAMPLED_FROM = 100, 2000
_DOMAIN_SHARE = 0.2  # A collection is about a domain if more than this share of its records are.


class IndexState(Struct):
    """What an index holds."""

    format: int = FORMAT
    vocabulary: int = 0
    """The version that its text was segmented with."""
    cursor: int = 0
    """A place in the change log."""
    mark: Mark = field(default_factory=Mark)
    """Every record and change up to this is in."""
    log_fingerprint: str = ""
    slots: list[tuple[int, str | None]] = field(default_factory=list)
    """The column that each number field holds, and the unit if that is not the column's own."""
    values: str = ""
    """The version of the reading of values, and the time zone that they were read in."""
    types: dict[int, ValueType] = field(default_factory=dict)
    """What each column holds, by its id."""
    readings: dict[int, dict[int, ValueType]] = field(default_factory=dict)
    """How cells were read into numbers, by source and column."""

    def document(self) -> Document:
        document = Document()
        document.add_unsigned("id", STATE_ID)
        document.add_bytes("stored", json.encode(self))
        return document


def having_ids(ids: Sequence[int]) -> Query:
    return Query.term_set_query(SCHEMA, "id", ids)


class Snapshot:
    """One commit of an index. It never changes, so threads share it."""

    def __init__(self, folder: Path) -> None:
        index = tantivy.Index.open(str(folder))
        index.config_reader(reload_policy="manual")
        self.index = index.searcher()
        ((_, address),) = self.index.search(Query.term_query(SCHEMA, "id", STATE_ID), 1).hits
        self.state = json.decode(self._stored(address), type=IndexState)
        self.size = size = self.index.num_docs - 1
        self.everything = Query.range_query(SCHEMA, "id", tantivy.FieldType.Unsigned, STATE_ID + 1)
        # Not methods: a cycle would keep the files of an old commit open until it was collected.
        self.doc_freq = doc_freq = lru_cache(_CACHED)(self.index.doc_freq)
        self.idf = lru_cache(_CACHED)(lambda word: idf(doc_freq("words", word), size))

    def ids(self, addresses: Sequence[DocAddress]) -> list[int]:
        return [int(id_ or 0) for id_ in self.index.fast_field_values("id", list(addresses))]

    def count(self, query: Query) -> int:
        return int(self.index.search(query, 1).count)  # type: ignore[attr-defined]

    def totals(self, query: Query) -> tuple[int, int]:
        """Return how many documents match, and how many duplicates are folded into them."""
        found = self.index.aggregate(query, {"all": {"stats": {"field": "folded", "missing": 0}}})
        return int(found["all"]["count"]), int(found["all"]["sum"] or 0)

    def top(
        self, query: Query, limit: int, by: str | None = None, descending: bool = True
    ) -> list[tuple[float | None, DocAddress]]:
        """Return the first matches by score or by a number field."""
        order = tantivy.Order.Desc if descending else tantivy.Order.Asc
        # tantivy sets memory aside for the whole limit, and refuses a limit of 0.
        limit = max(1, min(limit, self.size))
        return self.index.search(query, limit, False, by, order=order).hits

    def all(self, query: Query) -> list[DocAddress]:
        """Return every match, oldest first."""
        return [address for _, address in self.top(query, self.count(query), "id", False)]

    def among(self, query: Query | None, ids: Sequence[int]) -> set[int]:
        """Return those of these records that match."""
        if query is None or not ids:
            return set()
        found = self.top(query.and_must_match(having_ids(ids)), len(ids), "id")
        return set(self.ids([address for _, address in found]))

    def words(self, address: DocAddress) -> tuple[list[str], list[str]]:
        """Return a document's prominent words, and the words that its text starts with."""
        headings, _, words = self._stored(address).decode().partition("\n")
        return headings.split(), words.split()

    def vector(self, address: DocAddress) -> dict[str, float]:
        headings, words = self.words(address)
        return vector(headings + words, self.idf)

    @cached_property
    def sample(self) -> list[DocAddress]:
        """Some of the newer documents."""
        newest = self.top(self.everything, _SAMPLED_FROM, "id")
        return [address for _, address in newest[:: len(newest) // _SAMPLE + 1]]

    @cached_property
    def domains(self) -> Domains:
        sample = [self.words(address)[1] for address in self.sample]
        counts = Counter(domain for words in sample for domain in domains_of(words))
        return frozenset(d for d, count in counts.items() if count > len(sample) * _DOMAIN_SHARE)

    def _stored(self, address: DocAddress) -> bytes:
        return bytes(self.index.doc(address)["stored"][0])


class _Segment(Struct):
    segment_id: str
    deletes: dict[str, int] | None = None


class _Meta(Struct):
    segments: list[_Segment]


class IndexFolder:
    """Hands out the latest undamaged commit, whichever process made it."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._opening = Lock()
        self._meta = b""
        self._files: set[tuple[Path, int, int]] = set()
        self._snapshot: Snapshot | None = None

    def snapshot(self, *, recheck: bool = True) -> Snapshot | None:
        """Return None if the index is missing, damaged or of another format.

        Without `recheck`, the files of a commit that is already open are not looked at again.
        """
        # A writer may merge files away as they are being looked at, so one failure proves nothing.
        for _ in range(3):
            with self._opening, suppress(OSError, ValueError, IndexError):
                meta = (self.path / "meta.json").read_bytes()
                if recheck or meta != self._meta:
                    self._open(meta)
                return self._snapshot
        return None

    def _open(self, meta: bytes) -> None:
        self._meta = b""
        json.decode((self.path / ".managed.json").read_bytes(), type=list[str])  # Writers need it.
        stats = {path: path.stat() for path in _committed_files(self.path, meta)}
        files = {(path, stat.st_size, stat.st_mtime_ns) for path, stat in stats.items()}
        if files != self._files:
            for path, size, _ in files - self._files:
                _verify(path, size)
            snapshot = Snapshot(self.path)
            self._snapshot = snapshot if snapshot.state.format == FORMAT else None
        self._files, self._meta = files, meta


@lru_cache(maxsize=64)
def _committed_files(folder: Path, meta: bytes) -> list[Path]:
    names = []
    for segment in json.decode(meta, type=_Meta).segments:
        stem = segment.segment_id.replace("-", "")
        names += [f"{stem}.{part}" for part in _SEGMENT_PARTS]
        if segment.deletes:
            names.append(f"{stem}.{segment.deletes.get('opstamp')}.del")
    return [folder / name for name in names]


def _verify(path: Path, size: int) -> None:
    """Check a file against the CRC in its footer, which tantivy writes but never reads."""
    with path.open("rb") as file:
        file.seek(size - 8)
        footer_size = int.from_bytes(file.read(4), "little")
        left = file.seek(size - 8 - footer_size)
        expected = json.decode(file.read(footer_size), type=_Footer).crc
        file.seek(0)
        crc = 0
        while block := file.read(min(left, _BLOCK)):
            crc, left = zlib.crc32(block, crc), left - len(block)
    if crc != expected:
        raise ValueError(f"{path} does not match its checksum")


class _Footer(Struct):
    crc: int
