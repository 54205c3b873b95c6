"""TOML as people write it, with every fault as one kind of error."""

from __future__ import annotations

import re
import tomllib
from typing import Any

from gleanery.errors import UsageError

# The parser's time and memory grow with the square of the parts in a dotted key.
_MOST_PARTS = 64
_PART = r"""'[^'\n]*+'|"(?:\\.|[^"\\\n])*+"|[\w-]++"""
_LONG_KEY = re.compile(rf"(?:\.[ \t]*+(?:{_PART})[ \t]*+){{{_MOST_PARTS}}}")


def read_toml(text: str) -> dict[str, Any]:
    """Parse TOML, or raise ValueError."""
    if found := _LONG_KEY.search(text):
        line = text.count("\n", 0, found.start()) + 1
        raise UsageError("errors.toml_long_key", most=_MOST_PARTS, line=line)
    try:
        return tomllib.loads(text.removeprefix("\ufeff"))
    except RecursionError:
        raise UsageError("errors.toml_too_deep") from None
