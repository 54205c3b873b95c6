"""Finding the fields that records show only by an icon, such as a tick or a coloured dot."""

from __future__ import annotations

import re
from collections.abc import Iterator

from msgspec.structs import replace

from gleanery.pages.text import text_of
from gleanery.rules.icons import icon_text
from gleanery.rules.learning.css import ClassKind, by_class, class_kind, escape
from gleanery.rules.learning.fields import CandidateField
from gleanery.rules.learning.labels import WHOLE
from gleanery.rules.learning.outline import Element
from gleanery.rules.learning.slots import Slot

_STARS = re.compile(r"\d ?(?:stars?\b|out of \d|星)", re.IGNORECASE)
_LONGEST_STATE = 30
_FEW_STATES = 3
"""With more different words than this, they must recur: a photo's `alt` does not."""


def with_states(
    fields: list[CandidateField], root: Slot, record_of: dict[Element, int], headings: list[str]
) -> list[CandidateField]:
    """Return the fields, and in place of each icon that differs between records, what it says."""
    count = len(root.elements)
    is_table = root.elements[0].tag == "tr"
    for at, slot in enumerate(_cells(root) if is_table else _textless(root)):
        states = [""] * count
        for element in slot.elements:
            if _shows_no_text(element):
                states[record_of[element]] = states[record_of[element]] or icon_text(element.node)
        # A heading that spans an icon and a text is the text's.
        heading = "".join(headings[at : at + 1])
        is_headed = is_table and bool(heading) and headings.count(heading) == 1
        if not _are_states(states, is_headed) or any(_repeats(states, f) for f in fields):
            continue
        held = set(slot.elements)
        inside = [f for f in fields if any(s.elements[0] in held for s in f.slots())]
        texts = [field for field in inside if field.is_text and field.filled]
        column = replace(WHOLE, icon=True)
        if not texts:
            fields = [field for field in fields if field not in inside or field.is_link]
            label = "" if is_headed else "rating" if _STARS.search(" ".join(states)) else "status"
            fields.append(CandidateField(slot, column, states, label=label))
        elif len(texts) == 1 and texts[0].column == WHOLE:
            # Some rows say in words what others show by an icon.
            values = [text or state for text, state in zip(texts[0].values, states, strict=True)]
            texts[0].slot, texts[0].column, texts[0].values = slot, column, values
    return fields


def _cells(root: Slot) -> Iterator[Slot]:
    for at in range(max(len(row.children) for row in root.elements)):
        column = [row.children[at] for row in root.elements if at < len(row.children)]
        yield Slot(f"{escape(column[0].tag)}:nth-child({at + 1})", column, root)


def _textless(root: Slot) -> Iterator[Slot]:
    """Yield the outermost elements that have a class of their own and never any text or link."""
    groups: dict[tuple[str, str], list[Element]] = {}
    for record in root.elements:
        elements = list(record.children)
        for element in elements:
            if element.classes and class_kind(element.classes[0]) <= ClassKind.STYLING:
                groups.setdefault((element.tag, element.classes[0]), []).append(element)
                if not element.size and not element.links:
                    continue
            elements += element.children if element.tag not in ("a", "button") else ()
    for (tag, name), group in groups.items():
        if len(group) <= len(root.elements) and not any(e.size or e.links for e in group):
            yield Slot(escape(tag) + by_class(name), group, root)


def _shows_no_text(element: Element) -> bool:
    if not element.size:
        return True
    is_brief = element.size <= _LONGEST_STATE and bool(element.children)
    return is_brief and not element.links and not text_of(element.node)


def _are_states(states: list[str], is_headed: bool) -> bool:
    filled = [state for state in states if state]
    kinds = set(filled)
    if not filled or max(map(len, kinds)) > _LONGEST_STATE:
        return False
    recur = len(kinds) * 2 <= len(filled)
    if is_headed:
        return recur or len(kinds) <= _FEW_STATES
    # With no heading to vouch for it, an icon that never differs is decoration.
    return recur and len(kinds) > 1


def _repeats(states: list[str], field: CandidateField) -> bool:
    """Tell whether the icons only say again what a text does, as an avatar does a name."""
    pairs = [(state, value) for state, value in zip(states, field.values, strict=True) if state]
    return field.is_text and all(
        value[1:] and (state in value or value in state) for state, value in pairs
    )
