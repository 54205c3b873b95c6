"""Which list a page of a site crawl holds, if any: one of a known template, or a new one."""

from __future__ import annotations

import re
from collections.abc import Callable

from msgspec import Struct

from gleanery.errors import StaleRuleError
from gleanery.fetch.failures import Failure, FetchError
from gleanery.pages.page import Page
from gleanery.pages.request import Request
from gleanery.pages.urls import is_url
from gleanery.rules.apply import apply
from gleanery.rules.choose import choose, is_particular, text_size
from gleanery.rules.details.record_pages import is_one_record
from gleanery.rules.featured import finished
from gleanery.rules.learning.learn import offers
from gleanery.rules.paging.next_page import next_request
from gleanery.rules.rule import Row, Rule
from gleanery.store.rules import StoredRule

Merit = Callable[[list[Row]], float]

_MAIN_SHARE = 0.5
"""A known list that holds this much of a page's text is its main one, with no need to learn."""
_PROSE = re.compile(r"(?:^|[\s>])(?:p|a|h\d|pre|ol|ul)$")
# Most pages of a site are not lists, so one that nothing vouches for needs more to be believed.
_LIKELY, _SURE, _RICH = 0.6, 0.8, 3


class Templates(Struct, frozen=True):
    """The rules of the lists met so far on a site, by their sources."""

    rules: dict[int, StoredRule]
    expected: int | None = None
    """The source of the list that this page is thought to go on with."""


class FoundList(Struct):
    """A page's list, and the source whose template it has, if any."""

    rows: list[Row]
    next: Request | None
    rule: Rule
    source: int | None
    page: Page | None
    """The page itself, when a rule has to be stored or changed for it."""


def find_list(
    page: Page, length: int, templates: Templates, merit: Merit | None = None
) -> FoundList | None:
    """Return the main list of a page whose text has that length, or the one with most `merit`."""
    try:
        choice = choose(
            page,
            templates.rules.values(),
            learn=lambda page: _learn(page, merit),
            is_main=lambda rows: not merit and text_size(rows) >= _MAIN_SHARE * length,
            may_be_list=lambda stored: stored is templates.rules.get(templates.expected or 0),
        )
    except StaleRuleError as error:
        raise FetchError(Failure("redesigned", error.message)) from None
    if choice is None or (not choice.known and is_one_record(page, choice.rule, choice.rows)):
        return None
    known = choice.known
    source = next((at for at, stored in templates.rules.items() if stored is known), None)
    is_unchanged = known and not choice.notes and choice.baseline is known.baseline
    unparsed = None if is_unchanged else page.with_text(page.text)
    return FoundList(choice.rows, next_request(page, choice.rule), choice.rule, source, unparsed)


def words_of(rows: list[Row]) -> str:
    return " ".join([cell for row in rows for cell in row if not is_url(cell)])


def _learn(page: Page, merit: Merit | None) -> Rule | None:
    # Until it is finished, a rule's confidence is only the chance that its list is the main one.
    rules = offers(page)
    if not (main := next(rules)) or not _holds_records(main, is_main=True):
        return None
    others = (
        [rule for rule in rules if rule and _holds_records(rule, is_main=False)] if merit else []
    )
    best = max(main, *others, key=lambda r: merit(apply(r, page))) if merit and others else main
    return finished(best, page, is_main=best is main)


def _holds_records(rule: Rule, *, is_main: bool) -> bool:
    """Tell records from an article's paragraphs, its "see also" and a script's look-up table."""
    is_rich = len(rule.columns) >= _RICH
    if rule.kind == "json" or not is_main or _PROSE.search(rule.records):
        return is_rich and is_particular(rule)
    is_likely = rule.confidence >= (_LIKELY if is_rich else _SURE)
    return is_particular(rule) or (is_likely and len(rule.columns) > 1)
