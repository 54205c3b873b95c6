"""Pages that are kept so that an edit of a rule can be tried without asking the site."""

from __future__ import annotations

import re
import zlib
from collections.abc import Iterator

from gleanery.pages.page import Page
from gleanery.store import secrets
from gleanery.store.catalog import Source
from gleanery.store.database import Store

LIST = -1
"""In place of the index of a detail rule."""
KEPT = 3
"""Pages of each template of a crawled source."""
_CREDENTIAL = re.compile(r"(?=[\w.~+%-]*\d)[\w.~+%-]{8,}", re.ASCII)


def keep(store: Store, source: Source, page: Page, template: int = LIST, file: str = "") -> None:
    """Keep a page. Of a crawl's, the first few of the latest passes stay; of files, all do."""
    db, own = store.db, secrets.load(store, source.id)
    text = page.text
    # A page may echo the login that it was asked with, which must stay out of the database.
    for value in _CREDENTIAL.findall(" ".join([*own.headers.values(), own.cookies_file or ""])):
        text = text.replace(value, "***")
    name = file or f"{page.url} {page.request.key.hex()}"
    db.execute(
        "INSERT OR REPLACE INTO _samples (source, template, name, pass, url, base, encoding, text)"
        " VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
        (
            *(source.id, template, name, source.pass_number, page.url, page.base, page.encoding),
            zlib.compress(text.encode(errors="replace"), 1),
        ),
    )
    if not file:
        own_kind = "FROM _samples WHERE (source, template) = (?1, ?2)"
        db.execute(
            f"DELETE {own_kind} AND id NOT IN"
            f" (SELECT id {own_kind} ORDER BY pass DESC, id LIMIT {KEPT})",
            (source.id, template),
        )


def pages(
    store: Store, source: Source, *, details: bool = False, since: int = 0
) -> Iterator[tuple[str, Page]]:
    """Yield the name and page of those kept from pass `since` on, the latest first."""
    order = "id" if source.options else "id DESC"
    query = "SELECT id FROM _samples WHERE source = ? AND (template >= 0) = ? AND pass >= ?"
    ids = store.db.execute(f"{query} ORDER BY pass DESC, {order}", (source.id, details, since))
    for number in ids.fetchall():
        query = "SELECT name, url, base, encoding, text FROM _samples WHERE id = ?"
        for name, url, base, encoding, text in store.db.execute(query, number).fetchall():
            page = Page(zlib.decompress(text).decode(), url, encoding)
            page.base = base
            yield name, page
