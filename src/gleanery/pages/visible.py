"""The words that a visitor to a page would see."""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache

from selectolax.lexbor import LexborNode

from gleanery.pages.page import Page
from gleanery.rules.cells import UNSEEN_TAGS, lines_of

_UNREAD = UNSEEN_TAGS | {"option"}


def tidy(text: str) -> str:
    return " ".join(text.split())


def text_nodes(root: LexborNode | None) -> Iterator[tuple[LexborNode, LexborNode, str]]:
    """Yield each piece of visible text under an element, after its node and that node's parent."""
    for node in root.traverse(include_text=True, skip_empty=True) if root else ():
        parent = node.parent if node.is_text_node else None
        if parent and parent.tag not in _UNREAD and (text := (node.text_content or "").strip()):
            yield node, parent, text


# The checks for obstacles, emptiness and totals all ask about the same page in turn.
@lru_cache(maxsize=1)
def visible_text(page: Page) -> str:
    """Return the page's text on one line, without what is hidden."""
    return " ".join(lines_of(page.tree.body)) if page.tree.body else ""
