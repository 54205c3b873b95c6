"""Reading a detail page by the rule of its template."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from functools import cached_property
from itertools import groupby

from msgspec import Struct

from gleanery.pages.blocks import FRAME, Block, Layout
from gleanery.pages.main_text import NOT_TEXT, lines_of_kind, main_text
from gleanery.pages.page import Page
from gleanery.rules.apply import apply
from gleanery.rules.details.attachments import Attachment, attachments
from gleanery.rules.details.declared import declared
from gleanery.rules.details.pairs import Labelled, Pair, labelled, name_of
from gleanery.rules.details.tables import Table, tables
from gleanery.rules.rule import MAIN_TEXT, DetailRule, Rule
from gleanery.values.patterns import has_digit

UNNAMED_TABLE, SPECIFICATIONS = "table", "specifications"
_BRIEF_VALUE = 80
_LONGEST_VALUE = 400
_FORM, _LONGEST_FORM = 0.75, 30
"""A form has a label on this share of its lines, and at most so many lines."""


class DetailPage:
    """A page with its parts, each found when first needed."""

    def __init__(self, page: Page) -> None:
        self.page = page
        self.layout = Layout(page, with_fields=True)

    @cached_property
    def frame(self) -> set[int]:
        """The lines of the site's own header and side bars."""
        return lines_of_kind(self.layout, {FRAME})

    @cached_property
    def aside(self) -> set[int]:
        """The lines of the frame, and of comments, teasers and the like."""
        return lines_of_kind(self.layout, NOT_TEXT)

    @cached_property
    def tables(self) -> list[Table]:
        return [table for table in tables(self.layout) if table.start not in self.frame]

    @cached_property
    def labelled(self) -> Labelled:
        return labelled(self.layout, self.tables)

    @cached_property
    def repeated(self) -> list[Pair]:
        return [pair for pair in self.labelled.repeated if pair.start not in self.aside]

    @cached_property
    def declared(self) -> dict[str, str]:
        return declared(self.page)

    @cached_property
    def specifications(self) -> list[Pair]:
        """The labels of a long data sheet, which differ from item to item. Most pages have none."""
        marked = [pair for pair in self.labelled.pairs if pair.evidence in ("markup", "grid")]
        return marked if len(marked) > _LONGEST_FORM else []

    def block_at(self, selector: str) -> Block | None:
        """Return the block that a selector matches, or else the nearest one around the match."""
        node = self.page.tree.css_first(selector)
        blocks = {block.node.mem_id: block for block in self.layout.blocks} if node else {}
        while node and node.mem_id not in blocks:
            node = node.parent
        return blocks[node.mem_id] if node else None

    def is_plain(self, pair: Pair) -> bool:
        """Tell whether one page shows a label to be one: by its tag, or by the form it is in."""
        lines = self.layout.lines
        if pair.start in self.frame or not 0 < len(pair.value) <= _LONGEST_VALUE:
            return False
        if pair.evidence in ("markup", "table"):
            return True
        if pair.evidence == "position" or lines[pair.end - 1].linked == 1:
            return False
        if pair.evidence == "grid":
            return True
        block = lines[pair.start].block
        if block.end - block.start == 1 and block.parent and self._pairs_on[pair.start] == 1:
            block = block.parent
        form = range(block.start, block.end)
        is_brief = _is_brief(pair.value) and len(lines[pair.start].text) < 2 * _BRIEF_VALUE
        if not is_brief or len(form) > _LONGEST_FORM:
            return False
        return sum(at in self._pairs_on for at in form) >= _FORM * len(form)

    @cached_property
    def _pairs_on(self) -> Counter[int]:
        sure = (pair for pair in self.labelled.pairs if pair.evidence != "position")
        return Counter(at for pair in sure for at in range(pair.start, pair.end))


class Reading(Struct):
    """All that a detail page says."""

    fields: dict[str, str]
    """A value for each of the rule's names, "" where there is none; then labels that are new."""
    unsure: dict[str, str] = {}
    """Labels that are new to the rule, and that another page has to confirm."""
    tables: dict[str, list[dict[str, str]]] = {}
    attachments: list[Attachment] = []


def read_detail(rule: DetailRule, page: DetailPage) -> Reading:
    fields = dict.fromkeys(rule.names, "")
    if rule.columns:
        whole_page = Rule("html", rule.columns)
        for row in apply(whole_page, page.page):
            fields.update(zip(whole_page.names, row, strict=True))
    for name in rule.declared:
        fields[name] = page.declared.get(name, "")
    reading = Reading(fields, attachments=attachments(page.layout, page.frame))
    _read_labels(rule, page, reading)
    if rule.text:
        block = page.block_at(rule.text)
        if block or rule.marks:
            fields[MAIN_TEXT] = main_text(page.layout, block, rule.skip, is_whole=False).text
    for table in (*page.tables, *_lists(page)):
        name = page.labelled.section_at(table.start)
        name = name if name and not has_digit(name) else UNNAMED_TABLE
        reading.tables.setdefault(name, []).extend(table.rows)
    if page.specifications:
        reading.tables[SPECIFICATIONS] = [
            {"section": pair.section, "label": pair.label, "value": pair.value}
            for pair in page.specifications
        ]
    return reading


def apply_detail(rule: DetailRule, page: Page) -> dict[str, str]:
    """Return the cells that a page gives its record."""
    return read_detail(rule, DetailPage(page)).fields


def _lists(page: DetailPage) -> Iterator[Table]:
    """Yield as tables the groups of labels that a section repeats, such as one for each lot."""
    for _, group in groupby(page.repeated, lambda pair: pair.section):
        rows: list[dict[str, str]] = [{}]
        for pair in (pairs := list(group)):
            if pair.label in rows[-1]:
                rows.append({})
            rows[-1][pair.label] = pair.value
        if len(rows) > 1 and len(rows[0]) > 1:
            yield Table(pairs[0].start, pairs[-1].end, rows)


def _read_labels(rule: DetailRule, page: DetailPage, reading: Reading) -> None:
    fields, labels, new = reading.fields, set(rule.labels), []
    met = {name.casefold() for name in (*rule.ignored, *rule.names)}
    for pair in page.labelled.pairs:
        name = name_of(pair, labels)
        # A rule that a person wrote, or release 0.1.0 learned, means a label's first use.
        for each in (name,) if rule.marks else (name, *_spellings(page, pair)):
            if each in labels and not fields[each]:
                fields[each] = pair.value
        if name and pair.value and name.casefold() not in met and pair.start not in page.frame:
            new.append(pair)
    # A label that stands once on most pages stands once for each lot on others.
    for label in labels.intersection(pair.label for pair in page.repeated):
        values = dict.fromkeys(pair.value for pair in page.repeated if pair.label == label)
        fields[label] = fields[label] or "; ".join(filter(None, values))
    if not new or not any(fields.values()):
        return
    known = {_markup(page, pair) for pair in page.labelled.pairs if pair.name in labels}
    for pair in new:
        is_alike = pair.evidence == "position" and _markup(page, pair) in known
        if (is_alike or page.is_plain(pair)) and not page.specifications:
            fields[pair.name] = pair.value
        elif pair.evidence != "position" and len(pair.value) <= _LONGEST_VALUE:
            reading.unsure[pair.name] = pair.value


def _spellings(page: DetailPage, pair: Pair) -> tuple[str, str]:
    """Return a label bare, and as its line has it."""
    return pair.label, page.layout.lines[pair.start].text.strip(":： ")


def _markup(page: DetailPage, pair: Pair) -> tuple[object, ...]:
    """Describe a label's markup, which the labels of one form share and their values do not."""
    line = page.layout.lines[pair.start]
    nodes = (line.styles[0].node, *(block.node for block in line.block.upwards()))
    return pair.evidence, *((node.tag, node.attrs.get("class")) for node in nodes)


def _is_brief(value: str) -> bool:
    """After a colon in running text, a sentence is more often a quotation than a value."""
    return len(value) < _BRIEF_VALUE and not any(mark in value for mark in "。“”！？!?")
