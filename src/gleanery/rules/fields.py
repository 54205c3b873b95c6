"""Finding every value that a list's records hold, in the order the page shows them."""

from __future__ import annotations

from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from gleanery.pages.page import Page
from gleanery.rules.apply import reader
from gleanery.rules.cells import cut, has_word, lines_of, text_of, words
from gleanery.rules.flow import flowing, is_one_value, labelled
from gleanery.rules.labels import WHOLE, cuts
from gleanery.rules.outline import Element, Outline
from gleanery.rules.rule import Column
from gleanery.rules.slots import Slot, divide, is_live

HEADING_TAGS = words("h1 h2 h3 h4 h5 h6")
# A lazily loaded image keeps its real address aside, and a placeholder in `src`.
_LAZY_SOURCES = ("data-src", "data-original", "data-lazy-src", "data-actualsrc", "lazy-src")
_DEEPEST_FIELD = 40


class Field(Struct, eq=False):
    """A would-be column: where it is, how it is read, and its value in each sample record."""

    slot: Slot
    column: Column
    values: list[str]
    without: list[Slot] = []
    label: str = ""
    """What the page calls it, in a heading or a label."""

    @property
    def filled(self) -> list[str]:
        return [value for value in self.values if value]

    @property
    def is_text(self) -> bool:
        return not self.column.attribute

    @property
    def is_link(self) -> bool:
        return self.column.attribute == "href"

    def slots(self) -> Iterator[Slot]:
        """Yield the field's slot, then those around it up to the record."""
        slot: Slot | None = self.slot
        while slot is not None:
            yield slot
            slot = slot.parent


class FieldFinder:
    """Reads the fields of sample records."""

    def __init__(self, page: Page, outline: Outline, records: list[list[Element]]) -> None:
        self._page = page
        self._outline = outline
        self._starts = [parts[0].start for parts in records]
        self.record_of = {
            element: at
            for at, parts in enumerate(records)
            for part in parts
            for element in part.tree()
        }

    def fields(self, slot: Slot, with_text: bool = True, depth: int = 0) -> list[Field]:
        """Return the fields in and under a slot."""
        elements, outline = slot.elements, self._outline
        children = [child for element in elements for child in element.children if is_live(child)]
        with_text = with_text and any(element.size for element in elements)
        inside: set[Element] = set()
        labels: list[str] = []
        if not with_text or not children:
            pass
        elif depth == _DEEPEST_FIELD or (depth and is_one_value(elements, outline)):
            inside = set(children)
        else:
            inside, labels = labelled(children, outline)
            inside |= flowing(elements, children, outline)
        apart = divide(slot, outline, [child for child in children if child not in inside])
        own = self._texts(slot, apart, labels, bool(inside)) if with_text else []
        if depth == _DEEPEST_FIELD:
            return own
        under = {inner: self.fields(inner, with_text, depth + 1) for inner in apart}
        marked = [child for child in children if child in inside and (child.links or child.images)]
        for inner in divide(slot, outline, marked):
            # A link in a passage is a field only if most records have one.
            if len(inner.elements) * 2 >= len(elements) or len(marked) == len(inside):
                own += self.fields(inner, False, depth + 1)
        return _in_page_order(slot, own, under) + self._attributes(slot)

    def _texts(
        self, slot: Slot, apart: list[Slot], labels: list[str], has_flow: bool
    ) -> list[Field]:
        elements = slot.elements
        owned = [item for e in elements for item in e.content if isinstance(item, str)]
        if not has_flow and not any(map(has_word, owned)):
            return []
        without = [inner for inner in apart if any(element.size for element in inner.elements)]
        skipped = {element.node.mem_id for inner in without for element in inner.elements}
        texts = [lines_of(e.node, skipped) if e.children else [text_of(e.node)] for e in elements]
        # A title such as "Review: Dune" has no label, and neither has a tag.
        is_title = elements[0].tag in HEADING_TAGS or (elements[0].tag == "a" and not labels)
        columns = [WHOLE]
        if not slot.repeats and (without or not is_title):
            columns = cuts(texts, labels, is_broken_up=bool(without) and not has_flow)
        found = []
        for column in columns:
            column = replace(column, without="*" * bool(without), every=slot.repeats)
            values = self._by_record(slot, [cut(lines, column) for lines in texts])
            label = column.after.rstrip(":： ")
            found.append(Field(slot, column, values, without, label))
        return found

    def _attributes(self, slot: Slot) -> list[Field]:
        elements = slot.elements
        if elements[0].tag == "a":
            attribute = "href"
        elif elements[0].tag == "img":
            lazy = [name for name in _LAZY_SOURCES if any(name in e.attributes for e in elements)]
            attribute = ", ".join([*(lazy or _LAZY_SOURCES[:1]), "src"])
        elif "itemprop" in elements[0].attributes and not any(e.size for e in elements):
            attribute = "href" if elements[0].tag == "link" else "content"
        elif slot.parent is None and "data-href" in elements[0].attributes:
            attribute = "data-href"
        else:
            return []
        column = replace(WHOLE, attribute=attribute)
        read = reader(column, self._page, set())
        values = [""] * len(self._starts)
        for element in elements:
            at = self.record_of[element]
            values[at] = values[at] or read(element.node)
        return [Field(slot, column, values)]

    def _by_record(self, slot: Slot, texts: list[str]) -> list[str]:
        values = [""] * len(self._starts)
        for element, text in zip(slot.elements, texts, strict=True):
            if text:
                at = self.record_of[element]
                values[at] = f"{values[at]}, {text}" if values[at] else text
        return values


def _in_page_order(slot: Slot, own: list[Field], under: dict[Slot, list[Field]]) -> list[Field]:
    """Merge a slot's own fields with those under it, in the order that the records have them."""
    if len(under) + bool(own) < 2:
        return own or next(iter(under.values()), [])
    slot_of = {element: inner for inner in under for element in inner.elements}
    order: list[Slot] = []
    for element in slot.elements:
        at = 0
        for item in element.content:
            if isinstance(item, str):
                here = slot if has_word(item) else None
            else:
                here = slot_of.get(item, slot if item.size else None)
            if here in order:
                at = max(at, order.index(here) + 1)
            elif here is not None:
                order.insert(at, here)
                at += 1
        if len(order) >= len(under) + bool(own) and (slot in order or not own):
            break
    ordered = [field for here in order for field in (own if here is slot else under[here])]
    return ordered if slot in order else ordered + own
