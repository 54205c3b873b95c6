"""A page, decoded once and parsed when first needed."""

from __future__ import annotations

import re
from functools import cached_property, lru_cache

from selectolax.lexbor import LexborDocumentOptions, LexborHTMLParser

from gleanery.errors import LimitError
from gleanery.pages.encodings import detect_encoding
from gleanery.pages.nesting import check_markup
from gleanery.pages.request import Request
from gleanery.pages.styles import mark_hidden
from gleanery.pages.urls import resolve

LONGEST = 64_000_000
"""Characters of HTML in one page. The limits on its markup are in `nesting`."""

# A path from the root that the URL standard would leave as it is.
_PLAIN_PATH = re.compile(r"(?:/[\w~-][\w.~-]*+)++/?(?:\?[\w.~=&%+-]+)?", re.ASCII)


class Page:
    """The text of an HTML or JSON document, and where it came from."""

    def __init__(self, text: str, url: str = "", encoding: str = "utf-8") -> None:
        self.text = text
        self.url = url
        self.encoding = encoding
        self.request = Request(url)
        """What was asked for, with the method and body of a search."""
        self.headers: dict[str, str] = {}
        """Those of the response that are about paging."""
        self._as_utf8: bytes | None = None

    def with_text(self, text: str) -> Page:
        """Return another text from the same response. It is not parsed yet, so it pickles."""
        page = Page(text, self.url, self.encoding)
        page.request, page.headers = self.request, self.headers
        if "base" in self.__dict__:
            page.base = self.base
        return page

    @classmethod
    def from_response(cls, body: bytes, url: str, content_type: str | None) -> Page:
        """Decode a response as a browser would."""
        from w3lib.encoding import html_to_unicode

        encoding, text = html_to_unicode(content_type, body, url=url)
        page = cls(text, url, encoding)
        if encoding == "utf-8" and body.startswith(b"<") and "\ufffd" not in text:
            page._as_utf8 = body  # The parser reads UTF-8, and need not encode the text again.
        return page

    @classmethod
    def from_saved(cls, data: bytes | str, url: str = "") -> Page:
        """Decode a saved page by its bytes, since saving often outdates the declared charset."""
        if isinstance(data, str):
            return cls(data, url)
        encoding = detect_encoding(data) or "utf-8"
        return cls(data.decode(encoding, "replace"), url, encoding.lower())

    @cached_property
    def tree(self) -> LexborHTMLParser:
        """The parsed page. Raises LimitError for one that is too long or nests too deeply."""
        text = self.text
        if len(text) > LONGEST:
            raise LimitError("pages.too_long", length=len(text), limit=LONGEST)
        check_markup(text)
        # With events, each <option> makes the parser go over all those before it.
        tree = LexborHTMLParser(self._as_utf8 or text, options=LexborDocumentOptions.WO_EVENTS)
        mark_hidden(tree)
        return tree

    @cached_property
    def base(self) -> str:
        """The URL that the page's links are relative to."""
        for node in self.tree.tags("base"):
            if href := node.attrs.get("href"):
                return resolve(self.url or href, href) or self.url
        return self.url

    def resolve(self, href: str) -> str | None:
        """Return the http(s) URL that a link on this page leads to, if it leads to one."""
        if _PLAIN_PATH.fullmatch(href) and self._origin:
            # Most links are like this, and a full join costs five times as much.
            return self._origin + href
        return resolve(self.base or href, href, self.encoding)

    @cached_property
    def _origin(self) -> str:
        return _root("/".join(self.base.split("/", 3)[:3]) if "://" in self.base else self.base)


@lru_cache(maxsize=1024)
def _root(site: str) -> str:
    return (resolve(site, "/") or "").removesuffix("/")
