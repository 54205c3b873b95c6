"""A rule as a TOML file that a person can read and edit."""

from __future__ import annotations

import difflib
import re
from collections import Counter
from pathlib import Path
from typing import Any

import msgspec
import tomli_w
from selectolax.lexbor import LexborHTMLParser, SelectolaxError

from gleanery.errors import FormatError, NotFoundError, StorageError
from gleanery.rules.apply import in_page
from gleanery.rules.rule import RULE_FORMAT, Column, Rule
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
_TYPE_WORDS = {
    "`str`": "text in quotes",
    "`int`": "a whole number",
    "`float`": "a number",
    "`bool`": "true or false",
    "`array`": "a list in [brackets]",
    "`object`": "a table",
    "Object missing required field": "It lacks",
}


def dumps(rule: Rule) -> str:
    """Return the text of a rule's file."""
    settings = msgspec.to_builtins(rule)
    columns = settings.pop("columns")
    tables = [f"[[columns]]\n{_lines(column)}" for column in columns] or ["columns = []\n"]
    head = _INTRODUCTION[rule.kind] + _lines({"format": RULE_FORMAT, **settings})
    return "\n".join([head, *tables])


def loads(text: str, source: str = "The rule") -> Rule:
    """Read a rule's text. FormatError says what is wrong with it, calling it `source`."""
    try:
        data = read_toml(text)
    except ValueError as error:
        raise FormatError(f"{source} is not valid TOML: {error}. Correct that line.") from None
    version = data.pop("format", RULE_FORMAT)
    if isinstance(version, int) and version > RULE_FORMAT:
        raise FormatError(
            f"{source} has format {version}, which is newer than this program "
            f"(format {RULE_FORMAT}). Upgrade gleanery to use it."
        )
    try:
        if version != RULE_FORMAT:
            raise ValueError(f"`format` should be {RULE_FORMAT}, not {version!r}")
        rule = msgspec.convert(data, Rule)
        _check(rule)
    except (msgspec.ValidationError, ValueError) as error:
        raise FormatError(
            f"{source} is broken. {_explained(str(error))}. "
            "Correct it, or learn a new one with: gleanery extract PAGE --save-rule FILE"
        ) from None
    return rule


def load(path: str | Path) -> Rule:
    """Read a rule's file."""
    source = f"The rule file {path}"
    try:
        with Path(path).open(encoding="utf-8") as file:
            text = file.read(_LARGEST + 1)
    except FileNotFoundError:
        raise NotFoundError(
            f"There is no rule file {path}. Make one with: gleanery extract PAGE --save-rule FILE"
        ) from None
    except UnicodeDecodeError:
        raise FormatError(
            f"{source} is not UTF-8 text, as TOML must be. Save it as UTF-8."
        ) from None
    except OSError as error:
        raise FormatError(f"{source} cannot be read: {error.strerror}.") from None
    if len(text) > _LARGEST:
        raise FormatError(f"{source} has over {_LARGEST:,} characters. Is it the right file?")
    return loads(text, source)


def save(rule: Rule, path: str | Path) -> None:
    """Write a rule's file."""
    try:
        Path(path).write_text(dumps(rule), encoding="utf-8")
    except OSError as error:
        raise StorageError(
            f"The rule cannot be saved as {path}: {error.strerror}. Choose another place."
        ) from None


def _lines(settings: dict[str, Any]) -> str:
    return "".join(f"{key} = {_written(value)}\n" for key, value in settings.items())


def _written(value: object) -> str:
    """Keep lists on one line, and selectors free of escaped quotes."""
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(_written, value))}]"
    if isinstance(value, str) and '"' in value and "'" not in value and value.isprintable():
        return f"'{value}'"
    return tomli_w.dumps({"key": value}).removeprefix("key = ").removesuffix("\n")


def _check(rule: Rule) -> None:
    """Raise ValueError for a rule that is well formed but cannot work."""
    if not rule.columns:
        raise ValueError("It has no columns: add a [[columns]] table with a name and a selector")
    for name, count in Counter(name.casefold() for name in rule.names).items():
        if count > 1:
            raise ValueError(f"{count} columns are named {name!r}")
        if not name.strip() or name.startswith("_"):
            raise ValueError(
                f"A column is named {name!r}, but a name cannot be blank or start with _"
            )
    for name in rule.identity:
        if name not in rule.names:
            raise ValueError(
                f"`identity` names {name!r}, which is not a column{_hint(name, rule.names)}"
            )
    if rule.kind == "json":
        return
    selectors = {"`records`": rule.records}
    selectors |= {"`next`": rule.next.removesuffix(" *")} if rule.next else {}
    for column in rule.columns:
        if "" in column.before:
            raise ValueError(f"`before` of the column {column.name!r} holds an empty text")
        selectors[f"The selector of {column.name!r}"] = in_page(column.selector, "*")
        selectors |= {f"`without` of {column.name!r}": column.without} if column.without else {}
    engine = LexborHTMLParser("")
    for place, selector in selectors.items():
        try:
            engine.css(selector)
        except SelectolaxError:
            hint = ' (an attribute is read with attribute = "href")' * ("::" in selector)
            raise ValueError(f"{place}, {selector!r}, is not a CSS selector{hint}") from None


def _explained(problem: str) -> str:
    """Put msgspec's message in the words of someone who edits the file."""
    problem, _, place = problem.partition(" - at `$.")
    if unknown := re.match(r"Object contains unknown field `(.*)`", problem):
        keys = (Column if place else Rule).__struct_fields__
        problem = f"There is no setting `{unknown[1]}`{_hint(unknown[1], list(keys))}"
        if place and unknown[1] in Rule.__struct_fields__:
            problem = f"`{unknown[1]}` belongs above the first [[columns]]"
    for term, plain in _TYPE_WORDS.items():
        problem = problem.replace(term, plain)
    place = re.sub(
        r"columns\[(\d+)\]\.?", lambda at: f"[[columns]] table {int(at[1]) + 1} ", place.rstrip("`")
    )
    return f"{problem} (at {place.strip()})" if place else problem


def _hint(word: str, known: list[str]) -> str:
    close = difflib.get_close_matches(word, known, n=1)
    return f" (did you mean {close[0]!r}?)" if close else ""
