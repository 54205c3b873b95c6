"""The whole job, shown on bundled sites with the real code."""

from __future__ import annotations

import os
from collections.abc import Iterator
from contextlib import contextmanager

from gleanery.demo.sites import FOLDER, serving
from gleanery.errors import UsageError
from gleanery.fetch.browser.chromium import why_no_browser
from gleanery.store.runs import Report
from gleanery.workspace import Workspace

NAME, TENDERS = "demo", "demo_tenders"
QUERY = "冷藏车 成都 上海"


@contextmanager
def crawled(workspace: Workspace) -> Iterator[list[tuple[list[str], Report]]]:
    """Serve the sites and crawl them, the portal if a browser may run; yield URLs and reports."""
    for earlier in workspace.status():
        if earlier.name.lower() in (NAME, TENDERS):
            if not all(f"{FOLDER}/" in source.address for source in earlier.sources):
                raise UsageError("cli.demo_name_taken", name=earlier.name)
            workspace.drop(earlier.name)
    # An office's proxy cannot reach this machine's loopback.
    direct = os.environ.get("no_proxy") or os.environ.get("NO_PROXY")
    os.environ["no_proxy"] = f"{direct},127.0.0.1" if direct else "127.0.0.1"
    with serving() as sites:
        plan = {NAME: [sites.urls["cards"], sites.urls["table"]]}
        if not why_no_browser(None):
            plan[TENDERS] = [sites.urls["tenders"]]
        try:
            yield [(own, workspace.crawl(own, name, delay=0.05)) for name, own in plan.items()]
        finally:
            # The boards go with the demo, and a later refresh must not fail on them.
            for status in workspace.status():
                for source in status.sources:
                    if source.is_crawled and source.address in sites.urls.values():
                        workspace.stop_watching(status.name, source.address)
