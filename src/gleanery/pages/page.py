"""A page, decoded once and parsed when first needed."""

from __future__ import annotations

from functools import cached_property

from selectolax.lexbor import LexborHTMLParser

from gleanery.pages.addresses import resolve


class Page:
    """The text of an HTML or JSON document, and where it came from."""

    def __init__(self, text: str, url: str = "", encoding: str = "utf-8") -> None:
        self.text = text
        self.url = url
        self.encoding = encoding

    @classmethod
    def from_response(cls, body: bytes, url: str, content_type: str | None) -> Page:
        """Decode a server's answer as a browser would."""
        from w3lib.encoding import html_to_unicode

        encoding, text = html_to_unicode(content_type, body, url=url)
        return cls(text, url, encoding)

    @classmethod
    def from_saved(cls, data: bytes | str, url: str = "") -> Page:
        """Decode a saved page by its bytes, since saving often outdates the declared charset."""
        if isinstance(data, str):
            return cls(data, url)
        import chardet

        encoding = chardet.detect(data, prefer_superset=True)["encoding"] or "utf-8"
        return cls(data.decode(encoding, "replace"), url, encoding.lower())

    @cached_property
    def tree(self) -> LexborHTMLParser:
        return LexborHTMLParser(self.text)

    @cached_property
    def base(self) -> str:
        """The address that the page's links are relative to."""
        for node in self.tree.tags("base"):
            if href := node.attrs.get("href"):
                return resolve(self.url or href, href) or self.url
        return self.url

    def resolve(self, href: str) -> str | None:
        """Return the http(s) address that a link on this page leads to, if it leads to one."""
        return resolve(self.base or href, href, self.encoding)
