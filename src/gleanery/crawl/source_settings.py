"""Showing and changing how a source is crawled, without crawling it."""

from __future__ import annotations

from collections.abc import Mapping
from operator import attrgetter
from typing import Any

from msgspec import Struct, json
from msgspec.structs import replace

from gleanery.crawl.options import CrawlOptions, CrawlRequest
from gleanery.crawl.searches import starts
from gleanery.crawl.sources import watched
from gleanery.errors import UsageError
from gleanery.fetch.access import Access, checked_headers
from gleanery.pages.urls import site_of
from gleanery.store import catalog, secrets, tasks
from gleanery.store.database import Store

EDITABLE = (
    "details",
    "attachments",
    "render",
    "max_pages",
    "delay",
    "concurrency",
    "keywords",
    "same_site",
)
"""The other options say what the source is, so that a change to one makes another source."""
_LOGIN = ("headers", "cookies", "curl")
_READING = attrgetter("details", "attachments", "render")


class SourceSettings(Struct):
    address: str
    options: CrawlOptions
    headers: list[str]
    """The names of the headers that it sends. Their values are never given back."""
    has_cookies: bool


def settings(store: Store, collection: catalog.Collection, url: str) -> SourceSettings:
    source = watched(store, collection, url)
    options, own = json.decode(source.options, type=CrawlOptions), secrets.load(store, source.id)
    return SourceSettings(source.address, options, list(own.headers), bool(own.cookies_file))


def edit(store: Store, collection: catalog.Collection, url: str, given: Mapping[str, Any]) -> None:
    """Change the options that are given. Any part of a login replaces the whole of the last."""
    if unknown := given.keys() - {*EDITABLE, *_LOGIN}:
        raise UsageError("workspace.fixed_option", name=min(unknown), known=[*EDITABLE, *_LOGIN])
    source, asked = watched(store, collection, url), CrawlRequest.of(given)
    before = json.decode(source.options, type=CrawlOptions)
    changes = {name: getattr(asked, name) for name in EDITABLE if name in given}
    after = CrawlOptions(**{n: getattr(before, n) for n in before.__struct_fields__} | changes)
    if after.has_topic != before.has_topic:
        raise UsageError("crawl.no_keyword" if before.has_topic else "workspace.not_a_topic")
    with catalog.filling(store, collection), store.transaction():
        source.options = json.encode(after).decode()
        catalog.save_source(store, source)
        if _READING(after) != _READING(before):
            tasks.forget_validators(store, source.id)
        if given.keys() & _LOGIN:
            own = _with_login(secrets.load(store, source.id), source.address, after, asked)
            secrets.save(store, source.id, own)


def _with_login(
    own: secrets.Secrets, address: str, options: CrawlOptions, asked: CrawlRequest
) -> secrets.Secrets:
    headers, sites = checked_headers(asked.headers), [address, *options.seeds]
    if asked.curl:
        (copied,) = starts([], CrawlRequest(curl=asked.curl, headers=headers))
        # One site's login must never be sent to another.
        if site_of(copied.address) not in map(site_of, sites):
            raise UsageError("workspace.login_elsewhere", site=site_of(copied.address), url=address)
        if not (headers := copied.headers):
            raise UsageError("workspace.no_login_copied")
    cookies = str(asked.cookies) if asked.cookies else None
    Access(sites, headers, cookies)  # Refuses a faulty file now, rather than in the next run.
    return replace(own, headers=headers, cookies_file=cookies)
