"""Learning and applying a rule for the detail pages of one template.

Pages of one template are compared: what they all say is the template, and what differs is data.
"""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import islice, starmap

from selectolax.lexbor import LexborNode

from gleanery.pages.main_content import content
from gleanery.pages.page import Page
from gleanery.pages.text import lines_of, text_nodes, text_of
from gleanery.rules.apply import apply
from gleanery.rules.details.pairs import Pair, pairs
from gleanery.rules.learning.selectors import children, selector_of, upwards
from gleanery.rules.rule import MAIN_TEXT, Column, DetailRule, Rule
from gleanery.strings import collapse_spaces

_FIELD_NAME = re.compile(
    r"price|author|date|time|source|brand|sku|rating|location|address|company|salary|status|phone"
    r"|stock|availability|category|summary|subtitle"
)
_HEADINGS = "h1, h2, h3, [class*=title i], [id*=title i]"
_LEAST_TEXT = 15
_LONGEST_VALUE = 200
_BRIEF_VALUE, _BRIEF_CHINESE_LABEL = 40, 8
"""After a colon in running text, a longer value or label is more often a sentence."""
_MOST_OF_THE_PROSE = 0.6
_HEADINGS_TRIED = 50
MOST_LABELS = 200
_MOST_TEXTS = 3000
"""Learning reads only this far into a page, so that a huge table costs no more."""


def learn_detail(pages: Sequence[Page]) -> DetailRule:
    """Learn a template from its pages. Three to five are best; one gives what is plainly marked."""
    samples = [_Sample(page) for page in {page.text: page for page in pages}.values()]
    samples = [sample for sample in samples if sample.page.tree.body]
    if not samples:
        return DetailRule()
    pages_with = Counter(text for sample in samples for text in sample.texts)
    template = {text for text, count in pages_with.items() if count > max(1, len(samples) / 2)}
    labels = _labels(samples, template)
    for sample in samples:
        sample.claim(labels)
    fields = {name: at for name, at in _fields(samples, template) if name not in labels}
    text = "" if MAIN_TEXT in labels else _text_selector(samples, template, fields)
    met = Counter(label for sample in samples for label in sample.all_labels)
    ignored = sorted(label for label in met if met[label] == len(samples) and label not in labels)
    return DetailRule(text, labels, tuple(ignored), tuple(starmap(Column, fields.items())))


def apply_detail(rule: DetailRule, page: Page) -> dict[str, str]:
    """Return the page's value for each of the rule's names; "" where it has none.

    Labels that the rule neither has nor ignores follow these.
    """
    values = dict.fromkeys(rule.names, "")
    if rule.columns:
        whole_page = Rule("html", rule.columns)
        for row in apply(whole_page, page):
            values.update(zip(whole_page.names, row, strict=True))
    # A label that is plainly marked wins over the same word met in passing.
    found = sorted(pairs(page), key=lambda pair: pair.evidence != "markup")
    for pair in found:
        if pair.label in rule.labels and not values[pair.label]:
            values[pair.label] = pair.value
    if rule.text and (node := page.tree.css_first(rule.text)):
        values[MAIN_TEXT] = "\n".join(lines_of(node))
    return values | _new_labels(rule, page, found) if any(values.values()) else values


def _new_labels(rule: DetailRule, page: Page, found: list[Pair]) -> dict[str, str]:
    """With no other page to confirm it, a label must be plainly marked or built like the rest."""
    met = {*rule.ignored, *rule.names}
    if not (new := {pair.label for pair in found if pair.value} - met):
        return {}
    known_markup = {_markup_of(pair) for pair in found if pair.label in rule.labels}
    own = _Sample(page).pairs
    counts = Counter(pair.label for pair in own)
    return {
        pair.label: pair.value
        for pair in own
        if pair.label in new and pair.value and counts[pair.label] == 1
        if (_markup_of(pair) in known_markup and not _is_prose(pair))
        or (pair.evidence == "markup" and _is_label([pair], 2, set()))
    }


def _markup_of(pair: Pair) -> tuple[object, ...]:
    """Describe a label's markup, which the labels of one table share and their values do not."""
    is_first = not (above := pair.node.parent) or children(above)[0].mem_id == pair.node.mem_id
    place = pair.evidence == "position" and (_is_in_a_grid(pair) or is_first)
    return pair.evidence, place, *(node.tag for node in upwards(pair.node))


def _is_prose(pair: Pair) -> bool:
    """A colon in running text more often starts a quotation than ends a label."""
    is_brief = len(pair.value) < _BRIEF_VALUE and not re.search(r"[。“”！？!?]", pair.value)
    return pair.evidence == "colon" and not (
        is_brief and (pair.label.isascii() or len(pair.label) <= _BRIEF_CHINESE_LABEL)
    )


class _Sample:
    """One detail page, less its menus and footers."""

    def __init__(self, page: Page) -> None:
        self.page = page
        readable = "".join(content(page).text.split())
        nodes = islice(text_nodes(page.tree.body), _MOST_TEXTS)
        self.pieces = [
            (parent, collapse_spaces(text))
            for _, parent, text in nodes
            if "".join(text.split()) in readable
        ]
        self.texts = {text for _, text in self.pieces}
        inside = {parent.mem_id for parent, _ in self.pieces}
        found = pairs(page)
        self.all_labels = {pair.label for pair in found}
        self.pairs = [pair for pair in found if pair.node.mem_id in inside]
        self._claimed = ""

    def claim(self, labels: tuple[str, ...]) -> None:
        """Note the text that the labels account for."""
        kept = (pair for pair in self.pairs if pair.label in labels)
        self._claimed = "".join("".join(f"{pair.label}:{pair.value}\0" for pair in kept).split())

    def is_claimed(self, text: str) -> bool:
        parts = re.split(r"[\s:：|]+", text)
        return all(part in self._claimed for part in parts)


def _read(page: Page, selector: str) -> str:
    node = page.tree.css_first(selector)
    return text_of(node) if node else ""


def _labels(samples: list[_Sample], template: set[str]) -> tuple[str, ...]:
    seen: dict[str, list[Pair]] = defaultdict(list)
    repeated = set()
    for sample in samples:
        counts = Counter(pair.label for pair in sample.pairs)
        # A label that one page has many times belongs to a list on it: comments, or other items.
        repeated |= {label for label, count in counts.items() if count > 2}
        for label, pair in {pair.label: pair for pair in reversed(sample.pairs)}.items():
            seen[label].append(pair)
    order = dict.fromkeys(pair.label for sample in samples for pair in sample.pairs)
    kept = [label for label in order if _is_label(seen[label], len(samples), template)]
    return tuple(label for label in kept if label not in repeated)[:MOST_LABELS]


def _is_label(found: list[Pair], pages: int, template: set[str]) -> bool:
    pair, values = found[0], {pair.value for pair in found}
    if not any(values):
        return False
    is_common = len(found) > 1 and len(found) * 2 >= pages
    if pair.evidence == "markup":
        # On one page only, a line that ends in a colon is more often the start of a quotation.
        return (
            is_common or (pair.node.tag != "p" and len(pair.value) < _LONGEST_VALUE) or pages == 1
        )
    if pair.evidence == "colon":
        return is_common or not _is_prose(pair)
    if _is_in_a_grid(pair):
        return is_common or pages == 1 or len(found) > 1
    is_short = all(len(value) < _LONGEST_VALUE for value in values)
    is_heading = (pair.node.tag or "") in ("h1", "h2", "h3", "h4")
    return is_common and is_short and not is_heading and len(values - template) > 1


def _is_in_a_grid(pair: Pair) -> bool:
    """Tell whether the label is the first or third cell of a row that reads label, value, …"""
    cell = next((each for each in upwards(pair.node) if each.tag == "td"), None)
    row = cell.parent if cell else None
    if cell is None or row is None or row.parent is None or row.parent.css_first("th"):
        return False
    cells = [each.mem_id for each in children(row)]
    is_placed = len(cells) in (2, 4, 6) and cells.index(cell.mem_id) % 2 == 0
    return is_placed and len(cell.text(strip=True)) <= len(pair.label) + 3


def _fields(samples: list[_Sample], template: set[str]) -> Iterator[tuple[str, str]]:
    """Yield the title, then the values that only a class or an `itemprop` names."""
    first = samples[0]
    own_title = _read(first.page, "title")

    def differs(selector: str) -> bool:
        values = [_read(sample.page, selector) for sample in samples]
        is_filled = sum(map(bool, values)) * 2 > len(values)
        is_short = all(len(value) < _LONGEST_VALUE for value in values)
        return is_filled and is_short and (len(samples) == 1 or len(set(values)) > 1)

    headings = [
        node for node in first.page.tree.css(_HEADINGS)[:_HEADINGS_TRIED] if node.text(strip=True)
    ]
    headings.sort(
        key=lambda node: (collapse_spaces(node.text()) not in own_title, node.tag != "h1")
    )
    for node in headings:
        text = text_of(node)
        is_title = node.tag in ("h1", "h2") or (len(text) > 5 and text in own_title)
        if is_title and text not in template and differs(selector := selector_of(first.page, node)):
            yield "title", selector
            break
    names = {"title", MAIN_TEXT}
    for node, text in first.pieces:
        word = _FIELD_NAME.search((node.attrs.get("class") or "").lower())
        name = (node.attrs.get("itemprop") or (word[0] if word else "")).partition(" ")[0]
        if name[:1].isalpha() and name.casefold() not in names and not first.is_claimed(text):
            selector = selector_of(first.page, node)
            if (
                len(first.page.tree.css(selector)) == 1
                and ":" not in selector
                and differs(selector)
            ):
                names.add(name.casefold())
                yield name, selector


def _text_selector(samples: list[_Sample], template: set[str], fields: dict[str, str]) -> str:
    """Return the selector that takes in most of every page's own prose, and least else."""
    weights = [_prose(sample, template, fields) for sample in samples]
    candidates = {
        selector_of(sample.page, node)
        for sample, weight in zip(samples, weights, strict=True)
        if (node := _densest(sample.page, weight))
    }

    def coverage(selector: str) -> float:
        total = 0.0
        for sample, weight in zip(samples, weights, strict=True):
            if node := sample.page.tree.css_first(selector):
                held = weight[node.mem_id]
                total += held**2 / (
                    max(weight.values(), default=0) * len(collapse_spaces(node.text())) + 1
                )
        return total

    return max(sorted(candidates), key=coverage, default="")


def _prose(sample: _Sample, template: set[str], fields: dict[str, str]) -> Counter[int]:
    """Count under each element the text that is not template, link, label or field."""
    taken = template | {_read(sample.page, selector) for selector in fields.values()}
    weight: Counter[int] = Counter()
    for node, text in sample.pieces:
        if node.tag != "a" and text not in taken and not sample.is_claimed(text):
            weight.update(dict.fromkeys((each.mem_id for each in upwards(node)), len(text)))
    return weight


def _densest(page: Page, weight: Counter[int]) -> LexborNode | None:
    """Go down from the body for as long as one child holds most of the prose."""
    node = page.tree.body
    while node is not None:
        child = max(children(node), key=lambda each: weight[each.mem_id], default=None)
        if child is None or weight[child.mem_id] <= _MOST_OF_THE_PROSE * weight[node.mem_id]:
            break
        # One long paragraph is not the whole text, which on other pages has several.
        if child.tag in ("p", "span", "font", "ul", "ol") and not child.attrs.get("class"):
            break
        node = child
    return node if node is not None and weight[node.mem_id] >= _LEAST_TEXT else None
