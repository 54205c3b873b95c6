"""Reading a detail page by the rule of its template."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Iterator
from functools import cached_property
from itertools import groupby

from msgspec import Struct

from gleanery.pages.blocks import FRAME, Block, Layout
from gleanery.pages.main_text import NOT_TEXT, lines_of_kind, main_text
from gleanery.pages.page import Page
from gleanery.pages.text import visible_text
from gleanery.rules.apply import apply
from gleanery.rules.details.attachments import Attachment, attachments
from gleanery.rules.details.declared import declared
from gleanery.rules.details.pairs import Labelled, Pair, labelled, qualified
from gleanery.rules.details.tables import Table, tables
from gleanery.rules.rule import MAIN_TEXT, DetailRule, Rule
from gleanery.strings import collapse_spaces
from gleanery.values.patterns import has_digit

UNNAMED_TABLE, SPECIFICATIONS = "table", "specifications"
_LONGEST_NAME = 40
"""Bytes in a heading that names a table."""
_BRIEF_VALUE = 80
_LONGEST_VALUE = 400
_FORM, _LONGEST_FORM = 0.75, 30
"""A form has a label on this share of its lines, and at most so many lines."""


class DetailPage:
    """A page with its parts, each found when first needed."""

    def __init__(self, page: Page) -> None:
        self.page = page

    def __reduce__(self) -> tuple[type[DetailPage], tuple[Page]]:
        """It goes from a node to the coordinator as its text."""
        return DetailPage, (self.unparsed().page,)

    def unparsed(self) -> DetailPage:
        return DetailPage(self.page.with_text(self.page.text))

    @cached_property
    def layout(self) -> Layout:
        return Layout(self.page, with_fields=True)

    @property
    def title(self) -> str:
        return " ".join(node.text() for node in self.page.tree.css("title, h1")[:2]).strip()

    @property
    def said(self) -> str:
        """All its text, be it in a menu or hidden."""
        whole = body.text() if (body := self.page.tree.body) else ""
        return " ".join([whole, visible_text(self.page), *(one.text for one in self.layout.lines)])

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

    def lines_of(self, pair: Pair) -> set[str]:
        return {line.text for line in self.layout.lines[pair.start : pair.end]}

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
    """All that a detail page says. No value depends on which other labels the rule has."""

    fields: dict[str, str]
    """A value for each of the rule's names, "" where there is none."""
    spare: dict[str, str] = {}
    """The value that each other label would have."""
    plain: set[str] = set()
    """The spare labels that this page alone shows to be labels."""
    likely: set[str] = set()
    """Those that another page has to confirm."""
    tables: dict[str, list[dict[str, str]]] = {}
    attachments: list[Attachment] = []

    @property
    def filled(self) -> int:
        return sum(map(bool, self.fields.values())) + len(self.plain)


def read_detail(rule: DetailRule, page: DetailPage) -> Reading:
    fields = dict.fromkeys(rule.names, "")
    if rule.columns:
        whole_page = Rule("html", rule.columns)
        for row in apply(whole_page, page.page):
            fields.update(zip(whole_page.names, row, strict=True))
    for name in rule.declared:
        fields[name] = page.declared.get(name, "")
    files = [file for file in attachments(page.layout, page.frame) if file.url not in rule.ignored]
    reading = Reading(fields, attachments=files)
    _read_labels(rule, page, reading)
    if rule.text:
        block = page.block_at(rule.text)
        if block or rule.marks:
            fields[MAIN_TEXT] = _text(rule, page, block)
    for table in (*page.tables, *_lists(page)):
        name = page.labelled.section_at(table.start)
        is_name = 0 < len(name.encode()) <= _LONGEST_NAME and not has_digit(name)
        name = name if is_name and not page.title.startswith(name) else UNNAMED_TABLE
        reading.tables.setdefault(name, []).extend(table.rows)
    if page.specifications:
        reading.tables[SPECIFICATIONS] = [
            {"section": pair.section, "label": pair.label, "value": pair.value}
            for pair in page.specifications
        ]
    return reading


def apply_detail(rule: DetailRule, page: Page) -> dict[str, str]:
    """Return the cells that a page gives its record."""
    reading = read_detail(rule, DetailPage(page))
    return reading.fields | {n: text for n, text in reading.spare.items() if n in reading.plain}


def _text(rule: DetailRule, page: DetailPage, block: Block | None) -> str:
    text = main_text(page.layout, block, rule.skip, is_whole=False).text
    is_small = block and 2 * (block.end - block.start) < len(page.layout.lines)
    if block and is_small and rule.marks and ":nth-child" in rule.text:
        # A selector that counts elements is led astray by one more of them.
        found = main_text(page.layout, None, rule.skip, is_whole=False)
        is_apart = found.block and not found.block.start <= block.start < found.block.end
        if len(found.text) > (10 if is_apart else 3) * len(text):
            return found.text
    return text


def _lists(page: DetailPage) -> Iterator[Table]:
    """Yield as tables the groups of labels that a section repeats, such as one for each lot."""
    for _, group in groupby(page.repeated, lambda pair: pair.section):
        rows: list[dict[str, str]] = [{}]
        for pair in (pairs := list(group)):
            if pair.label in rows[-1]:
                rows.append({})
            rows[-1][pair.label] = pair.value
        if len(rows) > 1 and len(rows[0]) > 1 and rows[0].keys() == rows[1].keys():
            yield Table(pairs[0].start, pairs[-1].end, rows)


def _read_labels(rule: DetailRule, page: DetailPage, reading: Reading) -> None:
    found: dict[str, Pair] = {}
    for pair in page.labelled.pairs:
        within = qualified(pair.section, pair.label) if pair.section else ""
        for name in (pair.name, within) if pair.value and pair.name else ():
            found.setdefault(name, pair)
    values = {name: pair.value for name, pair in found.items()}
    # A label that stands once on most pages stands once for each lot on others.
    for label, alike in groupby(sorted(page.repeated, key=_label), _label):
        values.setdefault(label, "; ".join(dict.fromkeys(p.value for p in alike if p.value)))
    if not rule.marks:
        values |= _first_uses(page, rule.labels)
    reading.fields |= {label: values.get(label, "") for label in rule.labels}
    met = {*rule.ignored, *reading.fields}
    reading.spare = {name: text for name, text in values.items() if name not in met}
    new = [pair for name, pair in found.items() if name == pair.name and name not in met]
    # What the first pages all said beside the record is a column once a page says otherwise.
    new = [pair for pair in new if not (rule.skip and page.lines_of(pair).issubset(rule.skip))]
    placed = [found[n] for n in rule.labels if n in found and found[n].evidence == "position"]
    known = {markup(page, pair) for pair in placed} if new else set()
    for pair in () if page.specifications else new:
        if pair.evidence == "position":
            reading.plain.update([pair.name] * bool(known and markup(page, pair) in known))
        elif page.is_plain(pair):
            reading.plain.add(pair.name)
        elif len(pair.value) <= _LONGEST_VALUE and pair.start not in page.aside:
            reading.likely.add(pair.name)


def _label(pair: Pair) -> str:
    return pair.label


def _first_uses(page: DetailPage, labels: Collection[str]) -> dict[str, str]:
    """In a rule that a person wrote, or release 0.1.0 learned, a label means its first use.

    It need not look like a label: any text that stands alone has for its value what follows it.
    """
    lines, found = page.layout.lines, dict[str, str]()
    for pair in page.labelled.pairs:
        head = "".join(lines[pair.start].text.split())
        spelt = (label for label in labels if label.endswith(pair.label) and label in head)
        for label in (pair.label, *spelt) if pair.value else ():
            found.setdefault(label, pair.value)
    wanted = {_bare(label): label for label in labels if label not in found}
    for at, line in enumerate(lines if wanted else ()):
        for index, run in enumerate(line.runs):
            if label := wanted.get(_bare(run), ""):
                rest = collapse_spaces("".join(line.runs[index + 1 :])).lstrip(":： ")
                found.setdefault(label, rest or "".join(one.text for one in lines[at + 1 : at + 2]))
    return {label: found[label] for label in labels if label in found}


def _bare(text: str) -> str:
    return "".join(text.split()).strip(":：*【】[]")


def markup(page: DetailPage, pair: Pair) -> tuple[object, ...]:
    """Describe a label's markup, which the labels of one form share and their values do not."""
    line = page.layout.lines[pair.start]
    nodes = (line.styles[0].node, *(block.node for block in line.block.upwards()))
    return pair.evidence, *((node.tag, node.attrs.get("class")) for node in nodes)


def _is_brief(value: str) -> bool:
    """After a colon in running text, a sentence is more often a quotation than a value."""
    return len(value) < _BRIEF_VALUE and not any(mark in value for mark in "。“”！？!?")
