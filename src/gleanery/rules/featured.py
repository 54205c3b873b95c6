"""The newest records, which a page lifts out of its list into a box of other markup above it."""

from __future__ import annotations

from collections.abc import Iterator

from selectolax.lexbor import LexborNode

from gleanery.errors import StaleRuleError
from gleanery.pages.page import Page
from gleanery.rules.apply import read_records
from gleanery.rules.learning import learn
from gleanery.rules.learning.gathering import gathered
from gleanery.rules.learning.selectors import upwards
from gleanery.rules.repair.baseline import take_baseline
from gleanery.rules.repair.coverage import Coverage
from gleanery.rules.repair.missed_records import missed_records
from gleanery.rules.repair.value_stats import column_stats
from gleanery.rules.repair.widen import Widening
from gleanery.rules.rule import Rule

_MOST_FEATURED = 3
"""More blocks than this above a list are a list of their own."""
_SAMPLED = 10


def offers(page: Page) -> Iterator[Rule | None]:
    """Yield the rules that learning offers, the main list's with its featured records."""
    rules = learn.offers(page)
    main = next(rules)
    yield main and _finished(_with_featured(main, page), page)
    yield from (rule and _finished(rule, page) for rule in rules)


def _finished(rule: Rule, page: Page) -> Rule:
    return gathered(rule, read_records(rule, page).rows) if rule.kind == "html" else rule


def _with_featured(rule: Rule, page: Page) -> Rule:
    """Return a newly learned rule, widened to the records that are featured above its list."""
    # Only a link like the records' own can vouch for a block of other markup.
    if rule.kind != "html" or rule.siblings or not rule.identity:
        return rule
    reading = read_records(rule, page)
    if not reading.rows:
        return rule
    columns = [column_stats(cells) for cells in zip(*reading.rows[:_SAMPLED], strict=True)]
    above = _blocks_above(reading.records[0])
    boxes = [
        (path, node)
        for path, node, is_record in missed_records(rule, columns, (), page, reading)
        if is_record and any(each.mem_id in above for each in upwards(node))
    ]
    paths = [path for path, _ in boxes]
    # Several blocks are the newest only over a list with dates. Elsewhere they are promotions,
    # and inside the list they are pinned notices.
    inside = {node.mem_id for node in (reading.records[0].parent or reading.records[0]).iter()}
    are_news = any("date" in column.families for column in columns) and all(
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
