"""A collection's rules as their user sees them: shown, edited and reverted, version by version."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from itertools import pairwise

from msgspec.structs import replace

from gleanery.errors import BusyError, NotFoundError, UsageError
from gleanery.messages import Message
from gleanery.rules import toml
from gleanery.rules.choose import KnownRule
from gleanery.rules.details.templates import ignoring_removed
from gleanery.rules.edit import reads_alike, with_names
from gleanery.rules.proposal import Proposal
from gleanery.rules.rule import Origin, RuleVersion
from gleanery.store import catalog, columns, edits, rules
from gleanery.store.database import Store
from gleanery.store.rules import StoredRule

_Group = list[catalog.Source]
"""Sources that share a rule."""


class RuleHistory:
    """The rules of one collection, or those that read a source whose URL holds `source`."""

    def __init__(self, store: Store, name: str, source: str | None = None) -> None:
        self._store = store
        self._collection = catalog.get(store, name)
        self._source = source

    def in_use(self) -> list[RuleVersion]:
        return [self._versions(group)[-1] for group in self._groups()]

    def versions(self) -> list[RuleVersion]:
        return self._versions(self._only_group())

    def current(self) -> tuple[_Group, list[StoredRule]]:
        """Return the sources that share the rule, and its versions."""
        group = self._only_group()
        return group, rules.versions(self._store, group[0].id)

    def edit(self, proposal: Proposal, force: bool) -> None:
        if proposal.warnings and not force:
            raise UsageError("edits.questioned", warnings=proposal.warnings[0])
        with self._changing():
            group, history = self.current()
            old, rule = history[-1], proposal.rule
            if proposal.version != len(history):
                raise BusyError("edits.changed_meanwhile", name=self._collection.name)
            if rule != old.rule:
                rule = replace(rule, details=ignoring_removed(old.rule.details, rule.details))
                # New labels or detail rules leave the list as it was learned and checked.
                is_same_list = reads_alike(old.rule, rule, proposal.renamed)
                drifts = [[column.drifts for column in each.columns] for each in (old.rule, rule)]
                is_written = proposal.is_written and not (is_same_list and drifts[0] == drifts[1])
                origin = Origin.EDITED if is_written and not rule.learns else old.origin
                rule = replace(rule, identity=rule.key_names, learns=False)
                made = KnownRule(rule, old.baseline if is_same_list else None, origin)
                self._adopt(group, made, proposal.note, proposal.renamed)

    def revert(self, version: int | None) -> None:
        with self._changing():
            group, history = self.current()
            version = _version_before(history) if version is None else version
            if not 1 <= version < len(history):
                name, latest = self._collection.name, len(history)
                raise NotFoundError("rules.no_version", name=name, latest=latest, version=version)
            made, note = history[version - 1], Message("rules.reverted", version=version)
            by_user = edits.edited_versions(self._store, group[0].id)
            if any(
                number not in by_user and not reads_alike(before.rule, after.rule, {})
                for number, (before, after) in enumerate(pairwise(history), 2)
                if number > version
            ):
                # What that version leaves unread is now meant, so it is not widened again.
                baseline = made.baseline and replace(made.baseline, coverage=None)
                made = replace(made, baseline=baseline, origin=Origin.EDITED)
            self._adopt(group, made, note, back_to=made.id)
            now, then = _label_changes(history), _label_changes(history[:version])
            for number in sorted(now.keys() - then.keys(), reverse=True):
                self._relabel(now[number], undo=True)
            for number in sorted(then.keys() - now.keys()):
                self._relabel(then[number], undo=False)

    def rename_column(self, column: str, new_name: str) -> None:
        with self._changing():
            found = columns.get(self._store, self._collection.id, column)
            columns.rename(self._store, self._collection.id, found, new_name)
            for group, stored, old in [*self._rules_that_fill(found)]:
                others = {name.casefold() for name in stored.rule.names if name != old}
                if old not in stored.rule.names:
                    note = Message("rules.renamed", old=found.name, new=new_name)
                    self._adopt(group, stored, note)
                elif new_name.casefold() not in others:
                    made = replace(stored, rule=with_names(stored.rule, {old: new_name}))
                    self._adopt(group, made, Message("rules.renamed", old=old, new=new_name))

    def drop_column(self, column: str) -> None:
        with self._changing():
            found = columns.get(self._store, self._collection.id, column)
            if columns.columns(self._store, self._collection.id) == [found]:
                raise UsageError("rules.only_column", column=found.name, name=self._collection.name)
            for group, stored, old in [*self._rules_that_fill(found)]:
                if old not in stored.rule.names:
                    self._adopt(group, stored, Message("rules.dropped", column=found.name))
                elif any(each.name != old and not each.hidden for each in stored.rule.columns):
                    made = replace(stored, rule=with_names(stored.rule, {old: ""}))
                    self._adopt(group, made, Message("rules.dropped", column=old))
            columns.hide(self._store, self._collection.id, found)

    def _relabel(self, change: Message, *, undo: bool) -> None:
        """Make or take back a rename or a drop of a column that the rule's text does not name."""
        store, collection, facts = self._store, self._collection.id, change.facts
        # The column may have been renamed or merged since, in another source's rule.
        with suppress(NotFoundError):
            if change.code == "rules.dropped":
                found = columns.get(store, collection, facts["column"])
                columns.hide(store, collection, found, hidden=not undo)
            else:
                old, new = (facts["new"], facts["old"]) if undo else (facts["old"], facts["new"])
                columns.rename(store, collection, columns.get(store, collection, old), new)

    @contextmanager
    def _changing(self) -> Iterator[None]:
        with catalog.filling(self._store, self._collection), self._store.transaction():
            yield

    def _groups(self) -> list[_Group]:
        name, wanted = self._collection.name, self._source
        sources = catalog.sources(self._store, self._collection.id)
        groups: dict[int, _Group] = {}
        for each in sources:
            if stored := rules.current(self._store, each.id):
                groups.setdefault(stored.id, []).append(each)
        if wanted:
            exact = {each.id for each in sources if each.address == wanted}
            named = exact or {each.id for each in sources if wanted in each.address}
            groups = {n: g for n, g in groups.items() if any(each.id in named for each in g)}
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
        corrected = edits.corrected_by_rule(self._store, group)
        *earlier, last = [
            RuleVersion(
                number,
                urls,
                toml.dumps(each.rule),
                each.note,
                each.made_at,
                each.origin,
                corrected[each.id],
            )
            for number, each in enumerate(rules.versions(self._store, group[0].id), 1)
        ]
        waiting = edits.waiting(self._store, self._collection.id)
        return [*earlier, replace(last, is_waiting=any(each.id in waiting for each in group))]

    def _rules_that_fill(self, column: columns.Column) -> Iterator[tuple[_Group, StoredRule, str]]:
        """Yield each rule that fills a column, with its own name for it."""
        for group in self._groups():
            stored = self._current(group)
            for field in columns.fields(self._store, self._collection.id):
                if (field.source, field.column) == (group[0].id, column.id):
                    yield group, stored, field.name

    def _adopt(
        self,
        group: _Group,
        made: KnownRule,
        note: str,
        renamed: Mapping[str, str] | None = None,
        back_to: int = 0,
    ) -> None:
        """Make a rule the group's next version."""
        store = self._store
        stored = rules.add(store, self._collection.id, made.rule, made.baseline, made.origin, note)
        for source in group:
            edits.switch(store, source, stored, renamed, back_to)


def _label_changes(history: list[StoredRule]) -> dict[int, Message]:
    """Return the renames and drops of detail fields that stand in the last version, by version."""
    changes, number = {}, len(history)
    while number > 1:
        before, note = history[number - 2].rule, history[number - 1].note
        if isinstance(note, Message):
            if note.code == "rules.reverted":
                number = min(note.facts["version"], number - 1)
                continue
            is_label = note.code in ("rules.renamed", "rules.dropped")
            if is_label and before.columns == history[number - 1].rule.columns:
                changes[number] = note
        number -= 1
    return changes


def _version_before(history: list[StoredRule]) -> int:
    """After going back, the version before is the one before that which was gone back to."""
    number = len(history)
    while isinstance(note := history[number - 1].note, Message) and note.code == "rules.reverted":
        number = min(note.facts["version"], number - 1)
    return number - 1
