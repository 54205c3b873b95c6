"""How much the records hold that no column reads. A rise shows that a column's values moved."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator

from gleanery.pages.page import Page
from gleanery.pages.text import text_nodes
from gleanery.rules.repair.value_stats import OFTEN_FILLED, ValueStats, family
from gleanery.rules.rule import Row, Rule
from gleanery.strings import collapse_spaces

Unread = dict[str, float]
"""How much a record has on average: of each constant, of other texts, and of other links."""

_COUNTED = 30
_MOST_OF_THEM = 0.6
_TEXTS, _LINKS = "…", "→"


def count_unread(rule: Rule, page: Page, rows: list[Row], before: Unread | None = None) -> Unread:
    """Count what the rule passes over. The constants are those of `before`, if it is given."""
    count = min(len(rows), _COUNTED)
    values = Counter(_values(rule, page, rows))
    frequent = {value for value, times in values.items() if times > max(1, count / 2)}
    constants = frequent if before is None else before
    found = Counter(
        value if value in constants else _LINKS if family(value) == "link" else _TEXTS
        for value in values.elements()
    )
    return {key: times / count for key, times in found.items()}


def would_fill(column: ValueStats, before: Unread, now: Unread) -> bool:
    """Tell whether enough values of a column's kind have newly come to be unread."""
    kind = _LINKS if "link" in column.families else _TEXTS
    return now.get(kind, 0) - before.get(kind, 0) >= max(
        OFTEN_FILLED, _MOST_OF_THEM * column.filled
    )


def _values(rule: Rule, page: Page, rows: list[Row]) -> Iterator[str]:
    cells = Counter(cell for row in rows[:_COUNTED] for cell in row)
    read = "\0".join(cells)
    for record in page.tree.css(rule.records)[:_COUNTED]:
        for _, _, text in text_nodes(record):
            # A label that a column cuts off is read, too.
            value = (
                collapse_spaces(text)
                if collapse_spaces(text) in cells
                else collapse_spaces(re.split("[:：]", text)[-1])
            )
            if value in cells:
                cells[value] -= 1
            if any(map(str.isalnum, value)) and (cells[value] < 0 or value not in read):
                yield value
        for node in record.css("a[href], img[src]"):
            url = page.resolve(node.attrs.get("href") or node.attrs.get("src") or "") or ""
            if url not in read:
                yield url
