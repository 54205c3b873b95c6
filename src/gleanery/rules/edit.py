"""Naming, renaming and dropping a rule's columns."""

from __future__ import annotations

from collections.abc import Iterable, Mapping

from msgspec.structs import replace

from gleanery.errors import UsageError
from gleanery.rules.rule import Column, Rule
from gleanery.strings import unique_name


def free_name(name: str, columns: Iterable[Column]) -> str:
    """Return a name that a rule file accepts beside these columns."""
    taken = {column.name.casefold() for column in columns}
    return unique_name(name.lstrip("_") or "text", lambda each: each.casefold() in taken)


def with_names(rule: Rule, names: Mapping[str, str]) -> Rule:
    """Return the rule with some columns renamed; a column renamed to "" is dropped."""
    new = {old: names.get(old, old).strip() for old in rule.names}
    kept = [name for name in new.values() if name]
    if not kept or len(set(kept)) < len(kept):
        raise UsageError("rules.names_needed")
    columns = tuple(replace(c, name=new[c.name]) for c in rule.columns if new[c.name])
    identity = tuple(new[name] for name in rule.identity)
    watch = tuple(filter(None, (new.get(name, name) for name in rule.watch)))
    # Part of an identity would take different records for one.
    return replace(rule, columns=columns, identity=identity if all(identity) else (), watch=watch)
