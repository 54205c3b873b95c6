"""Trying the parameters that may page a list, and telling when one has worked."""

from __future__ import annotations

from math import inf

from xxhash import xxh3_64_intdigest

from gleanery.crawl.lists.read import ListPage
from gleanery.pages.page import Page
from gleanery.rules.apply import apply
from gleanery.rules.data_pages import is_feed
from gleanery.rules.paging.counters import by_counter, counters_to_try
from gleanery.rules.paging.ending import Ending
from gleanery.rules.paging.next_page import is_exact
from gleanery.rules.paging.totals import stated_total
from gleanery.rules.rule import Row, Rule
from gleanery.store.state import Trial

# A total that has moved by more than this share between two requests is another list's.
_SAME_TOTAL = 0.01


def trials_after(page: Page, listed: ListPage, rule: Rule, said: Ending) -> list[Trial]:
    """Return what to try for the second page, if the first shows no sure way there."""
    rows = len(listed.rows)
    # A feed has a round number of entries, and no second page unless it says so.
    total = said.total or (rows if is_feed(page) else inf)
    if is_exact(rule.next) or said.pages == 1 or rows >= total:
        return []
    counters = counters_to_try(page, rule, rows, bool(said.total or said.pages), listed.next)
    return [Trial(each, request) for each in counters if (request := by_counter(page, each, rows))]


def is_second_page(page: Page, rule: Rule, first_rows: list[int], total: int | None) -> bool:
    """Whether a page has other rows of the same list."""
    rows, said = row_hashes(rule, apply(rule, page)), stated_total(page)
    # Pinned rows come again, but an offset that moved by one repeats all rows but one.
    is_new = 2 * len(set(rows) - set(first_rows)) > len(rows)
    return is_new and not (total and said and abs(said - total) > _SAME_TOTAL * total)


def row_hashes(rule: Rule, rows: list[Row]) -> list[int]:
    """Hash what identifies each row, so that a view count does not make it look new."""
    keys = [rule.names.index(name) for name in rule.key_names]
    texts = ("\x1f".join(row[at] for at in keys) for row in rows)
    return [xxh3_64_intdigest(text.encode(errors="replace")) for text in texts]
