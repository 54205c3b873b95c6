"""Clicking a few rows that have no link, to see which URLs they open."""

from __future__ import annotations

import re

from selectolax.lexbor import LexborNode

from gleanery.fetch.browser.tab import DomSnapshot, Tab, looks_clickable
from gleanery.pages.page import Page
from gleanery.pages.urls import is_url
from gleanery.rules.apply import apply, find_records, read_records
from gleanery.rules.learning.identity import is_action, is_own_link
from gleanery.rules.rule import Column, Row, Rule

CLICKED = Column("link", ":scope", "data-clicked-url")
"""The column of a rule whose links are had only by clicking every row."""

# Enough that rows of several kinds, whose URLs may differ in more than an id, are among them.
_SAMPLES = 6
_OPENS = re.compile(
    r"(?:view|open|read|see|more|details?)\b.{0,12}|.{0,2}(?:详情|查看|详细|詳情).{0,2}", re.I
)
_FORM_CONTROLS = "input, select, textarea, label, button"


async def clicked_links(tab: Tab, rule: Rule, batches: list[list[Row]]) -> list[tuple[Row, str]]:
    """Return rows with the URLs that they open; none if they have links, or open nothing."""
    rows = [row for batch in batches for row in batch]
    for cells in zip(*set(map(tuple, rows)), strict=True):
        links = [cell for cell in cells if is_url(cell)]
        if (
            2 * len(links) > len(cells)
            and is_own_link(links)
            and not _are_images(rule, links, rows)
        ):
            return []
    found: list[tuple[Row, str]] = []
    samples = min(_SAMPLES, len(batches[0]))
    for choice in range(2):
        for sample in range(samples):
            snapshot = await tab.snapshot()
            # A click may have left the list, and a last page may have too few rows to compare.
            if len(apply(rule, snapshot.page)) < samples:
                await tab.load()
                snapshot = await tab.snapshot()
            records, shown = find_records(rule, snapshot.marked), apply(rule, snapshot.page)
            records = [record for record in records if record.text(strip=True)][-len(shown) :]
            at = sample * (len(shown) - 1) // max(samples - 1, 1)
            targets = _targets(records[at])[choice:] if shown and len(records) == len(shown) else []
            if not targets or not (url := await tab.url_behind(targets[0])):
                break
            found.append((shown[at], url))
        if found:
            break
    return found


async def stays_on_click(tab: Tab, rule: Rule, links: list[tuple[Row, str]]) -> bool:
    """Whether the last of the clicks opened its record elsewhere, and left the list in view."""
    snapshot = await tab.snapshot()
    return snapshot.page.url != links[-1][1] and links[-1][0] in apply(rule, snapshot.page)


def clicked_column(rule: Rule) -> int | None:
    attributes = [column.attribute for column in rule.columns]
    return attributes.index(CLICKED.attribute) if CLICKED.attribute in attributes else None


async def with_links(
    tab: Tab, snapshot: DomSnapshot, rule: Rule, rows: list[Row], at: int
) -> tuple[Page, list[Row]]:
    """Click each of these rows. Return the page and the rows, with the URLs in the column `at`."""
    page, linked = snapshot.page.with_text(snapshot.page.text), []
    reading, copies = read_records(rule, snapshot.marked), read_records(rule, page).records
    for record, copy, row in zip(reading.records, copies, reading.cells, strict=True):
        if row not in rows:
            continue
        url = ""
        for target in _targets(record):
            url = url or await tab.url_behind(target) or ""
        copy.attrs[CLICKED.attribute] = url
        linked.append([*row[:at], url, *row[at + 1 :]])
    return Page(page.tree.html or "", page.base), linked


def _are_images(rule: Rule, links: list[str], rows: list[Row]) -> bool:
    row = next(row for row in rows if links[0] in row)
    return "src" in rule.columns[row.index(links[0])].attribute


def _targets(record: LexborNode) -> list[LexborNode]:
    """Return what a visitor would click to open a record: its title, or a word such as "View"."""
    texts = [
        (node, text)
        for node in record.traverse()
        if (text := node.text(deep=False, strip=True)) and not is_action("", text)
    ]
    controls = {node.mem_id for box in record.css(_FORM_CONTROLS) for node in box.traverse()}
    titles = [(node, text) for node, text in texts if node.mem_id not in controls]

    def rank(entry: tuple[LexborNode, str]) -> tuple[bool, int]:
        around = filter(None, (entry[0], entry[0].parent))
        return any(looks_clickable(n) or "onclick" in n.attrs for n in around), len(
            entry[1].encode()
        )

    title = [max(titles, key=rank)[0]] if titles else []
    return (
        title + [node for node, text in texts if _OPENS.fullmatch(text) and node not in title][:1]
    )
