"""Learning and applying rules for records that a page carries as JSON."""

from __future__ import annotations

import math
import re
from collections import Counter
from collections.abc import Iterator
from typing import Any

from selectolax.lexbor import LexborHTMLParser

from gleanery.pages.embedded_json import child_pointer, follow, is_json, page_data, steps
from gleanery.pages.page import Page
from gleanery.rules.rule import Column, Row, Rule

_SAMPLE = 200
_DEEPEST = 12
_FURNITURE = re.compile(
    r"breadcrumb|menu|nav(?:igation|bar|s)?\b|footer|header|facet|filter|locale|language|i18n|config"
    r"|translation|routes?\b|categor|banner|setting|related|recommend|options|/tags\b|/links\b"
    r"|errors?\b|experiment|tracking|countries|currencies",
    re.IGNORECASE,
)
_LINK_KEY = re.compile(r"(?:url|href|link|image|img|src|thumbnail)$", re.IGNORECASE)
_ID_KEY = re.compile(r"(?i:_?id|uu?id|guid|sku|slug|key)|.*(?:_id|Id|ID)")
_DRIFTING_KEY = re.compile(
    r"position|rank|index|rn|row_?(?:num(?:ber)?|no|id)|_?score"
    r"|(?:view|hit|click|read|visit|like)s?_?(?:count|num)?",
    re.IGNORECASE,
)
_MARKUP = re.compile(r"</(?:em|b|span|font|p|a|div|strong|mark)>|<br\s*/?>")
# Steps that only wrap a record, in JSON-LD, GraphQL, JSON:API and Elasticsearch.
_WRAPPERS = {"item", "node", "attributes", "_source", "fields"}
_PLUMBING = {"@type", "@context", "__typename", "cursor"}


def learn_json(page: Page) -> list[Rule]:
    """Return a rule for each list of records in the page's JSON, the likeliest first."""
    whole = is_json(page)
    scored = []
    for pointer, items in _arrays(page_data(page)):
        sample = [dict(_leaves(item)) for item in items[:_SAMPLE]]
        score = _score(pointer, sample, len(items), whole)
        if score:
            scored.append((score, pointer, sample))
    scored.sort(key=lambda entry: -entry[0])
    return [_rule(pointer, sample, whole) for _, pointer, sample in scored[:5]]


def apply_json(rule: Rule, page: Page) -> list[Row]:
    """Return the rows that a JSON rule finds in the page."""
    paths = [(steps(column.selector), column.attribute == "href") for column in rule.columns]
    rows = []
    for item in _items(follow(page_data(page), steps(rule.records))):
        row = []
        for path, is_link in paths:
            text = _text(follow(item, path))
            row.append(page.resolve(text) or text if is_link and text else text)
        if any(row):
            rows.append(row)
    return rows


def _items(data: Any) -> list[Any]:
    values = data.values() if isinstance(data, dict) else data if isinstance(data, list) else ()
    return [value for value in values if isinstance(value, dict | list)]


def _arrays(data: Any, pointer: str = "", depth: int = 0) -> Iterator[tuple[str, list[Any]]]:
    """Yield every array of objects, and every object that holds like objects by their ids."""
    if depth > _DEEPEST or not (items := _items(data)):
        return
    if isinstance(data, list) or _is_keyed_by_id(data):
        yield pointer, items
        # What lies inside the records of a real list is part of them.
        if len(items) > 10:
            return
    for key, value in data.items() if isinstance(data, dict) else enumerate(data):
        yield from _arrays(value, child_pointer(pointer, key), depth + 1)


def _is_keyed_by_id(data: dict[str, Any]) -> bool:
    numbered = sum(isinstance(data[key], dict) and bool(re.search(r"\d", key)) for key in data)
    return numbered >= max(3, 0.8 * len(data))


def _leaves(item: Any, pointer: str = "", depth: int = 0) -> Iterator[tuple[str, str]]:
    for key, value in item.items() if isinstance(item, dict) else enumerate(item):
        if key in _PLUMBING:
            continue
        here = child_pointer(pointer, key)
        if not isinstance(value, dict) and (text := _text(value)):
            yield here, text
        elif isinstance(value, dict) and depth < 3:
            yield from _leaves(value, here, depth + 1)
        elif isinstance(value, list) and _items(value) and depth < 3:
            yield here, _text(value)


def _text(value: Any) -> str:
    if isinstance(value, str):
        if "<" in value and _MARKUP.search(value):
            value = LexborHTMLParser(value).text()
        if not value.isprintable():
            # JSON can escape half of a surrogate pair, which no file or database will take.
            value = value.encode("utf-8", "replace").decode()
        return " ".join(value.split())
    if isinstance(value, bool):
        return "true" if value else "false"
    if isinstance(value, list):
        return ", ".join(filter(None, map(_member_text, value)))
    return "" if value is None else _member_text(value)


def _member_text(value: Any) -> str:
    """An object in a cell stands for its name, or else for its plain values."""
    if isinstance(value, dict):
        named = value.get("name") or value.get("title")
        value = [named] if named else [value[key] for key in value if key not in _PLUMBING]
    parts = value if isinstance(value, list) else [value]
    return " ".join(_text(part) for part in parts if isinstance(part, str))


def _score(pointer: str, sample: list[dict[str, str]], count: int, whole: bool) -> float:
    """Return how much the array looks like the page's main list; 0 when it cannot be."""
    seen = Counter(path for record in sample for path in record)
    common = [path for path, times in seen.items() if times * 2 > len(sample)]
    is_furniture = bool(_FURNITURE.search(pointer))
    if len(common) < (1 if whole else 2) or (not whole and (count < 3 or is_furniture)):
        return 0.0
    # A cell counts up to a line's length, so that a wrapper does not outweigh the list inside it.
    told = sum(min(len(v), 60) for path in common for v in {row.get(path, "") for row in sample})
    return math.sqrt(told / len(sample)) * count * (0.1 if is_furniture else 1)


def _rule(pointer: str, sample: list[dict[str, str]], whole: bool) -> Rule:
    columns: dict[str, Column] = {}
    keys = []
    for path in dict.fromkeys(path for record in sample for path in record):
        values = [record.get(path, "") for record in sample]
        if sum(map(bool, values)) * 50 < len(sample):
            continue
        name = _name(path)
        while name in columns:
            name += "_"
        is_link = bool(_LINK_KEY.search(name)) and all("/" in value for value in values if value)
        drifts = bool(_DRIFTING_KEY.fullmatch(name))
        columns[name] = Column(name, path, attribute="href" if is_link else "", drifts=drifts)
        if all(values) and len(set(values)) == len(values) and not drifts:
            keys.append(name)
    return Rule(
        records=pointer,
        columns=tuple(columns.values()),
        identity=_identity(keys, len(sample)),
        kind="json",
        confidence=0.95 if whole else 0.7,
    )


def _name(path: str) -> str:
    keys = steps(path)
    if len(keys) > 1 and keys[0] in _WRAPPERS:
        del keys[0]
    name = "_".join(key.lstrip("@") for key in keys)
    return f"column_{int(name) + 1}" if name.isdecimal() and len(name) < 19 else name or "value"


def _identity(unique: list[str], count: int) -> tuple[str, ...]:
    own = [name for name in unique if name.lower().lstrip("_") in ("id", "uuid", "guid", "sku")]
    links = [name for name in unique if name.lower() in ("url", "href", "link", "permalink")]
    # In a short list, `owner_id` may differ in every row by chance.
    others = [
        name for name in unique if _ID_KEY.fullmatch(name) and name == unique[0] and count > 9
    ]
    return tuple((own + links + others)[:1])
