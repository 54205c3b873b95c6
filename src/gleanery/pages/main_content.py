"""What a page says, without its menus and footers, and how strongly each part is marked up."""

from __future__ import annotations

import re
from typing import NamedTuple

from msgspec import Struct
from selectolax.lexbor import LexborNode

from gleanery.pages.page import Page

TITLE, ANCHOR, META, PLAIN = 1, 2, 4, 8
LEVELS = {"h1": 2, "h2": 3, "h3": 4, "h4": 5, "h5": 5, "h6": 5}
LEVELS |= dict.fromkeys(("b", "strong", "th", "dt", "caption", "summary", "mark", "big"), 6)
LEVELS |= dict.fromkeys(("em", "i", "u", "cite", "dfn", "figcaption"), 7)

_UNREAD = {"script", "style", "noscript", "template", "svg", "canvas", "iframe", "object"}
_UNREAD |= {"select", "textarea", "button", "-comment"}
_BLOCKS = {"address", "article", "blockquote", "br", "caption", "center", "dd", "details", "div"}
_BLOCKS |= {"dl", "dt", "fieldset", "figcaption", "figure", "footer", "form", "header", "hr", "li"}
_BLOCKS |= {"h1", "h2", "h3", "h4", "h5", "h6", "main", "ol", "p", "pre", "section", "summary"}
_BLOCKS |= {"table", "tr", "ul"}
_CELLS = {"td", "th"}

_FURNITURE = (
    "nav, aside, footer, header, dialog, [hidden], [role=navigation], [role=banner], "
    "[role=contentinfo], [role=complementary], [role=search], [role=dialog]"
)
_FURNITURE_NAME = re.compile(
    r"(?:^|[\s_-])(?:(?:top|main|sub|side|site|page)?(?:nav|menu|footer)(?:bar|s|igation)?"
    r"|foot|sidebar|topbar|masthead|(?:bread)?crumbs?|copyright|pagination|pager"
    r"|cookie[_-]?(?:banner|notice|consent))(?:$|[\s_\d-])|^(?:site[_-]?)?head(?:er)?$",
    re.IGNORECASE,
)
_NOT_DISPLAYED = re.compile(r"display\s*:\s*none", re.IGNORECASE)
_SMALL_PRINT = re.compile(r"©|copyright|all rights reserved|版[权權]所有|ICP[备证]|公网安备", re.I)

_NEAR = 80
"""Characters on each side of a link that count as its surroundings."""
_MENU_LINKS, _MENU_LABEL = 4, 20
_SMALL_PRINT_LINES, _SMALL_PRINT_LENGTH = 4, 200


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
    lines = _without_margins(_lines(body, _furniture(body))) if body else []
    title_node = page.tree.css_first("head > title") or page.tree.css_first("h1")
    title = _tidy(title_node.text()) if title_node else ""
    declared = page.tree.css('meta[name="keywords" i], meta[name="description" i]')
    meta = _tidy(" ".join(node.attrs.get("content") or "" for node in declared))
    texts = [_tidy("".join([piece.text for piece in line])) for line in lines]
    return Content(title, meta, "\n".join(texts), _marked(title, meta, lines), _anchors(lines))


def _tidy(text: str) -> str:
    return " ".join(text.split())


def _furniture(body: LexborNode) -> set[int]:
    """Return the elements that say by tag, role or name that they are not content."""
    found = [node for node in body.css(_FURNITURE) if not _heads_an_article(node)]
    for node in body.css(":is(div, ul, ol, table, td, section, p):is([class], [id], [style])"):
        attrs = node.attributes
        names = f"{attrs.get('class') or ''} {attrs.get('id') or ''}".strip()
        if _FURNITURE_NAME.search(names) or _NOT_DISPLAYED.search(attrs.get("style") or ""):
            found.append(node)
    # A wrapper such as <div class="has-sidebar"> holds the page, whatever it is called.
    half = len(body.text()) // 2 if found else 0
    return {node.mem_id for node in found if not _holds_the_page(node, half)}


def _heads_an_article(node: LexborNode) -> bool:
    parent = node.parent
    return node.tag == "header" and parent is not None and parent.tag in ("article", "main")


def _holds_the_page(node: LexborNode, half: int) -> bool:
    if node.tag in ("nav", "footer"):
        return False
    if node.css_first("main, [role=main]"):
        return True
    length = len(node.text())
    return length > half and length > 2 * sum(len(link.text()) for link in node.css("a"))


def _lines(body: LexborNode, furniture: set[int]) -> list[_Line]:
    """Walk the tree without recursion, as pages nest deeper than Python does."""
    lines: list[_Line] = [[]]
    above: list[tuple[LexborNode, str, int, LexborNode | None]] = []
    node, level, link = body.first_child, PLAIN, None
    while node is not None or above:
        if node is None:
            node, tag, level, link = above.pop()
        elif (tag := node.tag or "") == "-text":
            text = node.text_content or ""
            if lines[-1] or not text.isspace():
                lines[-1].append(_Piece(text, level, link))
        elif tag not in _UNREAD and node.mem_id not in furniture:
            if tag in _BLOCKS and lines[-1]:
                lines.append([])
            above.append((node, tag, level, link))
            if tag == "a" and "href" in node.attrs:
                link = node
            level = min(level, LEVELS.get(tag, PLAIN))
            node = node.first_child
            continue
        if lines[-1]:
            if tag in _BLOCKS:
                lines.append([])
            elif tag in _CELLS:
                lines[-1].append(_Piece(" ", PLAIN, None))
        node = node.next
    return [line for line in lines if line]


def _without_margins(lines: list[_Line]) -> list[_Line]:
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
    return {level: text for level, texts in parts.items() if (text := _tidy("".join(texts)))}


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
            anchors.append(Anchor(href, _tidy(text[start:end]), before.strip(), after.strip()))
    return anchors
