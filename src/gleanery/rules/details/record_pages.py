"""Telling a page that is one record, an article or a notice, from a list and from an obstacle."""

from __future__ import annotations

from collections import Counter

from gleanery.pages.blocks import Block, Layout
from gleanery.pages.main_text import MainText, is_prose, main_text
from gleanery.rules.details.read import DetailPage
from gleanery.rules.obstacles import Obstacle, is_notice_title, notice_in, obstacle

_ENOUGH_LABELS = 3
_ENOUGH_PROSE = 300
"""Bytes. A notice that stands in a page's way says little else."""
_SHELL = 60
_MOSTLY = 0.5


def is_article(layout: Layout, main: MainText) -> bool:
    """Tell whether running prose is most of what a page says, so that no list can be."""
    if not main.block:
        return False
    running = _running_prose(layout, main)
    whole = sum(len(layout.lines[at].text.encode()) for at in range(main.block.start, main.block.end))
    return running >= max(_ENOUGH_PROSE, _MOSTLY * whole)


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
    return block.tag, *(block.node.attrs.get("class") or "").split()[:1]


def obstacle_on(page: DetailPage) -> Obstacle | None:
    """Return what was shown in place of a page. Its words alone make no real page an obstacle."""
    found = obstacle(page.page)
    return None if found and _has_substance(page, found) else found


def _has_substance(page: DetailPage, found: Obstacle) -> bool:
    layout = page.layout
    lines = [layout.lines[at] for at in main_text(layout).lines]
    labels = {
        pair.label
        for pair in page.labelled.pairs
        if pair.value and pair.evidence != "position" and pair.start not in page.frame
    }
    # A firewall's page has labels too: the visitor's address, the time and a reference.
    if found.kind in ("blocked", "captcha") and _is_announced(page):
        return False
    if len(labels) >= _ENOUGH_LABELS or page.tables:
        return found.kind != "login" or not _is_announced(page)
    others = [line for line in lines if not line.linked and not notice_in(line.text)]
    if sum(len(line.text.encode()) for line in others if is_prose(line)) >= _ENOUGH_PROSE:
        return not _is_announced(page)
    # What stands above a page's own heading is the site's: "Not logged in", say.
    top = next((at for at, line in enumerate(layout.lines) if line.block.tag == "h1"), 0)
    own = [line for at, line in enumerate(layout.lines[top:], top) if at not in page.frame]
    has_gate = page.page.tree.css_first("input[type=password i]") is not None
    is_plain = not any(notice_in(line.text) for line in own) and not _is_announced(page)
    said = sum(len(line.text.encode()) for line in own if not line.linked)
    return is_plain and len(own) > 1 and said > (_ENOUGH_PROSE if has_gate else _SHELL)


def _is_announced(page: DetailPage) -> bool:
    """Tell whether a title is a notice, rather than one that has a notice's words in it."""
    titles = (node.text() for node in page.page.tree.css("title, h1")[:3])
    return any(map(is_notice_title, titles))
