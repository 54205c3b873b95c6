"""What was learned from one page template."""

from __future__ import annotations

from typing import Literal

from msgspec import Struct

RULE_FORMAT = 1

Row = list[str]
"""One record's cells, in the order of its rule's columns; "" where a cell is absent."""


class Column(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """Where one cell of each record is."""

    name: str
    selector: str
    """The cell is the first match in the record that has a value."""
    attribute: str = ""
    """The attribute to read instead of the text; of "data-src, src", the first that is set."""
    without: str = ""
    """A selector for elements whose text is left out."""
    following: bool = False
    """Read the loose text that comes right after the element, instead of its own."""
    split: str = ""
    """A separator, such as "|", that ends a line as a line break does."""
    line: int = 0
    """Keep only this line of the text: 1 is the first, -1 the last."""
    after: str = ""
    """Keep only what follows this label; a match that lacks the label has no value."""
    before: tuple[str, ...] = ()
    """Stop at the first of these."""
    prefix: str = ""
    """Words to drop from the start of the value, where it has them."""
    every: bool = False
    """Join all the matches in the record with ", "."""
    heading: str = ""
    """The column's heading in its table. A row that repeats the headings is no record."""
    drifts: bool = False
    """The value changes by itself (a row number, a view count, "3分钟前"), so it is no change."""


class Rule(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """Selectors for a list's records, their columns and the next page."""

    records: str
    columns: tuple[Column, ...]
    identity: tuple[str, ...] = ()
    """The columns that tell one record from another; none means all that do not drift."""
    next: str = ""
    kind: Literal["html", "json"] = "html"
    """In a JSON rule, selectors are paths into the page's data."""
    confidence: float = 1.0
    siblings: bool = False
    """A record also takes in the elements that follow it, up to the next record."""

    @property
    def names(self) -> list[str]:
        return [column.name for column in self.columns]
