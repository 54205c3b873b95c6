"""Moving a source to a rule that its user chose, with its fields, its columns and its records."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from gleanery.rules.edit import detail_readings, reads_alike, renames
from gleanery.rules.rule import Row, Rule
from gleanery.store import collapses, columns, rules
from gleanery.store.catalog import Source
from gleanery.store.correcting_writer import DONE, WAITING, CorrectingWriter
from gleanery.store.database import Store
from gleanery.store.records import decode_cells
from gleanery.store.rules import StoredRule
from gleanery.store.writer import to_json
from gleanery.strings import unique_name


def switch(
    store: Store,
    source: Source,
    stored: StoredRule,
    renamed: Mapping[str, str] | None = None,
    back_to: int = 0,
) -> None:
    """Make a rule the source's own.

    `renamed` pairs old names with new, where it cannot be seen from what the columns read.
    `back_to` is the id that the rule had before, if the edits since are to be undone.
    """
    history = rules.versions(store, source.id)
    rules.assign(store, source, stored)
    if not history or history[-1].id == stored.id:
        return
    old, new, db = history[-1].rule, stored.rule, store.db
    names = [f.name for f in columns.fields(store, source.collection) if f.source == source.id]
    renamed = dict(renames(old, new) if renamed is None else renamed)
    # A detail field takes its values along when a list column comes to have its name, or ceases to.
    for name in new.detail_names & {*new.names}.symmetric_difference(old.names):
        if (was := _detail_field(name, old)) in names:
            renamed[was] = _detail_field(name, new)
    query = "SELECT id, version, fields FROM _edits WHERE source = ? AND version >= ? ORDER BY id"
    version = next((at for at, each in enumerate(history, 1) if each.id == back_to), 0)
    if undone := version and db.execute(query, (source.id, version)).fetchone():
        further = renames(history[undone[1] - 1].rule, new)
        then = (further.get(name, name) for name in decode_cells(undone[2]))
        renamed = {now: name for now, name in zip(names, then, strict=False) if now != name}
    of_list = not reads_alike(old, new, renamed)
    of_details = detail_readings(old) != detail_readings(new)
    edit = db.execute(
        "INSERT INTO _edits (source, version, fields, state) VALUES (?, ?, ?, ?)",
        (source.id, len(history), to_json(names), WAITING if of_list or of_details else DONE),
    ).lastrowid
    assert edit
    writer = CorrectingWriter(store, source)
    writer.mark_stale(edit, of_list=of_list, of_details=of_details)
    shown_before = _columns_of(store, source, _shown(old, new))
    _rename_fields(store, source, renamed)
    if of_list and names:
        writer.derive(old, new, edit, rules.shape_of(new, stored.origin))
    if undone:
        writer.restore(undone[0], edit)
    if old.records != new.records:
        collapses.forget(store, source.id)
    _show(store, source, shown_before, new, old)


def show_again(store: Store, source: Source, names: set[str]) -> None:
    """Show the columns of fields that a rule had ceased to read, and has learned anew."""
    wanted = _columns_of(store, source, names)
    others = {f.column for f in columns.fields(store, source.collection) if f.source != source.id}
    for column in columns.columns(store, source.collection, hidden=True):
        if column.hidden and column.id in wanted - others:
            columns.hide(store, source.collection, column, hidden=False)


def waiting(store: Store, collection: int) -> set[int]:
    """Return the sources that have not been read again since their rule was edited."""
    query = """SELECT source FROM _edits e JOIN _sources s ON s.id = source
        WHERE collection = ? AND e.state"""
    return {source for (source,) in store.db.execute(query, (collection,))}


def corrected_by_rule(store: Store, sources: Sequence[Source]) -> Counter[int]:
    """Return how many records of these sources each edit has corrected, by its rule's id."""
    counts = Counter[int]()
    for source in sources:
        query = "SELECT version, corrected FROM _edits WHERE source = ? AND corrected"
        for replaced, count in store.db.execute(query, (source.id,)).fetchall():
            counts[rules.versions(store, source.id)[replaced].id] += count
    return counts


def edited_versions(store: Store, source: int) -> set[int]:
    """Return the numbers of the versions that the user made."""
    query = "SELECT version + 1 FROM _edits WHERE source = ?"
    return {version for (version,) in store.db.execute(query, (source,))}


def records_holding(
    store: Store, source: int, slots: Sequence[int], text: str, limit: int
) -> list[tuple[str, Row]]:
    """Return the page and these cells of the latest records that have a text in some cell."""
    query = (
        "SELECT url, cells FROM _records WHERE source = ? AND gone_at IS NULL AND instr(cells, ?)"
    )
    rows = store.db.execute(
        f"{query} ORDER BY pass DESC LIMIT ?", (source, to_json(text)[1:-1], limit)
    )
    found = [(url, dict(enumerate(decode_cells(cells)))) for url, cells in rows]
    return [(url, [cells.get(slot, "") for slot in slots]) for url, cells in found]


def _rename_fields(store: Store, source: Source, renamed: Mapping[str, str]) -> None:
    """Rename fields, and the columns that are named after them. Records keep cells and identity."""
    own = [f for f in columns.fields(store, source.collection) if f.source == source.id]
    names = {f.name: renamed[f.name] for f in own if renamed.get(f.name, f.name) != f.name}
    for field in own:
        if field.name not in names and field.name in names.values():
            # It is no longer read, and makes way for the field that takes its name.
            taken = {*(each.name for each in own), *names.values()}
            names[field.name] = unique_name(field.name, taken.__contains__)
    store.db.executemany(
        "UPDATE _fields SET name = ? WHERE source = ? AND slot = ?",
        [(names[f.name], source.id, f.slot) for f in own if f.name in names],
    )
    labels = {c.id: c for c in columns.columns(store, source.collection, hidden=True)}
    waiting = {
        f.column: names[f.name] for f in own if f.name in names and labels[f.column].name == f.name
    }
    while waiting:
        holder = {column.name: column.id for column in labels.values()}
        number = min(waiting, key=lambda each: waiting[each] in holder)
        name = waiting.pop(number)
        if holder.get(name) in waiting:  # Two columns swap their names.
            waiting[number], name = name, unique_name(name, holder.__contains__)
        if name not in holder:
            columns.rename(store, source.collection, labels[number], name)
            labels[number] = replace(labels[number], name=name)


def _shown(rule: Rule, other: Rule) -> set[str]:
    """Labels that the other rule has merely not met will be learned again, and do not count."""
    names = {column.name for column in rule.columns if not column.hidden}
    ignored = {label for each in other.details for label in each.ignored}
    # The other rule may read a label's field by a selector instead.
    met = ignored | {column.name for each in other.details for column in each.columns}
    for each in rule.details if other.details else ():
        unselected = {*each.names} - {column.name for column in each.columns}
        own = [c.name for c in each.columns if not c.hidden] + [*met & unselected]
        names.update(_detail_field(name, rule) for name in own)
    return names


def _detail_field(name: str, rule: Rule) -> str:
    return f"{name} (detail)" if name in rule.names else name


def _columns_of(store: Store, source: Source, names: set[str]) -> set[int]:
    fields = columns.fields(store, source.collection)
    return {field.column for field in fields if field.source == source.id and field.name in names}


def _show(store: Store, source: Source, before: set[int], rule: Rule, old: Rule) -> None:
    """Hide the columns that no rule shows any longer, and show those that this one brings back."""
    after = _columns_of(store, source, _shown(rule, old))
    needed = set()
    for field in columns.fields(store, source.collection):
        if field.column in before - after and field.source != source.id:
            other = rules.current(store, field.source)
            if not other or field.name in _shown(other.rule, old):
                needed.add(field.column)
    for column in columns.columns(store, source.collection, hidden=True):
        if column.id in (after - before if column.hidden else before - after - needed):
            columns.hide(store, source.collection, column, hidden=not column.hidden)
