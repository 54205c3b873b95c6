"""The words that a visitor to a page would see."""

from __future__ import annotations

from functools import lru_cache

from gleanery.pages.page import Page

_UNSEEN = ["script", "style", "noscript", "template", "head", "select", "svg"]


# The checks for obstacles, emptiness and totals all ask about the same page in turn.
@lru_cache(maxsize=1)
def visible_text(page: Page) -> str:
    """Return the page's text on one line, without scripts and styles."""
    tree = page.tree.clone()
    tree.strip_tags(_UNSEEN, recursive=True)
    return " ".join(tree.text(separator=" ").split())
