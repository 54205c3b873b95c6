"""A rule as a TOML file that a person can read and edit."""

from __future__ import annotations

import difflib
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import msgspec
import tomli_w
from msgspec.structs import replace
from selectolax.lexbor import LexborHTMLParser, SelectolaxError

from gleanery.errors import FormatError, NotFoundError, StorageError
from gleanery.messages import Message
from gleanery.pages.urls import is_url
from gleanery.rules.apply import in_page
from gleanery.rules.placeholders import FILTERS, unknown_filters
from gleanery.rules.request_template import PREVIOUS, START, Call, RequestTemplate, Variable
from gleanery.rules.rule import RULE_FORMAT, Column, DetailRule, Rule
from gleanery.text.toml import read_toml

_LARGEST = 1_000_000
_INTRODUCTION = {
    "html": """\
# A gleanery rule. Edit it freely: selectors are CSS.
# `records` matches each record, and a column's `selector` matches its cell in that record.
# `next` matches the link to the next page. Ending in " *", it matches the pager, in which gleanery
# picks the link. Without it, each page is searched.
""",
    "json": """\
# A gleanery rule for records in JSON. Edit it freely: selectors are JSON Pointers.
# `records` leads to the array, and a column's `selector` leads on from each of its items.
""",
}
_TABLES: dict[str, type[msgspec.Struct]] = {
    "columns": Column,
    "parts": Column,
    "details": DetailRule,
    "request": RequestTemplate,
    "variables": Variable,
}
_TYPE_CODES = {
    "str": "rules.expected_text",
    "int": "rules.expected_number",
    "float": "rules.expected_number",
    "bool": "rules.expected_truth",
    "array": "rules.expected_list",
}


def dumps(rule: Rule) -> str:
    """Return the text of a rule's file."""
    settings = {"format": RULE_FORMAT, **msgspec.to_builtins(rule)}
    return _INTRODUCTION[rule.kind] + _table(settings, "")


def loads(text: str, source: str = "") -> Rule:
    """Read a rule's text. FormatError says what is wrong with it, calling it `source`."""
    source = source or Message("rules.the_rule")
    try:
        data = read_toml(text)
    except ValueError as error:
        raise FormatError("rules.not_toml", source=source, error=error) from None
    version = data.pop("format", 1)
    if isinstance(version, int) and version > RULE_FORMAT:
        raise FormatError("rules.newer_format", source=source, version=version, ours=RULE_FORMAT)
    try:
        rule = msgspec.convert(data, Rule)
    except msgspec.ValidationError as error:
        raise FormatError("rules.broken", source=source, problem=_explained(str(error))) from None
    if version not in range(1, RULE_FORMAT + 1):
        problem: Message | None = Message("rules.bad_format", version=version, ours=RULE_FORMAT)
    else:
        problem = next(_problems(rule), None)
    if problem:
        raise FormatError("rules.broken", source=source, problem=problem)
    if version == 1 and rule.kind == "json":
        # Format 1 always read a JSON list as `every` does now.
        return replace(rule, columns=tuple(replace(c, every=True) for c in rule.columns))
    return rule


def load(path: str | Path) -> Rule:
    """Read a rule's file."""
    source = Message("rules.the_file", path=path)
    try:
        with Path(path).open(encoding="utf-8") as file:
            text = file.read(_LARGEST + 1)
    except FileNotFoundError:
        raise NotFoundError("rules.no_file", path=path) from None
    except UnicodeDecodeError:
        raise FormatError("rules.not_utf8", source=source) from None
    except OSError as error:
        raise FormatError("rules.unreadable", source=source, cause=error.strerror) from None
    if len(text) > _LARGEST:
        raise FormatError("rules.too_long", source=source, limit=_LARGEST)
    return loads(text, source)


def save(rule: Rule, path: str | Path) -> None:
    """Write a rule's file."""
    try:
        Path(path).write_text(dumps(rule), encoding="utf-8")
    except OSError as error:
        raise StorageError("rules.not_saved", path=path, cause=error.strerror) from None


def _table(settings: dict[str, Any], prefix: str) -> str:
    """Write a table's own settings, then the tables inside it."""
    own, inner = "", ""
    for key, value in settings.items():
        name = prefix + tomli_w.dumps({key: 0}).removesuffix(" = 0\n")
        if isinstance(value, dict):
            inner += f"\n[{name}]\n{_table(value, f'{name}.')}"
        elif isinstance(value, list | tuple) and value and isinstance(value[0], dict):
            inner += "".join(f"\n[[{name}]]\n{_table(one, f'{name}.')}" for one in value)
        else:
            own += f"{name.removeprefix(prefix)} = {_written(value)}\n"
    return own + inner


def _written(value: object) -> str:
    """Keep lists on one line, and selectors free of escaped quotes."""
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(_written, value))}]"
    if isinstance(value, str) and '"' in value and "'" not in value and value.isprintable():
        return f"'{value}'"
    return tomli_w.dumps({"key": value}).removeprefix("key = ").removesuffix("\n")


def _problems(rule: Rule) -> Iterator[Message]:
    """Yield why a well-formed rule cannot work."""
    if not rule.columns:
        yield Message("rules.no_columns")
    for name in rule.identity:
        if name not in rule.names:
            yield Message("rules.unknown_identity", name=name, hint=_hint(name, rule.names))
    is_html = rule.kind == "html"
    if is_html:
        yield from _bad_selector("`records`", rule.records)
    if is_html and rule.next and not rule.next.startswith("?"):
        yield from _bad_selector("`next`", rule.next.removesuffix(" *"))
    yield from _column_problems(rule.columns, is_html=is_html)
    if rule.request:
        yield from _request_problems(rule.request)
    templates = [column.template for column in rule.columns]
    templates += (
        [rule.request.url, rule.request.body, *rule.request.headers] if rule.request else []
    )
    for name in unknown_filters(" ".join(templates)):
        yield Message("rules.unknown_filter", name=name, known=list(FILTERS))
    for detail in rule.details:
        yield from _bad_selector("`text`", detail.text or "*")
        for mark in detail.marks:
            yield from _bad_selector("`marks`", mark)
        yield from _column_problems(detail.columns, is_html=True)


def _request_problems(request: RequestTemplate) -> Iterator[Message]:
    for call in (request, request.first, *(variable.source for variable in request.variables)):
        if isinstance(call, Call) and not is_url(call.url):
            yield Message("rules.bad_request_url", url=call.url)
    for variable in request.variables:
        is_read = variable.source in (START, PREVIOUS) or isinstance(variable.source, Call)
        if not (is_read or variable.step or variable.cookie or variable.storage):
            yield Message("rules.variable_without_value", name=variable.name)
        if not variable.selector.startswith("/"):
            yield from _bad_selector(f"`selector` ({variable.name})", variable.selector or "*")


def _column_problems(columns: tuple[Column, ...], *, is_html: bool) -> Iterator[Message]:
    for name, count in Counter(column.name.casefold() for column in columns).items():
        if count > 1:
            yield Message("rules.repeated_name", count=count, name=name)
        if not name.strip() or name.startswith("_"):
            yield Message("rules.bad_name", name=name)
    for column in columns if is_html else ():
        yield from _column_problems(column.parts, is_html=True)
        if "" in column.before:
            yield Message("rules.empty_before", name=column.name)
        yield from _bad_selector(f"`selector` ({column.name})", in_page(column.selector, "*"))
        yield from _bad_selector(f"`without` ({column.name})", column.without or "*")


def _bad_selector(setting: str, selector: str) -> Iterator[Message]:
    try:
        LexborHTMLParser("").css(selector)
    except SelectolaxError:
        code = "rules.pseudo_element" if "::" in selector else "rules.not_css"
        yield Message(code, setting=setting, selector=selector)


def _explained(error: str) -> Message:
    """Put msgspec's message in the words of someone who edits the file."""
    text, _, place = error.rstrip("`").partition(" - at `$.")
    if unknown := re.match(r"Object contains unknown field `([^`]*)", text):
        name, tables = unknown[1], re.findall(r"\w+(?=\[)|^\w+$", place)
        if place and name in Rule.__struct_fields__:
            problem = Message("rules.misplaced_setting", name=name)
        else:
            known = _TABLES.get(tables[-1] if tables else "", Rule).__struct_fields__
            problem = Message("rules.unknown_setting", name=name, hint=_hint(name, known))
    elif missing := re.match(r"Object missing required field `([^`]*)", text):
        problem = Message("rules.missing_setting", name=missing[1])
    elif (expected := re.match(r"Expected `(\w+)", text)) and expected[1] in _TYPE_CODES:
        problem = Message(_TYPE_CODES[expected[1]])
    else:
        problem = Message.verbatim(text)
    place = re.sub(r"(\w+)\[(\d+)\]\.?", lambda at: f"[[{at[1]}]] table {int(at[2]) + 1} ", place)
    return Message("rules.at", problem=problem, place=place.strip()) if place else problem


def _hint(word: str, known: Sequence[str]) -> str:
    close = difflib.get_close_matches(word, known, n=1)
    return Message("rules.did_you_mean", name=close[0]) if close else ""
