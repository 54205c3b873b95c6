"""Every group of similar elements that might be a page's list.

The search goes down the page level by level. The children of similar elements are pooled,
which is how a list that is spread over grid rows or under date headings comes out whole.
"""

from __future__ import annotations

import re
from collections import Counter
from functools import lru_cache
from itertools import chain, pairwise
from operator import attrgetter

from msgspec import Struct

from gleanery.pages.text import words
from gleanery.rules.learning.outline import EMPHASIS_TAGS, Element, shape_similarity
from gleanery.rules.learning.slots import link_section

_LEAST_SHARE = 0.004
"""A group with less of the page's text than this is not looked into."""
_MOST_CLUSTERS = 12
_LONGEST_RUN = 8
"""Siblings in one record, on average."""
_ALTERNATING = 0.85
"""Rows alternate if their width changes at this share of the steps."""
_RICH_ITEMS_PER_HEADING = 1.5
# The similarity of shapes that two elements need, by how their classes compare.
_SAME_CLASSES, _NO_CLASSES, _SHARED_CLASS, _OTHER_CLASSES = 0.25, 0.45, 0.4, 0.65
_NEVER_RECORDS = EMPHASIS_TAGS | words("th thead option label button")
_DIGITS = re.compile(r"\d+")


class Candidate(Struct, eq=False):
    """Elements that may be the records of a list."""

    records: list[Element]
    size: int
    outer: Candidate | None
    """The candidate whose records these are inside."""
    tails: list[list[Element]] | None = None
    """For records that are spread over siblings, the elements that follow each one's first."""
    whole: Candidate | None = None
    """The candidate of which this is the part under one parent."""

    def parts(self, at: int) -> list[Element]:
        """Return all the elements of one record."""
        return [self.records[at], *self.tails[at]] if self.tails else [self.records[at]]

    def elements(self) -> list[Element]:
        """Return the elements of all the records."""
        return [*self.records, *chain.from_iterable(self.tails or ())]

    def span(self) -> tuple[int, int]:
        """Return where the list starts and ends among the page's texts."""
        return self.records[0].start, self.parts(len(self.records) - 1)[-1].end

    def sizes(self) -> list[int]:
        """Return the size of each record's text."""
        if self.tails is None:
            return [record.size for record in self.records]
        return [sum(part.size for part in self.parts(at)) for at in range(len(self.records))]

    def is_field_of(self, other: Candidate) -> bool:
        """Tell whether these are only pieces of another candidate's records."""
        if other.tails and self.tails is None:
            middle = self.records[len(self.records) // 2]
            if other.records is self.records or any(middle in tail for tail in other.tails):
                return True
        return self.outer is not None and (self.outer is other or self.outer.is_field_of(other))


def candidates(body: Element) -> list[Candidate]:
    """Return the groups of two or more similar elements that hold some of the page's text."""
    least = max(body.size * _LEAST_SHARE, 1)
    found: list[Candidate] = []
    pending: list[tuple[list[Element], Candidate | None]] = [([body], None)]
    for parents, outer in pending:
        groups = _similar_children(parents)
        repeated = []
        for group in groups:
            size = sum([element.size for element in group])
            if size < least:
                continue
            inner = outer
            # With one to a parent, these are fields of the parents and no list of their own.
            if len(group) > 1 and len(group) > len(by_parent := _by_parent(group)):
                if _lead_apart(by_parent):
                    pending.append((group, inner))
                    continue
                if group[0].tag not in ("td", "th"):
                    repeated.append(group)
                if group[0].tag not in _NEVER_RECORDS and not _are_fields(group, by_parent):
                    inner = Candidate(group, size, outer)
                    found += [inner, *_largest_part(inner, by_parent)]
            elif len(group) == 1 and _is_lone_row(group[0]):
                found.append(Candidate(group, size, outer))
            pending.append((group, inner))
        if repeated and len(groups) > 1:
            found += _sibling_runs(repeated, groups, outer)
    return found


def _similar_children(parents: list[Element]) -> list[list[Element]]:
    by_tag: dict[str, list[Element]] = {}
    for parent in parents:
        for child in parent.children:
            if child.size:
                by_tag.setdefault(child.tag, []).append(child)
    return [group for same_tag in by_tag.values() for group in _cluster(same_tag)]


def _cluster(elements: list[Element]) -> list[list[Element]]:
    """Cluster the elements of one tag path by shape and class."""
    if len(elements) == 1:
        return [elements]
    if elements[0].tag == "tr" and any(map(_starts_rowspan, elements)):
        return _by_parent(elements)  # The rows under a tall cell lack a cell, but are no different.
    if elements[0].tag == "tr" and (turns := _alternating_rows(elements)):
        return turns
    if elements[0].tag == "tr" and len(tables := _by_table_width(elements)) > 1:
        return [group for rows in tables for group in _cluster(rows)]
    if len(elements) < 4 and 0 < sum(element.hidden for element in elements) < len(elements):
        # The list for small screens, or the tab that is not open.
        return [[e for e in elements if e.hidden is hidden] for hidden in (False, True)]
    looks: dict[tuple[int, frozenset[str]], list[Element]] = {}
    for element in elements:
        looks.setdefault((element.shape, _stems(element.classes)), []).append(element)
    if len(looks) == 1:
        return [elements]
    kinds: list[tuple[list[tuple[int, frozenset[str]]], list[Element]]] = []
    for look in sorted(looks, key=lambda look: -len(looks[look])):
        for examples, members in kinds[:_MOST_CLUSTERS]:
            if any(_are_similar(look, example) for example in examples[:4]):
                examples.append(look)
                members += looks[look]
                break
        else:
            kinds.append(([look], looks[look]))
    groups = [sorted(members, key=attrgetter("start")) for _, members in kinds]
    return _with_outliers(groups) if len(groups) > 1 and len(elements) > 3 else groups


def _with_outliers(groups: list[list[Element]]) -> list[list[Element]]:
    """Give the largest group the records of another shape that stand among its own."""
    main = max(groups, key=len)
    odd_count = sum(map(len, groups)) - len(main)
    usual = sorted(main, key=attrgetter("size"))[len(main) // 2]
    parents = {element.parent for element in main}
    if len(main) < 3 or odd_count * 3 > len(main) * 2 or len(parents) * 2 > len(main):
        return groups

    title = _title_markup(usual)

    def belongs(element: Element) -> bool:
        is_among = main[0].start < element.start < main[-1].start
        return (
            element.parent in parents
            and (is_among or not _stems(element.classes).isdisjoint(_stems(usual.classes)))
            and usual.size < 4 * element.size < 20 * usual.size
            and title is not None
            and _title_markup(element) == title
        )

    odd = {
        element for group in groups if group is not main for element in group if belongs(element)
    }
    rest = [[e for e in group if e not in odd] for group in groups if group is not main]
    return [sorted([*main, *odd], key=attrgetter("start")), *filter(None, rest)]


def _by_table_width(rows: list[Element]) -> list[list[Element]]:
    """Tables of different widths are different lists, however alike their markup."""
    tables = _by_parent(rows)
    if len(tables) == 1 or len(rows) < 3 * len(tables):
        return [rows]
    by_width: dict[int, list[Element]] = {}
    for table in tables:
        by_width.setdefault(max(len(row.children) for row in table), []).extend(table)
    return list(by_width.values())


def _alternating_rows(rows: list[Element]) -> list[list[Element]]:
    """Group rows by their number of cells, if that changes from each row to the next."""
    widths = [len(row.children) for row in rows]
    if len(rows) < 4 or sum(a != b for a, b in pairwise(widths)) < _ALTERNATING * (len(rows) - 1):
        return []
    by_width: dict[int, list[Element]] = {}
    for row, width in zip(rows, widths, strict=True):
        by_width.setdefault(width, []).append(row)
    return list(by_width.values())


def _title_markup(element: Element) -> tuple[object, ...] | None:
    """Describe the first link with text, whose markup results of all shapes share."""
    link: Element | None = element
    while link is not None and link.tag != "a":
        link = next((child for child in link.children if child.linked), None)
    if link is None or link is element or link.parent is None:
        return None
    holder = link.parent
    return link.classes, holder.tag, () if holder is element else holder.classes


def _starts_rowspan(row: Element) -> bool:
    # A tall cell with a picture in it, or a whole table, belongs to a layout rather than to data.
    return any(
        cell.attributes.get("rowspan", "1") != "1" and 0 < cell.size < 200 and not cell.images
        for cell in row.children
    )


@lru_cache(maxsize=2048)
def _stems(classes: tuple[str, ...]) -> frozenset[str]:
    return frozenset(_DIGITS.sub("", name) for name in classes)


def _are_similar(one: tuple[int, frozenset[str]], other: tuple[int, frozenset[str]]) -> bool:
    """The more two elements' classes agree, the more their insides may differ."""
    if one[1] == other[1]:
        needed = _SAME_CLASSES if one[1] else _NO_CLASSES
    elif one[1] & other[1]:
        needed = _SHARED_CLASS
    else:
        needed = _OTHER_CLASSES
    return shape_similarity(one[0], other[0]) >= needed


def _by_parent(group: list[Element]) -> list[list[Element]]:
    parts: dict[Element | None, list[Element]] = {}
    for element in group:
        parts.setdefault(element.parent, []).append(element)
    return list(parts.values())


def _lead_apart(by_parent: list[list[Element]]) -> bool:
    """Tell whether each parent has the same few kinds of link: to an item, then to its shop."""
    if len(by_parent) < 3 or by_parent[0][0].tag != "a":
        return False
    orders = {tuple(map(link_section, part)) for part in by_parent}
    return len(orders) == 1 and len(set(orders.pop())) > 1


def _are_fields(group: list[Element], by_parent: list[list[Element]]) -> bool:
    """Tell whether similar siblings are only the cells of their parents."""
    if group[0].tag == "td" and sum(e.end - e.start + e.images for e in group) < 2 * len(group):
        return True  # Cells are records only in a grid, where each holds several things.
    if len(by_parent) < 3 or any(len(part) < 2 for part in by_parent):
        return False
    # Each place has classes and a shape of its own, in every parent.
    firsts, seconds = ([part[at] for part in by_parent] for at in (0, 1))
    one, other = ({name for e in some for name in _stems(e.classes)} for some in (firsts, seconds))
    shapes = {element.shape for element in firsts}
    return bool(one and other) and not one & other and all(e.shape not in shapes for e in seconds)


def _is_lone_row(element: Element) -> bool:
    """Under headings, even one row is a list."""
    if element.tag != "tr" or element.parent is None or element.parent.parent is None:
        return False
    sections = element.parent.parent.children[:4]
    rows = [row for section in sections for row in section.children[:3] if row.tag == "tr"]
    if len(rows) != 2 or rows[1] is not element:
        return False
    tags = [cell.tag for cell in rows[0].children]
    return len(tags) == len(element.children) > 1 and set(tags) == {"th"}


def _largest_part(whole: Candidate, by_parent: list[list[Element]]) -> list[Candidate]:
    """Similar parents may hold different lists, so also offer the largest on its own."""
    if len(by_parent) == 1:
        return []
    sizes = [sum([element.size for element in part]) for part in by_parent]
    part = by_parent[sizes.index(max(sizes))]
    return [Candidate(part, max(sizes), whole.outer, whole=whole)] if len(part) > 2 else []


def _sibling_runs(
    repeated: list[list[Element]], groups: list[list[Element]], outer: Candidate | None
) -> list[Candidate]:
    """Find records made of alternating siblings: dt and dd, or h2, p and ul."""
    found = []
    kind_of = {element: at for at, group in enumerate(groups) for element in group}
    for heads in sorted(repeated, key=lambda group: group[0].start)[:4]:
        tails = _tails(heads)
        usual = Counter(kind for tail in tails for kind in {kind_of.get(e, -1) for e in tail})
        kinds = {kind for kind, count in usual.items() if count * 2 > len(heads) and kind >= 0}
        # A kind that also comes before the first head is what really starts each record.
        if not kinds or any(_precedes(groups[kind], heads) for kind in kinds):
            continue
        if any(_is_a_list(groups[kind], heads, alone=len(kinds) == 1) for kind in kinds):
            continue
        # After the last record comes the rest of the page.
        longest = max(map(len, tails[:-1]))
        tails[-1] = [e for e in tails[-1][:longest] if usual[kind_of.get(e, -1)] > 1]
        if sum(map(len, tails)) <= _LONGEST_RUN * len(heads):
            size = sum(e.size for e in heads) + sum(e.size for tail in tails for e in tail)
            found.append(Candidate(heads, size, outer, tails))
    return found


def _is_a_list(group: list[Element], heads: list[Element], alone: bool) -> bool:
    """Tell whether several records follow each head, which is then a heading such as a date."""
    if alone and group[0].tag in ("ul", "ol"):
        group = [item for element in group for item in element.children]
    rich = sum(element.links > 0 and element.end - element.start > 1 for element in group)
    return rich >= _RICH_ITEMS_PER_HEADING * len(heads)


def _precedes(group: list[Element], heads: list[Element]) -> bool:
    return group[0].start < heads[0].start and group[-1].start < heads[-1].start


def _tails(heads: list[Element]) -> list[list[Element]]:
    tails: dict[Element, list[Element]] = {head: [] for head in heads}
    for parent in {head.parent: None for head in heads}:
        tail: list[Element] = []
        for child in parent.children if parent else ():
            if child in tails:
                tail = tails[child]
            elif not child.is_empty:
                tail.append(child)
    return list(tails.values())
