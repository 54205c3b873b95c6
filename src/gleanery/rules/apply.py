"""Reading a page's records with a rule: the hot path of every crawl.

Each column is one query over the part of the page that holds the list, and each hit is handed
to the record around it. That costs half as much as a query for each cell.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import cache
from itertools import compress
from operator import attrgetter
from typing import NamedTuple

from msgspec.structs import replace
from selectolax.lexbor import LexborNode

from gleanery.pages.page import Page
from gleanery.pages.scripts import script_link
from gleanery.pages.text import lines_of, text_after, text_of
from gleanery.rules.cell_spans import SPANNING, spread
from gleanery.rules.cells import cut, gather, is_cut, trim, written
from gleanery.rules.icons import icon_text
from gleanery.rules.json_lists import apply_json
from gleanery.rules.region import Region, around, select
from gleanery.rules.rule import Column, Row, Rule
from gleanery.rules.transposed import TRANSPOSED, with_transposed

_URL_ATTRIBUTES = ("href", "src", "original", "url", "poster", "onclick")
"""An attribute whose name ends in one of these holds a URL."""

Reader = Callable[[LexborNode], str]


class PageRows(NamedTuple):
    """What a rule read from a page."""

    rows: list[Row]
    records: list[LexborNode]
    """The elements that the rule matched, other than rows of headings. None for JSON."""
    cells: list[Row]
    """The row of each element, even if it is empty."""


def apply(rule: Rule, page: Page) -> list[Row]:
    """Return the page's records, in page order."""
    return read_records(rule, page).rows


def read_records(rule: Rule, page: Page) -> PageRows:
    if rule.kind == "json":
        return PageRows(apply_json(rule, page), [], [])
    records = find_records(rule, page)
    if not records or not rule.columns:
        return PageRows([], [], [])
    region = Region(records, rule.siblings)
    owners = owners_of(records, rule.siblings)
    ids = [record.mem_id for record in records]
    columns = [_read(rule, column, page, region, owners, ids) for column in rule.columns]
    cells = list(map(list, zip(*columns, strict=True)))
    if headings := [(at, c.heading) for at, c in enumerate(rule.columns) if c.heading]:
        kept = [not _is_header_row(headings, row) for row in cells]
        if not all(kept) and len({(*r,) for r, k in zip(cells, kept, strict=True) if not k}) > 2:
            # Rows of headings are alike. These are records, with links such as "Reviews".
            kept = [any(row[at] not in ("", heading) for at, heading in headings) for row in cells]
        records, cells = list(compress(records, kept)), list(compress(cells, kept))
    return PageRows(list(filter(any, cells)), records, cells)


def try_columns(rule: Rule, page: Page, columns: Sequence[Column]) -> list[dict[int, str]]:
    """Return the values that each further column would have, by the index of their records."""
    wider = replace(rule, columns=(*rule.columns, *(replace(c, heading="") for c in columns)))
    cells = read_records(wider, page).cells if columns else []
    places = range(len(rule.columns), len(wider.columns))
    return [{at: row[place] for at, row in enumerate(cells) if row[place]} for place in places]


def find_records(rule: Rule, page: Page) -> list[LexborNode]:
    """Return the records' elements. Table rows come with their spanning cells filled in."""
    tables, is_transposed, _ = rule.records.partition(TRANSPOSED)
    root = (with_transposed(page, tables or "table") if is_transposed else page).tree.root
    records = select(root, rule.records) if root else []
    if not records or rule.siblings or is_transposed or records[0].tag != "tr":
        return records
    if around(records).css_first(SPANNING) is None:
        return records
    # Others read the same page, so the cells are spread in a copy of it.
    records = select(Page(page.text).tree.root or records[0], rule.records)
    sections = {parent.mem_id: parent for record in records if (parent := record.parent)}
    full_width = {row for section in sections.values() for row in spread(section)}
    rows = [record for record in records if record.mem_id not in full_width]
    # Some lists are nothing but wide cells. A page with only a "no results" row is not one.
    return (
        rows
        if rows or any(":nth-child" in c.selector or c.heading for c in rule.columns)
        else records
    )


def reader(column: Column, page: Page, without: set[int]) -> Reader:
    """Return the function that gives a column's value for one element."""
    if column.template or column.labels:
        raw = _plain_reader(column, page, without)
        return lambda node: written(column, value := raw(node), {".": value}.get)
    return _plain_reader(column, page, without)


def _plain_reader(column: Column, page: Page, without: set[int]) -> Reader:
    if column.attribute:
        return _attribute_reader(column, page)
    if column.following:
        return lambda node: trim(cut([text_after(node)], column))
    if without or is_cut(column):
        return lambda node: cut(lines_of(node, without), column)
    if column.icon:
        return lambda node: text_of(node) or icon_text(node)
    return text_of


def _attribute_reader(column: Column, page: Page) -> Reader:
    names = column.attribute.lower().replace(",", " ").split()
    is_url = not column.template and any(name.endswith(_URL_ATTRIBUTES) for name in names)
    is_part = is_cut(column)

    def read(node: LexborNode) -> str:
        attributes = node.attrs
        for name in names:
            if value := attributes.get(name):
                if name == "onclick" and is_url:
                    value = f"javascript:{value}"
                value = _url(value, page) if is_url else " ".join(value.split())
                if value:
                    return cut([value], column) if is_part else value
        return ""

    return read


def _url(href: str, page: Page) -> str:
    href = href.strip()
    if href[:1] != "/":
        if href[:11].lower() == "javascript:":
            href = script_link(page, href[11:])
        if href in ("", "#") or href.startswith(("data:", "about:")):
            return ""
    # What cannot be joined stays as written: mailto:, or a path on a page with no URL.
    return page.resolve(href) or href


def owners_of(records: list[LexborNode], siblings: bool) -> dict[int, int]:
    """Map the `mem_id` of each record's elements to the record's place."""
    owners = {record.mem_id: at for at, record in enumerate(records)}
    if siblings:
        for at, record in enumerate(records):
            node = record.next
            while node is not None and node.mem_id not in owners:
                owners[node.mem_id] = at
                node = node.next
    return owners


def _read(
    rule: Rule, column: Column, page: Page, region: Region, owners: dict[int, int], ids: list[int]
) -> list[str]:
    """Return one column's cell in each record."""
    if column.parts:
        parts = [_read(rule, part, page, region, owners, ids) for part in column.parts]
        return [gather(column, row) if any(row) else "" for row in zip(*parts, strict=True)]
    without = {node.mem_id for node in region.select(column.without)} if column.without else set()
    read = reader(column, page, without)
    hits = region.select(in_page(column.selector, rule.records))
    if len(hits) == len(ids) and _is_one_to_a_record(hits, ids):
        return list(map(read, hits))
    cells = [""] * len(ids)
    more: dict[int, list[str]] = {}
    owner_of = owners.get
    for hit in hits:
        node: LexborNode | None = hit
        while node is not None and (at := owner_of(node.mem_id)) is None:
            node = node.parent
        if at is None:
            continue
        if not cells[at]:
            cells[at] = read(hit)
        elif column.every and (value := read(hit)):
            more.setdefault(at, [cells[at]]).append(value)
    for at, values in more.items():
        cells[at] = ", ".join(values)
    return cells


def _is_one_to_a_record(hits: list[LexborNode], ids: list[int]) -> bool:
    """Most columns have one hit in each record, all at one depth, which takes no Python loop."""
    node, depth = hits[0], 0
    while node.mem_id != ids[0]:
        if (parent := node.parent) is None:
            return False
        node, depth = parent, depth + 1
    try:
        return list(map(_id_above(depth), hits)) == ids
    except AttributeError:
        return False


@cache
def _id_above(depth: int) -> Callable[[LexborNode], int]:
    return attrgetter("parent." * depth + "mem_id")


def in_page(selector: str, records: str) -> str:
    """Spell out `:scope`, the record itself, which the selector engine does not know."""
    return selector.replace(":scope", f":is({records})")


def _is_header_row(headings: list[tuple[int, str]], row: Row) -> bool:
    """Most headings are enough, as one may have changed or gained a sort arrow."""
    same = [row[at] == heading for at, heading in headings if row[at]]
    return 2 * sum(same) > len(same)
