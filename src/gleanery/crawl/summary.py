"""A run's report in words, for the terminal and for notifications."""

from __future__ import annotations

from collections.abc import Iterator

from gleanery.messages import render
from gleanery.store.runs import Report, SourceReport

_SHOWN_FAILURES = 50
_SHOWN_COMPLETE = 5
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
        "missing": report.missing or None,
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
    yield from (render(note, "cli") for note in report.notes)
    for label, counts in (
        ("Retried", report.retries),
        ("Left out", report.skipped),
        ("Failed", report.failures),
    ):
        if counts:
            yield f"{label}: " + ", ".join(f"{why} ({count:,})" for why, count in counts.items())
    verdicts = {(source.address, source.why) for source in report.sources}
    for page in report.failed_pages[:_SHOWN_FAILURES]:
        if (page.url, page.message) not in verdicts:
            yield f"  {page.url}: {render(page.message, 'cli')}"
    if (more := sum(report.failures.values()) - _SHOWN_FAILURES) > 0:
        yield f"  and {more:,} more, which `gleanery status` lists."
    yield from verdict_lines(report)
    if report.status in _ENDINGS:
        yield _ENDINGS[report.status]


def verdict_lines(report: Report) -> Iterator[str]:
    sources = report.sources
    others = [source for source in sources if source.verdict not in ("complete", "")]
    complete = [source for source in sources if source.verdict == "complete"]
    if len(complete) > _SHOWN_COMPLETE:
        yield f"{len(complete):,} sources are complete."
        complete = []
    yield from map(_verdict_line, complete + others)


def _verdict_line(source: SourceReport) -> str:
    return f"{source.address} is {source.verdict}: {render(source.why, 'cli').removesuffix('.')}."
