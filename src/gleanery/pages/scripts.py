"""What a link's script plainly does. Scripts are read, never run."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import lru_cache

from gleanery.pages.page import Page

_CALL = re.compile(r"""([\w$]+)\s*\(((?:'[^']*'|"[^"]*"|[^()'"])*+)\)""")
_ARGUMENT = re.compile(r"""(?:^|,)\s*(?:'([^']*)'|"([^"]*)"|([^,]*))""")
_NAVIGATION = re.compile(
    r"location(?:\.href)?\s*=(?!=)\s*(`[^`]*`|(?:'[^']*'|\"[^\"]*\"|[^;\n}])+)"
    r"|(?:location\.(?:assign|replace)|(?:window|top|self|parent)\.open|(?<![\w$.])open)"
    r"\(\s*(`[^`]*`|(?:'[^']*'|\"[^\"]*\"|[^;\n,()])+)"
)
_ASSIGNMENT = re.compile(
    r"""(?:var|let|const)\s+([\w$]+)\s*=\s*(`[^`]*`|(?:'[^']*'|"[^"]*"|[^;\n])+)"""
)
_TERM = re.compile(r"""\s*(?:'([^']*)'|"([^"]*)"|([\w$]+))\s*(?:\+|$)""")
_URL = re.compile(
    r"(?:https?://|\.{0,2}/)[^\s<>]+|[\w/-]+\.(?:s?html?|jsp|php|aspx?|do|action|pdf)(?:\?\S*)?"
)
_BRANCH = re.compile(r"\b(?:if|switch)\s*\(")
_OPENER = re.compile(
    r"open|go|jump|link|url|href|nav|view|show|detail|redirect|win|^to", re.IGNORECASE
)
_FUNCTION_LENGTH = 1200


def script_link(page: Page, script: str) -> str:
    """Return the URL, as written, that a `javascript:` link or `onclick` opens; "" if unclear."""
    if href := navigation(script, {}):
        return href
    for name, arguments in calls(script):
        body, known = function(page, name, arguments)
        # Which branch of a function is taken cannot be known.
        if not _BRANCH.search(body) and (href := navigation(body, known)):
            return href
        # The function is in another file, or does more. A URL that it is given is what it opens.
        urls = [argument for argument in arguments if _URL.fullmatch(argument)]
        if len(urls) == 1 and _OPENER.search(name):
            return urls[0]
    return ""


def calls(script: str) -> Iterator[tuple[str, list[str]]]:
    """Yield the name and the arguments, without their quotes, of each function that is called."""
    for name, listed in _CALL.findall(script):
        yield name, ["".join(parts).strip() for parts in _ARGUMENT.findall(listed)]


def navigation(code: str, known: dict[str, str]) -> str:
    """Return the URL that code goes to or opens, given the values of some variables."""
    known = dict(known)
    for name, expression in _ASSIGNMENT.findall(code):
        if value := joined(expression, known):
            known[name] = value
    found = (joined(assigned or passed, known) for assigned, passed in _NAVIGATION.findall(code))
    return next(filter(None, found), "")


def function(page: Page, name: str, arguments: list[str]) -> tuple[str, dict[str, str]]:
    """Return the body of a function that the page defines, and its parameters' values."""
    body, parameters = _definition(page, name)
    return body, dict(zip(parameters, arguments, strict=False))


# Every row of a list calls the same function.
@lru_cache(maxsize=4)
def _definition(page: Page, name: str) -> tuple[str, list[str]]:
    name = re.escape(name)
    for start in (rf"function\s+{name}", rf"{name}\s*[=:]\s*function"):
        if found := re.search(rf"{start}\s*\(([^()]*)\)\s*\{{", page.text):
            body = page.text[found.end() : found.end() + _FUNCTION_LENGTH]
            parameters = [parameter.strip() for parameter in found[1].split(",")]
            return re.split(r"\bfunction\b|</script", body)[0], parameters
    return "", []


def joined(expression: str, known: dict[str, str]) -> str | None:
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
