"""What a reader has to say about a file, by line, so that nothing is dropped silently."""

from __future__ import annotations

from collections.abc import Callable

from msgspec import Struct


class Remark(Struct, frozen=True):
    """Something in a file that was left out, or read in a way that its owner should know."""

    message: str
    line: int | None = None
    failed: bool = False
    """Data was lost: a bad row, rather than a title above the header."""
    file: str = ""

    def __str__(self) -> str:
        place = self.file if self.line is None else f"{self.file}, line {self.line}"
        return f"{place}: {self.message}"


Tell = Callable[[Remark], None]
