"""Changing a rule's columns, and telling what a change comes to."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Mapping

from msgspec.structs import replace

from gleanery.errors import NotFoundError, UsageError
from gleanery.rules.rule import MAIN_TEXT, Column, Rule
from gleanery.strings import unique_name


def free_name(name: str, columns: Iterable[Column]) -> str:
    """Return a name that a rule file accepts beside these columns."""
    taken = {column.name.casefold() for column in columns}
    return unique_name(name.lstrip("_") or "text", lambda each: each.casefold() in taken)


def unlabelled(column: Column) -> Column:
    """Return what a column reads, apart from what it is called and how it is shown."""
    return replace(column, name="", drifts=False, hidden=False)


def reads_alike(old: Rule, new: Rule, renamed: Mapping[str, str]) -> bool:
    """Tell whether two rules give a list the same records and cells, whatever their labels."""

    def reading(rule: Rule, names: Mapping[str, str]) -> Rule:
        columns = (replace(unlabelled(c), name=names.get(c.name, c.name)) for c in rule.columns)
        keys = tuple(names.get(name, name) for name in rule.key_names)
        return replace(
            rule, columns=tuple(columns), identity=keys, watch=(), confidence=1, details=()
        )

    return reading(old, renamed) == reading(new, {})


def detail_readings(rule: Rule) -> set[tuple[str, object]]:
    """Return the name of each detail field that has a selector, with how it is read."""
    found: set[tuple[str, object]] = set()
    for each in rule.details:
        found.update((column.name, unlabelled(column)) for column in each.columns)
        found.add((MAIN_TEXT, (each.text, each.skip)))
    return found


def renames(old: Rule, new: Rule) -> dict[str, str]:
    """Return the new name of each column that reads as before under another name."""
    stayed = {(c.name, unlabelled(c)) for c in old.columns} & {
        (c.name, unlabelled(c)) for c in new.columns
    }
    left, arrived = (
        {unlabelled(c): c.name for c in rule.columns if (c.name, unlabelled(c)) not in stayed}
        for rule in (old, new)
    )
    found = {name: arrived[reads] for reads, name in left.items() if reads in arrived}
    # A column that is pointed at what another one read is corrected, and stays itself.
    return {a: b for a, b in found.items() if b in found or b not in old.names}


def with_names(rule: Rule, names: Mapping[str, str]) -> Rule:
    """Return the rule with some columns renamed. One that is renamed to "" is hidden.

    A hidden column is still read, so it tells records apart and leads to their pages as before.
    """
    new = {old: names.get(old, old).strip() or old for old in rule.names}
    columns = tuple(
        replace(c, name=new[c.name], hidden=not names[c.name].strip()) if c.name in names else c
        for c in rule.columns
    )
    if all(c.hidden for c in columns) or len({c.name.casefold() for c in columns}) < len(columns):
        raise UsageError("rules.names_needed")
    if bad := next((name for name in new.values() if name.startswith("_")), None):
        raise UsageError("rules.bad_name", name=bad)
    identity = tuple(new[name] for name in rule.identity)
    watch = tuple(new.get(name, name) for name in rule.watch)
    return replace(rule, columns=columns, identity=identity, watch=watch)


def with_column(rule: Rule, column: Column, keeping: Collection[str] = ()) -> Rule:
    """Return the rule with this column in place of the one of its name, or else added.

    A column that reads the same takes the name instead, unless it is one of `keeping`.
    """
    column, reads = replace(column, hidden=False), unlabelled(column)
    named = (c for c in rule.columns if c.name.casefold() == column.name.casefold())
    alike = (c for c in rule.columns if unlabelled(c) == reads and c.name not in keeping)
    if old := next(named, None) or next(alike, None):
        rule = with_names(rule, {old.name: column.name})
        columns = [column if each.name == column.name else each for each in rule.columns]
    else:
        columns = list(rule.columns)
        columns.insert(len(columns) - bool(columns[-1].parts), column)
    if reads.parts:
        return replace(rule, columns=tuple(columns))
    # A field that has a column is no longer gathered.
    rests = (
        (each, tuple(part for part in each.parts if unlabelled(part) != reads)) for each in columns
    )
    columns = [replace(each, parts=rest) for each, rest in rests if rest or not each.parts]
    names = {each.name for each in columns}
    identity = [name for name in rule.identity if name in names]
    if any(each.parts and each.name in rule.identity for each in rule.columns):
        identity += [column.name] * (not old and _is_gathered(rule, reads))
    return replace(rule, columns=tuple(columns), identity=tuple(identity))


def gathered_fields(rule: Rule) -> list[Column]:
    return [part for column in rule.columns for part in column.parts]


def lifted(rule: Rule, field: str) -> Rule:
    """Return the rule with a gathered field in a column of its own."""
    parts = gathered_fields(rule)
    if not (part := next((p for p in parts if p.name.casefold() == field.casefold()), None)):
        known = [each.name for each in parts]
        raise NotFoundError(
            "edits.no_field" if known else "edits.no_fields", field=field, known=known
        )
    return with_column(rule, replace(part, name=free_name(part.name, rule.columns)))


def _is_gathered(rule: Rule, reads: Column) -> bool:
    return reads in map(unlabelled, gathered_fields(rule))
