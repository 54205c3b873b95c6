"""Format 2 keeps a rule's origin as a code, and a source's detail rule in its rule file."""

import json
from pathlib import Path
from sqlite3 import Connection
from typing import Any

import tomli_w


def migrate(db: Connection, folder: Path) -> None:
    db.execute("ALTER TABLE _rules ADD COLUMN origin TEXT NOT NULL DEFAULT 'learned'")
    db.execute(
        "UPDATE _rules SET note = json_quote(note), origin = CASE WHEN note LIKE 'learned%'"
        " THEN 'learned' WHEN note = 'given' THEN 'given' ELSE 'edited' END"
    )
    # For each rule, the sources that read their detail pages with the same selectors.
    groups: dict[int, dict[str, dict[int, dict[str, Any]]]] = {}
    query = """SELECT id, state,
        (SELECT rule FROM _source_rules WHERE source = s.id ORDER BY id DESC)
        FROM _sources s WHERE state LIKE '%"detail_rule"%'"""
    for source, text, rule in db.execute(query).fetchall():
        state = json.loads(text)
        if (detail := state.pop("detail_rule", None)) and rule:
            selectors = json.dumps([detail.get("text"), detail.get("fields")])
            groups.setdefault(rule, {}).setdefault(selectors, {})[source] = detail
        db.execute("UPDATE _sources SET state = ? WHERE id = ?", (json.dumps(state), source))
    for rule, by_selectors in groups.items():
        first, *others = by_selectors.values()
        for details in others:
            copy = db.execute(
                "INSERT INTO _rules (collection, made_at, note, toml, baseline, origin) SELECT"
                " collection, made_at, note, toml || ?, baseline, origin FROM _rules WHERE id = ?",
                (_table([*details.values()]), rule),
            ).lastrowid
            update = "UPDATE _source_rules SET rule = ? WHERE rule = ? AND source = ?"
            db.executemany(update, [(copy, rule, source) for source in details])
        update = "UPDATE _rules SET toml = toml || ? WHERE id = ?"
        db.execute(update, (_table([*first.values()]), rule))


def _table(details: list[dict[str, Any]]) -> str:
    labels = list(dict.fromkeys(label for each in details for label in each.get("labels", ())))
    ignored = {label for each in details for label in each.get("ignored", ())}.difference(labels)
    # A rule file refuses names that start with _ or differ only by case.
    fields = {name.casefold(): (name, at) for name, at in details[0].get("fields", {}).items()}
    columns = [{"name": name, "selector": at} for name, at in fields.values() if name[0] != "_"]
    table = {"text": details[0].get("text", ""), "labels": labels, "ignored": sorted(ignored)}
    inner = "".join(f"[[details.columns]]\n{tomli_w.dumps(column)}" for column in columns)
    return f"\n[[details]]\n{tomli_w.dumps(table)}{inner}"
