"""A cookie jar (RFC 6265), and the cookies.txt file that browsers' add-ons and curl write.

The standard library's jar walks every domain for each request, and shares cookies between the
ports of a host. Here another port is another site, except that 80 and 443 are one.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import suppress
from email.utils import mktime_tz, parsedate_tz
from functools import cache
from math import inf
from pathlib import Path
from time import time
from typing import Any

from msgspec import Struct

from gleanery.errors import FormatError, NotFoundError
from gleanery.fetch.guard import Endpoint, endpoint
from gleanery.pages.page import Page
from gleanery.strings import is_file_text

# Chromium's limits.
_LONGEST_COOKIE = 4096
_MOST_PER_DOMAIN = 180
CONTROL_CHARACTER = re.compile(r"[\x00-\x08\x0a-\x1f\x7f]")


class Cookie(Struct, frozen=True):
    name: str
    value: str
    domain: str
    subdomains: bool = False
    path: str = "/"
    secure: bool = False
    expires: float = inf

    def is_for(self, host: str) -> bool:
        return host == self.domain or (self.subdomains and host.endswith(f".{self.domain}"))


class Jar:
    """The cookies of one run."""

    def __init__(self) -> None:
        self._domains: dict[tuple[str, int], dict[tuple[str, str], Cookie]] = {}

    def __bool__(self) -> bool:
        return bool(self._domains)

    def add(self, cookie: Cookie, place: Endpoint) -> None:
        held = self._domains.setdefault((cookie.domain, _port(place)), {})
        held[cookie.name, cookie.path] = cookie
        if cookie.expires <= time():
            del held[cookie.name, cookie.path]
        elif len(held) > _MOST_PER_DOMAIN:
            del held[next(iter(held))]

    def remember(self, url: str, set_cookie: str) -> None:
        """Take a Set-Cookie value from the response to `url`, unless a browser would refuse it."""
        place = endpoint(url)
        if cookie := _parse(set_cookie, place.host, _path(url)):
            self.add(cookie, place)

    def header_for(self, url: str) -> str:
        place, path, now = endpoint(url), _path(url), time()
        # Browsers count this machine as secure.
        secure = place.scheme == "https" or place.host in ("localhost", "127.0.0.1", "::1")
        cookies = [
            cookie
            for domain in _domains_of(place.host)
            for cookie in self._domains.get((domain, _port(place)), {}).values()
            if cookie.is_for(place.host)
            and cookie.expires > now
            and (secure or not cookie.secure)
            and (path == cookie.path or path.startswith(cookie.path.removesuffix("/") + "/"))
        ]
        cookies.sort(key=lambda cookie: -len(cookie.path))
        return "; ".join(f"{c.name}={c.value}" if c.name else c.value for c in cookies)


def cookies_name(file: str | Path) -> str:
    return "cookies.txt" if is_file_text(file) else str(file)


def read_cookies(file: str | Path) -> list[Cookie]:
    """Read a file in the Netscape format. An error gives the line's number, never its text."""
    try:
        data = str(file) if is_file_text(file) else Path(file).expanduser().read_bytes()
    except OSError as error:
        raise NotFoundError("fetch.no_cookies_file", file=file, cause=error.strerror) from None
    cookies = []
    for number, line in enumerate(Page.from_saved(data).text.lstrip("\ufeff").splitlines(), 1):
        line = line.lstrip().removeprefix("#HttpOnly_")
        if not line or line.startswith("#"):
            continue
        try:
            cookies.append(_from_line(line))
        except ValueError:
            raise FormatError("fetch.bad_cookie", line=number, file=cookies_name(file)) from None
    return cookies


def _from_line(line: str) -> Cookie:
    # Copying through a terminal turns tabs into spaces, and editors trim an empty last field.
    fields = line.rstrip().split("\t") if "\t" in line else line.split(None, 6)
    domain, subdomains, path, secure, expires, name, *value = (field.strip() for field in fields)
    flags = {subdomains.upper(), secure.upper()}
    if len(value) > 1 or not flags <= {"TRUE", "FALSE"} or CONTROL_CHARACTER.search(line):
        raise ValueError
    return Cookie(
        name,
        "".join(value),
        # Some tools write the port after the host.
        re.sub(r"^\.|(?<=[^:]):\d+$", "", domain.lower()),
        subdomains.upper() == "TRUE" or domain.startswith("."),
        path or "/",
        secure.upper() == "TRUE",
        # A cookie that lasts for the session is written with 0, -1 or nothing.
        max(float(expires or 0), 0) or inf,
    )


def _parse(set_cookie: str, host: str, request_path: str) -> Cookie | None:
    pair, *parts = set_cookie.split(";")
    if len(pair) > _LONGEST_COOKIE or not pair.strip() or CONTROL_CHARACTER.search(pair):
        return None
    name, _, value = pair.partition("=") if "=" in pair else ("", "", pair)
    attributes = {k.strip().lower(): v.strip() for k, _, v in (p.partition("=") for p in parts)}
    domain = attributes.get("domain", "").removeprefix(".").lower()
    path = attributes.get("path", "")
    subdomains = _may_share(domain)
    cookie = Cookie(
        name.strip(),
        value.strip(),
        domain or host,
        subdomains,
        path if path.startswith("/") else request_path.rpartition("/")[0] or "/",
        "secure" in attributes,
        _expiry(attributes),
    )
    return cookie if cookie.is_for(host) else None


def _may_share(domain: str) -> bool:
    """Not so for an IP address, or a public suffix such as `com.cn` or `github.io`."""
    is_name = "." in domain and not domain.rpartition(".")[2].isdecimal()
    return is_name and _public_suffixes().is_private(domain)


@cache
def _public_suffixes() -> Any:
    from publicsuffixlist import PublicSuffixList

    return PublicSuffixList()


def _expiry(attributes: dict[str, str]) -> float:
    with suppress(KeyError, ValueError, OverflowError):
        return time() + int(attributes["max-age"])
    with suppress(ValueError, OverflowError):
        if date := parsedate_tz(attributes.get("expires", "")):
            return mktime_tz(date)
    return inf


def _domains_of(host: str) -> Iterator[str]:
    while host:
        yield host
        host = host.partition(".")[2]


def _port(place: Endpoint) -> int:
    return 0 if place.port in (80, 443) else place.port


def _path(url: str) -> str:
    return "/" + "".join(url.partition("#")[0].partition("?")[0].split("/", 3)[3:])
