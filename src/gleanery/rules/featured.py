"""Finishing a learned rule, above all with the records that a page features.

Those are its newest, lifted out of the list into a box of other markup above it.
"""

from __future__ import annotations

from collections.abc import Iterator

from msgspec.structs import replace
from selectolax.lexbor import LexborNode

from gleanery.errors import StaleRuleError
from gleanery.pages.page import Page
from gleanery.rules.apply import PageRows, read_records
from gleanery.rules.doubts import Unread, assess, sample_stats, unread_records
from gleanery.rules.learning import learn
from gleanery.rules.learning.gathering import gathered
from gleanery.rules.learning.selectors import upwards
from gleanery.rules.repair.baseline import take_baseline
from gleanery.rules.repair.coverage import Coverage
from gleanery.rules.repair.widen import Widening
from gleanery.rules.rule import Rule

_MOST_FEATURED = 3
"""More blocks than this above a list are a list of their own."""


def offers(page: Page) -> Iterator[Rule | None]:
    """Yield the rules that learning offers, ready for use."""
    for at, rule in enumerate(learn.offers(page)):
        yield rule and finished(rule, page, is_main=not at)


def finished(rule: Rule, page: Page, *, is_main: bool) -> Rule:
    """Add a main list's featured records, gather minor fields, and judge the table.

    A rule comes with the chance that its list is the main one, and leaves with the chance that
    its table is right as well.
    """
    if rule.kind != "html" or not (reading := read_records(rule, page)).rows:
        return rule
    unread = unread_records(rule, page, reading)
    if is_main and (wider := _with_featured(rule, page, reading, unread)) != rule:
        rule, reading = wider, read_records(wider, page)
        unread = unread_records(rule, page, reading)
    if (narrower := gathered(rule, reading.rows)) != rule:
        rule, reading = narrower, read_records(narrower, page)
    chance = assess(rule, reading, unread).chance
    return replace(rule, confidence=round(rule.confidence * chance, 2))


def _with_featured(rule: Rule, page: Page, reading: PageRows, missed: list[Unread]) -> Rule:
    """Return a newly learned rule, widened to the records that are featured above its list."""
    # Only a link like the records' own can vouch for a block of other markup.
    if rule.siblings or not rule.identity or not missed:
        return rule
    above = _blocks_above(reading.records[0])
    boxes = [box for box in missed if any(each.mem_id in above for each in upwards(box.node))]
    paths = [path for path, _ in boxes]
    # Several blocks are the newest only over a list with dates. Elsewhere they are promotions,
    # and inside the list they are pinned notices.
    inside = {node.mem_id for node in (reading.records[0].parent or reading.records[0]).iter()}
    are_news = any("date" in column.families for column in sample_stats(reading)) and all(
        inside.isdisjoint(each.mem_id for each in upwards(node)) for _, node in boxes
    )
    if not 0 < len(paths) <= (_MOST_FEATURED if are_news else 1):
        return rule
    baseline = take_baseline(rule, page, reading)
    unread = baseline.coverage or Coverage()
    widening = Widening(
        rule, baseline, Coverage(unread.constants, unread.paths - {*paths}), page, ()
    )
    try:
        widening.read_records(only_stored=False)
    except StaleRuleError:
        return rule
    # What only the box shows, such as a summary, gets no column: the cell would be emptied when
    # the post moves down into the list, and every refresh would report that as a change.
    widening.read_known_columns()
    key = rule.names.index(rule.identity[0])
    keys = [row[key] for row in read_records(widening.rule, page).rows]
    is_whole = all(keys) and len(set(keys)) == len(keys) == len(reading.rows) + len(paths)
    return widening.rule if is_whole else rule


def _blocks_above(record: LexborNode) -> set[int]:
    """Return the `mem_id`s of the nodes that come before a record or before a block around it."""
    found = set()
    for outer in upwards(record):
        node = outer.prev
        while node is not None:
            found.add(node.mem_id)
            node = node.prev
    return found
