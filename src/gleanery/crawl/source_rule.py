"""Keeping a source's rule right: learning it, sharing it, and repairing it after a redesign."""

from __future__ import annotations

from collections import Counter

from msgspec.structs import replace

from gleanery.crawl.job import Run
from gleanery.messages import Message
from gleanery.pages.page import Page
from gleanery.rules.choose import Choice, choose, follow, has_drifted
from gleanery.rules.rule import DetailRule, Origin, Row, Rule
from gleanery.store import catalog, columns, edits, records, rules, samples
from gleanery.store.identity import Shape
from gleanery.store.rules import StoredRule

_KNOWN_ROWS = 500
"""Stored records that a changed page is compared with."""


class SourceRule:
    """One source's rule. Call it inside a transaction."""

    def __init__(self, run: Run, source: catalog.Source) -> None:
        self._run = run
        self._store = run.store
        self._source = source
        self.stored: StoredRule | None = None
        self.shape = Shape(())
        self._changes = -1
        self._sampled = Counter[int]()
        self._latest: StoredRule | None = None
        self.latest()

    @property
    def details(self) -> tuple[DetailRule, ...]:
        return current.rule.details if (current := self._current()) else ()

    def set_details(self, details: tuple[DetailRule, ...]) -> None:
        """Keep what was learned from detail pages. All of one run's additions are one version."""
        old = self._current()
        if not old or details == old.rule.details:
            return
        rule, note = replace(old.rule, details=details), Message("rules.learned_details")
        is_ours = old.origin is Origin.LEARNED or getattr(old.note, "code", "") == note.code
        if is_ours and old.made_at >= self._run.report.started:
            rules.update(self._store, replace(old, rule=rule))
        else:
            collection = self._source.collection
            new = rules.add(self._store, collection, rule, old.baseline, old.origin, note)
            rules.supersede(self._store, collection, old, new)
        self._run.rule_changes += 1

    def obey(self, rule: Rule) -> None:
        """Use a rule that the user gave."""
        origin = Origin.LEARNED if rule.learns else Origin.GIVEN
        rule = replace(rule, identity=rule.key_names, learns=False)
        collection = self._source.collection
        # Given again, a rule keeps its baseline, which is what catches a redesign.
        earlier = rules.versions(self._store, self._source.id) + rules.in_use(
            self._store, collection
        )
        same = [
            s for s in earlier if s.rule == replace(rule, details=rule.details or s.rule.details)
        ]
        stored = max(same, key=lambda each: each.id, default=None) or rules.add(
            self._store, collection, rule, None, origin, Message("rules.given")
        )
        edits.switch(self._store, self._source, stored)
        self._use(stored)

    def adopt(self, rule: Rule, note: Message) -> bool:
        """Use a rule that was learned by watching. Return False if it is the one in use."""
        rule, old = replace(rule, identity=rule.key_names), self.latest()
        if old and old.rule == rule:
            return False
        origin = old.origin if old else Origin.LEARNED
        stored = rules.add(self._store, self._source.collection, rule, None, origin, note)
        rules.assign(self._store, self._source, stored)
        self._run.rule_changes += 1
        self._use(stored)
        return True

    def read(self, page: Page) -> list[Row]:
        """Return a page's rows, or none if it needs a repair. A new source chooses its rule."""
        if stored := self.latest():
            return [] if has_drifted(stored, page) else self.repair(page)
        choice = choose(page, rules.in_use(self._store, self._source.collection))
        return self.keep(choice, page) if choice else []

    def repair(self, page: Page) -> list[Row]:
        """Read a page of this list however it has changed, or raise StaleRuleError."""
        assert self.stored
        return self.keep(follow(self.stored, page, self._stored_rows), page)

    def latest(self) -> StoredRule | None:
        """Take up the newest version of the rule. Call it only between list pages."""
        if (current := self._current()) and current is not self.stored:
            self._use(current)
        return self.stored

    def keep(self, choice: Choice[StoredRule], page: Page) -> list[Row]:
        """Make a choice's rule the source's, tell the user what changed, and return its rows."""
        if (
            choice.known is None
            or choice.action != "reuse"
            or choice.baseline is not choice.known.baseline
        ):
            self._run.rule_changes += 1
        stored = rules.keep(self._store, self._source.collection, choice, Message("rules.learned"))
        rules.assign(self._store, self._source, stored)
        self._use(stored)
        if choice.known and (added := {*choice.rule.names} - {*choice.known.rule.names}):
            edits.show_again(self._store, self._source, added)
        if choice.notes:
            self._run.note(Message("crawl.at_url", url=self._source.address, cause=choice.note))
        self._run.report.was_repaired |= choice.action == "repair"
        if choice.rows:
            self.sample(page)
        return choice.rows

    def sample(self, page: Page, template: int = samples.LIST) -> None:
        """Keep the first few pages of a template that come back whole anyway, to try edits on."""
        self._sampled[template] += 1
        if self._sampled[template] <= samples.KEPT:
            samples.keep(self._store, self._source, page, template)

    def _current(self) -> StoredRule | None:
        """Return the newest version. `stored` lags behind it while a list page is being read."""
        if self._changes != self._run.rule_changes:
            self._changes = self._run.rule_changes
            self._latest = rules.current(self._store, self._source.id)
        return self._latest

    def _stored_rows(self) -> list[Row]:
        source, shape = self._source, self.shape
        # Asking for slots would make columns that the rule may yet turn out not to have.
        if not records.count_of_source(self._store, source.id):
            return []
        slots = columns.slots(
            self._store, source.collection, source.id, shape.names, shape.drifting
        )
        return records.recent_cells(self._store, source.id, slots, _KNOWN_ROWS)

    def _use(self, stored: StoredRule) -> None:
        self.stored = self._latest = stored
        self.shape = rules.shape_of(stored.rule, stored.origin)
        if hidden := [column.name for column in stored.rule.columns if column.hidden]:
            source, shape = self._source, self.shape
            columns.slots(
                self._store, source.collection, source.id, shape.names, shape.drifting, hidden
            )
