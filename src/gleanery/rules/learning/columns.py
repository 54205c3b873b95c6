"""Writing a selector for each field that gets a column."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice

from msgspec.structs import replace

from gleanery.pages.text import UNSEEN_TAGS, is_hidden
from gleanery.rules.learning.css import escape, visible_only
from gleanery.rules.learning.fields import HEADING_TAGS, CandidateField
from gleanery.rules.learning.outline import Element
from gleanery.rules.learning.slots import Slot, is_readable
from gleanery.rules.region import Region
from gleanery.rules.rule import Column


class ColumnWriter:
    """Finds short selectors, and tries each on the sample records."""

    def __init__(self, region: Region, elements: list[Element]) -> None:
        self._region = region
        self._readable = {
            element.node.mem_id
            for element in elements
            if is_readable(element) or element.size or element.tag in UNSEEN_TAGS
        }
        self._has_hidden = any(element.hidden for element in elements)
        self._selectors: dict[Slot, str] = {}

    def columns(self, names: dict[CandidateField, str]) -> tuple[Column, ...]:
        """Return a column for each field."""
        return tuple(
            replace(
                field.column,
                name=name,
                selector=self._visible(self._either([field.slot, *field.other_slots]), field),
                without=self._either(field.without),
            )
            for field, name in names.items()
        )

    def _visible(self, selector: str, field: CandidateField) -> str:
        """Leave out hidden matches, such as a badge that every record has and few show."""
        hits = self._region.select(selector) if field.is_text and self._has_hidden else []
        return visible_only(selector) if any(is_hidden(n.attributes) for n in hits) else selector

    def _either(self, slots: list[Slot]) -> str:
        """Return a selector for the elements of all the slots."""
        if len(slots) > 1:
            parent, tags = slots[0].parent, sorted({slot.elements[0].tag for slot in slots})
            shorter = [*islice(_selectors_for(slots[0]), 2)]
            if parent and len(tags) < len(slots):
                shorter.append(
                    ", ".join(f"{self._selector(parent)} > {escape(tag)}" for tag in tags)
                )
            for selector in shorter:
                if not self._misses(selector, slots):
                    return selector
        return ", ".join(dict.fromkeys(map(self._selector, slots)))

    def _selector(self, slot: Slot) -> str:
        if slot not in self._selectors:
            misses: dict[str, int] = {}
            for selector in _selectors_for(slot):
                if selector not in misses:
                    misses[selector] = self._misses(selector, [slot])
                if not misses[selector]:
                    break
            self._selectors[slot] = min(misses, key=misses.__getitem__)
        return self._selectors[slot]

    def _misses(self, selector: str, slots: list[Slot]) -> int:
        wanted = {element.node.mem_id for slot in slots for element in slot.elements}
        hits = {node.mem_id for node in self._region.select(selector)}
        return len((hits & self._readable) ^ wanted)


def _selectors_for(slot: Slot) -> Iterator[str]:
    """Yield selectors for a slot, from the shortest that is likely to hold on other pages."""
    chain = [slot]
    while chain[-1].parent is not None:
        chain.append(chain[-1].parent)
    steps = [link.step for link in chain]
    if _is_distinctive(slot) or len(chain) <= 2:
        yield slot.step
    for outer in chain[1:-1]:
        if _is_distinctive(outer):
            yield f"{outer.step} {slot.step}"
    for length in range(2, len(steps) + 1):
        yield " > ".join(reversed(steps[:length]))
    # Among nested layout tables, every path to a cell also leads to a cell around it.
    yield f"{slot.step}:not(:has({escape(slot.elements[0].tag)}))"


def _is_distinctive(slot: Slot) -> bool:
    tag = slot.elements[0].tag
    if tag in HEADING_TAGS or tag in ("time", "td", "th"):
        return True
    return slot.step[len(tag) : len(tag) + 1] in (".", "[")
