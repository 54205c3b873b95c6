"""Learning what the detail pages behind a list's links have to add to its records."""

from __future__ import annotations

from collections.abc import Sequence

from msgspec import Struct

from gleanery.pages.page import Page


class DetailRule(Struct, frozen=True):
    """The labels to read on a detail page."""

    labels: tuple[str, ...] = ()

    @property
    def names(self) -> list[str]:
        return list(self.labels)


def learn_detail(pages: Sequence[Page]) -> DetailRule:
    """Learn a template by comparing detail pages; three to five are enough."""
    return DetailRule(tuple(dict.fromkeys(label for page in pages for label in _pairs(page))))


def apply_detail(rule: DetailRule, page: Page) -> dict[str, str]:
    """Return the page's value for each of the rule's names; "" where it has none."""
    pairs = _pairs(page)
    return {label: pairs.get(label, "") for label in rule.labels}


def _pairs(page: Page) -> dict[str, str]:
    labels = page.tree.css("th:has(+ td), dt:has(+ dd)")
    values = page.tree.css("th + td, dt + dd")
    return {
        label.text(strip=True).rstrip(":："): value.text(strip=True)
        for label, value in zip(labels, values, strict=True)
    }
