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
_WAITS_FOR_SCROLL = re.compile(
    r"""onscroll\s*=|\(\s*["']scroll["']\s*,|\.scroll\(\s*(?:function|\()"""
    r"|new IntersectionObserver"
)
_REQUESTS = re.compile(r"fetch\(|\.ajax\(|\$\.(?:get|post|getJSON)\(|axios|new XMLHttpRequest")
_NEAR = 1500
"""Characters of code. Libraries do both too, but far apart."""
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
    if rows in PAGE_SIZES:
        return bool(own_scripts(page)) or any(_LOADS.search(s.text()) for s in scripts)
    return any(loads_on_scroll(script.text()) for script in scripts)


def own_scripts(page: Page) -> list[str]:
    """Return the URLs of the scripts that a page loads from its own site."""
    urls = (page.resolve(script.attrs.get("src") or "") for script in page.tree.css("script[src]"))
    return [url for url in urls if url and site_of(url) == site_of(page.url)]


def loads_on_scroll(code: str) -> bool:
    """Whether code makes a request near where it waits for the reader to scroll."""
    return any(
        _REQUESTS.search(code, max(0, found.start() - _NEAR), found.end() + _NEAR)
        for found in _WAITS_FOR_SCROLL.finditer(code)
    )


def _may_open_by_script(page: Page, rule: Rule, rows: list[Row]) -> bool:
    """Whether records have no link, and something in them is there to be clicked."""
    if rule.kind != "html" or any(map(is_url, rows[0])):
        return False
    return all(record.css_first(_CLICKED) is not None for record in find_records(rule, page)[-2:])
