"""A site's page made safe to show beside its table, and where on it each cell stands.

It is shown in a sandboxed frame whose policy allows no script and no request. All that could run
or load is also taken out, so that nothing is even tried.
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from html import escape
from importlib.resources import files
from itertools import islice

from selectolax.lexbor import LexborNode

from gleanery.errors import NotFoundError
from gleanery.pages.embedded_json import is_json
from gleanery.pages.page import Page
from gleanery.pages.text import words
from gleanery.rules.examples.spots import Example
from gleanery.rules.examples.table import Finders, Table
from gleanery.rules.json_lists import raw_fields
from gleanery.rules.region import root_of
from gleanery.rules.rule import Row, Rule

POLICY = (
    "sandbox allow-same-origin; default-src 'none'; style-src 'unsafe-inline'; img-src data:; "
    "form-action 'none'; base-uri 'none'; frame-ancestors 'self'"
)
ROWS_SHOWN = 50

_REMOVED = words(
    "script noscript template link meta base title iframe frame frameset object embed applet "
    "video audio source track svg math canvas map dialog noembed noframes"
)
_KEPT_ATTRIBUTES = words(
    "class id style hidden colspan rowspan alt width height align valign border cellpadding "
    "cellspacing bgcolor color lang dir type value open nowrap"
)
_CONTROLS = words("input select textarea button summary")
_LOADS = re.compile(
    r"@import[^;]*;?|(?:url|image-set|src)\((?!\s*['\"]?data:image)[^)]*\)?", re.IGNORECASE
)
_STYLE = (files("gleanery.web") / "static" / "frame.css").read_text("utf-8")


class PageView:
    """Elements are known to the browser by their numbers, in page order."""

    def __init__(self, page: Page, rule: Rule | None) -> None:
        self.page = _as_html(page, rule) if rule and rule.kind == "json" and is_json(page) else page
        self._finders = Finders(self.page)

    def html(self) -> str:
        tree = Page(self.page.text).tree
        elements = _elements(tree.root)
        for number, node in enumerate(elements):
            kept = {n: v for n, v in node.attributes.items() if n in _KEPT_ATTRIBUTES}
            picture = node.attributes.get("src") or ""
            for name in node.attributes.keys() - kept.keys():
                del node.attrs[name]
            if style := kept.get("style"):
                node.attrs["style"] = _LOADS.sub("", style)
            if node.tag == "img" and picture.startswith("data:image/"):
                node.attrs["src"] = picture
            if node.tag in _CONTROLS:
                node.attrs["tabindex"] = "-1"
            node.attrs["data-n"] = str(number)
        styles = [_LOADS.sub("", node.text()) for node in elements if node.tag == "style"]
        for node in reversed(elements):
            if node.tag in _REMOVED or node.tag == "style":
                node.remove(recursive=False)
        own = "".join(f"<style>{text.replace('<', '')}</style>" for text in (*styles, _STYLE))
        body = tree.body.html if tree.body else ""
        return f"<!DOCTYPE html><title>{escape(self.page.url)}</title>{own}{body}"

    def element(self, number: int) -> LexborNode:
        if number >= len(self._all):
            raise NotFoundError("web.not_found")
        return self._all[number]

    def places(self, rule: Rule | None, rows: Sequence[Row]) -> dict[str, object]:
        """Return the numbers of the records' elements, and of those of each column's cells."""
        table = Table(rule, self._finders) if rule and rule.kind == "html" else None
        if table and table.records and root_of(table.records[0]).mem_id in self._numbers:
            records = table.records
            columns = [[n for own in table.elements(c) for n in own] for c in table.rule.columns]
        else:
            # The rows are from data, or from a copy of the page, so they are found by their values.
            records, columns = (
                [],
                [self._showing(cells) for cells in zip(*rows[:ROWS_SHOWN], strict=True)],
            )
        return {
            "records": [self._numbers[node.mem_id] for node in records],
            "columns": [[self._numbers[node.mem_id] for node in nodes] for nodes in columns],
        }

    def _showing(self, cells: Sequence[str]) -> list[LexborNode]:
        counts = Counter(filter(None, cells))
        return [
            s.node
            for cell in counts
            for s in self._finders.spots(Example("", cell))[: counts[cell]]
        ]

    @cached_property
    def _all(self) -> list[LexborNode]:
        return _elements(self.page.tree.root)

    @cached_property
    def _numbers(self) -> dict[int, int]:
        return {node.mem_id: number for number, node in enumerate(self._all)}


def _elements(root: LexborNode | None) -> list[LexborNode]:
    return [node for node in root.traverse() if node.is_element_node] if root else []


def _as_html(page: Page, rule: Rule) -> Page:
    """Data has no look of its own, so each record is shown as a table of its fields."""
    tables = (
        "".join(
            f"<tr><th align=left>{escape(name[1:])}<td>{escape(text)}"
            for name, text in fields.items()
        )
        for fields in islice(raw_fields(rule, page), ROWS_SHOWN)
    )
    return Page("".join(f"<table>{rows}</table><hr>" for rows in tables), page.url)
