"""The number of records and pages that a page says its whole list has."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence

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


_HITS = (
    r"(?:search )?(?:results|matches|hits|records|ergebnisse|treffer|résultats|resultados)(?![a-z])"
)
_CAPS = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        rf"\b(?:only (?:\w+ ){{0,2}}the (?:first|top|latest|newest|most recent)"
        rf"|nur die ersten|seuls les) {_COUNT}"
        rf"|\b(?:limited to(?: the \w+)?|a maximum of) {_COUNT} (?:{_HITS}|rows)(?! per)"
        rf"|\b(?:first|top) {_COUNT} (?:\w+ ){{1,2}}(?:shown|displayed|only)"
        rf"|\b(?:showing|displaying) the (?:first|top) {_COUNT}",
        rf"(?:[仅僅只]|最多)[能可]?(?:显示|顯示|展示|返回|提供|查看)(?:前|最[新近]的?)?\s*{_COUNT}\s*[条條筆个個项]",
    )
]
_FLOORS = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        rf"(?=\d){_COUNT}\+ {_HITS}|\b(?:over|more than|über|mehr als|plus de) {_COUNT} {_HITS}",
        rf"\d\s*(?:-|–|to)\s*[\d,]+\s+of\s+(?:{_COUNT}\+|(?:over|more than) {_COUNT})",
        rf"(?:共|找到)\s*{_COUNT}\s*[+多余]\s*[条條筆]|(?:结果|記錄|记录)超过\s*{_COUNT}\s*[条條]",
    )
]
_ESTIMATES = [
    re.compile(
        rf"\b(?:about|approximately) {_COUNT} {_HITS}|(?:找到|共|结果)约\s*{_COUNT}\s*[条條个]",
        re.IGNORECASE,
    )
]


# For the short lines beside a list, where a number is likely to be about it.
_CAP_WORD = re.compile(
    r"maxim|\bmax\b|capped|limit|\bonly\b|at most|more than|höchstens|最[多大]|上限|超过", re.I
)
_TOO_MANY = re.compile(rf"too many {_HITS}|(?:结果|记录)[过太]多", re.I)
_OF_A_PAGE = re.compile(r"\bp[aeor]+ (?:page|seite|p[áa]gina)|/ ?page|每[页頁]|/ ?页", re.I)
_INTEGER = re.compile(r"(?<![\d.,:/#$€£¥￥-])\d{1,3}(?:,?\d{3})?(?![\d:/%-]|[.,]\d|\s?[元€万年])")
_RANGE_OF = re.compile(
    rf"(?<![\d.,/-])1 ?(?:[-–—~]|[^\W\d]{{1,4}}) ?(\d+)\s\D{{1,20}}{_COUNT}(?!\+| \d{{3}})"
)
# A few words and one number, which is no postcode.
_COUNT_LINE = re.compile(r"\D{0,30}(?:\d{1,4}|\d{1,3},\d{3})\D{0,40}")
_YEARS = range(1900, 2100)


def stated_cap(page: Page, beside: Sequence[str]) -> int | None:
    """Return how many records the site says that it shows at most."""
    lines = (line for line in beside if _CAP_WORD.search(line) and not _OF_A_PAGE.search(line))
    return _stated(page, _CAPS) or max((n for n in _integers(lines) if n % 5 == 0), default=None)


def says_too_many(beside: Sequence[str]) -> bool:
    """A hint that starts "If there are too many" says nothing of this search."""
    return any(
        _TOO_MANY.search(line) and not re.search(r"(?i)\bif\b|[如若?？]", line) for line in beside
    )


def total_of_range(beside: Sequence[str], rows: int) -> int | None:
    """Read "1 à 20 sur 134" in any language, by the number of rows that it fits."""
    exact = (line for line in beside if not re.search(r"(?i)about|over|than|approx|environ", line))
    found = (match for line in exact for match in _RANGE_OF.findall(line))
    totals = {int(re.sub("[,，]", "", total)) for last, total in found if int(last) == rows}
    return totals.pop() if len(totals) == 1 and min(totals) >= rows else None


def largest_number(beside: Sequence[str]) -> int | None:
    """Return what may be the list's total, in words that are not known."""
    lines = (line for line in beside if not (_CAP_WORD.search(line) or _OF_A_PAGE.search(line)))
    short = (line for line in lines if _COUNT_LINE.fullmatch(line))
    return max((n for n in _integers(short) if n not in _YEARS), default=None)


def _integers(lines: Iterable[str]) -> Iterator[int]:
    return (int(number.replace(",", "")) for line in lines for number in _INTEGER.findall(line))


def stated_floor(page: Page) -> int | None:
    """Return a number that the list is said to exceed: by "500+ results", or "about 1,000"."""
    return _stated(page, _FLOORS) or (_stated(page, _ESTIMATES) or 0) // 2 or None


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
