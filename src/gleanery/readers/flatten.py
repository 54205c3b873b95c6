"""Nested JSON objects as flat rows of text, for imported files and for pages alike."""

from __future__ import annotations

import json
from collections.abc import Mapping
from datetime import datetime
from typing import Any

from gleanery.strings import unique_name

FLATTENED_LEVELS = 4
"""An object that is nested deeper stays one cell of JSON."""

_ONLY_TEXT = frozenset({str})


class Flattener:
    """Names a nested key `outer.inner`. Use one for all the objects of a file or a list.

    Two paths may spell one name, as in {"a": {"b": 1}, "a.b": 2}. The later one is numbered.
    """

    def __init__(self) -> None:
        self.paths: dict[str, tuple[Any, ...]] = {}
        """The keys that lead to each name met so far."""
        self._names: dict[tuple[Any, ...], dict[Any, str]] = {}
        self._unchanged: set[str] = set()

    def cells(self, item: Mapping[Any, Any], path: tuple[Any, ...] = ()) -> dict[str, str]:
        """Return an object's cells by name."""
        is_flat = not path and _ONLY_TEXT.issuperset(map(type, item.values()))
        if is_flat and self._unchanged.issuperset(item):
            return dict(item)  # A copy, as a generator may fill one dict again and again.
        names = self._names.setdefault(path, {})
        cells = {}
        for key, value in item.items():
            if isinstance(value, dict) and len(path) + 1 < FLATTENED_LEVELS:
                cells.update(self.cells(value, (*path, key)))
                continue
            if key not in names:
                names[key] = unique_name(".".join(map(str, (*path, key))), self.paths.__contains__)
                self.paths[names[key]] = (*path, key)
                if names[key] == key:
                    self._unchanged.add(key)
            cells[names[key]] = value if type(value) is str else cell_text(value)
        return cells


def cell_text(value: object) -> str:
    """Return a value as text: a list of plain values joined with "; ", other nesting as JSON."""
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, list | tuple) and not any(isinstance(v, dict | list) for v in value):
        return "; ".join(map(cell_text, value))
    if isinstance(value, dict | list | tuple):
        return json.dumps(value, ensure_ascii=False, default=str)
    text = str(value)
    if isinstance(value, datetime):
        text = text.removesuffix(" 00:00:00")
    return "" if not isinstance(value, str) and text in ("None", "nan", "NaT", "<NA>") else text
