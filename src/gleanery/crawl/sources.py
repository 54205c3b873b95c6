"""Setting sources up from what the user asked for, and making their jobs, now or on a refresh."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Sequence
from operator import attrgetter
from pathlib import Path

from msgspec import json
from msgspec.structs import replace

from gleanery.crawl.job import Job, Run
from gleanery.crawl.lists.read import NO_LIST
from gleanery.crawl.lists.scripted_job import ScriptedListJob
from gleanery.crawl.logins import use_logins
from gleanery.crawl.options import CrawlOptions, CrawlRequest
from gleanery.crawl.responses import NOT_A_PAGE
from gleanery.crawl.searches import starts
from gleanery.crawl.second_lists import address_for
from gleanery.crawl.start_urls import checked_url, name_for
from gleanery.errors import GleaneryError, NotFoundError, UsageError
from gleanery.fetch.access import Access, public_url
from gleanery.fetch.failures import Failure
from gleanery.fetch.guard import Permit
from gleanery.messages import Message
from gleanery.pages.urls import site_of
from gleanery.redaction import secrets_in
from gleanery.rules import toml
from gleanery.rules.rule import Rule
from gleanery.store import catalog, secrets, tasks
from gleanery.store.database import Store
from gleanery.store.runs import SourceReport
from gleanery.store.secrets import Secrets
from gleanery.strings import is_file_text, unique_name


class Crawl:
    """A crawl as the user asked for it, checked before anything is stored."""

    def __init__(
        self,
        urls: Sequence[str],
        request: CrawlRequest,
        private_hosts: Collection[str] | None,
    ) -> None:
        given = starts(urls, request)
        self._starts = {start.address: start for start in given}
        typed = [url for start in given for url in start.typed]
        if request.rule and request.walks:
            raise UsageError("crawl.rule_of_pages")
        self._rule = given_rule(request.rule)
        self._headers = given[0].headers
        self._cookies = str(request.cookies) if request.cookies else None
        self._access = Access(typed, self._headers, self._cookies)
        self._access.secrets_for(self._starts)
        _check_secrets(typed, per_site=request.has_topic)
        seeds = tuple(self._starts) if request.has_topic else ()
        private = permit_for([*typed, *map(checked_url, urls)], private_hosts).private
        options = self._options = request.stored(seeds=seeds, private=private)
        _check_browser(options)
        if options.has_topic:
            from gleanery.crawl.topic.config import check_topic

            check_topic(options)

    def collection(self, store: Store, name: str | None) -> catalog.Collection:
        if name is None:
            name = default_name(store, next(iter(self._starts)), self._options, self._rule)
        return catalog.ensure(store, name, "pages" if self._options.walks else "list")

    def jobs(self, run: Run) -> list[Job]:
        """Store how each source is to be crawled, and return its job."""
        store = run.store
        run.max_requests = self._options.max_pages or run.max_requests
        jobs = []
        with store.transaction():
            # The start URLs of a topic share one frontier, and so one source.
            for start in self._options.seeds[:1] or self._starts:
                options = replace(self._options, search=self._starts[start].search)
                if self._starts[start].was_rewound:
                    run.note(Message("requests.rewound", url=start))
                address = address_for(store, run.collection.id, start, self._rule)
                source = catalog.ensure_source(store, run.collection, address)
                if address != start and not source.options:
                    run.note(Message("edits.second_list", url=start))
                source.options = json.encode(options).decode()
                catalog.save_source(store, source)
                named = options.seeds or (start,)
                typed = (url for each in named for url in self._starts[each].typed)
                hidden = [url for url in typed if public_url(url) != url]
                sites = list(self._starts) if self._cookies else []
                secrets.save(
                    store, source.id, Secrets(self._headers, self._cookies, sites + hidden)
                )
                jobs.append(_job(run, source, options, self._access, self._rule))
        return jobs


def _check_secrets(urls: list[str], *, per_site: bool) -> None:
    """Refuse two values for one placeholder of a source, as only one could be sent."""
    values: dict[tuple[str, str], str] = {}
    for url in urls:
        for secret in secrets_in(url):
            scope = site_of(url) if per_site else public_url(url)
            if values.setdefault((scope, secret.placeholder), secret.value) != secret.value:
                raise UsageError("crawl.two_keys", url=public_url(url), name=secret.name)


def given_rule(rule: Rule | str | Path | None) -> Rule | None:
    if not isinstance(rule, str | Path):
        return rule
    return toml.loads(str(rule)) if is_file_text(rule) else toml.load(rule)


def default_name(store: Store, start: str, options: CrawlOptions, rule: Rule | None) -> str:
    """Name the collection that this crawl filled before, or else one after its URL."""
    aim = attrgetter("site", "keywords", "topic")
    is_second_list = False
    for collection in catalog.collections(store):
        address = address_for(store, collection.id, start, rule)
        is_second_list |= address != start
        for source in crawled_sources(store, collection):
            earlier = json.decode(source.options, type=CrawlOptions)
            if source.address == address and aim(earlier) == aim(options):
                return collection.name
    name = name_for(start) + ("_topic" if options.has_topic else "_pages" * options.site)
    return unique_name(name, lambda each: is_second_list and bool(catalog.find(store, each)))


def permit_for(urls: Iterable[str], private_hosts: Collection[str] | None) -> Permit:
    """Permit the private hosts among these URLs; only those in `private_hosts`, if it is given."""
    permit = Permit.for_named(urls)
    for place in permit.private if private_hosts is not None else ():
        if not {place, place.rpartition(":")[0]} & set(private_hosts or ()):
            raise UsageError("crawl.private_host", host=place)
    return permit


def refresh_jobs(run: Run, max_pages: int | None, only: Collection[int] = ()) -> list[Job]:
    """Return a job for each of a collection's crawled sources, as it was set up.

    `only` names the sources to read again after an edit, which go no further than they had got.
    """
    jobs = []
    for source in crawled_sources(run.store, run.collection):
        if only and source.id not in only:
            continue
        if not (run.refreshing or source.unfinished or tasks.failed_pages(run.store, source.id, 1)):
            continue
        options = json.decode(source.options, type=CrawlOptions)
        # A list's budget was for one run: if it were kept, the list's end would never be read.
        # A site or topic crawl keeps its budget, as it may have no end.
        if max_pages is not None or not (options.walks or (only and source.unfinished)):
            options = replace(options, max_pages=max_pages)
        try:
            _check_browser(options)
            jobs.append(
                _job(run, source, options, access_of(run.store, source, options.seeds), None)
            )
        except (GleaneryError, OSError) as error:
            # A lapsed cookies file or a missing topic file stops its own source alone.
            run.fail(
                source.address, Failure("cannot start", Message("crawl.cannot_start", cause=error))
            )
            why = Message("verdict.not_started")
            run.report.sources.append(
                SourceReport(source.address, 0, verdict="incomplete", why=why)
            )
    return jobs


def access_of(store: Store, source: catalog.Source, seeds: Iterable[str] = ()) -> Access:
    own = secrets.load(store, source.id)
    return Access([source.address, *seeds, *own.sites], own.headers, own.cookies_file)


def crawled_sources(store: Store, collection: catalog.Collection) -> list[catalog.Source]:
    return [source for source in catalog.sources(store, collection.id) if source.options]


def drop_listless(jobs: Sequence[Job]) -> None:
    """Drop new sources whose URL gave no list, so that later refreshes do not fail on them."""
    for job in jobs:
        failed = tasks.failed_pages(job.store, job.source.id, 1)
        is_mistake = failed and failed[0].reason in (NO_LIST, NOT_A_PAGE, "search form")
        if is_mistake and catalog.drop_source_if_empty(job.store, job.source) and len(jobs) > 1:
            job.run.note(Message("crawl.not_watched", url=job.source.address))


def watched(store: Store, collection: catalog.Collection, url: str) -> catalog.Source:
    known = {source.address: source for source in crawled_sources(store, collection)}
    if not (source := known.get(url) or known.get(public_url(checked_url(url)))):
        raise NotFoundError("crawl.no_source", name=collection.name, url=url, known=[*known])
    return source


def stop_watching(store: Store, collection: catalog.Collection, url: str) -> None:
    """Leave a source out of later refreshes."""
    source = watched(store, collection, url)
    with store.transaction():
        source.options = ""
        catalog.save_source(store, source)
        tasks.clear(store, source.id)
        secrets.forget(store, source.id)
        catalog.drop_source_if_empty(store, source)


def _job(
    run: Run, source: catalog.Source, options: CrawlOptions, access: Access, rule: Rule | None
) -> Job:
    use_logins(run.store.folder, access, [source.address, *options.seeds])
    if not options.walks:
        return ScriptedListJob(run, source, options, access, rule)
    if options.has_topic:
        from gleanery.crawl.topic.job import TopicJob

        return TopicJob(run, source, options, access)
    from gleanery.crawl.site.job import SiteJob

    return SiteJob(run, source, options, access)


def _check_browser(options: CrawlOptions) -> None:
    if options.render:
        from gleanery.fetch.browser.chromium import find_chromium

        find_chromium()
