"""Where a pager's link or button leads. Scripts are read for what they plainly do, never run."""

from __future__ import annotations

import re
from urllib.parse import unquote

from selectolax.lexbor import LexborNode

from gleanery.pages.forms import BUTTONS, form_of, option_value, submit
from gleanery.pages.page import Page
from gleanery.pages.request import Request
from gleanery.pages.scripts import calls, function, joined, navigation
from gleanery.rules.paging.page_numbers import PAGE_NAME, with_page_number
from gleanery.rules.paging.parameters import parameters, with_value

CONTROLS = (
    "a, button, input[type=submit i], input[type=button i], input[type=image i], "
    "[onclick], [data-page]"
)
URL_ATTRIBUTES = ("data-href", "data-url", "data-next-url", "data-next", "hx-get")
"""Where scripts look for the URL that an element loads."""

_POSTBACK = re.compile(
    r"""(?:__doPostBack|PostBackOptions)\(\s*\\?['"]([^'"\\]*)\\?['"]\s*,\s*\\?['"]([^'"\\]*)"""
)
# The ways to set a field: form.name.value =, byId("name").value = and $("#name").val().
_FIELD_SETTING = re.compile(
    r"""(?<![\w$])([\w$]+)['"\])]*\.val(?:ue\s*=(?!=)\s*|\(\s*)(['"]?[\w$]+['"]?)"""
)


def request_of(page: Page, node: LexborNode, number: int | None = None) -> Request | None:
    """Return what a click asks for. `number` is the page it leads to, where the pager shows it."""
    attributes = node.attributes
    href = (attributes.get("href") or "").strip()
    is_script = href[:11].lower() == "javascript:"
    if node.tag == "option":
        return _by_option(page, node)
    if is_plain_link(node):
        return link_to(page, href)
    script = f"{attributes.get('onclick') or ''};{unquote(href[11:]) if is_script else ''}"
    if request := _by_script(page, script, number):
        return request
    for name, value in attributes.items():
        if value and name in URL_ATTRIBUTES:
            return numbered(page, int(value)) if _is_number(value) else link_to(page, value)
        if value and re.fullmatch(r"(?:data-)?(?:page\w*|pn|p)", name) and _is_number(value):
            return numbered(page, int(value))
    kind = attributes.get("type") or ("submit" if node.tag == "button" else "")
    if kind.lower() in ("submit", "image") and (form := form_of(page, node)) is not None:
        return submit(page, form, {}, node)
    return None


def is_plain_link(node: LexborNode) -> bool:
    href = (node.attrs.get("href") or "").strip().lower()
    return bool(href) and not href.startswith(("#", "javascript:"))


def page_field(node: LexborNode) -> LexborNode | None:
    """Return the first field under the node that holds a page number."""
    for field in node.css("form input[name], form select[name], table input[name]"):
        is_button = (field.attrs.get("type") or "").lower() in BUTTONS
        if not is_button and PAGE_NAME.fullmatch(field.attrs.get("name") or ""):
            return field
    return None


def _is_number(text: str) -> bool:
    return text.isdecimal() and len(text) < 8


def link_to(page: Page, href: str) -> Request | None:
    url = page.resolve(href)
    return Request(url) if url else None


def _by_option(page: Page, option: LexborNode) -> Request | None:
    value, select = option_value(option), option.parent
    if not _is_number(value):
        return link_to(page, value) if re.search(r"[/?.]", value) else None
    if select is None:
        return None
    script = re.sub(r"this\.(?:options\[.*?\]\.)?value", value, select.attrs.get("onchange") or "")
    name, form = select.attrs.get("name"), form_of(page, select)
    if name and form is not None and "submit" in script:
        return submit(page, form, {name: value})
    return _by_script(page, script, int(value))


def _by_script(page: Page, script: str, number: int | None) -> Request | None:
    if postback := _POSTBACK.search(script):
        state = page.tree.css_first("[name=__VIEWSTATE], [name=__EVENTTARGET]")
        form = form_of(page, state) if state else page.tree.css_first("form")
        changes = {"__EVENTTARGET": postback[1], "__EVENTARGUMENT": postback[2]}
        return submit(page, form, changes) if form else None
    if request := _effect(page, script, {}):
        return request
    for name, arguments in calls(script):
        if request := _effect(page, *function(page, name, arguments)):
            return request
        numbers = [int(argument) for argument in arguments if _is_number(argument)]
        if number is not None and number in numbers:
            return numbered(page, number)
        if len(numbers) == 1 and numbers[0] and re.search(r"(?i)pag|^go|jump|turn|list", name):
            return numbered(page, numbers[0])
    return None


def _effect(page: Page, code: str, known: dict[str, str]) -> Request | None:
    """Return the request of code that goes to a URL, or fills in a form and sends it."""
    if href := navigation(code, known):
        return link_to(page, href)
    form, changes = None, {}
    for name, expression in _FIELD_SETTING.findall(code):
        field = page.tree.css_first(f'input[name="{name}"], input[id="{name}"][name]')
        if field is not None and (value := joined(expression, known)):
            form = form or form_of(page, field)
            changes[field.attrs.get("name") or name] = value
    return submit(page, form, changes) if form else None


def numbered(page: Page, number: int) -> Request | None:
    """Ask for a page by number alone: in the form or the request that holds one."""
    field = page_field(page.tree.root) if page.tree.root else None
    if field is not None and (form := form_of(page, field)) is not None:
        return submit(page, form, {field.attrs.get("name") or "": str(number)})
    named = (name for name in parameters(page.request) if PAGE_NAME.fullmatch(name))
    if page.request.body and (name := next(named, None)):
        return with_value(page.request, name, str(number))
    return Request(with_page_number(page.url, number)) if page.url else None
