"""Filling in a page's search form, whose fields are named as the page or its markup names them."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from selectolax.lexbor import LexborNode

from gleanery.errors import UsageError
from gleanery.pages.forms import BUTTONS, form_of, option_value, submit
from gleanery.pages.page import Page
from gleanery.pages.request import Request

_SUBMITS = "button:not([type]), button[type=submit i], input[type=submit i], input[type=image i]"
_SEARCH = re.compile("search|find|filter|apply(?:filters?)?|go|submit|[搜检]索|查[询找]|筛选")
_MOST_NAMED = 20
_LONGEST_LABEL = 40


def search_request(page: Page, values: Sequence[tuple[str, str]]) -> Request:
    """Return the request of the form that has these fields, or raise UsageError."""
    forms: dict[int, tuple[LexborNode, list[LexborNode]]] = {}
    for field in page.tree.css("input[name], select[name], textarea[name]"):
        if (
            _kind(field) not in (*BUTTONS, "password")
            and (form := form_of(page, field)) is not None
        ):
            forms.setdefault(form.mem_id, (form, []))[1].append(field)
    if not forms:
        raise UsageError("requests.no_form")

    def count_known(fields: list[LexborNode]) -> int:
        return sum(bool(_named(page, fields, name)) for name, _ in values)

    # A site's own search box may share a name with the list's form, which has more fields.
    form, fields = max(forms.values(), key=lambda each: (count_known(each[1]), len(each[1])))
    changes: dict[str, list[str]] = {}
    for name, value in values:
        if not (named := _named(page, fields, name)):
            shown = (each.attrs["name"] for each in fields if _kind(each) != "hidden")
            raise UsageError(
                "requests.no_field", name=name, known=[*dict.fromkeys(shown)][:_MOST_NAMED]
            )
        changes.setdefault(named[0].attrs["name"] or "", []).extend(
            _chosen(page, named, name, value)
        )
    if not (request := submit(page, form, changes, _button_after(page, form, named[0]))):
        raise UsageError("requests.no_form")
    return request


def entries(page: Page, name: str, value: str) -> list[tuple[LexborNode, str | None]]:
    """Return the fields to give a value in a browser, or to click (None). They need no form."""
    fields = [
        field
        for field in page.tree.css("input, select, textarea")
        if _kind(field) not in (*BUTTONS, "password", "hidden") and "readonly" not in field.attrs
    ]
    named = _named(page, [field for field in fields if "name" in field.attrs], name)
    named = named or [field for field in fields if _plain(name) in _labels(page, field)][:1]
    if not named:
        labels = (field.attrs.get("name") or max(_labels(page, field), key=len) for field in fields)
        known = [*dict.fromkeys(filter(None, labels))][:_MOST_NAMED]
        raise UsageError("requests.no_field", name=name, known=known)
    chosen = _chosen(page, named, name, value)
    if _kind(named[0]) in ("radio", "checkbox"):
        return [(box, None) for box in named if box.attrs.get("value", "on") in chosen]
    return [(named[0], chosen[0])]


def search_button(page: Page, field: LexborNode) -> LexborNode | None:
    """Return the first button after a field that says that it searches."""
    nodes = list(page.tree.root.traverse()) if page.tree.root else []
    following = nodes[[node.mem_id for node in nodes].index(field.mem_id) + 1 :]
    buttons = (node for node in following if node.tag in ("button", "input", "a", "span", "div"))
    says = (
        node
        for node in buttons
        if _SEARCH.fullmatch(_plain(node.text() or node.attrs.get("value")))
    )
    return next((node for node in says if node.tag != "div" or len(node.css("*")) == 1), None)


def _kind(field: LexborNode) -> str:
    return (field.attrs.get("type") or "").lower()


def _plain(label: str | None) -> str:
    return "".join((label or "").split()).strip(":：*").casefold()


def _labels(page: Page, field: LexborNode) -> Iterator[str]:
    yield from map(_plain, map(field.attrs.get, ("id", "placeholder", "aria-label", "title")))
    for label in page.tree.css("label[for]") if field.id else ():
        if label.attrs.get("for") == field.id:
            yield _plain(label.text())
    if field.parent is not None and field.parent.tag == "label":
        yield _plain(field.parent.text(deep=False))
    # Without a label, a box's caption stands after it, and any other field's before it.
    step = "next" if _kind(field) in ("radio", "checkbox") else "prev"
    for start in (field, field.parent):
        node = getattr(start, step, None)
        while node is not None and not node.text().strip():
            node = getattr(node, step)
        if node is not None:
            yield _plain(node.text()[:_LONGEST_LABEL])
            return


def _named(page: Page, fields: list[LexborNode], name: str) -> list[LexborNode]:
    """Return the fields of one name, such as a group of radio buttons."""
    wanted = _plain(name)
    names = [field.attrs["name"] for field in fields]
    # ASP.NET puts the names of a field's containers before its own.
    own = next(
        (each for each in names if wanted in map(_plain, (each, (each or "").rpartition("$")[2]))),
        None,
    )
    own = name if name in names else own
    own = own or next((f.attrs["name"] for f in fields if wanted in _labels(page, f)), None)
    return [field for field in fields if wanted and field.attrs["name"] == own]


def _chosen(page: Page, named: list[LexborNode], name: str, value: str) -> list[str]:
    """Return what to send. A choice may be given by its value or by the words that it shows."""
    if named[0].tag == "select":
        choices = {
            option_value(option): [_plain(option.text())] for option in named[0].css("option")
        }
        shown = [option.text(strip=True) for option in named[0].css("option")]
    elif boxes := [field for field in named if _kind(field) in ("radio", "checkbox")]:
        choices = {box.attrs.get("value", "on") or "": [*_labels(page, box)] for box in boxes}
        shown = list(choices)
        if (
            len(boxes) == 1
            and value not in choices
            and _plain(value) in ("", "no", "off", "false", "0")
        ):
            return []
        if len(boxes) == 1 and _plain(value) in ("yes", "on", "true", "1"):
            return shown
    else:
        return [value]
    # A list with one entry is filled in by a script, so its values are not known.
    if value in choices or (named[0].tag == "select" and len(choices) < 2):
        return [value]
    if value and (found := [sent for sent, labels in choices.items() if _plain(value) in labels]):
        return found[:1]
    raise UsageError("requests.no_choice", name=name, value=value, known=shown[:_MOST_NAMED])


def _button_after(page: Page, form: LexborNode, field: LexborNode) -> LexborNode | None:
    """ASP.NET has one form for the whole page, and goes by the button that was pressed."""
    nodes = page.tree.css(f"input[name], select[name], textarea[name], {_SUBMITS}")
    buttons = {node.mem_id for node in page.tree.css(_SUBMITS) if form_of(page, node) == form}
    at = next(at for at, node in enumerate(nodes) if node.mem_id == field.mem_id)
    return next((node for node in (*nodes[at:], *nodes[:at]) if node.mem_id in buttons), None)
