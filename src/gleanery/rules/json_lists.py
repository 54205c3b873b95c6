"""Learning and applying rules for records that a page carries as JSON."""

from __future__ import annotations

import math
import re
from collections import Counter
from collections.abc import Iterator
from functools import partial, reduce
from typing import Any

from gleanery.pages.embedded_json import (
    child_pointer,
    data_with_integers,
    follow,
    is_json,
    page_data,
    steps,
)
from gleanery.pages.page import Page
from gleanery.pages.text import LINE_BREAK, text_runs
from gleanery.readers.flatten import Flattener, cell_text
from gleanery.rules.cells import written
from gleanery.rules.rule import Column, Row, Rule
from gleanery.strings import collapse_spaces, unique_name

_SAMPLE = 200
_DEEPEST = 12
_REAL_LIST = 10
"""An array with more items is a list, and the arrays inside its items are only their fields."""
_RAREST = 0.02
"""In a page's scripts, a key that a smaller share of the items have gets no column."""
_LINE_LENGTH = 60
_BOILERPLATE_WEIGHT = 0.1
_RESPONSE_CONFIDENCE, _SCRIPT_CONFIDENCE = 0.95, 0.7
"""A JSON response is nearly always the list itself; a page's scripts hold other arrays too."""
_BOILERPLATE = re.compile(
    r"breadcrumb|menu|nav(?:igation|bar|s)?\b|footer|header|facet|filter|locale|language|i18n|config"
    r"|translation|routes?\b|categor|banner|setting|related|recommend|options|/tags\b|/links\b"
    r"|errors?\b|experiment|tracking|countries|currencies",
    re.IGNORECASE,
)
_LINK_KEY = re.compile(r"(?:url|href|link|image|img|src|thumbnail)$", re.IGNORECASE)
_ID_KEY = re.compile(r"(?i:_?id|uu?id|guid|sku|slug|key)|.*(?:[_.]id|Id|ID)")
_DRIFTING_KEY = re.compile(
    r"position|rank|index|rn|row_?(?:num(?:ber)?|no|id)|_?score"
    r"|(?:view|hit|click|read|visit|like)s?_?(?:count|num)?",
    re.IGNORECASE,
)
_MARKUP = re.compile(r"</(?:em|b|span|font|p|a|div|strong|mark)>|<br\s*/?>")
# Steps that only wrap a record, in JSON-LD, GraphQL, JSON:API and Elasticsearch.
_WRAPPERS = {"item", "node", "attributes", "_source", "fields"}
_METADATA_KEYS = {"@type", "@context", "__typename", "cursor"}


def learn_json(page: Page) -> list[Rule]:
    """Return a rule for each list of records in the page's JSON, the likeliest first."""
    whole = is_json(page)
    scored = []
    for pointer, items in _arrays(page_data(page)):
        sample, paths = _flatten(items[:_SAMPLE])
        if score := _score(pointer, sample, len(items), whole):
            scored.append((score, _rule(pointer, sample, paths, whole)))
    return [rule for _, rule in sorted(scored, key=lambda entry: -entry[0])]


def apply_json(rule: Rule, page: Page) -> list[Row]:
    """Return the rows that a JSON rule finds in the page."""
    paths = [(steps(column.selector), column) for column in rule.columns]
    rows, records = [], steps(rule.records)
    typed: list[Any] = []
    for at, item in enumerate(items_of(follow(page_data(page), records))):
        row = []
        for path, column in paths:
            if type(value := follow(item, path)) is not str and _stays_json(value, column):
                typed = typed or items_of(follow(data_with_integers(page), records))
                value = follow(typed[at], path)
            text = as_cell(value, column.every)
            if column.template or column.labels:
                text = as_cell(written(column, text, partial(_raw_field, item, column.selector)))
            row.append(page.resolve(text) or text if column.attribute == "href" and text else text)
        if any(row):
            rows.append(row)
    return rows


def _stays_json(value: Any, column: Column) -> bool:
    return bool(value) and not column.every and (isinstance(value, dict) or bool(items_of(value)))


def raw_fields(rule: Rule, page: Page) -> Iterator[dict[str, str]]:
    """Yield each record's values as a template gets them, by their JSON Pointers."""
    items = items_of(follow(page_data(page), steps(rule.records)))
    pointers = [reduce(child_pointer, path, "") for path in _flatten(items)[1].values()]
    for item in items:
        yield {pointer: _raw_field(item, "", pointer) or "" for pointer in pointers}


def _raw_field(item: Any, own: str, name: str) -> str | None:
    if name != "." and not name.startswith("/"):
        return None
    value = follow(item, steps(own if name == "." else name))
    return value if isinstance(value, str) else as_cell(value)


def items_of(data: Any) -> list[Any]:
    values = data.values() if isinstance(data, dict) else data if isinstance(data, list) else ()
    return [value for value in values if isinstance(value, dict | list)]


def _arrays(data: Any, pointer: str = "", depth: int = 0) -> Iterator[tuple[str, list[Any]]]:
    """Yield every array of objects, and every object that holds like objects by their ids."""
    if depth > _DEEPEST or not (items := items_of(data)):
        return
    if isinstance(data, list) or _is_keyed_by_id(data):
        yield pointer, items
        if len(items) > _REAL_LIST:
            return
    for key, value in data.items() if isinstance(data, dict) else enumerate(data):
        yield from _arrays(value, child_pointer(pointer, key), depth + 1)


def _is_keyed_by_id(data: dict[str, Any]) -> bool:
    numbered = sum(isinstance(data[key], dict) and bool(re.search(r"\d", key)) for key in data)
    return numbered >= max(3, 0.8 * len(data))


def _flatten(items: list[Any]) -> tuple[list[dict[str, str]], dict[str, tuple[Any, ...]]]:
    """Return each item's filled cells by name, and the keys that lead to each name."""
    flattener = Flattener()
    objects = [item if isinstance(item, dict) else dict(enumerate(item)) for item in items]
    flat = list(map(flattener.cells, objects))
    paths = {
        name: path for name, path in flattener.paths.items() if _METADATA_KEYS.isdisjoint(path)
    }
    return [{k: v for k, v in cells.items() if k in paths and v.strip()} for cells in flat], paths


def as_cell(value: Any, by_name: bool = False) -> str:
    """Return a value as a page would show it: without markup or runs of white space."""
    if by_name and isinstance(value, list):
        return ", ".join(filter(None, map(_member_name, value)))
    if by_name and isinstance(value, dict):
        return _member_name(value)
    text = value if isinstance(value, str) else cell_text(value)
    if "<" in text and _MARKUP.search(text) and not isinstance(value, dict):
        body = Page(text).tree.body
        text = "".join(text_runs(body)).replace(LINE_BREAK, "" if by_name else " ") if body else ""
    if not text.isprintable():
        # JSON can escape half of a surrogate pair, which no file or database will take.
        text = text.encode("utf-8", "replace").decode()
    return collapse_spaces(text)


def _member_name(value: Any) -> str:
    """An object in a list stands for its name, or else for its plain values."""
    if isinstance(value, dict):
        named = value.get("name") or value.get("title")
        value = [named] if named else [value[key] for key in value if key not in _METADATA_KEYS]
    parts = value if isinstance(value, list) else [value]
    return " ".join(as_cell(part, by_name=True) for part in parts if isinstance(part, str))


def _score(pointer: str, sample: list[dict[str, str]], count: int, whole: bool) -> float:
    """Return how much the array looks like the page's main list; 0 when it cannot be."""
    seen = Counter(path for record in sample for path in record)
    common = [path for path, times in seen.items() if times * 2 > len(sample)]
    is_boilerplate = bool(_BOILERPLATE.search(pointer))
    if len(common) < (1 if whole else 2) or (not whole and (count < 3 or is_boilerplate)):
        return 0.0
    # A cell counts up to a line's length, so that a wrapper does not outweigh the list inside it.
    length = sum(
        min(len(v), _LINE_LENGTH) for key in common for v in {r.get(key, "") for r in sample}
    )
    return math.sqrt(length / len(sample)) * count * (_BOILERPLATE_WEIGHT if is_boilerplate else 1)


def _rule(
    pointer: str, sample: list[dict[str, str]], paths: dict[str, tuple[Any, ...]], whole: bool
) -> Rule:
    columns: dict[str, Column] = {}
    keys = []
    for flat_name in dict.fromkeys(name for record in sample for name in record):
        values = [record.get(flat_name, "") for record in sample]
        if not whole and sum(map(bool, values)) < _RAREST * len(sample):
            continue
        path = reduce(child_pointer, paths[flat_name], "")
        name = unique_name(_name(flat_name, paths[flat_name]), lambda n: n.casefold() in columns)
        is_link = bool(_LINK_KEY.search(name)) and all("/" in value for value in values if value)
        drifts = bool(_DRIFTING_KEY.fullmatch(name))
        columns[name.casefold()] = Column(name, path, "href" if is_link else "", drifts=drifts)
        if all(values) and len(set(values)) == len(values) and not drifts:
            keys.append(name)
    return Rule(
        records=pointer,
        columns=tuple(columns.values()),
        identity=_identity(keys, len(sample)),
        kind="json",
        confidence=_RESPONSE_CONFIDENCE if whole else _SCRIPT_CONFIDENCE,
    )


def _name(flat_name: str, path: tuple[Any, ...]) -> str:
    if isinstance(path[0], int):
        flat_name = f"column_{path[0] + 1}{flat_name.removeprefix(str(path[0]))}"
    elif len(path) > 1 and path[0] in _WRAPPERS:
        flat_name = flat_name.partition(".")[2]
    return as_cell(flat_name).lstrip("_") or "value"


def _identity(unique: list[str], count: int) -> tuple[str, ...]:
    own = [name for name in unique if name.lower().lstrip("@") in ("id", "uuid", "guid", "sku")]
    links = [name for name in unique if name.lower() in ("url", "href", "link", "permalink")]
    # In a short list, `owner_id` may differ in every row by chance.
    others = [
        name
        for name in unique
        if _ID_KEY.fullmatch(name) and name == unique[0] and count >= _REAL_LIST
    ]
    return tuple((own + links + others)[:1])
