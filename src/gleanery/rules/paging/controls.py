"""Where a pager's link or button leads. Scripts are read for what they plainly do, never run."""

from __future__ import annotations

import re
from urllib.parse import unquote

from selectolax.lexbor import LexborNode

from gleanery.pages.forms import form_of, option_value, page_field, submit
from gleanery.pages.page import Page
from gleanery.pages.request import Request
from gleanery.rules.paging.page_numbers import with_page_number

CONTROLS = (
    "a, button, input[type=submit i], input[type=button i], input[type=image i], "
    "[onclick], [data-page]"
)

_POSTBACK = re.compile(
    r"""(?:__doPostBack|PostBackOptions)\(\s*\\?['"]([^'"\\]*)\\?['"]\s*,\s*\\?['"]([^'"\\]*)"""
)
_CALL = re.compile(r"([\w$]+)\s*\(([^()]*)\)")
_NAVIGATION = re.compile(
    r"location(?:\.href)?\s*=(?!=)\s*(`[^`]*`|[^;\n}]+)|location\.(?:assign|replace)\(([^;\n]+)\)"
)
# The ways to set a field: form.name.value =, byId("name").value = and $("#name").val().
_FIELD_SETTING = re.compile(
    r"""(?<![\w$])([\w$]+)['"\])]*\.val(?:ue\s*=(?!=)\s*|\(\s*)(['"]?[\w$]+['"]?)"""
)
_TERM = re.compile(r"""\s*(?:'([^']*)'|"([^"]*)"|([\w$]+))\s*(?:\+|$)""")
# TRS, which runs most Chinese government sites, writes its pager with one of these two scripts.
_WRITTEN_PAGER = re.compile(
    r"""createPageHTML\(\s*['"]?(?P<pages>\d{1,6})['"]?\s*,\s*['"]?(?P<at>\d{1,6})['"]?\s*,"""
    r"""\s*['"](?P<name>[\w-]+)['"]\s*,\s*['"](?P<suffix>\w+)['"]"""
)
_WRITTEN_PAGER_BY_VARIABLES = re.compile(
    r"""var currentPage\s*=\s*(?P<at>\d{1,6}).{0,400}?var countPage\s*=\s*(?P<pages>\d{1,6})"""
    r""".{0,3000}?"(?P<name>\w+)(?:"\s*\+\s*")?_"\s*\+\s*nextPage\s*\+\s*"\.(?:"\s*\+\s*")?"""
    r"(?P<suffix>s?html?)",
    re.DOTALL,
)
_FUNCTION_LENGTH = 1200


def request_of(page: Page, node: LexborNode, number: int | None = None) -> Request | None:
    """Return what a click asks for. `number` is the page it leads to, where the pager shows it."""
    attributes = node.attributes
    href = (attributes.get("href") or "").strip()
    is_script = href[:11].lower() == "javascript:"
    if node.tag == "option":
        return _by_option(page, node)
    if href and not is_script and href[0] != "#":
        return _get(page, href)
    script = f"{attributes.get('onclick') or ''};{unquote(href[11:]) if is_script else ''}"
    if request := _by_script(page, script, number):
        return request
    for name, value in attributes.items():
        if value and name in ("data-href", "data-url", "data-next-url", "data-next", "hx-get"):
            return _numbered(page, int(value)) if _is_number(value) else _get(page, value)
        if value and re.fullmatch(r"(?:data-)?(?:page\w*|pn|p)", name) and _is_number(value):
            return _numbered(page, int(value))
    kind = attributes.get("type") or ("submit" if node.tag == "button" else "")
    if kind.lower() in ("submit", "image") and (form := form_of(page, node)) is not None:
        return submit(page, form, {}, node)
    return None


def written_pager(page: Page) -> Request | None:
    """Return the next page of a pager that a well-known script writes."""
    found = _WRITTEN_PAGER.search(page.text) or _WRITTEN_PAGER_BY_VARIABLES.search(page.text)
    if not found or int(found["at"]) + 1 >= int(found["pages"]):
        return None
    return _get(page, f"{found['name']}_{int(found['at']) + 1}.{found['suffix']}")


def _is_number(text: str) -> bool:
    return text.isdecimal() and len(text) < 8


def _get(page: Page, href: str) -> Request | None:
    url = page.resolve(href)
    return Request(url) if url else None


def _by_option(page: Page, option: LexborNode) -> Request | None:
    value, select = option_value(option), option.parent
    if not _is_number(value):
        return _get(page, value) if re.search(r"[/?.]", value) else None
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
    for name, listed in _CALL.findall(script):
        arguments = [argument.strip(" '\"") for argument in listed.split(",")]
        if request := _effect(page, *_function(page, name, arguments)):
            return request
        numbers = [int(argument) for argument in arguments if _is_number(argument)]
        if number is not None and number in numbers:
            return _numbered(page, number)
        if len(numbers) == 1 and numbers[0] and re.search(r"(?i)pag|^go|jump|turn|list", name):
            return _numbered(page, numbers[0])
    return None


def _function(page: Page, name: str, arguments: list[str]) -> tuple[str, dict[str, str]]:
    """Return the body of a function that the page defines, and its parameters' values."""
    name = re.escape(name)
    for start in (rf"function\s+{name}", rf"{name}\s*[=:]\s*function"):
        if found := re.search(rf"{start}\s*\(([^()]*)\)\s*\{{", page.text):
            body = page.text[found.end() : found.end() + _FUNCTION_LENGTH]
            parameters = [parameter.strip() for parameter in found[1].split(",")]
            known = dict(zip(parameters, arguments, strict=False))
            return re.split(r"\bfunction\b|</script", body)[0], known
    return "", {}


def _effect(page: Page, code: str, known: dict[str, str]) -> Request | None:
    """Return the request of code that goes to an address, or fills in a form and sends it."""
    for assigned, passed in _NAVIGATION.findall(code):
        if href := _joined(assigned or passed, known):
            return _get(page, href)
    form, changes = None, {}
    for name, expression in _FIELD_SETTING.findall(code):
        field = page.tree.css_first(f'input[name="{name}"], input[id="{name}"][name]')
        if field is not None and (value := _joined(expression, known)):
            form = form or form_of(page, field)
            changes[field.attrs.get("name") or name] = value
    return submit(page, form, changes) if form else None


def _joined(expression: str, known: dict[str, str]) -> str | None:
    """Return the value of strings, numbers and known names joined with +, if that is all it is."""
    expression, parts, at = expression.strip(), [], 0
    if expression.startswith("`") and expression.endswith("`"):
        expression = "`".join(re.split(r"\$\{|\}", expression[1:-1]))
        expression = re.sub(r"`([\w$]+)`", r'"+\1+"', f'"{expression}"')
    while term := _TERM.match(expression, at):
        if term[3] and term[3] not in known and not term[3].isdecimal():
            return None
        parts.append(known.get(term[3], term[3]) if term[3] else term[1] or term[2] or "")
        at = term.end()
    return "".join(parts) if at == len(expression) else None


def _numbered(page: Page, number: int) -> Request | None:
    """Ask for a page by number alone: through the form that holds one, or else in the address."""
    field = page_field(page.tree.root) if page.tree.root else None
    if field is not None and (form := form_of(page, field)) is not None:
        return submit(page, form, {field.attrs.get("name") or "": str(number)})
    return Request(with_page_number(page.url, number)) if page.url else None
