"""Crawls that follow links and store pages: over a whole site, or towards a topic."""

from __future__ import annotations

from gleanery.crawl.job import Job, Run
from gleanery.crawl.options import Options
from gleanery.fetch.access import Access
from gleanery.store.catalog import Source


def job_for(run: Run, source: Source, options: Options, access: Access) -> Job:
    """Return the job for a source whose options say that it walks."""
    if options.has_topic:
        from gleanery.crawl.walk.topic import TopicJob

        return TopicJob(run, source, options, access)
    from gleanery.crawl.walk.site import SiteJob

    return SiteJob(run, source, options, access)
