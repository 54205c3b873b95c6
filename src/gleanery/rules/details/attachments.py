"""The files that a detail page links to or shows."""

from __future__ import annotations

import re
from collections.abc import Container
from typing import NamedTuple
from urllib.parse import unquote

from gleanery.pages.blocks import Layout
from gleanery.pages.page import Page
from gleanery.pages.scripts import script_link
from gleanery.pages.text import text_of

_SUFFIX = (
    r"\.(?:pdf|docx?|xls[xmb]?|pptx?|od[tsp]|rtf|wps|et|ofd|csv|txt|zip|rar|7z|gz|dwg"
    r"|[a-z]{0,4}z[bf]j?)"  # The formats of provincial bidding clients.
)
_IN_URL = re.compile(rf"[^/?&=#]*{_SUFFIX}(?=$|[?&#;])", re.IGNORECASE)
_IN_NAME = re.compile(rf"\S{_SUFFIX}(?:$|\s*[(（\[])", re.IGNORECASE)
_DOWNLOAD = re.compile(r"(?:download|attach|getfile|downfile|fileid)[^/]*(?:[?=]|/[^/]*\d)", re.I)
_PAGE = re.compile(r"\.s?html?$")
_MAY_BE_A_FILE = re.compile(rf"{_SUFFIX}\b|down|attach|file")


class Attachment(NamedTuple):
    name: str
    url: str


def attachments(layout: Layout, skipped: Container[int]) -> list[Attachment]:
    """Return each file once. One in the `skipped` lines is the site's own, such as its manual."""
    found: dict[str, Attachment] = {}
    page = layout.page
    for node, line in layout.links:
        attributes = node.attributes
        href = _target(page, attributes)
        said = f"{href} {node.text()} {attributes.get('title')}".lower()
        if line in skipped or not ("download" in attributes or _MAY_BE_A_FILE.search(said)):
            continue
        name = text_of(node) or attributes.get("title") or ""
        in_url = _IN_URL.search(href)
        is_file = "download" in attributes or _IN_NAME.search(name) or _DOWNLOAD.search(href)
        if href[:1] not in "#" and (in_url or (is_file and not _PAGE.search(href))):
            url = (page.resolve(href) or "").partition("#")[0]
            name = name or unquote(in_url[0] if in_url else "")
            if url and (url not in found or len(name) > len(found[url].name)):
                found[url] = Attachment(name, url)
    return list(found.values())


def _target(page: Page, attributes: dict[str, str | None]) -> str:
    href = attributes.get("href") or attributes.get("src") or attributes.get("data") or ""
    if href.startswith("javascript:") or href in ("", "#"):
        script = attributes.get("onclick") or href.removeprefix("javascript:")
        return script_link(page, script) if "'" in script or '"' in script else ""
    return href.strip()
