"""Deleting one source of a collection, with its records."""

from __future__ import annotations

from pathlib import PurePath

from gleanery.store import catalog, changelog, columns, groups, secrets, views
from gleanery.store.database import Store
from gleanery.store.writer import json_array

_AMONG = "IN (SELECT value FROM json_each(?))"
# A user's place in the news is a record's id too, and holds whether or not the record does.
_TABLES_BY_RECORD = """
    SELECT t.name FROM sqlite_master t, pragma_table_info(t.name) c WHERE t.type = 'table'
    GROUP BY t.name HAVING max(c.name = 'record') AND NOT max(c.name = 'user')
"""


def remove(store: Store, source: catalog.Source) -> int:
    """Return how many records it had. Hold `catalog.filling`, and the lock of the groups."""
    with store.transaction() as db:
        query = "SELECT id FROM _records WHERE source = ?"
        ids = [record for (record,) in db.execute(query, (source.id,))]
        _dissolve_groups(store, source.collection, ids)
        db.execute("INSERT OR IGNORE INTO _retired_ids SELECT coalesce(max(id), 0) FROM _records")
        for (table,) in db.execute(_TABLES_BY_RECORD).fetchall():
            db.execute(f"DELETE FROM {table} WHERE record {_AMONG}", (json_array(ids),))
        db.execute("DELETE FROM _records WHERE source = ?", (source.id,))
        changelog.note(store, source.collection, "edited", ids)
        fields = columns.fields(store, source.collection)
        emptied = {f.column for f in fields} - {f.column for f in fields if f.source != source.id}
        db.execute("DELETE FROM _sources WHERE id = ?", (source.id,))
        db.execute(f"DELETE FROM _columns WHERE id {_AMONG}", (json_array(emptied),))
        views.write(db, source.collection)
        _forget_files(store, source)
        unlinked = db.execute(
            "DELETE FROM _attachment_files WHERE collection = ?1 AND digest NOT IN"
            " (SELECT digest FROM _attachments WHERE collection = ?1) RETURNING path",
            (source.collection,),
        ).fetchall()
    secrets.forget(store, source.id)
    for (path,) in unlinked:
        (store.folder / path).unlink(missing_ok=True)
    return len(ids)


def _dissolve_groups(store: Store, collection: int, ids: list[int]) -> None:
    """Have the other members of these records' groups grouped afresh."""
    others = set(groups.with_group_members(store, ids)).difference(ids)
    store.db.execute(f"DELETE FROM _group_members WHERE record {_AMONG}", (json_array(others),))
    store.db.execute(
        f"INSERT OR IGNORE INTO _dirty_blocks SELECT collection, block FROM _signatures"
        f" WHERE record {_AMONG}",
        (json_array([*others, *ids]),),
    )
    changelog.note(store, collection, "regrouped", others)


def _forget_files(store: Store, source: catalog.Source) -> None:
    """Let its files be imported again. It is named after one, a sheet of one, or their folder."""
    query = "SELECT path FROM _imports WHERE collection = ?"
    for (path,) in store.db.execute(query, (source.collection,)).fetchall():
        folder = str(PurePath(path).parent)
        if source.address in (path, folder) or source.address.startswith(
            (f"{path} [", f"{folder} (list ")
        ):
            removal = "DELETE FROM _imports WHERE (collection, path) = (?, ?)"
            store.db.execute(removal, (source.collection, path))
