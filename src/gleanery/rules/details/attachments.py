"""The files that a detail page links to or shows."""

from __future__ import annotations

import re
from collections.abc import Collection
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
_NO_NAME = re.compile(r"(?:点[击此]|下载|查看|预览|click|here|to|download|view|\W)*", re.I)
_HEADING = re.compile(
    r"(?:相关|公告)?附件(?:下载|列表|信息)?\s*(?:[:：]|$)|(?:attachment|document)s(?::|$)",
    re.I,
)
_PAGE = re.compile(r"\.s?html?$")
_MAY_BE_A_FILE = re.compile(rf"{_SUFFIX}\b|down|attach|file")


class Attachment(NamedTuple):
    name: str
    url: str


def attachments(layout: Layout, skipped: Collection[int]) -> list[Attachment]:
    """Return each file once. In `skipped` lines, only those that are headed as attachments."""
    found: dict[str, Attachment] = {}
    page, announced = layout.page, _announced(layout, skipped)
    for node, line in layout.links:
        if line in skipped and line not in announced:
            continue
        attributes = node.attributes
        href = _target(page, attributes)
        said = f"{href} {node.text()} {attributes.get('title')}".lower()
        if not ("download" in attributes or _MAY_BE_A_FILE.search(said)):
            continue
        name = text_of(node) or attributes.get("title") or ""
        in_url = _IN_URL.search(href)
        is_file = "download" in attributes or _IN_NAME.search(name) or _DOWNLOAD.search(href)
        if href[:1] not in "#" and (in_url or (is_file and not _PAGE.search(href))):
            url = (page.resolve(href) or "").partition("#")[0]
            if in_url and _NO_NAME.fullmatch(name):
                name = unquote(in_url[0])
            if url and (url not in found or len(name) > len(found[url].name)):
                found[url] = Attachment(name, url)
    return list(found.values())


def _announced(layout: Layout, lines: Collection[int]) -> set[int]:
    """Return the lines of the boxes, in a side bar say, that are headed "Attachments"."""
    found: set[int] = set()
    for at in lines:
        if _HEADING.match((line := layout.lines[at]).text):
            box = line.block if line.linked else line.block.parent or line.block
            found.update(range(at, box.end))
    return found


def _target(page: Page, attributes: dict[str, str | None]) -> str:
    href = attributes.get("href") or attributes.get("src") or attributes.get("data") or ""
    if href.startswith("javascript:") or href in ("", "#"):
        script = attributes.get("onclick") or href.removeprefix("javascript:")
        return script_link(page, script) if "'" in script or '"' in script else ""
    return href.strip()
