"""From a page to rows: reuse a known rule, extend it, repair it, or learn a new one.

`extract`, `import`, list crawls and site crawls all decide here, so each predicts the others.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from itertools import zip_longest
from typing import Generic, Literal, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from gleanery.errors import StaleRuleError
from gleanery.messages import Message
from gleanery.pages.page import Page
from gleanery.pages.urls import is_url
from gleanery.rules.apply import PageRows, apply, read_records
from gleanery.rules.boilerplate import is_intact
from gleanery.rules.doubts import doubts_about
from gleanery.rules.featured import offers
from gleanery.rules.repair.baseline import (
    Baseline,
    container_of,
    has_its_headings,
    site_of_page,
    take_baseline,
)
from gleanery.rules.repair.coverage import Coverage, find_gaps
from gleanery.rules.repair.drift import detect_drift
from gleanery.rules.repair.losses import losses
from gleanery.rules.repair.relabel import (
    changed_labels,
    is_relabelled_in_place,
    own_headings,
    relabel,
)
from gleanery.rules.repair.relearn import repair
from gleanery.rules.repair.widen import Widening
from gleanery.rules.rule import Origin, Row, Rule

_NAMED = re.compile(r"[.#\[]")


class KnownRule(Struct):
    rule: Rule
    baseline: Baseline | None = None
    """None until the rule has read a page."""
    origin: Origin = Origin.LEARNED


Known = TypeVar("Known", bound=KnownRule)


class Choice(Struct, Generic[Known]):
    """How a page is read. Unless the action is "reuse", the caller keeps the rule as a version."""

    action: Literal["reuse", "extend", "repair", "learn"]
    """An extended rule still reads the pages that it read before. A repaired one may not."""
    rule: Rule
    rows: list[Row]
    baseline: Baseline | None
    known: Known | None = None
    """The rule that this one is, or continues."""
    notes: list[Message] = []

    @property
    def note(self) -> Message:
        """All the notes as one message."""
        *others, note = self.notes or [Message("rules.learned")]
        for other in reversed(others):
            note = Message("repair.notes", first=other, rest=note)
        return note


def trusted_rows(known: KnownRule, page: Page, *, is_whole: bool = True) -> list[Row]:
    """Return the page's rows if the rule reads all of it as before, or else none: the hot path.

    A page that is not whole has had its boilerplate left out.
    """
    reading = read_records(known.rule, page)
    is_trusted = _is_as_before(known, page, reading)
    return (
        reading.rows if is_trusted and (is_whole or is_intact(known.rule, reading.records)) else []
    )


def has_drifted(known: KnownRule, page: Page) -> bool:
    """Tell whether only a repair could read the page."""
    return _has_drifted(known, page, read_records(known.rule, page))


def follow(
    known: Known, page: Page, stored_rows: Callable[[], Sequence[Row]] = list
) -> Choice[Known]:
    """Read a page that is known to be of this rule's list, or raise StaleRuleError.

    `stored_rows` gives records read earlier, in the order of the rule's columns.
    """
    rule, old = known.rule, known.baseline
    reading = read_records(rule, page)
    if not (old or reading.rows) or _is_as_before(known, page, reading):
        return Choice("reuse", rule, reading.rows, old, known)
    if old is None:
        # A user's rule is trusted on its first page, unless its own headings are no longer there.
        baseline = take_baseline(rule, page, reading)
        rule, notes = relabel(rule, own_headings(rule, baseline), page, stored_rows())
        return Choice(
            "repair" if notes else "reuse", rule, apply(rule, page), baseline, known, notes
        )
    stored, drifted = stored_rows(), _has_drifted(known, page, reading)
    rule, notes = repair(rule, old, stored, page) if drifted else (rule, [])
    # What the old rule left unread says nothing of a new layout.
    coverage = old.coverage if rule == known.rule else None
    rule, relabelled = relabel(rule, old, page, stored)
    is_repaired = rule != known.rule
    rule, widened = _widened(replace(known, rule=rule), coverage, page, stored, drifted)
    reading = read_records(rule, page)
    notes += [*relabelled, *widened]
    if drifted:
        notes += losses(known.rule, old, stored, rule, reading.rows)
    baseline = take_baseline(rule, page, reading)
    if is_repaired or rule.names[: len(old.columns)] != known.rule.names:
        return Choice("repair", rule, reading.rows, baseline, known, notes)
    action: Literal["reuse", "extend"] = "reuse" if rule == known.rule else "extend"
    return Choice(action, rule, reading.rows, _combined(old, baseline), known, notes)


def main_rule(page: Page) -> Rule | None:
    return next(offers(page))


def choose(
    page: Page,
    known: Iterable[Known],
    learn: Callable[[Page], Rule | None] = main_rule,
    is_main: Callable[[list[Row]], bool] = bool,
    may_be_list: Callable[[Known], bool] = bool,
) -> Choice[Known] | None:
    """Read a page of any template. Return None if it has no list.

    Learning is skipped when a known template's rows pass `is_main`. A rule with plain selectors,
    such as `ul > li`, reads a page that cannot be learned only if it passes `may_be_list`.
    """
    readings = [(each, read_records(each.rule, page)) for each in known]
    fits = [(each, reading) for each, reading in readings if _fits(each, page, reading)]
    fits.sort(key=lambda fit: -text_size(fit[1].rows))
    for each, reading in fits:
        if _is_own_template(each, page, reading) and is_main(reading.rows):
            return follow(each, page)
    rule = learn(page)
    if rule is None or not (fresh := read_records(rule, page)).rows:
        # A page with one record, such as the last, cannot be learned but can be read.
        for each, _ in fits:
            if _is_own_site(each, page) and (is_particular(each.rule) or may_be_list(each)):
                return follow(each, page)
        return None
    for each, reading in fits:
        if _read_alike(each.rule, reading.rows, rule, fresh.rows):
            return follow(each, page)
    for each, _ in readings:
        if (
            _is_own_site(each, page)
            and not each.rule.request
            and _shows_known_records(each, fresh.rows)
        ):
            with suppress(StaleRuleError):
                return follow(each, page)
    baseline, doubts = take_baseline(rule, page, fresh), doubts_about(rule, page, fresh)
    return Choice("learn", rule, fresh.rows, baseline, notes=doubts)


def is_particular(rule: Rule) -> bool:
    """Tell whether a rule names its list, unlike `tr` or `ul > li`, which fit any page."""
    has_headings = any(column.heading for column in rule.columns)
    return rule.kind == "json" or has_headings or _NAMED.search(rule.records) is not None


def text_size(rows: list[Row]) -> int:
    return sum(len(cell) + 1 for row in rows for cell in row if not is_url(cell))


def _widened(
    known: KnownRule,
    coverage: Coverage | None,
    page: Page,
    stored: Sequence[Row],
    drifted: bool,
) -> tuple[Rule, list[Message]]:
    """Widen a rule to what it leaves unread beyond `coverage`. Only a learned one gains columns."""
    old, is_learned = known.baseline, known.origin is Origin.LEARNED
    assert old
    # With no record of what a user's rule left unread before, it is trusted to mean all of that.
    if not (coverage or drifted or is_learned):
        return known.rule, []
    constants = old.coverage.constants if old.coverage else frozenset()
    widening = Widening(known.rule, old, coverage or Coverage(constants), page, stored)
    widening.read_records(only_stored=coverage is None)
    widening.read_known_columns()
    if not drifted:
        widening.note_emptied()
    if is_learned:
        widening.add_columns(only_learned=coverage is None)
    if coverage:
        widening.refuse_unread_records()
    if not is_learned and coverage:
        widening.note_unread()
    return widening.rule, widening.notes


def _is_as_before(known: KnownRule, page: Page, reading: PageRows) -> bool:
    rule, baseline = known.rule, known.baseline
    if not reading.rows or baseline is None or baseline.coverage is None:
        return False
    if not has_its_headings(baseline, reading) and changed_labels(rule, baseline, reading):
        return False
    gaps = find_gaps(rule, baseline.columns, baseline.coverage, page, reading)
    return all(gap.kind == "block" for gap in gaps) and not detect_drift(
        rule, baseline, page, reading.rows
    )


def _has_drifted(known: KnownRule, page: Page, reading: PageRows) -> bool:
    rule, baseline = known.rule, known.baseline
    if not reading.rows or baseline is None:
        return not reading.rows
    drifted = detect_drift(rule, baseline, page, reading.rows) is not None
    return drifted and not is_relabelled_in_place(rule, baseline, page, reading)


def _fits(known: KnownRule, page: Page, reading: PageRows) -> bool:
    """On a page of unknown template, other headings mean another list rather than a change."""
    rule, baseline = known.rule, known.baseline
    # A learned request is its own source's alone.
    if rule.request or rule.browser or _has_drifted(known, page, reading):
        return False
    if baseline and (
        has_its_headings(baseline, reading)
        if baseline.header
        else _is_as_before(known, page, reading)
    ):
        return True
    if headings := {"".join(column.heading.split()) for column in rule.columns} - {""}:
        text = "".join(page.tree.body.text().split()) if page.tree.body else ""
        if not all(heading in text for heading in headings):
            return False
    return not (baseline and changed_labels(rule, baseline, reading))


def _is_own_template(known: KnownRule, page: Page, reading: PageRows) -> bool:
    container = known.baseline.container if known.baseline else ""
    is_same = container == container_of(reading) if container else _is_own_site(known, page)
    return is_same and is_particular(known.rule)


def _is_own_site(known: KnownRule, page: Page) -> bool:
    return known.baseline is None or known.baseline.site in ("", site_of_page(page))


def _read_alike(old: Rule, rows: list[Row], new: Rule, fresh: list[Row]) -> bool:
    """Tell whether an older rule reads most of what a new one does, and under the same names."""
    was = dict(zip(old.names, zip(*rows, strict=True), strict=True))
    now = dict(zip(new.names, zip(*fresh, strict=True), strict=True))
    same = [name for name, cells in now.items() if cells in was.values()]
    is_moved = any(was.get(name, now[name]) != now[name] for name in same)
    is_same_list = old.records == new.records and is_particular(old)
    return not is_moved and (is_same_list or 2 * len(same) > len(now))


def _shows_known_records(known: KnownRule, rows: list[Row]) -> bool:
    """Tell whether most rows have a known record's key and another of its values."""
    keys: set[str] = set()
    others: set[str] = set()
    for name, stats in zip(
        known.rule.names, known.baseline.columns if known.baseline else (), strict=False
    ):
        (keys if (name,) == known.rule.identity else others).update(stats.values)
    count = sum(not (keys.isdisjoint(row) or others.isdisjoint(row)) for row in rows)
    return 2 * count > max(2, min(len(rows), len(keys)))


def _combined(old: Baseline, new: Baseline) -> Baseline:
    """Keep what the first page showed of the old columns: a later one may have a single row."""
    width = len(old.columns)
    assert new.coverage
    return replace(
        old,
        columns=old.columns + new.columns[width:],
        row_hashes=old.row_hashes if len(new.columns) == width else new.row_hashes,
        nested=old.nested | new.nested,
        contexts=old.contexts + new.contexts[width:],
        unread=old.unread if len(new.columns) == width else new.unread,
        labels=tuple(a or b for a, b in zip_longest(old.labels, new.labels, fillvalue="")),
        header=new.header or old.header,
        unit=new.unit or old.unit,
        headings=new.headings or old.headings,
        coverage=new.coverage | old.coverage,
        site=old.site or new.site,
        container=old.container or new.container,
    )
