"""Records that a rule's selector misses, as when some rows are given the class `featured`."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator, Sequence
from functools import cached_property
from itertools import chain

from msgspec.structs import replace
from selectolax.lexbor import LexborNode

from gleanery.errors import StaleRuleError
from gleanery.pages.page import Page
from gleanery.pages.text import is_hidden, text_nodes
from gleanery.pages.urls import is_url, site_of
from gleanery.rules.apply import PageRows
from gleanery.rules.learning.landmarks import ZONES
from gleanery.rules.learning.non_records import ADVERT
from gleanery.rules.learning.paths import parts_of, selectors_for, step_of
from gleanery.rules.learning.selectors import children, upwards
from gleanery.rules.region import select
from gleanery.rules.repair.value_stats import USUALLY_FILLED, ValueStats, family
from gleanery.rules.rule import Rule
from gleanery.strings import collapse_spaces
from gleanery.values.patterns import LABEL

_LEVELS = 3
"""Missed records are looked for among the records' siblings, and this many levels in all."""
# The share of the usual columns for which a block must have a value of the right kind. Beside the
# list rather than in it, or with no link to vouch for it, a block needs more.
_WITH_LINK, _WITHOUT_LINK = 0.5, 0.8
_LENGTH_RATIO = 3
_DEEPEST = 8
_SAMPLED = 8
_SAME_MARKUP, _LEAST_STEPS = 0.6, 3
"""Whatever its values, a block with this share of a record's tags and classes is one too."""
_NOT_THE_LIST = re.compile(
    "|".join(ZONES[zone].pattern for zone in ("menu", "footer", "aside"))
    + r"|relat|recomm|similar|popular|(?<![ps])hot(?!el)|rank|trend|also|viewed|tuijian"
)
_LAST_STEP = re.compile(r"(?:\([^()]*\)|\[[^]]*\]|[^\s>,])+$")


def missed_records(
    rule: Rule, columns: Sequence[ValueStats], known: Collection[str], page: Page, reading: PageRows
) -> Iterator[tuple[str, LexborNode, bool]]:
    """Yield the path of each unread block around the records, the block, and if it is a record."""
    judge = _Judge(rule, columns, page, reading)
    filled = [
        record for record, row in zip(reading.records, reading.cells, strict=True) if any(row)
    ]
    if rule.siblings:
        # A missed record is taken for part of the one before it, and starts with the same tag.
        tails = (part for head, *tail in parts_of(filled) for part in tail if part.tag == head.tag)
        yield from (
            (path, n, True)
            for n in tails
            if (path := step_of(n)) not in known
            and (judge.has_own_link(n) or judge.is_built_like_a_record(n))
        )
        return
    inner, levels_left = {record.mem_id: record for record in filled}, _LEVELS
    ours = set(inner)
    for level in range(_DEEPEST):
        parents = {parent.mem_id: parent for node in inner.values() if (parent := node.parent)}
        ours.update(parents)
        is_beside = level > 0 and len(inner) == 1
        for node in chain.from_iterable(parent.iter() for parent in parents.values()):
            if node.mem_id in ours or not node.is_element_node:
                continue
            if (path := f"{level} {step_of(node)}") in known:
                continue
            records = judge.records_in(node, is_beside=is_beside)
            yield from ((path, record, True) for record in records)
            # A block like the records' own containers may hold some another time.
            is_like_ours = not level or any(step_of(n) == step_of(node) for n in inner.values())
            if not records and not is_like_ours and node.text(strip=True):
                yield path, node, False
        # Each record's own wrappers are no level.
        levels_left -= len(parents) == 1
        inner = {key: node for key, node in parents.items() if node.tag != "body" and levels_left}


def with_records(rule: Rule, missed: Sequence[LexborNode], reading: PageRows) -> Rule:
    """Return the rule with its selector widened to these records, or raise StaleRuleError."""
    *_, body = upwards(missed[0])
    allowed = {node.mem_id for node in (*missed, *reading.records)}
    # A sibling with a missed record's own classes is one too, even if it has less to show.
    steps = {step for node in missed if "." in (step := step_of(node))}
    parents = {node.parent.mem_id: node.parent for node in missed if node.parent}
    allowed |= {n.mem_id for p in parents.values() for n in children(p) if step_of(n) in steps}
    selectors = [rule.records]
    found = {node.mem_id for node in reading.records}
    for node in missed:
        for selector in () if node.mem_id in found else _record_selectors(node):
            hits = {hit.mem_id for hit in select(body, selector)}
            if node.mem_id in hits and hits <= allowed:
                selectors.append(selector)
                found |= hits
                break
    if left := {node.mem_id for node in missed} - found:
        raise StaleRuleError("repair.records_unread", count=len(left))
    # A column's selector may start from the record's own step, which the new records lack.
    step = last[0] if (last := _LAST_STEP.search(rule.records)) else rule.records
    own = re.compile(rf"(^|, ){re.escape(step.partition(':')[0])}(?=[ ,]|$)")
    columns = (replace(c, selector=own.sub(r"\1:scope", c.selector)) for c in rule.columns)
    return replace(rule, records=", ".join(selectors), columns=tuple(columns))


def _record_selectors(node: LexborNode) -> Iterator[str]:
    parent, *above = upwards(node.parent)
    steps = [*selectors_for(parent, node)][:-1]
    steps += [f"{step_of(node)}:has(> {step_of(child)})" for child in children(node)]
    steps += [
        f"{step_of(node)}[{name}]" for name in node.attributes if name.replace("-", "").isalpha()
    ]
    context = f"{step_of(parent)} > "
    for outer in (None, *above):
        context = f"{step_of(outer)} > {context}" if outer else context
        yield from (context + step for step in steps)


class _Judge:
    """Tells whether a block has the markup or the values of this list's records."""

    def __init__(
        self, rule: Rule, columns: Sequence[ValueStats], page: Page, reading: PageRows
    ) -> None:
        self._rule, self._columns, self._page, self._reading = rule, columns, page, reading
        self._sample = reading.records[:_SAMPLED]

    def records_in(self, node: LexborNode, *, is_beside: bool, depth: int = 0) -> list[LexborNode]:
        names = f"{node.tag} {node.attrs.get('class')} {node.id}".lower()
        if node.tag == "tr" and node.css_first("td") is None:
            return []
        # Within the list, an advert that links to a page like the records' is a promoted record.
        if ADVERT.search(names) and (is_beside or not self.has_own_link(node)):
            return []
        if is_beside and _NOT_THE_LIST.search(names):
            return []
        if is_hidden(node.attributes) or not node.text(strip=True):
            return []
        if self.is_built_like_a_record(node):
            return [node]
        has_values = self._has_a_records_values(node, is_beside=is_beside)
        is_searched = (has_values or not is_beside) and depth < _DEEPEST and node.tag != "tr"
        inside = children(node) if is_searched else []
        found = [
            r for c in inside for r in self.records_in(c, is_beside=is_beside, depth=depth + 1)
        ]
        is_own = node.tag == self._sample[0].tag and not (is_beside and not depth)
        if (
            not has_values
            or len(found) > 1
            or any(map(self.is_built_like_a_record, found))
            or (found and not is_own)
        ):
            return found
        # A block with the texts of many records, and none of them found, is something else.
        return (
            [node]
            if _text_count(node) <= _LENGTH_RATIO * max(map(_text_count, self._sample))
            else []
        )

    def is_built_like_a_record(self, node: LexborNode) -> bool:
        if node.tag != self._sample[0].tag or len(own := _steps_in(node)) < _LEAST_STEPS:
            return False
        # A wrapper has all the steps of the record inside it, but not as its own children.
        tops = {step_of(child) for child in children(node)}
        return any(
            len(own & steps) >= _SAME_MARKUP * len(own | steps) and not tops.isdisjoint(top)
            for steps, top in self._markups
        )

    @cached_property
    def _markups(self) -> list[tuple[set[str], set[str]]]:
        return [(_steps_in(r), {step_of(child) for child in children(r)}) for r in self._sample]

    def has_own_link(self, node: LexborNode) -> bool:
        """Tell whether a block links to a page like the records' own, and to none of theirs."""
        hrefs = [link.attrs.get("href") or "" for link in node.css("a[href]")]
        urls = {self._page.resolve(href) or href for href in hrefs} - self._links
        return any(_url_pattern(url) in self._patterns for url in urls)

    def _has_a_records_values(self, node: LexborNode, *, is_beside: bool) -> bool:
        if self._links and not self.has_own_link(node):
            return False
        texts = [collapse_spaces(LABEL.sub("", text, 1)) or text for _, _, text in text_nodes(node)]
        if 2 * sum(text.isdecimal() and len(text) < 3 for text in texts) > max(2, len(texts)):
            return False  # A pager.
        matched = 0
        for column in self._usual:
            if (text := next((t for t in texts if _could_be(t, column)), None)) is not None:
                texts.remove(text)
                matched += 1
        if self._links and not is_beside:
            return matched >= _WITH_LINK * len(self._usual)
        # Words alone, with no link, number or date, are as likely a row of headings.
        has_evidence = bool(self._links) or any("text" not in c.families for c in self._usual)
        return has_evidence and matched >= max(2, _WITHOUT_LINK * len(self._usual))

    @cached_property
    def _usual(self) -> list[ValueStats]:
        both = zip(self._rule.columns, self._columns, strict=True)
        return [stats for c, stats in both if stats.filled >= USUALLY_FILLED and not c.attribute]

    @cached_property
    def _links(self) -> set[str]:
        """The URLs in the column that best tells records apart."""
        rows, columns = self._reading.rows, enumerate(self._rule.columns)
        links = [{row[at] for row in rows if row[at]} for at, c in columns if c.attribute == "href"]
        best = max(links, key=len, default=set())
        return best if len(best) >= USUALLY_FILLED * len(rows) else set()

    @cached_property
    def _patterns(self) -> set[tuple[object, ...]]:
        return set(map(_url_pattern, self._links))


def _steps_in(node: LexborNode) -> set[str]:
    return {step_of(inner) for inner in node.css("*")[1:]}


def _text_count(node: LexborNode) -> int:
    return sum(1 for _ in text_nodes(node))


def _could_be(text: str, column: ValueStats) -> bool:
    if family(text) not in column.families:
        return False
    return family(text) != "text" or 1 / _LENGTH_RATIO < len(text) / column.length < _LENGTH_RATIO


def _url_pattern(url: str) -> tuple[object, ...]:
    """Return a URL's site, its first folder, its depth and a name in its query."""
    path, _, query = url.partition("#")[0].partition("?")
    folders = path.split("/")[3 if is_url(url) else 1 : -1]
    first = re.sub(r"\d+", "9", folders[0]) if folders else ""
    name = min(re.findall(r"([^&=]+)=", query), default="")
    return site_of(url) if is_url(url) else "", first, len(folders), name
