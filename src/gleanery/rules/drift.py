"""Noticing that a rule no longer reads what it was learned to read."""

from __future__ import annotations

from msgspec import Struct

from gleanery.pages.page import Page
from gleanery.rules.rule import Row, Rule


class Sketch(Struct, frozen=True):
    """What a rule's columns looked like while it was known to be right."""

    filled: tuple[bool, ...]


def sketch(rule: Rule, rows: list[Row], page: Page | None = None) -> Sketch:
    """Describe the rows that a rule read from a page. The page adds its column headings."""
    return Sketch(tuple(all(row[at] for row in rows) for at in range(len(rule.columns))))


def misfit(rule: Rule, sketch: Sketch, page: Page, rows: list[Row]) -> str | None:
    """Return why the rows cannot be trusted, or None when they look as they should."""
    if not rows:
        return "the rule finds no records"
    for at, name in enumerate(rule.names):
        if sketch.filled[at] and len(rows) > 4 and not any(row[at] for row in rows):
            return f"the column {name!r} is empty"
    return None
