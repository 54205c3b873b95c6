"""Page numbers and offsets in addresses."""

from __future__ import annotations

import re
from urllib.parse import quote, unquote

PAGE_NAME = re.compile(
    r"(?:\w*?(?:cur|curr|current|to|go|goto|now|jump|start)_?)?(?:page|pg|pagina|seite)"
    r"_?(?:no|num|number|index|idx|id|nr|now)?|p|pn|pno|paged|current",
    re.IGNORECASE,
)
OFFSET_NAME = re.compile(
    r"(?:page)?offset|start(?:_?(?:index|row|at|record))?|skip|from|first|begin|limitstart",
    re.IGNORECASE,
)


def with_parameter(url: str, name: str, value: str) -> str:
    """Set one query parameter, and leave the others spelled as they are."""
    address, _, query = url.partition("#")[0].partition("?")
    parts = query.split("&") if query else []
    names = [unquote(part.partition("=")[0]) for part in parts]
    at = names.index(name) if name in names else len(parts)
    parts[at : at + 1] = [f"{quote(name, safe='[]$')}={quote(value, safe='')}"]
    return f"{address}?{'&'.join(parts)}"
