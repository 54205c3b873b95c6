"""Reading a page's records with a rule: the hot path of every crawl."""

from __future__ import annotations

from gleanery.pages.page import Page
from gleanery.rules.rule import Row, Rule


def apply(rule: Rule, page: Page) -> list[Row]:
    """Return the page's records, in page order."""
    rows = []
    for record in page.tree.css(rule.records):
        row = []
        for column in rule.columns:
            node = record.css_first(column.selector)
            if node is None:
                row.append("")
            elif column.attribute:
                value = node.attrs.get(column.attribute) or ""
                row.append(page.resolve(value) or value)
            else:
                row.append(" ".join(node.text().split()))
        if any(row):
            rows.append(row)
    return rows
