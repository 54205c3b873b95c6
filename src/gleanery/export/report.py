"""What an export did."""

from __future__ import annotations

from typing import Literal

from msgspec import Struct, field

Format = Literal["jsonl", "csv", "xlsx", "parquet", "tagged"]


class ExportReport(Struct):
    collection: str
    format: Format
    lines: int
    folded: int = 0
    """Records that have no line, as another of their group stands for them."""
    off_topic: int = 0
    """Pages that a topic crawl judged irrelevant, which were left out."""
    notes: list[str] = field(default_factory=list)
