"""A collection's sentence vectors: two files beside its index, which follow the change log.

Row n of each file is about the same record, and rows are in order of id. The small one is scanned
by every query: it holds the signs of each vector, which choose the few rows to read of the other.
"""

from __future__ import annotations

import os
import struct
import time
from bisect import bisect_left
from collections.abc import Sequence
from functools import cached_property
from math import inf
from operator import itemgetter
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO, NamedTuple

import numpy as np
from xxhash import xxh3_64_intdigest

from gleanery.errors import StorageError
from gleanery.messages import Message
from gleanery.progress import Progress
from gleanery.search.documents import subject
from gleanery.store import changelog, records, search
from gleanery.store.catalog import Collection
from gleanery.store.consumer import Consumer
from gleanery.store.database import Store
from gleanery.store.records import Reader, Record
from gleanery.text.encoder import Encoder

if TYPE_CHECKING:
    from numpy.typing import NDArray

    Vector = NDArray[np.float32]

_METHOD = 1
"""Raise it whenever the same record would get another vector."""
_HEADER = struct.Struct("<3Q")
_CHUNK = 64
_SHORTLIST = 8000
"""How many rows are compared in full. In a smaller collection the search is exact."""
_BLOCK = 16_384  # Rows of signs that stay in the processor's cache.
_SCALE = 400  # No part of a vector of length 1 is likely to exceed 127 / 400.


class _Header(NamedTuple):
    rows: int = 0
    cursor: int = 0
    fingerprint: int = 0


def _key_type(width: int) -> np.dtype[np.void]:
    return np.dtype([("id", "<i8"), ("text", "<u8"), ("signs", "<u8", (-(-width // 64),))])


def _signs(vectors: Vector) -> NDArray[np.uint64]:
    padded = np.pad(vectors > 0, [(0, 0), (0, -vectors.shape[1] % 64)])
    return np.packbits(padded, axis=1).view("<u8")


def rows_of(
    ids: Sequence[int], digests: Sequence[int], vectors: Vector
) -> tuple[NDArray[np.void], NDArray[np.int8]]:
    """Return what each of the two files holds for these vectors."""
    keys = np.zeros(len(ids), _key_type(vectors.shape[1]))
    keys["id"], keys["text"], keys["signs"] = ids, np.array(digests, np.uint64), _signs(vectors)
    return keys, np.clip(np.rint(vectors * _SCALE), -127, 127).astype(np.int8)


class Vectors:
    """The vectors that there were when it was opened."""

    def __init__(self, keys: Path, values: Path, rows: int, width: int) -> None:
        self._keys = np.asarray(np.memmap(keys, _key_type(width), "r", _HEADER.size, (rows,)))
        self._values = np.asarray(np.memmap(values, np.int8, "r", 0, (rows, width)))

    def __len__(self) -> int:
        return len(self._keys)

    @cached_property
    def _ids(self) -> NDArray[np.int64]:
        return np.ascontiguousarray(self._keys["id"])

    @cached_property
    def _signs(self) -> NDArray[np.uint64]:
        """A row for each 64 signs, as numpy is quicker along contiguous memory."""
        return np.ascontiguousarray(self._keys["signs"].T)

    def of(self, ids: Sequence[int]) -> Vector:
        """Return these records' vectors, with zeros for any that has none."""
        rows = np.minimum(np.searchsorted(self._ids, ids), len(self) - 1)
        found = self._values[rows].astype(np.float32)
        found /= _SCALE
        found[self._ids[rows] != np.asarray(ids)] = 0
        return found

    def nearest(self, asked: Vector, count: int, among: Sequence[int] | None) -> dict[int, float]:
        """Return the cosines of the closest records, closest first."""
        if among is None:
            rows = self._shortlist(asked)
            ids, cosines = self._ids[rows], np.einsum("ij,j", self._values[rows], asked / _SCALE)
        else:
            ids, cosines = np.asarray(among, np.int64), self.of(among) @ asked
        best = np.argsort(-cosines, kind="stable")[:count]
        return dict(zip(ids[best].tolist(), cosines[best].tolist(), strict=True))

    def _shortlist(self, asked: Vector) -> NDArray[np.intp]:
        if len(self) <= _SHORTLIST:
            return np.arange(len(self))
        # The sign of a part near zero is mostly chance, so only the larger half are compared.
        (wanted,), (counted,) = (
            _signs(asked[None]),
            _signs(abs(asked[None]) - np.median(abs(asked))),
        )
        distances = np.zeros(len(self), np.uint16)
        for start in range(0, len(self), _BLOCK):
            signs, sums = self._signs[:, start : start + _BLOCK], distances[start:][:_BLOCK]
            for word in range(len(wanted)):
                sums += np.bitwise_count((signs[word] ^ wanted[word]) & counted[word])
        furthest = np.searchsorted(np.bincount(distances).cumsum(), _SHORTLIST)
        closer, tied = np.flatnonzero(distances < furthest), np.flatnonzero(distances == furthest)
        return np.concatenate([closer, tied[len(closer) - _SHORTLIST :]])


class VectorFiles(Consumer):
    """Its cursor heads the file of keys, and is written after the rows that it covers."""

    name = "vectors"
    changes = ("added", "edited")

    def __init__(
        self, store: Store, collection: Collection, folder: Path, encoder: Encoder
    ) -> None:
        super().__init__(store, collection)
        self.encoder = encoder
        self.deadline = inf
        """When `run` leaves the rest for later, on the monotonic clock."""
        self._paths = folder / f"{collection.id}.keys", folder / f"{collection.id}.values"
        self._width = encoder.model.width
        self._key_type = _key_type(self._width)
        self._opened: tuple[_Header, Vectors] | None = None

    def cursor(self) -> int:
        return self._header().cursor

    def unencoded(self) -> int:
        """Return how many records have no vector. Edits seldom change what a record is about."""
        return max(0, records.count(self.store, self.collection.id) - self._header().rows)

    def open(self) -> Vectors | None:
        header = self._header()
        if not header.rows:
            return None
        if self._opened is None or self._opened[0] != header:
            self._opened = header, Vectors(*self._paths, header.rows, self._width)
        return self._opened[1]

    def run(self, progress: Progress) -> None:
        try:
            self._paths[0].parent.mkdir(parents=True, exist_ok=True)
            for path in self._paths:
                path.touch()
            # The files never shrink, as other processes have them mapped.
            with self._paths[0].open("r+b") as keys, self._paths[1].open("r+b") as values:
                self._read_log(keys, values, progress)
        except OSError as error:
            folder = self._paths[0].parent
            raise StorageError("search.unwritable_index", folder=folder, cause=error) from error

    def _read_log(self, keys: BinaryIO, values: BinaryIO, progress: Progress) -> None:
        store, collection = self.store, self.collection
        rows, cursor, _ = self._header()
        total, done = self.backlog(), 0
        for batch in changelog.batches(store, collection.id, cursor, self.changes):
            reader, ids = Reader(store, collection.id), sorted([*batch.touched, *batch.added])
            for start in range(0, len(ids), _CHUNK):
                progress(Message("semantic.encoding", name=collection.name), done + start, total)
                chunk = reader.by_id(ids[start : start + _CHUNK])
                if (after := self._write(keys, values, rows, chunk)) is not None:
                    self._commit(keys, values, rows := after, cursor)
                    if time.monotonic() > self.deadline:
                        return
            done += len(ids)
            self._commit(keys, values, rows, cursor := batch.seq)

    def _write(
        self, keys: BinaryIO, values: BinaryIO, rows: int, chunk: list[Record]
    ) -> int | None:
        """Encode the records whose text is new. Return the number of rows, or None if none is."""
        held: NDArray[np.void] = np.zeros(0, self._key_type)
        if rows:
            held = np.memmap(keys, self._key_type, "r", _HEADER.size, (rows,))
        last, fresh = int(held[-1]["id"]) if rows else 0, []
        for record in chunk:
            text = "\n".join(subject(record.fields, self.collection.kind == "pages"))
            digest = xxh3_64_intdigest(text.encode(errors="replace"))
            if record.id > last:
                place, rows = rows, rows + 1
            else:
                place = bisect_left(held, record.id, key=itemgetter("id"))
                if held[place]["id"] != record.id or held[place]["text"] == digest:
                    continue
            fresh.append((place, record.id, digest, text))
        if not fresh:
            return None
        places, ids, digests, texts = zip(*fresh, strict=True)
        made = rows_of(ids, digests, self.encoder.meanings(texts))
        for place, key, vector in zip(places, *made, strict=True):
            values.seek(place * self._width)
            values.write(vector.tobytes())
            keys.seek(_HEADER.size + place * self._key_type.itemsize)
            keys.write(key.tobytes())
        return rows

    def _commit(self, keys: BinaryIO, values: BinaryIO, rows: int, cursor: int) -> None:
        for file in (values, keys):
            file.flush()
            os.fsync(file.fileno())
        keys.seek(0)
        keys.write(_HEADER.pack(rows, cursor, self._fingerprint(rows, cursor)))
        keys.flush()

    def _header(self) -> _Header:
        """Return an empty one if the files are cut short, or of another model or database."""
        try:
            with self._paths[0].open("rb") as file:
                header = _Header(*_HEADER.unpack(file.read(_HEADER.size)))
            keys, values = (path.stat().st_size for path in self._paths)
            room = min((keys - _HEADER.size) // self._key_type.itemsize, values // self._width)
            is_sound = header.rows <= room and header.fingerprint == self._fingerprint(*header[:2])
        except (OSError, OverflowError, struct.error):
            is_sound = False
        return header if is_sound else _Header()

    def _fingerprint(self, rows: int, cursor: int) -> int:
        log = search.log_fingerprint(self.store, self.collection.id, cursor)
        return xxh3_64_intdigest(f"{_METHOD} {self.encoder.model.digest} {rows} {log}".encode())
