"""What a reader has to say about a file, by line, so that nothing is dropped silently."""

from __future__ import annotations

from collections.abc import Callable

from msgspec import Struct

from gleanery.messages import Message, Text


class Remark(Struct, frozen=True):
    """Something in a file that was left out, or read in a way that its owner should know."""

    message: Text
    line: int | None = None
    failed: bool = False
    """Data was lost: a bad row, rather than a title above the header."""
    file: str = ""
    place: str = ""
    """Where in the file, if a line does not say it: a sheet, or a record's number."""

    def __str__(self) -> str:
        place = ", ".join(filter(None, (self.file, self.place)))
        if self.line is None:
            return Message("readers.in_file", place=place, message=self.message)
        return Message("readers.at_line", place=place, line=self.line, message=self.message)


Tell = Callable[[Remark], None]


def note(code: str, line: int | None = None, file: str = "", **facts: object) -> Remark:
    """Make a remark on something that cost no data."""
    return Remark(Message(code, **facts), line, False, file)


def loss(code: str, line: int | None = None, file: str = "", **facts: object) -> Remark:
    """Make a remark on data that was left out."""
    return Remark(Message(code, **facts), line, True, file)
