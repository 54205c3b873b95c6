"""Reading a browser's "Copy as cURL", in the spellings for bash, cmd and PowerShell.

The command is parsed and never run. No error quotes a value, as any of them may be a secret.
"""

from __future__ import annotations

import codecs
import re
from base64 import b64encode
from collections.abc import Iterator
from typing import NamedTuple
from urllib.parse import quote

from gleanery.errors import FormatError
from gleanery.pages.request import FORM, Request

# A word is made of pieces: $'…', '…', "…" (where cmd doubles a quote), or bare characters.
_PIECE = re.compile(
    r"""\$'((?:[^'\\]|\\.)*+)'|'([^']*)'|"((?:[^"\\]|\\.|"")*+)"|[\\`]\n|\\(.)|([^\s'"\\])|(\s+)""",
    re.DOTALL,
)
# Older releases of Chrome leave the caret off the quotes, and put it only inside them.
_FOR_CMD = re.compile(r"""\S+\s+(?:--url\s+)?(?:\^"|".*(?:" \^\n|\\\^"|%\^))""", re.DOTALL)
_CARET = re.compile(r"\^(\n\n|.)", re.DOTALL)
_ANSI_ESCAPE = re.compile(r"\\(?:u[\da-fA-F]{4}|x[\da-fA-F]{2}|[0-7]{1,3}|[nrtbfv'\\])")
_PROGRAM = re.compile(r"curl(?:\.exe)?", re.IGNORECASE)
_SHORT = {"H": "header", "X": "request", "d": "data", "b": "cookie", "u": "user", "e": "referer"}
_SHORT |= {"A": "user-agent", "G": "get", "o": "output", "m": "max-time", "x": "proxy"}
_BODIES = ("data", "data-raw", "data-binary", "data-ascii", "data-urlencode", "json")
_USED = (*_BODIES, "header", "request", "cookie", "user", "referer", "url")
# These say how curl itself is to behave, which is gleanery's own affair.
_IGNORED_WITH_VALUE = ("user-agent", "output", "max-time", "connect-timeout", "retry", "proxy")
_IGNORED = re.compile(
    r"-[sSLkgiv]+|--(?:compressed|insecure|location|silent|globoff|include|verbose|http[\d.]+"
    r"|path-as-is|show-error)"
)


class Curl(NamedTuple):
    request: Request
    headers: dict[str, str]
    """By lower-case name, with the cookies and the login among them."""


def parse_curl(text: str) -> Curl:
    words = _words(text.strip().removeprefix("$ "))
    if not _PROGRAM.fullmatch(next(words, "")):
        raise FormatError("requests.not_curl")
    headers: dict[str, str] = {}
    urls, body, method, is_get = [], [], "", False
    for name, value in _options(words):
        if name in _BODIES:
            body.append(_data(name, value))
        if name == "json":
            headers.setdefault("content-type", "application/json")
        elif name == "header":
            header, _, content = value.partition(":")
            headers[header.strip().rstrip(";").lower()] = content.strip()
        elif name == "user":
            headers["authorization"] = f"Basic {b64encode(value.encode()).decode()}"
        elif name == "referer" or (name == "cookie" and "=" in value):
            headers[name] = value
        elif name == "cookie":
            raise FormatError("requests.curl_file", option="--cookie")
        elif name == "url":
            urls.append(re.sub(r"\\([\[\]{}])", r"\1", value))  # Escaped against curl's globbing.
        elif name == "request":
            method = value.upper()
        is_get |= name == "get"
    if len(urls) != 1:
        raise FormatError("requests.curl_urls", count=len(urls))
    url, data = urls[0], "&".join(body)
    if is_get and data:
        url, data = f"{url}{'&' if '?' in url else '?'}{data}", ""
    method = method or ("POST" if body and not is_get else "GET")
    if method not in ("GET", "POST"):
        raise FormatError("requests.curl_method", method=method[:10])
    return Curl(Request(url, method, data, headers.pop("content-type", FORM)), headers)


def _words(text: str) -> Iterator[str]:
    text = text.replace("\r\n", "\n")
    if _FOR_CMD.match(text):
        text = _CARET.sub(lambda found: {"\n\n": "\n", "\n": ""}.get(found[1], found[1]), text)
    word, at = None, 0
    while at < len(text):
        if not (piece := _PIECE.match(text, at)):
            raise FormatError("requests.curl_quote")
        at, (ansi, single, double, escaped, bare, space) = piece.end(), piece.groups()
        if space and word is not None:
            yield word
            word = None
        elif ansi is not None:
            word = (word or "") + _unescaped(ansi)
        elif double is not None:
            word = (word or "") + re.sub(r'\\(["\\$`])|"(")', r"\1\2", double)
        elif (plain := single if single is not None else escaped or bare) is not None:
            word = (word or "") + plain
    if word is not None:
        yield word


def _unescaped(text: str) -> str:
    text = _ANSI_ESCAPE.sub(lambda found: codecs.decode(found[0], "unicode_escape"), text)
    # Browsers write a character beyond the basic plane as two escapes.
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def _options(words: Iterator[str]) -> Iterator[tuple[str, str]]:
    """Yield each option under its long name, and a URL as the option `url`."""
    for word in words:
        if _IGNORED.fullmatch(word) or word in (";", "&"):
            continue
        if not word.startswith("-"):
            if not _PROGRAM.fullmatch(word):
                yield "url", word
            continue
        name, joined = (
            (word[2:], "") if word.startswith("--") else (_SHORT.get(word[1:2], ""), word[2:])
        )
        if name == "get":
            yield name, ""
        elif name in _USED or name in _IGNORED_WITH_VALUE:
            yield name, joined or next(words, "")
        else:
            raise FormatError(
                "requests.curl_option", option=word.partition("=")[0] if name else word[:2]
            )


def _data(option: str, value: str) -> str:
    if option == "data-urlencode" and "=" in value:
        name, _, content = value.partition("=")
        return f"{name}={quote(content, safe='{}')}".removeprefix("=")
    if value.startswith("@") and option != "data-raw":
        raise FormatError("requests.curl_file", option=f"--{option}")
    return value
