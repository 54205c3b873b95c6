"""Telling the markup inside one value, such as highlights, from markup that sets values apart."""

from __future__ import annotations

import re
from collections import Counter
from itertools import islice

from gleanery.pages.text import BLOCK_TAGS, has_word, words
from gleanery.rules.cells import trim
from gleanery.rules.learning.outline import EMPHASIS_TAGS, Element, Outline
from gleanery.values.patterns import CURRENCY, LABEL, MONEY_AFTER, has_digit

_HIGHLIGHT = re.compile(r"highl|hilite|keyword|match|search-?(?:term|word)|\b(?:hl|hit|kw)\b", re.I)
_TITLE_TAG = re.compile(r"a|h\d")
_SUBTITLE = re.compile(r"sub-?_?(?:title|head)", re.IGNORECASE)
_OPENS_A_SUBTITLE = re.compile(r"[:：—–-]|[^\d]*$")
_ALWAYS_INLINE = words("mark sub wbr ruby")
_PROSE_TAGS = words("p blockquote ul ol pre")
_PARAGRAPH = 70
"""Bytes in the average paragraph of prose; a field's value is shorter."""
_LONGER = 1.5
"""Paragraphs that are nearly as many in every record must be this much longer to be prose."""
_PASSAGE = 150
_MOST_TAGS = 4
_MOST_RECORDS = 0.8
_USES_PER_LABEL, _LABELS_PRESENT = 1.5, 0.6
"""A label recurs, and a record has most of the labels."""
_RECURRING = 0.4
"""A text in this share of the records is the template's."""
_FIGURE = r"\d[\d,. ]*"
_UNIT = (
    r"(?:[万萬千]?(?:元|吨|方|米|公斤|公里|kg|km|t|%)|[万件台车箱天])"
    r"(?: ?/ ?\w{1,3})?"
)
_ONE_AMOUNT = (
    rf"(?:[A-Z]{{1,3}} ?)?{CURRENCY} ?{_FIGURE}(?:{_UNIT}|起)?"
    rf"|{_FIGURE}(?:{_UNIT}|{MONEY_AFTER}(?: ?/ ?\w{{1,3}})?)|\d+(?: \. ?|\. )\d\d?"
)
_AMOUNT = re.compile(rf"(?:{_ONE_AMOUNT})(?: ?[-–—~～] ?(?:{_ONE_AMOUNT}))?")
_DATE_PARTS = re.compile(r"\d{4} ?[-/.年] ?\d\d? ?[-/.月] ?\d\d? ?日?")


def is_one_value(elements: list[Element], outline: Outline) -> bool:
    """Tell whether elements each hold a single value, however it is marked up."""
    if elements[0].tag == "address":
        return True
    pieces = [element.end - element.start for element in elements]
    if max(pieces) == 1:
        # Sometimes a link or in bold and sometimes plain, it is still the one value.
        holders = [outline.holders[element.start] for element in elements if element.size]
        return len({(holder.tag, holder.parent and holder.parent.tag) for holder in holders}) > 1
    if _is_word_by_word(elements) or _is_salted(elements):
        return True
    if max(pieces) > 6:
        return False
    texts = [outline.text(element) for element in elements if element.end - element.start > 1]
    if not has_digit(texts[0]):
        return False
    whole = sum(bool(_AMOUNT.fullmatch(text) or _DATE_PARTS.fullmatch(text)) for text in texts)
    return whole >= _MOST_RECORDS * len(texts)


def _is_word_by_word(titles: list[Element]) -> bool:
    """Tell whether each word or line of a title has an element of its own, for the look of it."""
    first = titles[0]
    if len({len(title.children) for title in titles}) < 3:
        return False
    parts = [child for title in titles for child in title.children]
    if len({(part.tag, part.classes[:1]) for part in parts}) > 1 or any(p.links for p in parts):
        return False
    # Further inside a link, a few such elements are its tags.
    is_sentence = len(parts) > _MOST_TAGS * len(titles) and not parts[0].classes
    around = (first, *islice(first.ancestors(), 2 * is_sentence))
    return any(_TITLE_TAG.fullmatch(element.tag) for element in around)


def _is_salted(titles: list[Element]) -> bool:
    """Tell whether titles are cut into bare pieces only to hide junk between them."""
    if not _TITLE_TAG.fullmatch(titles[0].tag):
        return False
    salted = sum(any(child.hidden for child in title.children[1:-1]) for title in titles)
    shown = (child for title in titles for child in title.children if not child.hidden)
    return 2 * salted > len(titles) and all(c.tag == "span" and not c.classes for c in shown)


def is_passage(elements: list[Element]) -> bool:
    """Tell whether elements hold free text, such as posts, whose markup follows no template."""
    if sum([element.size - element.linked for element in elements]) < _PASSAGE * len(elements):
        return False
    blocks = [[c for c in element.children if c.tag in BLOCK_TAGS] for element in elements]
    counts = [len(some) for some in blocks]
    if max(counts) - min(counts) < 4 or max(Counter(counts).values()) * 2 > len(counts):
        return False
    named = sum(child.size for element in elements for child in element.children if child.classes)
    has_title = sum(bool(some) and some[0].tag[0] == "h" for some in blocks) * 2 > len(blocks)
    return named * 5 < sum(element.size for element in elements) and not has_title


def inline_children(
    parents: list[Element], children: list[Element], outline: Outline
) -> set[Element]:
    """Return the children whose text is part of their parent's own."""
    groups: dict[tuple[str, tuple[str, ...]], list[Element]] = {}
    for child in children:
        if child.size:
            groups.setdefault((child.tag, child.classes[:1]), []).append(child)
    contents = [outline.content(p) for p in parents] if any(map(has_own_text, parents)) else []
    sides = _sides(contents)
    found: set[Element] = set()
    for (tag, _), group in groups.items():
        if tag in BLOCK_TAGS:
            flows = tag in _PROSE_TAGS and _is_prose(group)
        else:
            flows = bool(sides) and (
                _is_only_styling(group, parents) or _is_inside_text(group, sides, outline)
            )
            flows = flows or _continues_a_title(group, parents, outline)
            flows = flows or (tag == "a" and _are_in_sentences(group))
        if flows:
            found.update(group)
    found.update(_after_a_label(contents))
    if any(element.tag == "p" for element in found):
        found.update(child for child in children if child.tag in _PROSE_TAGS and not child.classes)
    return found


def has_own_text(element: Element) -> bool:
    """Tell whether an element has text that is in none of its children."""
    return element.size > sum([child.size for child in element.children])


def _after_a_label(contents: list[list[Element | str]]) -> list[Element]:
    """Return the children that follow a label but are only part of its value.

    In `Fee: <b>20</b> a day` the value goes on after the child, and in a list where some say
    `Fee: <b>20</b>` and others `Free`, the words and the child are one field.
    """
    contents = [[x for x in content if isinstance(x, str) or x.size] for content in contents]
    some_are_plain = any(
        len(content) == 1 and isinstance(content[0], str) and not LABEL.match(content[0])
        for content in contents
    )
    found = []
    for content in contents:
        for label, child, rest in zip(content, content[1:], [*content[2:], ""], strict=False):
            if isinstance(label, str) and label.endswith((":", "：")):
                goes_on = isinstance(rest, str) and has_word(rest) and not LABEL.search(rest)
                is_part = goes_on or some_are_plain
                if is_part and isinstance(child, Element) and child.tag not in BLOCK_TAGS:
                    found.append(child)
    return found


def after_loose_labels(parents: list[Element], outline: Outline) -> tuple[set[Element], list[str]]:
    """Return the values and labels of `Date: <em>May 3</em> City: <em>Oslo</em>`.

    The values are read as part of the parent's text, where each is found by its label.
    """
    values: set[Element] = set()
    uses: Counter[str] = Counter()
    for parent in filter(has_own_text, parents):
        content = outline.content(parent)
        for at, item in enumerate(content):
            label = trim(item) if isinstance(item, str) else ""
            if LABEL.fullmatch(label) and (value := _value_from(content[at + 1 :])):
                values.update(value)
                uses[label] += 1
    # A lone label needs no cutting: it names the column of the element after it.
    if len(uses) < 2 or uses.total() < _USES_PER_LABEL * len(uses):
        return set(), []
    return values, list(uses)


def _value_from(content: list[Element | str]) -> list[Element]:
    """Return the first inline element and those like it that follow, such as a list of tags."""
    found: list[Element] = []
    for item in content:
        if isinstance(item, str):
            if has_word(item):
                break
        elif item.tag in BLOCK_TAGS or (found and not _is_next_tag(item, found[0])):
            break
        else:
            found.append(item)
    return found


def _is_next_tag(element: Element, first: Element) -> bool:
    return element.tag == first.tag == "a" and element.classes == first.classes


def labelled(children: list[Element], outline: Outline) -> dict[Element, str]:
    """Return the children that start with a label and that nothing else tells apart."""
    groups: dict[tuple[str, tuple[str, ...]], dict[Element, str]] = {}
    unmarked: dict[tuple[str, tuple[str, ...]], dict[Element, str]] = {}
    for child in children:
        if child.size and child.tag not in ("a", "td", "th"):
            text = outline.texts[child.start]
            if match := LABEL.match(text):
                text = match[0]
            elif outline.holders[child.start].tag not in ("dt", "th", "label"):
                if child.end - child.start == 2 and len(text) < 30 and not child.links:
                    unmarked.setdefault((child.tag, child.classes), {})[child] = text
                continue
            groups.setdefault((child.tag, child.classes), {})[child] = text
    found: dict[Element, str] = {}
    for group in (*groups.values(), *filter(_open_with_names, unmarked.values())):
        counts = Counter(group.values())
        if len(counts) < 2 or len(group) < _USES_PER_LABEL * len(counts):
            continue
        # Among passages that mostly have none, "PARIS:" or "Review:" is how a few of them start.
        first = next(iter(group))
        alike = [c for c in children if (c.tag, c.classes) == (first.tag, first.classes)]
        if len({c.parent for c in alike}) == len(alike) and (
            len(group) < _MOST_RECORDS * len(alike) or first.size > _PARAGRAPH
        ):
            continue
        value_classes = {outline.holders[child.end - 1].classes for child in group}
        if len(value_classes - {()}) < len(counts):
            found |= group
    return found


def _open_with_names(openings: dict[Element, str]) -> bool:
    """Tell whether the words that open each record's facts recur as labels do, with no colon."""
    names = set(openings.values())
    parents = {child.parent for child in openings}
    return (
        len(parents) > 2
        and len(openings) >= max(2, _LABELS_PRESENT * len(names)) * len(parents)
        and len({(child.parent, name) for child, name in openings.items()}) == len(openings)
        and all(has_word(name) and not has_digit(name) for name in names)
    )


def _sides(contents: list[list[Element | str]]) -> dict[Element, tuple[bool, bool]]:
    """Say for each child whether words that differ between records come before it, and after."""
    own = Counter(item for content in contents for item in content if isinstance(item, str))
    often = max(2, len(contents) * _RECURRING)
    varied = {text for text, count in own.items() if count < often and has_word(text)}
    sides = {}
    for content in contents if varied else ():
        loose = [False, *(item in varied for item in content), False]
        for at, item in enumerate(content):
            if not isinstance(item, str):
                sides[item] = loose[at], loose[at + 2]
    return sides


def _is_only_styling(group: list[Element], parents: list[Element]) -> bool:
    """Editors wrap the whole of some cells in a span or a font, and leave the others bare."""
    return (
        not group[0].classes
        and all(element.parent and element.size == element.parent.size for element in group)
        and any(parent.size and not any(c.size for c in parent.children) for parent in parents)
    )


def _are_in_sentences(links: list[Element]) -> bool:
    """Tell whether links are words of a passage: any number of them, among much other text."""
    counts = Counter(link.parent for link in links)
    own = sum(
        [
            parent.size - sum([child.size for child in parent.children])
            for parent in counts
            if parent
        ]
    )
    is_inside = [link.parent is not None and link.end < link.parent.end for link in links]
    return (
        len(set(counts.values())) > 1
        and own > _PARAGRAPH * len(counts)
        and sum(is_inside) >= _MOST_RECORDS * len(links)
    )


def _continues_a_title(group: list[Element], parents: list[Element], outline: Outline) -> bool:
    """Tell whether some of the words of a link or heading are set off, as a subtitle is."""
    first = group[0]
    is_unnamed = not first.classes or _SUBTITLE.search(" ".join(first.classes)) is not None
    if not (is_unnamed and _TITLE_TAG.fullmatch(parents[0].tag)) or first.links:
        return False
    texts = [outline.text(element) for element in group]
    return (
        all(has_own_text(parent) for parent in parents if parent.size)
        and not any(outline.texts[element.start - 1].endswith((":", "：")) for element in group)
        and len(set(texts)) * 2 > len(texts) > 1
        and all(_OPENS_A_SUBTITLE.match(text) or first.classes for text in texts)
    ) or all(text.startswith((":", "：")) for text in texts)


def _is_inside_text(
    group: list[Element], sides: dict[Element, tuple[bool, bool]], outline: Outline
) -> bool:
    first = group[0]
    if first.tag in _ALWAYS_INLINE or _HIGHLIGHT.search(" ".join(first.classes)):
        return True
    placings = Counter(sides[element] for element in group)
    counts = Counter(element.parent for element in group)
    texts = {outline.text(element).casefold() for element in group}
    beside = len(group) - placings[False, False]
    is_steady = len(placings) == 1 and len(set(counts.values())) == 1
    if first.tag in EMPHASIS_TAGS and not first.classes:
        is_rare = len(counts) * 2 < len({element.parent for element in sides})
        return beside > 0 and (
            not is_steady or len(texts) == 1 or is_rare or placings[True, True] > 0
        )
    if first.tag == "a" and len(group) == len(counts) == len({e.parent for e in sides}) > 2:
        targets = {element.attributes.get("href") for element in group}
        if len(targets) == len(group) and all(
            e.parent and e.start - e.parent.start < 2 for e in group
        ):
            return False  # Each record opens with a link of its own, after a number at most.
    is_sandwiched = placings[True, True] * 3 >= len(group)
    if first.classes:
        return is_sandwiched and (len(placings) > 1 or len(texts) == 1)
    if is_steady and len(counts) * 5 >= len({element.parent for element in sides}) * 4:
        return is_sandwiched and len(texts) == 1 and first.tag != "a"
    return is_sandwiched or (beside * 2 > len(group) and len(placings) > 1 and len(texts) <= 2)


def _is_prose(group: list[Element]) -> bool:
    counts = set(Counter(element.parent for element in group).values())
    if group[0].classes or len(counts) == 1:
        return False
    usual = sum(element.size - element.linked for element in group) / len(group)
    return usual > _PARAGRAPH * (1 if len(counts) > 2 or 1 in counts else _LONGER)
