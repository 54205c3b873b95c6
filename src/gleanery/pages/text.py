"""The visible text of a page or an element: what a visitor would read.

Cells come from `text_runs`, and whole pages from `blocks.Layout`. Both go by this module, so they
agree on what is hidden and on where a line ends.
"""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator, Mapping
from functools import lru_cache

from selectolax.lexbor import LexborNode

from gleanery.pages.page import Page
from gleanery.strings import collapse_spaces


def words(text: str) -> frozenset[str]:
    """Return a set of words that is written as one string."""
    return frozenset(text.split())


UNSEEN_TAGS = words(
    "script style noscript template svg canvas select datalist textarea iframe object rt rp title"
)
BLOCK_TAGS = words(
    "address article aside blockquote br caption center dd details div dl dt fieldset figcaption "
    "figure footer form h1 h2 h3 h4 h5 h6 header hr li main nav ol p pre section summary table "
    "tbody td tfoot th thead tr ul"
)
ELLIPSES = ("…", "..")
HIDDEN = '[hidden], [style*="display:none"], [style*="display: none"]'
"""The usual ways of hiding an element, as a selector."""
LINE_BREAK = "\0"
"""The parser lets no NUL through, so it cannot occur in a page's own text."""

_HIDING_STYLE = re.compile(r"display\s*:\s*none|visibility\s*:\s*hidden", re.IGNORECASE)
_HIDING_CLASSES = words(
    "sr-only visually-hidden visuallyhidden screen-reader-text element-invisible "
    "material-icons material-symbols-outlined iconfont"
)
_CENTS_CLASS = re.compile(r"fraction|cents|decimal", re.IGNORECASE)
_WHOLE_PRICE = re.compile(r"[$€£¥￥]\s*[\d,]*\d\s*$")
_SIGN_FOLLOWS = re.compile(r"\s*(?:[$€£₽₺]|(?:zł|kr|Kč|lei|EUR|CHF|TL)\b)").match
_SMALL_TAGS = ("sup", "small")
_RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
_PRICE_RUNS = 8
"""A price's symbol and digits are looked for in this many runs before its cents."""
_WORD = re.compile(r"[^\W_]")


def has_word(text: str) -> bool:
    """Tell whether a text has a letter or a digit."""
    return _WORD.search(text) is not None


def is_unseen(node: LexborNode) -> bool:
    """Tell whether an element's text is no content. Outside a ruby, `<rt>` is only small print."""
    if node.tag == "rt":
        return node.parent is not None and node.parent.tag in ("ruby", "rtc")
    return node.tag in UNSEEN_TAGS


def is_hidden(attributes: Mapping[str, str | None]) -> bool:
    """Tell whether an element's own attributes hide its text."""
    if not attributes or "hidden" in attributes:
        return bool(attributes)
    if (style := attributes.get("style")) and _hides(style):
        return True
    return not _HIDING_CLASSES.isdisjoint((attributes.get("class") or "").split())


@lru_cache(maxsize=1024)
def _hides(style: str) -> bool:
    """Text that was pasted from Word has the same long style on every element."""
    return _HIDING_STYLE.search(style) is not None


def text_runs(
    root: LexborNode,
    without: Collection[int] = (),
    revealed: Collection[int] = (),
    nodes: list[LexborNode] | None = None,
) -> list[str]:
    """Return the visible text nodes under an element, with LINE_BREAK around each block.

    By `mem_id`, the elements in `without` are left out and end a line, and those in `revealed` are
    read though hidden. `nodes`, if given, receives the text node or block behind each run.
    """
    runs: list[str] = []
    # Pages nest deeper than Python recurses, so the open elements are kept on a stack.
    stack: list[tuple[LexborNode, bool]] = []
    node = root.first_child
    while node is not None or stack:
        if node is None:
            node, is_block = stack.pop()
            run = LINE_BREAK if is_block else None
        elif (run := node.text_content) is not None:
            pass
        elif without and node.mem_id in without:
            run = LINE_BREAK
        elif (
            ((tag := node.tag) in UNSEEN_TAGS and is_unseen(node))
            or (is_hidden(attributes := node.attributes) and node.mem_id not in revealed)
            or (runs and (tag in _SMALL_TAGS or attributes) and (run := take_cents(node, runs)))
        ):
            pass
        else:
            stack.append((node, is_block := tag in BLOCK_TAGS))
            if is_block:
                runs.append(LINE_BREAK)
                if nodes is not None:
                    nodes.append(node)
            node = node.first_child
            continue
        if run is not None:
            runs.append(run)
            if nodes is not None:
                nodes.append(node)
        node = node.next
    return runs


def lines_of(node: LexborNode, without: Collection[int] = ()) -> list[str]:
    """Return an element's visible lines. `without` is as for `text_runs`."""
    lines = "".join(text_runs(node, without)).split(LINE_BREAK)
    return [line for raw in lines if (line := " ".join(raw.split()))]


def text_of(node: LexborNode) -> str:
    """Return an element's visible text on one line, in full where the page has truncated it."""
    child = node.first_child
    if child is None:
        return ""
    text = child.text_content
    if text is None or child.next is not None:
        text = " ".join(lines_of(node))
    else:
        text = " ".join(text.split())
    return _untruncated(node, text) if text.endswith(ELLIPSES) else text


def text_after(node: LexborNode) -> str:
    """Return the loose text between an element and the next."""
    after = node.next
    return collapse_spaces(after.text_content or "") if after else ""


def text_nodes(root: LexborNode | None) -> Iterator[tuple[LexborNode, LexborNode, str]]:
    """Yield each visible text node under an element, with its parent and its stripped text."""
    nodes: list[LexborNode] = []
    for run, node in zip(text_runs(root, nodes=nodes) if root else (), nodes, strict=True):
        if run != LINE_BREAK and (text := run.strip()) and (parent := node.parent):
            yield node, parent, text


# The checks for obstacles, emptiness and totals all ask about the same page in turn.
@lru_cache(maxsize=1)
def visible_text(page: Page) -> str:
    """Return the whole page's visible text on one line."""
    return " ".join(lines_of(page.tree.body)) if page.tree.body else ""


def take_cents(node: LexborNode, runs: list[str]) -> str | None:
    """Shops set $39.88 as $39 and a small 88. Return ".88", and close the gap before it.

    Other raised digits after a number, a power or a footnote's, stay raised and so apart from it.
    """
    classes, touches = node.attrs.get("class") or "", runs[-1][-1:].isdigit()
    named = _CENTS_CLASS.search(classes)
    if not (touches or named or node.tag == "sup" or "price" in classes):
        return None
    whole = "".join(runs[-_PRICE_RUNS:]).rstrip()
    is_price = whole[-1:].isdigit() if named else _WHOLE_PRICE.search(whole[-20:]) is not None
    after = node.next if touches and node.tag in _SMALL_TAGS else None
    sign_follows = after is not None and _SIGN_FOLLOWS(after.text()) is not None
    is_raised = touches and node.tag == "sup"
    if not (is_price or sign_follows or is_raised) or node.tag in BLOCK_TAGS:
        return None
    cents = node.text().strip()
    if len(cents) != 2 or not cents.isdigit() or not (is_price or sign_follows):
        return cents.translate(_RAISED) if is_raised and cents.isdigit() else None
    for at in range(max(0, len(runs) - _PRICE_RUNS), len(runs))[::-1]:
        runs[at] = runs[at].rstrip()
        if runs[at]:
            break
    # Where the sign comes last, a point groups thousands.
    return f"{',' if sign_follows and ',' not in whole[-5:] else '.'}{cents}"


def _untruncated(node: LexborNode, text: str) -> str:
    """Return the `title` attribute that continues a text which ends in an ellipsis."""
    stem = text.rstrip(".… ")
    for holder in (node, node.parent, node.css_first("[title]")):
        title = collapse_spaces(holder.attrs.get("title") or "") if holder else ""
        if stem and len(title) > len(stem) and title.startswith(stem):
            return title
    return text
