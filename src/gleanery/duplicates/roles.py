"""What a column is for, as far as its heading tells."""

from __future__ import annotations

from dataclasses import dataclass
from functools import lru_cache

from gleanery.text.fold import fold, has_han
from gleanery.values.headings import hints_at, meaning, split_heading
from gleanery.values.headings import role as role_of
from gleanery.values.units import Unit


@dataclass(frozen=True, eq=False, slots=True)
class ColumnRole:
    """A column as one source heads it."""

    slot: str
    """The same in every source that fills the column."""
    role: str
    """One of the roles that the lexicon gives to meanings, such as "origin" or "posted"."""
    meaning: str
    is_publication: bool
    """It holds the time when something was advertised, and not just when it was entered."""
    multiplier: float
    unit: Unit | None
    is_chinese: bool
    chosen: bool
    """The user said that it counts."""
    drifts: bool


# Facts are remembered by column, so sources with the same headings should get the same object.
@lru_cache(maxsize=4096)
def column_of(
    slot: str, heading: str, label: str = "", chosen: bool = False, drifts: bool = False
) -> ColumnRole:
    """Find a column's role from its source's heading and the collection's `label` for it."""
    name, multiplier, unit = split_heading(heading)
    role = role_of(fold(label)) or role_of(fold(name))
    if chosen and role in ("posting", "counter", "source", "site", "posted"):
        role = "date" if role == "posted" else ""
    return ColumnRole(
        slot=slot,
        role=role,
        meaning=meaning(fold(label)) or meaning(fold(name)),
        is_publication=role == "posted" and hints_at(f"{label} {name}", "publication"),
        multiplier=multiplier,
        unit=unit,
        is_chinese=bool(has_han(name + label)),
        chosen=chosen,
        drifts=drifts and not chosen,
    )
