"""Naming columns: by the page's heading or label, or else by the role that a field plays."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from gleanery.pages.text import text_of
from gleanery.rules.learning.css import naming_attribute
from gleanery.rules.learning.fields import CandidateField
from gleanery.rules.learning.identity import FILE, is_action, is_own_link
from gleanery.rules.learning.related_names import related_names
from gleanery.rules.learning.roles import Evidence, Features, chances, evidence, model, names_of
from gleanery.rules.learning.value_names import counted_thing, lead_in, name_by_values, shared_word
from gleanery.rules.learning.vocabulary import known_ending, role_of, vocabulary, words_in
from gleanery.strings import unique_name
from gleanery.values.patterns import has_digit

UNNAMED, NOTE, OTHER_LINK = "text", "note", "other_link"

_LATEST = re.compile(r"\b(?:last|latest|recent|repl)|最[后後新]", re.IGNORECASE)
_PICTURES = ("avatar", "logo", "thumbnail", "cover", "photo")
_NUMERIC = ("date", "price", "count", "rating", "rank", "code")
_PUT_AWAY = frozenset(("hidden", "hide"))
_PROSE = ("category", "description")
_MANY_SENSES = ("to", "from", "number", "color", "size", "width", "height", "position", "area")
"""Among other words of a class, these are more often about its looks."""
_POSSIBLE, _LIKELY, _FAIR, _SURE = 0.12, 0.4, 0.6, 0.75
_NAME_LENGTH = 1.1
"""Past this `length` feature, about 26 bytes, a text is more a title than a name."""
_LONGEST_NAME, _LONGEST_VALUE, _STAND_INS = 60, 30, 3


def names(fields: list[CandidateField]) -> dict[CandidateField, str]:
    """Return a different name for each field, in the order of the columns."""
    known = evidence(fields)
    roles = {field: chances(each.features) for field, each in known.items()}
    title = _title(roles, known)
    own = _own_link(fields, title or next(iter(known), None))
    guesses = {f: _guess(f, known[f].features, roles[f]) for f in known if f is not title}
    related = related_names(
        {f: "location" if x.by_values == "location" else x.role for f, x in guesses.items()}
    )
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
        elif field in known:
            give(field, _text_names(field, known[field], guesses[field], related.get(field, "")))
        else:
            give(field, iter(()))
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
        is_called = features.get("own_link", 0) > _SURE and any(
            "title" in name for name in known[field].names[:1]
        )
        if not _PUT_AWAY.isdisjoint(field.slot.elements[0].classes[-1:]):
            return 0
        title = roles[field]["title"] + _POSSIBLE * is_lead + _LIKELY * is_called
        return title * features["filled"]

    best = max(roles, key=score, default=None)
    if best is None or score(best) < _POSSIBLE:
        return None
    # A load has a route and a carrier, and no title.
    features = known[best].features
    is_plain = not (features["in heading"] or "linked" in features or "class title" in features)
    by_values = name_by_values(best)
    is_place = by_values == "location" and not features["in heading"] and features["distinct"] < 1
    return None if (is_plain and by_values) or is_place else best


def _title_names(known: Evidence) -> Iterator[str]:
    """A class that is one word for a person or a thing says more than "title" does."""
    for word, *rest in known.names[:1]:
        is_thing = role_of(word) in ("author", "location", "other") and not known.link
        is_name = word == "name" and known.features["length"] < _NAME_LENGTH
        if not rest and (word == "subject" or is_name or is_thing):
            yield word
    yield "title"


def _stated_label(field: CandidateField) -> str:
    """Return the label that a cell carries for narrow screens."""
    for slot in field.slots():
        named = naming_attribute(slot.elements[0])
        if named and named[0] in ("data-label", "data-th"):
            return named[1].strip(":： ")
    return ""


class _Guess(NamedTuple):
    """The likeliest role of a field."""

    role: str
    chance: float
    by_values: str
    """What its values plainly are, or ""."""
    roles: dict[str, float]
    """The chance of each role that its values allow."""


def _guess(field: CandidateField, features: Features, roles: dict[str, float]) -> _Guess:
    is_numeric = features["digit"] > 0.5 or features["date"] > 0.5
    roles = {r: p for r, p in roles.items() if r != "title" and (is_numeric or r not in _NUMERIC)}
    if not any(features.get(sign) for sign in ("date", "year", "class date", "number")):
        roles.pop("date", None)
    by_values = name_by_values(field)
    if by_values == "date" and roles.get("code", 0) > _LIKELY and len(field.filled[0]) > 5:
        by_values = ""
    role = by_values if by_values in ("date", "price") else max(roles, key=roles.__getitem__)
    chance = 1.0 if role == by_values else roles[role] / (sum(roles.values()) or 1)
    is_aside = features["bracketed"] > 0.5 or field.filled[0][0] == "#"
    if (features.get("links group") or is_aside) and role == "author":
        role = "category"
    return _Guess(role, chance, by_values, roles)


def _text_names(
    field: CandidateField, known: Evidence, guess: _Guess, related: str
) -> Iterator[str]:
    """Yield names for a text that has no label, the best first."""
    filled, features = field.filled, known.features
    context = " ".join([field.under, *(" ".join(name) for name in known.names)])
    last = "last_" if guess.role in ("date", "author") and _LATEST.search(context) else ""
    is_count = max(features["number"], features["counted"]) > 0.5 > features["decimal"]
    if guess.role != "rating" and is_count:
        yield from counted_thing(field, known)
    # A few words may stand in for a date or a price, but not another in every record.
    is_words = len(set(filled)) > _STAND_INS and not any(map(has_digit, filled))
    for name in known.names:
        for option in _class_names(name, guess):
            if not is_words or features["date"] or role_of(option) not in ("date", "price"):
                yield option if option.startswith(last) else last + option
    yield related
    if guess.by_values:
        yield last + guess.by_values
    yield from shared_word(filled)
    yield from _role_names(field, known, guess, last)


def _role_names(field: CandidateField, known: Evidence, guess: _Guess, last: str) -> Iterator[str]:
    """Yield names for a text of which neither its classes nor its values say what it is."""
    filled, features, (role, chance, by_values, _) = field.filled, known.features, guess
    is_constant = len(set(filled)) == 1
    # One value is little to go by, unless it is plainly a person, a place or a number.
    is_guess = (
        role == "other"
        or (by_values == "location" != role)
        or (is_constant and (chance < _SURE or role in _PROSE))
    )
    by_role = [] if is_guess or chance < _LIKELY else [last + _role_name(role, field)]
    plain = [name[-1] for name in known.names if not role_of(name[-1]) or len(name) == 1]
    real = [word for word in plain if word in model().words]
    # The values bear a class out, as "Hall 5" does `hall`.
    brief = [words_in(text) if len(text) <= _LONGEST_VALUE else () for text in filled[:4]]
    echoed = [word for word in plain if all(word in words for words in brief)]
    is_whole = bool(real) and (real[0],) in known.names and chance < _FAIR
    if by_values in ("date", "price"):
        real, echoed = [f"{word}_{role}" for word in real], []
    yield from (*echoed, *real, *by_role) if is_whole else (*echoed, *by_role, *real)
    if by_role:
        words = (word for name in known.names for word in name)
        yield from (f"{word}_{role}" for word in words if word in vocabulary().qualifiers)
        yield from lead_in(field) if role in _NUMERIC else ()
        yield from {"description": ["summary", NOTE], "category": ["tag"]}.get(role, ())
    elif is_constant and len(filled) < len(field.values):
        yield "badge"
    elif by_values:
        return
    elif features["distinct"] <= 0.5 >= features["digit"] and not is_constant:
        yield from ("category", "tag")
    else:
        yield NOTE if features["spaced"] > 0.5 else "value" if features["number"] == 1 else UNNAMED


def _role_name(role: str, field: CandidateField) -> str:
    if role == "category" and field.column.every:
        return "tags"
    return "number" if role == "rank" else role


def _class_names(name: tuple[str, ...], guess: _Guess) -> Iterator[str]:
    """Yield what a class calls a field, if that is a word for a role which the field may have."""
    role, chance, _, roles = guess
    if name in (("name",), ("sub", "title")):
        yield "".join(name)
    for at in reversed(range(len(name))):
        # In `areacity`, a known word ends another.
        word = name[at] if role_of(name[at]) else known_ending(name[at])
        meant = role_of(word)
        if not meant or meant == "title" or (word in _MANY_SENSES and len(name) > 1):
            continue
        # A word alone is trusted, as in `<span class=price>面议</span>`, but not against a passage.
        is_alone = name == (word,) and meant not in ("description", "site", "code")
        is_thing = meant in ("other", "price") and meant in roles and name[at:] == (word,)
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
    for text, name in given.items():
        if text.is_text and text.label and text_of(element.node) in text.filled:
            yield f"{name}_link"
    if FILE.search(field.filled[0]):
        yield "file_link"
    if field.label:
        yield f"{field.label.lower().replace(' ', '_')}_link"
    own = [word for name in names_of(field.slot) for word in reversed(name)]
    yield from (f"{word}_link" for word in own if role_of(word) or word in model().words)
    yield "image_link" if element.images else OTHER_LINK
