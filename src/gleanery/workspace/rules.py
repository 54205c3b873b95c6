"""Trying rules on pages, and looking after a collection's rules."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec import Struct

from gleanery.errors import NotFoundError, UsageError
from gleanery.rules.edit import with_names
from gleanery.store import catalog, columns
from gleanery.workspace.base import WorkspaceBase

if TYPE_CHECKING:
    from gleanery.crawl.preview import Preview
    from gleanery.fetch.guard import Permit
    from gleanery.rules.rule import Rule
    from gleanery.store.rules import StoredRule


class RuleVersion(Struct, frozen=True):
    """One of the rules that a source has had."""

    version: int
    sources: list[str]
    toml: str
    note: str
    made_at: float


class Rules(WorkspaceBase):
    @staticmethod
    def preview(
        sources: Iterable[str | Path],
        *,
        rule: Rule | None = None,
        base_url: str = "",
        choice: int = 1,
        headers: Mapping[str, str] | Iterable[str] = (),
        cookies: str | Path | None = None,
        render: bool = False,
        permit: Permit | None = None,
    ) -> Iterator[Preview]:
        """Yield the records of each address or saved page. It stores nothing.

        A source that cannot be read, or has no list, gives a preview with a `problem`.
        """
        from gleanery.crawl.preview import Fetching, previews

        fetching = Fetching(headers, cookies, render, permit)
        return previews(map(str, sources), fetching, rule, base_url, choice)

    def rules(self, name: str, *, source: str | None = None) -> list[RuleVersion]:
        """Return the rules in use in a collection, each with the sources that share it."""
        return [self._versions(group)[-1] for group in self._groups(name, source)]

    def rule_versions(self, name: str, *, source: str | None = None) -> list[RuleVersion]:
        """Return every version of a rule, oldest first. Of several rules, `source` picks one."""
        return self._versions(self._group(name, source))

    def set_rule(self, name: str, text: str, *, source: str | None = None) -> RuleVersion:
        """Make this TOML the next version of a rule. It applies from the next crawl on."""
        from gleanery.rules import toml

        rule = toml.loads(text, "The edited rule")
        with self._changing(name):
            group = self._group(name, source)
            if rule != self._current(group).rule:
                self._adopt(group, rule, "Edited")
            return self._versions(group)[-1]

    def revert_rule(
        self, name: str, version: int | None = None, *, source: str | None = None
    ) -> RuleVersion:
        """Bring back an earlier version, by default the one before this, as a new version."""
        from gleanery.store import rules

        with self._changing(name):
            group = self._group(name, source)
            history = rules.versions(self._store, group[0].id)
            version = len(history) - 1 if version is None else version
            if not 1 <= version < len(history):
                raise NotFoundError(
                    f"The rule of {name!r} is at version {len(history)}, and has no earlier "
                    f"version {version}. See: gleanery rule versions {name}"
                )
            earlier = history[version - 1]
            self._adopt(group, earlier.rule, f"Reverted to version {version}", like=earlier)
            return self._versions(group)[-1]

    def rename_rule_column(self, name: str, column: str, new_name: str) -> None:
        """Rename a column in a collection and in its rules. Records keep cells and identity."""
        new_name = new_name.strip()
        with self._changing(name) as collection:
            found = columns.get(self._store, collection, column)
            columns.rename(self._store, collection, found, new_name)
            for group, stored, old in self._readers_of(name, found):
                if new_name not in stored.rule.names:
                    renamed = with_names(stored.rule, {old: new_name})
                    self._adopt(group, renamed, f"Renamed {old} to {new_name}", like=stored)

    def drop_rule_column(self, name: str, column: str) -> None:
        """Stop reading and showing a column. Its cells stay stored."""
        with self._changing(name) as collection:
            found = columns.get(self._store, collection, column)
            if columns.columns(self._store, collection) == [found]:
                raise UsageError(f"{found.name!r} is the only column of {name!r}, so it must stay.")
            for group, stored, old in self._readers_of(name, found):
                if old in stored.rule.identity or stored.rule.names == [old]:
                    # Still read, or every record would seem new.
                    continue
                self._adopt(group, with_names(stored.rule, {old: ""}), f"Dropped {old}")
            columns.hide(self._store, collection, found)

    @contextmanager
    def _changing(self, name: str) -> Iterator[int]:
        collection = catalog.get(self._store, name)
        with catalog.filling(self._store, collection), self._store.transaction():
            yield collection.id

    def _groups(self, name: str, source: str | None) -> list[list[catalog.Source]]:
        """Return the sources that have a rule, those that share one together."""
        from gleanery.store import rules

        sources = catalog.sources(self._store, catalog.get(self._store, name).id)
        if source:
            exact = [each for each in sources if each.address == source]
            sources = exact or [each for each in sources if source in each.address]
        groups: dict[int, list[catalog.Source]] = {}
        for each in sources:
            if stored := rules.current(self._store, each.id):
                groups.setdefault(stored.id, []).append(each)
        if not groups:
            raise NotFoundError(
                f"{name!r} has no rule for {source!r}. See: gleanery rule show {name}"
                if source
                else f"{name!r} has no rule. Only lists read from web pages have one."
            )
        return list(groups.values())

    def _group(self, name: str, source: str | None) -> list[catalog.Source]:
        first, *others = self._groups(name, source)
        if others:
            addresses = ", ".join(group[0].address for group in (first, *others))
            raise UsageError(f"{name!r} has several rules. Choose one with --source: {addresses}")
        return first

    def _current(self, group: list[catalog.Source]) -> StoredRule:
        from gleanery.store import rules

        return rules.versions(self._store, group[0].id)[-1]

    def _versions(self, group: list[catalog.Source]) -> list[RuleVersion]:
        from gleanery.rules import toml
        from gleanery.store import rules

        addresses = [source.address for source in group]
        return [
            RuleVersion(number, addresses, toml.dumps(stored.rule), stored.note, stored.made_at)
            for number, stored in enumerate(rules.versions(self._store, group[0].id), 1)
        ]

    def _readers_of(
        self, name: str, column: columns.Column
    ) -> Iterator[tuple[list[catalog.Source], StoredRule, str]]:
        """Yield each rule that fills a column, with its own name for it."""
        for group in self._groups(name, None):
            stored = self._current(group)
            for field in columns.fields(self._store, group[0].collection):
                is_ours = (field.source, field.column) == (group[0].id, column.id)
                if is_ours and field.name in stored.rule.names:
                    yield group, stored, field.name

    def _adopt(
        self, group: list[catalog.Source], rule: Rule, note: str, like: StoredRule | None = None
    ) -> None:
        """Make a rule the group's next version. `like` is a version that read the same values."""
        from gleanery.store import rules

        collection, before = group[0].collection, self._current(group)
        stored = rules.add(self._store, collection, rule, like.sketch if like else None, note)
        for source in group:
            rules.assign(self._store, source, stored)
        returning = set(rule.names) - set(before.rule.names)
        hidden = {
            c.id: c for c in columns.columns(self._store, collection, hidden=True) if c.hidden
        }
        for field in columns.fields(self._store, collection):
            if field.source == group[0].id and field.name in returning and field.column in hidden:
                columns.hide(self._store, collection, hidden[field.column], hidden=False)
