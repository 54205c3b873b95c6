"""The user's own access to sites: headers, a login or key in the URL, and cookies.

Each goes only to the sites that the user named, and no message quotes it.
"""

from __future__ import annotations

import re
from base64 import b64encode
from collections.abc import Iterable, Mapping
from pathlib import Path
from time import time
from urllib.parse import unquote_to_bytes

import ada_url
from msgspec import Struct

from gleanery import logs
from gleanery.errors import UsageError
from gleanery.fetch.cookies import CONTROL_CHARACTER, Cookie, Jar, cookies_name, read_cookies
from gleanery.fetch.failures import Failure
from gleanery.fetch.guard import Endpoint, endpoint
from gleanery.messages import Message
from gleanery.pages.urls import site_of
from gleanery.redaction import has_placeholder, masked, secrets_in

_HEADER_NAME = re.compile(r"[!#$%&'*+.^_`|~0-9A-Za-z-]+")
# Headers copied from a browser include these, which describe that one request and its connection.
_SET_BY_CLIENT = {"Accept-Encoding", "Connection", "Content-Length", "Transfer-Encoding"}


class Login(Struct, frozen=True):
    """A session that the user began in a browser window."""

    cookies: list[Cookie]
    storage: dict[str, str]
    """The site's web storage, where single-page applications keep their tokens."""


class Access:
    """What to send with each request of a run, and the cookies that the run collects."""

    def __init__(
        self,
        sites: Iterable[str],
        headers: Mapping[str, str] | Iterable[str] = (),
        cookies_file: str | Path | None = None,
    ) -> None:
        """`sites` are the URLs as the user gave them; `headers` may be "Name: value" lines."""
        given = checked_headers(headers)
        logs.hide(given.values())
        # In the jar, a given cookie gives way to the site's renewal of it.
        pairs = [pair for pair in given.pop("Cookie", "").split(";") if pair.strip()]
        self._jar = Jar()
        self._headers: dict[Endpoint, dict[str, str]] = {}
        self._typed: dict[str, str] = {}
        self.storage: dict[str, str] = {}
        self._logged_in: dict[str, str] = {}
        for site in sites:
            if not has_placeholder(site):
                self._typed[public_url(site).partition("#")[0]] = site
            logs.hide(secret.value for secret in secrets_in(site) if secret.is_distinct)
            for place in _same_site(endpoint(site)):
                self._headers.setdefault(place, {}).update(login_header(site) | given)
        for place in self._headers:
            for pair in pairs:
                secure = Endpoint("http", place.host, 80) not in self._headers
                flags = "; Secure" if place.scheme == "https" and secure else ""
                self._jar.remember(f"{place.scheme}://{place}/", pair + flags)
        if cookies_file:
            self._add_saved(cookies_file)

    def add_login(self, url: str, login: Login) -> None:
        """Use a kept login for the site of a URL that the user named."""
        logs.hide([*(cookie.value for cookie in login.cookies), *login.storage.values()])
        self._logged_in[site_of(url)] = url
        self.storage |= login.storage
        for cookie in login.cookies:
            self._jar.add(cookie, endpoint(url))

    def explained(self, url: str, failure: Failure) -> Failure:
        """Name a refusal as a lapsed login, where one was sent."""
        start = self._logged_in.get(site_of(url))
        if not start or not (failure.reason == "login" or failure.status in (401, 403)):
            return failure
        message = Message("browser.login_lapsed", site=site_of(start), url=start)
        return Failure("login lapsed", message, status=failure.status)

    def headers_for(self, url: str) -> dict[str, str]:
        """Return the headers to add to a request, in a new dict."""
        headers = dict(self._headers.get(endpoint(url), ()))
        if self._jar and (cookies := self._jar.header_for(url)):
            headers["Cookie"] = cookies
        return headers

    def secrets_for(self, urls: Iterable[str]) -> tuple[tuple[Endpoint, str], ...]:
        """Return those of a source's public URLs that hold secrets, as typed, by where they go."""
        found = []
        for url in filter(has_placeholder, urls):
            if not (typed := self._typed.get(url.partition("#")[0])):
                raise UsageError("fetch.placeholder", url=url)
            found += [(place, typed) for place in _same_site(endpoint(url))]
        return tuple(found)

    def remember(self, url: str, cookies: Iterable[str]) -> None:
        """Keep the Set-Cookie values of the response to `url`."""
        for set_cookie in cookies:
            self._jar.remember(url, set_cookie)

    def _add_saved(self, file: str | Path) -> None:
        # A browser's export holds the logins of every site, which a crawl must not load.
        own: list[tuple[Cookie, Endpoint]] = [
            (cookie, place)
            for cookie in read_cookies(file)
            for place in self._headers
            if cookie.is_for(place.host) and cookie.expires > time()
        ]
        if not own:
            hosts = sorted({place.host.removeprefix("www.") for place in self._headers})
            raise UsageError("fetch.no_cookie", file=cookies_name(file), hosts=hosts)
        for cookie, place in own:
            self._jar.add(cookie, place)


def checked_headers(headers: Mapping[str, str] | Iterable[str]) -> dict[str, str]:
    """Return the user's headers by name, or refuse one that cannot be sent."""
    lines = [f"{k}:{v}" for k, v in headers.items()] if isinstance(headers, Mapping) else headers
    checked = {}
    for number, line in enumerate(lines, 1):
        name, colon, value = (part.strip() for part in line.partition(":"))
        if not colon or not _HEADER_NAME.fullmatch(name) or CONTROL_CHARACTER.search(value):
            raise UsageError("fetch.bad_header", number=number)
        if name.title() not in _SET_BY_CLIENT:
            checked[name.title()] = value
    return checked


def public_url(url: str) -> str:
    """Return a URL fit to store and show: with no login, and placeholders for its secrets."""
    return masked(without_login(url))


def without_login(url: str) -> str:
    return ada_url.replace_url(url, username="", password="") if login_header(url) else url


def login_header(url: str) -> dict[str, str]:
    parts = ada_url.URL(url)
    if not (parts.username or parts.password):
        return {}
    login = unquote_to_bytes(f"{parts.username}:{parts.password}")
    return {"Authorization": f"Basic {b64encode(login).decode()}"}


def _same_site(place: Endpoint) -> list[Endpoint]:
    """A site is also itself with or without `www.`, and over https, but never down to http."""
    bare = place.host.removeprefix("www.")
    hosts = [bare, f"www.{bare}"] if re.search(r"\.[a-z]", bare) else [place.host]
    places = [Endpoint(place.scheme, host, place.port) for host in hosts]
    if (place.scheme, place.port) == ("http", 80):
        places += [Endpoint("https", host, 443) for host in hosts]
    return places
