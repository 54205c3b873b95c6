"""Setting sources up from what the user asked for, and making their jobs, now or on a refresh."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Mapping, Sequence
from operator import attrgetter
from pathlib import Path

from msgspec import json
from msgspec.structs import replace

from gleanery.crawl.job import Job, Run
from gleanery.crawl.lists.job import ListJob
from gleanery.crawl.lists.read import NO_LIST
from gleanery.crawl.options import CrawlOptions
from gleanery.crawl.responses import NOT_A_PAGE
from gleanery.crawl.start_urls import checked_url, name_for
from gleanery.errors import GleaneryError, NotFoundError, UsageError
from gleanery.fetch.access import Access, checked_headers, without_login
from gleanery.fetch.failures import Failure
from gleanery.fetch.guard import Permit
from gleanery.rules.rule import Rule
from gleanery.store import catalog, secrets, tasks
from gleanery.store.database import Store
from gleanery.store.secrets import Secrets


class Crawl:
    """A crawl as the user asked for it, checked before anything is stored."""

    def __init__(
        self,
        urls: Iterable[str],
        options: CrawlOptions,
        headers: Mapping[str, str] | Iterable[str],
        cookies: str | Path | None,
        private_hosts: Collection[str] | None,
    ) -> None:
        typed = [checked_url(url) for url in urls]
        if not typed:
            raise UsageError("Give at least one address to crawl.")
        self._typed = {without_login(url): url for url in typed}
        self._headers = checked_headers(headers)
        self._cookies = str(Path(cookies).expanduser().absolute()) if cookies else None
        self._access = Access(typed, self._headers, self._cookies)
        seeds = tuple(self._typed) if options.has_topic else ()
        self._options = replace(
            options, seeds=seeds, private=permit_for(typed, private_hosts).private
        )
        _check_browser(options)
        if options.has_topic:
            from gleanery.crawl.topic.config import check_topic

            check_topic(options)

    def collection(self, store: Store, name: str | None) -> catalog.Collection:
        if name is None:
            name = default_name(store, next(iter(self._typed)), self._options)
        return catalog.ensure(store, name, "pages" if self._options.walks else "list")

    def jobs(self, run: Run, rule: Rule | None) -> list[Job]:
        """Store how each source is to be crawled, and return its job."""
        store, options = run.store, self._options
        run.max_requests = options.max_pages or run.max_requests
        jobs = []
        with store.transaction():
            # The start addresses of a topic share one frontier, and so one source.
            for address in options.seeds[:1] or self._typed:
                source = catalog.ensure_source(store, run.collection, address)
                source.options = json.encode(options).decode()
                catalog.save_source(store, source)
                named = options.seeds or (address,)
                logins = [self._typed[url] for url in named if self._typed[url] != url]
                sites = list(self._typed) if self._cookies else []
                secrets.save(
                    store, source.id, Secrets(self._headers, self._cookies, sites + logins)
                )
                jobs.append(_job(run, source, options, self._access, rule))
        return jobs


def default_name(store: Store, url: str, options: CrawlOptions) -> str:
    """Name the collection that this crawl filled before, or else one after its address."""
    aim = attrgetter("site", "keywords", "topic")
    address = without_login(checked_url(url))
    for collection in catalog.collections(store):
        for source in crawled_sources(store, collection):
            earlier = json.decode(source.options, type=CrawlOptions)
            if source.address == address and aim(earlier) == aim(options):
                return collection.name
    return name_for(address) + ("_topic" if options.has_topic else "_pages" * options.site)


def permit_for(urls: Iterable[str], private_hosts: Collection[str] | None) -> Permit:
    """Permit the private addresses among these; only those at `private_hosts`, if it is given."""
    permit = Permit.for_named(urls)
    for place in permit.private if private_hosts is not None else ():
        if not {place, place.rpartition(":")[0]} & set(private_hosts or ()):
            raise UsageError(
                f"{place} is a private address. The owner of this workspace can allow it."
            )
    return permit


def refresh_jobs(run: Run, max_pages: int | None) -> list[Job]:
    """Return a job for each of a collection's crawled sources, as it was set up."""
    jobs = []
    for source in crawled_sources(run.store, run.collection):
        if not (run.refreshing or source.unfinished or tasks.failed_pages(run.store, source.id, 1)):
            continue
        options, own = (
            json.decode(source.options, type=CrawlOptions),
            secrets.load(run.store, source.id),
        )
        # A list's budget was for one run: kept, it would leave the list's end unread for ever.
        # A walk may have no end.
        if max_pages is not None or not options.walks:
            options = replace(options, max_pages=max_pages)
        try:
            _check_browser(options)
            sites = [source.address, *options.seeds, *own.sites]
            jobs.append(
                _job(run, source, options, Access(sites, own.headers, own.cookies_file), None)
            )
        except (GleaneryError, OSError) as error:
            # A lapsed cookies file or a missing topic file stops its own source alone.
            run.fail(source.address, Failure("cannot start", str(error)))
    return jobs


def crawled_sources(store: Store, collection: catalog.Collection) -> list[catalog.Source]:
    return [source for source in catalog.sources(store, collection.id) if source.options]


def forget_mistakes(jobs: Sequence[Job]) -> None:
    """Drop new sources whose address was no list, lest every refresh fail on them."""
    for job in jobs:
        failed = tasks.failed_pages(job.store, job.source.id, 1)
        is_mistake = failed and failed[0].reason in (NO_LIST, NOT_A_PAGE)
        if is_mistake and catalog.drop_source_if_empty(job.store, job.source) and len(jobs) > 1:
            job.run.note(f"{job.source.address} gave no list, so `refresh` will not watch it.")


def retire(store: Store, collection: catalog.Collection, url: str) -> None:
    """Have `refresh` pass a source over from now on."""
    watched = {source.address: source for source in crawled_sources(store, collection)}
    if not (source := watched.get(without_login(checked_url(url)))):
        known = ", ".join(watched) or "nothing"
        raise NotFoundError(f"{collection.name!r} does not watch {url}. It watches: {known}.")
    with store.transaction():
        source.options = ""
        catalog.save_source(store, source)
        tasks.clear(store, source.id)
        secrets.forget(store, source.id)
        catalog.drop_source_if_empty(store, source)


def _job(
    run: Run, source: catalog.Source, options: CrawlOptions, access: Access, rule: Rule | None
) -> Job:
    if not options.walks:
        return ListJob(run, source, options, access, rule)
    if options.has_topic:
        from gleanery.crawl.topic.job import TopicJob

        return TopicJob(run, source, options, access)
    from gleanery.crawl.site.job import SiteJob

    return SiteJob(run, source, options, access)


def _check_browser(options: CrawlOptions) -> None:
    if options.render:
        from gleanery.fetch.browser.chromium import find_chromium

        find_chromium()
