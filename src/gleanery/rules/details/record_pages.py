"""Telling a page that is one record, an article or a notice, from a list and from an obstacle."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Collection

from gleanery.pages.blocks import COMMENTS, FRAME, Block, Layout
from gleanery.pages.main_text import NOT_TEXT, MainText, is_prose, lines_of_kind, main_text
from gleanery.pages.page import Page
from gleanery.pages.urls import is_url
from gleanery.rules.details.labels import as_label
from gleanery.rules.details.read import DetailPage
from gleanery.rules.obstacles import Obstacle, has_gate, is_notice_title, notice_in, obstacle
from gleanery.rules.rule import Row, Rule
from gleanery.values.patterns import has_digit, kind

_ENOUGH_LABELS = 3
_ECHOES = 3
"""A page whose labels have so many of its record's cells is that record's page."""
_ENOUGH_PROSE = 300
"""Bytes. A notice that stands in a page's way says little else."""
_NO_NOTICE = 2000
"""Characters from which a page is not looked into."""
_SHELL = 60
_ARTICLE = 2 * _ENOUGH_PROSE
_MOSTLY, _UNIFORM = 0.6, 0.8
_WIDEST_FORM = 6


def is_article(layout: Layout, main: MainText) -> bool:
    """Tell whether running prose is so much of what a page says that no list can be its point."""
    if not main.block or (running := _running_prose(layout, main)) < _ARTICLE:
        return False
    aside = lines_of_kind(layout, {COMMENTS, FRAME})
    whole = sum(len(line.text.encode()) for at, line in enumerate(layout.lines) if at not in aside)
    # The longest post on a blog's front page is one of several.
    return running >= _MOSTLY * whole and not any(map(_has_siblings, main.block.upwards()))


def is_one_record(page: Page, rule: Rule, rows: list[Row]) -> bool:
    """Tell whether a page's "list" is only its labels and values, or stands beside an article."""
    detail = DetailPage(page)
    if _are_labels(detail, rows):
        return True
    main = main_text(detail.layout)
    if not main.block or (running := _running_prose(detail.layout, main)) < _ARTICLE:
        return False
    if rule.kind == "json":
        return is_article(detail.layout, main)
    block = detail.block_at(rule.records)
    if not block or block in main.block.upwards() or block.start <= main.block.start < block.end:
        return False
    is_aside = any(
        each.kind in NOT_TEXT and not each.start <= main.block.start < each.end
        for each in block.upwards()
    )
    # In a saved page with no address, links stay paths, so their columns tell them.
    shown = [at for at, column in enumerate(rule.columns) if not column.attribute]
    size = sum(len(row[at].encode()) for row in rows for at in shown)
    # Other articles are offered below this one. A list above the prose is more often the point.
    return is_aside or (1 if block.start >= main.block.end else 2) * size < running


def _are_labels(page: DetailPage, rows: list[Row]) -> bool:
    """In a list each column is of one kind. Beside labels stand a name, a date and a sum."""
    pairs = {p.label: p for p in page.labelled.pairs if p.name and p.evidence != "table"}
    found = []
    for row in rows:
        cells = [cell for cell in row if cell and not is_url(cell)]
        labels = (as_label(re.split("[:：]", cell)[0]) for cell in cells[:2])
        if len(cells) <= _WIDEST_FORM and (
            pair := next(filter(None, map(pairs.get, labels)), None)
        ):
            found.append(pair)
    if len({pair.label for pair in found}) < _MOSTLY * len(rows):
        return False
    (commonest, count), *_ = Counter(kind(pair.value) for pair in found).most_common()
    if commonest == "short":
        return any(pair.evidence in ("markup", "colon") for pair in found) or count < len(found)
    return count < _UNIFORM * len(found)


def _has_siblings(block: Block) -> bool:
    siblings = block.parent.children if block.parent else []
    alike = [each for each in siblings if each.end - each.start > 1 and each.tag == block.tag]
    is_named = block.tag in ("article", "li") or len(_markup(block)) > 1
    return is_named and sum(_markup(each) == _markup(block) for each in alike) > 2


def _running_prose(layout: Layout, main: MainText) -> int:
    """Count the bytes of prose that are in no item of a list."""
    inside: set[int] = set()
    blocks = [main.block] if main.block else []
    while blocks:
        children = blocks.pop().children
        tall = [each for each in children if each.end - each.start > 1 and each.tag != "section"]
        alike = Counter(map(_markup, tall))
        items = {each for each in tall if alike[_markup(each)] > 2}
        for child in children:
            if child in items or child.tag in ("li", "dd"):
                inside.update(range(child.start, child.end))
            elif child.children:
                blocks.append(child)
    lines = (layout.lines[at] for at in main.lines if at not in inside)
    return sum(len(line.text.encode()) for line in lines if is_prose(line))


def _markup(block: Block) -> tuple[str, ...]:
    names = (block.node.attrs.get("class") or "").split()
    return block.tag, *[name for name in names if not has_digit(name)][:1]


def obstacle_on(page: DetailPage, listed: Collection[str] = ()) -> Obstacle | None:
    """Return what was shown in place of a page. Its words alone make no real page an obstacle.

    `listed` has the cells of the page's record in its list.
    """
    said = sum(len(line.text) for line in page.layout.lines if not line.linked)
    if said > _NO_NOTICE and not has_gate(page.page):
        return None
    is_its_own = (
        listed and sum(p.value in listed for p in page.labelled.pairs if p.value) >= _ECHOES
    )
    if is_its_own or not (found := obstacle(page.page)):
        return None
    # A list may well hold a notice about maintenance, and then its row says so too.
    titles = (cell.rstrip(".… ") for cell in listed if notice_in(cell) == found.kind)
    is_expected = any(title in line.text for title in titles for line in page.layout.lines)
    return None if is_expected or _has_substance(page, found) else found


def _has_substance(page: DetailPage, found: Obstacle) -> bool:
    layout = page.layout
    # A board that only hides its phone numbers from guests has no login box on the page.
    is_open = found.kind == "login" and not has_gate(page.page)
    pairs = (p for p in page.labelled.pairs if p.value and (is_open or p.evidence != "position"))
    labels = {pair.label for pair in pairs if pair.start not in page.frame}
    has_facts = len(labels) >= _ENOUGH_LABELS or bool(page.tables)
    if _is_announced(page):
        # A firewall's page has labels too: the visitor's address, the time and a reference.
        return has_facts and found.kind == "maintenance"
    # What stands above a page's own heading is the site's: "Not logged in", say.
    top = next((at + 1 for at, line in enumerate(layout.lines) if line.block.tag == "h1"), 0)
    own = [line for at, line in enumerate(layout.lines) if at >= top and at not in page.frame]
    notices = [line for line in own if notice_in(line.text) and line.text not in page.title]
    others = [line for line in own if line.linked < 1 and line not in notices]
    is_blocked = found.kind in ("blocked", "captcha") and bool(notices)
    if has_facts and not is_blocked:
        return True
    is_doubtful = notices or has_gate(page.page)
    said = sum(len(line.text.encode()) for line in others)
    if found.kind == "script shell":
        return said > _ENOUGH_PROSE or (said > _SHELL and any(map(is_prose, others)))
    return said > (_ARTICLE if is_blocked else _ENOUGH_PROSE if is_doubtful else _SHELL / 2)


def _is_announced(page: DetailPage) -> bool:
    """Tell whether a title is a notice, rather than one that has a notice's words in it."""
    titles = (node.text() for node in page.page.tree.css("title, h1")[:3])
    return any(map(is_notice_title, titles))
