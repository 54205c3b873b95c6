"""Links not to follow: actions such as logging out, files, and crawler traps.

An endless URL pattern (a calendar, a list's sort orders and filters) looks just like a real one
(archives, categories). So a pattern is judged by whether its pages have new content.
"""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from string import punctuation
from urllib.parse import parse_qsl

from xxhash import xxh3_64_intdigest

from gleanery.crawl.responses import NOT_A_PAGE
from gleanery.pages.urls import is_url
from gleanery.values.lexicon import MONTHS, WEEKDAYS, any_word

TRAP, ACTION = "trap", "log-out or other action"

_LOG_OUT = r"(?:log|sign)[-_ ]?(?:out|off)"
_ACTION_URL = re.compile(
    rf"[/?&=](?:\w+[-_.!]|do|user|member)?(?:{_LOG_OUT}|loginout|tuichu)"
    r"(?:[-_]\w+|action|servlet|user)?(?:$|[/?&=.;])"
    r"|[?&](?:action|act|do|op|cmd)=(?:delete|del|remove|exit|quit|add_?to_?cart)(?:$|&)"
    r"|[/?&](?:add[-_]?to[-_]?(?:cart|basket)|unsubscribe)(?:$|[/?&=.])"
    r"|/\d+/(?:delete|remove)/?(?:$|\?)|/(?:delete|remove)(?:/\d|(?:\.\w+)?\?)",
    re.IGNORECASE,
)
_ACTION_LABEL = re.compile(
    rf"\W*(?:{_LOG_OUT}(?: \(.*\))?"
    r"|(?:安全)?(?:退出|注销|註銷|登出)(?:登[录陆錄入]|系[统統]|账[号户])?)\W*",
    re.IGNORECASE,
)
_FILE = re.compile(
    r"\.(?:jpe?g|png|gif|webp|svg|ico|bmp|tiff?|css|js|woff2?|ttf|mp[34]|avi|mov|wav|flv|webm|pdf"
    r"|docx?|xlsx?|pptx?|wps|csv|zip|rar|7z|gz|tar|bz2|xz|exe|msi|dmg|apk|iso|ics)$",
    re.IGNORECASE,
)
_LONGEST_URL = 2000
# A relative link on a server that answers every path grows for ever: /a/b/a/b/a/b.
_MOST_REPEATS = 2

_DATED = re.compile(
    r"(?<!\d)(?:19|2\d)\d\d(?:[-/_]\d\d?|[01]\d(?:[0-3]\d)?)(?!\d)"
    r"|[?&](?:\w+[_-])?(?:year|month|week|day|date)=|calendar",
    re.IGNORECASE,
)
_DATE_WORD = re.compile(
    r"[0-3]?\d|(?:19|2\d)\d\d(?:\d\d){0,2}|[年月日周星期一二三四五六七八九十天]+|st|nd|rd|th"
    f"|{any_word([*MONTHS, *WEEKDAYS])}"
)
_DAYS = frozenset(map(str, range(10, 29)))
_WORD = re.compile(r"\d+|[^\W\d]+")
_TOKEN_LENGTH = 24
_VOLATILE = re.compile(rf"[\da-f]{{{_TOKEN_LENGTH},}}|\d\d:\d\d:\d\d(?:\.\d+)?", re.ASCII)
_SECONDS = re.compile(rb":\d\d:\d\d")
_HEX_AS_ZERO = bytes.maketrans(b"123456789abcdef", b"0" * 15)
_MARKS_AS_SPACES = bytes.maketrans(punctuation.encode(), b" " * len(punctuation))
_WIDE_MARKS = ("，".encode(), "、".encode())
_LONGEST_CALENDAR = 2000
"""Characters in a page that has little but dates, be it those of a whole year."""
_TOKEN_VALUE = re.compile(r"(?=.*\d)(?!\d{4}-?\d\d-?\d\d$)[\w.-]{8,}", re.ASCII)
_NUMBER = re.compile(r"\d+")

# Pages in a row with nothing new before their pattern is dropped. Calendars have quiet months.
_PATIENCE, _PATIENCE_WITH_DATES = 8, 24


def refusal(url: str, label: str = "") -> str | None:
    """Return why a link is never followed, if its URL or its label gives a reason."""
    place = url[url.index("/", len("https://")) :]
    path = place.partition("?")[0]
    if _FILE.search(path):
        return NOT_A_PAGE
    if len(url) > _LONGEST_URL:
        return TRAP
    if is_action(place, label):
        return ACTION
    if path.count("/") > _MOST_REPEATS:
        steps = Counter(step for step in path.split("/") if step and not step.isdigit())
        if max(steps.values(), default=0) > _MOST_REPEATS:
            return TRAP
    return None


def content_hash(url: str, text: str) -> tuple[int, bool]:
    """Return a hash of a page's words in any order, and whether the page is a calendar's.

    Clock times and random tokens are left out and, on a calendar, dates as well.
    """
    if len(text) > _LONGEST_CALENDAR and not _is_dated(url):
        return _hash_of(_rough_words(text)), False
    words = set(_WORD.findall(_VOLATILE.sub(" ", text.lower())))
    is_calendar = False
    if _is_dated(url) or words >= _DAYS:
        rest = {word for word in words if not _DATE_WORD.fullmatch(word)}
        is_calendar = words >= _DAYS and len(rest) < 2 * len(_DAYS)
        if is_calendar or _is_dated(url):
            words = rest
    return _hash_of(word.encode("utf-8", "replace") for word in words), is_calendar


def _rough_words(text: str) -> set[bytes]:
    """Split a long text as bytes, which takes a fraction of a pattern's time."""
    data = text.encode("utf-8", "replace").lower()
    for mark in _WIDE_MARKS:
        data = data.replace(mark, b" ")
    if _SECONDS.search(data) or b"0" * _TOKEN_LENGTH in data.translate(_HEX_AS_ZERO):
        data = _VOLATILE.sub(" ", data.decode()).encode()
    return set(data.translate(_MARKS_AS_SPACES).split())


def _hash_of(words: Iterable[bytes]) -> int:
    return sum(map(xxh3_64_intdigest, words)) % 2**64


def varies(url: str, link: str) -> bool:
    """Whether a link leads to its own page with other numbers, another query or another date."""
    return _shape(url) == _shape(link) or (_is_dated(url) and _is_dated(link))


def _is_dated(url: str) -> bool:
    return _DATED.search(url, url.index("/", len("https://"))) is not None


def _shape(url: str) -> str:
    return _NUMBER.sub("0", url.partition("?")[0])


def _pattern(url: str) -> tuple[str, ...]:
    names = {part.partition("=")[0] for part in url.partition("?")[2].split("&")}
    return _shape(url), *sorted(names)


class UrlPatterns:
    """Tracks possible traps by URL pattern, and drops a pattern that brings nothing new."""

    def __init__(self) -> None:
        self._hashes: set[int] = set()
        self._credit: Counter[tuple[str, ...]] = Counter()
        self._waiting: dict[tuple[str, ...], set[bytes]] = defaultdict(set)

    def is_new(self, content_hash: int) -> bool:
        """Whether no page before this one has had these words."""
        is_new = content_hash not in self._hashes
        self._hashes.add(content_hash)
        return is_new

    def admits(self, url: str, key: bytes, *, after_news: bool, is_next: bool) -> bool:
        """Whether to follow a suspect link, given whether its page brought anything."""
        if self._is_closed(url) or not (after_news or is_next or _is_dated(url)):
            return False
        self._waiting[_pattern(url)].add(key)
        return True

    def observe(self, url: str, key: bytes, *, has_news: bool) -> set[bytes]:
        """Record a fetched suspect. Return the keys of those no longer worth fetching."""
        pattern = _pattern(url)
        self._waiting[pattern].discard(key)
        # Each new page earns its pattern credit, so that a few repeats do not end it.
        credit = self._credit[pattern]
        self._credit[pattern] = max(0, credit) + 1 if has_news else credit - 1
        return self._waiting.pop(pattern) if self._is_closed(url) else set()

    def _is_closed(self, url: str) -> bool:
        patience = _PATIENCE_WITH_DATES if _is_dated(url) else _PATIENCE
        return self._credit[_pattern(url)] <= -patience


class SessionIds:
    """Detects session ids: URL parameters whose values change while the page does not."""

    def __init__(self, names: set[str]) -> None:
        self.names = names
        self._first: dict[int, tuple[int, tuple[tuple[str, str], ...]]] = {}
        self._places: dict[str, set[int]] = defaultdict(set)
        self._meaningful: set[str] = set()

    def strip(self, url: str) -> str:
        """Return a URL without the parameters found so far."""
        if not self.names or "?" not in url or not is_url(url):
            return url
        path, _, query = url.partition("?")
        kept = [part for part in query.split("&") if part.partition("=")[0] not in self.names]
        return f"{path}?{'&'.join(kept)}" if kept else path

    def is_copy(self, url: str, content_hash: int) -> bool:
        """Whether this pass has had the same page at a URL that differs only in tokens."""
        path, _, query = url.partition("?")
        pairs = sorted(parse_qsl(query))
        tokens = tuple(pair for pair in pairs if _TOKEN_VALUE.fullmatch(pair[1]))
        plain = hash((path, *(pair for pair in pairs if pair not in tokens)))
        first_hash, first_tokens = self._first.setdefault(plain, (content_hash, tokens))
        differing = {name for name, _ in set(first_tokens) ^ set(tokens)}
        if content_hash != first_hash:
            self._meaningful |= differing if len(differing) == 1 else set()
            return False
        for name in differing - self._meaningful:
            # At one URL alone it may be an id, with two items that are both "sold".
            self._places[name].add(plain)
            if len(self._places[name]) > 1:
                self.names.add(name)
        return bool(differing) and differing.isdisjoint(self._meaningful)


def is_action(url: str, label: str) -> bool:
    """Whether following a link would log out, delete or buy."""
    return bool(_ACTION_URL.search(url) or _ACTION_LABEL.fullmatch(label))
