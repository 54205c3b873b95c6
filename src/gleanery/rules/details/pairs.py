"""The labels on a detail page, each with the value beside it and the section that it is in."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Container, Iterator
from itertools import accumulate, takewhile
from typing import Literal

from msgspec import Struct

from gleanery.pages.blocks import LEVELS, Block, Layout, Line
from gleanery.rules.details.labels import FIRM, LONGEST, NUMBERING, as_label, without_remarks
from gleanery.rules.details.tables import Table
from gleanery.text.fold import has_han
from gleanery.values.patterns import kind

Evidence = Literal["markup", "colon", "grid", "table", "position"]

_COLONS = (":", "：")
# A colon in a time or in a URL ends no label.
_COLON = re.compile(r"：(?<!\d：(?=\d))|:(?<!\d:(?=\d))(?!//)")
_GAP = re.compile(r"\s{2,}|[　\xa0|；;，。•·【]|(?<=[^\0-~])\s|\s(?=[^\0-~])")
_NUMBER = re.compile(r"\d[\d,.]*")
# The bracket of "1) first" numbers an item, and closes nothing.
_UNOPENED = re.compile(r"(?:[^()（）]|[(（][^()（）]*[)）])*?[^\s()（）;；，。、]{4}(?=）)")
_JOINT = re.compile(r"[a-z][A-Z][a-z]")
_LABEL_CLASS = re.compile(r"label|(?<![a-z])(?:key|lbl|term)(?![a-z])", re.IGNORECASE)
_TITLE_CLASS = re.compile(r"tit|head|caption", re.IGNORECASE)
_HEADING_TAGS = ("h2", "h3", "h4", "h5", "h6", "caption", "summary")
_EMPTY_FIELD = "input[type=text]:is([value=''], :not([value]))"
_AROUND_VALUE = "|;；，,·•【】 "
_VALUE_LINES = 12
_MOSTLY_LINKS, _MENU_LINKS = 0.6, 8
"""So many links, with what stands between them, are a menu and no value."""


class Pair(Struct):
    label: str
    value: str
    evidence: Evidence
    """What shows that it is a label. Position alone needs other pages to confirm it."""
    start: int
    end: int
    """The lines of the label and its value."""
    section: str = ""
    """The heading above it."""
    name: str = ""
    """Its column: the label, after what tells it from its namesakes. "" for one in a list."""


class Labelled(Struct):
    pairs: list[Pair]
    sections: dict[int, str]
    """The headings, by their lines."""
    repeated: list[Pair] = []
    """Those that belong to a list on the page: of lots, say, or of comments."""

    def section_at(self, line: int) -> str:
        return next((name for at, name in reversed(self.sections.items()) if at < line), "")


def qualified(section: str, label: str) -> str:
    return f"{section} / {label}"


def label_in(name: str) -> str:
    return name.rpartition(" / ")[2]


def labelled(layout: Layout, tables: list[Table]) -> Labelled:
    """Return all that may be a label and its value, in page order."""
    lines, found, section = layout.lines, Labelled([], {}), ""
    table_at = {table.start: table for table in tables}
    at, unread = 0, []
    while at < len(lines):
        line, pairs = lines[at], []
        if line.block.tag == "h1":
            pass
        elif table := table_at.get(at):
            only = table.rows[0].items() if len(table.rows) == 1 else ()
            found.pairs += [Pair(*cell, "table", at, table.end, section) for cell in only]
            at = table.end
            continue
        elif ":" in line.text or "：" in line.text:
            pairs = list(_inline_pairs(line, at))
            unread += [at] * (not pairs and len(line.text) <= LONGEST)
        elif len(line.runs) > 1 and (pair := _leading_element(line, at)):
            pairs = [pair]
        is_open = bool(pairs) and not pairs[-1].value
        if is_open or (not pairs and len(line.text) <= LONGEST):
            label = pairs.pop().label if is_open else "" if line.linked else as_label(line.text)
            if label and (pair := _block_pair(layout, at, label, is_open, table_at)):
                pairs.append(pair)
            if label and (
                (is_open and not pair)
                or ((not pair or pair.evidence == "position") and _heads(line))
            ):
                section = found.sections[at] = without_remarks(label)
        for pair in pairs:
            pair.section = section
        found.pairs += pairs
        at = pairs[-1].end if pairs and pairs[-1].evidence != "position" else at + 1
    if listed := {each for at in unread for each in _list_of_firms(lines, at)}:
        found.pairs = [pair for pair in found.pairs if pair.start not in listed]
    found.repeated = _name(found.pairs)
    return found


def _list_of_firms(lines: list[Line], at: int) -> Iterator[int]:
    """Yield the lines around "A Ltd: 93.5 points" that are written like it. They name firms too."""

    def form(text: str) -> str:
        return _NUMBER.sub("0", _COLON.split(text)[-1]).strip(_AROUND_VALUE + "。")

    own = form(text := lines[at].text)
    if "0" in own and FIRM.search(_COLON.split(text)[0].strip()):
        for others in (range(at + 1, len(lines)), range(at - 1, -1, -1)):
            nearby = others[:_VALUE_LINES]
            yield from takewhile(lambda other: form(lines[other].text) == own, nearby)


def _heads(line: Line) -> bool:
    """Tell whether a line that reads like a label is marked as a heading."""
    block = line.block
    if block.tag in _HEADING_TAGS or NUMBERING.match(line.text):
        return True
    if all(style.level <= LEVELS["b"] or style.node.tag == "legend" for style in line.styles):
        return True
    attributes = block.node.attributes
    is_spanning = "colspan" in attributes or "rowspan" in attributes
    return is_spanning or bool(_TITLE_CLASS.search(attributes.get("class") or ""))


def _inline_pairs(line: Line, at: int) -> Iterator[Pair]:
    """Yield a pair for each colon that ends a label. Only the last may have no value."""
    text, edges = "".join(line.runs), list(accumulate(map(len, line.runs)))
    label, start = "", 0
    for colon in _COLON.finditer(text):
        end = colon.start()
        begin, following = _label_before(text, start, end, edges, is_first=not start)
        is_linked = line.linked and line.styles[sum(edge < end for edge in edges)].link
        if not following or is_linked:
            continue
        if label and (value := _value(text[start:begin])):
            yield Pair(label, value, "colon", at, at + 1)
        label, start = following, colon.end()
    if label:
        yield Pair(label, _value(text[start:]), "colon", at, at + 1)


def _label_before(
    text: str, start: int, end: int, edges: list[int], *, is_first: bool
) -> tuple[int, str]:
    """Return where the label that ends at a colon begins, and the label.

    It opens its line, or follows a gap or the edge of an element.
    """
    whole = as_label(text[start:end]) if is_first else ""
    if whole and not _GAP.search(whole) and not _is_run_together(text, edges, end):
        return start, whole
    floor = max(start, end - 2 * LONGEST)
    gaps = [gap.end() for gap in _GAP.finditer(text, floor, end)]
    for begin in sorted({*gaps, *(edge for edge in edges if floor < edge < end)}, reverse=True):
        words = text[begin:end].strip()
        if len(words) > 1:  # Chinese forms pad short labels with spaces, to line them up.
            is_clause = has_han(words) and text[begin - 1] in "，。" and len(words) > 8
            return (
                (begin, label) if (label := as_label(words)) and not is_clause else (start, whole)
            )
    return start, whole


def _is_run_together(text: str, edges: list[int], end: int) -> bool:
    """Only a style sheet parts the words of `<b>Table</b><i>Article no.:</i>`."""
    return edges[0] < end and any(_JOINT.match(text, edge - 1) for edge in edges if edge < end)


def _value(text: str) -> str:
    """Return a value's words. After a label in brackets, they end with the brackets."""
    if "）" in text and (found := _UNOPENED.match(text)):
        text = found[0]
    return " ".join(text.split()).strip(_AROUND_VALUE)


def _leading_element(line: Line, at: int) -> Pair | None:
    """Read `<b>Weight</b> 12 t`."""
    first, last = line.styles[0], line.styles[-1]
    if first is last or first.link or first.node is line.block.node:
        return None
    length = sum(style is first for style in line.styles)
    if length > 1 or line.runs[1].startswith(",") or not (label := as_label(line.runs[0])):
        return None
    value = _value("".join(line.runs[1:]))
    is_marked = first.node.tag == "label" or _LABEL_CLASS.search(
        first.node.attrs.get("class") or ""
    )
    return Pair(label, value, "markup" if is_marked else "position", at, at + 1) if value else None


def _block_pair(
    layout: Layout, at: int, label: str, has_colon: bool, tables: Container[int]
) -> Pair | None:
    """Read a label that ends its line, with the block or the line that follows it."""
    lines, block = layout.lines, layout.lines[at].block
    is_marked = lines[at].styles[0].node.tag == "label"
    while block.end - block.start == 1:
        is_marked |= block.tag in ("th", "dt")
        is_marked |= bool(_LABEL_CLASS.search(block.node.attrs.get("class") or ""))
        if block.tag in ("td", "th", "dt") or not block.parent or block.parent.end > block.end:
            break
        if block.parent.start < block.start:
            break
        block = block.parent
    is_whole = block.end - block.start == 1
    has_colon |= at + 1 < len(lines) and lines[at + 1].text in _COLONS
    is_cell = is_whole and block.tag in ("td", "th")
    values = _blocks_after(layout, block) if is_whole else []
    evidence: Evidence = "markup" if is_marked or (is_cell and has_colon) else "colon"
    if not (is_marked or has_colon):
        if not values or not block.parent:
            return None
        if is_cell and _is_in_a_grid(block, block.parent):
            evidence = "grid"
        elif (block.parent.start, block.parent.end) == (at, values[-1].end) or (
            _heads(lines[at]) and block.tag != "p"
        ):
            evidence = "position"
        else:
            return None
    if values:
        end = values[-1].end
    elif not is_cell and at + 1 < (block.parent.end if is_whole and block.parent else block.end):
        end = at + 2
    else:
        return None
    if end - at > _VALUE_LINES or any(line in tables for line in range(at + 1, end)):
        return None
    below = lines[values[0].start if values else at + 1 : end]
    # What a label is followed by may be other labels: it is then their heading.
    is_set_apart = evidence in ("markup", "grid") and values and len(below) == 1
    if below and (_opens_with_label(below[0], alone=bool(is_set_apart)) or _is_section(below[0])):
        return None
    if evidence == "markup" and not has_colon and _is_left_empty(lines, at, bool(values)):
        return None
    if sum(len(line.runs) for line in below if line.linked > _MOSTLY_LINKS) > 2 * _MENU_LINKS:
        return None
    parts = [layout.text_of(value) for value in values] or [below[0].text]
    return Pair(
        label, ", ".join(filter(None, parts)).lstrip(":： "), evidence, at, max(end, at + 1)
    )


def _is_left_empty(lines: list[Line], at: int, has_block_after: bool) -> bool:
    """Tell whether what follows a form's label is not its value, as its field is empty."""
    block = lines[at].block
    is_label = lines[at].styles[0].node.tag == "label"
    if has_block_after:
        return is_label and block.node.css_first("input, textarea, select") is not None
    # A group of a label and a box with its value.
    is_group = is_label and (block.start, block.end) == (at, at + 2) and bool(block.children)
    return not is_group or block.node.css_first(_EMPTY_FIELD) is not None


def _blocks_after(layout: Layout, block: Block) -> list[Block]:
    """Return the block that holds the value of the label in this one, or its several `dd`s."""
    siblings = block.parent.children if block.parent else []
    after = siblings[block.place + 1 : block.place + _VALUE_LINES]
    if block.tag == "dt":
        return after[: next((at for at, each in enumerate(after) if each.tag != "dd"), len(after))]
    end = block.end
    for each in after:
        if each.start != end or each.tag == "th":
            break
        is_spacer = each.end == each.start and (each.tag != "td" or len(siblings) % 2)
        if not is_spacer and not (each.end == end + 1 and layout.lines[end].text in _COLONS):
            return [each]
        end = each.end
    return []


def _is_in_a_grid(cell: Block, row: Block) -> bool:
    """Tell whether a cell is a label by its place in a row that reads label, value, …"""
    left = len(row.children) - cell.place
    return left in (2, 4, 6) and (not cell.place % 2 or "rowspan" in row.children[0].node.attrs)


def _opens_with_label(line: Line, *, alone: bool) -> bool:
    colon = _COLON.search(line.text, 0, LONGEST)
    if not colon or (alone and colon.end() < len(line.text)):
        return False
    return bool(as_label(line.text[: colon.start()]))


def _is_section(line: Line) -> bool:
    if line.block.tag in ("td", "dd"):
        return False
    is_heading = line.block.tag in _HEADING_TAGS or line.block.tag == "h1"
    return is_heading or bool(NUMBERING.match(line.text) and as_label(line.text))


def _name(pairs: list[Pair]) -> list[Pair]:
    """Name each pair, and return those that nothing tells from their namesakes.

    A label that comes again is named after its section, or else after the label before.
    """
    sure = [pair for pair in pairs if pair.evidence != "position"]
    namesakes: dict[str, list[Pair]] = defaultdict(list)
    for pair in sure:
        namesakes[pair.label].append(pair)
    guesses = Counter(pair.label for pair in pairs if pair.evidence == "position")
    for pair in pairs:
        if pair.evidence == "position" and pair.label not in namesakes:
            pair.name = pair.label if guesses[pair.label] == 1 else ""
    owners, listed = _owners(sure, namesakes), set[int]()
    for label, alike in namesakes.items():
        options = [pair.section for pair in alike], [owners[id(pair)] for pair in alike]
        apart = next((names for names in options if len({*names} - {""}) == len(alike)), None)
        filled = [pair for pair in alike if pair.value] or alike
        if len({pair.value for pair in filled}) == 1:
            filled[0].name = label
        elif apart:
            for pair, section in zip(alike, apart, strict=True):
                pair.section, pair.name = section, qualified(section, label)
        else:
            listed.update(map(id, alike))
    return [pair for pair in sure if id(pair) in listed]


def _owners(pairs: list[Pair], namesakes: dict[str, list[Pair]]) -> dict[int, str]:
    """Return, by each pair's `id`, the label that opens its group: the buyer, for an address.

    Two parties may stand side by side, so that their details come in turns.
    """
    owners: dict[int, str] = {}
    openers: list[Pair] = []
    turn, last = 0, ""
    for at, pair in enumerate(pairs):
        if len(namesakes[pair.label]) == 1:
            openers.append(pair)
            owners[id(pair)] = ""
            continue
        turn, last = (turn + 1) * (pair.label == last), pair.label
        is_in_turns = turn or (at + 1 < len(pairs) and pairs[at + 1].label == last)
        wanted = openers[-2:][turn : turn + 1] if is_in_turns else openers[-1:]
        owners[id(pair)] = "".join(each.label for each in wanted if _may_own(each, pair))
    return owners


def _may_own(opener: Pair, pair: Pair) -> bool:
    """A party has a name, where a sum or a date has digits."""
    is_near = pair.start - opener.start < _VALUE_LINES and opener.section == pair.section
    return is_near and kind(opener.value) == "short" and not opener.value[-1:].isdigit()
