"""HTML entities in text that is not HTML."""

from __future__ import annotations

import html
import re
from html.entities import html5

_ENTITY = re.compile(r"&(#\d{1,7};|#[xX][0-9a-fA-F]{1,6};|[A-Za-z][A-Za-z0-9]{1,30};)")


def unescape(text: str) -> str:
    """Decode whole entities only: in "R&notes" the ampersand is just an ampersand."""
    return _ENTITY.sub(_character, text) if "&" in text else text


def _character(entity: re.Match[str]) -> str:
    return html.unescape(entity[0]) if entity[1][0] == "#" else html5.get(entity[1], entity[0])
