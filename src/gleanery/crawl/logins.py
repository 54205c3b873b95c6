"""Logins that the user makes in a browser window, kept for the crawls of their sites."""

from __future__ import annotations

import re
from collections.abc import Iterable
from pathlib import Path
from threading import Event
from typing import Any

from msgspec import msgpack

from gleanery.crawl.run import wait_for
from gleanery.crawl.start_urls import checked_url
from gleanery.errors import UsageError
from gleanery.fetch.access import Access, Login
from gleanery.pages.urls import site_of
from gleanery.store import secrets


def log_in(folder: Path, url: str, done: Event | None) -> str:
    """Keep the session that the user begins at a URL, and return its site."""
    from gleanery.fetch.browser import login as window

    url, done = checked_url(url), done or Event()
    login, site = wait_for(lambda: window.log_in(url, done), done.set), site_of(url)
    if not (login.cookies or login.storage):
        raise UsageError("browser.no_session", site=site)
    secrets.save_login(folder, site, msgpack.encode(login))
    return site


def use_logins(folder: Path, access: Access, urls: Iterable[str]) -> None:
    for url in urls:
        if kept := secrets.load_login(folder, site_of(url)):
            access.add_login(url, msgpack.decode(kept, type=Login))


def pasted_login(text: str) -> dict[str, Any]:
    """Return a crawl's options for a cURL command, a cookies.txt, bare cookies or header lines."""
    text = text.strip()
    # With a line break, it is taken as a file's text and never as its path.
    if re.match(r"(?i)curl(\.exe)?\s", text):
        return {"curl": f"{text}\n"}
    if text.startswith(("#", "[")) or text.count("\t") >= 5:
        return {"cookies": f"{text}\n"}
    lines = filter(None, map(str.strip, text.splitlines()))
    return {"headers": [f"Cookie: {one}" if re.match(r"[^:=]+=", one) else one for one in lines]}
