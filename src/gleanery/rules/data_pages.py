"""From any response that holds a list to a page that rules can be learned from and applied to.

XML, feeds, CSV and JSON Lines become JSON. Markup inside JSON or CDATA becomes an HTML page, with
the data that was around it in a script named `response`, for its totals and cursors.
"""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from functools import partial
from io import BytesIO
from typing import Any

from gleanery.errors import FormatError
from gleanery.pages.embedded_json import ENVELOPE, decode, is_json, members, page_data, steps
from gleanery.pages.page import Page
from gleanery.pages.xml_data import FEED_ITEMS, is_xml, xml_data
from gleanery.rules.apply import apply
from gleanery.rules.rule import Rule

_MARKUP = re.compile(r"\s*<[a-zA-Z!].*>\s*", re.DOTALL)
_FRAGMENT = re.compile(r"\s*(?:<!--.*?-->\s*)*+<(tr|tbody|thead)\b", re.IGNORECASE | re.DOTALL)
_NESTED_JSON = re.compile(r"""\s*(?:\{\s*"|\[\s*[\[\]{])""")
_JSON_LINES = re.compile(r"[\s\ufeff]*\{[^\n]*+(?<=[}\r])\n\s*\{")
# JSON that a script assigns, or passes to a callback after a check that there is one.
_IN_SCRIPT = re.compile(r"""[^\[]{0,300}?[=(]\s*(?=\{\s*"|\[\s*[\[\]{])""")
_TABLE_FILE = re.compile(r"\.(?:csv|tsv)\b|[=/](?:csv|tsv)(?:&|$)", re.IGNORECASE)
_TABLE_MEDIA = ("csv", "tab-separated-values", "comma-separated-values")
# Servers give these to any download, so the file's name has to say that it is a table.
_VAGUE_MEDIA = ("text/plain", "application/octet-stream", "application/vnd.ms-excel")
_DEEPEST = 8


def is_table(media: str, name: str) -> bool:
    """Whether a response is CSV or TSV, by its media type and its URL or file name."""
    return media.endswith(_TABLE_MEDIA) or (
        media in _VAGUE_MEDIA and bool(_TABLE_FILE.search(name))
    )


def table_page(body: bytes, url: str) -> Page:
    """Read CSV as `import` does. A row that cannot be read raises FormatError."""
    from gleanery.readers.files import InputFile
    from gleanery.readers.remarks import Remark
    from gleanery.readers.tables import tables
    from gleanery.strings import unique_name

    def tell(remark: Remark) -> None:
        if remark.failed:
            raise FormatError(remark.message)

    rows: list[dict[str, str]] = []
    for table in tables(InputFile(url, ".csv", len(body), 0, partial(BytesIO, body)), tell):
        names: list[str] = []
        for heading in table.header:
            names.append(unique_name(heading, names.__contains__))
        rows += (dict(zip(names, cells, strict=True)) for _, cells in table.rows)
    return Page(_json({"rows": rows}), url)


def as_list_page(page: Page, media: str = "", rule: Rule | None = None) -> Page:
    """Return the page in a form that `offers` and `apply` read; the same page if it has one.

    Give the source's `rule`, once it has one, so that a short last page is read as the others were.
    """
    converted = _converted(page, media, rule)
    # Selectors work on XML as it stands too, and rules that were written so go on working.
    may_suit_original = converted is not page and rule and rule.kind == "html" and not is_json(page)
    if rule and may_suit_original and not apply(rule, converted) and apply(rule, page):
        return page
    return converted


def _converted(page: Page, media: str, rule: Rule | None) -> Page:
    kind = rule.kind if rule else None
    if media.endswith(("ndjson", "jsonl", "jsonlines")) or _JSON_LINES.match(page.text):
        lines = [decode(line.strip("\ufeff \r")) for line in page.text.split("\n") if line.strip()]
        if all(isinstance(line, dict) for line in lines):
            return page.with_text(_json(lines))
    if "script" in media and not is_json(page) and (start := _IN_SCRIPT.match(page.text)):
        page = page.with_text(page.text[start.end() :])
    if is_json(page):
        data = page_data(page)
        has_changed = _unnest(data)
    elif is_xml(page.text, media):
        data = xml_data(page.text, steps(rule.records) if rule and kind == "json" else None)
        _unnest(data)
        has_changed, kind = True, "json" if FEED_ITEMS in data else kind
    else:
        return page.with_text(f"<table>{page.text}</table>") if _FRAGMENT.match(page.text) else page
    if kind != "json":
        markup: list[str] = []
        rest = _without_markup(data, markup)
        if (markup or kind == "html") and not any(
            _record_arrays(rest, is_sure=kind == "html" and bool(markup))
        ):
            return page.with_text(_html(markup, rest))
    return page.with_text(_json(data)) if has_changed else page


def is_feed(page: Page) -> bool:
    """Whether a page was RSS or Atom, which shows only the latest entries."""
    return page.text.startswith(f'{{"{FEED_ITEMS}"')


def _json(data: Any) -> str:
    return json.dumps(data, ensure_ascii=False)


def _unnest(data: Any) -> bool:
    """Decode JSON that is sent as a string, as ASP.NET's `{"d": "[…]"}` is."""
    has_changed = False
    for holder in [data, *(value for _, _, value in members(data))]:
        for key, value in holder.items() if isinstance(holder, dict) else ():
            if isinstance(value, str) and _NESTED_JSON.match(value):
                inner = decode(value.strip())
                if inner is not None and not any(_record_arrays(data)):
                    holder[key], has_changed = inner, True
    return has_changed


def _without_markup(data: Any, markup: list[str], depth: int = 0) -> Any:
    """Move the strings that are markup into `markup`, and return what is left."""
    if isinstance(data, str) and _MARKUP.fullmatch(data):
        markup.append(data)
        return ""
    if isinstance(data, dict) and depth < _DEEPEST:
        return {key: _without_markup(value, markup, depth + 1) for key, value in data.items()}
    if isinstance(data, list) and depth < _DEEPEST:
        return [_without_markup(value, markup, depth + 1) for value in data]
    return data


def _record_arrays(data: Any, *, is_sure: bool = False) -> Iterator[bool]:
    """Yield True for each array of like objects that say something in words of their own."""
    for array in () if is_sure else [data, *(value for _, _, value in members(data))]:
        if not isinstance(array, list) or not array:
            continue
        if isinstance(array[0], list):
            yield True
        elif all(isinstance(item, dict) for item in array):
            # Drupal sends a list of unlike commands, one of which carries the rows as markup.
            said = [value for value in array[0].values() if value and not str(value).isdecimal()]
            yield bool(said) and "command" not in array[0]


def _html(markup: list[str], rest: Any) -> str:
    body = "".join(markup)
    if _FRAGMENT.match(body):
        body = f"<table>{body}</table>"
    elif body.lstrip()[:3].lower() == "<li":
        body = f"<ul>{body}</ul>"
    data = _json(rest).replace("<", "\\u003c")
    return f'<script type="application/json" id="{ENVELOPE}">{data}</script><body>{body}'
