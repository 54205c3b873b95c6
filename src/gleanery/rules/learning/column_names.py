"""Naming columns: by heading, label, microdata or class, or else by what their values are."""

from __future__ import annotations

import re
from collections import Counter
from math import sqrt
from statistics import fmean

from gleanery.pages.text import words
from gleanery.rules.learning.css import (
    ClassKind,
    class_kind,
    naming_attribute,
    shared_classes,
    stem,
)
from gleanery.rules.learning.fields import HEADING_TAGS, CandidateField
from gleanery.rules.learning.identity import is_action, is_own_link, is_row_number
from gleanery.rules.learning.slots import Slot
from gleanery.strings import unique_name
from gleanery.values.amounts import find_amount
from gleanery.values.patterns import DATE, NUMBER, PRICE

_WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])|[^\W\d_a-zA-Z]+")
# Words of a class that name the record or the markup, not the value.
_GENERIC_WORDS = words(
    "item items card product post entry result results list listing search row cell col column td "
    "tr li field views view box wrap wrapper container inner outer block js txt text value val "
    "link lnk info data main body left right top bottom media news article job the btn button "
    "label span div primary secondary default normal grid table style styles module section con "
    "cont inline small large font line first last header footer head meta detail details content "
    "offscreen"
)
_NOUNS = words("content product job details")
"""Generic words that do name the value when it is the whole class."""
_ABBREVIATIONS = {"tit": "title", "desc": "description", "des": "description", "img": "image"}
_ABBREVIATIONS |= {"pic": "image", "addr": "address", "tel": "phone", "cat": "category"}
_PATTERNS = {
    "email": re.compile(r"[\w.+-]+@[\w-]+\.[\w.-]+"),
    "phone": re.compile(r"1[3-9]\d[\d*]{4}\d{4}|\+\d[\d ()-]{8,}|\(?\d{3,4}\)?[- ]\d{3,4}-?\d{4}"),
    "url": re.compile(r"(?:https?://|www\.)\S+"),
}
_COUNT = re.compile(r"\(?[\d,.]+[kK万]? ?([^\W\d_]{2,12})\)?")
_LONGEST_NAME = 60


def names(fields: list[CandidateField]) -> list[str]:
    """Return a different name for each field."""
    texts_in = Counter(slot for field in fields if field.is_text for slot in field.slots())
    given = {field: field.label or _by_markup(field, texts_in) for field in fields if field.is_text}
    first, title = next(iter(given), None), _title(fields, given)
    for field, name in given.items():
        if not name and field is first and is_row_number(field.values):
            name = "number"
        given[field] = name or ("title" if field is title else _by_values(field))
    own = _own_link(fields, title)
    for field in fields:
        if field is own:
            given[field] = "link"
        elif field.is_link:
            given[field] = _link_name(field, fields, given)
        elif not field.is_text:
            is_image = field.slot.elements[0].tag == "img"
            given[field] = "image" if is_image else _by_markup(field, texts_in) or "link"
    taken: set[str] = set()
    for field in sorted(fields, key=_name_priority):
        wanted = given[field].lstrip("_")[:_LONGEST_NAME].strip() or "text"
        name = unique_name(wanted, lambda one: one.casefold() in taken)
        taken.add(name.casefold())
        given[field] = name
    return [given[field] for field in fields]


def _name_priority(field: CandidateField) -> int:
    """When names clash, a heading or a label keeps its own, and a constant text yields first."""
    if field.label and field.is_text:
        return 0
    return 2 if len(field.filled) > len(set(field.filled)) == 1 else 1


def _by_markup(field: CandidateField, texts_in: Counter[Slot]) -> str:
    """Take the name from the element, or from one around it that holds nothing else."""
    for slot in () if field.column.following else field.slots():
        if slot is not field.slot and texts_in[slot] > field.is_text:
            break
        if slot.parent is None and "+" not in slot.step and "~" not in slot.step:
            break
        if (name := _slot_name(slot)) and not (field.is_text and name == "image"):
            return name
    return ""


def _slot_name(slot: Slot) -> str:
    named = naming_attribute(slot.elements[0])
    if named and named[0] in ("itemprop", "data-label", "data-th") and named[1] != "url":
        return named[1].strip(":： ")
    written = [
        name for name in shared_classes(slot.elements) if class_kind(name) is ClassKind.SEMANTIC
    ]
    # The class that tells the element from its siblings says most about it.
    written.sort(key=lambda name: stem(name) not in slot.step)
    for name in [*written, *(named[1:] if named and named[1] != "url" else ())]:
        last = re.split(r"__(?=.)", stem(name))[-1].partition("--")[0]
        found = [_ABBREVIATIONS.get(word, word) for word in map(str.lower, _WORD.findall(last))]
        kept = [w for w in found if w not in _GENERIC_WORDS and _is_word(w)]
        if kept or (len(found) == 1 and found[0] in _NOUNS):
            return "_".join((kept or found)[-2:])
    return ""


def _is_word(letters: str) -> bool:
    """Leave out initials such as `fbsj` and `xl`, which tell a reader nothing."""
    if letters in ("id", "to", "qty") or not letters.isascii():
        return True
    return len(letters) > 2 and not set(letters).isdisjoint("aeiouy")


def _title(fields: list[CandidateField], given: dict[CandidateField, str]) -> CandidateField | None:
    """Pick the text that stands for the record: a heading, or else the longest link."""

    def score(field: CandidateField) -> float:
        tags = {slot.elements[0].tag for slot in field.slots() if not field.column.following}
        filled = field.filled
        length = fmean(min(len(value.encode()), 80) for value in filled)
        weight = 1 + 8 * bool(tags & HEADING_TAGS) + 4 * ("a" in tags) + bool(tags & {"b", "dt"})
        weight *= 3 if given[field] in ("title", "name") else 1
        is_plain = _by_values(field) == "text" or (weight > 2 and length > 20)
        return weight * sqrt(length) * (len(set(filled)) / len(field.values)) ** 2 * is_plain

    scores = {field: score(field) for field in given if field.filled}
    best = max(scores, key=scores.__getitem__, default=None)
    if best is None or not scores[best]:
        return None
    is_set_off = any(s.elements[0].tag in {*HEADING_TAGS, "a", "b", "dt"} for s in best.slots())
    if not is_set_off:
        best = next(field for field, score in scores.items() if score)
    return best if given[best] or "title" not in given.values() else None


def _by_values(field: CandidateField) -> str:
    values = field.filled[:8]
    if field.column.prefix.endswith(("No.", "#")):
        return field.column.prefix
    if not values:
        return "text"
    if field.slot.elements[0].tag == "time":
        return "date"
    name, count = Counter(map(_value_name, values)).most_common(1)[0]
    if count * 2 > len(values) and name != "text":
        return name
    if fmean(len(value.encode()) for value in values) > 70:
        return "description"
    return "tags" if field.column.every else "text"


def _value_name(value: str) -> str:
    if len(value) > 40:
        return "url" if _PATTERNS["url"].fullmatch(value) else "text"
    for name, pattern in _PATTERNS.items():
        if pattern.fullmatch(value):
            return name
    if NUMBER.fullmatch(value) and value.count(".") < 2:
        return "value"
    if sum(map(str.isdigit, value)) * 6 < len(value) and "ago" not in value:
        return match[1].lower() if (match := _COUNT.fullmatch(value)) else "text"
    if PRICE.search(value):
        return "price"
    if DATE.search(value):
        return "date"
    if (amount := find_amount(value)) and amount.unit and amount.unit.kind != "number":
        return "price" if amount.unit.kind == "money" else amount.unit.kind
    return match[1].lower() if (match := _COUNT.fullmatch(value)) else "text"


def _own_link(fields: list[CandidateField], title: CandidateField | None) -> CandidateField | None:
    """Pick the link to the record's own page."""
    of_title = {f.filled[0] for f in fields if f.is_link and title and _goes_with(f, title)}
    scores = {
        field: (is_own_link(field.values), field.filled[0] in of_title, len(set(field.filled)))
        for field in fields
        if field.is_link
        and (field.filled[0] in of_title or not is_action(field.filled[0], field.label))
    }
    best = max(scores, key=scores.__getitem__, default=None)
    return best if best and (scores[best][1] or scores[best][2] * 2 > len(best.values)) else None


def _goes_with(link: CandidateField, text: CandidateField) -> bool:
    """Tell whether a link is around a text or directly in it."""
    return link.slot in text.slots() or (text.slot is link.slot.parent and not text.without)


def _link_name(
    link: CandidateField, fields: list[CandidateField], given: dict[CandidateField, str]
) -> str:
    for text in fields:
        if text.is_text and text.slot.parent is not None and _goes_with(link, text):
            return f"{given[text]}_link"
    name = link.label.lower().replace(" ", "_") or _slot_name(link.slot)
    return f"{name or ('image' if link.slot.elements[0].images else 'other')}_link"
