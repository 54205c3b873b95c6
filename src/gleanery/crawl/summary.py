"""A run's report in words, for the terminal and for notifications."""

from __future__ import annotations

from collections.abc import Iterator

from gleanery.store.runs import Report, SourceReport

_SHOWN_FAILURES = 50
_SHOWN_TOTALS = 5
_ENDINGS = {
    "stopped": "Stopped at the page budget. Crawl again to go on from here.",
    "interrupted": "Interrupted. Nothing is lost: run the same command again to finish.",
}


def summary(report: Report) -> str:
    """Say what a run read, found and failed at."""
    return "\n  ".join([headline(report), *_details(report)])


def headline(report: Report) -> str:
    counts = {
        "page" if report.pages == 1 else "pages": report.pages,
        "new": report.new,
        "changed": report.changed or None,
        "unchanged": report.unchanged or None,
        "gone": report.gone or None,
        "repeat" if report.repeats == 1 else "repeats": report.repeats,
        "failed": sum(report.failures.values()),
    }
    told = ", ".join(f"{count:,} {name}" for name, count in counts.items() if count is not None)
    took = f" in {report.ended - report.started:.1f} s" if report.ended else ""
    return f"{report.collection}: {told}{took}."


def _details(report: Report) -> Iterator[str]:
    if report.relevant is not None and report.pages:
        yield f"Harvest rate: {report.relevant / report.pages:.0%} ({report.relevant:,} relevant)."
        points = report.curve[:: -(len(report.curve) // 8 or 1)][::-1]
        yield "Over time: " + ", ".join(f"{found / n:.0%} at {n:,}" for n, found in points if n)
    yield from _totals([source for source in report.sources if source.stated is not None])
    yield from report.notes
    for label, counts in (
        ("Retried", report.retries),
        ("Left out", report.skipped),
        ("Failed", report.failures),
    ):
        if counts:
            yield f"{label}: " + ", ".join(f"{why} ({count:,})" for why, count in counts.items())
    for page in report.failed_pages[:_SHOWN_FAILURES]:
        yield f"  {page.url}: {page.message}"
    if (more := sum(report.failures.values()) - _SHOWN_FAILURES) > 0:
        yield f"  and {more:,} more, which `gleanery status` lists."
    if report.status in _ENDINGS:
        yield _ENDINGS[report.status]


def _totals(sources: list[SourceReport]) -> Iterator[str]:
    short = [source for source in sources if source.held != source.stated or source.failed_page]
    if (agreeing := len(sources) - len(short)) > _SHOWN_TOTALS:
        yield f"{agreeing:,} sources hold just as many records as their sites say."
        sources = short
    yield from map(_compared, sources)


def _compared(source: SourceReport) -> str:
    failed = f"; page {source.failed_page:,} failed" if source.failed_page else ""
    return f"{source.address}: the site says {source.stated:,}; {source.held:,} held{failed}."
