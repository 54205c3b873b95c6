"""What a page calls each column, and what to do when it starts to call one something else.

Values under another heading or unit are other values: 预算(元) never continues 预算(万元).
"""

from __future__ import annotations

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from itertools import islice

from selectolax.lexbor import LexborNode

from gleanery.pages.embedded_json import steps
from gleanery.pages.text import text_nodes, text_of
from gleanery.rules.apply import PageRows, in_page
from gleanery.rules.learning.build import with_spans_spread
from gleanery.rules.learning.header_row import cells, heading_rows, headings
from gleanery.rules.learning.outline import Outline
from gleanery.rules.learning.selectors import upwards
from gleanery.rules.repair.cell_context import elements_from, rows_near
from gleanery.rules.rule import Row, Rule
from gleanery.strings import collapse_spaces
from gleanery.text.fold import fold
from gleanery.values.headings import hints_at, role, split_heading
from gleanery.values.patterns import NUMBER
from gleanery.values.units import is_known, read_suffix

_RECORDS_SAMPLED = 12
_LEVELS_READ = 3
"""A header may be in another table, this far above the records' parent."""
_LONGEST_LABEL = 40
# Sort arrows, counts in brackets and punctuation come and go. Currency signs and years do not.
_INCIDENTAL = re.compile(r"[(\[]\d{1,3}(?:,\d{3})*[)\]]|[^\w$€£¥₹₩₽%‰°/]|_")
_MEGA = re.compile(r"(?<=\()M(?=[A-Z][a-z]?\))")
"""MW is not mW, though letter case means nothing elsewhere."""
_STATED_UNIT = re.compile(
    r"单位\s*[:：]\s*([^\s()（）,，;；]+)|(?i:\b(?:in|units?:|currency:)) ([^\s().,;]+)"
)
_LONGEST_CAPTION = 120


def label_key(label: str) -> str:
    """Return a label in the spelling by which it is compared."""
    return _INCIDENTAL.sub("", _MEGA.sub("mega", unicodedata.normalize("NFKC", label))).casefold()


def has_header(texts: Sequence[str], reading: PageRows) -> bool:
    """Tell quickly whether rows with these texts still stand over the records."""
    missing = set(texts)
    for row in rows_near(reading.records[0]) if missing else ():
        if (text := row.text(strip=True)) not in missing:
            text = next((t for t in missing if label_key(t) == label_key(text)), "")
        missing.discard(text)
        if not missing:
            break
    return not missing


def stated_unit(reading: PageRows) -> str:
    """Return the unit that a caption or a line above the list gives, as "单位：万元" does."""
    for start in islice(upwards(reading.records[0]), _LEVELS_READ) if reading.records else ():
        for node in islice(elements_from(start.prev, "prev"), _LEVELS_READ):
            if len(text := node.text(separator=" ", strip=True)) <= _LONGEST_CAPTION:
                units = ("".join(groups) for groups in _STATED_UNIT.findall(text))
                if unit := next(filter(_is_unit, units), ""):
                    return unit
    return ""


def read_labels(rule: Rule, reading: PageRows) -> tuple[list[tuple[str, str]], tuple[str, ...]]:
    """Return each column's own heading and its whole label, and the texts of the header's rows."""
    if rule.kind == "json":
        return [("", "".join(steps(column.selector)[-1:])) for column in rule.columns], ()
    filled = [pair for pair in zip(reading.records, reading.cells, strict=True) if any(pair[1])]
    over, header = _headings(rule, [record for record, _ in filled])
    inside = _inner_labels(rule, filled[:_RECORDS_SAMPLED])
    labels = [
        ("", column.after.strip(":： \n")) if column.after else ("", own) if own else heading
        for column, heading, own in zip(rule.columns, over, inside, strict=True)
    ]
    if unit := stated_unit(reading):
        for at, (heading, label) in enumerate(labels):
            is_bare = all(NUMBER.fullmatch(row[at]) for row in reading.rows if row[at])
            if is_bare and _may_be_amount(fold(label)) and split_heading(label).name == label:
                labels[at] = heading, f"{label}({unit})"
    return labels, header


def _may_be_amount(label: str) -> bool:
    """A heading that is not known may name what the unit above the table is for."""
    is_other = role(label) or hints_at(label, "code") or hints_at(label, "count")
    return role(label) == "amount" or (bool(label) and not is_other)


def _headings(
    rule: Rule, records: list[LexborNode]
) -> tuple[list[tuple[str, str]], tuple[str, ...]]:
    """Return the heading over each text column, as learning would find it."""
    found = [("", "")] * len(rule.columns)
    if not records or rule.siblings:
        return found, ()
    outline = Outline()
    top = outline.read([*upwards(records[0])][: _LEVELS_READ + 2][-1])
    ids = {record.mem_id for record in records[:_RECORDS_SAMPLED]}
    rows = sorted((e for e in top.tree() if e.node.mem_id in ids), key=lambda e: e.start)
    if not (above := heading_rows(rows, outline)):
        return found, ()
    titles = headings(with_spans_spread(above, outline) if rows[0].tag == "tr" else above)
    place_of = {cell.node.mem_id: at for row in rows for at, cell in enumerate(cells(row))}
    for at, column in enumerate(rule.columns):
        selector = in_page(column.selector, rule.records)
        hit = next(filter(None, (row.node.css_first(selector) for row in rows)), None)
        place = next(
            (place_of[n.mem_id] for n in upwards(hit) if n.mem_id in place_of), len(titles)
        )
        if place < len(titles) and not column.attribute:
            found[at] = titles[place]
    return found, tuple(row.node.text(strip=True) for row in above)


def _inner_labels(rule: Rule, records: list[tuple[LexborNode, Row]]) -> list[str]:
    """Return the label that each record has before a column's value, and the unit after it."""
    votes: list[Counter[str]] = [Counter() for _ in rule.columns]
    for record, row in records:
        texts = [(collapse_spaces(text), parent) for _, parent, text in text_nodes(record)]
        for at, (text, parent) in enumerate(texts):
            if row.count(text) != 1:
                continue
            before = texts[at - 1][0].lstrip() if at else ""
            after = texts[at + 1][0] if at + 1 < len(texts) else ""
            label = before if _is_label(before, text, parent, row) else ""
            label = label or parent.attrs.get("data-label") or parent.attrs.get("data-th") or ""
            unit = f"({after})" if after not in row and _is_unit(after) else ""
            votes[row.index(text)][label.strip(":： ") + unit] += 1
    return [
        label
        if (label := max(each, key=each.__getitem__, default="")) and 2 * each[label] > each.total()
        else ""
        for each in votes
    ]


def _is_label(text: str, value: str, holder: LexborNode, row: Row) -> bool:
    if len(text) > _LONGEST_LABEL or not any(map(str.isalpha, text)) or any(text in c for c in row):
        return False
    pair = "".join((text + value).split())
    around = islice(upwards(holder), _LEVELS_READ)
    return text.endswith((":", "：")) or any("".join(text_of(n).split()) == pair for n in around)


def _is_unit(text: str) -> bool:
    multiplier, unit = (text and read_suffix(text.strip("()（）"))) or (1, None)
    return is_known(unit) if unit else multiplier != 1
