"""Signs, in a page as the server sent it, that its scripts do more for its list than it shows."""

from __future__ import annotations

import re

from gleanery.pages.page import Page
from gleanery.pages.urls import is_url, site_of
from gleanery.rules.apply import find_records
from gleanery.rules.paging.page_numbers import PAGE_SIZES
from gleanery.rules.rule import Row, Rule

_SCRIPT = "script:not([type*=json])"
_TO_BE_FILLED = "tbody, table, ul, ol, div, section, main"
_LIST_NAME = re.compile(
    r"(?:^|[\s_-])(?:app|root|rows|results?|table|grid)\b|list\b", re.IGNORECASE
)
_TEMPLATED = "[v-for], [ng-repeat], [x-for], [hx-trigger*=revealed], [hx-trigger*=load]"
_LOADS = re.compile(r"scroll|IntersectionObserver|fetch\(|\.ajax\(|XMLHttpRequest")
_CLICKED = "[onclick], [href^=javascript i], [href='#']"


def scripts_do_more(page: Page, rule: Rule, rows: list[Row], *, is_alone: bool) -> bool:
    """Whether a browser may find more rows or links. A list `is_alone` with no pager or total."""
    return (is_alone and _may_load_rows(page, len(rows))) or _may_open_by_script(page, rule, rows)


def _may_load_rows(page: Page, rows: int) -> bool:
    """For a page whose list has no pager: whether scripts may draw the real list, or more of it."""
    scripts = page.tree.css(_SCRIPT)
    if not scripts:
        return False
    if page.tree.css_first(_TEMPLATED) is not None:
        return True
    for node in page.tree.css(_TO_BE_FILLED):
        names = f"{node.attrs.get('id') or ''} {node.attrs.get('class') or ''}"
        is_named = node.tag in ("tbody", "table") or _LIST_NAME.search(names)
        if is_named and not node.text(strip=True) and node.css_first("img, iframe") is None:
            return True
    # An endless list looks like any other whose length happens to be a page size.
    sources = (
        page.resolve(script.attrs.get("src") or "#")
        for script in scripts
        if script.attrs.get("src")
    )
    has_own_code = any(site_of(url or "") == site_of(page.url) for url in sources)
    return rows in PAGE_SIZES and (has_own_code or any(_LOADS.search(s.text()) for s in scripts))


def _may_open_by_script(page: Page, rule: Rule, rows: list[Row]) -> bool:
    """Whether records have no link, and something in them is there to be clicked."""
    if rule.kind != "html" or any(map(is_url, rows[0])):
        return False
    return all(record.css_first(_CLICKED) is not None for record in find_records(rule, page)[-2:])
