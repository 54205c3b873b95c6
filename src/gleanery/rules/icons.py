"""What an icon says: the state that a page shows with a dot, a tick or a small image."""

from __future__ import annotations

import re

from selectolax.lexbor import LexborNode

from gleanery.pages.text import is_hidden
from gleanery.strings import collapse_spaces

_WORDED = ("aria-label", "alt", "title", "data-original-title")
# The names that icon fonts and image files give to a tick and a cross.
_MARKS = {
    "Yes": re.compile(r"(?<![a-z])(?:check(?:mark)?|tick|ok|yes|done)(?![a-z]|[-_]box)", re.I),
    "No": re.compile(r"(?:^|[-_ ])(?:times|xmark|cross|close|x)(?:$|[ .]|[-_](?:circle|lg))", re.I),
}
_ICON_TAGS = ("i", "span", "svg", "use", "img")
_CONTROLS = ("a", "button", "input", "select")


def icon_text(root: LexborNode) -> str:
    """Return the words of the first icon in an element that has no text, or else Yes or No.

    An icon in a link or a button names an action rather than a state, and is left out.
    """
    mark, waiting = "", [root]
    while waiting:
        node = waiting.pop()
        attributes = node.attributes
        # A box that cannot be ticked shows a state. One that can, selects its row.
        if attributes.get("type") == "checkbox" and "disabled" in attributes:
            return "Yes" if "checked" in attributes else "No"
        # A class that hides text marks an icon font, or words for screen readers: both are wanted.
        if node.tag in _CONTROLS or is_hidden({**attributes, "class": ""}):
            continue
        own = collapse_spaces(node.text(deep=False))
        worded = (collapse_spaces(attributes.get(name) or "") for name in _WORDED)
        if words := next(filter(None, worded), ""):
            return words
        if node.tag in _ICON_TAGS and (found := _mark(attributes, own)):
            mark = mark or found
        elif own.replace(" ", "").isalnum() and node.tag not in ("script", "style"):
            return own
        waiting += reversed([child for child in node.iter() if child.is_element_node])
    return mark


def _mark(attributes: dict[str, str | None], ligature: str) -> str:
    file = (attributes.get("src") or attributes.get("href") or "").rpartition("/")[2]
    names = f"{attributes.get('class') or ''} {file} {ligature}"
    return next((word for word, pattern in _MARKS.items() if pattern.search(names)), "")
