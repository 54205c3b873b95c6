"""A page's main text: the one function behind detail pages, walks and imports."""

from __future__ import annotations

import re
from collections.abc import Collection, Container
from itertools import accumulate
from typing import NamedTuple

from gleanery.pages.blocks import COMMENTS, EXTRA, FRAME, Block, Layout, Line

NOT_TEXT = frozenset((EXTRA, COMMENTS, FRAME))

_SENTENCE = re.compile(r"[.!?…。！？；，](?:(?<=[。！？；，])|[\"”’')]*(?: |$))")
_LABELLED = re.compile(r"[^:：]{2,24}[:：]")
_DATELINE = re.compile(
    r"^(?:by |updated|published|posted|(?:信息|文章)?来源|作者|(?:发布)?(?:时间|日期))"
    r"|^(?:\d+ )?(?:[a-z]+\.?,? )?[\d\W年月日]{8,}(?:[ap]m)?$",
    re.IGNORECASE,
)
_SMALL_PRINT = re.compile(r"©|copyright|all rights reserved|版[权權]所有|ICP[备证]|公网安备", re.I)
_PARTS = ("p", "li", "ul", "ol", "dl", "dd", "blockquote", "pre", "td", "tr", "tbody", "table")
_MENU_LINKS, _MENU_LABEL = 4, 20
"""An unnamed menu has at least this many links, each of at most this many characters."""
_SMALL_PRINT_LINES, _SMALL_PRINT_LENGTH = 4, 200
"""Small print is among this many last lines, and at most this long."""
_PROSE = 80
"""Bytes from which a line is prose. A Chinese character has three, and says as much."""
_LEAST_PROSE = 150
_NEARLY_AS_GOOD = 0.85
_WRAPPER = 0.6
"""A block with more than this share of the text is no extra."""
_ALL_LINK, _MOSTLY_LINK = 0.8, 0.6
_HEADING_LINES, _TEASER_LINES = 8, 8


class MainText(NamedTuple):
    text: str
    """A line for each block, and for each row of a table, with tabs between its cells."""
    block: Block | None
    """What holds it. None if the page has no one body of text, and this is all its content."""
    lines: list[int]


def main_text(
    layout: Layout,
    block: Block | None = None,
    template: Container[str] = (),
    *,
    is_whole: bool = True,
) -> MainText:
    """Read the text of `block`, or find the block. Lines in `template` are the site's own.

    A page with no one body of text gives all its content if `is_whole`, and else nothing.
    """
    block = block or main_block(layout, worth(layout, template))
    kept = _body(layout, block, template) if block else content_lines(layout) if is_whole else []
    return MainText(rendered(layout, kept), block, kept)


def content_lines(layout: Layout) -> list[int]:
    """Return the lines outside the site's frame and menus, be those named or not."""
    lines = layout.lines
    frame = lines_of_kind(layout, {FRAME})
    kept = [at for at in range(len(lines)) if at not in frame]
    end = len(kept)
    for index in range(max(1, end - _SMALL_PRINT_LINES), end):
        text = lines[kept[index]].text
        if len(text) <= _SMALL_PRINT_LENGTH and _SMALL_PRINT.search(text):
            end = index - _menu_length([lines[at] for at in kept[:index][::-1]])
            break
    # A page that is nothing but short links is an index, and they are its content.
    return kept[_menu_length([lines[at] for at in kept[:end]]) : end] or kept


def lines_of_kind(layout: Layout, kinds: Collection[int]) -> set[int]:
    """Return the lines of the frame, or of the extras."""
    is_any = any(block.kind in kinds for block in layout.blocks)
    return _lines_of_kind(layout, layout.blocks[-1], kinds, _sizes(layout)) if is_any else set()


def worth(layout: Layout, template: Container[str] = ()) -> list[float]:
    """Say for each line how much it speaks for, or against, being part of the main text."""
    if not layout.lines:
        return []
    scores = []
    for line in layout.lines:
        size, linked = len(line.text.encode()), line.linked
        if linked > _MOSTLY_LINK:
            scores.append(-0.5 * size)
        elif line.text in template:  # Notices share many of their clauses.
            scores.append(0.0 if line.block.tag in ("p", "td", "th") else -0.5 * size)
        elif size >= _PROSE or _SENTENCE.search(line.text):
            scores.append(size * (1 - linked))
        elif line.block.tag in ("td", "th") or _LABELLED.match(line.text):
            scores.append(0.5 * size)
        else:
            scores.append(0.0)
    sizes = [0.0, *accumulate(max(score, 0) for score in scores)]
    for at in _lines_of_kind(layout, layout.blocks[-1], NOT_TEXT, sizes):
        scores[at] = min(scores[at], 0) / 2
    return scores


def main_block(layout: Layout, scores: list[float], least: float = _LEAST_PROSE) -> Block | None:
    """Return the smallest block that is nearly as good as the best."""
    sums = [0.0, *accumulate(scores)]

    def score(block: Block) -> float:
        return sums[block.end] - sums[block.start]

    best = max(layout.blocks, key=score, default=None)
    if best is None or score(best) < least:
        return None
    least = _NEARLY_AS_GOOD * score(best)
    while (child := max(best.children, key=score, default=None)) and score(child) >= least:
        if any(other.tag == "p" and score(other) > 0 for other in best.children):
            break
        best = child
    # One paragraph, list or table is not the whole text, which on other pages has several.
    while best.parent and best.tag in _PARTS and not best.node.attrs.get("class"):
        if score(best.parent) < least:
            break
        best = best.parent
    return best


def _body(layout: Layout, block: Block, template: Container[str]) -> list[int]:
    """Return a block's lines without its heading, and without what only goes with the text."""
    lines = layout.lines
    extras = _lines_of_kind(layout, block, NOT_TEXT, _sizes(layout))
    kept = [
        at
        for at in range(block.start, block.end)
        if at not in extras and lines[at].text not in template and not _is_inline_extra(lines[at])
    ]
    if not block.parent:  # With no element of its own, the text stands among unnamed menus.
        kept = sorted(set(kept).intersection(content_lines(layout)))
    links = {at for at in kept if lines[at].linked > _ALL_LINK and not _is_in_a_row(layout, at)}
    # One paragraph that is a link is part of what the text says. Several lead elsewhere.
    kept = [
        at
        for at in kept
        if at not in links
        or (lines[at].block.tag == "p" and links.isdisjoint((at - 1, at + 1)) and at != kept[-1])
    ]
    return kept[_heading_length(layout, kept) :] or list(range(block.start, block.end))


def _heading_length(layout: Layout, kept: list[int]) -> int:
    """Count the lines as far as the page's title, and the date or byline that follows it."""
    lines = [layout.lines[at] for at in kept[:_HEADING_LINES]]
    title = layout.page.tree.css_first("head > title")
    own = "".join(title.text().split()) if title else ""
    length = 0
    for at, line in enumerate(lines):
        squeezed = "".join(line.text.split())
        is_echo = squeezed in own and 2 * len(squeezed) > len(own)
        if line.block.tag == "h1" or is_echo:
            # After a label, the title's words are a value: the project's name in a notice.
            is_value = any(_LABELLED.match(one.text) and _is_own(one) for one in lines[:at])
            length = 0 if is_value else at + 1
            break
        if is_prose(line):
            break
    for line in lines[length:] if length else ():
        if is_prose(line) or not _DATELINE.search(line.text):
            break
        length += 1
    return length


def _is_own(line: Line) -> bool:
    """Tell a line of the text from the date and the path that may stand above its title."""
    return not (line.linked or _DATELINE.search(line.text) or "位置" in line.text)


def is_prose(line: Line) -> bool:
    return len(line.text.encode()) >= _PROSE and _SENTENCE.search(line.text) is not None


def _is_in_a_row(layout: Layout, at: int) -> bool:
    row = next((block for block in layout.lines[at].block.upwards() if block.tag == "tr"), None)
    return bool(row and layout.cells_of(row))


def _is_inline_extra(line: Line) -> bool:
    runs = zip(line.runs, line.styles, strict=True)
    return line.styles[0].kind == EXTRA and all(s.kind == EXTRA or r.isspace() for r, s in runs)


def _teasers(layout: Layout, parent: Block) -> list[Block]:
    """Return the like blocks that each have a link for a heading, and a few words about it."""
    alike: dict[tuple[str, str], list[Block]] = {}
    for block in parent.children:
        lines = layout.lines[block.start : min(block.end, block.start + 2)]
        is_short = 1 < block.end - block.start <= _TEASER_LINES
        if is_short and block.tag != "tr" and any(line.linked > _ALL_LINK for line in lines):
            alike.setdefault((block.tag, block.node.attrs.get("class") or ""), []).append(block)
    return [block for blocks in alike.values() if len(blocks) > 2 for block in blocks]


def _sizes(layout: Layout) -> list[float]:
    return [0.0, *accumulate(len(line.text) * (1 - line.linked) for line in layout.lines)]


def _lines_of_kind(
    layout: Layout, root: Block, kinds: Collection[int], sizes: list[float]
) -> set[int]:
    """A name counts only where it leaves some content: a wrapper may be called anything."""
    found: set[int] = set()
    whole = sizes[root.end] - sizes[root.start]
    blocks = [root]
    while blocks:
        block = blocks.pop()
        if block.kind in kinds and (
            sizes[block.end] - sizes[block.start] <= _WRAPPER * whole
            or (block.kind == COMMENTS and _follows_the_text(layout, block, root))
        ):
            found.update(range(block.start, block.end))
            continue
        blocks += block.children
        if len(block.children) > 2 and EXTRA in kinds:
            for teaser in _teasers(layout, block):
                found.update(range(teaser.start, teaser.end))
    return found


def _follows_the_text(layout: Layout, block: Block, root: Block) -> bool:
    """Comments may be longer than their article, which has the title and comes first."""
    has_title = any(line.block.tag == "h1" for line in layout.lines[block.start : block.end])
    return not has_title and sum(map(is_prose, layout.lines[root.start : block.start])) > 1


def _menu_length(lines: list[Line]) -> int:
    """Count the leading lines that hold only short links, if there are enough for a menu."""
    count = labels = 0
    for line in lines:
        runs = zip(line.runs, line.styles, strict=True)
        words = [(run, style) for run, style in runs if any(map(str.isalnum, run))]
        if any(style.link is None or len(run.strip()) > _MENU_LABEL for run, style in words):
            break
        count, labels = count + 1, labels + len(words)
    return count if labels >= _MENU_LINKS else 0


def rendered(layout: Layout, kept: list[int]) -> str:
    """Return some lines as a text, with each row of a table on one line."""
    texts: dict[int, str | None] = {at: layout.lines[at].text for at in kept}
    for row in layout.blocks:
        if row.tag == "tr" and (cells := layout.cells_of(row)):
            shown = [
                " ".join(filter(None, [texts.get(at) for at in range(cell.start, cell.end)]))
                for cell in cells
            ]
            if inside := [at for at in range(row.start, row.end) if at in texts]:
                texts.update(dict.fromkeys(inside))
                texts[inside[0]] = "\t".join(shown).rstrip("\t")
    return "\n".join(filter(None, texts.values()))
