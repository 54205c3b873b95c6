"""Secrets in a URL's query, such as `?api_key=…`: finding them, masking them and putting them back.

gleanery stores and shows such a URL with a placeholder: `?api_key=SECRET_api_key`. The HTTP client
swaps the value in as a request leaves, and masks it in the response, so that no link, cell, rule
or message that is made from the response can hold it.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple
from urllib.parse import quote, unquote

_PREFIX = "SECRET_"
_PATH_SESSION = r"(?<=(?i:;jsessionid=))[\w.!:%-]+"  # It stands before the query.
_PARAMETER = re.compile(rf"(?<=[?&;])([\w.%\[\]-]+)=({_PATH_SESSION}|[^&#\s\"<>]+)")
_LOGIN = re.compile(r"(?<=://)[^/?#\s]+@")

# Names are matched in lower case, without separators. These always name a credential.
_CREDENTIAL = re.compile(
    r"(?:api|app|access|auth|client|consumer|developer|license|private|service|subscription|user)key"
    r"|(?:access|api|app|auth|bearer|bot|id|oauth|personal|private|refresh|security|user)token"
    r"|(?:secret|password|passwd|passcode|credential)s?$|secretkey|accesskeyid$|^(?:pwd|jwt)$"
    r"|^authorization$|^(?:phpsessid|jsessionid|aspsessionid.*|oscsid|zenid)$"
)
# These as often hold a search word, a ticker or a document's id, so the value must decide.
_TOKEN = re.compile(r"(?<!page)(?<!next)(?<!continuation)(?<!cursor)token$|^auth$|signature$|^sig$")
_KEY = re.compile(r"key$|^(?:ak|sk|tk|appid|appcode|sign|ticket|pass|sid|sess(?:ion)?id)$")
_SHORTEST_TOKEN = 6
"""Shorter values of `token` are tickers, such as USDT."""
_SHORTEST_RANDOM, _FEWEST_SWITCHES = 16, 5
"""A generated key often switches between letters and digits, or to upper case; a name does not."""
_SWITCH = re.compile(r"[a-z](?=[A-Z0-9])|[A-Z](?=[0-9])|[0-9](?=[A-Za-z])")
_PUBLIC_ID = re.compile(r"[A-Z0-9-]{,23}")
"""What people search for: a company's registration number, a tender's number or a VIN."""
_SHORTEST_DISTINCT = 8
"""From this length, a value that is not one word or number cannot be in a page by chance."""


class UrlSecret(NamedTuple):
    name: str
    value: str
    """As the URL spells it."""
    placeholder: str
    is_distinct: bool
    """It is masked wherever it stands, and not only after its name."""


def secrets_in(url: str) -> Iterator[UrlSecret]:
    return filter(None, (_secret(*match.groups()) for match in _PARAMETER.finditer(url)))


def has_placeholder(url: str) -> bool:
    return f"={_PREFIX}" in url


def masked(text: str) -> str:
    """Return a URL, or any text, with placeholders for the secrets in its queries."""

    def mask(match: re.Match[str]) -> str:
        secret = _secret(*match.groups())
        return f"{secret.name}={secret.placeholder}" if secret else match[0]

    return _PARAMETER.sub(mask, text)


def redacted(text: str, known: Iterable[str] = ()) -> str:
    """Return text that is fit for a log: with no login, URL secret or `known` value."""
    for value in sorted(known, key=len, reverse=True):
        text = text.replace(value, "***")
    return masked(_LOGIN.sub("", text))


def _secret(name: str, value: str) -> UrlSecret | None:
    if value.startswith(_PREFIX):
        return None
    word, plain = re.sub(r"[^a-z]", "", unquote(name).lower()), unquote(value)
    placeholder = _PREFIX + re.sub(r"[^A-Za-z]+", "_", unquote(name)).strip("_")
    is_long = len(plain) >= _SHORTEST_RANDOM
    is_random = is_long and plain.isascii() and len(_SWITCH.findall(plain)) >= _FEWEST_SWITCHES
    if _CREDENTIAL.search(word):
        is_mixed = len(plain) >= _SHORTEST_DISTINCT and not (plain.isalpha() or plain.isdigit())
        return UrlSecret(name, value, placeholder, is_long or is_mixed)
    is_token = _TOKEN.search(word) and len(plain) >= _SHORTEST_TOKEN and plain.isascii()
    is_key = is_random and _KEY.search(word) and not _PUBLIC_ID.fullmatch(plain)
    if (is_token or is_key) and not plain.startswith("0x"):  # 0x… is a blockchain address.
        from hashlib import sha256  # Every command imports this module, and OpenSSL loads slowly.

        # It may be an id after all, so two values must stay two URLs. The digest is in letters,
        # as paging would take digits for a page number.
        digest = "".join(chr(97 + byte % 26) for byte in sha256(plain.encode()).digest()[:6])
        return UrlSecret(name, value, f"{placeholder}_{digest}", is_random)
    return None


class Mask:
    """The secrets of some URLs, in each spelling in which a site may echo them."""

    def __init__(self, urls: Iterable[str]) -> None:
        found = {secret for url in urls for secret in secrets_in(url)}
        # One value or placeholder may begin with another.
        self._by_value = sorted(found, key=lambda secret: -len(secret.value))
        self._by_placeholder = sorted(found, key=lambda secret: -len(secret.placeholder))

    def __bool__(self) -> bool:
        return bool(self._by_value)

    def hide(self, data: bytes) -> bytes:
        for secret in self._by_value:
            placeholder = secret.placeholder.encode()
            for spelling in _spellings(secret.value):
                if secret.is_distinct:
                    data = data.replace(spelling, placeholder)
                elif spelling in data:
                    data = _after_name(secret.name, spelling).sub(rb"\1" + placeholder, data)
        return data

    def hide_text(self, text: str) -> str:
        return self.hide(text.encode(errors="surrogatepass")).decode(errors="surrogatepass")

    def reveal(self, text: str, *, quoted: bool = True) -> str:
        """Put the values back: as in a URL or form, or else as in a header or JSON."""
        for secret in self._by_placeholder:
            text = text.replace(
                secret.placeholder, secret.value if quoted else unquote(secret.value)
            )
        return text


@lru_cache(maxsize=1024)
def _spellings(value: str) -> list[bytes]:
    plain = unquote(value)
    once = {value, plain, quote(plain), quote(plain, safe=""), plain.replace("/", r"\/")}
    once |= {re.sub(r"%..", lambda escape: escape[0].lower(), one) for one in once}
    twice = {quote(one, safe="") for one in once}
    return sorted((one.encode() for one in once | twice), key=len, reverse=True)


def _after_name(name: str, value: bytes) -> re.Pattern[bytes]:
    """Match a value in a query, a JSON object or a form's hidden field."""
    start = rb"(?:(?<!\w)|(?<=%3[Ff])|(?<=%26)|(?<=u0026))"
    between = rb"""(?:=|%3[Dd]|\\u003[Dd]|["']\s*:\s*["']|["']?\s+value=["']?)"""
    key = re.escape(name.encode())
    return re.compile(rb"(%s%s%s)%s(?![\w.~-])" % (start, key, between, re.escape(value)))
