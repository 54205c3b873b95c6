"""On a page drawn in a browser, the controls that may bring more of its list."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from selectolax.lexbor import LexborNode

from gleanery.pages.page import Page
from gleanery.rules.paging.pager_words import AGAINST, is_disabled, label_points, word_points

_CONTROLS = "a, button, input[type=button], input[type=submit], input[type=image], [role=button]"
_WRAPPERS = "li, span, div, i, em, p, td, img"
_LONGEST_LABEL = 40
# Points, as `label_points` gives them: the word "next"; an arrow or a class; "more" or "»".
_NAMED, _ARROW = 3.0, 2.0
# How many steps above a control its pager may be, and above the records a "more" button.
_PAGER_DEPTH, _LIST_DEPTH = 4, 4
_PAGER_NAME = re.compile(r"pag(?:e|in|er)", re.IGNORECASE)
# Icon fonts draw an arrow for these words.
_LIGATURE = re.compile(r"(?:chevron|keyboard_arrow)_right|navigate_next|arrow_forward(?:_ios)?")
_PLACE = re.compile(r"\d+\s*(?:/|of)\s*\d+")


class Controls(NamedTuple):
    more: list[LexborNode]
    """Those that add rows below the others."""
    next: list[LexborNode]
    """Those that turn the page, the surest first."""
    has_later_page: bool
    """The pager shows a higher number than this page's."""


def controls_of(
    page: Page,
    records: Sequence[LexborNode],
    number: int,
    is_clickable: Callable[[LexborNode], bool],
) -> Controls:
    """Return the live controls that belong to a list, which is at its page `number`."""
    around = {node.mem_id: depth for depth, node in enumerate(_above(records[-1]))}
    inside = {node.mem_id for record in records for node in record.traverse()}
    inside |= {node.mem_id for box in page.tree.css("[hidden], select") for node in box.traverse()}

    def distance(node: LexborNode) -> int:
        return next((around[up.mem_id] for up in _above(node) if up.mem_id in around), 0)

    real = {node.mem_id for node in page.tree.css(_CONTROLS)}
    labelled = [
        (node, text, node.mem_id in real or is_clickable(node) or "onclick" in node.attrs)
        for node in {n.mem_id: n for n in page.tree.css(f"{_CONTROLS}, {_WRAPPERS}")}.values()
        if node.mem_id not in inside and node.mem_id not in around
        if len(text := node.text(strip=True) or node.attrs.get("value") or "") <= _LONGEST_LABEL
    ]
    # Of nested elements with one label, a click on the innermost reaches them all.
    wrappers = {(up.mem_id, text) for node, text, _ in labelled if text for up in _above(node)}
    labelled = [
        (node, text, is_control)
        for node, text, is_control in labelled
        if is_control or (node.mem_id, text) not in wrappers
    ]
    numbers = sorted(
        ((node, int(text)) for node, text, _ in labelled if text.isdecimal() and _in_pager(node)),
        key=lambda entry: distance(entry[0]),
    )
    numbers = [entry for entry in numbers if distance(entry[0]) == distance(numbers[0][0])]
    named, arrows, weak, more = (list[LexborNode]() for _ in range(4))
    for node, text, is_control in sorted(labelled, key=lambda entry: distance(entry[0])):
        points = _ARROW if _LIGATURE.fullmatch(text) else label_points(node, text)
        if points >= _NAMED and (is_control or word_points(text) >= _NAMED):
            named.append(node)
        elif 0 < word_points(text) < _ARROW and any(map(str.isalpha, text)):
            more += [node] if distance(node) <= _LIST_DEPTH and _is_scripted(node) else []
        elif points > 0 and is_control and _in_pager(node):
            (arrows if points >= _ARROW else weak).append(node)
    following = [node for node, shown in numbers if shown == number + 1]
    later = any(
        shown == number + 1 for node, shown in numbers if _is_live(node) and _is_link(node, real)
    )
    onward = named or arrows
    if onward and not all(
        _is_live(node) for node in onward if distance(node) == distance(onward[0])
    ):
        return Controls([], [], False)
    # A double arrow after the last number leads to the next numbers; before that, to the end.
    last_resort = [] if onward or following else weak or _bare_arrow(labelled)
    ranked = [*onward[:1], *following[-1:], *last_resort[:1]]
    return Controls(list(filter(_is_live, more[-1:])), list(filter(_is_live, ranked)), later)


def _above(node: LexborNode) -> Iterator[LexborNode]:
    while (parent := node.parent) is not None and parent.is_element_node:
        yield (node := parent)


def _is_live(node: LexborNode) -> bool:
    return not any(map(is_disabled, (node, *islice(_above(node), 1))))


def _is_link(node: LexborNode, controls: set[int]) -> bool:
    return node.mem_id in controls or node.tag == "li"


def _is_scripted(node: LexborNode) -> bool:
    """A real link that says "more" leads to another list."""
    links = (each for each in (*node.css("a"), *_above(node)) if each.tag == "a")
    hrefs = [link.attrs.get("href") or "" for link in links]
    return all(href.lower().startswith(("#", "javascript:", "?")) or not href for href in hrefs)


def _in_pager(node: LexborNode) -> bool:
    for box in islice(_above(node), _PAGER_DEPTH):
        if box.tag == "body" or len(text := box.text(separator=" ", strip=True)) > 200:
            break
        words = text.split()
        counts = any(word.isdecimal() and str(int(word) + 1) in words for word in words)
        if counts or _PLACE.search(text) or _PAGER_NAME.search(box.attrs.get("class") or ""):
            return True
    return False


def _bare_arrow(labelled: Sequence[tuple[LexborNode, str, bool]]) -> list[LexborNode]:
    """Of a pager's two or four unlabelled icons, the first of the second half leads onwards."""
    icons = [
        node
        for node, text, is_control in labelled
        if (is_control or is_disabled(node)) and not text and _in_pager(node)
    ]
    ids = {icon.mem_id for icon in icons}
    icons = [icon for icon in icons if not any(up.mem_id in ids for up in _above(icon))]
    chosen = icons[len(icons) // 2 :][:1] if len(icons) in (2, 4) else []
    return [icon for icon in chosen if label_points(icon, "") > AGAINST]
