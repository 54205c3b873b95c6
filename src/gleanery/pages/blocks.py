"""A whole page as its visible lines, and the blocks that hold them. It takes one walk."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import lru_cache
from math import inf
from string import digits

from msgspec import Struct
from selectolax.lexbor import LexborNode

from gleanery.pages.page import Page
from gleanery.pages.text import BLOCK_TAGS, UNSEEN_TAGS, is_hidden, take_cents, words

PLAIN = 8
LEVELS = {"h1": 2, "h2": 3, "h3": 4, "h4": 5, "h5": 5, "h6": 5}
LEVELS |= dict.fromkeys(("b", "strong", "th", "dt", "caption", "summary", "mark", "big"), 6)
LEVELS |= dict.fromkeys(("em", "i", "u", "cite", "dfn", "figcaption"), 7)

CONTENT, EXTRA, COMMENTS, FRAME, MENU = range(5)
"""What an element's tag, role or name says that it is.

An extra goes with the content but is not its text: a caption, a byline, an advert. The
frame is the site's own header and side bars. Menus and footers are not read at all.
"""

_HIDDEN = -1
_KIND_OF_TAG = {"nav": MENU, "footer": MENU, "button": MENU, "dialog": MENU}
_KIND_OF_TAG |= {"aside": FRAME, "header": FRAME, "figcaption": EXTRA}
_KIND_OF_ROLE = dict.fromkeys(("navigation", "contentinfo", "search", "dialog"), MENU)
_KIND_OF_ROLE |= {"banner": FRAME, "complementary": FRAME}
_NAMES = {
    MENU: r"(?:top|main|sub|side|site|page)?(?:nav|menu|footer)(?:bar|s|igation)?|foot"
    r"|(?:bread)?crumbs?|copyright|pagination|pager|cookie[_-]?(?:banner|notice|consent)",
    FRAME: r"sidebar|topbar|masthead|^(?:site[_-]?)?head(?:er)?$",
    COMMENTS: r"comments?|commentlist|disqus|respond|replies",
    EXTRA: r"shar(?:e|es|ing|edaddy)|social|related"
    r"|relatedposts|recommend(?:ed|ations?)?|promo(?:tion)?|ads?|advert(?:isement|ising)?|sponsored"
    r"|newsletter|subscri(?:be|ption)|signup|captions?|credits?|byline|author|bio|tags|meta|toolbar"
    r"|popular|trending|outbrain|taboola|modal|popup|[a-z]*gallery|slideshow|disclaimer|consent|print",
}
_NAME_PATTERNS = {
    kind: re.compile(rf"(?<![a-z])(?:{names})(?![a-z])") for kind, names in _NAMES.items()
}
_CAMEL_CASE = re.compile(r"(?<=[a-z])(?=[A-Z])")
# Blogs name an article's element after its tags, and wrappers after what else is in them.
_ABOUT_OTHERS = re.compile(r"\b(?:tag|category|has|with|no|is)[-_]\S+")
_SPECIAL_TAGS = UNSEEN_TAGS | {"input", "embed"}
_TEXT_INPUTS = words("text number date datetime-local time month tel email url")
_SEARCH_BOX = re.compile(r"search|keyword|query| (?:q|s|kw|wd) ", re.IGNORECASE)
_NEARLY_ALL = 0.9
"""A hidden block with this share of the text is the page itself, which a script will reveal."""
_LONGEST_MENU = 2000
"""Characters, outside links for the most part."""
_ROW_LINES = 12
"""A table's row with a longer cell lays the page out."""


class Block(Struct, eq=False):
    """An element that starts a line. It holds the lines from `start` up to `end`."""

    node: LexborNode
    tag: str
    parent: Block | None
    kind: int
    start: int
    place: int = 0
    """Among its parent's children."""
    end: int = 0
    children: list[Block] = []

    def upwards(self) -> Iterator[Block]:
        block: Block | None = self
        while block:
            yield block
            block = block.parent


class Style(Struct, frozen=True, gc=False):
    """The element that a run of text is in, its strongest markup, and the link around it."""

    node: LexborNode
    level: int
    link: LexborNode | None
    kind: int
    """Of the inline elements around it."""


class Line(Struct, eq=False):
    text: str
    block: Block
    runs: list[str]
    styles: list[Style]
    linked: float
    """The share of it that is in links."""


class Layout:
    """Blocks are in the order in which they end, so the body is the last."""

    def __init__(self, page: Page, *, with_fields: bool = False) -> None:
        """`with_fields` also reads the values of form fields, and menus that have labels."""
        self.page = page
        self.links: list[tuple[LexborNode, int]] = []
        """Links and embedded files, each with the line that it is on or before."""
        self._with_fields = with_fields
        self.lines: list[Line] = []
        self.blocks: list[Block] = []
        self._length = 0
        if body := page.tree.body:
            self._walk(body)

    def __del__(self) -> None:
        # Without this cycle, the page's tree is freed at once, and the next one gets its memory.
        for block in self.blocks:
            block.children.clear()

    def text_of(self, block: Block) -> str:
        return " ".join([line.text for line in self.lines[block.start : block.end]])

    def cells_of(self, row: Block) -> list[Block]:
        """Return a table row's cells, or none if it is no row of data."""
        cells = row.children if row.tag == "tr" else []
        if len(cells) < 2 or any(cell.end - cell.start > _ROW_LINES for cell in cells):
            return []
        return [] if any(map(_holds_a_table, cells)) else cells

    def _walk(self, body: LexborNode) -> None:  # noqa: C901
        """This runs for every node of a page, so it is one loop that makes few calls."""
        lines, blocks = self.lines, self.blocks
        block, style = Block(body, "body", None, CONTENT, 0), Style(body, PLAIN, None, CONTENT)
        runs: list[str] = []
        styles: list[Style] = []
        # Pages nest deeper than Python recurses, so the open elements are kept on a stack.
        stack: list[tuple[LexborNode, Style, bool]] = [(body, style, True)]
        node = body.first_child
        while stack:
            if node is None:
                node, style, is_block = stack.pop()
                if is_block:
                    if runs:
                        lines.append(_line(block, runs, styles))
                        runs, styles = [], []
                    block.end = len(lines)
                    blocks.append(block)
                    block = block.parent or block
            elif (run := node.text_content) is not None:
                if runs or (run and not run.isspace()):
                    runs.append(run)
                    styles.append(style)
            elif (tag := node.tag or "") in _SPECIAL_TAGS:
                if tag in ("embed", "iframe", "object"):
                    self.links.append((node, len(lines)))
                elif self._with_fields and (run := _field_value(node, tag)):
                    runs.append(f" {run} ")
                    styles.append(Style(node, PLAIN, None, CONTENT))
                elif self._with_fields and tag == "input" and _is_unchosen(node):
                    node = node.next or node  # Its caption is passed over with it.
            else:
                child, is_block, link = node.first_child, tag in BLOCK_TAGS, style.link
                kind = _KIND_OF_TAG.get(tag, CONTENT)
                if child is not None and (attributes := node.attributes):
                    get = attributes.get
                    named = _kind_by_name(get("class"), get("id"), get("role"), is_block)
                    may_hide = named == _HIDDEN or "style" in attributes or "hidden" in attributes
                    if may_hide and is_hidden(attributes):
                        if not (is_block and self._holds(node, len(node.text()), _NEARLY_ALL)):
                            node = node.next
                            continue
                    elif named > kind:
                        kind = named
                    if tag == "a":
                        self.links.append((node, len(lines)))
                        link = node if "href" in attributes else link
                if kind == MENU:
                    if _KIND_OF_TAG.get(tag) == MENU or not self._is_more_than_a_menu(node):
                        child, is_block = None, True
                    kind = FRAME
                if runs and is_block:
                    lines.append(_line(block, runs, styles))
                    runs, styles = [], []
                elif (
                    child
                    and runs
                    and (runs[-1].rstrip() or runs[len(runs) - 2].rstrip())[-1:] in digits
                    and (cents := take_cents(node, runs))
                ):
                    runs.append(cents)
                    styles.append(style)
                    child = None
                if child is not None or tag in ("td", "th"):
                    stack.append((node, style, is_block))
                    if is_block:
                        siblings = block.children
                        block = Block(node, tag, block, kind, len(lines), len(siblings))
                        siblings.append(block)
                    level = min(style.level, LEVELS[tag]) if tag in LEVELS else style.level
                    style = Style(node, level, link, CONTENT if is_block else kind or style.kind)
                    node = child
                    continue
            node = node.next

    def _is_more_than_a_menu(self, node: LexborNode) -> bool:
        text = node.text()
        has_labels = self._with_fields and (":" in text or "：" in text)
        return has_labels or self._holds(node, len(text), 0.5, _LONGEST_MENU)

    def _holds(self, node: LexborNode, length: int, share: float, enough: float = inf) -> bool:
        """A wrapper such as <div class="nav-open"> holds the page, whatever it is called."""
        self._length = self._length or len((self.page.tree.body or node).text())
        if length <= min(share * self._length, enough):
            return node.css_first("main, [role=main]") is not None
        return length > 2 * sum(len(link.text()) for link in node.css("a"))


def _line(block: Block, runs: list[str], styles: list[Style]) -> Line:
    text = "".join(runs).strip()
    if "  " in text or not text.isprintable():  # No other space than " " is printable.
        text = " ".join(text.split())
    if len(runs) == 1:
        return Line(text, block, runs, styles, styles[0].link is not None)
    linked = "".join([run for run, style in zip(runs, styles, strict=True) if style.link])
    return Line(text, block, runs, styles, len(" ".join(linked.split())) / len(text))


def _field_value(node: LexborNode, tag: str) -> str:
    """Return what a form field shows, unless it is a search box."""
    if tag not in ("input", "select", "textarea") or is_hidden(attributes := node.attributes):
        return ""
    if _SEARCH_BOX.search(f" {attributes.get('name')} {attributes.get('id')} "):
        return ""
    if tag != "input":
        chosen = node.css("option[selected]") if tag == "select" else [node]
        return ", ".join(each.text().strip() for each in chosen)
    is_text = (attributes.get("type") or "text").lower() in _TEXT_INPUTS
    return (attributes.get("value") or "").strip() if is_text else ""


def _is_unchosen(node: LexborNode) -> bool:
    """Tell whether a field is an unticked choice, with a caption after it."""
    attributes, after = node.attributes, node.next
    is_choice = attributes.get("type") in ("radio", "checkbox") and "checked" not in attributes
    return is_choice and after is not None and after.tag in ("-text", "span", "label")


@lru_cache(maxsize=8192)
def _kind_by_name(classes: str | None, id: str | None, role: str | None, is_block: bool) -> int:
    if is_hidden({"class": classes}):
        return _HIDDEN
    name = _CAMEL_CASE.sub("-", f"{classes or ''} {id or ''}".strip()).lower()
    name = _ABOUT_OTHERS.sub("", name)
    kinds = _NAME_PATTERNS if is_block else [EXTRA]
    named = next((kind for kind in kinds if _NAME_PATTERNS[kind].search(name)), CONTENT)
    return _KIND_OF_ROLE.get(role or "", named)


def _holds_a_table(block: Block) -> bool:
    below = block.children
    while below:
        if any(each.tag == "table" for each in below):
            return True
        below = [child for each in below for child in each.children]
    return False
