"""Finding a field's value in a text: after its label, under it in a table, or in a phrase."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cache
from itertools import takewhile
from typing import NamedTuple

from gleanery.facts.domain import Domain, Field
from gleanery.facts.text import Text, any_of
from gleanery.facts.values import Context, Value, is_organisation, read_value
from gleanery.text.fold import HAN
from gleanery.values.headings import Heading, hints_at, split_heading

_NUMBERING = r"(?:\(?[一二三四五六七八九十]{1,2}[、)]|\(?\d\d?(?:\.\d\d?)*[.、)]?) ?"
_ASIDES = r"(?P<asides>(?:\s?\([^()\n]{0,40}\)){0,3})"
_WORD_START = r"(?:(?<![a-z])|(?![a-z]))"
_LABEL = rf"{_WORD_START}%s{_ASIDES}(?P<gap>[\]】]?\s?:\s?|[为是]:?\s?|[\]】]\s?|\s|(?=[\d¥]))"
_BEFORE_LABEL = re.compile(rf"(?:{_NUMBERING})?[*【\[]?")
_IN_PHRASE = r"(?:[^,。;]|,(?=\d{3}| \d{4}| inc| llc| ltd)){2,70}"
_WORDY = ("text", "title")
_FIGURES = ("date", "money", "weight")
_TABLE_CELLS = 40
_LONGEST_HEADING = 24
_LOOK_BACK = 150
_LETTER = re.compile(rf"(\\.|\[(?:\\.|[^\]])*\]|\(\?<[=!][^()]*\))|[{HAN}]")
_TRUSTED = 2
_is_qualifier = re.compile(rf"[{HAN}]{{1,4}}").fullmatch
_is_rank = re.compile(
    "排名|名次|排序|rank|是否(?:中[标选]|成交)|(?:中标|成交|评[标审])(?:结果|情况)"
).search
_is_first = re.compile(r"第?[一1](?!\d)|first|是|中[标选]|成交|yes").match
_is_void = re.compile("[废流]标|终止|(?:采购)?失败|无效|否决|not awarded|cancelled").match
_WORDS_BEFORE = re.compile(r"(?:^|\. )([a-z][a-z' -]{0,40}) \Z", re.MULTILINE)
_is_clause = re.compile(r"\b(?:the|an?|is|are|has|with|for|to|of)\b").search
UNIT_NOTE = re.compile(r"(?:^|[ (])(?:金额|货币|价格)?单位:\s?(?:人民币)?([万亿]元)", re.MULTILINE)
_NUMBERED = r"%s ?\(?[1-9一二三四五]\)?(?:名称)?(?: ?:\s?|\n)"


class Found(NamedTuple):
    value: Value
    start: int
    """Of its label."""


class FieldLabels:
    """One field's patterns, compiled."""

    def __init__(self, field: Field, domain: Domain, next_label: re.Pattern[str]) -> None:
        self.field = field
        self._are_qualifiers = any_of(domain.qualifiers, "(?:%s(?: |$))+").fullmatch
        self._next_label = next_label
        self._patterns = list(map(_compiled, field.labels))
        self._not_after = any_of(field.not_after, r"%s[\s:]?\Z")

    def rank_of(self, heading: str) -> int | None:
        """Return the place of the label that a heading is, perhaps after a section's name."""
        text = Text(heading.replace(" / ", " ")).folded + ":"
        for rank, pattern in enumerate(self._patterns):
            for found in pattern.finditer(text) if "gap" in pattern.groupindex else ():
                before = text[: found.start()]
                is_whole = _starts_line(text, found.start()) or not before[-1].isalnum()
                # "Net budget" and "unit price" are other facts, but 中标信息 中标金额 is not.
                if re.search(r"[a-z][ _]$", before):
                    is_whole = bool(self._are_qualifiers(before.replace("_", " ").strip()))
                if is_whole and found.end() == len(text) and not self.is_other(text, found.start()):
                    return rank
        return self._rank_of_ending(text)

    def _rank_of_ending(self, heading: str) -> int | None:
        """Take 工程招标单号 for the trusted label that it ends in, though after all exact ones."""
        last = len(self._patterns) - 1
        for pattern in self._patterns[: min(_TRUSTED, last)]:
            for found in pattern.finditer(heading) if "gap" in pattern.groupindex else ():
                is_qualified = _is_qualifier(heading, 0, found.start())
                if is_qualified and found.end() == len(heading):
                    return None if self.is_other(heading, found.start()) else last
        return None

    def context(self, label: str, is_sure: bool = True) -> Context:
        return Context(self.field, _heading(label), self._next_label, is_sure)

    def is_other(self, folded: str, start: int) -> bool:
        """Whether the words before some place make what starts there another fact."""
        return self._not_after.search(folded, max(0, start - _LOOK_BACK), start) is not None

    def find(self, text: Text, rank: int) -> Found | None:
        """Return the first value that the label of this rank has in a text."""
        return next(self.find_all(text, rank), None)

    def find_all(self, text: Text, rank: int) -> Iterator[Found]:
        found, label = None, self.field.labels[rank]
        if "{}" in label and not _ending(label).search(text.folded):
            return
        for found in self._all(text, self._patterns[rank]):
            yield found
        if not (found or rank >= _TRUSTED or "{}" in label or "\n" not in text.written):
            yield from self._all(text, _broken(label))

    def numbered(self, text: Text) -> Iterator[Found]:
        """Yield the values of "Buyer 1", "Buyer 2" and so on."""
        for label in _numbered(self.field.labels[0]).finditer(text.folded):
            if value := read_value(text, label.end(), self.context(label[0], False)):
                yield Found(value, label.start())

    def _all(self, text: Text, pattern: re.Pattern[str]) -> Iterator[Found]:
        start, is_phrase = 0, "value" in pattern.groupindex
        while label := pattern.search(text.folded, start):
            # A phrase that began too early may hold the right one.
            start = label.start() + 1 if is_phrase else label.end()
            if not self.is_other(text.folded, label.start("value" if is_phrase else 0)):
                value = self._in_phrase(text, label) if is_phrase else self._after(text, label)
                if value:
                    yield Found(value, label.start())

    def _in_phrase(self, text: Text, phrase: re.Match[str]) -> Value | None:
        start, end = phrase.span("value")
        inside = Text(text.written[start:end])
        is_sure = self.field.type in _WORDY
        value = read_value(inside, 0, self.context(phrase[0], is_sure))
        return value and value._replace(end=phrase.end())

    def _after(self, text: Text, label: re.Match[str]) -> Value | None:
        folded, gap = text.folded, label["gap"]
        name = folded[label.start() : label.start("gap")]
        is_first = _starts_line(folded, label.start())
        is_sure = ":" in gap or "】" in gap or (is_first and gap.isspace())
        # In a sentence, only a figure can do without a colon or a verb.
        if not (is_sure or gap.strip() or self.field.type in _FIGURES):
            return None
        words = _WORDS_BEFORE.search(folded, max(0, label.start() - 44), label.start())
        is_label = words and (":" in gap or (gap == " " and not _is_clause(words[1])))
        if words and is_label and not self._are_qualifiers(words[1]):
            return None  # "Questions deadline:" is a label of its own.
        if self.field.type == "money" and "元" not in name:
            notes = UNIT_NOTE.findall(folded, max(0, label.start() - _LOOK_BACK), label.start())
            name += f"({notes[-1]})" if notes else ""
        if is_first and (under := _cell_under(text, label.start())) is not None:
            return read_value(text, under, self.context(name, self.field.type in _WORDY))
        if is_first and gap == "\n" and (cells := _table_under(text, label.end())):
            return self._in_table(text, label, cells, self.context(name, False))
        return read_value(text, label.end(), self.context(name, is_sure))

    def _in_table(
        self, text: Text, label: re.Match[str], cells: list[tuple[int, str]], context: Context
    ) -> Value | None:
        """Read a table whose cells are lines, where a heading is followed by the next heading."""
        kind = self.field.type
        if kind not in ("organisation", "money"):
            # It may be a label after all, whose value is as short and wordy as a heading.
            is_heading = self._next_label.match(cells[0][1] + ":") or cells[0][1].endswith("称")
            return read_value(text, label.end(), context._replace(is_sure=not is_heading))
        found = (
            (at, value)
            for at, (start, cell) in enumerate(cells)
            if (value := read_value(text, start, context)) and value.end >= start + len(cell) - 6
        )
        if kind == "organisation":
            return next((value for _, value in found), None)
        values = dict(found)
        before = list(_headings_before(text.folded, label.start()))
        if (at := _same_column(before, cells)) in values:
            return values[at]
        # Empty cells leave no line, so count the amounts instead. Small numbers count or rank.
        amounts = [v for at, v in values.items() if not re.fullmatch(r"\d\d?", cells[at][1])]
        earlier = sum(hints_at(heading, "money") for heading in before)
        return amounts[earlier] if earlier < len(amounts) else None


def next_label(domain: Domain) -> re.Pattern[str]:
    """Return a pattern for where any label starts, with its number."""
    own = [one for field in domain.fields.values() for one in field.labels if "{}" not in one]
    numbered = r"[二三四五六七八九十]、[^\s:,。]{2,14}:"
    listed = (
        rf"(?:[一二三四五六七八九十]、|\(?\d[.、)] ?)?{_WORD_START}%s(?:\([^()\n]{{0,20}}\))? ?:"
    )
    spaced = [re.sub(f"(?<=[{HAN}])(?=[{HAN}])(?![^[]*])", r"\\s?", o) for o in domain.other_labels]
    return any_of([*spaced, *own], f"{listed}|{numbered}")


def _compiled(label: str) -> re.Pattern[str]:
    if "{}" not in label:
        return any_of([label], _LABEL)
    lazy = "" if label.endswith("{}") else "?"
    return any_of([label.replace("{}", f"(?P<value>{_IN_PHRASE}{lazy})")])


@cache
def _ending(phrase: str) -> re.Pattern[str]:
    """Return a pattern for what follows a phrase's value, which is far quicker to look for."""
    try:
        return any_of([phrase.partition("{}")[2]])
    except re.error:  # The value is inside a group.
        return re.compile("")


@cache
def _numbered(label: str) -> re.Pattern[str]:
    return any_of([label], _NUMBERED)


@cache
def _broken(label: str) -> re.Pattern[str]:
    """Return a pattern for a label that starts a line, and that a page's styling has broken up."""
    broken = _LETTER.sub(lambda m: m[1] or rf"(?:{m[0]}(?:\n(?=[^\d¥]))?)", label)
    return any_of([broken], rf"^(?:{_NUMBERING}|[.、] ?)?{_LABEL}")


def _heading(label: str) -> Heading:
    # 报价(元/%) is in yuan wherever it is no percentage.
    label = re.sub(
        r"(?<=元)[/或][^()]*(?:%|率)[^()]*|人民币,?|,?含税,?", "", label.replace("\n", "")
    )
    return split_heading(label)


def _starts_line(folded: str, at: int) -> bool:
    return _BEFORE_LABEL.fullmatch(folded, folded.rfind("\n", 0, at) + 1, at) is not None


def _is_heading(cell: str) -> bool:
    is_short = len(cell) <= _LONGEST_HEADING
    return is_short and not re.search(r"[\d:。]|^.、|^/$", cell) and not is_organisation(cell)


def _cell_under(text: Text, start: int) -> int | None:
    """Return where a column's first cell starts, if a label is in a table's row of headings."""
    begin = text.written.rfind("\n", 0, start) + 1
    head, *rows = text.written[begin : begin + 100 * _TABLE_CELLS].split("\n")
    headings = text.folded[begin : begin + len(head)].split("\n")
    if len(headings) < 2 or not all(map(_is_heading, headings)):
        return None
    column, at = head.count("\t", 0, start - begin), begin + len(head) + 1
    ranks = [number for number, one in enumerate(headings) if _is_rank(one)]
    found = []
    for row in takewhile(lambda row: row.count("\t") == len(headings) - 1, rows):
        cells = text.folded[at : at + len(row)].split("\n")
        is_first = not ranks or any(_is_first(cells[rank]) for rank in ranks)
        place = 2 if any(map(_is_void, cells)) else int(not is_first)
        found.append((place, at + sum(len(cell) + 1 for cell in cells[:column]), cells))
        at += len(row) + 1
    # In a table of labels beside their values, the next row starts with a label too.
    is_headed = found and not (len(headings) % 2 == 0 and all(map(_is_heading, found[0][2][::2])))
    return min(found)[1] if is_headed else None


def _table_under(text: Text, start: int) -> list[tuple[int, str]]:
    """Return the start and text of the lines up to the next section, if they may be a table's."""
    cells: list[tuple[int, str]] = []
    for line in text.folded[start : start + 100 * _TABLE_CELLS].split("\n")[:_TABLE_CELLS]:
        if re.match("[一二三四五六七八九十]、|[^:]{2,12}:", line) and cells:
            break
        cells.append((start, line))
        start += len(line) + 1
    return cells if len(cells) > 1 else []


def _headings_before(folded: str, start: int) -> Iterator[str]:
    """Yield the headings to the left of one, the nearest first."""
    for line in reversed(folded[max(0, start - 300) : start].split("\n")[:-1]):
        if not _is_heading(line):
            return
        yield line


def _same_column(before: list[str], cells: list[tuple[int, str]]) -> int | None:
    """Place a heading's first cell by how far the first firm is from the heading of firms."""
    if not _is_heading(cells[0][1]) and not before:
        return 0  # Its own row follows it.
    firm = next((at for at, (_, cell) in enumerate(cells) if is_organisation(cell)), None)
    named = [
        at for at, one in enumerate(before, 1) if re.search("(?:[商人位司]名称|[商人位])$", one)
    ]
    return firm + named[-1] if firm is not None and named else None
