"""Format 1 stored a crawl's structs as msgpack arrays. Format 2 names their fields."""

import json
from collections.abc import Callable
from pathlib import Path
from sqlite3 import Connection
from typing import Any

from msgspec import msgpack

_PAGER = "known repeated first last had_news rows has_shrunk frames"
_VISIT = "content_hash links record source rows next has_new_rows"
_OBSERVATION = "key site depth closeness score keywords opening terms links"
_FEATURES = "in_content terms forms context named share near close"


def migrate(db: Connection, folder: Path) -> None:
    def convert(table: str, column: str, where: str, named: Callable[[list[Any]], Any]) -> None:
        db.create_function("named", 1, lambda data: msgpack.encode(named(msgpack.decode(data))))
        db.execute(f"UPDATE {table} SET {column} = named({column}) WHERE length({column}) {where}")

    convert("_tasks", "note", "AND kind = 'list'", lambda values: _named(_PAGER, values))
    convert("_validators", "memo", "", _memo)
    convert("_observations", "observation", "", _observation)
    query = "SELECT id, state FROM _sources WHERE instr(state, '\"centre\"')"
    for source, text in db.execute(query).fetchall():
        state = {"centroid" if k == "centre" else k: v for k, v in json.loads(text).items()}
        db.execute("UPDATE _sources SET state = ? WHERE id = ?", (json.dumps(state), source))


def _named(names: str, values: list[Any]) -> dict[str, Any]:
    return dict(zip(names.split(), values, strict=True))


def _memo(values: list[Any]) -> dict[str, Any]:
    if isinstance(values[0], list):
        return _named("ids next", values)
    return _named(_VISIT, values) | {"links": [link[:2] for link in values[1]]}


def _observation(values: list[Any]) -> dict[str, Any]:
    links = [
        {"key": key, "leaves_site": leaves_site, "features": _named(_FEATURES, features)}
        for key, leaves_site, features in values[-1]
    ]
    return _named(_OBSERVATION, values) | {"links": links}
