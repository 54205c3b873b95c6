"""Finding every value that a list's records hold, in the order the page shows them."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from msgspec import Struct
from msgspec.structs import replace

from gleanery.pages.page import Page
from gleanery.pages.scripts import script_link
from gleanery.pages.text import ELLIPSES, has_word, lines_of, text_of, words
from gleanery.rules.apply import reader
from gleanery.rules.cells import cut, is_cut
from gleanery.rules.learning.css import step_for
from gleanery.rules.learning.inline_markup import (
    after_loose_labels,
    has_own_text,
    inline_children,
    is_one_value,
    is_passage,
    labelled,
)
from gleanery.rules.learning.labels import WHOLE, cuts, shared_prefix, shared_suffix
from gleanery.rules.learning.landmarks import are_page_links
from gleanery.rules.learning.outline import Element, Outline
from gleanery.rules.learning.slots import Slot, divide, is_readable
from gleanery.rules.rule import Column

HEADING_TAGS = words("h1 h2 h3 h4 h5 h6")
# A lazily loaded image keeps its real URL in another attribute, and a placeholder in `src`.
_LAZY_SOURCES = ("data-src", "data-original", "data-lazy-src", "data-actualsrc", "lazy-src")
_DEEPEST_FIELD = 40
_RARE, _FEWEST_STRAYS, _SHORTEST_POST = 0.35, 3, 100


class CandidateField(Struct, eq=False):
    """A possible column: where it is, how it is read, and its value in each sample record."""

    slot: Slot
    column: Column
    values: list[str]
    without: list[Slot] = []
    other_slots: list[Slot] = []
    """Where it is in records of another shape."""
    label: str = ""
    """What the page calls it, in a heading or a label."""
    under: str = ""
    """The heading over its cell, which may mean another of the cell's fields."""

    @property
    def filled(self) -> list[str]:
        return [value for value in self.values if value]

    @property
    def is_text(self) -> bool:
        return not self.column.attribute

    @property
    def is_link(self) -> bool:
        return self.column.attribute in ("href", "data-href", "onclick")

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

    def fields(self, slot: Slot, with_text: bool = True, depth: int = 0) -> list[CandidateField]:
        """Return the fields in and under a slot; without text, only its links and images."""
        elements, outline = slot.elements, self._outline
        children = [
            child for element in elements for child in element.children if is_readable(child)
        ]
        with_text = with_text and any(element.size for element in elements)
        if not children or depth == _DEEPEST_FIELD:
            return (self._texts(slot, [], [], True) if with_text else []) + self._attributes(slot)
        inside: set[Element] = set()
        labels: list[str] = []
        loose_labels: list[str] = []
        pairs: dict[Slot, list[str]] = {}
        if with_text and depth and is_passage(elements):
            passages = self._by_cuts(slot, [WHOLE], [], [[text_of(e.node)] for e in elements])
            return passages + self._attributes(slot)
        if with_text and depth and is_one_value(elements, outline):
            inside = set(children)
        elif with_text:
            inside, labels, pairs = self._by_label(slot, children)
            values, loose_labels = after_loose_labels(elements, outline)
            inside |= values | inline_children(elements, children, outline)
            labels = list(dict.fromkeys([*labels, *loose_labels]))
        read = inside.union(*(pair.elements for pair in pairs))
        rest = [child for child in children if child not in read]
        apart = divide(slot, outline, rest, {child.tag for child in read})
        own = []
        if with_text:
            own = self._texts(slot, [*apart, *pairs], labels, bool(inside), bool(loose_labels))
        under = {inner: self.fields(inner, with_text, depth + 1) for inner in apart}
        under |= {pair: self._texts(pair, [], some, True) for pair, some in pairs.items()}
        marked = [child for child in children if child in read and (child.links or child.images)]
        for inner in divide(slot, outline, marked, set()) if marked else ():
            # A link in a passage is a field only if most records have one.
            if len(inner.elements) * 2 >= len(elements) or len(marked) == len(read):
                own += self.fields(inner, False, depth + 1)
        found = _in_page_order(map(outline.content, elements), own, under) + self._attributes(slot)
        if with_text and depth and _is_free_text(slot, found):
            whole = [[text_of(element.node)] for element in elements]
            return self._by_cuts(slot, [WHOLE], [], whole) + self._attributes(slot)
        if depth and are_page_links(elements, outline):
            # Of a thread's own pager, only the last number is data: the thread's length.
            return [field for field in found if field.is_text and len(set(field.filled)) > 1]
        return found

    def _by_label(
        self, slot: Slot, children: list[Element]
    ) -> tuple[set[Element], list[str], dict[Slot, list[str]]]:
        """Sort out the children that are read by their labels.

        A bare label and the value after it are read as part of the parent's text: returns those
        elements and their labels. Children that hold both label and value make a slot of their
        own: returns those slots, with the labels of each.
        """
        found, texts = labelled(children, self._outline), self._outline.texts
        inside: set[Element] = set()
        labels: dict[str, None] = {}
        pairs: dict[tuple[str, tuple[str, ...]], list[Element]] = {}
        for child, following in zip(children, [*children[1:], None], strict=True) if found else ():
            if child not in found:
                continue
            if child.end - child.start > 1 or has_word(texts[child.start][len(found[child]) :]):
                pairs.setdefault((child.tag, child.classes), []).append(child)
                continue
            labels[found[child]] = None
            inside.add(child)
            if following and following.parent is child.parent and following.start == child.end:
                inside.add(following)
        slots = {
            Slot(step_for(group), group, slot): list(dict.fromkeys(found[e] for e in group))
            for group in pairs.values()
        }
        return inside, list(labels), slots

    def _texts(
        self,
        slot: Slot,
        apart: list[Slot],
        labels: list[str],
        has_inline: bool,
        in_elements: bool = False,
    ) -> list[CandidateField]:
        elements = slot.elements
        owned = (
            item
            for element in filter(has_own_text, elements)
            for item in self._outline.content(element)
            if isinstance(item, str)
        )
        if not has_inline and not any(map(has_word, owned)):
            return []
        without = [inner for inner in apart if any(element.size for element in inner.elements)]
        skipped = {element.node.mem_id for inner in without for element in inner.elements}
        texts = [lines_of(e.node, skipped) if e.children else [text_of(e.node)] for e in elements]
        # A title such as "Review: Dune" has no label, and neither has a tag.
        is_title = elements[0].tag in HEADING_TAGS or (elements[0].tag == "a" and not labels)
        columns = [WHOLE]
        if not slot.repeats and (without or not is_title) and elements[0].tag != "address":
            columns = cuts(texts, labels, bool(without) and not has_inline, in_elements)
        if columns == [WHOLE] and not without:
            # Read whole, a title that the page cut short comes out in full.
            texts = [
                [text_of(e.node)] if t and t[-1].endswith(ELLIPSES) else t
                for e, t in zip(elements, texts, strict=True)
            ]
        return self._by_cuts(slot, columns, without, texts)

    def _by_cuts(
        self, slot: Slot, columns: list[Column], without: list[Slot], texts: list[list[str]]
    ) -> list[CandidateField]:
        found = []
        for column in columns:
            column = replace(column, without="*" * bool(without), every=slot.repeats)
            is_whole = not (without or is_cut(column))
            read = [" ".join(lines) if is_whole else cut(lines, column) for lines in texts]
            is_bare = not (column.after or column.prefix or slot.repeats)
            if is_bare and (prefix := shared_prefix(read)):
                column = replace(column, prefix=prefix)
                read = [cut(lines, column) for lines in texts]
            if suffix := shared_suffix(read):
                column = replace(column, before=(*column.before, f"{suffix}\n"))
                read = [cut(lines, column) for lines in texts]
            values = self._by_record(slot, read)
            is_after_by = column.split == " by " and column.line == 2
            is_byline = is_after_by or column.prefix.lower().endswith("by")
            label = "author" if is_byline else column.after.strip(":： \n")
            found.append(CandidateField(slot, column, values, without, label=label))
        return found

    def _attributes(self, slot: Slot) -> list[CandidateField]:
        elements = slot.elements
        script, href = (elements[0].attributes.get(name) or "" for name in ("onclick", "href"))
        is_link = href and not href.lower().startswith(("#", "javascript:"))
        if script and not is_link and elements[0].tag != "img" and script_link(self._page, script):
            attribute = "onclick"
        elif elements[0].tag == "a":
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
        return [self._read(slot, replace(WHOLE, attribute=attribute))]

    def loose_text(self, slot: Slot) -> list[CandidateField]:
        """Return the text after each of a slot's elements, as in `<a>Title</a> May 3<br>`."""
        holders = self._outline.holders
        followed = [e for e in slot.elements if e.end < len(holders) and holders[e.end] is e.parent]
        if len(followed) * 2 <= len(slot.elements):
            return []
        return [self._read(slot, replace(WHOLE, following=True))]

    def _read(self, slot: Slot, column: Column) -> CandidateField:
        read = reader(column, self._page, set())
        values = [""] * len(self._starts)
        for element in slot.elements:
            at = self.record_of[element]
            values[at] = values[at] or read(element.node)
        return CandidateField(slot, column, values)

    def _by_record(self, slot: Slot, texts: list[str]) -> list[str]:
        values = [""] * len(self._starts)
        for element, text in zip(slot.elements, texts, strict=True):
            if text:
                at = self.record_of[element]
                is_more = values[at] and slot.repeats
                values[at] = f"{values[at]}, {text}" if is_more else values[at] or text
        return values


def _is_free_text(slot: Slot, fields: list[CandidateField]) -> bool:
    """Tell whether the fields under a slot are only the markup that writers put in their posts."""
    texts = [field for field in fields if field.is_text and field.filled]
    rare = [f for f in texts if len(f.filled) < _RARE * len(slot.elements) and not f.label]
    rare = [field for field in rare if not field.slot.elements[0].classes]
    if len(rare) < _FEWEST_STRAYS or len(rare) * 3 < len(texts) * 2:
        return False
    usual = [f for f in texts if len(f.filled) * 2 > len(slot.elements) and f.slot is not slot]
    sizes = [element.size - element.linked for element in slot.elements]
    return sum(sizes) > _SHORTEST_POST * len(sizes) and not any(
        field.label or field.slot.elements[0].classes or field.slot.elements[0].is_in(*HEADING_TAGS)
        for field in usual
    )


def _in_page_order(
    contents: Iterable[list[Element | str]],
    own: list[CandidateField],
    under: dict[Slot, list[CandidateField]],
) -> list[CandidateField]:
    """Merge a slot's own fields with those under it, in the order that the records have them."""
    groups: dict[Slot | int, list[CandidateField]] = {
        inner: found for inner, found in under.items() if found
    }
    for field in own:
        line = 1 if field.column.skip else max(field.column.line, 1)
        groups.setdefault(line, []).append(field)
    if len(groups) < 2:
        return next(iter(groups.values()), [])
    slot_of = {element: inner for inner in under for element in inner.elements}
    order: list[Slot | int] = []
    for content in contents:
        at = 0
        for here in _sequence(content, slot_of):
            if here in order:
                at = max(at, order.index(here) + 1)
            elif here in groups:
                order.insert(at, here)
                at += 1
        if len(order) == len(groups):
            break
    return [field for here in dict.fromkeys([*order, *groups]) for field in groups[here]]


def _sequence(content: list[Element | str], slot_of: dict[Element, Slot]) -> Iterator[Slot | int]:
    """Yield the slots of an element's children and the numbers of its own lines, as they come."""
    line, is_new = 0, True
    for item in content:
        if isinstance(item, Element) and (item in slot_of or not item.size):
            is_new |= item.size > 0 or item.tag == "br"
            if item in slot_of:
                yield slot_of[item]
        elif is_new and (isinstance(item, Element) or has_word(item)):
            line, is_new = line + 1, False
            yield line
