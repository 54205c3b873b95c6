"""What the two sorts of posting share, when they are compared by their standard facts."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple

from gleanery.duplicates.facts import Fact
from gleanery.duplicates.plans import Plan
from gleanery.duplicates.roles import ColumnRole
from gleanery.facts.reader import Facts
from gleanery.text.fold import fold

Verdict = Literal["same", "unknown", "different"]
"""Two postings are "unknown" if nothing speaks against them, and too little for them."""


class ReadRecord(NamedTuple):
    """A record's cells, with all that has been read from them. The lists run side by side."""

    cells: Sequence[str]
    columns: Sequence[ColumnRole]
    cell_facts: list[Fact]
    plan: Plan
    facts: Facts
    """Its standard facts. One from a child table or an attachment is in no cell of these."""
    source: str | None
    read_at: float


def letters(text: str) -> str:
    """Return a name or a code without what sites spell differently."""
    return re.sub(r"[\W_]+", "", fold(text))


def disagree(one: Mapping[str, object], other: Mapping[str, object]) -> bool:
    """Whether two records differ in anything that both state."""
    return any(other.get(name, value) != value for name, value in one.items())
