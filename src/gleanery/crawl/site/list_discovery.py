"""Which list a page of a walk holds, if any: one of a known template, or a new one."""

from __future__ import annotations

import re
from collections.abc import Callable

from msgspec import Struct

from gleanery.crawl.source_rule import trusted_rows
from gleanery.pages.page import Page
from gleanery.pages.request import Request
from gleanery.rules.apply import apply
from gleanery.rules.learning.learn import offers
from gleanery.rules.paging.next_page import next_request
from gleanery.rules.rule import Row, Rule
from gleanery.store.rules import StoredRule

Merit = Callable[[list[Row]], float]

_MAIN_SHARE = 0.5
"""A known list that holds this much of a page's text is its main one, with no need to learn."""
_PROSE = re.compile(r"(?:^|[\s>])(?:p|a|h\d|pre|ol|ul)$")
_NAMED = re.compile(r"[.#\[]")
# Most pages of a site are not lists, so one that nothing vouches for needs more to be believed.
_LIKELY, _SURE, _RICH = 0.6, 0.8, 3


class Templates(Struct, frozen=True):
    """The rules of the lists met so far on a site, by their sources."""

    rules: dict[int, StoredRule]
    expected: int | None = None
    """The source of the list that this page is thought to go on with."""


class FoundList(Struct):
    """A page's list: rows of a known template, or the page and a rule for a new one."""

    rows: list[Row]
    next: Request | None
    source: int | None = None
    new: tuple[Rule, Page] | None = None


class _Fit(Struct):
    rule: Rule
    rows: list[Row]
    source: int | None = None


def find_list(
    page: Page, length: int, templates: Templates, merit: Merit | None = None
) -> FoundList | None:
    """Return the main list of a page whose text has that length, or the one with most `merit`."""
    fits = [
        _Fit(stored.rule, rows, source)
        for source, stored in templates.rules.items()
        if (rows := fitting_rows(stored, page))
    ]
    # A bare selector such as `ul > li` fits too many pages to be believed by itself.
    sure = (fit for fit in fits if fit.source == templates.expected or _is_particular(fit.rule))
    best = max(sure, key=_size, default=None)
    is_main = best and not merit and _size(best) >= _MAIN_SHARE * length
    if not is_main and (learned := _learn(page, merit)):
        best = next((fit for fit in fits if _is_same_list(fit, learned)), learned)
    if best is None:
        return None
    unparsed = Page(page.text, page.url, page.encoding)
    new = None if best.source else (best.rule, unparsed)
    return FoundList(best.rows, next_request(page, best.rule), best.source, new)


def fitting_rows(stored: StoredRule, page: Page) -> list[Row]:
    """Return a known template's rows. Any table fits `tr`, so its headings must be there too."""
    rows = trusted_rows(stored, page)
    headings = ["".join(column.heading.split()) for column in stored.rule.columns if column.heading]
    if not (rows and headings and page.tree.body):
        return rows
    text = "".join(page.tree.body.text().split())
    return rows if all(heading in text for heading in headings) else []


def words_of(rows: list[Row]) -> str:
    return " ".join([cell for row in rows for cell in row if not cell.startswith("http")])


def is_same_template(old: Rule, new: Rule) -> bool:
    return old.records == new.records and (_is_particular(old) or old.names == new.names)


def _learn(page: Page, merit: Merit | None) -> _Fit | None:
    rules = offers(page)
    if not (main := next(rules)) or not _holds_records(main, is_main=True):
        return None
    if not merit:
        return _Fit(main, apply(main, page))
    others = [rule for rule in rules if rule and _holds_records(rule, is_main=False)]
    fits = [_Fit(rule, apply(rule, page)) for rule in (main, *others)]
    return max(fits, key=lambda fit: merit(fit.rows)) if others else fits[0]


def _holds_records(rule: Rule, *, is_main: bool) -> bool:
    """Tell records from an article's paragraphs, its "see also" and a script's look-up table."""
    is_rich, is_particular = len(rule.columns) >= _RICH, _is_particular(rule)
    if rule.kind == "json" or not is_main or _PROSE.search(rule.records):
        return is_rich and is_particular
    is_likely = rule.confidence >= (_LIKELY if is_rich else _SURE)
    return is_particular or (is_likely and len(rule.columns) > 1)


def _is_particular(rule: Rule) -> bool:
    has_headings = any(column.heading for column in rule.columns)
    return rule.kind == "json" or has_headings or _NAMED.search(rule.records) is not None


def _is_same_list(old: _Fit, new: _Fit) -> bool:
    """Two pages of one template may be learned with other selectors, yet read alike."""
    if len(old.rows) != len(new.rows):
        return False
    cells = {cell for row in new.rows for cell in row if cell}
    shared = cells.intersection(cell for row in old.rows for cell in row)
    return is_same_template(old.rule, new.rule) or 2 * len(shared) > len(cells)


def _size(fit: _Fit) -> int:
    return len(words_of(fit.rows))
