"""Format 1 stored start URLs with their keys and tokens. Move those to the secrets folder.

Everything that a source stored is masked as a crawl now masks it, so that the next refresh finds
the same records, and an unfinished one knows which pages it has read. Only an unfinished topic
crawl starts its pass again, as the hash of its settings covers its start URLs.
"""

import json
import re
import shutil
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from sqlite3 import Connection
from typing import Any

from msgspec import DecodeError, msgpack
from xxhash import xxh3_64_intdigest, xxh3_128_digest

from gleanery.pages.urls import comparable, is_url, site_of
from gleanery.redaction import Mask, masked

# By table: its rows that belong to source ?1 or collection ?2, and the columns that may hold URLs.
_STORED = {
    "_sources": ("id = ?1", "options state"),
    "_records": ("source = ?1", "url cells"),
    "_history": ("record IN (SELECT id FROM _records WHERE source = ?1)", "old new"),
    "_fields": ("source = ?1", "name"),
    "_tasks": ("source = ?1", "key request note message"),
    "_validators": ("source = ?1", "key etag memo"),
    "_observations": ("source = ?1", "observation"),
    "_pages": ("record IN (SELECT id FROM _records WHERE source = ?1)", "url_hash marked"),
    "_anchors": ("collection = ?2", "url_hash text"),
    "_rules": ("collection = ?2", "note toml baseline"),
    "_runs": ("collection = ?2", "report"),
}
_DERIVED = ("_value_blocks", "_value_types", "_page_terms", "_cursors")
_URL = re.compile(r"https?://[^\s\"]+")
_KEY_BYTES = 16


def migrate(db: Connection, folder: Path) -> None:
    query = "SELECT id, collection, address, options FROM _sources ORDER BY id DESC"
    sources = [row for row in db.execute(query).fetchall() if is_url(row[2])]
    starts = {
        source: [address, *json.loads(options or "{}").get("seeds", ())]
        for source, _, address, options in sources
    }
    own = {source: [u for u in urls if masked(u) != u] for source, urls in starts.items()}
    walks = [row[0] for row in sources if re.search(r'"site":true|"seeds":\["', row[3])]
    for source, collection, address, options in sources:
        urls = own[source]
        if not options:
            # A list that a site or topic crawl found is read with that crawl's secrets.
            urls = urls + [u for walk in walks for u in own[walk] if site_of(u) == site_of(address)]
        elif urls:
            _keep(folder / "secrets" / f"{source}.json", urls)
        if urls:
            _Masking(db, source, collection, Mask(urls)).run(address)
            shutil.rmtree(folder / "index" / str(collection), ignore_errors=True)


def _keep(path: Path, urls: list[str]) -> None:
    secrets = json.loads(path.read_bytes()) if path.exists() else {}
    secrets["sites"] = list(dict.fromkeys([*secrets.get("sites", ()), *urls]))
    path.parent.mkdir(mode=0o700, exist_ok=True)
    draft = path.with_suffix(".part")
    draft.touch(mode=0o600)
    draft.write_text(json.dumps(secrets), "utf-8")
    draft.replace(path)


class _Masking:
    def __init__(self, db: Connection, source: int, collection: int, mask: Mask) -> None:
        self._db, self._source, self._collection, self._mask = db, source, collection, mask
        self._hashes: dict[bytes | int, Any] = {}
        """By the hash of a URL or request that held a secret, the hash of its masked form."""

    def run(self, address: str) -> None:
        db = self._db
        self._note_hashes(address)
        for table in _STORED:
            for column in self._columns(table):
                for (value,) in self._values(table, column):
                    self._note_hashes(value)
        db.create_function("masked", 1, self._masked)
        for table, (rows, _) in _STORED.items():
            for column in self._columns(table):
                change = f"SET {column} = masked({column}) WHERE {column} != masked({column})"
                db.execute(f"UPDATE OR REPLACE {table} {change} AND {rows} AND ?2", self._ids)
        db.create_function("masked", 1, None)
        address = self._mask.hide_text(address)
        taken = "SELECT 1 FROM _sources WHERE collection = ? AND address = ? AND id != ?"
        if db.execute(taken, (self._collection, address, self._source)).fetchone():
            address += f"#{self._source}"  # It differs from a newer source only in its key.
        # With no identity, the records' keys are made again before the next row is stored.
        query = "UPDATE _sources SET address = ?, identity = '' WHERE id = ?"
        db.execute(query, (address, self._source))
        db.execute("DELETE FROM _field_types WHERE source = ?", (self._source,))
        for table in _DERIVED:
            db.execute(f"DELETE FROM {table} WHERE collection = ?", (self._collection,))

    @property
    def _ids(self) -> tuple[int, int]:
        return self._source, self._collection

    def _columns(self, table: str) -> list[str]:
        return _STORED[table][1].split()

    def _values(self, table: str, column: str) -> Iterator[tuple[Any]]:
        query = f"SELECT {column} FROM {table} WHERE {_STORED[table][0]} AND ?2"
        return self._db.execute(query, self._ids)

    def _note_hashes(self, value: Any) -> None:
        if isinstance(value, str) and self._mask.hide_text(value) != value:
            for url in _URL.findall(value):
                self._note_request(url, "GET", "")
        elif isinstance(value, bytes):
            with suppress(DecodeError, UnicodeDecodeError):
                self._note_hashes(msgpack.decode(value))
        elif isinstance(value, dict) and "url" in value:
            self._note_request(value["url"], value.get("method", "GET"), value.get("body", ""))
        elif isinstance(value, list | dict):
            for one in value.values() if isinstance(value, dict) else value:
                self._note_hashes(one)

    def _note_request(self, url: str, method: str, body: str) -> None:
        old, new = comparable(url), comparable(self._mask.hide_text(url))
        keys = (f"{method} {old} {body}", f"{method} {new} {self._mask.hide_text(body)}")
        old_key, new_key = (xxh3_128_digest(key.encode()) for key in keys)
        old_hash, new_hash = (xxh3_64_intdigest(one.encode()) >> 1 for one in (old, new))
        self._hashes |= {old_key: new_key, old_hash: new_hash}

    def _masked(self, value: Any) -> Any:
        if isinstance(value, str):
            return self._mask.hide_text(value)
        if isinstance(value, int):
            return self._hashes.get(value, value)
        if isinstance(value, list):
            return [self._masked(one) for one in value]
        if isinstance(value, dict):
            return {self._masked(name): self._masked(one) for name, one in value.items()}
        if not isinstance(value, bytes):
            return value
        # A detail page's key is its request's key followed by its record's id.
        if key := self._hashes.get(value[:_KEY_BYTES]):
            return key + value[_KEY_BYTES:]
        try:
            packed = msgpack.decode(value)
        except (DecodeError, UnicodeDecodeError):
            return self._mask.hide(value)
        changed = self._masked(packed)
        return value if changed == packed else msgpack.encode(changed)
