"""The labels on a detail page, each with the value beside it."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from selectolax.lexbor import LexborNode

from gleanery.pages.page import Page
from gleanery.pages.text import BLOCK_TAGS, UNSEEN_TAGS, is_hidden, text_nodes, text_of
from gleanery.rules.learning.selectors import children
from gleanery.strings import collapse_spaces

_LONGEST_LABEL = 40
_LABEL_CLASS = re.compile(r"label|(?<![a-z])(?:key|lbl|term)(?![a-z])", re.IGNORECASE)
# A label opens its text or follows a gap. A colon in a time or in a URL makes none.
_INLINE_LABEL = re.compile(
    r"(?:^|(?<=[\s|【\[（(；;，]))((?:[一-鿿]\s){1,3}[一-鿿]"
    r"|[A-Za-z]{0,6}[一-鿿][一-鿿A-Za-z/()（）]{1,11})\s?[:：]"
    r"|(?:^|(?<=\s\s)"
    r"|(?<=[|;·•]\s))([A-Za-z][A-Za-z.#/'()-]*(?: [A-Za-z.#/'()-]+){0,3})\s?[:：](?!//)"
)
_NAVIGATION = re.compile(
    r"[上下]一[篇条页]|.{0,4}[前在的]位置|字[号体]|分享到?"
    r"|previous|next|share(?: this)?|you are here",
    re.IGNORECASE,
)
_SPACED_OUT = re.compile(r"(?<=[一-鿿])\s+(?=[一-鿿])")


class Pair(NamedTuple):
    """A label and its value."""

    label: str
    value: str
    evidence: Literal["markup", "colon", "position"]
    """What shows that it is a label. Position alone needs other pages to confirm it."""
    node: LexborNode
    """The element that holds the label."""


def pairs(page: Page) -> list[Pair]:
    """Return all that may be a label and its value, in page order."""
    found: list[Pair] = []
    for node, parent, text in text_nodes(page.tree.body):
        if _is_no_label(parent):
            continue
        has_colon = ":" in text[:-1] or "：" in text[:-1]
        if has_colon and (inline := list(_inline_pairs(node, parent, text))):
            found += inline
        elif len(text) <= _LONGEST_LABEL and (pair := _element_pair(node, parent, text)):
            found.append(pair)
    return [pair for pair in found if not _NAVIGATION.fullmatch(pair.label)]


def _is_no_label(parent: LexborNode) -> bool:
    """Headlines and links are full of colons, and a form's labels have no values."""
    above = parent.parent
    return (
        parent.tag in ("a", "h1", "button")
        or (above is not None and above.tag in ("a", "button"))
        or (parent.tag == "label" and "for" in parent.attrs)
    )


def _label(text: str) -> str:
    """Chinese forms pad short labels with spaces, to line them up."""
    return _SPACED_OUT.sub("", collapse_spaces(text)).strip(":：*【】[] ").lstrip("（(")


def _inline_pairs(node: LexborNode, parent: LexborNode, text: str) -> Iterator[Pair]:
    labels = list(_INLINE_LABEL.finditer(text))
    ends = [label.start() for label in labels[1:]]
    for label, end in zip(labels, [*ends, None], strict=False):
        value = text[label.end() : end] if end else f"{text[label.end() :]} {_value_after(node)}"
        yield Pair(_label(label[0]), collapse_spaces(value).strip("|;；，·•【】 "), "colon", parent)


def _element_pair(node: LexborNode, parent: LexborNode, text: str) -> Pair | None:
    label = _label(text)
    if not any(map(str.isalpha, label)):
        return None
    is_marked = text.endswith((":", "："))
    holder = node
    while (above := holder.parent) and above.tag != "body" and _is_alone(holder, above):
        holder = above
        is_marked |= above.tag in ("th", "dt", "label")
        is_marked |= bool(_LABEL_CLASS.search(above.attrs.get("class") or ""))
        if above.tag in ("td", "th", "dt"):
            break
    if holder is node and not is_marked:
        return None
    value = _value_below(holder) if _heads_a_column(holder) else _value_after(holder)
    is_marked |= value.startswith((":", "："))
    value = value.lstrip(":： ")
    if not value and not is_marked:
        return None
    return Pair(label, value, "markup" if is_marked else "position", parent)


def _is_alone(child: LexborNode, parent: LexborNode) -> bool:
    siblings = (each for each in parent.iter(include_text=True) if each.mem_id != child.mem_id)
    return not any(_text(each).strip(":：* ") for each in siblings)


def _text(node: LexborNode) -> str:
    if node.is_text_node:
        return collapse_spaces(node.text_content or "")
    is_shown = node.is_element_node and node.tag not in UNSEEN_TAGS
    return text_of(node) if is_shown and not is_hidden(node.attributes) else ""


def _value_after(label: LexborNode) -> str:
    """Return the next block, or else the rest of the line as far as the next label."""
    parts: list[str] = []
    node = label.next
    while node is not None:
        text = _text(node)
        if node.tag in BLOCK_TAGS:
            if label.tag == "dt" and node.tag == "dd":
                parts.append(f", {text}" if "".join(parts).strip() else text)
            elif "".join(parts).strip() or node.tag in ("th", "dt") or text.endswith((":", "：")):
                break
            elif text or node.tag == "td":
                return text
        elif len(text) > 1 and (text.endswith((":", "：")) or _INLINE_LABEL.match(text)):
            break
        else:
            parts.append(node.text_content or "" if node.is_text_node else text)
        node = node.next
    return collapse_spaces("".join(parts)).replace(" , ", ", ").strip("| ")


def _heads_a_column(cell: LexborNode) -> bool:
    row = cell.parent
    return cell.tag == "th" and row is not None and row.css_first("td") is None


def _value_below(cell: LexborNode) -> str:
    """A table of headings over a single row holds pairs; one with more rows is a list."""
    row = cell.parent
    table = row.parent.parent if row and row.parent else None
    rows = table.css("tr") if table else []
    if row is None or len(rows) != 2:
        return ""
    below = zip(children(row), children(rows[1]), strict=False)
    return next((_text(under) for over, under in below if over.mem_id == cell.mem_id), "")
