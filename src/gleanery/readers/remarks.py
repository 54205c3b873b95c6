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
    place: str = ""
    """Where in the file, if a line does not say it: a sheet, or a record's number."""

    def __str__(self) -> str:
        line = "" if self.line is None else f"line {self.line}"
        return f"{', '.join(filter(None, (self.file, self.place, line)))}: {self.message}"


Tell = Callable[[Remark], None]
