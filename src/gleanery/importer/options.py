"""What the user asks of an import."""

from __future__ import annotations

from collections.abc import Sequence

from msgspec import Struct

from gleanery.errors import UsageError


class ImportOptions(Struct, frozen=True):
    """`Workspace.import_files` describes each."""

    name: str | None = None
    key: Sequence[str] = ()
    base_url: str = ""
    processes: int | None = None
    encoding: str = ""
    header_row: int | None = None
    no_header: bool = False
    sheets: Sequence[str] = ()
    dry_run: bool = False
    relative_to: str = ""

    def __post_init__(self) -> None:
        if self.header_row is not None and (self.header_row < 1 or self.no_header):
            raise UsageError("importer.bad_header_row")
        try:
            "".encode(self.encoding or "utf-8")
        except (LookupError, ValueError):
            raise UsageError("importer.unknown_encoding", encoding=self.encoding) from None
