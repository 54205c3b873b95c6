"""Choosing the control that leads to the next page.

Each link or button gathers points: from its label, from being the number after the current one,
from a URL that is one step on, and from sitting in a pager. No sign is enough on every site,
and most are missing on some.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from heapq import nlargest
from itertools import chain, pairwise
from typing import NamedTuple

from selectolax.lexbor import LexborNode

from gleanery.pages.forms import submit
from gleanery.pages.page import Page
from gleanery.pages.request import Request
from gleanery.pages.urls import comparable
from gleanery.rules.paging.controls import CONTROLS, page_field, request_of
from gleanery.rules.paging.page_numbers import goes_back, is_step, position, same_list
from gleanery.rules.paging.pager_words import (
    ENOUGH,
    is_disabled,
    is_load_more,
    is_plain_next,
    label_points,
)

_NUMBER = re.compile(
    r"[\[(<【|\s]*(?:page\s*|第\s*)?(\d{1,6})\s*[页頁]?[\])>】|,.\s]*", re.IGNORECASE
)
_RANGE = re.compile(r"\W*(\d{1,6})\s*[-–~～至]\s*(\d{1,6})\s*[页頁]?\W*")
_NEXT_BLOCK = re.compile(
    r"\W*(?:\.\.\.|…|[下后後]\s*(?:\d+|五|十)\s*[页頁]|next \d+ pages)\W*", re.IGNORECASE
)
_STATED = re.compile(
    r"(?:page|第|页次|当前)\s*[:：]?\s*(\d{1,6})\s*页?\s*(?:of|/|[,，]?\s*共)\s*共?\s*(\d{1,6})",
    re.IGNORECASE,
)
_PAGER_NAME = re.compile(r"pag(?:e|in)|fenye|(?<![a-z])pgs?(?![a-z])", re.IGNORECASE)
_CURRENT_NAME = re.compile(
    r"current|(?<!in)active|selected|this|(?<![a-z])(?:on|cur|curr|now|sel)(?![a-z])", re.IGNORECASE
)
_NOT_A_PAGER = re.compile(r"calendar|datepicker|carousel|slide|swiper|rating", re.IGNORECASE)
_CURSOR = re.compile(
    r"[?&]\w*(?:cursor|before|after|until|max_?id|last_?id|page_?token|continu\w+)=[^&#]+",
    re.IGNORECASE,
)
_MOST_WEIGHED = 60
"""Every row of a long list may have a "more" link or numbers; only the likeliest are weighed."""
_LONGEST_NUMBER = 40
"""Characters in a label that is a page number, with its brackets and white space."""
_REACH = 4
"""How many elements may lie between a control and its pager."""


class NextControl(NamedTuple):
    """A control, where it leads, and how much speaks for it."""

    points: float
    node: LexborNode
    request: Request


class _Numbers(NamedTuple):
    """A row of page numbers."""

    box: LexborNode
    links: dict[int, LexborNode]
    current: int
    is_marked: bool
    """The pager itself shows which page this is."""


def choose_next(page: Page, scope: LexborNode) -> NextControl | None:
    """Return the control under `scope` that leads to the next page, if one surely does."""
    numbered, labelled = [], []
    for node in {node.mem_id: node for node in scope.css(CONTROLS)}.values():
        text = control_text(node)
        if (number := _number(text)) is not None:
            numbered.append((number, node))
        elif (points := label_points(node, text)) > 0 and not is_disabled(node):
            labelled.append((points, node))
    rows = list(_number_rows(page, numbered))
    following = [choice for row in rows if (choice := _following(page, row))]
    choices = [
        choice
        for points, node in nlargest(_MOST_WEIGHED, labelled, key=lambda each: each[0])
        if (choice := _weigh(page, node, points, rows, following))
    ]
    best = _best(page, choices + following)
    if best is None and not any(row.is_marked for row in rows):
        return _best(page, list(_unlabelled(page, scope)))
    return best


def last_number(page: Page) -> tuple[int, int] | None:
    """Return the current and the highest page number of the page's pager, if it marks them."""
    controls = {node.mem_id: node for node in page.tree.css(f"{CONTROLS}, li")}.values()
    numbered = [(n, node) for node in controls if (n := _number(control_text(node))) is not None]
    rows = [row for row in _number_rows(page, numbered) if in_pager(row.box)]
    rows = [row for row in rows if row.is_marked or {1, 2} <= row.links.keys()]
    return min(
        ((row.current, max(row.current, *row.links)) for row in rows), key=_gap, default=None
    )


def last_linked(page: Page, following: str) -> int | None:
    """Return the highest page that any link leads to, given the next page's URL."""
    here = position(following)
    if here.counter != "page":
        return None
    before, after = following[: here.span[0]], following[here.span[1] :]
    hrefs = (link.attrs.get("href") or "" for link in page.tree.css("a[href]"))
    urls = (page.resolve(href) or "" for href in hrefs if href.endswith(after))
    numbers = (url[len(before) :].removesuffix(after) for url in urls if url.startswith(before))
    return max((int(n) for n in numbers if n.isdecimal() and len(n) < 8), default=None)


def _gap(numbers: tuple[int, int]) -> int:
    return numbers[1] - numbers[0]


def _leads_on(page: Page, request: Request) -> bool:
    """Tell whether a request is for neither this page nor an earlier one."""
    return not is_same_page(page, request) and not goes_back(page.url, request.url)


def is_same_page(page: Page, request: Request) -> bool:
    """Where the session keeps the place, `?action=next` leads on each time that it is asked for."""
    is_same = request.method == "GET" and comparable(request.url) == comparable(page.url)
    return is_same and not re.search(r"(?i)=next(?:_?page)?(?:&|$)", request.url)


def ancestors(node: LexborNode) -> Iterator[LexborNode]:
    """Yield the elements around a control that are near enough to be its pager."""
    parent = node.parent
    for _ in range(_REACH):
        if parent is None or parent.tag in ("body", "html"):
            return
        yield parent
        parent = parent.parent


def _best(page: Page, choices: list[NextControl]) -> NextControl | None:
    sure = (each for each in choices if each.points >= ENOUGH and _leads_on(page, each.request))
    return max(sure, key=lambda choice: choice.points, default=None)


def _number(text: str) -> int | None:
    found = _NUMBER.fullmatch(text) if len(text) < _LONGEST_NUMBER else None
    return int(found[1]) if found else None


def _names(node: LexborNode) -> str:
    attributes = node.attributes
    return " ".join(attributes.get(name) or "" for name in ("class", "id", "aria-label"))


def in_pager(node: LexborNode) -> bool:
    return any(_PAGER_NAME.search(_names(each)) for each in (node, *ancestors(node)))


def _number_rows(page: Page, numbered: list[tuple[int, LexborNode]]) -> Iterator[_Numbers]:
    """Group numbered links by the nearest element that holds more than their own number."""
    groups: dict[int, tuple[LexborNode, dict[int, LexborNode]]] = {}
    for number, node in numbered:
        # On a plain page, the numbers may have nothing around them but the body.
        for box in filter(None, (*ancestors(node), _body_around(node))):
            if box.mem_id in groups or _number(box.text(separator=" ", strip=True)) is None:
                groups.setdefault(box.mem_id, (box, {}))[1].setdefault(number, node)
                break
    boxes = list(groups.values())
    if len(boxes) > _MOST_WEIGHED:
        boxes = nlargest(_MOST_WEIGHED, boxes[::-1], key=lambda g: (in_pager(g[0]), len(g[1])))
    for box, links in boxes:
        if not any(_NOT_A_PAGER.search(_names(each)) for each in (box, *ancestors(box))):
            yield from _with_current(page, box, links)


def _body_around(node: LexborNode) -> LexborNode | None:
    return node.parent if node.parent and node.parent.tag == "body" else None


def _with_current(page: Page, box: LexborNode, links: dict[int, LexborNode]) -> Iterator[_Numbers]:
    """Work out which page this is: by its mark, by its lack of a link, or by the URL."""
    if (
        len(links) > 1
        and not any(b - a == 1 for a, b in pairwise(sorted(links)))
        and min(links) > 3
    ):
        return
    # The body's own text is the pager's, but that of its tables and lists is not.
    words = re.split(r"[\s|]+", box.text(separator=" ", deep=box.tag != "body"))
    shown = {number for word in words if (number := _number(word)) is not None}
    marked = [n for n, node in links.items() if {n - 1, n + 1} & shown and _is_marked(node, box)]
    if len(marked) != 1:
        marked = [n for n in shown - links.keys() if n + 1 in links or n - 1 in links]
        # "1 2 [3] 4 … of 5 pages": the gap in the row is the page, not the count beside it.
        marked.sort(key=lambda n: (n + 1 not in links, n - 1 not in links))
    if not marked:
        marked = [n for n, node in links.items() if _stays(page, node)]
        marked = marked if len(marked) == 1 else []
    if marked:
        yield _Numbers(box, links, marked[0], is_marked=True)
    else:
        here = position(page.url)
        yield _Numbers(box, links, max(here.number, 1) if here.counter == "page" else 1, False)


def _is_marked(node: LexborNode, box: LexborNode) -> bool:
    for each in (node, *ancestors(node)):
        if each.mem_id == box.mem_id:
            break
        attributes = each.attributes
        if attributes.get("aria-current", "false") != "false" or "disabled" in attributes:
            return True
        if _CURRENT_NAME.search(attributes.get("class") or ""):
            return True
    return False


def _stays(page: Page, node: LexborNode) -> bool:
    request = request_of(page, node)
    return request is None or is_same_page(page, request)


def _following(page: Page, row: _Numbers) -> NextControl | None:
    """Return the link to the number after the current one."""
    node = row.links.get(row.current + 1) or _next_block(row)
    if node is None or not (request := request_of(page, node, row.current + 1)):
        return None
    points = 2.0 * row.is_marked + 1.0 * in_pager(node)
    if is_step(page.url, request.url):
        points += 3.0 if position(request.url).counter != "file" or len(row.links) > 1 else 2.0
    elif same_list(page.url, request.url):
        points += 2.0
    elif len(row.links) > 1:
        points += 1.0
    return NextControl(points, node, request)


def _next_block(row: _Numbers) -> LexborNode | None:
    """After a block of ten numbers, "…" or "11-20" leads to the first page of the next block."""
    if not row.is_marked or row.current < max(row.links):
        return None
    nodes = row.box.css("a")
    last = row.links[max(row.links)].mem_id
    after = next((at + 1 for at, node in enumerate(nodes) if node.mem_id == last), len(nodes))
    beside = row.box.parent.css("a") if row.box.parent else nodes
    ranges = (node for node in beside if _range(node.text())[0] == row.current + 1)
    return next(chain(ranges, (n for n in nodes[after:] if _NEXT_BLOCK.fullmatch(n.text()))), None)


def _range(text: str) -> tuple[int, int]:
    found = _RANGE.fullmatch(text) if len(text) < _LONGEST_NUMBER else None
    return (int(found[1]), int(found[2])) if found else (0, 0)


def _next_range(page: Page, scope: LexborNode) -> Iterator[NextControl]:
    """In a pager of record ranges, such as `1-20 21-40`, yield the range after the unlinked one."""
    for link in scope.css("a[href]"):
        first, box = _range(link.text())[0], link.parent
        if (
            first > 1
            and box
            and (request := request_of(page, link))
            and is_step(page.url, request.url)
        ):
            box = (box.parent or box) if box.text().strip() == link.text().strip() else box
            linked = {_range(a.text()) for a in box.css("a[href]") if not _is_marked(a, box)}
            shown = set(map(_range, box.text(separator=" ").split())) - linked
            if any(last == first - 1 for _, last in shown):
                yield NextControl(ENOUGH, link, request)


def _weigh(
    page: Page, node: LexborNode, points: float, rows: list[_Numbers], following: list[NextControl]
) -> NextControl | None:
    around = {each.mem_id for each in ancestors(node)}
    row = next((row for row in rows if row.is_marked and _is_beside(row, around)), None)
    request = request_of(page, node, row.current + 1 if row else None)
    if request is None:
        return None
    if agreeing := [each.points for each in following if _agree(each.request, request)]:
        return NextControl(points + max(agreeing), node, request)
    if row and any(
        (other := request_of(page, link, number)) and other.key == request.key
        for number, link in row.links.items()
    ):
        # It leads where another number does: to the last page, or round to the first.
        return None
    if is_step(page.url, request.url) or _goes_on(page, node, request):
        points += 2.5
    elif same_list(page.url, request.url):
        points += 2.0 if request.method == "POST" else 1.0
    elif is_plain_next(node.text()):
        points += 1.0
    if row or in_pager(node):
        points += 1.0
    # Beside a link to the very next number, an arrow that leads elsewhere skips pages.
    if row and row.current + 1 in row.links:
        points = min(points, ENOUGH) - 0.1 * (points < ENOUGH + 2)
    return NextControl(points, node, request)


def _goes_on(page: Page, node: LexborNode, request: Request) -> bool:
    """Whether a link to the same list has another cursor, or says that it loads more of it."""
    if not same_list(page.url, request.url):
        return False
    changed = set(_CURSOR.findall(request.url)) - set(_CURSOR.findall(page.url))
    return bool(changed) or is_load_more(control_text(node))


def _agree(one: Request, other: Request) -> bool:
    """Two links to one page may differ in a parameter that says which of them was clicked."""
    first, second = position(one.url), position(other.url)
    return one.key == other.key or (
        one.method == other.method == "GET"
        and first.counter in ("page", "offset")
        and (first.counter, first.number, first.stem)
        == (second.counter, second.number, second.stem)
    )


def _is_beside(row: _Numbers, around: set[int]) -> bool:
    parent = row.box.parent
    return row.box.mem_id in around or (parent is not None and parent.mem_id in around)


def _unlabelled(page: Page, scope: LexborNode) -> Iterator[NextControl]:
    """Yield what is left without a row of numbers: a form, a drop-down list, the page's head."""
    stated = _STATED.search(scope.text(separator=" "))
    if stated and int(stated[1]) >= int(stated[2]):
        return
    here = position(page.url)
    current = int(stated[1]) if stated else here.number if here.counter == "page" else 1
    yield from _page_forms(page, scope, current, is_stated=bool(stated))
    yield from _next_range(page, scope)
    for option in scope.css("select[onchange] > option[selected] + option"):
        is_pager = _number(option.text()) == current + 1 or in_pager(option)
        request = request_of(page, option) if is_pager and counts_pages(option.parent) else None
        if request and same_list(page.url, request.url):
            yield NextControl(ENOUGH, option, request)
    # Blogs leave the link in the head of their last page, whose pager then only leads back.
    if scope.css_first("a[class*=prev i], [class*=next i][class*=disabled i]") is None:
        for link in scope.css("link[rel=next]"):
            if (request := request_of(page, link)) and is_step(page.url, request.url):
                yield NextControl(ENOUGH, link, request)


def _page_forms(
    page: Page, scope: LexborNode, current: int, is_stated: bool
) -> Iterator[NextControl]:
    """Yield the forms that already hold the next page's number, or that can be given it."""
    for form in scope.css("form")[-_MOST_WEIGHED:]:
        field = page_field(form)
        if field is None:
            continue
        held, wanted = _number(field.attrs.get("value") or "") or 0, current + 1
        # Posted pages share one URL, so only the form itself knows how far along they are.
        if not is_stated and (form.attrs.get("method") or "").lower() == "post" and _is_bare(form):
            wanted = max(held, wanted)
        changes = {field.attrs.get("name") or "": str(wanted)}
        if (is_stated or held == wanted) and (request := submit(page, form, changes)):
            yield NextControl(ENOUGH + 1 - 1 / wanted, form, request)


def _is_bare(form: LexborNode) -> bool:
    """Tell whether a form is one button that is not off, and does not say that it leads back."""
    shown = form.css("button, select, input:not([type=hidden i])")
    return len(shown) == 1 and not (
        is_disabled(shown[0]) or label_points(shown[0], control_text(shown[0])) < 0
    )


def control_text(control: LexborNode) -> str:
    return (control.attrs.get("value") or "") if control.tag == "input" else control.text().strip()


def counts_pages(select: LexborNode | None) -> bool:
    options = select.css("option") if select else []
    return [_number(each.text()) for each in options] == list(range(1, len(options) + 1))
