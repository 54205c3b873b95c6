"""What a walk or an import keeps of a page: its text, how that is marked up, and its links."""

from __future__ import annotations

from msgspec import Struct
from selectolax.lexbor import LexborNode

from gleanery.pages.blocks import PLAIN, Layout, Line
from gleanery.pages.main_text import MainText, content_lines, main_text, rendered
from gleanery.pages.page import Page
from gleanery.pages.text import text_of
from gleanery.strings import collapse_spaces

TITLE, ANCHOR, META = 1, 2, 4

_NEAR = 80
"""Characters on each side of a link that count as its surroundings."""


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
    """All but the site's frame and menus, a line for each block."""
    marked: dict[int, str]
    """Title, meta and body by markup level, 1 to 8. Each word is at its strongest level only."""
    anchors: list[Anchor] = []
    main_text: str = ""
    """The article or notice alone. On a page that has none, it is all of `text`."""


def content(page: Page) -> Content:
    """Read a page's title, declared keywords and body. The page's tree is left as it is."""
    layout = Layout(page)
    return content_of(layout, main_text(layout))


def content_of(layout: Layout, main: MainText) -> Content:
    tree = layout.page.tree
    kept = content_lines(layout) if main.block else main.lines
    title_node = tree.css_first("head > title") or tree.css_first("h1")
    title = text_of(title_node) if title_node else ""
    declared = tree.css('meta[name="keywords" i], meta[name="description" i]')
    meta = collapse_spaces(" ".join(node.attrs.get("content") or "" for node in declared))
    text = rendered(layout, kept) if main.block else main.text
    lines = [layout.lines[at] for at in kept]
    return Content(title, meta, text, _marked(title, meta, lines), _anchors(lines), main.text)


def _marked(title: str, meta: str, lines: list[Line]) -> dict[int, str]:
    parts: dict[int, list[str]] = {level: [] for level in range(TITLE, PLAIN + 1)}
    parts[TITLE].append(title)
    parts[META].append(meta)
    for line in lines:
        previous = 0
        for text, style in zip(line.runs, line.styles, strict=True):
            level = style.level if style.link is None else ANCHOR
            # Neighbours of one level stay joined, since a <span> can fall inside a word.
            parts[level].append(text if level == previous else f" {text}")
            previous = level
    return {
        level: text for level, texts in parts.items() if (text := collapse_spaces("".join(texts)))
    }


def _anchors(lines: list[Line]) -> list[Anchor]:
    anchors: list[Anchor] = []
    for line in lines:
        if not line.linked:
            continue
        text = "".join(line.runs)
        spans: dict[int, tuple[LexborNode, int, int]] = {}
        end = 0
        for run, style in zip(line.runs, line.styles, strict=True):
            start, end = end, end + len(run)
            if (link := style.link) is not None:
                known = spans.get(link.mem_id)
                spans[link.mem_id] = link, known[1] if known else start, end
        for link, start, end in spans.values():
            before, after = text[max(0, start - _NEAR) : start], text[end : end + _NEAR]
            href = link.attrs.get("href") or ""
            anchors.append(
                Anchor(href, collapse_spaces(text[start:end]), before.strip(), after.strip())
            )
    return anchors
