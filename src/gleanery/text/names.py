"""Making a name unique."""

from __future__ import annotations

from collections.abc import Callable, Container


def unique_name(name: str, taken: Container[str], key: Callable[[str], str] = str) -> str:
    """Return `name`, or else `name_2`, `name_3`…: the first whose `key` is not taken."""
    free, number = name, 1
    while key(free) in taken:
        number += 1
        free = f"{name}_{number}"
    return free
