"""Keeping a source's rule right: learning it, sharing it, and repairing it after a redesign."""

from __future__ import annotations

import re

from msgspec.structs import replace

from gleanery.crawl.job import Run
from gleanery.messages import Message
from gleanery.pages.page import Page
from gleanery.pages.urls import site_of
from gleanery.rules.apply import apply
from gleanery.rules.learning.learn import offers
from gleanery.rules.repair.drift import misfit, sketch
from gleanery.rules.repair.relearn import Repair, extend, repair
from gleanery.rules.rule import DetailRule, Origin, Row, Rule
from gleanery.store import catalog, columns, records, rules
from gleanery.store.identity import Shape
from gleanery.store.rules import StoredRule

_KNOWN_ROWS = 500
# A first page may lack an optional column. Looking for one costs as much as ten pages, so
# it is done on these of a rule's pages in each run, and never for a rule that a user wrote.
_SECOND_LOOKS = frozenset({1, 2, 8, 32, 128, 512, 2048})
# Two pages have one template if they use the same classes and build their records alike.
_CLASSES = re.compile(r"""class=["']?([^"'>\d]*)""")


def trusted_rows(stored: StoredRule, page: Page) -> list[Row]:
    """Return the page's rows, or none unless they look like those that the rule was made for."""
    rows = apply(stored.rule, page)
    if rows and stored.baseline and misfit(stored.rule, stored.baseline, page, rows):
        return []
    return rows


class SourceRule:
    """One source's rule. Call it inside a transaction."""

    def __init__(self, run: Run, source: catalog.Source) -> None:
        self._run = run
        self._store = run.store
        self._source = source
        self.stored: StoredRule | None = None
        self.shape = Shape(())
        self._changes = -1
        self._latest: StoredRule | None = None
        if current := self._current():
            self._use(current)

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
            self._run.rule_changes += 1
        else:
            collection = self._source.collection
            self._pass_on(
                old, rules.add(self._store, collection, rule, old.baseline, old.origin, note)
            )

    def _current(self) -> StoredRule | None:
        """Return the newest version. `stored` lags behind it while a list page is being read."""
        if self._changes != self._run.rule_changes:
            self._changes = self._run.rule_changes
            self._latest = rules.current(self._store, self._source.id)
        return self._latest

    def _pass_on(self, old: StoredRule, new: StoredRule) -> None:
        for source in rules.sharing(self._store, self._source.collection, old):
            rules.assign(self._store, source, new)
        self._run.rule_changes += 1

    def obey(self, rule: Rule) -> None:
        """Use a rule that the user gave."""
        rule = _with_identity(rule)
        # Given again, a rule keeps its sketch, which is what catches a redesign.
        earlier = rules.versions(self._store, self._source.id)
        earlier += rules.in_use(self._store, self._source.collection)
        matches = (
            s for s in earlier if s.rule == replace(rule, details=rule.details or s.rule.details)
        )
        same = max(matches, key=lambda stored: stored.id, default=None)
        self._use(same or self._add(rule, [], None, Origin.GIVEN, Message("rules.given")))

    def read(self, page: Page) -> list[Row]:
        """Return the rows that can be trusted, learning a rule if the source has none yet."""
        self._catch_up()
        if self.stored is None:
            self._find(page)
        if self.stored is None:
            return []
        rows = trusted_rows(self.stored, page)
        if rows and self.stored.baseline is None:
            self.stored.baseline = sketch(self.stored.rule, rows, page)
            rules.update(self._store, self.stored)
        return rows

    def repair(self, page: Page) -> list[Row]:
        """Learn a redesigned page under the old column names, or raise StaleRuleError."""
        old, source = self.stored, self._source
        assert old
        assert old.baseline
        slots = columns.slots(
            self._store, source.collection, source.id, self.shape.names, self.shape.drifting
        )
        known = records.recent_cells(self._store, source.id, slots, _KNOWN_ROWS)
        mended = repair(old.rule, old.baseline, known, page)
        if mended.rule == old.rule:
            self._run.note(f"{source.address} has a page that lacks columns. {mended.note}")
            return apply(old.rule, page)
        self._run.note(f"{source.address} was redesigned. {mended.note}")
        self._run.report.was_repaired = True
        return self._adopt(mended, page)

    def for_agents(self) -> StoredRule | None:
        """Return the rule to apply to the next page, or None to have that page sent back whole."""
        self._catch_up()
        if not self.stored or not self.stored.baseline:
            return None
        self._run.uses[self.stored.id] += 1
        is_due = self._run.uses[self.stored.id] in _SECOND_LOOKS
        return None if is_due and self.stored.origin is Origin.LEARNED else self.stored

    def extend(self, page: Page) -> list[Row] | None:
        """If a page that the rule reads has columns that it lacks, add them and read it again."""
        old = self.stored
        if not old or old.origin is not Origin.LEARNED or not (wider := extend(old.rule, page)):
            return None
        self._run.note(f"{self._source.address}: {wider.note}")
        rows = self._adopt(wider, page)
        if self.stored and self.stored.id > old.id:
            self._pass_on(old, self.stored)
        return rows

    def _adopt(self, mended: Repair, page: Page) -> list[Row]:
        rule = replace(mended.rule, identity=mended.rule.identity or self.shape.identity)
        rows = apply(rule, page)
        origin = self.stored.origin if self.stored else Origin.LEARNED
        shared = rules.in_use(self._store, self._source.collection)
        same = next((s for s in shared if s.rule == rule and s != self.stored), None)
        self._use(same or self._add(rule, rows, page, origin, mended.note))
        return rows

    def _find(self, page: Page) -> None:
        classes = frozenset(_CLASSES.findall(page.text))
        met = self._run.templates.setdefault((self._source.collection, classes), [])
        latest = {
            stored.id: stored for stored in rules.in_use(self._store, self._source.collection)
        }
        for stored, build in [(latest[old.id], build) for old, build in met if old.id in latest]:
            if _build_of(stored.rule, page) == build and trusted_rows(stored, page):
                self._use(stored)
                return
        self._learn(page)
        if self.stored and self.stored.rule.kind == "html":
            met.append((self.stored, _build_of(self.stored.rule, page)))

    def _learn(self, page: Page) -> None:
        learned = next(offers(page))
        for stored in rules.in_use(self._store, self._source.collection):
            if self._may_share(stored, learned) and trusted_rows(stored, page):
                self._use(stored)
                return
        if learned:
            rule = _with_identity(learned)
            self._use(
                self._add(rule, apply(rule, page), page, Origin.LEARNED, Message("rules.learned"))
            )

    def _may_share(self, stored: StoredRule, learned: Rule | None) -> bool:
        if learned:
            # Plain selectors such as `tr` fit any table, so the columns must agree as well.
            ours = {(column.name, rules.reading(column)) for column in stored.rule.columns}
            return learned.records == stored.rule.records and all(
                (column.name, rules.reading(column)) in ours for column in learned.columns
            )
        # Too few records to learn from, as in a category with one entry: trust only a neighbour.
        return any(
            site_of(other.address) == site_of(self._source.address)
            and rules.current(self._store, other.id) == stored
            for other in catalog.sources(self._store, self._source.collection)
            if other.options
        )

    def _add(
        self, rule: Rule, rows: list[Row], page: Page | None, origin: Origin, note: str
    ) -> StoredRule:
        drawn = sketch(rule, rows, page) if rows else None
        return rules.add(self._store, self._source.collection, rule, drawn, origin, note)

    def _catch_up(self) -> None:
        if (current := self._current()) and current is not self.stored:
            self._use(current)

    def _use(self, stored: StoredRule) -> None:
        rules.assign(self._store, self._source, stored)
        rule = _with_identity(stored.rule)
        drifting = tuple(column.name for column in rule.columns if column.drifts)
        self._latest = stored
        self.stored, self.shape = stored, Shape(tuple(rule.names), rule.identity, drifting)


def _build_of(rule: Rule, page: Page) -> set[str]:
    """Return the sequences of tags that the page's first records are made of."""
    first = page.tree.css(rule.records)[:5]
    return {" ".join(node.tag or "" for node in record.traverse()) for record in first}


def _with_identity(rule: Rule) -> Rule:
    """Name the identity columns, so that a column added later leaves every key as it is."""
    stable = tuple(column.name for column in rule.columns if not column.drifts)
    return replace(rule, identity=rule.identity or stable)
