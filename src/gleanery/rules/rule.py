"""What was learned from one page template."""

from __future__ import annotations

from enum import StrEnum
from typing import Literal

from msgspec import Struct

from gleanery.rules.request_template import RequestTemplate

RULE_FORMAT = 2
MAIN_TEXT = "text"
"""The column that holds a detail page's main text."""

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
    """Join all the matches with ", "; in JSON, a list's members, an object by its name."""
    heading: str = ""
    """The column's heading in its table. A row that repeats the headings is no record."""
    drifts: bool = False
    """The value changes by itself (a row number, a view count, "3分钟前"), so it is no change.

    In a learned rule this is a guess, which each refresh tests.
    """
    template: str = ""
    """Writes the cell from raw values: `{.}` is the selected one, `{/id}` a JSON record's field."""
    labels: tuple[tuple[str, str], ...] = ()
    """Pairs of a raw value and what to store for it, such as ("1", "Open")."""
    hidden: bool = False
    """The column is read and not shown: one that was dropped, or that the site only sends."""
    skip: tuple[str, ...] = ()
    """Lines that start with one of these labels are left out, before `line` counts the rest."""
    icon: bool = False
    """Where the element has no text, read what its icon says."""
    through: int = 0
    """With `line`, keep the lines from that one to this one."""
    parts: tuple[Column, ...] = ()
    """The minor fields that this column gathers, as in "badge: New; Minimum order: 10"."""
    like: str = ""
    """Keep only the first part that is written like this value, with any other digits."""


class DetailRule(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """What to read on the detail pages of one template."""

    text: str = ""
    """The selector of the main text."""
    labels: tuple[str, ...] = ()
    """Each is a column, which holds the value beside that label."""
    ignored: tuple[str, ...] = ()
    """Labels that never become columns, such as those of a footer or a list of comments."""
    columns: tuple[Column, ...] = ()
    """The title and other values that have no label."""
    marks: tuple[str, ...] = ()
    """Selectors that tell the template. A page fits if over two thirds of them match."""
    declared: tuple[str, ...] = ()
    """Each is a column, which holds that property of the JSON-LD, microdata or Open Graph."""
    skip: tuple[str, ...] = ()
    """Lines that are left out of the main text."""

    @property
    def names(self) -> list[str]:
        own = [column.name for column in self.columns]
        return [*own, *self.declared, *self.labels, *[MAIN_TEXT] * bool(self.text)]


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
    details: tuple[DetailRule, ...] = ()
    """One for each template that the records link to. A page is read by the first that fits."""
    request: RequestTemplate | None = None
    """The request that gives the list's pages, where links do not lead to them."""
    browser: bool = False
    """Each page is read in a browser: as it is drawn, or by a JSON rule from its response."""
    watch: tuple[str, ...] = ()
    """Columns whose every change is news, even if they are seen to change by themselves."""
    learns: bool = False
    """Given to a crawl, it gains the columns that later pages add, as a learned rule does."""

    @property
    def names(self) -> list[str]:
        return [column.name for column in self.columns]

    @property
    def detail_names(self) -> set[str]:
        return {name for template in self.details for name in template.names}

    @property
    def key_names(self) -> tuple[str, ...]:
        """The identity columns by name, so that a column added later leaves every key as it is."""
        return self.identity or tuple(column.name for column in self.columns if not column.drifts)


class Origin(StrEnum):
    """Who made a rule. A version that gleanery derives from another keeps its origin."""

    LEARNED = "learned"
    GIVEN = "given"
    EDITED = "edited"


class RuleVersion(Struct, frozen=True):
    """One of the rules that a source has had."""

    version: int
    sources: list[str]
    toml: str
    note: str
    made_at: float
    origin: Origin
    corrected: int = 0
    """How many stored records it has corrected, if the user made it."""
    is_waiting: bool = False
    """Whether a source is yet to be read again by it."""
