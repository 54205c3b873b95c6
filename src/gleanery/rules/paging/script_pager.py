"""Pagers that a script writes, read from the numbers that the page gives that script.

Nothing is run, so the next request is a guess. A crawl believes it only if it brings new rows.
"""

from __future__ import annotations

import re
from functools import lru_cache
from math import ceil
from typing import NamedTuple

from gleanery.pages.page import Page
from gleanery.pages.request import Request
from gleanery.rules.paging.controls import link_to, numbered, page_field
from gleanery.rules.paging.page_numbers import position

# A longer script is a library or the page's state, whose numbers may be about anything.
_LONGEST_SCRIPT = 12_000
_SUFFIX = r"s?html?|jhtml|jsp|php|aspx?"
_SETTING = re.compile(
    r"""(?<![\w$])([\w$]+)['"]?\s*[:=]\s*(?:parseInt\()?['"]?(\d{1,8})\b(?![.\w-])"""
)
_SUM = re.compile(r"(?<![\w$])([\w$]+)\s*=\s*([\w$]+\s*[+-]\s*\d)\b")
_CURRENT = re.compile(
    r"(?:cur|curr|current|now|this)(?:page)?(?:no|num|index)?|page(?:no|num|index|now)?"
)
_PAGES = re.compile(r"(?:count|total|max|last|all|sum)pages?(?:num|count)?|page(?:count|total|s)")
_RECORDS = re.compile(r"(?:total|count)(?:count|num|records?|rows?|data)?|(?:record|data|row)count")
_SIZE = re.compile(r"pagesize|perpage|limit")
_PAGER_CALL = re.compile(r"(?i)pag(?:e|in)\w*(?:\.\w+)?\s*\(")
# TRS, which runs most Chinese government sites: createPageHTML(pages, current, "index", "html").
_POSITIONAL = re.compile(
    r"""(?i:page)\w*\(\s*(?P<box>['"][^\d'"][^'"]*['"]\s*,\s*)?"""
    r"""['"]?(?P<pages>\d{1,6})['"]?\s*,\s*['"]?(?P<current>\d{1,6})['"]?\s*,"""
    rf"""\s*['"](?P<name>[\w-]+)['"]\s*,\s*['"]\.?(?P<suffix>{_SUFFIX})['"]"""
)
_FILE_NAME = re.compile(r"""(?i:prefix|file_?name|page_?name)['"]?\s*[:=]\s*['"]([\w-]+?)_?['"]""")
_FILE_SUFFIX = re.compile(rf"""(?i:suffix|ext)\w*['"]?\s*[:=]\s*['"]\.?({_SUFFIX})['"]""")
_JOINED_STRINGS = re.compile(r"""(?<!\\)(['"])\s*\+\s*\1""")
_BUILT_LINK = re.compile(
    r"""(?:href|location)\s*=\s*(?:\\?['"])*([^'"\s<>\\]+)['"]\s*\+\s*\(?([\w$.]+(?:\s*[+-]\s*\d)?)\)?"""
    r"""\s*(?:\+\s*['"]([^'"\s<>\\]*))?"""
)


class ScriptPager(NamedTuple):
    pages: int
    next: Request | None
    """None at the last page, and where the script does not show how a page is asked for."""


@lru_cache(maxsize=1)
def script_pager(page: Page) -> ScriptPager | None:
    """Return the pager that one of the page's inline scripts describes."""
    for node in page.tree.css("script:not([src]):not([type*=json])"):
        code = node.text()
        if len(code) <= _LONGEST_SCRIPT and (
            pager := _by_call(page, code) or _by_names(page, code)
        ):
            return pager
    return None


def _by_call(page: Page, code: str) -> ScriptPager | None:
    if not (call := _POSITIONAL.search(code)):
        return None
    pages, following = int(call["pages"]), int(call["current"]) + 1
    # The variant that names its container counts from 1.
    is_last = following - bool(call["box"]) >= pages
    file = f"{call['name']}_{following}.{call['suffix']}"
    return ScriptPager(pages, None if is_last else link_to(page, file))


def _by_names(page: Page, code: str) -> ScriptPager | None:
    values = {name: int(number) for name, number in reversed(_SETTING.findall(code))}
    plain = {name.lower().replace("_", ""): number for name, number in values.items()}

    def named(pattern: re.Pattern[str]) -> int | None:
        return next((number for name, number in plain.items() if pattern.fullmatch(name)), None)

    current, pages = named(_CURRENT), named(_PAGES)
    if pages is None and _PAGER_CALL.search(code):
        records, size = named(_RECORDS), named(_SIZE) or plain.get("size")
        pages = ceil(records / size) if records and size else None if records else plain.get("size")
    if current is None or not pages:
        return None
    for name, expression in _SUM.findall(code):
        values.setdefault(name, _sum(expression, values))
    here = position(page.url)
    is_last = current >= pages or (here.counter == "page" and here.number >= pages)
    return ScriptPager(pages, None if is_last else _next(page, code, values, current))


def _next(page: Page, code: str, values: dict[str, int], current: int) -> Request | None:
    links = [
        (_sum(expression, values), before, after)
        for before, expression, after in _BUILT_LINK.findall(_JOINED_STRINGS.sub("", code))
        if not before.lower().startswith(("javascript", "#"))
    ]
    if links:
        number, before, after = min(links, key=lambda link: (link[0] <= current, link[0]))
        return link_to(
            page, f"{before}{number if 0 < number - current <= 2 else current + 1}{after}"
        )
    if (name := _FILE_NAME.search(code)) and (suffix := _FILE_SUFFIX.search(code)):
        return link_to(page, f"{name[1]}_{current + 1}.{suffix[1]}")
    here = position(page.url)
    if here.counter == "page":
        return numbered(page, here.number + 1)
    if page.tree.root and (field := page_field(page.tree.root)) is not None:
        held = field.attrs.get("value") or ""
        return numbered(page, max(int(held[:7]) if held.isdecimal() else 1, current, 1) + 1)
    return None


def _sum(expression: str, values: dict[str, int]) -> int:
    """Return the value of `name`, `name + 1` or `name - 1`; -1 if the name has none."""
    name, *step = re.split(r"(?=[+-])", expression.replace(" ", ""))
    return values[name] + sum(map(int, step)) if name in values else -1
