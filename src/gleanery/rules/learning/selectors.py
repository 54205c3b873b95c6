"""Selectors for a single element, such as a pager or an article, that other pages will have too."""

from __future__ import annotations

from collections.abc import Iterator

from selectolax.lexbor import LexborNode

from gleanery.pages.page import Page
from gleanery.rules.learning.css import ClassKind, by_class, class_kind, escape
from gleanery.rules.learning.outline import classes_in

_DISTINCTIVE_TAGS = ("h1", "h2", "article", "main", "nav", "body")


def upwards(node: LexborNode | None) -> Iterator[LexborNode]:
    """Yield an element and those around it, as far as the body."""
    while node is not None and node.tag != "html":
        yield node
        node = node.parent


def children(node: LexborNode) -> list[LexborNode]:
    """Return the elements directly under a node; `iter` alone yields comments too."""
    return [child for child in node.iter() if child.is_element_node]


def lasting_selectors(node: LexborNode) -> list[str]:
    """Return the one-step selectors for an element that are likely to be stable, the best first."""
    tag = escape(node.tag or "")
    classes = sorted(classes_in(node.attrs.get("class")), key=class_kind)
    found = [tag + by_class(name) for name in classes if class_kind(name) <= ClassKind.STYLING]
    if node.id and class_kind(node.id) <= ClassKind.STYLING:
        found.append(f"{tag}#{escape(node.id)}")
    return [*found, tag] if tag in _DISTINCTIVE_TAGS else found


def selector_of(page: Page, node: LexborNode) -> str:
    """Return a short selector whose first match is the element."""
    path = ""
    for each in upwards(node):
        for step in lasting_selectors(each):
            found = page.tree.css_first(step + path)
            if found is not None and found.mem_id == node.mem_id:
                return step + path
        siblings = [child.mem_id for child in children(each.parent)] if each.parent else []
        path = f" > {escape(each.tag or '')}:nth-child({siblings.index(each.mem_id) + 1}){path}"
    return path.removeprefix(" > ")
