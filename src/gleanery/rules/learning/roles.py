"""What a field is, judged by its values, its markup and its place in the record.

The model is a softmax over roles. `benchmarks/train_roles.py` fits its weights, `roles.json`, and
must be run again after a feature changes.
"""

from __future__ import annotations

import json
import re
from collections import Counter
from collections.abc import Iterator
from functools import cache
from importlib.resources import files
from math import exp, log1p

from msgspec import Struct

from gleanery.rules.learning.css import ClassKind, class_kind, naming_attribute, stem
from gleanery.rules.learning.fields import HEADING_TAGS, CandidateField
from gleanery.rules.learning.identity import is_row_number
from gleanery.rules.learning.outline import Element
from gleanery.rules.learning.slots import Slot
from gleanery.rules.learning.vocabulary import known_ending, role_of, vocabulary, words_in
from gleanery.text.places import place_at
from gleanery.values.patterns import DATE, NUMBER, PRICE

Features = dict[str, float]

_SAMPLED = 5
_LEVELS = 4
"""How many elements around a field bear on what it is."""
_LENGTHS = (4, 10, 22, 45, 90, 180)
_FIGURES = re.compile(r"[\W\d年月日]+")
_WORDY = 28
"""Bytes of letters, which is more than a date or a price has."""
_SHAPES = {
    "digit": re.compile(r"\d"),
    "year": re.compile(r"(?<!\d)(?:19|20)\d\d(?!\d)"),
    "decimal": re.compile(r"^\d\.\d\b"),
    "code": re.compile(r"^(?:\w+\.? ?#? ?)?(?=\S{4})[A-Z]*\d[\dA-Z]*[-/.:]?[\w/.-]*$", re.A),
    "counted": re.compile(r"^\(?[\d,.]+[kK万]?\)? ?[^\W\d]+\)?$|^[^\W\d]+ ?[(（]\d+[)）]$"),
    "domain": re.compile(r"^\(?(?:https?://)?[\w-]+(?:\.[\w-]+)*\.[a-z]{2,6}(?:[/)]|$)"),
    "cut": re.compile(r"\.\.\.|…"),
    "sentence": re.compile(r"[a-z][.!?](?: |$)|[，。！]"),
    "person": re.compile(r"^(?:[Bb]y )?[A-Z][a-z]+(?: [A-Z][\w.'-]*){1,2}$"),
    "surname": re.compile(
        "^[王李张張刘劉陈陳杨楊黄黃赵趙吴吳周徐孙孫马朱胡郭何林罗郑鄭梁谢謝宋唐许許韩冯邓曹彭曾肖田董袁潘蒋蔡]"
        r"[\u4e00-\u9fff]{1,2}(?:$|[ 、,，;；])"
    ),
    "byline": re.compile(r"\b[Bb]y |作者"),
    "handle": re.compile(r"^[a-z][\w.]*$|^[A-Za-z_]+\d+$"),
    "firm": re.compile(
        r"公司|集团|[院局厂社]$|\b(?:Inc|Ltd|LLC|GmbH|Corp\w*|Co|Group|University)\b"
    ),
    "place": re.compile(r", [A-Z]{2}\b|[省市区區县縣镇路街]|\b(?:St|Ave|Rd|Street|Road|Avenue)\b"),
    "bracketed": re.compile(r"^[\[【].*[\]】]$"),
    "versus": re.compile(r"(?i: vs?\.? )"),
    "spaced": re.compile(r"\S \S+ \S+ \S"),
}
_LEADS = re.compile(
    r"(?:(?P<by>\b(?:by|por|par|von|door)|文|@)|(?P<in>\b(?:in|under|en|dans)|#))\W*$", re.I
)
_LINK_KINDS = {
    "person": re.compile(r"(?i)author|user|member|profile|people|space|uid|/u/|/@|compan|seller"),
    "group": re.compile(r"(?i)categor|/tags?\b|topics?/|taxonomy|channel|genre|section|[?&]cat"),
}


class Model(Struct, frozen=True):
    roles: list[str]
    weights: dict[str, list[float]]
    """For each feature, its weight for each role."""
    words: frozenset[str]
    """Words of running text that few sites use for their layout."""


class Evidence(Struct):
    """What is known of one text field."""

    names: list[tuple[str, ...]]
    """The words of each class on it or around nothing but it, the nearest first."""
    link: CandidateField | None
    features: Features


@cache
def model() -> Model:
    data = json.loads(files("gleanery.rules.learning").joinpath("roles.json").read_bytes())
    return Model(data["roles"], data["weights"], frozenset(data["words"].split()))


def chances(features: Features) -> dict[str, float]:
    """Return the probability of each role."""
    fitted = model()
    scores = [0.0] * len(fitted.roles)
    for name, value in features.items():
        if value and (weights := fitted.weights.get(name)):
            scores = [score + value * each for score, each in zip(scores, weights, strict=True)]
    top = max(scores)
    odds = [exp(score - top) for score in scores]
    total = sum(odds)
    return {role: each / total for role, each in zip(fitted.roles, odds, strict=True)}


def evidence(fields: list[CandidateField]) -> dict[CandidateField, Evidence]:
    """Describe each text field of a list that has values."""
    texts = [field for field in fields if field.is_text and field.filled]
    texts_in = Counter(slot for field in texts for slot in field.slots())
    links = {field.slot: field for field in fields if field.is_link and field.filled}
    found = {}
    for field in texts:
        slots = [] if field.column.following else [*field.slots()]
        link = next((links[slot] for slot in slots if slot in links), None)
        # The record's own classes say what the record is, unless it is one of several siblings.
        inner = [s for s in slots if s.parent or "+" in s.step or "~" in s.step][:_LEVELS]
        own = [slot for slot in inner if slot is field.slot or texts_in[slot] == 1]
        names = [name for slot in (*own, *field.other_slots) for name in names_of(slot)]
        names += _stated_roles(own[:2])
        outer = [name for slot in inner[len(own) :][:1] for name in names_of(slot)]
        features = _of_values(field) | _of_markup(field, inner, link) | _of_names(names, outer)
        found[field] = Evidence(names, link, features)
    _add_places(found)
    return found


def names_of(slot: Slot) -> list[tuple[str, ...]]:
    """Return the words of the attribute and classes that may say what a slot's elements are."""
    first, last = slot.elements[0], slot.elements[-1]
    written = [
        n for n in first.classes if n in last.classes and class_kind(n) is ClassKind.SEMANTIC
    ]
    # The class that tells the element from its siblings says most about it.
    written.sort(key=lambda name: stem(name) not in slot.step)
    if (named := naming_attribute(first)) and named[1] != "url":
        written.insert(0, named[1])
    # In `card__price--large`, the element is the price.
    parts = (re.split(r"__(?=.)", stem(name))[-1].partition("--")[0] for name in written)
    # Drupal starts every class so, whatever the field.
    parts = (part.removeprefix("views-") for part in parts)
    return [found for part in parts if (found := words_in(part)) and "font" not in found]


def icons_of(element: Element) -> list[Element]:
    """Return the empty elements that open an element, or stand just before it."""
    siblings = element.parent.children if element.parent else [element]
    before = siblings[: siblings.index(element)][-1:]
    return [each for each in (*element.children[:2], *before) if not each.size]


def _stated_roles(slots: list[Slot]) -> Iterator[tuple[str]]:
    """Yield what a link's `rel` says of a field, or its icon: a pin stands before a place."""
    for slot in slots:
        element = slot.elements[0]
        relations = (element.attributes.get("rel") or "").split()
        yield from ((word,) for word in ("author", "category", "tag") if word in relations)
        for icon in icons_of(element):
            if icon.tag in ("i", "span", "svg") and icon.start == element.start:
                words = words_in(" ".join(icon.classes))
                yield from ((meant,) for word in words if (meant := vocabulary().icons.get(word)))


def is_place(text: str) -> bool:
    """Tell whether a text is mostly the name of a place, or a few names that end with one."""
    text = text.strip("[]【】")
    if text.isascii():
        return text.rpartition(",")[2].strip(" .()") in vocabulary().places
    text = text.replace(" ", "")
    found = place_at(text, 0)
    return found is not None and found[0] * 2 >= len(text.partition(",")[0]) + 1


def _of_values(field: CandidateField) -> Features:
    filled = field.filled
    sample = [value[:200] for value in filled[:: len(filled) // _SAMPLED + 1]]
    brief = [value for value in sample if len(value) < 50]
    size = sum([len(value.encode()) for value in sample]) / len(sample)
    features = {
        "bias": 1.0,
        "length": log1p(size) / 3,
        f"length {sum(size > limit for limit in _LENGTHS)}": 1.0,
        "filled": len(filled) / len(field.values),
        "distinct": len(set(filled)) / len(filled),
        "digits": sum(map(str.isdigit, sample[0])) / len(sample[0]),
        # A headline may well mention a date or a price.
        "wordy": sum([len(_FIGURES.sub("", x).encode()) > _WORDY for x in sample]) / len(sample),
        "is_row_number": is_row_number(filled),
        "date": len([*filter(DATE.search, brief)]) / len(sample),
        "price": len([*filter(PRICE.search, brief)]) / len(sample),
        "number": len([*filter(NUMBER.fullmatch, brief)]) / len(sample),
    }
    features["known_place"] = len([*filter(is_place, brief)]) / len(sample)
    for name, pattern in _SHAPES.items():
        features[name] = len([*filter(pattern.search, sample)]) / len(sample)
    return features


def _of_markup(field: CandidateField, slots: list[Slot], link: CandidateField | None) -> Features:
    tags = {slot.elements[0].tag for slot in slots}
    features: Features = {f"in {tag}": 1.0 for tag in tags - HEADING_TAGS}
    features["in heading"] = not tags.isdisjoint(HEADING_TAGS)
    features["is_list"] = field.column.every
    before = field.slot.elements[0].node.prev
    words = before.text().strip() if before is not None and before.is_text_node else ""
    if lead := _LEADS.search(words):
        features[f"after {lead.lastgroup}"] = 1.0
    if words in ("[", "【"):
        features["bracketed"] = 1.0
    features["is_remainder"] = bool(field.without)
    if link:
        targets = link.filled
        features["linked"] = 1.0
        features["own_link"] = (len(set(targets)) / len(link.values)) ** 2
        path = targets[0].partition("//")[2].partition("/")[2]
        for name, pattern in _LINK_KINDS.items():
            features[f"links {name}"] = pattern.search(f"/{path}") is not None
    return features


def _of_names(names: list[tuple[str, ...]], outer: list[tuple[str, ...]]) -> Features:
    features: Features = {}
    for where, some in (("class", names), ("outer", outer)):
        known = [ending for name in some for w in name[::-1] if (ending := known_ending(w))]
        for at, word in enumerate(known):
            features.setdefault(f"{where} {role_of(word) or 'count'}", 0.5 if at else 1.0)
    return features | {f"word {word}": 1.0 for name in names for word in name}


def _add_places(found: dict[CandidateField, Evidence]) -> None:
    """Compare each field with the record's others."""
    every = [each.features for each in found.values()]
    usual = [x for x in every if x["filled"] * x["distinct"] > 0.5]
    worded = [
        x
        for x in usual
        if x["wordy"] > 0.5 or max(x["date"], x["price"], x["number"], x["code"]) < 0.5
    ]
    firsts = {
        "first": worded[:1],
        "first_long": [x for x in worded if x["length"] > 0.9][:1],
        "first_heading": [x for x in worded if x["in heading"]][:1],
        "first_linked": [x for x in worded if x.get("own_link", 0) > 0.8][:1],
        "longest": sorted(worded, key=lambda x: -x["length"])[:1],
        "longest_linked": sorted((x for x in worded if "linked" in x), key=lambda x: -x["length"])[
            :1
        ],
    }
    for name, some in firsts.items():
        for features in some:
            features[name] = 1.0
    lead = firsts["first_heading"] or firsts["first_linked"] or firsts["first"]
    is_after = False
    for at, features in enumerate(every):
        features["place"] = at / len(every)
        features["after_lead"] = is_after
        features["beside_date"] = any(x["date"] > 0.5 for x in every[at - 1 : at + 2 : 2])
        if lead and features is lead[0]:
            features["lead"] = is_after = True
