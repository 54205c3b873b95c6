"""Naming columns: by the page's heading or label, or else by the role that a field plays."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator

from gleanery.rules.learning.css import naming_attribute
from gleanery.rules.learning.fields import CandidateField
from gleanery.rules.learning.identity import is_action, is_own_link
from gleanery.rules.learning.roles import Evidence, chances, evidence, is_place, model, names_of
from gleanery.rules.learning.vocabulary import known_ending, role_of, vocabulary, words_in
from gleanery.strings import unique_name
from gleanery.values.amounts import find_amount
from gleanery.values.patterns import NUMBER, PRICE, has_digit, kind

UNNAMED, NOTE, OTHER_LINK = "text", "note", "other_link"

_PATTERNS = {
    "email": re.compile(r"[\w.+-]+@[\w-]+\.[\w.-]+"),
    "phone": re.compile(r"1[3-9]\d[\d*]{4}\d{4}|\+\d[\d ()-]{8,}|\(?\d{3,4}\)?[- ]\d{3,4}-?\d{4}"),
    "url": re.compile(r"(?:https?://|www\.)\S+"),
    "ip": re.compile(r"\(?\d{1,3}(?:\.[\d*]{1,3}){3}\)?"),
    "size": re.compile(r"(?:- )?[\d.,]+ ?(?:[kKMG]i?[bB]|bytes)\b.*"),
    "duration": re.compile(r"[\d.]+ (?:hours?|hrs?|mins?|minutes?)"),
}
_COUNT = re.compile(r"\(?[\d,.]+[kK万]?\)? ?([^\W\d_]{2,12})\)?|([^\W\d_]{2,12}) ?[(（]\d+[)）]")
_CLOCK = re.compile(r"\d\d?:\d\d(?::\d\d)?(?: ?[AaPp][Mm])?")
_FILE = re.compile(r"\.(?:pdf|docx?|xlsx?|pptx?|zip|rar|mp[34])(?:$|\?)", re.IGNORECASE)
_LATEST = re.compile(r"\b(?:last|latest|recent|repl)|最[后後新]", re.IGNORECASE)
_PICTURES = ("avatar", "logo", "thumbnail", "cover", "photo")
_NUMERIC = ("date", "price", "count", "rating", "rank", "code")
_PROSE = ("category", "description")
_MANY_SENSES = ("to", "from", "number", "color", "size", "width", "height", "position", "area")
"""Among other words of a class, these are more often about its looks."""
_POSSIBLE, _LIKELY, _SURE = 0.12, 0.4, 0.75
_LONGEST_NAME = 60


def names(fields: list[CandidateField]) -> dict[CandidateField, str]:
    """Return a different name for each field, in the order of the columns."""
    known = evidence(fields)
    roles = {field: chances(each.features) for field, each in known.items()}
    title = _title(roles, known)
    own = _own_link(fields, title or next(iter(known), None))
    given: dict[CandidateField, str] = {}
    taken: set[str] = set()

    def give(field: CandidateField, options: Iterator[str]) -> None:
        tried = []
        for option in options:
            if name := option.lstrip("_")[:_LONGEST_NAME].strip():
                tried.append(name)
                if name.casefold() not in taken:
                    break
        else:
            name = unique_name(tried[0] if tried else UNNAMED, lambda x: x.casefold() in taken)
        given[field] = name
        taken.add(name.casefold())

    def precedence(field: CandidateField) -> tuple[bool, ...]:
        filled = field.filled
        is_minor = len(set(filled)) == 1 or len(filled) * 2 <= len(field.values)
        return (
            not (field.is_text and field.label),
            field not in (title, own),
            not field.is_text,
            is_minor,
        )

    for field in sorted(fields, key=precedence):
        if field is own:
            give(field, iter(["link"]))
        elif not field.is_text:
            give(field, _attribute_names(field, given))
        elif label := field.label or _stated_label(field):
            give(field, iter([label]))
        elif field is title:
            give(field, _title_names(known[field]))
        else:
            give(
                field,
                _text_names(field, known[field], roles[field]) if field in known else iter(()),
            )
    # A table of headings, or of nothing but cells, keeps the order that its readers know.
    is_grid = own is None and [*fields[0].slots()][-1].elements[0].tag == "tr"
    is_kept = title is None or is_grid or any(field.column.heading for field in fields)
    first = [] if is_kept else [title, own]
    return {field: given[field] for field in (*filter(None, first), *fields)}


def _title(
    roles: dict[CandidateField, dict[str, float]], known: dict[CandidateField, Evidence]
) -> CandidateField | None:
    """Pick the text that stands for the record, if any does."""

    def score(field: CandidateField) -> float:
        features = known[field].features
        # However short or odd its words are, the record's heading or link is the likeliest.
        is_set_off = features["in heading"] or features.get("own_link", 0) > _SURE
        is_lead = "lead" in features and is_set_off and not features.get("links person")
        return (roles[field]["title"] + _POSSIBLE * is_lead) * features["filled"]

    best = max(roles, key=score, default=None)
    return best if best and score(best) >= _POSSIBLE else None


def _title_names(known: Evidence) -> Iterator[str]:
    """A class that is one word for a person or a thing says more than "title" does."""
    for word, *rest in known.names[:1]:
        is_thing = role_of(word) in ("author", "location", "other") and not known.link
        if not rest and (word in ("name", "subject") or is_thing):
            yield word
    yield "title"


def _stated_label(field: CandidateField) -> str:
    """Return the label that a cell carries for narrow screens."""
    for slot in field.slots():
        named = naming_attribute(slot.elements[0])
        if named and named[0] in ("data-label", "data-th"):
            return named[1].strip(":： ")
    return ""


def _text_names(field: CandidateField, known: Evidence, roles: dict[str, float]) -> Iterator[str]:
    """Yield names for a text that has no label, the best first."""
    filled, features = field.filled, known.features
    is_numeric = features["digit"] > 0.5 or features["date"] > 0.5
    roles = {r: p for r, p in roles.items() if r != "title" and (is_numeric or r not in _NUMERIC)}
    by_values = _by_values(field)
    if by_values == "date" and roles.get("code", 0) > _LIKELY:
        by_values = ""
    role = by_values if by_values in ("date", "price") else max(roles, key=roles.__getitem__)
    chance = 1.0 if role == by_values else roles[role] / (sum(roles.values()) or 1)
    context = " ".join([field.under, *(" ".join(name) for name in known.names)])
    last = "last_" if role in ("date", "author") and _LATEST.search(context) else ""
    if role != "rating" and max(features["number"], features["counted"]) > 0.5:
        yield from _counted(field, known)
    for name in known.names:
        for option in _class_names(name, role, chance, roles):
            yield option if option.startswith(last) else last + option
    if by_values:
        yield last + by_values
    yield from _shared_word(filled)
    is_constant = len(set(filled)) == 1
    # One value is little to go by, unless it is plainly a person, a place or a number.
    is_guess = role == "other" or (is_constant and (chance < _SURE or role in _PROSE))
    by_role = [] if is_guess or chance < _LIKELY else [last + _role_name(role, field)]
    plain = [name[0] for name in known.names if len(name) == 1]
    real = [word for word in plain if word in model().words or word in words_in(filled[0][:30])]
    yield from (*by_role, *real) if chance > _SURE else (*real, *by_role)
    if by_role:
        words = (word for name in known.names for word in name)
        yield from (f"{word}_{role}" for word in words if word in vocabulary().qualifiers)
        yield from ["time"] * (role == "date" and bool(_CLOCK.fullmatch(filled[0])))
        yield from {"description": [NOTE], "category": ["tag"]}.get(role, ())
    elif is_constant and len(filled) < len(field.values):
        yield "badge"
    elif not by_values:
        yield NOTE if features["spaced"] > 0.5 else "value" if features["number"] == 1 else UNNAMED


def _role_name(role: str, field: CandidateField) -> str:
    if role == "category" and field.column.every:
        return "tags"
    return "number" if role == "rank" else role


def _shared_word(values: list[str]) -> Iterator[str]:
    """Yield the field's word that short values carry, as "Beginner level" and "All levels" do."""
    brief = [words_in(value) for value in values[:8] if len(value) < 30]
    ends = Counter(w.removesuffix("s") for x in brief if len(x) > 1 for w in {x[0], x[-1]})
    for word, count in ends.most_common(1):
        if count > max(1, _SURE * len(values[:8])) and role_of(word) in ("category", "other"):
            yield word


def _class_names(
    name: tuple[str, ...], role: str, chance: float, roles: dict[str, float]
) -> Iterator[str]:
    """Yield what a class calls a field, if that is a word for a role which the field may have."""
    if name in (("name",), ("sub", "title")):
        yield "".join(name)
    for at in reversed(range(len(name))):
        word = name[at]
        meant = role_of(word)
        if not meant or meant == "title" or (word in _MANY_SENSES and len(name) > 1):
            continue
        # A word alone is trusted, as in `<span class=price>面议</span>`, but not against a passage.
        is_alone = len(name) == 1 and meant not in ("description", "site", "code")
        is_thing = meant == "other" and at == len(name) - 1
        is_against = chance > _SURE and role == "description" != meant
        fits = meant == role or roles.get(meant, 0) > _POSSIBLE or is_alone or is_thing
        if fits and not is_against:
            before = name[at - 1] if at else ""
            if before in vocabulary().qualifiers:
                yield f"{before}_{word}"
            yield word
            if role_of(before) or before in model().words:
                yield f"{before}_{word}"
            return


def _counted(field: CandidateField, known: Evidence) -> Iterator[str]:
    """Yield what a number counts, by its own words, its classes, its icon or its link."""
    first = field.slot.elements[0]
    if match := _COUNT.fullmatch(field.filled[0]):
        word = (match[1] or match[2]).lower()
        if match[2] or word in vocabulary().counted:
            yield vocabulary().counted.get(word, word)
    siblings = first.parent.children if first.parent else (first,)
    icons = [e for e in (*first.children, *siblings[: siblings.index(first)][-1:]) if not e.size]
    hints = [
        element.attributes.get(name) or ""
        for element in (first, *icons)
        for name in ("class", "title", "aria-label")
    ]
    hints += [re.split("[/?]", known.link.filled[0].rstrip("/"))[-1][-20:]] if known.link else []
    for name in (*known.names, *map(words_in, hints)):
        for word in map(known_ending, reversed(name)):
            if word in vocabulary().counted:
                yield vocabulary().counted[word]
                return


def _by_values(field: CandidateField) -> str:
    """Return what most of a field's values plainly are, or ""."""
    if field.column.prefix.endswith(("No.", "#")):
        return field.column.prefix
    tags = {slot.elements[0].tag for slot in field.slots()}
    if not tags.isdisjoint(("time", "address")):
        return "date" if "time" in tags else "address"
    values = field.filled[:5]
    name, count = Counter(map(_value_name, values)).most_common(1)[0]
    return name if count * 2 > len(values) else ""


def _value_name(value: str) -> str:
    if len(value) > 40:
        return "url" if _PATTERNS["url"].fullmatch(value) else ""
    for name, pattern in _PATTERNS.items():
        if pattern.fullmatch(value):
            return name
    if not has_digit(value):
        return "location" if is_place(value) else ""
    if NUMBER.fullmatch(value) and value.count(".") < 2:
        return ""
    counted = _COUNT.fullmatch(value)
    if sum(map(str.isdigit, value)) * 6 >= len(value) or "ago" in value.lower():
        if PRICE.search(value):
            return "price"
        if kind(value.lower() if "Ago" in value else value) == "date" or NUMBER.fullmatch(value):
            return "date"
        if (amount := find_amount(value)) and amount.unit and amount.unit.kind != "number":
            return "price" if amount.unit.kind == "money" else amount.unit.kind
    word = (counted[1] or counted[2]).lower() if counted else ""
    return vocabulary().counted.get(word, word)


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


def _attribute_names(field: CandidateField, given: dict[CandidateField, str]) -> Iterator[str]:
    """Yield names for a link, an image or a value in microdata."""
    element = field.slot.elements[0]
    around = [word for slot in field.slots() if slot.parent for n in names_of(slot) for word in n]
    if element.tag == "img":
        yield "image"
        yield from (word for word in around if word in _PICTURES)
        return
    if not field.is_link or element.tag == "link":
        yield element.attributes.get("itemprop") or "link"
        return
    for text, name in given.items():
        if text.is_text and text.slot.parent is not None and _goes_with(field, text):
            yield f"{name}_link"
            return
    if _FILE.search(field.filled[0]):
        yield "file_link"
    if field.label:
        yield f"{field.label.lower().replace(' ', '_')}_link"
    own = [word for name in names_of(field.slot) for word in reversed(name)]
    yield from (f"{word}_link" for word in own if role_of(word) or word in model().words)
    yield "image_link" if element.images else OTHER_LINK
