"""Learning a redesigned page afresh, under the column names that it had before."""

from __future__ import annotations

from msgspec import Struct

from gleanery.errors import StaleRuleError
from gleanery.pages.page import Page
from gleanery.rules.drift import Sketch
from gleanery.rules.rule import Row, Rule


class Repair(Struct, frozen=True):
    """A rule for the new layout, with the old rule's columns first and in their order."""

    rule: Rule
    note: str


def repair(rule: Rule, sketch: Sketch, known_rows: list[Row], page: Page) -> Repair:
    """Return a rule that reads the old columns from the page, or raise StaleRuleError."""
    from gleanery.rules.learn import learn

    for fresh in learn(page):
        if fresh.names == rule.names:
            return Repair(fresh, "The layout changed; the rule was learned again.")
    raise StaleRuleError(f"The layout of {page.url} has changed, and its columns are not the same.")
