"""The request that a browser would send for a form."""

from __future__ import annotations

from collections.abc import Mapping
from urllib.parse import urlencode

from selectolax.lexbor import LexborNode

from gleanery.pages.page import Page
from gleanery.pages.request import Request

BUTTONS = {"submit", "button", "image", "reset", "file"}


def form_of(page: Page, node: LexborNode) -> LexborNode | None:
    """Return the form that a field or button belongs to."""
    if owner := node.attrs.get("form"):
        return next((form for form in page.tree.tags("form") if form.id == owner), None)
    parent = node.parent
    while parent is not None and parent.tag != "form":
        # A form opened between a table's rows is left empty by the parser, yet owns their fields.
        if parent.tag == "table" and (stray := _stray_form(parent)) is not None:
            return stray
        parent = parent.parent
    return parent


def submit(
    page: Page,
    form: LexborNode,
    changes: Mapping[str, str | list[str]],
    button: LexborNode | None = None,
) -> Request | None:
    """Return the request for the form, with some fields changed and perhaps a button pressed."""
    scope = _scope(form)
    # A wizard's or a login's "Next" is not a pager's. ASP.NET wraps the whole page in one form.
    if scope.css_first("input[type=password]") and not scope.css_first("[name=__VIEWSTATE]"):
        return None
    pressed = button.attributes if button is not None else {}
    changes = {**changes, **_button_fields(pressed)}
    fields = [*(field for field in _fields(scope) if field[0] not in changes), *changes.items()]
    action = pressed.get("formaction") or form.attrs.get("action")
    # An empty action means the page's own URL, whatever its <base> says.
    url = page.resolve(action) if action else page.url
    if not url:
        return None
    url = url.partition("#")[0]
    encoding = "utf-8" if page.encoding.startswith("utf") else page.encoding
    data = urlencode(fields, True, encoding=encoding, errors="xmlcharrefreplace")
    if (pressed.get("formmethod") or form.attrs.get("method") or "").lower() == "post":
        return Request(url, "POST", data)
    return Request(f"{url.partition('?')[0]}?{data}".removesuffix("?"))


def _stray_form(table: LexborNode) -> LexborNode | None:
    return table.css_first("table > form, tbody > form, tr > form")


def _scope(form: LexborNode) -> LexborNode:
    node = form
    while node.parent is not None and node.parent.tag in ("tr", "tbody", "table"):
        node = node.parent
    return node


def _button_fields(button: dict[str, str | None]) -> dict[str, str]:
    name = button.get("name")
    if not name:
        return {}
    if (button.get("type") or "").lower() == "image":
        return {f"{name}.x": "1", f"{name}.y": "1"}
    return {name: button.get("value") or ""}


def _fields(form: LexborNode) -> list[tuple[str, str]]:
    fields = []
    for node in form.css("input[name], select[name], textarea[name]"):
        attributes = node.attributes
        name, kind = attributes["name"], (attributes.get("type") or "").lower()
        if not name or "disabled" in attributes or kind in BUTTONS:
            continue
        if node.tag == "select":
            fields += [(name, option_value(option)) for option in _chosen(node)]
        elif node.tag == "textarea":
            fields.append((name, node.text()))
        elif kind not in ("checkbox", "radio"):
            fields.append((name, attributes.get("value") or ""))
        elif "checked" in attributes:
            fields.append((name, attributes.get("value", "on") or ""))
    return fields


def option_value(option: LexborNode) -> str:
    return option.attributes.get("value", option.text(strip=True)) or ""


def _chosen(select: LexborNode) -> list[LexborNode]:
    chosen = select.css("option[selected]")
    return chosen if "multiple" in select.attrs else chosen[-1:] or select.css("option")[:1]
