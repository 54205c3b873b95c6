"""The number of records and pages that a page says its whole list has."""

from __future__ import annotations

import re

from gleanery.pages.embedded_json import is_json, is_wrapped
from gleanery.pages.page import Page
from gleanery.pages.text import visible_text
from gleanery.rules.paging.json_paging import json_pages, json_total
from gleanery.rules.paging.script_pager import script_pager

_COUNT = r"(?<![\d.,])(\d{1,3}(?:[,，]\d{3})+|\d{1,9})(?![\d.,]\d)"
_THINGS = r"(?:results?|records?|items?|entries|listings?|matches|products|jobs|loads|tenders|rows)"
# In order of trust. Rounded counts ("约", "about", "1,000+") match none: they cannot be compared.
_STATEMENTS = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        rf"(?:总记录数|记录总数|总条数|記錄總數|總筆數)\s*[:：]?\s*{_COUNT}",
        rf"(?:共|总计|總計|合计|找到)(?:有|计|搜索到|查询到)?\s*[:：]?\s*{_COUNT}\s*"
        r"(?:[条條筆](?!\s*(?:评论|評論|回复|留言))|[个個项項篇件家](?:相关)?(?:结果|結果|记录|商品|职位|信息))",
        rf"\d\s*(?:-|–|—|to|through)\s*[\d,]+\s+(?:{_THINGS}\s+)?(?:out\s+)?of\s+{_COUNT}(?!\+|\s*pages)",
        rf"total\s+(?:number\s+of\s+)?{_THINGS}(?:\s+found)?\s*:?\s*{_COUNT}",
        rf"(?:total(?:\s+of)?:?|found)\s+{_COUNT}\s+{_THINGS}\b",
        rf"(?=\d)(?<!about )(?<!over )(?<!than ){_COUNT}\s+"
        rf"(?:(?:total\s+)?results\b(?!\s*(?:per|/))|{_THINGS}\s+(?:found|in\s+total|total)\b)",
        rf"(?=\d)(?<!über )(?<!ca\. )(?<!de )(?<!environ )(?<!unos )(?<!circa )"
        # The 200 of "1 200" is no count.
        rf"(?<!\s\d )(?<!\s\d\d ){_COUNT}\s+"
        r"(?:ergebnisse|treffer|résultats|resultados|risultati|resultaten)\b(?!\s*(?:p[aeor]+\b|/))",
    )
]
_PAGE_COUNTS = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        rf"(?:共|总页数|總頁數)\s*[:：]?\s*{_COUNT}\s*[页頁]|(?:总页数|總頁數)\s*[:：]?\s*{_COUNT}",
        rf"(?:第|页次|当前)\s*[:：]?\s*\d+\s*页?\s*/\s*{_COUNT}|(?<![\d/])\d+\s*/\s*{_COUNT}\s*[页頁]",
        rf"\b(?:page|seite)\s+\d+\s*(?:of|/|von|sur)\s*{_COUNT}(?!\+|\s*{_THINGS})",
    )
]


def stated_total(page: Page) -> int | None:
    """Return how many records the site says there are, or None when it does not say exactly."""
    if is_json(page):
        return json_total(page)
    total = json_total(page) if is_wrapped(page) else None
    return _stated(page, _STATEMENTS) if total is None else total


def stated_pages(page: Page) -> int | None:
    """Return how many pages the site says there are, in its text or to its pager's script."""
    if is_json(page):
        return json_pages(page)
    if pages := (is_wrapped(page) and json_pages(page)) or _stated(page, _PAGE_COUNTS):
        return pages
    return pager.pages if (pager := script_pager(page)) else None


def _stated(page: Page, statements: list[re.Pattern[str]]) -> int | None:
    text = visible_text(page)
    for statement in statements:
        counts = {int(re.sub("[,，]", "", "".join(count))) for count in statement.findall(text)}
        # Several different counts belong to single records or to filters, not to the list.
        if len(counts) == 1:
            return counts.pop()
    return None
