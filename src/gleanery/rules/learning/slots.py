"""Aligning the elements of several records, so that each place in their template is one slot."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Hashable, Iterable
from itertools import pairwise

from msgspec import Struct

from gleanery.pages.text import UNSEEN_TAGS, is_unseen
from gleanery.rules.learning.css import (
    ClassKind,
    by_attribute,
    by_class,
    class_kind,
    escape,
    naming_attribute,
    shared_classes,
    step_for,
)
from gleanery.rules.learning.outline import Element, Outline
from gleanery.values.patterns import kind

_MOST_PLACES = 40
"""With more siblings of one tag than this, they are one repeating value."""
# How much each way of telling siblings apart is preferred. Position is the unit.
_KEY_WEIGHTS = {
    ClassKind.SEMANTIC: 1.4,
    ClassKind.STYLING: 1.1,
    ClassKind.HASHED: 1.05,
    ClassKind.TRANSIENT: 0.5,
}
_BY_ATTRIBUTE, _BY_LINK, _BY_POSITION, _BY_LAST, _BY_SECOND_LAST = 1.3, 0.98, 1.0, 0.95, 0.9
_BY_CHILD_CLASS = 0.7
_TAKEN_EXPONENT = 0.25
"""How mildly a selector is marked down for also matching elements of another slot."""
_AGREEING = 0.8
_LONGEST_TAG = 60
_TAG_CLASS = re.compile(r"(?:^|[-_])(?:tag|keyword|chip)$", re.IGNORECASE)
_LINK_SECTION = re.compile(r"(?:\w+:)?+(?://[^/]*)?+(/?[a-zA-Z_][a-zA-Z_.]*[/?])")


class Slot(Struct, eq=False):
    """One place in the records' template, and the elements that fill it."""

    step: str
    """The selector that tells these elements from their siblings."""
    elements: list[Element]
    parent: Slot | None = None
    repeats: bool = False
    """A record may have any number of these, as with tags or authors."""


def is_readable(element: Element) -> bool:
    """Tell whether an element has anything to read."""
    if element.hidden or (element.tag in UNSEEN_TAGS and is_unseen(element.node)):
        return False
    return not element.is_empty or "itemprop" in element.attributes


def divide(slot: Slot, outline: Outline, children: list[Element], others: set[str]) -> list[Slot]:
    """Sort children of a slot's elements into slots. `others` are the tags of those left out."""
    by_tag: dict[str, list[Element]] = {}
    for child in children:
        by_tag.setdefault("td" if child.tag == "th" else child.tag, []).append(child)
    slots = []
    for tag, elements in by_tag.items():
        if tag == "td":
            slots += _cells(elements)
        elif tag not in others and len({element.parent for element in elements}) == len(elements):
            slots += _singles(elements)
        else:
            slots += _several(elements, outline)
    for inner in slots:
        inner.parent = slot
        inner.repeats |= slot.repeats
    return slots


def _singles(elements: list[Element]) -> list[Slot]:
    """One to a parent, they are one field, unless their classes say they are different things."""
    by_step: dict[str, list[Element]] = {}
    if not shared_classes(elements) and all(element.classes for element in elements):
        for element in elements:
            by_step.setdefault(step_for([element]), []).append(element)
    shapes = [{element.shape for element in group} for group in by_step.values()]
    if len(shapes) == 2 and shapes[0].isdisjoint(shapes[1]) and all("." in s for s in by_step):
        return [Slot(step, group) for step, group in by_step.items()]
    return [Slot(step_for(elements), elements)]


def _cells(cells: list[Element]) -> list[Slot]:
    by_place: dict[int, list[Element]] = {}
    live = set(cells)
    for row in {cell.parent: None for cell in cells}:
        for at, cell in enumerate(row.children if row else (), 1):
            if cell in live:
                by_place.setdefault(at, []).append(cell)
    uses = Counter(name for cell in cells for name in cell.classes)
    slots = []
    for at, column in sorted(by_place.items()):
        tags = sorted({cell.tag for cell in column})
        own = [name for name in shared_classes(column) if uses[name] == len(column)]
        if own and len(tags) == 1 and class_kind(own[0]) is ClassKind.SEMANTIC:
            slots.append(Slot(tags[0] + by_class(own[0]), column))
        else:
            tag = tags[0] if len(tags) == 1 else ":is(td, th)"
            slots.append(Slot(f"{tag}:nth-child({at})", column))
    return slots


def _several(elements: list[Element], outline: Outline) -> list[Slot]:
    """Tell apart the siblings of one tag, by whatever keeps similar values together."""
    tag = escape(elements[0].tag)
    if max(Counter(element.parent for element in elements).values()) > _MOST_PLACES:
        return [Slot(tag, elements, repeats=True)]
    if _are_interchangeable(elements, outline):
        return [Slot(step_for(elements), elements, repeats=True)]
    keys = _keys(elements)
    if uniform := _uniform(elements, keys):
        return [Slot(tag + key, members) for key, members in uniform]
    kinds = {element: _kind(element, outline) for element in elements}
    slots = _repeating(elements, kinds)
    taken = {element: slot.step.removeprefix(tag) for slot in slots for element in slot.elements}
    while len(taken) < len(elements):
        free = {key: [e for e in members if e not in taken] for key, (_, members) in keys.items()}
        scores = {
            key: keys[key][0]
            * _slot_score(members, kinds)
            * (len(members) / len(keys[key][1])) ** _TAKEN_EXPONENT
            for key, members in free.items()
            if members
        }
        if not scores:
            break
        best = max(scores, key=scores.__getitem__)
        clashes = sorted({taken[element] for element in keys[best][1] if element in taken} - {""})
        slots.append(Slot(tag + best + "".join(f":not({key})" for key in clashes), free[best]))
        taken |= dict.fromkeys(free[best], best)
    return slots


def _are_interchangeable(elements: list[Element], outline: Outline) -> bool:
    """Tell whether siblings are one list, though every record has as many of them."""
    first = elements[0]
    if any(e.classes != first.classes or e.end - e.start != 1 for e in elements):
        return False
    if any(_TAG_CLASS.search(name) for name in first.classes):
        return len({kind(outline.text(element)) for element in elements}) == 1
    places: dict[str, set[int]] = {}
    counts: Counter[Element | None] = Counter()
    for element in elements:
        counts[element.parent] += 1
        places.setdefault(outline.text(element), set()).add(counts[element.parent])
    # Two links that trade values may be the ends of a route.
    is_row_of_links = min(counts.values()) > 2 and _are_tags(elements)
    are_traded = sum(len(some) > 1 for some in places.values()) > 1
    return is_row_of_links and are_traded and len(set(map(link_section, elements))) == 1


def _keys(elements: list[Element]) -> dict[str, tuple[float, list[Element]]]:
    """Return each selector that picks at most one of a parent's elements, with its weight."""
    keys: dict[str, tuple[float, list[Element]]] = {}
    live = set(elements)
    tag = elements[0].tag

    def offer(key: str, weight: float, element: Element) -> None:
        (keys.get(key) or keys.setdefault(key, (weight, [])))[1].append(element)

    marks: dict[str, tuple[float, str]] = {}
    for parent in {element.parent: None for element in elements}:
        siblings = [child for child in parent.children if child.tag == tag] if parent else []
        for at, element in enumerate(siblings, 1):
            if element not in live:
                continue
            for name in element.classes:
                if name not in marks:
                    marks[name] = _KEY_WEIGHTS[class_kind(name)], by_class(name)
                offer(marks[name][1], marks[name][0], element)
            if named := naming_attribute(element):
                offer(by_attribute(*named), _BY_ATTRIBUTE, element)
            if tag == "a" and (section := link_section(element)):
                offer(f'[href*="{section}"]', _BY_LINK, element)
            if element.children and (inner := element.children[0].classes):
                offer(
                    f":has({by_class(inner[-1])})",
                    _KEY_WEIGHTS[class_kind(inner[-1])] * _BY_CHILD_CLASS,
                    element,
                )
            offer(f":nth-of-type({at})", _BY_POSITION, element)
            if at == len(siblings):
                offer(":last-of-type", _BY_LAST, element)
            elif at == len(siblings) - 1:
                offer(":nth-last-of-type(2)", _BY_SECOND_LAST, element)
    return {
        key: (weight, members)
        for key, (weight, members) in keys.items()
        if len({member.parent for member in members}) == len(members)
    }


def _uniform(
    elements: list[Element], keys: dict[str, tuple[float, list[Element]]]
) -> list[tuple[str, list[Element]]]:
    """Where all parents have the same places filled and no class moves about, places are slots."""
    parents = len({element.parent for element in elements})
    places = [members for key, (_, members) in keys.items() if key.startswith(":nth-of")]
    if any(len(members) != parents for members in places):
        return []
    place_of = {element: at for at, members in enumerate(places) for element in members}
    best: dict[int, str] = {}
    for key, (weight, members) in sorted(keys.items(), key=lambda item: -item[1][0]):
        at = {place_of[member] for member in members}
        if len(at) > 1 and weight > _BY_POSITION and len(members) * 2 > parents:
            return []
        if len(at) == 1 and len(members) == parents and weight != _KEY_WEIGHTS[ClassKind.HASHED]:
            best.setdefault(at.pop(), key)
    return [(best[at], members) for at, members in enumerate(places)]


def _kind(element: Element, outline: Outline) -> Hashable:
    text = kind(outline.texts[element.start]) if element.size else ""
    return (text, link_section(element)) if element.tag == "a" else text


def link_section(link: Element) -> str:
    """Return the first folder or script that a link leads to, such as "/user/"."""
    match = _LINK_SECTION.match(link.attributes.get("href") or "")
    return match[1] if match else ""


def _agreement(values: Iterable[Hashable]) -> float:
    counts = Counter(values)
    return max(counts.values()) / counts.total()


def _slot_score(members: list[Element], kinds: dict[Element, Hashable]) -> float:
    """Score a slot by its size and by how similar its members are."""
    purity = (
        _agreement([member.classes[:1] for member in members])
        + _agreement([member.shape for member in members])
        + _agreement([kinds[member] for member in members])
    ) / 3
    return len(members) * purity**4


def _are_tags(group: list[Element]) -> bool:
    """Tell whether elements are short links in a row, with at most a comma between them."""
    return all(e.tag == "a" and 0 < e.size < _LONGEST_TAG for e in group) and all(
        one.parent is not other.parent or other.start - one.end < 2
        for one, other in pairwise(group)
    )


def _are_blocks(group: list[Element]) -> bool:
    """Tell whether elements are offers or replies: any number, each with a few values."""
    if len(set(Counter(element.parent for element in group).values())) < 3:
        return False
    lengths = [element.end - element.start for element in group]
    if group[0].classes:
        return min(lengths) > 2 and len({element.classes for element in group}) == 1
    return group[0].tag == "li" and min(lengths) > 1 and _agreement(lengths) >= _AGREEING


def _repeating(elements: list[Element], kinds: dict[Element, Hashable]) -> list[Slot]:
    """Find the values of which a record has any number."""
    by_class_: dict[tuple[str, ...], list[Element]] = {}
    # `first` and `last` do not make tags different things.
    are_bare = all(class_kind(n) is ClassKind.TRANSIENT for e in elements for n in e.classes)
    for element in elements:
        by_class_.setdefault(() if are_bare else element.classes[:1], []).append(element)
    slots = []
    for classes, group in by_class_.items():
        counts = Counter(element.parent for element in group).values()
        least = 2 if classes or group[0].tag in ("a", "li", "img") else 4
        if max(counts) < least or _agreement(counts) > _AGREEING:
            continue
        alike = min(_agreement(kinds[e] for e in group), _agreement(e.shape for e in group))
        if alike >= _AGREEING or (len(set(counts)) > 2 and _are_tags(group)) or _are_blocks(group):
            key = by_class(classes[0]) if classes else ":not([class])" * (len(by_class_) > 1)
            slots.append(Slot(escape(group[0].tag) + key, group, repeats=True))
        elif classes:
            # Their first class may be the layout's, which a row of headings has too.
            usual = Counter(element.classes for element in group).most_common(1)[0][0]
            blocks = [element for element in elements if usual[-1] in element.classes]
            if _are_blocks(blocks) and {*blocks} <= {*group}:
                step = escape(group[0].tag) + by_class(usual[-1])
                slots.append(Slot(step, blocks, repeats=True))
    return slots
