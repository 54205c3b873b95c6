"""The text and addresses that an element holds, as a visitor to the page would read them."""

from __future__ import annotations

import re
from collections.abc import Collection, Mapping

from selectolax.lexbor import LexborNode

from gleanery.rules.rule import Column


def words(text: str) -> frozenset[str]:
    """Return a set of words that is written as one string."""
    return frozenset(text.split())


UNSEEN_TAGS = words(
    "script style noscript template svg select datalist textarea iframe object rt rp title"
)
BLOCK_TAGS = words(
    "address article aside blockquote br caption center dd details div dl dt fieldset figcaption "
    "figure footer form h1 h2 h3 h4 h5 h6 header hr li main nav ol p pre section summary table "
    "tbody td tfoot th thead tr ul"
)
ELLIPSES = ("…", "..")

_HIDING_STYLE = re.compile(r"display\s*:\s*none|visibility\s*:\s*hidden", re.IGNORECASE)
_HIDING_CLASSES = words(
    "sr-only visually-hidden visuallyhidden screen-reader-text element-invisible "
    "material-icons material-symbols-outlined iconfont"
)
_CENTS_CLASS = re.compile(r"fraction|cents|decimal", re.IGNORECASE)
_WHOLE_PRICE = re.compile(r"[$€£¥￥]\s*[\d,]*\d\s*$")
_SEPARATORS = " |｜·•,，;；、/"
_WORD = re.compile(r"[^\W_]")


def is_hidden(attributes: Mapping[str, str | None]) -> bool:
    """Tell whether markup alone keeps an element's text from sight."""
    if not attributes or "hidden" in attributes:
        return bool(attributes)
    if (style := attributes.get("style")) and _HIDING_STYLE.search(style):
        return True
    return not _HIDING_CLASSES.isdisjoint((attributes.get("class") or "").split())


def has_word(text: str) -> bool:
    """Tell whether there is more to a text than punctuation."""
    return _WORD.search(text) is not None


def text_of(node: LexborNode) -> str:
    """Return an element's text on one line, in full where the page has cut it short."""
    child = node.first_child
    if child is None:
        return ""
    text = child.text_content
    if text is None or child.next is not None:
        text = " ".join(lines_of(node))
    else:
        text = " ".join(text.split())
    return _in_full(node, text) if text.endswith(ELLIPSES) else text


def text_after(node: LexborNode) -> str:
    """Return the loose text between an element and the next."""
    after = node.next
    return " ".join((after.text_content or "").split()) if after else ""


def lines_of(node: LexborNode, without: Collection[int] = ()) -> list[str]:
    """Return an element's lines. Each element in `without` (by `mem_id`) ends a line, unread."""
    pieces: list[str] = []
    # The stack holds where to go on after each open element, and whether that ends a line.
    stack: list[tuple[LexborNode | None, bool]] = []
    child = node.first_child
    while child is not None or stack:
        if child is None:
            child, ends_line = stack.pop()
            if ends_line:
                pieces.append("\0")  # The parser lets no NUL through, so it can mark the breaks.
        elif (text := child.text_content) is not None:
            pieces.append(text)
            child = child.next
        elif without and child.mem_id in without:
            pieces.append("\0")
            child = child.next
        elif (tag := child.tag) in UNSEEN_TAGS or is_hidden(attributes := child.attributes):
            child = child.next
        else:
            if tag in BLOCK_TAGS:
                pieces.append("\0")
            elif pieces and (tag == "sup" or attributes) and _is_cents(child, pieces):
                pieces[-8:] = ["".join(pieces[-8:]).rstrip(), ".", child.text().strip()]
                child = child.next
                continue
            stack.append((child.next, tag in BLOCK_TAGS))
            child = child.first_child
    return [line for raw in "".join(pieces).split("\0") if (line := " ".join(raw.split()))]


def is_cut(column: Column) -> bool:
    """Tell whether a column takes only part of its element's text."""
    return bool(column.line or column.after or column.before or column.prefix or column.split)


def cut(lines: list[str], column: Column) -> str:
    """Return the part of an element's lines that a column asks for."""
    if column.split:
        lines = [piece.strip() for line in lines for piece in line.split(column.split)]
    if column.line:
        lines = [line for line in lines if has_word(line)]
        if abs(column.line) > len(lines):
            return ""
        lines = [lines[column.line - (column.line > 0)]]
    text = "\n".join(["", *lines, ""])
    text = (_after(text, column) if column.after else text).lstrip()
    ends = [at for end in column.before if (at := text.find(end)) >= 0]
    text = text[: min(ends)] if ends else text
    text = text.replace("\n", " ").strip(" ").removeprefix(column.prefix).lstrip(" ")
    # Brackets and bars that stood between the parts of a line belong to none of them.
    return trim(text) if column.without or column.before else text


def _after(text: str, column: Column) -> str:
    at = text.find(column.after)
    while at >= 0:
        end = at + len(column.after)
        # 日期： is also the end of 装货日期：, which is another column's label.
        if not any(len(x) > len(column.after) and text.endswith(x, 0, end) for x in column.before):
            return text[end:]
        at = text.find(column.after, end)
    return ""


def trim(text: str) -> str:
    """Drop the separators at both ends of a text."""
    text = text.strip(_SEPARATORS).removeprefix("- ").removesuffix(" -").strip(_SEPARATORS)
    return text.lstrip(")]）】 ").rstrip("([（【 ") if has_word(text) else ""


def _is_cents(node: LexborNode, pieces: list[str]) -> bool:
    """Shops set $39.88 as $39 and a small 88, with no point between them."""
    classes = node.attrs.get("class") or ""
    if not (named := _CENTS_CLASS.search(classes)) and node.tag != "sup" and "price" not in classes:
        return False
    cents, whole = node.text().strip(), "".join(pieces[-8:]).rstrip()
    is_price = whole[-1:].isdigit() if named else _WHOLE_PRICE.search(whole[-20:]) is not None
    return len(cents) == 2 and cents.isdigit() and is_price


def _in_full(node: LexborNode, text: str) -> str:
    stem = text.rstrip(".… ")
    for holder in (node, node.parent, node.css_first("[title]")):
        title = " ".join((holder.attrs.get("title") or "").split()) if holder else ""
        if stem and len(title) > len(stem) and title.startswith(stem):
            return title
    return text
