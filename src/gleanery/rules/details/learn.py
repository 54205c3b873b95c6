"""Learning a rule for the detail pages of one template.

Pages of one template are compared: what they all say is the template, and what differs is data.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice
from statistics import fmean

from msgspec.structs import replace
from selectolax.lexbor import LexborNode

from gleanery.pages.blocks import Block, Line
from gleanery.pages.main_text import main_block, worth
from gleanery.pages.page import Page
from gleanery.rules.details.attachments import attachments
from gleanery.rules.details.pairs import Pair, qualified
from gleanery.rules.details.read import DetailPage, markup
from gleanery.rules.details.unlabelled import KINDS, Found, title, unlabelled
from gleanery.rules.learning.selectors import lasting_selectors, selector_of
from gleanery.rules.rule import MAIN_TEXT, Column, DetailRule
from gleanery.strings import unique_name
from gleanery.values.patterns import kind

MOST_LABELS = 200
_ROOM, _LEAST_ROOM, _MOST_ROOM = 18, 2, 10
"""Values with no label fill a page up to so many columns. The more labels, the fewer they are."""
_MOST_OF_A_KIND = 2
_MOST_MARKS = 5
_FEW_LINKS = 4
_MOSTLY_LINK = 0.6
_CLAUSE_WORDS = 8
"""A longer value that every page has is one of the site's terms."""
_LEGEND_LINES = 12
_LEAST_TEXT = 30
"""Bytes of a page's own prose that are worth a column."""
_LONGEST_VALUE = 200
_SITE_WIDE = ("availability", "priceCurrency", "brand")
"""Declared properties that are worth a column though the first pages agree on them."""


def learn_detail(
    pages: Sequence[Page | DetailPage], listed: Sequence[Mapping[str, str]] = ()
) -> DetailRule:
    """Learn a template from its pages. Five or more are best; one gives what is plainly marked.

    `listed` has the cells of each page's record in the list. What only repeats them is left out.
    """
    opened = [page if isinstance(page, DetailPage) else DetailPage(page) for page in pages]
    distinct = {page.page.text: at for at, page in enumerate(opened) if page.layout.lines}
    samples = [opened[at] for at in distinct.values()]
    if not samples:
        return DetailRule()
    held = _Held([listed[at] for at in distinct.values()] if listed else [])
    pages_with = Counter(t for page in samples for t in {line.text for line in page.layout.lines})
    template = {text for text, count in pages_with.items() if count > max(1, len(samples) * 0.6)}

    heading = title(samples)
    columns = [heading.column] if heading and held.admit("title", heading.values, own=True) else []
    labels, ignored = [], []
    footer, manuals = _footer(samples, template)
    by_name = _pairs_by_name(samples)
    for name, found in by_name.items():
        values = [found[at].value if at in found else "" for at in range(len(samples))]
        if all(samples[at].lines_of(pair) <= footer for at, pair in found.items()):
            continue
        if _is_label(found, samples, template) and held.admit(name, values, own=True):
            labels.append(name)
        elif sum(map(bool, values)) >= min(2, len(samples)):
            ignored.append(name)
    taken = [_claimed(page, labels) for page in samples]
    text = "" if MAIN_TEXT in labels else _text_selector(samples, template, taken, heading)
    declared = [name for name, values in _declared(samples) if held.admit(name, values)]
    blocks = [page.block_at(text) if text else None for page in samples]
    unchanged = _unchanged(samples[0], by_name, labels, ignored, blocks[0])
    ignored = [name for name in ignored if name not in unchanged]
    footer.update(*unchanged.values())
    for page, lines, block in zip(samples, taken, blocks, strict=True):
        lines.update(at for table in page.tables for at in range(table.start, table.end))
        lines.update(_running_text(page, block))
    room = min(max(_ROOM - held.filled(), _LEAST_ROOM), _MOST_ROOM)
    columns += islice(_admitted(unlabelled(samples, taken, heading), held), room)
    return DetailRule(
        text,
        tuple(labels[:MOST_LABELS]),
        tuple(sorted([*ignored, *manuals])),
        tuple(columns),
        marks=_marks(samples, blocks, labels, [column.selector for column in columns]),
        declared=tuple(declared),
        skip=tuple(sorted({*_stock_lines(samples, blocks, template), *footer})),
    )


def repeats(values: Sequence[str], others: Sequence[str]) -> bool:
    """Tell whether a column says nothing that another does not."""
    pairs = zip(values, others, strict=True)
    return all(not value or _plain(value) == _plain(other) for value, other in pairs)


class _Held:
    """The columns so far, with their values on the sample pages."""

    def __init__(self, listed: Sequence[Mapping[str, str]]) -> None:
        names = dict.fromkeys(name for row in listed for name in row)
        self._listed = [[row.get(name, "") for row in listed] for name in names]
        self._values: dict[str, list[str]] = {}

    def is_listed(self, values: list[str]) -> bool:
        # Two columns that are the same on every page, such as two dates, may part later.
        is_telling = len(set(values) - {""}) > 1 or max(map(len, values)) > 15
        return is_telling and any(repeats(values, column) for column in self._listed)

    def admit(self, name: str, values: list[str], *, own: bool = False) -> bool:
        """Take a column unless it repeats one. A page's `own` label may repeat another."""
        others = () if own else self._values.values()
        if name.casefold() in (*self._values, MAIN_TEXT * (not own)) or self.is_listed(values):
            self._values.setdefault(name.casefold(), values)
            return False
        if any(repeats(values, column) or _wraps(values, column) for column in others):
            return False
        self._values[name.casefold()] = values
        return True

    def filled(self) -> int:
        """Count the columns that a page has values in."""
        return round(sum(fmean(map(bool, values)) for values in self._values.values()))

    def free_name(self, name: str) -> str:
        return unique_name(name, lambda one: one.casefold() in (*self._values, MAIN_TEXT))


def _admitted(offered: Iterable[Found], held: _Held) -> Iterator[Column]:
    """Yield the columns that say something new. Of "by NAME" and NAME, that is the second."""
    found, kinds = list(offered), Counter[str]()
    for column, values in found:
        is_wrapper = any(other is not values and _pads(values, other) for _, other in found)
        if is_wrapper or (column.name in KINDS and kinds[column.name] >= _MOST_OF_A_KIND):
            continue
        if held.admit(name := held.free_name(column.name), values):
            kinds[column.name] += 1
            yield replace(column, name=name)


def _pads(values: list[str], others: list[str]) -> bool:
    """Tell whether a column is another with the same words around it on every page."""
    pairs = [(value, other) for value, other in zip(values, others, strict=True) if value]
    if not all(other and other in value and other != value for value, other in pairs):
        return False
    padding = {value.replace(other, "", 1).strip() for value, other in pairs}
    # Words after a number are its unit, which belongs to it.
    return len(padding) == 1 and all(value.endswith(other) for value, other in pairs)


def _wraps(values: list[str], others: list[str]) -> bool:
    """Tell whether a column is another with words around it, as a title is with the site's name."""
    pairs = [(_plain(value), _plain(other)) for value, other in zip(values, others, strict=True)]
    is_telling = len({other for _, other in pairs if len(other) > 3}) > 1
    return is_telling and all(other and other in value for value, other in pairs if value)


def _plain(text: str) -> str:
    return "".join(text.split()).casefold()


def _pairs_by_name(samples: list[DetailPage]) -> dict[str, dict[int, Pair]]:
    found: dict[str, dict[int, Pair]] = defaultdict(dict)
    names = {pair.name for page in samples for pair in page.labelled.pairs}
    for at, page in enumerate(samples):
        for pair in page.labelled.pairs:
            # A label that other pages repeat keeps its section on a page that has it only once.
            within = qualified(pair.section, pair.label)
            if pair.name:
                found[within if within in names else pair.name].setdefault(at, pair)
    return found


def _is_label(found: dict[int, Pair], samples: list[DetailPage], template: set[str]) -> bool:
    filled = {at: pair for at, pair in found.items() if pair.value}
    values = {pair.value for pair in filled.values()}
    if not filled:
        return False
    at, pair = next(iter(filled.items()))
    page = samples[at]
    varies = len(values) > 1
    lines = page.layout.lines[pair.start : pair.end]
    links = {style.link.mem_id for line in lines for style in line.styles if style.link}
    is_control = lines[-1].linked > 0.5 or any(
        _is_editable(style.node) for line in lines for style in line.styles
    )
    if not varies and is_control and (len(filled) > 2 or (len(filled) == 2 and links)):
        return False
    if pair.start in page.aside and (not varies or pair.evidence == "position"):
        return False
    if pair.start in page.frame and kind(pair.value) == "date" and pair.evidence == "colon":
        return False  # It is the time of the visit.
    if pair.evidence == "position" and (len(links) > _FEW_LINKS or len(lines) > _FEW_LINKS):
        return False
    if len(filled) > 2 and not varies and _is_stock(page, pair, template):
        return False
    is_telling = len(filled) == len(samples) and (varies or len(samples) == 1)
    if not is_telling and 2 * sum(bool(each.specifications) for each in samples) > len(samples):
        return pair.evidence == "colon" and len(filled) > 1
    if any(samples[at].is_plain(pair) for at, pair in filled.items()):
        return True
    is_short = 2 * sum(len(value) < _LONGEST_VALUE for value in values) > len(values)
    if pair.evidence != "position":
        return len(filled) > 1 and is_short
    is_common = len(filled) > 1 and 2 * len(filled) >= len(samples)
    is_heading = page.layout.lines[pair.start].block.tag in ("h2", "h3")
    return is_common and is_short and varies and not is_heading and len(values - template) > 1


def _unchanged(
    page: DetailPage,
    by_name: dict[str, dict[int, Pair]],
    labels: list[str],
    ignored: list[str],
    text: Block | None,
) -> dict[str, set[str]]:
    """Return the lines of each pair that is written like a label, but has had only one value.

    Skipped rather than ignored, it becomes a column once a page gives it another value.
    """
    placed = {n: found[0] for n, found in by_name.items() if 0 in found}
    placed = {name: pair for name, pair in placed.items() if pair.evidence == "position"}
    forms = {markup(page, placed[name]) for name in labels if name in placed}
    return {
        name: page.lines_of(pair)
        for name, pair in placed.items()
        if name in ignored and markup(page, pair) in forms and pair.start not in page.aside
        if len({one.value for one in by_name[name].values()}) == 1
        if not (text and text.start <= pair.start < text.end)
    }


def _is_stock(page: DetailPage, pair: Pair, template: set[str]) -> bool:
    """Tell whether a value that the pages agree on is in a heading, a legend or the terms."""
    is_heading = (
        page.layout.lines[pair.start].block.tag in ("h2", "h3") and pair.end - pair.start == 1
    )
    if is_heading or len(pair.value.split()) > _CLAUSE_WORDS:
        return True
    around = page.layout.lines[pair.start].block.upwards()
    table = next((block for block in around if block.tag == "table"), None)
    lines = page.layout.lines[table.start : table.end] if table and pair.evidence == "grid" else []
    return len(lines) > _LEGEND_LINES and all(line.text in template for line in lines)


def _is_editable(node: LexborNode) -> bool:
    return node.tag in ("input", "select") and {"readonly", "disabled"}.isdisjoint(node.attributes)


def _claimed(page: DetailPage, labels: list[str]) -> set[int]:
    """Return the lines that the labels account for."""
    kept = (pair for pair in page.labelled.pairs if pair.name in labels)
    return {at for pair in kept for at in range(pair.start, pair.end)}


def _running_text(page: DetailPage, block: Block | None) -> Iterator[int]:
    """Yield the lines of the main text that no class sets apart."""
    for at in range(block.start, block.end) if block else ():
        line = page.layout.lines[at]
        if line.block is block or (line.block.tag == "p" and not line.block.node.attributes):
            yield at


def _declared(samples: list[DetailPage]) -> Iterator[tuple[str, list[str]]]:
    for name in dict.fromkeys(name for page in samples for name in page.declared):
        values = [page.declared.get(name, "") for page in samples]
        filled = list(filter(None, values))
        is_own = len(set(filled)) > 1 or len(filled) == 1 or name in _SITE_WIDE
        if is_own and 4 * len(filled) >= len(values) and name != "description":
            yield name, values


def _text_selector(
    samples: list[DetailPage], template: set[str], taken: list[set[int]], heading: Found | None
) -> str:
    """Return the selector that takes in most of every page's own prose, and least else."""
    scored: list[tuple[DetailPage, list[float], Block]] = []
    for at, (page, lines) in enumerate(zip(samples, taken, strict=True)):
        scores = worth(page.layout, template)
        for number, line in enumerate(page.layout.lines):
            if heading and line.text == heading.values[at]:
                scores[number] = 0
            elif number in lines and _is_in_a_form(page, number, lines):
                scores[number] = min(scores[number], 0)
        if not (block := main_block(page.layout, scores, _LEAST_TEXT)):
            block = main_block(page.layout, scores := worth(page.layout))  # It is all one form.
        if block:
            scored.append((page, scores, block))

    def fit(selector: str) -> float:
        total = 0.0
        for page, scores, best in scored:
            if block := page.block_at(selector):
                held, most = (sum(scores[each.start : each.end]) for each in (block, best))
                total += min(held / most, 1) + 0.2 * (block is best)
        return total

    offered = {selector_of(page.page, block.node) for page, _, block in scored}
    return max(sorted(offered, key=lambda one: (len(one), one)), key=fit, default="")


def _is_in_a_form(page: DetailPage, line: int, claimed: set[int]) -> bool:
    """Labels among paragraphs are part of the text. Those in a block of their own are not."""
    block = page.layout.lines[line].block
    if block.tag == "p" and block.parent and len(block.parent.children) > _FEW_PARAGRAPHS:
        return False
    return all(at in claimed for at in range(block.start, block.end))


_FEW_PARAGRAPHS = 5


def _footer(samples: list[DetailPage], template: set[str]) -> tuple[set[str], set[str]]:
    """Return the labelled lines, and the files' URLs, that every page has below its record."""
    texts: list[set[str]] = []
    urls: list[set[str]] = []
    for page in samples:
        lines = page.layout.lines
        own = [one for one in lines if one.text not in template and one.linked < _MOSTLY_LINK]
        if len(samples) < 3 or len(own) < 2:
            return set(), set()
        end = _holder(own).end
        below = (pair for pair in page.labelled.pairs if pair.start >= end)
        texts.append({text for pair in below for text in page.lines_of(pair)})
        announced = attachments(page.layout, range(len(lines)))
        urls.append({f.url for f in attachments(page.layout, range(end)) if f not in announced})
    return set.intersection(*texts), set.intersection(*urls)


def _holder(lines: list[Line]) -> Block:
    """Return the smallest block that has all of some lines."""
    around_last = set(lines[-1].block.upwards())
    return next(block for block in lines[0].block.upwards() if block in around_last)


def _stock_lines(
    samples: list[DetailPage], blocks: list[Block | None], template: set[str]
) -> tuple[str, ...]:
    """Return the lines that every page has in a box of their own at an end of the text."""
    found: Counter[str] = Counter()
    for page, block in zip(samples, blocks, strict=True):
        boxes = [box for box in block.children if box.end > box.start] if block else []
        labelled = {pair.start for pair in page.labelled.pairs if pair.evidence != "position"}
        for end in (boxes, boxes[::-1]):
            for box in end[:-1]:
                texts = {line.text for line in page.layout.lines[box.start : box.end]}
                is_apart = box.tag not in ("p", "table") and box.node.attrs.get("class")
                if not (is_apart and texts <= template and box.start not in labelled):
                    break
                found.update(texts)
    return tuple(sorted(text for text, count in found.items() if count >= len(samples) > 1))


def _marks(
    samples: list[DetailPage], blocks: list[Block | None], labels: list[str], selectors: list[str]
) -> tuple[str, ...]:
    """Return selectors of the innermost elements around the data that all the pages have."""
    page = samples[0]
    pairs = (pair for pair in page.labelled.pairs if pair.name in labels)
    holders = [blocks[0], *(page.layout.lines[pair.start].block for pair in pairs)]
    holders += map(page.block_at, selectors)
    shared: dict[str, bool] = {}
    for holder in filter(None, holders):
        for mark in (m for block in holder.upwards() for m in lasting_selectors(block.node)[:1]):
            if mark not in shared and mark not in ("h1", "h2"):
                shared[mark] = all(each.page.tree.css_first(mark) for each in samples)
            if shared.get(mark):
                break
    marks = [mark for mark, is_shared in shared.items() if is_shared and mark != "body"]
    return tuple(marks[:_MOST_MARKS]) or ("body",)
