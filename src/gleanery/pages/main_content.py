"""A page's main text, without boilerplate, and how strongly each part is marked up."""

from __future__ import annotations

import re
from typing import NamedTuple

from msgspec import Struct
from selectolax.lexbor import LexborNode

from gleanery.pages.page import Page
from gleanery.pages.text import LINE_BREAK, text_of, text_runs
from gleanery.strings import collapse_spaces

TITLE, ANCHOR, META, PLAIN = 1, 2, 4, 8
LEVELS = {"h1": 2, "h2": 3, "h3": 4, "h4": 5, "h5": 5, "h6": 5}
LEVELS |= dict.fromkeys(("b", "strong", "th", "dt", "caption", "summary", "mark", "big"), 6)
LEVELS |= dict.fromkeys(("em", "i", "u", "cite", "dfn", "figcaption"), 7)

_BOILERPLATE = (
    "nav, aside, footer, header, dialog, button, [role=navigation], [role=banner], "
    "[role=contentinfo], [role=complementary], [role=search], [role=dialog]"
)
_BOILERPLATE_NAME = re.compile(
    r"(?:^|[\s_-])(?:(?:top|main|sub|side|site|page)?(?:nav|menu|footer)(?:bar|s|igation)?"
    r"|foot|sidebar|topbar|masthead|(?:bread)?crumbs?|copyright|pagination|pager"
    r"|cookie[_-]?(?:banner|notice|consent))(?:$|[\s_\d-])|^(?:site[_-]?)?head(?:er)?$",
    re.IGNORECASE,
)
_SMALL_PRINT = re.compile(r"©|copyright|all rights reserved|版[权權]所有|ICP[备证]|公网安备", re.I)

_NEAR = 80
"""Characters on each side of a link that count as its surroundings."""
_MENU_LINKS, _MENU_LABEL = 4, 20
"""An unnamed menu has at least this many links, each of at most this many characters."""
_SMALL_PRINT_LINES, _SMALL_PRINT_LENGTH = 4, 200
"""Small print is among this many last lines, and at most this long."""
_NEARLY_ALL = 0.9
"""A hidden block with this share of the text is the page itself, which a script will reveal."""


class Anchor(Struct, frozen=True):
    """A link within the content, with what its line says on either side of it."""

    href: str
    text: str
    before: str = ""
    after: str = ""


class Content(Struct, frozen=True):
    """The readable part of a page."""

    title: str
    meta: str
    """The keywords and description that the page declares."""
    text: str
    """The body, a line for each block."""
    marked: dict[int, str]
    """Title, meta and body by markup level, 1 to 8. Each word is at its strongest level only."""
    anchors: list[Anchor] = []


class _Piece(NamedTuple):
    text: str
    level: int
    link: LexborNode | None


_Line = list[_Piece]


def content(page: Page) -> Content:
    """Read a page's title, declared keywords and body. The page's tree is left as it is."""
    body = page.tree.body
    lines = _without_unnamed_boilerplate(_lines(body)) if body else []
    title_node = page.tree.css_first("head > title") or page.tree.css_first("h1")
    title = text_of(title_node) if title_node else ""
    declared = page.tree.css('meta[name="keywords" i], meta[name="description" i]')
    meta = collapse_spaces(" ".join(node.attrs.get("content") or "" for node in declared))
    texts = [collapse_spaces("".join([piece.text for piece in line])) for line in lines]
    return Content(title, meta, "\n".join(texts), _marked(title, meta, lines), _anchors(lines))


def _boilerplate(body: LexborNode) -> set[int]:
    """Return the elements whose tag, role or name says that they are not content."""
    found = [node for node in body.css(_BOILERPLATE) if not _heads_an_article(node)]
    for node in body.css(":is(div, ul, ol, table, td, section, p):is([class], [id])"):
        attrs = node.attributes
        if _BOILERPLATE_NAME.search(f"{attrs.get('class') or ''} {attrs.get('id') or ''}".strip()):
            found.append(node)
    # A wrapper such as <div class="has-sidebar"> holds the page, whatever it is called.
    half = len(body.text()) // 2 if found else 0
    return {node.mem_id for node in found if not _holds_the_page(node, half)}


def _hidden_wrappers(body: LexborNode) -> set[int]:
    """Return the blocks that may be hidden until a script runs, but hold the whole page."""
    blocks = body.css(":is(div, main, section, table):is([hidden], [style*=none], [style*=hidden])")
    least = int(_NEARLY_ALL * len(body.text())) if blocks else 0
    return {node.mem_id for node in blocks if _holds_the_page(node, least)}


def _heads_an_article(node: LexborNode) -> bool:
    parent = node.parent
    return node.tag == "header" and parent is not None and parent.tag in ("article", "main")


def _holds_the_page(node: LexborNode, least: int) -> bool:
    if node.tag in ("nav", "footer", "button"):
        return False
    if node.css_first("main, [role=main]"):
        return True
    length = len(node.text())
    return length > least and length > 2 * sum(len(link.text()) for link in node.css("a"))


def _lines(body: LexborNode) -> list[_Line]:
    """Return the visible lines outside the boilerplate. A table's row is one line."""
    nodes: list[LexborNode] = []
    runs = text_runs(body, _boilerplate(body), _hidden_wrappers(body), nodes)
    markup: dict[int, tuple[int, LexborNode | None]] = {body.mem_id: (PLAIN, None)}
    lines: list[_Line] = [[]]
    for run, node in zip(runs, nodes, strict=True):
        line = lines[-1]
        if run != LINE_BREAK:
            if line or run.strip():
                line.append(_Piece(run, *_markup_of(node.parent or body, markup)))
        elif line and node.tag in ("td", "th", "button"):
            line.append(_Piece(" ", PLAIN, None))
        elif line:
            lines.append([])
    return [line for line in lines if line]


def _markup_of(
    node: LexborNode, known: dict[int, tuple[int, LexborNode | None]]
) -> tuple[int, LexborNode | None]:
    """Return the strongest level and the nearest link around an element, caching in `known`."""
    unknown = []
    while node.mem_id not in known:
        unknown.append(node)
        node = node.parent or node
    level, link = known[node.mem_id]
    for inner in reversed(unknown):
        tag = inner.tag or ""
        link = inner if tag == "a" and "href" in inner.attrs else link
        level = min(level, LEVELS.get(tag, PLAIN))
        known[inner.mem_id] = level, link
    return level, link


def _without_unnamed_boilerplate(lines: list[_Line]) -> list[_Line]:
    """Drop the menus and small print that older pages put at either end without naming them."""
    end = len(lines)
    for index in range(max(1, end - _SMALL_PRINT_LINES), end):
        text = "".join(piece.text for piece in lines[index])
        if len(text) <= _SMALL_PRINT_LENGTH and _SMALL_PRINT.search(text):
            end = index - _menu_length(lines[:index][::-1])
            break
    # A page that is nothing but short links is an index, and they are its content.
    return lines[_menu_length(lines[:end]) : end] or lines


def _menu_length(lines: list[_Line]) -> int:
    """Count the leading lines that hold only short links, if there are enough for a menu."""
    count = labels = 0
    for line in lines:
        words = [piece for piece in line if any(map(str.isalnum, piece.text))]
        if any(piece.link is None or len(piece.text.strip()) > _MENU_LABEL for piece in words):
            break
        count, labels = count + 1, labels + len(words)
    return count if labels >= _MENU_LINKS else 0


def _marked(title: str, meta: str, lines: list[_Line]) -> dict[int, str]:
    parts: dict[int, list[str]] = {level: [] for level in range(TITLE, PLAIN + 1)}
    parts[TITLE].append(title)
    parts[META].append(meta)
    for line in lines:
        previous = 0
        for text, level, link in line:
            level = level if link is None else ANCHOR
            # Neighbours of one level stay joined, since a <span> can fall inside a word.
            parts[level].append(text if level == previous else f" {text}")
            previous = level
    return {
        level: text for level, texts in parts.items() if (text := collapse_spaces("".join(texts)))
    }


def _anchors(lines: list[_Line]) -> list[Anchor]:
    anchors: list[Anchor] = []
    for line in lines:
        text = "".join([piece.text for piece in line])
        spans: dict[int, tuple[LexborNode, int, int]] = {}
        end = 0
        for piece in line:
            start, end = end, end + len(piece.text)
            if (link := piece.link) is not None:
                known = spans.get(link.mem_id)
                spans[link.mem_id] = link, known[1] if known else start, end
        for link, start, end in spans.values():
            before, after = text[max(0, start - _NEAR) : start], text[end : end + _NEAR]
            href = link.attrs.get("href") or ""
            anchors.append(
                Anchor(href, collapse_spaces(text[start:end]), before.strip(), after.strip())
            )
    return anchors
