"""Learning a rule for a page's main list, and for its runners-up."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice

from msgspec.structs import replace

from gleanery.errors import LimitError
from gleanery.pages.embedded_json import is_json
from gleanery.pages.page import Page
from gleanery.rules.json_lists import apply_json, learn_json
from gleanery.rules.learning.build import build
from gleanery.rules.learning.candidates import Candidate
from gleanery.rules.learning.identity import with_identity
from gleanery.rules.learning.old_prices import with_old_price
from gleanery.rules.learning.outline import Element, Outline
from gleanery.rules.learning.ranking import measure, ranked
from gleanery.rules.learning.selectors import selector_of
from gleanery.rules.learning.side_headings import table_with_side_headings
from gleanery.rules.paging.next_page import next_selector
from gleanery.rules.rule import Rule
from gleanery.rules.transposed import TRANSPOSED, with_transposed

MOST_OFFERED = 5
_SCRIPT_SHELL = 600
"""A page with fewer bytes of text than this is filled by its scripts."""
_LIKELY = 0.5


def learn(page: Page) -> list[Rule]:
    """Return rules for the page's lists, best first; none when it has no main list."""
    rules = offers(page)
    main = next(rules)
    return [main, *filter(None, rules)] if main else []


def offers(page: Page) -> Iterator[Rule | None]:
    """Yield the main list's rule, or None if there is none; then rules for the other lists.

    Each is learned only when it is asked for.
    """
    return islice(_offers(page), MOST_OFFERED)


def _offers(page: Page) -> Iterator[Rule | None]:
    if is_json(page) or page.tree.body is None:
        first, *rest = _json_rules(page) or (None,)
        yield first
        yield from rest
        return
    if by_columns := _by_columns(page):
        yield by_columns
        yield from filter(None, _by_rows(page))
    else:
        yield from _by_rows(page)


def _by_columns(page: Page) -> Rule | None:
    """Return the rule for a table with headings down its side, if that is the main list."""
    if (table := table_with_side_headings(page)) is None:
        return None
    tables = selector_of(page, table)
    turned = with_transposed(page, tables)
    rule, records = next(_by_rows(turned)), f"{tables}{TRANSPOSED} > tbody > tr"
    if rule is None or rule.kind != "html" or rule.siblings:
        return None
    last = turned.tree.css(rule.records)[-1].mem_id
    is_main = any(row.mem_id == last for row in turned.tree.css(records))
    return replace(rule, records=records) if is_main else None


def _by_rows(page: Page) -> Iterator[Rule | None]:
    assert page.tree.body
    outline = Outline()
    body = outline.read(page.tree.body)
    candidates, has_list = ranked(measure(page, outline, body))
    shown = _html_rules(page, outline, candidates)
    main = next(shown, None) if has_list else None
    if main:
        yield main
        yield from shown
        yield from _json_rules(page)
    else:
        embedded = _json_rules(page)
        if not embedded or not _is_the_pages_list(embedded[0], page, body):
            yield None
        yield from embedded
        yield from shown


def _html_rules(
    page: Page, outline: Outline, candidates: list[tuple[float, Candidate]]
) -> Iterator[Rule]:
    offered: list[Candidate] = []
    pager = None
    for probability, candidate in candidates:
        if any(candidate.is_field_of(other) for other in offered):
            continue
        try:
            rule = build(candidate, page, outline)
        except LimitError:
            if probability > _LIKELY:
                raise
            continue  # An unlikely list is no reason to refuse the page.
        if rule:
            offered.append(candidate)
            rule, _ = with_old_price(rule, page, is_new=True) or (rule, "")
            pager = next_selector(page) if pager is None else pager
            yield replace(rule, confidence=round(probability, 2), next=pager)


def _is_the_pages_list(rule: Rule, page: Page, body: Element) -> bool:
    """Tell a list that scripts will show from the arrays that any page's scripts hold."""
    if body.size < _SCRIPT_SHELL:
        return True
    cells = {cell for row in apply_json(rule, page) for cell in row}
    size = sum(len(cell.encode()) for cell in cells if "//" not in cell[:8])
    return len(rule.columns) > 2 and (body.size - body.linked < _SCRIPT_SHELL or size > body.size)


def _json_rules(page: Page) -> list[Rule]:
    return [with_identity(rule, apply_json(rule, page)) for rule in learn_json(page)]
