"""Finding the request for a list's next page."""

from __future__ import annotations

from gleanery.pages.page import Page
from gleanery.pages.request import Request
from gleanery.rules.json_data import is_json
from gleanery.rules.json_paging import next_json_url
from gleanery.rules.rule import Rule


def next_request(page: Page, rule: Rule | None = None) -> Request | None:
    """Return the request for the page after this one, or None at the end of the list."""
    if is_json(page):
        url = next_json_url(page, rule)
        return Request(url) if url else None
    for link in page.tree.css((rule and rule.next) or "a[href]"):
        text = link.text(strip=True).lower()
        if (rule and rule.next) or text.startswith(("next", "下一页", "下页")):
            url = page.resolve(link.attrs.get("href") or "")
            return Request(url) if url and url != page.url else None
    return None


def next_selector(page: Page) -> str:
    """Return the selector for a rule's `next`; "" leaves the search to each page."""
    return "a[rel=next]" if not is_json(page) and page.tree.css_first("a[rel=next]") else ""
