"""A collection's rules as their user sees them: shown, edited and reverted, version by version."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager

from msgspec.structs import replace

from gleanery.errors import NotFoundError, UsageError
from gleanery.messages import Message
from gleanery.rules import toml
from gleanery.rules.details.templates import ignoring_removed
from gleanery.rules.edit import with_names
from gleanery.rules.repair.baseline import Baseline
from gleanery.rules.rule import Origin, Rule, RuleVersion
from gleanery.store import catalog, columns, rules
from gleanery.store.database import Store
from gleanery.store.rules import StoredRule

_Group = list[catalog.Source]
"""Sources that share a rule."""


class RuleHistory:
    """The rules of one collection, or of those of its sources whose URL holds `source`."""

    def __init__(self, store: Store, name: str, source: str | None = None) -> None:
        self._store = store
        self._collection = catalog.get(store, name)
        self._source = source

    def in_use(self) -> list[RuleVersion]:
        return [self._versions(group)[-1] for group in self._groups()]

    def versions(self) -> list[RuleVersion]:
        return self._versions(self._only_group())

    def edit(self, text: str) -> RuleVersion:
        rule = toml.loads(text, Message("rules.the_edit"))
        with self._changing():
            group = self._only_group()
            old = self._current(group)
            if rule != old.rule:
                rule = replace(rule, details=ignoring_removed(old.rule.details, rule.details))
                # An edit of the detail rules alone leaves the list as it was learned and checked.
                is_same_list = replace(rule, details=old.rule.details) == old.rule
                kept = (old.baseline, old.origin) if is_same_list else (None, Origin.EDITED)
                self._adopt(group, rule, Message("rules.edited"), *kept)
            return self._versions(group)[-1]

    def revert(self, version: int | None) -> RuleVersion:
        with self._changing():
            group = self._only_group()
            history = rules.versions(self._store, group[0].id)
            version = len(history) - 1 if version is None else version
            if not 1 <= version < len(history):
                name, latest = self._collection.name, len(history)
                raise NotFoundError("rules.no_version", name=name, latest=latest, version=version)
            earlier, note = history[version - 1], Message("rules.reverted", version=version)
            # What that version leaves unread is now meant, so it is not widened again.
            baseline = earlier.baseline and replace(earlier.baseline, coverage=None)
            self._adopt(group, earlier.rule, note, baseline)
            return self._versions(group)[-1]

    def rename_column(self, column: str, new_name: str) -> None:
        with self._changing():
            found = columns.get(self._store, self._collection.id, column)
            columns.rename(self._store, self._collection.id, found, new_name)
            for group, stored, old in self._rules_that_fill(found):
                if new_name not in stored.rule.names:
                    renamed = with_names(stored.rule, {old: new_name})
                    note = Message("rules.renamed", old=old, new=new_name)
                    self._adopt(group, renamed, note, stored.baseline, stored.origin)

    def drop_column(self, column: str) -> None:
        with self._changing():
            found = columns.get(self._store, self._collection.id, column)
            if columns.columns(self._store, self._collection.id) == [found]:
                raise UsageError("rules.only_column", column=found.name, name=self._collection.name)
            for group, stored, old in self._rules_that_fill(found):
                # An identity column is still read, or every record would seem new.
                if old not in stored.rule.identity and stored.rule.names != [old]:
                    note = Message("rules.dropped", column=old)
                    self._adopt(group, with_names(stored.rule, {old: ""}), note, None)
            columns.hide(self._store, self._collection.id, found)

    @contextmanager
    def _changing(self) -> Iterator[None]:
        with catalog.filling(self._store, self._collection), self._store.transaction():
            yield

    def _groups(self) -> list[_Group]:
        name, wanted = self._collection.name, self._source
        sources = catalog.sources(self._store, self._collection.id)
        if wanted:
            exact = [each for each in sources if each.address == wanted]
            sources = exact or [each for each in sources if wanted in each.address]
        groups: dict[int, _Group] = {}
        for each in sources:
            if stored := rules.current(self._store, each.id):
                groups.setdefault(stored.id, []).append(each)
        if not groups:
            code = "rules.none_for_source" if wanted else "rules.none"
            raise NotFoundError(code, name=name, source=wanted)
        return list(groups.values())

    def _only_group(self) -> _Group:
        first, *others = self._groups()
        if others:
            urls = [group[0].address for group in (first, *others)]
            raise UsageError("rules.several", name=self._collection.name, urls=urls)
        return first

    def _current(self, group: _Group) -> StoredRule:
        return rules.versions(self._store, group[0].id)[-1]

    def _versions(self, group: _Group) -> list[RuleVersion]:
        urls = [source.address for source in group]
        return [
            RuleVersion(number, urls, toml.dumps(each.rule), each.note, each.made_at, each.origin)
            for number, each in enumerate(rules.versions(self._store, group[0].id), 1)
        ]

    def _rules_that_fill(self, column: columns.Column) -> Iterator[tuple[_Group, StoredRule, str]]:
        """Yield each rule that fills a column, with its own name for it."""
        for group in self._groups():
            stored = self._current(group)
            for field in columns.fields(self._store, self._collection.id):
                is_ours = (field.source, field.column) == (group[0].id, column.id)
                if is_ours and field.name in stored.rule.names:
                    yield group, stored, field.name

    def _adopt(
        self,
        group: _Group,
        rule: Rule,
        note: Message,
        baseline: Baseline | None,
        origin: Origin = Origin.EDITED,
    ) -> None:
        """Make a rule the group's next version, and show again the columns that it brings back."""
        collection, before = self._collection.id, self._current(group)
        stored = rules.add(self._store, collection, rule, baseline, origin, note)
        for source in group:
            rules.assign(self._store, source, stored, is_edit=True)
        returning = {c.name for c in rule.columns if not c.hidden} - {
            c.name for c in before.rule.columns if not c.hidden
        }
        hidden = {
            c.id: c for c in columns.columns(self._store, collection, hidden=True) if c.hidden
        }
        for field in columns.fields(self._store, collection):
            if field.source == group[0].id and field.name in returning and field.column in hidden:
                columns.hide(self._store, collection, hidden[field.column], hidden=False)
